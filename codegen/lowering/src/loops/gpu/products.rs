//! Matrix products and convolutions, in tiles of workgroup memory and blocks of registers.
//!
//! The loops are fused into four: batch, rows, columns and depth. A workgroup computes a square of the result. Its
//! threads stand in a square too, and each carries a block of results. Step by step along the depth, they copy a
//! [strip](super::strips) of each factor into workgroup memory, and then each takes from there what it needs, four numbers
//! at a time. A factor is whatever the body computes before it multiplies, so a padding or a conversion happens in that copy.
//!
//! Past the last row or column a tile repeats that one, so no load is out of bounds and only the stores need a test.

use marlstone_arith as arith;
use marlstone_ir::{Arena, Value};
use marlstone_linalg::Structured;
use marlstone_support::Mixed;

use super::{
    factors::Factors,
    launch::{Launch, Thread, Workgroup, barrier, divide, when_all},
    matrix_unit,
    nest::ThreadedNest,
    strips::{Place, QUAD, Strips, TiledLoops, load_quad},
};
use crate::{Emitter, Target};

/// The threads and the results of each along one side of a tile, the larger tiles first.
const SHAPES: [Shape; 3] =
    [Shape { threads: 16, registers: 8 }, Shape { threads: 16, registers: 4 }, Shape { threads: 8, registers: 4 }];
/// The lengths of a step along the depth, the better first.
const STEPS: [i64; 3] = [16, 8, 4];
/// With fewer rows, columns or terms than this, most of a tile would be padding.
const LEAST_SIDE: i64 = 16;
/// So many workgroups keep a large device busy.
const ENOUGH_WORKGROUPS: i64 = 128;

#[derive(Clone, Copy)]
struct Shape {
    threads: i64,
    registers: i64,
}

impl Shape {
    fn side(self) -> i64 {
        self.threads * self.registers
    }

    /// The largest that leaves enough workgroups, and pads little.
    fn choose(nest: &ThreadedNest, factors: &Factors, workgroup: Workgroup) -> Self {
        let most_threads = 1 << (workgroup.threads.ilog2() / 2);
        let shapes = SHAPES.map(|shape| Self { threads: shape.threads.min(most_threads), ..shape });
        let suits = |shape: &Self| {
            let side = shape.side();
            // A side of dynamic length counts as a middling one.
            let lengths = factors.sides.each_ref().map(|axes| nest.static_count(axes).unwrap_or(256));
            let tiles = lengths.map(|length| (length - 1) / side + 1);
            let batch = nest.static_count(&factors.batch).unwrap_or(1);
            let pads_little = (0..2).all(|it| tiles[it].saturating_mul(side) - lengths[it] <= lengths[it] / 4);
            pads_little && tiles[0].saturating_mul(tiles[1]).saturating_mul(batch) >= ENOUGH_WORKGROUPS
        };
        shapes.into_iter().find(suits).unwrap_or(shapes[SHAPES.len() - 1])
    }
}

/// Launches a sum of products on memrefs in tiles, if it is large enough and they fit in the target's workgroups.
pub fn tile_product(operation: Structured, ir: &mut Arena, target: &Target) -> bool {
    let Some(nest) = ThreadedNest::new(operation, ir) else { return false };
    let Some(factors) = Factors::of(&nest, ir) else { return false };
    if !factors.sides.iter().chain([&nest.sequential]).all(|axes| nest.has_at_least(axes, LEAST_SIDE)) {
        operation
            .remark(ir, format_args!("is not tiled, because it has fewer than {LEAST_SIDE} rows, columns or terms"));
        return false;
    }
    if matrix_unit::launch_product(&nest, &factors, ir, target) {
        return true;
    }

    let workgroup = Workgroup::of(target);
    let shape = Shape::choose(&nest, &factors, workgroup);
    let side = shape.side();
    let element = factors.values[0].ty(ir);
    // A spare quad in each line of a strip spreads the lines over the banks of workgroup memory.
    let strips_for =
        |step| Strips { values: factors.values, is_along_depth: factors.is_along_depth, side, step, spare: QUAD };
    let fits = |strips: &Strips| workgroup.holds(strips.shapes().iter().map(|it| it[0] * it[1]).sum(), &[element]);
    let Some(strips) = STEPS.into_iter().map(strips_for).find(fits) else {
        operation.remark(ir, "is not tiled, because a workgroup has too little memory");
        return false;
    };

    operation
        .remark(ir, format_args!("is a product, and runs in tiles of {side}x{side} with {} terms a step", strips.step));
    nest.replace(ir, |e, sizes| {
        let loops = TiledLoops::new(e, &nest, &factors, sizes, side);
        let tiles = strips.shapes().map(|shape| (shape.to_vec(), element));
        let threads = shape.threads * shape.threads;
        Launch { name: "contract", grid: loops.grid(e), threads, tiles: &tiles }.build(e, |e, thread| {
            let (row, column) = divide(e, thread.id, shape.threads);
            Kernel { nest: &nest, factors: &factors, loops: &loops, strips, shape, thread, position: [row, column] }
                .emit(e);
        });
    });
    true
}

