//! From tensors to memory, and the management of that memory.

pub(crate) mod bufferize;
pub(crate) mod deallocate;
pub(crate) mod donation;
pub(crate) mod plan;
pub(crate) mod promote;
pub(crate) mod reuse;
