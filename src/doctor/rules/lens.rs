//! Projections and cameras whose numbers cannot work, or do not suit the window or the scene.

use super::prelude::*;
use super::view::{Bounds, seen_by};
use crate::doctor::picture::sides_beyond;

pub(super) const BROKEN: &[Rule] = &[
    rule("bad-near", One(bad_near), PROJECTION, "Near and far"),
    rule("bad-projection", One(bad_projection), PROJECTION, "The field of view"),
    rule("bad-camera", One(bad_camera), BUGS, "A bird's-eye view"),
    rule("zero-scale", One(zero_scale), TRANSFORMS, "Scale"),
    rule("empty-viewport", One(empty_viewport), PROJECTION, "The aspect ratio"),
];

pub(super) const FITTING: &[Rule] = &[
    rule("stretched", One(stretched), PROJECTION, "The aspect ratio"),
    rule("cut-off", One(cut_off), PROJECTION, "Near and far"),
];

/// How much wider than high, or the reverse, a pixel must be for that to be seen in a perspective
/// view. Flat drawings are often laid out by eye in units that are not square, so they get more.
const STRETCH: f32 = 1.1;
const FLAT_STRETCH: f32 = 1.25;

fn lenses<'a>(case: &'a Case<'_>) -> impl Iterator<Item = Lens<'a>> {
    case.first.record.calls().filter_map(|call| call.lens())
}

pub(super) fn seen(frame: &Frame) -> &'static str {
    if frame.is_blank() { "Nothing is drawn" } else { "The picture is wrong" }
}

fn bad_near(case: &Case<'_>) -> Option<Report> {
    let lens = lenses(case).find(|lens| lens.is_perspective() && lens.near <= 0.0 && lens.far > 0.0)?;
    let index = lens.near_argument()?;
    // The edges of glFrustum are on the near plane, so that must be as far away as they are wide.
    let near = match lens.transform {
        Transform::Frustum(volume) => volume.top.abs().max(volume.bottom.abs()),
        _ => round_down(lens.far / 300.0).min(1.0),
    };
    let remedy = Remedy::set_argument(lens.call, index, &about(near).to_string());
    let is_harmless = !case.first.is_blank() && case.is_unchanged_by(Some(&remedy));
    let why = match lens.call.error() {
        Some(_) => "so the call is ignored",
        None if lens.near == 0.0 => "so everything gets the same depth, that of the far plane",
        None => "so every depth falls outside the view",
    };
    let message = format!("{}: the near plane is at {}, {why}.", seen(&case.first), about(lens.near));
    let report = Report::new(lens.call.span(), message, "A perspective view needs a near distance above 0.");
    Some(report.note_if(is_harmless).cured_by(remedy))
}

fn bad_projection(case: &Case<'_>) -> Option<Report> {
    let fault = |lens: &Lens<'_>| {
        if let Some(error) = lens.call.error().filter(|error| **error != GlError::INSIDE_BEGIN) {
            return Some(format!("{error}, so the call is ignored"));
        }
        let Transform::Perspective(Perspective { fovy, aspect, near, far }) = *lens.transform else {
            return None;
        };
        let faults = [
            (
                fovy.0 <= 0.0 || fovy.0 >= 180.0,
                format!("the field of view is {}°, but must be between 0 and 180", about(fovy.0)),
            ),
            (
                aspect == 0.0 || !aspect.is_finite(),
                format!("the aspect ratio is {aspect}, as when two integers are divided"),
            ),
            (
                far <= near,
                format!("far is {}, but must be more than near, which is {}", about(far), about(near)),
            ),
        ];
        faults.into_iter().find(|fault| fault.0).map(|fault| fault.1)
    };
    let (lens, fault) = lenses(case).find_map(|lens| Some((lens, fault(&lens)?)))?;
    let swapped = lens.near_argument().filter(|_| lens.far > 0.0 && lens.far < lens.near).map(|near| {
        let put = |to: usize, from: usize| set_argument(lens.call, to, lens.call.argument_text(from));
        Remedy::new("Swap near and far", [put(near, near + 1), put(near + 1, near)].concat())
    });
    let is_harmless = !case.first.is_blank() && case.is_unchanged_by(swapped.as_ref());
    let message = format!("{}: in {}, {fault}.", seen(&case.first), lens.call.name());
    let report = Report::new(lens.call.span(), message, "Give the view a width, a height and a depth.");
    // A projection that another replaces before anything is drawn does no harm.
    let is_used = lens.call.later().take_while(|call| call.lens().is_none()).any(|call| call.draws());
    let report = report.note_if(is_harmless || !is_used);
    Some(report.cured_by(case.cure(swapped, |trial| !trial.first.is_blank())).spoiling_evidence())
}

