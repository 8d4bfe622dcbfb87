//! A number in a box, which is dragged sideways or typed in.

use imgui::{MouseButton, MouseCursor};

use super::Sheet;
use crate::fixed::Short;
use crate::source::Span;
use crate::ui::kit::{Color, Font, Gui, Rect, faded};
use crate::ui::model::Code;

/// The values that a dial can take, and how fast it goes through them.
#[derive(Clone, Copy, Debug)]
pub struct Scale {
    pub least: f32,
    pub most: f32,
    pub per_pixel: f32,
    /// Dragged values are multiples of this.
    pub grain: f32,
}

impl Scale {
    pub const FREE: Self = Self { least: f32::MIN, most: f32::MAX, per_pixel: 0.01, grain: 0.01 };
    pub const ANGLE: Self = Self { per_pixel: 1.0, grain: 1.0, ..Self::FREE };
    pub const SHARE: Self = Self { least: 0.0, most: 1.0, ..Self::FREE };

    /// Whole numbers from 0 to `most`.
    pub const fn up_to(most: f32) -> Self {
        Self { least: 0.0, most, per_pixel: most / 180.0, grain: 1.0 }
    }

    /// For lengths in a scene whose radius is `size`.
    pub fn for_size(size: f32) -> Self {
        Self { per_pixel: size / 250.0, grain: 10_f32.powf((size / 80.0).log10().floor()), ..Self::FREE }
    }

    pub fn round(self, value: f32) -> f32 {
        let steps = (1.0 / f64::from(self.grain)).round();
        if steps > 1.0 { ((f64::from(value) * steps).round() / steps) as f32 } else { value.round() }
    }
}

/// What stands behind a dial in the code.
#[derive(Clone, Copy, Debug)]
pub enum Backing {
    /// Nothing yet. Changing it inserts a call.
    Default,
    /// This literal of the record.
    Literal(Span),
    /// It is worked out for this call of the record, so it cannot be changed here.
    Computed(Span),
}

#[derive(Clone, Copy, Debug)]
pub struct Dial<'a> {
    pub name: &'a str,
    pub tip: &'a str,
    /// A letter before the number, and its colour.
    pub mark: (&'a str, Color),
    pub value: f32,
    pub scale: Scale,
    pub backing: Backing,
}

impl Gui<'_> {
    /// `value` with as many of its decimals as fit in `width`.
    pub fn fitting(&self, font: Font, value: f32, width: f32) -> String {
        let rounded = [100.0, 10.0, 1.0].map(|steps: f32| Short((value * steps).round() / steps).to_string());
        let mut texts = std::iter::once(Short(value).to_string()).chain(rounded);
        texts.find(|text| self.measure(font, text)[0] <= width).unwrap_or_else(|| format!("{value:.0e}"))
    }
}

impl Dial<'_> {
    /// Shows it, and gives the value that the user has changed it to.
    pub fn at(self, sheet: &Sheet, rect: Rect) -> Option<f32> {
        let is_clicked = sheet.hit(self.name, rect);
        self.paint(sheet, rect);
        if let Backing::Computed(call) = self.backing {
            sheet.lead_to(call, is_clicked);
            sheet.tip(&format!("{}\nThe program computes it. Click to see where.", self.tip));
            return None;
        }
        let effect = if matches!(self.backing, Backing::Default) { " That inserts the call." } else { "" };
        sheet.tip(&format!("{}\nDrag sideways, or double-click to type.{effect}", self.tip));
        if sheet.is_item_hovered() || sheet.is_item_active() {
            sheet.set_mouse_cursor(Some(MouseCursor::ResizeEW));
            if let Backing::Literal(span) = self.backing
                && let Some(span) = sheet.bench.now(span)
            {
                sheet.send(Code::Hover(span));
            }
        }
        let dragged = self.drag(sheet);
        dragged.or(self.type_in(sheet, rect)).filter(|&value| value != self.value)
    }

    fn paint(&self, sheet: &Sheet, mut rect: Rect) {
        let (palette, (mark, color)) = (sheet.palette, self.mark);
        let is_computed = matches!(self.backing, Backing::Computed(_));
        if is_computed {
            sheet.stroke(rect, palette.line, 5.0, 1.0);
        } else {
            let is_lit = sheet.is_item_hovered() || sheet.is_item_active();
            sheet.fill(rect, if is_lit { palette.line } else { palette.control }, 5.0);
        }
        if self.scale.most < f32::MAX && self.value > 0.0 {
            let track = rect.inset(sheet.px(3.0), 0.0).cut_bottom(sheet.px(2.0));
            let right = track.left + track.width() * (self.value / self.scale.most).min(1.0);
            sheet.fill(Rect { right, ..track }, faded(color, 0.85), 1.0);
        }
        rect = rect.inset(sheet.px(4.0), 0.0);
        sheet.write_in(&mut rect, Font::SmallCode, color, mark);
        let font = if rect.width() > sheet.px(44.0) { Font::Code } else { Font::SmallCode };
        let ink = if matches!(self.backing, Backing::Literal(_)) { palette.text } else { palette.muted };
        sheet.write_centered(rect, font, ink, &sheet.fitting(font, self.value, rect.width()));
    }

    fn drag(&self, sheet: &Sheet) -> Option<f32> {
        let held = &sheet.scratch.dragged;
        if sheet.is_item_activated() {
            held.set(self.value);
        }
        let moved = sheet.io().mouse_delta[0] / sheet.fonts.scale();
        if !sheet.is_item_active() || sheet.is_item_activated() || moved == 0.0 {
            return None;
        }
        let fine = if sheet.io().key_shift { 0.1 } else { 1.0 };
        let Scale { least, most, per_pixel, grain } = self.scale;
        // A value that the code has put beyond the range is not snatched back into it.
        held.set((held.get() + moved * per_pixel * fine).clamp(least.min(self.value), most.max(self.value)));
        Some(Scale { grain: grain * fine, ..self.scale }.round(held.get()))
    }

    fn type_in(&self, sheet: &Sheet, rect: Rect) -> Option<f32> {
        let (text, mut typed) = (&mut *sheet.scratch.typed.borrow_mut(), None);
        if sheet.is_item_hovered() && sheet.is_mouse_double_clicked(MouseButton::Left) {
            *text = Short(self.value).to_string();
            sheet.open_popup_below(self.name, rect);
        }
        sheet.menu(self.name, || {
            if sheet.is_window_appearing() {
                sheet.set_keyboard_focus_here();
            }
            if sheet.field("A number", sheet.px(100.0), text) {
                typed = text.trim().replace(',', ".").parse::<f32>().ok().filter(|value| value.is_finite());
                sheet.close_current_popup();
            }
        });
        typed.map(|value| value.clamp(self.scale.least, self.scale.most))
    }
}

/// `rect`, cut into `count` boxes side by side.
pub fn boxes(gui: &Gui, rect: Rect, count: usize) -> impl Iterator<Item = Rect> + use<> {
    let gap = gui.px(3.0);
    let pitch = (rect.width() + gap) / count as f32;
    let edge = move |index: usize| (rect.left + pitch * index as f32).round();
    (0..count).map(move |index| Rect { left: edge(index), right: edge(index + 1) - gap, ..rect })
}
