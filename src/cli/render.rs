//! `glstep render`

use std::io::Cursor;
use std::path::PathBuf;

use anyhow::{Result, bail};
use image::buffer::ConvertBuffer;
use image::codecs::gif::{GifEncoder, Repeat};
use image::{Delay, Frame, ImageFormat, RgbImage};
use indicatif::ProgressBar;

use super::input::Input;
use super::output;
use super::run::{Console, Run};
use crate::render::Offscreen;

/// The most pixels in all the frames of one animation: a minute at 800 by 600.
const MAX_GIF_PIXELS: u64 = 2_000_000_000;
/// How hard the GIF encoder looks for a palette, from 1 (slowest) to 30.
const GIF_SPEED: i32 = 10;

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    input: Input,
    /// The picture to write: OUT.png, or OUT.gif for an animation
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// How many frames the animation has, starting at --frame [default: 60]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    frames: Option<u32>,
}

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    let frames = match (ImageFormat::from_path(&arguments.output), arguments.frames) {
        (Ok(ImageFormat::Png), None | Some(1)) => None,
        (Ok(ImageFormat::Png), Some(_)) => {
            bail!("a PNG holds one frame: name a .gif file, or choose one with --frame")
        }
        (Ok(ImageFormat::Gif), frames) => Some(frames.unwrap_or(60)),
        _ => bail!("cannot tell what to write to {}: name a .png or a .gif file", arguments.output.display()),
    };
    let mut screen = Offscreen::default();
    let mut run = Run::open(&arguments.input, Console::Stdout, &mut screen)?;
    let until = arguments.input.options.until_call.unwrap_or(usize::MAX);
    let first = screen.picture(&run.session.record(), until)?;
    let mut bytes = Vec::new();
    match frames {
        None => first.write_to(&mut Cursor::new(&mut bytes), ImageFormat::Png)?,
        Some(frames) => {
            let mut add = animation(&mut bytes, first.dimensions(), frames)?;
            add(first)?;
            run.play(&mut screen, frames - 1, move |screen, record| screen.picture(record, until), add)?;
        }
    }
    output::save(&arguments.output, &bytes)
}

/// Starts a GIF that loops, and returns what adds a picture to it. It plays at 50 frames a second,
/// because viewers slow anything faster to 10.
fn animation(
    bytes: &mut Vec<u8>,
    (width, height): (u32, u32),
    frames: u32,
) -> Result<impl FnMut(RgbImage) -> Result<()>> {
    let most = MAX_GIF_PIXELS / (u64::from(width) * u64::from(height));
    if u64::from(frames) > most {
        bail!("{frames} frames are too many: at {width} by {height} the limit is {most}");
    }
    let mut encoder = GifEncoder::new_with_speed(bytes, GIF_SPEED);
    encoder.set_repeat(Repeat::Infinite)?;
    let progress = ProgressBar::new(frames.into());
    Ok(move |picture: RgbImage| {
        progress.inc(1);
        Ok(encoder.encode_frame(Frame::from_parts(
            picture.convert(),
            0,
            0,
            Delay::from_numer_denom_ms(20, 1),
        ))?)
    })
}
