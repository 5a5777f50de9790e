//! Moving, indexing, reducing and sorting.

use burn_tensor::{
    DType,
    IndexingUpdateOp::{Add, Assign, Max, Min, Mul},
    Int, Tensor,
    activation::softmax,
    ops::PadMode,
    s,
};

use crate::harness::{Run, cases};

cases! {
    reshapes, rearrangements, slices, padding, gathering, scattering, scattering_of_other_kinds, reductions,
    reductions_of_awkward_numbers, integer_reductions, running_totals, sorting, long_sorts, empty_tensors,
}

fn reshapes(t: &mut Run) {
    let x = t.floats([2, 1, 6, 2]);
    t.out(x.clone().reshape([24]));
    t.out(x.clone().reshape([4, 6]));
    t.out(x.clone().reshape([1, 2, 3, 4, 1]));
    t.out(x.clone().reshape([2, 6, 1, 2]));
    t.out(x.clone().reshape([1, 2, 1, 1, 2, 3, 2, 1]));
    t.out(x.clone().swap_dims(0, 2).reshape([3, 8]));
    t.out(x.clone().slice(s![.., .., 1..5]).reshape([16]));
    t.out(x.slice(s![1, 0, 3, 1]).reshape([1, 1]));
}

fn rearrangements(t: &mut Run) {
    let (x, ints, truths) = (t.floats([2, 1, 5]), t.ints([3, 4], -9..9), t.bools([3, 2]));
    t.out(x.clone().permute([2, 0, 1]));
    t.out(x.clone().flip([0, 1, 2]));
    t.out(x.clone().expand([3, 2, 4, 5]));
    t.out(x.clone().repeat_dim(1, 3));
    t.out(x.clone().repeat_dim(2, 2));
    t.out(x.clone().unfold::<4, _>(2, 2, 2));
    t.out(x.clone().unfold::<4, _>(2, 5, 1));
    t.out(Tensor::cat(vec![x.clone(), x.clone() * 2.0, x.clone()], 1));
    t.out(x.roll_dim(2, 2));
    t.out(Tensor::cat(vec![ints.clone().transpose(), ints.flip([1]).reshape([4, 3])], 1));
    t.out(Tensor::cat(vec![truths.clone().flip([0]), truths.clone().repeat_dim(1, 2)], 1));
    t.out(truths.transpose().expand([2, 2, 3]));
}

fn slices(t: &mut Run) {
    let (x, part, ints, truths) = (t.floats([5, 8]), t.floats([3, 3]), t.ints([6], 0..99), t.bools([9]));
    t.out(x.clone().slice(s![1..4, 2..]));
    t.out(x.clone().slice(s![..;2, 1..;3]));
    t.out(x.clone().slice(s![..;-1, 0..8;-3]));
    t.out(x.clone().slice(s![-2.., ..;-100]));
    t.out(x.clone().slice_assign(s![1..4, 5..], part.clone()));
    t.out(x.clone().slice_assign(s![..;-2, 0..8;-3], part));
    t.out(x.clone().slice_fill(s![2, ..;2], 7.0));
    let doubled = x * 2.0;
    t.out(doubled.clone().slice_assign(s![1..], doubled.slice(s![..4])));
    t.out(ints.slice(s![1..5;-2]));
    t.out(truths.clone().slice_assign(s![1..4], truths.slice(s![5..8])));
}

fn padding(t: &mut Run) {
    let (x, ints) = (t.floats([1, 3, 4]), t.ints([2, 2], -9..9));
    t.out(x.clone().pad([(1, 0), (0, 2), (3, 1)], PadMode::Constant(1.5)));
    t.out(x.clone().pad([(0, 0), (2, 0), (3, 1)], PadMode::Reflect));
    t.out(x.pad([(2, 1), (0, 4), (1, 1)], PadMode::Edge));
    t.out(ints.pad([(1, 0), (0, 1)], PadMode::Constant(-3.0)));
}

fn gathering(t: &mut Run) {
    let (x, ints, truths) = (t.floats([3, 1, 5]), t.ints([3, 1, 5], -9..9), t.bools([3, 1, 5]));
    let (along, list, pairs) =
        (t.ints([3, 1, 7], 0..5), t.ints_of([4], 0..3, DType::U8), t.input([[2_i32, 0], [0, 0]]));
    t.out(x.clone().gather(2, along.clone()));
    t.out(ints.clone().gather(2, along.clone()));
    // burn-flex labels the truths that it gathers as bytes.
    t.out(truths.clone().gather(2, along).int());
    t.out(x.clone().select(0, list.clone()));
    t.out(truths.select(2, list).int());
    t.out(x.gather_nd::<2, 2>(pairs));
    let triples = t.input([[[2_i64, 0, 4]], [[1, 0, 3]]]);
    t.out(ints.gather_nd::<3, 2>(triples));
}

