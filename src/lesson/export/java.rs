//! Respells as C the Java that glstep runs, which `docs/language.md` lists. Comments and strings
//! stay as they are.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use regex::{Captures, Regex};

use super::variables::words;
use crate::edit::{CallText, Edit, Outline};
use crate::program::api;
use crate::source::{Sources, Span};

/// Comments, strings and characters.
const NOT_CODE: &str =
    r#"//.*|/\*(?s:.*?)\*/|R"\w*\((?s:.*?)\)\w*"|"(?s:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#;

/// What to look for and what to write in its place, in order.
const SPELLINGS: &[(&str, &str)] = &[
    // The odd spaces of a web page, and the end of a DOS file.
    (r"[\x{a0}\x{2000}-\x{200b}\x{3000}\x{feff}\x1a]", " "),
    // gl.glRotatef, GL10.GL_LIGHT0 and GLU.gluLookAt(gl, ...)
    (
        r"\b(?:gl(?:2|10|11|u|ut)?|GL(?:2|10|11|ES10|ES11|ES20|U|UT)?)\s*\.\s*((?:gl|GL)\w*)(?:(\()\s*gl\s*, *)?",
        "$1$2",
    ),
    (r"\b(glFrustum|glOrtho)f\b", "$1"),
    (r"\bMath\.(PI|E)\b", "M_$1"),
    (r"\bMath\.random\b", "drand48"),
    (r"\bMath\.abs\b", "fabs"),
    (r"\bMath\.(min|max|toRadians|toDegrees)\b", "GLSTEP_$1"),
    (r"\bMath\.", ""),
    (r"\bfinal(\s+(?:int|float|double|boolean)\b)", "const$1"),
    (r"\b(\w+)\s*\[\s*\]\s*(\w+)\s*=\s*(?:new\s+\w+\s*\[\s*\]\s*)?\{", "$1 $2[] = {"),
    (r"\b(\w+)\s*\[\s*\]\s*(\w+)\s*=\s*new\s+\w+\s*\[(\d+)\]", "$1 $2[$3] = {0}"),
    (r"\b(\w+)\s*\[\s*\]\s*(\w+)\s*=\s*new\s+\w+\s*\[([^;]+)\]", "$1 $2[$3]; memset($2, 0, sizeof $2)"),
    (r"\bnew\s+(\w+)\s*\[\s*\]\s*\{", "($1[]){"),
    (r"\b(boolean|byte|short|int|float|double)\s*\[\s*\]\s*(\w)", "$1 *$2"),
];

/// Java's names, which are respelt unless the program declares them itself.
const NAMES: [(&str, &str); 3] = [("boolean", "GLboolean"), ("byte", "GLubyte"), ("null", "NULL")];

/// What C lacks of Java's `Math`.
const MACROS: [(&str, &str); 4] = [
    ("GLSTEP_min", "(a, b) ((__typeof__((a) + (b)))fmin(a, b))"),
    ("GLSTEP_max", "(a, b) ((__typeof__((a) + (b)))fmax(a, b))"),
    ("GLSTEP_toRadians", "(degrees) ((degrees) * (M_PI / 180))"),
    ("GLSTEP_toDegrees", "(radians) ((radians) * (180 / M_PI))"),
];

pub(super) fn translate(java: &str) -> String {
    let mut code = respell_numbers(java);
    for (pattern, spelling) in SPELLINGS {
        code = respell(&code, pattern, spelling);
    }
    for (name, spelling) in NAMES {
        code = respell_name(code, name, spelling);
    }
    let code = fold_offsets(&respell_lengths(&code));
    let used = MACROS.iter().filter(|(name, _)| words(&code).any(|word| word == *name));
    used.map(|(name, definition)| format!("#define {name}{definition}\n")).collect::<String>() + &code
}

