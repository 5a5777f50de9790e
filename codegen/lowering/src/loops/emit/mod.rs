//! Emits the loops of a structured operation, in their order, on scalars or with a register tile.
//!
//! A loop of the tile becomes several in a row: one with long steps, and others for what that leaves over. The reduced
//! loops that come last carry the outputs as values, so those are loaded before them and stored after.

mod body;

use body::Point;
use marlstone_arith as arith;
use marlstone_ir::{Arena, Result, Value, VectorType};
use marlstone_support::{Mixed, Structured};
use marlstone_vector::FromElementsOperation;

use super::{Combiner, RegisterTile, nest::Nest};
use crate::Emitter;

/// Replaces an operation on memrefs by an `scf.for` for each of its loops, in their order.
pub fn lower_to_loops(operation: Structured, ir: &mut Arena) -> Result<()> {
    replace_by_loops(&Nest::new(operation, ir)?, None, ir);
    Ok(())
}

/// The first of the reduced loops that come last, or the number of loops if the last is not reduced.
pub(super) fn first_carried_axis(nest: &Nest) -> usize {
    nest.loops.iter().rposition(|it| !it.is_reduced).map_or(0, |axis| axis + 1)
}

/// The caller has made sure that the nest allows the tile.
pub(super) fn replace_by_loops(nest: &Nest, tile: Option<&RegisterTile>, ir: &mut Arena) {
    let first_carried = if nest.require_regular(ir).is_ok() { first_carried_axis(nest) } else { nest.loops.len() };
    let emitter = &mut Emitter::before(ir, nest.operation);
    let sizes = nest.sizes(emitter);
    let stretches = sizes.iter().enumerate().map(|(axis, &size)| stretches(emitter, size, &steps(tile, axis)));
    let generator = Generator { nest, tile, stretches: stretches.collect(), first_carried };
    let origin = Point { counters: vec![emitter.index(0); sizes.len()], lanes: None, rows: None };
    generator.outer_loops(emitter, 0, &origin);
    nest.operation.erase(ir);
}

/// How many iterations of a loop are taken at once, at first and then of what is left.
fn steps(tile: Option<&RegisterTile>, axis: usize) -> Vec<i64> {
    let mut steps = match tile {
        Some(tile) if tile.axis == axis => tile.lanes.clone(),
        Some(RegisterTile { rows: Some(rows), .. }) if rows.axis == axis => vec![rows.count],
        _ => Vec::new(),
    };
    steps.push(1);
    steps.dedup();
    steps
}

/// A part of a loop that is taken in steps of one length.
#[derive(Clone, Copy)]
struct Stretch {
    start: Mixed,
    end: Mixed,
    step: i64,
}

/// Leaves out those that are known to be empty.
fn stretches(emitter: &mut Emitter, size: Mixed, steps: &[i64]) -> Vec<Stretch> {
    let mut stretches = Vec::new();
    let mut start = Mixed::Static(0);
    for &step in steps {
        let end = round_down(emitter, size, step);
        if end != start {
            stretches.push(Stretch { start, end, step });
        }
        start = end;
    }
    stretches
}

fn round_down(emitter: &mut Emitter, size: Mixed, step: i64) -> Mixed {
    if step == 1 {
        size
    } else if step.count_ones() == 1 {
        emitter.combine::<arith::AndIOperation>(size, Mixed::Static(-step), |size, mask| Some(size & mask))
    } else {
        let count = emitter.combine::<arith::DivUIOperation>(size, Mixed::Static(step), i64::checked_div);
        emitter.multiply(count, Mixed::Static(step))
    }
}

struct Generator<'a> {
    nest: &'a Nest,
    tile: Option<&'a RegisterTile>,
    /// For each loop.
    stretches: Vec<Vec<Stretch>>,
    /// The loops from this one on carry the outputs as values.
    first_carried: usize,
}

/// What runs inside a loop. It maps the carried values to their next.
type Inner<'f> = &'f dyn Fn(&mut Emitter, &Point, &[Value]) -> Vec<Value>;

