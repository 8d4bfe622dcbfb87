//! Past each limit comes an error, on a test thread's small stack.

use std::fs;

use glstep::lang::Stop;
use glstep::lang::limits::{MAX_NESTING, MAX_REGISTERS};
use glstep::source::Sources;

use super::{Run, fails, output};

#[test]
fn deep_nesting_is_refused() {
    let deep = 20 * MAX_NESTING;
    fails(&format!("int a = {}1{};", "(".repeat(deep), ")".repeat(deep)), "nested deeper");
    fails(&format!("int a = 1{};", " + 1".repeat(deep)), "nested deeper");
    fails(&format!("int a = {}1;", "!".repeat(deep)), "nested deeper");
    fails(&format!("{};", "if (1) ".repeat(deep)), "nested deeper");
    fails(&format!("#if {}1\n#endif", "-(".repeat(deep)), "not an expression");
    fails(&format!("#define F(x) x\n{}1{}", "F(".repeat(500), ")".repeat(500)), "macros are nested deeper");
}

#[test]
fn nesting_below_the_limit_works() {
    let deep = MAX_NESTING - 20;
    assert_eq!(
        output(&format!("int one = 1; printf(\"%d\", one{});", " + one".repeat(deep - 1))),
        deep.to_string()
    );
    assert_eq!(output(&format!("{}puts(\"in\");{}", "{".repeat(deep), "}".repeat(deep))), "in\n");
    let calls = format!(
        "int f(int n) {{ return n + 1; }} printf(\"%d\", {}0{});",
        "f(".repeat(deep / 2),
        ")".repeat(deep / 2)
    );
    assert_eq!(output(&calls), (deep / 2).to_string());
    assert_eq!(
        output(&format!("int n = 0; {} puts(\"last\");", "if (n) n++; else ".repeat(deep / 2))),
        "last\n"
    );
}

#[test]
fn chains_of_declarations_are_refused() {
    let chain =
        |link: fn(usize, usize) -> String| (0..5 * MAX_NESTING).map(|n| link(n, n + 1)).collect::<String>();
    fails(
        &format!("typedef int T0; {}", chain(|a, b| format!("typedef T{a} *T{b};"))),
        "more parts than the limit",
    );
    let classes = chain(|a, b| format!("struct T{b} {{ T{a} inner; }};"));
    fails(&format!("struct T0 {{ ~T0() {{}} }}; {classes} T{} last;", 5 * MAX_NESTING), "nested deeper");
    fails("template <class T> struct A { A<T *> inner; }; A<int> a;", "the limit");
    fails("template <int N> void f() { f<N + 1>(); } f<0>();", "template instances");
    fails("int f(int n = f()) { return n; } f();", "nested deeper");
}

#[test]
fn macros_cannot_grow_without_end() {
    let doubling: String = (0..40).map(|n| format!("#define M{} M{n} M{n}\n", n + 1)).collect();
    fails(
        &format!("#define M0\n{doubling}M40"),
        "42:1 with its headers and macros, the program passes the limit",
    );
    let pasting = format!("#define P(x) x##x\n#define Q(x) P(x)\n{}a{}", "Q(".repeat(40), ")".repeat(40));
    fails(&pasting, "passes the limit");
}

#[test]
fn a_header_cannot_include_itself_without_end() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("loop.h");
    fs::write(&path, "#include \"loop.h\"\n").unwrap();
    let error = Run::open(Sources::open(&path).unwrap()).err().unwrap();
    assert!(error.starts_with("1:10 headers are nested deeper"), "{error}");
}

#[test]
fn memory_and_recursion_are_bounded() {
    fails("\nfloat a[100000][100000];", "2:7 the program needs more memory");
    fails("int a[] = {[2000000000] = 1};", "needs more memory");
    fails("\nmalloc(1L << 40);", "2:1 the program needs more memory");
    fails("int n = -1;\nint a[n];", "2:5 the program needs more memory");
    fails("void f() {\n f(); } f();", "2:2 the recursion is too deep");
    fails("printf(\"%999999999d\", 1);", "over the limit");
    let variables: String = (0..=MAX_REGISTERS).map(|n| format!("v{n} = 0, ")).collect();
    fails(
        &format!("void f() {{ int {variables} last; }}"),
        "1:6 this function has more values than the limit",
    );
}

#[test]
fn recursion_as_deep_as_a_flood_fill_works() {
    assert_eq!(output("int f(int n) { return n ? 1 + f(n - 1) : 0; } printf(\"%d\", f(100000));"), "100000");
}

#[test]
fn endless_work_runs_out_of_fuel() {
    for body in [
        "for (;;);",
        "again: goto again;",
        "while (1) memset(big, 0, sizeof big);",
        "for (;;) { int fresh[99999] = {0}; }",
    ] {
        let mut run = Run::new(&format!("char big[1 << 20];\n{body}"));
        let Ok(Stop::OutOfFuel(span)) = run.machine.run(&mut run.host, 100_000) else {
            panic!("{body} stopped")
        };
        assert_eq!(run.sources.place(span).line, 2);
    }
}

#[test]
fn damaged_programs_never_panic() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut survivors = 0;
    for (name, text) in
        [("data.c", include_str!("programs/data.c")), ("classes.cpp", include_str!("programs/classes.cpp"))]
    {
        let words: Vec<&str> =
            text.split_inclusive(|c: char| !c.is_alphanumeric()).filter(|word| *word != " ").collect();
        for _ in 0..100 {
            let (mut damaged, at) = (words.clone(), random.usize(..words.len()));
            // A word that ends alike often leaves a program that still parses.
            damaged[at] = random
                .choice(
                    words
                        .iter()
                        .filter(|word| word.chars().last() == words[at].chars().last())
                        .collect::<Vec<_>>(),
                )
                .unwrap();
            if let Ok(mut run) = Run::open(Sources::from_text(name, &damaged.concat())) {
                survivors += usize::from(run.machine.run(&mut run.host, 10_000).is_ok());
            }
        }
    }
    assert!(survivors > 20, "only {survivors} ran");
}
