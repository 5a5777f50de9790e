//! Calls, branches and exceptions.

use marlstone_ir::{
    Arena, ArrayAttribute, Attribute, Location, LocationKind, Operation, Result, SymbolTables, Value, bail,
    definition::AttributeKind, ensure, kinds::I32Array,
};
use marlstone_support::{types_of, verify_branch_weights, verify_types_match};

use crate::*;

/// The attribute `sizes` cuts the operand field `field` into runs. Gives their number.
fn run_count(operation: Operation, sizes: &str, field: &str, ir: &Arena) -> Result<usize> {
    let runs = operation.attribute(ir, sizes).and_then(I32Array::decode).unwrap_or_default();
    let total = runs.iter().try_fold(0, |total, &size| Some(total + usize::try_from(size).ok()?));
    ensure!(
        total == Some(operation.values_of(ir, field).len()),
        "needs `{sizes}` to add up to the number of `{field}`"
    );
    Ok(runs.len())
}

pub(crate) fn bundles(call: Operation, ir: &Arena) -> Result<()> {
    let count = run_count(call, "op_bundle_sizes", "op_bundle_operands", ir)?;
    let tags = call.attribute(ir, "op_bundle_tags").and_then(|tags| tags.cast::<ArrayAttribute>());
    let is_tagged = tags.map_or(count == 0, |tags| tags.len() == count && tags.iter().all(Attribute::is_string));
    ensure!(is_tagged, "needs a string as the tag of each of its {count} bundles");
    Ok(())
}

fn fits_signature(call: Operation, arguments: &[Value], signature: LlvmFunctionType, ir: &Arena) -> Result<()> {
    let parameters = signature.parameters();
    let fixed = if signature.is_variadic() { &arguments[..parameters.len().min(arguments.len())] } else { arguments };
    verify_types_match("argument", types_of(fixed, ir), signature, parameters.into_iter())?;
    verify_types_match("result", call.result_types(ir), signature, signature.returned().into_iter())
}

/// What `llvm.call` and `llvm.invoke` share.
pub(crate) fn call(call: Operation, ir: &Arena) -> Result<()> {
    let mut arguments = call.operand_field(ir, 0);
    if call.attribute(ir, "callee").is_none() {
        let callee = arguments.split_off_first().map(|callee| callee.ty(ir));
        ensure!(
            callee.is_some_and(|callee| callee.is::<PointerType>()),
            "needs a function's name or a pointer to call"
        );
    }
    if let Some(signature) = call.attribute(ir, "var_callee_type").and_then(LlvmFunction::decode) {
        ensure!(signature.is_variadic(), "needs the type in `vararg` to end in `...`");
        fits_signature(call, arguments, signature, ir)?;
    }
    bundles(call, ir)
}

fn has_subprogram(location: Location) -> bool {
    match location.kind() {
        LocationKind::Fused { metadata, locations } => {
            metadata.is_some_and(|it| it.is::<DISubprogramAttribute>()) || locations.into_iter().any(has_subprogram)
        }
        LocationKind::Name { child, .. } => has_subprogram(child),
        LocationKind::CallSite { callee, caller } => has_subprogram(callee) || has_subprogram(caller),
        _ => false,
    }
}

pub(crate) fn callee(operation: Operation, ir: &Arena, symbols: &mut SymbolTables) -> Result<()> {
    let Some((call, name)) = operation.cast::<CallOperation>(ir).and_then(|call| Some((call, call.callee(ir)?))) else {
        return Ok(());
    };
    let callee = symbols.resolve_name(ir, operation, name);
    let function = callee.and_then(|callee| callee.cast::<LLVMFuncOperation>(ir));
    let indirect = || callee?.cast::<IFuncOperation>(ir)?.i_func_type(ir).cast();
    let Some(signature) = function.map(|function| function.function_type(ir)).or_else(indirect) else {
        bail!("names @{name}, which is not an llvm.func or llvm.mlir.ifunc");
    };
    if matches!(call.location(ir).kind(), LocationKind::Unknown)
        && let (Some(callee), Some(caller)) =
            (function.filter(|it| !it.body(ir).is_empty(ir)), call.enclosing::<LLVMFuncOperation>(ir))
    {
        let can_be_debugged = has_subprogram(callee.location(ir)) && has_subprogram(caller.location(ir));
        ensure!(!can_be_debugged, "needs a location, since it may be inlined between functions with debug information");
    }
    ensure!(!signature.is_variadic() || call.var_callee_type(ir).is_some(), "needs `vararg(..)` to call @{name}");
    fits_signature(operation, call.callee_operands(ir), signature, ir)
}

pub(crate) fn call_intrinsic(call: CallIntrinsicOperation, ir: &Arena) -> Result<()> {
    ensure!(call.intrin(ir).starts_with("llvm."), "needs a name that starts with `llvm.`");
    bundles(*call, ir)
}

pub(crate) fn weights(branch: Operation, ir: &Arena) -> Result<()> {
    let weights = branch.attribute(ir, "branch_weights").and_then(I32Array::decode);
    verify_branch_weights(weights.unwrap_or_default(), branch.successors(ir).len())
}

pub(crate) fn invoke(invoke: InvokeOperation, ir: &Arena) -> Result<()> {
    weights(*invoke, ir)?;
    let handler = invoke.unwind_dest(ir).first_operation(ir);
    ensure!(handler.is_some_and(|first| first.is::<LandingpadOperation>(ir)), "must unwind to an llvm.landingpad");
    call(*invoke, ir)
}

pub(crate) fn landingpad(pad: LandingpadOperation, ir: &Arena) -> Result<()> {
    let function = pad.enclosing::<LLVMFuncOperation>(ir);
    ensure!(
        function.is_none_or(|function| function.personality(ir).is_some()),
        "needs its function to have a `personality`"
    );
    ensure!(pad.cleanup(ir) || !pad.clauses(ir).is_empty(), "needs a clause or `cleanup`");
    for &clause in pad.clauses(ir).iter().filter(|clause| !clause.ty(ir).is::<LlvmArrayType>()) {
        let uncast = clause.defined_by::<BitcastOperation>(ir).map_or(clause, |cast| cast.arg(ir));
        let is_constant =
            uncast.defined_by::<AddressOfOperation>(ir).is_some() || clause.defined_by::<ZeroOperation>(ir).is_some();
        ensure!(is_constant, "can only catch a global's address or null");
    }
    Ok(())
}

pub(crate) fn switch(switch: SwitchOperation, ir: &Arena) -> Result<()> {
    let (values, count) = (switch.case_values(ir), switch.case_destinations(ir).len());
    let runs = run_count(*switch, "case_operand_segments", "case_operands", ir)?;
    ensure!(
        values.map_or(0, |values| values.len()) == count && runs == count,
        "needs a value and a list of operands for each case"
    );
    let ty = switch.value(ir).ty(ir);
    ensure!(values.is_none_or(|values| values.element_type() == ty), "needs cases of type {ty}");
    weights(*switch, ir)
}

pub(crate) fn indirect_br(branch: IndirectBrOperation, ir: &Arena) -> Result<()> {
    let runs = run_count(*branch, "indbr_operand_segments", "succ_operands", ir)?;
    ensure!(runs == branch.successors(ir).len(), "needs a list of operands for each destination");
    Ok(())
}

pub(crate) fn returned_value(terminator: ReturnOperation, ir: &Arena) -> Result<()> {
    let Some(function) = terminator.enclosing::<LLVMFuncOperation>(ir) else { return Ok(()) };
    let result = function.function_type(ir).returned();
    verify_types_match("operand", terminator.operand_types(ir), "the function's type", result.into_iter())
}
