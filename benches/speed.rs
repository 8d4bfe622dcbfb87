//! Times glstep beside the same programs compiled with `cc -O2` on the real driver.
//!
//! `cargo bench` runs it all, and `cargo bench -- edits` one part.
#![allow(clippy::unwrap_used, reason = "a benchmark fails by panicking")]

#[path = "../tests/reference/native.rs"]
mod native;

use std::fs;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use glstep::inspect::{self, Chain, Origins, PixelHistory};
use glstep::program::{Options, Program, Session};
use glstep::render::Offscreen;
use glstep::source::Sources;
use native::{Native, ROOT};

/// Each comparison takes turns this many times, so that both sides meet the same machine.
const ROUNDS: usize = 5;

/// Measures one thing, and prints it as a Markdown table.
type Part = fn(&mut Offscreen);

fn main() {
    let parts: [(&str, Part); 6] = [
        ("frames", frames),
        ("edits", edits),
        ("inspection", inspection),
        ("scaling", scaling),
        ("memory", memory),
        ("window", window),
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

fn reported_ms(output: &[u8]) -> f64 {
    String::from_utf8_lossy(output).split("median_frame_ms").nth(1).unwrap().trim().parse().unwrap()
}

fn finish_frame(session: &mut Session, screen: &mut Offscreen) {
    session.settle(screen).unwrap();
    screen.draw(&session.record(), usize::MAX).unwrap().finish();
}

fn next_frame(session: &mut Session, screen: &mut Offscreen) {
    session.step_frame();
    finish_frame(session, screen);
}

fn start(sources: &mut Sources, screen: &mut Offscreen) -> Session {
    let mut session = Session::new(Program::compile(sources).unwrap(), Options::default());
    finish_frame(&mut session, screen);
    session
}

/// Changes the text as a drag does, and finishes the new picture.
fn edit(session: &mut Session, sources: &mut Sources, screen: &mut Offscreen) {
    let main = sources.main();
    let text = sources[main].text();
    let edited = text.strip_suffix("//").map_or_else(|| format!("{text}//"), str::to_owned);
    sources[main].set_text(&edited);
    *session = session.edited(Program::compile(sources).unwrap());
    finish_frame(session, screen);
}

fn frames(screen: &mut Offscreen) {
    println!(
        "| Program | Native ms | `glstep bench` ms | Speed | One thread ms | Speed |\n|---|--:|--:|--:|--:|--:|"
    );
    let programs =
        ["small_shapes.c", "many_objects.c", "eight_lights.c", "wave.c", "hockey.c", "cone.c", "particles.c"];
    for name in programs {
        let (file, count) = (path(name), if name == "particles.c" { 6 } else { 60 });
        let program = Native::build(&file, ["-O2"]);
        let mut session = start(&mut Sources::open(&file).unwrap(), screen);
        let [native, ours, serial] = in_turns(|| {
            let native = reported_ms(&program.run(count, "").1);
            let ours = reported_ms(&glstep("bench", &file, &["--frames", &count.to_string()]));
            [native, ours, time(count as usize, || next_frame(&mut session, screen))]
        });
        println!(
            "| `{name}` | {native:.2} | {ours:.2} | {:.2}x | {serial:.2} | {:.2}x |",
            native / ours,
            native / serial
        );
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
        let (file, mut sources) = (path(name), Sources::open(&path(name)).unwrap());
        let mut session = start(&mut sources, screen);
        let [compiled, edited, rendered] = in_turns(|| {
            let compiled = time(1, || Native::build(&file, ["-O2"]).run(0, ""));
            let edited = time(9, || edit(&mut session, &mut sources, screen));
            [compiled, edited, time(1, || glstep("render", &file, &["-o", picture.to_str().unwrap()]))]
        });
        for _ in 0..3000 {
            session.step_frame();
            session.settle(screen).unwrap();
        }
        let later = time(21, || edit(&mut session, &mut sources, screen));
        let (edit_ratio, render_ratio) = (compiled / edited, compiled / rendered);
        println!(
            "| `{name}` | {compiled:.0} | {edited:.1} | {edit_ratio:.0}x | {later:.1} | {rendered:.0} | {render_ratio:.1}x |"
        );
    }
}

/// A sketch of about `calls` calls: small lit quads, each with its own matrix.
fn mosaic(calls: usize) -> Sources {
    let text = format!(
        "glEnable(GL_LIGHTING); glEnable(GL_LIGHT0); glEnable(GL_COLOR_MATERIAL);
        for (int i = 0; i < {}; i++) {{
            glPushMatrix(); glTranslatef(i % 100 / 50.0 - 1, i / 100 % 100 / 50.0 - 1, 0); glColor3f(i % 3, 0.5, 1);
            glBegin(GL_QUADS); glVertex2f(0, 0); glVertex2f(0.02, 0); glVertex2f(0.02, 0.02); glVertex2f(0, 0.02); glEnd();
            glPopMatrix();
        }}",
        calls / 10
    );
    Sources::from_text("mosaic.c", &text)
}

fn inspection(screen: &mut Offscreen) {
    println!(
        "| Calls | Run ms | Draw ms | State at a call ms | Explain ms | Origins ms | Chain ms |\n|--:|--:|--:|--:|--:|--:|--:|"
    );
    for calls in [10_000, 100_000, 1_000_000] {
        let mut session = start(&mut mosaic(calls), screen);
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

/// A sketch of about `lines` lines, in functions of ten.
fn long_sketch(lines: usize) -> String {
    let function = |number: usize| {
        format!(
            "void part{number}(float size) {{\n    glPushMatrix();\n    glRotatef({number}, 0, 0, 1);\n    glColor3f(1, 0.5, 0);\n    \
            for (int i = 0; i < 2; i++)\n        glRectf(0.5, 0, 0.5 + size * i, 0.01);\n    glPopMatrix();\n}}\npart{number}(0.3f);\n\n"
        )
    };
    (0..lines / 10).map(function).collect()
}

fn scaling(_: &mut Offscreen) {
    println!(
        "| Input | `render` ms | `trace` ms | `explain` ms | `export` ms | `doctor` ms |\n|---|--:|--:|--:|--:|--:|"
    );
    let folder = native::scratch_folder();
    let in_folder = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let lines = [500, 5000].map(|lines| (format!("{lines} lines"), long_sketch(lines)));
    let calls = [100_000, 1_000_000].map(|calls| {
        (format!("{calls} calls"), mosaic(calls).files().map(|(_, file)| file.text()).collect())
    });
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
        let times = commands
            .map(|(command, arguments)| format!("{:.0}", time(3, || glstep(command, &file, arguments))));
        println!("| {name} | {} |", times.join(" | "));
    }
}

/// The memory that a process holds, in MB.
fn resident_mb(process: u32) -> f64 {
    let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap();
    status.split("VmRSS:").nth(1).unwrap().split_whitespace().next().unwrap().parse::<f64>().unwrap() / 1000.0
}

/// The processor time that a process has used, in hundredths of a second.
fn processor_ticks(process: u32) -> f64 {
    let stat = fs::read_to_string(format!("/proc/{process}/stat")).unwrap();
    stat.split_whitespace().skip(13).take(2).map(|ticks| ticks.parse::<f64>().unwrap()).sum()
}

fn window(_: &mut Offscreen) {
    const SECONDS: f64 = 4.0;
    println!("| Open at 1280 x 720 | Frames a second | Share of a core | MB |\n|---|--:|--:|--:|");
    let (folder, screen) = (native::scratch_folder(), native::Xvfb::start());
    let labels = folder.path().join("labels");
    for file in ["02-puck-and-mallet.md", "04-order-matters.md", "hockey.c", "fountain.c"] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_glstep"));
        command
            .arg(file)
            .env("DISPLAY", &screen.display)
            .env("GLSTEP_DATA_DIR", folder.path())
            .env("GLSTEP_LABELS", &labels);
        let mut app = command.spawn().unwrap();
        let [before, after] = [(); 2].map(|()| {
            std::thread::sleep(Duration::from_secs_f64(SECONDS));
            let text = fs::read_to_string(&labels).unwrap();
            let frame = text.lines().find_map(|line| line.split_once(" frame ")?.1.parse::<f64>().ok());
            [frame.unwrap(), processor_ticks(app.id())]
        });
        let [frames, percent] = [0, 1].map(|index| (after[index] - before[index]) / SECONDS);
        println!("| `{file}` | {frames:.0} | {percent:.1}% | {:.0} |", resident_mb(app.id()));
        app.kill().and_then(|()| app.wait()).unwrap();
    }
}

fn memory(screen: &mut Offscreen) {
    println!("| `hockey.c` at 64 x 48 | MB after a tenth | MB at the end |\n|---|--:|--:|");
    let mut sources = Sources::open(&path("hockey.c")).unwrap();
    let mut session = start(&mut sources, screen);
    session.send(glstep::program::Event::Resize(glstep::program::Size::new(64, 48)));
    let mut measure = |name: &str, count: usize, step: fn(&mut Session, &mut Sources, &mut Offscreen)| {
        let [early, late] = [count / 10, count - count / 10].map(|count| {
            (0..count).for_each(|_| step(&mut session, &mut sources, screen));
            resident_mb(std::process::id())
        });
        println!("| {count} {name} | {early:.1} | {late:.1} |");
    };
    measure("frames", 100_000, |session, _, screen| next_frame(session, screen));
    measure("edits", 10_000, edit);
}
