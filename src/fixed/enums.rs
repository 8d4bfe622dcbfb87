//! Typed forms of OpenGL's enums. Their names and values come from the registry.

use super::registry;

/// A Rust enum that stands for a set of `GLenum` values.
pub trait GlEnum: Copy + PartialEq + 'static {
    /// Every value, with its C name and number.
    const TABLE: &'static [(Self, &'static str, u32)];

    /// The value with this number, if it is in the set.
    fn from_gl(number: u32) -> Option<Self> {
        Self::TABLE.iter().find(|row| row.2 == number).map(|row| row.0)
    }

    /// The number that C code passes.
    fn to_gl(self) -> u32;

    /// The name that C code uses, such as `GL_MODELVIEW`.
    fn name(self) -> &'static str;

    /// Every value.
    fn all() -> impl Iterator<Item = Self> {
        Self::TABLE.iter().map(|row| row.0)
    }
}

/// Declares a [`GlEnum`] from rows of `Variant = REGISTRY_NAME`.
macro_rules! gl_enum {
    ($(#[$doc:meta])* $name:ident { $($variant:ident = $constant:ident),+ $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum $name {
            $(#[doc = concat!("`GL_", stringify!($constant), "`")] $variant),+
        }

        impl GlEnum for $name {
            const TABLE: &'static [(Self, &'static str, u32)] =
                &[$((Self::$variant, concat!("GL_", stringify!($constant)), registry::$constant)),+];

            fn to_gl(self) -> u32 {
                Self::TABLE[self as usize].2
            }

            fn name(self) -> &'static str {
                Self::TABLE[self as usize].1
            }
        }
    };
}

gl_enum! {
    /// How vertices are joined.
    Primitive {
        Points = POINTS, Lines = LINES, LineLoop = LINE_LOOP, LineStrip = LINE_STRIP,
        Triangles = TRIANGLES, TriangleStrip = TRIANGLE_STRIP, TriangleFan = TRIANGLE_FAN,
        Quads = QUADS, QuadStrip = QUAD_STRIP, Polygon = POLYGON,
    }
}
