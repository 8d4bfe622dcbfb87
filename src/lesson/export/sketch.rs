//! Turns a sketch into a program: its statements go into a function that draws every frame.

use rustc_hash::FxHashSet;
use tree_sitter::Node;

use super::variables::{Declaration, declared_name, words};
use crate::edit::syntax_tree;

/// State that `glPopAttrib` leaves: a call that changes it, and the code that resets it. Only the
/// resets that a sketch needs are written, so that one for OpenGL 1.1 asks for nothing newer.
const RESETS: [(&str, &str); 5] = [
    ("glUseProgram", "glUseProgram(0);\n"),
    ("glBindBuffer", "glBindBuffer(GL_ARRAY_BUFFER, 0);\nglBindBuffer(GL_ELEMENT_ARRAY_BUFFER, 0);\n"),
    ("glEnableVertexAttribArray", "for (int i = 0; i < 8; i++) glDisableVertexAttribArray(i);\n"),
    (
        "glEnableClientState",
        "glDisableClientState(GL_VERTEX_ARRAY);\nglDisableClientState(GL_NORMAL_ARRAY);\n\
         glDisableClientState(GL_COLOR_ARRAY);\nglDisableClientState(GL_TEXTURE_COORD_ARRAY);\n",
    ),
    ("glPixelStore", "glPixelStorei(GL_UNPACK_ALIGNMENT, 4);\nglPixelStorei(GL_PACK_ALIGNMENT, 4);\n"),
];

/// Where an outermost piece of a sketch belongs.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// Outside the function: another function, a type or a directive.
    Definition,
    /// Inside it.
    Statement,
    /// Inside it, unless a definition needs them.
    Variables,
}

struct Piece<'a> {
    kind: Kind,
    node: Node<'a>,
    /// With the comments above it and beside it.
    text: &'a str,
}

/// The program that runs `code` as a sketch, unless it has a `main` of its own.
pub(super) fn program(code: &str) -> Option<String> {
    let tree = syntax_tree(code)?;
    let is_main = |node: &Node| node.kind() == "function_definition" && declared_name(*node, code) == "main";
    if branches(tree.root_node()).iter().any(is_main) {
        return None;
    }
    let (outside, inside) = sort(&pieces(tree.root_node(), code), code);
    let resets: String = RESETS.iter().filter(|(call, _)| code.contains(call)).map(|reset| reset.1).collect();
    Some(format!(
        "{}\n{}\n\nstatic void glstep_sketch(void) {{\n{}}}\n\n{}",
        include_str!("sketch_head.c"),
        outside.trim(),
        indent(inside.trim()),
        include_str!("sketch_main.c").replace("    // RESETS\n", &indent(&resets))
    ))
}

/// The code outside the function, and the code inside it.
fn sort(pieces: &[Piece], code: &str) -> (String, String) {
    // Backwards, to know which names are used by the definitions after a variable, or by any macro.
    let macros = pieces.iter().filter(|piece| piece.node.kind().ends_with("_def"));
    let mut wanted: FxHashSet<&str> = macros.flat_map(|piece| words(piece.text)).collect();
    let (mut outside, mut inside) = (Vec::new(), Vec::new());
    for &Piece { kind, node, text } in pieces.iter().rev() {
        let declaration = Declaration { node, code };
        if kind == Kind::Definition {
            wanted.extend(words(text));
            outside.push(text.to_owned());
        } else if kind == Kind::Variables && declaration.must_move(&wanted) {
            let (definition, reset) = declaration.split();
            wanted.extend(words(text));
            outside.push(definition);
            inside.push(reset);
        } else {
            inside.push(text.to_owned());
        }
    }
    (outside.into_iter().rev().collect(), inside.into_iter().rev().collect())
}

fn pieces<'a>(root: Node<'a>, code: &'a str) -> Vec<Piece<'a>> {
    let mut done = 0;
    let piece = |node: Node<'a>| {
        let end = node.start_byte() + code[node.byte_range()].trim_end().len();
        let line = code[end..].split_inclusive('\n').next().unwrap_or_default();
        let ends_line = line.trim().is_empty() || line.trim_start().starts_with("//");
        let start = done;
        done = done.max(end + if ends_line { line.len() } else { 0 });
        Piece { kind: kind(node), node, text: &code[start..done] }
    };
    root.children(&mut root.walk()).filter(|node| node.kind() != "comment").map(piece).collect()
}

fn kind(node: Node) -> Kind {
    match node.kind() {
        "declaration" if !Declaration::is_prototype(node) => Kind::Variables,
        _ if branches(node).iter().any(|part| part.kind() == "function_definition") => Kind::Definition,
        _ if branches(node).iter().any(is_statement) => Kind::Statement,
        _ => Kind::Definition,
    }
}

/// Whether `node` does something. A spare `;` does not.
fn is_statement(node: &Node) -> bool {
    let is_spare = node.kind() == "expression_statement" && node.named_child_count() == 0;
    !is_spare && (node.kind().ends_with("_statement") || node.kind() == "for_range_loop")
}

/// `node`, and what is directly in it if it is a file or an `#if`.
fn branches(node: Node) -> Vec<Node> {
    let mut found = vec![node];
    let mut next = 0;
    while let Some(&node) = found.get(next) {
        if ["translation_unit", "preproc_if", "preproc_el"].iter().any(|kind| node.kind().starts_with(kind)) {
            found.extend(node.children(&mut node.walk()));
        }
        next += 1;
    }
    found
}

fn indent(code: &str) -> String {
    // After a backslash, the spaces could become part of a string.
    let margin = if code.contains("\\\n") { "" } else { "    " };
    code.lines().map(|line| format!("{}{line}\n", if line.is_empty() { "" } else { margin })).collect()
}
