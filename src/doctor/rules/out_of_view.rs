//! Geometry that lies outside the view volume, and the call that put it there.

use super::lens::{Bounds, deepen, seen_by};
use super::prelude::*;
use crate::doctor::picture::sides_beyond;

pub(super) const RULES: &[Rule] = &[
    rule("no-projection", One(no_projection), CAMERA, "Projection: the lens"),
    rule("out-of-view", One(out_of_view), BUGS, "An empty window"),
];

/// The most vertices that a guess at a better transform is tried on.
const SAMPLES: usize = 500;

/// The shapes that one lens looks at.
struct View<'a> {
    lens: Option<Lens<'a>>,
    matrix: Matrix4<f32>,
    shapes: Vec<Shape<'a>>,
    /// Their vertices, with the eye at the origin and looking along -z.
    points: Vec<Vector3<f32>>,
    bounds: Bounds,
}

/// Other numbers for one transform.
struct Guess<'a> {
    call: CallRef<'a>,
    /// The arguments that change, with their new values.
    values: Vec<(usize, f32)>,
}

impl<'a> View<'a> {
    fn new(frame: &'a Frame, like: &Shape<'a>) -> Option<Self> {
        let shapes: Vec<Shape<'a>> =
            frame.shapes().filter(|shape| shape.tally.lens == like.tally.lens).collect();
        let lens = like.lens();
        let matrix = lens.map_or(Some(Matrix4::identity()), |lens| lens.matrix())?;
        let points = seen_by(matrix, shapes.iter().copied());
        Some(Self { lens, matrix, bounds: Bounds::of(&points), shapes, points })
    }