fn scattering(t: &mut Run) {
    let (x, along, values) = (t.floats([2, 6, 1]), t.ints([2, 3, 1], 1..4), t.floats([2, 3, 1]));
    let (list, rows) = (t.ints([7], 0..5), t.floats([2, 7, 1]));
    for update in [Assign, Add, Mul] {
        t.out(x.clone().scatter(1, along.clone(), values.clone(), update));
    }
    t.out(x.clone().select_assign(1, list.clone(), rows.clone(), Assign));
    t.out(x.clone().select_assign(1, list, rows, Add));
    let (pairs, cells) = (t.input([[1_i64, 5], [0, 2], [1, 5]]), t.floats([3, 1]));
    t.out(x.scatter_nd::<2, 2>(pairs, cells, Add));
}

fn scattering_of_other_kinds(t: &mut Run) {
    let (x, along, values) = (t.awkward([30, 3]), t.ints([30, 4], 0..3), t.awkward([30, 4]));
    t.out(x.clone().scatter(1, along.clone(), values.clone(), Min));
    t.out(x.scatter(1, along, values, Max));
    let (list, ints, more) = (t.ints([2], 0..3), t.ints([3], -9..9), t.ints([2], -9..9));
    t.out(ints.select_assign(0, list.clone(), more, Max));
    let (truths, more) = (t.bools([9, 3]), t.bools([9, 2]));
    t.out(truths.select_assign(1, list, more, Add));
}

macro_rules! reduce {
    ($t:ident, $x:ident, $axis:expr) => {
        reduce!($t, $x, (): sum, mean, prod, max, min, max_abs, any, all);
        reduce!($t, $x, ($axis): sum_dim, mean_dim, prod_dim, max_dim, min_dim, max_abs_dim, any_dim, all_dim, argmax, argmin);
        $t.both($x.clone().max_dim_with_indices($axis));
        $t.both($x.clone().min_dim_with_indices($axis));
    };
    ($t:ident, $x:ident, $arguments:tt: $($method:ident),*) => {
        $($t.out($x.clone().$method $arguments);)*
    };
}

fn reductions(t: &mut Run) {
    let x = t.floats([3, 1, 11]);
    reduce!(t, x, 2);
    reduce!(t, x, (1): sum_dim, argmax);
    reduce!(t, x, (0): mean_dim, argmin, var);
    t.out(x.sum_dims(&[2, 0]));
    let long = t.floats([2, 300]);
    reduce!(t, long, (1): sum_dim, argmax);
}

fn reductions_of_awkward_numbers(t: &mut Run) {
    let x = t.awkward([5, 40]);
    reduce!(t, x, (0): sum_dim, max_dim, min_dim, argmax, argmin, all_dim, any_dim, cummax, cummin);
}

fn integer_reductions(t: &mut Run) {
    let (x, bytes, truths) = (t.ints([4, 3], -3..3), t.ints_of([9], 0..256, DType::U8), t.bools([2, 6]));
    reduce!(t, x, 0);
    t.out(bytes.clone().max_dim(0));
    // A capture gives these indices the type of the integers, and burn-flex does not.
    t.out(bytes.argmin(0).cast(DType::I32));
    reduce!(t, truths, (): any, all);
    reduce!(t, truths, (0): any_dim, all_dim);
}

fn running_totals(t: &mut Run) {
    let (x, ints) = (t.floats([2, 7, 1]), t.ints([4], -9..9));
    reduce!(t, x, (1): cumsum, cumprod, cummin, cummax);
    reduce!(t, x, (2): cumsum);
    reduce!(t, ints, (0): cumsum, cummin);
}

fn sorting(t: &mut Run) {
    // burn-flex keeps ties in order only in rows as short as these.
    let (x, ints, bytes) = (t.awkward([9, 7]), t.ints([5, 1, 3], -2..2), t.ints_of([3], 0..256, DType::U8));
    t.both(x.clone().sort_with_indices(1));
    t.out(x.clone().argsort_descending(1));
    t.out(x.clone().topk(3, 1));
    t.out(x.argtopk(1, 0));
    t.both(ints.clone().topk_with_indices(2, 0));
    t.out(ints.sort(1));
    t.out(bytes.sort_descending(0));
}

fn long_sorts(t: &mut Run) {
    let x = t.floats([2, 77]);
    t.both(x.clone().sort_with_indices(1));
    t.both(x.topk_with_indices(5, 1));
}

fn empty_tensors(t: &mut Run) {
    let (none, x, indices) = (t.floats([2, 0]), t.floats([2, 3]), t.ints([0], 0..1));
    t.out(none.clone().exp() + 1.0);
    t.out(none.clone().transpose());
    reduce!(t, none, (1): sum_dim, prod_dim, mean_dim, any_dim, all_dim);
    t.out(none.clone().sum_dim(0));
    t.out(softmax(none.clone(), 1));
    t.out(none.clone().matmul(none.clone().transpose()));
    t.out(Tensor::cat(vec![none.clone(), x.clone(), none.clone()], 1));
    t.out(x.clone().select(1, indices.clone()));
    t.out(x.select_assign(1, indices, none, Add));
    t.out(Tensor::<2, Int>::zeros([0, 4], &t.device));
}
