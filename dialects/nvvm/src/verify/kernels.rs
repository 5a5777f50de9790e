//! The attributes of kernels and of their arguments.

use marlstone_ir::{
    Arena, Attribute, Operation, Result, Type, bail, definition::AttributeKind, ensure, kinds::I32Array,
};
use marlstone_llvm::LLVMFuncOperation;

use crate::KERNEL;

const GRID_CONSTANT: &str = "nvvm.grid_constant";

pub(crate) fn attribute(operation: Operation, ir: &Arena, name: &str, value: Attribute) -> Result<()> {
    match name {
        KERNEL => {
            let Some(kernel) = operation.cast::<LLVMFuncOperation>(ir) else {
                bail!("is no llvm.func, so it cannot have `{name}`");
            };
            for argument in kernel.arg_attrs(ir).unwrap_or_default() {
                ensure!(
                    !argument.contains(GRID_CONSTANT) || argument.contains("llvm.byval"),
                    "needs `llvm.byval` on each argument with `{GRID_CONSTANT}`"
                );
            }
        }
        "nvvm.maxntid" | "nvvm.reqntid" | "nvvm.cluster_dim" => {
            let is_valid = I32Array::decode(value).is_some_and(|sizes| (1..=3).contains(&sizes.len()));
            ensure!(is_valid, "needs `{name}` to be an `array<i32>` of one to three sizes");
        }
        "nvvm.minctasm" | "nvvm.maxnreg" | "nvvm.cluster_max_blocks" => {
            ensure!(value.is_integer(), "needs `{name}` to be an integer");
        }
        "nvvm.blocksareclusters" => {
            for needed in ["nvvm.reqntid", "nvvm.cluster_dim"] {
                ensure!(operation.attribute(ir, needed).is_some(), "needs `{needed}` beside `{name}`");
            }
        }
        _ => {}
    }
    Ok(())
}

pub(crate) fn argument_attribute(function: Operation, ir: &Arena, _: Type, name: &str, value: Attribute) -> Result<()> {
    if name == GRID_CONSTANT {
        ensure!(function.attribute(ir, KERNEL).is_some(), "is no kernel, so its arguments cannot have `{name}`");
        ensure!(value.is_unit(), "needs `{name}` to have no value");
    }
    Ok(())
}
