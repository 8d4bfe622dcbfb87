//! Every fragment that reached one pixel, and what became of it (chapter 4). It is computed from
//! the record, not read back.

use cgmath::{Vector2, Vector4, vec2};

use super::raster::{Hit, hit};
use crate::fixed::*;
use crate::program::Record;

/// What a pixel holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stored {
    /// Its colour.
    pub color: [u8; 4],
    /// Its depth.
    pub depth: f32,
    /// Its stencil value.
    pub stencil: u8,
}

/// What became of a fragment. A number is the index of the call that was to blame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// Its triangle shows the side that culling discards.
    Culled,
    /// It is outside the scissor box.
    Scissored,
    /// It failed the alpha test.
    FailedAlpha,
    /// It failed the stencil test.
    FailedStencil,
    /// It failed the depth test.
    FailedDepth,
    /// The colour mask let none of it through.
    Masked,
    /// It replaced the pixel's colour, and still shows.
    Written,
    /// It was mixed with the pixel's colour, and still shows.
    Blended,
    /// It was drawn, and a later fragment replaced it.
    Overwritten(usize),
    /// It was drawn, and a later `glClear` wiped it.
    Cleared(usize),
}

impl Fate {
    /// Whether it is part of the final colour.
    pub fn shows(self) -> bool {
        matches!(self, Self::Written | Self::Blended)
    }

    /// Its name for scripts.
    pub fn code(self) -> &'static str {
        match self {
            Self::Culled => "culled",
            Self::Scissored => "scissored",
            Self::FailedAlpha => "failed-alpha-test",
            Self::FailedStencil => "failed-stencil-test",
            Self::FailedDepth => "failed-depth-test",
            Self::Masked => "masked",
            Self::Written => "written",
            Self::Blended => "blended",
            Self::Overwritten(_) => "overwritten",
            Self::Cleared(_) => "cleared",
        }
    }
}

/// How a fragment was textured.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Texturing {
    /// Its s and t.
    pub at: Vector2<f32>,
    /// The mipmap level that fits, which is 0 or less where the texture is magnified.
    pub level_of_detail: f32,
    /// The filtered texel.
    pub texel: Color,
    /// That, combined with the fragment's colour.
    pub result: Color,
}

/// One point, line or triangle at one pixel.
#[derive(Clone, Copy, Debug)]
pub struct Fragment<'a> {
    /// The index of the call that drew it: a `glBegin`, a shape, or the like.
    pub call: usize,
    /// The vertices and state of its draw.
    pub geometry: Geometry<'a>,
    /// Which of those vertices it comes from, unless it is part of a bitmap.
    pub element: Option<Element>,
    /// The side that shows.
    pub face: Face,
    /// Its values, interpolated between its corners.
    pub interpolated: Corner,
    /// Its depth.
    pub depth: f32,
    /// How it was textured.
    pub texturing: Option<Texturing>,
    /// Its colour after texturing and fog: the source of blending.
    pub color: Color,
    /// The pixel when it arrived.
    pub before: Stored,
    /// The pixel just after it.
    pub after: Stored,
    /// What became of it.
    pub fate: Fate,
}

/// Everything that happened to one pixel.
#[derive(Clone)]
pub struct PixelHistory<'a> {
    /// The record that it is of.
    pub record: &'a Record,
    /// Its x and y, from the bottom left.
    pub pixel: [i32; 2],
    /// The index of the last call that cleared its colour, and that colour.
    pub cleared: Option<(usize, [u8; 4])>,
    /// The fragments that reached it, in order.
    pub fragments: Vec<Fragment<'a>>,
    /// The draws with the program's own shaders since it was cleared, by the index of their calls.
    /// What they did to it cannot be known, so they are left out of all the rest.
    pub unknown: Vec<usize>,
    /// What it holds in the end.
    pub result: Stored,
    /// No fragment before this one still shows.
    first_showing: usize,
}

impl<'a> PixelHistory<'a> {
    /// The history of `pixel`, counted from the bottom left, over the first `position` calls.
    pub fn new(record: &'a Record, position: usize, pixel: [i32; 2]) -> Self {
        let result = Stored {
            color: [0, 0, 0, if record.framebuffer.alpha { 0 } else { 255 }],
            depth: record.initial_depth(),
            stencil: 0,
        };
        let mut history = Self {
            record,
            pixel,
            cleared: None,
            fragments: Vec::new(),
            unknown: Vec::new(),
            result,
            first_showing: 0,
        };
        let mut sides = Vec::new();
        for (first, segment) in record.segments().filter(|&(first, _)| first < position) {
            let calls = (position - first).min(segment.entries.len()) as u32;
            for draw in segment.scene.draws_until(calls) {
                let call = first + draw.calls.start as usize;
                match draw.content {
                    Content::Clear(buffers) => history.clear(call, first, &draw.settings, buffers),
                    Content::Shaded(_) => history.unknown.push(call),
                    _ => history.rasterise(call, segment.scene.geometry_until(draw, calls), &mut sides),
                }
            }
        }
        history
    }