impl Generator<'_> {
    /// Emits the loops from `axis` on, where the outputs are in memory.
    fn outer_loops(&self, emitter: &mut Emitter, axis: usize, point: &Point) {
        if axis == self.nest.loops.len() {
            self.update(emitter, point);
        } else if axis == self.first_carried {
            let initial = self.load_outputs(emitter, point);
            let totals = self.reduce(emitter, point, initial);
            self.store_outputs(emitter, point, &totals);
        } else {
            for &stretch in &self.stretches[axis] {
                self.one_loop(emitter, axis, stretch, point, &[], &|emitter, point, _| {
                    self.outer_loops(emitter, axis + 1, point);
                    Vec::new()
                });
            }
        }
    }

    fn one_loop(
        &self,
        emitter: &mut Emitter,
        axis: usize,
        stretch: Stretch,
        point: &Point,
        carried: &[Value],
        inner: Inner,
    ) -> Vec<Value> {
        let mut point = point.clone();
        if stretch.step > 1 {
            let is_vector_axis = self.tile.is_some_and(|tile| tile.axis == axis);
            let dimension = if is_vector_axis { &mut point.lanes } else { &mut point.rows };
            *dimension = Some(body::Run { axis, count: stretch.step });
        }
        if let (Mixed::Static(start), Mixed::Static(end)) = (stretch.start, stretch.end)
            && end - start == stretch.step
        {
            if start > 0 {
                point.counters[axis] = emitter.index(start);
            }
            return inner(emitter, &point, carried);
        }
        emitter.for_loop(
            [stretch.start, stretch.end, Mixed::Static(stretch.step)],
            carried,
            |emitter, counter, carried| {
                point.counters[axis] = counter;
                inner(emitter, &point, carried)
            },
        )
    }

    /// Nested loops over one stretch each, which carry the outputs through the body.
    fn carrying_loops(
        &self,
        emitter: &mut Emitter,
        loops: &[(usize, Stretch)],
        point: &Point,
        carried: &[Value],
    ) -> Vec<Value> {
        let Some((&(axis, stretch), inner_loops)) = loops.split_first() else {
            return self.compute(emitter, point, carried);
        };
        self.one_loop(emitter, axis, stretch, point, carried, &|emitter, point, carried| {
            self.carrying_loops(emitter, inner_loops, point, carried)
        })
    }

    /// Emits the loops that carry the outputs. If the lanes run along one of them, they are emitted for each of its
    /// stretches, with partial results in the lanes.
    fn reduce(&self, emitter: &mut Emitter, point: &Point, mut totals: Vec<Value>) -> Vec<Value> {
        let mut loops = Vec::new();
        for axis in self.first_carried..self.nest.loops.len() {
            let Some(&stretch) = self.stretches[axis].first() else { return totals };
            loops.push((axis, stretch));
        }
        let Some(axis) = self.tile.map(|tile| tile.axis).filter(|&axis| axis >= self.first_carried) else {
            return self.carrying_loops(emitter, &loops, point, &totals);
        };

        let combiners = Combiner::of_all(self.nest.operation, emitter).expect("the caller found them");
        for &stretch in &self.stretches[axis] {
            loops[axis - self.first_carried].1 = stretch;
            if stretch.step == 1 {
                totals = self.carrying_loops(emitter, &loops, point, &totals);
                continue;
            }
            let mut starts = Vec::new();
            for (&total, combiner) in totals.iter().zip(combiners.iter().cycle()) {
                let start = combiner.start(emitter, total);
                starts.push(body::broadcast(emitter, start, stretch.step));
            }
            let partials = self.carrying_loops(emitter, &loops, point, &starts);
            for ((total, partial), &combiner) in totals.iter_mut().zip(partials).zip(combiners.iter().cycle()) {
                let folded = fold_lanes(emitter, combiner, partial);
                *total = combiner.combine(emitter, *total, folded);
            }
        }
        totals
    }
}

/// Combines the lanes of a vector: its halves while those are vectors worth the name, and then pair by pair.
fn fold_lanes(emitter: &mut Emitter, combiner: Combiner, vector: Value) -> Value {
    let mut lanes = body::lanes_of(emitter, vector);
    while lanes.len().is_multiple_of(8) {
        let (low, high) = lanes.split_at(lanes.len() / 2);
        let ty = VectorType::new(&[low.len() as i64], low[0].ty(emitter));
        let [low, high] = [low, high].map(|half| emitter.yielding::<FromElementsOperation>(half, ty));
        let combined = combiner.combine(emitter, low, high);
        lanes = body::lanes_of(emitter, combined);
    }
    while lanes.len() > 1 {
        let combine = |pair: &[Value]| if let [x, y] = *pair { combiner.combine(emitter, x, y) } else { pair[0] };
        lanes = lanes.chunks(2).map(combine).collect();
    }
    lanes[0]
}
