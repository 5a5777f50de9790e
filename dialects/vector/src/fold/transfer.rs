//! Folds of `vector.transfer_read` and `vector.transfer_write`.

use marlstone_ir::definition::AttributeKind;
use marlstone_ir::kinds::{ArrayOf, Bool};
use marlstone_ir::rewrite::prelude::*;
use marlstone_ir::{AffineExpr, DYNAMIC};
use marlstone_support::editing::set_values;
use marlstone_support::{constant_integer, shape_of};

use crate::Transfer;
use crate::matchers::uniform_mask;
use crate::operations::*;
use crate::shapes::dimensions_of;

/// How many earlier writes a transfer looks past. Each in a chain looks, and in a graph region it can be a cycle.
pub(crate) const MAX_WRITES: usize = 256;

/// Whether a `vector.mask` holds the operation.
pub(crate) fn is_masked(operation: impl Into<Operation>, ir: &Arena) -> bool {
    operation.into().parent_operation(ir).is_some_and(|parent| parent.is::<MaskOperation>(ir))
}

impl Transfer<'_> {
    pub(crate) fn is_in_bounds(&self) -> bool {
        !self.in_bounds.contains(&false)
    }

    /// Whether both move the same lanes from or to the same places.
    pub(crate) fn has_same_footprint(&self, other: &Self, ir: &Arena) -> bool {
        self.indices == other.indices
            && self.mask == other.mask
            && self.permutation_map == other.permutation_map
            && self.vector.ty(ir) == other.vector.ty(ir)
    }

    /// Whether the indices show that the two have no element in common.
    pub(crate) fn is_disjoint_from(&self, other: &Self, ir: &Arena) -> bool {
        let dimensions = dimensions_of(self.vector, ir);
        let is_apart = |(at, (&a, &b)): (usize, (&Value, &Value))| {
            let along = self.permutation_map.results().iter().position(|it| it.as_dimension() == Some(at));
            let (size, is_scalable) = along.map_or((1, false), |along| dimensions[along]);
            let distance = constant_integer(a, ir).zip(constant_integer(b, ir)).map(|(a, b)| a.abs_diff(b));
            !is_scalable && distance.is_some_and(|distance| distance >= size as u64)
        };
        self.vector.ty(ir) == other.vector.ty(ir)
            && self.permutation_map == other.permutation_map
            && self.indices.iter().zip(other.indices).enumerate().any(is_apart)
    }
}

/// Records the dimensions that constants keep in bounds, and drops a full mask and casts of the base.
fn simplify<'c>(operation: Operation, ir: &mut Arena<'c>) -> Option<Folded<'c>> {
    let transfer = Transfer::of(operation, ir)?;
    let (results, mut in_bounds) = (transfer.permutation_map.results(), transfer.in_bounds.clone());
    for ((flag, result), (size, is_scalable)) in
        in_bounds.iter_mut().zip(results).zip(dimensions_of(transfer.vector, ir))
    {
        let fits = |at: usize| {
            let extent = *shape_of(transfer.base, ir).get(at).filter(|&&extent| extent != DYNAMIC && !is_scalable)?;
            Some(constant_integer(transfer.indices[at], ir)?.checked_add(size)? <= extent)
        };
        *flag |= result.as_dimension().and_then(fits) == Some(true);
    }
    if in_bounds.iter().zip(results).all(|(&flag, result)| flag || AffineExpr::as_dimension(result).is_none()) {
        in_bounds.fill(true);
    }
    if in_bounds != transfer.in_bounds {
        let flags = ArrayOf::<Bool>::encode(ir.context(), in_bounds);
        operation.set_attribute(ir, "in_bounds", flags);
    } else if transfer.mask.and_then(|mask| uniform_mask(mask, ir)) == Some(true) {
        set_values(operation, ir, "mask", &[]);
    } else {
        return marlstone_memref::skip_casts(operation, ir);
    }
    Some(Folded::InPlace)
}

pub(super) fn read<'c>(read: TransferReadOperation, ir: &mut Arena<'c>) -> Option<Folded<'c>> {
    written_vector(read, ir).map(Folded::from).or_else(|| simplify(*read, ir)).or_else(|| {
        let base = marlstone_tensor::casts::more_static_source(read.base(ir), ir)?;
        read.set_base(ir, base);
        Some(Folded::InPlace)
    })
}

/// The vector that an earlier write put exactly where this reads.
fn written_vector(read: TransferReadOperation, ir: &Arena) -> Option<Value> {
    let wanted = Transfer::of(read, ir).filter(|_| !is_masked(read, ir))?;
    let mut base = wanted.base;
    for _ in 0..MAX_WRITES {
        let written = Transfer::of(base.defined_by::<TransferWriteOperation>(ir)?, ir)?;
        if written.has_same_footprint(&wanted, ir) && written.is_in_bounds() {
            // The lanes that a mask turns off read as the padding.
            let padding = read.padding(ir).constant(ir);
            let is_all_padding = padding.is_some()
                && crate::matchers::dense(written.vector, ir).and_then(|it| it.splat_value()) == padding;
            return (wanted.mask.is_none() || is_all_padding).then_some(written.vector);
        }
        require(written.is_disjoint_from(&wanted, ir))?;
        base = written.base;
    }
    None
}

pub(super) fn write<'c>(write: TransferWriteOperation, ir: &mut Arena<'c>) -> Option<Folded<'c>> {
    copied_tensor(write, ir).map(Folded::from).or_else(|| simplify(*write, ir))
}

/// The tensor that a write gives, if it puts back what was read or copies all of another tensor.
fn copied_tensor(write: TransferWriteOperation, ir: &Arena) -> Option<Value> {
    let written = Transfer::of(write, ir)
        .filter(|it| it.base.ty(ir).is_tensor() && it.mask.is_none() && !is_masked(write, ir))?;
    let read = Transfer::of(written.vector.defined_by::<TransferReadOperation>(ir)?, ir)?;
    let is_whole = |transfer: &Transfer| {
        transfer.permutation_map.is_identity()
            && transfer.mask.is_none()
            && transfer.is_in_bounds()
            && transfer.indices.iter().all(|index| index.is_zero(ir))
            && !crate::matchers::is_scalable(transfer.vector.ty(ir))
            && shape_of(transfer.vector, ir) == shape_of(transfer.base, ir)
    };
    let copies = read.base.ty(ir) == written.base.ty(ir) && is_whole(&read) && is_whole(&written);
    (copies || read.base == written.base && read.has_same_footprint(&written, ir)).then_some(read.base)
}
