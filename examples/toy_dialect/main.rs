//! A dialect of fixed-point numbers, and a whole `marlstone` command line that knows it.
//!
//! ```text
//! cargo run --example toy_dialect -- opt examples/toy_dialect/circle.mlir --canonicalize --lower-toy
//! ```

mod dialect;
mod lower;
mod simplify;
#[cfg(test)]
mod tests;

use marlstone::ir::Context;

fn context() -> Context {
    let context = marlstone::context();
    context.register(&dialect::DIALECT);
    context
}

fn main() -> std::process::ExitCode {
    marlstone::cli::main(&context())
}
