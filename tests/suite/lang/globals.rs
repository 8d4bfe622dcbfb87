//! What callbacks have changed survives an edit.

use glstep::lang::Stop;

use super::Run;

/// Runs `idle` once, edits `from` to `to`, and gives what `idle` then prints.
fn after_edit(declarations: &str, from: &str, to: &str) -> String {
    let start = |declarations: &str| {
        let mut run =
            Run::new(&format!("{declarations}\nint main() {{ glutIdleFunc(idle); glutMainLoop(); }}"));
        assert_eq!(run.resume(), Ok(Stop::Suspended));
        run
    };
    let mut old = start(declarations);
    let snapshot = old.machine.snapshot_globals();
    old.call(old.host.idle.unwrap());
    assert!(declarations.contains(from));
    let mut new = start(&declarations.replace(from, to));
    new.machine.restore_globals(&old.machine.changed_globals(&snapshot));
    new.call(new.host.idle.unwrap())
}

#[test]
fn changed_variables_are_kept_unless_their_declaration_is_edited() {
    let text = "#define START 50\nint a = 10, b = 20, c = START, k = 1, speed = k;
        void idle() { static int d = speed; printf(\"%d %d %d %d %d\", a++, b++, c++, d++, speed); }";
    assert_eq!(after_edit(text, "b = 20", "b = 30"), "11 30 51 2 1");
    assert_eq!(after_edit(text, "START 50", "START 60"), "11 21 60 2 1");
    assert_eq!(after_edit(text, "k = 1", "first, k = 7"), "11 21 51 2 7");
    assert_eq!(after_edit(text, "int a", "long a = 0; int e"), "0 21 51 2 1");
}

#[test]
fn a_variable_whose_structure_changed_starts_again() {
    let text = "struct P { int x, y; } p; void idle() { printf(\"%d\", p.x++); }";
    assert_eq!(after_edit(text, "struct P", "int more; struct P"), "1");
    assert_eq!(after_edit(text, "x, y", "y, x"), "0");
}

#[test]
fn containers_and_linked_lists_are_copied() {
    let text = "struct Node { Node *next; } *head, *tail; std::vector<std::string> words(1, \"a\");
        void idle() {
          words[0] += \"b\"; tail = *(head ? &tail->next : &head) = new Node();
          printf(\"%s %d\", words[0].c_str(), head->next == tail);
        }";
    assert_eq!(after_edit(text, "struct Node", "char *other = new char[9]; struct Node"), "abb 1");
}

#[test]
fn pointers_follow_their_targets_or_are_skipped() {
    let text = "int list[] = {1, 2, 3}, *at = list; const char *mode = \"off\"; GLUquadric *quadric;
        void first() { printf(\"first\"); } void second() { printf(\"second\"); } void (*step)() = first;
        void idle() { printf(\"%d %s %d \", *at++, mode, quadric != 0); step(); mode = \"on\"; step = second; quadric = (GLUquadric *)1; }";
    assert_eq!(after_edit(text, "int list", "void extra() { puts(\"x\"); } int list"), "2 on 0 second");
    assert_eq!(after_edit(text, "{1, 2, 3}", "{7}"), "7 on 0 second");
    assert_eq!(after_edit(text, "\"on\"", "\"ON\""), "2 off 0 second");
}

#[test]
fn lambdas_are_told_apart() {
    let text = "int (*first)() = [] { return 1; }, (*second)() = [] { return 2; }, (*chosen)() = first;
        void idle() { printf(\"%d\", chosen()); chosen = second; }";
    assert_eq!(after_edit(text, "return 2", "return 3"), "3");
}
