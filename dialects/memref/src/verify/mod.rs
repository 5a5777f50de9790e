//! What the declarations cannot say.

mod access;
mod allocation;
mod views;

pub(crate) use access::*;
pub(crate) use allocation::*;
use marlstone_ir::{MemRefType, Result, Type, ensure};
pub(crate) use views::*;

fn same_memory_space(source: Type, result: Type) -> Result<()> {
    ensure!(source.memory_space() == result.memory_space(), "needs {source} and {result} to be in one memory space");
    Ok(())
}

fn identity_layout(ty: Type) -> Result<()> {
    ensure!(ty.cast().is_none_or(MemRefType::has_identity_layout), "needs {ty} to have the default layout");
    Ok(())
}
