//! An offscreen framebuffer that holds a program's picture.

use gl::types::{GLenum, GLint, GLuint};
use image::RgbImage;

use super::textures::{DriverTexture, set_sampling};
use super::{Limits, RenderError, Renderer, Shading, driver_state};
use crate::fixed::{Buffers, Content, Draw, Framebuffer, Rect, Scene, Settings};
use crate::program::Record;

/// A framebuffer object, with a texture for its colours.
struct Target {
    format: Framebuffer,
    framebuffer: GLuint,
    color: DriverTexture,
    renderbuffers: Vec<GLuint>,
}

impl Target {
    fn new(format: Framebuffer, limits: &Limits) -> Result<Self, RenderError> {
        let (width, height) = (format.width as i32, format.height as i32);
        let channels = if format.alpha { gl::RGBA } else { gl::RGB };
        let storage: &[(GLenum, &[GLenum])] = match format.buffers {
            Buffers::COLOR => &[],
            _ if limits.depth24_stencil8 => {
                &[(gl::DEPTH24_STENCIL8, &[gl::DEPTH_ATTACHMENT, gl::STENCIL_ATTACHMENT])]
            }
            buffers if !buffers.contains(Buffers::STENCIL) => {
                &[(gl::DEPTH_COMPONENT16, &[gl::DEPTH_ATTACHMENT])]
            }
            _ => &[
                (gl::DEPTH_COMPONENT16, &[gl::DEPTH_ATTACHMENT]),
                (gl::STENCIL_INDEX8, &[gl::STENCIL_ATTACHMENT]),
            ],
        };
        let mut target = Self {
            format,
            framebuffer: 0,
            color: DriverTexture::new(),
            renderbuffers: vec![0; storage.len()],
        };
        set_sampling(gl::LINEAR, gl::LINEAR, [gl::CLAMP_TO_EDGE; 2]);
        // SAFETY: the context is current, there is room for each name, and null asks for no pixels.
        let status = unsafe {
            gl::TexImage2D(
                gl::TEXTURE_2D,
                0,
                channels as GLint,
                width,
                height,
                0,
                channels,
                gl::UNSIGNED_BYTE,
                std::ptr::null(),
            );
            gl::GenFramebuffers(1, &mut target.framebuffer);
            target.bind();
            gl::FramebufferTexture2D(
                gl::FRAMEBUFFER,
                gl::COLOR_ATTACHMENT0,
                gl::TEXTURE_2D,
                target.color.0,
                0,
            );
            for (name, &(kind, attachments)) in target.renderbuffers.iter_mut().zip(storage) {
                gl::GenRenderbuffers(1, name);
                gl::BindRenderbuffer(gl::RENDERBUFFER, *name);
                gl::RenderbufferStorage(gl::RENDERBUFFER, kind, width, height);
                attachments.iter().for_each(|&at| {
                    gl::FramebufferRenderbuffer(gl::FRAMEBUFFER, at, gl::RENDERBUFFER, *name)
                });
            }
            gl::CheckFramebufferStatus(gl::FRAMEBUFFER)
        };
        if status == gl::FRAMEBUFFER_COMPLETE {
            Ok(target)
        } else {
            Err(RenderError::Framebuffer(format.width, format.height))
        }
    }

    fn bind(&self) {
        // SAFETY: the context is current.
        unsafe { gl::BindFramebuffer(gl::FRAMEBUFFER, self.framebuffer) }
    }
}

impl Drop for Target {
    fn drop(&mut self) {
        // SAFETY: the context is current, and each list has as many names as GL is told.
        unsafe {
            gl::DeleteFramebuffers(1, &self.framebuffer);
            gl::DeleteRenderbuffers(self.renderbuffers.len() as i32, self.renderbuffers.as_ptr());
        }
    }
}

/// How much of which record a canvas holds.
#[derive(Clone, Copy, PartialEq)]
struct Progress {
    surface: u64,
    shading: Shading,
    /// The last segment drawn, and how many of its calls.
    reached: (u64, u32),
    /// Whether that is part-way through a primitive, which cannot be gone on from.
    partial: bool,
}

/// A picture that is drawn off the screen. Like a real framebuffer, it goes on from what it holds
/// when it is given a later frame of the same run. Drawing leaves the driver in its default state.
#[derive(Default)]
pub struct Canvas {
    target: Option<Target>,
    progress: Option<Progress>,
    /// Why it could not get that far. It is not tried again for the same run.
    failure: Option<RenderError>,
}

impl Canvas {
    /// Draws the whole of `record`.
    pub fn draw(&mut self, renderer: &mut Renderer, record: &Record) -> Result<(), RenderError> {
        self.draw_until(renderer, record, record.len())
    }

