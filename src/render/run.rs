//! Splits a list of draws into runs, each of which one set of uniforms and driver state can draw.

use std::borrow::Cow;
use std::sync::Arc;

use cgmath::{InnerSpace, Matrix, Vector4};

use super::Limits;
use super::route::{Route, generates_coordinates};
use crate::fixed::{
    Capability, Draw, Extra, ExtraSet, Geometry, Material, MaterialParameter, Scene, Settings, Stage,
    Topology, VertexStage,
};

/// A driver call costs as much as transforming hundreds of vertices. So in a run of at least this
/// many draws, the small ones are transformed in Rust and merged.
const MIN_MERGED_DRAWS: usize = 16;

/// Adjacent draws, and the settings to draw them all with.
pub(super) struct Run<'a> {
    pub draws: &'a [Draw],
    /// Where the draws differ in the colour of their material, these track the vertex colour.
    pub settings: Cow<'a, Settings>,
}

impl<'a> Run<'a> {
    /// The vertices of one of its draws, in the colour of its material if that is tracked.
    #[inline]
    pub(super) fn geometry(&self, scene: &'a Scene, draw: &'a Draw, calls: u32) -> Geometry<'a> {
        let geometry = scene.geometry_until(draw, calls);
        if matches!(self.settings, Cow::Owned(_)) { geometry.painted(front(draw).diffuse) } else { geometry }
    }
}

/// What is worked out once for a run, or for as long as its modelview matrix stays the same.
pub(super) struct Plan<'a> {
    pub stage: VertexStage<'a>,
    /// Whether small draws are placed in Rust and merged.
    pub merges: bool,
    /// Whether those need their eye positions too.
    pub needs_eye: bool,
    /// The extra attributes that go to the shaders with each vertex.
    pub extras: ExtraSet,
    pub generates_coordinates: bool,
    has_clip_planes: bool,
    /// For points, lines and triangles.
    routes: [Route; 3],
}

impl<'a> Plan<'a> {
    pub(super) fn new(run: &'a Run<'_>, limits: &Limits) -> Self {
        let settings = &*run.settings;
        let has_clip_planes = settings.clip_planes_on().next().is_some();
        Self {
            stage: VertexStage::new(settings, run.draws[0].modelview),
            merges: run.draws.len() >= MIN_MERGED_DRAWS && settings.current_program == 0,
            extras: match settings.extras_read() {
                // The shader gives the highlights itself.
                extras if settings.separates_specular() && settings.own_stage(Stage::Vertex).is_none() => {
                    extras.with(Extra::SecondaryColor, false)
                }
                extras => extras,
            },
            needs_eye: settings.is_enabled(Capability::Lighting)
                || settings.is_enabled(Capability::Fog)
                || has_clip_planes,
            generates_coordinates: generates_coordinates(settings),
            has_clip_planes,
            routes: [Topology::Point, Topology::Line, Topology::Triangle]
                .map(|topology| Route::new(settings, topology, limits)),
        }
    }

    #[inline]
    pub(super) fn follow(&mut self, draw: &Draw) {
        if self.merges && self.stage.eye_from_object != draw.modelview {
            self.stage = VertexStage::new(self.stage.settings, draw.modelview);
        }
    }

    /// Whether a clip plane leaves nothing of a draw. The shaders would find that out pixel by pixel.
    #[inline]
    pub(super) fn cuts_away(&self, geometry: Geometry<'_>) -> bool {
        let cuts_all = |plane: Vector4<f32>| {
            let plane = geometry.draw.modelview.transpose() * plane;
            geometry.vertices().all(|vertex| plane.dot(vertex.position.into()) < 0.0)
        };
        self.has_clip_planes
            && geometry.vertex_count() > 0
            && self.stage.settings.clip_planes_on().any(cuts_all)
    }

    #[inline]
    pub(super) fn route(&self, geometry: Geometry<'_>, topology: Topology) -> Route {
        let varies_material =
            geometry.changes_material() && self.stage.settings.is_enabled(Capability::Lighting);
        if varies_material { Route::Pipeline } else { self.routes[topology as usize - 1] }
    }
}

pub(super) fn runs(draws: &[Draw]) -> impl Iterator<Item = Run<'_>> {
    draws.chunk_by(|a, b| are_alike(a, b) || are_recolored(a, b)).flat_map(|draws| {
        let is_lit = draws[0].settings.is_enabled(Capability::Lighting);
        let tracking = is_lit.then(|| tracking_settings(draws)).flatten();
        let rest = if tracking.is_some() { &[] } else { draws };
        let plain = (rest.chunk_by(move |a, b| !is_lit || are_alike(a, b)))
            .map(|draws| Run { draws, settings: Cow::Borrowed(&*draws[0].settings) });
        tracking.map(|settings| Run { draws, settings: Cow::Owned(settings) }).into_iter().chain(plain)
    })
}

fn front(draw: &Draw) -> &Material {
    &draw.settings.materials[0]
}

#[inline]
fn are_alike(a: &Draw, b: &Draw) -> bool {
    let may_be = || front(a) == front(b) && a.settings.bound_texture() == b.settings.bound_texture();
    Arc::ptr_eq(&a.settings, &b.settings) || (may_be() && a.settings == b.settings)
}

/// What `glColorMaterial` could track to turn the material of `a` into that of `b`.
fn recolorings(a: &Draw, b: &Draw) -> impl Iterator<Item = MaterialParameter> {
    let parameters = [MaterialParameter::Diffuse, MaterialParameter::AmbientAndDiffuse].into_iter();
    parameters.filter(move |&parameter| front(a).with_color(parameter, front(b).diffuse) == *front(b))
}

/// Whether two lit draws differ only as they do when a program calls `glMaterial` for each object.
fn are_recolored(a: &Draw, b: &Draw) -> bool {
    let settings = &*a.settings;
    settings.is_enabled(Capability::Lighting)
        && !settings.is_enabled(Capability::ColorMaterial)
        && !settings.light_model.two_side
        && settings.current_program == 0
        && front(a) != front(b)
        && recolorings(a, b).next().is_some()
        && b.settings.with_materials_of(settings) == *settings
}

/// Settings under which the vertex colour can stand in for the materials of many `draws`.
fn tracking_settings(draws: &[Draw]) -> Option<Settings> {
    let first = draws.first().filter(|_| draws.len() >= MIN_MERGED_DRAWS)?;
    let other = draws.iter().find(|draw| front(draw) != front(first))?;
    let serves_all = |parameter: &MaterialParameter| {
        draws.iter().all(|draw| recolorings(first, draw).any(|found| found == *parameter))
    };
    recolorings(first, other).find(serves_all).map(|parameter| first.settings.tracking(parameter))
}
