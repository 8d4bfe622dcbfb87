//! Writes pictures as a GIF that loops. Each frame holds only what changed, which keeps it small.

use anyhow::{Result, ensure};
use gif::{DisposalMethod, Encoder, Frame, Repeat};
use image::RgbImage;
use indicatif::ProgressBar;

/// The most pixels in all the frames of one animation: over a minute at 800 by 600.
const MAX_PIXELS: u64 = 2_000_000_000;
/// How hard the encoder looks for a palette, from 1 (slowest) to 30.
const SPEED: i32 = 10;
/// In hundredths of a second. Viewers slow anything faster to a tenth.
const DELAY: u16 = 2;

pub(super) struct Animation<'a> {
    encoder: Encoder<&'a mut Vec<u8>>,
    last: RgbImage,
    progress: ProgressBar,
}

impl<'a> Animation<'a> {
    /// Starts an animation that will have so many `frames`. It is complete when it is dropped.
    pub(super) fn new(bytes: &'a mut Vec<u8>, first: RgbImage, frames: u32) -> Result<Self> {
        let (width, height) = (u16::try_from(first.width())?, u16::try_from(first.height())?);
        let most = MAX_PIXELS / (u64::from(width) * u64::from(height));
        ensure!(
            u64::from(frames) <= most,
            "{frames} frames are too many: at {width} by {height} the limit is {most}"
        );
        let mut encoder = Encoder::new(bytes, width, height, &[])?;
        encoder.set_repeat(Repeat::Infinite)?;
        let frame = Frame::from_rgb_speed(width, height, &first, SPEED);
        let mut animation = Self { encoder, last: first, progress: ProgressBar::new(frames.into()) };
        animation.write(frame)?;
        Ok(animation)
    }

    pub(super) fn add(&mut self, picture: RgbImage) -> Result<()> {
        ensure!(
            picture.dimensions() == self.last.dimensions(),
            "the window changes size, which a GIF cannot show"
        );
        let changed = || picture.enumerate_pixels().filter(|&(x, y, pixel)| self.last[(x, y)] != *pixel);
        let grow = |[left, top, right, bottom]: [u32; 4], [x, y, ..]: [u32; 4]| {
            [left.min(x), top.min(y), right.max(x), bottom.max(y)]
        };
        let [left, top, right, bottom] =
            changed().map(|(x, y, _)| [x, y, x, y]).reduce(grow).unwrap_or_default();
        let rgba = |x: u32, y: u32| match picture[(x, y)] {
            pixel if pixel == self.last[(x, y)] => [0; 4],
            pixel => [pixel[0], pixel[1], pixel[2], u8::MAX],
        };
        let mut patch: Vec<u8> =
            (top..=bottom).flat_map(|y| (left..=right).flat_map(move |x| rgba(x, y))).collect();
        let frame =
            Frame::from_rgba_speed((right - left + 1) as u16, (bottom - top + 1) as u16, &mut patch, SPEED);
        self.last = picture;
        self.write(Frame { left: left as u16, top: top as u16, ..frame })
    }

    fn write(&mut self, frame: Frame<'_>) -> Result<()> {
        self.progress.inc(1);
        Ok(self.encoder.write_frame(&Frame { delay: DELAY, dispose: DisposalMethod::Keep, ..frame })?)
    }
}
