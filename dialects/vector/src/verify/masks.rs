//! Masks.

use marlstone_ir::{Arena, Result, bail, ensure};
use marlstone_support::shape_of;

use super::has_type;
use crate::shapes::dimensions_of;
use crate::{ConstantMaskOperation, CreateMaskOperation, MaskOperation, Maskable, YieldOperation};

/// A mask of rank 0 takes one size, as if it had one lane.
fn size_count(found: usize, rank: usize) -> Result<()> {
    ensure!(found == rank.max(1), "needs {} sizes, but has {found}", rank.max(1));
    Ok(())
}

pub(crate) fn constant_mask(mask: ConstantMaskOperation, ir: &Arena) -> Result<()> {
    let (sizes, dimensions) = (mask.mask_dim_sizes(ir), dimensions_of(mask.result(ir), ir));
    size_count(sizes.len(), dimensions.len())?;
    for (&size, (extent, is_scalable)) in sizes.iter().zip(dimensions.into_iter().chain([(1, false)])) {
        ensure!((0..=extent).contains(&size), "cannot set {size} lanes of {extent}");
        ensure!(!is_scalable || size == 0 || size == extent, "can set only all or none of a scalable dimension");
    }
    ensure!(!sizes.contains(&0) || sizes.iter().all(|&size| size == 0), "needs all its sizes to be 0 if one is");
    Ok(())
}

pub(crate) fn create_mask(mask: CreateMaskOperation, ir: &Arena) -> Result<()> {
    size_count(mask.operands(ir).len(), shape_of(mask.result(ir), ir).len())
}

pub(crate) fn mask(mask: MaskOperation, ir: &Arena) -> Result<()> {
    let mut operations = mask.mask_region(ir).operations(ir);
    let Some(terminator) = operations.next_back().filter(|last| last.is::<YieldOperation>(ir)) else {
        bail!("needs 'vector.yield' to end its region");
    };
    ensure!(terminator.operands(ir).len() == mask.results(ir).len(), "needs a result for each value that it yields");
    let Some(masked) = operations.next() else { return Ok(()) };
    ensure!(operations.next().is_none(), "can mask only one operation");
    let Some(maskable) = masked.interface::<Maskable>(ir) else { bail!("cannot mask '{}'", masked.name(ir)) };
    ensure!(masked.results(ir) == terminator.operands(ir), "must yield the results of the masked operation");
    ensure!(masked.result_types(ir).eq(mask.result_types(ir)), "needs the result types of the masked operation");
    if let Some(expected) = (maskable.mask_type)(masked, ir) {
        has_type("mask", mask.mask(ir).ty(ir), expected)?;
    }
    if let Some(passthru) = mask.passthru(ir) {
        ensure!(maskable.supports_passthru, "cannot have a passthru value with '{}'", masked.name(ir));
        ensure!(mask.result_types(ir).eq([passthru.ty(ir)]), "needs its passthru value to have the type of its result");
    }
    Ok(())
}
