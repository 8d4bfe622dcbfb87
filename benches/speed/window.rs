//! Measures the real window, on a display of its own.

use std::fs;
use std::process::{Child, Command};
use std::thread::sleep;
use std::time::Duration;

use tempfile::TempDir;

use crate::native::{self, Xvfb};

struct Window {
    process: Child,
    screen: Xvfb,
    folder: TempDir,
}

impl Window {
    /// Opens the file called `name`, which is written first unless it is built in.
    fn open(name: &str, text: Option<String>) -> Self {
        let (folder, screen) = (native::scratch_folder(), Xvfb::start());
        text.into_iter().for_each(|text| fs::write(folder.path().join(name), text).unwrap());
        let mut command = Command::new(env!("CARGO_BIN_EXE_glstep"));
        command.arg(name).current_dir(folder.path()).env("DISPLAY", &screen.display);
        command.env("GLSTEP_DATA_DIR", folder.path()).env("GLSTEP_LABELS", "labels");
        let window = Self { process: command.spawn().unwrap(), screen, folder };
        sleep(Duration::from_secs(4));
        window.xdotool("mousemove 1024 680");
        window
    }

    fn xdotool(&self, arguments: &str) {
        native::run(Command::new("xdotool").args(arguments.split(' ')).env("DISPLAY", &self.screen.display));
    }

    /// The number of the frame that it shows.
    fn frame(&self) -> f64 {
        let labels = fs::read_to_string(self.folder.path().join("labels")).unwrap();
        labels.lines().find_map(|line| line.split_once(" frame ")?.1.parse().ok()).unwrap()
    }

    /// The processor time that all its threads have used, in hundredths of a second.
    fn ticks(&self) -> f64 {
        let stat = fs::read_to_string(format!("/proc/{}/stat", self.process.id())).unwrap();
        stat.split_whitespace().skip(13).take(2).map(|ticks| ticks.parse::<f64>().unwrap()).sum()
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).unwrap();
    }
}

/// One of the sizes in a process's status, in MB.
pub fn memory_mb(process: u32, name: &str) -> f64 {
    let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap();
    let kibibytes = status.split(name).nth(1).unwrap().split_whitespace().nth(1).unwrap();
    kibibytes.parse::<f64>().unwrap() * 1024.0 / 1e6
}

pub fn pace() {
    const SECONDS: f64 = 4.0;
    println!("| Open at 1280 x 720 | Frames a second | Share of a core | MB |\n|---|--:|--:|--:|");
    for file in ["02-puck-and-mallet.md", "04-order-matters.md", "hockey.c", "fountain.c"] {
        let window = Window::open(file, None);
        let [before, after] = [0.5, SECONDS].map(|seconds| {
            sleep(Duration::from_secs_f64(seconds));
            [window.frame(), window.ticks()]
        });
        let [frames, percent] = [0, 1].map(|index| (after[index] - before[index]) / SECONDS);
        println!(
            "| `{file}` | {frames:.0} | {percent:.1}% | {:.0} |",
            memory_mb(window.process.id(), "VmRSS")
        );
    }
}

/// Animated sketches of 900,000 calls. The doctor has looked at each by the end.
pub fn records() {
    let point = "glBegin(GL_POINTS); glVertex2f(x, y); glEnd();";
    let object =
        "glPushMatrix(); glTranslatef(x, y, 0); glRotatef(i, 0, 1, 0); glutSolidCube(0.002); glPopMatrix();";
    let sketches = [
        ("A `glBegin` for each point", 3, "", point, ""),
        ("One long `glBegin`", 2, "glBegin(GL_POINTS);", "glColor3f(x, y, 1); glVertex2f(x, y);", "glEnd();"),
        ("Small lit objects", 5, "glEnable(GL_LIGHTING); glEnable(GL_LIGHT0);", object, ""),
        (
            "A texture bound for each point",
            4,
            "",
            &format!("glBindTexture(GL_TEXTURE_2D, i % 50); {point}"),
            "",
        ),
        ("A size set for each point", 4, "", &format!("glPointSize(1 + i % 2); {point}"), ""),
    ];
    println!("| 900,000 calls | MB at most |\n|---|--:|");
    for (name, calls, start, body, end) in sketches {
        let place = "float x = i % 600 / 300.0f - 1 + shift, y = i / 600 % 500 / 250.0f - 1;";
        let each = format!("for (int i = 0; i < 900000 / {calls}; i++) {{ {place} {body} }}");
        let text = format!("float shift = glutGet(GLUT_ELAPSED_TIME) / 1e5f; {start} {each} {end}");
        let window = Window::open("sketch.c", Some(text));
        sleep(Duration::from_secs(8));
        println!("| {name} | {:.0} |", memory_mb(window.process.id(), "VmHWM"));
    }
}

pub fn course() {
    println!("| Window | MB at the end | MB at most |\n|---|--:|--:|");
    let window = Window::open("01-triangles.md", None);
    for _ in glstep::lesson::course().iter().flat_map(|lesson| &lesson.steps).skip(1) {
        window.xdotool("key bracketright sleep 0.1 key Return sleep 0.4");
    }
    let [now, peak] = ["VmRSS", "VmHWM"].map(|name| memory_mb(window.process.id(), name));
    println!("| 1280 x 720 | {now:.0} | {peak:.0} |");
}
