//! Normals that are missing, of the wrong length, or turned away from every light.

use super::depth::NOTICED;
use super::lights::{is_dark, lit_surfaces, main_lit_shape};
use super::prelude::*;

pub(super) const RULES: &[Rule] = &[
    rule("no-normals", One(no_normals), MATERIAL, "Normals"),
    rule("normals-not-unit", One(normals_not_unit), MATERIAL, "Exercise: scaled normals"),
    rule("lit-from-behind", One(lit_from_behind), MATERIAL, "Diffuse"),
];

fn normal_call<'a>(shape: &Shape<'a>, vertex: u32) -> Option<CallRef<'a>> {
    let has_own = matches!(&shape.geometry.draw.content, Content::Mesh(mesh, _) if mesh.attributes.normal);
    shape.before_vertex(vertex, |call| matches!(call, Call::Normal(_))).filter(|_| !has_own)
}

/// Whether a triangle has one normal for all its corners, and that does not stand up from it.
fn has_borrowed_normal(shape: &Shape<'_>, triangle: Element) -> bool {
    let &[a, b, c] = triangle.corners() else { return false };
    let corners = [a, b, c].map(|index| shape.geometry.vertex(index));
    let [a, b, c] = corners.map(|corner| cgmath::Vector4::from(corner.position).truncate());
    let (normal, true_normal) = (Vector3::from(corners[0].normal), (b - a).cross(c - a));
    corners.iter().all(|corner| corner.normal == corners[0].normal)
        && normal.dot(true_normal).abs() <= 0.6 * normal.magnitude() * true_normal.magnitude()
}

fn no_normals(case: &Case<'_>) -> Option<Report> {
    let is_shaded = |shape: &Shape<'_>| shape.is_lit() && shape.settings.lights_on().next().is_some();
    let cells = case.first.surface().filter_map(|(_, top, shape)| Some((shape, top.triangle?)));
    let wrong: Vec<_> =
        cells.filter(|(shape, triangle)| is_shaded(shape) && has_borrowed_normal(shape, *triangle)).collect();
    let &(shape, triangle) = wrong
        .iter()
        .min_by_key(|(shape, triangle)| (shape.id, triangle.provoking()))
        .filter(|_| wrong.len() >= NOTICED)?;
    let (corner, normal) = (triangle.corners()[0], shape.geometry.vertex(triangle.provoking()).normal);
    let given = normal_call(&shape, corner);
    let is_own = given.is_some_and(|given| {
        given.index + 3
            >= shape.call.index - shape.call.offset
                + shape.geometry.vertex_call(*triangle.corners().iter().min().unwrap_or(&0)) as usize
    });
    let source = given.map_or("the default".into(), |given| format!("from {}", given.line()));
    let message = format!(
        "Faces are not shaded by the way that they face: one drawn at {} has the normal {} ({source}), which does not stand up from it.",
        shape.call.line(),
        Tuple(&normal)
    );
    let count = |case: &Case<'_>| {
        case.first
            .surface()
            .filter(|(_, top, shape)| {
                top.triangle.is_some_and(|triangle| is_shaded(shape) && has_borrowed_normal(shape, triangle))
            })
            .count()
    };
    let remedies =
        [case.editor.uncomment("glNormal"), case.editor.uncomment("glEnableClientState(GL_NORMAL_ARRAY")]
            .concat();
    let report = Report::new(
        given.filter(|_| is_own).unwrap_or(shape.call).span(),
        message,
        "Give each face its own glNormal3f. OpenGL never works one out.",
    );
    // One flat sheet looks right under any normal.
    let facing = |shape: &Shape<'_>, triangle: Element| {
        let at =
            |corner: usize| shape.stage().eye(&shape.geometry.vertex(triangle.corners()[corner])).truncate();
        (at(1) - at(0)).cross(at(2) - at(0)).normalize()
    };
    let mut sharing = case.first.surface().filter_map(|(_, top, other)| Some((other, top.triangle?)));
    let has_twin = sharing.any(|(other, its)| {
        is_shaded(&other)
            && other.geometry.vertex(its.provoking()).normal == normal
            && !other.call.name().starts_with("glu")
            && facing(&other, its).dot(facing(&shape, triangle)).abs() < 0.9
    });
    Some(
        report
            .note_if(!has_twin && normal != [0.0; 3])
            .cured_by(case.cure(remedies, |trial| count(trial) * 4 < wrong.len())),
    )
}

fn normals_not_unit(case: &Case<'_>) -> Option<Report> {
    let length = |surface: &Surface| surface.eye_normal.magnitude();
    let is_wrong = |length: f32| length > 0.0 && !(0.8..=1.25).contains(&length);
    let (shape, surface) = lit_surfaces(&case.first)
        .filter(|(_, surface)| is_wrong(length(surface)))
        .max_by_key(|(shape, _)| shape.tally.shown)?;
    let remedies = case.editor.enable(Capability::Normalize, &shape, shape.origin(Capability::Lighting));
    let remedy =
        case.cure(remedies, |trial| trial.first.picture().difference(case.first.picture(), 24) >= NOTICED)?;
    let unscaled = (0..shape.geometry.vertex_count() as u32)
        .find(|&index| is_wrong(Vector3::from(shape.geometry.vertex(index).normal).magnitude()));
    let scale = shape.chain(MatrixMode::Modelview).into_iter().rfind(|call| matches!(call.transform(), Some(Transform::Scale(by)) if (0..3).any(|axis| by[axis].abs() != 1.0)));
    let cause = unscaled.and_then(|vertex| normal_call(&shape, vertex)).or(scale);
    let message = format!(
        "What {} draws is too {}: its normals are {} long{}, and lighting takes them as they are.",
        shape.call.line(),
        if length(&surface) < 1.0 { "dark" } else { "bright" },
        about(length(&surface)),
        cause.map_or(String::new(), |cause| format!(" after {cause}")),
    );
    Some(
        Report::new(cause.unwrap_or(shape.call).span(), message, "Call glEnable(GL_NORMALIZE).")
            .cured_by(remedy),
    )
}

fn lit_from_behind(case: &Case<'_>) -> Option<Report> {
    let shape = main_lit_shape(&case.first).filter(|_| is_dark(&case.first) && is_dark(&case.later))?;
    let (id, light) =
        shape.settings.lights_on().find(|(_, light)| light.diffuse.truncate().magnitude() > 0.0)?;
    let faces_a_light = |(shape, surface): (Shape<'_>, Surface)| {
        surface.light_terms(shape.settings).any(|(_, terms)| terms.n_dot_l > 0.05)
    };
    if lit_surfaces(&case.first).next().is_none() || share(lit_surfaces(&case.first).map(faces_a_light)) > 0.1
    {
        return None;
    }
    let faces_away = |(_, surface): (Shape<'_>, Surface)| surface.eye_normal.z < 0.0;
    let (call, why, advice) =
        match normal_call(&shape, 0).filter(|_| share(lit_surfaces(&case.first).map(faces_away)) > 0.9) {
            Some(normal) => {
                (normal, "their normals point away from the eye too".into(), "Turn the normals round.")
            }
            None => (
                shape.origin(Variable::Light(id, LightParameter::Position)).unwrap_or(shape.call),
                format!("{} is at {} in eye space", id.name(), Tuple(&light.eye_position[..])),
                "Put the light on the side that is seen, and outside the object.",
            ),
        };
    Some(Report::new(
        call.span(),
        format!("All is dark: the faces that are seen are turned away from every light, and {why}."),
        advice,
    ))
}
