//! Emits the loops that a plan describes.

use hashbrown::HashSet;
use marlstone_arith as arith;
use marlstone_ir::{MemRefType, Operation, Value};
use marlstone_lowering::Emitter;
use marlstone_memref::AllocaOperation;
use marlstone_support::Mixed::{self, Dynamic, Static};

use super::{
    body::Point,
    nest::Nest,
    plan::{Plan, REGISTER_LANES},
    reduction::Combiner,
};

/// With fewer outer iterations than this, the vector loop is cut into pieces for the threads too.
const ENOUGH_TASKS: i64 = 16;
/// The elements in such a piece.
const PIECE: i64 = 4096;
/// A transposition works on squares of this side, which stay in cache.
const TILE: i64 = 64;
/// Up to this many reduced iterations run inside the vector loop, with the sums in registers. More would stride through
/// memory, so they run around it.
const MOST_INNER_REDUCTIONS: i64 = 256;
/// A long reduction to one value is cut into this many parts, whatever the number of threads, so that its rounding does
/// not depend on that.
const PARTS: i64 = 64;
const LONG_REDUCTION: i64 = 1 << 16;

/// Half-open, for one loop.
type Range = [Mixed; 2];

pub(super) struct Generator<'a> {
    pub(super) nest: &'a Nest,
    pub(super) plan: &'a Plan,
    pub(super) in_range: &'a mut HashSet<Operation>,
}

/// What runs in the innermost of some loops. It maps the carried values to their next.
type Inner<'f, 'a> = &'f mut dyn FnMut(&mut Generator<'a>, &mut Emitter, &Point, &[Value]) -> Vec<Value>;

impl<'a> Generator<'a> {
    pub(super) fn emit(&mut self, e: &mut Emitter) {
        let (nest, plan) = (self.nest, self.plan);
        let origin = Point { counters: vec![e.index(0); nest.sizes.len()], lanes: None, loaded: Vec::new() };
        let whole: Vec<Range> = nest.sizes.iter().map(|&size| [Static(0), size]).collect();
        if !plan.is_regular {
            return self.update_along(e, &(0..whole.len()).collect::<Vec<_>>(), &whole, &origin);
        }
        let outer: Vec<(usize, i64)> =
            plan.parallel.iter().filter_map(|&axis| Some((axis, self.outer_step(axis)?))).collect();
        if outer.is_empty() {
            return self.tile(e, &whole, &origin);
        }
        let bounds: Vec<[Mixed; 3]> =
            outer.iter().map(|&(axis, step)| [Static(0), nest.sizes[axis], Static(step)]).collect();
        e.parallel_loop(&bounds, |e, counters| {
            let (mut ranges, mut point) = (whole, origin);
            for (&(axis, step), &counter) in outer.iter().zip(counters) {
                point.counters[axis] = counter;
                if step > 1 {
                    ranges[axis] = self.piece(e, axis, counter, Static(step));
                }
            }
            self.tile(e, &ranges, &point);
        });
    }

    /// The step of a parallel loop in the outermost nest; `None` if it is not there.
    fn outer_step(&self, axis: usize) -> Option<i64> {
        let (plan, size) = (self.plan, self.nest.static_size(axis));
        let others = plan.parallel.iter().copied().filter(|&other| other != axis);
        let step =
            if Some(axis) == plan.transposed_axis || Some(axis) == plan.vector_axis && plan.transposed_axis.is_some() {
                TILE
            } else if Some(axis) != plan.vector_axis {
                1
            } else if self.iterations(others) < ENOUGH_TASKS {
                (PIECE / self.iterations(plan.reduced.iter().copied()).max(1)).max(TILE * 4) / TILE * TILE
            } else {
                return None;
            };
        size.is_none_or(|size| size > step || size == 0).then_some(step)
    }

    /// A loop of unknown size counts as long.
    fn iterations(&self, axes: impl Iterator<Item = usize>) -> i64 {
        axes.map(|axis| self.nest.static_size(axis).unwrap_or(LONG_REDUCTION)).fold(1, i64::saturating_mul)
    }

    fn piece(&self, e: &mut Emitter, axis: usize, start: Value, length: Mixed) -> Range {
        let end = e.add(Dynamic(start), length);
        let is_even = matches!((self.nest.sizes[axis], length), (Static(size), Static(length)) if size % length == 0);
        [Dynamic(start), if is_even { end } else { least(e, end, self.nest.sizes[axis]) }]
    }

