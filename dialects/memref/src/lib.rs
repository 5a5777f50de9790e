//! The `memref` dialect: buffers, their elements and views of them.
//!
//! ```
//! use marlstone_ir::{AffineMap, AffineMapAttribute, Arena, Context, Location, MemRefType, Type, Unset};
//! use marlstone_memref::{TransposeOperation, TransposeOperationBuilder};
//!
//! let context = Context::new();
//! let (mut ir, location) = (Arena::new(&context), Location::unknown(&context));
//! let matrix = MemRefType::new(&[2, 3], Type::f32(&context), None, None);
//! let input = ir.create_block().add_argument(&mut ir, matrix, location);
//! let swap = AffineMapAttribute::new(&context, AffineMap::permutation(&[1, 0]));
//!
//! let builder: TransposeOperationBuilder<Unset, Unset> = TransposeOperation::builder(location);
//! let transpose = builder.permutation(swap).r#in(input).build(&mut ir);
//! assert_eq!(transpose.result(&ir).ty(&ir).to_string(), "memref<3x2xf32, strided<[1, 3]>>");
//! assert_eq!((transpose.r#in(&ir), transpose.permutation(&ir)), (input, swap));
//! ```

#![forbid(unsafe_code)]

mod canonicalize;
mod fold;
mod infer;
mod interfaces;
#[doc(hidden)]
pub mod layout;
mod operations;
mod ranges;
mod slots;
mod syntax;
mod verify;

#[doc(hidden)]
pub use fold::{more_static_source, skip_casts};
pub use operations::*;

marlstone_ir::dialect! {
    /// Buffers, their elements and views of them.
    MemRef = "memref" {
        operations { memref_allocation, memref_access, memref_views, memref_query }
        implements { marlstone_arith::MATERIALIZE_CONSTANT }
        attaches { interfaces::INTERFACES, slots::SLOTS, fold::FOLDS, canonicalize::PATTERNS, ranges::RANGES }
    }
}
