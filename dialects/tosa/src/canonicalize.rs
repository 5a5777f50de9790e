//! The canonicalization patterns.

use std::cmp::Ordering;

use marlstone_ir::rewrite::constant_bits;
use marlstone_ir::rewrite::prelude::*;
use marlstone_ir::{
    ApInt, DYNAMIC, DenseArrayAttribute, DenseElementsAttribute, FloatAttribute, IntegerAttribute, RankedTensorType,
};
use marlstone_support::editing::permuted;
use marlstone_support::{extent, shape_of};
use marlstone_tensor::casts::{cast_to, reshaped};

use crate::fold::{is_unsigned, result_type};
use crate::{NanPropagationMode, ShapeType, constant_shape, operations::*};

pub(crate) static PATTERNS: &[Attachment] = patterns! {
    Conv2DOperation | DepthwiseConv2DOperation => [absorb_padding],
    MaxPool2dOperation => [pool_single_element],
    ClampOperation => [drop_idle_clamp, merge_clamps],
    ConcatOperation => [concat_single_input],
    SelectOperation => [select_on_complement],
    SliceOperation => [slice_one_input, slice_before_pad, make_slice_static],
    TransposeOperation => [merge_transposes, transpose_as_reshape],
};

fn shape_constant<'c>(rewriter: &mut Rewriter<'_, 'c>, sizes: &[i64], at: Location<'c>) -> Value {
    let tensor = RankedTensorType::new(&[sizes.len() as i64], Type::index(at.context()), None);
    let constant = ConstShapeOperation::builder(at).values(DenseElementsAttribute::from_i64s(tensor, sizes));
    constant.output(ShapeType::new(at.context(), sizes.len() as _)).build(rewriter).output(rewriter)
}

fn replace_with_input(operation: Operation, rewriter: &mut Rewriter) -> Matched {
    let (input, ty) = (operation.operands(rewriter)[0], result_type(operation, rewriter));
    require(input.ty(rewriter).element_type_or_self() == ty.element_type_or_self())?;
    let value = cast_to(rewriter, input, ty);
    rewriter.replace(operation, &[value])
}

/// A convolution pads the height and width with its zero point itself.
fn absorb_padding(convolution: Operation, rewriter: &mut Rewriter) -> Matched {
    let pad = convolution.operands(rewriter)[0].defined_by::<PadOperation>(rewriter)?;
    let [0, 0, top, bottom, left, right, 0, 0] = constant_shape(pad.padding(rewriter), rewriter)?[..] else {
        return None;
    };
    let bits = |value: Value| constant_bits(value.constant(rewriter)?);
    require(bits(pad.pad_const(rewriter))? == bits(convolution.values_of(rewriter, "input_zp")[0])?)?;
    let old = convolution.attribute(rewriter, "pad")?.cast::<DenseArrayAttribute>()?.as_i64s()?;
    let sum = |(old, new): (&i64, i64)| old.checked_add(new).filter(|_| new >= 0);
    let padding: Vec<_> = old.iter().zip([top, bottom, left, right]).map(sum).collect::<Option<_>>()?;
    let (input, padding) = (pad.input1(rewriter), DenseArrayAttribute::i64s(rewriter.context(), &padding));
    convolution.set_operand(rewriter, 0, input);
    convolution.set_attribute(rewriter, "pad", padding);
    Some(())
}

fn pool_single_element(pool: MaxPool2dOperation, rewriter: &mut Rewriter) -> Matched {
    let is_single =
        |value: Value| value.ty(rewriter).has_static_shape() && matches!(shape_of(value, rewriter), [_, 1, 1, _]);
    require(is_single(pool.input(rewriter)) && is_single(pool.output(rewriter)))?;
    replace_with_input(*pool, rewriter)
}

