//! Transforms of tensors and buffers.

use super::*;

operations! {
    group transform_memory;

    /// Hoists allocations out of loops.
    op BufferizationBufferLoopHoisting = "transform.bufferization.buffer_loop_hoisting" {
        operands { target: HANDLE }
        implements { Role::Transform }
        syntax: format("$target attr-dict `:` type($target)"),
    }

    /// Computes in the destination of an insertion, not in an empty tensor.
    op BufferizationEliminateEmptyTensors = "transform.bufferization.eliminate_empty_tensors" {
        operands { target: HANDLE }
        implements { Role::Transform }
        syntax: format("$target attr-dict `:` type($target)"),
    }

    /// Turns `tensor.empty` into `bufferization.alloc_tensor`.
    op BufferizationEmptyTensorToAllocTensor = "transform.bufferization.empty_tensor_to_alloc_tensor" {
        operands { target: handle_to!("tensor.empty") }
        results { transformed: handle_to!("bufferization.alloc_tensor") }
        implements { Role::Transform, Consumes(1) }
        syntax: format("$target attr-dict `:` functional-type(operands, results)"),
    }

    /// Turns tensors into memrefs.
    op BufferizationOneShotBufferize = "transform.bufferization.one_shot_bufferize" {
        operands { target: HANDLE }
        attributes {
            function_boundary_type_conversion?: BoundaryLayout,
            allow_return_allocs_from_loops: Bool = false,
            allow_unknown_ops: Bool = false,
            bufferize_function_boundaries: Bool = false,
            dump_alias_sets: Bool = false,
            test_analysis_only: Bool = false,
            print_conflicts: Bool = false,
            check_parallel_regions: Bool = true,
            memcpy_op: Str = "memref.copy",
        }
        results { transformed: HANDLE }
        implements { Role::Transform, Consumes(1) }
        syntax: format(
            "(`layout` `{` $function_boundary_type_conversion^ `}`)? $target attr-dict `:` functional-type($target, \
             results)"
        ),
        verify: verify::one_shot_bufferize,
    }

    /// Replaces a stack allocation by a global.
    op MemrefAllocaToGlobal = "transform.memref.alloca_to_global" {
        operands { alloca: handle_to!("memref.alloca") }
        results { get_global: HANDLE, global: HANDLE }
        implements { Role::Transform, Consumes(1), ResultNames::each(&["getGlobal", "global"]) }
        syntax: format("$alloca attr-dict `:` functional-type(operands, results)"),
    }

    /// Forwards stored vectors, and erases buffers that are never read.
    op MemrefEraseDeadAllocAndStores = "transform.memref.erase_dead_alloc_and_stores" {
        operands { target: HANDLE }
        implements { Role::Transform }
        syntax: format("$target attr-dict `:` functional-type($target, results)"),
    }

    family {
        operands { target: HANDLE }
        attributes { num_loops: I64 }
        results { transformed: HANDLE }
        implements { Role::Transform, Consumes(1) }
        syntax: format("$target attr-dict `:` functional-type($target, $transformed)"),
    } for {
        /// Enlarges an allocation so that its size does not depend on enclosing loops.
        op MemrefMakeLoopIndependent = "transform.memref.make_loop_independent";
        /// Enlarges a tensor so that its size does not depend on enclosing loops.
        op TensorMakeLoopIndependent = "transform.tensor.make_loop_independent";
    }

    /// Gives successive iterations of a loop different copies of a buffer.
    op MemrefMultibuffer = "transform.memref.multibuffer" {
        operands { target: handle_to!("memref.alloc") }
        attributes { factor: Positive<I64> }
        flags { skip_analysis }
        results { transformed: HANDLE }
        implements { Role::Transform, Consumes(1) }
        syntax: format("$target attr-dict `:` functional-type(operands, results)"),
    }
}
