//! Each number that a call was given, and the literal in the text that it came from.

use super::Draft;

use crate::edit::Edit;
use crate::lang::{Argument, Site, ValueOrigin};
use crate::program::CallRef;
use crate::program::api::{self, Takes};
use crate::source::{Sources, Span};

/// One number of a call's arguments. An enum is its number, and a colour goes from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    /// Its value.
    pub value: f32,
    pub(super) literal: Option<Literal>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Literal {
    pub span: Span,
    takes: Takes,
    /// Whether the function takes only integers.
    whole: bool,
}

impl Field {
    /// The fields of `call`, with an array's elements one by one.
    pub fn of(call: CallRef<'_>) -> Vec<Self> {
        let Some(function) = call.function() else { return Vec::new() };
        let sources = call.record.program.sources();
        let name = function.name.trim_end_matches('v');
        let whole = ["i", "2s", "3s", "4s", "b", "us"].iter().any(|suffix| name.ends_with(suffix));
        let mut fields = Vec::new();
        for (index, (takes, numbers)) in function.split(call.numbers()).into_iter().enumerate() {
            for (element, &number) in numbers.iter().enumerate() {
                // Integer arrays are scaled in ways of their own, so they are left to the editor.
                let is_array = matches!(takes, Takes::Numbers(_) | Takes::Color(_));
                let span = trace(call, index, is_array.then_some(element))
                    .filter(|&span| !(is_array && whole) && says(sources.text(span), number));
                let literal = span.map(|span| Literal { span, takes, whole });
                fields.push(Self { value: (number / full_scale(takes)) as f32, literal });
            }
        }
        fields
    }

    /// The text, in the record, that decides it. There is none if it is computed.
    pub fn span(&self) -> Option<Span> {
        self.literal.map(|literal| literal.span)
    }

    /// The edit that gives it `value`.
    pub fn set(&self, value: f32, draft: Draft<'_>) -> Option<Edit> {
        let Literal { span, takes, whole } = self.literal?;
        let span = draft.now(span)?;
        if let Takes::OneOf(choices) = takes {
            let (name, _) = choices().into_iter().find(|choice| choice.1 as f32 == value)?;
            return Some(Edit::replace(span, name));
        }
        let value = f64::from(value) * full_scale(takes);
        let outline = draft.document.outline(span.file);
        // A minus sign may have been given a blank before it.
        let number = outline.number_at(span).or_else(|| outline.numbers_in(span.range()).first())?;
        Some(outline.set_number(number, if whole { value.round() } else { value }))
    }
}

fn full_scale(takes: Takes) -> f64 {
    if let Takes::Channel(full) = takes { full } else { 1.0 }
}

/// Whether the literal `text` really is `number`. A pointer may have changed an array behind its back.
fn says(text: &str, number: f64) -> bool {
    let digits = text.replace(' ', "");
    let written = digits.trim_end_matches(['f', 'F', 'd', 'D']).parse::<f64>().ok();
    let written = written.or_else(|| api::table().value_of(text).map(f64::from));
    written.is_some_and(|written| written as f32 == number as f32)
}

/// The literal behind an argument or one of its elements. A parameter of one of the program's own
/// functions is followed to what this run of the function was given.
fn trace(call: CallRef<'_>, mut index: usize, mut element: Option<usize>) -> Option<Span> {
    let sources = call.record.program.sources();
    for site in call.sites() {
        let argument = site.arguments.get(index)?;
        let origin = match (&argument.origin, element) {
            (ValueOrigin::Array(elements), Some(element)) => elements.get(element)?,
            (origin, _) => origin,
        };
        if let ValueOrigin::Literal(span) = origin {
            return Some(*span);
        }
        let (name, subscript) = variable(argument, sources)?;
        (index, element) = (parameter_index(site, name, sources)?, element.or(subscript));
    }
    None
}

/// The name and the subscript of an argument that is just `name` or `name[2]`.
fn variable<'a>(argument: &Argument, sources: &'a Sources) -> Option<(&'a str, Option<usize>)> {
    let text = sources.text(argument.span);
    match text.strip_suffix(']').and_then(|text| text.split_once('[')) {
        Some((name, subscript)) => Some((name.trim(), Some(subscript.trim().parse().ok()?))),
        None => Some((text, None)),
    }
}

/// The position of `name` among the parameters of the function that `site` is in.
fn parameter_index(site: &Site, name: &str, sources: &Sources) -> Option<usize> {
    let before = sources[site.span.file].text().get(..site.span.range().start)?;
    let function = site.function.rsplit(':').next().filter(|function| !function.is_empty())?;
    let is_letter = |letter: char| letter.is_alphanumeric() || letter == '_';
    let parameters = before.rmatch_indices(function).find_map(|(at, _)| {
        let (list, after) = before[at + function.len()..].trim_start().strip_prefix('(')?.split_once(')')?;
        (!before[..at].ends_with(is_letter) && after.trim_start().starts_with(['{', '/'])).then_some(list)
    })?;
    parameters
        .split(',')
        .position(|parameter| parameter.split(|letter| !is_letter(letter)).any(|word| word == name))
}
