//! MLIR bytecode and portable artifacts. None of this needs MLIR or JAX.

#[path = "../../fuzz/src/checks.rs"]
#[allow(dead_code, reason = "the other checks are for text")]
mod checks;
mod damaged;
mod portable;
mod round_trips;

use marlstone::{
    ir::{Arena, Context, Operation, Result, SharedBytes},
    parser::{self, PrintOptions, Source, bytecode},
};

const PROGRAM: &[u8] = include_bytes!("../stored/bytecode_0_to_6/program.mlir");
const BY_MLIR_OPT: &[u8] = include_bytes!("files/by_mlir_opt.mlirbc");
const ARTIFACT: &[u8] = include_bytes!("files/model_1.17.0.mlirbc");

fn context() -> Context {
    let context = marlstone::context();
    context.set_allows_unregistered_dialects(true);
    context
}

/// Reads and verifies either form.
fn read(file: &[u8], ir: &mut Arena) -> Result<Operation> {
    let module = parser::parse_module(ir, Source::from_bytes("-", &SharedBytes::copy_from_slice(file))?)?;
    module.verify(ir)?;
    Ok(*module)
}

fn text_of(file: &[u8], has_locations: bool) -> Result<String> {
    let context = context();
    let mut ir = Arena::new(&context);
    let module = read(file, &mut ir)?;
    Ok(parser::print_with(module, &ir, PrintOptions::new().debug_info(has_locations)).to_string())
}

fn bytecode_of(file: &[u8], version: u64) -> Result<Vec<u8>> {
    let context = context();
    let mut ir = Arena::new(&context);
    bytecode::write_version(read(file, &mut ir)?, &ir, version)
}
