//! Elementwise nests that read an input across the grain of their output.
//!
//! A workgroup turns a square of that input round in its memory, so that both loads and stores go along memory.

use marlstone_ir::{Arena, Value};
use marlstone_linalg::Structured;
use marlstone_support::Mixed;

use super::{
    launch::{FusedLoops, Launch, Thread, Workgroup, barrier, divide, is_inside, scale_and_add, tile_count, when_all},
    nest::ThreadedNest,
};
use crate::{Emitter, Target, loops::nest::Motion};

const SIDE: i64 = 32;
/// A spare element in each line spreads a column over the banks of workgroup memory.
const PITCH: i64 = SIDE + 1;

/// An input whose innermost dimension is not the output's.
struct Crossing {
    input: usize,
    /// The innermost loops of the first output, and of the input.
    axes: [usize; 2],
}

/// Launches an elementwise operation on memrefs in tiles, if it reads an input transposed and both sides are long.
pub fn tile_transpose(operation: Structured, ir: &mut Arena, target: &Target) -> bool {
    let Some(nest) = ThreadedNest::new(operation, ir) else { return false };
    let workgroup = Workgroup::of(target);
    let fits = |crossing: &Crossing| {
        workgroup.threads >= SIDE && workgroup.holds(SIDE * PITCH, &[nest.element_type(crossing.input, ir)])
    };
    let Some(crossing) = (0..nest.input_count).filter_map(|input| Crossing::of(&nest, input)).find(fits) else {
        return false;
    };
    let input = crossing.input;
    operation.remark(ir, format_args!("reads input {input} transposed, and runs in tiles of {SIDE}x{SIDE}"));
    let tiles = [(vec![SIDE, PITCH], nest.element_type(input, ir))];
    let others: Vec<usize> = nest.independent.iter().copied().filter(|axis| !crossing.axes.contains(axis)).collect();
    nest.replace(ir, |e, sizes| {
        let batch = FusedLoops::new(e, &others, sizes);
        let extents = crossing.axes.map(|axis| sizes[axis]);
        let grid = [tile_count(e, extents[0], SIDE), tile_count(e, extents[1], SIDE), batch.count];
        Launch { name: "transpose", grid, threads: workgroup.threads, tiles: &tiles }.build(e, |e, thread| {
            let mut counters = nest.zero_counters();
            batch.set_counters(e, thread.block[2], &mut counters);
            let square = Square { thread, threads: workgroup.threads, axes: crossing.axes, extents, counters };
            square.visit(e, 1, |e, place, counters| {
                let element = nest.load(e, input, counters);
                e.store(element, thread.tiles[0], &place);
            });
            barrier(e);
            square.visit(e, 0, |e, place, counters| {
                let element = e.load(thread.tiles[0], &place);
                for (output, value) in nest.output_positions().zip(nest.iteration(e, counters, &[(input, element)])) {
                    nest.store(e, value, output, counters);
                }
            });
        });
    });
    true
}

impl Crossing {
    fn of(nest: &ThreadedNest, input: usize) -> Option<Self> {
        let written = *nest.independent.last()?;
        let operand = &nest.operands[input];
        let read = operand.map.results().last()?.as_dimension()?;
        let axes = [written, read];
        let is_across = nest.sequential.is_empty()
            && read != written
            && operand.is_read
            && operand.motion(written) != Motion::Still;
        (is_across && axes.iter().all(|&axis| nest.has_at_least(&[axis], SIDE))).then_some(Self { input, axes })
    }
}

/// The iterations of one workgroup. Its pairs are in the order of [`Crossing::axes`].
struct Square<'a> {
    thread: &'a Thread,
    threads: i64,
    axes: [usize; 2],
    extents: [Mixed; 2],
    /// With those of the other loops set.
    counters: Vec<Mixed>,
}

impl Square<'_> {
    /// Shares the iterations between the threads, with neighbours along one side. `body` gets each one's place in the
    /// square, and its counters.
    fn visit(&self, e: &mut Emitter, fastest: usize, body: impl FnOnce(&mut Emitter, [Value; 2], &[Mixed])) {
        let lines_per_turn = self.threads / SIDE;
        let (first_line, lane) = divide(e, self.thread.id, SIDE);
        e.for_loop([0, SIDE / lines_per_turn, 1].map(Mixed::Static), &[], |e, turn, _| {
            let mut place = [scale_and_add(e, turn, lines_per_turn, first_line); 2];
            place[fastest] = lane;
            let mut counters = self.counters.clone();
            let conditions = [0, 1].map(|side| {
                let index = scale_and_add(e, self.thread.block[side], SIDE, place[side]);
                counters[self.axes[side]] = Mixed::Dynamic(index);
                is_inside(e, index, self.extents[side], SIDE)
            });
            when_all(e, &conditions, |e| body(e, place, &counters));
            Vec::new()
        });
    }
}
