//! Where an object is in the picture: its outline, and a pixel that it covers.

use cgmath::{Point3, Vector4};
use rustc_hash::FxHashMap;

use super::Object;
use crate::fixed::{Face, Geometry, Pipeline};
use crate::program::Record;

/// An object with more vertices is outlined by a box, which costs less.
const MAX_VERTICES: usize = 20_000;

/// A line in the window, in pixels from the bottom left.
pub type Edge = [[f32; 2]; 2];

/// The window position of each vertex, unless it is behind the eye.
fn window_points(geometry: Geometry<'_>) -> impl Iterator<Item = Option<[f32; 2]>> {
    let (clip_from_object, viewport) =
        (Pipeline::new(geometry).stage.clip_from_object, geometry.draw.viewport());
    geometry.vertices().map(move |vertex| {
        let clip = clip_from_object * Vector4::from(vertex.position);
        let Point3 { x, y, .. } = viewport.window_from_clip(clip);
        (clip.w > 0.0 && x.abs().max(y.abs()) < 1e6).then_some([x, y])
    })
}

/// Whether all of it is nearer than the near plane, or all farther than the far one.
fn is_out_of_depth(geometry: Geometry<'_>) -> bool {
    let stage = Pipeline::new(geometry).stage;
    let clips = || geometry.vertices().map(|vertex| stage.clip(&vertex));
    clips().all(|clip| clip.z < -clip.w) || clips().all(|clip| clip.z > clip.w)
}

impl Object {
    fn geometries<'a>(&self, record: &'a Record) -> impl Iterator<Item = Geometry<'a>> + use<'a> {
        let draws = self.draws(record).into_iter();
        draws.flat_map(|(segment, draws)| draws.iter().map(|draw| segment.scene.geometry(draw)))
    }

    /// The edges round what it shows of its front or, if it shows none, of its back. Lines, points
    /// and very fine meshes get a box.
    pub fn contour(&self, record: &Record) -> Vec<Edge> {
        if self.geometries(record).all(is_out_of_depth) {
            return Vec::new();
        }
        let is_small = self.geometries(record).map(|it| it.vertex_count()).sum::<usize>() <= MAX_VERTICES;
        let sides = [Face::Front, Face::Back].into_iter().filter(|_| is_small);
        let outline = sides.map(|face| self.border(record, face)).find(|edges| !edges.is_empty());
        outline.or_else(|| self.bounds(record)).unwrap_or_default()
    }

    /// The edges that only one of the triangles which show `face` has.
    fn border(&self, record: &Record, face: Face) -> Vec<Edge> {
        let mut edges: FxHashMap<[[i32; 2]; 2], Edge> = FxHashMap::default();
        for geometry in self.geometries(record) {
            let (pipeline, points) = (Pipeline::new(geometry), window_points(geometry).collect::<Vec<_>>());
            geometry.for_each_element(|element| {
                let (&[a, b, c], true) = (element.corners(), pipeline.face(element) == face) else { return };
                let [Some(a), Some(b), Some(c)] = [a, b, c].map(|index| points[index as usize]) else {
                    return;
                };
                for edge in [[a, b], [b, c], [c, a]] {
                    let mut key = edge.map(|point| point.map(|along| (along * 16.0).round() as i32));
                    key.sort_unstable();
                    if key[0] != key[1] && edges.remove(&key).is_none() {
                        edges.insert(key, edge);
                    }
                }
            });
        }
        edges.into_values().collect()
    }

    fn bounds(&self, record: &Record) -> Option<Vec<Edge>> {
        let corners = self.geometries(record).flat_map(window_points).flatten().map(|[x, y]| [x, y, x, y]);
        let [left, bottom, right, top] =
            corners.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])?;
        let [left, bottom, right, top] = [left - 3.0, bottom - 3.0, right + 3.0, top + 3.0];
        let corners = [[left, bottom], [right, bottom], [right, top], [left, top]];
        Some((0..4).map(|index| [corners[index], corners[(index + 1) % 4]]).collect())
    }

    /// The pixel, from the bottom left, in the middle of its largest triangle that is in the window.
    pub fn middle_pixel(&self, record: &Record) -> Option<[i32; 2]> {
        let mut best: Option<(f32, [i32; 2])> = None;
        for geometry in self.geometries(record).take(64) {
            let pipeline = Pipeline::new(geometry);
            let points: Vec<_> = window_points(geometry).take(MAX_VERTICES).collect();
            geometry.for_each_element(|element| {
                let point = |corner: usize| *points.get(*element.corners().get(corner)? as usize)?;
                let [Some(a), Some(b), Some(c)] = [0, 1, 2].map(point) else { return };
                let area = ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])).abs();
                let [x, y] = [0, 1].map(|axis| ((a[axis] + b[axis] + c[axis]) / 3.0) as i32);
                // Of equal triangles the first is kept, whatever rounding makes of their areas.
                let is_better = best.is_none_or(|(largest, _)| area > largest * 1.01);
                if is_better && record.framebuffer.rect().contains(x, y) && !pipeline.is_culled(element) {
                    best = Some((area, [x, y]));
                }
            });
        }
        best.map(|(_, pixel)| pixel)
    }
}
