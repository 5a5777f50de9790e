//! Copying the bodies of `scf.for` and `affine.for`, for unrolling and peeling.

use marlstone_ir::rewrite::Rewriter;
use marlstone_ir::{Arena, InsertionPoint, Mapping, Operation, Result, Type, Value};
use marlstone_lowering::Emitter;
use marlstone_support::editing::set_values;

use crate::analysis::dependence::Dependence;
use crate::loop_like::{
    body_of, counters_of, initial_field, initial_values, is_for, is_inside, replace_all, statements_of, terminator_of,
};

/// Unrolling makes no body larger than this many operations.
const MAX_OPERATIONS: u64 = 1 << 22;

/// The loops that unrolling leaves. A loop of one iteration is replaced by its body.
#[derive(Clone, Copy, Debug)]
pub struct Unrolled<Loop> {
    /// The loop with the copies.
    pub main: Option<Loop>,
    /// The loop for the iterations that are left over.
    pub remainder: Option<Loop>,
}

/// Refuses a factor of zero, and one that would make the body too large.
pub(crate) fn checked_factor(r#loop: Operation, factor: u64, ir: &Arena) -> Result<i64> {
    if factor == 0 {
        return Err(r#loop.error(ir, "cannot be unrolled by a factor of 0"));
    }
    if factor.saturating_mul(r#loop.walk(ir).count() as u64) > MAX_OPERATIONS {
        let message = format_args!("would have more than {MAX_OPERATIONS} operations if unrolled {factor} times");
        return Err(r#loop.unsupported(ir, message));
    }
    Ok(factor as i64)
}

/// Replaces a loop by one run of its body.
pub(crate) fn inline_once(r#loop: Operation, counter: Value, ir: &mut Arena) {
    let arguments = [vec![counter], initial_values(r#loop, ir)].concat();
    let region = r#loop.regions(ir)[0];
    Rewriter::before(ir, r#loop).replace_with_region(r#loop, region, &arguments);
}

/// Puts a copy after a loop that goes on from its results. The caller divides the range between the two.
pub(crate) fn append_continuation(r#loop: Operation, ir: &mut Arena) -> Operation {
    let copy = r#loop.clone_with(ir, &mut Mapping::new());
    copy.move_to(ir, InsertionPoint::After(r#loop));
    let results = r#loop.results(ir).to_vec();
    let final_results = copy.results(ir).to_vec();
    replace_all(&results, &final_results, ir);
    set_values(copy, ir, initial_field(copy, ir), &results);
    copy
}

/// Appends `factor - 1` copies to a body. `counter_of` computes the counter of the copy with that number.
pub(crate) fn repeat_body(
    r#loop: Operation,
    factor: i64,
    ir: &mut Arena,
    counter_of: impl Fn(&mut Emitter, i64) -> Value,
) {
    let statements = statements_of(r#loop, ir);
    let terminator = terminator_of(r#loop, ir);
    let arguments = body_of(r#loop, ir).arguments(ir).to_vec();
    let uses_counter = arguments[0].is_used(ir);
    let yielded = terminator.operands(ir).to_vec();
    let mut carried = yielded.clone();
    let location = r#loop.location(ir);
    let e = &mut Emitter::new(ir, InsertionPoint::Before(terminator), location);
    for copy in 1..factor {
        let mut mapping = Mapping::new();
        mapping.insert_all(&arguments[1..], &carried);
        if uses_counter {
            mapping.insert(arguments[0], counter_of(e, copy));
        }
        for &statement in &statements {
            e.insert_clone(statement, &mut mapping);
        }
        carried = yielded.iter().map(|&value| mapping.value(value)).collect();
    }
    terminator.set_operands(ir, &carried);
}

/// The loops that jamming keeps single: `outermost`, and those directly in the body of one of them. Inner ones come first.
fn jammed_loops(outermost: Operation, ir: &Arena) -> Vec<Operation> {
    let mut loops = vec![outermost];
    let mut next = 0;
    while let Some(&outer) = loops.get(next) {
        loops.extend(body_of(outer, ir).operations(ir).filter(|&inner| is_for(inner, ir)));
        next += 1;
    }
    loops.reverse();
    loops
}

/// The runs of operations between the jammed loops, in program order.
fn straight_runs(r#loop: Operation, ir: &Arena) -> Vec<Vec<Operation>> {
    let statements = statements_of(r#loop, ir);
    let mut runs = Vec::new();
    for run in statements.chunk_by(|&a, &b| !is_for(a, ir) && !is_for(b, ir)) {
        if is_for(run[0], ir) { runs.extend(straight_runs(run[0], ir)) } else { runs.push(run.to_vec()) }
    }
    runs
}

/// Refuses to jam iterations whose counters are less than `window` apart, if that could change a result.
pub(crate) fn check_jam(outermost: Operation, window: i64, ir: &Arena) -> Result<()> {
    let loops = jammed_loops(outermost, ir);
    for &inner in &loops[..loops.len() - 1] {
        let bounds = &inner.operands(ir)[..inner.operands(ir).len() - inner.results(ir).len()];
        if bounds.iter().any(|&bound| is_inside(bound, outermost, ir)) {
            return Err(outermost.unsupported(ir, "has an inner loop whose bounds are defined inside it"));
        }
    }
    let runs = straight_runs(outermost, ir);
    let run_of = |access: Operation| runs.iter().position(|run| run.iter().any(|it| it.contains(ir, access)));
    for ([earlier, later], mut dependence) in Dependence::within(outermost, ir) {
        let distance = dependence.distance([counters_of(outermost, ir)[0]; 2]);
        dependence.facts.system.assume_non_negative(distance.clone() - 1);
        dependence.facts.system.assume_non_negative(-distance + window - 1);
        let mut is_reversed = false;
        for &inner in loops.iter().rev().skip(1).filter(|it| it.contains(ir, earlier) && it.contains(ir, later)) {
            let counter = counters_of(inner, ir)[0];
            is_reversed |= dependence.may_go_backward([counter; 2]);
            dependence.assume_same(counter);
        }
        if is_reversed || run_of(later) < run_of(earlier) && dependence.facts.system.allows([]) {
            return Err(outermost.unsupported(ir, "has accesses to memory whose order jamming would change"));
        }
    }
    Ok(())
}

/// Repeats each run of operations in a nest `factor` times, and has each loop carry as many sets of values.
/// It gives the outermost loop, which is a new one if it has results.
pub(crate) fn jam(
    outermost: Operation,
    factor: i64,
    ir: &mut Arena,
    counter_of: impl Fn(&mut Emitter, i64) -> Value,
) -> Operation {
    let factor = factor as usize;
    let runs = straight_runs(outermost, ir);
    let counter = counters_of(outermost, ir)[0];
    let uses_counter = counter.is_used(ir);
    let location = outermost.location(ir);
    let mut mappings = vec![Mapping::new(); factor];
    let mut loops = jammed_loops(outermost, ir);
    for r#loop in &mut loops {
        *r#loop = widen(*r#loop, &mut mappings, ir);
    }
    for (copy, mapping) in mappings.iter_mut().enumerate().skip(1).rev() {
        for run in &runs {
            let e = &mut Emitter::new(ir, InsertionPoint::After(run[run.len() - 1]), location);
            if uses_counter {
                mapping.insert(counter, counter_of(e, copy as i64));
            }
            for &operation in run {
                e.insert_clone(operation, mapping);
            }
        }
        for &r#loop in &loops {
            let count = r#loop.results(ir).len() / factor;
            for user in [r#loop, terminator_of(r#loop, ir)] {
                let first = user.operands(ir).len() - count * factor;
                for position in first..first + count {
                    let mut value = mapping.value(user.operands(ir)[position]);
                    // The counter of the last run is not visible everywhere, so each such use computes its own.
                    if user.operands(ir)[position] == counter {
                        value = counter_of(&mut Emitter::before(ir, user), copy as i64);
                    }
                    user.set_operand(ir, position + copy * count, value);
                }
            }
        }
    }
    loops[loops.len() - 1]
}

/// Makes a loop carry its values once for each mapping, and records in each which are its own.
fn widen(r#loop: Operation, mappings: &mut [Mapping], ir: &mut Arena) -> Operation {
    let types: Vec<Type> = r#loop.result_types(ir).collect();
    if types.is_empty() {
        return r#loop;
    }
    let (count, factor) = (types.len(), mappings.len());
    let initial = initial_values(r#loop, ir).repeat(factor);
    let wide = Emitter::before(ir, r#loop).rebuild(r#loop, |state| state.set_result_types(&types.repeat(factor)));
    set_values(wide, ir, initial_field(wide, ir), &initial);
    let terminator = terminator_of(wide, ir);
    let yielded = terminator.operands(ir).repeat(factor);
    terminator.set_operands(ir, &yielded);
    let results = wide.results(ir).to_vec();
    r#loop.replace_with(ir, &results[..count]);
    let (body, location) = (body_of(wide, ir), wide.location(ir));
    for (copy, mapping) in mappings.iter_mut().enumerate().skip(1) {
        mapping.insert_all(&results[..count], &results[copy * count..]);
        for (position, &ty) in types.iter().enumerate() {
            let argument = body.add_argument(ir, ty, location);
            mapping.insert(body.arguments(ir)[1 + position], argument);
        }
    }
    wide
}