/// Whether its matrices press space into a plane or less.
fn is_flattened(shape: &Shape<'_>) -> bool {
    let is_singular = |matrix: Matrix4<f32>| {
        let [x, y, z] = [matrix.x, matrix.y, matrix.z].map(cgmath::Vector4::truncate);
        x.cross(y).dot(z).abs() <= 1e-5 * x.magnitude() * y.magnitude() * z.magnitude()
    };
    is_singular(shape.geometry.draw.modelview) || is_singular(shape.settings.projection.top())
}

fn bad_camera(case: &Case<'_>) -> Option<Report> {
    let flattens = |frame: &Frame, site| {
        let mut cameras = frame.record.calls().filter(|call| call.entry.site == site);
        cameras.any(|call| {
            call.transform()
                .and_then(|camera| camera.matrix().ok())
                .is_some_and(|view| view.determinant().abs() < 0.5)
        })
    };
    let cameras =
        case.first.record.calls().filter(|call| matches!(call.transform(), Some(Transform::LookAt(_))));
    let call = super::once_each(cameras, |&call| call)
        .into_iter()
        .find(|call| flattens(&case.first, call.entry.site) && flattens(&case.later, call.entry.site))?;
    let Transform::LookAt(camera) = call.transform()? else { return None };
    case.first.shapes().find(|shape| shape.call.index > call.index && is_flattened(shape))?;
    let (forward, tuple) = (camera.center - camera.eye, |v: Vector3<f32>| Tuple(&v[..]).to_string());
    if forward.magnitude() == 0.0 {
        let message = format!(
            "Nothing is drawn: the eye and the point that it looks at are both {}, so it has no direction.",
            tuple(camera.eye.to_vec())
        );
        return Some(
            Report::new(call.span(), message, "Move the eye away from that point.").spoiling_evidence(),
        );
    }
    let up = if forward.x == 0.0 && forward.z == 0.0 { ["0", "0", "-1"] } else { ["0", "1", "0"] };
    let edits = (0..3).flat_map(|axis| set_argument(call, 6 + axis, up[axis])).collect();
    let remedy = Remedy::new(format!("Make up ({})", up.join(", ")), edits);
    let message = match camera.up.magnitude() == 0.0 {
        true => "Nothing is drawn: the camera's up is (0, 0, 0), which is no direction.".into(),
        false => format!(
            "Nothing is drawn: the camera's up, {}, lies along its line of sight, {}.",
            tuple(camera.up),
            tuple(forward)
        ),
    };
    Some(
        Report::new(call.span(), message, "Choose an up that points across the line of sight.")
            .cured_by(remedy),
    )
}

fn zero_scale(case: &Case<'_>) -> Option<Report> {
    let zeros = |call: &CallRef<'_>| match call.transform() {
        Some(Transform::Scale(by)) => (0..3).filter(|&axis| by[axis] == 0.0).collect(),
        _ => Vec::new(),
    };
    let scales = case.first.record.calls().filter(|call| !zeros(call).is_empty());
    super::once_each(scales, |&call| call).into_iter().find_map(|scale| {
        let axes = zeros(&scale);
        let mut again = case.calls().filter(|call| call.entry.site == scale.entry.site);
        let shape = case.first.shapes().find(|shape| shape.call.index > scale.index).filter(is_flattened)?;
        // A flat drawing needs no z, and a shadow is a second, flattened copy.
        let is_original =
            |other: Shape<'_>| other.call.entry.site == shape.call.entry.site && !is_flattened(&other);
        let sees_floor = shape.stage().clip_from_object.z.y != 0.0
            || shape.lens().is_some_and(|lens| lens.is_perspective());
        let is_shadow = sees_floor && case.first.shapes().any(is_original);
        let is_solid = shape.geometry.topology() != Some(Topology::Triangle) || shape.tally.area >= 1.0;
        if again.any(|call| zeros(&call).is_empty())
            || (is_solid && (axes == [2] || (is_shadow && axes == [1])))
        {
            return None;
        }
        let edits = axes.iter().flat_map(|&axis| set_argument(scale, axis, "1")).collect();
        let remedy = case.visible_cure([Remedy::new("Scale by 1 there", edits)])?;
        let names: Vec<&str> = axes.iter().map(|&axis| ["x", "y", "z"][axis]).collect();
        let message = format!(
            "What {} draws is squashed flat: {scale} multiplies {} by 0.",
            shape.call.line(),
            names.join(" and ")
        );
        Some(Report::new(scale.span(), message, "A factor of 1 leaves an axis as it is.").cured_by(remedy))
    })
}

