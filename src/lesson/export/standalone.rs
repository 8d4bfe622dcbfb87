//! Joins a program's files into one that a C compiler accepts.

use rustc_hash::FxHashSet;

use super::sketch;
use crate::edit::{Outline, TokenKind};
use crate::source::{FileId, Role, Sources};

/// Declares the calls that came after OpenGL 1.1, such as those for shaders.
const PROTOTYPES: &str = "#ifndef GL_GLEXT_PROTOTYPES\n#define GL_GLEXT_PROTOTYPES\n#endif\n";

/// A step, sketch or program as one GLUT program that draws the same picture. Its headers are
/// written out in place, its GLSL becomes strings, and a sketch is given a `main`.
pub fn standalone(sources: &Sources) -> String {
    let mut joiner = Joiner { sources: sources.clone(), included: FxHashSet::default(), code: String::new() };
    let mut shaders = String::new();
    for (id, file) in sources.files() {
        match &file.role {
            Role::Shader { variable } => shaders += &string_variable(variable, file.text()),
            Role::Setup | Role::Main => joiner.append(id),
            Role::Header => {}
        }
    }
    let code = sketch::program(&joiner.code).unwrap_or(joiner.code);
    format!("// Build with: cc FILE.c -lglut -lGLU -lGL -lm\n{PROTOTYPES}\n{shaders}{code}")
}

struct Joiner {
    sources: Sources,
    included: FxHashSet<FileId>,
    code: String,
}

impl Joiner {
    /// Adds a file, with each of its own headers in place of the first line that includes it.
    fn append(&mut self, file: FileId) {
        let outline = Outline::new(&self.sources, file);
        let text = outline.source().text();
        let mut done = 0;
        for pair in outline.tokens_in(0..text.len()).windows(2) {
            let (directive, quoted) = (pair[0], outline.text(pair[1].span));
            let is_include =
                directive.kind == TokenKind::Directive && outline.text(directive.span).ends_with("include");
            let name =
                quoted.strip_prefix('"').and_then(|name| name.strip_suffix('"')).filter(|_| is_include);
            // A name that is not found is the compiler's to look for.
            let Some(header) = name.and_then(|name| self.sources.include(name, file).ok()) else { continue };
            self.push(&text[done..directive.span.range().start]);
            done = pair[1].span.range().end;
            if self.included.insert(header) {
                self.append(header);
            }
        }
        self.push(&text[done..]);
        self.code.push('\n');
    }

    fn push(&mut self, text: &str) {
        self.code += &text.replace("\r\n", "\n").replace('\r', "\n");
    }
}

/// Defines `const char *variable` as `text`, a line at a time.
fn string_variable(variable: &str, text: &str) -> String {
    let lines: Vec<String> = text.split_inclusive('\n').map(string_literal).collect();
    let lines = if lines.is_empty() { string_literal("") } else { lines.join("\n    ") };
    format!("const char *{variable} =\n    {lines};\n\n")
}

fn string_literal(text: &str) -> String {
    let mut literal = String::from('"');
    for character in text.chars() {
        match character {
            '\n' => literal += "\\n",
            // Two question marks would start a trigraph.
            '?' if literal.ends_with('?') => literal += "\\?",
            '"' | '\\' => literal.extend(['\\', character]),
            _ if character.is_ascii_control() => literal += &format!("\\{:03o}", u32::from(character)),
            _ => literal.push(character),
        }
    }
    literal + "\""
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn glsl_stays_text_in_its_string() {
        assert_eq!(string_literal("a\"; \\ ??/ \t1 光\n"), r#""a\"; \\ ?\?/ \0111 光\n""#);
    }
}
