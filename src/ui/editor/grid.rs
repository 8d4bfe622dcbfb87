//! Where the code is on the screen in this frame.

use std::ops::Range;

use super::Layout;
use super::rows::{Row, row_of};
use crate::edit::{Outline, TokenKind};
use crate::source::{FileId, Span};
use crate::ui::context::Context;
use crate::ui::kit::{Color, Font, Point, Rect};

pub struct Grid<'a> {
    pub cx: &'a Context<'a>,
    pub layout: &'a Layout,
    pub outline: &'a Outline,
    pub file: FileId,
    pub pane: Rect,
    /// The top left corner of the first row's text, which scrolls.
    pub origin: Point,
    pub cell: Point,
    /// The rows that can be seen, of which there is at least one.
    pub visible: Range<usize>,
}

impl<'a> Grid<'a> {
    pub fn new(cx: &'a Context<'a>, layout: &'a Layout, pane: Rect, origin: Point, cell: Point) -> Self {
        let file = cx.bench.caret().file;
        let mut grid = Self { cx, layout, outline: &layout.outline, file, pane, origin, cell, visible: 0..0 };
        grid.visible = grid.row_at(pane.top)..grid.row_at(pane.bottom) + 1;
        grid
    }

    pub fn text(&self) -> &'a str {
        self.outline.source().text()
    }

    /// The visible rows, each with its place from the gutter to the scroll bar.
    pub fn rows(&self) -> impl Iterator<Item = (&'a Row, Rect)> {
        self.visible.clone().map(|index| (&self.layout.rows[index], self.row_rect(index)))
    }

    pub fn visible_bytes(&self) -> Range<usize> {
        self.layout.rows[self.visible.start].bytes.start..self.layout.rows[self.visible.end - 1].bytes.end
    }

    pub fn row_rect(&self, index: usize) -> Rect {
        let top = self.origin[1] + index as f32 * self.cell[1];
        Rect { top, bottom: top + self.cell[1], right: self.pane.right - self.cx.px(10.0), ..self.pane }
    }

    /// The row at, or nearest to, the height `y`.
    pub fn row_at(&self, y: f32) -> usize {
        (((y - self.origin[1]) / self.cell[1]) as usize).min(self.layout.rows.len() - 1)
    }

    /// The gap between characters that is nearest to `point`.
    pub fn offset_at(&self, [x, y]: Point) -> usize {
        self.layout.rows[self.row_at(y)].offset(self.text(), (x - self.origin[0]) / self.cell[0])
    }

    pub fn x(&self, row: &Row, offset: usize) -> f32 {
        self.origin[0] + row.column(self.text(), offset) as f32 * self.cell[0]
    }

    /// The gap at `offset`, which has no width.
    pub fn gap(&self, offset: usize) -> Rect {
        let index = row_of(&self.layout.rows, offset);
        let x = self.x(&self.layout.rows[index], offset);
        Rect { left: x, right: x, ..self.row_rect(index) }
    }

    /// The whole rows that `span` is on, whether they can be seen or not.
    pub fn band(&self, span: Span) -> Rect {
        let last = span.range().end.saturating_sub(1).max(span.range().start);
        Rect { top: self.gap(span.range().start).top, ..self.row_rect(row_of(&self.layout.rows, last)) }
    }

    /// The visible pieces of `span`, one for each row.
    pub fn pieces(&self, span: Span) -> impl Iterator<Item = Rect> {
        let (rows, bytes) = (&self.layout.rows, span.range());
        let first = row_of(rows, bytes.start).max(self.visible.start);
        let end =
            if span.file == self.file { (row_of(rows, bytes.end) + 1).min(self.visible.end) } else { 0 };
        (first..end).map(move |index| {
            let (left, right) = (self.x(&rows[index], bytes.start), self.x(&rows[index], bytes.end));
            Rect { left, right, ..self.row_rect(index) }
        })
    }

    pub fn is_pointed_at(&self, span: Span) -> bool {
        self.pieces(span).any(|piece| piece.contains(self.cx.mouse()))
    }

    pub fn tint(&self, span: Span, color: Color) {
        self.pieces(span).for_each(|piece| self.cx.fill(piece.inset(-1.0, 1.0), color, 3.0));
    }

    pub fn underline(&self, span: Span, color: Color, thickness: f32) {
        for mut piece in self.pieces(span) {
            piece.right = piece.right.max(piece.left + self.cell[0]);
            self.cx.fill(piece.inset(0.0, 1.0).cut_bottom(self.cx.px(thickness)), color, 0.0);
        }
    }

    /// Scrolls a little if the start of `span` is near, and puts it in the upper part if it is far.
    pub fn scroll_to(&self, span: Span) {
        let (row, room) = (self.gap(span.range().start), self.pane.inset(0.0, self.cell[1]));
        let beyond = (row.top - room.top).min(0.0) + (row.bottom - room.bottom).max(0.0);
        let is_far = beyond.abs() > 3.0 * self.cell[1];
        let distance = if is_far { row.top - room.top - room.height() / 3.0 } else { beyond };
        self.cx.set_scroll_y(self.cx.scroll_y() + distance);
        self.cx.wake_in(std::time::Duration::ZERO);
    }

    pub fn write_text(&self) {
        let cx = self.cx;
        let (_font, drop) = (cx.font(Font::Code), ((self.cell[1] - cx.text_line_height()) / 2.0).round());
        let list = cx.get_window_draw_list();
        for (row, rect) in self.rows() {
            let mut tokens = self.outline.tokens_in(row.bytes.clone()).iter().peekable();
            for (offset, letter, columns) in row.cells(self.text()).filter(|cell| !cell.1.is_whitespace()) {
                while tokens.next_if(|token| token.span.range().end <= offset).is_some() {}
                let token = tokens.peek().filter(|token| token.span.range().start <= offset);
                let color = token.map_or(cx.palette.muted, |token| cx.palette.token(token.kind));
                let at = [self.origin[0] + columns.start as f32 * self.cell[0], rect.top + drop];
                list.add_text(at, color, letter.encode_utf8(&mut [0; 4]));
            }
            let written = Rect { left: self.x(row, 0), right: self.x(row, usize::MAX), ..rect };
            cx.label(format_args!("code: {}", &self.text()[row.bytes.clone()]), written);
        }
    }

    /// The token of this `kind` that the pointer is on.
    pub fn token_at_pointer(&self, kind: TokenKind) -> Option<Span> {
        let tokens = self.outline.tokens_in(self.layout.rows[self.row_at(self.cx.mouse()[1])].bytes.clone());
        tokens
            .iter()
            .find(|token| token.kind == kind && self.is_pointed_at(token.span))
            .map(|token| token.span)
    }
}
