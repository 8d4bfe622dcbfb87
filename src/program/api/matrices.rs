//! The matrix stacks, projections and the viewport.

use cgmath::{Deg, EuclideanSpace, Matrix, Matrix4, Point3, SquareMatrix};

use super::prelude::*;

rows! {
    /// Moves what is drawn next, along the axes as the transforms above have left them.
    "glTranslate{f,d}"(x: Component "how far along x", y: Component "how far along y", z: Component "how far along z")
        => Gl(|a| Ok(Transform::Translate(a.vector(0)).into()));
    /// Turns what is drawn next about an axis through the current origin.
    "glRotate{f,d}"(
        angle: Component "degrees, counter-clockwise when the axis points at you",
        x: Component "the axis's x", y: Component "the axis's y", z: Component "the axis's z",
    ) => Gl(|a| Ok(Transform::Rotate(Deg(a.float(0)), a.vector(1)).into()));
    /// Stretches what is drawn next, away from the current origin. A negative factor mirrors it.
    "glScale{f,d}"(x: Component "the factor along x", y: Component "the factor along y", z: Component "the factor along z")
        => Gl(|a| Ok(Transform::Scale(a.vector(0)).into()));
    /// Saves the current matrix, for glPopMatrix to bring back.
    "glPushMatrix"() => Gl(|_| Ok(Call::PushMatrix));
    /// Brings back the matrix that the matching glPushMatrix saved.
    "glPopMatrix"() => Gl(|_| Ok(Call::PopMatrix));
    /// Makes the current matrix one that changes nothing, forgetting every transform so far.
    "glLoadIdentity"() => Gl(|_| Ok(Transform::LoadIdentity.into()));
    /// Chooses the stack that the matrix calls below act on.
    "glMatrixMode"(mode: OneOf(all::<MatrixMode>) "the stack") => Gl(|a| Ok(Call::MatrixMode(a.choice(0)?)));
    /// Replaces the current matrix.
    "glLoadMatrix{f,d}"(m: Array(16) "16 numbers, column by column") => Gl(|a| Ok(Transform::Load(a.matrix(0).into()).into()));
    /// Multiplies the current matrix on the right, like any other transform.
    "glMultMatrix{f,d}"(m: Array(16) "16 numbers, column by column")
        => Gl(|a| Ok(Transform::Multiply(a.matrix(0).into()).into()));
    /// Replaces the current matrix.
    "glLoadTransposeMatrix{f,d}"(m: Array(16) "16 numbers, row by row")
        => Gl(|a| Ok(Transform::Load(a.matrix(0).transpose().into()).into()));
    /// Multiplies the current matrix on the right, like any other transform.
    "glMultTransposeMatrix{f,d}"(m: Array(16) "16 numbers, row by row")
        => Gl(|a| Ok(Transform::Multiply(a.matrix(0).transpose().into()).into()));
    /// Places the camera, by moving the whole world the other way. It belongs on the modelview stack.
    "gluLookAt"(
        eye_x: DOUBLE "the camera's x", eye_y: DOUBLE "the camera's y", eye_z: DOUBLE "the camera's z",
        center_x: DOUBLE "the x of what it looks at", center_y: DOUBLE "the y of what it looks at",
        center_z: DOUBLE "the z of what it looks at",
        up_x: DOUBLE "the x of the direction that is up", up_y: DOUBLE "the y of the direction that is up",
        up_z: DOUBLE "the z of the direction that is up",
    ) => Gl(|a| {
        let [eye, center] = [0, 3].map(|first| Point3::from_vec(a.vector(first)));
        Ok(Transform::LookAt(LookAt { eye, center, up: a.vector(6) }.into()).into())
    });
    /// A lens that makes far things smaller. It belongs on the projection stack.
    "gluPerspective"(
        fovy: DOUBLE "the angle from the bottom of the view to the top, in degrees",
        aspect: DOUBLE "the view's width divided by its height",
        near: DOUBLE "the distance to the nearest thing seen; above 0", far: DOUBLE "the distance to the farthest thing seen",
    ) => Gl(|a| {
        let [fovy, aspect, near, far] = a.floats(0);
        Ok(Transform::Perspective(Perspective { fovy: Deg(fovy), aspect, near, far }).into())
    });
    /// A lens that makes far things smaller, given by its window on the near plane.
    "glFrustum{,f}"(
        left: DOUBLE "the left edge of the near plane", right: DOUBLE "its right edge",
        bottom: DOUBLE "its bottom edge", top: DOUBLE "its top edge",
        near: DOUBLE "the distance to the near plane; above 0", far: DOUBLE "the distance to the far plane",
    ) => Gl(|a| Ok(Transform::Frustum(volume(a)).into()));
    /// A lens that shows a box, in which distance does not change size.
    "glOrtho{,f}"(
        left: DOUBLE "the x at the left edge", right: DOUBLE "the x at the right edge",
        bottom: DOUBLE "the y at the bottom edge", top: DOUBLE "the y at the top edge",
        near: DOUBLE "the distance to the front of the box", far: DOUBLE "the distance to the back of the box",
    ) => Gl(|a| Ok(Transform::Ortho(volume(a)).into()));
    /// Chooses the coordinates of a flat drawing. It is glOrtho with near -1 and far 1.
    "gluOrtho2D"(
        left: DOUBLE "the x at the left edge", right: DOUBLE "the x at the right edge",
        bottom: DOUBLE "the y at the bottom edge", top: DOUBLE "the y at the top edge",
    ) => Gl(|a| Ok(Transform::Ortho(Volume::flat(a.float(0), a.float(1), a.float(2), a.float(3)).into()).into()));
    /// Chooses the part of the window that the view fills.
    "glViewport"(
        x: INT "its left edge, in pixels", y: INT "its bottom edge, in pixels",
        width: INT "its width", height: INT "its height",
    ) => Gl(|a| Ok(Setting::Viewport(a.rect(0)).into()));
    /// Chooses the depths that are stored for the near and the far plane.
    "glDepthRange{,f}"(near: DOUBLE "the depth at the near plane, 0 to 1", far: DOUBLE "the depth at the far plane, 0 to 1")
        => Gl(|a| Ok(Setting::DepthRange(a.floats(0)).into()));
    /// Sets a plane that cuts away what lies behind it. The current matrix places it.
    "glClipPlane"(plane: OneOf(all::<ClipPlaneId>) "which plane", equation: DOUBLES "a, b, c, d: ax + by + cz + d >= 0 is kept")
        => Host(|_, r| {
            let equation = r.read(1, Scalar::F64, 4)?;
            Ok(Answer::call(Call::ClipPlane(r.choice(0)?, [0, 1, 2, 3].map(|at| equation[at] as f32).into())))
        });
    /// Works out where in the window a point lands.
    "gluProject"(
        x: DOUBLE "the point's x", y: DOUBLE "its y", z: DOUBLE "its z",
        modelview: DOUBLES "the modelview matrix", projection: DOUBLES "the projection matrix", viewport: INTS "the viewport",
        window_x: DOUBLES "receives x", window_y: DOUBLES "receives y, from the bottom", depth: DOUBLES "receives the depth",
    ) -> AN_INT => Host(|_, r| map_point(r, Some));
    /// Works out which point lands at a given place and depth in the window.
    "gluUnProject"(
        window_x: DOUBLE "x in the window", window_y: DOUBLE "y, from the bottom", depth: DOUBLE "0 for the near plane, 1 for the far",
        modelview: DOUBLES "the modelview matrix", projection: DOUBLES "the projection matrix", viewport: INTS "the viewport",
        x: DOUBLES "receives the point's x", y: DOUBLES "receives its y", z: DOUBLES "receives its z",
    ) -> AN_INT => Host(|_, r| map_point(r, |window_from_object| window_from_object.invert()));
}

