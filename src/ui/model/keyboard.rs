//! Who gets a keystroke: the code, the user's program, or the window's shortcuts.

use super::{Action, App, Code, Focus, Show, Typing, keymap};
use crate::program::{self, Event, Modifiers};
use crate::ui::keys::{Chord, Held, Key, Stroke};

impl App {
    /// A new press of the mouse starts a new drag.
    pub fn press_mouse(&mut self) {
        self.apply(Code::EndGesture.into());
    }

    pub fn press(&mut self, stroke: Stroke) {
        self.composing.clear();
        self.changed = true;
        self.workspace.keystrokes += 1;
        let actions = match (self.workspace.focus, stroke) {
            (_, stroke) if self.workspace.is_blank => {
                Vec::from_iter(ends_a_press(&stroke).then_some(Show::Blank.into()))
            }
            (_, Stroke::Composing(text)) => return self.composing = text,
            // A clicker must work wherever the teacher has clicked.
            (_, Stroke::Down { chord, .. })
                if self.study.is_some() && matches!(chord.key, Key::PageUp | Key::PageDown) =>
            {
                Vec::from_iter(keymap::shortcut(chord))
            }
            (Focus::Picture, stroke) => self.for_program(stroke),
            (Focus::Code, Stroke::Text(text)) => vec![Code::Type(Typing::Insert(text)).into()],
            (Focus::Code, Stroke::Down { chord, .. }) => {
                Vec::from_iter(keymap::editing(chord).or(command(chord)))
            }
            (Focus::Window, Stroke::Down { chord, .. }) => Vec::from_iter(command(chord)),
            // Plain characters go by what was typed, so that `?` is found on every layout.
            (Focus::Window, Stroke::Text(text)) => text
                .to_lowercase()
                .chars()
                .filter_map(|letter| keymap::shortcut(Chord::of(Key::Char(letter))))
                .collect(),
            (_, Stroke::Up(_)) => Vec::new(),
        };
        actions.into_iter().for_each(|action| self.apply(action));
    }

    /// The program gets every key but Escape and the shortcuts with Ctrl. Shift+Escape is its Escape.
    fn for_program(&mut self, stroke: Stroke) -> Vec<Action> {
        let down = |repeat| if repeat { Event::KeyRepeat } else { Event::KeyDown };
        let (held, events): (Held, Vec<Event>) = match stroke {
            Stroke::Down { chord, .. } if chord == Chord::of(Key::Escape) => return vec![Action::Escape],
            Stroke::Down { chord, .. } if chord.held.ctrl && command(chord).is_some() => {
                return Vec::from_iter(command(chord));
            }
            Stroke::Down { chord, repeat } => {
                self.last_down = (chord.held, repeat);
                // A character follows as text, as the layout makes it.
                (chord.held, Vec::from_iter(glut_key(chord).filter(|_| !types_text(chord)).map(down(repeat))))
            }
            Stroke::Text(text) => {
                let keys =
                    text.chars().filter_map(|letter| u8::try_from(letter).ok()).map(program::Key::Character);
                (self.last_down.0, keys.map(down(self.last_down.1)).collect())
            }
            Stroke::Up(chord) => (chord.held, Vec::from_iter(glut_key(chord).map(Event::KeyUp))),
            Stroke::Composing(_) => return Vec::new(),
        };
        [Event::Modifiers(modifiers(held))].into_iter().chain(events).map(Action::from).collect()
    }

    /// Takes a key that was pressed in a text field, if it is a shortcut that a field has no use for.
    pub fn press_in_field(&mut self, chord: Chord) {
        let is_spare = matches!(
            chord.key,
            Key::Char('s' | 'o' | 'q' | 'l' | 'f') | Key::F(_) | Key::PageUp | Key::PageDown
        );
        if let Some(action) = command(chord).filter(|_| is_spare) {
            self.apply(action);
        }
    }
}

fn types_text(chord: Chord) -> bool {
    matches!(chord.key, Key::Char(_)) && !chord.held.ctrl
}

/// Whether nothing more will come of the key that was pressed. A character follows its key as text.
fn ends_a_press(stroke: &Stroke) -> bool {
    match *stroke {
        Stroke::Down { chord, .. } => !types_text(chord),
        Stroke::Text(_) => true,
        Stroke::Up(_) | Stroke::Composing(_) => false,
    }
}

fn command(chord: Chord) -> Option<Action> {
    keymap::shortcut(chord).filter(|_| !types_text(chord))
}

pub fn modifiers(held: Held) -> Modifiers {
    let keys = [(held.shift, Modifiers::SHIFT), (held.ctrl, Modifiers::CTRL), (held.alt, Modifiers::ALT)];
    keys.into_iter().filter(|key| key.0).map(|key| key.1).collect()
}

fn glut_key(Chord { key, held }: Chord) -> Option<program::Key> {
    use program::Key::*;
    Some(match key {
        Key::Char(letter @ 'a'..='z') if held.ctrl => Character(letter as u8 & 0x1f),
        Key::Char(letter) => {
            Character(u8::try_from(if held.shift { letter.to_ascii_uppercase() } else { letter }).ok()?)
        }
        Key::Enter => Character(13),
        Key::Escape => Character(27),
        Key::Tab => Character(9),
        Key::Backspace => Character(8),
        Key::Delete => Character(127),
        Key::Insert => Insert,
        Key::Left => Left,
        Key::Right => Right,
        Key::Up => Up,
        Key::Down => Down,
        Key::Home => Home,
        Key::End => End,
        Key::PageUp => PageUp,
        Key::PageDown => PageDown,
        Key::F(number) => Function(number),
    })
}
