//! Wide lines and large points as triangles, for drivers that draw them only one pixel across.

use cgmath::{Vector2, vec2};

use crate::fixed::{Corner, Piece, Settings, Topology, major_axis};

/// `corner`, moved by some pixels on the screen.
fn shifted(corner: Corner, pixels: Vector2<f32>, settings: &Settings) -> Corner {
    let rect = settings.viewport.rect;
    let step = vec2(pixels.x / rect.width as f32, pixels.y / rect.height as f32) * 2.0 * corner.clip.w;
    Corner { clip: corner.clip + step.extend(0.0).extend(0.0), ..corner }
}

/// The two triangles that cover what a point or a line would. A point is a square, and a line is
/// as wide along its shorter axis as the line width (sections 3.3 and 3.4.2).
pub(super) fn widen(piece: Piece, settings: &Settings) -> Option<[Piece; 2]> {
    let (from, to, along, across) = match piece {
        Piece::Triangle(_) => return None,
        Piece::Point(corner) => {
            let half = settings.stroke_pixels(Topology::Point) / 2.0;
            let corner = shifted(corner, vec2(1.0, 1.0) / 256.0, settings);
            (corner, corner, vec2(half, 0.0), vec2(0.0, half))
        }
        Piece::Line([from, to]) => {
            let half = settings.stroke_pixels(Topology::Line) / 2.0;
            let span =
                settings.viewport.window_from_clip(to.clip) - settings.viewport.window_from_clip(from.clip);
            let across = [vec2(0.0, half), vec2(half, 0.0)][major_axis(span.truncate())];
            (from, to, vec2(0.0, 0.0), across)
        }
    };
    let [a, b] = [-across, across].map(|side| shifted(from, side - along, settings));
    let [c, d] = [across, -across].map(|side| shifted(to, side + along, settings));
    Some([Piece::Triangle([a, b, c]), Piece::Triangle([a, c, d])])
}
