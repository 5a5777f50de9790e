//! Moves a reshape past a structured operation by splitting its loops, so that the nests on both sides can be fused.
//!
//! A `tensor.collapse_shape` of an input moves down to the results, and a `tensor.expand_shape` of a result moves up to
//! the operands. Both leave the nest with the higher rank.

use std::ops::Range;

use marlstone_ir::rewrite::{PatternSet, prelude::*};
use marlstone_ir::{AffineExpr, AffineMap, DYNAMIC, DenseArrayAttribute, Dominance};
use marlstone_linalg::{CopyOperation, FillOperation, IndexOperation, TransposeOperation};
use marlstone_lowering::Emitter;
use marlstone_lowering::nest::{Access, accesses, body_operations};
use marlstone_support::editing::statics;
use marlstone_support::{DestinationStyle, Mixed, Structured, indexed_shape, shape_of};
use marlstone_tensor::casts::reshaped;
use marlstone_tensor::{CollapseShapeOperation, ExpandShapeOperation};

use super::operands::rebuild;
use crate::tensor::emit;

/// Adds the patterns that split the loops of a structured operation along a reshape that is the only use of its
/// result, or whose only use it is.
pub fn add_loop_splitting_patterns(patterns: &mut PatternSet) {
    patterns.add(absorb_expansion).add_for_any(absorb_collapse);
}

fn absorb_collapse(operation: Operation, rewriter: &mut Rewriter) -> Matched {
    let nest = Structured::of(operation, rewriter)?;
    (0..nest.inputs(rewriter).len()).find_map(|position| {
        let input = nest.inputs(rewriter)[position];
        let collapse = input.defined_by::<CollapseShapeOperation>(rewriter)?;
        let (source, groups) = (collapse.src(rewriter), collapse.reassociation(rewriter));
        require(input.single_use(rewriter).is_some())?;
        require(can_split(nest, position, &groups, shape_of(source, rewriter), rewriter))?;
        let e = &mut Emitter::before(rewriter, nest);
        let sizes = emit::sizes(e, source);
        let split = SplitLoops::new(e, nest, position, &groups, &sizes);
        split.replace(e, nest, Some((position, source)));
        Some(())
    })
}

fn absorb_expansion(expand: ExpandShapeOperation, rewriter: &mut Rewriter) -> Matched {
    let result = expand.src(rewriter);
    let nest = Structured::of(result.defining_operation(rewriter)?, rewriter)?;
    let position = DestinationStyle::tied_operand(result, rewriter)?.index;
    let groups = expand.reassociation(rewriter);
    let sizes: Vec<Mixed> = expand.output_sizes(rewriter).iter().collect();
    require(nest.results(rewriter).iter().flat_map(|result| result.uses(rewriter)).nth(1).is_none())?;
    require(statics(&sizes) == shape_of(expand.result(rewriter), rewriter))?;
    require(can_split(nest, position, &groups, &statics(&sizes), rewriter))?;
    hoist_before(expand.output_shape(rewriter).to_vec(), *nest, rewriter)?;
    let index = result.index(rewriter);
    let e = &mut Emitter::before(rewriter, nest);
    let split = SplitLoops::new(e, nest, position, &groups, &sizes);
    let expanded = split.replace(e, nest, None).results(e)[index];
    rewriter.replace(expand, &[expanded])
}

/// Moves the plain arithmetic that computes `values` before `anchor`, if it needs nothing that only comes later.
fn hoist_before(values: Vec<Value>, anchor: Operation, ir: &mut Arena) -> Matched {
    let mut dominance = Dominance::new();
    let mut pending = values;
    let mut moved = hashbrown::HashSet::new();
    while let Some(value) = pending.pop() {
        if !dominance.value_dominates(ir, value, anchor) {
            let step = value.defining_operation(ir).filter(|&step| step != anchor)?;
            require(step.parent_block(ir) == anchor.parent_block(ir))?;
            require(
                step.has(ir, Traits::Pure) && step.regions(ir).is_empty()
                    || step.is::<marlstone_tensor::DimOperation>(ir),
            )?;
            if moved.insert(step) {
                pending.extend(step.operands(ir));
            }
        }
    }
    let later = std::iter::successors(anchor.next(ir), |step| step.next(ir));
    let in_order: Vec<Operation> = later.filter(|step| moved.contains(step)).take(moved.len()).collect();
    in_order.into_iter().for_each(|step| step.move_to(ir, InsertionPoint::Before(anchor)));
    Some(())
}

/// Whether every operand can be reshaped as the one at `position` is, to `shape`.
fn can_split(nest: Structured, position: usize, groups: &[Vec<i64>], shape: &[i64], ir: &Arena) -> bool {
    let all = accesses(nest, ir);
    let has_encoding = |ty: Type| ty.cast::<marlstone_ir::RankedTensorType>().is_some_and(|ty| ty.encoding().is_some());
    let is_nested_counter = |step: Operation| step.is::<IndexOperation>(ir) && step.parent_operation(ir) != Some(*nest);
    if groups.is_empty()
        || !nest.is_on_tensors(ir)
        || nest.operand_types(ir).any(has_encoding)
        || nest.walk(ir).any(is_nested_counter)
        || !all.iter().all(|access| access.map.is_projected_permutation())
    {
        return false;
    }
    // A reshape's types must agree on which sizes are dynamic.
    all[position].map.results().iter().zip(groups).all(|(counter, group)| {
        let is_dynamic = group.iter().any(|&axis| shape[axis as usize] == DYNAMIC);
        let mut sizes =
            all.iter().flat_map(|access| access.map.results().iter().zip(indexed_shape(access.operand.ty(ir))));
        sizes.all(|(index, &size)| index != counter || (size == DYNAMIC) == is_dynamic)
    })
}

