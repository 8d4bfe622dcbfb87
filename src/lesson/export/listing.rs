//! Code that remembers which of the user's lines each of its own comes from.

use crate::source::Span;

/// Whole lines of code.
#[derive(Default)]
pub(super) struct Listing {
    lines: Vec<Line>,
}

struct Line {
    text: String,
    /// There is none for a line that glstep wrote.
    origin: Option<Span>,
}

impl Listing {
    /// Adds the lines of `text`. `origin` is given the index of each in `text`.
    pub fn push(&mut self, text: &str, origin: impl Fn(usize) -> Option<Span>) {
        let lines = text.lines().enumerate();
        self.lines.extend(lines.map(|(index, text)| Line { text: text.to_owned(), origin: origin(index) }));
    }

    /// Adds lines of glstep's own.
    pub fn write(&mut self, text: &str) {
        self.push(text, |_| None);
    }

    pub fn append(&mut self, other: Self) {
        self.lines.extend(other.lines);
    }

    /// Without blank lines at either end.
    pub fn trimmed(mut self) -> Self {
        let is_blank = |line: &Line| line.text.trim().is_empty();
        while self.lines.pop_if(|line| is_blank(line)).is_some() {}
        self.lines.drain(..self.lines.iter().take_while(|line| is_blank(line)).count());
        self
    }

    /// Four spaces further in, unless they could become part of a string.
    pub fn indented(mut self) -> Self {
        if !self.lines.iter().any(|line| line.text.ends_with('\\') || line.text.contains("R\"")) {
            let lines = self.lines.iter_mut().filter(|line| !line.text.is_empty());
            lines.for_each(|line| line.text.insert_str(0, "    "));
        }
        self
    }

    /// Where the line at `index`, from 0, comes from.
    pub fn origin(&self, index: usize) -> Option<Span> {
        self.lines.get(index)?.origin
    }

    pub fn text(&self) -> String {
        self.lines.iter().flat_map(|line| [&line.text, "\n"]).collect()
    }
}
