//! Taking dimensions of size 1 out of vectors.

use marlstone_ir::definition::AttributeKind;
use marlstone_ir::kinds::{ArrayOf, Bool, I64};
use marlstone_ir::rewrite::{Matched, PatternSet, Rewriter, require};
use marlstone_ir::{AffineMapAttribute, Arena, Operation, Traits, Type, Value};
use marlstone_lowering::Emitter;
use marlstone_scf::ForOperation;
use marlstone_support::Mixed;
use marlstone_support::editing::{ListField, set_values};
use marlstone_vector::{
    ConstantMaskOperation, ExtractStridedSliceOperation, InsertOperation, InsertStridedSliceOperation, Transfer,
    TransferReadOperation, TransposeOperation,
};

use super::masks::constant_mask;
use super::shapes::{Dimension, dimensions, part_type, reshape, with_dimensions};
use super::{broadcast, contractions, extract, is_masked, retyped, transpose};
use crate::build;

/// Drops the leading dimensions of size 1 from elementwise operations, contractions, insertions, strided slices,
/// constant masks, and transfers that stay in bounds along them.
pub fn add_leading_unit_patterns(patterns: &mut PatternSet) {
    patterns.add(contractions::drop_leading_unit).add(narrow_constant_mask);
    patterns.add(narrow_insertion).add(narrow_strided_extraction).add(narrow_strided_insertion);
    patterns.add_for_any(narrow_transfer).add_for_any(|operation, rewriter| {
        let ty = elementwise_type(operation, rewriter)?;
        let count = leading_units(ty)?;
        let e = &mut Emitter::before(rewriter, operation);
        let narrow = on_narrowed(e, operation, part_type(ty, count), |e, value| extract(e, value, &vec![0; count]));
        replace_by_broadcast(operation, narrow, rewriter)
    });
}

/// Drops every dimension of size 1 from elementwise operations, transpositions and the vectors that an `scf.for`
/// carries, by changes of shape around them.
pub fn add_unit_reshaping_patterns(patterns: &mut PatternSet) {
    patterns.add(squeeze_transposition).add(squeeze_carried).add_for_any(|operation, rewriter| {
        let ty = elementwise_type(operation, rewriter)?;
        let narrow_type = squeezed_type(ty)?;
        let e = &mut Emitter::before(rewriter, operation);
        let narrow = on_narrowed(e, operation, narrow_type, squeeze);
        let value = reshape(e, build::result(narrow, e), ty);
        rewriter.replace(operation, &[value])
    });
}

