//! Turning a reduction into partial ones, which start from a neutral element, and one that combines them.

use marlstone_arith::FastMath;
use marlstone_bufferization::AllocTensorOperation;
use marlstone_ir::{
    AffineExpr, AffineMap, ApFloat, Arena, DYNAMIC, FloatAttribute, Mapping, Operation, Result, Traits, Value,
    definition::AttributeKind,
};
use marlstone_linalg::{self as linalg, IteratorType, Structured};
use marlstone_lowering::loops::Combiner;
use marlstone_lowering::{Emitter, SliceSpec};
use marlstone_support::Interval;
use marlstone_support::Mixed::{self, Dynamic, Static};
use marlstone_support::editing::statics;
use marlstone_tensor::ExtractSliceOperation;

use super::tile::{Tiler, shift_counters, slice_operands};
use super::tiling::{Grid, LoopKind, Piece, Place, Tiling};
use crate::build::{self, check, refuse};
use crate::indices::{self, apply, d, s};

/// What a reduction became.
#[derive(Clone, Debug)]
pub struct PartialReduction {
    /// For each output, the fill with the neutral element.
    pub fills: Vec<Operation>,
    /// The operation that reduces a part.
    pub partial: Operation,
    /// For each output, the operation that combines the parts.
    pub merges: Vec<Operation>,
    /// The loops over the parts, if it was tiled.
    pub loops: Vec<Operation>,
}

fn combiners(operation: Structured, ir: &Arena) -> Result<Vec<Combiner>> {
    check(operation.is_on_tensors(ir), operation, ir, "does not work on tensors")?;
    let are_narrow = operation
        .outputs(ir)
        .iter()
        .all(|&it| build::element(it, ir).is_float() || build::element(it, ir).bit_width() <= Some(64));
    match Combiner::of_all(operation, ir).filter(|_| are_narrow) {
        Some(combiners) => Ok(combiners),
        None => refuse(operation, ir, "does not reduce by one associative operation"),
    }
}

/// The element that changes nothing, among those that the body's fast-math flags allow.
fn neutral(e: &mut Emitter, operation: Structured, output: usize, combiner: Combiner) -> Value {
    let ty = build::element(operation.outputs(e)[output], e);
    let flags = operation.body(e).operations(e).filter_map(|it| it.attribute(e, "fastmath").and_then(FastMath::decode));
    let flags = flags.fold(FastMath::NONE, |all, flags| all | flags);
    let extreme = |e: &mut Emitter, is_negative: bool| match ty
        .float_format()
        .filter(|_| flags.contains(FastMath::NO_INFINITIES))
    {
        Some(format) => {
            let value = FloatAttribute::from_value(e.context(), ApFloat::largest(format, is_negative));
            e.constant(value)
        }
        None => {
            let ty = build::element(operation.outputs(e)[output], e);
            e.float(ty, if is_negative { f64::NEG_INFINITY } else { f64::INFINITY })
        }
    };
    let greatest = i64::MAX >> (64 - ty.bit_width().unwrap_or(64).clamp(1, 64));
    match combiner {
        Combiner::AddF => e.float(ty, 0.0),
        Combiner::MulF => e.float(ty, 1.0),
        Combiner::MinNumF if !flags.contains(FastMath::NO_NANS) => e.float(ty, f64::NAN),
        Combiner::MaxNumF if !flags.contains(FastMath::NO_NANS) => e.float(ty, -f64::NAN),
        Combiner::MinimumF | Combiner::MinNumF => extreme(e, false),
        Combiner::MaximumF | Combiner::MaxNumF => extreme(e, true),
        Combiner::AddI | Combiner::OrI | Combiner::XOrI | Combiner::MaxUI => e.integer(ty, 0),
        Combiner::MulI => e.integer(ty, 1),
        Combiner::AndI | Combiner::MinUI => e.integer(ty, -1),
        Combiner::MinSI => e.integer(ty, greatest),
        Combiner::MaxSI => e.integer(ty, !greatest),
    }
}

