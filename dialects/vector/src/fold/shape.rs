//! Folds of the operations that rearrange whole vectors.

use marlstone_ir::ApInt;
use marlstone_ir::rewrite::prelude::*;
use marlstone_ir::rewrite::{constant_bits, splat_constant};
use marlstone_support::shape_of;

use super::element::{MAX_CHAIN, MAX_COPIED};
use crate::matchers::*;
use crate::operations::*;
use crate::shapes::dimensions_of;

fn unchanged<'c>(operation: Operation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    (input(operation, ir).ty(ir) == result_type(operation, ir)).then(|| input(operation, ir).into())
}

fn read_from<'c>(source: Value, operation: Operation, ir: &mut Arena<'c>) -> Option<Folded<'c>> {
    require(source != input(operation, ir))?;
    if source.ty(ir) == result_type(operation, ir) && !operation.is::<ExtractStridedSliceOperation>(ir) {
        return Some(source.into());
    }
    operation.set_operand(ir, 0, source);
    Some(Folded::InPlace)
}

pub(super) fn bitcast<'c>(cast: Operation, ir: &mut Arena<'c>) -> Option<Folded<'c>> {
    unchanged(cast, ir).or_else(|| {
        let (source, ty) = (input(cast, ir), result_type(cast, ir));
        if let Some(inner) = source.defined_by::<BitCastOperation>(ir) {
            return read_from(inner.source(ir), cast, ir);
        }
        let (from, to) = (source.ty(ir).element_type_or_self(), ty.element_type_or_self());
        let (bits, width) = (constant_bits(source.constant(ir)?)?, to.storage_bit_width()?);
        require(
            from.is_integer() && to.is_integer() || from == Type::f16(ir.context()) && to == Type::f32(ir.context()),
        )?;
        require(width > bits.width() && width.checked_rem(bits.width())? == 0)?;
        let part = bits.zero_extend(width);
        let repeated =
            (0..width / bits.width()).fold(ApInt::zero(width), |all, _| &all.shift_left(bits.width()) | &part);
        splat_constant(ty, repeated).map(Folded::from)
    })
}

pub(super) fn broadcast<'c>(broadcast: Operation, ir: &mut Arena<'c>) -> Option<Folded<'c>> {
    let (source, ty) = (input(broadcast, ir), result_type(broadcast, ir));
    unchanged(broadcast, ir).or_else(|| uniform(source, ty, ir)).or_else(|| {
        let origin = source.defined_by::<ShapeCastOperation>(ir)?.source(ir);
        let (before, after) = (dimensions_of(origin, ir), dimensions_of(source, ir));
        require((before.ends_with(&after) || after.ends_with(&before)) && is_broadcastable(origin.ty(ir), ty))?;
        read_from(origin, broadcast, ir)
    })
}

pub(super) fn shape_cast<'c>(cast: Operation, ir: &mut Arena<'c>) -> Option<Folded<'c>> {
    let (source, ty) = (input(cast, ir), result_type(cast, ir));
    unchanged(cast, ir).or_else(|| uniform(source, ty, ir)).or_else(|| {
        if let Some(elements) = dense(source, ir) {
            return Some(elements.with_type(ty.cast::<marlstone_ir::ShapedType>()?).into());
        }
        let inner = source.defining_operation(ir)?;
        require(inner.is::<ShapeCastOperation>(ir) || inner.cast(ir).is_some_and(|it| keeps_order(it, ir)))?;
        read_from(input(inner, ir), cast, ir)
    })
}

pub(super) fn transpose<'c>(transpose: TransposeOperation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    uniform(transpose.vector(ir), result_type(transpose, ir), ir)
        .or_else(|| unchanged(*transpose, ir).filter(|_| keeps_order(transpose, ir)))
}

