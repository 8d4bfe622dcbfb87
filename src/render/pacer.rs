//! Hands work to the driver in portions, and stops between two of them when time is up.

use std::ops::Range;
use std::time::{Duration, Instant};

use super::RenderError;

/// A software rasteriser fills no pixel until it is told to. Telling it after this many corners
/// lets its threads fill while this one goes on with the vertices.
const CORNERS_PER_PORTION: usize = 12_000;
/// The clock says how long drawing takes only if the driver is not far behind. So it is waited for
/// when it has this many pixels to fill.
const PIXELS_AHEAD: usize = 8_000_000;
/// Going on from a mark gathers the elements since then again, so there should not be many more.
const ELEMENTS_PER_MARK: usize = 20_000;

/// Why drawing stopped early.
#[derive(Clone)]
pub(super) enum Halt {
    OutOfTime,
    Failed(RenderError),
}

impl From<RenderError> for Halt {
    fn from(error: RenderError) -> Self {
        Self::Failed(error)
    }
}

/// A place in a list of draws: so many points, lines and triangles after the start of one of them.
#[derive(Clone, Copy, Default)]
pub(super) struct Mark {
    pub draw: usize,
    pub elements: usize,
}

/// What one element asks of the driver.
#[derive(Clone, Copy)]
pub(super) struct Cost {
    pub corners: usize,
    pub pixels: usize,
}

pub(super) struct Pacer {
    /// How far the driver has been given the present list.
    pub mark: Mark,
    /// How many more elements to pass over, because they have been drawn before.
    pub to_skip: usize,
    started: Instant,
    patience: Duration,
    /// Set when the first element is drawn.
    deadline: Option<Instant>,
    /// What the driver has been given since it was last told to start, and last waited for.
    corners: usize,
    pixels: usize,
}

impl Pacer {
    pub(super) fn new(patience: Duration) -> Self {
        let (mark, started) = (Mark::default(), Instant::now());
        Self { mark, to_skip: 0, started, patience, deadline: None, corners: 0, pixels: 0 }
    }

    pub(super) fn needs_mark(&self) -> bool {
        self.mark.elements > ELEMENTS_PER_MARK
    }

    /// Counts the pixels of an image that goes to the driver.
    pub(super) fn note_upload(&mut self, pixels: usize) {
        self.pixels = self.pixels.saturating_add(pixels);
    }

    /// Has `draw` give the driver `count` elements, a range at a time.
    pub(super) fn pace(
        &mut self,
        count: usize,
        cost: Cost,
        mut draw: impl FnMut(Range<usize>) -> Result<(), RenderError>,
    ) -> Result<(), Halt> {
        let skipped = count.min(self.to_skip);
        self.to_skip -= skipped;
        self.mark.elements += skipped;
        let most =
            CORNERS_PER_PORTION.div_ceil(cost.corners.max(1)).min(PIXELS_AHEAD.div_ceil(cost.pixels.max(1)));
        for first in (skipped..count).step_by(most) {
            self.end_full_portion()?;
            let range = first..count.min(first + most);
            self.mark.elements += range.len();
            self.corners += range.len() * cost.corners;
            self.pixels = self.pixels.saturating_add(range.len() * cost.pixels);
            draw(range)?;
        }
        Ok(())
    }

    fn end_full_portion(&mut self) -> Result<(), Halt> {
        // Drawing gets at least as long as it took to find the place, or a huge draw would never end.
        let deadline =
            *self.deadline.get_or_insert_with(|| Instant::now() + self.patience.max(self.started.elapsed()));
        if self.pixels >= PIXELS_AHEAD {
            (self.corners, self.pixels) = (0, 0);
            // SAFETY: the context is current.
            unsafe { gl::Finish() }
        } else if self.corners >= CORNERS_PER_PORTION {
            self.corners = 0;
            // SAFETY: the context is current.
            unsafe { gl::Flush() }
        } else {
            return Ok(());
        }
        if Instant::now() < deadline { Ok(()) } else { Err(Halt::OutOfTime) }
    }
}