    /// All that one iteration of the outermost nest does.
    fn tile(&mut self, e: &mut Emitter, ranges: &[Range], point: &Point) {
        let plan = self.plan;
        let Some(axis) = plan.vector_axis.filter(|axis| plan.parallel.contains(axis)) else {
            let initial = self.load_outputs(e, point);
            let totals = match plan.combiners.as_deref() {
                Some(combiners)
                    if plan.parallel.iter().all(|&axis| self.nest.static_size(axis) == Some(1))
                        && self.iterations(plan.reduced.iter().copied()) >= LONG_REDUCTION =>
                {
                    self.reduce_in_parts(e, combiners, ranges, point, &initial)
                }
                _ => self.reduce(e, ranges, point, initial),
            };
            return self.store_outputs(e, point, &totals);
        };
        let is_inside =
            !plan.reduced.is_empty() && self.iterations(plan.reduced.iter().copied()) <= MOST_INNER_REDUCTIONS;
        let around = if is_inside { &[][..] } else { &plan.reduced };
        self.along(e, around, ranges, point, &[], &mut |this, e, point, _| {
            for (range, lanes) in this.stages(e, axis, ranges[axis], plan.lanes) {
                e.for_loop([range[0], range[1], Static(lanes)], &[], |e, counter, _| {
                    let point = point.at(axis, counter).with_lanes(axis, lanes);
                    if is_inside {
                        let initial = this.load_outputs(e, &point);
                        let totals = this.along(e, &plan.reduced, ranges, &point, &initial, &mut Self::compute);
                        this.store_outputs(e, &point, &totals);
                    } else if let Some(across) = plan.transposed_axis {
                        this.transposed(e, across, ranges[across], &point);
                    } else {
                        this.update(e, &point);
                    }
                    Vec::new()
                });
            }
            Vec::new()
        });
    }

    /// The innermost loop of a transposition, a register's worth of iterations at a time.
    fn transposed(&mut self, e: &mut Emitter, across: usize, range: Range, point: &Point) {
        for ([first, end], count) in self.stages(e, across, range, REGISTER_LANES) {
            e.for_loop([first, end, Static(count)], &[], |e, counter, _| {
                self.update_block(e, &point.at(across, counter), across, count);
                Vec::new()
            });
        }
    }

    /// Cuts a range of the vector loop into stretches for long vectors, short ones and scalars, leaving out empty ones.
    /// The range starts on a multiple of the long length, and ends on one or with the loop.
    fn stages(&self, e: &mut Emitter, axis: usize, [first, end]: Range, longest: i64) -> Vec<(Range, i64)> {
        let (size, mut start, mut stages) = (self.nest.sizes[axis], Static(0), Vec::new());
        for lanes in [longest, REGISTER_LANES, 1] {
            let stop = e.combine::<arith::AndIOperation>(size, Static(-lanes), |size, mask| Some(size & mask));
            if stop != start {
                let lower = if start == Static(0) {
                    first
                } else if first == Static(0) {
                    start
                } else {
                    greatest(e, start, first)
                };
                let upper = if end == size {
                    stop
                } else if stop == size {
                    end
                } else {
                    least(e, stop, end)
                };
                stages.push(([lower, upper], lanes));
            }
            start = stop;
        }
        stages
    }

    /// Nested scalar loops, outermost first.
    fn along(
        &mut self,
        e: &mut Emitter,
        axes: &[usize],
        ranges: &[Range],
        point: &Point,
        carried: &[Value],
        inner: Inner<'_, 'a>,
    ) -> Vec<Value> {
        match axes.split_first() {
            None => inner(self, e, point, carried),
            Some((&axis, rest)) if ranges[axis] == [Static(0), Static(1)] => {
                self.along(e, rest, ranges, point, carried, inner)
            }
            Some((&axis, rest)) => {
                e.for_loop([ranges[axis][0], ranges[axis][1], Static(1)], carried, |e, counter, carried| {
                    self.along(e, rest, ranges, &point.at(axis, counter), carried, inner)
                })
            }
        }
    }

