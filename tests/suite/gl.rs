//! The rarer parts of OpenGL, GLU and GLUT that classroom programs use, against the real driver.

use crate::cli::Desk;
use crate::reference::{Native, Options, assert_matches, program};
use crate::running::start;

fn check(name: &str, body: &str) {
    assert_matches(&format!("gl-{name}"), &program(body), &Options::default());
}

/// One unit is one pixel.
const PIXELS: &str = "glMatrixMode(GL_PROJECTION); gluOrtho2D(0, 400, 0, 300); glMatrixMode(GL_MODELVIEW);";
const LIT: &str =
    "glEnable(GL_DEPTH_TEST); glEnable(GL_LIGHTING); glEnable(GL_LIGHT0); glRotatef(150, 1, 0.2, 0);";
const BLENDED: &str = "glEnable(GL_BLEND); glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);";

/// `image` is 8 by 8 random colours, and the texture.
const IMAGE: &str = "GLubyte image[8 * 8 * 4];
    for (int i = 0; i < sizeof image; i++) image[i] = rand();
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 8, 8, 0, GL_RGBA, GL_UNSIGNED_BYTE, image);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);";

/// `net` is 4 by 3 control points with weights.
const NET: &str = "float net[4][3][4];
    for (int i = 0; i < 12; i++) {
        float *p = net[i / 3][i % 3];
        p[0] = i / 3 * 0.55 - 0.83, p[1] = i % 3 * 0.8 - 0.81, p[2] = i % 5 * 0.2 - 0.4, p[3] = 1 + i % 2 * 0.3;
    }";

#[test]
fn bezier_curves() {
    let body = format!(
        "{NET} double colors[] = {{1, 0, 0, 1, 0, 1, 1, 1}};
        glMap1f(GL_MAP1_VERTEX_3, 2, 5, 8, 5, &net[0][0][0]); glEnable(GL_MAP1_VERTEX_3);
        glBegin(GL_LINE_STRIP); for (int i = 0; i <= 30; i++) glEvalCoord1f(2 + i / 10.0); glEnd();
        glMap1d(GL_MAP1_COLOR_4, 0, 1, 4, 2, colors); glEnable(GL_MAP1_COLOR_4);
        glMap1f(GL_MAP1_VERTEX_4, 0, 1, 4, 7, &net[1][0][0]); glEnable(GL_MAP1_VERTEX_4);
        glMapGrid1f(20, 0, 1); glEvalMesh1(GL_LINE, 2, 20);
        glPointSize(4); glTranslatef(-0.2, 0, 0); glEvalMesh1(GL_POINT, 0, 9);
        glBegin(GL_POINTS); glEvalPoint1(15); glEnd();"
    );
    check("curves", &body);
}

#[test]
fn bezier_surfaces() {
    let setup = format!(
        "{NET} {LIT} {IMAGE} float corners[] = {{0, 0, 0, 1, 1, 0, 1, 1}}; glEnable(GL_AUTO_NORMAL);
        glMap2f(GL_MAP2_VERTEX_3, 0, 1, 12, 4, 0, 1, 4, 3, &net[0][0][0]); glEnable(GL_MAP2_VERTEX_3);
        glMap2f(GL_MAP2_VERTEX_4, 0, 1, 12, 4, 0, 1, 4, 3, &net[0][0][0]);
        glMap2f(GL_MAP2_TEXTURE_COORD_2, 0, 1, 4, 2, 0, 1, 2, 2, corners); glEnable(GL_MAP2_TEXTURE_COORD_2);
        glMapGrid2f(7, 0, 1, 5, 0, 1);"
    );
    let cases = [
        ("textured", "glEnable(GL_TEXTURE_2D); glEvalMesh2(GL_FILL, 0, 7, 0, 5);"),
        ("rational", "glEnable(GL_MAP2_VERTEX_4); glShadeModel(GL_FLAT); glEvalMesh2(GL_FILL, 1, 7, 0, 4);"),
        ("lines", "glEvalMesh2(GL_LINE, 0, 7, 0, 5);"),
        ("by-hand", "glBegin(GL_TRIANGLES); glEvalPoint2(0, 1); glEvalCoord2f(0.9, 0.3); glEvalPoint2(4, 5); glEnd();"),
        (
            "saved",
            "glNewList(1, GL_COMPILE); glEvalMesh2(GL_FILL, 0, 7, 0, 5); glEndList(); glPushAttrib(GL_EVAL_BIT);
            glMapGrid2f(1, 0, 1, 1, 0, 1); glDisable(GL_AUTO_NORMAL); glPopAttrib(); glCallList(1);",
        ),
    ];
    cases.iter().for_each(|(name, draw)| check(&format!("surface-{name}"), &format!("{setup} {draw}")));
}