    /// The same for a pixel counted from the top left, as pictures are.
    pub fn from_top(record: &'a Record, position: usize, [x, y]: [i32; 2]) -> Self {
        Self::new(record, position, [x, record.framebuffer.height as i32 - 1 - y])
    }

    /// The last fragment that shows.
    pub fn top(&self) -> Option<&Fragment<'a>> {
        self.fragments.iter().rfind(|fragment| fragment.fate.shows())
    }

    fn in_scissor(&self, settings: &Settings) -> bool {
        !settings.is_enabled(Capability::ScissorTest)
            || settings.scissor.contains(self.pixel[0], self.pixel[1])
    }

    fn clear(&mut self, call: usize, segment_start: usize, settings: &Settings, buffers: Buffers) {
        let buffers = if self.in_scissor(settings) { buffers } else { Buffers::empty() };
        if buffers.contains(Buffers::DEPTH) && settings.depth_mask {
            self.result.depth = stored_depth(settings.clear_depth);
        }
        if buffers.contains(Buffers::STENCIL) {
            self.result.stencil = settings.stencil.write(settings.clear_stencil, self.result.stencil);
        }
        if buffers.contains(Buffers::COLOR) {
            self.write_color(settings.clear_color, settings);
            if settings.color_mask[..3] == [true; 3] {
                self.cleared = Some((call, self.result.color));
                self.unknown.clear();
                self.hide_earlier(Fate::Cleared(call));
                // An earlier frame's fragments are of no interest once they are gone.
                self.fragments
                    .drain(..self.fragments.partition_point(|fragment| fragment.call < segment_start));
                self.first_showing = self.fragments.len();
            }
        }
    }

    fn hide_earlier(&mut self, fate: Fate) {
        let showing =
            self.fragments[self.first_showing..].iter_mut().filter(|fragment| fragment.fate.shows());
        showing.for_each(|fragment| fragment.fate = fate);
        self.first_showing = self.fragments.len();
    }

    fn write_color(&mut self, color: Color, settings: &Settings) {
        let channels = if settings.framebuffer.alpha { 4 } else { 3 };
        for channel in (0..channels).filter(|&channel| settings.color_mask[channel]) {
            self.result.color[channel] = color_to_bytes(color)[channel];
        }
    }

    /// Finds the fragments of one draw. `sides` is scratch memory.
    fn rasterise(&mut self, call: usize, geometry: Geometry<'a>, sides: &mut Vec<u8>) {
        let (settings, viewport, pixel) = (&*geometry.draw.settings, geometry.draw.viewport(), self.pixel);
        let mut pipeline = Pipeline::new(geometry);
        let mut arrive = |piece: Piece, element: Option<Element>, face: Face, culled: bool| {
            if let Some(hit) = hit(&piece, pixel, viewport, settings) {
                self.arrive(shade(call, geometry, element, face, &hit, self.result), culled);
            }
        };
        if matches!(geometry.draw.content, Content::Bitmap(..)) {
            return pipeline.for_each_piece(|piece| arrive(piece, None, Face::Front, false));
        }
        let reach = Reach::new(pixel, settings);
        sides.clear();
        sides.extend(geometry.vertices().map(|vertex| reach.sides(pipeline.stage.clip(&vertex))));
        geometry.for_each_element(|element| {
            let misses =
                element.corners().iter().fold(!0, |common, &index| common & sides[index as usize]) != 0;
            if !misses || settings.is_enabled(Capability::LineStipple) {
                let (face, culled) = (pipeline.face(element), pipeline.is_culled(element));
                pipeline.pieces(element, &mut |piece| arrive(piece, Some(element), face, culled));
            }
        });
    }

    fn arrive(&mut self, fragment: Fragment<'a>, culled: bool) {
        let settings = &fragment.geometry.draw.settings;
        let fate = if culled { Fate::Culled } else { self.test_and_write(&fragment, settings) };
        if fate == Fate::Written && settings.color_mask[..3] == [true; 3] {
            self.hide_earlier(Fate::Overwritten(fragment.call));
        }
        self.fragments.push(Fragment { fate, after: self.result, ..fragment });
    }

    /// The per-fragment operations, in the order of figure 4.1.
    fn test_and_write(&mut self, fragment: &Fragment<'_>, settings: &Settings) -> Fate {
        let (test, reference) = settings.alpha_test;
        let byte = |alpha: f32| (alpha * 255.0).round();
        if !self.in_scissor(settings) {
            return Fate::Scissored;
        }
        if settings.is_enabled(Capability::AlphaTest) && !test.passes(byte(fragment.color.w), byte(reference))
        {
            return Fate::FailedAlpha;
        }
        let stencil_passes = !settings.tests_stencil() || settings.stencil.passes(self.result.stencil);
        let depth_passes =
            !settings.tests_depth() || settings.depth_test.passes(fragment.depth, self.result.depth);
        if settings.tests_stencil() {
            let action =
                settings.stencil.actions[if stencil_passes { 1 + usize::from(depth_passes) } else { 0 }];
            self.result.stencil = settings.stencil.update(action, self.result.stencil);
        }
        if !stencil_passes {
            return Fate::FailedStencil;
        }
        if !depth_passes {
            return Fate::FailedDepth;
        }
        if settings.tests_depth() && settings.depth_mask {
            self.result.depth = fragment.depth;
        }
        let blends = settings.is_enabled(Capability::Blend);
        let color = if blends {
            settings.blend.apply(fragment.color, color_from_bytes(self.result.color))
        } else {
            fragment.color
        };
        self.write_color(color, settings);
        match (settings.color_mask == [false; 4], blends) {
            (true, _) => Fate::Masked,
            (false, true) => Fate::Blended,
            (false, false) => Fate::Written,
        }
    }
}

