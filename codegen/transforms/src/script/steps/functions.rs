//! The steps that make, call and change functions.

use indexmap::IndexSet;
use marlstone_func::{CallOperation, FuncOperation, ReturnOperation};
use marlstone_ir::analysis::Dominance;
use marlstone_ir::kinds::{I32Array, Str, SymbolRef};
use marlstone_ir::{
    Arena, ArrayAttribute, FlatSymbolRefAttribute, FunctionType, InsertionPoint, Operation, StringAttribute,
    SymbolTables, Traits, Type, TypeAttribute, Value, shapes_are_compatible,
};
use marlstone_lowering::Emitter;
use marlstone_scf::{ExecuteRegionOperation, YieldOperation};
use marlstone_support::editing::{inverted, permuted};
use marlstone_support::{function::CALLABLE, types_of};

use super::loops::view;
use super::{Outcome, ScriptStep, Table};
use crate::build;

pub(super) const STEPS: Table = &[
    ("func.cast_and_call", cast_and_call),
    ("func.deduplicate_func_args", deduplicate_arguments),
    ("func.replace_func_signature", reorder_signature),
    ("loop.outline", outline),
];

fn call<'c>(e: &mut Emitter<'_, 'c>, function: Operation, arguments: &[Value]) -> Operation {
    let callee = FlatSymbolRefAttribute::from_name(function.symbol_name(e).expect("a function has a name"));
    let results = (CALLABLE.result_types)(function, e);
    build::create(e, CallOperation::definition(), &[arguments], &results, &[("callee", callee.into())])
}

fn outline(step: &mut ScriptStep) -> Outcome {
    let stem = step.get::<Str>("func_name").unwrap_or_default();
    step.each(|step, target| {
        let holder = target
            .enclosing::<FuncOperation>(step)
            .filter(|it| **it != target && !target.has(step, Traits::Terminator));
        let Some((holder, table)) = holder.and_then(|it| Some((it, it.parent_operation(step)?))) else {
            return step.decline("needs an operation inside a function");
        };
        let used = target
            .walk(step)
            .flat_map(|it| it.operands(step))
            .copied()
            .filter(|&it| !build::is_inside(it, target, step));
        // As in MLIR, the values that the regions capture come before the operation's own operands.
        let nested =
            target.walk_post_order(step).flat_map(|it| it.operands(step)).copied().collect::<IndexSet<Value>>();
        let outside: IndexSet<Value> = used.collect();
        let captured: Vec<Value> = nested.into_iter().filter(|it| outside.contains(it)).collect();
        let (inputs, results): (Vec<Type>, Vec<Type>) =
            (types_of(&captured, step).collect(), target.result_types(step).collect());
        let name = StringAttribute::new(step.context(), SymbolTables::new().unused_name(step, table, stem));
        let ty = TypeAttribute::new(FunctionType::new(step.context(), inputs.iter().copied(), results.iter().copied()));
        let attributes = [("sym_name", name.into()), ("function_type", ty.into())];
        let function =
            build::create(&mut Emitter::before(step, holder), FuncOperation::definition(), &[], &[], &attributes);

        let e = &mut Emitter::before(step, target);
        let wrapper = build::create(e, ExecuteRegionOperation::definition(), &[], &results, &[]);
        let (region, mut made) = (wrapper.regions(e)[0], wrapper);
        e.fill_region::<YieldOperation>(region, &[], |e, _| {
            made = call(e, function, &captured);
            made.results(e).to_vec()
        });
        let body = function.regions(e)[0];
        e.fill_region::<ReturnOperation>(body, &inputs, |e, arguments| {
            let mut mapping = marlstone_ir::Mapping::new();
            mapping.insert_all(&captured, arguments);
            e.insert_clone(target, &mut mapping).results(e).to_vec()
        });
        let values = wrapper.results(step).to_vec();
        target.replace_with(step, &values);
        Ok([function, made])
    })
}

