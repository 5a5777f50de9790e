//! Branches and loops.

use marlstone_arith::IntegerPredicate;
use marlstone_chlo::ScanOperation;
use marlstone_ir::{Operation, Region, Result, Type, Value, bail, ensure_supported};
use marlstone_scf as scf;
use marlstone_stablehlo::{AsyncStartOperation, CaseOperation, IfOperation, WhileOperation};
use marlstone_support::Mixed::{self, Dynamic, Static};

use super::regions::only_element;
use crate::{Emitter, SliceSpec};

fn cast_each<'c>(e: &mut Emitter<'_, 'c>, values: &[Value], types: &[Type<'c>]) -> Vec<Value> {
    values.iter().zip(types).map(|(&value, &ty)| e.cast_to(value, ty)).collect()
}

/// Moves a region's operations here, and gives what it returns.
fn absorb(e: &mut Emitter, region: Region, arguments: &[Value]) -> Vec<Value> {
    let block = region.entry_block(e).expect("a verified region has a block");
    for (parameter, &argument) in block.arguments(e).to_vec().into_iter().zip(arguments) {
        let argument = e.cast_to(argument, parameter.ty(e));
        parameter.replace_all_uses_with(e, argument);
    }
    let mut operations: Vec<Operation> = block.operations(e).collect();
    let terminator = operations.pop().expect("a verified region has a terminator");
    let point = e.insertion_point();
    for operation in operations {
        operation.move_to(e, point);
    }
    terminator.operands(e).to_vec()
}

fn absorb_as<'c>(e: &mut Emitter<'_, 'c>, region: Region, arguments: &[Value], types: &[Type<'c>]) -> Vec<Value> {
    let returned = absorb(e, region, arguments);
    cast_each(e, &returned, types)
}

pub(super) fn conditional(e: &mut Emitter, conditional: IfOperation) -> Vec<Value> {
    let types: Vec<Type> = conditional.result_types(e).collect();
    let condition = only_element(e, conditional.pred(e));
    e.choose(condition, &types, |e, holds| {
        let branch = if holds { conditional.true_branch(e) } else { conditional.false_branch(e) };
        absorb_as(e, branch, &[], &types)
    })
}

pub(super) fn case(e: &mut Emitter, case: CaseOperation) -> Vec<Value> {
    let types: Vec<Type> = case.result_types(e).collect();
    let index = only_element(e, case.index(e));
    let branches = case.branches(e).to_vec();
    bisect(e, index, 0, &branches, &types)
}

/// Runs one of the branches from number `first` on. Read as unsigned, an index that is out of range picks the last.
fn bisect<'c>(
    e: &mut Emitter<'_, 'c>,
    index: Value,
    first: usize,
    branches: &[Region],
    types: &[Type<'c>],
) -> Vec<Value> {
    if let &[only] = branches {
        return absorb_as(e, only, &[], types);
    }
    let (low, high) = branches.split_at(branches.len() / 2);
    let middle = first + low.len();
    let bound = e.integer(index.ty(e), middle as i64);
    let is_low = e.compare(IntegerPredicate::UnsignedLess, index, bound);
    e.choose(is_low, types, |e, is_low| {
        if is_low { bisect(e, index, first, low, types) } else { bisect(e, index, middle, high, types) }
    })
}

pub(super) fn repeat(e: &mut Emitter, repetition: WhileOperation) -> Vec<Value> {
    let types: Vec<Type> = repetition.body(e).arguments(e).iter().map(|argument| argument.ty(e)).collect();
    let inits = repetition.inits(e).to_vec();
    let inits = cast_each(e, &inits, &types);
    let lowered = scf::WhileOperation::builder(e.location).inits(&inits).results(&types).build(e);
    e.fill_region::<scf::ConditionOperation>(lowered.before(e), &types, |e, state| {
        let verdict = absorb(e, repetition.cond(e), state)[0];
        [&[only_element(e, verdict)], state].concat()
    });
    e.fill_region::<scf::YieldOperation>(lowered.after(e), &types, |e, state| {
        absorb_as(e, repetition.body(e), state, &types)
    });
    lowered.results(e).to_vec()
}

/// The work is done at once.
pub(super) fn start(e: &mut Emitter, start: AsyncStartOperation) -> Result<Vec<Value>> {
    let inputs = start.inputs(e).to_vec();
    let results = absorb(e, start.body(e), &inputs);
    ensure_supported!(results.len() == 1, "cannot be lowered with {} results", results.len());
    Ok(results)
}

/// The slice at one position along a dimension of a tensor of these sizes.
fn cross_section(mut sizes: Vec<Mixed>, axis: usize, position: Mixed) -> SliceSpec {
    let mut offsets = vec![Static(0); sizes.len()];
    offsets[axis] = position;
    sizes[axis] = Static(1);
    SliceSpec::contiguous(offsets, sizes)
}

pub(super) fn scan(e: &mut Emitter, scan: ScanOperation) -> Result<Vec<Value>> {
    let axis = scan.dimension(e) as usize;
    let inputs = scan.inputs(e).to_vec();
    let length = match (inputs.first(), scan.scan_dim_size(e)) {
        (Some(&input), _) => e.size(input, axis),
        (None, Some(length)) => Static(length),
        (None, None) => bail!("needs an input or a `scan_dim_size`"),
    };
    let mut carried = Vec::new();
    for output in scan.outputs(e).to_vec() {
        let mut sizes = super::sizes::of_result(e, output, None);
        sizes[axis] = length;
        ensure_supported!(
            !sizes.contains(&Static(marlstone_ir::DYNAMIC)),
            "needs slices of static shape to be lowered"
        );
        carried.push(e.empty(&sizes, e.element_of(output)));
    }
    let output_count = carried.len();
    carried.extend(scan.inits(e));
    let types: Vec<Type> = scan.inits(e).iter().map(|init| init.ty(e)).collect();
    let last = e.subtract(length, Static(1));
    Ok(e.for_loop([Static(0), length, Static(1)], &carried, |e, counter, carried| {
        let (outputs, state) = carried.split_at(output_count);
        let position =
            if scan.is_reverse(e) == Some(true) { e.subtract(last, Dynamic(counter)) } else { Dynamic(counter) };
        let mut arguments = Vec::new();
        for &input in &inputs {
            let mut sizes = e.sizes(input);
            let section = e.extract_slice(input, &cross_section(sizes.clone(), axis, position));
            sizes.remove(axis);
            arguments.push(e.reshape_to(section, &sizes));
        }
        arguments.extend(state);
        let mut results = absorb(e, scan.body(e), &arguments);
        let state = cast_each(e, &results.split_off(output_count), &types);
        for (result, &output) in results.iter_mut().zip(outputs) {
            let section = cross_section(e.sizes(output), axis, position);
            let slice = e.reshape_to(*result, &section.0[1]);
            *result = e.insert_slice(slice, output, &section);
        }
        [results, state].concat()
    }))
}