    fn update_along(&mut self, e: &mut Emitter, axes: &[usize], ranges: &[Range], point: &Point) {
        self.along(e, axes, ranges, point, &[], &mut |this, e, point, _| {
            this.update(e, point);
            Vec::new()
        });
    }

    /// Runs the reduced loops from scalar totals to scalar totals, on vectors if one of them is the vector loop.
    fn reduce(&mut self, e: &mut Emitter, ranges: &[Range], point: &Point, mut totals: Vec<Value>) -> Vec<Value> {
        let plan = self.plan;
        let Some((axis, combiners)) = plan.vector_axis.zip(plan.combiners.as_deref()) else {
            return self.along(e, &plan.reduced, ranges, point, &totals, &mut Self::compute);
        };
        let others: Vec<usize> = plan.reduced.iter().copied().filter(|&other| other != axis).collect();
        for (range, lanes) in self.stages(e, axis, ranges[axis], plan.lanes) {
            let point = point.with_lanes(axis, lanes);
            let start = |(combiner, &total): (&Combiner, &Value)| {
                let start = if lanes > 1 { combiner.start(e, total) } else { total };
                point.spread(e, start)
            };
            let starts: Vec<Value> = combiners.iter().zip(&totals).map(start).collect();
            let partial = self.along(e, &others, ranges, &point, &starts, &mut |this, e, point, carried| {
                e.for_loop([range[0], range[1], Static(lanes)], carried, |e, counter, carried| {
                    this.compute(e, &point.at(axis, counter), carried)
                })
            });
            for ((total, partial), combiner) in totals.iter_mut().zip(partial).zip(combiners) {
                *total = if lanes > 1 {
                    let folded = combiner.across(e, partial);
                    combiner.combine(e, *total, folded)
                } else {
                    partial
                };
            }
        }
        totals
    }

    fn reduce_in_parts(
        &mut self,
        e: &mut Emitter,
        combiners: &[Combiner],
        ranges: &[Range],
        point: &Point,
        initial: &[Value],
    ) -> Vec<Value> {
        let length_of = |&axis: &usize| self.iterations([axis].into_iter());
        let reduced = || self.plan.reduced.iter().copied();
        let axis = reduced()
            .find(|axis| length_of(axis) >= PARTS)
            .or_else(|| reduced().max_by_key(length_of))
            .unwrap_or_default();
        let grain = if Some(axis) == self.plan.vector_axis { self.plan.lanes } else { 1 };
        let grains =
            e.combine::<arith::CeilDivUIOperation>(self.nest.sizes[axis], Static(PARTS * grain), |size, all| {
                Some((size + all - 1) / all)
            });
        let length = e.multiply(grains, Static(grain));
        let room = |value: &Value| {
            let allocation = AllocaOperation::builder(e.location);
            allocation.memref(MemRefType::new(&[PARTS], value.ty(e), None, None)).build(e).memref(e)
        };
        let (rooms, parts): (Vec<Value>, _) = (initial.iter().map(room).collect(), [0, PARTS, 1].map(Static));
        e.parallel_loop(&[parts], |e, part| {
            let (start, mut ranges) = (e.multiply(Dynamic(part[0]), length), ranges.to_vec());
            let end = e.add(start, length);
            ranges[axis] = [start, least(e, end, self.nest.sizes[axis])];
            let starts = combiners.iter().zip(initial).map(|(combiner, &initial)| combiner.start(e, initial)).collect();
            self.reduce(e, &ranges, point, starts)
                .into_iter()
                .zip(&rooms)
                .for_each(|(total, &room)| _ = e.store(total, room, part));
        });
        e.for_loop(parts, initial, |e, part, totals| {
            let fold = |((combiner, &room), &total): ((&Combiner, &Value), &Value)| {
                let partial = e.load(room, &[part]);
                combiner.combine(e, total, partial)
            };
            combiners.iter().zip(&rooms).zip(totals).map(fold).collect()
        })
    }
}

fn least(e: &mut Emitter, x: Mixed, y: Mixed) -> Mixed {
    e.combine::<arith::MinSIOperation>(x, y, |x, y| Some(x.min(y)))
}

fn greatest(e: &mut Emitter, x: Mixed, y: Mixed) -> Mixed {
    e.combine::<arith::MaxSIOperation>(x, y, |x, y| Some(x.max(y)))
}
