//! The raster position (section 2.13), and the bitmaps that are drawn there (section 3.7).

use cgmath::{EuclideanSpace, Point3, Vector2, Vector3, Vector4, vec4};

use super::*;

/// Where the next bitmap goes, and in what colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RasterPosition {
    /// Whether it was inside the view volume. If not, bitmaps are not drawn at all.
    pub valid: bool,
    /// Its window x, y and depth.
    pub window: Point3<f32>,
    /// Its eye position, for fog.
    pub eye: Vector4<f32>,
    /// The colour when it was set. A later `glColor` does not change it.
    pub color: Color,
    /// The texture coordinates when it was set.
    pub tex_coord: Vector4<f32>,
}

impl Default for RasterPosition {
    fn default() -> Self {
        let (origin, color) = (vec4(0.0, 0.0, 0.0, 1.0), vec4(1.0, 1.0, 1.0, 1.0));
        Self { valid: true, window: Point3::origin(), eye: origin, color, tex_coord: origin }
    }
}

/// A small picture with one bit per pixel, such as a letter.
#[derive(Clone, Debug, PartialEq)]
pub struct Bitmap {
    /// The length of a row.
    pub width: usize,
    /// Its pixels, in rows from the bottom.
    pub pixels: Vec<bool>,
    /// The point within it that goes at the raster position.
    pub origin: Vector2<f32>,
    /// How far the raster position moves afterwards.
    pub advance: Vector2<f32>,
}

impl Bitmap {
    /// Each unbroken run of set pixels, in window coordinates.
    pub(super) fn runs(&self, at: &RasterPosition) -> impl Iterator<Item = Rect> {
        // The nudge keeps a position that is meant to be whole from rounding down.
        let [left, bottom] = [0, 1].map(|axis| (at.window[axis] - self.origin[axis] + 1e-4).floor() as i32);
        (0..).zip(self.pixels.chunks(self.width.max(1))).flat_map(move |(y, row): (i32, _)| {
            let mut next = left;
            row.chunk_by(|a, b| a == b).filter_map(move |run| {
                let rect = Rect { x: next, y: bottom.saturating_add(y), width: run.len() as i32, height: 1 };
                next = next.saturating_add(rect.width);
                run[0].then_some(rect)
            })
        })
    }
}

impl State {
    /// The position is transformed, lit and clipped like a point.
    pub(super) fn raster_position(&self, position: Vector4<f32>) -> RasterPosition {
        let stage = VertexStage::new(&self.settings, self.modelview.top());
        let vertex = Vertex { position: position.into(), ..self.current };
        let corner = stage.corner(&vertex, stage.color(&vertex, Face::Front, &self.settings));
        if !corner.is_inside(&self.settings) {
            return RasterPosition { valid: false, ..self.raster };
        }
        let Corner { clip, eye, color, tex_coord } = corner;
        RasterPosition {
            valid: true,
            window: self.settings.viewport.window_from_clip(clip),
            eye,
            color,
            tex_coord,
        }
    }

    pub(super) fn window_position(&self, position: Vector3<f32>) -> RasterPosition {
        let [near, far] = self.settings.viewport.depth_range;
        RasterPosition {
            window: Point3::new(position.x, position.y, near + position.z.clamp(0.0, 1.0) * (far - near)),
            color: clamp_color(self.current.color.into()),
            tex_coord: self.current.tex_coord.into(),
            ..RasterPosition::default()
        }
    }
}
