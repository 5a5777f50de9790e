//! Follows a plan on a device.

mod device;
mod dispatch;
mod executable;
mod interpreter;
mod session;
mod status;
#[cfg(test)]
mod tests;
mod view;

pub use device::{Adapter, Device};
pub use executable::{Executable, Function};

/// Whatever the adapter allows, a shader counts elements in 31 bits.
pub(super) const MAX_BUFFER_BYTES: u64 = (1 << 31) - 16;
