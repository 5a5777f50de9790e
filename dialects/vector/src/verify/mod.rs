//! The checks that no declaration can state.

mod arithmetic;
mod elements;
mod masks;
mod memory;

pub(crate) use arithmetic::*;
pub(crate) use elements::*;
use marlstone_ir::{Result, Type, ensure};
pub(crate) use masks::*;
pub(crate) use memory::*;

fn has_type(noun: &str, found: Type, expected: Type) -> Result<()> {
    ensure!(found == expected, "needs its {noun} to be {expected}, not {found}");
    Ok(())
}
