//! Draws a quadric's surfaces with the same strips, fans and lines as GLU.

use std::f64::consts::{PI, TAU};

use super::{DrawStyle, Normals, Orientation, Quadric};
use crate::fixed::Primitive::{self, LineStrip, Points, QuadStrip, TriangleFan};
use crate::fixed::{Attributes, Mesh, Vertex};
use crate::shapes::builder::Builder;

/// A point of a surface.
#[derive(Clone, Copy)]
struct Corner {
    position: [f32; 3],
    tex_coord: [f32; 2],
    /// `None` keeps the normal of the corner before.
    normal: Option<[f32; 3]>,
}

impl Corner {
    fn facing(self, normal: [f32; 3]) -> Self {
        Self { normal: Some(normal), ..self }
    }
}

/// The sine and the cosine of an angle, which GLU holds in single precision.
fn sin_cos(radians: f64) -> (f64, f64) {
    f64::from(radians as f32).sin_cos()
}

/// The point at `radius` from the z axis, `radians` clockwise from the y axis.
fn around(radians: f64, radius: f64, z: f64) -> [f32; 3] {
    let (sin, cos) = sin_cos(radians);
    [radius as f32 * sin as f32, radius as f32 * cos as f32, z as f32]
}

/// Draws a surface of `rows` by `slices` faces in immediate mode, as GLU does.
pub(super) struct Pen {
    quadric: Quadric,
    rows: usize,
    slices: usize,
    builder: Builder,
    current: Vertex,
}

impl Pen {
    pub fn new(quadric: Quadric, rows: usize, slices: usize) -> Self {
        Self { quadric, rows, slices, builder: Builder::default(), current: Vertex::default() }
    }

    pub fn finish(self) -> Mesh {
        let normal = self.quadric.normals != Normals::None;
        self.builder.finish(Attributes { normal, color: false, tex_coord: self.quadric.texture })
    }

    fn draw(&mut self, primitive: Primitive, corners: impl IntoIterator<Item = Corner>) {
        let current = &mut self.current;
        let vertices =
            corners.into_iter().map(|Corner { position: [x, y, z], tex_coord: [s, t], normal }| {
                current.position = [x, y, z, 1.0];
                current.tex_coord = [s, t, 0.0, 1.0];
                current.normal = normal.unwrap_or(current.normal);
                *current
            });
        self.builder.draw(primitive, vertices);
    }

    /// A strip between two rows, which face the other way on the inside.
    fn band(&mut self, [a, b]: [usize; 2], pair: impl Fn([usize; 2], usize) -> [Corner; 2]) {
        let rows = if self.is_outside() { [a, b] } else { [b, a] };
        self.draw(QuadStrip, (0..=self.slices).flat_map(|slice| pair(rows, slice)));
    }

    /// A fan from `centre` to each slice of a rim.
    fn fan(&mut self, centre: Corner, backwards: bool, rim: impl Fn(usize) -> Corner) {
        let slices = self.slices;
        let rim = (0..=slices).map(|step| rim(if backwards { slices - step } else { step }));
        self.draw(TriangleFan, std::iter::once(centre).chain(rim));
    }

    /// A line around each of `rows`.
    fn circles(&mut self, rows: impl IntoIterator<Item = usize>, corner: impl Fn(usize, usize) -> Corner) {
        for row in rows {
            self.draw(LineStrip, (0..=self.slices).map(|slice| corner(row, slice)));
        }
    }

    /// A line along each of `slices`.
    fn spokes(&mut self, slices: impl IntoIterator<Item = usize>, corner: impl Fn(usize, usize) -> Corner) {
        for slice in slices {
            self.draw(LineStrip, (0..=self.rows).map(|row| corner(row, slice)));
        }
    }

    /// A point at each corner of the first `slices` spokes.
    fn points(&mut self, slices: usize, corner: impl Fn(usize, usize) -> Corner) {
        let (rows, corner) = (self.rows, &corner);
        self.draw(Points, (0..slices).flat_map(|slice| (0..=rows).map(move |row| corner(row, slice))));
    }

    fn is_outside(&self) -> bool {
        self.quadric.orientation == Orientation::Outside
    }

    /// The factor that turns an outward normal to the front.
    fn side(&self) -> f64 {
        if self.is_outside() { 1.0 } else { -1.0 }
    }

    /// How far from its corner a normal is taken, in faces: a flat one belongs to a face's middle.
    fn normal_offset(&self) -> f64 {
        if self.quadric.normals == Normals::Flat { 0.5 } else { 0.0 }
    }

