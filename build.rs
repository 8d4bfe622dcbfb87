//! Takes the names and values of OpenGL's enums, and its function names, from the Khronos registry.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use gl_generator::{Api, Fallbacks, Profile, Registry};

fn main() -> Result<(), Box<dyn Error>> {
    let registry = Registry::new(Api::Gl, (4, 6), Profile::Compatibility, Fallbacks::None, []);
    let names: Vec<&str> = (registry.enums.iter())
        .filter(|entry| entry.ty == "GLenum" || entry.ty == "GLboolean")
        .map(|entry| entry.ident.as_str())
        .collect();

    let mut code = String::new();
    for entry in registry.enums.iter().filter(|entry| names.contains(&entry.ident.as_str())) {
        writeln!(code, "#[doc = \"`GL_{0}`\"] pub const {0}: u32 = {1};", entry.ident, entry.value)?;
    }
    writeln!(code, "/// Every enum's name and value.\npub static ENUMS: &[(&str, u32)] = &[")?;
    for name in names {
        writeln!(code, "(\"GL_{}\", {name}),", name.trim_start_matches('_'))?;
    }
    writeln!(code, "];\n/// Every function's name.\npub static FUNCTIONS: &[&str] = &[")?;
    for command in &registry.cmds {
        writeln!(code, "\"gl{}\",", command.proto.ident)?;
    }
    writeln!(code, "];")?;

    fs::write(Path::new(&env::var("OUT_DIR")?).join("registry.rs"), code)?;
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-changed=lessons");
    Ok(())
}
