//! Parallel loops of structured operations, with a workgroup for each iteration.
//!
//! That is the form in which `linalg-fuse-rows` leaves a softmax, a normalisation or an attention. All threads of the
//! workgroup take each operation in turn, with a barrier between two. What the iteration allocates lies in workgroup memory as
//! far as that goes, and else in the iteration's part of a buffer.

use hashbrown::HashMap;
use indexmap::IndexMap;
use marlstone_gpu::BarrierOperation;
use marlstone_ir::{
    Arena, DYNAMIC, Mapping, MemRefType, Operation, StridedLayoutAttribute, Type, Value, rewrite::require,
};
use marlstone_linalg::Structured;
use marlstone_memref::{AllocOperation, DeallocOperation, MemorySpaceCastOperation, SubViewOperation};
use marlstone_scf::ParallelOperation;
use marlstone_support::{Mixed, ViewLike};

use super::{
    factors::Factors,
    folds::{Folding, Sharing},
    launch::{Launch, Thread, Workgroup, barrier, unless_empty},
    nest::ThreadedNest,
    threads::{ParallelBounds, run_in_sequence},
};
use crate::{Emitter, SliceSpec, Target, build::split};

/// If no operation has so many iterations, a thread for each iteration of the loop does better.
const LEAST_ITERATIONS: i64 = 64;
const LEAST_THREADS: i64 = 32;
/// A lane takes at least so many terms, or combining the lanes would be most of the work.
const TERMS_PER_LANE: i64 = 2;
const MOST_LANES: i64 = 32;
const MOST_ROWS: i64 = 8;

/// Launches a workgroup for each iteration of a parallel loop that holds structured operations of static sizes, and besides
/// them only views and temporary buffers.
pub fn map_blocks(parallel: ParallelOperation, ir: &mut Arena, target: &Target) -> bool {
    let Some(body) = parallel.region(ir).entry_block(ir).filter(|_| parallel.results(ir).is_empty()) else {
        return false;
    };
    let mut operations: Vec<Operation> = body.operations(ir).collect();
    operations.pop();
    let Some(largest) = largest_nest(&operations, ir).filter(|&largest| largest >= LEAST_ITERATIONS) else {
        return false;
    };
    let workgroup = Workgroup::of(target);
    let threads = (1 << largest.ilog2()).max(LEAST_THREADS).min(workgroup.threads);
    let memory = Memory::plan(&operations, workgroup, threads, ir);
    parallel.remark(ir, "runs with a workgroup for each iteration");

    let bounds = ParallelBounds::of(parallel, ir);
    let e = &mut Emitter::before(ir, parallel);
    let sizes = bounds.trip_counts(e);
    unless_empty(e, &sizes, |e| {
        let iterations = bounds.fused(e, &sizes);
        let spills = memory.allocate_spills(e, iterations.count);
        let grid = [iterations.count, Mixed::Static(1), Mixed::Static(1)];
        Launch { name: "blocks", grid, threads, tiles: &memory.tiles }.build(e, |e, thread| {
            let mut mapping = Mapping::new();
            let counters = bounds.counters(e, &iterations, thread.block[0]);
            mapping.insert_all(body.arguments(e), &counters);
            let mut team = Team { thread, threads, memory: &memory, spills: &spills, pending: None };
            operations.iter().for_each(|&operation| team.take(e, operation, &mut mapping));
        });
        for buffer in spills.into_values() {
            e.plain(DeallocOperation::definition(), &[buffer], &[]);
        }
    });
    parallel.erase(ir);
    true
}

