//! Constants, and the operations that put the same elements in other places.

use marlstone_chlo::ConstantLikeOperation;
use marlstone_ir::{
    AffineExpr, Attribute, DYNAMIC, DenseElementsAttribute, DenseResourceAttribute, Operation, Result, Value,
    bail_unsupported, definition::AttributeKind, ensure_supported, kinds::I64,
};
use marlstone_stablehlo::{
    BitcastConvertOperation, ConcatenateOperation, DynamicPadOperation, PadOperation, TransposeOperation,
};
use marlstone_support::Mixed::{self, Dynamic, Static};
use marlstone_tensor::ConcatOperation;

use super::{
    nest::{Access, compute, nest, positions},
    regions::only_element,
    scalars, sizes,
};
use crate::{
    Emitter,
    build::{Element, Padding, signless_type},
};

pub(super) fn constant<'c>(e: &mut Emitter<'_, 'c>, value: Attribute<'c>) -> Result<Value> {
    let Some(ty) = value.ty() else { bail_unsupported!("cannot be lowered for {value}") };
    let element = ty.element_type_or_self();
    let sizes = sizes::statics(ty.shape().unwrap_or_default());
    let dense = value.cast::<DenseElementsAttribute>();
    if let Some(only) =
        dense.and_then(DenseElementsAttribute::splat_value).and_then(|it| scalars::constant(e, it, element))
    {
        return Ok(e.filled(&sizes, only));
    }
    if signless_type(element) == element {
        return Ok(e.constant(value));
    }
    // arith has no constants with a sign.
    let signless = ty.with_element_type(signless_type(element)).cast::<marlstone_ir::ShapedType>().expect("a tensor");
    let stored = match (dense, value.cast::<DenseResourceAttribute>()) {
        (Some(dense), _) => e.constant(dense.with_type(signless)),
        (_, Some(resource)) => e.constant(DenseResourceAttribute::new(signless, resource.key())),
        _ => bail_unsupported!("needs dense elements to be lowered for {ty}"),
    };
    let output = e.empty(&sizes, element);
    Ok(e.pointwise(&[stored], output, |e, elements| e.relabel(elements[0], element)))
}

pub(super) fn constant_like(e: &mut Emitter, constant: ConstantLikeOperation) -> Result<Value> {
    let value = constant.value(e);
    let Some(element) = scalars::constant(e, value, e.element_of(constant.result(e))) else {
        bail_unsupported!("cannot be lowered for {value}");
    };
    let sizes = e.sizes(constant.operand(e));
    Ok(e.filled(&sizes, element))
}

pub(super) fn iota(e: &mut Emitter, operation: Operation) -> Value {
    let result = operation.results(e)[0];
    let axis = operation.attribute(e, "iota_dimension").and_then(I64::decode).unwrap_or_default() as usize;
    let sizes = sizes::of_result(e, result, operation.operands(e).first().copied());
    let element = e.element_of(result);
    let output = e.empty(&sizes, element);
    e.pointwise(&[], output, |e, _| {
        let index = e.loop_index(axis);
        scalars::convert(e, index, element)
    })
}

pub(super) fn reshape(e: &mut Emitter, operation: Operation) -> Result<Value> {
    let operand = operation.operands(e)[0];
    let mut sizes = sizes::of_result(e, operation.results(e)[0], operation.operands(e).get(1).copied());
    // A bounded dimension takes the elements that the others leave.
    if let Some(open) = sizes.iter().position(|&size| size == Static(DYNAMIC)) {
        sizes[open] = Static(1);
        let rest = e.product(&sizes);
        ensure_supported!(rest != Static(0), "cannot tell the size of dimension {open}");
        let own = e.sizes(operand);
        let count = e.product(&own);
        sizes[open] = e.divide(count, rest);
    }
    let own = e.sizes(operand);
    if let (Static(from), Static(to)) = (e.product(&own), e.product(&sizes)) {
        marlstone_ir::ensure!(from == to, "cannot make {to} elements from {from}");
    }
    Ok(e.reshape_to(operand, &sizes))
}

pub(super) fn transpose(e: &mut Emitter, transpose: TransposeOperation) -> Value {
    let operand = transpose.operand(e);
    let permutation = positions(transpose.permutation(e));
    let sizes: Vec<Mixed> = permutation.iter().map(|&axis| e.size(operand, axis)).collect();
    let mut loops = vec![0; permutation.len()];
    for (place, &axis) in permutation.iter().enumerate() {
        loops[axis] = place;
    }
    let output = e.empty(&sizes, e.element_of(operand));
    compute(e, &[Access::along(operand, loops)], output, |_, elements| elements[0])
}

