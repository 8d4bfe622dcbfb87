//! Hands work to the driver in portions, and gives up on a picture that takes too long.

use std::time::{Duration, Instant};

use cpu_time::ProcessTime;

use super::RenderError;
use crate::program::limits::MAX_DRAWING_TIME;

/// A software rasteriser fills no pixel until it is told to. Telling it after this many corners
/// lets its threads fill while this one goes on with the vertices.
const CORNERS_PER_PORTION: usize = 12_000;
/// The clock says how long drawing takes only if the driver is not far behind. So it is waited for
/// after this many portions, and after each one once the picture is slow.
const PORTIONS_AHEAD: usize = 3;
const SLOW: Duration = Duration::from_millis(50);

pub(super) struct Pacer {
    started: (Instant, ProcessTime),
    corners: usize,
    portions: usize,
}

impl Default for Pacer {
    fn default() -> Self {
        Self { started: (Instant::now(), ProcessTime::now()), corners: 0, portions: 0 }
    }
}

impl Pacer {
    /// Notes that the driver is about to be given `corners` more.
    pub(super) fn before_drawing(&mut self, corners: usize) -> Result<(), RenderError> {
        if self.corners >= CORNERS_PER_PORTION {
            (self.corners, self.portions) = (0, self.portions + 1);
            let waits = self.portions == PORTIONS_AHEAD || self.started.0.elapsed() > SLOW;
            // SAFETY: the context is current.
            unsafe { if waits { gl::Finish() } else { gl::Flush() } }
        }
        self.corners += corners;
        let too_slow =
            self.started.0.elapsed() > MAX_DRAWING_TIME && self.started.1.elapsed() > MAX_DRAWING_TIME;
        if too_slow { Err(RenderError::TooSlow(None)) } else { Ok(()) }
    }
}
