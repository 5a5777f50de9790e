//! Reductions that whole workgroups work on.
//!
//! Each thread folds every so-manyth term into a partial result, and a `gpu.all_reduce` combines those. Where there are
//! few results and many terms, several workgroups share a result, and a second launch combines what they leave.

use marlstone_arith::IntegerPredicate;
use marlstone_gpu::{AllReduceOperation, Reduction};
use marlstone_ir::{Arena, Operation, Traits, Value};
use marlstone_linalg::Structured;
use marlstone_memref::{DeallocOperation, LoadOperation};
use marlstone_support::Mixed;

use super::{
    launch::{FusedLoops, Launch, Thread, Workgroup, scale_and_add},
    nest::ThreadedNest,
};
use crate::{Emitter, Target, loops::Combiner};

/// With fewer results than this, one thread for each leaves a device idle.
const FEW_RESULTS: i64 = 4096;
/// The terms that a thread takes before it is worth a second launch to share a result between workgroups.
const TERMS_PER_THREAD: i64 = 32;

/// Launches a workgroup or several for each result of a structured operation on memrefs, if each output is a fold by
/// one [`Combiner`] and that is better than a thread for each.
pub fn map_reduction(operation: Structured, ir: &mut Arena, target: &Target) -> bool {
    let Some(nest) = ThreadedNest::new(operation, ir) else { return false };
    let workgroup = Workgroup::of(target);
    let threads = workgroup.threads;
    let is_along_memory = (0..nest.input_count).any(|input| nest.reduces_innermost(input));
    let is_worthwhile = !nest.sequential.is_empty()
        && nest.has_at_least(&nest.sequential, threads / 2)
        && (is_along_memory || !nest.has_at_least(&nest.independent, FEW_RESULTS));
    if !is_worthwhile {
        return false;
    }
    let combiners = match combiners(&nest, workgroup, ir) {
        Ok(combiners) => combiners,
        Err(reason) => {
            operation.remark(ir, format_args!("is not reduced by workgroups, because {reason}"));
            return false;
        }
    };
    let splits = match (nest.static_count(&nest.independent), nest.static_count(&nest.sequential)) {
        (Some(results), Some(terms)) => {
            (terms / (TERMS_PER_THREAD * threads)).min(FEW_RESULTS / results.max(1)).clamp(1, threads)
        }
        _ => 1,
    };
    match splits {
        1 => operation.remark(ir, "is a reduction, and runs with a workgroup for each result"),
        _ => operation.remark(ir, format_args!("is a reduction, and runs with {splits} workgroups for each result")),
    }
    nest.replace(ir, |e, sizes| {
        let results = FusedLoops::new(e, &nest.independent, sizes);
        let terms = FusedLoops::new(e, &nest.sequential, sizes);
        let reducer = Reducer { nest: &nest, combiners, results, terms, threads, splits };
        if splits == 1 { reducer.in_one_launch(e) } else { reducer.in_two_launches(e) }
    });
    true
}

fn combiners(nest: &ThreadedNest, workgroup: Workgroup, ir: &Arena) -> Result<Vec<Combiner>, &'static str> {
    let only_reads =
        |it: Operation| it.is_effect_free(ir) || it.has(ir, Traits::RecursiveEffects) || it.is::<LoadOperation>(ir);
    let elements: Vec<_> = nest.output_positions().map(|output| nest.element_type(output, ir)).collect();
    if !nest.output_positions().all(|output| nest.is_invariant(output)) {
        Err("its reduction loops move in an output")
    } else if !nest.operation.walk(ir).skip(1).all(only_reads) {
        Err("its body has effects")
    } else if elements.iter().any(|element| element.is_index()) {
        Err("it folds indices")
    } else if !workgroup.holds(workgroup.threads, &elements) {
        Err("a workgroup has too little memory")
    } else {
        nest.combiners(ir).ok_or("its body is not one associative operation")
    }
}

struct Reducer<'a> {
    nest: &'a ThreadedNest,
    combiners: Vec<Combiner>,
    results: FusedLoops,
    terms: FusedLoops,
    threads: i64,
    /// The workgroups that share a result.
    splits: i64,
}

/// What a workgroup knows of its result before it starts.
struct Start {
    counters: Vec<Mixed>,
    /// For each output.
    old: Vec<Value>,
    partials: Vec<Value>,
}

