//! Conversions from one dialect to others, each under the name of its source.

pub(crate) mod affine;
pub(crate) mod by_interface;
pub(crate) mod complex;
pub(crate) mod gpu;
pub(crate) mod linalg;
pub(crate) mod llvm;
pub(crate) mod memref;
mod retype;
pub(crate) mod scalarize;
pub(crate) mod scf;
pub(crate) mod shape;
pub(crate) mod stablehlo;
pub(crate) mod tm_tensor;
pub(crate) mod tosa;
pub(crate) mod vector;
