//! Transforms of arithmetic on integers and floats.

mod emulate_floats;
mod expand;
pub(crate) mod lanes;
mod ranges;
mod small_floats;

pub use emulate_floats::EmulateUnsupportedFloats;
pub(crate) use emulate_floats::{Emulation, float_named};
pub use expand::ArithExpand;
use marlstone_ir::pass::Pass;
pub use ranges::{make_unsigned_where_equivalent, simplify_by_ranges};

/// The passes of this module.
pub static PASSES: &[&Pass] = &[
    &Pass::of::<ArithExpand>(),
    &Pass::of::<EmulateUnsupportedFloats>(),
    &Pass::new("int-range-optimizations", "Simplify integer arithmetic by the ranges of its values", |root, ir| {
        simplify_by_ranges(root, ir);
        Ok(())
    }),
    &Pass::new(
        "arith-unsigned-when-equivalent",
        "Use unsigned operations on values that are never negative",
        |root, ir| {
            make_unsigned_where_equivalent(root, ir);
            Ok(())
        },
    ),
];
