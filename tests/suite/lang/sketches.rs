//! Sources without `main`, and calls pasted from Java.

use glstep::lang::Kind;
use glstep::source::{Origin, Role, SourceFile, Sources};

use super::{Run, output};

#[test]
fn a_sketch_starts_afresh_but_for_its_statics() {
    let mut run = Run::new(
        "#include <GL/glut.h>
         float x = 1, list[2]; static int frames = 10; static float first = x + frames;
         x += 1; list[1] += 1;
         float y = twice(x);
         draw();
         void draw() { glVertex2f(y + list[1], first + frames++); }
         float twice(float n) { return 2 * n; }",
    );
    assert_eq!(run.executable.kind(), Kind::Sketch);
    assert_eq!(run.finish(), "vertex(5, 21) ");
    assert_eq!(run.call(run.executable.entry()), "vertex(5, 22) ");
}

#[test]
fn an_empty_source_is_a_sketch_that_does_nothing() {
    assert_eq!(output("// nothing yet"), "");
}

#[test]
fn files_are_one_unit_and_a_shader_is_a_string() {
    let file = |text: &str, role: Role| SourceFile::new("lesson.md", text, role, Origin::Memory);
    let files = vec![
        file("#define SIZE 2\nint n = SIZE;", Role::Setup),
        file("printf(\"%d %s\", n * SIZE, glsl);", Role::Main),
        file("#version 100\n\"a\\b\" @", Role::Shader { variable: "glsl".into() }),
    ];
    assert_eq!(Run::open(Sources::new(files, None)).unwrap().finish(), "4 #version 100\n\"a\\b\" @");
}

#[test]
fn java_calls_run() {
    let text = "final float size = 90f; float[] a = {1f, 2f}; float[] b = new float[] {3, 4}; float[] c = new float[2];
        boolean on = true;
        gl.glVertex2f(size, (float) Math.cos(Math.PI) * a.length);
        GLU.gluOrtho(gl, 1);
        gl.glLightfv(GL10.GL_LIGHT0, a, 0);
        gl.glLightfv(GL2.GL_LIGHT0, b, 1);
        if (on) gl.glLightfv(0, new float[] {5, 6}, 0);
        gl.glLightfv(0, c, 0);";
    let expected = "vertex(90, -2) gluOrtho light(7, 1) light(7, 4) light(0, 5) light(0, 0) ";
    assert_eq!(output(text), expected);
    assert_eq!(Run::open(Sources::from_text("pasted.c", text)).unwrap().finish(), expected);
}

#[test]
fn odd_line_ends_and_spaces_are_accepted() {
    assert_eq!(output("#define A \\\r\n 1 // one\rint\u{a0}größe = A;\r\nprintf(\"%d\", größe);\x1a"), "1");
}