/// Its pairs are for the rows and the left factor, then for the columns and the right one.
struct Kernel<'a> {
    nest: &'a ThreadedNest,
    factors: &'a Factors,
    loops: &'a TiledLoops<'a>,
    strips: Strips,
    shape: Shape,
    thread: &'a Thread,
    /// The thread's, in the square of threads.
    position: [Value; 2],
}

impl Kernel<'_> {
    fn emit(&self, e: &mut Emitter) {
        let tile = self.loops.enter(e, self.thread);
        let lines = [0, 1].map(|side| self.lines(e, side));
        let [rows, columns] =
            [0, 1].map(|side| lines[side].iter().map(|&line| tile.line(e, side, line)).collect::<Vec<_>>());
        let places: Vec<Place> = rows.iter().flat_map(|row| columns.iter().map(|it| tile.place(row, it))).collect();

        let initial: Vec<Value> = places.iter().flat_map(|place| self.nest.start(e, &place.counters)).collect();
        let steps = [Mixed::Static(0), self.loops.depth.count, Mixed::Static(self.strips.step)];
        let sums = e.for_loop(steps, &initial, |e, start, sums| {
            self.strips.copy(e, &tile, start, self.shape.threads * self.shape.threads);
            barrier(e);
            let quads = [0, self.strips.step, QUAD].map(Mixed::Static);
            let sums = e.for_loop(quads, sums, |e, along, sums| self.add_terms(e, &lines, along, sums));
            barrier(e);
            sums
        });
        for (place, sum) in places.iter().zip(sums) {
            when_all(e, &place.conditions, |e| self.nest.finish(e, &place.counters, &[sum]));
        }
    }

    /// The thread's rows or columns within the tile. Neighbouring threads read neighbouring quads of the strip.
    fn lines(&self, e: &mut Emitter, side: usize) -> Vec<Value> {
        let run = if self.strips.is_along_depth[side] { 1 } else { QUAD };
        let first = e.multiply(Mixed::Dynamic(self.position[side]), Mixed::Static(run));
        let offset = |register: i64| register / run * run * self.shape.threads + register % run;
        let lines: Vec<Mixed> = (0..self.shape.registers).map(|it| e.add(first, Mixed::Static(offset(it)))).collect();
        e.values(&lines)
    }

    /// Adds the four terms from `along` to each sum.
    fn add_terms(&self, e: &mut Emitter, lines: &[Vec<Value>; 2], along: Value, sums: &[Value]) -> Vec<Value> {
        let [lefts, rights] = [0, 1].map(|side| self.read(e, side, &lines[side], along));
        let mut sums = sums.to_vec();
        for term in 0..QUAD as usize {
            let pairs = lefts.iter().flat_map(|left| rights.iter().map(move |right| [left[term], right[term]]));
            for (sum, pair) in sums.iter_mut().zip(pairs) {
                *sum = self.factors.add_product(e, pair, *sum);
            }
        }
        sums
    }

    /// For each line, its four numbers from `along`.
    fn read(&self, e: &mut Emitter, side: usize, lines: &[Value], along: Value) -> Vec<Vec<Value>> {
        let strip = self.thread.tiles[side];
        if self.strips.is_along_depth[side] {
            return lines.iter().map(|&line| load_quad(e, strip, &[line, along])).collect();
        }
        let mut numbers = vec![Vec::new(); lines.len()];
        for term in 0..QUAD {
            let offset = e.index(term);
            let along = e.apply::<arith::AddIOperation>(&[along, offset]);
            let quads = lines.iter().step_by(QUAD as usize).flat_map(|&line| load_quad(e, strip, &[along, line]));
            numbers.iter_mut().zip(quads).for_each(|(line, number)| line.push(number));
        }
        numbers
    }
}
