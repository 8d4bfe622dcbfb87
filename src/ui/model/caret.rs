//! The text cursor and its selection, and what typing does at them.

use std::ops::Range;

use crate::edit::{Edit, Outline};
use crate::source::{FileId, SourceFile, Span};

/// A way to move through text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Left,
    Right,
    WordLeft,
    WordRight,
    /// Down by so many lines, or up if negative.
    Lines(isize),
    LineStart,
    LineEnd,
    /// To a byte offset, or as near as a character starts.
    To(usize),
}

/// What a key or the mouse does to the text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Typing {
    Move(Motion),
    /// Moves the cursor and leaves the other end of the selection.
    Extend(Motion),
    SelectWord,
    SelectAll,
    Insert(String),
    NewLine,
    /// Deletes the selection or, if there is none, as far as the motion goes.
    Delete(Motion),
    Indent,
    Outdent,
}

/// The cursor, at `head`, and the selection that reaches from there to `anchor`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Caret {
    pub file: FileId,
    pub head: usize,
    anchor: usize,
    /// The column that moving up and down keeps to across short lines.
    column: Option<usize>,
}

impl Caret {
    pub fn at(file: FileId, offset: usize) -> Self {
        Self::selecting(Span::new(file, offset..offset))
    }

    pub fn selecting(span: Span) -> Self {
        Self { file: span.file, anchor: span.range().start, head: span.range().end, column: None }
    }

    pub fn selection(self) -> Span {
        Span::new(self.file, self.head.min(self.anchor)..self.head.max(self.anchor))
    }

    /// The edits that `typing` makes, and where the caret is after them.
    pub fn after(self, typing: &Typing, outline: &Outline) -> (Vec<Edit>, Self) {
        let (source, selected) = (outline.source(), self.selection().range());
        let select = |bytes: Range<usize>| (Vec::new(), Self::selecting(Span::new(self.file, bytes)));
        match *typing {
            Typing::Move(Motion::Left) if !selected.is_empty() => select(selected.start..selected.start),
            Typing::Move(Motion::Right) if !selected.is_empty() => select(selected.end..selected.end),
            Typing::Move(motion) => {
                let moved = self.moved(motion, outline);
                (Vec::new(), Self { anchor: moved.head, ..moved })
            }
            Typing::Extend(motion) => (Vec::new(), self.moved(motion, outline)),
            Typing::SelectWord => {
                let (before, after) = source.text().split_at(self.head);
                let start = before.trim_end_matches(is_word).len();
                select(start..source.text().len() - after.trim_start_matches(is_word).len())
            }
            Typing::SelectAll => select(0..source.text().len()),
            Typing::Insert(ref text) => self.insert(text, outline),
            Typing::NewLine => {
                let opens = source.text()[..selected.start].trim_end_matches([' ', '\t']).ends_with('{');
                let deeper = if opens { indent_unit(source) } else { "" };
                let column = selected.start - outline.line_at(selected.start).start;
                let indentation = outline.indentation(selected.start);
                let kept = &indentation[..indentation.len().min(column)];
                self.replace(selected, [outline.line_end(), kept, deeper].concat())
            }
            Typing::Delete(motion) if selected.is_empty() => {
                self.replace(self.moved(motion, outline).selection().range(), String::new())
            }
            Typing::Delete(_) => self.replace(selected, String::new()),
            Typing::Indent if selected.is_empty() => self.replace(selected, indent_unit(source).into()),
            Typing::Indent => self.reindent(outline, |line| (line.start..line.start, indent_unit(source))),
            Typing::Outdent => self.reindent(outline, |line| (one_level(outline, line.start), "")),
        }
    }

    fn insert(self, text: &str, outline: &Outline) -> (Vec<Edit>, Self) {
        let selected = self.selection().range();
        let line = outline.line_at(selected.start);
        if text == "}" && selected.is_empty() && outline.indentation(line.start).len() == line.len() {
            let level = one_level(outline, line.start);
            return self.replace(line.end - level.len()..line.end, text.into());
        }
        let text = text.replace("\r\n", "\n").replace(['\r', '\n'], outline.line_end());
        self.replace(selected, text)
    }

    fn replace(self, bytes: Range<usize>, text: String) -> (Vec<Edit>, Self) {
        let caret = Self::at(self.file, bytes.start + text.len());
        (vec![Edit::replace(Span::new(self.file, bytes), text)], caret)
    }

    /// Replaces a part of each selected line, and selects those lines.
    fn reindent<'a>(
        self,
        outline: &Outline,
        change: impl Fn(Range<usize>) -> (Range<usize>, &'a str),
    ) -> (Vec<Edit>, Self) {
        let (source, selected) = (outline.source(), self.selection().range());
        let last = source.line_index(selected.end.saturating_sub(1).max(selected.start));
        let lines = (source.line_index(selected.start)..=last).map(|index| change(source.line_range(index)));
        let edits: Vec<Edit> =
            lines.map(|(bytes, text)| Edit::replace(Span::new(self.file, bytes), text)).collect();
        let grow = |end: usize, edit: &Edit| end + edit.text.len() - edit.span.range().len();
        let end = edits.iter().fold(source.line_range(last).end, grow);
        let start = if selected.is_empty() { end } else { outline.line_at(selected.start).start };
        (edits, Self::selecting(Span::new(self.file, start..end)))
    }

