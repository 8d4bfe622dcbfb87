//! Marks the keywords of the dialect, and removes or supplies words that change no meaning here.

use super::Result;
use crate::lang::token::{Dialect, Token, TokenKind, cover};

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

pub(super) fn normalise<'a>(tokens: &[Token<'a>], dialect: Dialect) -> Result<(Vec<Token<'a>>, Packing)> {
    let mut output = Vec::with_capacity(tokens.len());
    let mut packing = Vec::new();
    // For each open brace, the class whose body it opens.
    let mut classes = Vec::new();
    for (index, &token) in tokens.iter().enumerate() {
        let next = tokens.get(index + 1).map_or("", |token| token.text);
        if let TokenKind::Pack(alignment) = token.kind {
            packing.push((output.len(), alignment.into()));
            continue;
        }
        if !token.is_name() {
            push_symbol(&mut output, token, next, &mut classes);
            continue;
        }
        match classify(token.text, dialect) {
            Word::Keyword if declares_nothing(&tokens[index..]) => {}
            Word::Keyword => output.push(Token { kind: TokenKind::Keyword, ..token }),
            Word::Noise => {}
            Word::Synonym(kind, text) => output.push(token.replaced(kind, text)),
            Word::Unsupported(what) => return Err(token.error(format!("{what} not supported"))),
            Word::Name => {
                if matches!(next, "=" | ";" | "," | "(" | "[") && lacks_type(&tokens[..index]) {
                    output.push(token.replaced(TokenKind::Keyword, "int"));
                }
                push_name(&mut output, token);
            }
        }
    }
    Ok((output, packing))
}

/// Adds a token that is not a word, and mends the forms that end in one and that the grammar lacks.
fn push_symbol<'a>(
    output: &mut Vec<Token<'a>>,
    token: Token<'a>,
    next: &str,
    classes: &mut Vec<Option<&'a str>>,
) {
    let len = output.len();
    let back = |steps: usize| len.checked_sub(steps).map_or("", |at| output[at].text);
    let is_keyword =
        |steps: usize| len.checked_sub(steps).is_some_and(|at| output[at].kind == TokenKind::Keyword);
    match (back(4), back(3), back(2), back(1), token.text) {
        (.., "class" | "struct", name, "{") => classes.push(Some(name)),
        (.., "{") => classes.push(None),
        (.., last, "}") => {
            classes.pop();
            // A label needs a statement.
            output.extend((last == ":").then_some(token.replaced(TokenKind::Punctuation, ";")));
        }
        // Microsoft's compiler allows `void Ball::draw()` inside the class `Ball`.
        (.., name, "::") if classes.last() == Some(&Some(name)) => return output.truncate(len - 1),
        // An attribute, such as `[[fallthrough]]`.
        ("[", "[", _, "]", "]") => return output.truncate(len - 4),
        // `new (T);`
        (_, "new", "(", _, ")") if next == ";" && is_keyword(3) => {
            output.remove(len - 2);
            return;
        }
        _ => {}
    }
    output.push(token);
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
                span: cover(namespace.span, token.span),
                ..token
            });
        }
        _ => output.push(token),
    }
}
