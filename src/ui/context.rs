//! What every part of the window is given: brushes, the model to read, and a way to ask for changes.

use std::cell::RefCell;
use std::ops::Deref;

use super::kit::{Button, Gui, Rect};
use super::model::{Action, App, Workbench, key_for};

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub gui: Gui<'a>,
    pub app: &'a App,
    /// The open program: its text, its recorded frame, and the state at the current call.
    pub bench: &'a Workbench,
    pub actions: &'a RefCell<Vec<Action>>,
}

impl<'a> Deref for Context<'a> {
    type Target = Gui<'a>;

    fn deref(&self) -> &Gui<'a> {
        &self.gui
    }
}

impl Context<'_> {
    /// Has `action` carried out when this frame has been drawn.
    pub fn send(&self, action: impl Into<Action>) {
        self.actions.borrow_mut().push(action.into());
    }

    /// A button for `action` at the layout cursor.
    pub fn offer(&self, button: Button<'_>, action: impl Into<Action>) {
        self.wire(button, action.into(), |button| button.show(self));
    }

    /// A button for `action` at the left of `bar`, which it shortens.
    pub fn offer_left(&self, bar: &mut Rect, button: Button<'_>, action: impl Into<Action>) {
        self.wire(button, action.into(), |button| button.left(self, bar));
    }

    /// A button for `action` at the right of `bar`, which it shortens.
    pub fn offer_right(&self, bar: &mut Rect, button: Button<'_>, action: impl Into<Action>) {
        self.wire(button, action.into(), |button| button.right(self, bar));
    }

    fn wire(&self, button: Button<'_>, action: Action, show: impl FnOnce(Button<'_>) -> bool) {
        if show(button.key(&key_for(&action))) {
            self.send(action);
        }
    }
}