fn volume(arguments: &Arguments<'_>) -> Box<Volume> {
    let [left, right, bottom, top, near, far] = arguments.floats(0);
    Box::new(Volume { left, right, bottom, top, near, far })
}

/// Sends a point through the matrix that `choose` makes of the one from object to window space.
fn map_point(request: &mut Request<'_>, choose: fn(Matrix4<f64>) -> Option<Matrix4<f64>>) -> Handled {
    let matrix = |index: usize| {
        let cells = request.read(index, Scalar::F64, 16)?;
        Ok::<_, Fault>(Matrix4::from([0, 4, 8, 12].map(|column| [0, 1, 2, 3].map(|row| cells[column + row]))))
    };
    let view = request.read(5, Scalar::I32, 4)?;
    let window_from_clip =
        Matrix4::from_translation([view[0] + view[2] / 2.0, view[1] + view[3] / 2.0, 0.5].into())
            * Matrix4::from_nonuniform_scale(view[2] / 2.0, view[3] / 2.0, 0.5);
    let point = Point3::from([0, 1, 2].map(|axis| request.numbers[axis])).to_homogeneous();
    let mapped = choose(window_from_clip * matrix(4)? * matrix(3)?).map(|matrix| matrix * point);
    let Some(mapped) = mapped.filter(|mapped| mapped.w != 0.0) else { return Ok(Answer::int(false)) };
    (0..3).try_for_each(|axis| request.write(6 + axis, Scalar::F64, [mapped[axis] / mapped.w]))?;
    Ok(Answer::int(true))
}
