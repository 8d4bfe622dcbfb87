//! Marks the keywords of the dialect, and removes or supplies words that change no meaning here.

use super::Result;
use crate::lang::token::{Dialect, Token, TokenKind};

/// Whether `word` is part of the name of a built-in type.
pub(in crate::lang) fn is_type_keyword(word: &str) -> bool {
    matches!(word, "void" | "char" | "short" | "int" | "long" | "float" | "double" | "signed" | "unsigned")
}

/// What a word is to the compiler.
enum Word {
    Name,
    Keyword,
    /// It makes no difference to an interpreter.
    Noise,
    /// Another spelling of a token.
    Synonym(TokenKind, &'static str),
    Unsupported(&'static str),
}

fn classify(word: &str, dialect: Dialect) -> Word {
    match word {
        _ if is_type_keyword(word) => Word::Keyword,
        "break" | "case" | "const" | "continue" | "default" | "do" | "else" | "enum" | "extern" | "for"
        | "goto" | "if" | "return" | "sizeof" | "static" | "struct" | "switch" | "typedef" | "union"
        | "while" => Word::Keyword,
        "volatile" | "register" | "inline" | "__inline" | "__inline__" | "__restrict" | "__cdecl"
        | "__stdcall" | "_Thread_local" | "thread_local" | "__thread" => Word::Noise,
        "asm" | "__asm" | "__asm__" => Word::Unsupported("assembly language is"),
        "auto" | "restrict" if dialect == Dialect::C => Word::Noise,
        _ if dialect == Dialect::C => Word::Name,
        "auto" | "class" | "decltype" | "delete" | "friend" | "namespace" | "new" | "operator"
        | "private" | "protected" | "public" | "template" | "this" | "typename" | "using" => Word::Keyword,
        "explicit" | "mutable" | "noexcept" => Word::Noise,
        "constexpr" => Word::Synonym(TokenKind::Keyword, "const"),
        "and" => Word::Synonym(TokenKind::Punctuation, "&&"),
        "or" => Word::Synonym(TokenKind::Punctuation, "||"),
        "not" => Word::Synonym(TokenKind::Punctuation, "!"),
        "xor" => Word::Synonym(TokenKind::Punctuation, "^"),
        "virtual" => Word::Unsupported("virtual functions are"),
        "try" | "catch" | "throw" => Word::Unsupported("exceptions are"),
        _ => Word::Name,
    }
}

/// For each `#pragma pack`, the index of the next token and the alignment that it sets.
type Packing = Vec<(usize, usize)>;

pub(super) fn normalise(tokens: Vec<Token<'_>>, dialect: Dialect) -> Result<(Vec<Token<'_>>, Packing)> {
    let mut output: Vec<Token<'_>> = Vec::with_capacity(tokens.len());
    let mut packing = Vec::new();
    let text = |index: usize| tokens.get(index).map_or("", |token| token.text);
    for (index, &token) in tokens.iter().enumerate() {
        if let Some(alignment) = token.text.strip_prefix("#pack").and_then(|digit| digit.parse().ok()) {
            packing.push((output.len(), alignment));
            continue;
        }
        match if token.is_name() { classify(token.text, dialect) } else { Word::Synonym(token.kind, "") } {
            Word::Keyword if declares_nothing(&tokens[index..]) => {}
            Word::Keyword => output.push(Token { kind: TokenKind::Keyword, ..token }),
            Word::Noise => {}
            // `new (T)` is `new T`.
            Word::Synonym(..)
                if token.text == ")"
                    && text(index + 1) == ";"
                    && let [.., new, open, _] = *output
                    && (new.text, open.text, dialect) == ("new", "(", Dialect::Cpp) =>
            {
                output.remove(output.len() - 2);
            }
            Word::Synonym(_, "") => output.push(token),
            Word::Synonym(kind, text) => output.push(token.replaced(kind, text)),
            Word::Unsupported(what) => return Err(token.error(format!("{what} not supported"))),
            Word::Name => {
                let before = &tokens[..index];
                let is_declared = matches!(text(index + 1), "=" | ";" | "," | "(" | "[");
                if is_declared && lacks_type(before) {
                    output.push(token.replaced(TokenKind::Keyword, "int"));
                }
                push_name(&mut output, token);
            }
        }
    }
    Ok((output, packing))
}

/// Whether `tokens` start with a word that applies to nothing, as in `typedef struct point {..};`.
fn declares_nothing(tokens: &[Token<'_>]) -> bool {
    let [word, kind, rest @ ..] = tokens else { return false };
    if !matches!(
        (word.text, kind.text),
        ("typedef" | "static" | "const", "struct" | "enum" | "union" | "class")
    ) {
        return false;
    }
    let mut body = rest.iter().skip_while(|token| token.is_name()).map(|token| token.text);
    let mut depth = 0;
    let is_closed = |text: &&str| {
        depth += i32::from(*text == "{") - i32::from(*text == "}");
        depth == 0
    };
    body.find(is_closed) == Some("}") && body.next() == Some(";")
}

/// Whether `before` ends in a declaration that has only words such as `static`, which means `int`.
fn lacks_type(before: &[Token<'_>]) -> bool {
    let is_specifier = |token: &&Token<'_>| matches!(token.text, "static" | "const" | "extern" | "register");
    let specifiers = before.iter().rev().take_while(is_specifier).count();
    let start = before[..before.len() - specifiers].last();
    specifiers > 0 && start.is_none_or(|token| matches!(token.text, ";" | "{" | "}"))
}

/// Adds a name, folding a `std::` before it into the token.
fn push_name<'a>(output: &mut Vec<Token<'a>>, token: Token<'a>) {
    match **output {
        [.., namespace, colons] if namespace.text == "std" && colons.text == "::" => {
            output.truncate(output.len() - 2);
            output.push(Token {
                kind: TokenKind::Standard,
                span: crate::lang::token::cover(namespace.span, token.span),
                ..token
            });
        }
        _ => output.push(token),
    }
}
