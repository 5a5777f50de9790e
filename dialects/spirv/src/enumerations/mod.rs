//! The enumerations, each of which is also an attribute. Their numbers are those of the binary format.

mod data;
mod device;
mod execution;
mod opcode;

pub use data::*;
pub use device::*;
pub use execution::*;
pub use opcode::*;