#[test]
fn generated_texture_coordinates() {
    for mode in ["GL_OBJECT_LINEAR", "GL_EYE_LINEAR", "GL_SPHERE_MAP"] {
        let body = format!(
            "{IMAGE} float plane[] = {{0.5, 0.3, 1, 0.2}}; glEnable(GL_DEPTH_TEST); glEnable(GL_TEXTURE_2D);
            glMatrixMode(GL_PROJECTION); gluPerspective(40, 4 / 3.0, 1, 9); glMatrixMode(GL_MODELVIEW);
            glTranslatef(0, 0, -3); glTexGenfv(GL_S, GL_OBJECT_PLANE, plane); glTexGenfv(GL_T, GL_EYE_PLANE, plane);
            glTexGeni(GL_S, GL_TEXTURE_GEN_MODE, {mode}); glTexGeni(GL_T, GL_TEXTURE_GEN_MODE, {mode});
            glEnable(GL_TEXTURE_GEN_S); glEnable(GL_TEXTURE_GEN_T); glRotatef(50, 1, 1, 0); glutSolidTorus(0.3, 0.6, 12, 20);"
        );
        check(mode, &body);
        // Many small draws are merged, and flat ones and outlines go element by element.
        let cubes = format!(
            "{body} glMatrixMode(GL_TEXTURE); glRotatef(20, 0, 0, 1); glScalef(2, 3, 1); glMatrixMode(GL_MODELVIEW);
            glEnable(GL_LIGHTING); glEnable(GL_LIGHT0);
            for (int i = 0; i < 60; i++) {{
                if (i == 20) glShadeModel(GL_FLAT);
                if (i == 40) {{ glShadeModel(GL_SMOOTH); glPolygonMode(GL_FRONT_AND_BACK, GL_LINE); }}
                glLoadIdentity(); glTranslatef(i % 10 * 0.22 - 1, i / 10 * 0.25 - 0.6, -2.1); glRotatef(i * 7 + 3, 1, 1, 0);
                if (i < 40) glutSolidCube(0.15); else glRectf(-0.08, -0.08, 0.08, 0.08);
            }}"
        );
        check(&format!("{mode}-cubes"), &cubes);
    }
}

#[test]
fn selection_reports_names_and_depths_and_draws_nothing() {
    let body = "GLuint hits[32] = {0}; int view[] = {0, 0, 400, 300}, count;
        glNewList(1, GL_COMPILE); glPushName(9); glutSolidCube(0.5); glPopName(); glEndList();
        glSelectBuffer(32, hits); glRenderMode(GL_SELECT); glInitNames(); glPushName(0);
        glMatrixMode(GL_PROJECTION); gluPickMatrix(220, 150, 5, 5, view); glMatrixMode(GL_MODELVIEW);
        for (int i = 1; i < 5; i++) {
            glLoadIdentity(); glTranslatef(i % 2 * 0.6, 0, i * 0.1); glLoadName(i); glRectf(-0.2, -0.2, 0.2, 0.2);
        }
        glLoadIdentity(); glCallList(1); count = glRenderMode(GL_RENDER);
        glSelectBuffer(2, hits + 30); glRenderMode(GL_SELECT); glCallList(1); count += 9 * -glRenderMode(GL_RENDER);
        glMatrixMode(GL_PROJECTION); glLoadIdentity(); gluOrtho2D(0, 20, 0, 20);
        glRectf(19, 0, 20, count);
        for (int i = 0; i < 16; i++) glRectf(i, 0, i + 1, hits[i] > 99 ? hits[i] / 2.2e8 : hits[i]);";
    check("selection", body);
}

