//! Vertices that are gathered from adjacent draws, to go to the driver in one call.

use std::mem::offset_of;
use std::ops::Range;
use std::sync::{Arc, Weak};

use cgmath::{ElementWise, InnerSpace, vec2};

use crate::fixed::{
    Connectivity, Content, Corner, Element, Extra, Geometry, Mesh, Rect, Topology, Vertex, VertexStage,
    Viewport,
};

/// ES 2.0 promises only 16-bit indices.
pub(super) const CAPACITY: usize = u16::MAX as usize;

/// No draw joins a batch past this many vertices, which still fit the processor's cache.
const PREFERRED_SIZE: usize = 2048;

/// The vertex shader's attributes, by location.
pub(super) const ATTRIBUTES: [&str; 5] = ["position", "color", "normal", "tex_coord", "shading_position"];

#[derive(Default)]
pub(super) struct Batch {
    vertices: Vec<Vertex>,
    /// Where each vertex is shaded, or nothing if that is its position.
    shading_positions: Vec<[f32; 4]>,
    /// The values of the extra attributes that are in use, by [`Extra::index`].
    extras: Vec<Vec<[f32; 4]>>,
    indices: Vec<u16>,
    /// Of the last draw to be added whole: its connectivity, a hold on its mesh's address, and its own indices.
    last: Option<(Connectivity, Weak<Mesh>)>,
    last_indices: Vec<u16>,
}

impl Batch {
    pub(super) fn has_room_for(&self, vertices: usize) -> bool {
        self.vertices.len() + vertices <= PREFERRED_SIZE
    }

    /// Adds a whole draw, in object space.
    #[inline]
    pub(super) fn add(&mut self, geometry: Geometry<'_>) {
        self.add_indices(geometry);
        self.vertices.extend(geometry.vertices());
    }

    /// Adds a whole draw in clip and eye space, so that it needs no matrices of its own.
    #[inline]
    pub(super) fn add_placed(&mut self, geometry: Geometry<'_>, stage: &VertexStage<'_>, needs_eye: bool) {
        self.add_indices(geometry);
        if needs_eye {
            self.shading_positions
                .extend(geometry.vertices().map(|vertex| -> [f32; 4] { stage.eye(&vertex).into() }));
            self.vertices.extend(geometry.vertices().map(|vertex| placed(vertex, stage)));
        } else {
            self.vertices.extend(
                geometry.vertices().map(|vertex| Vertex { position: stage.clip(&vertex).into(), ..vertex }),
            );
        }
    }

    #[inline]
    fn add_indices(&mut self, geometry: Geometry<'_>) {
        let (first, connectivity) = (self.vertices.len() as u16, geometry.connectivity());
        if self.last.as_ref().is_none_or(|last| last.0 != connectivity) {
            let mesh = if let Content::Mesh(mesh, _) = &geometry.draw.content {
                Arc::downgrade(mesh)
            } else {
                Weak::new()
            };
            self.last = Some((connectivity, mesh));
            self.last_indices.clear();
            geometry.for_each_element(|element| match *element.corners() {
                [a, b, c] => self.last_indices.extend([a as u16, b as u16, c as u16]),
                ref corners => self.last_indices.extend(corners.iter().map(|&index| index as u16)),
            });
        }
        self.indices.extend(self.last_indices.iter().map(|index| first + index));
    }

    /// Adds one element with vertices of its own. ES has no flat interpolation, so if `flat`, each
    /// corner is shaded as the provoking vertex. With a `stage`, they are placed as in `add_placed`.
    pub(super) fn add_element(
        &mut self,
        geometry: Geometry<'_>,
        element: Element,
        flat: bool,
        stage: Option<&VertexStage<'_>>,
    ) {
        for &index in element.corners() {
            let own = geometry.vertex(index);
            let shaded = if flat { geometry.vertex(element.provoking()) } else { own };
            let vertex = Vertex { position: own.position, tex_coord: own.tex_coord, ..shaded };
            match stage {
                Some(stage) => self.push(placed(vertex, stage), stage.eye(&shaded).into()),
                None => self.push(vertex, shaded.position),
            }
        }
    }

    /// Adds a corner that the Rust pipeline has transformed and lit.
    pub(super) fn add_corner(&mut self, corner: &Corner) {
        let Corner { clip, eye, color, tex_coord } = *corner;
        self.push(
            Vertex {
                position: clip.into(),
                normal: [0.0; 3],
                color: color.into(),
                tex_coord: tex_coord.into(),
            },
            eye.into(),
        );
    }

    /// Gives the vertices that were added last their values of `extra`.
    pub(super) fn add_extra(&mut self, extra: Extra, values: impl IntoIterator<Item = [f32; 4]>) {
        self.extras.resize(self.extras.len().max(extra.index() + 1), Vec::new());
        self.extras[extra.index()].extend(values);
    }

    pub(super) fn last_vertices(&mut self, count: usize) -> &mut [Vertex] {
        let first = self.vertices.len() - count;
        &mut self.vertices[first..]
    }

    fn push(&mut self, vertex: Vertex, shading_position: [f32; 4]) {
        self.indices.push(self.vertices.len() as u16);
        self.vertices.push(vertex);
        self.shading_positions.push(shading_position);
    }

