//! Runs a program or a sketch: binds GL, GLU and GLUT names to calls, keeps the event loop and the
//! virtual clock, and records each frame.

pub mod api;
mod arrays;
mod buffers;
mod carry;
mod clock;
mod device;
mod event;
mod history;
mod leftovers;
pub mod limits;
mod lists;
mod menus;
mod pixels;
mod record;
mod recorder;
mod runtime;
mod segment;
mod selection;
mod session;
mod shaders;
mod shape_cache;
mod window;

use std::sync::Arc;

pub use device::{Device, NoDevice};
pub use event::{Button, Event, Key, Modifiers};
pub use menus::{Menu, MenuAction, MenuId, MenuItem, Menus};
pub use record::{CallRef, Record};
pub use segment::{Cause, Entry, Outcome, Scope, Segment};
pub use session::{Options, Pace, Session, Status};
pub use shaders::GlslError;
pub use window::{DisplayMode, Size};

use crate::lang::{self, Executable, Kind, Site, SiteId};
use crate::source::{Diagnostic, Sources, Span};

/// A compiled program or sketch, with the text that it was compiled from. Cloning is cheap.
#[derive(Clone)]
pub struct Program {
    executable: Arc<Executable>,
    sources: Arc<Sources>,
}

impl Program {
    /// Compiles `sources`, to which the headers that they include are added.
    pub fn compile(sources: &mut Sources) -> Result<Self, Diagnostic> {
        let executable = Arc::new(lang::compile(sources, api::table())?);
        Ok(Self { executable, sources: Arc::new(sources.clone()) })
    }

    /// The text that its spans refer to.
    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    /// Whether it is bare statements, not a program with `main`.
    pub fn is_sketch(&self) -> bool {
        self.executable.kind() == Kind::Sketch
    }

    /// Where the program's own function `name` is defined.
    pub fn definition(&self, name: &str) -> Option<Span> {
        let (_, span) = self.executable.describe(self.executable.find(name)?)?;
        self.sources.files().any(|(file, _)| file == span.file).then_some(span)
    }

    /// One call in the source.
    pub fn site(&self, id: SiteId) -> &Site {
        self.executable.site(id)
    }

    /// Every call in the source, whether or not it is ever made.
    pub fn sites(&self) -> &[Site] {
        self.executable.sites()
    }
}
