//! The `sparse_tensor` dialect: tensors that store only some of their elements.

#![forbid(unsafe_code)]

mod encoding;
mod fold;
mod infer;
mod level;
mod operations;
mod syntax;
mod types;
mod verify;

pub use encoding::*;
pub use level::{LevelFormat, LevelType};
pub use operations::*;
pub use types::*;

marlstone_ir::dialect! {
    /// Tensors that store only some of their elements.
    SparseTensor = "sparse_tensor" {
        operations { sparse_tensor_storage_operations, sparse_tensor_computing_operations }
        types { IterationSpace, SparseIterator, StorageSpecifier }
        attributes { DimensionSlice, Direction, SortAlgorithm, SparseTensorEncoding, SpecifierKind }
        implements { marlstone_arith::MATERIALIZE_CONSTANT }
        attaches { fold::FOLDS, fold::PATTERNS }
    }
}