    /// The first view of which nothing is seen.
    fn unseen(frame: &'a Frame) -> Option<Self> {
        let seen: rustc_hash::FxHashSet<_> =
            frame.shapes().filter(|shape| shape.tally.is_in_view).map(|shape| shape.tally.lens).collect();
        let has_elements = |shape: &Shape<'_>| {
            let mut any = false;
            shape.geometry.for_each_element(|_| any = true);
            any
        };
        Self::new(
            frame,
            &frame.shapes().find(|shape| !seen.contains(&shape.tally.lens) && has_elements(shape))?,
        )
    }

    fn is_perspective(&self) -> bool {
        self.lens.is_some_and(|lens| lens.is_perspective())
    }

    /// The share of the points that are within the `planes` of the view volume once they are `moved`.
    fn share_within(&self, planes: u8, moved: Matrix4<f32>) -> f32 {
        let sample = self.points.iter().step_by(self.points.len().div_ceil(SAMPLES).max(1));
        share(sample.map(|point| sides_beyond(self.matrix * moved * point.extend(1.0)) & planes == 0))
    }

    /// The distances from the eye of its nearest and farthest points.
    fn depths(&self) -> [f32; 2] {
        [-self.bounds.high.z, -self.bounds.low.z]
    }

    /// How far from the middle of the view it is, in half-widths of the view or, along z, in units.
    fn remoteness(&self) -> f32 {
        let center = self.bounds.center();
        let depth = self.lens.map_or(0.0, |lens| (lens.near + lens.far) / 2.0);
        (self.matrix * center.extend(1.0)).truncate().truncate().magnitude() + (center.z + depth).abs()
    }

    /// Where it is, as the end of "all 36 vertices lie ...".
    fn whereabouts(&self) -> String {
        let ([nearest, farthest], Bounds { low, high }) = (self.depths(), &self.bounds);
        let span = |low: f32, high: f32| match (about(low).to_string(), about(high).to_string()) {
            (low, high) if low == high => low,
            (low, high) => format!("{low} to {high}"),
        };
        let (near, far, line) = self
            .lens
            .map_or((-1.0, 1.0, "the default".into()), |lens| (lens.near, lens.far, lens.call.line()));
        if self.is_perspective() && farthest < 0.0 {
            format!("{} behind the eye", span(-farthest, -nearest))
        } else if nearest >= far.max(near) {
            format!(
                "{} from the eye, beyond the far plane at {} ({line})",
                span(nearest, farthest),
                about(far)
            )
        } else if farthest <= near.min(far) {
            format!(
                "{} from the eye, short of the near plane at {} ({line})",
                span(nearest, farthest),
                about(near)
            )
        } else {
            let edge = |x: f32| {
                let corner = self.matrix.invert().unwrap_or(self.matrix) * cgmath::vec4(x, x, -1.0, 1.0);
                corner.truncate() / corner.w
                    * if self.is_perspective() { farthest.min(far) / near } else { 1.0 }
            };
            let [from, to] = [edge(-1.0), edge(1.0)];
            format!(
                "at x = {} and y = {}, outside a view of x = {} and y = {} ({line})",
                span(low.x, high.x),
                span(low.y, high.y),
                span(from.x, to.x),
                span(from.y, to.y)
            )
        }
    }

    /// Whether the scene would make a good picture if near and far took it in.
    fn is_only_too_deep(&self) -> bool {
        const SIDES: u8 = 0b1111;
        let ([nearest, farthest], size) = (self.depths(), self.bounds.size());
        let apparent =
            size.x.max(size.y) * self.matrix.y.y.abs() / if self.is_perspective() { nearest } else { 1.0 };
        let is_plausible = match self.is_perspective() {
            true => nearest > 0.0 && apparent > 0.08,
            false => farthest.abs() * self.matrix.y.y.abs() < 12.0,
        };
        is_plausible && self.share_within(SIDES, Matrix4::identity()) >= 0.4
    }

    /// The transforms that place all of it, each with the matrix that it multiplies.
    fn common_transforms(&self) -> Vec<(CallRef<'a>, Matrix4<f32>)> {
        let chain = |shape: Option<&Shape<'a>>| -> Vec<CallRef<'a>> {
            let stacks = [MatrixMode::Projection, MatrixMode::Modelview];
            let calls: Vec<_> =
                shape.into_iter().flat_map(|shape| stacks.map(|mode| shape.chain(mode))).flatten().collect();
            calls.rsplit(|call| call.lens().is_some()).next().unwrap_or_default().to_vec()
        };
        let (last, mut before) = (chain(self.shapes.last()), Matrix4::identity());
        let common = chain(self.shapes.first())
            .into_iter()
            .filter(|call| last.iter().any(|other| other.index == call.index));
        let multiply = |call: CallRef<'a>| {
            let after = before * call.transform()?.matrix().ok()?;
            Some((call, std::mem::replace(&mut before, after)))
        };
        common.filter_map(multiply).collect()
    }

    /// How far away its middle should be for all of it to be seen.
    fn good_distance(&self) -> Option<f32> {
        let (lens, radius) = (self.lens.filter(Lens::is_perspective)?, self.bounds.size().magnitude() / 2.0);
        Some((radius * (1.0 + self.matrix.y.y.abs())).min(lens.far - radius).max(lens.near + radius))
    }

    /// Slips that `call`, which multiplies `before`, might hold, each with what it would be without.
    fn guesses(&self, call: CallRef<'a>, before: Matrix4<f32>) -> Vec<(Vec<(usize, f32)>, Transform)> {
        let with = |mut vector: Vector3<f32>, values: &[(usize, f32)]| {
            values.iter().for_each(|&(axis, value)| vector[axis] = value);
            vector
        };
        match call.transform() {
            Some(&Transform::Translate(by)) => {
                let mut slips = vec![vec![(2, -by.z)], vec![(0, 0.0)], vec![(1, 0.0)], vec![(2, 0.0)]];
                let distance = self.good_distance().filter(|_| by.z != 0.0);
                slips.extend(distance.map(|distance| vec![(2, by.z - distance - self.bounds.center().z)]));
                slips.extend([vec![(0, 0.0), (1, 0.0)], vec![(0, 0.0), (1, 0.0), (2, 0.0)]]);
                slips
                    .into_iter()
                    .map(|values| (values.clone(), Transform::Translate(with(by, &values))))
                    .collect()
            }
            Some(Transform::Scale(_)) => {
                vec![(vec![(0, 1.0), (1, 1.0), (2, 1.0)], Transform::Scale(Vector3::new(1.0, 1.0, 1.0)))]
            }
            Some(&Transform::Rotate(_, axis)) => {
                vec![(vec![(0, 0.0)], Transform::Rotate(cgmath::Deg(0.0), axis))]
            }
            Some(Transform::LookAt(camera)) => {
                let Some(world_from_eye) = (before * camera.eye_from_world()).invert() else {
                    return Vec::new();
                };
                let center =
                    cgmath::Point3::from_homogeneous(world_from_eye * self.bounds.center().extend(1.0));
                let aimed = LookAt { center, ..**camera };
                let away = self.good_distance().map(|distance| LookAt {
                    eye: center + (camera.eye - camera.center).normalize_to(distance),
                    ..aimed
                });
                let values = |camera: &LookAt| {
                    [&camera.eye[..], &camera.center[..]].concat().into_iter().enumerate().collect()
                };
                [aimed]
                    .into_iter()
                    .chain(away)
                    .map(|camera| (values(&camera), Transform::LookAt(camera.into())))
                    .collect()
            }
            _ => Vec::new(),
        }
    }

    /// The one transform that, with other numbers, brings at least `least` of it into view.
    fn best_guess(&self, least: f32) -> Option<Guess<'a>> {
        let mut best = (least - 0.1, None);
        for (call, before) in self.common_transforms() {
            let Some(undo) = call.transform().and_then(|own| (before * own.matrix().ok()?).invert()) else {
                continue;
            };
            for (values, transform) in self.guesses(call, before) {
                let share =
                    transform.matrix().map_or(0.0, |matrix| self.share_within(!0, before * matrix * undo));
                // A plainer or earlier guess wins unless this is clearly better.
                if share >= least && (best.1.is_none() || share > best.0 + 0.1) {
                    best = (share, Some(Guess { call, values }));
                }
            }
        }
        best.1
    }
}