    pub fn sphere(&mut self, radius: f64) {
        let (stacks, slices, side, half) = (self.rows, self.slices, self.side(), self.normal_offset());
        let corner = |row: usize, slice: usize| {
            let (sin, cos) = sin_cos(PI * row as f64 / stacks as f64);
            let width = if row == stacks { 0.0 } else { radius * sin };
            let position = around(TAU * (slice % slices) as f64 / slices as f64, width, radius * cos);
            let tex_coord = [1.0 - slice as f32 / slices as f32, 1.0 - row as f32 / stacks as f32];
            Corner { position, tex_coord, normal: None }
        };
        // A corner with the normal of the place that is `down` rows and `along` slices from it.
        let lit = |row: usize, slice: usize, down: f64, along: f64| {
            let (sin, cos) = sin_cos(PI * (row as f64 + down) / stacks as f64);
            corner(row, slice).facing(around(
                TAU * (slice as f64 + along) / slices as f64,
                side * sin,
                side * cos,
            ))
        };
        let flat = self.quadric.normals == Normals::Flat;
        match self.quadric.draw_style {
            DrawStyle::Fill => {
                // A texture needs a corner at the pole for each slice, so then there are no fans.
                let caps = usize::from(!self.quadric.texture);
                let outside = self.is_outside();
                let poles = [(0, 1, -half, outside), (stacks, stacks - 1, half, !outside)];
                for (pole, rim, down, backwards) in poles.into_iter().take(2 * caps) {
                    let centre = if flat { corner(pole, 0) } else { lit(pole, 0, 0.0, 0.0) };
                    self.fan(centre, backwards, |slice| match backwards {
                        true if flat && slice == slices => corner(rim, slice),
                        true => lit(rim, slice, down, half),
                        false => lit(rim, slice, down, -half),
                    });
                }
                for row in caps..stacks - caps {
                    self.band([row + 1, row], |[first, second], slice| {
                        let leading = if flat { corner(first, slice) } else { lit(first, slice, 0.0, 0.0) };
                        [leading, lit(second, slice, side * half, -half)]
                    });
                }
            }
            DrawStyle::Line | DrawStyle::Silhouette => {
                self.circles(1..stacks, |row, slice| lit(row, slice, 0.0, -half));
                self.spokes(0..slices, |row, slice| lit(row, slice, -half, 0.0));
            }
            DrawStyle::Point => {
                let corners = (0..(stacks + 1) * slices).map(|n| lit(n / slices, n % slices, 0.0, 0.0));
                self.draw(Points, corners);
            }
        }
    }

    pub fn cylinder(&mut self, base: f64, top: f64, height: f64) {
        let (stacks, slices, side, half) = (self.rows, self.slices, self.side(), self.normal_offset());
        let slant = (base - top).hypot(height);
        let (outward, upward) = (side * height / slant, (base - top) / slant);
        // A corner with the normal of the place `along` slices from it, tilted `upward`.
        let lit = |row: usize, slice: usize, along: f64, upward: f64| {
            let share = row as f32 / stacks as f32;
            let radius = base - f64::from((base - top) as f32 * share);
            let angle = TAU * (slice % slices) as f64 / slices as f64;
            Corner {
                position: around(angle, radius, row as f64 * height / stacks as f64),
                tex_coord: [1.0 - slice as f32 / slices as f32, share],
                normal: Some(around(angle + TAU * along / slices as f64, outward, upward)),
            }
        };
        let corner = |row: usize, slice: usize| lit(row, slice, -half, upward);
        match self.quadric.draw_style {
            DrawStyle::Fill => {
                for row in 0..stacks {
                    self.band([row, row + 1], |rows, slice| rows.map(|row| corner(row, slice)));
                }
            }
            style @ (DrawStyle::Line | DrawStyle::Silhouette) => {
                if style == DrawStyle::Line {
                    self.circles(1..stacks, corner);
                }
                self.circles([0, stacks], corner);
                self.spokes(0..slices, |row, slice| lit(row, slice, 0.0, 0.0));
            }
            DrawStyle::Point => self.points(slices, |row, slice| lit(row, slice, 0.0, upward)),
        }
    }

    pub fn disk(&mut self, inner: f64, outer: f64, start_degrees: f64, sweep_degrees: f64) {
        let (loops, slices, side) = (self.rows, self.slices, self.side());
        let sweep = if sweep_degrees.abs() > 360.0 { 360.0 } else { sweep_degrees };
        let (start, sweep) = (f64::from((start_degrees + sweep.min(0.0)).to_radians() as f32), sweep.abs());
        let whole = sweep == 360.0;
        let spokes = if whole { slices } else { slices + 1 };
        let corner = |row: usize, slice: usize| {
            let radius = outer - f64::from((outer - inner) as f32 * (row as f32 / loops as f32));
            let angle = start + sweep.to_radians() * (slice % spokes) as f64 / slices as f64;
            let [s, t, _] = around(angle, radius / outer / 2.0, 0.0);
            let normal = Some([0.0, 0.0, side as f32]);
            Corner { position: around(angle, radius, 0.0), tex_coord: [s + 0.5, t + 0.5], normal }
        };
        match self.quadric.draw_style {
            DrawStyle::Fill => {
                let bands = if inner == 0.0 { loops - 1 } else { loops };
                if bands < loops {
                    let centre = Corner { position: [0.0; 3], tex_coord: [0.5; 2], ..corner(loops, 0) };
                    self.fan(centre, self.is_outside(), |slice| corner(bands, slice));
                }
                for row in 0..bands {
                    self.band([row, row + 1], |rows, slice| rows.map(|row| corner(row, slice)));
                }
            }
            DrawStyle::Line | DrawStyle::Silhouette if inner == outer => self.circles([0], corner),
            DrawStyle::Line => {
                self.circles(0..=loops, corner);
                self.spokes(0..spokes, corner);
            }
            DrawStyle::Silhouette => {
                if !whole {
                    self.spokes([0, slices], corner);
                }
                self.circles([0, loops], corner);
            }
            DrawStyle::Point => self.points(spokes, corner),
        }
    }
}
