//! The formatting of `printf`.

use crate::lang::limits::{MAX_FIELD_WIDTH, MAX_TEXT_BYTES};
use crate::lang::{Fault, Memory, Pointer, Scalar, Value};

/// The arguments that a function received through `...`.
pub(super) struct Rest(pub Pointer);

impl Rest {
    pub fn next(&mut self, memory: &Memory) -> Result<Value, Fault> {
        let value = memory.load(self.0, Scalar::U64);
        self.0 = self.0.offset(size_of::<Value>() as isize);
        value.ok_or_else(|| Fault::new("the format needs more arguments than it is given"))
    }
}

/// Takes the bytes that are in `set` off the front of `text`.
pub(super) fn take<'a>(text: &mut &'a [u8], set: &[u8]) -> &'a [u8] {
    let (taken, rest) = text.split_at(text.iter().take_while(|byte| set.contains(byte)).count());
    *text = rest;
    taken
}

/// Takes a decimal number off the front of `text`.
pub(super) fn take_number(text: &mut &[u8]) -> Option<usize> {
    let digits = take(text, b"0123456789").iter().map(|digit| usize::from(digit - b'0'));
    digits.reduce(|number, digit| number.saturating_mul(10).saturating_add(digit))
}

/// Takes a length such as `ll` off the front of `text`, and gives the integer type that it names.
pub(super) fn take_length(text: &mut &[u8]) -> Scalar {
    if let Some(rest) = text.strip_prefix(b"I64") {
        *text = rest;
        return Scalar::I64;
    }
    match take(text, b"hlLzjt") {
        b"" => Scalar::I32,
        b"h" => Scalar::I16,
        b"hh" => Scalar::I8,
        _ => Scalar::I64,
    }
}

/// What `printf` prints for `format` and the `arguments` that follow it.
pub(super) fn format(mut format: &[u8], arguments: Pointer, memory: &Memory) -> Result<Vec<u8>, Fault> {
    let mut arguments = Rest(arguments);
    let mut output = Vec::new();
    while let Some(percent) = format.iter().position(|&byte| byte == b'%') {
        output.extend_from_slice(&format[..percent]);
        let written = &format[percent..];
        format = &written[1..];
        let conversion = Conversion::parse(&mut format, &mut || arguments.next(memory))?;
        match conversion.letter {
            b'%' => output.push(b'%'),
            letter if b"diuoxXpcsfFeEgG".contains(&letter) => {
                // Printing is for people, so a missing argument is shown rather than fatal.
                let Ok(value) = arguments.next(memory) else {
                    output.extend_from_slice(b"(missing)");
                    continue;
                };
                conversion.write(value, memory, &mut output)?;
            }
            _ => output.extend_from_slice(&written[..written.len() - format.len()]),
        }
        if output.len() > MAX_TEXT_BYTES {
            return Err(Fault::new(format!(
                "this prints more than the limit of {} MiB",
                MAX_TEXT_BYTES >> 20
            )));
        }
    }
    output.extend_from_slice(format);
    Ok(output)
}

/// One `%` and what follows it.
struct Conversion<'a> {
    flags: &'a [u8],
    /// Negative to align left.
    width: i64,
    precision: Option<usize>,
    length: Scalar,
    letter: u8,
}

impl<'a> Conversion<'a> {
    fn parse(text: &mut &'a [u8], argument: &mut dyn FnMut() -> Result<Value, Fault>) -> Result<Self, Fault> {
        let mut number = |text: &mut &[u8]| -> Result<i64, Fault> {
            let number = match take(text, b"*") {
                b"" => i64::try_from(take_number(text).unwrap_or(0)).unwrap_or(i64::MAX),
                _ => (argument()?.as_int() as i32).into(),
            };
            if number.unsigned_abs() > MAX_FIELD_WIDTH as u64 {
                return Err(Fault::new(format!(
                    "this width or precision is over the limit of {MAX_FIELD_WIDTH}"
                )));
            }
            Ok(number)
        };
        let flags = take(text, b"-+ #0'");
        let width = number(text)?;
        let precision = if take(text, b".").is_empty() { None } else { usize::try_from(number(text)?).ok() };
        let length = take_length(text);
        let letter = text.split_off_first().copied().unwrap_or(0);
        Ok(Self {
            flags,
            width: if flags.contains(&b'-') { -width.abs() } else { width },
            precision,
            length,
            letter,
        })
    }

    fn has(&self, flag: u8) -> bool {
        self.flags.contains(&flag)
    }

