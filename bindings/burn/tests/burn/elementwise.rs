//! Arithmetic, comparisons, casts and activations.

use burn_tensor::{Bool, BoolStore, DType, FloatDType, Int, IntDType, Tensor, TensorData, activation::*};

use crate::harness::{Run, cases};

cases! {
    float_functions, float_functions_of_awkward_numbers, float_pairs, float_pairs_of_awkward_numbers, activations,
    other_float_types, signed_integers, unsigned_integers, integer_extremes, bits, truths, casts, creation,
}

fn functions(t: &mut Run, x: Tensor<2>) {
    #[rustfmt::skip]
    let functions: [fn(Tensor<2>) -> Tensor<2>; 25] = [
        Tensor::exp, Tensor::log, Tensor::log1p, Tensor::erf, Tensor::sqrt, Tensor::recip, Tensor::cos, Tensor::cosh,
        Tensor::sin, Tensor::sinh, Tensor::tan, Tensor::tanh, Tensor::acos, Tensor::acosh, Tensor::asin, Tensor::asinh,
        Tensor::atan, Tensor::atanh, Tensor::round, Tensor::floor, Tensor::ceil, Tensor::trunc, Tensor::abs,
        Tensor::neg, Tensor::sign,
    ];
    functions.into_iter().for_each(|function| t.out(function(x.clone())));
    t.out(x.clone().is_nan());
    t.out(x.is_inf());
}

fn float_functions(t: &mut Run) {
    let x = t.floats([3, 5]);
    functions(t, x);
}

fn float_functions_of_awkward_numbers(t: &mut Run) {
    let x = t.awkward([40, 3]);
    functions(t, x);
}

/// Comparisons and arithmetic have the same names on floats and on integers.
macro_rules! numeric {
    ($t:ident, $x:ident, $y:ident, $scalar:expr) => {
        numeric!($t, $x, $y.clone() => add, sub, mul, div, remainder);
        numeric!($t, $x, $y.clone() => equal, not_equal, greater, greater_equal, lower, lower_equal);
        numeric!($t, $x, $scalar => add_scalar, sub_scalar, mul_scalar, div_scalar, remainder_scalar, clamp_min, clamp_max);
        numeric!($t, $x, $scalar => equal_scalar, not_equal_scalar, greater_scalar, greater_equal_scalar);
        numeric!($t, $x, $scalar => lower_scalar, lower_equal_scalar);
    };
    ($t:ident, $x:ident, $other:expr => $($method:ident),*) => {
        $($t.out($x.clone().$method($other));)*
    };
}

fn pairs(t: &mut Run, x: Tensor<3>, y: Tensor<3>) {
    numeric!(t, x, y, -0.5);
    numeric!(t, x, y.clone() => atan2, hypot, powf);
    t.out(x.clone().clamp(-1.0, 0.75));
    [0.5, 2.0, 3.0, -3.0, 11.0].into_iter().for_each(|exponent| t.out(x.clone().powf_scalar(exponent)));
}

fn float_pairs(t: &mut Run) {
    let (x, y) = (t.floats([2, 1, 5]), t.floats([1, 3, 5]));
    pairs(t, x, y);
}

fn float_pairs_of_awkward_numbers(t: &mut Run) {
    let (x, y) = (t.awkward([1, 60, 1]), t.awkward([60, 1, 1]));
    pairs(t, x, y);
}

fn activations(t: &mut Run) {
    for x in [t.floats([2, 3, 5]) * 40.0, t.awkward([30, 3, 1])] {
        for function in [relu, gelu, gelu_approximate, sigmoid, log_sigmoid, silu] {
            t.out(function(x.clone()));
        }
        let slopes = t.floats([3]);
        t.out(prelu(x.clone(), slopes));
        t.out(leaky_relu(x.clone(), 0.1));
        t.out(hard_sigmoid(x, 0.2, 0.5));
    }
    let x = t.floats([2, 1, 9]) * 60.0;
    for axis in 0..3 {
        t.out(softmax(x.clone(), axis));
    }
    t.out(log_softmax(x.clone(), 2));
    t.out(softmin(x, 0));
}

fn other_float_types(t: &mut Run) {
    for dtype in [DType::F16, DType::BF16, DType::F64] {
        let (x, y) = (t.floats_of([3, 6], dtype), t.floats_of([1, 6], dtype));
        t.out((x.clone() * y.clone() + 0.1).abs().sqrt());
        t.out(x.clone().greater(y.clone()));
        t.out(Tensor::<1>::full([2], 0.1, (&t.device, dtype)).equal_scalar(0.1));
        t.out(x.clone().matmul(y.transpose()));
        t.out(x.clone().mean_dim(1));
        t.out(softmax(x.clone(), 1));
        t.both(x.clone().max_dim_with_indices(0));
        t.out(x.sort(1));
    }
}