impl Guess<'_> {
    fn remedy(&self) -> Remedy {
        let is_new = |&&(index, value): &&(usize, f32)| {
            self.call.numbers().get(index).is_some_and(|&old| old as f32 != value)
        };
        let edit = |&(index, value): &(usize, f32)| set_argument(self.call, index, &about(value).to_string());
        Remedy::new("Bring the scene into view", self.values.iter().filter(is_new).flat_map(edit).collect())
    }
}

fn is_seen(case: &Case<'_>) -> bool {
    View::unseen(&case.first).is_none() && case.first.shapes().next().is_some()
}

fn no_projection(case: &Case<'_>) -> Option<Report> {
    let shape =
        case.first.shapes().next().filter(|shape| shape.settings.projection.top() == Matrix4::identity())?;
    let view = View::new(&case.first, &shape)
        .filter(|_| case.first.shapes().all(|shape| shape.tally.lens.is_none()))?;
    let Bounds { low, high } = view.bounds;
    let reach = [low.x, low.y, low.z, high.x, high.y, high.z].into_iter().map(f32::abs).fold(0.0, f32::max);
    let unmade = case
        .unmade()
        .find(|site| matches!(&*site.name, "gluPerspective" | "glFrustum" | "glOrtho" | "gluOrtho2D"));
    let is_unseen = View::unseen(&case.first).is_some();
    let is_lost = is_unseen
        || (reach > 1.4
            && view.share_within(!0, Matrix4::identity()) < 0.3
            && (reach > 3.0 || unmade.is_some()));
    let is_moved_away = view.best_guess(0.9).is_some_and(|guess| {
        matches!(guess.call.transform(), Some(Transform::Translate(by)) if by.z >= 0.0)
            || matches!(guess.call.transform(), Some(Transform::Scale(_)))
    });
    if !is_lost || (is_moved_away && unmade.is_none()) || case.later.share_in_view() > 0.5 {
        return None;
    }
    let seen = if is_unseen { "Nothing is drawn" } else { "Most of the scene is missing" };
    let whereabouts = format!(
        "its {} lie {}",
        vertices(view.points.len()),
        view.whereabouts().replace(" (the default)", "")
    );
    let remedies = ["gluOrtho2D(", "glOrtho(", "gluPerspective(", "glFrustum(", "glutReshapeFunc("]
        .map(|code| case.editor.uncomment(code));
    let remedy = case.cure(remedies.concat(), |trial| trial.first.share_in_view() > 0.3);
    let report = match unmade {
        Some(site) => Report::new(
            site.span,
            format!("{seen}: this {} never runs, so the view is -1 to 1, and {whereabouts}.", site.name),
            format!(
                "Call {0} from main, or pass it to glutReshapeFunc if it takes the window's size.",
                site.function
            ),
        ),
        None => {
            let mode = case
                .first
                .record
                .calls()
                .rfind(|call| call.effect() == Some(&Call::MatrixMode(MatrixMode::Projection)));
            Report::new(
                mode.unwrap_or(shape.call).span(),
                format!("{seen}: no projection is set, so the view is -1 to 1, and {whereabouts}."),
                "Choose what is seen with gluOrtho2D, glOrtho or gluPerspective.",
            )
        }
    };
    Some(report.cured_by(remedy).spoiling_evidence())
}

