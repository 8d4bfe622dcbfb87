//! An exported program compiles and draws the same on the real driver.

use image::RgbImage;

use crate::cli::Desk;
use crate::reference::{self, Options};

/// Exports a program, compiles it, and gives the real driver's picture of `frame`.
pub fn exported_picture(desk: &Desk, input: &str, output: &str, frame: u32) -> RgbImage {
    desk.succeed(&format!("export {input} -o {output}"));
    assert!(!desk.text(output).contains("#include \""), "{input} does not stand alone");
    reference::render(&desk.0.path().join(output), &Options { frame, ..Options::default() })
}

/// Compares frame 3 of a sketch in glstep with its export.
fn assert_export_matches(name: &str, extension: &str, sketch: &str) {
    let file = format!("sketch.{extension}");
    let desk = Desk::holding(&[
        (&file, sketch),
        ("half.h", "#pragma once\nfloat half(float x) { return x / 2; }"),
        ("step.h", "glTranslatef(0.2, 0, 0);"),
    ]);
    let expected = exported_picture(&desk, &file, &format!("out.{extension}"), 3);
    reference::assert_pictures_match(name, &expected, &desk.render(&format!("{file} --frame 3")));
}

#[test]
fn an_exported_sketchs_functions_see_its_variables_which_start_afresh() {
    let sketch = r#"
        #include "half.h"
        #include "half.h"
        #define RIGHT (left + 0.1f)
        typedef struct { float x, y; } Point;
        struct Size { float width; } size = {0.5};
        void bar(float height);
        float left = -0.9, unset;   // Both change below.
        const float floor_y = -half(1);
        const float fixed[] = {0.2, 0.4};
        float heights[] = {0.3, 0.6}, computed[] = {half(0.5), left * -1};
        char name[] = "ab";
        const char *word = "xyz";
        Point point = {0.1, half(0.4)};
        static int frames;
        static float first = half(frames + 1);
        int local = 2;
        void bar(float height) {
            glRectf(left, floor_y, RIGHT, height);
            left += 0.12f;
        }
        void bars(void) {
            bar(unset += 0.1f); bar(fixed[1]); bar(heights[1] *= 0.9f); bar(computed[1] -= 0.1f);
            bar(name[1]++ / 200.0f); bar(*word++ / 400.0f); bar(point.y += 0.1f); bar(size.width *= 0.8f);
            bar(++frames / 10.0f); bar(first); bar(sizeof computed / 10.0f);
        };
        #ifdef RIGHT
        glColor3f(1, 0.5, 0);
        #endif
        bars(); bar(local / 5.0f); /* the last */
        if (local == 2) return;
        bar(1);
    "#;
    assert_export_matches("sketch-variables", "c", sketch);
}

#[test]
fn an_exported_sketch_starts_each_frame_from_the_default_state() {
    let sketch = "
        glRectf(-0.5, -0.5, 0.2, 0.2);
        glPushAttrib(GL_ALL_ATTRIB_BITS); glColor3f(0, 1, 0); glClearColor(1, 0, 0, 1); glEnable(GL_LIGHTING);
        glTranslatef(0.1, 0, 0); glPushMatrix(); glViewport(0, 0, 90, 90);
        glMatrixMode(GL_PROJECTION); glScalef(2, 2, 2); glPushMatrix();
    ";
    assert_export_matches("sketch-state", "c", sketch);
}

#[test]
fn a_sketch_in_cpp_is_exported_as_cpp() {
    let sketch = "
        #include <vector>
        using namespace std;
        class Pen { public: float width; Pen(float w = 0) : width(w) {} };
        vector<float> xs;
        Pen pen(0.2f);
        void draw() { for (float x : xs) glRectf(x, 0, x + pen.width, xs.size() / 9.0f); pen.width /= 2; }
        for (int i = 0; i < 3; i++) xs.push_back(i * 0.4f - 0.8f);
        draw();
    ";
    assert_export_matches("sketch-classes", "cpp", sketch);
}

#[test]
fn java_is_exported_as_c() {
    let sketch = "
        // gl.glRotatef(90f) stays in a comment.
        final float size = 1f / 4;\u{a0}final int count = 3;
        float[] a = {1f, .5f, 1e-1f, 0x1f}; float[] b = new float[] {0, 0.25F, 1, 1};
        float[] none = new float[4]; int[] counted = new int[count + 1];
        boolean on = true; byte level = 100; float[] other = null;
        struct Arm { float length; } arm = {0.3f};
        void bar(float[] color, double height) {
            gl.glColor3fv(color, 0);
            gl.glRectf(-0.9f, -0.9f, -0.8f, height);
            gl.glTranslatef(0.15f, 0f, 0f);
        }
        gl.glMatrixMode(GL10.GL_PROJECTION); gl.glOrthof(-1f, 1f, -1f, 1f, -1f, 9f);
        gl.glMatrixMode(GL2.GL_MODELVIEW);
        GLU.gluLookAt(gl,
            0f, 0f, 2f, 0, 0, 0, 0, 1, 0);
        bar(a, 1d / a.length); bar(b, Math.cos(Math.PI) * size); bar(a, 0.2 / Math.toRadians(30));
        bar(a, Math.toDegrees(0.01)); bar(b, Math.abs(-0.4)); bar(b, Math.max(1, 3) / 2 * 0.5d);
        bar(a, Math.min(0.7, arm.length)); bar(b, none[3] + counted[count] + level / 255f);
        bar(b, Math.random()); bar(a, sizeof \"90f\" / 10f);
        if (on && other == null) gl.glColor3fv(b, 2 - 1);
        gl.glRectf(-0.9f, 0, -0.8f, 1);
    ";
    assert_export_matches("sketch-java", "c", sketch);
    assert_export_matches("sketch-java-cpp", "cpp", sketch);
    let literal = "gl.glColor3fv(new float[] {1f, 0f, 1f}, 0); gl.glRectf(0, 0, 1, 1);";
    assert_export_matches("sketch-java-literal", "c", literal);
}

#[test]
fn a_programs_own_names_are_not_taken_for_java() {
    let sketch = "
        typedef int boolean; typedef float byte; float null = 0.5;
        boolean many = 300; byte part = 0.25;
        glRectf(0, -part, many / 400.0, null);
    ";
    assert_export_matches("sketch-own-names", "c", sketch);
}

#[test]
fn an_if_may_mix_functions_variables_and_statements() {
    let sketch = r#"
        #define LEVEL 2
        #ifndef BARS
        #define BARS
        float left = -0.9; int unset;
        void bar(float height) { glRectf(left, -0.9, left + 0.1, height); left += 0.2; }
        bar(unset); unset++;
        #if LEVEL == 1 // not this one
        void color(void) { glColor3f(1, 0, 0); }
        bar(0.1);
        #elif LEVEL == 2
        void color(void) { glColor3f(0, 1, 0); } color(); /* taken */
        bar(0.5);
        #else
        bar(0.9);
        #endif
        bar(0.7);
        #endif
        #define HEIGHT 0.2
        #define TWICE (2 * HEIGHT)
        bar(TWICE);
        #undef HEIGHT
        #define HEIGHT -0.2
        bar(TWICE);
        #include "step.h"
        #include "step.h"
        bar(1);
    "#;
    assert_export_matches("sketch-conditions", "c", sketch);
}

#[test]
fn a_program_for_another_system_is_copied_as_written() {
    let program = "#include <windows.h>\nvoid main() { Sleep(1); }\n";
    let desk = Desk::with(program);
    desk.succeed("export a.c -o out.c");
    assert!(desk.text("out.c").contains(program));
}
