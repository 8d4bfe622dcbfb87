//! The current axes, fainter ones for the rest of the stack, and transforms as they happen.

use cgmath::{Deg, EuclideanSpace, InnerSpace, Matrix4, Point3, Rad};

use super::pen::{Pen, square_to};
use crate::fixed::{Short, Transform};
use crate::inspect::{Factor, Moment, Pose, Reading, World};
use crate::lesson::Panel;
use crate::ui::kit::{Font, faded};
use crate::ui::model::eased;

/// The length of an axis that has not been scaled, as a share of the view.
const LENGTH: f32 = 0.22;
const FAINT: f32 = 0.4;

fn said(moment: &Moment, factor: &Factor) -> Option<String> {
    moment.record.call(factor.call).map(|call| call.to_string())
}

/// Draws a chain that is being played, and says which call is acting.
pub fn played(pen: &Pen, world: &World, moment: &Moment, (reading, pose): (Reading, Pose)) -> Option<String> {
    let (chain, camera) = (moment.placing_chain(), moment.camera_factors());
    let (factor, later) = chain.factors.get(camera + pose.acting..)?.split_first()?;
    let start = world.world_from_stack(moment.placing()) * chain.product(camera);
    let pivot = start * pose.pivot;
    if reading == Reading::MovingFrame {
        frame(pen, pivot, FAINT);
        movement(pen, pivot, factor, Point3::origin());
        frame(pen, start * pose.matrix, 1.0);
    } else {
        let placed: Matrix4<f32> = later.iter().map(|factor| factor.matrix).product();
        frame(pen, pivot, 1.0);
        movement(pen, pivot, factor, Point3::from_homogeneous(placed.w));
    }
    said(moment, factor)
}

/// Draws the axes of `moment`, `seconds` after it was stepped to. Says whether they are moving, and
/// which call moves them.
pub fn current(
    pen: &Pen,
    world: &World,
    moment: &Moment,
    seconds: f32,
    panel: Option<Panel>,
) -> (bool, Option<String>) {
    let (chain, stack) = (moment.placing_chain(), moment.state.stack(moment.placing()));
    let world_from_stack = world.world_from_stack(moment.placing());
    for level in stack.levels().skip(1).filter(|&level| level != stack.top()) {
        frame(pen, world_from_stack * level, FAINT);
    }
    let is_current = |factor: &&Factor| moment.stepped().is_some_and(|call| call.index == factor.call);
    let Some(factor) = chain.factors.last().filter(is_current).filter(|it| !it.transform.replaces()) else {
        // While the subject is light, the axes stand back.
        let stands_back = moment.before.is_none() && matches!(panel, Some(Panel::Lights | Panel::Material));
        frame(pen, world_from_stack * stack.top(), if stands_back { FAINT } else { 1.0 });
        return (false, None);
    };
    let (pivot, share) = (world_from_stack * chain.product(chain.factors.len() - 1), eased(seconds));
    frame(pen, pivot, FAINT);
    movement(pen, pivot, factor, Point3::origin());
    frame(pen, pivot * factor.partly(share), 1.0);
    (share < 1.0, said(moment, factor))
}

/// The three axes of `matrix`. Only those at full `strength` are named.
fn frame(pen: &Pen, matrix: Matrix4<f32>, strength: f32) {
    let origin = Point3::from_homogeneous(matrix.w);
    let columns = [matrix.x, matrix.y, matrix.z].map(|column| column.truncate());
    // A scale shows in their length, but only so far: they must stay in view, and visible.
    let longest = columns.iter().map(|column| column.magnitude()).fold(f32::MIN_POSITIVE, f32::max);
    let length = LENGTH * pen.orbit.unit() * longest.clamp(0.4, 2.2) / longest;
    for ((column, color), name) in columns.into_iter().zip(pen.palette.axes).zip(["x", "y", "z"]) {
        let is_named = strength == 1.0;
        if is_named {
            // A dark edge keeps it clear of a surface of its own colour.
            pen.arrow(origin, origin + column * length, faded(pen.palette.background, 0.55), 4.2);
        }
        let beyond = pen.arrow(
            origin,
            origin + column * length,
            faded(color, strength),
            if is_named { 2.4 } else { 1.4 },
        );
        if let Some(at) = beyond.filter(|_| is_named) {
            pen.label(at, Font::Bold, color, name);
        }
    }
}

/// The way that `factor` takes the point `from`, both in the axes of `pivot`: an arrow for a
/// translation, and for a rotation its axis and an arc.
fn movement(pen: &Pen, pivot: Matrix4<f32>, factor: &Factor, from: Point3<f32>) {
    let (ink, place) = (pen.palette.highlight, |point: Point3<f32>| {
        Point3::from_homogeneous(pivot * point.to_homogeneous())
    });
    match factor.transform {
        Transform::Translate(offset) if offset.magnitude2() > 0.0 => {
            _ = pen.arrow(place(from), place(from + offset), ink, 1.6)
        }
        Transform::Rotate(Deg(angle), axis) if axis.magnitude2() > 0.0 => {
            let (origin, axis) = (Point3::origin(), axis.normalize());
            let reach = |direction| {
                LENGTH * pen.orbit.unit() / (place(origin + direction) - place(origin)).magnitude()
            };
            let tip = pen.arrow(
                place(origin - axis * reach(axis)),
                place(origin + axis * 2.3 * reach(axis)),
                ink,
                1.6,
            );
            let [first, second] = square_to(axis);
            let sweep = Rad::from(Deg(if angle.abs() > 360.0 { angle % 360.0 } else { angle })).0;
            let on_arc = |step: u8| {
                let (sine, cosine) = (sweep * f32::from(step) / 32.0).sin_cos();
                place(
                    origin + axis * 1.8 * reach(axis) + (first * cosine + second * sine) * 0.8 * reach(first),
                )
            };
            let arc: Vec<Point3<f32>> = (0..32).map(on_arc).collect();
            pen.path(&arc, ink, 2.2);
            pen.arrow(on_arc(31), on_arc(32), ink, 2.2);
            if let Some(at) = tip {
                pen.label(at, Font::Bold, ink, &format!("{}°", Short(angle)));
            }
        }
        _ => {}
    }
}
