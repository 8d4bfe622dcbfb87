//! Compiling only an edited function must give what compiling the whole program gives.

use std::fs;
use std::path::Path;

use fastrand::Rng;
use glstep::lang::{Compiler, Executable, Stop, compile};
use glstep::source::Sources;

use super::{Run, TestApi};

/// A program's warnings, its first statements with their
/// variables' names, and what it prints.
fn behaviour(executable: Executable, sources: &Sources) -> Vec<String> {
    let mut seen: Vec<_> = executable.warnings().iter().map(|warning| format!("{warning:?}")).collect();
    let mut run = Run::of(executable, sources.clone());
    run.machine.end_input();
    run.machine.trace();
    for _ in 0..20_000 {
        let stop = run.resume();
        seen.push(format!("{stop:?}"));
        if !matches!(stop, Ok(Stop::Statement(_))) {
            break;
        } else if seen.len() % 16 == 0 {
            seen.extend(run.machine.frames().iter().flat_map(|it| &it.locals).map(|it| it.name.clone()));
        }
    }
    seen.push(run.host.output);
    seen
}

/// Says whether the edit was compiled the quick way.
#[track_caller]
fn follows(compiler: &mut Compiler, sources: &mut Sources) -> bool {
    let Some(quick) = compiler.compile_edit(sources) else {
        compiler.compile_all(sources).ok();
        return false;
    };
    let whole = compile(&mut sources.clone(), &TestApi).unwrap();
    assert_eq!(whole.sites().iter().find(|site| !quick.sites().contains(site)), None);
    // The instance of a template stays when its last use has gone.
    let has_templates = sources.files().any(|(_, file)| file.text().contains("template"));
    assert!(has_templates || quick.sites().len() == whole.sites().len());
    let (quick, whole) = (behaviour(quick, sources), behaviour(whole, sources));
    assert_eq!(quick.iter().zip(&whole).find(|(quick, whole)| quick != whole), None);
    assert_eq!(quick.len(), whole.len());
    true
}

fn random_edit(text: &str, random: &mut Rng) -> String {
    let mut lines: Vec<String> = text.lines().map(str::to_owned).collect();
    let inner: Vec<_> = (0..lines.len()).filter(|&at| lines[at].starts_with(' ')).collect();
    let (at, other) = (inner[random.usize(..inner.len())], inner[random.usize(..inner.len())]);
    let line = lines[at].clone();
    lines[at] = match random.u8(..7) {
        0 => String::new(),
        1 => format!("{line}\n{line}"),
        2 => format!("{line}\n{}", lines[other]),
        3 => format!("{line} // }}\n"),
        4 => format!(
            "{line} {{ static int turns = rand(); int big[20] = {{[19] = {at}}}; glVertex2f(turns++, big[19]); }}"
        ),
        _ => line.replacen(char::from(random.u8(b'0'..b'5')), "12", 1),
    };
    lines.join("\n") + "\n"
}

#[test]
fn random_edits_give_what_a_whole_compile_gives() {
    let (mut random, mut quick, mut all) = (Rng::with_seed(1), 0, 0);
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/suite/lang/programs");
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    for path in paths.iter().filter(|path| path.extension().unwrap() != "input") {
        let (mut sources, mut compiler) = (Sources::open(path).unwrap(), Compiler::new(&TestApi));
        let main = sources.main();
        if compiler.compile_all(&mut sources).is_err() {
            continue;
        }
        for _ in 0..16 {
            let before = sources[main].text().to_owned();
            sources[main].set_text(&random_edit(&before, &mut random));
            (quick, all) = (quick + usize::from(follows(&mut compiler, &mut sources)), all + 1);
            if compile(&mut sources.clone(), &TestApi).is_err() {
                sources[main].set_text(&before);
                follows(&mut compiler, &mut sources);
            }
        }
    }
    assert!(quick * 4 > all && all > 300, "{quick} of {all}");
}

const PROJECT: [(&str, &str); 5] = [
    ("shared.h", "#include <cstdio>\nvoid other(); void extra();\ninline int twice() { return 2; }\n"),
    (
        "other.cpp",
        "#include \"shared.h\"\n#define SIZE 7\nstatic int speed = 1;\nvoid slow() { speed++; }\n\
        void other() { printf(\"%d\", SIZE + twice()); }\n#undef SIZE\n#define SIZE 8\nint line() { return 0; }\n",
    ),
    ("extra.cpp", "#include \"shared.h\"\nint hello = puts(\"hello\");\nvoid extra() {}\n"),
    (
        "main.cpp",
        "#include \"shared.h\"\n#define SIZE 5\nstatic int speed = 2;\nfloat x = 1;\n\
        constexpr int fixed() { return 3; }\nconst int folded = fixed();\n\
        template <class T> T half(T it) { return it / 2; }\n\
        struct Ball { void roll() { int turn = 1; } typedef int Late; };\n\
        void move() { x = 4; }\nvoid pace() { x = speed; }\n\
        int main() { pace(); other(); extra(); Ball().roll(); glVertex2f(x, half(9.0) + folded); }\n",
    ),
    ("unused.cpp", "int later() { return 6; }\n"),
];

#[test]
fn an_edit_is_compiled_alone_unless_it_reaches_further() {
    let folder = tempfile::tempdir().unwrap();
    PROJECT.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    for (old, new, is_quick) in [
        ("SIZE + twice()", "SIZE * twice() * SIZE", true),
        ("return 2;", "return 2 + 2;", true),
        ("x = 4;", "", true),
        ("int turn = 1;", "Late *turn = 0; printf(\"%d\", half(5));", true),
        ("return 2;", "return SIZE;", false),
        ("return 0;", "return __LINE__;", false),
        ("speed++;", "speed += 2; speed++;", true),
        ("x = speed;", "x = 2 * speed;", true),
        ("x = speed;", "x = ::speed;", false),
        ("x = speed;", "x = 2;", false),
        ("x = 4;", "x = speed;", false),
        ("return 3;", "return 4;", false),
        ("it / 2", "it / 3", false),
        ("other(); extra();", "other();", false),
        ("x = 4;", "int later(); x = later();", false),
        ("x = 4;", "x = [] { return 4; }();", false),
        ("x = 4;", "x = 4; } void more() {", false),
        ("x = 4;", "x = 4; //", false),
        ("x = 4;", "\n#define x y\n", false),
        ("x = 4;", "x = undeclared;", false),
        ("x = 4;", "x = errno;", false),
        ("x = 4;", "cout << 1;", false),
    ] {
        let (mut sources, mut compiler) = (Sources::open(folder.path()).unwrap(), Compiler::new(&TestApi));
        compiler.compile_all(&mut sources).unwrap();
        let (file, _) = sources.files().find(|(_, file)| file.text().contains(old)).unwrap();
        let text = sources[file].text().replace(old, new);
        sources[file].set_text(&text);
        assert_eq!(follows(&mut compiler, &mut sources), is_quick, "{new}");
    }
}
