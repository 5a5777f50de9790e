//! Computes what depends only on constants, once, while a module is compiled.
//!
//! The pipeline has moved those operations into functions without arguments. Each is compiled and run as a program of its
//! own, which reads its constants where the module has them. So the final code has the packed weights, and not the original
//! ones. The rest of the module needs only the results' types, and so is compiled meanwhile.

use marlstone_func::CallOperation;
use marlstone_ir::{
    Arena, DenseResourceAttribute, InsertionPoint, Mapping, Operation, Result, ShapedType, StringAttribute,
    builtin::ModuleOperation,
};
use marlstone_lowering::{Emitter, constant_computations};

use super::{Options, compile::Generated};
use crate::{
    TensorView,
    translate::{Host, Program, Resources},
};

/// The functions that compute a module's constants, in a module of their own.
pub(super) struct Detached<'c> {
    ir: Arena<'c>,
    module: ModuleOperation,
    /// The name of each, and the resources that its results are.
    computations: Vec<(String, Vec<String>)>,
}

impl<'c> Detached<'c> {
    /// Takes them out of a module, if it has any.
    pub(super) fn from(source: ModuleOperation, source_ir: &mut Arena<'c>) -> Option<Self> {
        let context = source_ir.context();
        let mut ir = Arena::new(context);
        let module = ModuleOperation::empty(&mut ir, source.location(source_ir));
        let mut computations = Vec::new();
        for (call, function) in constant_computations(*source, source_ir) {
            let keys = replace_by_resources(call, computations.len(), source_ir);
            let copy = Operation::clone_into(*function, source_ir, &mut ir, &mut Mapping::new());
            let name = format!("constants_{}", computations.len());
            copy.set_attribute(&mut ir, "sym_name", StringAttribute::new(context, &name));
            let end = InsertionPoint::End(module.body(&ir));
            copy.move_to(&mut ir, end);
            function.erase(source_ir);
            computations.push((name, keys));
        }
        (!computations.is_empty()).then_some(Self { ir, module, computations })
    }

    pub(super) fn evaluate(self, options: &Options) -> Result<Resources> {
        let options = self.computations.iter().map(|(name, _)| name).fold(options.for_constants(), Options::entry);
        let program = Program::lower_constants(self.module, &self.ir, options.settings(Host::Runtime))?;
        let executable = Generated::new(&program, &options)?.link(program, &options)?;
        let mut resources = Resources::new();
        for (name, keys) in self.computations {
            resources.extend(keys.into_iter().zip(executable.function(&name)?.call(std::iter::empty::<TensorView>())?));
        }
        Ok(resources)
    }
}

/// Replaces a call by constants, which name resources that the module does not hold, and gives their keys.
fn replace_by_resources(call: CallOperation, number: usize, ir: &mut Arena) -> Vec<String> {
    let emitter = &mut Emitter::before(ir, call);
    let mut constants = Vec::new();
    let mut keys = Vec::new();
    for result in call.results(emitter).to_vec() {
        let ty = result.ty(emitter).cast::<ShapedType>().expect("a computation gives tensors");
        let key = emitter.context().declare_resource(format!("folded_{number}_{}", keys.len()));
        keys.push(key.as_str().to_owned());
        constants.push(emitter.constant(DenseResourceAttribute::new(ty, key)));
    }
    call.replace_with(ir, &constants);
    keys
}
