//! Finding text in the open file, whatever its case.

use std::ops::Range;

use super::grid::Grid;
use crate::source::Span;
use crate::ui::context::Context;
use crate::ui::kit::{Button, Font, Icon, Rect, faded};
use crate::ui::model::{Code, Focus, Show};

pub struct Find {
    needle: String,
    wants_keyboard: bool,
}

impl Find {
    /// Starts from the selection.
    pub fn new(cx: &Context) -> Self {
        let selected = cx.bench.document().sources().text(cx.bench.caret().selection());
        Self { needle: selected.lines().next().unwrap_or_default().to_owned(), wants_keyboard: true }
    }

    fn matches(&self, cx: &Context, bytes: Range<usize>) -> Vec<Span> {
        let (file, needle) = (cx.bench.caret().file, self.needle.to_ascii_lowercase());
        let text = cx.bench.document().sources()[file].text()[bytes.clone()].to_ascii_lowercase();
        let starts =
            text.match_indices(&needle).filter(|_| !needle.is_empty()).map(|(at, _)| bytes.start + at);
        starts.map(|start| Span::new(file, start..start + needle.len())).collect()
    }

    /// Shows the bar, and says whether it stays open.
    pub fn show(&mut self, cx: &Context, bar: Rect) -> bool {
        cx.fill(bar, cx.palette.surface, 0.0);
        let mut bar = bar.inset(cx.px(8.0), 0.0);
        let closed = Button::tool(Icon::X, "Close").key("Esc").right(cx, &mut bar);
        let next = Button::tool(Icon::ChevronDown, "Next match").key("Enter").right(cx, &mut bar);
        let previous = Button::tool(Icon::ChevronUp, "Previous match").key("Shift+Enter").right(cx, &mut bar);
        let count = bar.cut_right(cx.px(84.0));

        let before = self.needle.clone();
        cx.set_cursor_screen_pos(bar.centered([bar.width(), cx.frame_height()]).min());
        if std::mem::take(&mut self.wants_keyboard) {
            cx.set_keyboard_focus_here();
        }
        let entered = cx.field("Find in this file", bar.width(), &mut self.needle);
        self.wants_keyboard = entered;
        if closed || (cx.is_item_deactivated() && cx.is_key_pressed(imgui::Key::Escape)) {
            cx.send(Show::Focus(Focus::Code));
            return false;
        }

        let caret = cx.bench.caret();
        let all = self.matches(cx, 0..cx.bench.document().sources()[caret.file].text().len());
        let here = all.partition_point(|span| span.start < caret.selection().start);
        let is_on_one = all.get(here) == Some(&caret.selection());
        let tally =
            if is_on_one { format!("{} of {}", here + 1, all.len()) } else { format!("{} found", all.len()) };
        cx.write_centered(count, Font::Small, cx.palette.muted, &tally);
        let wanted = if previous || (entered && cx.io().key_shift) {
            Some((here + all.len()).saturating_sub(1))
        } else if next || entered {
            Some(here + usize::from(is_on_one))
        } else {
            (self.needle != before).then_some(here)
        };
        if let Some(index) = wanted.and_then(|index| index.checked_rem(all.len())) {
            cx.send(Code::Reveal(all[index]));
        }
        true
    }

    pub fn mark(&self, grid: &Grid) {
        for span in self.matches(grid.cx, grid.visible_bytes()) {
            let strength = if span == grid.cx.bench.caret().selection() { 0.45 } else { 0.18 };
            grid.tint(span, faded(grid.cx.palette.highlight, strength));
        }
    }
}
