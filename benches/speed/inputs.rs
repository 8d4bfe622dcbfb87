//! Inputs of any size.

/// A sketch of about `calls` calls: small lit quads, each with its own matrix.
pub fn mosaic(calls: usize) -> String {
    format!(
        "glEnable(GL_LIGHTING); glEnable(GL_LIGHT0); glEnable(GL_COLOR_MATERIAL);
        for (int i = 0; i < {}; i++) {{
            glPushMatrix(); glTranslatef(i % 100 / 50.0 - 1, i / 100 % 100 / 50.0 - 1, 0); glColor3f(i % 3, 0.5, 1);
            glBegin(GL_QUADS); glVertex2f(0, 0); glVertex2f(0.02, 0); glVertex2f(0.02, 0.02); glVertex2f(0, 0.02); glEnd();
            glPopMatrix();
        }}",
        calls / 10
    )
}

/// A sketch of about `lines` lines, in functions of ten.
pub fn long_sketch(lines: usize) -> String {
    let function = |number: usize| {
        format!(
            "void part{number}(float size) {{\n    glPushMatrix();\n    glRotatef({number}, 0, 0, 1);\n    glColor3f(1, 0.5, 0);\n    \
            for (int i = 0; i < 2; i++)\n        glRectf(0.5, 0, 0.5 + size * i, 0.01);\n    glPopMatrix();\n}}\npart{number}(0.3f);\n\n"
        )
    };
    (0..lines / 10).map(function).collect()
}

/// A lesson in which each step turns a square a little further.
pub fn long_lesson(steps: usize) -> String {
    let step = |number: usize| {
        format!(
            "\n## Turn {number}\n\nThe square is turned by *{number}* degrees.\n\n\
            ```c\nglRotatef({number}, 0, 0, 1);\nglRectf(-0.5, -0.5, 0.5, 0.5);\n```\n"
        )
    };
    format!("# Turning\n\nA square turns.\n{}", (1..=steps).map(step).collect::<String>())
}
