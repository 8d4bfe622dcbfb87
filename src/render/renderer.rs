//! Turns draws into as few driver calls as it can.

use std::collections::hash_map::Entry;
use std::time::Duration;

use cgmath::{Matrix3, Matrix4, SquareMatrix};
use gl::types::GLint;
use rustc_hash::FxHashMap;

use super::batch::{self, Batch};
use super::driver_state::{self, Polygons};
use super::own_shaders::OwnShaders;
use super::pacer::{Cost, Halt, Mark, Pacer};
use super::run::{Run, runs};
use super::shader::set_uniform;
use super::textures::Textures;
use super::{Context, Limits, Part, Shader, ShaderKey, Shading, UniformValue, memory, strokes, uniforms};
use crate::fixed::*;

/// A draw with more vertices is worth a driver call of its own.
const MAX_MERGED_VERTICES: usize = 128;
/// Only the driver knows where a program's own shaders draw. This many draws are taken to cover the window.
const SHADED_DRAWS_PER_WINDOW: usize = 16;

/// A software rasteriser needs megabytes for each shader. Past this many, those go that have not
/// been used for this many pictures.
const KEPT_VARIANTS: usize = 12;
const MAX_IDLE_PICTURES: u32 = 12;

/// How far the vertices of a batch have been taken.
#[derive(Clone, Copy, PartialEq)]
enum Space {
    /// Nowhere: the shader applies this modelview matrix.
    Object(Matrix4<f32>),
    /// To clip and eye space. The shader lights them.
    Placed,
    /// Through the whole Rust pipeline, and they land in this viewport.
    Finished(Viewport),
}

/// What the draws of one batch have in common, besides their settings.
#[derive(Clone, Copy, PartialEq)]
struct Shared {
    topology: Topology,
    space: Space,
    /// Whether each element has vertices of its own.
    separate: bool,
}

/// A shader, with the location and the last value of each of its uniforms.
struct Variant {
    shader: Shader,
    uniforms: Vec<(GLint, UniformValue)>,
    /// How many pictures have been started since it was last used.
    idle_pictures: u32,
}

/// The shaders, textures and scratch memory for drawing. One serves any number of canvases.
pub struct Renderer {
    /// What the driver can do.
    pub limits: Limits,
    /// Where lighting is evaluated. Per pixel is ignored where the driver cannot do it.
    pub shading: Shading,
    /// How long a canvas draws for, where it is asked for only a slice.
    pub slice: Duration,
    /// Whether a picture has been left unfinished since this was last set to false.
    pub has_paused: bool,
    variants: FxHashMap<ShaderKey, Variant>,
    textures: Textures,
    pub(super) own: OwnShaders,
    batch: Batch,
    shared: Option<Shared>,
    pacer: Pacer,
}

impl Renderer {
    /// A renderer for `context`.
    pub fn new(context: &Context) -> Self {
        let (variants, textures, own, batch) = Default::default();
        Self {
            limits: context.limits,
            shading: Shading::PerVertex,
            slice: Duration::from_millis(40),
            has_paused: false,
            variants,
            textures,
            own,
            batch,
            shared: None,
            pacer: Pacer::new(Duration::ZERO),
        }
    }

    /// The key of the shader for drawing `topology` with `settings`.
    pub fn key(&self, settings: &Settings, topology: Topology) -> ShaderKey {
        ShaderKey::new(
            settings,
            topology,
            if self.limits.per_pixel_lighting { self.shading } else { Shading::PerVertex },
        )
    }

    /// How many bytes of the program's buffers it has sent to the driver.
    pub fn uploaded_bytes(&self) -> usize {
        self.own.uploaded_bytes
    }

    /// Starts the clock, and deletes what the driver no longer needs.
    pub(super) fn start_slice(&mut self, patience: Duration) {
        self.pacer = Pacer::new(patience);
        self.textures.sweep();
        self.own.sweep();
        self.variants
            .values_mut()
            .for_each(|variant| variant.idle_pictures = variant.idle_pictures.saturating_add(1));
        if self.variants.len() > KEPT_VARIANTS
            && self.variants.extract_if(|_, variant| variant.idle_pictures > MAX_IDLE_PICTURES).count() > 0
        {
            memory::release_freed();
        }
    }

