//! A run is its program and its input, however it was arrived at.

use std::time::Duration;

use fastrand::Rng;
use glstep::program::*;
use glstep::source::{Sources, scene};
use image::RgbImage;

use crate::cli::Desk;
use crate::running::with_screen;

fn compile(text: &str) -> Program {
    recompile(&mut Compiler::default(), text)
}

/// Compiles as the window does, with what is left from the text before.
fn recompile(compiler: &mut Compiler, text: &str) -> Program {
    compiler
        .compile(&mut Sources::from_text(if text.contains("<vector>") { "a.cpp" } else { "a.c" }, text))
        .unwrap()
}

/// A game with heap objects, a list and a texture that keys make, state that lasts, and queries.
const GAME: &str = r#"#include <vector>
struct Box { float x, y, speed; Box(float x) : x(x), y(-0.5), speed(0.011) {} };
std::vector<Box *> boxes;
GLuint list, texture;
GLfloat tint[] = {0.9, 0.4, 0.2, 1.0};
int ticks, aim;
void paint(const GLfloat *color) { glColor4fv(color); }
void tick(int) {
    for (Box *box : boxes) { box->y += box->speed; if (box->y > 0.8) box->y = -0.8; }
    ticks += 1;
    glutPostRedisplay(); glutTimerFunc(20, tick, 0);
}
void key(unsigned char k, int x, int y) {
    if (k == 'a') boxes.push_back(new Box(rand() % 17 / 10.0 - 0.8));
    if (k == 'l') { list = glGenLists(1); glNewList(list, GL_COMPILE); glRectf(0.6, 0.6, 0.9, 0.8); glEndList(); }
    if (k == 'c') glClearColor(0.3, ticks % 5 / 9.0, 0.1, 1);
    if (k == 't') {
        GLubyte texel[] = {200, 90, 250, 255};
        glGenTextures(1, &texture); glBindTexture(GL_TEXTURE_2D, texture);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, texel);
    }
}
void move(int x, int y) { float m[16]; glGetFloatv(GL_MODELVIEW_MATRIX, m); aim = x * m[0]; }
void display() {
    glClear(GL_COLOR_BUFFER_BIT);
    glLoadIdentity();
    glScalef(0.95, 0.85, 1);
    if (ticks == 30) glLineWidth(3);
    if (ticks % 40 > 35) { glColor3f(0.25, 1, 1); glRectf(-1, -1, -0.7, -0.7); }
    for (Box *box : boxes) {
        glPushMatrix();
        glTranslatef(box->x, box->y, 0);
        glRotatef(15 + ticks, 0, 0, 1);
        paint(tint);
        glEnable(GL_TEXTURE_2D); glRectf(-0.1, -0.1, 0.12, 0.1); glDisable(GL_TEXTURE_2D);
        glPopMatrix();
    }
    glBegin(GL_LINES); glVertex2f(0, 0); glVertex2f(aim / 100.0, 1); glEnd();
    glCallList(list);
}
int main() {
    glutInitWindowSize(96, 96); glutCreateWindow("");
    glClearColor(0.05, 0.05, 0.2, 1);
    glutDisplayFunc(display); glutKeyboardFunc(key); glutPassiveMotionFunc(move); glutTimerFunc(20, tick, 0);
    glutMainLoop();
}"#;

#[rustfmt::skip]
const EDITS: [(&str, &str); 16] = [
    ("0.011", "0.023"), ("{0.9, 0.4", "{0.1, 0.8"), ("ticks += 1", "ticks += 2"), ("0.9, 0.8);", "0.95, 0.7);"), ("(0.3, ticks", "(0.7, ticks"),
    ("200, 90", "20, 250"), ("0.95, 0.85", "0.55, 0.85"), ("glLineWidth(3)", "glLineWidth(6)"), ("15 + ticks", "50 + ticks"),
    ("glLoadIdentity();", "glRotatef(1, 0, 0, 1);"), ("glClear(GL_COLOR_BUFFER_BIT);", "glClear(0);"), ("0.05, 0.05", "0.4, 0.05"),
    ("glColor3f(0.25, 1, 1);", "glColor3f(0.25, 1, 1); glEnable(GL_LINE_STIPPLE); glLineStipple(2, 0x0f0f);"),
    ("1); glEnd();", "1); /* no end */"), ("paint(tint);", "GLfloat own[] = {0, 1, 0, 1}; paint(own);"), ("% 17", "% 13"),
];