/// Textures and fogs a fragment.
fn shade<'a>(
    call: usize,
    geometry: Geometry<'a>,
    element: Option<Element>,
    face: Face,
    hit: &Hit,
    before: Stored,
) -> Fragment<'a> {
    let (settings, interpolated) = (&geometry.draw.settings, hit.center);
    let color = clamp_color(interpolated.color);
    let texturing = settings.texture_in_use().and_then(|texture| {
        let at = vec2(interpolated.tex_coord.x, interpolated.tex_coord.y) / interpolated.tex_coord.w;
        let level_of_detail = texture.level_of_detail(hit.texture_steps[0], hit.texture_steps[1]);
        let texel = texture.sample(at, level_of_detail)?;
        Some(Texturing {
            at,
            level_of_detail,
            texel,
            result: settings.texture_environment.combine(color, texel, texture.format),
        })
    });
    let mut color = texturing.map_or(color, |texturing| texturing.result);
    if settings.is_enabled(Capability::Fog) {
        color = settings.fog.apply(color, interpolated.eye.z.abs());
    }
    let depth = stored_depth(hit.depth);
    Fragment {
        call,
        geometry,
        element,
        face,
        interpolated,
        depth,
        texturing,
        color,
        before,
        after: before,
        fate: Fate::Written,
    }
}

/// A depth as 24 bits hold it.
fn stored_depth(depth: f32) -> f32 {
    const STEPS: f64 = ((1 << 24) - 1) as f64;
    ((f64::from(depth) * STEPS).round() / STEPS) as f32
}

/// A box round a pixel, in normalised device coordinates, outside which nothing can cover it.
struct Reach {
    low: [f32; 2],
    high: [f32; 2],
}

impl Reach {
    fn new(pixel: [i32; 2], settings: &Settings) -> Self {
        let margin = 1.0 + settings.point_size.max(settings.line_width) / 2.0;
        let corner = |offset: f32| {
            let [x, y] = pixel.map(|at| at as f32 + 0.5 + offset);
            let device = settings.viewport.device_from_window([x, y, 0.0].into());
            [device.x, device.y]
        };
        Self { low: corner(-margin), high: corner(margin) }
    }

    /// A bit for each side of the box that `clip` is beyond. If all corners share one, they miss.
    #[inline]
    fn sides(&self, clip: Vector4<f32>) -> u8 {
        u8::from(clip.x < self.low[0] * clip.w)
            | u8::from(clip.x > self.high[0] * clip.w) << 1
            | u8::from(clip.y < self.low[1] * clip.w) << 2
            | u8::from(clip.y > self.high[1] * clip.w) << 3
    }
}