    fn moved(self, motion: Motion, outline: &Outline) -> Self {
        let (source, text) = (outline.source(), outline.source().text());
        let (before, after) = text.split_at(self.head);
        let line = outline.line_at(self.head);
        let left =
            if before.ends_with("\r\n") { 2 } else { before.chars().next_back().map_or(0, char::len_utf8) };
        let right =
            if after.starts_with("\r\n") { 2 } else { after.chars().next().map_or(0, char::len_utf8) };
        let head = match motion {
            Motion::Left => self.head - left,
            Motion::Right => self.head + right,
            Motion::WordLeft => before.trim_end_matches(|c| !is_word(c)).trim_end_matches(is_word).len(),
            Motion::WordRight => {
                text.len() - after.trim_start_matches(|c| !is_word(c)).trim_start_matches(is_word).len()
            }
            Motion::Lines(count) => return self.moved_by_lines(count, source),
            Motion::LineStart => {
                let first_word = line.start + outline.indentation(line.start).len();
                if self.head == first_word { line.start } else { first_word }
            }
            Motion::LineEnd => line.end,
            Motion::To(offset) => text.floor_char_boundary(offset).min(outline.line_at(offset).end),
        };
        Self { head, column: None, ..self }
    }

    fn moved_by_lines(self, count: isize, source: &SourceFile) -> Self {
        let column = self.column.unwrap_or_else(|| source.place(self.head).column - 1);
        let index = source.line_index(self.head).saturating_add_signed(count).min(source.line_count() - 1);
        let line = source.line_range(index);
        let within = source.text()[line.clone()].char_indices().nth(column);
        Self { head: within.map_or(line.end, |(at, _)| line.start + at), column: Some(column), ..self }
    }
}

fn is_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// The first level of indentation of the line that begins at `start`.
fn one_level(outline: &Outline, start: usize) -> Range<usize> {
    start..start + outline.indentation(start).len().min(indent_unit(outline.source()).len())
}

/// The indentation of the first indented line, if that looks like one level.
fn indent_unit(source: &SourceFile) -> &'static str {
    let level = |line: &str| ["\t", "    ", "  "].into_iter().find(|unit| line.starts_with(unit));
    source.text().lines().find_map(level).unwrap_or("    ")
}

#[cfg(test)]
mod tests {
    use super::Motion::*;
    use super::Typing::*;
    use super::*;
    use crate::source::Sources;

    /// Types at the `|` of `text`, and marks where the cursor ends up.
    fn typed(text: &str, keys: &[Typing]) -> String {
        let mut sources = Sources::from_text("a.c", &text.replace('|', ""));
        let mut caret = Caret::at(FileId(0), text.find('|').unwrap());
        for key in keys {
            let (edits, moved) = caret.after(key, &Outline::new(&sources, FileId(0)));
            Edit::apply_all(edits, &mut sources);
            caret = moved;
        }
        let (before, after) = sources[FileId(0)].text().split_at(caret.head);
        format!("{before}|{after}")
    }

    #[test]
    fn new_lines_follow_the_indentation_and_the_line_ends() {
        let keys = [NewLine, Insert("a();".into()), NewLine, Insert("}".into())];
        assert_eq!(typed("\tif (x) {|\r\n", &keys), "\tif (x) {\r\n\t\ta();\r\n\t}|\r\n");
        assert_eq!(typed("|\r\n", &[Insert("a\nb".into())]), "a\r\nb|\r\n");
    }

    #[test]
    fn a_character_or_a_line_end_is_never_split() {
        assert_eq!(typed("a中\r\n|b", &[Delete(Left), Delete(Left)]), "a|b");
        assert_eq!(typed("|中\r\n", &[Move(To(1))]), "|中\r\n");
        assert_eq!(typed("|中\r\n", &[Move(To(4))]), "中|\r\n");
    }

    #[test]
    fn moving_down_keeps_the_column_across_a_short_line() {
        assert_eq!(typed("abc|d\nx\nefgh", &[Move(Lines(1)), Move(Lines(1))]), "abcd\nx\nefg|h");
    }

    #[test]
    fn selections_are_replaced_and_indented() {
        assert_eq!(typed("one tw|o", &[SelectWord, Insert("2".into())]), "one 2|");
        assert_eq!(typed("|a\n  b\nc", &[Extend(Lines(2)), Indent]), "  a\n    b|\nc");
        assert_eq!(typed("|a\n  b\nc", &[SelectAll, Outdent]), "a\nb\nc|");
    }
}
