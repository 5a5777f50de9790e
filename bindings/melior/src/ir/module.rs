use std::marker::PhantomData;

use marlstone::{
    ir::{self, builtin::ModuleOperation},
    parser::{self, Source},
};

use super::{
    BlockRef, Location, Operation, OperationRef,
    operation::{OperationLike, OperationRefMut},
};
use crate::{Context, ContextRef, raw::MlirModule, store::Wrapper};

/// Owns a `builtin.module`.
#[derive(Debug)]
pub struct Module<'c>(MlirModule, PhantomData<&'c Context>);

wrapper!(Module<'c>: ir::Operation);

impl<'c> Module<'c> {
    /// An empty module.
    pub fn new(location: Location) -> Self {
        location.handle().store.edit(|scope, ir| scope.lift(ModuleOperation::empty(ir, scope.get(location))))
    }

    /// Reads and verifies MLIR text. The context's handlers are told what is wrong with it.
    pub fn parse(context: &Context, source: &str) -> Option<Self> {
        Self::read(context, Ok(Source::file("-", source)))
    }

    /// As [`Self::parse`], for the contents of a file of bytecode or text. melior has no such function.
    pub fn parse_bytes(context: &Context, bytes: impl Into<Vec<u8>>) -> Option<Self> {
        Self::read(context, Source::from_bytes("-", &bytes.into().into()))
    }

    fn read(context: &Context, source: ir::Result<Source>) -> Option<Self> {
        let module = context.0.edit(|scope, ir| Ok(scope.lift::<Self>(parser::parse_module(ir, source?)?)));
        context.0.report(module).filter(|module| module.as_operation().verify())
    }

    /// Takes over an operation, if it is a module.
    pub fn from_operation(operation: Operation) -> Option<Self> {
        let is_module = operation.handle().read(|_, operation, ir| operation.is::<ModuleOperation>(ir));
        is_module.then(|| Self::wrap(operation.into_raw()))
    }

    /// Its operation.
    pub fn as_operation(&self) -> OperationRef<'c, '_> {
        OperationRef::wrap(self.0)
    }

    /// Its operation, to change.
    pub fn as_operation_mut(&mut self) -> OperationRefMut<'c, '_> {
        OperationRefMut::wrap(self.0)
    }

    /// Its context.
    pub fn context(&self) -> ContextRef<'c> {
        ContextRef::of(self.0.store)
    }

    /// The block that holds its operations.
    pub fn body(&self) -> BlockRef<'c, '_> {
        self.0.find(|module, ir| module.regions(ir).first()?.entry_block(ir)).expect("the module has a block")
    }

    raw_methods!(MlirModule: borrowed_to_raw, from_option_raw);
}

impl Drop for Module<'_> {
    fn drop(&mut self) {
        self.0.discard();
    }
}
