//! Tells statements that were commented out from remarks.

use super::parse::{is_statement, tree};

/// A longer run of comments is not searched for the end of a statement.
const MAX_LINES: usize = 200;

/// How many of `lines`, each the text after a `//`, make up the statement that they start with.
pub(super) fn statement_length<'a>(lines: impl Iterator<Item = &'a str>) -> Option<usize> {
    let mut lines = lines.take(MAX_LINES).enumerate().peekable();
    let mut code = String::new();
    let mut depth: isize = 0;
    while let Some((index, line)) = lines.next() {
        let bare = line.split("//").flat_map(|part| part.split("/*")).next().unwrap_or_default().trim();
        if index == 0 && !bare.contains(['(', ';', '=', '{']) {
            return None;
        }
        depth += bare.matches(['(', '{']).count() as isize - bare.matches([')', '}']).count() as isize;
        code.extend([line, "\n"]);
        let goes_on = lines.peek().is_some_and(|(_, next)| next.trim_start().starts_with("else"));
        if depth <= 0 && bare.ends_with([';', '}']) && !goes_on {
            return is_code(&code).then_some(index + 1);
        }
    }
    None
}

fn is_code(text: &str) -> bool {
    let Some(tree) = tree(text) else { return false };
    let root = tree.root_node();
    // Any two words and a semicolon are a declaration, so one must look like code in some other way.
    let looks_like_code = text.contains(['(', '=', '[', '+'])
        || ["int ", "float ", "GL", "return", "break"].iter().any(|word| text.contains(word));
    looks_like_code && !root.has_error() && root.named_child(0).is_some_and(is_statement)
}
