//! The text that tree-sitter sees.
//!
//! C cannot be parsed without knowing which names are types: `(a) * b` is a cast or a product, and
//! `T v(a)` is a function or a variable. Tree-sitter does not know, so wherever it would have to
//! guess, a name is spelt as `int` or as `0`. The compiler reads the real tokens, never this text.

use rustc_hash::{FxHashMap, FxHashSet};

use super::is_type_keyword;
use crate::lang::token::{Token, TokenKind};

pub(super) struct Spelling {
    /// One line: all the tokens in a block, since a block may hold statements and functions alike.
    pub text: String,
    /// For each offset in the text, how many tokens start before it.
    counts: Vec<u32>,
}

impl Spelling {
    pub fn new(tokens: &[Token<'_>], is_type: &dyn Fn(&str) -> bool) -> Self {
        let (names, fillers) = (Names::collect(tokens, is_type), fillers(tokens));
        let mut spelling = Self { text: String::from("{"), counts: vec![0] };
        for index in 0..tokens.len() {
            let word = names.spell(index);
            if word.is_empty() {
                // The token belongs to the one before it.
                continue;
            }
            if names.opens_declarator(index) {
                // A qualifier has no meaning here, but rules out an expression.
                spelling.push("const", index, 0);
            }
            spelling.push(word, index, 1);
            if let Some(filler) = fillers.get(&index) {
                spelling.push(filler, index + 1, 0);
            }
        }
        spelling.push("}", tokens.len(), 0);
        spelling
    }

    /// Adds `word`, which stands for `count` tokens at `index`.
    fn push(&mut self, word: &str, index: usize, count: usize) {
        self.text.push(' ');
        self.counts.resize(self.text.len() + 1, index as u32);
        self.text.push_str(word);
        self.counts.resize(self.text.len(), (index + count) as u32);
    }

    pub fn tokens_before(&self, offset: usize) -> usize {
        self.counts.get(offset).map_or(usize::MAX, |&count| count as usize)
    }
}

/// A guess, without regard to scopes, at what each name is.
struct Names<'t> {
    tokens: &'t [Token<'t>],
    types: FxHashSet<&'t str>,
    /// Names that are declared as variables or parameters somewhere.
    values: FxHashSet<&'t str>,
    function_templates: FxHashSet<&'t str>,
    is_known_type: &'t dyn Fn(&str) -> bool,
}