fn drop_idle_clamp(clamp: ClampOperation, rewriter: &mut Rewriter) -> Matched {
    let ty = clamp.input(rewriter).ty(rewriter);
    let is_extreme = |bound: Attribute, is_least: bool| {
        if let Some(bound) = bound.cast::<FloatAttribute>().map(FloatAttribute::value) {
            let propagates = clamp.nan_mode(rewriter) == NanPropagationMode::Propagate;
            return propagates && bound.is_infinite() && bound.is_negative() == is_least;
        }
        let test = match (is_unsigned(ty), is_least) {
            (true, true) => ApInt::is_zero,
            (true, false) => ApInt::is_all_ones,
            (false, true) => ApInt::is_signed_min,
            (false, false) => ApInt::is_signed_max,
        };
        ty.element_type_or_self().is_integer() && constant_bits(bound).is_some_and(|bits| test(&bits))
    };
    require(is_extreme(clamp.min_val(rewriter), true) && is_extreme(clamp.max_val(rewriter), false))?;
    replace_with_input(*clamp, rewriter)
}

fn merge_clamps(outer: ClampOperation, rewriter: &mut Rewriter) -> Matched {
    let inner = outer.input(rewriter).defined_by::<ClampOperation>(rewriter).filter(|&inner| inner != outer)?;
    let (mode, input) = (inner.nan_mode(rewriter), inner.input(rewriter));
    require(mode == outer.nan_mode(rewriter) || mode == NanPropagationMode::Ignore)?;
    let order = |a: Attribute, b: Attribute| match a.cast::<IntegerAttribute>().zip(b.cast::<IntegerAttribute>()) {
        Some((a, b)) => (a.ty() == b.ty()).then(|| a.value().compare(b.value(), !is_unsigned(a.ty()))),
        None => a.cast::<FloatAttribute>()?.to_f64().partial_cmp(&b.cast::<FloatAttribute>()?.to_f64()),
    };
    let pick = |a, b, wanted| Some(if order(a, b)? == wanted { a } else { b });
    let least = pick(inner.min_val(rewriter), outer.min_val(rewriter), Ordering::Greater)?;
    let most = pick(inner.max_val(rewriter), outer.max_val(rewriter), Ordering::Less)?;
    require(order(least, most)?.is_lt())?;
    outer.set_input(rewriter, input);
    outer.set_min_val(rewriter, least);
    outer.set_max_val(rewriter, most);
    outer.set_nan_mode(rewriter, mode);
    Some(())
}

fn concat_single_input(concat: Operation, rewriter: &mut Rewriter) -> Matched {
    require(concat.operands(rewriter).len() == 1)?;
    replace_with_input(concat, rewriter)
}

fn select_on_complement(select: SelectOperation, rewriter: &mut Rewriter) -> Matched {
    let condition = select.input1(rewriter).defined_by::<LogicalNotOperation>(rewriter)?.input1(rewriter);
    let operands = [condition, select.input3(rewriter), select.input2(rewriter)];
    select.set_operands(rewriter, &operands);
    Some(())
}

/// A slice that lies within one input of a concatenation.
fn slice_one_input(slice: SliceOperation, rewriter: &mut Rewriter) -> Matched {
    let concat = slice.input1(rewriter).defined_by::<ConcatOperation>(rewriter)?;
    let (axis, mut start) = (concat.axis(rewriter) as usize, constant_shape(slice.start(rewriter), rewriter)?);
    let sizes = constant_shape(slice.size(rewriter), rewriter)?;
    let size = *sizes.get(axis).filter(|&&size| size >= 0)?;
    for input in concat.input1(rewriter).to_vec() {
        let length = *shape_of(input, rewriter).get(axis).filter(|_| input.ty(rewriter).has_static_shape())?;
        if *start.get(axis)? >= 0 && start[axis].checked_add(size)? <= length {
            let at = slice.location(rewriter);
            let operands = [input, shape_constant(rewriter, &start, at), shape_constant(rewriter, &sizes, at)];
            slice.set_operands(rewriter, &operands);
            return Some(());
        }
        start[axis] = start[axis].checked_sub(length)?;
    }
    None
}

