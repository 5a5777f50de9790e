//! The `marlstone` command.

fn main() -> std::process::ExitCode {
    // The system frees a process's memory faster than the context would.
    marlstone::cli::main(&std::mem::ManuallyDrop::new(marlstone::context()))
}
