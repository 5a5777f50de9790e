//! Emits the loops of a structured operation, in their order, on scalars or with a register tile.
//!
//! A loop of the tile becomes several in a row: one with long steps, and others for what that leaves over. The reduced
//! loops that come last carry the outputs as values, so those are loaded before them and stored after.

pub(super) mod body;

use body::Point;
use marlstone_arith as arith;
use marlstone_ir::{Arena, Result, Type, Value, VectorType};
use marlstone_support::{Mixed, Structured};
use marlstone_vector::{CreateMaskOperation, ExtractStridedSliceOperation};

use super::{Combiner, RegisterTile, lanes::Variations, nest::Nest};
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
    let stretches = sizes.iter().enumerate().map(|(axis, &size)| stretches(emitter, size, nest, tile, axis)).collect();
    let variations = tile.map(|tile| Variations::new(nest, tile.axis, emitter).expect("the caller has asked"));
    let generator = Generator { nest, tile, variations, stretches, first_carried };
    let origin = Point { counters: vec![emitter.index(0); sizes.len()], lanes: None, mask: None, rows: None };
    generator.outer_loops(emitter, 0, &origin);
    nest.operation.erase(ir);
}

/// A part of a loop that is taken in steps of one length.
#[derive(Clone, Copy)]
struct Stretch {
    start: Mixed,
    end: Mixed,
    step: i64,
    /// Its one step may reach past its end.
    is_masked: bool,
}

impl Stretch {
    fn mask(self, emitter: &mut Emitter, counter: Mixed) -> Option<Value> {
        self.is_masked.then(|| {
            let rest = emitter.subtract(self.end, counter);
            let rest = emitter.value(rest);
            emitter.yielding::<CreateMaskOperation>(&[rest], VectorType::new(&[self.step], Type::i1(emitter.context())))
        })
    }
}

/// Leaves out those that are known to be empty.
fn stretches(
    emitter: &mut Emitter,
    size: Mixed,
    nest: &Nest,
    tile: Option<&RegisterTile>,
    axis: usize,
) -> Vec<Stretch> {
    let steps = match tile {
        Some(tile) if tile.axis == axis => tile.lanes.clone(),
        Some(RegisterTile { rows: Some(rows), .. }) if rows.axis == axis && rows.count > 1 => vec![rows.count],
        _ => Vec::new(),
    };
    let mut stretches = Vec::new();
    let mut start = Mixed::Static(0);
    for &step in steps.iter().filter(|&&step| nest.loops[axis].size_bound.is_none_or(|bound| step <= bound)) {
        let end = round_down(emitter, size, step);
        if end != start {
            stretches.push(Stretch { start, end, step, is_masked: false });
        }
        start = end;
    }
    let mut rest = Stretch { start, end: size, step: 1, is_masked: false };
    if let Some(&shortest) = steps.last().filter(|_| tile.is_some_and(|tile| tile.axis == axis && tile.masks_rest)) {
        (rest.step, rest.is_masked) = match (start, size) {
            (Mixed::Static(start), Mixed::Static(end)) if end - start <= 1 => (1, false),
            (Mixed::Static(start), Mixed::Static(end)) => {
                let lanes = (end - start).cast_unsigned().next_power_of_two().max(4).cast_signed();
                (lanes, lanes != end - start)
            }
            _ => (shortest, true),
        };
    }
    stretches.extend((start != size).then_some(rest));
    stretches
}

fn round_down(emitter: &mut Emitter, size: Mixed, step: i64) -> Mixed {
    if step.count_ones() == 1 {
        emitter.combine::<arith::AndIOperation>(size, Mixed::Static(-step), |size, mask| Some(size & mask))
    } else {
        let count = emitter.combine::<arith::DivUIOperation>(size, Mixed::Static(step), i64::checked_div);
        emitter.multiply(count, Mixed::Static(step))
    }
}

struct Generator<'a> {
    nest: &'a Nest,
    tile: Option<&'a RegisterTile>,
    variations: Option<Variations>,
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
            && end - start <= stretch.step
        {
            if start > 0 {
                point.counters[axis] = emitter.index(start);
            }
            point.mask = stretch.mask(emitter, stretch.start).or(point.mask);
            return inner(emitter, &point, carried);
        }
        emitter.for_loop(
            [stretch.start, stretch.end, Mixed::Static(stretch.step)],
            carried,
            |emitter, counter, carried| {
                point.counters[axis] = counter;
                point.mask = stretch.mask(emitter, Mixed::Dynamic(counter)).or(point.mask);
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
        let combiners: Vec<Combiner> = combiners.into_iter().cycle().take(totals.len()).collect();
        let mut partials: Vec<Value> = Vec::new();
        let mut lanes = 1;
        let flush = |emitter: &mut Emitter, totals: &mut [Value], partials: &mut Vec<Value>| {
            for ((total, partial), &combiner) in totals.iter_mut().zip(partials.drain(..)).zip(&combiners) {
                let folded = fold_lanes(emitter, combiner, partial);
                *total = combiner.combine(emitter, *total, folded);
            }
        };
        for &stretch in &self.stretches[axis] {
            loops[axis - self.first_carried].1 = stretch;
            // The partial results go on into shorter vectors, so that their lanes are combined only once.
            if stretch.step == 1 || lanes % stretch.step != 0 || (lanes / stretch.step).count_ones() != 1 {
                flush(emitter, &mut totals, &mut partials);
            }
            if stretch.step == 1 {
                totals = self.carrying_loops(emitter, &loops, point, &totals);
                continue;
            }
            lanes = stretch.step;
            let mut starts = Vec::new();
            for (position, (&total, &combiner)) in totals.iter().zip(&combiners).enumerate() {
                starts.push(match partials.get(position) {
                    Some(&partial) => fold_halves(emitter, combiner, partial, lanes),
                    None => {
                        let start = combiner.start(emitter, total);
                        body::spread(emitter, start, Some(lanes))
                    }
                });
            }
            partials = self.carrying_loops(emitter, &loops, point, &starts);
        }
        flush(emitter, &mut totals, &mut partials);
        totals
    }
}

/// Combines the halves of a vector, for as long as those have at least so many lanes.
pub(crate) fn fold_halves(emitter: &mut Emitter, combiner: Combiner, mut vector: Value, least_lanes: i64) -> Value {
    while let Some(&[lanes]) = vector.ty(emitter).shape()
        && lanes % (2 * least_lanes) == 0
    {
        let ty = VectorType::new(&[lanes / 2], emitter.element_of(vector));
        let [low, high] = [0, lanes / 2].map(|offset| {
            let builder = ExtractStridedSliceOperation::builder(emitter.location).source(vector).offsets(vec![offset]);
            builder.sizes(vec![lanes / 2]).strides(vec![1]).result(ty).build(emitter).result(emitter)
        });
        vector = combiner.combine(emitter, low, high);
    }
    vector
}

/// Combines the lanes of a vector: its halves while those are vectors worth the name, and then pair by pair.
pub(crate) fn fold_lanes(emitter: &mut Emitter, combiner: Combiner, vector: Value) -> Value {
    let short = fold_halves(emitter, combiner, vector, 4);
    let mut lanes = body::lanes_of(emitter, short);
    while lanes.len() > 1 {
        let combine = |pair: &[Value]| if let [x, y] = *pair { combiner.combine(emitter, x, y) } else { pair[0] };
        lanes = lanes.chunks(2).map(combine).collect();
    }
    lanes[0]
}
