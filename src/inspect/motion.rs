//! Transforms as movements: part of the way through one, and a chain played in either direction.

use cgmath::{Deg, Matrix4, SquareMatrix, VectorSpace};

use super::Factor;
use crate::fixed::Transform;

/// The two ways in which people are taught to read a chain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    /// From the top: each call moves the axes, along the axes as they then are.
    MovingFrame,
    /// From the bottom: each call moves the object, along the world's own axes.
    MovingObject,
}

/// A chain part of the way through being played.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// The position of the factor that is acting.
    pub acting: usize,
    /// The axes that this factor's numbers refer to.
    pub pivot: Matrix4<f32>,
    /// Where the frame or the object has got to.
    pub matrix: Matrix4<f32>,
    /// Whether every factor has acted.
    pub has_arrived: bool,
}

impl Factor {
    /// Its matrix when a `share`, from 0 to 1, of its movement is done. Whole turns are left out.
    pub fn partly(&self, share: f32) -> Matrix4<f32> {
        match self.transform {
            Transform::Rotate(Deg(angle), axis) => {
                let part = if angle.abs() > 360.0 { angle % 360.0 } else { angle } * share;
                Transform::Rotate(Deg(part), axis).matrix().unwrap_or(self.matrix)
            }
            _ => Matrix4::identity().lerp(self.matrix, share),
        }
    }
}

impl Reading {
    /// The pose when `done` of `factors` have acted, and a `share` of the next.
    pub fn pose(self, factors: &[Factor], done: usize, share: f32) -> Option<Pose> {
        let product =
            |factors: &[Factor]| factors.iter().map(|factor| factor.matrix).product::<Matrix4<f32>>();
        let has_arrived = done + 1 == factors.len() && share == 1.0;
        Some(match self {
            Self::MovingFrame => {
                let (moving, pivot) = (factors.get(done)?.partly(share), product(&factors[..done]));
                Pose { acting: done, pivot, matrix: pivot * moving, has_arrived }
            }
            Self::MovingObject => {
                let acting = factors.len().checked_sub(done + 1)?;
                let matrix = factors[acting].partly(share) * product(&factors[acting + 1..]);
                Pose { acting, pivot: Matrix4::identity(), matrix, has_arrived }
            }
        })
    }
}
