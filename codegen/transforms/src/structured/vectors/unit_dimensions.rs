//! Taking dimensions of size 1 out of vectors.

use marlstone_ir::definition::AttributeKind;
use marlstone_ir::kinds::{ArrayOf, Bool};
use marlstone_ir::rewrite::{Matched, PatternSet, Rewriter, require};
use marlstone_ir::{AffineMapAttribute, Arena, Mapping, Operation, Traits, Value, VectorType};
use marlstone_lowering::Emitter;
use marlstone_vector::{ShapeCastOperation, Transfer, TransferReadOperation};

use super::{broadcast, extract, is_masked, vector_type};
use crate::structured::build;

/// Drops the leading dimensions of size 1 from elementwise operations, and from unmasked transfers that stay in bounds
/// along them.
pub fn add_leading_unit_patterns(patterns: &mut PatternSet) {
    patterns.add_for_any(narrow_transfer).add_for_any(|operation, rewriter| {
        let shape = elementwise_shape(operation, rewriter)?;
        let count = leading_units(shape)?;
        let narrow = |e: &mut Emitter, value| extract(e, value, &vec![0; count]);
        narrow_elementwise(operation, &shape[count..], narrow, broadcast_back, rewriter)
    });
}

/// Drops every dimension of size 1 from elementwise operations, by changes of shape around them.
pub fn add_unit_reshaping_patterns(patterns: &mut PatternSet) {
    patterns.add_for_any(|operation, rewriter| {
        let shape = elementwise_shape(operation, rewriter)?;
        let mut narrower: Vec<i64> = shape.iter().copied().filter(|&size| size != 1).collect();
        narrower.resize(narrower.len().max(1), 1);
        require(narrower.len() < shape.len())?;
        narrow_elementwise(operation, &narrower, |e, value| reshape(e, value, &narrower), reshape, rewriter)
    });
}

fn reshape(e: &mut Emitter, value: Value, shape: &[i64]) -> Value {
    let ty = vector_type(shape, build::element(value, e));
    e.yielding::<ShapeCastOperation>(&[value], ty)
}

fn broadcast_back(e: &mut Emitter, value: Value, shape: &[i64]) -> Value {
    let ty = vector_type(shape, build::element(value, e));
    broadcast(e, value, ty)
}

fn unscaled_shape<'c>(value: Value, ir: &Arena<'c>) -> Option<&'c [i64]> {
    value.ty(ir).cast::<VectorType>().filter(|ty| !ty.is_scalable()).map(|ty| ty.shape())
}

fn elementwise_shape<'c>(operation: Operation, ir: &Arena<'c>) -> Option<&'c [i64]> {
    require(operation.has(ir, Traits::Elementwise) && operation.results(ir).len() == 1 && !is_masked(operation, ir))?;
    unscaled_shape(build::result(operation, ir), ir)
}

/// How many leading dimensions can go, if any. The last one always stays.
fn leading_units(shape: &[i64]) -> Option<usize> {
    Some(shape.split_last()?.1.iter().take_while(|&&size| size == 1).count()).filter(|&count| count > 0)
}

fn narrow_elementwise(
    operation: Operation,
    shape: &[i64],
    narrow: impl Fn(&mut Emitter, Value) -> Value,
    widen: fn(&mut Emitter, Value, &[i64]) -> Value,
    rewriter: &mut Rewriter,
) -> Matched {
    let e = &mut Emitter::before(rewriter, operation);
    let (old, mut operands) = (build::result(operation, e), operation.operands(e).to_vec());
    for operand in &mut operands {
        if operand.ty(e).is_vector() {
            *operand = narrow(e, *operand);
        }
    }
    let copy = e.insert_clone(operation, &mut Mapping::new());
    let (new, ty) = (build::result(copy, e), vector_type(shape, build::element(old, e)));
    copy.set_operands(e, &operands);
    new.set_type(e, ty);
    let old_shape = build::shape(old, e);
    let value = widen(e, new, old_shape);
    rewriter.replace(operation, &[value])
}

fn narrow_transfer(operation: Operation, rewriter: &mut Rewriter) -> Matched {
    let transfer =
        Transfer::of(operation, rewriter).filter(|it| it.mask.is_none() && !is_masked(operation, rewriter))?;
    let (value, map) = (transfer.vector, transfer.permutation_map);
    let shape = unscaled_shape(value, rewriter).filter(|shape| shape.len() == map.result_count())?;
    let count = leading_units(shape).filter(|&count| !transfer.in_bounds[..count].contains(&false))?;
    let map = AffineMapAttribute::new(rewriter.context(), map.with_results(map.results()[count..].iter().cloned()));
    let in_bounds = ArrayOf::<Bool>::encode(rewriter.context(), transfer.in_bounds[count..].to_vec());
    operation.set_attribute(rewriter, "permutation_map", map);
    operation.set_attribute(rewriter, "in_bounds", in_bounds);
    if operation.is::<TransferReadOperation>(rewriter) {
        let uses: Vec<_> = value.uses(rewriter).collect();
        let ty = vector_type(&shape[count..], build::element(value, rewriter));
        value.set_type(rewriter, ty);
        let widened = broadcast_back(&mut build::after(rewriter, operation), value, shape);
        uses.into_iter().for_each(|used| used.operation.set_operand(rewriter, used.index, widened));
    } else {
        let narrowed = extract(&mut Emitter::before(rewriter, operation), value, &vec![0; count]);
        operation.set_operand(rewriter, 0, narrowed);
    }
    Some(())
}
