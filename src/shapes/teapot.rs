//! Martin Newell's teapot, from its bicubic Bézier patches.

use cgmath::{InnerSpace, Vector3};

use super::builder::{Builder, Grid, vertex};
use super::{Style, numbers};
use crate::fixed::{Primitive, Vertex};

/// One paragraph for each patch: four rows of four points, with z up. The first [`ROUND_PATCHES`]
/// are a quarter of the rim, body, lid and bottom; the rest are half of the handle and spout.
const PATCHES: &str = include_str!("data/teapot.txt");
const ROUND_PATCHES: usize = 6;
const HALF_HEIGHT: f32 = 1.575;

/// The teapot with a body of radius 1.
pub(super) fn build(style: Style) -> Builder {
    let side = if style == Style::Solid { 8 } else { 10 };
    let mut builder = Builder::default();
    let grids = add_patches(&mut builder, side);
    match style {
        Style::Solid => builder.join(Primitive::Triangles, grids.into_iter().flat_map(triangles)),
        Style::Wire => {
            for grid in &grids {
                (0..side).for_each(|column| builder.join(Primitive::LineStrip, grid.column(column)));
            }
            for grid in &grids {
                (0..side).for_each(|row| builder.join(Primitive::LineStrip, grid.row(row)));
            }
        }
    }
    builder
}

/// Adds each patch and its turned or mirrored copies, as `side` by `side` vertices.
fn add_patches(builder: &mut Builder, side: usize) -> Vec<Grid> {
    let points: Vec<Vector3<f32>> = (numbers(PATCHES).chunks_exact(3))
        .map(|point| Vector3::new(point[0], point[2] - HALF_HEIGHT, -point[1]) / 2.0)
        .collect();
    let mut grids = Vec::new();
    for (index, patch) in points.chunks_exact(16).enumerate() {
        let copies: &[Placement] = if index < ROUND_PATCHES { &QUARTERS } else { &HALVES };
        for copy in copies {
            grids.push(builder.grid(side, side, |row, column| {
                let [u, v] = [row, column].map(|step| step as f32 / (side - 1) as f32);
                let (position, normal) = surface(patch, if copy.mirrored { 1.0 - u } else { u }, v);
                let placed = vertex((copy.place)(position.into()), (copy.place)(normal.into()));
                Vertex { tex_coord: [u, v, 0.0, 1.0], ..placed }
            }));
        }
    }
    grids
}

/// Where one copy of a patch goes. A mirrored copy runs backwards, to keep its winding.
struct Placement {
    place: fn([f32; 3]) -> [f32; 3],
    mirrored: bool,
}

const QUARTERS: [Placement; 4] = [
    Placement { place: |point| point, mirrored: false },
    Placement { place: |[x, y, z]| [z, y, -x], mirrored: false },
    Placement { place: |[x, y, z]| [-x, y, -z], mirrored: false },
    Placement { place: |[x, y, z]| [-z, y, x], mirrored: false },
];
const HALVES: [Placement; 2] = [
    Placement { place: |point| point, mirrored: false },
    Placement { place: |[x, y, z]| [x, y, -z], mirrored: true },
];

/// The position and the normal of a patch at (`u`, `v`).
fn surface(patch: &[Vector3<f32>], u: f32, v: f32) -> (Vector3<f32>, Vector3<f32>) {
    let blend = |rows: [f32; 4], columns: [f32; 4]| -> Vector3<f32> {
        (0..4).map(|i| (0..4).map(|j| patch[4 * i + j] * columns[j]).sum::<Vector3<f32>>() * rows[i]).sum()
    };
    let position = blend(weights(u), weights(v));
    // The lid and the bottom start from a point on the axis, where there is no tangent to cross.
    let normal = if u == 0.0 && patch[0] == patch[3] {
        Vector3::unit_y() * position.y.signum()
    } else {
        blend(weights(u), slopes(v)).cross(blend(slopes(u), weights(v))).normalize()
    };
    (position, normal)
}

/// The cubic Bernstein polynomials at `t`.
fn weights(t: f32) -> [f32; 4] {
    let s = 1.0 - t;
    [s * s * s, 3.0 * t * s * s, 3.0 * t * t * s, t * t * t]
}

/// The derivatives of [`weights`].
fn slopes(t: f32) -> [f32; 4] {
    let s = 1.0 - t;
    [-3.0 * s * s, 3.0 * s * s - 6.0 * t * s, 6.0 * t * s - 3.0 * t * t, 3.0 * t * t]
}

/// Two triangles for each cell of a grid.
fn triangles(grid: Grid) -> impl Iterator<Item = u32> {
    let cells = (1..grid.rows).flat_map(move |row| (1..grid.columns).map(move |column| (row, column)));
    cells.flat_map(move |(row, column)| {
        let (first, opposite) = (grid.at(row - 1, column - 1), grid.at(row, column));
        [first, grid.at(row, column - 1), opposite, first, opposite, grid.at(row - 1, column)]
    })
}