/// Combines two elements. Where the body's own operation can do that, its flags are kept.
fn combine(e: &mut Emitter, operation: Structured, output: usize, combiner: Combiner, elements: &[Value]) -> Value {
    let own = operation.yielded_values(e)[output].defining_operation(e);
    let Some(own) = own.filter(|it| it.has(e, Traits::Commutative) && it.operands(e).len() == 2) else {
        return combiner.combine(e, elements[0], elements[1]);
    };
    let copy = e.insert_clone(own, &mut Mapping::new());
    copy.set_operands(e, elements);
    build::result(copy, e)
}

/// How [`split_reduction`] cuts.
#[derive(Clone, Copy, Debug)]
pub struct ReductionSplit {
    /// The number of partial results.
    pub factor: i64,
    /// Where their dimension goes in the intermediate tensor.
    pub position: usize,
    /// Whether neighbouring elements go to different partial results.
    pub is_interleaved: bool,
    /// Whether the intermediate tensor is a `bufferization.alloc_tensor`.
    pub allocates: bool,
}

/// Gives an operation's one reduction loop a parallel loop beside it, by reshaping the inputs.
pub fn split_reduction(operation: Structured, split: ReductionSplit, ir: &mut Arena) -> Result<PartialReduction> {
    let [combiner] = combiners(operation, ir)?[..] else { return refuse(operation, ir, "has several outputs") };
    let (mut iterators, maps) = (operation.iterator_types(ir), operation.indexing_maps(ir));
    let reductions: Vec<usize> =
        (0..iterators.len()).filter(|&axis| iterators[axis] == IteratorType::Reduction).collect();
    let [reduced] = reductions[..] else { return refuse(operation, ir, "needs exactly one reduction loop") };
    let (length, output) = (operation.static_loop_ranges(ir)[reduced], operation.outputs(ir)[0]);
    check(
        split.factor > 1 && length != DYNAMIC && length % split.factor == 0,
        operation,
        ir,
        "needs a split factor above 1 that divides its reduction",
    )?;
    check(split.position <= build::shape(output, ir).len(), operation, ir, "has no such place for the new dimension")?;
    let is_plain = maps.iter().all(AffineMap::is_projected_permutation) && build::counters(operation, ir).is_empty();
    check(is_plain, operation, ir, "computes with the indices of its loops")?;
    let new_axis = if split.is_interleaved { reduced + 1 } else { split.position.min(iterators.len()) };
    let moved = |axis: usize| if axis < new_axis { axis } else { axis + 1 };
    iterators.insert(new_axis, IteratorType::Parallel);

    let e = &mut Emitter::before(ir, operation);
    let (mut inputs, mut new_maps) = (operation.inputs(e).to_vec(), Vec::new());
    for (input, map) in inputs.iter_mut().zip(&maps) {
        let old_axes = map.dimension_positions().unwrap_or_default();
        let mut axes: Vec<usize> = old_axes.iter().map(|&axis| moved(axis)).collect();
        if let Some(position) = old_axes.iter().position(|&axis| axis == reduced) {
            let mut sizes = indices::sizes(e, *input);
            let inserted = position + usize::from(split.is_interleaved);
            sizes[position] = Static(length / split.factor);
            sizes.insert(inserted, Static(split.factor));
            axes.insert(inserted, new_axis);
            let group = |at: usize| {
                (at + usize::from(at > position)..=at + usize::from(at >= position)).map(|it| it as i64).collect()
            };
            *input = build::expand(e, *input, (0..old_axes.len()).map(group).collect(), &sizes);
        }
        new_maps.push(AffineMap::projection(iterators.len(), axes));
    }
    let mut axes: Vec<usize> = maps[inputs.len()].dimension_positions().into_iter().flatten().map(moved).collect();
    axes.insert(split.position, new_axis);
    new_maps.push(AffineMap::projection(iterators.len(), axes));
    let nest = PartialNest { inputs, maps: new_maps, iterators, count: split.factor };
    replace_by_parts(e, operation, combiner, split, nest)
}