#[test]
fn drawn_copied_and_zoomed_pixels() {
    let body = format!(
        "{PIXELS} {IMAGE} glRasterPos2i(10, 10); glDrawPixels(8, 8, GL_RGBA, GL_UNSIGNED_BYTE, image);
        glRasterPos2f(30.7, 10.2); glPixelZoom(5, 3); glDrawPixels(8, 8, GL_RGB, GL_UNSIGNED_BYTE, image);
        {BLENDED} glRasterPos2i(90, 90); glPixelZoom(-4, -8); glDrawPixels(8, 8, GL_RGBA, GL_UNSIGNED_BYTE, image);
        glDisable(GL_BLEND); glRasterPos2i(150, 20); glPixelZoom(2, 2); glCopyPixels(0, 0, 70, 50, GL_COLOR);"
    );
    check("pixels", &body);
    let tested = format!(
        "{PIXELS} {IMAGE} glEnable(GL_DEPTH_TEST); glRectf(0, 0, 150, 100); glEnable(GL_CULL_FACE);
        glEnable(GL_ALPHA_TEST); glAlphaFunc(GL_GREATER, 0.3); glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
        glRasterPos3f(20, 200, -0.5); glPixelZoom(30.3, -20.3); glDrawPixels(8, 8, GL_RGBA, GL_UNSIGNED_BYTE, image);"
    );
    check("tested-pixels", &tested);
}

#[test]
fn textures_copied_from_the_picture() {
    let body = format!(
        "{IMAGE} glColor3f(1, 0, 0); glRectf(-1, -1, -0.9, -0.9); glColor3f(0, 1, 1); glRectf(-0.95, -0.95, -0.8, -0.7);
        glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 0, 0, 32, 32, 0); glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 20, 20, 0, 0, 8, 8);
        glColor3f(1, 1, 1); glEnable(GL_TEXTURE_2D); glEnable(GL_TEXTURE_GEN_S); glEnable(GL_TEXTURE_GEN_T); glRectf(0, 0, 1, 1);"
    );
    check("copied-texture", &body);
}

#[test]
fn several_draws_at_once_from_interleaved_arrays() {
    let body = "struct { GLubyte color[4]; float x, y; } v[8];
        for (int i = 0; i < 8; i++) { for (int c = 0; c < 4; c++) v[i].color[c] = rand(); v[i].x = 0.4 * cos(i * 0.8), v[i].y = 0.4 * sin(i * 0.8); }
        GLuint a[] = {0, 2, 4}, b[] = {7, 4, 5, 6}; const void *lists[] = {a, b}; int firsts[] = {0, 4}, counts[] = {3, 4};
        glInterleavedArrays(GL_C4UB_V2F, 0, v);
        glTranslatef(-0.5, 0, 0); glMultiDrawElements(GL_TRIANGLE_FAN, counts, GL_UNSIGNED_INT, lists, 2);
        glTranslatef(1, 0, 0); glMultiDrawArraysEXT(GL_TRIANGLE_FAN, firsts, counts, 2);";
    check("multi-draw", body);
}

#[test]
fn indexed_quads_are_split_along_the_drivers_diagonal() {
    let body = "float v[] = {1, 0, 0, 0, 0, 0,  0, 1, 0, 0.8, 0, 0,  1, 0, 0, 0.8, 0.8, 0,  0, 1, 0, 0, 0.8, 0}; GLubyte order[] = {0, 1, 2, 3};
        glInterleavedArrays(GL_C3F_V3F, 0, v); glDrawArrays(GL_QUADS, 0, 4);
        glTranslatef(-0.9, 0, 0); glDrawElements(GL_QUADS, 4, GL_UNSIGNED_BYTE, order);";
    check("indexed-quads", body);
}

#[test]
fn stippled_polygons() {
    let body = format!(
        "{LIT} GLubyte pattern[128]; for (int i = 0; i < 128; i++) pattern[i] = rand();
        glViewport(13, 7, 300, 250); glPolygonStipple(pattern); glEnable(GL_POLYGON_STIPPLE); glutSolidTorus(0.3, 0.8, 6, 9);"
    );
    check("polygon-stipple", &body);
}

