//! The renderer, and the canvases whose textures the window shows.

use crate::program::Record;
use crate::render::{Canvas, Context, RenderError, Renderer, Screen};

pub struct Pictures {
    pub renderer: Renderer,
    /// The running program's framebuffer, which stepping back must not disturb.
    live: Canvas,
    stepped: Canvas,
    target: Canvas,
    /// Where exercises are judged.
    unseen: Canvas,
}

impl Pictures {
    pub fn new(context: &Context) -> Self {
        let (live, stepped, target, unseen) = Default::default();
        Self { renderer: Renderer::new(context), live, stepped, target, unseen }
    }

    pub fn live(&mut self) -> Screen<'_> {
        Screen { renderer: &mut self.renderer, canvas: &mut self.live }
    }

    pub fn unseen(&mut self) -> Screen<'_> {
        Screen { renderer: &mut self.renderer, canvas: &mut self.unseen }
    }

    /// A texture of what the first `position` calls of `record` have drawn.
    pub fn camera(&mut self, record: &Record, position: usize) -> Result<u32, RenderError> {
        let canvas = if position < record.len() { &mut self.stepped } else { &mut self.live };
        canvas.draw_until(&mut self.renderer, record, position)?;
        Ok(canvas.texture().unwrap_or_default())
    }

    /// A texture of an exercise's target.
    pub fn target(&mut self, record: &Record) -> Result<u32, RenderError> {
        self.target.draw(&mut self.renderer, record)?;
        Ok(self.target.texture().unwrap_or_default())
    }
}
