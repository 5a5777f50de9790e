//! Patterns of `tensor.pad`.

use marlstone_ir::rewrite::prelude::*;
use marlstone_ir::{AffineExpr, AffineMap, AffineMapAttribute, DYNAMIC, OperationState};
use marlstone_support::editing::{OFFSETS, SIZES, STRIDES, statics};
use marlstone_support::{Mixed, extent, shape_of};

use crate::casts::{cast_to, is_as_static, more_static_source, reshaped, retype};
use crate::operations::*;
use crate::shapes::{HIGH, LOW, constant_padding, index_value, joined};

const ZERO: Mixed = Mixed::Static(0);

/// The result's type, with every size that follows from these operands.
fn inferred<'c>(pad: PadOperation, source: Value, [low, high]: [&[Mixed]; 2], ir: &Arena<'c>) -> Option<Type<'c>> {
    let paddings = statics(low).into_iter().zip(statics(high)).map(|(low, high)| extent::add(low, high));
    let shape: Vec<_> = paddings.zip(shape_of(source, ir)).map(|(padding, &size)| extent::add(padding, size)).collect();
    require(shape.iter().all(|&size| size >= 0 || size == DYNAMIC))?;
    Some(reshaped(pad.result(ir).ty(ir), &joined(&shape, shape_of(pad.result(ir), ir))?))
}

pub(super) fn drop_zero(pad: PadOperation, rewriter: &mut Rewriter) -> Matched {
    let is_zero = [LOW, HIGH].iter().flat_map(|list| list.resolved(*pad, rewriter)).all(|it| it == ZERO);
    require(is_zero && !pad.nofold(rewriter))?;
    let (source, ty) = (pad.source(rewriter), pad.result(rewriter).ty(rewriter));
    let value = cast_to(rewriter, source, ty);
    rewriter.replace(pad, &[value])
}

pub(super) fn absorb_source_cast(pad: PadOperation, rewriter: &mut Rewriter) -> Matched {
    let (source, result) = (more_static_source(pad.source(rewriter), rewriter)?, pad.result(rewriter));
    let ty = inferred(pad, source, [&LOW.get(*pad, rewriter), &HIGH.get(*pad, rewriter)], rewriter)?;
    pad.set_source(rewriter, source);
    retype(rewriter, result, ty);
    Some(())
}

pub(super) fn absorb_result_cast(pad: PadOperation, rewriter: &mut Rewriter) -> Matched {
    let result = pad.result(rewriter);
    let cast = result.single_use(rewriter)?.operation.cast::<CastOperation>(rewriter)?;
    let ty = Some(cast.dest(rewriter).ty(rewriter)).filter(|&ty| is_as_static(ty, result.ty(rewriter)))?;
    result.set_type(rewriter, ty);
    rewriter.replace(cast, &[result])
}

pub(super) fn make_static(pad: PadOperation, rewriter: &mut Rewriter) -> Matched {
    let ([low, high], result) = ([LOW, HIGH].map(|list| list.resolved(*pad, rewriter)), pad.result(rewriter));
    let ty = inferred(pad, pad.source(rewriter), [&low, &high], rewriter).filter(|&ty| ty != result.ty(rewriter))?;
    LOW.set(*pad, rewriter, &low);
    HIGH.set(*pad, rewriter, &high);
    retype(rewriter, result, ty);
    Some(())
}

fn sum<'c>(rewriter: &mut Rewriter<'_, 'c>, a: Mixed, b: Mixed, at: Location<'c>) -> Option<Mixed> {
    if let (Some(a), Some(b)) = (a.constant(rewriter), b.constant(rewriter)) {
        return Some(Mixed::Static(a.wrapping_add(b)));
    }
    let mut state = OperationState::new(at.context().operation_definition("affine.apply")?, at);
    let map = AffineMap::new(0, 2, [AffineExpr::symbol(0) + AffineExpr::symbol(1)]);
    state.set_attribute("map", AffineMapAttribute::new(at.context(), map));
    state.add_operands(&[index_value(rewriter, a, at), index_value(rewriter, b, at)]);
    state.add_results(&[Type::index(at.context())]);
    Some(Mixed::Dynamic(rewriter.create(&state).results(rewriter)[0]))
}

