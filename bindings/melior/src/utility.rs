//! Registration, and pipelines as text.

use marlstone::parser;

use crate::{
    Context, Error,
    dialect::{DialectHandle, DialectRegistry},
    pass::{self, OperationPassManager},
};

/// Adds every dialect that Marlstone has.
pub fn register_all_dialects(registry: &DialectRegistry) {
    marlstone::dialects::ALL.iter().for_each(|dialect| DialectHandle(dialect).insert_dialect(registry));
}

/// Makes the llvm dialect available. The execution engine needs no other preparation.
pub fn register_all_llvm_translations(context: &Context) {
    DialectHandle::named("llvm").into_iter().for_each(|llvm| llvm.register_dialect(context));
}

/// Readies the table of passes that pipelines name. Every pass is in it whether or not this is called.
pub fn register_all_passes() {
    pass::catalogue();
}

/// Replaces a manager's pipeline with one such as `builtin.module(func.func(cse),canonicalize)`.
pub fn parse_pass_pipeline(manager: OperationPassManager, source: &str) -> Result<(), Error> {
    let pipeline = parser::parse_pass_pipeline(pass::catalogue(), source);
    manager.replace(&pipeline.map_err(|error| Error::ParsePassPipeline(error.message().to_owned()))?);
    Ok(())
}
