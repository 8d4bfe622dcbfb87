//! GLUT's and GLU's shapes, fonts and mipmaps, against the real libraries.

use crate::reference::{Options, assert_matches, program};

/// Two lights, a checked texture, and four views of whatever `SHAPE` draws: lit, flat with its
/// back faces culled, textured, and translucent, which shows the order of drawing.
const FOUR_WAYS: &str = r"
    GLubyte texels[4][4][3];
    for (int i = 0; i < 16; i++) {
        GLubyte *texel = texels[i / 4][i % 4];
        texel[0] = 60 + i / 4 * 60, texel[1] = 60 + i % 4 * 60, texel[2] = 200;
    }
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 4, 4, 0, GL_RGB, GL_UNSIGNED_BYTE, texels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    GLfloat toward[] = {1, 2, 3, 0}, behind[] = {-2, -1, -1, 0}, red[] = {1, 0.3, 0, 1};
    glLightfv(GL_LIGHT0, GL_POSITION, toward);
    glLightfv(GL_LIGHT1, GL_POSITION, behind);
    glLightfv(GL_LIGHT1, GL_DIFFUSE, red);
    glEnable(GL_LIGHTING), glEnable(GL_LIGHT0), glEnable(GL_LIGHT1);
    glEnable(GL_COLOR_MATERIAL), glEnable(GL_DEPTH_TEST);
    glColor4f(0.9, 0.9, 0.8, 0.6);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glMatrixMode(GL_PROJECTION);
    glOrtho(-2.4, 2.4, -1.8, 1.8, -5, 5);
    glMatrixMode(GL_MODELVIEW);
    for (int way = 0; way < 4; way++) {
        glViewport(way % 2 * 200, way / 2 * 150, 200, 150);
        glLoadIdentity();
        glRotatef(37 + 61 * way, 1, 0.3, 0.2);
        glPushAttrib(GL_ALL_ATTRIB_BITS);
        if (way == 1) glShadeModel(GL_FLAT), glEnable(GL_CULL_FACE);
        if (way == 2) glEnable(GL_TEXTURE_2D);
        if (way == 3) glEnable(GL_BLEND);
        glNormal3f(0, 0, 1);
        SHAPE;
        glPopAttrib();
    }";

fn assert_shape_matches(name: &str, statements: &str) {
    assert_matches(name, &program(&FOUR_WAYS.replace("SHAPE", statements)), &Options::default());
}

fn assert_glut_shapes_match(calls: &[&str]) {
    // Two faces of a wire polyhedron draw each edge, and rounding decides which passes a depth test.
    for (style, depth) in [("Solid", "glEnable"), ("Wire", "glDisable")] {
        for call in calls {
            let name: String = call.replace(['(', ')', ',', ' '], "");
            assert_shape_matches(
                &format!("glut{style}{name}"),
                &format!("{depth}(GL_DEPTH_TEST); glut{style}{call}"),
            );
        }
    }
}

#[test]
fn round_shapes() {
    assert_glut_shapes_match(&[
        "Sphere(1.6, 11, 7)",
        "Cone(1, 1.6, 9, 3)",
        "Cylinder(1, 1.3, 7, 2)",
        "Torus(0.5, 1.2, 5, 9)",
        "Teapot(1.3)",
    ]);
}

#[test]
fn polyhedra() {
    assert_glut_shapes_match(&[
        "Cube(2)",
        "Tetrahedron()",
        "Octahedron()",
        "Dodecahedron()",
        "Icosahedron()",
        "RhombicDodecahedron()",
    ]);
}

#[test]
fn negative_sizes_and_few_divisions() {
    assert_glut_shapes_match(&[
        "Cube(-2)",
        "Sphere(-1.5, 3, 2)",
        "Cone(-1, -1.5, 3, 1)",
        "Cylinder(-1, -1, 3, 1)",
        "Torus(0.7, 0.4, 3, 3)",
    ]);
}

