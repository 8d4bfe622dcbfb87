//! Code as a grid of cells. Long lines wrap, so nothing is ever out of sight to the right.

use std::ops::Range;

use unicode_width::UnicodeWidthChar;

use crate::source::SourceFile;

const TAB_WIDTH: usize = 4;
/// How much further in the rest of a wrapped line starts.
const HANG: usize = 4;

/// One row of the screen: a line, or a part of one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    pub line: usize,
    pub bytes: Range<usize>,
    /// The column at which it starts, which is 0 for the first row of a line.
    pub hang: usize,
}

impl Row {
    /// Each character with its offset and the columns that it covers.
    pub fn cells<'t>(&self, text: &'t str) -> impl Iterator<Item = (usize, char, Range<usize>)> + 't {
        let (start, mut column) = (self.bytes.start, self.hang);
        text[self.bytes.clone()].char_indices().map(move |(at, letter)| {
            let from = column;
            column += if letter == '\t' { TAB_WIDTH - from % TAB_WIDTH } else { letter.width().unwrap_or(1) };
            (start + at, letter, from..column)
        })
    }

    /// The column of the byte at `offset`, or of the nearer end of the row.
    pub fn column(&self, text: &str, offset: usize) -> usize {
        self.cells(text).take_while(|cell| cell.0 < offset).last().map_or(self.hang, |cell| cell.2.end)
    }

    /// The offset of the gap between characters that is nearest to `column`.
    pub fn offset(&self, text: &str, column: f32) -> usize {
        let is_right_of = |columns: &Range<usize>| (columns.start + columns.end) as f32 / 2.0 > column;
        self.cells(text).find(|cell| is_right_of(&cell.2)).map_or(self.bytes.end, |cell| cell.0)
    }

    /// Where the row has to break to fit in `columns`, by preference after a space or a comma.
    fn break_at(&self, text: &str, columns: usize) -> Option<usize> {
        let overflows = |cell: &(usize, char, Range<usize>)| cell.2.end > columns && cell.1 != ' ';
        let (limit, ..) = self.cells(text).skip(1).find(overflows)?;
        let fitting = &text[self.bytes.start..limit];
        let gap = fitting.rfind(", ").map(|at| at + 2).filter(|&at| at > fitting.len() / 2);
        let gap = gap.or(fitting.rfind([' ', ',']).map(|at| at + 1).filter(|&at| at > fitting.len() / 3));
        Some(gap.map_or(limit, |at| self.bytes.start + at))
    }
}

/// The rows of `source` in a pane that is `columns` wide.
pub fn wrap(source: &SourceFile, columns: usize) -> Vec<Row> {
    let text = source.text();
    let mut rows = Vec::with_capacity(source.line_count());
    for line in 0..source.line_count() {
        let mut row = Row { line, bytes: source.line_range(line), hang: 0 };
        let indent = row.cells(text).find(|cell| !cell.1.is_whitespace()).map_or(0, |cell| cell.2.start);
        while let Some(at) = row.break_at(text, columns) {
            rows.push(Row { bytes: row.bytes.start..at, ..row });
            row = Row { line, bytes: at..row.bytes.end, hang: (indent + HANG).min(columns / 2).max(1) };
        }
        rows.push(row);
    }
    rows
}

/// The index of the row that holds the byte at `offset`.
pub fn row_of(rows: &[Row], offset: usize) -> usize {
    rows.partition_point(|row| row.bytes.start <= offset).saturating_sub(1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::{Origin, Role};

    #[test]
    fn a_long_line_breaks_after_a_comma_and_hangs() {
        let text = "  glRotatef(angle, 0, 1, 0);\n\t中x";
        let rows = wrap(&SourceFile::new("a.c", text, Role::Main, Origin::Memory), 24);
        let shown: Vec<(usize, &str)> = rows.iter().map(|row| (row.hang, &text[row.bytes.clone()])).collect();
        assert_eq!(shown, [(0, "  glRotatef(angle, 0, 1, "), (6, "0);"), (0, "\t中x")]);
        assert_eq!(rows[2].column(text, text.len() - 1), 6);
        assert_eq!(rows[2].offset(text, 5.4), text.len() - 1);
    }
}