#[test]
fn antialiased_lines() {
    for (name, blending) in [("blended", BLENDED), ("unblended", "")] {
        let body = format!(
            "{PIXELS} {blending} glEnable(GL_LINE_SMOOTH);
            for (int i = 0; i < 24; i++) {{
                glLoadIdentity(); glTranslatef(35 + i % 6 * 65, 35 + i / 6 * 70, 0); glLineWidth(0.5 + i % 6 * 0.5);
                glBegin(GL_LINES); glColor3f(1, 1, 0); glVertex2f(0, 0); glColor3f(0, 1, 1); glVertex2f(30 * cos(i), 30 * sin(i)); glEnd();
                glBegin(GL_LINE_STRIP); for (int j = 0; j < 9; j++) glVertex2f(j * j * 0.3 - 25, 20 + sin(j * 0.3)); glEnd();
                glBegin(GL_LINE_STRIP); glVertex2f(-25, 9); glVertex2f(-25, -25); glVertex2f(9, -25); glEnd();
            }}"
        );
        check(&format!("smooth-lines-{name}"), &body);
    }
}

#[test]
fn antialiased_points() {
    for (name, blending) in [("blended", BLENDED), ("unblended", "")] {
        let body = format!(
            "{PIXELS} {blending} glEnable(GL_POINT_SMOOTH);
            for (int i = 0; i < 48; i++) {{
                glPointSize(1 + i / 2 * 0.5); glBegin(GL_POINTS); glVertex2f(30 + i % 8 * 45 + i % 2 * 0.3, 30 + i / 8 * 45); glEnd();
            }}"
        );
        check(&format!("smooth-points-{name}"), &body);
    }
}

#[test]
fn points_on_the_corners_of_pixels() {
    for size in [1, 2, 5] {
        let body = format!(
            "{PIXELS} glPointSize({size}); glBegin(GL_POINTS);
            for (int i = 0; i <= 300; i++) {{ glVertex2i(i, i * 37 % 301); glVertex2f(i + 100.5, i * 53 % 300 + 0.5); }}
            glEnd();"
        );
        check(&format!("corner-points-{size}"), &body);
    }
}

#[test]
fn colours_normals_and_depths_read_as_integers_are_fractions_of_the_largest() {
    let body = "float color[] = {0.25, 0.5, 0.75, 1}; GLint v[9][4];
        glColor4fv(color); glNormal3f(-0.5, 0, 0); glClearDepth(0.75); glFogfv(GL_FOG_COLOR, color);
        glLightfv(GL_LIGHT0, GL_AMBIENT, color); glAlphaFunc(GL_LESS, 0.5); glLineWidth(3);
        GLenum names[] = {GL_CURRENT_COLOR, GL_CURRENT_NORMAL, GL_DEPTH_CLEAR_VALUE, GL_FOG_COLOR,
                          GL_LIGHT_MODEL_AMBIENT, GL_ALPHA_TEST_REF, GL_LINE_WIDTH};
        for (int i = 0; i < 7; i++) glGetIntegerv(names[i], v[i]);
        glGetLightiv(GL_LIGHT0, GL_AMBIENT, v[7]); glGetMaterialiv(GL_FRONT, GL_DIFFUSE, v[8]);
        for (int i = 0; i < 9; i++) glRectf(i / 5.0 - 0.9, -0.9, i / 5.0 - 0.8, v[i][0] / 3e9);";
    check("integer-queries", body);
}

