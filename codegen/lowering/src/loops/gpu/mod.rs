//! Mapping to a GPU: from structured operations and loops on memrefs to `gpu.launch`.
//!
//! *Kernel code* is what will run in a shader: all that is inside a launch, a `gpu.module`, a parallel loop or the body
//! of a structured operation. The first steps make it self-contained. Then each way of mapping a nest takes those that
//! suit it, from the most particular to the one that suits all. What is left of arithmetic on floats and of accesses to
//! elements is gathered into launches of one thread, and the host keeps integers, control flow and views of buffers.
//!
//! Each mapping is a function on one operation, which tells whether it applied and leaves a remark. As on the CPU,
//! [`check_sizes`](super::check_sizes) comes first, and the back end checks each access that is not proven in range.

mod blocks;
mod calls;
mod constants;
mod factors;
mod folds;
mod launch;
mod matrix_unit;
mod memory;
mod nest;
mod products;
mod reductions;
mod scatters;
mod serial;
mod strips;
mod threads;
mod transposes;
mod vectors;

pub use blocks::map_blocks;
pub use calls::inline_kernel_calls;
pub use constants::narrow_constants;
pub use folds::stream_product;
pub use launch::orders_workgroup_memory_only;
use marlstone_gpu::{GPUModuleOperation, LaunchOperation};
use marlstone_ir::{Arena, Operation};
use marlstone_linalg::Structured;
use marlstone_memref::GenericAtomicRmwOperation;
use marlstone_scf::{ForallOperation, ParallelOperation};
pub use memory::expand_memory_operations;
pub use products::tile_product;
pub use reductions::map_reduction;
pub(crate) use scatters::parallelize_scatters;
pub use serial::{is_read_by_host, launch_serial_code};
pub use threads::{map_nest, map_parallel_loop};
pub use transposes::tile_transpose;
pub use vectors::vectorize_nest;

use super::lower_to_loops;
use crate::{Target, build::collect};

/// Applies a mapping to each structured operation on memrefs that the host would reach.
pub(crate) fn map_nests(
    root: Operation,
    ir: &mut Arena,
    target: &Target,
    map: fn(Structured, &mut Arena, &Target) -> bool,
) {
    for nest in collect(root, ir, |it| Structured::of(it, ir)) {
        if !is_kernel_code(*nest, ir) {
            map(nest, ir, target);
        }
    }
}

/// `gpu-serialize-inner-nests`
pub(crate) fn serialize_inner_nests(root: Operation, ir: &mut Arena) {
    for nest in collect(root, ir, |it| Structured::of(it, ir)) {
        if !nest.operand_types(ir).any(|ty| ty.is_tensor()) && is_kernel_code(*nest, ir) {
            nest.remark(ir, "runs in sequence, because it is inside a kernel");
            lower_to_loops(nest, ir).expect("it is on memrefs");
        }
    }
}

/// Applies a mapping to each parallel loop that the host would reach.
pub(crate) fn map_parallel_loops(
    root: Operation,
    ir: &mut Arena,
    target: &Target,
    map: fn(ParallelOperation, &mut Arena, &Target) -> bool,
) {
    for parallel in collect(root, ir, |it| it.cast::<ParallelOperation>(ir).filter(|_| !is_kernel_code(it, ir))) {
        map(parallel, ir, target);
    }
}

fn is_kernel_code(operation: Operation, ir: &Arena) -> bool {
    operation.ancestors(ir).skip(1).any(|outer| holds_kernel_code(outer, ir))
}

fn holds_kernel_code(operation: Operation, ir: &Arena) -> bool {
    operation.is::<LaunchOperation>(ir)
        || operation.is::<GPUModuleOperation>(ir)
        || operation.is::<ParallelOperation>(ir)
        || operation.is::<ForallOperation>(ir)
        || operation.is::<GenericAtomicRmwOperation>(ir)
        || Structured::of(operation, ir).is_some()
}