    /// Draws `part` from `mark` on, into the bound framebuffer. It leaves `mark` where it got to.
    pub(super) fn draw(&mut self, part: Part<'_>, mark: &mut Mark) -> Result<(), Halt> {
        self.pacer.to_skip = mark.elements;
        let result = self.draw_from(part, mark.draw);
        *mark = if result.is_ok() { Mark { draw: part.1.len(), elements: 0 } } else { self.pacer.mark };
        result
    }

    fn draw_from(&mut self, (scene, draws, calls): Part<'_>, mut index: usize) -> Result<(), Halt> {
        for run in runs(&draws[index..]) {
            self.pacer.mark = Mark { draw: index, elements: 0 };
            for draw in run.draws {
                if self.pacer.needs_mark() {
                    self.flush(&run.settings)?;
                    self.pacer.mark = Mark { draw: index, elements: 0 };
                }
                self.draw_one(&run, run.geometry(scene, draw, calls))?;
                index += 1;
            }
            self.flush(&run.settings)?;
        }
        Ok(())
    }

    #[inline]
    fn draw_one(&mut self, run: &Run<'_>, geometry: Geometry<'_>) -> Result<(), Halt> {
        let settings = &*run.settings;
        let pixels = settings.framebuffer.rect().area();
        match (&geometry.draw.content, geometry.topology()) {
            (Content::Clear(buffers), _) => {
                self.flush(settings)?;
                self.pacer.pace(1, Cost { corners: 4, pixels }, |_| {
                    driver_state::clear(settings, *buffers, &self.limits);
                    Ok(())
                })
            }
            (Content::Shaded(shaded), _) => {
                self.flush(settings)?;
                let cost = Cost { corners: shaded.vertex_count(), pixels: pixels / SHADED_DRAWS_PER_WINDOW };
                self.pacer.pace(1, cost, |_| {
                    driver_state::set(settings, settings.viewport, Polygons::Raw, &self.limits);
                    self.own.draw(shaded, settings, &mut self.textures, &self.limits)
                })
            }
            (_, Some(topology)) if self.driver_can_draw(geometry, topology) => {
                self.add(run, geometry, topology)
            }
            _ => self.add_finished(settings, geometry),
        }
    }

    /// Whether ES 2.0 and the shaders have all that a draw needs. If not, the Rust pipeline does.
    #[inline]
    fn driver_can_draw(&self, geometry: Geometry<'_>, topology: Topology) -> bool {
        let settings = &*geometry.draw.settings;
        let on = |capability: Capability| settings.is_enabled(capability);
        let rasterises = match topology {
            Topology::Triangle => {
                settings.polygon_modes == [PolygonMode::Fill; 2] && !on(Capability::PolygonStipple)
            }
            Topology::Line => !on(Capability::LineStipple),
            Topology::Point => true,
        };
        // Flat shading takes over the shading position, from which fog would get its distance.
        let flat_fog = on(Capability::Fog) && settings.shade_model == ShadeModel::Flat;
        let generates_coordinates =
            on(Capability::Texture2d) && settings.generated_coordinates().next().is_some();
        let varying_material = geometry.changes_material() && on(Capability::Lighting);
        rasterises
            && !self.is_too_wide(topology, settings)
            && !settings.is_smooth(topology)
            && !generates_coordinates
            && !flat_fog
            && !varying_material
            && settings.clip_planes_on().next().is_none()
    }

    fn is_too_wide(&self, topology: Topology, settings: &Settings) -> bool {
        match topology {
            Topology::Point => settings.stroke_pixels(topology) > self.limits.point_size,
            Topology::Line => settings.stroke_pixels(topology) > self.limits.line_width,
            Topology::Triangle => false,
        }
    }

    #[inline]
    fn add(&mut self, run: &Run<'_>, geometry: Geometry<'_>, topology: Topology) -> Result<(), Halt> {
        let (settings, modelview) = (&*run.settings, &geometry.draw.modelview);
        let count = geometry.vertex_count();
        let stage = (run.is_worth_merging() && count <= MAX_MERGED_VERTICES)
            .then(|| VertexStage::new(settings, *modelview));
        let flat = settings.shade_model == ShadeModel::Flat && topology != Topology::Point;
        let space = if stage.is_some() { Space::Placed } else { Space::Object(*modelview) };
        let shared = Shared { topology, space, separate: flat || count > batch::CAPACITY };
        if shared.separate {
            return geometry.try_for_each_element(|element| {
                self.make_room(settings, shared, 3)?;
                self.batch.add_element(geometry, element, flat, stage.as_ref());
                Ok(())
            });
        }
        self.make_room(settings, shared, count)?;
        match &stage {
            Some(stage) => {
                let needs_eye =
                    settings.is_enabled(Capability::Lighting) || settings.is_enabled(Capability::Fog);
                self.batch.add_placed(geometry, stage, needs_eye);
            }
            None => self.batch.add(geometry),
        }
        Ok(())
    }

