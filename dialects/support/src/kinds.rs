//! Kinds of attribute that several dialects use.

use marlstone_ir::kinds::{Array, DenseElements, I32, I64};

use crate::DeviceMapping;

marlstone_ir::kind! {
    /// An alignment in bytes.
    pub Alignment: I64 = "an `i64` that is a power of two", |bytes| bytes > 0 && bytes.count_ones() == 1;
    /// An alignment in bytes, stored in 32 bits.
    pub Alignment32: I32 = "an `i32` that is a power of two", |bytes| bytes > 0 && bytes.count_ones() == 1;
    /// Dense elements of any integer type.
    pub IntegerElements: DenseElements = "a `dense<..>` of integers", |elements| elements.element_type().is_integer();
    /// What runs each dimension of a parallel loop.
    pub DeviceMappings: Array = "an array of device mappings",
        |entries| entries.iter().all(|entry| DeviceMapping::of(entry).is_some());
}