fn named_function(step: &ScriptStep) -> Outcome<(Operation, FuncOperation)> {
    let module = step.single(0)?;
    let name = step.get::<SymbolRef>("function_name").filter(|_| module.has(step, Traits::SymbolTable));
    match name.and_then(|name| SymbolTables::new().resolve_in(step, module, name)) {
        Some(function) => Ok((module, view(step, function)?)),
        None => step.decline("finds no such function"),
    }
}

fn calls_of(function: FuncOperation, module: Operation, ir: &Arena) -> Vec<Operation> {
    let mut symbols = SymbolTables::new();
    module
        .walk(ir)
        .filter(|&it| it.is::<CallOperation>(ir) && symbols.referenced_by(ir, it).contains(&*function))
        .collect()
}

/// Gives a function the listed arguments and results. Each old argument is replaced by the new one at its `place`.
fn rewrite_signature(function: Operation, [arguments, results]: [&[i64]; 2], places: &[i64], ir: &mut Arena) {
    let inputs = permuted(&(CALLABLE.argument_types)(function, ir), arguments);
    let ty = FunctionType::new(
        ir.context(),
        inputs.iter().copied(),
        permuted(&(CALLABLE.result_types)(function, ir), results),
    );
    function.set_attribute(ir, "function_type", TypeAttribute::new(ty));
    for (name, order) in [("arg_attrs", arguments), ("res_attrs", results)] {
        if let Some(list) = function.attribute(ir, name).and_then(|it| it.cast::<ArrayAttribute>()) {
            function.set_attribute(
                ir,
                name,
                ArrayAttribute::new(ir.context(), permuted(&list.iter().collect::<Vec<_>>(), order)),
            );
        }
    }
    let body = function.regions(ir)[0];
    let Some(entry) = body.entry_block(ir) else { return };
    let (old, location) = (entry.arguments(ir).to_vec(), function.location(ir));
    let new: Vec<Value> = inputs.into_iter().map(|ty| entry.add_argument(ir, ty, location)).collect();
    for (argument, &place) in old.into_iter().zip(places) {
        argument.replace_all_uses_with(ir, new[place as usize]);
        entry.erase_argument(ir, 0);
    }
    for end in body.operations(ir).filter(|it| it.is::<ReturnOperation>(ir)).collect::<Vec<_>>() {
        let values = permuted(end.operands(ir), results);
        end.set_operands(ir, &values);
    }
}

fn rewrite_call(old: Operation, function: Operation, [arguments, results]: [&[i64]; 2], ir: &mut Arena) {
    let (operands, discardable) = (permuted(old.operands(ir), arguments), old.discardable_attributes(ir));
    let new = call(&mut Emitter::before(ir, old), function, &operands);
    new.set_discardable_attributes(ir, discardable);
    let values = permuted(new.results(ir), &inverted(results));
    old.replace_with(ir, &values);
}

fn reorder_signature(step: &mut ScriptStep) -> Outcome {
    let (module, function) = named_function(step)?;
    let [arguments, results] = ["args_interchange", "results_interchange"]
        .map(|name| step.get::<I32Array>(name).unwrap_or_default().iter().map(|&it| i64::from(it)).collect::<Vec<_>>());
    let permutes =
        |order: &[i64], count: usize| order.len() == count && (0..count as i64).all(|it| order.contains(&it));
    let fits = permutes(&arguments, (CALLABLE.argument_types)(*function, step).len())
        && permutes(&results, (CALLABLE.result_types)(*function, step).len());
    step.require(fits, "needs a permutation of the arguments and one of the results")?;
    rewrite_signature(*function, [&arguments, &results], &inverted(&arguments), step);
    if step.flag("adjust_func_calls") {
        calls_of(function, module, step)
            .into_iter()
            .for_each(|old| rewrite_call(old, *function, [&arguments, &results], step));
    }
    step.give(0, [module]);
    step.give(1, [*function]);
    Ok(())
}