fn empty_viewport(case: &Case<'_>) -> Option<Report> {
    let is_viewport = |call: &CallRef<'_>| matches!(call.effect(), Some(Call::Set(Setting::Viewport(_))));
    let draw = case.first.display().find(|call| call.draws() || call.name().starts_with("glRasterPos"))?;
    let (call, state) = (draw.earlier().find(is_viewport)?, draw.state_before());
    let (Rect { x, y, width, height }, window) =
        (state.settings().viewport.rect, case.first.record.framebuffer);
    let overlap = |start: i32, length: i32, side: u32| {
        start.saturating_add(length).min(side as i32).saturating_sub(start.max(0))
    };
    if overlap(x, width, window.width).min(overlap(y, height, window.height)) > 2 {
        return None;
    }
    let message = format!(
        "Nothing is drawn: the viewport is {width} by {height} at ({x}, {y}), which covers none of a window of {} by {}.",
        window.width, window.height
    );
    let whole = Edit::replace(
        call.site().span,
        "glViewport(0, 0, glutGet(GLUT_WINDOW_WIDTH), glutGet(GLUT_WINDOW_HEIGHT))",
    );
    let report = Report::new(call.span(), message, "glViewport takes pixels: x, y, width and height.");
    Some(report.cured_by(Remedy::new("Use the whole window", vec![whole])))
}

fn aspect(rect: Rect) -> f32 {
    rect.width as f32 / rect.height as f32
}

/// How much wider than it should be a shape is drawn.
fn stretch(shape: &Shape<'_>) -> Option<f32> {
    let (lens, viewport) =
        (shape.lens().map_or(Some(Matrix4::identity()), |lens| lens.matrix())?, shape.settings.viewport.rect);
    Some((lens.x.x / lens.y.y * aspect(viewport)).abs()).filter(|ratio| ratio.is_normal())
}

/// Whether a shape was surely meant to keep its proportions: a solid, a circle or a square.
fn is_regular(shape: &Shape<'_>) -> bool {
    let stage = shape.stage();
    if shape.call.name().starts_with("glu") {
        return !shape.call.name().contains("Stroke")
            && (stage.eye_from_object.x.magnitude() / stage.eye_from_object.y.magnitude() - 1.0).abs()
                < 0.05;
    }
    let mut points: Vec<Vector3<f32>> =
        shape.geometry.vertices().map(|vertex| stage.eye(&vertex).truncate()).collect();
    if matches!(shape.geometry.draw.content, Content::Immediate { primitive: Primitive::TriangleFan, .. }) {
        points.remove(0);
    }
    let bounds = Bounds::of(&points);
    let radius = |point: &Vector3<f32>| (point - bounds.center()).magnitude() / (bounds.size().x / 2.0);
    let is_round = points.len() >= 12 && points.iter().all(|point| (radius(point) - 1.0).abs() < 0.05);
    let is_square =
        points.len() == 4 && points.iter().all(|point| (radius(point) - 2_f32.sqrt()).abs() < 1e-3);
    is_round || is_square
}

/// The largest shape that is stretched, and should not be.
fn most_stretched(frame: &Frame) -> Option<Shape<'_>> {
    let whole = frame.record.framebuffer.rect();
    let first_viewport = frame.shown().next()?.settings.viewport;
    let is_split = frame.shown().any(|shape| shape.settings.viewport != first_viewport);
    let is_stretched = |shape: &Shape<'_>| {
        let (Some(ratio), viewport) = (stretch(shape), shape.settings.viewport.rect) else { return false };
        let suits_window = (ratio * aspect(whole) / aspect(viewport) - 1.0).abs() < 0.02;
        match shape.lens().is_some_and(|lens| lens.is_perspective()) {
            true => ratio.max(1.0 / ratio) > STRETCH,
            false => {
                ratio.max(1.0 / ratio) > FLAT_STRETCH && !is_split && (suits_window || is_regular(shape))
            }
        }
    };
    frame.shown().filter(is_stretched).max_by_key(|shape| shape.tally.shown)
}

fn stretched(case: &Case<'_>) -> Option<Report> {
    let at_once = most_stretched(&case.first);
    let shape = at_once.or_else(|| most_stretched(&case.resized))?;
    let (ratio, Rect { width, height, .. }) = (stretch(&shape)?, shape.settings.viewport.rect);
    let (window, lens) = (shape.settings.framebuffer, shape.lens());
    let ours = aspect(shape.settings.viewport.rect);
    let theirs = ours / ratio;
    let viewport =
        shape.origin(Query::Viewport).filter(|_| (aspect(window.rect()) / theirs - 1.0).abs() < 0.02);
    let message = format!(
        "{} {} times too {}: the projection's width over its height is {}, but the viewport's is {} ({width} by {height}).",
        if at_once.is_some() { "Everything is" } else { "After a resize, everything is" },
        about(ratio.max(1.0 / ratio)),
        if ratio > 1.0 { "wide" } else { "tall" },
        about(theirs),
        about(ours),
    );
    let code = "(float)glutGet(GLUT_WINDOW_WIDTH) / glutGet(GLUT_WINDOW_HEIGHT)";
    let remedy =
        lens.filter(|lens| matches!(lens.transform, Transform::Perspective(_)) && viewport.is_none());
    let remedy =
        remedy.map(|lens| Remedy::new("Use the window's aspect ratio", set_argument(lens.call, 1, code)));
    let remedy =
        case.cure(remedy, |trial| most_stretched(&trial.first).or(most_stretched(&trial.resized)).is_none());
    // Many programs leave a resize to stretch them. One that tries to follow it has a mistake.
    let follows_wrongly = ratio > 1.5
        && case.first.shown().any(|first| {
            stretch(&first).is_some_and(|ratio| (ratio - 1.0).abs() < 0.01)
                && first.call.entry.site == shape.call.entry.site
        });
    let blamed = viewport.or(lens.map(|lens| lens.call)).unwrap_or(shape.call);
    let report = Report::new(
        blamed.span(),
        message,
        "Give the projection the viewport's proportions, in the reshape callback.",
    );
    Some(report.note_if((at_once.is_none() && !follows_wrongly) || lens.is_none()).cured_by(remedy))
}

