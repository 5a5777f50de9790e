//! The transforms that people name on mlir-opt's command line. The back ends' own pipeline needs none of them.
//!
//! A transform is a function on one operation or loop nest. A pass applies it by a policy, and a transform script by a handle.

#![forbid(unsafe_code)]

pub mod affine;
mod affine_bounds;
mod analysis;
pub mod arith;
pub mod buffer;
mod build;
mod extrema;
pub mod general;
mod indices;
pub mod linalg;
mod loop_like;
pub mod math;
pub mod memref;
pub mod scf;
pub mod script;
mod signatures;
pub mod structured;
pub mod tensor;
pub mod vector;

use marlstone_ir::pass::Pass;

/// The passes of each family, for [`Context::register_passes`](marlstone_ir::Context::register_passes).
pub static FAMILIES: &[&[&Pass]] = &[
    affine::PASSES,
    arith::PASSES,
    buffer::PASSES,
    general::PASSES,
    linalg::PASSES,
    math::PASSES,
    memref::PASSES,
    scf::PASSES,
    script::PASSES,
    tensor::PASSES,
    vector::PASSES,
];
