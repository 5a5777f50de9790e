//! Takes loops that run once, and dimensions of size 1, out of `linalg.generic` and `tensor.pad`.
//!
//! Each operation is rewritten on its own, between reshapes or slices that keep the types around it. Clean-up patterns
//! then cancel those between neighbours.

use marlstone_ir::pass::{Transform, TypedOption};
use marlstone_ir::rewrite::{PatternSet, apply_greedily, prelude::*};
use marlstone_ir::{AffineExpr, AffineMap, Context, MemRefType, RankedTensorType, Result};
use marlstone_linalg::{FILL_PATTERNS, GenericOperation, IndexOperation};
use marlstone_lowering::Emitter;
use marlstone_lowering::nest::{Access, accesses, is_well_formed};
use marlstone_memref::{self as memref, layout::subview_type};
use marlstone_support::editing::{ListField, statics};
use marlstone_support::{Mixed, MixedList, Slice, Structured, indexed_shape, shape_of};
use marlstone_tensor::casts::reshaped;
use marlstone_tensor::{self as tensor, EMPTY_PATTERNS, PadOperation, constant_padding};

use super::operands::{move_read_outputs_to_inputs, rebuild};
use super::unit_slices;
use crate::tensor::{add_empty_folding_patterns, add_result_size_patterns, emit};

/// `linalg-fold-unit-extent-dims`.
#[derive(Clone, Copy, Debug, Default)]
pub struct FoldUnitExtentDims {
    /// Whether ranks change by slices and insertions, and not by reshapes.
    pub use_rank_reducing_slices: bool,
}

impl Transform for FoldUnitExtentDims {
    const NAME: &str = "linalg-fold-unit-extent-dims";
    const SUMMARY: &str = "Take dimensions of size 1 out of linalg.generic and tensor.pad";
    const IS_LOCAL: bool = true;
    const OPTIONS: &[TypedOption<Self>] =
        &[TypedOption::new("use-rank-reducing-slices", "Change ranks by slices, not by reshapes", |it| {
            &mut it.use_rank_reducing_slices
        })];

    fn run(&self, root: Operation, ir: &mut Arena) -> Result<()> {
        let mut dropping = PatternSet::new();
        self.add_dropping_patterns(&mut dropping);
        for operation in root.walk_post_order(ir).filter(|&it| it != root).collect::<Vec<_>>() {
            dropping.apply(operation, &mut Rewriter::before(ir, operation));
        }
        let mut cleanup = PatternSet::new();
        cleanup.add(move_read_outputs_to_inputs);
        self.add_cleanup_patterns(&mut cleanup, ir.context());
        apply_greedily(root, ir, &cleanup);
        Ok(())
    }
}

impl FoldUnitExtentDims {
    /// Adds the patterns that drop the dimensions.
    pub fn add_dropping_patterns(self, patterns: &mut PatternSet) {
        patterns.add(move |generic, rewriter| self.drop_from_generic(generic, rewriter));
        patterns.add(move |pad, rewriter| self.drop_from_pad(pad, rewriter));
    }

    /// Adds the patterns that simplify the reshapes or slices that dropping leaves.
    pub fn add_cleanup_patterns(self, patterns: &mut PatternSet, context: &Context) {
        if !self.use_rank_reducing_slices {
            unit_slices::add_patterns(patterns);
            patterns.add_canonicalization_of(context, tensor::CollapseShapeOperation::definition());
            patterns.add_canonicalization_of(context, tensor::ExpandShapeOperation::definition());
        }
        patterns.add_all(FILL_PATTERNS).add_all(EMPTY_PATTERNS);
        add_empty_folding_patterns(patterns, false);
        add_result_size_patterns(patterns);
    }

