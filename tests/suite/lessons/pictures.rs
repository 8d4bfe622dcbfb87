//! The scenes, the course and exported sketches, beside the real driver.

use std::path::Path;

use glstep::lesson::course;
use image::RgbImage;

use super::commands::Desk;
use crate::reference::{self, Options};

/// Exports a program, compiles it, and gives the real driver's picture of `frame`.
fn exported_picture(desk: &Desk, input: &[&str], output: &str, frame: u32) -> RgbImage {
    desk.succeed(&[&["export", "-o", output], input].concat());
    assert!(!desk.read(output).contains("#include \""), "{input:?} does not stand alone");
    reference::render(&desk.0.path().join(output), &Options { frame, ..Options::default() })
}

/// Checks the lessons with these numbers, and compares each step and solution.
fn assert_lessons_hold(numbers: impl Iterator<Item = usize>) {
    let desk = Desk::with(&[]);
    for lesson in numbers.map(|number| &course()[number - 1]) {
        desk.succeed(&["check", &lesson.name]);
        for (number, step) in (1..).zip(&lesson.steps) {
            // Past frame 0, so that state which leaks from frame to frame would show.
            let frame = step.frame.max(1);
            let (name, at_frame) = (format!("{}-{number}", lesson.name), format!("--frame={frame}"));
            let input = [&*lesson.name, &format!("--step={number}")];
            let expected = exported_picture(&desk, &input, "step.c", frame);
            let actual = desk.picture(&[input[0], input[1], &at_frame]);
            // A step that is broken on purpose may draw nothing at all.
            if !(step.broken && expected == actual) {
                reference::assert_pictures_match(&name, &expected, &actual);
            }
            if step.is_exercise() {
                let expected =
                    exported_picture(&desk, &[input[0], input[1], "--solutions"], "solved.c", frame);
                reference::assert_pictures_match(
                    &(name + "-solved"),
                    &expected,
                    &desk.picture(&["solved.c", &at_frame]),
                );
            }
        }
    }
}

#[test]
fn the_lessons_on_shapes_and_transforms_pass_and_match() {
    assert_lessons_hold(1..=4);
}

#[test]
fn the_lessons_on_the_stack_and_cameras_pass_and_match() {
    assert_lessons_hold(5..=7);
}

#[test]
fn the_lessons_on_lighting_and_blending_pass_and_match() {
    assert_lessons_hold(8..=11);
}

#[test]
fn the_other_lessons_pass_and_match() {
    assert_lessons_hold(12..=course().len());
}

#[test]
fn the_scenes_match_at_several_frames() {
    for (scene, frames) in [("hockey", [0, 45, 200]), ("cone", [0, 45, 200]), ("fountain", [0, 1, 90])] {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("lessons/scenes/{scene}.c"));
        for frame in frames {
            reference::assert_file_matches(&path, &Options { frame, ..Options::default() });
        }
    }
}

/// Compares frame 3 of a sketch in glstep with its export.
fn assert_export_matches(name: &str, extension: &str, sketch: &str) {
    let file = format!("sketch.{extension}");
    let desk =
        Desk::with(&[(&file, sketch), ("half.h", "#pragma once\nfloat half(float x) { return x / 2; }")]);
    let expected = exported_picture(&desk, &[&file], &format!("out.{extension}"), 3);
    reference::assert_pictures_match(name, &expected, &desk.picture(&[&file, "--frame=3"]));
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
