//! Lets an `llvm.func` be an entry, by putting a `func.func` of its name around it.

use marlstone_func::{FuncOperation, ReturnOperation};
use marlstone_ir::{
    Arena, Builder, FlatSymbolRefAttribute, Mapping, Operation, Result, SymbolTables, builtin::ModuleOperation,
};
use marlstone_llvm::{CallOperation, LLVMFuncOperation};

/// A copy of a module with such entries, if it has any among those named.
pub(super) fn wrapped<'c>(
    source: ModuleOperation,
    source_ir: &Arena<'c>,
    names: &[String],
) -> Result<Option<(ModuleOperation, Arena<'c>)>> {
    if entries(source, source_ir, names).next().is_none() {
        return Ok(None);
    }
    // Wrapping needs valid functions. The pipeline verifies the copy too, since not every function has a valid wrapper.
    source.verify(source_ir)?;
    source_ir.context().register(&marlstone_func::DIALECT);
    let mut ir = Arena::new(source_ir.context());
    let module = Operation::clone_into(*source, source_ir, &mut ir, &mut Mapping::new())
        .cast(&ir)
        .expect("a copy has the same kind");
    entries(module, &ir, names).collect::<Vec<_>>().into_iter().for_each(|function| wrap(module, function, &mut ir));
    Ok(Some((module, ir)))
}

fn entries(module: ModuleOperation, ir: &Arena, names: &[String]) -> impl Iterator<Item = LLVMFuncOperation> {
    // The module is not verified yet, so it may lack its region.
    let operations = module.regions(ir).iter().flat_map(|region| region.operations(ir));
    let functions = operations.filter_map(|it| it.cast::<LLVMFuncOperation>(ir));
    functions.filter(|it| it.symbol_name(ir).is_some_and(|own| names.iter().any(|name| name == own.as_str())))
}

fn wrap(module: ModuleOperation, function: LLVMFuncOperation, ir: &mut Arena) {
    let (context, location, name, ty) =
        (ir.context(), function.location(ir), function.sym_name(ir), function.function_type(ir));
    let inner = &SymbolTables::new().unused_name(ir, *module, name)[..];
    let [old, new] = [name, inner].map(|it| *FlatSymbolRefAttribute::new(context, it));
    function.set_sym_name(ir, inner);
    for user in module.walk(ir).collect::<Vec<_>>() {
        for field in ["callee", "global_name"] {
            if user.attribute(ir, field) == Some(old) {
                user.set_attribute(ir, field, new);
            }
        }
    }
    let (inputs, results) = (ty.parameters(), ty.returned());
    let (_, block) =
        FuncOperation::define(&mut Builder::before(ir, function), location, name, &inputs, results.as_slice());
    let (arguments, builder) = (block.arguments(ir).to_vec(), &mut Builder::at_end(ir, block));
    let call = CallOperation::builder(location).callee(inner).callee_operands(&arguments).op_bundle_sizes(&[]);
    let call = match ty.returned() {
        Some(result) => call.result(result),
        None => call,
    };
    let results = call.build(builder).results(builder).to_vec();
    ReturnOperation::builder(location).operands(&results).build(builder);
}