    fn drop_from_generic(self, generic: GenericOperation, rewriter: &mut Rewriter) -> Matched {
        let structured = Structured::of(generic, rewriter)?;
        let runs_once: Vec<bool> = structured.static_loop_ranges(rewriter).iter().map(|&size| size == 1).collect();
        let mut counters = Vec::new();
        let mut iterators = Vec::new();
        for (&is_dropped, iterator) in runs_once.iter().zip(structured.iterator_types(rewriter)) {
            counters.push(if is_dropped { AffineExpr::constant(0) } else { AffineExpr::dimension(iterators.len()) });
            iterators.extend((!is_dropped).then_some(iterator));
        }
        let old = accesses(structured, rewriter);
        let reduce = |access: &Access| reduce_access(access, &counters, iterators.len(), rewriter);
        let (maps, units): (Vec<AffineMap>, Vec<Vec<bool>>) = old.iter().map(reduce).unzip();
        require(old.iter().zip(&maps).any(|(access, map)| access.map != *map))?;
        require(marlstone_support::range_sources(&maps, iterators.len()).iter().all(Option::is_some))?;
        let can_shrink = |(access, units): (&Access, &Vec<bool>)| {
            !units.contains(&true) || has_plain_layout(access.operand.ty(rewriter))
        };
        require(old.iter().zip(&units).all(can_shrink) && is_well_formed(old.iter(), rewriter))?;

        let e = &mut Emitter::before(rewriter, generic);
        let mut new = Vec::new();
        for ((access, map), units) in old.iter().zip(maps).zip(&units) {
            new.push(Access { operand: self.shrink(e, access.operand, units), map });
        }
        let input_count = structured.inputs(e).len();
        let (inputs, outputs) = new.split_at(input_count);
        let reduced = rebuild(e, structured, inputs, outputs, iterators);
        renumber_counters(reduced, &counters, e);
        let mut reduced_results = reduced.results(e).to_vec().into_iter();
        let mut results = Vec::new();
        for (access, units) in old.iter().zip(&units).skip(input_count) {
            if access.operand.ty(e).is_tensor() {
                results.push(self.restore(e, reduced_results.next()?, access.operand, units));
            }
        }
        rewriter.replace(generic, &results)
    }

    fn drop_from_pad(self, pad: PadOperation, rewriter: &mut Rewriter) -> Matched {
        const SIDES: [ListField; 2] = [ListField("low", "static_low"), ListField("high", "static_high")];
        let padding = constant_padding(pad, rewriter)?;
        let (source, result) = (pad.source(rewriter), pad.result(rewriter));
        require(has_plain_layout(source.ty(rewriter)))?;
        let sides = SIDES.map(|side| side.resolved(*pad, rewriter));
        let is_unit = |axis: usize| {
            [source, result].iter().all(|&tensor| shape_of(tensor, rewriter)[axis] == 1)
                && sides.iter().all(|side| side[axis].constant(rewriter) == Some(0))
        };
        let units: Vec<bool> = (0..sides[0].len()).map(is_unit).collect();
        require(units.contains(&true))?;

        let e = &mut Emitter::before(rewriter, pad);
        if let Some(inner) = padding.defining_operation(e).filter(|&constant| pad.contains(e, constant)) {
            inner.move_to(e, InsertionPoint::Before(*pad));
        }
        let source = self.shrink(e, source, &units);
        let ty = reshaped(result.ty(e), &without(shape_of(result, e), &units));
        let builder = PadOperation::builder(e.location).source(source).static_low(&[]).static_high(&[]);
        let reduced = builder.nofold(pad.nofold(e)).result(ty).build(e);
        for (field, side) in SIDES.into_iter().zip(&sides) {
            field.set(*reduced, e, &without(side, &units));
        }
        let indices = vec![Type::index(e.context()); shape_of(source, e).len()];
        let region = reduced.region(e);
        e.fill_region::<tensor::YieldOperation>(region, &indices, |_, _| vec![padding]);
        let reduced = reduced.result(e);
        let mut destination = result;
        if self.use_rank_reducing_slices {
            let mut kept = emit::sizes(e, reduced).into_iter();
            let sizes = units.iter().filter_map(|&is_unit| if is_unit { Some(Mixed::Static(1)) } else { kept.next() });
            destination = e.empty(&sizes.collect::<Vec<_>>(), ty.element_type_or_self());
        }
        let restored = self.restore(e, reduced, destination, &units);
        rewriter.replace(pad, &[restored])
    }

