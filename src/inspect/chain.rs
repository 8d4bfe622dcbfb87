//! The top of a matrix stack as the product of the transforms that made it.

use cgmath::{Matrix4, SquareMatrix};

use crate::fixed::{Call, MatrixMode, Transform};
use crate::program::Record;

/// One transform of a chain.
#[derive(Clone, Debug, PartialEq)]
pub struct Factor {
    /// The index of its call in the record.
    pub call: usize,
    /// What it does.
    pub transform: Transform,
    /// Its own matrix.
    pub matrix: Matrix4<f32>,
}

/// The transforms that make up a matrix. Those that a pop has undone are not among them.
#[derive(Clone, Debug, PartialEq)]
pub struct Chain {
    /// What the chain starts from, if that is left over from calls that the record no longer holds.
    pub left_over: Option<Matrix4<f32>>,
    /// The transforms in the order of their calls, which is the order of the product from left to
    /// right. Only the first can be one that replaces the matrix, such as `glLoadIdentity`.
    pub factors: Vec<Factor>,
}

impl Chain {
    /// The chain of the top of the `mode` stack after the first `position` calls of `record`.
    pub fn new(record: &Record, position: usize, mode: MatrixMode) -> Self {
        let mut factors = Vec::new();
        let left_over = collect_backwards(record, position, mode, &mut factors)
            .filter(|matrix| *matrix != Matrix4::identity());
        factors.reverse();
        Self { left_over, factors }
    }

    /// The product of what is left over and the first `count` factors.
    pub fn product(&self, count: usize) -> Matrix4<f32> {
        let start = self.left_over.unwrap_or_else(Matrix4::identity);
        self.factors.iter().take(count).fold(start, |product, factor| product * factor.matrix)
    }
}

/// Returns the matrix that the factors apply to, unless the earliest replaces it.
fn collect_backwards(
    record: &Record,
    position: usize,
    mode: MatrixMode,
    factors: &mut Vec<Factor>,
) -> Option<Matrix4<f32>> {
    // Going backwards, a pop starts a stretch to skip, and its push ends that.
    let mut open_pops = 0;
    let mut expected = None;
    for (first, segment) in record.segments().rev().filter(|&(first, _)| first < position) {
        let calls = (position - first).min(segment.entries.len());
        let level =
            |calls: usize, open_pops: usize| segment.state_after(calls).stack(mode).levels().nth(open_pops);
        if expected.is_some() && expected != level(calls, open_pops) {
            break;
        }
        for (offset, entry) in
            segment.entries[..calls].iter().enumerate().rev().filter(|(_, entry)| entry.matrix_mode == mode)
        {
            for part in entry.effect().map_or(&[][..], Call::parts).iter().rev() {
                match part {
                    Call::PopMatrix => open_pops += 1,
                    Call::PushMatrix => open_pops = open_pops.saturating_sub(1),
                    Call::Transform(transform) if open_pops == 0 => {
                        factors.push(Factor {
                            call: first + offset,
                            transform: transform.clone(),
                            matrix: transform.matrix().ok()?,
                        });
                        if transform.replaces() {
                            return None;
                        }
                    }
                    _ => {}
                }
            }
        }
        expected = level(0, open_pops);
    }
    expected.or_else(|| Some(record.state_at(position).stack(mode).top()).filter(|_| factors.is_empty()))
}

/// Whether `transform` is one that objects are placed with.
pub(super) fn is_move(transform: &Transform) -> bool {
    use Transform::{Multiply, Rotate, Scale, Translate};
    matches!(transform, Translate(_) | Rotate(..) | Scale(_) | Multiply(_))
}
