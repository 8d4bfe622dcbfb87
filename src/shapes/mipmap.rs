//! The images that `gluBuild2DMipmaps` makes.

use crate::fixed::Image;

/// Scales an image to the nearest powers of two, then halves it down to 1 x 1.
pub fn mipmaps(image: &Image) -> Vec<Image> {
    if image.pixels.is_empty() {
        return Vec::new();
    }
    let first = resize(image, nearest_power_of_two(image.width), nearest_power_of_two(image.height));
    let smaller = |level: &Image| {
        (level.pixels.len() > 1).then(|| resize(level, level.width.div_ceil(2), level.height.div_ceil(2)))
    };
    std::iter::successors(Some(first), smaller).collect()
}

/// Halfway between two powers, GLU takes the greater.
fn nearest_power_of_two(size: usize) -> usize {
    let below = 1 << size.ilog2();
    if 2 * size >= 3 * below { 2 * below } else { below }
}

/// A box filter: each new texel is the average of the area that it covers.
fn resize(image: &Image, new_width: usize, new_height: usize) -> Image {
    let (width, height, texels) = (image.width, image.height, &image.pixels);
    if (width, height) == (new_width, new_height) {
        return image.clone();
    } else if (width, height) == (2 * new_width, 2 * new_height) {
        return Image { width: new_width, height: new_height, pixels: halve(width, texels) };
    }
    let area = texels.len() as u64;
    let average = |index: usize| {
        let mut sums = [0; 4];
        for (y, tall) in overlaps(index / new_width, height, new_height) {
            for (x, wide) in overlaps(index % new_width, width, new_width) {
                for (sum, channel) in sums.iter_mut().zip(texels[y * width + x]) {
                    *sum += u64::from(channel) * wide * tall;
                }
            }
        }
        sums.map(|sum| (sum / area) as u8)
    };
    Image { width: new_width, height: new_height, pixels: (0..new_width * new_height).map(average).collect() }
}

/// Averages each square of four texels. GLU rounds to nearest here, and down otherwise.
fn halve(width: usize, texels: &[[u8; 4]]) -> Vec<[u8; 4]> {
    let mut halved = Vec::with_capacity(texels.len() / 4);
    for rows in texels.chunks_exact(2 * width) {
        let (lower, upper) = rows.split_at(width);
        halved.extend(lower.as_chunks().0.iter().zip(upper.as_chunks().0).map(|([a, b], [c, d])| {
            let mean = |i: usize| ((a[i] as u16 + b[i] as u16 + c[i] as u16 + d[i] as u16 + 2) / 4) as u8;
            [mean(0), mean(1), mean(2), mean(3)]
        }));
    }
    halved
}

/// The old texels under new texel `index` along one side, each with a weight. These add up to `old`.
fn overlaps(index: usize, old: usize, new: usize) -> impl Iterator<Item = (usize, u64)> {
    let (start, end) = (index * old, (index + 1) * old);
    (start / new..end.div_ceil(new))
        .map(move |texel| (texel, (end.min((texel + 1) * new) - start.max(texel * new)) as u64))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn levels_start_at_the_nearest_powers_of_two_and_keep_a_plain_colour() {
        let levels = mipmaps(&Image { width: 6, height: 5, pixels: vec![[10, 20, 30, 255]; 30] });
        let sizes: Vec<(usize, usize)> = levels.iter().map(|level| (level.width, level.height)).collect();
        assert_eq!(sizes, [(8, 4), (4, 2), (2, 1), (1, 1)]);
        assert!(levels.iter().flat_map(|level| &level.pixels).all(|&texel| texel == [10, 20, 30, 255]));
    }

    #[test]
    fn halving_rounds_each_square_to_nearest() {
        let texels = [0, 1, 10, 20, 0, 1, 30, 41].map(|value| [value, 0, 0, 255]);
        let levels = mipmaps(&Image { width: 4, height: 2, pixels: texels.into() });
        assert_eq!(levels[1], Image { width: 2, height: 1, pixels: vec![[1, 0, 0, 255], [25, 0, 0, 255]] });
    }

    #[test]
    fn an_image_without_texels_has_no_levels() {
        assert_eq!(mipmaps(&Image { width: 0, height: 4, pixels: Vec::new() }), []);
    }
}