    fn add_finished(&mut self, settings: &Settings, geometry: Geometry<'_>) -> Result<(), Halt> {
        let space = Space::Finished(geometry.draw.viewport());
        Pipeline::new(geometry).try_for_each_piece(|piece| {
            let widened = self
                .is_too_wide(piece.topology(), settings)
                .then(|| strokes::widen(piece, settings))
                .flatten();
            for piece in widened.as_ref().map_or(std::slice::from_ref(&piece), |pieces| pieces) {
                let shared = Shared { topology: piece.topology(), space, separate: true };
                self.make_room(settings, shared, 3)?;
                piece.corners().iter().for_each(|corner| self.batch.add_corner(corner));
            }
            Ok(())
        })
    }

    /// Makes the batch one that `vertices` more can join.
    #[inline]
    fn make_room(&mut self, settings: &Settings, shared: Shared, vertices: usize) -> Result<(), Halt> {
        if self.shared != Some(shared) || !self.batch.has_room_for(vertices) {
            self.flush(settings)?;
            self.shared = Some(shared);
        }
        Ok(())
    }

    fn flush(&mut self, settings: &Settings) -> Result<(), Halt> {
        let result = self
            .shared
            .take()
            .filter(|_| self.batch.corners() > 0)
            .map_or(Ok(()), |shared| self.submit(settings, shared));
        self.batch.clear();
        result
    }

    fn submit(&mut self, settings: &Settings, Shared { topology, space, .. }: Shared) -> Result<(), Halt> {
        let mut key = self.key(settings, topology);
        let (eye_from_object, clip_from_object) = (Matrix4::identity(), Matrix4::identity());
        let mut stage =
            VertexStage { settings, eye_from_object, clip_from_object, normal_matrix: Matrix3::identity() };
        let (mut viewport, mut polygons) = (settings.viewport, Polygons::Raw);
        match space {
            Space::Object(modelview) => stage = VertexStage::new(settings, modelview),
            Space::Placed => {}
            Space::Finished(own) => (key.lighting, viewport, polygons) = (None, own, Polygons::Finished),
        }
        let variant = match self.variants.entry(key) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let text = key.text();
                let shader =
                    Shader::new(self.limits.dialect, &text.vertex, &text.fragment, &batch::ATTRIBUTES)?;
                entry.insert(Variant { shader, uniforms: Vec::new(), idle_pictures: 0 })
            }
        };
        variant.bind(&key, &stage, matches!(space, Space::Finished(_)));
        if let Some(texture) = settings.texture_in_use() {
            self.textures.bind(texture, &self.limits);
        }
        driver_state::set(settings, viewport, polygons, &self.limits);
        let pixels = self.batch.pixels_each(topology, &stage, viewport.rect);
        let cost = Cost { corners: topology as usize, pixels };
        self.pacer.pace(self.batch.corners() / cost.corners, cost, |elements| {
            self.batch.draw(topology, elements);
            Ok(())
        })
    }
}

impl Variant {
    /// Binds the shader, and uploads the uniforms that have changed.
    fn bind(&mut self, key: &ShaderKey, stage: &VertexStage<'_>, finished: bool) {
        self.shader.bind();
        self.idle_pictures = 0;
        let mut index = 0;
        uniforms(key, stage, &mut |mut uniform| {
            // The Rust pipeline has applied the texture matrix already.
            if finished && uniform.source == Query::TextureMatrix.into() {
                uniform.value = UniformValue::Mat4(Matrix4::identity());
            }
            let is_new = index == self.uniforms.len();
            if is_new {
                self.uniforms.push((self.shader.location(&uniform.to_string()), uniform.value));
            }
            let (location, value) = &mut self.uniforms[index];
            if is_new || *value != uniform.value {
                *value = uniform.value;
                let (kind, numbers) = value.parts();
                set_uniform(*location, kind, numbers);
            }
            index += 1;
        });
    }
}