fn integers(t: &mut Run, x: Tensor<2, Int>, y: Tensor<2, Int>, scalar: i64) {
    numeric!(t, x, y, scalar);
    t.out(x.clone().clamp(2, 9));
    t.out(x.clone().abs());
    t.out(x.clone().sign());
    t.out(x.clone().neg());
    t.out(x.powi_scalar(5));
}

fn signed_integers(t: &mut Run) {
    let (x, y) = (t.ints([1, 21], -9..9), t.input([[-4_i64], [3], [-1], [7]]));
    t.out(x.clone().powi(y.clone()));
    integers(t, x, y, -3);
}

fn unsigned_integers(t: &mut Run) {
    let (x, y) = (t.ints_of([3, 7], 0..256, DType::U8), t.ints_of([3, 1], 1..256, DType::U8));
    integers(t, x, y, 200);
}

fn integer_extremes(t: &mut Run) {
    let x: Tensor<1, Int> = t.input([i64::MIN, i64::MAX, -1, 0]);
    t.out(x.clone().remainder_scalar(-1));
    t.out(x.clone().remainder_scalar(i64::MAX));
    t.out(x.abs());
    let x: Tensor<1, Int> = t.input([i32::MIN, i32::MAX, -1, 0]);
    t.out(x.clone().div_scalar(-1));
    t.out(x + 1);
    let x: Tensor<1, Int> = t.input([u64::MAX, 1 << 63, 5, 0]);
    t.out(x.clone().div_scalar(3));
    t.out(x.clone().greater_scalar(7));
    t.out(x.max());
    let x: Tensor<1, Int> = t.input([100_i8; 200]);
    t.out(x.mean());
}

fn bits(t: &mut Run) {
    for (dtype, range) in [(DType::I64, -99..99), (DType::U16, 0..65536)] {
        let (x, y) = (t.ints_of([2, 5], range.clone(), dtype), t.ints_of([2, 1], range, dtype));
        numeric!(t, x, y.clone() => bitwise_and, bitwise_or, bitwise_xor, bitwise_left_shift, bitwise_right_shift);
        numeric!(t, x, 19 => bitwise_and_scalar, bitwise_or_scalar, bitwise_xor_scalar);
        numeric!(t, x, 19 => bitwise_left_shift_scalar, bitwise_right_shift_scalar);
        t.out(x.bitwise_not());
    }
}

fn truths(t: &mut Run) {
    let (x, y, z) = (t.bools([4, 1]), t.bools([1, 9]), t.bools([4, 9]));
    numeric!(t, x, y.clone() => bool_and, bool_or, bool_xor, equal, not_equal);
    numeric!(t, y, true => equal_scalar, not_equal_scalar);
    t.out(y.clone().bool_not());
    t.out(z.clone().mask_fill(y.clone(), true));
    t.out(z.clone().mask_where(x.clone(), y.clone()));
    let (floats, others, ints) = (t.floats([4, 9]), t.floats([1, 9]), t.ints([4, 9], -5..5));
    t.out(floats.clone().mask_where(x.clone(), others));
    t.out(floats.mask_fill(y, f32::NEG_INFINITY));
    t.out(ints.mask_fill(z, -7));
    let bytes: Tensor<1, Bool> = t.input(TensorData::from([true, false]).convert_dtype(DType::Bool(BoolStore::U8)));
    t.out(bytes.bool_not());
}

fn casts(t: &mut Run) {
    let x: Tensor<1> = t.input([0.9_f32, -0.9, 2.5, -200.7, 300.2, 3e9, -3e9, 1e30, f32::NEG_INFINITY, f32::NAN]);
    let (ints, bytes, truths) = (t.ints([7], -70_000..70_000), t.ints_of([7], 0..256, DType::U8), t.bools([7]));
    for dtype in [IntDType::I64, IntDType::I32, IntDType::I8, IntDType::U32, IntDType::U8] {
        t.out(x.clone().cast(dtype));
    }
    for dtype in [IntDType::I16, IntDType::U32, IntDType::U64] {
        t.out(ints.clone().cast(dtype));
        t.out(bytes.clone().cast(dtype));
    }
    t.out(x.clone().cast(FloatDType::F16).cast(FloatDType::BF16));
    t.out(x.cast(FloatDType::F16).cast(IntDType::I16));
    t.out(ints.clone().float());
    t.out(ints.bool());
    t.out(bytes.float());
    t.out(truths.clone().float());
    t.out(truths.int());
}

fn creation(t: &mut Run) {
    let device = t.device.clone();
    t.out(Tensor::<2>::zeros([2, 3], &device));
    t.out(Tensor::<1>::full([3], -1.5, &device));
    t.out(Tensor::<2, Int>::ones([1, 3], &device));
    t.out(Tensor::<1, Int>::full([2], -8, &device));
    t.out(Tensor::<1, Bool>::ones([5], &device));
    t.out(Tensor::<1, Int>::arange(3..9, &device));
    t.out(Tensor::<2, Bool>::tril_mask([3, 4], 0, &device));
    let x = t.floats([2, 2]);
    t.out(Tensor::<2>::empty([2, 2], &device).slice_assign([0..2, 0..2], x));
}
