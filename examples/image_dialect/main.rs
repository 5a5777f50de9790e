//! A dialect whose tensor operations are fused with their neighbours, bufferized and run on every back end, through
//! interfaces alone.
//!
//! ```text
//! cargo run --example image_dialect -- run examples/image_dialect/vignette.mlir --remarks \
//!     --input 2x3xf32=0,0.25,0.5,0.75,1,0 --input 3xf32=1,2,4
//! ```

mod dialect;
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