/// As [`split_reduction`], but the inputs keep their shapes, and their indices are computed from both loops. Each partial
/// result has `factor` terms.
pub fn split_reduction_by_scaling(
    operation: Structured,
    split: ReductionSplit,
    ir: &mut Arena,
) -> Result<PartialReduction> {
    let [combiner] = combiners(operation, ir)?[..] else { return refuse(operation, ir, "has several outputs") };
    let (mut iterators, mut maps) = (operation.iterator_types(ir), operation.indexing_maps(ir));
    let Some(reduced) = iterators.iter().position(|&it| it == IteratorType::Reduction) else {
        return refuse(operation, ir, "has no reduction loop");
    };
    let (length, output_map) = (operation.static_loop_ranges(ir)[reduced], maps.remove(maps.len() - 1));
    let divides = split.factor > 1 && length != DYNAMIC && length % split.factor == 0;
    check(
        divides && !split.is_interleaved,
        operation,
        ir,
        "needs a split factor above 1 that divides its reduction, and no `inner_parallel`",
    )?;
    check(split.position <= output_map.result_count(), operation, ir, "has no such place for the new dimension")?;
    check(build::counters(operation, ir).is_empty(), operation, ir, "computes with the indices of its loops")?;
    let counter = |axis: usize| match axis.cmp(&reduced) {
        std::cmp::Ordering::Less => d(axis),
        std::cmp::Ordering::Equal => d(axis) * split.factor + d(axis + 1),
        std::cmp::Ordering::Greater => d(axis + 1),
    };
    let counters: Vec<AffineExpr> = (0..iterators.len()).map(counter).collect();
    iterators.insert(reduced, IteratorType::Parallel);
    let scaled =
        |map: &AffineMap| map.results().iter().map(|it| it.replace_variables(&counters, &[])).collect::<Vec<_>>();
    let mut written = scaled(&output_map);
    written.insert(split.position, d(reduced));
    let results = maps.iter().map(scaled).chain([vec![d(reduced), d(reduced + 1)], written]);
    let maps = results.map(|results| AffineMap::new(iterators.len(), 0, results)).collect();

    let e = &mut Emitter::before(ir, operation);
    let (count, inputs) = (length / split.factor, operation.inputs(e).to_vec());
    replace_by_parts(e, operation, combiner, split, PartialNest { inputs, maps, iterators, count })
}

/// The loops that compute `count` partial results.
struct PartialNest {
    inputs: Vec<Value>,
    /// Where the indices are scaled, there is one more before the last, for the two loops that the reduction became.
    maps: Vec<AffineMap>,
    iterators: Vec<IteratorType>,
    count: i64,
}

fn replace_by_parts(
    e: &mut Emitter,
    operation: Structured,
    combiner: Combiner,
    split: ReductionSplit,
    nest: PartialNest,
) -> Result<PartialReduction> {
    let PartialNest { mut inputs, maps: new_maps, iterators, count } = nest;
    let output = operation.outputs(e)[0];
    let mut sizes = indices::sizes(e, output);
    sizes.insert(split.position, Static(count));
    let element = build::element(output, e);
    let storage = if split.allocates {
        let ty = build::tensor_like(output, &statics(&sizes), e);
        let dynamic_sizes = marlstone_support::editing::dynamics(&sizes);
        build::result(build::create(e, AllocTensorOperation::definition(), &[&dynamic_sizes], &[ty], &[]), e)
    } else {
        e.empty(&sizes, element)
    };
    let start = neutral(e, operation, 0, combiner);
    let fill = build::fill(e, start, storage)?;
    let filled = build::result(fill, e);
    let (body, own) = (operation.body(e), operation.inputs(e).len());
    if new_maps.len() > own + 1 {
        // No operand gives the length of the inner loop, so a tensor that is never read does.
        let bit = marlstone_ir::Type::integer(e.context(), 1);
        inputs.push(e.empty(&[Static(count), Static(split.factor)], bit));
    }
    let partial = e.generic([&inputs, &[filled]], new_maps, iterators, |e, elements| {
        e.inline_copy(body, &[&elements[..own], &elements[inputs.len()..]].concat())
    });

    let rank = sizes.len();
    let mut iterators = vec![IteratorType::Parallel; rank];
    iterators[split.position] = IteratorType::Reduction;
    let maps =
        vec![AffineMap::identity(rank), AffineMap::projection(rank, (0..rank).filter(|&axis| axis != split.position))];
    let parts = build::result(partial, e);
    let merge = e.generic([&[parts], &[output]], maps, iterators, |e, elements| {
        vec![combine(e, operation, 0, combiner, elements)]
    });
    let merged = build::result(merge, e);
    operation.replace_with(e, &[merged]);
    Ok(PartialReduction { fills: vec![fill], partial, merges: vec![merge], loops: Vec::new() })
}

