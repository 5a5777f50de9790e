//! Follows a plan on a device.

mod device;
mod dispatch;
mod executable;
mod function;
mod interpreter;
mod session;
mod status;
mod tensor;
#[cfg(test)]
mod tests;
mod view;

pub use device::{Adapter, Device};
pub use executable::Executable;
pub use function::Function;
pub use tensor::{DeviceArgument, DeviceTensor};

/// Whatever the adapter allows, a shader counts elements in 31 bits.
pub(super) const MAX_BUFFER_BYTES: u64 = (1 << 31) - 16;
