//! Where a memref lies, for the dialects of particular GPUs.

use marlstone_ir::{IntegerAttribute, MemRefType, Result, Type, definition::AttributeKind, ensure};

use crate::AddressSpace;

/// The number of a memref's memory space, if it has a number for one.
pub fn numbered_space(memref: Type) -> Option<i64> {
    memref.memory_space()?.cast().map(IntegerAttribute::to_i64)
}

/// Whether a memref is in global memory, which is the default. NVIDIA and AMD both number it 1.
pub fn is_in_global_memory(memref: Type) -> bool {
    matches!(numbered_space(memref), Some(0 | 1))
        || memref.memory_space().is_none_or(|space| AddressSpace::decode(space) == Some(AddressSpace::Global))
}

/// The memref is in the memory that a workgroup shares. NVIDIA and AMD both number it 3.
pub fn verify_in_workgroup_memory(memref: Type) -> Result<()> {
    let is_named = memref.memory_space().and_then(AddressSpace::decode) == Some(AddressSpace::Workgroup);
    ensure!(is_named || numbered_space(memref) == Some(3), "needs {memref} to be in the workgroup's memory");
    Ok(())
}

/// Whether the memref has strides, and its last one is 1.
pub fn has_contiguous_rows(memref: Type) -> bool {
    let layout = memref.cast().and_then(MemRefType::strides_and_offset);
    layout.is_some_and(|(strides, _)| strides.last().is_none_or(|&stride| stride == 1))
}