impl Reducer<'_> {
    fn in_one_launch(&self, e: &mut Emitter) {
        self.launch(e, 1, |e, thread, start| {
            let partials = self.fold_terms(e, thread, start);
            self.finish(e, thread, start, &partials);
        });
    }

    fn in_two_launches(&self, e: &mut Emitter) {
        let sizes = [self.results.count, Mixed::Static(self.splits)];
        let mut buffers = Vec::new();
        for output in self.nest.output_positions().take(self.combiners.len()) {
            let element = self.nest.element_type(output, e);
            buffers.push(e.allocate(&sizes, element));
        }
        self.launch(e, self.splits, |e, thread, start| {
            let partials = self.fold_terms(e, thread, start);
            self.with_totals(e, thread, &partials, |e, totals| {
                for (&total, &buffer) in totals.iter().zip(&buffers) {
                    e.store(total, buffer, &[thread.block[1], thread.block[0]]);
                }
            });
        });
        self.launch(e, 1, |e, thread, start| {
            let splits = e.index(self.splits);
            let has_split = e.compare(IntegerPredicate::UnsignedLess, thread.id, splits);
            let types: Vec<_> = start.old.iter().map(|old| old.ty(e)).collect();
            let partials = e.choose(has_split, &types, |e, has_split| {
                if has_split {
                    buffers.iter().map(|&buffer| e.load(buffer, &[thread.block[1], thread.id])).collect()
                } else {
                    start.partials.clone()
                }
            });
            self.finish(e, thread, start, &partials);
        });
        for buffer in buffers {
            e.plain(DeallocOperation::definition(), &[buffer], &[]);
        }
    }

    /// The grid's first axis picks the split, and its second the result.
    fn launch(&self, e: &mut Emitter, splits: i64, body: impl FnOnce(&mut Emitter, &Thread, &Start)) {
        let grid = [Mixed::Static(splits), self.results.count, Mixed::Static(1)];
        Launch { name: "reduce", grid, threads: self.threads, tiles: &[] }.build(e, |e, thread| {
            let mut counters = self.nest.zero_counters();
            self.results.set_counters(e, thread.block[1], &mut counters);
            let old = self.nest.start(e, &counters);
            let partials = self.combiners.iter().zip(&old).map(|(combiner, &old)| combiner.start(e, old)).collect();
            body(e, thread, &Start { counters, old, partials });
        });
    }

    fn fold_terms(&self, e: &mut Emitter, thread: &Thread, start: &Start) -> Vec<Value> {
        let first = match self.splits {
            1 => thread.id,
            _ => scale_and_add(e, thread.block[0], self.threads, thread.id),
        };
        let bounds = [Mixed::Dynamic(first), self.terms.count, Mixed::Static(self.splits * self.threads)];
        e.for_loop(bounds, &start.partials, |e, term, partials| {
            let mut counters = start.counters.clone();
            self.terms.set_counters(e, term, &mut counters);
            self.nest.step(e, &counters, partials, &[])
        })
    }

    /// Combines the partial results of all threads, and has the first thread run `body` on the totals.
    fn with_totals(
        &self,
        e: &mut Emitter,
        thread: &Thread,
        partials: &[Value],
        body: impl FnOnce(&mut Emitter, &[Value]),
    ) {
        let totals: Vec<Value> =
            self.combiners.iter().zip(partials).map(|(&it, &partial)| total_of(e, it, partial)).collect();
        let zero = e.index(0);
        let is_first = e.compare(IntegerPredicate::Equal, thread.id, zero);
        e.when(is_first, |e| body(e, &totals));
    }

    fn finish(&self, e: &mut Emitter, thread: &Thread, start: &Start, partials: &[Value]) {
        self.with_totals(e, thread, partials, |e, totals| {
            let combine = |it: usize| self.combiners[it].combine(e, start.old[it], totals[it]);
            let results: Vec<Value> = (0..totals.len()).map(combine).collect();
            self.nest.finish(e, &start.counters, &results);
        });
    }
}

/// Combines a value of each thread of the workgroup.
pub(super) fn total_of(e: &mut Emitter, combiner: Combiner, partial: Value) -> Value {
    AllReduceOperation::builder(e.location).value(partial).op(reduction(combiner)).uniform(true).build(e).result(e)
}

fn reduction(combiner: Combiner) -> Reduction {
    match combiner {
        Combiner::AddF | Combiner::AddI => Reduction::Add,
        Combiner::MulF | Combiner::MulI => Reduction::Mul,
        Combiner::MinimumF => Reduction::MinimumF,
        Combiner::MaximumF => Reduction::MaximumF,
        Combiner::MinNumF => Reduction::MinNumF,
        Combiner::MaxNumF => Reduction::MaxNumF,
        Combiner::AndI => Reduction::And,
        Combiner::OrI => Reduction::Or,
        Combiner::XOrI => Reduction::Xor,
        Combiner::MinSI => Reduction::MinSI,
        Combiner::MaxSI => Reduction::MaxSI,
        Combiner::MinUI => Reduction::MinUI,
        Combiner::MaxUI => Reduction::MaxUI,
    }
}