/// The type without its dimensions of size 1, if any can go. One dimension always stays.
fn squeezed_type(ty: Type<'_>) -> Option<Type<'_>> {
    let all = dimensions(ty);
    let mut kept: Vec<Dimension> = all.iter().copied().filter(|&it| it != Dimension::UNIT).collect();
    kept.resize(kept.len().max(1), Dimension::UNIT);
    (kept.len() < all.len()).then(|| with_dimensions(ty, &kept))
}

fn squeeze(e: &mut Emitter, value: Value) -> Value {
    squeezed_type(value.ty(e)).map_or(value, |ty| reshape(e, value, ty))
}

fn squeeze_transposition(transposition: TransposeOperation, rewriter: &mut Rewriter) -> Matched {
    let (source, ty) = (transposition.vector(rewriter), transposition.result(rewriter).ty(rewriter));
    squeezed_type(ty)?;
    let all = dimensions(source.ty(rewriter));
    let kept: Vec<i64> = (0..).zip(all).filter(|&(_, it)| it != Dimension::UNIT).map(|(axis, _)| axis).collect();
    let renumbered = |axis: &i64| kept.binary_search(axis).ok().map(|position| position as i64);
    let order: Vec<i64> = transposition.permutation(rewriter).iter().filter_map(renumbered).collect();
    let e = &mut Emitter::before(rewriter, transposition);
    let narrow = squeeze(e, source);
    let transposed = transpose(e, narrow, &order);
    let value = reshape(e, transposed, ty);
    rewriter.replace(transposition, &[value])
}

fn squeeze_carried(around: ForOperation, rewriter: &mut Rewriter) -> Matched {
    let mut types = around.result_types(rewriter).enumerate();
    let (position, narrow_type) = types.find_map(|(position, ty)| Some((position, squeezed_type(ty)?)))?;
    drop(types);
    let block = build::body(*around, rewriter);
    let (first, end) = (block.first_operation(rewriter)?, block.terminator(rewriter)?);
    for (user, index) in [(*around, 3 + position), (end, position)] {
        let value = user.operands(rewriter)[index];
        let narrow = reshape(&mut Emitter::before(rewriter, user), value, narrow_type);
        user.set_operand(rewriter, index, narrow);
    }
    let first = block.first_operation(rewriter).unwrap_or(first);
    let (carried, result) = (block.arguments(rewriter)[1 + position], around.results(rewriter)[position]);
    narrow_in_place(&mut Emitter::before(rewriter, first), carried, narrow_type, reshape);
    narrow_in_place(&mut build::after(rewriter, *around), result, narrow_type, reshape);
    Some(())
}

/// Changes the type of a value, and has its users take what `widen` makes of it.
fn narrow_in_place<'c>(
    e: &mut Emitter<'_, 'c>,
    value: Value,
    ty: Type<'c>,
    widen: fn(&mut Emitter<'_, 'c>, Value, Type<'c>) -> Value,
) {
    let (uses, wide_type) = (value.uses(e).collect::<Vec<_>>(), value.ty(e));
    value.set_type(e, ty);
    let widened = widen(e, value, wide_type);
    uses.into_iter().for_each(|used| used.operation.set_operand(e, used.index, widened));
}

fn elementwise_type<'c>(operation: Operation, ir: &Arena<'c>) -> Option<Type<'c>> {
    require(operation.has(ir, Traits::Elementwise) && operation.results(ir).len() == 1 && !is_masked(operation, ir))?;
    Some(build::result(operation, ir).ty(ir))
}

/// How many leading dimensions can go, if any. The last one always stays.
fn leading_units(ty: Type) -> Option<usize> {
    Some(dimensions(ty).split_last()?.1.iter().take_while(|&&it| it == Dimension::UNIT).count()).filter(|&it| it > 0)
}

/// A copy of an operation, on what `narrow` makes of each of its vectors.
fn on_narrowed<'c>(
    e: &mut Emitter<'_, 'c>,
    operation: Operation,
    ty: Type<'c>,
    narrow: impl Fn(&mut Emitter<'_, 'c>, Value) -> Value,
) -> Operation {
    let mut operands = operation.operands(e).to_vec();
    for operand in &mut operands {
        if operand.ty(e).is_vector() {
            *operand = narrow(e, *operand);
        }
    }
    retyped(e, operation, &operands, &[ty])
}

fn without_leading_units(e: &mut Emitter, value: Value) -> Value {
    leading_units(value.ty(e)).map_or(value, |count| extract(e, value, &vec![0; count]))
}

fn replace_by_broadcast(operation: Operation, narrow: Operation, rewriter: &mut Rewriter) -> Matched {
    let (value, ty) = (build::result(narrow, rewriter), build::result(operation, rewriter).ty(rewriter));
    let value = broadcast(&mut Emitter::before(rewriter, operation), value, ty);
    rewriter.replace(operation, &[value])
}

/// Drops the first entries of a list of offsets, sizes or strides.
fn shorten(operation: Operation, name: &str, count: usize, ir: &mut Arena) {
    let numbers = operation.attribute(ir, name).and_then(ArrayOf::<I64>::decode).unwrap_or_default();
    let rest = ArrayOf::<I64>::encode(ir.context(), numbers.into_iter().skip(count).collect());
    operation.set_attribute(ir, name, rest);
}

fn narrow_strided_extraction(slice: ExtractStridedSliceOperation, rewriter: &mut Rewriter) -> Matched {
    let count = leading_units(slice.source(rewriter).ty(rewriter))?;
    let ty = part_type(slice.result(rewriter).ty(rewriter), count);
    let narrow = on_narrowed(&mut Emitter::before(rewriter, slice), *slice, ty, without_leading_units);
    ["offsets", "sizes", "strides"].into_iter().for_each(|name| shorten(narrow, name, count, rewriter));
    replace_by_broadcast(*slice, narrow, rewriter)
}

