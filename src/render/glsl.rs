//! Fits a program's own GLSL to the driver, and reads the driver's complaints about it.

use super::Dialect;
use crate::fixed::Stage;
use crate::program::GlslError;

/// `text` as it can follow the dialect's prelude, with every line where it was.
pub(super) fn adapt(text: &str, dialect: Dialect) -> Result<String, GlslError> {
    let mut adapted = String::new();
    for (number, line) in (1..).zip(text.split_inclusive('\n')) {
        let words: Vec<&str> =
            line.split([' ', '\t', '\r', '\n', '#']).filter(|word| !word.is_empty()).collect();
        adapted += match words[..] {
            ["version", "100" | "110" | "120", ..] => "\n",
            ["version", version, ..] if line.trim_start().starts_with('#') => {
                return Err(GlslError {
                    line: Some(number),
                    message: format!("glstep does not support #version {version}"),
                });
            }
            // Desktop GLSL 1.20 has no such statement.
            ["precision", ..] if dialect == Dialect::Desktop => {
                line.split_once(';').map_or(line, |(_, rest)| rest)
            }
            _ => line,
        };
    }
    // It is declared `mediump`, for which a software rasteriser computes slowly in half floats.
    Ok(if dialect == Dialect::Es {
        adapted.replace("gl_PointCoord", "glstep_widened(gl_PointCoord)")
    } else {
        adapted
    })
}

/// The first error in a compiler's log. Drivers write its place as `0:12(5):`, `0:12:` or `0(12) :`.
pub(super) fn first_error(log: &str, dialect: Dialect, stage: Stage) -> GlslError {
    let entry = log.lines().find(|entry| entry.to_lowercase().contains("error")).unwrap_or(log);
    let placed = entry.trim_start_matches("ERROR: ").strip_prefix('0').and_then(|rest| {
        let (place, message) = rest.split_once(": ")?;
        let number: usize = place.split([':', '(', ')']).nth(1)?.parse().ok()?;
        Some((number.checked_sub(dialect.prelude(stage).lines().count()), message))
    });
    let (line, message) = placed.unwrap_or((None, entry));
    GlslError { line, message: message.trim_start_matches("error: ").to_owned() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_line_in_each_vendors_log() {
        let line = Dialect::Es.prelude(Stage::Vertex).lines().count() + 7;
        for log in [
            format!("0:{line}(5): error: no x"),
            format!("ERROR: 0:{line}: no x"),
            format!("0({line}) : error: no x"),
        ] {
            assert_eq!(
                first_error(&log, Dialect::Es, Stage::Vertex),
                GlslError { line: Some(7), message: "no x".into() }
            );
        }
    }

    #[test]
    fn keeps_lines_where_they_were() {
        let text = "#version 100\r\nprecision mediump float; uniform float t;\nvoid main() {}";
        assert_eq!(adapt(text, Dialect::Desktop).unwrap(), "\n uniform float t;\nvoid main() {}");
        assert_eq!(adapt("\n#version 330 core\n", Dialect::Es).unwrap_err().line, Some(2));
    }
}
