//! Says where a syntax error is, and what may be missing.

use std::sync::mpsc;

use tree_sitter::Tree;

use super::{Result, Spelling, parser, run};
use crate::lang::limits::MAX_NESTING;
use crate::lang::token::{Gap, Token, TokenKind};
use crate::source::{Diagnostic, Span};

pub(super) fn too_deep(span: Span) -> Diagnostic {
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
    let mut parser = match parser() {
        Ok(parser) => parser,
        Err(error) => return error,
    };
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
    describe(before.last(), after.first())
}

fn describe(previous: Option<&Token<'_>>, found: Option<&Token<'_>>) -> Diagnostic {
    let ends_statement = |token: &&Token<'_>| match token.kind {
        TokenKind::Punctuation => [")", "]", "}", "++", "--"].contains(&token.text),
        TokenKind::Keyword => ["break", "continue"].contains(&token.text),
        _ => true,
    };
    let starts_statement = found.is_none_or(|token| {
        token.text == "}" || token.gap == Gap::Line && token.kind != TokenKind::Punctuation
    });
    match (previous.filter(ends_statement), found) {
        (Some(previous), _) if starts_statement => {
            previous.error(format!("expected `;` after `{}`", previous.text))
        }
        (_, Some(found)) => {
            let context = previous.map(|token| format!(" after `{}`", token.text)).unwrap_or_default();
            found.error(format!("syntax error: `{}` was not expected{context}", found.text))
        }
        (_, None) => Diagnostic::error(
            previous.map(|token| token.span).unwrap_or_default(),
            "the program ends too soon",
        ),
    }
}
