//! The program's camera: its eye, and the volume that it sees.

use super::Pen;
use crate::inspect::World;
use crate::ui::kit::{Font, Icon, Point, Rect, faded};

/// No name is written on the places of the screen that are `taken`.
pub fn draw(pen: &Pen, world: &World, mut taken: Vec<Point>) {
    let plane = |depth: f32| {
        let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0]];
        corners.into_iter().map(|[x, y]| world.unproject([x, y, depth])).collect::<Option<Vec<_>>>()
    };
    let (Some(near), Some(far)) = (plane(-1.0), plane(1.0)) else { return };
    let (ink, eye) = (pen.palette.text, world.eye());
    for (&near, &far) in near.iter().zip(&far).skip(1) {
        pen.line(near, far, faded(ink, 0.3), 1.0);
        if let Some(eye) = eye {
            pen.line(eye, near, faded(ink, 0.5), 1.0);
        }
    }
    pen.path(&far, faded(ink, 0.55), 1.2);
    pen.path(&near, faded(ink, 0.9), 1.6);
    if let Some((at, strength)) = eye.and_then(|eye| pen.badge_place(eye)) {
        let badge = Rect::at(at, [0.0; 2]).centered([pen.gui.px(24.0); 2]);
        pen.gui.fill(badge, faded(ink, strength), 12.0);
        pen.gui.icon(badge, Icon::Eye, pen.palette.background);
        pen.gui.label(if strength == 1.0 { "The eye" } else { "The eye, out of view" }, badge);
        taken.push(at);
    }
    name_planes(pen, world, taken);
}

/// Names each plane over its top edge or, if that place is `taken`, over one end of it.
fn name_planes(pen: &Pen, world: &World, mut taken: Vec<Point>) {
    let is_apart = |a: Point, b: Point| (a[0] - b[0]).abs() + (a[1] - b[1]).abs() > pen.gui.px(40.0);
    for (depth, name) in [(-1.0, "near"), (1.0, "far")] {
        let along_top =
            [0.0, -1.0, 1.0].into_iter().filter_map(|x| pen.project(world.unproject([x, 1.0, depth])?));
        let mut places = along_top.map(|[x, y]| [x, y - pen.gui.px(10.0)]);
        if let Some(at) = places.find(|&at| taken.iter().all(|&other| is_apart(at, other))) {
            pen.label(at, Font::Small, pen.palette.muted, name);
            taken.push(at);
        }
    }
}