/// The most iterations of a structured operation, unless something among the operations does not suit a workgroup.
fn largest_nest(operations: &[Operation], ir: &Arena) -> Option<i64> {
    let mut largest: Option<i64> = None;
    for &operation in operations {
        if let Some(structured) = Structured::of(operation, ir) {
            let nest = ThreadedNest::new(structured, ir).filter(|nest| nest.require_regular(ir).is_ok())?;
            largest = largest.max(Some(nest.static_count(&nest.axes().collect::<Vec<_>>()).filter(|&it| it > 0)?));
            continue;
        }
        let is_temporary = |memref: Value| {
            let is_own = memref.defined_by::<AllocOperation>(ir).is_some_and(|it| operations.contains(&it));
            let is_plain = |ty: MemRefType| ty.has_identity_layout() && ty.memory_space().is_none();
            is_own && memref.ty(ir).has_static_shape() && memref.ty(ir).cast().is_some_and(is_plain)
        };
        let suits = match (operation.cast::<AllocOperation>(ir), operation.cast::<DeallocOperation>(ir)) {
            (Some(allocation), _) => {
                // A part of a larger buffer has another type, which a view of it would have to follow.
                let takes_any_layout =
                    |user: Operation| Structured::of(user, ir).is_some() || user.is::<DeallocOperation>(ir);
                is_temporary(allocation.memref(ir)) && allocation.memref(ir).users(ir).all(takes_any_layout)
            }
            (_, Some(deallocation)) => is_temporary(deallocation.memref(ir)),
            _ => operation.is_effect_free(ir) && operation.regions(ir).is_empty(),
        };
        require(suits)?;
    }
    largest
}

/// Where an iteration's temporary buffers lie.
struct Memory<'c> {
    tiles: Vec<(Vec<i64>, Type<'c>)>,
    /// The position among the tiles of each allocation that has one. One that is freed leaves its tile to a later one.
    places: HashMap<Operation, usize>,
    spilled: Vec<AllocOperation>,
    /// For each type that lanes combine.
    exchanges: HashMap<Type<'c>, usize>,
}

impl<'c> Memory<'c> {
    fn plan(operations: &[Operation], workgroup: Workgroup, threads: i64, ir: &Arena<'c>) -> Self {
        let mut memory =
            Self { tiles: Vec::new(), places: HashMap::new(), spilled: Vec::new(), exchanges: HashMap::new() };
        let mut room = workgroup;
        for nest in operations.iter().filter_map(|&it| ThreadedNest::new(Structured::of(it, ir)?, ir)) {
            if lanes_for(&nest, threads, ir) == 1 {
                continue;
            }
            // A reduction by all threads has memory of its own.
            let element = nest.argument(nest.input_count, ir).ty(ir);
            if lanes_for(&nest, threads, ir) == threads {
                room.reserve(threads, element);
            } else if !memory.exchanges.contains_key(&element) {
                room.reserve(threads, element);
                memory.exchanges.insert(element, memory.tiles.len());
                memory.tiles.push((vec![1, threads], element));
            }
        }

        let mut freed = Vec::new();
        for &operation in operations {
            if let Some(allocation) = operation.cast::<AllocOperation>(ir) {
                let ty = allocation.memref(ir).ty(ir);
                let tile = (ty.shape().unwrap_or_default().to_vec(), ty.element_type_or_self());
                let count = tile.0.iter().fold(1, |count: i64, &size| count.saturating_mul(size));
                if let Some(position) = freed.iter().position(|&it: &usize| memory.tiles[it] == tile) {
                    memory.places.insert(operation, freed.remove(position));
                } else if room.holds(count, &[tile.1]) {
                    room.reserve(count, tile.1);
                    memory.places.insert(operation, memory.tiles.len());
                    memory.tiles.push(tile);
                } else {
                    memory.spilled.push(allocation);
                }
            } else if let Some(deallocation) = operation.cast::<DeallocOperation>(ir) {
                freed.extend(deallocation.memref(ir).defining_operation(ir).and_then(|it| memory.places.get(&it)));
            }
        }
        memory
    }

    fn allocate_spills(&self, e: &mut Emitter, iterations: Mixed) -> IndexMap<Operation, Value> {
        let allocate = |allocation: &AllocOperation| {
            let memref = allocation.memref(e);
            let (own, element) = (e.sizes(memref), e.element_of(memref));
            (**allocation, e.allocate(&[&[iterations], &own[..]].concat(), element))
        };
        self.spilled.iter().map(allocate).collect()
    }
}

/// How many threads share each result of a nest.
fn lanes_for(nest: &ThreadedNest, threads: i64, ir: &Arena) -> i64 {
    let (Some(results), Some(terms)) = (nest.static_count(&nest.independent), nest.static_count(&nest.sequential))
    else {
        return 1;
    };
    if nest.combiners(ir).is_none_or(|all| all.len() != 1) || nest.argument(nest.input_count, ir).ty(ir).is_index() {
        return 1;
    }
    if results == 1 && terms >= threads / 2 {
        return threads;
    }
    1 << (threads / results).min(terms / TERMS_PER_LANE).clamp(1, MOST_LANES.min(threads / 2).max(1)).ilog2()
}

