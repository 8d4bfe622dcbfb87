//! Gathers vertices into the batch, and hands each full batch to the driver.

use cgmath::{Matrix3, Matrix4, SquareMatrix};

use super::Renderer;
use crate::fixed::*;
use crate::render::driver_state::{self, Polygons};
use crate::render::own_buffers::in_portions;
use crate::render::pacer::{Cost, Halt};
use crate::render::route::{generates_coordinates, is_too_wide};
use crate::render::run::Plan;
use crate::render::{ShaderKey, batch, strokes};

/// A draw with more vertices is worth a driver call of its own.
const MAX_MERGED_VERTICES: usize = 128;

/// Roughly what it costs, in pixels, to copy a part of the picture for a logic operation.
const COPY_COST: usize = 100_000;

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
pub(super) struct Shared {
    topology: Topology,
    space: Space,
    /// Whether each element has vertices of its own.
    separate: bool,
}

impl Renderer {
    #[inline]
    pub(super) fn add(
        &mut self,
        plan: &Plan<'_>,
        geometry: Geometry<'_>,
        topology: Topology,
    ) -> Result<(), Halt> {
        let (settings, count) = (plan.stage.settings, geometry.vertex_count());
        let flat = settings.shade_model == ShadeModel::Flat
            && topology != Topology::Point
            && settings.own_stage(Stage::Vertex).is_none();
        if flat || count > batch::CAPACITY {
            return geometry.try_for_each_element(|element| self.add_element(plan, geometry, element, flat));
        }
        let (stage, space) = placing(plan, geometry);
        self.make_room(settings, Shared { topology, space, separate: false }, count)?;
        match stage {
            Some(stage) => self.batch.add_placed(geometry, stage, plan.needs_eye),
            None => self.batch.add(geometry),
        }
        if !plan.extras.is_empty() || plan.generates_coordinates {
            self.add_extras(plan, geometry, 0..count as u32, None);
        }
        Ok(())
    }

    /// Adds one element, with vertices of its own.
    #[inline]
    pub(super) fn add_element(
        &mut self,
        plan: &Plan<'_>,
        geometry: Geometry<'_>,
        element: Element,
        flat: bool,
    ) -> Result<(), Halt> {
        let (stage, space) = placing(plan, geometry);
        self.make_room(plan.stage.settings, Shared { topology: element.topology, space, separate: true }, 3)?;
        self.batch.add_element(geometry, element, flat, stage);
        if !plan.extras.is_empty() || plan.generates_coordinates {
            self.add_extras(
                plan,
                geometry,
                element.corners().iter().copied(),
                flat.then(|| element.provoking()),
            );
        }
        Ok(())
    }

    /// Gives the vertices at `indices`, which were added last, their extra attributes and generated coordinates.
    fn add_extras(
        &mut self,
        plan: &Plan<'_>,
        geometry: Geometry<'_>,
        indices: impl ExactSizeIterator<Item = u32> + Clone,
        provoking: Option<u32>,
    ) {
        let stage = VertexStage::new(plan.stage.settings, geometry.draw.modelview);
        let is_own = stage.settings.own_stage(Stage::Vertex).is_some();
        if plan.generates_coordinates {
            for (added, index) in self.batch.last_vertices(indices.len()).iter_mut().zip(indices.clone()) {
                added.tex_coord = stage.tex_coord(0, &geometry.vertex(index), added.tex_coord.into()).into();
            }
        }
        for extra in plan.extras.iter() {
            let value =
                |index: u32| match provoking.filter(|_| extra == Extra::SecondaryColor).unwrap_or(index) {
                    index if is_own => geometry.extra(index, extra),
                    index => stage.varying(geometry, index, extra, Face::Front).into(),
                };
            self.batch.add_extra(extra, indices.clone().map(value));
        }
    }

