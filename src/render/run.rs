//! Splits a list of draws into runs, each of which one set of uniforms and driver state can draw.

use std::borrow::Cow;
use std::sync::Arc;

use crate::fixed::{Capability, Draw, Geometry, Material, MaterialParameter, Scene, Settings};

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
    pub(super) fn is_worth_merging(&self) -> bool {
        self.draws.len() >= MIN_MERGED_DRAWS
    }

    /// The vertices of one of its draws, in the colour of its material if that is tracked.
    #[inline]
    pub(super) fn geometry(&self, scene: &'a Scene, draw: &'a Draw, calls: u32) -> Geometry<'a> {
        let geometry = scene.geometry_until(draw, calls);
        if matches!(self.settings, Cow::Owned(_)) { geometry.painted(front(draw).diffuse) } else { geometry }
    }
}

pub(super) fn runs(draws: &[Draw]) -> impl Iterator<Item = Run<'_>> {
    draws.chunk_by(|a, b| are_alike(a, b) || are_recolored(a, b)).flat_map(|draws| {
        let tracking = tracking_settings(draws).map(|settings| Run { draws, settings: Cow::Owned(settings) });
        let rest = if tracking.is_some() { &[] } else { draws };
        let plain =
            rest.chunk_by(are_alike).map(|draws| Run { draws, settings: Cow::Borrowed(&*draws[0].settings) });
        tracking.into_iter().chain(plain)
    })
}

fn front(draw: &Draw) -> &Material {
    &draw.settings.materials[0]
}

#[inline]
fn are_alike(a: &Draw, b: &Draw) -> bool {
    Arc::ptr_eq(&a.settings, &b.settings) || (front(a) == front(b) && a.settings == b.settings)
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
        && front(a) != front(b)
        && recolorings(a, b).next().is_some()
        && b.settings.with_materials_of(settings) == *settings
}

/// Settings under which the vertex colour can stand in for the materials of many `draws`.
fn tracking_settings(draws: &[Draw]) -> Option<Settings> {
    let first = draws.first().filter(|_| draws.len() >= MIN_MERGED_DRAWS)?;
    let other = draws.iter().find(|draw| !are_alike(draw, first))?;
    let serves_all = |parameter: &MaterialParameter| {
        draws.iter().all(|draw| recolorings(first, draw).any(|found| found == *parameter))
    };
    recolorings(first, other).find(serves_all).map(|parameter| first.settings.tracking(parameter))
}
