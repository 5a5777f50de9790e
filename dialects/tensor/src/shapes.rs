//! Sizes and shapes, as rewrites ask for them.

use marlstone_arith::ConstantOperation;
use marlstone_ir::DYNAMIC;
use marlstone_ir::rewrite::prelude::*;
use marlstone_support::editing::ListField;
use marlstone_support::{Mixed, shape_of};

use crate::{DimOperation, PadOperation};

pub(crate) const LOW: ListField = ListField("low", "static_low");
pub(crate) const HIGH: ListField = ListField("high", "static_high");
pub(crate) const OUTPUT_SHAPE: ListField = ListField("output_shape", "static_output_shape");

/// The size of a tensor in one dimension. A dynamic one may take a new `tensor.dim`.
pub fn size_of(rewriter: &mut Rewriter, tensor: Value, dimension: usize) -> Mixed {
    if let Some(&size) = shape_of(tensor, rewriter).get(dimension).filter(|&&size| size != DYNAMIC) {
        return Mixed::Static(size);
    }
    let at = tensor.location(rewriter);
    let index = ConstantOperation::index(rewriter, dimension as i64, at);
    let dim = DimOperation::builder(at).source(tensor).index(index).build(rewriter);
    Mixed::Dynamic(rewriter.fold_result(dim))
}

/// Every size of a ranked tensor, as [`size_of`] gives them.
pub fn sizes_of(rewriter: &mut Rewriter, tensor: Value) -> Vec<Mixed> {
    (0..shape_of(tensor, rewriter).len()).map(|dimension| size_of(rewriter, tensor, dimension)).collect()
}

/// The value that a pad puts everywhere, if it is a constant or comes from outside.
#[doc(hidden)]
pub fn constant_padding(pad: PadOperation, ir: &Arena) -> Option<Value> {
    let block = pad.region(ir).single_block(ir)?;
    let value = *block.terminator(ir)?.operands(ir).first()?;
    (value.constant(ir).is_some() || value.parent_block(ir) != Some(block)).then_some(value)
}

pub(crate) fn index_value<'c>(rewriter: &mut Rewriter<'_, 'c>, entry: Mixed, at: Location<'c>) -> Value {
    match entry {
        Mixed::Static(number) => ConstantOperation::index(rewriter, number, at),
        Mixed::Dynamic(value) => value,
    }
}

/// Each size that either shape knows. `None` if they disagree.
pub(crate) fn joined(a: &[i64], b: &[i64]) -> Option<Vec<i64>> {
    require(a.len() == b.len())?;
    a.iter().zip(b).map(|(&a, &b)| if a == DYNAMIC { Some(b) } else { (b == DYNAMIC || a == b).then_some(a) }).collect()
}
