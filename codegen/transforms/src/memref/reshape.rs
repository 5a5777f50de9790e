//! `memref.reshape` as loads of the sizes and a `memref.reinterpret_cast`.

use marlstone_arith::{IndexCastOperation, MulIOperation};
use marlstone_ir::rewrite::{PatternSet, prelude::*};
use marlstone_ir::{DYNAMIC, Result};
use marlstone_lowering::{Emitter, SliceSpec};
use marlstone_memref::{ReinterpretCastOperation, ReshapeOperation};
use marlstone_support::Mixed;

/// Adds the pattern of `memref-expand`.
pub fn add_reshape_expansion_patterns(patterns: &mut PatternSet) {
    patterns.add(expand_reshape);
}

/// `memref-expand`.
pub(super) fn expand_all(root: Operation, ir: &mut Arena) -> Result<()> {
    for reshape in root.walk(ir).filter_map(|operation| operation.cast(ir)).collect::<Vec<ReshapeOperation>>() {
        expand_reshape(reshape, &mut Rewriter::before(ir, reshape));
    }
    Ok(())
}

/// Replaces a reshape to a known rank by a cast with row-major strides.
pub fn expand_reshape(reshape: ReshapeOperation, rewriter: &mut Rewriter) -> Matched {
    let ty = reshape.result(rewriter).ty(rewriter);
    let shape = ty.shape()?;
    let e = &mut Emitter::before(rewriter, reshape);
    let mut sizes = Vec::new();
    let mut strides = Vec::new();
    let mut stride = Mixed::Static(1);
    for (axis, &declared) in shape.iter().enumerate().rev() {
        let size = if declared == DYNAMIC { load_size(e, reshape, axis) } else { Mixed::Static(declared) };
        sizes.push(size);
        strides.push(stride);
        if axis > 0 {
            stride = e.combine::<MulIOperation>(stride, size, i64::checked_mul);
        }
    }
    sizes.reverse();
    strides.reverse();
    let source = reshape.source(e);
    let slice = SliceSpec([vec![Mixed::Static(0)], sizes, strides]);
    let cast = e.sliced(ReinterpretCastOperation::definition(), &[source], &slice, ty);
    rewriter.replace(reshape, &[cast])
}

fn load_size(e: &mut Emitter, reshape: ReshapeOperation, axis: usize) -> Mixed {
    let position = e.index(axis as i64);
    let shape = reshape.shape(e);
    let size = e.load(shape, &[position]);
    let index = position.ty(e);
    Mixed::Dynamic(if size.ty(e) == index { size } else { e.yielding::<IndexCastOperation>(&[size], index) })
}
