//! Keeps the last tree, so that tree-sitter need only parse what an edit has changed.

use std::sync::Mutex;

use tree_sitter::{InputEdit, Point, Tree};

/// A larger tree would hold on to too much memory.
const LONGEST_TEXT: usize = 200_000;

static LAST: Mutex<Option<(String, Tree)>> = Mutex::new(None);

pub(super) fn remember(text: &str, tree: &Tree) {
    if let Ok(mut last) = LAST.lock() {
        *last = (text.len() <= LONGEST_TEXT).then(|| (text.to_owned(), tree.clone()));
    }
}

/// The last tree, with the part in which `text` differs marked as edited.
pub(super) fn recall(text: &str) -> Option<Tree> {
    let (old, mut tree) = LAST.lock().ok()?.clone()?;
    let is_same = |(old, new): &(u8, u8)| old == new;
    let start = old.bytes().zip(text.bytes()).take_while(is_same).count();
    let kept = old.bytes().skip(start).rev().zip(text.bytes().skip(start).rev()).take_while(is_same).count();
    let (old_end, new_end) = (old.len() - kept, text.len() - kept);
    // The text is one line.
    let point = |column: usize| Point::new(0, column);
    tree.edit(&InputEdit {
        start_byte: start,
        old_end_byte: old_end,
        new_end_byte: new_end,
        start_position: point(start),
        old_end_position: point(old_end),
        new_end_position: point(new_end),
    });
    Some(tree)
}
