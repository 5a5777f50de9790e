//! The policy for CPUs: which loop runs on vectors, in which order the loops go, and how they are cut.
//!
//! Each pass asks anew, so the answers must hold up under the earlier passes. They do, because tiling shortens only loops
//! that were not chosen, and leaves the chosen ones long. No answer that affects rounding depends on the threads.

use marlstone_ir::{Arena, Result, bail, ensure};
use marlstone_support::Mixed;

use super::{
    Combiner, Cut, RegisterTile, Rows,
    lanes::Variations,
    nest::{LONG, Motion, Nest, Operand},
    vectorize::allows_masks,
};
use crate::Target;

/// Lanes are counted in f32, which is the most common element.
const LANE_BITS: u32 = 32;
const CACHE_LINE_BYTES: i64 = 64;
/// With fewer outer iterations than this, the vector loop is cut into pieces for the threads too.
const ENOUGH_TASKS: i64 = 16;
/// With this many tasks, the loops further in are left whole.
const PLENTY_OF_TASKS: i64 = 200;
/// A nest of fewer simple operations than this ends before another thread would have started.
const WORTH_THREADS: i64 = 25_000;
/// A long reduction to one value is cut into this many parts, whatever the number of threads.
pub(super) const REDUCTION_PARTS: i64 = 64;
/// From this many simple operations on, an iteration needs the registers that would unroll it further.
const HEAVY_ITERATION: i64 = 16;

/// How a regular nest is to run.
pub(super) struct Schedule<'a> {
    nest: &'a Nest,
    target: &'a Target,
    /// The independent loops, in the order of the first output's memory.
    independent: Vec<usize>,
    iteration_cost: i64,
    has_combiners: bool,
    /// The loop that runs on vectors, or why none does.
    vector_axis: Result<usize>,
    has_masks: bool,
}

impl<'a> Schedule<'a> {
    /// Fails if the nest must run as it is written.
    pub(super) fn new(nest: &'a Nest, target: &'a Target, ir: &Arena) -> Result<Self> {
        nest.require_regular(ir)?;
        let mut independent: Vec<usize> = nest.axes().filter(|&axis| nest.is_independent(axis)).collect();
        let written = nest.outputs()[0].map.results();
        independent.sort_by_key(|&axis| written.iter().position(|index| index.uses_dimension(axis)));
        let has_combiners = Combiner::of_all(nest.operation, ir).is_some();
        let vector_axis = choose_vector_axis(nest, target, has_combiners, ir);
        let has_masks = vector_axis.as_ref().is_ok_and(|&axis| has_masks(nest, axis, target, ir));
        Ok(Self {
            nest,
            target,
            independent,
            iteration_cost: nest.iteration_cost(ir),
            has_combiners,
            vector_axis,
            has_masks,
        })
    }

    /// The vector loop, if its lanes are different outputs.
    fn independent_vector_axis(&self) -> Option<usize> {
        self.vector_axis.as_ref().ok().copied().filter(|&axis| self.nest.is_independent(axis))
    }

    /// A loop along which an input is adjacent in memory, though it is scattered along the vector loop.
    fn transposed_axis(&self) -> Option<usize> {
        let nest = self.nest;
        let vector_axis = self.independent_vector_axis().filter(|_| nest.reduced_axes().next().is_none())?;
        let crosses = |axis: usize| {
            let mut read = nest.inputs().iter().filter(|input| input.is_read);
            read.any(|it| it.motion(vector_axis) == Motion::Scattered && it.motion(axis) == Motion::Adjacent)
        };
        self.independent.iter().copied().find(|&axis| nest.loops[axis].size != Some(1) && crosses(axis))
    }

    fn reduced_iterations(&self) -> i64 {
        self.nest.iterations(self.nest.reduced_axes())
    }

    /// Inside the vector loop a reduction keeps its sums in registers, but takes a cache line for each iteration. If those
    /// would fill over half of the cache, it runs around that loop.
    fn reduces_around_vectors(&self) -> bool {
        let most_lines = i64::from(self.target.cache_bytes) / CACHE_LINE_BYTES / 2;
        self.independent_vector_axis().is_some() && self.reduced_iterations() > most_lines
    }

