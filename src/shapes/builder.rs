//! Collects the vertices and parts of a shape.

use crate::fixed::{Attributes, Mesh, Part, Primitive, Vertex};

/// The most vertices in one shape: twice those of a sphere of 1000 slices and 1000 stacks.
const MAX_SHAPE_VERTICES: usize = 1 << 21;

/// A shape was asked for with too many vertices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "this shape needs {vertices} vertices and the limit is {MAX_SHAPE_VERTICES}; use fewer slices or stacks"
)]
pub struct TooLarge {
    /// How many vertices it needs.
    pub vertices: usize,
}

/// Refuses a grid of `rows` by `columns` vertices that is past the limit.
pub(super) fn check_size(rows: usize, columns: usize) -> Result<(), TooLarge> {
    let vertices = rows.saturating_mul(columns);
    if vertices > MAX_SHAPE_VERTICES { Err(TooLarge { vertices }) } else { Ok(()) }
}

/// A number of slices or stacks, with negative ones taken as none.
pub(super) fn count(divisions: i32) -> usize {
    usize::try_from(divisions).unwrap_or(0)
}

/// A vertex with a normal.
pub(super) fn vertex([x, y, z]: [f32; 3], normal: [f32; 3]) -> Vertex {
    Vertex { position: [x, y, z, 1.0], normal, ..Vertex::default() }
}

/// The attributes of a shape that brings only normals.
pub(super) const NORMALS: Attributes = Attributes { normal: true, color: false, tex_coord: false };

/// A mesh in the making.
#[derive(Default)]
pub(super) struct Builder {
    vertices: Vec<Vertex>,
    parts: Vec<Part>,
}

impl Builder {
    /// Adds vertices, and returns their indices.
    pub fn add(&mut self, vertices: impl IntoIterator<Item = Vertex>) -> std::ops::Range<u32> {
        let first = self.vertices.len() as u32;
        self.vertices.extend(vertices);
        first..self.vertices.len() as u32
    }

    /// Adds `rows` by `columns` vertices, each made from its row and column.
    pub fn grid(&mut self, rows: usize, columns: usize, vertex: impl Fn(usize, usize) -> Vertex) -> Grid {
        let indices = self.add((0..rows * columns).map(|index| vertex(index / columns, index % columns)));
        Grid { first: indices.start, rows, columns }
    }

    /// Joins vertices that have been added.
    pub fn join(&mut self, primitive: Primitive, indices: impl IntoIterator<Item = u32>) {
        self.parts.push(Part { primitive, indices: indices.into_iter().collect() });
    }

    /// Adds vertices and joins them in order, as `glBegin` and `glEnd` would.
    pub fn draw(&mut self, primitive: Primitive, vertices: impl IntoIterator<Item = Vertex>) {
        let indices = self.add(vertices);
        self.join(primitive, indices);
    }

    /// Scales the positions and leaves the normals, as GLUT's size arguments do.
    pub fn scaled(mut self, factor: f32) -> Self {
        for vertex in &mut self.vertices {
            vertex.position[..3].iter_mut().for_each(|coordinate| *coordinate *= factor);
        }
        self
    }

    /// The finished mesh.
    pub fn finish(self, attributes: Attributes) -> Mesh {
        Mesh::new(self.vertices, self.parts, attributes)
    }
}

/// The indices of a rectangle of vertices. It wraps around at both edges.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    first: u32,
    pub rows: usize,
    pub columns: usize,
}

impl Grid {
    /// The index of one vertex.
    pub fn at(self, row: usize, column: usize) -> u32 {
        self.first + (row % self.rows * self.columns + column % self.columns) as u32
    }

    /// The indices along a row.
    pub fn row(self, row: usize) -> impl Iterator<Item = u32> {
        (0..self.columns).map(move |column| self.at(row, column))
    }

    /// The indices along a column.
    pub fn column(self, column: usize) -> impl Iterator<Item = u32> {
        (0..self.rows).map(move |row| self.at(row, column))
    }

    /// A closed strip that zigzags between two rows.
    pub fn band(self, first: usize, second: usize) -> impl Iterator<Item = u32> {
        (0..=self.columns).flat_map(move |column| [self.at(first, column), self.at(second, column)])
    }
}
