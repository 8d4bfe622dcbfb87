//! Joins the units of a program into one list of tokens that means the same.
//!
//! Each source is preprocessed alone, so its macros are its own. What several units repeat, as
//! they do a header, is kept once. A name that is private to a unit gets a new spelling, such as
//! `speed$2`, if another unit has that name too.

mod items;
mod needs;
mod rename;

use bumpalo::Bump;
use items::{Declared, Item, Kind};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Result;
use super::preprocess::Preprocessor;
use super::syntax::is_keyword_only_in_cpp;
use super::token::{Dialect, Token, TokenKind};
use crate::source::{Diagnostic, Sources, Span};

/// One source, with its headers.
struct Unit<'a> {
    tokens: Vec<Token<'a>>,
    dialect: Dialect,
    items: Vec<Item<'a>>,
}

impl<'a> Unit<'a> {
    fn new(tokens: Vec<Token<'a>>, dialect: Dialect) -> Self {
        Self { items: items::split(&tokens, dialect == Dialect::Cpp), tokens, dialect }
    }

    fn declared(&self) -> impl Iterator<Item = (&Item<'a>, &Declared<'a>)> {
        self.items.iter().flat_map(|item| item.names.iter().map(move |name| (item, name)))
    }

    /// What it declares for all units. The first declaration of a name says whether that is private.
    fn public(&self) -> impl Iterator<Item = (&Item<'a>, &Declared<'a>)> {
        let mut privacy = FxHashMap::default();
        self.declared().filter(move |(item, name)| {
            !*privacy.entry((&item.namespace, name.owner, name.name.text)).or_insert(item.is_private)
        })
    }
}

/// What linking has decided.
pub(super) struct Linked<'a> {
    /// The program is C++ if any of its sources is.
    pub dialect: Dialect,
    /// The names for whose sake sources were added.
    pub needed: Vec<&'a str>,
    /// The names that may mean different things in different units.
    ambiguous: FxHashSet<&'a str>,
    is_mixed: bool,
}

impl<'a> Linked<'a> {
    /// Gives the `new` body of a function the spellings that its `old` one was given. That is sure to be
    /// right if they use the same ambiguous names, none after `.`, `->` or `::`.
    pub fn respell_like(&self, old: &[Token<'a>], mut new: Vec<Token<'a>>) -> Option<Vec<Token<'a>>> {
        let spellings = self.ambiguous_names(old)?;
        let names = self.ambiguous_names(&new)?;
        for token in &mut new {
            token.text = spellings.get(token.text).unwrap_or(&token.text);
        }
        (names.len() == spellings.len() && names.keys().all(|name| spellings.contains_key(name)))
            .then_some(new)
    }

    /// The spelling in `tokens` of each name for which some unit could have another.
    fn ambiguous_names(&self, tokens: &[Token<'a>]) -> Option<FxHashMap<&'a str, &'a str>> {
        let mut spellings = FxHashMap::default();
        for (before, token) in tokens.iter().zip(&tokens[1..]) {
            let name = token.text.split('$').next().unwrap_or(token.text);
            if self.ambiguous.contains(name) || self.is_mixed && is_keyword_only_in_cpp(name) {
                spellings.insert(name, token.text);
                if matches!(before.text, "." | "->" | "::") {
                    return None;
                }
            }
        }
        Some(spellings)
    }
}

/// The tokens of the whole program.
pub(super) fn link<'a>(
    arena: &'a Bump,
    preprocessor: &mut Preprocessor<'a, '_>,
) -> Result<(Vec<Token<'a>>, Linked<'a>)> {
    let (mut units, needed) = needs::units(preprocessor)?;
    let is_c = units.iter().all(|unit| unit.dialect == Dialect::C);
    let dialect = if is_c { Dialect::C } else { Dialect::Cpp };
    let is_mixed = units.iter().any(|unit| unit.dialect != dialect);
    let linked = Linked { dialect, needed, ambiguous: FxHashSet::default(), is_mixed };
    if let [only] = &mut units[..] {
        return Ok((std::mem::take(&mut only.tokens), linked));
    }
    check_defined_once(&units, preprocessor.sources)?;
    let mut renamer = rename::Renamer::new(arena, &units, preprocessor.api);
    let (mut output, mut seen) = (Vec::new(), FxHashSet::default());
    for unit in &units {
        let mut renamed = renamer.rename(unit);
        for token in renamed.tokens.iter_mut().filter(|_| unit.dialect != dialect) {
            if token.is_name() && is_keyword_only_in_cpp(token.text) {
                token.text = arena.alloc_str(&format!("{}$", token.text));
            }
        }
        for (item, key) in unit.items.iter().zip(&renamed.keys) {
            let is_repeat = key.as_ref().is_some_and(|key| seen.contains(key));
            let tokens = renamed.tokens[item.range.clone()].iter();
            output.extend(tokens.filter(|token| !is_repeat || matches!(token.kind, TokenKind::Pack(_))));
        }
        seen.extend(renamed.keys.into_iter().flatten());
    }
    Ok((output, Linked { ambiguous: renamer.ambiguous, ..linked }))
}

fn check_defined_once(units: &[Unit<'_>], sources: &Sources) -> Result<()> {
    let (mut defined, mut errors) = (FxHashMap::default(), Vec::new());
    for (index, unit) in units.iter().enumerate() {
        for (item, it) in
            unit.public().filter(|(item, it)| it.kind == Kind::Definition && !item.is_repeatable)
        {
            let overload =
                if unit.dialect == Dialect::Cpp && it.name.text != "main" { &*it.parameters } else { "" };
            let key = (&item.namespace, it.owner, it.name.text, overload);
            let (first_unit, first): (usize, Span) = *defined.entry(key).or_insert((index, it.name.span));
            if first_unit == index || errors.len() == super::limits::MAX_ERRORS {
                continue;
            }
            let file_of =
                |unit: &Unit<'_>| unit.tokens.last().map_or("", |last| sources[last.span.file].short_name());
            let hint = match first == it.name.span {
                true => format!(
                    "both {} and {} include this definition: move it to one source, and only declare it here",
                    file_of(&units[first_unit]),
                    file_of(unit)
                ),
                false => format!(
                    "it is also defined at {}: remove one, or make them `static`",
                    sources.place(first)
                ),
            };
            let owner = it.owner.map(|owner| format!("{owner}::")).unwrap_or_default();
            errors.push(it.name.error(format!("`{owner}{}` is defined twice", it.name.text)).with_hint(hint));
        }
    }
    Diagnostic::all(errors).map_or(Ok(()), Err)
}

/// Adds the place of the declaration to an error about a name that is never defined.
pub(super) fn explain(error: Diagnostic, tokens: &[Token<'_>], sources: &Sources) -> Diagnostic {
    let name =
        error.message.strip_suffix("` is declared but never defined").and_then(|it| it.strip_prefix('`'));
    let mut rest = tokens.iter();
    let parts = name.into_iter().flat_map(|name| name.split("::"));
    let declared = parts.fold(None, |_, part| rest.find(|token| token.text == part.trim_start_matches('~')));
    let Some(place) = declared.map(|token| sources.place(token.span)) else { return error };
    error.with_hint(format!(
        "it is declared at {place}, but no source in or below the program's folder defines it"
    ))
}
