//! Tiling: loops around an operation that computes one tile.

use marlstone_ir::{Arena, Attribute, Operation, Result, Type, Value};
use marlstone_linalg::IteratorType;
use marlstone_lowering::{Emitter, SliceSpec};
use marlstone_scf::{ForOperation, ForallOperation, InParallelOperation, YieldOperation};
use marlstone_support::Interval;
use marlstone_support::Mixed::{self, Dynamic, Static};
use marlstone_support::editing::{dynamics, statics};

use super::tile::Tiler;
use crate::build::{self, check};
use crate::indices::{self, FORALL_BOUNDS, apply, d, s};

/// How to cut an operation's loops. A size of zero, or none, leaves a loop whole.
#[derive(Clone, Debug, Default)]
pub struct Tiling<'c> {
    /// For each loop, the size of a tile, or with [`LoopKind::Threads`] the number of tiles.
    pub sizes: Vec<Mixed>,
    /// The loops that go outermost, in order.
    pub interchange: Vec<usize>,
    /// What goes over the tiles.
    pub kind: LoopKind,
    /// The `mapping` of an `scf.forall`.
    pub mapping: Option<Attribute<'c>>,
}

/// What goes over the tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LoopKind {
    /// A nest of `scf.for`.
    #[default]
    For,
    /// An `scf.forall` whose steps are the tile sizes.
    Forall,
    /// An `scf.forall` with a given number of iterations.
    Threads,
}

/// What tiling made.
#[derive(Clone, Debug)]
pub struct TiledNest {
    /// The operation that computes a tile.
    pub operation: Operation,
    /// The loops, outermost first.
    pub loops: Vec<Operation>,
    /// The slices that the tile takes.
    pub(super) slices: Vec<Value>,
}

/// The loops over the tiles, before they have a body.
pub(super) struct Grid<'c> {
    pub domain: Vec<Mixed>,
    /// The size of a tile in each loop, or zero.
    pub steps: Vec<Mixed>,
    /// The loops that are cut, outermost first.
    pub axes: Vec<usize>,
    pub tiling: Tiling<'c>,
}

/// What the body of the loops is given.
pub(super) struct Place {
    pub tile: Vec<Interval>,
    /// The counter of each loop that is cut.
    pub counters: Vec<Value>,
    pub destinations: Vec<Value>,
}

/// A tile of a result, and where it goes.
pub(super) struct Piece {
    pub value: Value,
    pub part: Vec<Interval>,
}

impl Tiling<'_> {
    /// The loops that are cut, outermost first.
    pub(super) fn axes(&self, tiler: Tiler, ir: &Arena) -> Result<Vec<usize>> {
        let (operation, count) = (tiler.operation, tiler.iterators(ir).len());
        check(self.sizes.len() <= count, operation, ir, "has fewer loops than there are tile sizes")?;
        check(
            self.sizes.iter().all(|size| size.constant(ir) >= Some(0) || size.constant(ir).is_none()),
            operation,
            ir,
            "cannot be tiled by a negative size",
        )?;
        let order: Vec<usize> = self.interchange.iter().copied().chain(self.interchange.len()..count).collect();
        let is_permutation = order.len() == count && (0..count).all(|axis| order.contains(&axis));
        check(is_permutation, operation, ir, "needs an interchange that is a permutation of its loops")?;
        let is_cut = |axis: &usize| self.sizes.get(*axis).is_some_and(|size| size.constant(ir) != Some(0));
        let axes: Vec<usize> = order.into_iter().filter(is_cut).collect();
        axes.iter().try_for_each(|&axis| tiler.check_cut(axis, ir))?;
        let mapped = self.mapping.and_then(|it| it.cast::<marlstone_ir::ArrayAttribute>()).filter(|it| !it.is_empty());
        check(mapped.is_none_or(|it| it.len() == axes.len()), operation, ir, "needs a mapping for each tiled loop")?;
        Ok(axes)
    }
}

impl<'c> Grid<'c> {
    pub fn new(e: &mut Emitter, tiler: Tiler, tiling: &Tiling<'c>, axes: Vec<usize>) -> Self {
        let domain = tiler.domain(e);
        let mut steps = vec![Static(0); domain.len()];
        for (axis, step) in steps.iter_mut().enumerate().filter(|(axis, _)| axes.contains(axis)) {
            *step = match tiling.kind {
                LoopKind::Threads => apply(e, s(0).ceil_div(s(1)), &[], &[domain[axis], tiling.sizes[axis]]),
                _ => tiling.sizes[axis],
            };
        }
        Self { domain, steps, axes, tiling: tiling.clone() }
    }

