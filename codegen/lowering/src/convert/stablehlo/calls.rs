//! Composites and custom calls.

use marlstone_func::{CallOperation, FuncOperation};
use marlstone_ir::{
    Arena, Attribute, Create, DenseElementsAttribute, DictionaryAttribute, FunctionType, InsertionPoint, Operation,
    OperationState, Result, StringAttribute, SymbolTables, Value, bail, ensure,
};
use marlstone_stablehlo::{CompositeOperation, CustomCallOperation, shapes::are_all_compatible};

use super::{algebra::lapack::Routine, callbacks, random, regions::only_element, sizes, sorting};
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
        _ => {
            let inputs = without_result_shapes(e, call);
            let results = match (target, Routine::named(target)) {
                (_, Some(routine)) => routine.lower(e, call, &inputs)?,
                ("stablehlo.dynamic_reduce_window", _) => callbacks::reduce_window(e, call, &inputs, symbols)?,
                ("ApproxTopK" | "stablehlo.dynamic_approx_top_k", _) => {
                    callbacks::approximate_top_k(e, call, &inputs, symbols)?
                }
                ("stablehlo.dynamic_rng_bit_generator", _) => random::bits::generate_to_given_sizes(e, call, &inputs)?,
                _ => return call_host(e, call, symbols),
            };
            conforming(e, call, results)
        }
    }
}

/// A call with dynamic results may also be given their shapes, which the built-in targets work out for themselves.
fn without_result_shapes(e: &Emitter, call: CustomCallOperation) -> Vec<Value> {
    let shapes = call.attribute(e, "indices_of_shape_operands").and_then(|it| it.cast::<DenseElementsAttribute>());
    let is_shape =
        |position| shapes.and_then(DenseElementsAttribute::i64s).is_some_and(|mut all| all.any(|it| it == position));
    (0..).zip(call.inputs(e)).filter(|&(position, _)| !is_shape(position)).map(|(_, &input)| input).collect()
}

/// An entry of a call's configuration, which JAX keeps under either of two names.
pub(super) fn setting<'c>(ir: &Arena<'c>, call: CustomCallOperation, name: &str) -> Option<Attribute<'c>> {
    let entry = |holder| call.attribute(ir, holder)?.cast::<DictionaryAttribute>()?.get(name);
    entry("backend_config").or_else(|| entry("mhlo.backend_config"))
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