pub(super) fn reverse(e: &mut Emitter, operand: Value, dimensions: &[i64]) -> Value {
    if dimensions.is_empty() {
        return operand;
    }
    let sizes = e.sizes(operand);
    let output = e.empty(&sizes, e.element_of(operand));
    e.tabulate(output, |e, indices| {
        let mut place = indices.to_vec();
        for axis in positions(dimensions) {
            let last = e.subtract(sizes[axis], Static(1));
            let mirrored = e.subtract(last, Dynamic(indices[axis]));
            place[axis] = e.value(mirrored);
        }
        e.load(operand, &place)
    })
}

pub(super) fn concatenate(e: &mut Emitter, join: ConcatenateOperation) -> Value {
    let inputs = join.inputs(e).to_vec();
    ConcatOperation::builder(e.location)
        .inputs(&inputs)
        .dim(join.dimension(e))
        .result(join.result(e).ty(e))
        .build(e)
        .result(e)
}

fn padded(e: &mut Emitter, operand: Value, filler: Value, [low, high, interior]: [Vec<Mixed>; 3]) -> Value {
    let paddings: Vec<Padding> =
        (0..low.len()).map(|axis| Padding { low: low[axis], high: high[axis], interior: interior[axis] }).collect();
    let filler = only_element(e, filler);
    e.pad(operand, filler, &paddings)
}

pub(super) fn pad(e: &mut Emitter, pad: PadOperation) -> Value {
    let amounts = [pad.edge_padding_low(e), pad.edge_padding_high(e), pad.interior_padding(e)].map(sizes::statics);
    padded(e, pad.operand(e), pad.padding_value(e), amounts)
}

pub(super) fn dynamic_pad(e: &mut Emitter, pad: DynamicPadOperation) -> Value {
    let rank = e.rank_of(pad.operand(e));
    let lists = [pad.edge_padding_low(e), pad.edge_padding_high(e), pad.interior_padding(e)];
    let amounts = lists.map(|list| sizes::entries(e, list, rank));
    padded(e, pad.operand(e), pad.padding_value(e), amounts)
}

/// A `bitcast_convert` between widths. The last dimension of the narrow side holds the pieces, least significant first.
pub(super) fn regroup_bits(e: &mut Emitter, convert: BitcastConvertOperation) -> Result<Value> {
    let operand = convert.operand(e);
    let from = e.element_of(operand);
    let to = e.element_of(convert.result(e));
    let (Some(from_width), Some(to_width)) = (from.bit_width(), to.bit_width()) else {
        bail_unsupported!("cannot be lowered from {from} to {to}");
    };
    let mut sizes = e.sizes(operand);
    if from_width > to_width {
        let input = Access::whole(e, operand);
        let last = sizes.len();
        sizes.push(Static((from_width / to_width).into()));
        let output = e.empty(&sizes, to);
        return Ok(compute(e, &[input], output, |e, elements| {
            let piece = e.loop_index(last);
            scalars::formula(e, &[elements[0], piece], to, |x| {
                let whole = x[0].reinterpret(Element::unsigned(from_width));
                let shifted = whole >> (x[1].to(whole.element) * i64::from(to_width));
                shifted.to(Element::unsigned(to_width)).reinterpret(scalars::element(to))
            })
        }));
    }
    sizes.pop();
    let rank = sizes.len();
    let piece = |position: u32| {
        let indices = (0..rank).map(AffineExpr::dimension).chain([AffineExpr::constant(position.into())]);
        Access { tensor: operand, indices: indices.collect() }
    };
    let pieces: Vec<Access> = (0..to_width / from_width).map(piece).collect();
    let output = Access::along(e.empty(&sizes, to), 0..rank);
    let wholes = nest(e, rank, &pieces, &[output], |e, elements| {
        vec![scalars::formula(e, &elements[..pieces.len()], to, |pieces| {
            let widened = pieces
                .iter()
                .rev()
                .map(|it| it.reinterpret(Element::unsigned(from_width)).to(Element::unsigned(to_width)));
            let whole = widened.reduce(|high, low| (high << i64::from(from_width)) | low).expect("there are pieces");
            whole.reinterpret(scalars::element(to))
        })]
    });
    Ok(wholes[0])
}