fn out_of_view(case: &Case<'_>) -> Option<Report> {
    let view = View::unseen(&case.first)?;
    let is_coming =
        View::unseen(&case.later).is_none_or(|later| later.remoteness() < 0.999 * view.remoteness());
    if case.is_animating && is_coming {
        return None;
    }
    let (first, [nearest, farthest]) = (view.shapes.first()?, view.depths());
    let seen = if case.first.is_blank() { "Nothing is drawn" } else { "The scene is not drawn" };
    let lie = match view.points.len() {
        _ if view.points.iter().any(|point| !(point.x + point.y + point.z).is_finite()) => {
            let message =
                format!("{seen}: the positions of these vertices are not numbers, as after a division by 0.");
            return Some(
                Report::new(
                    first.call.span(),
                    message,
                    "Step to this call, and look at its vertices and matrices.",
                )
                .spoiling_evidence(),
            );
        }
        1 => format!("{seen}: the one vertex lies {}.", view.whereabouts()),
        count => format!("{seen}: all {count} vertices lie {}.", view.whereabouts()),
    };
    let cameras = [case.editor.uncomment("gluLookAt("), case.editor.uncomment("glTranslate")].concat();
    let deeper = view
        .lens
        .filter(|_| view.is_only_too_deep())
        .and_then(|lens| Some((lens, deepen(&lens, nearest, farthest)?)));
    let report = if let Some(remedy) = case.cure(cameras, is_seen).filter(|_| deeper.is_none()) {
        Report::new(first.call.span(), lie, "The camera is commented out.").cured_by(remedy)
    } else if let Some((lens, remedy)) = deeper {
        Report::new(lens.call.span(), lie, "Make near and far enclose the scene.")
            .cured_by(case.cure([remedy], is_seen))
    } else if let Some(guess) = view.best_guess(0.5) {
        let report = Report::new(
            guess.call.span(),
            format!("{lie} {} puts them there.", guess.call),
            "The eye looks along -z. Move the scene in front of it, between near and far.",
        );
        report.cured_by(case.cure([guess.remedy()], is_seen))
    } else if let Some(distance) = view.good_distance().filter(|_| nearest <= 0.0) {
        let start = first
            .chain(MatrixMode::Modelview)
            .into_iter()
            .next()
            .filter(|call| call.transform().is_some_and(Transform::replaces));
        let code = format!("glTranslatef(0, 0, {});", about(-distance - view.bounds.center().z));
        let remedy = start.map(|start| case.editor.add(&code, Side::After, start.span()));
        let advice = "The eye is at the origin and looks along -z. Step back with gluLookAt or glTranslatef.";
        Report::new(start.unwrap_or(first.call).span(), lie, advice).cured_by(case.cure(remedy, is_seen))
    } else {
        let blamed = view.lens.map_or(first.call, |lens| lens.call);
        Report::new(blamed.span(), lie, "Make the view take in the scene, or move the scene into the view.")
    };
    let report = report
        .see([first.call.span()], "the first thing drawn")
        .see(view.lens.map(|lens| lens.call.span()), "the projection");
    Some(
        report
            .note_if(
                view.points.len() * 10 < case.first.shapes().map(|shape| shape.geometry.vertex_count()).sum(),
            )
            .spoiling_evidence(),
    )
}
