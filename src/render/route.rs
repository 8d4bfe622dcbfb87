//! Chooses how a draw gets to the screen: through the shaders if they and ES 2.0 have all that it
//! needs, and otherwise through the Rust pipeline.

use super::Limits;
use super::key::MAX_CLIP_PLANES;
use crate::fixed::{Capability, Extra, PolygonMode, Settings, ShadeModel, Stage, Topology};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Route {
    /// The shaders draw its elements.
    Shaders,
    /// The shaders draw the outlines of its polygons.
    Outlines,
    /// The Rust pipeline transforms, lights and clips it.
    Pipeline,
}

impl Route {
    pub(super) fn new(settings: &Settings, topology: Topology, limits: &Limits) -> Self {
        let on = |capability: Capability| settings.is_enabled(capability);
        let is_flat = settings.shade_model == ShadeModel::Flat;
        if topology == Topology::Triangle && settings.polygon_modes != [PolygonMode::Fill; 2] {
            // A line has no side, slope or provoking vertex of its polygon's.
            let needs_polygon = is_flat
                || on(Capability::CullFace)
                || on(Capability::PolygonOffsetLine)
                || settings.light_model.two_side;
            let is_plain = settings.polygon_modes == [PolygonMode::Line; 2] && !needs_polygon;
            let draws_lines = Self::new(settings, Topology::Line, limits) == Self::Shaders;
            return if is_plain && draws_lines { Self::Outlines } else { Self::Pipeline };
        }
        let (planes, varyings) = (settings.clip_planes_on().count(), settings.varyings());
        let is_beyond_shaders = is_too_wide(topology, settings, limits)
            || settings.is_smooth(topology)
            || (topology == Topology::Line && on(Capability::LineStipple))
            || planes > if topology == Topology::Triangle { MAX_CLIP_PLANES } else { 0 }
            // Flat shading takes over the shading position, which fog and planes need as it is.
            || (is_flat && (varyings.contains(Extra::FogCoord) || planes > 0));
        if is_beyond_shaders { Self::Pipeline } else { Self::Shaders }
    }
}

/// Whether `glTexGen` makes the first unit's coordinates. That is done in Rust, with the texture matrix.
pub(super) fn generates_coordinates(settings: &Settings) -> bool {
    settings.generated_coordinates(0).next().is_some()
        && settings.varyings().contains(Extra::TexCoord(0))
        && settings.own_stage(Stage::Vertex).is_none()
}

/// Whether the driver cannot draw points or lines as wide as `settings` asks.
pub(super) fn is_too_wide(topology: Topology, settings: &Settings, limits: &Limits) -> bool {
    match topology {
        Topology::Point => settings.stroke_pixels(topology) > limits.point_size,
        Topology::Line => settings.stroke_pixels(topology) > limits.line_width,
        Topology::Triangle => false,
    }
}
