//! Composites and custom calls.

use marlstone_func::{CallOperation, FuncOperation};
use marlstone_ir::{
    Arena, Create, FunctionType, InsertionPoint, Operation, OperationState, Result, StringAttribute, SymbolTables,
    Value, bail, ensure,
};
use marlstone_stablehlo::{CompositeOperation, CustomCallOperation, shapes::are_all_compatible};

use super::{regions::only_element, sizes, sorting};
use crate::{Emitter, build::collect};

/// Custom calls that tell XLA where or how to keep a value.
const PLACEMENT_HINTS: &[&str] = &[
    "Sharding",
    "SPMDFullToShardShape",
    "SPMDShardToFullShape",
    "LayoutConstraint",
    "annotate_device_placement",
    "xla.sdy.FuncResultSharding",
    "xla.sdy.GlobalToLocalShape",
    "xla.sdy.LocalToGlobalShape",
];

/// Turns each composite into a call of its decomposition.
pub(super) fn expand_composites(root: Operation, ir: &mut Arena) {
    for composite in collect(root, ir, |it| it.cast::<CompositeOperation>(ir)) {
        let mut call = OperationState::new(CallOperation::definition(), composite.location(ir));
        call.add_operands(composite.inputs(ir));
        call.add_results(&composite.result_types(ir).collect::<Vec<_>>());
        call.set_attribute("callee", composite.attribute(ir, "decomposition").expect("it is required"));
        let call = Emitter::before(ir, composite).create(&call);
        let results = call.results(ir).to_vec();
        composite.replace_with(ir, &results);
    }
}

pub(super) fn custom_call(
    e: &mut Emitter,
    call: CustomCallOperation,
    symbols: &mut SymbolTables,
) -> Result<Vec<Value>> {
    let target = call.call_target_name(e);
    let inputs = call.inputs(e).to_vec();
    match (target, &inputs[..]) {
        _ if PLACEMENT_HINTS.contains(&target) => conforming(e, call, inputs),
        ("shape_assertion", &[condition, ..]) => {
            ensure!(
                e.element_of(condition).is_bool() && call.results(e).is_empty(),
                "needs a truth, and gives nothing"
            );
            let message = call.attribute(e, "error_message").and_then(|message| message.cast::<StringAttribute>());
            let message = message.map_or("a shape assertion failed".into(), |it| String::from_utf8_lossy(it.bytes()));
            let holds = only_element(e, condition);
            e.assert(holds, &message);
            Ok(Vec::new())
        }
        ("stablehlo.dynamic_top_k", &[operand, count]) => {
            ensure!(e.rank_of(count) == 0 && e.element_of(count).is_integer(), "needs one integer as its count");
            let count = sizes::entry(e, count, 0);
            let count = marlstone_support::Mixed::Dynamic(e.value(count));
            let results = sorting::top_k(e, operand, count)?;
            conforming(e, call, results)
        }
        _ => call_host(e, call, symbols),
    }
}

/// Nothing verifies the types of a custom call, so what stands for its results is checked here.
pub(super) fn conforming(e: &Emitter, call: CustomCallOperation, results: Vec<Value>) -> Result<Vec<Value>> {
    let fits = are_all_compatible(
        results.iter().map(|result| result.ty(e)).collect::<Vec<_>>(),
        call.result_types(e).collect::<Vec<_>>(),
    );
    ensure!(fits, "has result types that `{}` cannot give", call.call_target_name(e));
    Ok(results)
}

/// Calls the function of the target's name, and declares it if the module does not. The host then has to supply it.
fn call_host(e: &mut Emitter, call: CustomCallOperation, symbols: &mut SymbolTables) -> Result<Vec<Value>> {
    let target = call.call_target_name(e);
    let ty = FunctionType::new(e.context(), call.operand_types(e), call.result_types(e));
    let table = call.nearest_symbol_table(e).and_then(|table| Some((table, table.regions(e)[0].entry_block(e)?)));
    let Some((table, body)) = table else { bail!("needs a module in which to declare `{target}`") };
    if let Some(known) = symbols.get(e, table, target) {
        let is_same = known.cast::<FuncOperation>(e).is_some_and(|function| function.function_type(e) == ty);
        ensure!(is_same, "calls `{target}` as {ty}, but that name already stands for something else");
    } else {
        let location = e.location;
        let declaration = FuncOperation::builder(location).sym_name(target).sym_visibility("private").function_type(ty);
        let declaration = declaration.build(&mut Emitter::new(e, InsertionPoint::End(body), location));
        symbols.record(e, *declaration);
    }
    let inputs = call.inputs(e).to_vec();
    let lowered = CallOperation::builder(e.location).callee(target).operands(&inputs).results(&ty.results().to_vec());
    Ok(lowered.build(e).results(e).to_vec())
}
