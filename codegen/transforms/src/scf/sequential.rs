//! Rewriting one kind of loop as a more general and sequential one.

use marlstone_arith::{self as arith, IntegerPredicate};
use marlstone_ir::rewrite::PatternSet;
use marlstone_ir::{Arena, InsertionPoint, Operation, Result, Type, Value};
use marlstone_lowering::{Emitter, SliceSpec, tidy};
use marlstone_scf::{self as scf, ForOperation, ForallOperation, ParallelOperation, WhileOperation};
use marlstone_tensor::ParallelInsertSliceOperation;

use crate::loop_like::{all_of, body_of, move_statements, ranges_of, replace_all, terminator_of};

/// Puts a nest of `scf.for` before a loop, outermost first, and moves the loop's statements into it.
fn move_into_nest(original: Operation, initial: &[Value], ir: &mut Arena) -> Vec<ForOperation> {
    let mut ranges = ranges_of(original, ir);
    let rank = ranges.len();
    ranges.resize(rank.max(1), [0, 1, 1].map(marlstone_support::Mixed::Static));
    let e = &mut Emitter::before(ir, original);
    let [lower, upper, step] =
        [0, 1, 2].map(|part| ranges.iter().map(|range| e.value(range[part])).collect::<Vec<_>>());
    let location = e.location;
    let mut nest = Vec::new();
    let mut counters = Vec::new();
    let mut carried = initial.to_vec();
    for axis in 0..ranges.len() {
        let (inner, body) = ForOperation::define(e, location, [lower[axis], upper[axis], step[axis]], &carried);
        if axis > 0 {
            let results = inner.results(e).to_vec();
            e.plain(scf::YieldOperation::definition(), &results, &[]);
        }
        counters.push(body.arguments(e)[0]);
        carried = body.arguments(e)[1..].to_vec();
        e.set_insertion_point(InsertionPoint::End(body));
        nest.push(inner);
    }
    e.plain(scf::YieldOperation::definition(), &carried, &[]);
    let arguments = body_of(original, ir).arguments(ir).to_vec();
    replace_all(&arguments, &[&counters[..rank], &carried].concat(), ir);
    move_statements(original, nest[nest.len() - 1], ir);
    nest
}

/// Replaces an `scf.forall` by a nest of `scf.for`, outermost first. The nest carries the shared tensors.
pub fn forall_to_for(forall: ForallOperation, ir: &mut Arena) -> Result<Vec<ForOperation>> {
    let writes: Vec<Operation> = terminator_of(forall, ir).regions(ir)[0].operations(ir).collect();
    if let Some(other) = writes.iter().find(|write| !write.is::<ParallelInsertSliceOperation>(ir)) {
        return Err(other.unsupported(ir, "has no sequential form"));
    }
    // An iteration must not see what earlier ones have inserted.
    for shared in marlstone_support::SharedOutputs::of(*forall, ir) {
        marlstone_lowering::confine_to_own_slices(shared, ir);
    }
    let outputs = forall.outputs(ir).to_vec();
    let nest = move_into_nest(*forall, &outputs, ir);
    let terminator = terminator_of(nest[nest.len() - 1], ir);
    let shared = terminator.operands(ir).to_vec();
    for write in writes {
        let [source, destination] = [0, 1].map(|position| write.operands(ir)[position]);
        let Some(position) = shared.iter().position(|&tensor| tensor == destination) else { continue };
        let (slice, latest) = (SliceSpec::of(write, ir), terminator.operands(ir)[position]);
        let updated = Emitter::before(ir, terminator).insert_slice(source, latest, &slice);
        terminator.set_operand(ir, position, updated);
    }
    let results = nest[0].results(ir).to_vec();
    forall.replace_with(ir, &results);
    Ok(nest)
}

/// Replaces an `scf.parallel` without reductions by a nest of `scf.for`, outermost first.
pub fn parallel_to_nested_fors(parallel: ParallelOperation, ir: &mut Arena) -> Result<Vec<ForOperation>> {
    if !parallel.results(ir).is_empty() {
        return Err(parallel.unsupported(ir, "has reductions"));
    }
    let nest = move_into_nest(*parallel, &[], ir);
    parallel.erase(ir);
    Ok(nest)
}

/// Replaces an `scf.for` by an `scf.while` that carries the counter first.
pub fn for_to_while(r#loop: ForOperation, ir: &mut Arena) -> WhileOperation {
    let [lower, upper, step] = [r#loop.lower_bound(ir), r#loop.upper_bound(ir), r#loop.step(ir)];
    let less = if r#loop.unsigned_cmp(ir) { IntegerPredicate::UnsignedLess } else { IntegerPredicate::SignedLess };
    let (body, terminator) = (body_of(r#loop, ir), terminator_of(r#loop, ir));
    let initial = [&[lower], r#loop.init_args(ir)].concat();
    let types: Vec<Type> = body.argument_types(ir).collect();
    let e = &mut Emitter::before(ir, r#loop);
    let general = WhileOperation::builder(e.location).inits(&initial).results(&types).build(e);
    e.fill_region::<scf::ConditionOperation>(general.before(e), &types, |e, state| {
        [&[e.compare(less, state[0], upper)], state].concat()
    });
    e.set_insertion_point(InsertionPoint::Start(body));
    let counter = body.arguments(e)[0];
    let next = e.apply::<arith::AddIOperation>(&[counter, step]);
    let yielded = [&[next], terminator.operands(ir)].concat();
    terminator.set_operands(ir, &yielded);
    let after = general.after(ir);
    r#loop.region(ir).move_blocks_to(ir, after, None);
    let attributes = r#loop.discardable_attributes(ir);
    general.set_discardable_attributes(ir, attributes);
    let results = general.results(ir)[1..].to_vec();
    r#loop.replace_with(ir, &results);
    general
}

/// `scf-forall-to-for`.
pub(super) fn convert_foralls(root: Operation, ir: &mut Arena) -> Result<()> {
    all_of(root, ir).into_iter().try_for_each(|forall| forall_to_for(forall, ir).map(drop))
}

/// `scf-parallel-for-to-nested-fors`.
pub(super) fn convert_parallel_loops(root: Operation, ir: &mut Arena) -> Result<()> {
    for parallel in all_of::<ParallelOperation>(root, ir) {
        if let Err(refusal) = parallel_to_nested_fors(parallel, ir) {
            parallel.remark(ir, refusal.message());
        }
    }
    Ok(())
}

/// `scf-for-to-while`.
pub(super) fn convert_fors(root: Operation, ir: &mut Arena) -> Result<()> {
    for r#loop in all_of(root, ir) {
        for_to_while(r#loop, ir);
    }
    tidy(root, ir, &PatternSet::new());
    Ok(())
}
