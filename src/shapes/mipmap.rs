//! The images that `gluBuild2DMipmaps` makes.

/// A width, a height, and rows of RGBA texels.
type Level = (usize, usize, Vec<[u8; 4]>);

/// Scales an image to the nearest powers of two, then halves it down to 1 x 1. Each level is a
/// width, a height and its texels. There are none unless `texels` holds `width` by `height`.
pub fn mipmaps(width: usize, height: usize, texels: &[[u8; 4]]) -> Vec<Level> {
    if texels.is_empty() || width.checked_mul(height) != Some(texels.len()) {
        return Vec::new();
    }
    let first = resize(width, height, texels, nearest_power_of_two(width), nearest_power_of_two(height));
    std::iter::successors(Some(first), |&(width, height, ref texels)| {
        (texels.len() > 1).then(|| resize(width, height, texels, width.div_ceil(2), height.div_ceil(2)))
    })
    .collect()
}

/// Halfway between two powers, GLU takes the greater.
fn nearest_power_of_two(size: usize) -> usize {
    let below = 1 << size.ilog2();
    if 2 * size >= 3 * below { 2 * below } else { below }
}

/// A box filter: each new texel is the average of the area that it covers.
fn resize(width: usize, height: usize, texels: &[[u8; 4]], new_width: usize, new_height: usize) -> Level {
    if (width, height) == (new_width, new_height) {
        return (width, height, texels.to_vec());
    } else if (width, height) == (2 * new_width, 2 * new_height) {
        return (new_width, new_height, halve(width, texels));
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
    (new_width, new_height, (0..new_width * new_height).map(average).collect())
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
        let levels = mipmaps(6, 5, &[[10, 20, 30, 255]; 30]);
        let sizes: Vec<(usize, usize)> = levels.iter().map(|level| (level.0, level.1)).collect();
        assert_eq!(sizes, [(8, 4), (4, 2), (2, 1), (1, 1)]);
        assert!(levels.iter().flat_map(|level| &level.2).all(|&texel| texel == [10, 20, 30, 255]));
    }

    #[test]
    fn halving_rounds_each_square_to_nearest() {
        let texels = [0, 1, 10, 20, 0, 1, 30, 41].map(|value| [value, 0, 0, 255]);
        assert_eq!(mipmaps(4, 2, &texels)[1], (2, 1, vec![[1, 0, 0, 255], [25, 0, 0, 255]]));
    }

    #[test]
    fn an_image_without_texels_has_no_levels() {
        assert_eq!(mipmaps(0, 4, &[]), []);
    }
}
