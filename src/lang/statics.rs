//! The objects that exist before a program starts: globals, static variables and literals.

/// Every such object. The one at index `i` is at [`Memory::static_object(i)`](super::Memory).
#[derive(Debug, Default)]
pub(super) struct Statics {
    pub objects: Vec<StaticObject>,
    pub shapes: Vec<Shape>,
}

#[derive(Debug)]
pub(super) struct StaticObject {
    pub size: usize,
    /// Its first bytes. The rest are zero.
    pub image: Vec<u8>,
    pub identity: Identity,
}

impl StaticObject {
    /// Its name, if it is a variable.
    pub fn name(&self) -> Option<&str> {
        match &self.identity {
            Identity::Variable { name, .. } => Some(name),
            Identity::Literal => None,
        }
    }
}

/// How to recognise an object in an edited version of the program.
#[derive(Debug)]
pub(super) enum Identity {
    /// By its bytes.
    Literal,
    /// By its name, if its declaration is the same.
    Variable { name: String, declaration: u64, shape: usize },
}

/// As much of a type as is needed to find the pointers in a value.
#[derive(Debug, Default)]
pub(super) struct Shape {
    pub size: usize,
    /// A hash of the type's layout.
    pub layout: u64,
    pub parts: Parts,
}

/// What a [`Shape`] is made of. Other shapes are named by their index.
#[derive(Debug, Default)]
pub(super) enum Parts {
    /// No pointers.
    #[default]
    Plain,
    /// A pointer to values of a shape.
    Pointer(usize),
    /// A pointer to something of the host's, which means nothing to another run.
    Handle,
    /// Elements of a shape.
    Array(usize),
    /// Offsets and shapes of fields.
    Fields(Vec<(usize, usize)>),
}