    pub(super) fn add_finished(&mut self, settings: &Settings, geometry: Geometry<'_>) -> Result<(), Halt> {
        let (viewport, limits, mut pipeline) =
            (geometry.draw.viewport(), self.limits, Pipeline::new(geometry));
        let widened = |piece: Piece| {
            is_too_wide(piece.topology(), settings, &limits)
                .then(|| strokes::widen(piece, settings))
                .flatten()
        };
        let values = |extra: Extra| {
            let mut values: Vec<[f32; 4]> = Vec::new();
            let mut keep = |piece: &Piece| {
                values.extend(piece.corners().iter().map(|it| -> [f32; 4] { it.tex_coord.into() }))
            };
            pipeline.carrying(extra).for_each_piece(|piece| match widened(piece) {
                Some(halves) => halves.iter().for_each(&mut keep),
                None => keep(&piece),
            });
            (extra, values.into_iter())
        };
        let mut extras: Vec<_> = settings.extra_varyings().iter().map(values).collect();
        let mut add = |piece: &Piece| {
            self.add_piece(settings, viewport, piece)?;
            extras
                .iter_mut()
                .for_each(|(extra, values)| self.batch.add_extra(*extra, values.take(piece.corners().len())));
            Ok(())
        };
        pipeline.try_for_each_piece(|piece| match widened(piece) {
            Some(halves) => halves.iter().try_for_each(&mut add),
            None => add(&piece),
        })
    }

    #[inline]
    pub(super) fn add_piece(
        &mut self,
        settings: &Settings,
        viewport: Viewport,
        piece: &Piece,
    ) -> Result<(), Halt> {
        self.make_room(
            settings,
            Shared { topology: piece.topology(), space: Space::Finished(viewport), separate: true },
            3,
        )?;
        piece.corners().iter().for_each(|corner| self.batch.add_corner(corner));
        Ok(())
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

    pub(super) fn flush(&mut self, settings: &Settings) -> Result<(), Halt> {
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
            Space::Finished(own) => (key, viewport, polygons) = (key.finished(), own, Polygons::Finished),
        }
        let extras = self.bind(&key, &stage, viewport, polygons)?;
        let Self { batch, textures, limits, pacer, .. } = self;
        let (corners, is_own) = (topology as usize, settings.current_program != 0);
        let draw = |elements: std::ops::Range<usize>| {
            if !key.logic_op {
                return batch.draw(topology, elements, &extras);
            }
            // Each element must see what the one before has drawn.
            for element in elements {
                let rect = if is_own {
                    settings.framebuffer.rect()
                } else {
                    batch.bounds(topology, element, &stage, viewport)
                };
                textures.copy_destination(settings.framebuffer, rect, limits);
                batch.draw(topology, element..element + 1, &extras);
            }
        };
        if is_own {
            return in_portions(batch.corners() / corners, corners, settings, pacer, draw);
        }
        let pixels =
            batch.pixels_each(topology, &stage, viewport.rect) + if key.logic_op { COPY_COST } else { 0 };
        pacer.pace(batch.corners() / corners, Cost { corners, pixels: Some(pixels) }, draw)
    }

    /// Sets all of the driver's state but the vertices. Gives the locations of the extra attributes.
    pub(super) fn bind(
        &mut self,
        key: &ShaderKey,
        stage: &VertexStage<'_>,
        viewport: Viewport,
        polygons: Polygons,
    ) -> Result<Vec<(Extra, u32)>, Halt> {
        let (settings, limits) = (stage.settings, &self.limits);
        let variant = match settings.shader_program().zip(self.object) {
            Some((program, object)) => self.own.bind(program, key, object, settings, limits)?,
            None => self.variants.get(*key, limits)?,
        };
        variant.bind(key, stage, polygons == Polygons::Finished || generates_coordinates(settings));
        if key.stipple {
            self.textures.bind_stipple(&settings.polygon_stipple, limits);
        }
        if key.textures.iter().flatten().any(|texture| texture.probes_level) {
            self.textures.bind_level_probe(limits);
        }
        let applied = settings.textures_in_use().filter(|&(unit, _)| key.textures[unit].is_some());
        for (unit, texture) in
            applied.chain(settings.sampled_textures().map(|(_, unit, texture)| (unit, texture)))
        {
            self.textures.bind_to_unit(unit, texture, limits);
        }
        driver_state::check(settings, viewport)?;
        driver_state::set(settings, viewport, polygons, limits);
        Ok(variant.extras.clone())
    }
}

/// The stage that places a draw's vertices in Rust, if it is small enough for that, and their space then.
#[inline]
fn placing<'a, 'b>(plan: &'a Plan<'b>, geometry: Geometry<'_>) -> (Option<&'a VertexStage<'b>>, Space) {
    match plan.merges && geometry.vertex_count() <= MAX_MERGED_VERTICES {
        true => (Some(&plan.stage), Space::Placed),
        false => (None, Space::Object(geometry.draw.modelview)),
    }
}
