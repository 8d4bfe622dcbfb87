//! Numeric literals, and writing a new value in the style of the old.

use super::{Edit, Outline};
use crate::source::Span;

/// Whether a literal may be given a value between two integers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fraction {
    /// It has a point already, or it initialises a `float` or `double`.
    Allowed,
    /// It is an integer that is passed or assigned to something whose type is not seen here.
    Possible,
    /// It is an integer that counts, indexes or divides, as in `1/2`.
    Never,
}

/// A numeric literal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Number {
    /// Its text, with its sign.
    pub span: Span,
    /// Its value, with its sign.
    pub value: f64,
    /// Whether it must stay an integer.
    pub fraction: Fraction,
}

/// The parts of a literal's text.
struct Spelling<'a> {
    negative: bool,
    /// `0x` or `0X`, if it is hexadecimal.
    prefix: &'a str,
    digits: &'a str,
    suffix: &'a str,
}

impl<'a> Spelling<'a> {
    fn of(text: &'a str) -> Self {
        let unsigned = text.trim_start_matches(['-', '+']).trim_start();
        let hexadecimal = unsigned.starts_with("0x") || unsigned.starts_with("0X");
        let (prefix, rest) = unsigned.split_at(if hexadecimal { 2 } else { 0 });
        let suffixes = if hexadecimal { "uUlL" } else { "uUlLfFdD" };
        let digits = rest.trim_end_matches(|letter| suffixes.contains(letter));
        Self { negative: text.starts_with('-'), prefix, digits, suffix: &rest[digits.len()..] }
    }

    fn has_point(&self) -> bool {
        self.prefix.is_empty() && self.digits.contains(['.', 'e', 'E'])
    }

    fn is_real(&self) -> bool {
        self.has_point() || self.suffix.contains(['f', 'F', 'd', 'D'])
    }

    fn value(&self) -> Option<f64> {
        let magnitude = match self.digits {
            digits if self.is_real() => digits.parse().ok()?,
            digits if !self.prefix.is_empty() => u64::from_str_radix(digits, 16).ok()? as f64,
            digits => u64::from_str_radix(digits, if digits.starts_with('0') { 8 } else { 10 }).ok()? as f64,
        };
        Some(if self.negative { -magnitude } else { magnitude })
    }

    /// The digits of a real number, as short as single precision allows.
    fn real_digits(&self, magnitude: f64) -> String {
        let shortest = (magnitude as f32).to_string();
        let (whole, decimals) = shortest.split_once('.').unwrap_or((&shortest, ""));
        let padded = self.digits.split_once('.').map(|parts| parts.1).filter(|old| old.ends_with('0'));
        let places = padded.map_or(usize::from(self.has_point()), str::len).max(decimals.len());
        let bare_point = self.digits.starts_with('.') && whole == "0";
        let point = if places == 0 { "" } else { "." };
        format!("{}{point}{decimals:0<places$}", if bare_point { "" } else { whole })
    }

    fn write(&self, value: f64, fraction: Fraction) -> String {
        let value = if fraction == Fraction::Never { value.round() } else { value };
        let (whole, width) = (value.abs() as u64, self.digits.len());
        let digits = match self.prefix {
            "" if fraction == Fraction::Never => whole.to_string(),
            "" => self.real_digits(value.abs()),
            _ if self.digits.contains(char::is_lowercase) => format!("{whole:0width$x}"),
            _ => format!("{whole:0width$X}"),
        };
        format!("{}{}{digits}{}", if value < 0.0 { "-" } else { "" }, self.prefix, self.suffix)
    }
}

impl Number {
    /// Reads the literal `text`. If it is a plain integer, `context` says what its place allows.
    pub(super) fn read(span: Span, text: &str, context: impl FnOnce() -> Fraction) -> Option<Self> {
        let spelling = Spelling::of(text);
        let fraction = if spelling.is_real() {
            Fraction::Allowed
        } else if spelling.prefix.is_empty() && spelling.suffix.is_empty() {
            context()
        } else {
            Fraction::Never
        };
        Some(Self { span, value: spelling.value()?, fraction })
    }
}

impl Outline {
    /// Gives `number` a new value, keeping its suffix and its point, or its lack of one. The value
    /// is rounded where the literal must stay an integer.
    pub fn set_number(&self, number: &Number, value: f64) -> Edit {
        let value = if (value as f32).is_finite() { value } else { number.value };
        let text = Spelling::of(self.text(number.span)).write(value, number.fraction);
        // `a-1` must not become `a--1`.
        let joins = text.starts_with('-') && self.source().text()[..number.span.range().start].ends_with('-');
        Edit::replace(number.span, if joins { format!(" {text}") } else { text })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::{FileId, Sources};

    #[test]
    fn a_number_keeps_its_style() {
        for (before, value, after) in [
            ("f(1.0f);", 2.0, "f(2.0f);"),
            ("f(1.0f);", 0.1 + 0.2, "f(0.3f);"),
            ("f(0.50);", 0.7, "f(0.70);"),
            ("f(.5);", -0.25, "f(-.25);"),
            ("f(-90);", 45.0, "f(45);"),
            ("f(- 90);", -0.0, "f(0);"),
            ("f(1);", 1.5, "f(1.5);"),
            ("gl.f(90f);", 45.0, "gl.f(45f);"),
            ("f(1e3);", 20.0, "f(20.0);"),
            ("f(0x00FF);", 171.0, "f(0x00AB);"),
            ("f(3u);", 4.4, "f(4u);"),
            ("f(1/n);", 2.6, "f(3/n);"),
            ("f((i + 1) / n);", 2.6, "f((i + 3) / n);"),
            ("f(a[1]);", 2.2, "f(a[2]);"),
            ("int n = 1;", 2.2, "int n = 2;"),
            ("GLfloat a[] = {1, b};", 0.5, "GLfloat a[] = {0.5, b};"),
            ("f(a-1);", -2.0, "f(a- -2);"),
            ("f(a - 1);", 2.0, "f(a - 2);"),
            ("#define R -0.5f // radius\n", 0.25, "#define R 0.25f // radius\n"),
            ("f(1.5);", f64::NAN, "f(1.5);"),
        ] {
            let mut sources = Sources::from_text("a.c", before);
            let outline = Outline::new(&sources, FileId(0));
            Edit::apply_all(vec![outline.set_number(&outline.numbers[0], value)], &mut sources);
            assert_eq!(sources[FileId(0)].text(), after);
        }
    }

    #[test]
    fn numbers_are_read_as_c_reads_them() {
        let outline = Outline::new(&Sources::from_text("a.c", "f(010, 0x1f, -2.5e1f, 0, x-3);"), FileId(0));
        let values: Vec<f64> = outline.numbers.iter().map(|number| number.value).collect();
        assert_eq!(values, [8.0, 31.0, -25.0, 0.0, 3.0]);
    }
}
