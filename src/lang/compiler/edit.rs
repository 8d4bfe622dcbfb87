//! Compiles an edit that stays between the braces of one function.
//!
//! All else keeps the spans that it had when the whole was compiled. The new text has offsets of its
//! own, past the end of any file, and [`Edits::place`] turns both kinds into those of the present text.

use std::ops::Range;

use super::{Compiled, is_type};
use crate::lang::library::ERRNO_READERS;
use crate::lang::limits::MAX_TEXT_BYTES;
use crate::lang::syntax::{self, Context};
use crate::lang::token::{Token, tokenize};
use crate::lang::{Executable, Function};
use crate::source::{FileId, Sources, Span, System, common_ends};

/// After edits in this many functions, the whole is compiled again.
const MAX_BODIES: usize = 32;
/// How many offsets each of them has.
const ROOM: u32 = MAX_TEXT_BYTES as u32 + 1;

#[derive(Default)]
pub(super) struct Edits<'a> {
    bodies: Vec<Body<'a>>,
    /// How many tokens have been replaced. What was made of them is not freed until the whole is compiled.
    waste: usize,
}

/// The body of a function that has been edited.
struct Body<'a> {
    function: Function,
    /// Where it was at first, and how long it is now.
    original: Span,
    length: u32,
    context: Context<'a>,
}

impl Edits<'_> {
    /// The place in the present text of a span that the compiler holds.
    fn present(&self, span: Span) -> Span {
        let offset = |offset: u32| {
            let own = (offset / ROOM).checked_sub(1).and_then(|index| self.bodies.get(index as usize));
            let (base, rest) = own.map_or((offset, 0), |body| (body.original.start, offset % ROOM));
            let before =
                self.bodies.iter().filter(|it| it.original.file == span.file && it.original.end <= base);
            let growth: i32 = before.map(|it| it.length as i32 - it.original.range().len() as i32).sum();
            if offset == u32::MAX { offset } else { (base + rest).saturating_add_signed(growth) }
        };
        Span { start: offset(span.start), end: offset(span.end), ..span }
    }

    pub fn place(&self, executable: &mut Executable) {
        if !self.bodies.is_empty() {
            executable.move_spans(&|span| *span = self.present(*span));
        }
    }
}

impl<'a> Compiled<'a> {
    /// Takes over the edit in `sources`, if it is of this kind.
    pub(super) fn follow(&mut self, sources: &mut Sources) -> Option<()> {
        if self.sources == *sources {
            return Some(());
        }
        let file = self.sources.only_edited_file(sources)?;
        let (old, new) = (&self.sources[file], &sources[file]);
        let (same, _) = common_ends(old.text(), new.text());
        let (function, tokens) = self.checked.replaceable_body(|span| {
            span.file == file && self.edits.present(span).range().contains(&same.saturating_sub(1))
        })?;
        let held = Span { end: tokens.last()?.span.end, ..tokens.first()?.span };
        let range = edited_range(old.text(), new.text(), self.edits.present(held).range())?;
        if self.history.tells_lines && old.line_count() != new.line_count()
            || self.edits.waste > self.unit.tokens.len()
            || new.text().len() > MAX_TEXT_BYTES
        {
            return None;
        }

        let index = self.body_index(function, held, tokens)?;
        let (body, text) = (&self.edits.bodies[index], self.arena.alloc_str(&new.text()[range]));
        let written = tokens_of_body(text, file, (index as u32 + 1) * ROOM)?;
        let expanded = self.history.expand(self.arena, &written, body.original, sources)?;
        let expanded = self.linked.respell_like(tokens, expanded)?;
        if self.has_effects_elsewhere(tokens, &expanded) {
            return None;
        }
        let block = body.context.parse_block(self.arena, &expanded, &|name| is_type(self.api, name))?;

        self.is_intact = false;
        self.checked.replace_body(function, block, body.context.start)?;
        (self.edits.bodies[index].length, self.is_intact) = (text.len() as u32, true);
        self.edits.waste += tokens.len();
        self.sources[file] = new.clone();
        sources.clone_from(&self.sources);
        Some(())
    }

    /// The place of `function` among those that are edited, to which it is added if need be.
    fn body_index(&mut self, function: Function, original: Span, tokens: &[Token<'a>]) -> Option<usize> {
        let bodies = &mut self.edits.bodies;
        if bodies.len() < MAX_BODIES && bodies.iter().all(|body| body.function != function) {
            let is_type = |name: &str| is_type(self.api, name);
            let context =
                Context::of(self.arena, &self.unit, tokens.first()?, self.linked.dialect, &is_type)?;
            bodies.push(Body { function, original, length: original.end - original.start, context });
        }
        bodies.iter().position(|body| body.function == function)
    }

    /// Whether some stage looks at the whole program for a word that the edit has or takes away.
    fn has_effects_elsewhere(&self, old: &[Token<'a>], new: &[Token<'a>]) -> bool {
        let has = |tokens: &[Token<'a>], word: &str| tokens.iter().any(|token| token.text == word);
        let is_special = |word: &str| {
            matches!(word, "main" | "using")
                || syntax::is_java_owner(word)
                || matches!(word, "rand" | "clock") && self.sources.system == System::Windows
        };
        old.iter().chain(new).any(|token| is_special(token.text))
            || ERRNO_READERS.iter().chain(&["try"]).any(|word| has(old, word) != has(new, word))
            || self.linked.needed.iter().any(|name| has(old, name) && !has(new, name))
    }
}

/// What has become of `range` in `old`, if `new` is the same before and after it.
fn edited_range(old: &str, new: &str, range: Range<usize>) -> Option<Range<usize>> {
    let inside = new.strip_prefix(old.get(..range.start)?)?.strip_suffix(old.get(range.end..)?)?;
    Some(range.start..range.start + inside.len())
}

/// The tokens of `text`, from offset `start` on, if it ends with a brace and has no directive.
fn tokens_of_body(text: &str, file: FileId, start: u32) -> Option<Vec<Token<'_>>> {
    let moved = |span: Span| Span { start: start + span.start, end: start + span.end, ..span };
    let tokens: Vec<_> = tokenize(text, file).collect();
    let is_closed = tokens.last().is_some_and(|last| last.text == "}" && last.span.range().end == text.len());
    let tokens = tokens.into_iter().map(|it| Token { span: moved(it.span), written: moved(it.span), ..it });
    tokens.map(|token| (token.text != "#" && is_closed).then_some(token)).collect()
}
