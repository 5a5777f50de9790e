//! Computes what depends only on constants, once, while a module is compiled.
//!
//! The pipeline has moved those operations into functions without arguments. Each is compiled and run as a program of its
//! own, which reads its constants where the module has them. Its call then becomes constants, which name resources that
//! the module does not hold, and the results stand in for those. So the final code has the packed weights, and not the
//! original ones.

use marlstone_func::{CallOperation, FuncOperation};
use marlstone_ir::{
    Arena, DenseResourceAttribute, Mapping, Operation, Result, ShapedType, SymbolTables, builtin::ModuleOperation,
};
use marlstone_lowering::{COMPUTES_CONSTANTS, Emitter};

use super::{Options, compile::load};
use crate::{
    Tensor, TensorView,
    translate::{Host, Program, Resources},
};

pub(super) fn evaluate(module: ModuleOperation, ir: &mut Arena, options: &Options) -> Resources {
    let mut resources = Resources::new();
    let mut symbols = SymbolTables::new();
    let mut evaluated = Vec::new();
    let calls: Vec<CallOperation> = module.walk(ir).filter_map(|operation| operation.cast(ir)).collect();
    for call in calls {
        let callee = symbols.resolve_name(ir, *call, call.callee(ir)).and_then(|it| it.cast::<FuncOperation>(ir));
        let Some(callee) = callee.filter(|it| it.attribute(ir, COMPUTES_CONSTANTS).is_some()) else { continue };
        // A function that cannot be run now stays, so that its fault is reported as any other is.
        let Ok(tensors) = run(callee, ir, options) else { continue };

        let emitter = &mut Emitter::before(ir, call);
        let mut constants = Vec::new();
        for (&result, tensor) in call.results(emitter).to_vec().iter().zip(tensors) {
            let ty = result.ty(emitter).cast::<ShapedType>().expect("it has come back as a tensor");
            let key = emitter.context().declare_resource(format!("folded_{}", resources.len()));
            resources.insert(key.as_str().to_owned(), tensor);
            constants.push(emitter.constant(DenseResourceAttribute::new(ty, key)));
        }
        call.replace_with(ir, &constants);
        evaluated.push(callee);
    }
    evaluated.into_iter().for_each(|function| function.erase(ir));
    resources
}

fn run(function: FuncOperation, ir: &Arena, options: &Options) -> Result<Vec<Tensor>> {
    let mut own = Arena::new(ir.context());
    let module = ModuleOperation::empty(&mut own, function.location(ir));
    let copy = Operation::clone_into(*function, ir, &mut own, &mut Mapping::new());
    let body = module.body(&own);
    copy.move_to(&mut own, marlstone_ir::InsertionPoint::End(body));

    let options = options.for_constants(function.sym_name(ir));
    let program = Program::lower_constants(module, &own, options.settings(Host::Runtime))?;
    load(program, &options)?.function(function.sym_name(ir))?.call(std::iter::empty::<TensorView>())
}