fn deduplicate_arguments(step: &mut ScriptStep) -> Outcome {
    let (module, function) = named_function(step)?;
    let [only] = calls_of(function, module, step)[..] else {
        return step.decline("needs a function with exactly one call");
    };
    let operands = only.operands(step).to_vec();
    let distinct: IndexSet<Value> = operands.iter().copied().collect();
    step.require(distinct.len() < operands.len(), "finds no repeated argument")?;
    let kept: Vec<i64> =
        distinct.iter().filter_map(|value| operands.iter().position(|it| it == value)).map(|it| it as i64).collect();
    let places: Vec<i64> =
        operands.iter().filter_map(|value| distinct.get_index_of(value)).map(|it| it as i64).collect();
    let results: Vec<i64> = (0..only.results(step).len() as i64).collect();
    rewrite_signature(*function, [&kept, &results], &places, step);
    rewrite_call(only, *function, [&kept, &results], step);
    step.give(0, [module]);
    step.give(1, [*function]);
    Ok(())
}

fn cast_and_call(step: &mut ScriptStep) -> Outcome {
    let anchor = step.single(0)?;
    let values = |field| step.field(field).iter().flatten().filter_map(|entry| entry.value()).collect::<Vec<_>>();
    let (inputs, outputs) = (values("inputs"), values("outputs"));
    let function = match step.get::<SymbolRef>("function_name") {
        Some(name) => SymbolTables::new().resolve(step, anchor, name),
        None => Some(step.single(step.inputs.len() - 1)?),
    };
    let Some(function) = function.filter(|it| it.is::<FuncOperation>(step)) else {
        return step.fail("names no function");
    };
    let (parameters, results) = ((CALLABLE.argument_types)(function, step), (CALLABLE.result_types)(function, step));
    step.require(
        parameters.len() == inputs.len() && results.len() == outputs.len(),
        "needs as many values as the function takes and gives",
    )?;
    let converter = step.script.regions(step)[0].operations(step).next();
    // A cast of an input must not claim sizes that are unknown, unless the converter allows it.
    let converts = |from: Type, to: Type, is_input: bool| {
        let shapes = from.shape().zip(to.shape());
        let keeps_sizes = shapes
            .is_none_or(|(from, to)| from.iter().zip(to).all(|(from, to)| from == to || *to == marlstone_ir::DYNAMIC));
        let may_cast =
            converter.is_some_and(|it| !is_input || keeps_sizes || it.attribute(step, "ignore_dynamic_info").is_some());
        may_cast
            && from.is_tensor()
            && to.is_tensor()
            && shapes.is_none_or(|(from, to)| shapes_are_compatible(from, to))
    };
    let pairs = types_of(&inputs, step)
        .zip(parameters.iter().copied())
        .chain(results.iter().copied().zip(types_of(&outputs, step)));
    let are_convertible = pairs.enumerate().all(|(position, (from, to))| {
        from == to
            || from.element_type_or_self() == to.element_type_or_self() && converts(from, to, position < inputs.len())
    });
    let is_after = step.flag("insert_after");
    let next = if is_after { anchor.next(step) } else { Some(anchor) };
    let Some(next) = next.filter(|_| are_convertible) else {
        return step.decline("cannot convert the values to the function's types there");
    };
    let mut dominance = Dominance::new();
    let is_ordered = inputs.iter().all(|&it| dominance.value_dominates(step, it, next))
        && outputs
            .iter()
            .flat_map(|it| it.users(step))
            .all(|user| next.contains(step, user) || dominance.operation_dominates(step, next, user));
    step.require(is_ordered, "needs a place after its inputs and before the users of its outputs")?;

    let uses: Vec<Vec<_>> = outputs.iter().map(|output| output.uses(step).collect()).collect();
    let location = anchor.location(step);
    let e = &mut Emitter::new(step, InsertionPoint::Before(next), location);
    let arguments: Vec<Value> = inputs.iter().zip(parameters).map(|(&input, ty)| build::cast(e, input, ty)).collect();
    let made = call(e, function, &arguments);
    for (position, uses) in uses.into_iter().enumerate() {
        let (result, ty) = (made.results(e)[position], outputs[position].ty(e));
        let value = build::cast(e, result, ty);
        uses.into_iter().for_each(|used| used.operation.set_operand(e, used.index, value));
    }
    step.give(0, [made]);
    Ok(())
}