/// The picture and the variables at `frame`, and how many calls it took to get there.
fn look(
    timeline: &mut Timeline,
    frame: u32,
    screen: &mut glstep::render::Offscreen,
) -> (RgbImage, Vec<String>) {
    assert_eq!(timeline.seek(frame, screen, Duration::MAX), Ok(Status::Idle));
    let session = timeline.session();
    let variables = session.machine().globals().iter().map(|variable| variable.text()).collect();
    (screen.picture(&session.record(), usize::MAX).unwrap(), variables)
}

fn random_input(random: &mut Rng, frames: u32) -> Recording {
    let mut input = Recording::new(Pace::Interactive);
    for frame in 0..frames {
        match random.u8(..60) {
            key @ 0..5 => input.push(frame, Event::KeyDown(Key::Character(b"aalct"[usize::from(key)]))),
            5 => input.push(frame, Event::MouseMove(random.i32(0..96), 9)),
            _ => {}
        }
    }
    input
}

#[test]
fn after_any_input_edits_and_rewinding_the_frame_is_that_of_a_fresh_run() {
    for seed in 0..24 {
        let (text, input, frame, picture) = with_screen(move |screen| {
            let mut random = Rng::with_seed(seed);
            let (mut text, mut frame, input) =
                (GAME.to_owned(), 200, random_input(&mut random, 40 + 7 * seed as u32));
            let mut compiler = Compiler::default();
            let mut timeline = Timeline::new(recompile(&mut compiler, &text), None, input.clone());
            let mut shown = look(&mut timeline, frame, screen);
            for _ in 0..12 {
                let (old, new) = EDITS[random.usize(..EDITS.len())];
                if random.u8(..4) == 0 {
                    frame = random.u32(..260);
                } else {
                    text = if text.contains(new) { text.replace(new, old) } else { text.replace(old, new) };
                    timeline = timeline.edited(recompile(&mut compiler, &text));
                }
                shown = look(&mut timeline, frame, screen);
                let fresh = look(&mut Timeline::new(compile(&text), None, input.clone()), frame, screen);
                assert_eq!(shown.1, fresh.1, "seed {seed}, frame {frame}: {new}");
                assert!(shown.0 == fresh.0, "seed {seed}, frame {frame}: {new}");
            }
            (text, input, frame, shown.0)
        });
        let desk = Desk::holding(&[("a.cpp", &text), ("in.txt", &input.to_string())]);
        assert_eq!(
            desk.run(&format!("render a.cpp --input in.txt --frame {frame} -o a.png")).status,
            Some(0)
        );
        assert!(image::load_from_memory(&desk.read("a.png")).unwrap().into_rgb8() == picture, "seed {seed}");
    }
}

/// How many frames are run to show an edit. With no time to spare, each takes a call or two of its own.
fn frames_run(text: &str, old: &str, new: &str) -> usize {
    let mut input = Recording::new(Pace::Interactive);
    (1..300).for_each(|frame| input.push(frame, Event::MouseMove(300 + frame as i32, 400)));
    let mut compiler = Compiler::default();
    let mut timeline = Timeline::new(recompile(&mut compiler, text), None, input);
    timeline.seek(400, &mut NoDevice, Duration::MAX).unwrap();
    assert!(text.contains(old));
    let (mut timeline, mut frames) = (
        timeline.edited(recompile(&mut compiler, &text.replace(old, new))),
        std::collections::BTreeSet::new(),
    );
    while timeline.seek(400, &mut NoDevice, Duration::ZERO).unwrap() != Status::Idle {
        frames.insert(timeline.session().frame());
    }
    frames.len()
}