/// A pad that is only sliced need not add what the slice leaves out.
fn slice_before_pad(slice: SliceOperation, rewriter: &mut Rewriter) -> Matched {
    let padded = slice.input1(rewriter);
    let pad = padded.defined_by::<PadOperation>(rewriter).filter(|_| padded.single_use(rewriter).is_some())?;
    let (mut start, sizes) =
        (constant_shape(slice.start(rewriter), rewriter)?, constant_shape(slice.size(rewriter), rewriter)?);
    let (old, input) = (constant_shape(pad.padding(rewriter), rewriter)?, pad.input1(rewriter).ty(rewriter).shape()?);
    let (mut padding, mut shape) = (old.clone(), padded.ty(rewriter).shape()?.to_vec());
    require(old.len() == 2 * input.len() && start.len() == input.len() && sizes.len() == input.len())?;
    require([&old, &start].iter().all(|list| list.iter().all(|it| (0..1 << 31).contains(it))))?;
    for at in (0..input.len()).filter(|&at| input[at] != DYNAMIC && sizes[at] >= 0) {
        let cut = start[at].min(old[2 * at]);
        let beyond = start[at].checked_add(sizes[at])?.checked_sub(old[2 * at].checked_add(input[at])?)?;
        (padding[2 * at], padding[2 * at + 1]) = (old[2 * at] - cut, beyond.clamp(0, old[2 * at + 1]));
        (start[at], shape[at]) = (start[at] - cut, input[at].checked_add(padding[2 * at] + padding[2 * at + 1])?);
    }
    require(padding != old)?;
    let (at, ty) = (slice.location(rewriter), reshaped(padded.ty(rewriter), &shape));
    let operands = [pad.input1(rewriter), shape_constant(rewriter, &padding, at), pad.pad_const(rewriter)];
    let padded = rewriter.recreate(pad, &operands, &[ty]).results(rewriter)[0];
    let start = shape_constant(rewriter, &start, at);
    slice.set_input1(rewriter, padded);
    slice.set_start(rewriter, start);
    Some(())
}

/// A size of -1 is known where the result's is.
fn make_slice_static(slice: SliceOperation, rewriter: &mut Rewriter) -> Matched {
    let (old, shape) = (constant_shape(slice.size(rewriter), rewriter)?, result_type(*slice, rewriter).shape()?);
    let new: Vec<_> =
        old.iter().zip(shape).map(|(&old, &size)| if old == -1 && size != DYNAMIC { size } else { old }).collect();
    require(new != old && new.len() == old.len())?;
    let at = slice.location(rewriter);
    let size = shape_constant(rewriter, &new, at);
    slice.set_size(rewriter, size);
    Some(())
}

fn permutation(transpose: TransposeOperation, ir: &Arena) -> Vec<i64> {
    transpose.perms(ir).iter().map(|&from| from.into()).collect()
}

fn merge_transposes(outer: TransposeOperation, rewriter: &mut Rewriter) -> Matched {
    let inner = outer.input1(rewriter).defined_by::<TransposeOperation>(rewriter).filter(|&inner| inner != outer)?;
    let merged =
        DenseArrayAttribute::i32s(rewriter.context(), &permuted(inner.perms(rewriter), &permutation(outer, rewriter)));
    let input = inner.input1(rewriter);
    outer.set_input1(rewriter, input);
    outer.set_attribute(rewriter, "perms", merged);
    Some(())
}

/// Moving only dimensions of size 1 moves no element.
fn transpose_as_reshape(transpose: TransposeOperation, rewriter: &mut Rewriter) -> Matched {
    let (input, output, at) = (transpose.input1(rewriter), transpose.output(rewriter), transpose.location(rewriter));
    require(!output.users(rewriter).any(|user| user.is::<TransposeOperation>(rewriter)))?;
    let (shape, order) = (input.ty(rewriter).shape()?, permutation(transpose, rewriter));
    require(
        extent::dynamic_count(shape) <= 1
            && order.iter().filter(|&&from| shape.get(from as usize) != Some(&1)).is_sorted(),
    )?;
    let sizes: Vec<_> =
        permuted(shape, &order).into_iter().map(|size| if size == DYNAMIC { -1 } else { size }).collect();
    let (operands, ty) = ([input, shape_constant(rewriter, &sizes, at)], output.ty(rewriter));
    let mut state = marlstone_ir::OperationState::new(ReshapeOperation::definition(), at);
    state.add_operands(&operands);
    state.add_results(&[ty]);
    let reshape = rewriter.create(&state);
    rewriter.replace_with(transpose, reshape)
}
