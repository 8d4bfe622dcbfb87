//! Cuts a sketch into its outermost pieces, looking through every `#if`.

use tree_sitter::Node;

use super::variables::{Declaration, words};

/// What a piece is, which decides whether it goes inside the function that draws a frame.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind<'a> {
    /// Another function, a type or an `#include`, which goes outside.
    Definition,
    /// A `#define` or `#undef` of this name.
    Macro(&'a str),
    /// The line of an `#if`, `#elif`, `#else` or `#endif`.
    Condition,
    /// It goes inside.
    Statement,
    /// They go inside, unless a definition needs them.
    Variables,
}

pub(super) struct Piece<'a> {
    pub kind: Kind<'a>,
    pub node: Node<'a>,
    /// With the comments above it and beside it.
    pub text: &'a str,
    /// The number of the innermost branch of an `#if` that it is in.
    pub branch: Option<usize>,
}

pub(super) fn pieces<'a>(root: Node<'a>, code: &'a str) -> Vec<Piece<'a>> {
    let (mut pieces, mut done) = (Vec::new(), 0);
    for (kind, node, branch) in outermost_nodes(root, code) {
        let end = node.start_byte() + code[node.byte_range()].trim_end().len();
        // The `;` after a structure is a node of its own, which is left with no text.
        let end = end + usize::from(code[end..].starts_with(';'));
        let line = code[end..].split_inclusive('\n').next().unwrap_or_default();
        let ends_line = line.trim().is_empty() || line.trim_start().starts_with("//");
        let start = done;
        done = done.max(end + if ends_line { line.len() } else { 0 });
        let whole = &code[start..done];
        let text = if code[..start].ends_with('\n') { whole } else { whole.trim_start_matches(' ') };
        pieces.push(Piece { kind, node, text, branch });
    }
    pieces
}

/// The last node of each piece, with its kind and its branch.
fn outermost_nodes<'a>(root: Node<'a>, code: &'a str) -> Vec<(Kind<'a>, Node<'a>, Option<usize>)> {
    let children = |node: Node<'a>| node.children(&mut node.walk()).collect::<Vec<_>>();
    let mut pending: Vec<_> = children(root).into_iter().rev().map(|node| (node, None)).collect();
    let (mut found, mut branches) = (Vec::new(), 0);
    while let Some((node, branch)) = pending.pop() {
        if node.kind().starts_with("preproc_if") || node.kind().starts_with("preproc_el") {
            let test = node.child_by_field_name("condition").or(node.child_by_field_name("name"));
            let line_end = test.or(node.child(0)).unwrap_or(node);
            found.push((Kind::Condition, line_end, branch));
            branches += 1;
            let inner = children(node).into_iter().filter(|child| child.start_byte() >= line_end.end_byte());
            pending.extend(inner.rev().map(|child| (child, Some(branches))));
        } else if !["comment", "\n"].contains(&node.kind()) {
            found.push((kind(node, code), node, branch));
        }
    }
    found
}

fn kind<'a>(node: Node<'a>, code: &'a str) -> Kind<'a> {
    let mut words = words(&code[node.byte_range()]);
    match node.kind() {
        "#endif" => Kind::Condition,
        directive if directive.starts_with("preproc_") => match (words.next(), words.next()) {
            (Some("define" | "undef"), Some(name)) => Kind::Macro(name),
            _ => Kind::Definition,
        },
        "declaration" if !Declaration::is_prototype(node) => Kind::Variables,
        // A spare `;` does nothing.
        "expression_statement" if node.named_child_count() == 0 => Kind::Definition,
        other if other.ends_with("_statement") || other == "for_range_loop" => Kind::Statement,
        _ => Kind::Definition,
    }
}
