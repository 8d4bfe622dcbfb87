//! The arrangement of the window, and its parts other than the editor and the inspector's panels.

mod chooser;
mod dialogs;
mod drawer;
mod inspector;
mod lesson_card;
mod overview;
mod picture;
mod top_bar;
mod transport;
mod views;

pub use drawer::severity_icon;

use super::context::Context;
use super::editor::Editor;
use super::kit::{Axis, Button, Font, Icon, Rect};
use super::model::{Action, Focus, Show};
use super::panels::Panels;
use super::pictures::Pictures;
use super::world::WorldView;
use crate::source::Severity;

/// What the window's parts remember between frames that is no concern of the model's.
pub struct Shell {
    editor: Editor,
    panels: Panels,
    world: WorldView,
    dialogs: dialogs::Dialogs,
    drawer: drawer::Drawer,
    card: lesson_card::LessonCard,
    /// The share of the window's width that the code has.
    code_share: f32,
    /// The inspector's width and the drawer's height, at scale 1.
    inspector_width: f32,
    drawer_height: f32,
}

impl Shell {
    pub fn new() -> Self {
        Self {
            editor: Editor::default(),
            panels: Panels::default(),
            world: WorldView::default(),
            dialogs: dialogs::Dialogs::default(),
            drawer: drawer::Drawer::default(),
            card: lesson_card::LessonCard::default(),
            code_share: 0.372,
            inspector_width: 320.0,
            drawer_height: 200.0,
        }
    }

    pub fn show(&mut self, cx: &Context, pictures: &mut Pictures) {
        let mut is_on_code = false;
        cx.layer("window", false, |screen| {
            let mut rest = screen;
            top_bar::show(cx, rest.cut_top(cx.px(44.0)));
            let panel = cx.app.workspace.panel;
            let share = self.code_share + if panel.is_some() { 0.0 } else { 0.07 };
            let left = rest.cut_left(screen.width() * share);
            let right = panel
                .map(|panel| (panel, rest.cut_right(cx.px(self.inspector_width).min(rest.width() / 2.0))));

            is_on_code = self.text_column(cx, left).contains(cx.mouse());
            self.picture_column(cx, rest, pictures);
            if let Some((panel, right)) = right {
                inspector::show(cx, right, panel, &mut self.panels, pictures);
                if let Some(x) = cx.splitter("Inspector's edge", Axis::Across, right) {
                    self.inspector_width = ((screen.right - x) / cx.fonts.scale()).clamp(260.0, 640.0);
                }
            }
            if let Some(x) = cx.splitter("Code's edge", Axis::Across, rest) {
                self.code_share = (self.code_share + x / screen.width() - share).clamp(0.2, 0.55);
            }
            notice(cx, rest);
        });
        // A click elsewhere takes the keyboard back. The picture claims it again if it was clicked.
        let is_typing = is_on_code && cx.app.workspace.focus == Focus::Code;
        if cx.is_mouse_clicked(imgui::MouseButton::Left) && !cx.carry.has_popup.get() && !is_typing {
            cx.actions.borrow_mut().insert(0, Show::Focus(Focus::Window).into());
        }
        self.dialogs.show(cx, pictures);
    }

    /// Says where the editor is.
    fn text_column(&mut self, cx: &Context, mut column: Rect) -> Rect {
        if let Some(study) = &cx.app.study {
            self.card.show(cx, study, &mut column);
        }
        cx.area("editor", column, || self.editor.show(cx, column));
        column
    }

    fn picture_column(&mut self, cx: &Context, mut column: Rect, pictures: &mut Pictures) {
        let workspace = &cx.app.workspace;
        if workspace.drawer.is_some() {
            let drawer = column.cut_bottom(cx.px(self.drawer_height).min(column.height() / 2.0));
            self.drawer.show(cx, drawer);
            if let Some(y) = cx.splitter("Drawer's edge", Axis::Down, drawer) {
                self.drawer_height = ((drawer.bottom - y) / cx.fonts.scale()).clamp(90.0, 600.0);
            }
        } else if !workspace.presenting {
            self.drawer.show(cx, column.cut_bottom(cx.px(drawer::TABS_HEIGHT)));
        }
        transport::show(cx, column.cut_bottom(cx.px(transport::HEIGHT)));
        cx.area("views", column, || views::show(cx, column, &mut self.world, pictures));
    }
}

/// A message over the top of the views. A warning stays until it is closed.
fn notice(cx: &Context, column: Rect) {
    let Some(notice) = &cx.app.notice else { return };
    let text_width = cx.measure(Font::Body, &notice.text)[0].min(column.width() - cx.px(110.0)).max(1.0);
    let text_height = cx.calc_text_size_with_opts(&notice.text, false, text_width + 1.0)[1];
    let size = [text_width + cx.px(84.0), text_height + cx.px(18.0)];
    let mut card = Rect::at([column.centered(size).left, column.top + cx.px(44.0)], size);
    cx.area("notice", card, || {
        let color = if notice.severity == Severity::Note { cx.palette.good } else { cx.palette.highlight };
        cx.fill(card, cx.palette.surface, 8.0);
        cx.stroke(card, color, 8.0, 1.0);
        cx.icon(card.cut_left(cx.px(38.0)), severity_icon(notice.severity), color);
        cx.offer_right(&mut card.inset(cx.px(4.0), 0.0), Button::tool(Icon::X, "Dismiss"), Action::Escape);
        cx.set_cursor_screen_pos([card.left, card.top + cx.px(9.0)]);
        let _wrap = cx.push_text_wrap_pos_with_pos(cx.px(38.0) + text_width + 1.0);
        cx.say(Font::Body, cx.palette.text, &notice.text);
    });
}
