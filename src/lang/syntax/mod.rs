//! Parses preprocessed tokens with tree-sitter, into a plain tree of our own.

mod errors;
mod java;
mod node;
mod normalise;
mod old_style;
mod spelling;

use std::ops::ControlFlow;
use std::sync::Mutex;

use bumpalo::Bump;
pub(super) use errors::too_deep;
pub(super) use node::{Field, Kind, Node};
pub(super) use normalise::is_type_keyword;
use spelling::Spelling;
use tree_sitter::{ParseOptions, ParseState, Parser, Tree};

use super::Result;
use super::token::{Dialect, LIBRARY_FILE, Token};
use crate::source::{LastParse, parser};

/// The last program that had no syntax error. After an edit, most of its tree can be used again.
static LAST_PROGRAM: Mutex<LastParse> = Mutex::new(LastParse::NONE);

/// A parsed source.
pub(super) struct Unit<'a> {
    /// Its declarations and statements.
    pub items: &'a [Node<'a>],
    /// Where each `#pragma pack` takes effect, and the largest alignment from there on.
    pub packing: Vec<(&'a Token<'a>, usize)>,
}

/// Parses `tokens`. `is_type` knows the names of the types that they use without declaring them.
pub(super) fn parse<'a>(
    arena: &'a Bump,
    tokens: &[Token<'a>],
    dialect: Dialect,
    is_type: &dyn Fn(&str) -> bool,
) -> Result<Unit<'a>> {
    errors::check_brackets(tokens)?;
    let tokens = java::translate(tokens);
    let tokens = if dialect == Dialect::C { old_style::modernise(&tokens, is_type) } else { tokens };
    let (tokens, packing) = normalise::normalise(&tokens, dialect)?;
    let tokens = &*arena.alloc_slice_copy(&tokens);
    let spelling = Spelling::new(tokens, is_type);
    let is_program = tokens.last().is_none_or(|token| token.span.file != LIBRARY_FILE);
    let last = || LAST_PROGRAM.lock().ok().filter(|_| is_program);
    let earlier = last().and_then(|last| last.edited_to(&spelling.text));
    let tree =
        run(&mut parser(), &spelling.text, earlier.as_ref()).filter(|tree| !tree.root_node().has_error());
    let tree = tree.ok_or_else(|| errors::locate(tokens, &spelling, earlier.as_ref()))?;
    if let Some(mut last) = last() {
        *last = LastParse::new(&spelling.text, &tree);
    }
    let items = node::convert(arena, &tree, tokens, &spelling)?;
    let packing = packing.into_iter().filter_map(|(index, alignment)| Some((tokens.get(index)?, alignment)));
    Ok(Unit { items, packing: packing.collect() })
}

/// Gives up soon after the first error, since recovering from errors can take very long.
fn run(parser: &mut Parser, text: &str, earlier: Option<&Tree>) -> Option<Tree> {
    let mut progress = |state: &ParseState| {
        if state.has_error() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let options = ParseOptions::new().progress_callback(&mut progress);
    parser.parse_with_options(&mut |offset, _| text.get(offset..).unwrap_or_default(), earlier, Some(options))
}
