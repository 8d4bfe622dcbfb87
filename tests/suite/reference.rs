//! The right picture, which is the real driver's, and the rule for matching it.

#[path = "../reference/native.rs"]
mod native;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fmt, fs};

use image::{GenericImage, Rgb, RgbImage};
pub use native::*;

/// A pixel differs when a channel is off by more than this.
const CHANNEL_TOLERANCE: u8 = 2;
/// Pictures match when at most this share of their drawn pixels differ.
const ALLOWED_SHARE: f64 = 0.01;

/// Which frame of a program to take.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The frame, from 0.
    pub frame: u32,
    /// The keys pressed before frame 0.
    pub keys: String,
    /// Header folders for the compiler, besides `lessons/scenes`.
    pub includes: Vec<PathBuf>,
}

/// The picture that the real driver draws for a `.c` or `.cpp` file.
pub fn render(program: &Path, options: &Options) -> RgbImage {
    let includes = options.includes.iter().map(|folder| format!("-I{}", folder.display()));
    Native::build(program, includes).run(options.frame, &options.keys).0
}

/// The picture that `glstep render` draws, with no display and on a strict ES 2.0 context.
pub fn glstep(program: &Path, options: &Options) -> RgbImage {
    let folder = scratch_folder();
    let frame = folder.path().join("frame.png");
    run(Command::new(env!("CARGO_BIN_EXE_glstep"))
        .arg("render")
        .arg(program)
        .arg("-o")
        .arg(&frame)
        .args([format!("--frame={}", options.frame), format!("--keys={}", options.keys)])
        .env_remove("DISPLAY")
        .env("MESA_GLES_VERSION_OVERRIDE", "2.0"));
    image::open(frame).expect("glstep saves a picture").into_rgb8()
}

/// How far two pictures are apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Comparison {
    /// The pixels with a channel that is off by more than 2/255.
    pub differing: usize,
    /// The pixels that, in either picture, are not the expected picture's commonest colour.
    pub drawn: usize,
}

impl Comparison {
    /// Whether at most 1% of the drawn pixels differ.
    pub fn matches(self) -> bool {
        self.share() <= ALLOWED_SHARE
    }

    fn share(self) -> f64 {
        self.differing as f64 / self.drawn.max(1) as f64
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {} drawn pixels differ ({:.2}%)", self.differing, self.drawn, 100.0 * self.share())
    }
}

fn differs(a: Rgb<u8>, b: Rgb<u8>) -> bool {
    a != b && (0..3).any(|channel| a[channel].abs_diff(b[channel]) > CHANNEL_TOLERANCE)
}

fn commonest_colour(picture: &RgbImage) -> Rgb<u8> {
    let mut counts: HashMap<[u8; 3], usize> = HashMap::new();
    for run in picture.as_chunks::<3>().0.chunk_by(PartialEq::eq) {
        *counts.entry(run[0]).or_default() += run.len();
    }
    let commonest = counts.into_iter().max_by_key(|&(colour, count)| (count, std::cmp::Reverse(colour)));
    Rgb(commonest.expect("the picture has pixels").0)
}

/// Compares two pictures, which must have the same size.
pub fn compare(expected: &RgbImage, actual: &RgbImage) -> Comparison {
    assert_eq!(expected.dimensions(), actual.dimensions(), "the sizes differ");
    let background = commonest_colour(expected);
    let mut comparison = Comparison { differing: 0, drawn: 0 };
    for (&a, &b) in expected.pixels().zip(actual.pixels()) {
        comparison.differing += usize::from(differs(a, b));
        comparison.drawn += usize::from(a != background || b != background);
    }
    comparison
}

/// Fails unless `expected` shows something and `actual` matches it. A mismatch leaves a picture of
/// the two and of their difference, side by side, and the message says where.
#[track_caller]
pub fn assert_pictures_match(name: &str, expected: &RgbImage, actual: &RgbImage) {
    let first = expected.get_pixel(0, 0);
    assert!(expected.pixels().any(|pixel| pixel != first), "{name}: the expected picture is blank");
    let comparison = compare(expected, actual);
    if !comparison.matches() {
        let path = Path::new(SCRATCH).join(format!("{}.diff.png", name.replace('/', "-")));
        side_by_side(expected, actual).save(&path).expect("the difference is saved");
        panic!("{name}: {comparison}; see {}", path.display());
    }
}

fn side_by_side(expected: &RgbImage, actual: &RgbImage) -> RgbImage {
    let (width, height) = expected.dimensions();
    let difference = RgbImage::from_fn(width, height, |x, y| {
        Rgb([255 * u8::from(differs(expected[(x, y)], actual[(x, y)])); 3])
    });
    let mut sheet = RgbImage::new(3 * width, height);
    for (column, picture) in (0..).zip([expected, actual, &difference]) {
        sheet.copy_from(picture, column * width, 0).expect("the sheet has room");
    }
    sheet
}

/// Fails unless glstep draws a program as the real driver does, and that picture is not blank.
#[track_caller]
pub fn assert_file_matches(program: &Path, options: &Options) {
    let name = program.file_stem().unwrap_or_default().to_string_lossy();
    assert_pictures_match(&name, &render(program, options), &glstep(program, options));
}

/// [`assert_file_matches`] for the text of a program. It is C, unless `name` ends in `.cpp`.
#[track_caller]
pub fn assert_matches(name: &str, source: &str, options: &Options) {
    let folder = Path::new(SCRATCH).join("programs");
    let file = folder.join(if name.ends_with(".cpp") { name.into() } else { format!("{name}.c") });
    fs::create_dir_all(folder).and_then(|()| fs::write(&file, source)).expect("the program is saved");
    assert_file_matches(&file, options);
}

/// A GLUT program that clears its 400 x 300 window, which has depth and alpha, and runs `body`.
pub fn program(body: &str) -> String {
    format!(
        r#"#include <GL/freeglut.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void display(void) {{
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    {body}
    glutSwapBuffers();
}}

int main(int argc, char **argv) {{
    glutInit(&argc, argv);
    glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGBA | GLUT_DEPTH | GLUT_ALPHA);
    glutInitWindowSize(400, 300);
    glutCreateWindow("test");
    glutDisplayFunc(display);
    glutMainLoop();
    return 0;
}}
"#
    )
}

#[test]
fn the_real_driver_draws_the_right_way_up() {
    let folder = scratch_folder();
    let file = folder.path().join("corner.c");
    fs::write(&file, program("glColor3f(1, 0, 0); glRectf(-1, 0, 0, 1);")).unwrap();
    let top_left = RgbImage::from_fn(400, 300, |x, y| Rgb([255 * u8::from(x < 200 && y < 150), 0, 0]));
    assert_eq!(
        compare(&top_left, &render(&file, &Options::default())),
        Comparison { differing: 0, drawn: 30_000 }
    );
}

#[test]
fn pictures_match_up_to_one_percent_of_the_drawn_pixels() {
    let line = |wrong: u32, error: u8| {
        RgbImage::from_fn(100, 3, |x, y| {
            if y == 0 { Rgb([100, 100 + error * u8::from(x < wrong), 0]) } else { Rgb([0; 3]) }
        })
    };
    assert!(compare(&line(0, 0), &line(100, 2)).matches());
    assert!(compare(&line(0, 0), &line(1, 3)).matches());
    assert!(!compare(&line(0, 0), &line(2, 3)).matches());
}

#[test]
fn every_case_matches() {
    let cases: Vec<PathBuf> =
        fs::read_dir(format!("{ROOT}/tests/cases")).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!cases.is_empty());
    cases.iter().for_each(|case| assert_file_matches(case, &Options::default()));
}