/// For each loop of a nest, the sizes of the loops that it becomes.
struct SplitLoops(Vec<Vec<Mixed>>);

impl SplitLoops {
    fn new(e: &mut Emitter, nest: Structured, position: usize, groups: &[Vec<i64>], sizes: &[Mixed]) -> Self {
        let ranges = nest.loop_ranges(e);
        let mut loops: Vec<Vec<Mixed>> =
            ranges.into_iter().map(|(operand, axis)| vec![emit::size(e, operand, axis)]).collect();
        let counters = nest.indexing_maps(e)[position].dimension_positions().unwrap_or_default();
        for (counter, group) in counters.into_iter().zip(groups) {
            loops[counter] = group.iter().map(|&axis| sizes[axis as usize]).collect();
        }
        Self(loops)
    }

    fn parts_of(&self, counter: usize) -> Range<usize> {
        let start = self.0[..counter].iter().map(Vec::len).sum();
        start..start + self.0[counter].len()
    }

    fn split_map(&self, map: &AffineMap) -> AffineMap {
        let counters = map.dimension_positions().unwrap_or_default();
        AffineMap::projection(self.0.iter().map(Vec::len).sum(), counters.into_iter().flat_map(|it| self.parts_of(it)))
    }

    /// The groups of the reshape between an operand with this map and its split form.
    fn groups(&self, map: &AffineMap) -> Vec<Vec<i64>> {
        let mut axes = 0..;
        let counters = map.dimension_positions().unwrap_or_default();
        counters.into_iter().map(|counter| axes.by_ref().take(self.0[counter].len()).collect()).collect()
    }

    fn split_operand(&self, e: &mut Emitter, access: &Access) -> Value {
        let counters = access.map.dimension_positions().unwrap_or_default();
        if counters.iter().all(|&counter| self.0[counter].len() == 1) {
            return access.operand;
        }
        let mut sizes = Vec::new();
        for (axis, counter) in counters.into_iter().enumerate() {
            match self.0[counter][..] {
                [size] if statics(&[size])[0] != shape_of(access.operand, e)[axis] => {
                    sizes.push(emit::size(e, access.operand, axis))
                }
                _ => sizes.extend(&self.0[counter]),
            }
        }
        let ty = reshaped(access.operand.ty(e), &statics(&sizes));
        emit::expand_to(e, access.operand, &self.groups(&access.map), &sizes, ty)
    }

    /// Replaces the nest by one with the split loops, and gives that. `given` is an operand that is split already.
    fn replace(&self, e: &mut Emitter, nest: Structured, given: Option<(usize, Value)>) -> Operation {
        let old = accesses(nest, e);
        let mut new = Vec::new();
        for (position, access) in old.iter().enumerate() {
            let operand = match given {
                Some((given_position, operand)) if given_position == position => operand,
                _ => self.split_operand(e, access),
            };
            new.push(Access { operand, map: self.split_map(&access.map) });
        }
        let input_count = nest.inputs(e).len();
        let split = self.emit_nest(e, nest, &new, input_count);
        let mut results = split.results(e).to_vec();
        for (result, output) in results.iter_mut().zip(&old[input_count..]) {
            let ty = output.operand.ty(e);
            if result.ty(e) != ty {
                *result = emit::collapse(e, *result, &self.groups(&output.map), ty);
            }
        }
        nest.replace_with(e, &results);
        split
    }

    /// Fills, copies and transpositions keep their names.
    fn emit_nest(&self, e: &mut Emitter, nest: Structured, operands: &[Access], input_count: usize) -> Operation {
        let (inputs, outputs) = operands.split_at(input_count);
        if nest.is::<FillOperation>(e) || nest.is::<CopyOperation>(e) || nest.is::<TransposeOperation>(e) {
            let copy = e.insert_clone(nest, &mut Mapping::new());
            operands.iter().enumerate().for_each(|(position, access)| copy.set_operand(e, position, access.operand));
            let ty = outputs[0].operand.ty(e);
            copy.results(e)[0].set_type(e, ty);
            if nest.is::<TransposeOperation>(e) {
                let read = inputs[0].map.dimension_positions().unwrap_or_default();
                let permutation =
                    marlstone_support::editing::inverted(&read.iter().map(|&it| it as i64).collect::<Vec<_>>());
                let permutation = DenseArrayAttribute::i64s(e.context(), &permutation);
                copy.set_attribute(e, "permutation", permutation);
            }
            return copy;
        }
        let iterators = nest.iterator_types(e).into_iter().zip(&self.0);
        let iterators = iterators.flat_map(|(iterator, parts)| vec![iterator; parts.len()]).collect();
        let split = rebuild(e, nest, inputs, outputs, iterators);
        for step in body_operations(Structured(split), e) {
            if let Some(index) = step.cast::<IndexOperation>(e) {
                self.recombine_counter(index, e);
            }
        }
        split
    }

    fn recombine_counter(&self, index: IndexOperation, ir: &mut Arena) {
        let counter = index.dim(ir) as usize;
        let parts = self.parts_of(counter);
        let e = &mut Emitter::before(ir, index);
        let inner: Vec<Value> = parts.clone().skip(1).map(|part| e.loop_index(part)).collect();
        let mut whole = Mixed::Dynamic(e.loop_index(parts.start));
        let step = AffineMap::new(2, 1, [AffineExpr::dimension(0) + AffineExpr::dimension(1) * AffineExpr::symbol(0)]);
        for (part, &size) in inner.into_iter().zip(&self.0[counter][1..]) {
            whole = emit::apply_map(e, &step, &[Mixed::Dynamic(part), whole, size]);
        }
        let whole = e.value(whole);
        index.replace_with(ir, &[whole]);
    }
}
