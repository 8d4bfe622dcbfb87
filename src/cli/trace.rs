//! `glstep trace`

use std::io::{self, Write};

use anyhow::Result;
use serde_json::json;

use super::input::Input;
use super::output;
use super::run::record;
use crate::fixed::{GlEnum, Value};
use crate::inspect::{self, Change};
use crate::program::{CallRef, Outcome, Record};

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    input: Input,
    /// Print an array of objects, one to a line
    #[arg(long)]
    json: bool,
}

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    let (record, position) = record(&arguments.input)?;
    Ok(output::print(|out| {
        if arguments.json { print_json(&record, position, out) } else { print_text(&record, position, out) }
    })?)
}

/// The first `position` calls, each with what it changed.
fn traced(record: &Record, position: usize) -> impl Iterator<Item = (CallRef<'_>, Vec<Change>)> {
    let mut state = record.state_at(0);
    record.calls_between(0, position).map(move |call| {
        // Between callbacks, and when the window opens, GLUT changes the state with no call.
        if call.offset == 0 || call.entry.call.is_none() {
            state = call.segment.state_after(call.offset + usize::from(call.entry.call.is_none()));
        }
        (call, inspect::changes(call, &mut state))
    })
}

fn print_text(record: &Record, position: usize, out: &mut dyn Write) -> io::Result<()> {
    for (call, changes) in traced(record, position) {
        if call.offset == 0 {
            writeln!(out, "{}, frame {}", call.segment.cause.name(), call.segment.frame)?;
        }
        let place = call.place();
        let file = place.file.rsplit(['/', '\\']).next().unwrap_or_default();
        let indent = 2 * call.depth().min(20) as usize;
        write!(out, "{:>6}  {file}:{:<4} {:indent$}{call}", call.index + 1, place.line, "")?;
        match (call.entry.outcome, call.error()) {
            (_, Some(error)) => write!(out, "  ignored with {}: {error}", error.code().name())?,
            (Outcome::Stored, _) => write!(out, "  stored in a display list")?,
            (Outcome::NoWindow, _) => write!(out, "  ignored: there is no window yet")?,
            _ => {}
        }
        for (separator, change) in std::iter::once("  ->").chain(std::iter::repeat(",")).zip(changes) {
            write!(out, "{separator} {} = {}", change.name, change.after)?;
        }
        writeln!(out)?;
    }
    Ok(())
}

fn print_json(record: &Record, position: usize, out: &mut dyn Write) -> io::Result<()> {
    write!(out, "[")?;
    for (call, changes) in traced(record, position) {
        let place = call.place();
        let changes = changes.iter().map(|change| {
            json!({ "name": change.name, "before": json_of(&change.before), "after": json_of(&change.after) })
        });
        let object = json!({
            "call": call.index + 1,
            "file": &*place.file,
            "line": place.line,
            "callback": call.segment.cause.name(),
            "frame": call.segment.frame,
            "depth": call.depth(),
            "name": &*call.site().name,
            "arguments": call.arguments(),
            "changes": changes.collect::<Vec<_>>(),
            "error": call.error().map(|error| json!({ "code": error.code().name(), "message": error.to_string() })),
        });
        write!(out, "{}\n{object}", if call.index == 0 { "" } else { "," })?;
    }
    writeln!(out, "\n]")
}

fn json_of(value: &Value) -> serde_json::Value {
    match value {
        Value::Flag(on) => json!(on),
        Value::Enums(_) => json!(value.to_string()),
        Value::Numbers(_) | Value::Matrix(_) => output::json_numbers(&value.numbers()),
    }
}