#[test]
fn an_edit_that_cannot_reach_the_logic_replays_little() {
    let hockey = scene("hockey.c").unwrap();
    let insertion = "glPushAttrib(GL_LIGHTING_BIT); GLfloat a[] = {1, 0, 1, 1}; glMaterialfv(GL_FRONT, GL_AMBIENT, a); drawPuck(); glPopAttrib();";
    for (old, new) in [
        ("{0.9, 0.08", "{0.5, 0.08"),
        ("40 + spin", "70 + spin"),
        ("drawPuck();", insertion),
        ("{0.25, 0.25, 0.3", "{0.5, 0.25, 0.3"),
    ] {
        assert!(frames_run(hockey, old, new) < 40, "{new}");
    }
    // The mouse is followed through the camera's matrix.
    for (old, new) in [("0.985f", "0.9f"), ("0.0, 1.2, 2.2", "0.0, 1.5, 2.2")] {
        assert!(frames_run(hockey, old, new) >= 399, "{new}");
    }
    let lasting =
        "void tick() { static int n; float m[20] = {[19] = 1}; glScalef(m[19], n++, 2); glLoadIdentity(); }
        int main() { glutCreateWindow(\"\"); glutIdleFunc(tick); glutMainLoop(); }";
    assert!(frames_run(lasting, "= 1}", "= 3}") < 40);
    let sketch = "for (int i = 0; i < 3; i++) glRotatef(glutGet(GLUT_ELAPSED_TIME), 0, 0, 1);";
    assert!(frames_run(sketch, "i < 3", "i < 4") <= 301);
}

#[test]
fn main_is_run_again_only_if_an_edit_can_change_what_it_does() {
    let text = "#include <vector>
        float turn = 10, size = 3, model[2], *scale = &size;
        void display() { glRotatef(turn + 20, 0, 0, 1); glRectf(0, 0, model[0], model[1]); }
        float height() { return 4; }
        float (*measure)() = height;
        float width() { return 5; }
        int main() {
            glutCreateWindow(\"\"); glEnable(GL_DEPTH); glutDisplayFunc(display);
            model[0] = width() * *scale; model[1] = measure(); model[2] = 0; puts(\"loaded\");
            glutMainLoop();
        }";
    let state = |timeline: &mut Timeline| {
        assert_eq!(timeline.seek(2, &mut NoDevice, Duration::MAX), Ok(Status::Idle));
        let (session, record) = (timeline.session(), timeline.session().record());
        let calls: Vec<_> = record.calls_between(0, record.len()).map(|call| call.site().clone()).collect();
        let variables: Vec<_> = session.machine().globals().iter().map(|variable| variable.text()).collect();
        (calls, variables, session.warnings().to_vec(), session.output().to_vec())
    };
    for (old, new, is_kept) in [
        ("turn + 20", "turn + 120.5", true),
        ("turn = 10", "turn = 110", true),
        ("size = 3", "size = 6", false),
        ("return 4", "return 6", false),
        ("return 5", "return 6", false),
        ("loaded", "opened", false),
    ] {
        let start = |text: &str| Timeline::new(compile(text), None, Recording::new(Pace::Interactive));
        let (mut timeline, edited) = (start(text), text.replace(old, new));
        assert_eq!(state(&mut timeline).2.len(), 2);
        timeline = timeline.edited(compile(&edited));
        assert_eq!(timeline.session().output() == b"loaded\n", is_kept, "{new}");
        assert_eq!(state(&mut timeline), state(&mut start(&edited)), "{new}");
    }
}

#[test]
fn a_vector_of_bool_unfolds_to_its_elements() {
    let program = compile(
        "#include <vector>\nstd::vector<bool> seen{true, false};\nint main() { glutCreateWindow(\"\"); glutMainLoop(); }",
    );
    let mut timeline = Timeline::new(program, None, Recording::new(Pace::Interactive));
    timeline.seek(0, &mut NoDevice, Duration::MAX).unwrap();
    let (_, elements) = timeline.session().machine().globals()[0].parts(9);
    assert_eq!(elements.iter().map(|element| element.text()).collect::<Vec<_>>(), ["true", "false"]);
}

#[test]
fn a_member_is_not_taken_for_a_vector_by_its_name() {
    let program =
        compile("struct { float vector[3]; } axis; int main() { glutCreateWindow(\"\"); glutMainLoop(); }");
    let mut timeline = Timeline::new(program, None, Recording::new(Pace::Interactive));
    timeline.seek(0, &mut NoDevice, Duration::MAX).unwrap();
    let (count, members) = timeline.session().machine().globals()[0].parts(9);
    assert_eq!((count, &*members[0].name), (1, "vector"));
}

#[test]
fn an_edit_finds_a_file_that_was_missing_when_main_ran() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.c");
    let main =
        "int main() { putchar(fopen(\"data\", \"r\") ? 'y' : 'n'); glutCreateWindow(\"\"); glutMainLoop(); }";
    std::fs::write(&path, main).unwrap();
    let program = Program::compile(&mut Sources::open(&path).unwrap()).unwrap();
    let mut timeline = Timeline::new(program.clone(), None, Recording::new(Pace::Interactive));
    for answer in [b"n", b"y"] {
        timeline.seek(0, &mut NoDevice, Duration::MAX).unwrap();
        assert_eq!(timeline.session().output(), answer);
        std::fs::write(folder.path().join("data"), "").unwrap();
        timeline = timeline.edited(program.clone());
    }
}

#[test]
fn an_input_file_is_read_back_as_it_was_written_and_its_faults_have_lines() {
    let text = "# glstep input 1\n0 down w\n1 up 035\n2 modifiers shift ctrl\n2 repeat F11\n3 move -4,80\n3 press left -4,80\n4 wheel -1\n5 menu 1 7\n6 size 30x20\n0 line  a b\n";
    assert_eq!(text.parse::<Recording>().unwrap().to_string(), text);
    assert_eq!(text.replace('\n', "\r\n").parse::<Recording>(), text.parse());
    for bad in ["\n1 down", "\nx key a", "\n1 press left", "\n1 jump", "\n# glstep input 2"] {
        assert!(bad.parse::<Recording>().unwrap_err().to_string().starts_with("line 2"), "{bad}");
    }
}

#[test]
fn input_comes_before_a_frames_timers_and_carries_the_pointer() {
    let desk = Desk::with(
        r#"void key(unsigned char k, int x, int y) { printf("%c@%d,%d ", k, x, y); }
        void up(unsigned char k, int x, int y) { printf("up "); }
        void click(int b, int s, int x, int y) { printf("click%d%d@%d ", b, s, x); }
        void drag(int x, int y) { printf("drag%d ", x); }
        void tick(int n) { printf("tick "); }
        void display(void) { printf("| "); }
        int main() {
            glutCreateWindow(""); glutKeyboardFunc(key); glutKeyboardUpFunc(up); glutMouseFunc(click);
            glutMotionFunc(drag); glutTimerFunc(1, tick, 0); glutDisplayFunc(display); glutMainLoop();
        }"#,
    );
    desk.write("in.txt", "0 key a\n1 press right 5,6\n1 move 7,6\n1 move 8,6\n2 down b\n");
    let out = desk.run("render a.c --keys z --input in.txt --frame 2 -o a.png").out;
    assert_eq!(out, "z@0,0 a@0,0 up | click20@5 drag7 drag8 tick | b@8,6 | ");
}
