//! Any text is preprocessed without a panic or a hang.
#![no_main]

use glstep::program::Program;
use glstep::source::Sources;

libfuzzer_sys::fuzz_target!(|text: &str| {
    // The last line stops the compiler, so that all the time goes to the preprocessor.
    let mut sources = Sources::from_text("fuzz.c", &format!("{text}\n\n#error end\n"));
    if let Err(error) = Program::compile(&mut sources) {
        error.render(&sources, false);
    }
});