#[test]
fn bad_arguments_raise_the_drivers_errors() {
    let calls = [
        "glMap1f(GL_MAP2_VERTEX_3, 0, 1, 3, 2, points)",
        "glMap1f(GL_MAP1_VERTEX_3, 1, 1, 3, 2, points)",
        "glMap1f(GL_MAP1_VERTEX_3, 0, 1, 2, 2, points)",
        "glMap2f(GL_MAP2_VERTEX_3, 0, 1, 3, 2, 0, 1, 3, 31, points)",
        "glMapGrid1f(0, 0, 1)",
        "glEvalMesh1(GL_FILL, 0, 1)",
        "glEvalMesh2(GL_FILL, 5, 0, 0, 1)",
        "glTexGeni(GL_R, GL_TEXTURE_GEN_MODE, GL_SPHERE_MAP)",
        "glDrawPixels(-1, 1, GL_RGB, GL_FLOAT, points)",
        "glPopName()",
        "glSelectBuffer(6, names); glRenderMode(GL_SELECT); glPopName(); glRenderMode(GL_RENDER)",
        "glRenderMode(GL_SELECT); glLoadName(1); glRenderMode(GL_RENDER)",
    ];
    let bars = calls
        .iter()
        .enumerate()
        .map(|(x, call)| format!("{call}; glRectf({x}, 0, {x} + 1, glGetError() % 16 + 1);\n"));
    check(
        "errors",
        &format!(
            "float points[6] = {{0}}; GLuint names[6]; gluOrtho2D(0, 12, 0, 6); {}",
            String::from_iter(bars)
        ),
    );
}

#[test]
fn an_enum_that_glstep_lacks_is_refused_by_name() {
    let harmless = "glDisable(GL_TEXTURE_3D); glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_R, GL_REPEAT);";
    let mut session = start(&format!("{harmless} printf(\"%d\", glGetError());"));
    assert!(session.warnings().is_empty());
    assert_eq!(session.take_output(), b"0");
    Desk::with("\nglEnable(GL_TEXTURE_CUBE_MAP);").assert_refuses(2, "does not support GL_TEXTURE_CUBE_MAP");
    Desk::with("glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_LOD_BIAS, 2);")
        .assert_refuses(1, "GL_TEXTURE_LOD_BIAS");
}

const TEXTURED_SQUARE: &str = "glEnable(GL_TEXTURE_2D);
    glBegin(GL_QUADS);
    glTexCoord2f(0, 0); glVertex2f(-0.8, -0.8); glTexCoord2f(1, 0); glVertex2f(0.8, -0.8);
    glTexCoord2f(1, 1); glVertex2f(0.8, 0.8); glTexCoord2f(0, 1); glVertex2f(-0.8, 0.8);
    glEnd();";

#[test]
fn sized_formats_keep_their_channels_and_another_unit_has_its_own_switch() {
    check(
        "sized_formats",
        &format!(
            "GLubyte texels[] = {{255, 0, 0, 255, 0, 255, 0, 128, 0, 0, 255, 255, 255, 255, 0, 64}};
            GLenum formats[] = {{GL_RGB16, GL_RGBA12, GL_INTENSITY8, GL_LUMINANCE8_ALPHA8, GL_ALPHA8, GL_LUMINANCE16}};
            glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
            glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
            glEnable(GL_BLEND); glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
            glEnable(GL_TEXTURE_2D);
            for (int i = 0; i < 6; i++) {{
                glViewport(i % 3 * 130, i / 3 * 150, 130, 150);
                glTexImage2D(GL_TEXTURE_2D, 0, formats[i], 2, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
                {TEXTURED_SQUARE}
            }}
            glViewport(150, 100, 100, 100);
            glActiveTexture(GL_TEXTURE1); glDisable(GL_TEXTURE_2D); glActiveTexture(GL_TEXTURE0);
            {}",
            TEXTURED_SQUARE.replace("glEnable(GL_TEXTURE_2D);", "")
        ),
    );
}

#[test]
fn the_border_of_a_clamped_texture_follows_the_filter_in_use() {
    for (name, min, mag) in
        [("clamp_min", "GL_LINEAR", "GL_NEAREST"), ("clamp_mag", "GL_NEAREST", "GL_LINEAR")]
    {
        check(
            name,
            &format!(
                "static GLubyte white[64 * 64 * 3]; memset(white, 255, sizeof white);
                glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, {min});
                glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, {mag});
                glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP);
                glTexImage2D(GL_TEXTURE_2D, 0, 3, 64, 64, 0, GL_RGB, GL_UNSIGNED_BYTE, white);
                glMatrixMode(GL_TEXTURE); glScalef(8, 8, 1); {TEXTURED_SQUARE}"
            ),
        );
    }
}