    /// A tensor or memref without the dimensions that `units` marks.
    fn shrink(self, e: &mut Emitter, value: Value, units: &[bool]) -> Value {
        if !units.contains(&true) {
            return value;
        }
        let ty = value.ty(e);
        let shape = without(shape_of(value, e), units);
        if !self.use_rank_reducing_slices {
            return emit::collapse(e, value, &groups_around(units), reshaped(ty, &shape));
        }
        let slice = emit::whole_slice(e, value);
        let Some(buffer) = ty.cast::<MemRefType>() else {
            return e.sliced(tensor::ExtractSliceOperation::definition(), &[value], &slice, reshaped(ty, &shape));
        };
        let lists = slice.0.each_ref().map(|list| statics(list));
        let [offsets, sizes, strides] = lists.each_ref().map(|list| MixedList::new(list, &[]));
        let layout = subview_type(buffer, Slice { offsets, sizes, strides }).and_then(MemRefType::strides_and_offset);
        let (strides, offset) = layout.expect("a memref with the identity layout is strided");
        let layout = marlstone_ir::StridedLayoutAttribute::new(e.context(), offset, &without(&strides, units));
        let ty = MemRefType::new(&shape, buffer.element_type(), Some(layout.into()), buffer.memory_space());
        e.sliced(memref::SubViewOperation::definition(), &[value], &slice, *ty)
    }

    /// Gives a tensor the dimensions of `original` back.
    fn restore(self, e: &mut Emitter, reduced: Value, original: Value, units: &[bool]) -> Value {
        let ty = original.ty(e);
        if !units.contains(&true) {
            reduced
        } else if self.use_rank_reducing_slices {
            let slice = emit::whole_slice(e, original);
            let inserted = e.insert_slice(reduced, original, &slice);
            emit::fold_value(e, inserted)
        } else {
            emit::expand(e, reduced, &groups_around(units), ty)
        }
    }
}

/// Whether a tensor has no encoding, or a memref the identity layout.
fn has_plain_layout(ty: Type) -> bool {
    ty.cast::<RankedTensorType>().is_some_and(|tensor| tensor.encoding().is_none())
        || ty.cast::<MemRefType>().is_some_and(MemRefType::has_identity_layout)
}

/// An operand's map in the new loops, and which of its dimensions go.
fn reduce_access(access: &Access, counters: &[AffineExpr], loop_count: usize, ir: &Arena) -> (AffineMap, Vec<bool>) {
    let ty = access.operand.ty(ir);
    let indices: Vec<AffineExpr> = access.map.results().iter().map(|it| it.replace_variables(counters, &[])).collect();
    let is_unit = |(index, &size): (&AffineExpr, &i64)| size == 1 && index.as_constant() == Some(0);
    let units: Vec<bool> = indices.iter().zip(indexed_shape(ty)).map(is_unit).collect();
    (AffineMap::new(loop_count, 0, without(&indices, &units)), units)
}

fn without<T: Clone>(items: &[T], units: &[bool]) -> Vec<T> {
    items.iter().zip(units).filter(|(_, is_unit)| !**is_unit).map(|(item, _)| item.clone()).collect()
}

/// The groups of a reshape in which each marked dimension joins the one before it, or the first that stays.
fn groups_around(units: &[bool]) -> Vec<Vec<i64>> {
    let mut groups: Vec<Vec<i64>> = Vec::new();
    for (axis, &is_unit) in (0..).zip(units) {
        match groups.last_mut() {
            Some(group) if is_unit => group.push(axis),
            Some(_) => groups.push(vec![axis]),
            None if is_unit => {}
            None => groups.push((0..=axis).collect()),
        }
    }
    groups
}

fn renumber_counters(nest: Operation, counters: &[AffineExpr], ir: &mut Arena) {
    let is_own = |index: &IndexOperation| index.parent_operation(ir) == Some(nest);
    for index in nest.walk(ir).filter_map(|operation| operation.cast(ir)).filter(is_own).collect::<Vec<_>>() {
        match counters[index.dim(ir) as usize].as_dimension() {
            Some(position) => index.set_dim(ir, position as i64),
            None => {
                let zero = Emitter::before(ir, index).index(0);
                index.replace_with(ir, &[zero]);
            }
        }
    }
}
