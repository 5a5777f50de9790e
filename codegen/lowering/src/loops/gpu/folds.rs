//! Reductions in which a few threads of a workgroup, its *lanes*, share each result.
//!
//! Each lane folds every so-manyth term, and the first then combines what all have left in workgroup memory. A thread may
//! also take a few *rows* at once, which then share the loads of all that lacks their loop. So a product of few rows reads its
//! large factor once, along memory, and runs as fast as that can be read.

use marlstone_arith::{self as arith, IntegerPredicate};
use marlstone_ir::{Arena, Value};
use marlstone_linalg::Structured;
use marlstone_support::Mixed;

use super::{
    factors::Factors,
    launch::{FusedLoops, Launch, Workgroup, barrier, divide, is_inside, scale_and_add, tile_count, when_all},
    nest::ThreadedNest,
    reductions::total_of,
};
use crate::{
    Emitter, Target,
    loops::{Combiner, Rows, nest::Motion},
};

const MOST_ROWS: i64 = 8;
/// A smaller product is left to the plainer mappings.
const LEAST_COLUMNS: i64 = 64;
const LEAST_TERMS: i64 = 64;
/// So many neighbouring threads read one stretch of memory.
const NEIGHBOURS: i64 = 32;

/// Launches a sum of products on memrefs that has many columns and terms, but too few rows for tiles.
pub fn stream_product(operation: Structured, ir: &mut Arena, target: &Target) -> bool {
    let Some(nest) = ThreadedNest::new(operation, ir) else { return false };
    let Some(factors) = Factors::of(&nest, ir) else { return false };
    let Some(combiner) = nest.combiners(ir).and_then(|all| all.first().copied()) else { return false };
    let wide = usize::from(nest.has_at_least(&factors.sides[1], LEAST_COLUMNS));
    let workgroup = Workgroup::of(target);
    let threads = workgroup.threads;
    let rows = factors.sides[1 - wide].last().and_then(|&axis| Folding::rows_along(&nest, axis, MOST_ROWS));
    let height = rows.map_or(1, |rows| rows.count);
    let element = factors.values[0].ty(ir);
    let is_fit = nest.has_at_least(&factors.sides[wide], LEAST_COLUMNS)
        && nest.has_at_least(&nest.sequential, LEAST_TERMS)
        && threads > NEIGHBOURS
        && workgroup.holds(height * threads, &[element]);
    if !is_fit {
        return false;
    }
    let are_lanes_adjacent = factors.is_along_depth[wide];
    let lanes = if are_lanes_adjacent { NEIGHBOURS } else { threads / NEIGHBOURS };
    operation.remark(ir, format_args!("is a product of few rows, and runs with {lanes} threads for each column"));
    nest.replace(ir, |e, sizes| {
        let folding = Folding::new(e, &nest, sizes, rows);
        let grid = [tile_count(e, folding.results.count, threads / lanes), Mixed::Static(1), Mixed::Static(1)];
        Launch { name: "stream", grid, threads, tiles: &[(vec![height, threads], element)] }.build(e, |e, thread| {
            let sharing = Sharing { combiner, threads, lanes, are_lanes_adjacent, exchange: Some(thread.tiles[0]) };
            folding.by_lanes(e, &sharing, thread.id, thread.block[0]);
        });
    });
    true
}

/// A nest whose sequential loops all meet the same elements of its outputs.
pub(super) struct Folding<'a> {
    nest: &'a ThreadedNest,
    rows: Option<Rows>,
    /// Each stands for as many results as there are rows.
    pub(super) results: FusedLoops,
    terms: FusedLoops,
}

/// How the threads of a workgroup share the results of a nest with one output.
pub(super) struct Sharing {
    pub(super) combiner: Combiner,
    pub(super) threads: i64,
    pub(super) lanes: i64,
    pub(super) are_lanes_adjacent: bool,
    /// Workgroup memory with an element for each row and thread. It is needless if all threads share one result.
    pub(super) exchange: Option<Value>,
}

impl<'a> Folding<'a> {
    /// The most rows, up to a limit, that divide a loop.
    pub(super) fn rows_along(nest: &ThreadedNest, axis: usize, most: i64) -> Option<Rows> {
        let size = nest.loops[axis].size?;
        (2..=most).rfind(|count| size % count == 0).map(|count| Rows { axis, count })
    }

    pub(super) fn new(e: &mut Emitter, nest: &'a ThreadedNest, sizes: &[Mixed], rows: Option<Rows>) -> Self {
        let mut blocks = sizes.to_vec();
        if let Some(Rows { axis, count }) = rows {
            blocks[axis] = e.divide(sizes[axis], Mixed::Static(count));
        }
        let results = FusedLoops::new(e, &nest.independent, &blocks);
        Self { nest, rows, results, terms: FusedLoops::new(e, &nest.sequential, sizes) }
    }