    fn write(&self, value: Value, memory: &Memory, output: &mut Vec<u8>) -> Result<(), Fault> {
        match self.letter {
            b'c' => self.pad("", &[value.as_int() as u8], false, output),
            b's' => {
                let bytes = if value == Value::VOID { b"(null)" } else { memory.rest(value.as_pointer())? };
                let len = bytes
                    .iter()
                    .take(self.precision.unwrap_or(usize::MAX))
                    .take_while(|&&byte| byte != 0)
                    .count();
                self.pad("", &bytes[..len], false, output);
            }
            b'p' if value == Value::VOID => self.pad("", b"(nil)", false, output),
            b'p' => self.pad("0x", format!("{:x}", value.0).as_bytes(), false, output),
            b'd' | b'i' | b'u' | b'o' | b'x' | b'X' => self.integer(value, output),
            _ => self.float(value.as_float(), output),
        }
        Ok(())
    }

    fn sign(&self, negative: bool) -> &'static str {
        match (negative, self.has(b'+'), self.has(b' ')) {
            (true, ..) => "-",
            (_, true, _) => "+",
            (.., true) => " ",
            _ => "",
        }
    }

    fn integer(&self, value: Value, output: &mut Vec<u8>) {
        let signed = self.length.decode(value.0).as_int();
        let unsigned = value.0 & u64::MAX >> (64 - 8 * self.length.size());
        let marked = |prefix| if self.has(b'#') && unsigned != 0 { prefix } else { "" };
        let least = self.precision.unwrap_or(1);
        let (prefix, digits) = match self.letter {
            b'u' => ("", format!("{unsigned:0least$}")),
            b'o' => ("", format!("{:0>least$}", format!("{}{unsigned:o}", marked("0")))),
            b'x' => (marked("0x"), format!("{unsigned:0least$x}")),
            b'X' => (marked("0X"), format!("{unsigned:0least$X}")),
            _ => (self.sign(signed < 0), format!("{:0least$}", signed.unsigned_abs())),
        };
        let digits = if least == 0 && unsigned == 0 { "" } else { &digits };
        self.pad(prefix, digits.as_bytes(), self.precision.is_none(), output);
    }

    fn float(&self, number: f64, output: &mut Vec<u8>) {
        let (magnitude, precision) = (number.abs(), self.precision.unwrap_or(6));
        let mut text = match self.letter.to_ascii_lowercase() {
            _ if number.is_nan() => "nan".to_owned(),
            _ if number.is_infinite() => "inf".to_owned(),
            b'f' => self.join(format!("{magnitude:.precision$}"), None),
            b'e' => {
                let (digits, exponent) = scientific(magnitude, precision);
                self.join(digits, Some(exponent))
            }
            _ => self.general(magnitude, precision.max(1)),
        };
        if self.letter.is_ascii_uppercase() {
            text.make_ascii_uppercase();
        }
        self.pad(self.sign(number.is_sign_negative()), text.as_bytes(), number.is_finite(), output);
    }

    /// `%g`: the shorter form, without trailing zeros.
    fn general(&self, magnitude: f64, significant: usize) -> String {
        let (mut digits, exponent) = scientific(magnitude, significant - 1);
        let is_plain = (-4..significant as i32).contains(&exponent);
        if is_plain {
            digits = format!("{magnitude:.*}", (significant as i32 - 1 - exponent) as usize);
        }
        if digits.contains('.') && !self.has(b'#') {
            digits.truncate(digits.trim_end_matches('0').trim_end_matches('.').len());
        }
        self.join(digits, (!is_plain).then_some(exponent))
    }

    fn join(&self, mut digits: String, exponent: Option<i32>) -> String {
        if self.has(b'#') && !digits.contains('.') {
            digits.push('.');
        }
        digits + &exponent.map(|exponent| format!("e{exponent:+03}")).unwrap_or_default()
    }

    fn pad(&self, prefix: &str, body: &[u8], zeros_allowed: bool, output: &mut Vec<u8>) {
        let missing = (self.width.unsigned_abs() as usize).saturating_sub(prefix.len() + body.len());
        let (before, zeros, after) = match self.width {
            ..0 => (0, 0, missing),
            _ if zeros_allowed && self.has(b'0') => (0, missing, 0),
            _ => (missing, 0, 0),
        };
        output.resize(output.len() + before, b' ');
        output.extend_from_slice(prefix.as_bytes());
        output.resize(output.len() + zeros, b'0');
        output.extend_from_slice(body);
        output.resize(output.len() + after, b' ');
    }
}

/// The digits and the exponent of `number`, with `decimals` digits after the point.
fn scientific(number: f64, decimals: usize) -> (String, i32) {
    let text = format!("{number:.decimals$e}");
    let (digits, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    (digits.to_owned(), exponent.parse().unwrap_or(0))
}