    /// The loops, outermost first. The reduced ones keep their order, unless one of them runs on vectors.
    pub(super) fn order(&self) -> Vec<usize> {
        let vector_axis = self.vector_axis.as_ref().ok().copied();
        let transposed_axis = self.transposed_axis();
        let is_innermost = self.independent_vector_axis().is_none() || self.reduces_around_vectors();
        let mut order: Vec<usize> = self.independent.iter().copied().chain(self.nest.reduced_axes()).collect();
        order.sort_by_key(|&axis| {
            if Some(axis) == transposed_axis {
                3
            } else if Some(axis) == vector_axis {
                if is_innermost { 3 } else { 1 }
            } else if self.nest.loops[axis].is_reduced {
                2
            } else {
                0
            }
        });
        order
    }

    /// The iterations to compute at once, or why there are no vectors.
    pub(super) fn register_tile(&self) -> Result<RegisterTile> {
        let axis = self.vector_axis.clone()?;
        let register = register_lanes(self.target);
        if let Some(across) = self.transposed_axis().filter(|_| register > 4) {
            // A square of whole registers reads and writes whole cache lines.
            let is_whole = |axis: usize| self.nest.loops[axis].size.is_some_and(|size| size % register == 0);
            let is_square = is_whole(axis) && is_whole(across) && self.iteration_cost < HEAVY_ITERATION;
            let rows = Some(Rows { axis: across, count: if is_square { register } else { 4 } });
            return Ok(RegisterTile { axis, lanes: vec![register, 4], masks_rest: false, rows });
        }
        // Several registers unroll the loop, and keep several sums in flight.
        let share = if self.iteration_cost < HEAVY_ITERATION { 4 } else { 8 };
        let unrolled = (self.target.vector_registers / share).clamp(1, 4);
        let mut lanes = vec![register << unrolled.ilog2(), register];
        if !self.has_masks {
            lanes.push(register.min(4));
        }
        lanes.dedup();
        let rows = self.transposed_axis().map(|axis| Rows { axis, count: register.min(4) });
        Ok(RegisterTile { axis, lanes, masks_rest: self.has_masks, rows })
    }

    /// The loop at which to split a long reduction to single values, and the grain of its parts.
    pub(super) fn reduction_split(&self) -> Option<(usize, i64)> {
        let nest = self.nest;
        let is_single = self.independent.iter().all(|&axis| nest.loops[axis].size == Some(1));
        if !is_single || !self.has_combiners || self.reduced_iterations() < LONG {
            return None;
        }
        let length = |axis: usize| nest.iterations([axis]);
        let candidates = nest.reduced_axes().filter(|&axis| nest.loops[axis].tiling.longest_tile == i64::MAX);
        let outermost_long = candidates.clone().find(|&axis| length(axis) >= REDUCTION_PARTS);
        let axis = outermost_long.or_else(|| candidates.max_by_key(|&axis| length(axis)))?;
        let tile = self.register_tile().ok().filter(|tile| tile.axis == axis);
        Some((axis, tile.map_or(1, |tile| tile.lanes[0])))
    }

    /// The cuts that make tasks for threads. There are none if it is not worth them.
    pub(super) fn task_cuts(&self) -> Vec<Cut> {
        let cost = self.nest.iterations(self.nest.axes()).saturating_mul(self.iteration_cost);
        if self.target.threads > 1 && cost >= WORTH_THREADS { self.cuts() } else { Vec::new() }
    }

    /// The cuts that keep in the cache what is used again. Most nests stream through memory, and have none.
    pub(super) fn cache_cuts(&self) -> Vec<Cut> {
        let reuses_lines = self.transposed_axis().is_some() || self.reduces_around_vectors();
        let cuts = self.cuts();
        if reuses_lines && cuts.iter().any(|cut| cut.size != Mixed::Static(1)) { cuts } else { Vec::new() }
    }