    fn interval(&self, e: &mut Emitter, axis: usize, counter: Value) -> Interval {
        let (length, step, counter) = (self.domain[axis], self.steps[axis], Dynamic(counter));
        let known = length.constant(e).zip(step.constant(e));
        if self.tiling.kind != LoopKind::Threads {
            let is_even = step.constant(e) == Some(1) || known.is_some_and(|(length, step)| length % step == 0);
            let size =
                if is_even { step } else { indices::least_of(e, &[s(0) - d(0), s(1)], &[counter], &[length, step]) };
            return Interval { offset: counter, size };
        }
        let threads = self.tiling.sizes[axis];
        let offset = apply(e, d(0) * s(0), &[counter], &[step]);
        let mut size = step;
        if apply(e, s(1) - d(0) * s(0), &[threads], &[step, length]) != Static(0) {
            let rest = apply(e, s(0) - d(0), &[offset], &[length]);
            size = indices::min(e, rest, step);
        }
        let all_have_work = known
            .zip(threads.constant(e))
            .is_some_and(|((length, step), threads)| step.saturating_mul(threads - 1) < length);
        if !all_have_work {
            size = indices::max(e, Static(0), size);
        }
        Interval { offset, size }
    }

    fn place(&self, e: &mut Emitter, counters: &[Value], destinations: &[Value]) -> Place {
        let mut tile = build::from_zero(&self.domain);
        for (&axis, &counter) in self.axes.iter().zip(counters) {
            tile[axis] = self.interval(e, axis, counter);
        }
        Place { tile, counters: counters.to_vec(), destinations: destinations.to_vec() }
    }

    /// Emits the loops, of which there is at least one.
    pub fn emit(
        &self,
        e: &mut Emitter<'_, 'c>,
        destinations: &[Value],
        body: impl FnOnce(&mut Emitter, &Place) -> Vec<Piece>,
    ) -> Vec<Operation> {
        match self.tiling.kind {
            LoopKind::For => self.emit_nest(e, destinations, body),
            _ => vec![self.emit_forall(e, destinations, body)],
        }
    }

    fn emit_nest(
        &self,
        e: &mut Emitter,
        destinations: &[Value],
        body: impl FnOnce(&mut Emitter, &Place) -> Vec<Piece>,
    ) -> Vec<Operation> {
        let [lowers, uppers, steps] = [&vec![Static(0); self.domain.len()], &self.domain, &self.steps]
            .map(|list| self.axes.iter().map(|&axis| e.value(list[axis])).collect::<Vec<_>>());
        let (location, start) = (e.location, e.insertion_point());
        let mut carried = destinations.to_vec();
        let mut loops = Vec::new();
        let mut counters = Vec::new();
        for depth in 0..self.axes.len() {
            let (nested, block) =
                ForOperation::define(e, location, [lowers[depth], uppers[depth], steps[depth]], &carried);
            if !loops.is_empty() {
                let results = nested.results(e).to_vec();
                e.plain(YieldOperation::definition(), &results, &[]);
            }
            loops.push(*nested);
            counters.push(block.arguments(e)[0]);
            carried = block.arguments(e)[1..].to_vec();
            e.set_insertion_point(marlstone_ir::InsertionPoint::End(block));
        }
        let place = self.place(e, &counters, &carried);
        let pieces = body(e, &place);
        let updated: Vec<Value> = (pieces.iter().zip(carried))
            .map(|(piece, whole)| e.insert_slice(piece.value, whole, &SliceSpec::of_intervals(&piece.part)))
            .collect();
        e.plain(YieldOperation::definition(), &updated, &[]);
        e.set_insertion_point(start);
        loops
    }