/// The loops of a tiled reduction. Each partial result has the output's dimensions and then one for each reduced loop.
struct PartialTiling<'c> {
    operation: Structured,
    grid: Grid<'c>,
    reduced: Vec<usize>,
}

impl PartialTiling<'_> {
    fn output_map(&self, output: usize, ir: &Arena) -> AffineMap {
        self.operation.indexing_maps(ir).swap_remove(self.operation.inputs(ir).len() + output)
    }

    /// The part of a partial result that the output's own dimensions take in a tile.
    fn kept_part(&self, e: &mut Emitter, output: usize, tile: &[Interval]) -> Vec<Interval> {
        let (value, map) = (self.operation.outputs(e)[output], self.output_map(output, e));
        let interval = |(axis, index): (usize, &AffineExpr)| match index.as_dimension() {
            Some(position) => tile[position],
            None => Interval { offset: Static(0), size: indices::size(e, value, axis) },
        };
        map.results().iter().enumerate().map(interval).collect()
    }

    fn partial_sizes(&self, e: &mut Emitter, output: usize) -> Vec<Mixed> {
        let Grid { domain, steps, tiling, .. } = &self.grid;
        let mut sizes: Vec<Mixed> =
            self.kept_part(e, output, &build::from_zero(domain)).iter().map(|it| it.size).collect();
        for &axis in &self.reduced {
            sizes.push(match tiling.kind {
                LoopKind::For => steps[axis],
                LoopKind::Threads => tiling.sizes[axis],
                LoopKind::Forall => apply(e, s(0).ceil_div(s(1)), &[], &[domain[axis], steps[axis]]),
            });
        }
        sizes
    }

    /// A sequential tile adds into a whole row of partial results, and a parallel one reduces into its own.
    fn emit_tile(&self, e: &mut Emitter, place: &Place) -> (Operation, Vec<Piece>) {
        let (operation, kind) = (self.operation, self.grid.tiling.kind);
        let mut slots = Vec::new();
        for &axis in &self.reduced {
            let counter =
                place.counters[self.grid.axes.iter().position(|&it| it == axis).expect("a reduced loop is cut")];
            slots.push(match kind {
                LoopKind::For => Interval { offset: Static(0), size: place.tile[axis].size },
                LoopKind::Threads => Interval { offset: Dynamic(counter), size: Static(1) },
                LoopKind::Forall => Interval {
                    offset: apply(e, s(0).floor_div(s(1)), &[], &[Dynamic(counter), self.grid.steps[axis]]),
                    size: Static(1),
                },
            });
        }
        let inputs = operation.inputs(e).to_vec();
        let inputs = slice_operands(e, operation, &inputs, &place.tile);
        let (mut outputs, mut parts) = (Vec::new(), Vec::new());
        for (output, &whole) in place.destinations.iter().enumerate() {
            let part = [self.kept_part(e, output, &place.tile), slots.clone()].concat();
            let spec = SliceSpec::of_intervals(&part);
            let rank = part.len() - if kind == LoopKind::For { 0 } else { slots.len() };
            let ty = build::tensor_like(whole, &statics(&spec.0[1][..rank]), e);
            outputs.push(e.sliced(ExtractSliceOperation::definition(), &[whole], &spec, ty));
            parts.push(part);
        }
        let partial = if kind == LoopKind::For {
            let (mut maps, mut iterators) = (operation.indexing_maps(e), operation.iterator_types(e));
            for map in &mut maps[inputs.len()..] {
                *map = map.with_results(map.results().iter().cloned().chain(self.reduced.iter().map(|&axis| d(axis))));
            }
            self.reduced.iter().for_each(|&axis| iterators[axis] = IteratorType::Parallel);
            build::generic_like(e, operation, [&inputs, &outputs], maps, iterators)
        } else {
            build::copy_onto(e, *operation, &[inputs, outputs].concat())
        };
        shift_counters(e, Structured(partial), &place.tile);
        (partial, partial.results(e).iter().zip(parts).map(|(&value, part)| Piece { value, part }).collect())
    }
}

