//! Runs a program for the doctor: to its first picture, on for some frames, and through a resize.

use std::io::{BufRead, Read};
use std::rc::Rc;
use std::time::{Duration, Instant};

use super::Options;
use super::frame::Frame;
use crate::program::{self, Cause, Device, Event, Key, Pace, Program, Session, Size, Status};
use crate::source::{Diagnostic, MAX_FILE_BYTES, Span};

/// How many frames follow the first: enough to fill a matrix stack.
const LATER_FRAMES: u32 = 34;
/// A large program gets fewer: two, and then as many as fit in this many calls and this time.
const LATER_CALLS: usize = 100_000;
const LATER_TIME: Duration = Duration::from_secs(2);
/// No more fixes are tried after this many runs, calls or seconds.
const MAX_RUNS: usize = 32;
const MAX_CALLS: usize = 5_000_000;
const MAX_TIME: Duration = Duration::from_secs(20);

/// What one run of a program left.
pub(super) struct Visit {
    pub first: Rc<Frame>,
    /// The last of the later frames, or the first if the program did not get that far.
    pub later: Rc<Frame>,
    /// The frame after that, in a wider window.
    pub resized: Rc<Frame>,
    /// For each site, whether its call was ever made.
    pub made: Vec<bool>,
    /// Whether the program goes on by itself, with no event.
    pub is_animating: bool,
    /// Whether a timer or the idle callback has drawn.
    pub has_drawn_between_frames: bool,
}

/// Runs a program, and then edited copies of it in just the same way.
pub(super) struct Runner<'a> {
    options: &'a Options,
    input: &'a mut dyn BufRead,
    device: &'a mut dyn Device,
    /// The lines that have been read from `input`.
    typed: Vec<String>,
    /// How many later frames the first run had.
    later_frames: Option<u32>,
    runs: usize,
    calls: usize,
    started: Instant,
}

/// A session, and what it has done so far.
struct Running {
    session: Session,
    lines_read: usize,
    last_segment: u64,
    made: Vec<bool>,
    has_drawn_between_frames: bool,
    has_exited: bool,
}

impl<'a> Runner<'a> {
    pub fn new(options: &'a Options, input: &'a mut dyn BufRead, device: &'a mut dyn Device) -> Self {
        let started = Instant::now();
        Self { options, input, device, typed: Vec::new(), later_frames: None, runs: 0, calls: 0, started }
    }

    /// Runs an edited copy, unless it fails or the doctor has done enough work.
    pub fn rerun(&mut self, program: &Program) -> Option<Visit> {
        let affordable = self.runs < MAX_RUNS && self.calls < MAX_CALLS && self.started.elapsed() < MAX_TIME;
        affordable.then(|| self.run(program).ok())?
    }

    pub fn run(&mut self, program: &Program) -> Result<Visit, Diagnostic> {
        self.runs += 1;
        let mut running = self.start(program)?;
        let first = Rc::new(Frame::new(running.session.record()));
        let is_animating = running.session.is_animating();
        let later = self.run_later_frames(&mut running).unwrap_or_else(|| first.clone());
        let window = first.record.framebuffer;
        running.session.send(Event::Resize(Size::new(window.width * 11 / 8, window.height)));
        let resized = match self.settle(&mut running) {
            Ok(()) if !running.has_exited => Rc::new(Frame::new(running.session.record())),
            _ => later.clone(),
        };
        // Some animations start with an empty frame, which has nothing to tell.
        let first = if !first.draws() && later.draws() { later.clone() } else { first };
        let Running { made, has_drawn_between_frames, .. } = running;
        Ok(Visit { first, later, resized, made, is_animating, has_drawn_between_frames })
    }

    /// Runs as far as the first frame that is looked at.
    fn start(&mut self, program: &Program) -> Result<Running, Diagnostic> {
        let options = program::Options { size: self.options.size, pace: Pace::Batch };
        let mut session = Session::new(program.clone(), options);
        self.options.keys.bytes().for_each(|key| session.send(Event::KeyDown(Key::Character(key))));
        let made = vec![false; program.sites().len()];
        let mut running = Running {
            session,
            lines_read: 0,
            last_segment: 0,
            made,
            has_drawn_between_frames: false,
            has_exited: false,
        };
        self.settle(&mut running)?;
        while running.session.frame() < self.options.frame && !running.has_exited {
            running.session.step_frame();
            self.settle(&mut running)?;
        }
        if running.session.title().is_none() {
            let start = Span::new(program.sources().main(), 0..0);
            return Err(Diagnostic::error(start, "the program ended before it opened a window"));
        }
        Ok(running)
    }

    /// The last of the later frames that runs to its end.
    fn run_later_frames(&mut self, running: &mut Running) -> Option<Rc<Frame>> {
        let (calls_before, started) = (self.calls, Instant::now());
        let (mut frames, mut last) = (0, None);
        while frames < self.later_frames.unwrap_or(LATER_FRAMES) && !running.has_exited {
            let is_costly = self.calls - calls_before > LATER_CALLS || started.elapsed() > LATER_TIME;
            if frames >= 2 && is_costly && self.later_frames.is_none() {
                break;
            }
            running.session.step_frame();
            if self.settle(running).is_err() {
                break;
            }
            (frames, last) = (frames + 1, Some(running.session.record()));
        }
        self.later_frames.get_or_insert(frames);
        last.map(Frame::new).map(Rc::new)
    }

    /// Runs until there is nothing to do, and notes the calls that were made.
    fn settle(&mut self, running: &mut Running) -> Result<(), Diagnostic> {
        loop {
            match running.session.settle(self.device)? {
                Status::NeedsInput(_) => self.give_line(running),
                status => break running.has_exited = matches!(status, Status::Exited(_)),
            }
        }
        for (_, segment) in running.session.record().segments() {
            if segment.id > running.last_segment {
                running.last_segment = segment.id;
                segment.entries.iter().for_each(|entry| running.made[entry.site.0 as usize] = true);
                running.has_drawn_between_frames |=
                    matches!(segment.cause, Cause::Idle | Cause::Timer) && !segment.scene.draws().is_empty();
                self.calls += segment.entries.len();
            }
        }
        Ok(())
    }

    fn give_line(&mut self, running: &mut Running) {
        if running.lines_read == self.typed.len() {
            let mut line = Vec::new();
            // Input that cannot be read has ended, as it would for the program.
            _ = (&mut self.input).take(MAX_FILE_BYTES as u64).read_until(b'\n', &mut line);
            self.typed.push(String::from_utf8_lossy(&line).into_owned());
        }
        match self.typed[running.lines_read].as_str() {
            "" => running.session.end_input(),
            line => running.session.give_input(line),
        }
        running.lines_read += 1;
    }
}
