//! Matrix products and convolutions, in tiles of workgroup memory and blocks of registers.
//!
//! The loops are fused into four: batch, rows, columns and depth. A workgroup computes a square of the result. Its
//! threads stand in a square too, and each carries a few results that lie a whole such square apart. Step by step along
//! the depth, they copy a strip of each factor into workgroup memory, and then each takes from there what it needs.
//!
//! Each result still gains its terms in order, by the body as it is written. Past the last row or column a tile repeats
//! that one, so no load is out of bounds and only the stores need a test.

use marlstone_arith as arith;
use marlstone_ir::{Arena, Value};
use marlstone_linalg::Structured;
use marlstone_support::Mixed;

use super::{
    launch::{
        FusedLoops, Launch, Thread, Workgroup, barrier, divide, is_inside, is_whole_tiles, scale_and_add, tile_count,
        when_all,
    },
    nest::ThreadedNest,
};
use crate::{
    Emitter, Target,
    loops::{Product, ProductLoop},
};

/// The results that a thread carries along each side.
const REGISTERS: i64 = 4;
/// The lengths of a step along the depth, the better first.
const STEPS: [i64; 3] = [16, 8, 4];
/// With fewer rows, columns or terms than this, most of a tile would be padding.
const LEAST_SIDE: i64 = 16;

/// Launches a [`Product`] on memrefs in tiles, if it is large enough and they fit in the target's workgroups.
pub fn tile_product(operation: Structured, ir: &mut Arena, target: &Target) -> bool {
    let Some(nest) = ThreadedNest::new(operation, ir) else { return false };
    let Some(product) = Product::of(operation, ir).filter(|_| !nest.sequential.is_empty()) else { return false };
    let roles = product.loops(operation, ir);
    let independent_where = |wanted: fn(ProductLoop) -> bool| -> Vec<usize> {
        nest.independent.iter().copied().filter(|&axis| wanted(roles[axis])).collect()
    };
    let rows = independent_where(|role| role == ProductLoop::Row);
    let columns = independent_where(|role| role == ProductLoop::Column);
    let batch = independent_where(|role| !matches!(role, ProductLoop::Row | ProductLoop::Column));
    if !nest.is_invariant(nest.input_count) {
        operation.remark(ir, "is not tiled, because several of its rows or columns add to one element");
        return false;
    }
    if ![&rows, &columns, &nest.sequential].iter().all(|axes| nest.has_at_least(axes, LEAST_SIDE)) {
        operation
            .remark(ir, format_args!("is not tiled, because it has fewer than {LEAST_SIDE} rows, columns or terms"));
        return false;
    }

    let workgroup = Workgroup::of(target);
    let thread_side = 1 << (workgroup.threads.ilog2() / 2);
    let side = thread_side * REGISTERS;
    // A spare element in each line of a strip spreads the lines over the banks of workgroup memory.
    let pitch = side + 1;
    let factors = [product.left.operand, product.right.operand];
    let elements = factors.map(|operand| nest.element_type(operand, ir));
    let Some(step) = STEPS.into_iter().find(|step| workgroup.holds(step * pitch, &elements)) else {
        operation.remark(ir, "is not tiled, because a workgroup has too little memory");
        return false;
    };

    operation.remark(ir, format_args!("is a product, and runs in tiles of {side}x{side} with {step} terms a step"));
    nest.replace(ir, |e, sizes| {
        let batch = FusedLoops::new(e, &batch, sizes);
        let sides = [FusedLoops::new(e, &rows, sizes), FusedLoops::new(e, &columns, sizes)];
        let depth = FusedLoops::new(e, &nest.sequential, sizes);
        let grid = [tile_count(e, sides[1].count, side), tile_count(e, sides[0].count, side), batch.count];
        let tiles = elements.map(|element| ([step, pitch], element));
        let launch = Launch { name: "contract", grid, threads: thread_side * thread_side, tiles: &tiles };
        launch.build(e, |e, thread| {
            let mut counters = nest.zero_counters();
            batch.set_counters(e, thread.block[2], &mut counters);
            let corner = [thread.block[1], thread.block[0]].map(|block| {
                let start = e.multiply(Mixed::Dynamic(block), Mixed::Static(side));
                e.value(start)
            });
            let (row, column) = divide(e, thread.id, thread_side);
            let own = [row, column].map(|first| spread(e, first, thread_side));
            Kernel { nest: &nest, thread, factors, sides, depth, thread_side, step, counters, corner, own }.emit(e);
        });
    });
    true
}

/// An index for each register.
fn spread(e: &mut Emitter, first: Value, distance: i64) -> Vec<Value> {
    let indices: Vec<Mixed> =
        (0..REGISTERS).map(|it| e.add(Mixed::Dynamic(first), Mixed::Static(it * distance))).collect();
    e.values(&indices)
}

/// Its pairs are for the rows and the left factor, then for the columns and the right one.
struct Kernel<'a> {
    nest: &'a ThreadedNest,
    thread: &'a Thread,
    /// The positions of the operands.
    factors: [usize; 2],
    sides: [FusedLoops; 2],
    depth: FusedLoops,
    thread_side: i64,
    step: i64,
    /// With those of the batch set.
    counters: Vec<Mixed>,
    /// The first row and column of the workgroup's tile.
    corner: [Value; 2],
    /// The thread's rows and columns within the tile.
    own: [Vec<Value>; 2],
}

