//! How to write bytecode.

use std::cell::Cell;

use marlstone::parser::bytecode::NEWEST_VERSION;

use crate::raw::{Address, MlirBytecodeWriterConfig};

/// How [`write_bytecode_with_config`](super::operation::OperationLike::write_bytecode_with_config) writes.
#[derive(Debug)]
pub struct BytecodeWriterConfig {
    version: Cell<i64>,
}

impl BytecodeWriterConfig {
    /// For the newest version of the format.
    pub fn new() -> Self {
        Self { version: Cell::new(NEWEST_VERSION as i64) }
    }

    /// Chooses the version of the format. Writing fails if there is no such version.
    pub fn set_desired_emit_version(&self, version: i64) {
        self.version.set(version);
    }

    pub(crate) fn version(&self) -> Option<u64> {
        self.version.get().try_into().ok()
    }

    /// Its [stand-in handle](crate::raw).
    pub const fn to_raw(&self) -> MlirBytecodeWriterConfig {
        Address::of(self)
    }
}

impl Default for BytecodeWriterConfig {
    fn default() -> Self {
        Self::new()
    }
}