    fn emit_forall(
        &self,
        e: &mut Emitter<'_, 'c>,
        destinations: &[Value],
        body: impl FnOnce(&mut Emitter, &Place) -> Vec<Piece>,
    ) -> Operation {
        let count = self.axes.len();
        let pick = |list: &[Mixed]| self.axes.iter().map(|&axis| list[axis]).collect::<Vec<_>>();
        let (uppers, steps) = match self.tiling.kind {
            LoopKind::Threads => (pick(&self.tiling.sizes), vec![Static(1); count]),
            _ => (pick(&self.domain), pick(&self.steps)),
        };
        let lists = [vec![Static(0); count], uppers, steps];
        let mut attributes: Vec<_> = FORALL_BOUNDS
            .iter()
            .zip(&lists)
            .map(|(field, list)| (field.1, build::numbers(e, &statics(list))))
            .collect();
        attributes.extend(self.tiling.mapping.map(|mapping| ("mapping", mapping)));
        let types: Vec<Type> = destinations.iter().map(|it| it.ty(e)).collect();
        let fields = [&[][..], &dynamics(&lists[1]), &dynamics(&lists[2]), destinations];
        let forall = build::create(e, ForallOperation::definition(), &fields, &types, &attributes);
        let (location, region) = (e.location, forall.regions(e)[0]);
        let arguments = [vec![Type::index(e.context()); count], types].concat();
        let block = region.add_block(e, &arguments, location);
        let arguments = block.arguments(e).to_vec();
        e.within(block, |e| {
            let place = self.place(e, &arguments[..count], &arguments[count..]);
            let pieces = body(e, &place);
            let writes = build::create(e, InParallelOperation::definition(), &[], &[], &[]).regions(e)[0];
            let writes = writes.add_block(e, &[], location);
            e.within(writes, |e| {
                for (piece, &whole) in pieces.iter().zip(&place.destinations) {
                    build::parallel_insert(e, piece.value, whole, &SliceSpec::of_intervals(&piece.part));
                }
            });
        });
        forall
    }
}

/// Replaces an operation by loops over its tiles. With no loop to cut, it stays as it is.
pub fn tile<'c>(operation: Operation, tiling: &Tiling<'c>, ir: &mut Arena<'c>) -> Result<TiledNest> {
    let tiler = Tiler::of(operation, ir)?;
    let axes = tiling.axes(tiler, ir)?;
    if axes.is_empty() {
        return Ok(TiledNest { operation, loops: Vec::new(), slices: Vec::new() });
    }
    let iterators = tiler.iterators(ir);
    let is_race = |&axis: &usize| {
        let is_one_tile = tiling.kind == LoopKind::Threads && tiling.sizes[axis].constant(ir) == Some(1);
        tiling.kind != LoopKind::For && iterators[axis] == IteratorType::Reduction && !is_one_tile
    };
    check(!axes.iter().any(is_race), operation, ir, "has a reduction that parallel tiles would race on")?;
    let e = &mut Emitter::before(ir, operation);
    let grid = Grid::new(e, tiler, tiling, axes);
    let destinations = tiler.destinations(e);
    let mut nest = TiledNest { operation, loops: Vec::new(), slices: Vec::new() };
    nest.loops = grid.emit(e, &destinations, |e, place| {
        let tiled = tiler.tile(e, &place.tile, &place.destinations);
        (nest.operation, nest.slices) = (tiled.operation, tiled.slices);
        let pieces = tiled.values.into_iter().enumerate();
        pieces.map(|(result, value)| Piece { value, part: tiler.written(e, result, &place.tile) }).collect()
    });
    let results = nest.loops[0].results(ir).to_vec();
    operation.replace_with(ir, &results);
    Ok(nest)
}

/// Makes every counter of an `scf.forall` go from zero by one.
pub fn normalize_forall(forall: Operation, ir: &mut Arena) {
    let [lowers, uppers, steps] = FORALL_BOUNDS.map(|list| list.get(forall, ir));
    let e = &mut Emitter::before(ir, forall);
    let counts: Vec<Mixed> = (0..steps.len())
        .map(|at| apply(e, (s(1) - s(0)).ceil_div(s(2)), &[], &[lowers[at], uppers[at], steps[at]]))
        .collect();
    let block = build::body(forall, ir);
    let Some(first) = block.first_operation(ir) else { return };
    for position in 0..steps.len() {
        let counter = block.arguments(ir)[position];
        let uses: Vec<_> = counter.uses(ir).collect();
        let e = &mut Emitter::before(ir, first);
        let scaled = apply(e, s(0) + d(0) * s(1), &[Dynamic(counter)], &[lowers[position], steps[position]]);
        let scaled = e.value(scaled);
        uses.into_iter().for_each(|used| used.operation.set_operand(ir, used.index, scaled));
    }
    let lists = [vec![Static(0); steps.len()], counts, vec![Static(1); steps.len()]];
    FORALL_BOUNDS.into_iter().zip(lists).for_each(|(field, list)| field.set(forall, ir, &list));
}
