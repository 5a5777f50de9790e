//! Tensors whose elements are all known, as constants.

use marlstone_ir::DenseElementsAttribute;
use marlstone_ir::RankedTensorType;
use marlstone_ir::rewrite::{PatternSet, constant_bits, prelude::*};
use marlstone_lowering::{Emitter, lanes};
use marlstone_support::editing::{ListField, linear_position};
use marlstone_tensor::{GenerateOperation, PadOperation, constant_padding};

use crate::structured::build;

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
    let ty = static_type(*pad, rewriter).filter(|ty| ty.element_count().is_some_and(|count| count <= MAX_ELEMENTS))?;
    let source = pad.source(rewriter).constant(rewriter)?.cast::<DenseElementsAttribute>()?;
    require(!pad.nofold(rewriter) && source.element_type() == source.scalar_type())?;
    let filler = constant_bits(constant_padding(pad, rewriter)?.constant(rewriter)?)?;
    let low = ListField("low", "static_low").get(*pad, rewriter);
    let low: Vec<i64> = low.iter().map(|it| it.constant(rewriter)).collect::<Option<_>>()?;
    let (given, shape): (Vec<_>, _) = (source.bits().collect(), build::shape(pad.source(rewriter), rewriter));
    let elements = lanes::indices(ty.shape()).map(|at| {
        let in_source: Vec<i64> = at.iter().zip(&low).map(|(index, low)| index.saturating_sub(*low)).collect();
        linear_position(&in_source, shape).map_or(&filler, |position| &given[position]).clone()
    });
    let value = Emitter::before(rewriter, pad).constant(DenseElementsAttribute::from_bits(ty, elements));
    rewriter.replace(pad, &[value])
}
