//! Errors about text that is not C at all: characters that only look like ASCII, and remarks that
//! have lost their `//`. The compiler often trips some way after these, so they take the blame.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::syntax::is_type_keyword;
use super::token::{Gap, LIBRARY_FILE, Token, TokenKind};
use crate::source::{Diagnostic, Span};

/// Why a token of the kind [`TokenKind::Invalid`] is so.
pub(super) fn invalid(token: &Token<'_>) -> Diagnostic {
    let text = token.text;
    if text.starts_with("/*") {
        return error_in(token, 0..2, "this comment is never closed".into()).with_hint("end it with `*/`");
    }
    if let Some(quote) = text.chars().find(|c| matches!(c, '"' | '\'')) {
        return match text.rmatch_indices(|c| c != quote && look_alike(c) == Some(quote)).next() {
            Some((at, curly)) => {
                error_in(token, at..at + curly.len(), format!("`{curly}` does not close a quote"))
                    .with_hint(retype(curly))
            }
            None => error_in(token, 0..1, "this quote is never closed".into()),
        };
    }
    let error = |name: String| error_in(token, 0..text.len(), format!("{name} cannot be used in C"));
    match text.chars().find(|c| !c.is_ascii_graphic() && c.escape_debug().len() > 1) {
        Some(c) => error(format!("the invisible character U+{:04X}", u32::from(c))).with_hint("delete it"),
        None => error(format!("the character `{text}`")).with_hint(retype(text)),
    }
}

/// `error`, or a better one if `tokens`, which led to it, have a character that is not C's.
pub(super) fn blame_character(error: Diagnostic, tokens: &[Token<'_>]) -> Diagnostic {
    let is_stray = |token: &&Token<'_>| {
        token.kind == TokenKind::Invalid && !token.text.is_ascii() && token.span.file == error.span.file
    };
    tokens.iter().find(is_stray).map_or(error, invalid)
}

/// `error`, or a better one if its statement has a word that is not ASCII and that `program` never
/// declares. Names may be in any script, so such a word is no error until the compiler finds one.
pub(super) fn blame_word(error: Diagnostic, program: &[Token<'_>]) -> Diagnostic {
    let is_foreign = |token: &Token<'_>| token.is_name() && !token.text.is_ascii();
    let declared: FxHashSet<&str> = (0..program.len())
        .filter(|&index| is_foreign(&program[index]) && may_be_declared(program, index))
        .map(|index| program[index].text)
        .collect();
    let Some(last) = program.iter().rposition(|token| error.span.contains(token.span)) else { return error };
    let first = program[..last].iter().rposition(|token| token.text == ";").unwrap_or(0);
    match program[first..=last].iter().find(|token| is_foreign(token) && !declared.contains(token.text)) {
        // A name that is only misspelt already has a suggestion.
        Some(word) if word.written != error.span || error.hint.is_none() => {
            let message = format!("`{}` is not declared, and is not plain ASCII", word.text);
            error_in(word, 0..word.text.len(), message).with_hint(retype(word.text))
        }
        _ => error,
    }
}

/// Whether the name at `index` stands where a declaration could have it.
fn may_be_declared(tokens: &[Token<'_>], index: usize) -> bool {
    let next = tokens.get(index + 1).map_or("", |token| token.text);
    let Some(previous) = tokens[..index].last() else { return false };
    let follows_type = previous.is_name() && tokens[index].gap != Gap::Line || is_type_keyword(previous.text);
    let may_start = previous.is_name() || matches!(previous.text, "*" | "&" | ">" | ">>" | "," | "{" | "}");
    follows_type || may_start && matches!(next, ";" | "," | "=" | "(" | ")" | "[" | "}")
}

/// An error at `bytes` of `token` where it was typed, which may be in a macro's definition.
fn error_in(token: &Token<'_>, bytes: Range<usize>, message: String) -> Diagnostic {
    let (file, start) = (token.written.file, token.written.range().start);
    let typed = Span::new(file, start + bytes.start..start + bytes.end);
    Diagnostic::error(if file == LIBRARY_FILE { token.span } else { typed }, message)
}

/// What to do about `text`.
fn retype(text: &str) -> String {
    match text.chars().map(look_alike).collect::<Option<String>>() {
        Some(plain) => format!("it only looks like `{plain}`: retype it in plain ASCII"),
        None => "if it is a remark, put `//` before it; if it is code, retype it in plain ASCII".into(),
    }
}

/// The ASCII character that word processors and East Asian keyboards turn into `c`.
fn look_alike(c: char) -> Option<char> {
    match c {
        '“' | '”' | '„' | '″' => Some('"'),
        '‘' | '’' | '´' | '′' => Some('\''),
        '‐'..='―' | '−' => Some('-'),
        '×' | '∗' => Some('*'),
        '、' => Some(','),
        '。' => Some('.'),
        '【' => Some('['),
        '】' => Some(']'),
        // The full-width forms are in the order of ASCII.
        '！'..='～' => char::from_u32(u32::from(c) - u32::from('！') + u32::from('!')),
        _ => None,
    }
}
