//! Times glstep beside the same programs compiled with `cc -O2` on the real driver.
//!
//! `cargo bench` runs it all, and `cargo bench -- edits` one part.
#![allow(clippy::unwrap_used, reason = "a benchmark fails by panicking")]

mod inputs;
mod mark;
#[path = "../../tests/reference/native.rs"]
mod native;
mod project;
mod window;

use std::fs;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use glstep::inspect::{self, Chain, Origins, PixelHistory};
use glstep::program::{Compiler, Event, Options, Pace, Program, Recording, Session, Timeline};
use glstep::render::Offscreen;
use glstep::source::Sources;
use inputs::{long_lesson, long_sketch, mosaic};
use native::{Native, ROOT};

/// Each comparison takes turns this many times, so that both sides meet the same machine.
const ROUNDS: usize = 5;

/// Measures one thing, and prints it as a Markdown table.
type Part = fn(&mut Offscreen);

fn main() {
    let parts: [(&str, Part); 13] = [
        ("projects", project::projects),
        ("large", project::large_edits),
        ("timeline", timeline),
        ("frames", frames),
        ("habits", habits),
        ("edits", edits),
        ("inspection", inspection),
        ("scaling", scaling),
        ("memory", memory),
        ("mark", |_| mark::classes()),
        ("window", |_| window::pace()),
        ("records", |_| window::records()),
        ("course", |_| window::course()),
    ];
    let wanted: Vec<String> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let mut screen = Offscreen::default();
    for (name, part) in
        parts.into_iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|wanted| wanted == name))
    {
        println!("\n## {name}\n");
        part(&mut screen);
    }
}

fn median(numbers: impl IntoIterator<Item = f64>) -> f64 {
    let mut numbers: Vec<f64> = numbers.into_iter().collect();
    numbers.sort_by(f64::total_cmp);
    numbers[numbers.len() / 2]
}

/// The median time of `work`, in milliseconds.
fn time<T>(runs: usize, mut work: impl FnMut() -> T) -> f64 {
    median((0..runs).map(|_| {
        let start = Instant::now();
        black_box(work());
        start.elapsed().as_secs_f64() * 1000.0
    }))
}

/// The medians of several measurements that take turns.
fn in_turns<const N: usize>(mut round: impl FnMut() -> [f64; N]) -> [f64; N] {
    let rounds: Vec<[f64; N]> = (0..ROUNDS).map(|_| round()).collect();
    std::array::from_fn(|column| median(rounds.iter().map(|round| round[column])))
}

fn path(name: &str) -> PathBuf {
    let own = Path::new(ROOT).join("benches/programs").join(name);
    if own.exists() { own } else { Path::new(ROOT).join("lessons/scenes").join(name) }
}

fn glstep(command: &str, file: &Path, arguments: &[&str]) -> Vec<u8> {
    native::run(Command::new(env!("CARGO_BIN_EXE_glstep")).arg(command).arg(file).args(arguments)).stdout
}

fn process_ms(file: &Path, (command, arguments): (&str, &[&str])) -> String {
    format!("{:.0}", time(3, || glstep(command, file, arguments)))
}

fn reported_ms(output: &[u8]) -> f64 {
    String::from_utf8_lossy(output).split("median_frame_ms").nth(1).unwrap().trim().parse().unwrap()
}

fn finish_frame(session: &mut Session, screen: &mut Offscreen) {
    session.settle(screen).unwrap();
    screen.draw(&session.record(), usize::MAX).unwrap();
}

fn start(sources: &mut Sources, screen: &mut Offscreen) -> Session {
    let mut session = Session::new(Program::compile(sources).unwrap(), Options::default());
    finish_frame(&mut session, screen);
    session
}

/// Shows `frame` of a run, as the window does.
fn show(Run { timeline, .. }: &mut Run, frame: u32, screen: &mut Offscreen) {
    timeline.seek(frame, screen, Duration::MAX).unwrap();
    screen.draw(&timeline.session().record(), usize::MAX).unwrap();
}

/// A program as the window holds it.
struct Run {
    compiler: Compiler,
    timeline: Timeline,
}

/// Changes the text between `old` and `new`, and finishes the picture of `frame`.
fn edit(run: &mut Run, (old, new): (&str, &str), frame: u32, screen: &mut Offscreen) {
    let mut sources = run.timeline.session().program().sources().clone();
    let has_it = |text: &str| text.contains(old) || text.contains(new);
    let (file, text) =
        sources.files().map(|(id, file)| (id, file.text())).find(|(_, text)| has_it(text)).unwrap();
    let edited = if text.contains(new) { text.replacen(new, old, 1) } else { text.replacen(old, new, 1) };
    sources[file].set_text(&edited);
    run.timeline = run.timeline.edited(run.compiler.compile(&mut sources).unwrap());
    show(run, frame, screen);
}