/// What matches `pattern` or else, as the group `skipped`, a whole comment or string. Compiling it
/// takes longer than using it, so that is done once.
fn in_code(pattern: &str) -> Arc<Regex> {
    static COMPILED: Mutex<BTreeMap<String, Arc<Regex>>> = Mutex::new(BTreeMap::new());
    let compile =
        || Regex::new(&format!("{pattern}|(?<skipped>{NOT_CODE})")).expect("the patterns are valid").into();
    COMPILED
        .lock()
        .unwrap_or_else(PoisonError::into_inner)
        .entry(pattern.into())
        .or_insert_with(compile)
        .clone()
}

/// Replaces what `pattern` matches outside comments and strings.
fn replace(code: &str, pattern: &str, new: impl Fn(&Captures<'_>) -> String) -> String {
    let replaced = in_code(pattern).replace_all(code, |found: &Captures<'_>| {
        if found.name("skipped").is_some() { found[0].to_owned() } else { new(found) }
    });
    replaced.into_owned()
}

/// The same with a `spelling` in which `$1` stands for the first group.
fn respell(code: &str, pattern: &str, spelling: &str) -> String {
    replace(code, pattern, |found| {
        let mut new = String::new();
        found.expand(spelling, &mut new);
        new
    })
}

/// The first group of each match of `pattern` outside comments and strings.
fn find(code: &str, pattern: &str) -> Vec<String> {
    in_code(pattern).captures_iter(code).filter_map(|found| Some(found.get(1)?.as_str().to_owned())).collect()
}

/// `90f` becomes `90.0f`, and `1.5d` becomes `1.5`.
fn respell_numbers(code: &str) -> String {
    replace(code, r"(?:\.|\b)\d(?:[eE][+-]|[\w.])*", |found| {
        let number = &found[0];
        let digits = number.trim_end_matches(['f', 'F', 'd', 'D']);
        if digits == number || number.contains(['x', 'X']) {
            return number.to_owned();
        }
        let fraction = if digits.contains(['.', 'e', 'E']) { "" } else { ".0" };
        format!("{digits}{fraction}{}", number[digits.len()..].trim_end_matches(['d', 'D']))
    })
}

fn respell_name(code: String, name: &str, spelling: &str) -> String {
    // A declaration of it has a type or a closing brace before it, and no other name after it.
    let before = find(&code, &format!(r"(\w+|\}})[ \t*]+{name}\s*[;,=()\[{{]"));
    let is_declared =
        before.iter().any(|word| word != "return") || code.contains(&format!("#define {name} "));
    if is_declared { code } else { respell(&code, &format!(r"\b{name}\b"), spelling) }
}

/// `a.length`, where `a` is an array of numbers and not a structure.
fn respell_lengths(code: &str) -> String {
    let arrays = find(code, r"\b(?:char|short|int|long|float|double|GL[a-z]+)\s+(\w+)\s*\[");
    replace(code, r"\b(\w+)\.length\b", |found| match &found[1] {
        name if arrays.iter().any(|array| array == name) => format!("(int)(sizeof {name} / sizeof *{name})"),
        _ => found[0].to_owned(),
    })
}

/// Java passes an array and an offset where C passes one pointer.
fn fold_offsets(code: &str) -> String {
    let mut sources = Sources::from_text("joined.c", code);
    let outline = Outline::new(&sources, sources.main());
    let fold = |call: &CallText| {
        let function = api::table().find(outline.text(call.name))?;
        let [before @ .., array, offset] = &call.arguments[..] else { return None };
        let gap = Span { start: array.end, ..*offset };
        let sum = match outline.text(*offset) {
            "0" => String::new(),
            offset => format!(" + ({offset})"),
        };
        (function.parameters.len() == before.len() + 1).then(|| Edit::replace(gap, sum))
    };
    Edit::apply_all(outline.calls_in(0..code.len()).iter().filter_map(fold).collect(), &mut sources);
    sources[sources.main()].text().to_owned()
}
