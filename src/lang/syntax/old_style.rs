//! Turns old C's `f(a, b) float b; {` into `f(int a, float b) {`.

use crate::lang::token::{Token, TokenKind};

use super::is_type_keyword;

/// No such function has a longer head.
const LONGEST_HEAD: usize = 200;

pub(super) fn modernise<'a>(tokens: &[Token<'a>], is_type: &dyn Fn(&str) -> bool) -> Vec<Token<'a>> {
    let mut output = Vec::with_capacity(tokens.len());
    let (mut rest, mut depth) = (tokens, 0);
    while let Some(&token) = rest.split_off_first() {
        let follows_name = output.last().is_some_and(|name: &Token<'_>| {
            name.is_name() && !matches!(name.text, "if" | "while" | "switch")
        });
        output.push(token);
        depth += i32::from(token.text == "{") - i32::from(token.text == "}");
        if (depth, token.text, follows_name) == (0, "(", true)
            && let Some(len) = rewrite_head(&rest[..rest.len().min(LONGEST_HEAD)], &mut output, is_type)
        {
            rest = &rest[len..];
        }
    }
    output
}

/// If `tokens` start with an old list of parameters, adds a new one, and says how many it replaces.
fn rewrite_head<'a>(
    tokens: &[Token<'a>],
    output: &mut Vec<Token<'a>>,
    is_type: &dyn Fn(&str) -> bool,
) -> Option<usize> {
    let close = tokens.iter().position(|token| token.text == ")")?;
    let is_list = |pair: &[Token<'_>]| {
        pair[0].is_name()
            && !is_type(pair[0].text)
            && !is_type_keyword(pair[0].text)
            && matches!(pair[1].text, "," | ")")
    };
    if close % 2 == 0 || !tokens[..=close].chunks(2).all(is_list) {
        return None;
    }
    let body = tokens.iter().position(|token| token.text == "{")?;
    let declarations = tokens.get(close + 1..body)?;
    if declarations.first().is_some_and(|first| !first.is_name())
        || declarations.last().is_some_and(|last| last.text != ";")
    {
        return None;
    }
    for pair in tokens[..=close].chunks(2) {
        let declared = declarations
            .split(|token| token.text == ";")
            .find_map(|declaration| parameter(declaration, pair[0].text));
        output.extend(declared.unwrap_or_else(|| vec![pair[0].replaced(TokenKind::Name, "int"), pair[0]]));
        output.push(pair[1]);
    }
    Some(body)
}

/// The part of `declaration` that declares `name`.
fn parameter<'a>(declaration: &[Token<'a>], name: &str) -> Option<Vec<Token<'a>>> {
    let is_specifier =
        |word: &str| is_type_keyword(word) || matches!(word, "const" | "register" | "struct" | "enum");
    let words = declaration.iter().take_while(|token| is_specifier(token.text)).count();
    let is_named = !declaration[..words].iter().any(|token| is_type_keyword(token.text));
    let (specifiers, declarators) = declaration.split_at_checked(words + usize::from(is_named))?;
    let declarator = declarators
        .split(|token| token.text == ",")
        .find(|part| part.iter().any(|token| token.text == name))?;
    Some([specifiers, declarator].concat())
}
