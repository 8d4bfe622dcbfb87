//! `glstep explain`

use std::io::{self, Write};

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::input::Input;
use super::output::{self, json_number, json_numbers};
use super::run::record;
use crate::fixed::{Capability, GlEnum, color_from_bytes};
use crate::inspect::{self, Fragment, Journey, Lighting, Note, PixelHistory};
use crate::program::Record;

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    input: Input,
    /// The pixel, counted from 0,0 at the top left
    #[arg(long, value_name = "X,Y", value_parser = pixel, allow_hyphen_values = true)]
    pixel: [i32; 2],
    /// Print an object with `color` and `fragments`
    #[arg(long)]
    json: bool,
}

fn pixel(text: &str) -> Result<[i32; 2], String> {
    let pair = text.split_once(',').and_then(|(x, y)| Some([x.trim().parse().ok()?, y.trim().parse().ok()?]));
    pair.ok_or_else(|| "expected two whole numbers, such as 150,80".into())
}

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    let (record, position) = record(&arguments.input)?;
    let ([x, y], window) = (arguments.pixel, record.framebuffer.rect());
    ensure!(
        window.contains(x, y),
        "pixel {x},{y} is outside the window, which is {} by {}",
        window.width,
        window.height
    );
    let history = PixelHistory::from_top(&record, position, [x, y]);
    let note = inspect::explain(&history);
    if !arguments.json {
        return Ok(output::print(|out| print_note(out, &record, &note, 0))?);
    }
    Ok(output::print_json(&json!({
        "pixel": [x, y],
        "color": history.result.color,
        "depth": json_number(history.result.depth),
        "summary": note.text,
        "unknown": history.unknown.iter().map(|&call| with_place(&record, call, json!({}))).collect::<Vec<_>>(),
        "cleared": history.cleared.map(|(call, color)| with_place(&record, call, json!({ "color": color }))),
        "fragments": history.fragments.iter().map(|fragment| fragment_json(&record, fragment)).collect::<Vec<_>>(),
    }))?)
}

fn print_note(out: &mut dyn Write, record: &Record, note: &Note, depth: usize) -> io::Result<()> {
    let (gap, indent) = (if depth == 1 { "\n" } else { "" }, 2 * depth.saturating_sub(1));
    let place = note
        .place
        .filter(|_| depth > 0)
        .map(|place| format!("  [{}]", inspect::line_at(record.program.sources(), place)));
    writeln!(out, "{gap}{:indent$}{}{}", "", note.text, place.unwrap_or_default())?;
    note.details.iter().try_for_each(|detail| print_note(out, record, detail, depth + 1))
}

/// `object` with the number, name, file and line of a call.
fn with_place(record: &Record, index: usize, mut object: Value) -> Value {
    if let Some(call) = record.call(index) {
        let place = call.place();
        (object["call"], object["name"]) = (json!(index + 1), json!(&*call.site().name));
        (object["file"], object["line"]) = (json!(&*place.file), json!(place.line));
    }
    object
}

fn numbers<const N: usize>(values: impl Into<[f32; N]>) -> Value {
    json_numbers(&values.into())
}

fn fragment_json(record: &Record, fragment: &Fragment<'_>) -> Value {
    let settings = &fragment.geometry.draw.settings;
    let texture = fragment.texturing.map(|texturing| {
        json!({ "at": numbers(texturing.at), "texel": numbers(texturing.texel), "mode": settings.texture_environment.mode.name() })
    });
    let blend = settings.is_enabled(Capability::Blend).then(|| {
        let [source, destination] = settings.blend.weights(fragment.color, color_from_bytes(fragment.before.color));
        json!({
            "source_factor": settings.blend.source.name(), "source_weight": numbers(source),
            "destination_factor": settings.blend.destination.name(), "destination_weight": numbers(destination),
        })
    });
    with_place(
        record,
        fragment.call,
        json!({
            "fate": fragment.fate.code(),
            "face": fragment.face.name(),
            "vertices": fragment.journeys().iter().map(|journey| journey_json(record, journey)).collect::<Vec<_>>(),
            "interpolated": numbers(fragment.interpolated.color),
            "texture": texture,
            "source": numbers(fragment.color),
            "depth": json_number(fragment.depth),
            "blend": blend,
            "color_before": fragment.before.color,
            "color_after": fragment.after.color,
        }),
    )
}

fn journey_json(record: &Record, journey: &Journey) -> Value {
    with_place(
        record,
        journey.call,
        json!({
            "object": numbers(journey.vertex.position),
            "eye": numbers(journey.eye),
            "clip": numbers(journey.clip),
            "normalised": numbers(journey.device),
            "window": numbers(journey.window),
            "weight": json_number(journey.weight),
            "color": numbers(journey.color),
            "lighting": journey.lighting.as_ref().map(lighting_json),
        }),
    )
}

fn lighting_json(lighting: &Lighting) -> Value {
    let lights = lighting.lights.iter().map(|(id, terms)| {
        json!({
            "light": id.name(),
            "n_dot_l": json_number(terms.n_dot_l),
            "n_dot_h": json_number(terms.n_dot_h),
            "distance": terms.distance.map(json_number),
            "attenuation": json_number(terms.attenuation),
            "spot": json_number(terms.spot),
            "ambient": numbers(terms.ambient),
            "diffuse": numbers(terms.diffuse),
            "specular": numbers(terms.specular),
            "total": numbers(terms.total()),
        })
    });
    json!({
        "normal": numbers(lighting.surface.eye_normal),
        "emission": numbers(lighting.surface.material.emission.truncate()),
        "global_ambient": numbers(lighting.global_ambient),
        "lights": lights.collect::<Vec<_>>(),
    })
}