fn open(path: &Path, input: Recording) -> Run {
    let mut compiler = Compiler::default();
    let program = compiler.compile(&mut Sources::open(path).unwrap()).unwrap();
    Run { compiler, timeline: Timeline::new(program, None, input) }
}

/// `hockey.c`, with the mouse moving for ten seconds of every twenty.
fn timeline(screen: &mut Offscreen) {
    println!(
        "| Frames | Colour ms | Transform ms | Physics ms | Slowest rewind ms | Memory MB |\n|--:|--:|--:|--:|--:|--:|"
    );
    for frames in [0, 3000, 216_000] {
        let mut input = Recording::new(Pace::Interactive);
        (1..frames)
            .filter(|frame| frame % 1200 < 600)
            .for_each(|frame| input.push(frame, Event::MouseMove(300 + frame as i32 % 200, 400)));
        let mut run = open(&path("hockey.c"), input);
        show(&mut run, frames, screen);
        let status = fs::read_to_string("/proc/self/status").unwrap();
        let memory: u32 =
            status.split("VmRSS:").nth(1).unwrap().split_whitespace().next().unwrap().parse().unwrap();
        let rewind = (0..12)
            .map(|part| time(1, || show(&mut run, frames / 12 * (11 - part) + part.min(frames), screen)))
            .fold(0.0, f64::max);
        show(&mut run, frames, screen);
        let colour = time(21, || edit(&mut run, ("{0.9, 0.08", "{0.5, 0.08"), frames, screen));
        let transform = time(21, || edit(&mut run, ("40 + spin", "70 + spin"), frames, screen));
        let physics =
            time(if frames > 3000 { 1 } else { 3 }, || edit(&mut run, ("0.985f", "0.975f"), frames, screen));
        println!(
            "| {frames} | {colour:.1} | {transform:.1} | {physics:.0} | {rewind:.0} | {} |",
            memory >> 10
        );
    }
}

fn frames(_: &mut Offscreen) {
    println!("| Program | Native ms | `glstep bench` ms | Speed |\n|---|--:|--:|--:|");
    let programs = [
        "small_shapes.c",
        "many_objects.c",
        "eight_lights.c",
        "wave.c",
        "hockey.c",
        "cone.c",
        "particles.c",
        "ray_tracer.cpp",
        "plotted_lines.c",
    ];
    for name in programs {
        let (file, count) =
            (path(name), if matches!(name, "particles.c" | "ray_tracer.cpp") { 6 } else { 60 });
        let program = Native::build(&file, ["-O2"]);
        let [native, ours] = in_turns(|| {
            [program.run(count, "").1, glstep("bench", &file, &["--frames", &count.to_string()])]
                .map(|output| reported_ms(&output))
        });
        println!("| `{name}` | {native:.2} | {ours:.2} | {:.2}x |", native / ours);
    }
}

fn habits(_: &mut Offscreen) {
    const HABITS: [&str; 18] = [
        "2,048 small spheres",
        "2,048 wire cubes",
        "2,048 calls of a display list",
        "2,048 cubes, each with its `glMaterial`",
        "2,048 flat-shaded cubes",
        "2,048 cubes with `glPolygonMode(GL_LINE)`",
        "2,048 cubes and a clip plane",
        "3,000 squares, filled and then outlined",
        "3,000 sprites of two textures",
        "3,000 letters",
        "3,000 smooth outlines",
        "12,000 smooth points",
        "3,000 dashed outlines",
        "3,000 stippled squares",
        "40,000 points, each with its `glBegin`",
        "16,000 quads in one `glDrawElements`",
        "A window of `glDrawPixels`",
        "A texture of 512 x 512, sent every frame",
    ];
    println!("| In each frame | Native ms | `glstep bench` ms | Speed |\n|---|--:|--:|--:|");
    let file = path("habits.c");
    let program = Native::build(&file, ["-O2"]);
    for (habit, key) in HABITS.into_iter().zip(('a'..).map(String::from)) {
        let [native, ours] = in_turns(|| {
            [program.run(20, &key).1, glstep("bench", &file, &["--frames", "20", "--keys", &key])]
                .map(|output| reported_ms(&output))
        });
        println!("| {habit} | {native:.1} | {ours:.1} | {:.2}x |", native / ours);
    }
}