    /// Outer loops are taken an iteration at a time, a transposition in squares, and the vector loop whole unless that
    /// leaves few tasks.
    fn cuts(&self) -> Vec<Cut> {
        let nest = self.nest;
        // An input and an output of this many f32 fill the cache.
        let cached = (i64::from(self.target.cache_bytes) / 8).max(1);
        let side = 1 << (cached.ilog2() / 2);
        let vector_axis = self.independent_vector_axis();
        let transposed_axis = self.transposed_axis();
        let is_outer = |&axis: &usize| Some(axis) != vector_axis && nest.loops[axis].tiling.longest_tile > 0;
        let outer_iterations = nest.iterations(self.independent.iter().copied().filter(is_outer));

        let mut cuts = Vec::new();
        let mut tasks: i64 = 1;
        for &axis in &self.independent {
            let size = if transposed_axis.is_some() && [vector_axis, transposed_axis].contains(&Some(axis)) {
                side
            } else if tasks >= PLENTY_OF_TASKS && transposed_axis.is_none() && !self.reduces_around_vectors() {
                break;
            } else if Some(axis) != vector_axis {
                1
            } else if outer_iterations < ENOUGH_TASKS {
                (cached / self.reduced_iterations().max(1)).max(4 * side) / side * side
            } else {
                continue;
            };
            let current = &nest.loops[axis];
            if current.size_bound.is_none_or(|bound| bound > size) && size <= current.tiling.longest_tile {
                cuts.push(Cut { axis, size: Mixed::Static(size) });
                tasks = tasks.saturating_mul(current.size.map_or(1, |length| length / size));
            }
        }
        cuts
    }
}

fn register_lanes(target: &Target) -> i64 {
    (target.vector_bits / LANE_BITS).into()
}

/// Whether the rest of the vector loop can be taken under a mask.
fn has_masks(nest: &Nest, axis: usize, target: &Target, ir: &Arena) -> bool {
    let mut moving = nest.operands.iter().filter(|operand| operand.motion(axis) != Motion::Still);
    let bits_of = |operand: &Operand| operand.value.ty(ir).element_type_or_self().bit_width().unwrap_or(64).max(8);
    target.masked_bits > 0
        && moving.all(|operand| bits_of(operand) >= target.masked_bits)
        && allows_masks(nest, axis, ir)
}

/// Takes the loop along which the fewest inputs are scattered, and an independent one before a reduced one.
fn choose_vector_axis(nest: &Nest, target: &Target, has_combiners: bool, ir: &Arena) -> Result<usize> {
    ensure!(register_lanes(target) > 1, "the target has no vectors");
    let shortest = register_lanes(target).min(4);
    let is_possible = |&axis: &usize| {
        if nest.is_independent(axis) {
            nest.outputs().iter().all(|output| output.motion(axis) == Motion::Adjacent)
        } else {
            has_combiners
        }
    };
    // A reduction must also pay for combining its lanes.
    let is_long = |&axis: &usize| {
        let least = if nest.is_independent(axis) { shortest } else { 2 * shortest };
        nest.loops[axis].size.is_none_or(|size| size >= least)
    };
    let merit = |&axis: &usize| {
        let read = nest.inputs().iter().filter(|input| input.is_read);
        let scattered = read.filter(|input| input.motion(axis) == Motion::Scattered).count();
        (std::cmp::Reverse(scattered), nest.is_independent(axis))
    };
    if let Some(axis) = nest.axes().filter(is_possible).filter(is_long).max_by_key(merit) {
        return Variations::new(nest, axis, ir).map(|_| axis);
    }
    if !has_combiners && nest.reduced_axes().any(|axis| is_long(&axis)) {
        bail!("its body does not fold each output by one associative operation");
    }
    ensure!(!nest.axes().any(|axis| is_possible(&axis)) && !nest.loops.is_empty(), "its loops are too short");
    bail!("its outputs are not adjacent in memory along any loop")
}
