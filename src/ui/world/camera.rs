//! The program's camera: its eye, and the volume that it sees.

use super::Pen;
use crate::inspect::World;
use crate::ui::kit::{Font, Icon, Rect, faded};

pub fn draw(pen: &Pen, world: &World) {
    let plane = |depth: f32| {
        let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0]];
        corners.into_iter().map(|[x, y]| world.unproject([x, y, depth])).collect::<Option<Vec<_>>>()
    };
    let (Some(near), Some(far)) = (plane(-1.0), plane(1.0)) else { return };
    let (ink, eye) = (pen.palette.text, world.eye());
    for (&near, &far) in near.iter().zip(&far).skip(1) {
        pen.line(near, far, faded(ink, 0.3), 1.0);
        eye.inspect(|&eye| pen.line(eye, near, faded(ink, 0.5), 1.0));
    }
    pen.path(&far, faded(ink, 0.55), 1.2);
    pen.path(&near, faded(ink, 0.9), 1.6);
    let above = |[x, y]: [f32; 2]| [x, y - pen.gui.px(10.0)];
    let tops = [-1.0, 1.0].map(|depth| pen.project(world.unproject([0.0, 1.0, depth])?).map(above));
    let is_apart = |a: [f32; 2], b: [f32; 2]| (a[0] - b[0]).abs() + (a[1] - b[1]).abs() > pen.gui.px(34.0);
    let on_screen = eye.and_then(|eye| pen.project(eye));
    // In a flat drawing the two planes lie on top of each other, and in others one may lie on the eye.
    let mut taken: Vec<_> = on_screen.into_iter().collect();
    for (at, name) in tops.into_iter().zip(["near", "far"]).filter_map(|(at, name)| Some((at?, name))) {
        if taken.iter().all(|&other| is_apart(at, other)) {
            pen.label(at, Font::Small, pen.palette.muted, name);
            taken.push(at);
        }
    }
    if let Some(at) = on_screen {
        let badge = Rect::at(at, [0.0; 2]).centered([pen.gui.px(24.0); 2]);
        pen.gui.fill(badge, ink, 12.0);
        pen.gui.icon(badge, Icon::Eye, pen.palette.background);
        pen.gui.label("The eye", badge);
    }
}