    /// Computes the results of one number on one thread.
    pub(super) fn alone(&self, e: &mut Emitter, number: Value) {
        let rows = self.counters(e, number);
        let starts: Vec<Value> = rows.iter().flat_map(|counters| self.nest.start(e, counters)).collect();
        let totals = self.fold(e, &rows, Mixed::Static(0), 1, &starts);
        for (counters, totals) in rows.iter().zip(totals.chunks(totals.len() / rows.len())) {
            self.nest.finish(e, counters, totals);
        }
    }

    /// Computes the results of one workgroup, of which `block` come before. All its threads must get here.
    pub(super) fn by_lanes(&self, e: &mut Emitter, sharing: &Sharing, id: Value, block: Value) {
        let Sharing { combiner, threads, lanes, are_lanes_adjacent, exchange } = *sharing;
        let slots = threads / lanes;
        let (major, minor) = divide(e, id, if are_lanes_adjacent { lanes } else { slots });
        let (slot, lane) = if are_lanes_adjacent { (major, minor) } else { (minor, major) };
        let number = scale_and_add(e, block, slots, slot);
        let exists = is_inside(e, number, self.results.count, slots);
        let zero = e.index(0);
        let number = exists.map_or(number, |exists| e.select(exists, number, zero));

        let rows = self.counters(e, number);
        let starts: Vec<Value> = rows.iter().flat_map(|counters| self.nest.start(e, counters)).collect();
        let partials: Vec<Value> = starts.iter().map(|&start| combiner.start(e, start)).collect();
        let mut partials = self.fold(e, &rows, Mixed::Dynamic(lane), lanes, &partials);
        let heights: Vec<Value> = (0..rows.len()).map(|row| e.index(row as i64)).collect();
        match exchange {
            Some(exchange) => {
                heights.iter().zip(&partials).for_each(|(&row, &partial)| _ = e.store(partial, exchange, &[row, id]));
                barrier(e);
            }
            None => partials.iter_mut().for_each(|partial| *partial = total_of(e, combiner, *partial)),
        }

        let is_first = e.compare(IntegerPredicate::Equal, lane, zero);
        when_all(e, &[Some(is_first), exists], |e| {
            if let Some(exchange) = exchange {
                let distance = if are_lanes_adjacent { 1 } else { slots };
                let others = [distance, lanes * distance, distance].map(Mixed::Static);
                partials = e.for_loop(others, &partials, |e, offset, totals| {
                    let other = e.apply::<arith::AddIOperation>(&[id, offset]);
                    let add = |(&row, &total): (&Value, &Value)| {
                        let partial = e.load(exchange, &[row, other]);
                        combiner.combine(e, total, partial)
                    };
                    heights.iter().zip(totals).map(add).collect()
                });
            }
            for ((counters, start), total) in rows.iter().zip(starts).zip(partials) {
                let total = combiner.combine(e, start, total);
                self.nest.finish(e, counters, &[total]);
            }
        });
    }

    /// For each row.
    fn counters(&self, e: &mut Emitter, number: Value) -> Vec<Vec<Mixed>> {
        let mut counters = self.nest.zero_counters();
        self.results.set_counters(e, number, &mut counters);
        let Some(Rows { axis, count }) = self.rows else { return vec![counters] };
        let first = e.multiply(counters[axis], Mixed::Static(count));
        let row = |row| {
            counters[axis] = e.add(first, Mixed::Static(row));
            counters.clone()
        };
        (0..count).map(row).collect()
    }

    /// Folds every `stride`th term into the partial results, which are in the order of the rows.
    fn fold(&self, e: &mut Emitter, rows: &[Vec<Mixed>], first: Mixed, stride: i64, partials: &[Value]) -> Vec<Value> {
        let nest = self.nest;
        let is_shared = |&input: &usize| {
            let operand = &nest.operands[input];
            self.rows.is_some_and(|rows| operand.motion(rows.axis) == Motion::Still)
                && operand.is_read
                && !nest.is_invariant(input)
        };
        e.for_loop([first, self.terms.count, Mixed::Static(stride)], partials, |e, term, partials| {
            let mut rows = rows.to_vec();
            self.terms.set_counters(e, term, &mut rows[0]);
            let leader = rows[0].clone();
            let load = |input| (nest.argument(input, e), nest.load(e, input, &leader));
            let shared: Vec<(Value, Value)> = (0..nest.input_count).filter(is_shared).map(load).collect();
            let mut next = Vec::new();
            let outputs = partials.len() / rows.len();
            for (counters, partials) in rows.iter_mut().zip(partials.chunks(outputs)) {
                nest.sequential.iter().for_each(|&axis| counters[axis] = leader[axis]);
                next.extend(nest.step(e, counters, partials, &shared));
            }
            next
        })
    }
}