fn edits(screen: &mut Offscreen) {
    println!(
        "| Program | Compile and run ms | Edit ms | Sooner | After 3,000 frames ms | `glstep render` ms | Sooner |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|");
    let folder = native::scratch_folder();
    let picture = folder.path().join("frame.png");
    for name in ["cone.c", "hockey.c", "fountain.c", "homework.cpp"] {
        let (file, mut run) = (path(name), open(&path(name), Recording::new(Pace::Interactive)));
        let change = ("glClear(", "glColor3f(1, 1, 1); glClear(");
        let [compiled, edited, rendered] = in_turns(|| {
            let compiled = time(1, || Native::build(&file, ["-O2"]).run(0, ""));
            let edited = time(9, || edit(&mut run, change, 0, screen));
            [compiled, edited, time(1, || glstep("render", &file, &["-o", picture.to_str().unwrap()]))]
        });
        show(&mut run, 3000, screen);
        let later = time(21, || edit(&mut run, change, 3000, screen));
        let (edit_ratio, render_ratio) = (compiled / edited, compiled / rendered);
        println!(
            "| `{name}` | {compiled:.0} | {edited:.1} | {edit_ratio:.0}x | {later:.1} | {rendered:.0} | {render_ratio:.1}x |"
        );
    }
}

fn inspection(screen: &mut Offscreen) {
    println!(
        "| Calls | Run ms | Draw ms | State at a call ms | Explain ms | Origins ms | Chain ms |\n|--:|--:|--:|--:|--:|--:|--:|"
    );
    for calls in [10_000, 100_000, 1_000_000] {
        let mut session = start(&mut Sources::from_text("mosaic.c", &mosaic(calls)), screen);
        let [run, draw] = in_turns(|| {
            session.step_frame();
            [time(1, || session.settle(screen)), time(1, || finish_frame(&mut session, screen))]
        });
        let record = session.record();
        let slowest_state =
            (0..200).map(|part| time(3, || record.state_at(part * record.len() / 199))).fold(0.0, f64::max);
        let explain = time(9, || inspect::explain(&PixelHistory::new(&record, record.len(), [3, 3])));
        let origins = time(9, || Origins::new(&record, record.len()));
        let chain = time(9, || Chain::new(&record, record.len() - 1, glstep::MatrixMode::Modelview));
        println!(
            "| {calls} | {run:.2} | {draw:.2} | {slowest_state:.3} | {explain:.2} | {origins:.2} | {chain:.2} |"
        );
    }
}

fn scaling(_: &mut Offscreen) {
    println!(
        "| Input | `render` ms | `trace` ms | `explain` ms | `export` ms | `doctor` ms |\n|---|--:|--:|--:|--:|--:|"
    );
    let folder = native::scratch_folder();
    let in_folder = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let lines = [500, 5000].map(|lines| (format!("{lines} lines"), long_sketch(lines)));
    let calls = [100_000, 1_000_000].map(|calls| (format!("{calls} calls"), mosaic(calls)));
    for (name, text) in lines.into_iter().chain(calls) {
        let file = folder.path().join("sketch.c");
        fs::write(&file, text).unwrap();
        let (picture, program) = (in_folder("out.png"), in_folder("out.c"));
        let commands: [(&str, &[&str]); 5] = [
            ("render", &["-o", &picture]),
            ("trace", &[]),
            ("explain", &["--pixel", "3,3"]),
            ("export", &["-o", &program]),
            ("doctor", &[]),
        ];
        println!("| {name} | {} |", commands.map(|command| process_ms(&file, command)).join(" | "));
    }
    println!("\n| Lesson | `check` ms | Handout ms | `render` of the last step ms |\n|---|--:|--:|--:|");
    for steps in [20, 200] {
        let file = folder.path().join("lesson.md");
        fs::write(&file, long_lesson(steps)).unwrap();
        let (picture, page, last) = (in_folder("out.png"), in_folder("out.html"), steps.to_string());
        let commands: [(&str, &[&str]); 3] =
            [("check", &[]), ("export", &["-o", &page]), ("render", &["-o", &picture, "--step", &last])];
        println!("| {steps} steps | {} |", commands.map(|command| process_ms(&file, command)).join(" | "));
    }
}

fn memory(screen: &mut Offscreen) {
    println!("| `hockey.c` at 64 x 48 | MB after a tenth | MB at the end |\n|---|--:|--:|");
    let mut input = Recording::new(Pace::Interactive);
    input.push(0, Event::Resize(glstep::program::Size::new(64, 48)));
    let mut run = open(&path("hockey.c"), input);
    let mut measure = |name: &str, count: usize, step: &mut dyn FnMut(&mut Run)| {
        let [early, late] = [count / 10, count - count / 10].map(|count| {
            (0..count).for_each(|_| step(&mut run));
            window::memory_mb(std::process::id(), "VmRSS")
        });
        println!("| {count} {name} | {early:.1} | {late:.1} |");
    };
    measure("edits", 10_000, &mut |run| edit(run, ("0.985f", "0.975f"), 0, screen));
    let mut frame = 0;
    measure("frames", 100_000, &mut |run| {
        frame += 1;
        show(run, frame, screen);
    });
}
