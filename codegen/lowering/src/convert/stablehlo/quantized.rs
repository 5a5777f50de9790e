//! Quantized tensors become tensors of the integers that store them.
//!
//! An operation that only moves elements then works on those integers. Any other dequantizes its operands, computes on
//! floats, and quantizes its results, as the specification says. Those steps are StableHLO again, so that they become
//! scalar code in the region of a reduction.

use marlstone_ir::{
    Arena, DenseElementsAttribute, IntegerType, Operation, OperationView, RankedTensorType, Result, Type, Value,
    ensure_supported,
};
use marlstone_quant::UniformQuantizedType;
use marlstone_stablehlo::{
    ClampOperation, ConstantOperation, ConvertOperation, DivOperation, MulOperation, RoundNearestEvenOperation,
    StablehloDialectOperation as Stablehlo, SubtractOperation,
};

use super::{
    nest::{Access, compute},
    scalars,
};
use crate::Emitter;

fn quantization(ty: Type<'_>) -> Option<UniformQuantizedType<'_>> {
    ty.element_type_or_self().cast::<UniformQuantizedType>().filter(|_| ty.is::<RankedTensorType>())
}

/// The type of the integers that a quantized tensor is kept in. Any other type stays.
pub(super) fn stored(ty: Type<'_>) -> Type<'_> {
    match quantization(ty) {
        Some(quantized) if quantized.storage().is_integer() && quantized.block_axes().is_none() => {
            let width = quantized.storage().bit_width().unwrap_or_default();
            let context = ty.context();
            let integer = if quantized.is_signed() {
                IntegerType::new(context, width)
            } else {
                IntegerType::unsigned(context, width)
            };
            ty.with_element_type(integer)
        }
        _ => ty,
    }
}

/// Makes each operation explicit, so that none is left whose meaning changes when its types become [`stored`].
pub(super) fn expand(root: Operation, ir: &mut Arena) -> Result<()> {
    let is_quantized = |operation: &Operation| {
        super::is_source(*operation, ir)
            && operation.operand_types(ir).chain(operation.result_types(ir)).any(|ty| quantization(ty).is_some())
    };
    for operation in root.walk(ir).filter(is_quantized).collect::<Vec<_>>() {
        expand_one(operation, ir).map_err(|error| operation.blame(ir, error))?;
    }
    Ok(())
}

fn expand_one(operation: Operation, ir: &mut Arena) -> Result<()> {
    use Stablehlo::*;
    let types: Vec<Type> = operation.operand_types(ir).chain(operation.result_types(ir)).collect();
    for &ty in &types {
        ensure_supported!(quantization(ty).is_none() || stored(ty) != ty, "cannot be lowered for {ty}");
    }
    let quantizations: Vec<_> = types.iter().filter_map(|&ty| quantization(ty)).collect();
    let has_one_quantization = quantizations.iter().all(|&other| other == quantizations[0]);
    let e = &mut Emitter::before(ir, operation);
    match Stablehlo::of(operation, e) {
        Some(Constant(constant)) => {
            let value = constant.value(e).cast::<DenseElementsAttribute>();
            let ty = stored(types[0]).cast::<RankedTensorType>().expect("it is a tensor");
            let fits =
                |value: &DenseElementsAttribute| value.element_type().bit_width() == ty.element_type().bit_width();
            let Some(value) = value.filter(fits) else {
                marlstone_ir::bail_unsupported!("needs dense integers of its storage type");
            };
            operation.set_attribute(e, "value", value.with_type(ty));
        }
        // Their scales may follow an axis to another place, or they only pass values on.
        Some(
            Reshape(_)
            | DynamicReshape(_)
            | Transpose(_)
            | Broadcast(_)
            | BroadcastInDim(_)
            | DynamicBroadcastInDim(_)
            | BitcastConvert(_)
            | GetDimensionSize(_)
            | SetDimensionSize(_)
            | If(_)
            | Case(_)
            | While(_)
            | Return(_)
            | Sort(_)
            | Map(_)
            | OptimizationBarrier(_)
            | CustomCall(_)
            | AsyncStart(_)
            | AsyncDone(_)
            | AllGather(_)
            | AllToAll(_)
            | CollectiveBroadcast(_),
        ) => {}
        Some(
            Slice(_)
            | DynamicSlice(_)
            | RealDynamicSlice(_)
            | DynamicUpdateSlice(_)
            | Gather(_)
            | DynamicGather(_)
            | Concatenate(_)
            | Pad(_)
            | DynamicPad(_)
            | Reverse(_)
            | Select(_),
        ) if has_one_quantization => {}
        Some(Reduce(_) | ReduceWindow(_) | AllReduce(_) | ReduceScatter(_)) => promote(e, operation, None),
        Some(Scatter(_)) => promote(e, operation, Some(operation.results(e).len())),
        Some(SelectAndScatter(_)) => promote(e, operation, Some(0)),
        Some(UniformQuantize(_) | UniformDequantize(_)) => {
            let converted = requantized(e, operation.operands(e)[0], types[1]);
            operation.replace_with(e, &[converted]);
        }
        _ => compute_on_floats(e, operation),
    }
    Ok(())
}

/// The region of a reduction may take another quantization than its operands have, which is that of its results. All
/// operands but the `exempt` one go to the results in turn.
fn promote(e: &mut Emitter, operation: Operation, exempt: Option<usize>) {
    let results: Vec<Type> = operation.result_types(e).map(Type::element_type_or_self).collect();
    let positions = (0..operation.operands(e).len()).filter(|&position| Some(position) != exempt);
    for (position, &element) in positions.zip(results.iter().cycle()) {
        let operand = operation.operands(e)[position];
        let ty = operand.ty(e);
        if quantization(ty).is_some() && ty.element_type_or_self() != element {
            let promoted = requantized(e, operand, ty.with_element_type(element));
            operation.set_operand(e, position, promoted);
        }
    }
}

fn compute_on_floats(e: &mut Emitter, operation: Operation) {
    for (position, operand) in operation.operands(e).to_vec().into_iter().enumerate() {
        let floats = dequantized(e, operand);
        operation.set_operand(e, position, floats);
    }
    let types: Vec<Type> = operation.result_types(e).collect();
    let on_floats = e.rebuild(operation, |_| {});
    let mut results = on_floats.results(e).to_vec();
    for (result, ty) in results.iter_mut().zip(types) {
        if let Some(quantized) = quantization(ty) {
            result.set_type(e, ty.with_element_type(quantized.expressed()));
            *result = requantized(e, *result, ty);
        }
    }
    operation.replace_with(e, &results);
}

fn converted<'c>(e: &mut Emitter<'_, 'c>, tensor: Value, element: Type<'c>) -> Value {
    e.yielding::<ConvertOperation>(&[tensor], tensor.ty(e).with_element_type(element))
}

/// A tensor like another, with one number everywhere, or one for each index along an axis.
fn parameter(e: &mut Emitter, like: Value, numbers: &[f64], axis: Option<i64>) -> Value {
    let ty = like.ty(e).cast::<RankedTensorType>().expect("it is a tensor");
    let shape = if axis.is_some() { vec![numbers.len() as i64] } else { Vec::new() };
    let list = DenseElementsAttribute::from_f64s(RankedTensorType::new(&shape, ty.element_type(), None), numbers);
    let list = ConstantOperation::builder(e.location).value(*list).build(e).results(e)[0];
    if e.rank_of(like) == 0 {
        return list;
    }
    let sizes = e.sizes(like);
    let output = e.empty(&sizes, ty.element_type());
    compute(e, &[Access::along(list, axis.map(|axis| axis as usize))], output, |_, number| number[0])
}

fn combined<V: OperationView>(e: &mut Emitter, tensor: Value, numbers: &[f64], axis: Option<i64>) -> Value {
    let other = parameter(e, tensor, numbers, axis);
    e.yielding::<V>(&[tensor, other], tensor.ty(e))
}

/// A float type that holds every stored value and zero point exactly.
fn exact_type(quantized: UniformQuantizedType<'_>) -> Type<'_> {
    let is_wide = quantized.storage().bit_width() > Some(24) || quantized.expressed().bit_width() > Some(32);
    if is_wide { Type::f64(quantized.context()) } else { Type::f32(quantized.context()) }
}

fn zero_points(quantized: UniformQuantizedType) -> Vec<f64> {
    quantized.zero_points().iter().map(|&point| point as f64).collect()
}

/// The floats that a tensor stands for.
fn dequantized(e: &mut Emitter, tensor: Value) -> Value {
    let Some(quantized) = quantization(tensor.ty(e)) else { return tensor };
    let integers = converted(e, tensor, exact_type(quantized));
    let centred = combined::<SubtractOperation>(e, integers, &zero_points(quantized), quantized.axis());
    let centred = converted(e, centred, quantized.expressed());
    combined::<MulOperation>(e, centred, &quantized.scales(), quantized.axis())
}

/// The nearest values in another type. Either may be quantized.
fn requantized<'c>(e: &mut Emitter<'_, 'c>, tensor: Value, ty: Type<'c>) -> Value {
    let mut value = dequantized(e, tensor);
    if let Some(quantized) = quantization(ty) {
        let axis = quantized.axis();
        value = converted(e, value, quantized.expressed());
        value = combined::<DivOperation>(e, value, &quantized.scales(), axis);
        // Up to here the rounding is that of the expressed type. A narrow one could not hold the zero point or the bounds.
        value = converted(e, value, scalars::working_type(quantized.expressed()));
        value = combined::<marlstone_stablehlo::AddOperation>(e, value, &zero_points(quantized), axis);
        value = converted(e, value, exact_type(quantized));
        let [least, greatest] =
            [quantized.minimum(), quantized.maximum()].map(|it| parameter(e, value, &[it as f64], None));
        value = e.apply::<ClampOperation>(&[least, value, greatest]);
        value = e.apply::<RoundNearestEvenOperation>(&[value]);
    }
    e.yielding::<ConvertOperation>(&[value], ty)
}