#[test]
fn no_draw_buffer_draws_nothing_and_the_list_base_is_an_attribute() {
    check(
        "draw_buffer_and_list_base",
        "GLuint base = glGenLists(4); GLubyte one = 1;
        glNewList(base + 1, GL_COMPILE); glRectf(-1, -1, 0, 0); glEndList();
        glNewList(base + 3, GL_COMPILE); glRectf(0, 0, 1, 1); glEndList();
        glListBase(base); glPushAttrib(GL_LIST_BIT); glListBase(base + 2); glPopAttrib();
        glCallLists(1, GL_UNSIGNED_BYTE, &one);
        glDrawBuffer(GL_NONE); glColor3f(1, 0, 0); glRectf(-0.5, -0.5, 0.5, 0.5); glDrawBuffer(GL_BACK);
        if (glIsList(base + 2)) glRectf(0.5, -1, 1, -0.5);",
    );
}

#[test]
fn the_raster_position_has_its_w_and_is_hit_by_selection() {
    check(
        "raster_position",
        "GLuint hits[16]; float at[4];
        glSelectBuffer(16, hits); glRenderMode(GL_SELECT); glPushName(1); glRasterPos2f(0, 0);
        int count = glRenderMode(GL_RENDER);
        glMatrixMode(GL_PROJECTION); gluPerspective(60, 1, 1, 10);
        glRasterPos3f(0, 0, -3); glGetFloatv(GL_CURRENT_RASTER_POSITION, at);
        glLoadIdentity(); glRectf(-1, -at[2], at[3] / 4, count / 2.0);",
    );
}

#[test]
fn a_core_profile_refuses_fixed_function() {
    let body = r#"float v[16] = {0}; GLuint name;
        #define SAY(code) code; fprintf(stderr, "%s: error %d\n", #code, glGetError());
        SAY(glBegin(GL_POINTS); glEnd()) SAY(glColor3f(1, 0, 0)) SAY(glLoadIdentity()) SAY(gluLookAt(0, 0, 1, 0, 0, 0, 0, 1, 0))
        SAY(glutSolidCube(1)) SAY(glGenLists(1)) SAY(glEnable(GL_LIGHTING)) SAY(glEnable(GL_TEXTURE_2D)) SAY(glEnable(GL_DEPTH_TEST))
        SAY(glPolygonMode(GL_FRONT, GL_LINE)) SAY(glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP))
        SAY(glTexImage2D(GL_TEXTURE_2D, 0, 3, 1, 1, 0, GL_RGB, GL_FLOAT, v)) SAY(glDrawArrays(GL_TRIANGLES, 0, 3))
        glGenVertexArrays(1, &name); glBindVertexArray(name);
        SAY(glVertexAttribPointer(0, 2, GL_FLOAT, 0, 0, v)) SAY(glDrawArrays(GL_QUADS, 0, 4)) SAY(glDrawArrays(GL_TRIANGLES, 0, 3))"#;
    let requests = [
        ("glutInitContextVersion(3, 3); glutInitContextProfile(GLUT_CORE_PROFILE);", true),
        ("glutInitContextVersion(3, 2);", true),
        ("glutInitContextVersion(3, 0); glutInitContextFlags(GLUT_FORWARD_COMPATIBLE);", true),
        ("glutInitContextVersion(3, 3); glutInitContextProfile(GLUT_COMPATIBILITY_PROFILE);", false),
        ("glutInitContextProfile(GLUT_CORE_PROFILE);", false),
    ];
    for (request, is_core) in requests {
        // glstep lets an array object read the program's memory, unless the profile is core.
        let body = if is_core { body.into() } else { body.replace("0, 0, v))", "0, 0, 0))") };
        let source = program(&body).replace("glutCreateWindow", &format!("{request} glutCreateWindow"));
        let desk = Desk::with(&source);
        let lines = |printed: &[u8]| {
            Vec::from_iter(
                String::from_utf8_lossy(printed)
                    .lines()
                    .filter(|it| it.contains(": error"))
                    .map(String::from),
            )
        };
        let expected =
            lines(&Native::build(&desk.0.path().join("a.c"), std::iter::empty::<String>()).run(0, "").1);
        let mut session = start(&source);
        assert_eq!(lines(&session.take_output()), expected, "{request}");
        assert_eq!((expected.len(), session.record().draws().count() == 1), (16, is_core), "{request}");
    }
}