    /// Draws what the first `position` calls of `record` have drawn. If the canvas holds just
    /// that already, it does nothing.
    pub fn draw_until(
        &mut self,
        renderer: &mut Renderer,
        record: &Record,
        position: usize,
    ) -> Result<(), RenderError> {
        let begun = record.segments().filter(|&(first, _)| first < position || position >= record.len());
        let parts: Vec<_> = begun
            .map(|(first, segment)| (segment, (position - first).min(segment.entries.len()) as u32))
            .collect();
        let last_draw = parts
            .last()
            .and_then(|(segment, calls)| Some((segment.scene.draws_until(*calls).last()?, *calls)));
        let goal = Progress {
            surface: record.surface,
            shading: renderer.shading,
            reached: parts.last().map_or((0, 0), |(segment, calls)| (segment.id, *calls)),
            partial: last_draw.is_some_and(|(draw, calls)| {
                calls < draw.calls.end || matches!(draw.content, Content::Immediate { ended: false, .. })
            }),
        };
        let continues = |held: &Progress| {
            (held.surface, held.shading) == (goal.surface, goal.shading) && held.reached <= goal.reached
        };
        let held = self.progress.replace(goal).filter(continues);
        if held == Some(goal) || (held.is_some() && self.failure.is_some()) {
            return self.failure.clone().map_or(Ok(()), Err);
        }
        let held = held.filter(|held| !held.partial);
        let blank = held.is_none().then(|| record.initial_depth());
        let (held_segment, held_calls) = held.map_or((0, 0), |held| held.reached);
        let result = self.paint(renderer, record.framebuffer, blank, |renderer| {
            for &(segment, calls) in parts.iter().filter(|(segment, _)| segment.id >= held_segment) {
                let (scene, site) =
                    (&segment.scene, |call: u32| record.program.site(segment.entries[call as usize].site));
                let done = if segment.id == held_segment { scene.draws_until(held_calls).len() } else { 0 };
                renderer.draw(scene, &scene.draws_until(calls)[done..], calls).map_err(
                    |error| match error {
                        RenderError::TooSlow(_) => RenderError::TooSlow(Some(
                            record.program.sources().place(site(renderer.call).span),
                        )),
                        other => other,
                    },
                )?;
            }
            Ok(())
        });
        self.failure = result.clone().err();
        result
    }

    /// Draws lists of draws on a blank framebuffer, each with the scene that holds its vertices and
    /// the number of that scene's calls to go by. They can be altered copies, such as for another camera.
    pub fn draw_scenes<'a>(
        &mut self,
        renderer: &mut Renderer,
        format: Framebuffer,
        scenes: impl IntoIterator<Item = (&'a Scene, &'a [Draw], u32)>,
    ) -> Result<(), RenderError> {
        self.progress = None;
        self.paint(renderer, format, Some(1.0), |renderer| {
            scenes.into_iter().try_for_each(|(scene, draws, calls)| renderer.draw(scene, draws, calls))
        })
    }

    /// Runs `paint` on a target of `format`, which is first cleared if there is a `blank` depth.
    fn paint(
        &mut self,
        renderer: &mut Renderer,
        format: Framebuffer,
        blank: Option<f32>,
        paint: impl FnOnce(&mut Renderer) -> Result<(), RenderError>,
    ) -> Result<(), RenderError> {
        let limits = renderer.limits;
        renderer.start_picture();
        driver_state::prepare(&limits);
        let target = self
            .target
            .take()
            .filter(|target| target.format == format)
            .map_or_else(|| Target::new(format, &limits), Ok);
        let result = target.and_then(|target| {
            self.target.insert(target).bind();
            if let Some(depth) = blank {
                let mut settings = Settings::new(format);
                settings.clear_depth = depth;
                driver_state::clear(&settings, Buffers::all(), &limits);
            }
            paint(renderer)
        });
        driver_state::restore(&limits);
        result
    }

    /// The driver's name for the texture that holds the picture, bottom row first. Its alpha is
    /// the framebuffer's, so show it without blending.
    pub fn texture(&self) -> Option<GLuint> {
        self.target.as_ref().map(|target| target.color.0)
    }

    /// The size and buffers of the picture.
    pub fn format(&self) -> Option<Framebuffer> {
        self.target.as_ref().map(|target| target.format)
    }

    /// The pixels in `rect`, in rows from the bottom. Those outside the picture are zero.
    pub fn read(&self, rect: Rect) -> Vec<[u8; 4]> {
        let mut pixels = vec![[0; 4]; rect.area()];
        if let Some(target) = self.target.as_ref().filter(|_| !pixels.is_empty()) {
            target.bind();
            // SAFETY: the context is current, and there are four bytes for each pixel that is read.
            unsafe {
                gl::ReadPixels(
                    rect.x,
                    rect.y,
                    rect.width,
                    rect.height,
                    gl::RGBA,
                    gl::UNSIGNED_BYTE,
                    pixels.as_mut_ptr().cast(),
                );
                gl::BindFramebuffer(gl::FRAMEBUFFER, 0);
            }
        }
        pixels
    }

    /// The picture as it is seen: opaque, and top row first.
    pub fn picture(&self) -> RgbImage {
        let Some(format) = self.format() else { return RgbImage::default() };
        let pixels = self.read(format.rect());
        let rows = pixels.chunks(format.width as usize).rev();
        let bytes: Vec<[u8; 3]> = rows.flatten().map(|&[red, green, blue, _]| [red, green, blue]).collect();
        RgbImage::from_raw(format.width, format.height, bytes.into_flattened()).unwrap_or_default()
    }

    /// Waits until the driver has drawn all that it was given.
    pub fn finish(&self) {
        // SAFETY: the context is current.
        unsafe { gl::Finish() }
    }
}
