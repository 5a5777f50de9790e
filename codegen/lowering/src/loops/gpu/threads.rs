//! The mappings that suit everything: a thread for each independent iteration.

use marlstone_arith::{self as arith, IntegerPredicate};
use marlstone_ir::{Arena, Value};
use marlstone_linalg::Structured;
use marlstone_scf::ParallelOperation;
use marlstone_support::Mixed;

use super::{
    launch::{FusedLoops, Workgroup, launch_thread_for_each, unless_empty},
    nest::ThreadedNest,
};
use crate::{Emitter, Target};

/// Launches a thread for each result of a structured operation on memrefs, which runs the other loops in sequence.
pub fn map_nest(operation: Structured, ir: &mut Arena, target: &Target) -> bool {
    let Some(nest) = ThreadedNest::new(operation, ir) else { return false };
    let workgroup = Workgroup::of(target);
    if nest.static_count(&nest.independent) == Some(1) && nest.has_at_least(&nest.sequential, workgroup.threads + 1) {
        operation.warn(ir, "runs on a single GPU thread, because its body is not one associative operation");
    } else {
        operation.remark(ir, "runs with a thread for each result");
    }
    let name = if nest.sequential.is_empty() { "map" } else { "fold" };
    nest.replace(ir, |e, sizes| {
        let results = FusedLoops::new(e, &nest.independent, sizes);
        launch_thread_for_each(e, name, workgroup, results.count, |e, item| {
            let mut counters = nest.zero_counters();
            results.set_counters(e, item, &mut counters);
            run_in_sequence(e, &nest, sizes, &mut counters);
        });
    });
    true
}

/// Emits the sequential loops. They carry each output that they do not move in, instead of loading and storing it.
pub(super) fn run_in_sequence(e: &mut Emitter, nest: &ThreadedNest, sizes: &[Mixed], counters: &mut [Mixed]) {
    if nest.is_fold() {
        let starts = nest.start(e, counters);
        let totals =
            SequentialLoops { nest, sizes, carried_outputs: Vec::new() }.emit(e, &nest.sequential, counters, &starts);
        return nest.finish(e, counters, &totals);
    }
    let is_carried = |&output: &usize| !nest.sequential.is_empty() && nest.is_invariant(output);
    let loops = SequentialLoops { nest, sizes, carried_outputs: nest.output_positions().filter(is_carried).collect() };
    let initial: Vec<Value> = loops.carried_outputs.iter().map(|&output| nest.load(e, output, counters)).collect();
    let results = loops.emit(e, &nest.sequential, counters, &initial);
    for (&output, result) in loops.carried_outputs.iter().zip(results) {
        nest.store(e, result, output, counters);
    }
}

struct SequentialLoops<'a> {
    nest: &'a ThreadedNest,
    sizes: &'a [Mixed],
    /// Unless the nest is a fold, which carries its totals.
    carried_outputs: Vec<usize>,
}

impl SequentialLoops<'_> {
    fn emit(&self, e: &mut Emitter, axes: &[usize], counters: &mut [Mixed], carried: &[Value]) -> Vec<Value> {
        let Some((&axis, inner)) = axes.split_first() else { return self.innermost(e, counters, carried) };
        if self.sizes[axis] == Mixed::Static(1) {
            return self.emit(e, inner, counters, carried);
        }
        e.for_loop([Mixed::Static(0), self.sizes[axis], Mixed::Static(1)], carried, |e, counter, carried| {
            counters[axis] = Mixed::Dynamic(counter);
            self.emit(e, inner, counters, carried)
        })
    }

    fn innermost(&self, e: &mut Emitter, counters: &[Mixed], carried: &[Value]) -> Vec<Value> {
        if self.nest.is_fold() {
            return self.nest.step(e, counters, carried, &[]);
        }
        let given: Vec<_> = self.carried_outputs.iter().copied().zip(carried.iter().copied()).collect();
        let mut next = Vec::new();
        for (output, value) in self.nest.output_positions().zip(self.nest.iteration(e, counters, &given)) {
            if self.carried_outputs.contains(&output) {
                next.push(value);
            } else {
                self.nest.store(e, value, output, counters);
            }
        }
        next
    }
}

/// Launches a thread for each iteration of a parallel loop, unless it reduces.
pub fn map_parallel_loop(parallel: ParallelOperation, ir: &mut Arena, target: &Target) -> bool {
    let Some(body) = parallel.region(ir).entry_block(ir).filter(|_| parallel.results(ir).is_empty()) else {
        return false;
    };
    parallel.remark(ir, "runs with a thread for each iteration");
    let bounds = ParallelBounds::of(parallel, ir);
    let e = &mut Emitter::before(ir, parallel);
    let sizes = bounds.trip_counts(e);
    unless_empty(e, &sizes, |e| {
        let iterations = bounds.fused(e, &sizes);
        launch_thread_for_each(e, "parallel", Workgroup::of(target), iterations.count, |e, item| {
            let counters = bounds.counters(e, &iterations, item);
            e.inline_copy(body, &counters);
        });
    });
    parallel.erase(ir);
    true
}

/// The lower bound, the upper bound and the step of each dimension of a parallel loop.
pub(super) struct ParallelBounds(Vec<[Mixed; 3]>);

impl ParallelBounds {
    pub(super) fn of(parallel: ParallelOperation, ir: &Arena) -> Self {
        let mixed = |value: Value| value.constant_i64(ir).map_or(Mixed::Dynamic(value), Mixed::Static);
        let lists = [parallel.lower_bound(ir), parallel.upper_bound(ir), parallel.step(ir)];
        Self((0..lists[0].len()).map(|axis| lists.map(|list| mixed(list[axis]))).collect())
    }

    pub(super) fn trip_counts(&self, e: &mut Emitter) -> Vec<Mixed> {
        self.0.iter().map(|&[lower, upper, step]| trip_count(e, lower, upper, step)).collect()
    }

    pub(super) fn fused(&self, e: &mut Emitter, trip_counts: &[Mixed]) -> FusedLoops {
        FusedLoops::new(e, &(0..self.0.len()).collect::<Vec<_>>(), trip_counts)
    }

    /// The loop's counters in the iteration of some number.
    pub(super) fn counters(&self, e: &mut Emitter, iterations: &FusedLoops, number: Value) -> Vec<Value> {
        let mut counters = vec![Mixed::Static(0); self.0.len()];
        iterations.set_counters(e, number, &mut counters);
        for (counter, &[lower, _, step]) in counters.iter_mut().zip(&self.0) {
            let distance = e.multiply(*counter, step);
            *counter = e.add(lower, distance);
        }
        e.values(&counters)
    }
}

/// It is unsigned, since the distance between two indices may need all bits.
fn trip_count(e: &mut Emitter, lower: Mixed, upper: Mixed, step: Mixed) -> Mixed {
    if !matches!(step, Mixed::Static(1..)) {
        let [zero, step] = [Mixed::Static(0), step].map(|it| e.value(it));
        let is_positive = e.compare(IntegerPredicate::SignedLess, zero, step);
        e.assert(is_positive, "the loop has a step that is not positive");
    }
    let end = e.combine::<arith::MaxSIOperation>(lower, upper, |x, y| Some(x.max(y)));
    let distance = match lower {
        Mixed::Static(0) => end,
        _ => e.combine::<arith::SubIOperation>(end, lower, i64::checked_sub),
    };
    match step {
        Mixed::Static(1) => distance,
        _ => e.combine::<arith::CeilDivUIOperation>(distance, step, |x, y| {
            (y > 0).then(|| x / y + i64::from(x % y != 0))
        }),
    }
}
