//! GLUT's stroke fonts: the Roman simplex of the X Consortium, after Allen Hershey.

use super::builder::Builder;
use super::numbers;
use crate::fixed::{Attributes, Mesh, Primitive, Vertex};

/// One line for each code from 32 to 127, with `|` between its fields. The first has the advance,
/// the left margin, and the left margin when monospaced. Each of the others is a stroke, as x and y
/// in steps of [`GRID`].
const GLYPHS: &str = include_str!("data/roman.txt");
/// A capital is 21 steps and 100 units tall.
const GRID: f32 = 100.0 / 21.0;
const MONOSPACED_ADVANCE: f32 = 104.762;
const LINE_HEIGHT: f32 = 152.381;

/// A `GLUT_STROKE_*` font.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum StrokeFont {
    /// `GLUT_STROKE_ROMAN`.
    Roman,
    /// `GLUT_STROKE_MONO_ROMAN`.
    MonoRoman,
}

impl StrokeFont {
    /// The line strips of a character, and how far to translate along x after it. A character that
    /// the font lacks has no lines and no advance.
    pub fn glyph(self, character: u8) -> (Mesh, f32) {
        let line = character.checked_sub(b' ').and_then(|index| GLYPHS.lines().nth(index.into()));
        let mut fields = line.unwrap_or_default().split('|').map(numbers);
        let (advance, margin) = match (self, fields.next().as_deref()) {
            (Self::Roman, Some(&[advance, margin, _])) => (advance, margin),
            (Self::MonoRoman, Some(&[_, _, margin])) => (MONOSPACED_ADVANCE, margin),
            _ => (0.0, 0.0),
        };
        let mut builder = Builder::default();
        for stroke in fields {
            let vertices = stroke.chunks_exact(2).map(|point| Vertex {
                position: [margin + point[0] * GRID, point[1] * GRID, 0.0, 1.0],
                ..Vertex::default()
            });
            builder.draw(Primitive::LineStrip, vertices);
        }
        (builder.finish(Attributes::default()), advance)
    }

    /// The distance between two lines of text, as `glutStrokeHeight` gives it.
    pub fn line_height(self) -> f32 {
        LINE_HEIGHT
    }
}