/// Where one of a thread's results lies.
struct Place {
    counters: Vec<Mixed>,
    conditions: Vec<Option<Value>>,
}

impl Kernel<'_> {
    fn tile_side(&self) -> i64 {
        self.thread_side * REGISTERS
    }

    fn emit(&self, e: &mut Emitter) {
        let output = self.nest.input_count;
        let places = self.places(e);
        let initial: Vec<Value> = places.iter().map(|place| self.nest.load(e, output, &place.counters)).collect();
        let steps = [Mixed::Static(0), self.depth.count, Mixed::Static(self.step)];
        let sums = e.for_loop(steps, &initial, |e, start, sums| {
            self.copy_strip(e, 0, start);
            self.copy_strip(e, 1, start);
            barrier(e);
            let sums = self.add_terms(e, start, sums);
            barrier(e);
            sums
        });
        for (place, sum) in places.iter().zip(sums) {
            when_all(e, &place.conditions, |e| self.nest.store(e, sum, output, &place.counters));
        }
    }

    /// In row-major order.
    fn places(&self, e: &mut Emitter) -> Vec<Place> {
        let [rows, columns] = [0, 1].map(|side| {
            let line = |&offset: &Value| {
                let index = e.apply::<arith::AddIOperation>(&[self.corner[side], offset]);
                let mut counters = self.counters.clone();
                set_clamped(e, &self.sides[side], index, self.tile_side(), &mut counters);
                Place { counters, conditions: vec![is_inside(e, index, self.sides[side].count, self.tile_side())] }
            };
            self.own[side].iter().map(line).collect::<Vec<_>>()
        });
        let mut places = Vec::new();
        for row in &rows {
            for column in &columns {
                let mut counters = row.counters.clone();
                for &axis in self.sides[1].axes() {
                    counters[axis] = column.counters[axis];
                }
                places.push(Place { counters, conditions: [&row.conditions[..], &column.conditions].concat() });
            }
        }
        places
    }

    /// Copies the part of a factor that the tile needs for the step from `start`.
    fn copy_strip(&self, e: &mut Emitter, side: usize, start: Value) {
        let operand = self.factors[side];
        let threads = self.thread_side * self.thread_side;
        // All threads take the same number of turns, which lets a driver unroll them.
        let slots = self.tile_side() * self.step;
        debug_assert!(slots % threads == 0);
        let turns = Mixed::Static(slots / threads);
        e.for_loop([Mixed::Static(0), turns, Mixed::Static(1)], &[], |e, turn, _| {
            let slot = scale_and_add(e, turn, threads, self.thread.id);
            // Neighbouring threads load neighbours in memory.
            let (across, along) = if self.nest.reduces_innermost(operand) {
                divide(e, slot, self.step)
            } else {
                let (along, across) = divide(e, slot, self.tile_side());
                (across, along)
            };
            let mut counters = self.counters.clone();
            let line = e.apply::<arith::AddIOperation>(&[self.corner[side], across]);
            set_clamped(e, &self.sides[side], line, self.tile_side(), &mut counters);
            let term = e.apply::<arith::AddIOperation>(&[start, along]);
            set_clamped(e, &self.depth, term, self.step, &mut counters);
            let element = self.nest.load(e, operand, &counters);
            e.store(element, self.thread.tiles[side], &[along, across]);
            Vec::new()
        });
    }

    fn add_terms(&self, e: &mut Emitter, start: Value, sums: &[Value]) -> Vec<Value> {
        let mut count = Mixed::Static(self.step);
        if !is_whole_tiles(self.depth.count, self.step) {
            let left = e.combine::<arith::SubIOperation>(self.depth.count, Mixed::Dynamic(start), i64::checked_sub);
            count = e.combine::<arith::MinSIOperation>(count, left, |x, y| Some(x.min(y)));
        }
        e.for_loop([Mixed::Static(0), count, Mixed::Static(1)], sums, |e, along, sums| {
            let [lefts, rights] = [0, 1].map(|side| {
                let load = |&across: &Value| e.load(self.thread.tiles[side], &[along, across]);
                self.own[side].iter().map(load).collect::<Vec<_>>()
            });
            let mut next = Vec::new();
            for &left in &lefts {
                for &right in &rights {
                    let given =
                        [(self.factors[0], left), (self.factors[1], right), (self.nest.input_count, sums[next.len()])];
                    next.extend(self.nest.iteration(e, &self.counters, &given));
                }
            }
            next
        })
    }
}

/// Sets the counters of some loops from an index in the tiles that cover them. Past the end it means the last one.
fn set_clamped(e: &mut Emitter, loops: &FusedLoops, mut index: Value, tile_length: i64, counters: &mut [Mixed]) {
    if !is_whole_tiles(loops.count, tile_length) {
        let last = e.combine::<arith::SubIOperation>(loops.count, Mixed::Static(1), i64::checked_sub);
        let last = e.value(last);
        index = e.apply::<arith::MinSIOperation>(&[index, last]);
    }
    loops.set_counters(e, index, counters);
}
