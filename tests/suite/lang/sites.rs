//! What is known about each call: its place, and the literals behind its arguments.

use glstep::lang::{Site, ValueOrigin};

use super::Run;

fn host_sites(run: &Run) -> impl Iterator<Item = &Site> {
    run.executable.sites().iter().filter(|site| site.host.is_some())
}

/// The origins of the arguments of all host calls, with `?` for one that is computed.
fn origins(text: &str) -> String {
    fn show(origin: &ValueOrigin, run: &Run) -> String {
        match origin {
            ValueOrigin::Literal(span) => run.sources.text(*span).to_owned(),
            ValueOrigin::Array(items) => {
                format!("[{}]", items.iter().map(|item| show(item, run)).collect::<Vec<_>>().join(" "))
            }
            ValueOrigin::Computed => "?".to_owned(),
        }
    }
    let run = Run::new(text);
    host_sites(&run)
        .flat_map(|site| &site.arguments)
        .map(|argument| show(&argument.origin, &run))
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn literals_are_followed_to_where_they_are_written() {
    assert_eq!(origins("glVertex2f(-1.5f, (float)(2));"), "-1.5f 2");
    assert_eq!(origins("#define A -3\n#define B (4)\nglVertex2f(A, -B);"), "-3 ?");
    assert_eq!(origins("const int a = 5; float b = a, c = 1 + 1; glVertex2f(b, c);"), "5 ?");
    assert_eq!(origins("glVertex2f(M_PI, gl.GL_LIGHT0);"), "? GL_LIGHT0");
    assert_eq!(origins("struct { float x, y; } p = {6, 7}; float a[] = {8}; glVertex2f(p.y, a[0]);"), "7 8");
}

#[test]
fn a_variable_that_may_change_is_computed() {
    assert_eq!(origins("float a = 1, b = 2; glVertex2f(a, b); void later() { a++; }"), "? 2");
    assert_eq!(origins("float a = 1, b = 2; float *p = &a, &r = b; glVertex2f(a, b);"), "? ?");
    assert_eq!(origins("void f(float x = 1) { float unset; glVertex2f(x, unset); }"), "? ?");
}

#[test]
fn arrays_are_followed_element_by_element() {
    assert_eq!(origins("float k = 3, a[4] = {1, -2, k}; glLightfv(GL_LIGHT0, a);"), "GL_LIGHT0 [1 -2 3 ?]");
    assert_eq!(origins("float a[][2] = {{1, 2}, {3, 4}}; a[1][0] = 9; glLightfv(0, a[1]);"), "0 [? 4]");
    assert_eq!(origins("float a[] = {1, 2}; int i = 0; a[i] = 9; glLightfv(0, a);"), "0 [? ?]");
    let lent = "void use(float *p) {} float a[] = {1, 2}; use(a); glLightfv(a[0], a);";
    assert_eq!(origins(lent), "? [1 2]");
    assert_eq!(origins("gl.glLightfv(0, new float[] {1f, 2f}, 0);"), "0 [1f 2f]");
}

#[test]
fn integer_division_is_noticed() {
    let run = Run::new(
        "int w = 3, h = 2, half = w / 2; float aspect = w / h; glVertex2f(1 / 2, aspect); glVertex2f(4 / 2, half); glVertex2f(w / 2.0, (float)(w / h));",
    );
    let flags: Vec<_> =
        host_sites(&run).flat_map(|site| &site.arguments).map(|argument| argument.integer_division).collect();
    assert_eq!(flags, [true, true, false, false, false, true]);
}

#[test]
fn a_site_knows_its_text_and_its_function() {
    let run = Run::new(
        "#define AT(x) glVertex2f(x, 0)\nvoid draw() { AT(1 + 2); }\ngl.glVertex2f(3, 4); draw(); sin(1);",
    );
    let describe = |site: &Site| {
        let first = site.arguments.first().map_or("", |argument| run.sources.text(argument.span));
        format!("{}|{}|{}|{first}", site.function, site.name, run.sources.text(site.span))
    };
    let sites: Vec<_> = run.executable.sites().iter().map(describe).collect();
    assert_eq!(
        sites,
        ["|glVertex2f|gl.glVertex2f(3, 4)|3", "|draw|draw()|", "draw|glVertex2f|AT(1 + 2)|1 + 2"]
    );
}

#[test]
fn the_stack_tells_invocations_apart() {
    let mut run = Run::new("void draw() { glVertex2f(0, 0); } for (int i = 0; i < 2; i++) draw();");
    run.finish();
    let [first, second] = run.host.stacks.as_slice() else { panic!() };
    assert_eq!((first.len(), first[0].site, first[0]), (2, None, second[0]));
    assert_eq!(&*run.executable.site(first[1].site.unwrap()).name, "draw");
    assert_eq!(first[1].site, second[1].site);
    assert_ne!(first[1].serial, second[1].serial);
}
