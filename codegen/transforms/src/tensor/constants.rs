//! Tensors whose elements are all known, as constants.

use marlstone_ir::DenseElementsAttribute;
use marlstone_ir::RankedTensorType;
use marlstone_ir::rewrite::{PatternSet, constant_bits, prelude::*};
use marlstone_lowering::{Emitter, lanes};
use marlstone_support::editing::{ListField, linear_position};
use marlstone_tensor::{GenerateOperation, PadOperation, constant_padding};

use crate::build;

/// A larger pad is not spelled out.
const MAX_ELEMENTS: i64 = 1 << 24;

/// Turns a `tensor.generate` of one constant, and a constant pad of a constant, into constants. Without `may_duplicate`,
/// a pad stays if its source has other users.
pub fn add_constant_patterns(patterns: &mut PatternSet, may_duplicate: bool) {
    patterns.add(splat_generated);
    patterns.add(move |pad: PadOperation, rewriter: &mut Rewriter| {
        require(may_duplicate || pad.source(rewriter).single_use(rewriter).is_some())?;
        pad_constant(pad, rewriter)
    });
}

fn static_type<'c>(operation: Operation, ir: &Arena<'c>) -> Option<RankedTensorType<'c>> {
    Some(build::result(operation, ir).ty(ir)).filter(|ty| ty.has_static_shape())?.cast()
}

fn splat_generated(generate: GenerateOperation, rewriter: &mut Rewriter) -> Matched {
    let ty = static_type(*generate, rewriter)?;
    let body = build::body(*generate, rewriter);
    require(body.operations(rewriter).all(|it| it.is_effect_free(rewriter)))?;
    let element = body.terminator(rewriter)?.operands(rewriter)[0].constant(rewriter)?;
    require(!ty.element_type().is_shaped())?;
    let splat = marlstone_ir::rewrite::splat_constant(ty.into(), constant_bits(element)?)?;
    let value = Emitter::before(rewriter, generate).constant(splat);
    rewriter.replace(generate, &[value])
}

fn pad_constant(pad: PadOperation, rewriter: &mut Rewriter) -> Matched {
    let source = pad.source(rewriter).constant(rewriter)?.cast::<DenseElementsAttribute>()?;
    require(!pad.nofold(rewriter) && source.element_type() == source.scalar_type())?;
    let filler = constant_bits(constant_padding(pad, rewriter)?.constant(rewriter)?)?;
    let amounts =
        |list: ListField| list.get(*pad, rewriter).iter().map(|it| it.constant(rewriter)).collect::<Option<Vec<_>>>();
    let (low, high) = (amounts(ListField("low", "static_low"))?, amounts(ListField("high", "static_high"))?);
    let (shape, result_type) = (build::shape(pad.source(rewriter), rewriter), pad.result(rewriter).ty(rewriter));
    let padded = |axis: usize| shape[axis].checked_add(low[axis])?.checked_add(high[axis]).filter(|&size| size >= 0);
    let sizes: Vec<i64> = (0..shape.len()).map(padded).collect::<Option<_>>()?;
    let ty = build::tensor_like(pad.result(rewriter), &sizes, rewriter).cast::<RankedTensorType>()?;
    require(ty.element_count()? <= MAX_ELEMENTS && marlstone_ir::shapes_are_compatible(&sizes, result_type.shape()?))?;
    let given: Vec<_> = source.bits().collect();
    let elements = lanes::indices(ty.shape()).map(|at| {
        let in_source: Vec<i64> = at.iter().zip(&low).map(|(index, low)| index.saturating_sub(*low)).collect();
        linear_position(&in_source, shape).map_or(&filler, |position| &given[position]).clone()
    });
    let e = &mut Emitter::before(rewriter, pad);
    let value = e.constant(DenseElementsAttribute::from_bits(ty, elements));
    let value = build::cast(e, value, result_type);
    rewriter.replace(pad, &[value])
}