/// The edits that put the near plane of `lens` at `near`, and leave its field of view as it is.
pub(super) fn move_near(lens: &Lens<'_>, near: f32) -> Vec<Edit> {
    let mut values = Vec::from_iter(lens.near_argument().map(|index| (index, near)));
    if let Transform::Frustum(volume) = lens.transform {
        // The edges are on the near plane, so they move with it.
        values.extend(
            [volume.left, volume.right, volume.bottom, volume.top]
                .map(|edge| edge * near / lens.near)
                .into_iter()
                .enumerate(),
        );
    }
    values
        .iter()
        .flat_map(|&(index, value)| set_argument(lens.call, index, &Short(value).to_string()))
        .collect()
}

/// The power of ten at or below `number`.
pub(super) fn round_down(number: f32) -> f32 {
    10_f32.powf(number.log10().floor())
}

/// Moves the near or far plane of `lens` out, to take in all from `nearest` to `farthest`.
pub(super) fn deepen(lens: &Lens<'_>, nearest: f32, farthest: f32) -> Option<Remedy> {
    let (index, round_up) =
        (lens.near_argument()?, |distance: f32| round_down(15.0 * distance.abs()).max(1.0));
    let mut edits = Vec::new();
    if farthest > lens.far {
        edits.extend(set_argument(lens.call, index + 1, &Short(round_up(farthest)).to_string()));
    }
    if nearest < lens.near {
        edits.extend(move_near(
            lens,
            if lens.is_perspective() { round_down(nearest / 1.5) } else { -round_up(nearest) },
        ));
    }
    Some(Remedy::new("Take in the whole scene", edits))
}

fn cut_off(case: &Case<'_>) -> Option<Report> {
    const NEAR_AND_FAR: u8 = 0b11_0000;
    let main = case.first.shown().max_by_key(|shape| shape.tally.shown)?;
    let lens = main.lens().filter(|lens| lens.near < lens.far)?;
    let shapes = || case.first.shapes().filter(|shape| shape.tally.lens == main.tally.lens);
    let (matrix, all) = (lens.matrix()?, seen_by(lens.matrix()?, shapes()));
    let distances: Vec<Vector3<f32>> = all
        .iter()
        .copied()
        .filter(|point| sides_beyond(matrix * point.extend(1.0)) & !NEAR_AND_FAR == 0)
        .collect();
    let Bounds { low, high } = Bounds::of(&distances);
    let (nearest, farthest) = (-high.z, -low.z);
    // An eye that stands within the scene must have some of it cut off.
    let is_within = lens.is_perspective() && all.iter().any(|point| point.z > -0.2 * lens.near);
    if distances.is_empty() || ((nearest >= lens.near || is_within) && farthest <= lens.far) {
        return None;
    }
    let remedy = deepen(&lens, if is_within { lens.near } else { nearest }, farthest)?;
    let trial = case.trial(&remedy)?;
    let (lost, whole) =
        (trial.first.picture().difference(case.first.picture(), 0), trial.first.picture().drawn());
    let planes = match (nearest < lens.near && !is_within, farthest > lens.far) {
        (true, true) => format!("near and far planes, at {} and {}", about(lens.near), about(lens.far)),
        (true, false) => format!("near plane, at {}", about(lens.near)),
        _ => format!("far plane, at {}", about(lens.far)),
    };
    let message = format!(
        "{} of the picture is cut off by the {planes}: the scene lies {} to {} from the eye.",
        percent(lost, whole),
        about(nearest),
        about(farthest)
    );
    let report = Report::new(lens.call.span(), message, "Make near and far enclose the scene.");
    (lost * 50 > whole).then(|| report.note_if(lost * if is_within { 2 } else { 8 } < whole).cured_by(remedy))
}