/// Each style, with each kind of normal and each orientation. A texture changes a sphere's caps.
fn assert_quadric_matches(name: &str, call: &str) {
    for style in ["FILL", "LINE", "SILHOUETTE", "POINT"] {
        // GLU gives points with flat normals whatever is in its uninitialised tables.
        let normals = if matches!(style, "FILL" | "LINE") { "GLU_FLAT" } else { "GLU_NONE" };
        let statements = format!(
            "GLUquadric *q = gluNewQuadric();
             gluQuadricDrawStyle(q, GLU_{style});
             for (int i = 0; i < 4; i++) {{
                 gluQuadricNormals(q, i / 2 ? {normals} : GLU_SMOOTH);
                 gluQuadricOrientation(q, i % 2 ? GLU_INSIDE : GLU_OUTSIDE);
                 gluQuadricTexture(q, way == 2);
                 glPushMatrix();
                 glTranslatef(i % 2 * 1.7 - 0.85, i / 2 * 1.7 - 0.85, 0);
                 glNormal3f(0, 0, 1);
                 {call};
                 glPopMatrix();
             }}"
        );
        assert_shape_matches(&format!("{name}_{style}"), &statements);
    }
}

#[test]
fn glu_sphere() {
    assert_quadric_matches("gluSphere", "gluSphere(q, 0.8, 7, 5)");
}

#[test]
fn glu_cylinder() {
    assert_quadric_matches("gluCylinder", "gluCylinder(q, 0.8, 0.4, 1, 7, 3)");
}

#[test]
fn glu_disks() {
    assert_quadric_matches("gluDisk", "gluDisk(q, 0, 0.8, 7, 3)");
    assert_quadric_matches("gluPartialDisk", "gluPartialDisk(q, 0.3, 0.8, 5, 2, 20, -250)");
}

#[test]
fn every_bitmap_glyph() {
    let fonts = [
        "8_BY_13",
        "9_BY_15",
        "TIMES_ROMAN_10",
        "TIMES_ROMAN_24",
        "HELVETICA_10",
        "HELVETICA_12",
        "HELVETICA_18",
    ];
    for font in fonts {
        let body = format!(
            "for (int code = 0; code < 256; code++) {{
                 if (code % 26 == 0) glWindowPos2i(0, 8 + code / 26 * glutBitmapHeight(GLUT_BITMAP_{font}));
                 glutBitmapCharacter(GLUT_BITMAP_{font}, code);
             }}"
        );
        assert_matches(&format!("font_{font}"), &program(&body), &Options::default());
    }
}

#[test]
fn every_stroke_glyph() {
    for font in ["ROMAN", "MONO_ROMAN"] {
        let body = format!(
            "glOrtho(-13, 1700, -70, 1200, -1, 1);
             for (int row = 0; row < 9; row++) {{
                 glPushMatrix();
                 glTranslatef(0, (row - 2) * glutStrokeHeight(GLUT_STROKE_{font}), 0);
                 for (int i = 0; i < 16; i++) glutStrokeCharacter(GLUT_STROKE_{font}, 16 * row + i);
                 glPopMatrix();
             }}"
        );
        assert_matches(&format!("font_{font}"), &program(&body), &Options::default());
    }
}

#[test]
fn mipmaps_of_an_image_whose_sides_are_not_powers_of_two() {
    let body = "
        static GLubyte texels[21][52][3];
        for (int i = 0; i < sizeof texels; i++) ((GLubyte *)texels)[i] = rand();
        gluBuild2DMipmaps(GL_TEXTURE_2D, GL_RGB, 52, 21, GL_RGB, GL_UNSIGNED_BYTE, texels);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        glEnable(GL_TEXTURE_2D);
        for (int level = 0; level < 7; level++) {
            float repeats = 1 << level;
            glViewport(level % 4 * 100, level / 4 * 100, 64, 16);
            glBegin(GL_QUADS);
            glTexCoord2f(0, 0), glVertex2f(-1, -1);
            glTexCoord2f(repeats, 0), glVertex2f(1, -1);
            glTexCoord2f(repeats, repeats), glVertex2f(1, 1);
            glTexCoord2f(0, repeats), glVertex2f(-1, 1);
            glEnd();
        }";
    assert_matches("mipmaps", &program(body), &Options::default());
}