impl<'t> Names<'t> {
    fn collect(tokens: &'t [Token<'t>], is_known_type: &'t dyn Fn(&str) -> bool) -> Self {
        let mut names = Self {
            tokens,
            types: FxHashSet::default(),
            values: FxHashSet::default(),
            function_templates: FxHashSet::default(),
            is_known_type,
        };
        let mut depth = 0;
        // The depth of each `typedef` that has not yet ended.
        let mut typedefs = Vec::new();
        let mut in_template_head = false;
        for (index, token) in tokens.iter().enumerate() {
            if in_template_head && token.text == "(" {
                names.function_templates.insert(names.text(index, -1));
            }
            in_template_head =
                token.text == "template" || in_template_head && !matches!(token.text, "(" | "{" | ";");
            match token.text {
                "(" | "[" | "{" => depth += 1,
                ")" | "]" | "}" => depth -= 1,
                "typedef" => typedefs.push(depth),
                ";" if typedefs.last() == Some(&depth) => drop(typedefs.pop()),
                _ if token.is_name() => names.note(index, typedefs.last().map(|start| depth - start)),
                _ => {}
            }
        }
        names
    }

    /// Notes what the name at `index` may be declared as. It is `depth` brackets inside a `typedef`.
    fn note(&mut self, index: usize, depth: Option<i32>) {
        let around = (self.text(index, -2), self.text(index, -1), self.text(index, 1));
        let is_type = match around {
            (_, "struct" | "class" | "union" | "enum" | "typename", _) | (_, "using", "=") => true,
            ("(", "*", ")") | (_, "(", ")") => depth == Some(1) && self.text(index, 2) == "(",
            _ => depth == Some(0),
        };
        let follows_type = self.follows_name(index)
            || is_type_keyword(around.1)
            || around.1 == "*" && matches!(around.2, "," | ")" | "=" | "[" | ";");
        if is_type {
            self.types.insert(self.tokens[index].text);
        } else if matches!(around.2, "=" | ";" | "[") && !self.is_type(index)
            || follows_type && around.2 != "::"
        {
            self.values.insert(self.tokens[index].text);
        }
    }

    fn text(&self, index: usize, step: isize) -> &'t str {
        index.checked_add_signed(step).and_then(|at| self.tokens.get(at)).map_or("", |token| token.text)
    }

    fn is_type(&self, index: usize) -> bool {
        let name = self.text(index, 0);
        self.types.contains(name) || !self.values.contains(name) && (self.is_known_type)(name)
    }

    fn follows_name(&self, index: usize) -> bool {
        index > 0 && self.tokens[index - 1].is_name()
    }

    /// The spelling of the token at `index`.
    fn spell(&self, index: usize) -> &'t str {
        let token = &self.tokens[index];
        let previous = self.text(index, -1);
        match token.kind {
            TokenKind::Number | TokenKind::Character => "0",
            TokenKind::String if previous.ends_with('"') => "",
            TokenKind::String if previous == "extern" => "\"\"",
            TokenKind::String => "0",
            TokenKind::Keyword if is_type_keyword(token.text) => {
                if is_type_keyword(previous) {
                    ""
                } else {
                    "int"
                }
            }
            TokenKind::Punctuation if previous == "operator" && token.text == "(" => "()",
            TokenKind::Punctuation if previous == "operator" && token.text == "[" => "[]",
            TokenKind::Punctuation if self.text(index, -2) == "operator" && matches!(previous, "(" | "[") => {
                ""
            }
            TokenKind::Punctuation if token.text == "*" && self.is_in_new_type(index) => "",
            TokenKind::Punctuation if token.text == "<" && !self.opens_template(index) => "<=",
            _ if token.is_name() && previous == "(" => self.spell_after_parenthesis(index),
            _ if token.is_name() => "x",
            _ => token.text,
        }
    }

    fn spell_after_parenthesis(&self, index: usize) -> &'static str {
        let is_value = self.values.contains(self.text(index, 0));
        match self.text(index, 1) {
            ")" if self.is_type(index) && !is_value && self.may_be_cast(index) => "int",
            ")" | "," | "[" | "(" if !self.is_type(index) => "0",
            ")" | "[" | "(" if is_value && !self.follows_name(index - 1) => "0",
            "*" | "&" if is_value && !self.is_type(index) => "0",
            _ => "x",
        }
    }

    /// Whether the name at `index`, alone in parentheses, is followed by an operand or an operator.
    fn may_be_cast(&self, index: usize) -> bool {
        let is_argument =
            self.follows_name(index - 1) || matches!(self.text(index, -2), "if" | "while" | "switch");
        !is_argument && matches!(self.text(index, 2), "(" | "+" | "-" | "*" | "&" | "++" | "--")
    }

    /// Whether the token at `index` is the `(` in `float (*rows)[2]`, which also reads as a cast.
    fn opens_declarator(&self, index: usize) -> bool {
        let is_shaped = self.text(index, 0) == "("
            && matches!(
                (self.text(index, 1), self.text(index, 3), self.text(index, 4)),
                ("*" | "&", ")", "[" | "(")
            );
        is_shaped
            && (is_type_keyword(self.text(index, -1)) || self.follows_name(index) && self.is_type(index - 1))
    }

    /// Whether the `*` at `index` is part of the type in `new T*[n]`, which the grammar lacks.
    fn is_in_new_type(&self, index: usize) -> bool {
        const LONGEST_TYPE: usize = 8;
        let after = self.tokens[index..].iter().take(LONGEST_TYPE).find(|token| token.text != "*");
        let mut before = self.tokens[..index].iter().rev().take(LONGEST_TYPE);
        let start = before
            .find(|token| token.text == "new" || matches!(token.text, "(" | ")" | "," | "=" | ";" | "["));
        after.is_some_and(|token| matches!(token.text, "[" | ";" | "("))
            && start.is_some_and(|token| token.kind == TokenKind::Keyword)
    }

    /// Whether the `<` at `index` is followed by a type, and so compares nothing.
    fn opens_template(&self, index: usize) -> bool {
        let (first, second) = (self.text(index, 1), self.text(index, 2));
        let names_type = match first {
            "const" | "struct" | "class" | "typename" => true,
            _ if is_type_keyword(first) => second != "(",
            _ => matches!(second, ">" | ">>" | "<" | "," | "*" | "&") && self.is_type(index + 1),
        };
        let name = self.text(index, -1);
        let is_template = || {
            name.ends_with("_cast")
                || self.function_templates.contains(name)
                || self.is_type(index - 1) && !self.values.contains(name)
        };
        name == "template" || self.follows_name(index) && (names_type || is_template())
    }
}

/// Words of no meaning to put after some brackets, by their index, so that they read only one way.
fn fillers(tokens: &[Token<'_>]) -> FxHashMap<usize, &'static str> {
    let before = |index: usize| tokens[..index].last();
    let is_group = |open: usize| {
        tokens[open].text == "("
            && before(open).is_none_or(|token| !token.is_name() && !matches!(token.text, "for" | "if" | "]"))
    };
    let is_head = |open: usize| {
        before(open)
            .is_some_and(|token| token.is_name() || matches!(token.text, "if" | "for" | "while" | "switch"))
    };
    let mut fillers = FxHashMap::default();
    // Each open bracket, and whether it has had an assignment.
    let mut open: Vec<(usize, bool)> = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        let opens_block = tokens.get(index + 1).is_some_and(|next| next.text == "{");
        match (token.text, open.last_mut()) {
            ("(" | "[" | "{", _) => open.push((index, false)),
            (")" | "]" | "}" | "else", _) => {
                let start = if token.text == "else" { None } else { open.pop() };
                // With a statement in it, `f() {}` cannot be a variable and its initialiser.
                if opens_block
                    && (token.text == "else"
                        || token.text == ")" && start.is_some_and(|(start, _)| is_head(start)))
                {
                    fillers.insert(index + 1, ";");
                }
            }
            // The grammar accepts the assignment in `(a = 1, b)` only after another operand.
            (",", Some(&mut (start, true))) if is_group(start) => _ = fillers.insert(start, "0 ,"),
            ("==" | "!=" | "<=" | ">=", _) => {}
            (operator, Some((_, assigns))) => *assigns |= operator.ends_with('='),
            _ => {}
        }
    }
    fillers
}
