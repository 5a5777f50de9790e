//! The rules that the declarations cannot state.

use marlstone_ir::{Arena, Operation, Result, ensure};

use crate::TileLoadOperation;

pub(crate) fn padding(load: TileLoadOperation, ir: &Arena) -> Result<()> {
    ensure!(load.padding(ir).is_some() == load.mask(ir).is_some(), "takes both a padding and a mask, or neither");
    Ok(())
}

pub(crate) fn masks(product: Operation, ir: &Arena) -> Result<()> {
    let count = |field| product.values_of(ir, field).len();
    ensure!(count("lhs_mask") == count("rhs_mask"), "takes a mask for both factors, or for neither");
    Ok(())
}

pub(crate) fn four_way(product: Operation, ir: &Arena) -> Result<()> {
    masks(product, ir)?;
    let width = |field| product.values_of(ir, field)[0].ty(ir).element_type_or_self().bit_width().unwrap_or_default();
    ensure!(width("result") == 4 * width("lhs"), "needs a tile whose elements are four times as wide as the factors'");
    Ok(())
}
