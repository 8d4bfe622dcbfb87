//! GLUT's round shapes, each a profile turned around the z axis.

use std::f32::consts::{PI, TAU};

use super::Style;
use super::builder::{Builder, Grid, TooLarge, check_size, vertex};
use crate::fixed::Primitive::{LineLoop, LineStrip, Lines, TriangleStrip};

/// A point of a profile. Both pairs are (away from the axis, along the axis).
#[derive(Clone, Copy)]
struct Ring {
    position: [f32; 2],
    normal: [f32; 2],
}

/// The cosines and sines of `steps` equal steps through `sweep` radians, without the end.
fn arc(sweep: f32, steps: usize) -> impl Iterator<Item = [f32; 2]> {
    (0..steps).map(move |step| {
        let angle = f64::from(sweep / steps as f32 * step as f32);
        [angle.cos() as f32, angle.sin() as f32]
    })
}

/// Turns a profile through `sweep` radians. Each ring becomes a row, and each slice a column.
fn turn(profile: &[Ring], sweep: f32, slices: usize) -> (Builder, Grid) {
    let directions: Vec<[f32; 2]> = arc(sweep, slices).collect();
    let mut builder = Builder::default();
    let grid = builder.grid(profile.len(), slices, |row, column| {
        let [cos, sin] = directions[column];
        let around = |[radial, z]: [f32; 2]| [cos * radial, sin * radial, z];
        vertex(around(profile[row].position), around(profile[row].normal))
    });
    (builder, grid)
}

/// A sphere of radius 1.
pub(super) fn sphere(slices: usize, stacks: usize, style: Style) -> Result<Builder, TooLarge> {
    if slices == 0 || stacks < 2 {
        return Ok(Builder::default());
    }
    check_size(stacks + 1, slices)?;
    let pole_to_pole = arc(PI, stacks).chain([[-1.0, 0.0]]);
    let profile: Vec<Ring> =
        pole_to_pole.map(|[cos, sin]| Ring { position: [sin, cos], normal: [sin, cos] }).collect();
    let (mut builder, grid) = turn(&profile, -TAU, slices);
    match style {
        Style::Solid => (0..stacks).for_each(|row| builder.join(TriangleStrip, grid.band(row + 1, row))),
        Style::Wire => {
            (0..slices).for_each(|column| builder.join(LineStrip, grid.column(column)));
            (1..stacks).for_each(|row| builder.join(LineLoop, grid.row(row)));
        }
    }
    Ok(builder)
}

/// A cone with its base.
pub(super) fn cone(
    base: f32,
    height: f32,
    slices: usize,
    stacks: usize,
    style: Style,
) -> Result<Builder, TooLarge> {
    let slant = base.hypot(height);
    let foot = Ring { position: [base, 0.0], normal: [height / slant, base / slant] };
    Column { foot, rise: [-base, height], lid: None }.build(slices, stacks, style)
}

/// A cylinder with both of its ends.
pub(super) fn cylinder(
    radius: f32,
    height: f32,
    slices: usize,
    stacks: usize,
    style: Style,
) -> Result<Builder, TooLarge> {
    let foot = Ring { position: [radius, 0.0], normal: [1.0, 0.0] };
    let lid = [radius, 0.0].map(|radial| Ring { position: [radial, height], normal: [0.0, 1.0] });
    Column { foot, rise: [0.0, height], lid: Some(lid) }.build(slices, stacks, style)
}

/// A straight wall on a closed base.
struct Column {
    /// Where the wall starts.
    foot: Ring,
    /// From the wall's foot to its top.
    rise: [f32; 2],
    /// The rim and the centre of the top, unless the wall ends in a tip.
    lid: Option<[Ring; 2]>,
}

impl Column {
    fn build(self, slices: usize, stacks: usize, style: Style) -> Result<Builder, TooLarge> {
        if slices == 0 || stacks == 0 {
            return Ok(Builder::default());
        }
        check_size(stacks + 5, slices)?;
        let (mut builder, grid) = turn(&self.profile(stacks), -TAU, slices);
        let (foot, top) = (2, 2 + stacks);
        match style {
            Style::Solid => {
                let rows = std::iter::once(0).chain(foot..top).chain(self.lid.map(|_| top + 1));
                rows.for_each(|row| builder.join(TriangleStrip, grid.band(row, row + 1)));
            }
            Style::Wire => {
                builder
                    .join(Lines, (0..slices).flat_map(|slice| [grid.at(foot, slice), grid.at(top, slice)]));
                let rows = (foot..top).chain(self.lid.map(|_| top));
                rows.for_each(|row| builder.join(LineLoop, grid.row(row)));
            }
        }
        Ok(builder)
    }

    /// The centre and the rim of the base, the wall from foot to top, and the lid.
    fn profile(&self, stacks: usize) -> Vec<Ring> {
        let base =
            [0.0, self.foot.position[0]].map(|radial| Ring { position: [radial, 0.0], normal: [0.0, -1.0] });
        let [outward, upward] = self.rise.map(|length| length / stacks as f32);
        let wall = std::iter::successors(Some(self.foot), |&Ring { position: [radial, z], normal }| {
            Some(Ring { position: [radial + outward, z + upward], normal })
        });
        base.into_iter().chain(wall.take(stacks + 1)).chain(self.lid.into_iter().flatten()).collect()
    }
}

/// A tube of radius `inner` along a circle of radius `outer`.
pub(super) fn torus(
    inner: f32,
    outer: f32,
    sides: usize,
    rings: usize,
    style: Style,
) -> Result<Builder, TooLarge> {
    if sides < 2 || rings < 2 {
        return Ok(Builder::default());
    }
    check_size(sides, rings)?;
    let profile: Vec<Ring> = arc(-TAU, sides)
        .map(|[cos, sin]| Ring { position: [outer + cos * inner, sin * inner], normal: [cos, sin] })
        .collect();
    let (mut builder, grid) = turn(&profile, TAU, rings);
    match style {
        Style::Solid => (0..sides).for_each(|row| builder.join(TriangleStrip, grid.band(row, row + 1))),
        Style::Wire => {
            (0..rings).for_each(|column| builder.join(LineLoop, grid.column(column)));
            (0..sides).for_each(|row| builder.join(LineLoop, grid.row(row)));
        }
    }
    Ok(builder)
}
