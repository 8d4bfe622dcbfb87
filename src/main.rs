//! The `glstep` command.

fn main() -> std::process::ExitCode {
    glstep::cli::main()
}
