//! A swatch after each colour in the code, which opens a picker.

use std::ops::Range;

use imgui::MouseButton;

use super::grid::Grid;
use super::swatch::{Swatch, swatches};
use crate::edit::{Gesture, Number, Revision};
use crate::source::{FileId, Span};
use crate::ui::kit::Rect;
use crate::ui::model::Code;

#[derive(Default)]
pub struct Colors {
    /// The swatches of the program that was recorded at some visit and revision, for one file.
    known: Option<((u64, Revision, FileId), Vec<Swatch>)>,
    /// The index of the one whose picker is open.
    open: usize,
}

impl Colors {
    /// Says whether the pointer is on a swatch.
    pub fn show(&mut self, grid: &Grid) -> bool {
        let (cx, player) = (grid.cx, grid.cx.bench.player());
        let Some(record) = player.record() else { return false };
        let key = (cx.app.visits, player.revision(), grid.file);
        if self.known.as_ref().is_none_or(|known| known.0 != key) {
            let outline = Some(grid.outline).filter(|_| player.revision() == cx.bench.document().revision());
            self.known = Some((key, swatches(record, outline)));
        }
        let swatches = self.known.as_ref().map_or(&[][..], |known| &known.1);
        let (mut is_pointed_at, mut last) = (false, Rect::default());
        for (index, swatch) in swatches.iter().enumerate() {
            let Some(numbers) = swatch.numbers_within(grid, grid.visible_bytes()) else { continue };
            let end = grid.gap(grid.outline.line_at(numbers[0].span.range().start).end);
            // On a full row it covers the closing punctuation.
            let first = end.left.min(grid.row_rect(0).right - cx.px(16.0));
            let left = if last.center()[1] == end.center()[1] { last.right } else { first };
            last = Rect { left, right: left + cx.px(20.0), ..end }.centered([cx.px(14.0); 2]);
            cx.swatch(last, swatch.color(&numbers));
            cx.label(format_args!("swatch: {}", grid.outline.text(numbers[0].span)), last);
            if cx.is_window_hovered() && last.contains(cx.mouse()) {
                is_pointed_at = true;
                cx.set_mouse_cursor(Some(imgui::MouseCursor::Hand));
                if cx.is_mouse_clicked(MouseButton::Left) {
                    self.open = index;
                    cx.open_popup_below(
                        "colour",
                        Rect { left: (last.right - cx.px(232.0)).max(0.0), ..last },
                    );
                }
            }
        }
        if let Some(swatch) = swatches.get(self.open) {
            cx.menu("colour", || swatch.picker(grid));
        }
        is_pointed_at
    }
}

impl Swatch {
    fn numbers_within(&self, grid: &Grid, bytes: Range<usize>) -> Option<Vec<Number>> {
        let number = |&recorded: &Span| {
            let span = grid
                .cx
                .bench
                .now(recorded)
                .filter(|it| it.file == grid.file && bytes.contains(&it.range().start))?;
            grid.outline.number_at(span).copied()
        };
        self.channels.iter().map(number).collect()
    }

    fn color(&self, numbers: &[Number]) -> [f32; 4] {
        std::array::from_fn(|index| {
            numbers.get(index).map_or(1.0, |number| (number.value / self.full) as f32)
        })
    }

    fn picker(&self, grid: &Grid) {
        let cx = grid.cx;
        let Some(numbers) = self.numbers_within(grid, 0..usize::MAX) else { return };
        let mut color = self.color(&numbers);
        if cx.color_wheel(&mut color, numbers.len() == 4) {
            let grain = if self.full > 1.0 { 1.0 } else { 0.01 };
            let value = |channel: f32| (f64::from(channel) * self.full / grain).round() * grain;
            let edits = numbers
                .iter()
                .zip(color)
                .map(|(number, channel)| grid.outline.set_number(number, value(channel)));
            cx.send(Code::Edit(edits.collect(), Gesture::Drag));
        }
    }
}
