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

/// Registers the dialects that a module defines in IRDL with its context. A failure goes to the diagnostic handlers.
#[cfg(feature = "all-dialects")]
pub fn load_irdl_dialects(module: &crate::ir::Module) -> bool {
    use crate::store::Wrapper;

    let context = module.handle().store.owner();
    let known = context.registered_dialect_count();
    let loaded = module.with_native(|module, ir| marlstone::dialects::irdl::load(module, ir));
    let added: Vec<_> = context.0.with(|scope| scope.context.dialects().skip(known).collect());
    added.into_iter().for_each(|dialect| context.load(DialectHandle(dialect)));
    context.0.report(loaded).is_some()
}
