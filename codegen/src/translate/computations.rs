//! The functions into which the pipeline has moved what depends only on constants.

use hashbrown::HashMap;
use marlstone_func::{CallOperation, FuncOperation};
use marlstone_ir::{Arena, DenseResourceAttribute, ShapedType, SymbolTables, Visibility, builtin::ModuleOperation};
use marlstone_lowering::{COMPUTES_CONSTANTS, Emitter};

/// A function that nothing calls any more.
pub(crate) struct Computation {
    pub(crate) function: FuncOperation,
    /// The resource that each of its results stands for.
    pub(crate) keys: Vec<String>,
}

/// Replaces the calls of those functions by constants, which name resources that the module does not hold.
pub(crate) fn replace_by_resources(module: ModuleOperation, ir: &mut Arena) -> Vec<Computation> {
    let mut symbols = SymbolTables::new();
    let mut computations = Vec::new();
    let mut count = 0;
    let calls: Vec<CallOperation> = module.walk(ir).filter_map(|operation| operation.cast(ir)).collect();
    let mut call_counts = HashMap::<&str, usize>::new();
    calls.iter().for_each(|call| *call_counts.entry(call.callee(ir)).or_default() += 1);
    for call in calls {
        let callee = symbols.resolve_name(ir, *call, call.callee(ir)).and_then(|it| it.cast::<FuncOperation>(ir));
        let Some(function) = callee.filter(|it| it.attribute(ir, COMPUTES_CONSTANTS).is_some()) else { continue };
        let types: Option<Vec<ShapedType>> = call.result_types(ir).map(|ty| ty.cast()).collect();
        let Some(types) = types.filter(|all| all.iter().all(|ty| ty.is_tensor() && ty.has_static_shape())) else {
            continue;
        };
        if !call.operands(ir).is_empty()
            || call_counts[call.callee(ir)] > 1
            || function.visibility(ir) != Visibility::Private
        {
            continue;
        }

        let emitter = &mut Emitter::before(ir, call);
        let mut constants = Vec::new();
        let mut keys = Vec::new();
        for ty in types {
            let key = emitter.context().declare_resource(format!("folded_{count}"));
            count += 1;
            keys.push(key.as_str().to_owned());
            constants.push(emitter.constant(DenseResourceAttribute::new(ty, key)));
        }
        call.replace_with(ir, &constants);
        computations.push(Computation { function, keys });
    }
    computations
}
