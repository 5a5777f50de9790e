//! The `marlstone` command.

fn main() -> std::process::ExitCode {
    marlstone::cli::main(&marlstone::context())
}
