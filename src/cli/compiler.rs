//! Asks this computer's compiler whether an exported program builds, since glstep accepts more than
//! a compiler does.

use std::io::{self, Seek, Write};
use std::process::Command;

use super::output::{self, Rendered};
use crate::lesson::{Standalone, standalone};
use crate::source::{Diagnostic, Sources, Span};

/// The language that a file's name asks for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Language {
    C,
    Cpp,
}

/// The compiler's first error.
struct Refusal {
    /// The line of the exported program, from 1.
    line: Option<usize>,
    message: String,
}

/// Fails, at the user's own line, if the compiler refuses `program`. Where there is no compiler, or
/// it lacks GLUT, it only says so.
pub(super) fn check(program: &Standalone, language: Language) -> Result<(), Rendered> {
    let (text, compiler) = (program.text(), language.compiler());
    let has_glut = || language.accepts(&standalone(&Sources::from_text("empty.c", "")).text());
    let refusal = match language.compile(&text) {
        Ok(None) => return Ok(()),
        Ok(Some(refusal)) if has_glut() => refusal,
        _ => {
            output::report(format_args!(
                "note: the program is not checked, as there is no `{compiler}` with GLUT's headers"
            ));
            return Ok(());
        }
    };
    let hint = if language == Language::C && Language::Cpp.accepts(&text) {
        "it compiles as C++, so name a .cpp file"
    } else {
        "glstep accepts more than a compiler does: change this line, or give --no-check"
    };
    let sources = program.sources();
    let span = refusal.line.and_then(|line| program.origin(line)).unwrap_or(Span::new(sources.main(), 0..0));
    let message = format!("`{compiler}` would refuse the exported program: {}", refusal.message);
    Err(Rendered::new(&Diagnostic::error(span, message).with_hint(hint), sources))
}

impl Language {
    fn compiler(self) -> &'static str {
        match self {
            Self::C => "cc",
            Self::Cpp => "c++",
        }
    }

    fn accepts(self, text: &str) -> bool {
        matches!(self.compile(text), Ok(None))
    }

    /// Has the compiler read `text`. Nothing is built or run.
    fn compile(self, text: &str) -> io::Result<Option<Refusal>> {
        let flags: &[&str] = match self {
            // An undeclared function may not link, and its floats would be passed wrongly.
            Self::C => &["-xc", "-Werror=implicit-function-declaration"],
            Self::Cpp => &["-xc++"],
        };
        let mut input = tempfile::tempfile()?;
        input.write_all(text.as_bytes())?;
        input.rewind()?;
        let mut command = Command::new(self.compiler());
        let result =
            command.args(flags).args(["-fsyntax-only", "-"]).env("LC_ALL", "C").stdin(input).output()?;
        Ok((!result.status.success()).then(|| first_error(&String::from_utf8_lossy(&result.stderr))))
    }
}

/// Reads lines such as `<stdin>:12:5: error: ...`. An error in a system header has its cause in the
/// next line that names the program.
fn first_error(log: &str) -> Refusal {
    let mut lines = log.lines().skip_while(|line| !line.contains("error: ")).peekable();
    let message =
        lines.peek().and_then(|line| line.split_once("error: ")).map_or(log, |(_, message)| message);
    let line = lines.find_map(|line| line.strip_prefix("<stdin>:")?.split(':').next()?.parse().ok());
    Refusal { line, message: message.to_owned() }
}
