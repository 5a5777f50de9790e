//! `sort` and `top_k`.

use marlstone_ir::{Result, Type, Value, ensure_supported};
use marlstone_stablehlo::SortOperation;
use marlstone_support::Mixed::{self, Static};

use super::{regions, scalars};
use crate::{Emitter, SliceSpec};

pub(super) fn sort(e: &mut Emitter, sort: SortOperation) -> Vec<Value> {
    let inputs = sort.inputs(e).to_vec();
    let axis = sort.dimension(e).rem_euclid(e.rank_of(inputs[0]) as i64) as usize;
    let comparator = sort.comparator(e);
    e.sort(&inputs, axis, &|e, ones, others| {
        let pairs: Vec<Value> = ones.iter().zip(others).flat_map(|(&one, &other)| [one, other]).collect();
        regions::apply(e, comparator, &pairs)[0]
    })
}

/// The greatest elements along the last dimension, in the total order, and their indices. Of equal ones the first leads.
pub(super) fn top_k(e: &mut Emitter, operand: Value, count: Mixed) -> Result<Vec<Value>> {
    let element = e.element_of(operand);
    ensure_supported!(
        e.rank_of(operand) > 0 && element.bit_width().is_some(),
        "cannot be lowered for {}",
        operand.ty(e)
    );
    let mut sizes = e.sizes(operand);
    let axis = sizes.len() - 1;
    let index_type = Type::i32(e.context());
    let indices = e.empty(&sizes, index_type);
    let indices = e.tabulate(indices, |e, place| scalars::convert(e, place[axis], index_type));
    let sorted = e.sort(&[operand, indices], axis, &|e, ones, others| {
        scalars::formula(e, &[ones[0], others[0]], Type::i1(e.context()), |x| {
            scalars::total_order_key(x[0]).gt(scalars::total_order_key(x[1]))
        })
    });
    sizes[axis] = count;
    let first = SliceSpec::contiguous(vec![Static(0); sizes.len()], sizes);
    Ok(sorted.into_iter().map(|tensor| e.extract_slice(tensor, &first)).collect())
}
