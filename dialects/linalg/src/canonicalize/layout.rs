//! Patterns of `linalg.transpose` and `linalg.broadcast`.

use marlstone_ir::rewrite::prelude::*;
use marlstone_support::editing::{dynamics, interned, inverted, is_identity, permuted, statics};
use marlstone_tensor::casts::reshaped;
use marlstone_tensor::{EmptyOperation, sizes_of};

use crate::operations::*;

pub(super) fn keep_order<'c>(transpose: TransposeOperation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    let (input, result) = (transpose.input(ir), transpose.result(ir).first()?);
    (input.ty(ir) == result.ty(ir) && is_identity(transpose.permutation(ir))).then(|| input.into())
}

pub(super) fn merge_transposes(outer: TransposeOperation, rewriter: &mut Rewriter) -> Matched {
    let inner = outer.input(rewriter).defined_by::<TransposeOperation>(rewriter).filter(|&inner| inner != outer)?;
    let permutation = interned(rewriter, &permuted(inner.permutation(rewriter), outer.permutation(rewriter)));
    let input = inner.input(rewriter);
    outer.set_input(rewriter, input);
    outer.set_permutation(rewriter, permutation);
    Some(())
}

/// The dimensions of a broadcast's result that come from its input.
fn kept(added: &[i64], rank: usize) -> Vec<i64> {
    (0..rank as i64).filter(|dimension| !added.contains(dimension)).collect()
}

pub(super) fn merge_broadcasts(outer: BroadcastOperation, rewriter: &mut Rewriter) -> Matched {
    let inner = outer.input(rewriter).defined_by::<BroadcastOperation>(rewriter).filter(|&inner| inner != outer)?;
    let (added, rank) = (outer.dimensions(rewriter), outer.init(rewriter).ty(rewriter).shape()?.len());
    let mut added = [added, &permuted(&kept(added, rank), inner.dimensions(rewriter))].concat();
    added.sort_unstable();
    let (input, added) = (inner.input(rewriter), interned(rewriter, &added));
    outer.set_input(rewriter, input);
    outer.set_dimensions(rewriter, added);
    Some(())
}

/// Transposing before a broadcast moves fewer elements.
pub(super) fn transpose_before_broadcast(transpose: TransposeOperation, rewriter: &mut Rewriter) -> Matched {
    let (wide, &[result]) = (transpose.input(rewriter), transpose.result(rewriter)) else { return None };
    let broadcast = wide.defined_by::<BroadcastOperation>(rewriter).filter(|_| wide.single_use(rewriter).is_some())?;
    let (permutation, added) = (transpose.permutation(rewriter), broadcast.dimensions(rewriter));
    let (input, init, kept) = (broadcast.input(rewriter), transpose.init(rewriter), kept(added, permutation.len()));
    let narrow: Vec<_> =
        permutation.iter().filter_map(|from| Some(kept.iter().position(|it| it == from)? as i64)).collect();
    let (added, narrow) = (interned(rewriter, &permuted(&inverted(permutation), added)), interned(rewriter, &narrow));
    let sizes = permuted(&sizes_of(rewriter, input), narrow);
    let (ty, result_type) = (reshaped(input.ty(rewriter), &statics(&sizes)), result.ty(rewriter));
    let empty = EmptyOperation::builder(transpose.location(rewriter)).dynamic_sizes(&dynamics(&sizes)).result(ty);
    let empty = empty.build(rewriter).result(rewriter);
    let first = rewriter.recreate(transpose, &[input, empty], &[ty]);
    first.cast::<TransposeOperation>(rewriter)?.set_permutation(rewriter, narrow);
    let transposed = first.results(rewriter)[0];
    let second = rewriter.recreate(broadcast, &[transposed, init], &[result_type]);
    second.cast::<BroadcastOperation>(rewriter)?.set_dimensions(rewriter, added);
    rewriter.replace_with(transpose, second);
    rewriter.erase(broadcast)
}