/// Tiles an operation so that the tiles of the loops in `reduced` add into separate partial results. If it is empty,
/// those are all the reduction loops that are cut.
pub fn tile_reduction<'c>(
    operation: Structured,
    tiling: &Tiling<'c>,
    reduced: &[usize],
    ir: &mut Arena<'c>,
) -> Result<PartialReduction> {
    let (tiler, combiners) = (Tiler::of(*operation, ir)?, combiners(operation, ir)?);
    let (axes, iterators) = (tiling.axes(tiler, ir)?, operation.iterator_types(ir));
    let cut: Vec<usize> = axes.iter().copied().filter(|&axis| iterators[axis] == IteratorType::Reduction).collect();
    let mut chosen: Vec<usize> =
        cut.iter().copied().filter(|axis| reduced.is_empty() || reduced.contains(axis)).collect();
    chosen.sort_by_key(|axis| reduced.iter().position(|it| it == axis));
    check(!chosen.is_empty(), operation, ir, "has no tiled reduction loop")?;
    check(
        tiling.kind == LoopKind::For || chosen.len() == cut.len(),
        operation,
        ir,
        "has a reduction that parallel tiles would race on",
    )?;
    let maps = operation.indexing_maps(ir).split_off(operation.inputs(ir).len());
    let are_plain = maps.iter().all(AffineMap::is_projected_permutation_with_zeros);
    check(are_plain, operation, ir, "computes the indices of an output")?;

    let e = &mut Emitter::before(ir, operation);
    let plan = PartialTiling { operation, grid: Grid::new(e, tiler, tiling, axes), reduced: chosen };
    let outputs = operation.outputs(e).to_vec();
    let mut fills = Vec::new();
    for (output, &value) in outputs.iter().enumerate() {
        let (sizes, element) = (plan.partial_sizes(e, output), build::element(value, e));
        let storage = e.empty(&sizes, element);
        let start = neutral(e, operation, output, combiners[output]);
        fills.push(build::fill(e, start, storage)?);
    }
    let starts: Vec<Value> = fills.iter().map(|&fill| build::result(fill, e)).collect();
    let mut partial = *operation;
    let loops = plan.grid.emit(e, &starts, |e, place| {
        let pieces;
        (partial, pieces) = plan.emit_tile(e, place);
        pieces
    });
    let mut merges = Vec::new();
    for (output, &value) in outputs.iter().enumerate() {
        let (parts, rank) = (loops[0].results(e)[output], build::shape(value, e).len() as i64);
        let dimensions = build::numbers(e, &(rank..rank + plan.reduced.len() as i64).collect::<Vec<_>>());
        let (ty, element) = (value.ty(e), build::element(value, e));
        let merge = build::create(
            e,
            linalg::ReduceOperation::definition(),
            &[&[parts], &[value]],
            &[ty],
            &[("dimensions", dimensions)],
        );
        let region = merge.regions(e)[0];
        e.fill_region::<linalg::YieldOperation>(region, &[element, element], |e, elements| {
            vec![combine(e, operation, output, combiners[output], elements)]
        });
        merges.push(merge);
    }
    let results: Vec<Value> = merges.iter().map(|&merge| build::result(merge, ir)).collect();
    operation.replace_with(ir, &results);
    Ok(PartialReduction { fills, partial, merges, loops })
}
