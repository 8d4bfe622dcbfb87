//! Moving through the frame, with the editor following the current call.

use super::{Time, Workbench};
use crate::inspect::{self, Direction, Stride};
use crate::source::Span;

impl Workbench {
    pub(super) fn time(&mut self, action: Time) {
        match action {
            Time::PlayPause => self.player.play_or_pause(),
            Time::NextFrame => self.player.next_frame(),
            Time::Restart => self.restart(),
            Time::FrameEnd => self.player.go_to(None),
            _ => {
                let Some(position) = self.landing(action) else { return };
                self.player.go_to(Some(position.saturating_sub(1)));
            }
        }
        // The open file is left only for a call that it has no part in.
        let stack = self.call_stack();
        if let Some(&span) = stack.iter().rfind(|span| span.file == self.caret().file).or(stack.first()) {
            self.show(span);
        }
    }

    /// The position to which a move within the frame leads.
    fn landing(&self, action: Time) -> Option<usize> {
        let record = self.player.record()?;
        let stepping_from = self.player.current().map(|call| call.index + 1);
        let from = |direction| match direction {
            Direction::Forward => stepping_from.unwrap_or_else(|| self.player.frame_start()),
            Direction::Back => stepping_from.unwrap_or(record.len()),
        };
        let run_to = |text: Span| {
            let sites = record.program.sites().iter();
            let mut within = sites.filter(|site| {
                self.now(site.span).is_some_and(|at| text.contains(Span { end: at.start, ..at }))
            });
            within.find_map(|site| inspect::run_to(record, from(Direction::Forward), site.span))
        };
        match action {
            Time::Step(stride, direction) => Some(inspect::step(record, from(direction), stride, direction)),
            Time::FrameStart => {
                Some(inspect::step(record, self.player.frame_start(), Stride::Call, Direction::Forward))
            }
            Time::To(index) => Some(record.len().min(index + 1)),
            Time::RunTo(text) => run_to(text),
            Time::RunToCursor => {
                let (caret, outline) = (self.caret(), self.outline());
                run_to(Span::new(caret.file, outline.line_at(caret.head)))
            }
            Time::PlayPause | Time::NextFrame | Time::Restart | Time::FrameEnd => None,
        }
    }
}