pub(super) fn merge_consecutive(pad: PadOperation, rewriter: &mut Rewriter) -> Matched {
    let inner = pad.source(rewriter).defined_by::<PadOperation>(rewriter).filter(|&inner| inner != pad)?;
    require(!pad.nofold(rewriter) && !inner.nofold(rewriter))?;
    require(constant_padding(pad, rewriter)? == constant_padding(inner, rewriter)?)?;
    let (at, source) = (pad.location(rewriter), inner.source(rewriter));
    let [high, low] = [HIGH, LOW].map(|list| {
        let pairs = list.get(*pad, rewriter).into_iter().zip(list.get(*inner, rewriter));
        pairs.map(|(a, b)| sum(rewriter, a, b, at)).collect::<Option<Vec<_>>>()
    });
    let (high, low) = high.zip(low)?;
    inferred(pad, source, [&low, &high], rewriter).filter(|&ty| ty == pad.result(rewriter).ty(rewriter))?;
    LOW.set(*pad, rewriter, &low);
    HIGH.set(*pad, rewriter, &high);
    pad.set_source(rewriter, source);
    Some(())
}

/// Slicing and padding some dimensions and then others is slicing and padding all at once.
pub(super) fn merge_orthogonal(pad: PadOperation, rewriter: &mut Rewriter) -> Matched {
    let slice = pad.source(rewriter).defined_by::<ExtractSliceOperation>(rewriter)?;
    let first_pad = slice.source(rewriter).defined_by::<PadOperation>(rewriter).filter(|it| !it.nofold(rewriter))?;
    let first_slice = first_pad.source(rewriter).defined_by::<ExtractSliceOperation>(rewriter)?;
    let (origin, middle) = (first_slice.source(rewriter), shape_of(slice.source(rewriter), rewriter));
    require(shape_of(origin, rewriter).len() == shape_of(pad.source(rewriter), rewriter).len())?;
    for (pad, slice) in [(pad, slice), (first_pad, first_slice)] {
        require(STRIDES.resolved(*slice, rewriter).iter().all(|&it| it == Mixed::Static(1)))?;
        require(LOW.resolved(*pad, rewriter).iter().all(|&it| it == ZERO))?;
    }
    let values = [constant_padding(pad, rewriter)?, constant_padding(first_pad, rewriter)?];
    require(values[0].constant(rewriter)? == values[1].constant(rewriter)?)?;
    let (mut offsets, mut sizes, mut high) =
        (OFFSETS.resolved(*slice, rewriter), SIZES.resolved(*slice, rewriter), HIGH.resolved(*pad, rewriter));
    let first = (OFFSETS.resolved(*first_slice, rewriter), SIZES.resolved(*first_slice, rewriter));
    for (at, padding) in HIGH.resolved(*first_pad, rewriter).into_iter().enumerate() {
        if padding != ZERO {
            require(high[at] == ZERO && offsets[at] == ZERO && sizes[at] == Mixed::Static(middle[at]))?;
            (offsets[at], sizes[at], high[at]) = (first.0[at], first.1[at], padding);
        } else if first.0[at] != ZERO {
            require(offsets[at] == ZERO)?;
            offsets[at] = first.0[at];
        }
    }
    let padded: Vec<_> =
        statics(&sizes).into_iter().zip(statics(&high)).map(|(size, high)| extent::add(size, high)).collect();
    joined(&padded, shape_of(pad.result(rewriter), rewriter))?;
    let (operands, ty) = (first_slice.operands(rewriter).to_vec(), reshaped(origin.ty(rewriter), &statics(&sizes)));
    let merged = rewriter.recreate(first_slice, &operands, &[ty]);
    OFFSETS.set(merged, rewriter, &offsets);
    SIZES.set(merged, rewriter, &sizes);
    HIGH.set(*pad, rewriter, &high);
    let source = merged.results(rewriter)[0];
    pad.set_source(rewriter, source);
    Some(())
}
