//! Every colour of the window, in dark and in light.

use imgui::{Style, StyleColor};
use serde::{Deserialize, Serialize};

use crate::edit::TokenKind;
use crate::source::Severity;

/// Red, green, blue and alpha, from 0 to 1.
pub type Color = [f32; 4];

/// `color`, more transparent.
pub fn faded([red, green, blue, alpha]: Color, opacity: f32) -> Color {
    [red, green, blue, alpha * opacity]
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Theme {
    Dark,
    /// For weak projectors.
    Light,
}

#[derive(Clone, Copy, Debug)]
pub struct Palette {
    /// Behind the code and the panels.
    pub background: Color,
    /// Bars, cards and popups.
    pub surface: Color,
    /// Around the picture.
    pub stage: Color,
    /// Buttons and fields.
    pub control: Color,
    /// Hairlines, and a control under the pointer.
    pub line: Color,
    pub text: Color,
    /// Labels and explanations.
    pub muted: Color,
    /// Line numbers, and what is switched off.
    pub faint: Color,
    /// What is selected, focused or can be followed.
    pub accent: Color,
    /// The current call and what it changed; also warnings.
    pub highlight: Color,
    pub good: Color,
    pub bad: Color,
    /// x, y and z.
    pub axes: [Color; 3],
    /// Whatever can be dragged to another value.
    pub number: Color,
    pub function: Color,
    pub constant: Color,
    pub keyword: Color,
    pub string: Color,
    pub comment: Color,
}

impl Theme {
    pub fn other(self) -> Self {
        match self {
            Self::Dark => Self::Light,
            Self::Light => Self::Dark,
        }
    }

    pub fn palette(self) -> Palette {
        let color = |dark: u32, light: u32| -> Color {
            let rgb = if self == Self::Dark { dark } else { light };
            (rgb << 8 | 0xff).to_be_bytes().map(|byte| f32::from(byte) / 255.0)
        };
        Palette {
            background: color(0x15171e, 0xffffff),
            surface: color(0x1c1f29, 0xf5f6fa),
            stage: color(0x0d0e13, 0xe8eaf1),
            control: color(0x282c3a, 0xe6e8f0),
            line: color(0x323748, 0xd3d7e3),
            text: color(0xe9ebf2, 0x171a24),
            muted: color(0xa5acbf, 0x4d5468),
            faint: color(0x6c7489, 0x7f879b),
            accent: color(0xa99bff, 0x5a3fd9),
            highlight: color(0xffc554, 0xa86400),
            good: color(0x5fd49a, 0x0e7f4a),
            bad: color(0xff7b86, 0xc8243a),
            axes: [color(0xff6b6b, 0xd42a2a), color(0x6fd66f, 0x16852b), color(0x62a8ff, 0x1a62d6)],
            number: color(0xffab70, 0xb34700),
            function: color(0x8cc4ff, 0x1355b8),
            constant: color(0x63dbc8, 0x00756a),
            keyword: color(0xcfa6ff, 0x8030c0),
            string: color(0xb5dd86, 0x3f7510),
            comment: color(0x868fa6, 0x667086),
        }
    }
}

impl Palette {
    pub fn token(&self, kind: TokenKind) -> Color {
        match kind {
            TokenKind::Keyword | TokenKind::Type | TokenKind::Directive => self.keyword,
            TokenKind::Function => self.function,
            TokenKind::Constant => self.constant,
            TokenKind::Name => self.text,
            TokenKind::Number => self.number,
            TokenKind::Text => self.string,
            TokenKind::Comment => self.comment,
        }
    }

    pub fn severity(&self, severity: Severity) -> Color {
        match severity {
            Severity::Note => self.function,
            Severity::Warning => self.highlight,
            Severity::Error => self.bad,
        }
    }

    /// Dresses Dear ImGui's own widgets to match ours.
    pub fn apply(&self, style: &mut Style, scale: f32) {
        use StyleColor::*;
        let px = |size: f32| (size * scale).round();
        (style.window_padding, style.frame_padding) = ([px(10.0), px(8.0)], [px(8.0), px(4.0)]);
        (style.item_spacing, style.item_inner_spacing) = ([px(6.0), px(6.0)], [px(4.0), px(4.0)]);
        (style.window_rounding, style.popup_rounding) = (px(8.0), px(8.0));
        (style.frame_rounding, style.grab_rounding, style.child_rounding) = (px(6.0), px(4.0), px(6.0));
        (style.scrollbar_size, style.scrollbar_rounding) = (px(10.0), px(5.0));
        (style.grab_min_size, style.indent_spacing) = (px(16.0), px(16.0));
        (style.window_border_size, style.window_min_size) = (1.0, [1.0, 1.0]);
        let groups: [(Color, &[StyleColor]); 10] = [
            ([0.0; 4], &[WindowBg, ChildBg, ScrollbarBg, BorderShadow, ModalWindowDimBg]),
            (self.text, &[Text]),
            (self.faint, &[TextDisabled, ScrollbarGrabHovered, ScrollbarGrabActive]),
            (self.surface, &[PopupBg, TableHeaderBg, TableRowBgAlt]),
            (self.control, &[FrameBg, Button, HeaderHovered]),
            (self.line, &[Border, Separator, ScrollbarGrab, TableBorderLight, TableBorderStrong]),
            (self.line, &[FrameBgHovered, FrameBgActive, ButtonHovered, ButtonActive, HeaderActive]),
            (self.accent, &[CheckMark, SliderGrab, SliderGrabActive, PlotLines, PlotHistogram, NavHighlight]),
            (faded(self.accent, 0.2), &[Header]),
            (faded(self.accent, 0.35), &[TextSelectedBg]),
        ];
        for (color, slots) in groups {
            slots.iter().for_each(|&slot| style[slot] = color);
        }
    }
}
