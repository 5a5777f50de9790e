//! What the declarations cannot say.

mod access;
mod allocation;
mod views;

pub(crate) use access::*;
pub(crate) use allocation::*;
use marlstone_ir::{Arena, Diagnostic, MemRefType, Result, Type, Value, ensure};
pub(crate) use views::*;

pub(crate) fn ranked<'c>(value: Value, ir: &Arena<'c>) -> Result<MemRefType<'c>> {
    let ty = value.ty(ir);
    ty.cast().ok_or_else(|| Diagnostic::error(format_args!("needs a ranked memref, not {ty}")))
}

fn same_memory_space(source: Type, result: Type) -> Result<()> {
    ensure!(source.memory_space() == result.memory_space(), "needs {source} and {result} to be in one memory space");
    Ok(())
}

fn identity_layout(ty: Type) -> Result<()> {
    ensure!(ty.cast().is_none_or(MemRefType::has_identity_layout), "needs {ty} to have the default layout");
    Ok(())
}
