//! Writes pictures as a GIF that loops. Each frame holds only what changed, which keeps it small.

use anyhow::{Result, ensure};
use color_quant::NeuQuant;
use gif::{DisposalMethod, Encoder, Frame, Repeat};
use image::{Pixel, Rgb, RgbImage};
use rustc_hash::FxHashMap;

/// The most pixels in all the frames of one animation: over a minute at 800 by 600.
const MAX_PIXELS: u64 = 2_000_000_000;
/// In hundredths of a second. Viewers slow anything faster to a tenth.
const DELAY: u16 = 2;
/// The entry of the palette that leaves a pixel as it is. No colour may use it.
const TRANSPARENT: u8 = u8::MAX;
/// How many pixels a palette is learnt from. Fewer are repeated.
const SAMPLES: usize = 20_000;
/// A pixel that a palette has missed by more than this is sent again with the next frame.
const TOLERANCE: u8 = 6;

pub struct Animation {
    encoder: Encoder<Vec<u8>>,
    /// The last picture, and what a viewer shows of it.
    last: Option<RgbImage>,
    shown: RgbImage,
    quantiser: Quantiser,
}

impl Animation {
    /// Starts an animation that will have so many `frames`. It is complete when it is dropped.
    pub fn new(first: RgbImage, frames: u32) -> Result<Self> {
        let (width, height) = (u16::try_from(first.width())?, u16::try_from(first.height())?);
        let most = MAX_PIXELS / (u64::from(width) * u64::from(height));
        ensure!(
            u64::from(frames) <= most,
            "{frames} frames are too many: at {width} by {height} the limit is {most}"
        );
        let mut encoder = Encoder::new(Vec::new(), width, height, &[])?;
        encoder.set_repeat(Repeat::Infinite)?;
        let mut animation =
            Self { encoder, last: None, shown: first.clone(), quantiser: Quantiser::default() };
        animation.add(first)?;
        Ok(animation)
    }

    /// The bytes of the file.
    pub fn finish(self) -> Result<Vec<u8>> {
        Ok(self.encoder.into_inner()?)
    }

    pub fn add(&mut self, picture: RgbImage) -> Result<()> {
        ensure!(
            picture.dimensions() == self.shown.dimensions(),
            "the window changes size, which a GIF cannot show"
        );
        let is_stale = |&(x, y, color): &(u32, u32, &Rgb<u8>)| {
            self.last.as_ref().is_none_or(|last| last[(x, y)] != *color)
                || self.shown[(x, y)].map2(color, u8::abs_diff).0.iter().any(|&error| error > TOLERANCE)
        };
        let stale: Vec<(u32, u32, &Rgb<u8>)> = picture.enumerate_pixels().filter(is_stale).collect();
        let grow = |[left, top, right, bottom]: [u32; 4], [x, y, ..]: [u32; 4]| {
            [left.min(x), top.min(y), right.max(x), bottom.max(y)]
        };
        let [left, top, right, bottom] =
            stale.iter().map(|&(x, y, _)| [x, y, x, y]).reduce(grow).unwrap_or_default();
        let (width, height) = (right - left + 1, bottom - top + 1);

        let (palette, entries) = self.quantiser.quantise(&Vec::from_iter(stale.iter().map(|pixel| *pixel.2)));
        let mut patch = vec![TRANSPARENT; (width * height) as usize];
        for (x, y, color) in stale {
            let entry = entries[color];
            patch[((y - top) * width + x - left) as usize] = entry;
            self.shown[(x, y)] = palette[usize::from(entry)];
        }
        let palette: Vec<u8> = palette.iter().flat_map(|color| color.0).collect();
        let frame =
            Frame::from_palette_pixels(width as u16, height as u16, patch, palette, Some(TRANSPARENT));
        self.last = Some(picture);
        let (left, top) = (left as u16, top as u16);
        Ok(self.encoder.write_frame(&Frame {
            left,
            top,
            delay: DELAY,
            dispose: DisposalMethod::Keep,
            ..frame
        })?)
    }
}

/// Chooses 255 colours for each frame.
#[derive(Default)]
struct Quantiser {
    /// Learning is slow, so this serves until its error has grown by a quarter from the one given here.
    learnt: Option<(NeuQuant, u32)>,
}

impl Quantiser {
    /// A palette for `pixels`, and the entry for each of their colours. It is exact if they are few.
    fn quantise(&mut self, pixels: &[Rgb<u8>]) -> ([Rgb<u8>; 256], FxHashMap<Rgb<u8>, u8>) {
        let mut entries: FxHashMap<Rgb<u8>, u8> = pixels.iter().map(|&color| (color, 0)).collect();
        let mut palette = [Rgb([0; 3]); 256];
        if entries.len() <= TRANSPARENT.into() {
            for (index, (color, entry)) in (0..TRANSPARENT).zip(&mut entries) {
                (palette[usize::from(index)], *entry) = (*color, index);
            }
            return (palette, entries);
        }
        let samples: Vec<_> = (0..SAMPLES).map(|sample| pixels[sample * pixels.len() / SAMPLES]).collect();
        // Fills in the palette and the entries, and gives their squared error over the samples.
        let mut apply = |network: &NeuQuant| -> u32 {
            palette
                .iter_mut()
                .zip(network.color_map_rgb().as_chunks().0)
                .for_each(|(entry, &color)| *entry = Rgb(color));
            entries.iter_mut().for_each(|(color, entry)| *entry = network.index_of(&color.to_rgba().0) as u8);
            let errors = samples
                .iter()
                .flat_map(|color| palette[usize::from(entries[color])].map2(color, u8::abs_diff).0);
            errors.map(|error| u32::from(error).pow(2)).sum()
        };
        if self
            .learnt
            .as_ref()
            .is_none_or(|(network, error)| apply(network) > error.saturating_add(error / 4))
        {
            let bytes: Vec<u8> = samples.iter().flat_map(|color| color.to_rgba().0).collect();
            let network = NeuQuant::new(1, TRANSPARENT.into(), &bytes);
            let error = apply(&network);
            self.learnt = Some((network, error));
        }
        (palette, entries)
    }
}
