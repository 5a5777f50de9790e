//! The fifth generation of tensor cores, and the memory that belongs to them.

use marlstone_llvm::constraints::*;
use marlstone_parser::prelude::*;

use crate::{RequiresChip, attributes::*, constraints::*, verify};

operations! {
    group nvvm_tensor_memory_operations;

    /// Reserves columns of tensor memory, and writes their address to `addr`.
    op Tcgen05Alloc = "nvvm.tcgen05.alloc" {
        operands { addr: POINTER, n_cols: I32 }
        attributes { group: CtaGroup = CtaGroup::Cta1 }
        implements { RequiresChip::OneOf(&[100, 101]) }
        syntax: format("$addr `,` $n_cols attr-dict `:` type(operands)"),
    }

    /// Frees columns of tensor memory.
    op Tcgen05Dealloc = "nvvm.tcgen05.dealloc" {
        operands { taddr: TENSOR_POINTER, n_cols: I32 }
        attributes { group: CtaGroup = CtaGroup::Cta1 }
        implements { RequiresChip::OneOf(&[100, 101]) }
        syntax: format("$taddr `,` $n_cols attr-dict `:` type(operands)"),
    }

    /// Promises that the block reserves no more tensor memory.
    op Tcgen05RelinquishAllocPermit = "nvvm.tcgen05.relinquish_alloc_permit" {
        attributes { group: CtaGroup = CtaGroup::Cta1 }
        implements { RequiresChip::OneOf(&[100, 101]) }
        syntax: format("attr-dict"),
    }

    /// Orders tensor-core work before or after a synchronization of threads.
    op Tcgen05Fence = "nvvm.tcgen05.fence" {
        attributes { kind: Tcgen05FenceKind }
        implements { RequiresChip::OneOf(&[100, 101]) }
        syntax: format("$kind attr-dict"),
    }

    /// Waits for the thread's loads or stores of tensor memory.
    op Tcgen05Wait = "nvvm.tcgen05.wait" {
        attributes { kind: Tcgen05WaitKind }
        implements { RequiresChip::OneOf(&[100, 101]) }
        syntax: format("$kind attr-dict"),
    }

    /// Arrives at a barrier once the thread's tensor-core work is done.
    op Tcgen05Commit = "nvvm.tcgen05.commit" {
        operands { addr: POINTER, multicast_mask?: I16 }
        attributes { group: CtaGroup = CtaGroup::Cta1 }
        implements { RequiresChip::OneOf(&[100, 101]) }
        syntax: format("$addr (`,` `multicast_mask` `=` $multicast_mask^)? attr-dict `:` type(operands)"),
    }

    /// Moves the rows of a matrix in tensor memory down by one.
    op Tcgen05Shift = "nvvm.tcgen05.shift" {
        operands { taddr: TENSOR_POINTER }
        attributes { group: CtaGroup = CtaGroup::Cta1 }
        implements { RequiresChip::OneOf(&[100, 101, 103]) }
        syntax: format("$taddr attr-dict `:` type(operands)"),
    }

    /// Starts to copy from shared to tensor memory.
    op Tcgen05Cp = "nvvm.tcgen05.cp" {
        operands { taddr: TENSOR_POINTER, smem_desc: I64 }
        attributes {
            shape: Tcgen05CopyShape,
            group: CtaGroup = CtaGroup::Cta1,
            multicast: Tcgen05Multicast = Tcgen05Multicast::None,
            src_format as "srcFormat"?: Tcgen05SourceFormat,
        }
        implements { RequiresChip::OneOf(&[100, 101]) }
        syntax: format("$taddr`,` $smem_desc attr-dict"),
        verify: verify::tensor_memory_copy,
    }

    /// Packs the address and layout of a matrix in shared memory into a descriptor.
    op Tcgen05MmaSmemDesc = "nvvm.tcgen05.mma_smem_desc" {
        operands {
            start_addr: I32,
            leading_dim_offset: I32,
            stride_dim_offset: I32,
            base_offset: I8,
            leading_dim_mode: I1,
            swizzle_mode: I8,
        }
        inferred results { res: I64 }
        syntax: format("`(` operands `)` attr-dict `:` `(` type(operands) `)` `->` type($res)"),
    }

    /// Loads registers from tensor memory.
    op Tcgen05Ld = "nvvm.tcgen05.ld" {
        operands { tmem_addr: TENSOR_POINTER, offset?: I64 }
        attributes { shape: Tcgen05AccessShape }
        flags { pack }
        results { res: REGISTERS }
        implements { RequiresChip::OneOf(&[100, 101]) }
        syntax: format("$tmem_addr (`,` $offset^)? (`pack` $pack^)? attr-dict `:` type($res)"),
        verify: verify::tensor_memory_load,
    }

    /// Stores registers to tensor memory.
    op Tcgen05St = "nvvm.tcgen05.st" {
        operands { tmem_addr: TENSOR_POINTER, val: REGISTERS, offset?: I64 }
        attributes { shape: Tcgen05AccessShape }
        flags { unpack }
        implements { RequiresChip::OneOf(&[100, 101]) }
        syntax: format("$tmem_addr `,` $val (`,` $offset^)? (`unpack` $unpack^)? attr-dict `:` type($val)"),
        verify: verify::tensor_memory_store,
    }

    /// Starts a product that accumulates in tensor memory.
    op Tcgen05MMA = "nvvm.tcgen05.mma" {
        operands {
            matrix_d: TENSOR_POINTER,
            matrix_a: TENSOR_CORE_FACTOR,
            matrix_b: I64,
            idesc: I32,
            enable_input_d: I1,
            scale_input_d?: I64,
            disable_output_lane?: LANE_MASK,
        }
        attributes {
            kind: Tcgen05MmaKind,
            cta_group as "ctaGroup": CtaGroup,
            collector_op as "collectorOp": Tcgen05CollectorUse = Tcgen05CollectorUse::Discard,
        }
        flags { a_shift as "aShift" }
        traits { OperandSegments }
        implements { RequiresChip::OneOf(&[100, 110]) }
        syntax: format(
            "$matrix_d `,` $matrix_a `,` $matrix_b `,` $idesc `,` $enable_input_d (`scale` `=` $scale_input_d^)? \
             (`mask` `=` $disable_output_lane^)? attr-dict `:` `(` type(operands) `)`"
        ),
        verify: verify::tensor_core_product,
    }

    /// Starts such a product with a sparse `A`.
    op Tcgen05MMASparse = "nvvm.tcgen05.mma.sp" {
        operands {
            matrix_d: TENSOR_POINTER,
            matrix_a: TENSOR_CORE_FACTOR,
            matrix_b: I64,
            idesc: I32,
            enable_input_d: I1,
            sparse_metadata: TENSOR_POINTER,
            scale_input_d?: I64,
            disable_output_lane?: LANE_MASK,
        }
        attributes {
            kind: Tcgen05MmaKind,
            cta_group as "ctaGroup": CtaGroup,
            collector_op as "collectorOp": Tcgen05CollectorUse = Tcgen05CollectorUse::Discard,
        }
        flags { a_shift as "aShift" }
        traits { OperandSegments }
        implements { RequiresChip::OneOf(&[100, 110]) }
        syntax: format(
            "$matrix_d `,` $matrix_a `,` $matrix_b `,` $idesc `,` $enable_input_d `,` $sparse_metadata (`scale` `=` \
             $scale_input_d^)? (`mask` `=` $disable_output_lane^)? attr-dict `:` `(` type(operands) `)`"
        ),
        verify: verify::tensor_core_product,
    }

    /// Starts a product in tensor memory with a scale for each block of elements.
    op Tcgen05MMABlockScale = "nvvm.tcgen05.mma.block_scale" {
        operands {
            matrix_d: TENSOR_POINTER,
            matrix_a: TENSOR_CORE_FACTOR,
            matrix_b: I64,
            idesc: I32,
            enable_input_d: I1,
            scale_a: TENSOR_POINTER,
            scale_b: TENSOR_POINTER,
        }
        attributes {
            kind: BlockScaleKind,
            cta_group as "ctaGroup": CtaGroup,
            block_scale as "blockScale": Tcgen05BlockScale = Tcgen05BlockScale::Default,
            collector_op as "collectorOp": Tcgen05CollectorUse = Tcgen05CollectorUse::Discard,
        }
        implements { RequiresChip::OneOf(&[100, 110]) }
        syntax: format(
            "$matrix_d `,` $matrix_a `,` $matrix_b `,` $idesc `,` $enable_input_d `,` $scale_a `,` $scale_b attr-dict \
             `:` `(` type(operands) `)`"
        ),
        verify: verify::block_scale,
    }

    /// Starts a product in tensor memory with a sparse `A` and a scale for each block.
    op Tcgen05MMASparseBlockScale = "nvvm.tcgen05.mma.sp.block_scale" {
        operands {
            matrix_d: TENSOR_POINTER,
            matrix_a: TENSOR_CORE_FACTOR,
            matrix_b: I64,
            idesc: I32,
            enable_input_d: I1,
            sparse_metadata: TENSOR_POINTER,
            scale_a: TENSOR_POINTER,
            scale_b: TENSOR_POINTER,
        }
        attributes {
            kind: BlockScaleKind,
            cta_group as "ctaGroup": CtaGroup,
            block_scale as "blockScale": Tcgen05BlockScale = Tcgen05BlockScale::Default,
            collector_op as "collectorOp": Tcgen05CollectorUse = Tcgen05CollectorUse::Discard,
        }
        implements { RequiresChip::OneOf(&[100, 110]) }
        syntax: format(
            "$matrix_d `,` $matrix_a `,` $matrix_b `,` $idesc `,` $enable_input_d `,` $sparse_metadata `,` $scale_a \
             `,` $scale_b attr-dict `:` `(` type(operands) `)`"
        ),
        verify: verify::block_scale,
    }

    /// Starts a product in tensor memory that keeps `B` in a buffer for the next.
    op Tcgen05MMAWs = "nvvm.tcgen05.mma.ws" {
        operands {
            matrix_d: TENSOR_POINTER,
            matrix_a: TENSOR_CORE_FACTOR,
            matrix_b: I64,
            idesc: I32,
            enable_input_d: I1,
            zero_col_mask?: I64,
        }
        attributes {
            kind: Tcgen05MmaKind,
            collector_b_buffer as "collectorBBuffer": Tcgen05CollectorBuffer = Tcgen05CollectorBuffer::B0,
            collector_op as "collectorOp": Tcgen05CollectorUse = Tcgen05CollectorUse::Discard,
        }
        implements { RequiresChip::OneOf(&[100, 110]) }
        syntax: format(
            "$matrix_d `,` $matrix_a `,` $matrix_b `,` $idesc `,` $enable_input_d (`,` $zero_col_mask^)? attr-dict \
             `:` `(` type(operands) `)`"
        ),
    }

    /// Starts a product with a sparse `A` that keeps `B` in a buffer for the next.
    op Tcgen05MMAWsSparse = "nvvm.tcgen05.mma.ws.sp" {
        operands {
            matrix_d: TENSOR_POINTER,
            matrix_a: TENSOR_CORE_FACTOR,
            matrix_b: I64,
            idesc: I32,
            enable_input_d: I1,
            sparse_metadata: TENSOR_POINTER,
            zero_col_mask?: I64,
        }
        attributes {
            kind: Tcgen05MmaKind,
            collector_b_buffer as "collectorBBuffer": Tcgen05CollectorBuffer = Tcgen05CollectorBuffer::B0,
            collector_op as "collectorOp": Tcgen05CollectorUse = Tcgen05CollectorUse::Discard,
        }
        implements { RequiresChip::OneOf(&[100, 110]) }
        syntax: format(
            "$matrix_d `,` $matrix_a `,` $matrix_b `,` $idesc `,` $enable_input_d `,` $sparse_metadata (`,` \
             $zero_col_mask^)? attr-dict `:` `(` type(operands) `)`"
        ),
    }
}