/// The threads of a workgroup, on their way through an iteration.
struct Team<'a, 'c> {
    thread: &'a Thread,
    threads: i64,
    memory: &'a Memory<'c>,
    spills: &'a IndexMap<Operation, Value>,
    /// If an operation has run since the last barrier: whether it wrote to a buffer.
    pending: Option<bool>,
}

impl Team<'_, '_> {
    fn take(&mut self, e: &mut Emitter, operation: Operation, mapping: &mut Mapping) {
        e.location = operation.location(e);
        if let Some(allocation) = operation.cast::<AllocOperation>(e) {
            let memref = allocation.memref(e);
            mapping.insert(memref, self.place(e, operation, memref));
        } else if Structured::of(operation, e).is_some() {
            match self.pending {
                Some(true) => _ = e.plain(BarrierOperation::definition(), &[], &[]),
                Some(false) => barrier(e),
                None => {}
            }
            let is_in_buffer = |&output: &Value| {
                let maker = ViewLike::root_of(output, e).defining_operation(e);
                !maker.is_some_and(|it| self.memory.places.contains_key(&it))
            };
            self.pending = Some(Structured(operation).outputs(e).iter().any(is_in_buffer));
            let copy = Structured(e.insert_clone(operation, mapping));
            let nest = ThreadedNest::new(copy, e).expect("its original was one");
            nest.replace(e, |e, sizes| self.share(e, &nest, sizes));
        } else if !operation.is::<DeallocOperation>(e) {
            e.insert_clone(operation, mapping);
        }
    }

    fn place(&self, e: &mut Emitter, allocation: Operation, memref: Value) -> Value {
        let ty = memref.ty(e);
        if let Some(&tile) = self.memory.places.get(&allocation) {
            return e.yielding::<MemorySpaceCastOperation>(&[self.thread.tiles[tile]], ty);
        }
        let sizes = e.sizes(memref);
        let strides: Vec<Mixed> = (1..=sizes.len()).map(|axis| e.product(&sizes[axis..])).collect();
        let layout = StridedLayoutAttribute::new(e.context(), DYNAMIC, &split(&strides).0);
        let ty = ty.cast::<MemRefType>().expect("it is a memref").with_layout(Some(layout.into()));
        let mut offsets = vec![Mixed::Static(0); sizes.len() + 1];
        offsets[0] = Mixed::Dynamic(self.thread.block[0]);
        let part = SliceSpec::contiguous(offsets, [&[Mixed::Static(1)], &sizes[..]].concat());
        e.sliced(SubViewOperation::definition(), &[self.spills[&allocation]], &part, ty.into())
    }

    fn share(&self, e: &mut Emitter, nest: &ThreadedNest, sizes: &[Mixed]) {
        let threads = self.threads;
        let lanes = lanes_for(nest, threads, e);
        if let Some(combiner) = nest.combiners(e).filter(|_| lanes > 1).map(|all| all[0]) {
            let element = nest.argument(nest.input_count, e).ty(e);
            let exchange = (lanes < threads).then(|| self.thread.tiles[self.memory.exchanges[&element]]);
            let are_lanes_adjacent = (0..nest.input_count).any(|input| nest.reduces_innermost(input));
            let sharing = Sharing { combiner, threads, lanes, are_lanes_adjacent, exchange };
            let first = e.index(0);
            return Folding::new(e, nest, sizes, None).by_lanes(e, &sharing, self.thread.id, first);
        }
        let most_rows = (nest.static_count(&nest.independent).unwrap_or(1) / threads).min(MOST_ROWS);
        let axis = Factors::of(nest, e).and_then(|factors| factors.sides[0].last().copied());
        let rows = axis.and_then(|axis| Folding::rows_along(nest, axis, most_rows));
        let folding = Folding::new(e, nest, sizes, rows);
        let turns = [Mixed::Dynamic(self.thread.id), folding.results.count, Mixed::Static(threads)];
        e.for_loop(turns, &[], |e, number, _| {
            if rows.is_some() {
                folding.alone(e, number);
            } else {
                let mut counters = nest.zero_counters();
                folding.results.set_counters(e, number, &mut counters);
                run_in_sequence(e, nest, sizes, &mut counters);
            }
            Vec::new()
        });
    }
}
