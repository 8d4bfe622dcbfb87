//! Buttons, with an icon, a label or both.

use super::{Color, Font, Gui, Icon, Point, Rect, faded};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Look {
    /// No background until it is pointed at.
    Quiet,
    Filled,
    /// The one thing to do next.
    Primary,
    /// A choice that is in force.
    Selected,
}

/// A button, built up and then shown.
#[derive(Clone, Copy, Debug)]
pub struct Button<'a> {
    label: &'a str,
    shows_label: bool,
    icon: Option<Icon>,
    look: Look,
    enabled: bool,
    tip: &'a str,
    key: &'a str,
}

impl<'a> Button<'a> {
    pub fn new(label: &'a str) -> Self {
        Self { label, shows_label: true, icon: None, look: Look::Filled, enabled: true, tip: "", key: "" }
    }

    /// A button that shows only `icon`, and `label` when it is pointed at.
    pub fn tool(icon: Icon, label: &'a str) -> Self {
        Self { shows_label: false, tip: label, ..Self::new(label).icon(icon).quiet() }
    }

    pub fn icon(self, icon: Icon) -> Self {
        Self { icon: Some(icon), ..self }
    }

    /// Shows the label beside the icon, or not.
    pub fn labelled(self, shows_label: bool) -> Self {
        Self { shows_label, ..self }
    }

    pub fn quiet(self) -> Self {
        Self { look: Look::Quiet, ..self }
    }

    pub fn primary(self) -> Self {
        Self { look: Look::Primary, ..self }
    }

    pub fn selected(self, selected: bool) -> Self {
        if selected { Self { look: Look::Selected, ..self } } else { self }
    }

    pub fn enabled(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }

    /// Explains the button when it is pointed at.
    pub fn tip(self, tip: &'a str) -> Self {
        Self { tip, ..self }
    }

    /// Names, in the tip, the key that does the same.
    pub fn key(self, key: &'a str) -> Self {
        Self { key, ..self }
    }

    pub fn size(&self, gui: &Gui) -> Point {
        let height = gui.px(28.0);
        if !self.shows_label {
            return [height, height];
        }
        let icon = if self.icon.is_some() { 20.0 } else { 0.0 };
        [gui.measure(Font::Body, self.label)[0] + gui.px(20.0 + icon), height]
    }

    /// Shows the button at the layout cursor, and says whether it was pressed.
    pub fn show(self, gui: &Gui) -> bool {
        self.at(gui, Rect::at(gui.cursor_screen_pos(), self.size(gui)))
    }

    /// Shows the button at the left of `bar`, which it shortens.
    pub fn left(self, gui: &Gui, bar: &mut Rect) -> bool {
        let size = self.size(gui);
        self.at(gui, bar.cut_left(size[0] + gui.px(2.0)).centered(size))
    }

    /// Shows the button at the right of `bar`, which it shortens.
    pub fn right(self, gui: &Gui, bar: &mut Rect) -> bool {
        let size = self.size(gui);
        self.at(gui, bar.cut_right(size[0] + gui.px(2.0)).centered(size))
    }

    pub fn at(self, gui: &Gui, rect: Rect) -> bool {
        let pressed = gui.hit(self.label, rect) && self.enabled;
        let (background, ink) = self.colors(gui, gui.is_item_hovered());
        gui.fill(rect, background, 6.0);
        let mut content = rect.centered(self.size(gui));
        if self.shows_label {
            content.cut_left(gui.px(if self.icon.is_some() { 6.0 } else { 10.0 }));
        }
        if let Some(icon) = self.icon {
            gui.icon(if self.shows_label { content.cut_left(gui.px(24.0)) } else { content }, icon, ink);
        }
        if self.shows_label {
            gui.write_in(&mut content, Font::Body, ink, self.label);
        }
        gui.tip_with_key(self.tip, self.key);
        pressed
    }

    fn colors(&self, gui: &Gui, hovered: bool) -> (Color, Color) {
        let palette = gui.palette;
        match self.look {
            Look::Quiet if !self.enabled => ([0.0; 4], faded(palette.faint, 0.6)),
            _ if !self.enabled => (faded(palette.control, 0.5), palette.faint),
            Look::Quiet if hovered => (palette.control, palette.text),
            Look::Quiet => ([0.0; 4], palette.muted),
            Look::Filled => (if hovered { palette.line } else { palette.control }, palette.text),
            Look::Primary => (faded(palette.accent, if hovered { 0.85 } else { 1.0 }), palette.background),
            Look::Selected => (faded(palette.accent, if hovered { 0.26 } else { 0.16 }), palette.accent),
        }
    }
}