    pub(super) fn corners(&self) -> usize {
        self.indices.len()
    }

    /// Roughly how many pixels of `viewport` one of its elements covers, going by a few of them.
    pub(super) fn pixels_each(&self, topology: Topology, stage: &VertexStage<'_>, viewport: Rect) -> usize {
        const SAMPLES: usize = 8;
        let half_size = vec2(viewport.width as f32, viewport.height as f32) / 2.0;
        let stroke = stage.settings.stroke_pixels(topology);
        let pixels = |element: &[u16]| {
            let corners =
                [0, 1, 2].map(|at| stage.clip(&self.vertices[element[at % element.len()] as usize]));
            // What is out of view, even behind the eye, is taken to the nearest edge.
            let [a, b, c] = corners.map(|clip| {
                let device = vec2(clip.x, clip.y).map(|at| (at / clip.w.max(f32::EPSILON)).clamp(-1.0, 1.0));
                device.mul_element_wise(half_size)
            });
            let covered = (b - a).perp_dot(c - a).abs() / 2.0 + ((b - a).magnitude() + stroke) * stroke;
            if corners.iter().any(|clip| clip.w > 0.0) { covered as usize } else { 0 }
        };
        let elements = self.indices.chunks(topology as usize);
        let step = elements.len().div_ceil(SAMPLES).max(1);
        let samples = elements.step_by(step);
        let count = samples.len().max(1);
        samples.map(pixels).fold(0, usize::saturating_add) / count
    }

    /// The pixels of the window that one of its elements can cover.
    pub(super) fn bounds(
        &self,
        topology: Topology,
        element: usize,
        stage: &VertexStage<'_>,
        viewport: Viewport,
    ) -> Rect {
        let (window, margin) =
            (stage.settings.framebuffer.rect(), stage.settings.stroke_pixels(topology) + 1.0);
        let (mut low, mut high) = ([window.width, window.height], [0, 0]);
        for &index in &self.indices[element * topology as usize..][..topology as usize] {
            let clip = stage.clip(&self.vertices[usize::from(index)]);
            if clip.w <= 0.0 {
                return window;
            }
            let at = viewport.window_from_clip(clip);
            for (axis, size) in [window.width, window.height].into_iter().enumerate() {
                low[axis] = low[axis].min(((at[axis] - margin) as i32).clamp(0, size));
                high[axis] = high[axis].max(((at[axis] + margin) as i32).clamp(0, size));
            }
        }
        Rect { x: low[0], y: low[1], width: high[0] - low[0], height: high[1] - low[1] }
    }

    /// Draws some of its elements with the bound shader, which has `extras` at these locations.
    pub(super) fn draw(&self, topology: Topology, elements: Range<usize>, extras: &[(Extra, u32)]) {
        let indices = &self.indices[elements.start * topology as usize..elements.end * topology as usize];
        let field = |offset: usize, size: i32| {
            (self.vertices.as_ptr().wrapping_byte_add(offset).cast(), size, size_of::<Vertex>())
        };
        let position = field(offset_of!(Vertex, position), 4);
        let has_own = self.shading_positions.len() == self.vertices.len();
        let arrays = [
            position,
            field(offset_of!(Vertex, color), 4),
            field(offset_of!(Vertex, normal), 3),
            field(offset_of!(Vertex, tex_coord), 4),
            if has_own { (self.shading_positions.as_ptr().cast(), 4, 0) } else { position },
        ];
        let extras = extras.iter().filter_map(|&(extra, location)| {
            let values =
                self.extras.get(extra.index()).filter(|values| values.len() == self.vertices.len())?;
            Some((location, (values.as_ptr().cast(), 4, 0)))
        });
        // An extra may have the location of an attribute that the shader lacks, so they come last.
        let arrays = (0..).zip(arrays).chain(extras);
        // SAFETY: the context is current and no buffer is bound. Every index is of a vertex that
        // was added with it, each array has an element for each vertex, and all are switched off
        // again before they can move.
        unsafe {
            for (location, (pointer, size, stride)) in arrays.clone() {
                gl::VertexAttribPointer(location, size, gl::FLOAT, gl::FALSE, stride as i32, pointer);
                gl::EnableVertexAttribArray(location);
            }
            gl::DrawElements(
                mode(topology),
                indices.len() as i32,
                gl::UNSIGNED_SHORT,
                indices.as_ptr().cast(),
            );
            arrays.for_each(|(location, _)| gl::DisableVertexAttribArray(location));
        }
    }

    pub(super) fn clear(&mut self) {
        self.vertices.clear();
        self.shading_positions.clear();
        self.extras.iter_mut().for_each(Vec::clear);
        self.indices.clear();
    }
}

#[inline(always)]
fn placed(vertex: Vertex, stage: &VertexStage<'_>) -> Vertex {
    Vertex { position: stage.clip(&vertex).into(), normal: stage.turned_normal(&vertex).into(), ..vertex }
}

/// The driver's name for a list of separate points, lines or triangles.
pub(super) fn mode(topology: Topology) -> u32 {
    match topology {
        Topology::Point => gl::POINTS,
        Topology::Line => gl::LINES,
        Topology::Triangle => gl::TRIANGLES,
    }
}
