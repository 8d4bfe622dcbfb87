//! GLUT's bitmap fonts, which are faces of the X Window System.

use cgmath::vec2;

use crate::fixed::{Bitmap, Pixels};

/// A `GLUT_BITMAP_*` font.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BitmapFont {
    /// `GLUT_BITMAP_8_BY_13`.
    Fixed8x13,
    /// `GLUT_BITMAP_9_BY_15`.
    Fixed9x15,
    /// `GLUT_BITMAP_TIMES_ROMAN_10`.
    TimesRoman10,
    /// `GLUT_BITMAP_TIMES_ROMAN_24`.
    TimesRoman24,
    /// `GLUT_BITMAP_HELVETICA_10`.
    Helvetica10,
    /// `GLUT_BITMAP_HELVETICA_12`.
    Helvetica12,
    /// `GLUT_BITMAP_HELVETICA_18`.
    Helvetica18,
}

struct Face {
    /// One line for each Latin-1 code, in hexadecimal: the width, then the rows from the bottom
    /// with the leftmost pixel in the highest bit. Empty rows at the top are left out.
    glyphs: &'static str,
    height: u32,
    /// The rows below the baseline.
    descent: u8,
}

impl BitmapFont {
    /// The glyph of a Latin-1 character. That of code 0 is empty.
    pub fn glyph(self, character: u8) -> Bitmap {
        let Face { glyphs, height, descent } = self.face();
        let line = glyphs.lines().nth(character.into()).filter(|_| character != 0).unwrap_or_default();
        let mut numbers =
            line.split_whitespace().map(|word| u32::from_str_radix(word, 16).expect("fonts are hexadecimal"));
        let width = numbers.next().unwrap_or(0);
        let rows = numbers.chain(std::iter::repeat(0)).take(height as usize);
        let bits = rows.flat_map(|row| (0..width).rev().map(move |bit| row >> bit & 1 == 1)).collect();
        Bitmap {
            width: width as usize,
            pixels: Pixels::Bits(bits),
            origin: vec2(0.0, descent.into()),
            advance: vec2(width as f32, 0.0),
        }
    }

    /// The distance between two lines of text, as `glutBitmapHeight` gives it.
    pub fn line_height(self) -> u32 {
        self.face().height
    }

    fn face(self) -> Face {
        let (glyphs, height, descent) = match self {
            Self::Fixed8x13 => (include_str!("data/fixed-8x13.txt"), 14, 3),
            Self::Fixed9x15 => (include_str!("data/fixed-9x15.txt"), 16, 4),
            Self::TimesRoman10 => (include_str!("data/times-10.txt"), 14, 4),
            Self::TimesRoman24 => (include_str!("data/times-24.txt"), 29, 7),
            Self::Helvetica10 => (include_str!("data/helvetica-10.txt"), 14, 3),
            Self::Helvetica12 => (include_str!("data/helvetica-12.txt"), 16, 4),
            Self::Helvetica18 => (include_str!("data/helvetica-18.txt"), 23, 5),
        };
        Face { glyphs, height, descent }
    }
}
