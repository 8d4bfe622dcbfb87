//! A swatch after each colour in the code, which opens a picker.

use std::ops::Range;

use imgui::MouseButton;

use super::grid::Grid;
use crate::edit::{Gesture, Number};
use crate::lang::{Site, ValueOrigin};
use crate::program::Record;
use crate::program::api::{self, Takes};
use crate::source::Span;
use crate::ui::context::Context;
use crate::ui::kit::Rect;
use crate::ui::model::Code;

/// The literals of one colour.
#[derive(Clone, Debug, PartialEq)]
pub struct Swatch {
    /// Red, green, blue and perhaps alpha, as spans of the recorded program.
    channels: Vec<Span>,
    /// The value of a channel at full strength.
    full: f64,
}

fn literals<'a>(origins: impl Iterator<Item = &'a ValueOrigin>) -> Vec<Span> {
    let literal =
        |origin: &ValueOrigin| if let ValueOrigin::Literal(span) = origin { Some(*span) } else { None };
    origins.map_while(literal).collect()
}

fn colors_of(site: &Site, record: &Record) -> Vec<Swatch> {
    let function = site.host.map(|id| api::table().by_id(id));
    let text = |span: Span| record.program.sources().text(span);
    let color = |index: usize| {
        let previous =
            index.checked_sub(1).and_then(|before| api::table().value_of(text(site.arguments[before].span)));
        let argument = &site.arguments[index];
        let (channels, full) = match (function.map(|it| it.takes(index, previous)), &argument.origin) {
            (Some(Some(Takes::Channel(full))), _) if index == 0 => {
                (literals(site.arguments.iter().map(|argument| &argument.origin)), full)
            }
            (Some(Some(Takes::Color(_))), ValueOrigin::Array(elements)) => (literals(elements.iter()), 1.0),
            (None, ValueOrigin::Array(elements)) => {
                Some((literals(elements.iter()), 1.0)).filter(|it| is_used_as_color(&it.0, record))?
            }
            _ => return None,
        };
        (3..=4).contains(&channels.len()).then_some(Swatch { channels, full })
    };
    (0..site.arguments.len()).filter_map(color).collect()
}

/// Whether an array that goes to one of the program's own functions reaches GL as a colour.
fn is_used_as_color(channels: &[Span], record: &Record) -> bool {
    use crate::fixed::Call;
    let value =
        |span: &Span| record.program.sources().text(*span).trim_end_matches(['f', 'F']).parse::<f32>().ok();
    let Some(&[red, green, blue]) = channels.iter().take(3).map(value).collect::<Option<Vec<_>>>().as_deref()
    else {
        return false;
    };
    let nested = record.calls().filter(|call| call.depth() > 0).take(100_000);
    nested.filter_map(|call| call.entry.effect()).any(|call| {
        matches!(call, Call::Color(color) | Call::Material(_, _, color) if color.truncate() == [red, green, blue].into())
    })
}

#[derive(Default)]
pub struct Colors {
    /// The swatches of the program that was recorded at some visit and revision.
    known: Option<((u64, crate::edit::Revision), Vec<Swatch>)>,
    /// The index of the one whose picker is open.
    open: usize,
}

impl Colors {
    /// Says whether the pointer is on a swatch.
    pub fn show(&mut self, grid: &Grid) -> bool {
        let (cx, player) = (grid.cx, grid.cx.bench.player());
        let Some(record) = player.record() else { return false };
        let key = (cx.app.visits, player.revision());
        if self.known.as_ref().is_none_or(|known| known.0 != key) {
            let mut swatches: Vec<Swatch> =
                record.program.sites().iter().flat_map(|it| colors_of(it, record)).collect();
            swatches.sort_by_key(|swatch| swatch.channels[0]);
            swatches.dedup();
            self.known = Some((key, swatches));
        }
        let swatches = self.known.as_ref().map_or(&[][..], |known| &known.1);
        let (mut is_pointed_at, mut last) = (false, Rect::default());
        for (index, swatch) in swatches.iter().enumerate() {
            let Some(numbers) = swatch.numbers_within(grid, grid.visible_bytes()) else { continue };
            let end = grid.gap(grid.outline.line_at(numbers[0].span.range().start).end);
            // After a full row it goes before the text, where there is usually an indent.
            let first = if end.left + cx.px(20.0) <= grid.pane.right { end.left } else { grid.origin[0] };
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
        cx.menu("colour", || swatches.get(self.open).into_iter().for_each(|swatch| swatch.picker(grid)));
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
        let cx: &Context = grid.cx;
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