fn narrow_strided_insertion(slice: InsertStridedSliceOperation, rewriter: &mut Rewriter) -> Matched {
    let [part, whole] = [0, 1].map(|position| slice.operands(rewriter)[position].ty(rewriter));
    let [from_part, from_whole] = [part, whole].map(|ty| leading_units(ty).unwrap_or(0));
    require(from_part + from_whole > 0)?;
    let ty = part_type(whole, from_whole);
    let narrow = on_narrowed(&mut Emitter::before(rewriter, slice), *slice, ty, without_leading_units);
    shorten(narrow, "offsets", from_whole, rewriter);
    shorten(narrow, "strides", from_part, rewriter);
    replace_by_broadcast(*slice, narrow, rewriter)
}

fn narrow_insertion(insertion: InsertOperation, rewriter: &mut Rewriter) -> Matched {
    let [part, whole] = [0, 1].map(|position| insertion.operands(rewriter)[position].ty(rewriter));
    let [from_part, from_whole] = [part, whole].map(|ty| leading_units(ty).unwrap_or(0));
    require(from_part + from_whole > 0)?;
    let position = insertion.position(rewriter).iter().chain(std::iter::repeat_n(Mixed::Static(0), from_part));
    let position: Vec<Mixed> = position.skip(from_whole).collect();
    let ty = part_type(whole, from_whole);
    let narrow = on_narrowed(&mut Emitter::before(rewriter, insertion), *insertion, ty, without_leading_units);
    ListField("dynamic_position", "static_position").set(narrow, rewriter, &position);
    replace_by_broadcast(*insertion, narrow, rewriter)
}

fn narrow_constant_mask(mask: ConstantMaskOperation, rewriter: &mut Rewriter) -> Matched {
    let (ty, lengths) = (mask.result(rewriter).ty(rewriter), mask.mask_dim_sizes(rewriter));
    let count = leading_units(ty)?;
    // One length is zero only if all are, so the dropped ones say nothing more.
    let narrow = constant_mask(&mut Emitter::before(rewriter, mask), &lengths[count..], part_type(ty, count));
    replace_by_broadcast(*mask, narrow.defining_operation(rewriter)?, rewriter)
}

fn narrow_transfer(operation: Operation, rewriter: &mut Rewriter) -> Matched {
    let transfer = Transfer::of(operation, rewriter).filter(|_| !is_masked(operation, rewriter))?;
    let (value, map, mask) = (transfer.vector, transfer.permutation_map, transfer.mask);
    let ty = value.ty(rewriter);
    require(dimensions(ty).len() == map.result_count())?;
    let count = leading_units(ty).filter(|&count| !transfer.in_bounds[..count].contains(&false))?;
    let narrow_map = map.with_results(map.results()[count..].iter().cloned());
    // A mask has the dimensions that are not stretched, in the order of memory.
    let axes = |results: &[marlstone_ir::AffineExpr]| results.iter().filter_map(|it| it.as_dimension()).collect();
    let (dropped, kept): (Vec<usize>, Vec<usize>) = (axes(&map.results()[..count]), axes(narrow_map.results()));
    require(mask.is_none() || !kept.is_empty())?;
    let in_bounds = ArrayOf::<Bool>::encode(rewriter.context(), transfer.in_bounds[count..].to_vec());
    let narrow_map = AffineMapAttribute::new(rewriter.context(), narrow_map);
    operation.set_attribute(rewriter, "permutation_map", narrow_map);
    operation.set_attribute(rewriter, "in_bounds", in_bounds);
    if operation.is::<TransferReadOperation>(rewriter) {
        narrow_in_place(&mut build::after(rewriter, operation), value, part_type(ty, count), broadcast);
    } else {
        let narrowed = without_leading_units(&mut Emitter::before(rewriter, operation), value);
        operation.set_operand(rewriter, 0, narrowed);
    }
    if let Some(mask) = mask {
        let mask_type = Transfer::of(operation, rewriter)?.mask_type(rewriter)?;
        let e = &mut Emitter::before(rewriter, operation);
        let narrowed = match dropped.iter().max() < kept.iter().min() {
            true => extract(e, mask, &vec![0; dropped.len()]),
            false => reshape(e, mask, mask_type),
        };
        set_values(operation, rewriter, "mask", &[narrowed]);
    }
    Some(())
}