pub(super) fn shuffle<'c>(shuffle: ShuffleOperation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    let (first, second, mask) = (shuffle.v1(ir), shuffle.v2(ir), shuffle.mask(ir));
    let (&split, &rest) = (shape_of(first, ir).first()?, shape_of(second, ir).first()?);
    for (whole, range) in [(first, 0..split), (second, split..split + rest)] {
        if mask.iter().copied().eq(range) {
            return Some(whole.into());
        }
    }
    if is_poison(first, ir) && is_poison(second, ir) {
        return Some(poison(ir));
    }
    require(
        shape_of(first, ir).len() == 1
            && [first, second].iter().all(|&it| is_poison(it, ir) || dense(it, ir).is_some()),
    )?;
    // Any value may stand for a poison element.
    let filler = dense(second, ir).or(dense(first, ir))?.get(0)?;
    let filler = dense(first, ir).and_then(|it| it.get(0)).unwrap_or(filler);
    constant_of(result_type(shuffle, ir), |at| {
        let (side, index) = if mask[at] < split { (first, mask[at]) } else { (second, mask[at] - split) };
        dense(side, ir).filter(|_| index >= 0).map_or(Some(filler), |elements| elements.get(index as usize))
    })
}

pub(super) fn extract_slice<'c>(slice: ExtractStridedSliceOperation, ir: &mut Arena<'c>) -> Option<Folded<'c>> {
    let (source, ty, mut offsets) = (slice.source(ir), result_type(slice, ir), slice.offsets(ir));
    let (whole, shape) = (shape_of(source, ir), ty.shape()?);
    if let Some(folded) = unchanged(*slice, ir).or_else(|| uniform(source, ty, ir)) {
        return Some(folded);
    }
    if let Some(elements) = dense(source, ir) {
        return constant_of(ty, |at| elements.get(position_in(whole, &offsets, shape, at)?));
    }
    let mut current = source;
    for _ in 0..MAX_CHAIN {
        let insert = current.defined_by::<InsertStridedSliceOperation>(ir)?;
        let (part, starts) = (insert.value_to_store(ir), insert.offsets(ir));
        let sizes = Some(shape_of(part, ir)).filter(|sizes| sizes.len() == whole.len())?;
        let relative = |at: usize| offsets.get(at).unwrap_or(&0) - starts[at];
        if (0..whole.len()).all(|at| relative(at) >= 0 && relative(at) + shape[at] <= sizes[at]) {
            offsets.iter_mut().zip(starts).for_each(|(offset, start)| *offset -= start);
            require(sizes[offsets.len()..] == shape[offsets.len()..])?;
            slice.set_offsets(ir, offsets);
            return read_from(part, *slice, ir);
        }
        require((0..whole.len()).any(|at| relative(at) >= sizes[at] || relative(at) + shape[at] <= 0))?;
        current = insert.dest(ir);
    }
    None
}

pub(super) fn insert_slice<'c>(insert: InsertStridedSliceOperation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    let (part, destination, offsets) = (insert.value_to_store(ir), insert.dest(ir), insert.offsets(ir));
    let puts_back = part
        .defined_by::<ExtractStridedSliceOperation>(ir)
        .is_some_and(|it| it.source(ir) == destination && it.offsets(ir) == offsets);
    if puts_back || splat_source(part, ir).is_some_and(|scalar| splat_source(destination, ir) == Some(scalar)) {
        return Some(destination.into());
    }
    unchanged(*insert, ir).or_else(|| {
        let (new, old, ty) = (dense(part, ir)?, dense(destination, ir)?, destination.ty(ir));
        require(count(ty) <= MAX_COPIED || destination.single_use(ir).is_some())?;
        let shape = shape_of(part, ir);
        constant_of(ty, |at| {
            let mut indices = marlstone_support::editing::indices_at(at, ty.shape()?);
            indices.iter_mut().zip(&offsets).for_each(|(index, offset)| *index -= offset);
            let (outer, inner) = indices.split_at(indices.len() - shape.len());
            let inside =
                marlstone_support::editing::linear_position(inner, shape).filter(|_| outer.iter().all(|&it| it == 0));
            inside.map_or_else(|| old.get(at), |at| new.get(at))
        })
    })
}
