//! Says where a syntax error is, and what may be missing.

use std::sync::mpsc;

use tree_sitter::Tree;

use super::{Result, Spelling, run};
use crate::lang::limits::MAX_NESTING;
use crate::lang::token::{Gap, Token, TokenKind};
use crate::source::{Diagnostic, Span, parser};

pub(in crate::lang) fn too_deep(span: Span) -> Diagnostic {
    Diagnostic::error(span, format!("this is nested deeper than the limit of {MAX_NESTING}"))
}

/// Checks that brackets match, since an error about one is best shown at the bracket.
pub(super) fn check_brackets(tokens: &[Token<'_>]) -> Result<()> {
    let never_closed = |open: &Token<'_>| open.error(format!("this `{}` is never closed", open.text));
    let mut open: Vec<&Token<'_>> = Vec::new();
    for token in tokens.iter().filter(|token| token.kind == TokenKind::Punctuation) {
        match (open.last().map(|open| open.text), token.text) {
            (_, "(" | "[" | "{") if open.len() == MAX_NESTING => return Err(too_deep(token.span)),
            (_, "(" | "[" | "{") => open.push(token),
            (Some("("), ")") | (Some("["), "]") | (Some("{"), "}") => drop(open.pop()),
            (None | Some("{"), ")" | "]" | "}") => {
                return Err(token.error(format!("this `{}` closes nothing", token.text)));
            }
            (_, ")" | "]" | "}") => break,
            _ => {}
        }
    }
    open.pop().map_or(Ok(()), |open| Err(never_closed(open)))
}

/// The error at the first token that no reading of the program can accept. The tree only shows what
/// tree-sitter later discarded to recover, so the place comes from the parser's log.
pub(super) fn locate(tokens: &[Token<'_>], spelling: &Spelling, earlier: Option<&Tree>) -> Diagnostic {
    let (sender, columns) = mpsc::channel();
    let mut sender = Some(sender);
    let mut parser = parser();
    parser.set_logger(Some(Box::new(move |_, message| {
        if message.starts_with("resume version") {
            sender = None;
        } else if let (Some(sender), true) = (&sender, message.starts_with("process version")) {
            sender.send(message.rsplit(':').next().and_then(|column| column.parse().ok()).unwrap_or(0)).ok();
        }
    })));
    run(&mut parser, &spelling.text, earlier);
    let accepted = columns.try_iter().max().unwrap_or(0);
    let (before, after) = tokens.split_at(spelling.tokens_before(accepted).min(tokens.len()));
    describe(before, after.first())
}

/// The error for `found`, which cannot follow `before`.
pub(super) fn describe(before: &[Token<'_>], found: Option<&Token<'_>>) -> Diagnostic {
    if let Some(word) = unmatched_else(before, found) {
        return word
            .error("this `else` has no `if`")
            .with_hint("check for a `;` after the `if (...)`, or for missing braces");
    }
    if let Some(last) = unended_type(before).or_else(|| unended_statement(before, found)) {
        return last.error(format!("expected `;` after `{}`", last.text));
    }
    let Some(found) = found else {
        return Diagnostic::error(
            before.last().map(|token| token.span).unwrap_or_default(),
            "the program ends too soon",
        );
    };
    let context = before.last().map(|token| format!(" after `{}`", token.text)).unwrap_or_default();
    let error = found.error(format!("syntax error: `{}` was not expected{context}", found.text));
    if found.written == found.span {
        error
    } else {
        error.with_hint("it comes from the definition of this macro")
    }
}

/// The `else` at fault. To the grammar it may be a name, so that the error comes just after `else {`.
fn unmatched_else<'t>(before: &'t [Token<'t>], found: Option<&'t Token<'t>>) -> Option<&'t Token<'t>> {
    match (before, found) {
        (_, Some(word)) if word.text == "else" => Some(word),
        ([.., word, open], _) if (word.text, open.text) == ("else", "{") => Some(word),
        _ => None,
    }
}

/// The last token of `before`, if a statement could end there and `found` could begin the next.
fn unended_statement<'t>(before: &'t [Token<'t>], found: Option<&Token<'_>>) -> Option<&'t Token<'t>> {
    let can_end = |token: &&Token<'_>| match token.kind {
        TokenKind::Punctuation => [")", "]", "}", "++", "--"].contains(&token.text),
        TokenKind::Keyword => ["break", "continue"].contains(&token.text),
        _ => true,
    };
    let can_begin = |token: &Token<'_>| {
        token.text == "}" || token.gap == Gap::Line && token.kind != TokenKind::Punctuation
    };
    before.last().filter(can_end).filter(|_| found.is_none_or(can_begin))
}

/// The `}` of a structure that ends the line before the last word of `before`.
fn unended_type<'t>(before: &'t [Token<'t>]) -> Option<&'t Token<'t>> {
    let [earlier @ .., close, word] = before else { return None };
    let mut depth = 1;
    let open = earlier.iter().rposition(|token| {
        depth += i32::from(token.text == "}") - i32::from(token.text == "{");
        depth == 0
    })?;
    let is_type = earlier[..open]
        .iter()
        .rev()
        .take(2)
        .any(|token| matches!(token.text, "struct" | "class" | "enum" | "union"));
    (close.text == "}" && word.gap == Gap::Line && is_type).then_some(close)
}
