//! Matrix products by a warp or a group of four. Each thread holds a fragment of each matrix in registers.

use marlstone_llvm::constraints::*;
use marlstone_parser::prelude::*;

use crate::{RequiresChip, attributes::*, syntax, verify};

operations! {
    group nvvm_matrix_operations;

    /// Loads the thread's fragment of a matrix whose rows or columns are `stride` elements apart.
    op WMMALoad = "nvvm.wmma.load" {
        operands { ptr: POINTER, stride: I32 }
        attributes { m: I32, n: I32, k: I32, layout: MmaLayout, eltype: MmaType, frag: Fragment }
        results { res: one_of(&[STRUCT, F64]) }
        syntax: format("$ptr `,` $stride attr-dict `:` functional-type($ptr, $res)"),
        verify: verify::wmma_load,
    }

    /// Stores the thread's fragment of an accumulator.
    op WMMAStore = "nvvm.wmma.store" {
        operands { ptr: POINTER, args*: TYPE, stride: I32 }
        attributes { m: I32, n: I32, k: I32, layout: MmaLayout, eltype: MmaType }
        syntax: format("$ptr `,` $stride `,` $args attr-dict `:` type($ptr) `,` type($args)"),
        verify: verify::wmma_store,
    }

    /// `A * B + C` on fragments from `wmma.load`, whose registers follow each other in `args`.
    op WMMAMma = "nvvm.wmma.mma" {
        operands { args*: TYPE }
        attributes {
            m: I32,
            n: I32,
            k: I32,
            layout_a as "layoutA": MmaLayout,
            layout_b as "layoutB": MmaLayout,
            eltype_a as "eltypeA": MmaType,
            eltype_b as "eltypeB": MmaType,
        }
        results { res: STRUCT }
        syntax: format("$args attr-dict `:` functional-type($args, $res)"),
        verify: verify::wmma_product,
    }

    /// Loads small matrices from shared memory, with each row at the address that one lane gives.
    op LdMatrix = "nvvm.ldmatrix" {
        operands { ptr: SHARED_POINTER }
        attributes { num: I32, layout: MmaLayout, shape: MatrixShape, elt_type as "eltType": MatrixElement }
        results { res: ANY_TYPE }
        syntax: format("$ptr attr-dict `:` functional-type($ptr, $res)"),
        verify: verify::load_matrices,
    }

    /// Stores small matrices to shared memory, with each row at the address that one lane gives.
    op StMatrix = "nvvm.stmatrix" {
        operands { ptr: SHARED_POINTER, sources*: I32 }
        attributes { layout: MmaLayout, shape: MatrixShape, elt_type as "eltType": MatrixElement }
        syntax: format("$ptr `,` $sources attr-dict `:` type(operands)"),
        verify: verify::store_matrices,
    }

    /// `A * B + C` on fragments with a documented layout.
    op Mma = "nvvm.mma.sync" {
        operands { operand_a*: TYPE, operand_b*: TYPE, operand_c*: TYPE }
        attributes {
            shape: MmaShape,
            b1_op as "b1Op"?: BitProduct,
            int_overflow_behavior as "intOverflowBehavior"?: IntegerOverflow,
            layout_a as "layoutA": MmaLayout,
            layout_b as "layoutB": MmaLayout,
            multiplicand_a_ptx_type as "multiplicandAPtxType"?: MmaType,
            multiplicand_b_ptx_type as "multiplicandBPtxType"?: MmaType,
        }
        results { res: STRUCT }
        traits { OperandSegments }
        syntax: custom(syntax::parse_product, syntax::print_product),
        verify: verify::dense_product,
    }

    /// `A * B + C`, where `A` holds only the half of its elements that the metadata locates.
    op MmaSp = "nvvm.mma.sp.sync" {
        operands { operand_a*: TYPE, operand_b*: TYPE, operand_c*: TYPE, sparse_metadata: I32, sparsity_selector: I32 }
        attributes {
            shape: MmaShape,
            int_overflow_behavior as "intOverflowBehavior"?: IntegerOverflow,
            multiplicand_a_ptx_type as "multiplicandAPtxType"?: MmaType,
            multiplicand_b_ptx_type as "multiplicandBPtxType"?: MmaType,
            kind?: MmaKind,
        }
        flags { ordered_metadata as "orderedMetadata" }
        results { res: STRUCT }
        traits { OperandSegments }
        syntax: custom(syntax::parse_product, syntax::print_product),
        verify: verify::sparse_product,
    }

    /// `A * B + C`, with a scale for each block of elements of the factors.
    op MmaBlockScale = "nvvm.mma.block_scale" {
        operands {
            operand_a*: TYPE,
            operand_b*: TYPE,
            operand_c*: TYPE,
            scale_a_data: I32,
            byte_id_a: I16,
            thread_id_a: I16,
            scale_b_data: I32,
            byte_id_b: I16,
            thread_id_b: I16,
        }
        attributes {
            shape: MmaShape,
            multiplicand_a_ptx_type as "multiplicandAPtxType"?: MmaType,
            multiplicand_b_ptx_type as "multiplicandBPtxType"?: MmaType,
            scale_vec_size as "scaleVecSize": ScaleVectorSize,
            block_scale_format as "blockScaleFormat": BlockScaleFormat,
            kind: BlockScaleKind,
        }
        results { res: STRUCT }
        traits { OperandSegments }
        syntax: custom(syntax::parse_product, syntax::print_product),
        verify: verify::scaled_product,
    }

    /// A product with a sparse `A`, and with a scale for each block of elements of the factors.
    op MmaSpBlockScale = "nvvm.mma.sp.block_scale" {
        operands {
            operand_a*: TYPE,
            operand_b*: TYPE,
            operand_c*: TYPE,
            sparse_metadata: I32,
            sparsity_selector: I32,
            scale_a_data: I32,
            byte_id_a: I16,
            thread_id_a: I16,
            scale_b_data: I32,
            byte_id_b: I16,
            thread_id_b: I16,
        }
        attributes {
            shape: MmaShape,
            multiplicand_a_ptx_type as "multiplicandAPtxType"?: MmaType,
            multiplicand_b_ptx_type as "multiplicandBPtxType"?: MmaType,
            scale_vec_size as "scaleVecSize": ScaleVectorSize,
            block_scale_format as "blockScaleFormat": BlockScaleFormat,
            kind: BlockScaleKind,
        }
        flags { ordered_metadata as "orderedMetadata" }
        results { res: STRUCT }
        traits { OperandSegments }
        syntax: custom(syntax::parse_product, syntax::print_product),
        verify: verify::sparse_scaled_product,
    }

    family {
        implements { RequiresChip::OneOf(&[90]) }
        syntax: format("attr-dict"),
    } for {
        /// Orders accesses to registers before the group's next products.
        op WgmmaFenceAligned = "nvvm.wgmma.fence.aligned";
        /// Makes a batch of the products started since the last batch.
        op WgmmaGroupSyncAligned = "nvvm.wgmma.commit.group.sync.aligned";
    }

    /// Waits until at most that many batches of products are pending.
    op WgmmaWaitGroupSync = "nvvm.wgmma.wait.group.sync.aligned" {
        attributes { group: I64 }
        implements { RequiresChip::OneOf(&[90]) }
        syntax: format("attr-dict $group"),
    }

    /// Starts a product by four warps, of factors in shared memory that descriptors locate.
    op WgmmaMmaAsync = "nvvm.wgmma.mma_async" {
        operands { inouts: STRUCT, descriptor_a: I64, descriptor_b: I64 }
        attributes {
            shape: MmaShape,
            type_a as "typeA": WgmmaType,
            type_b as "typeB": WgmmaType,
            type_d as "typeD": WgmmaType,
            scale_d as "scaleD": WgmmaScaleOut,
            scale_a as "scaleA": WgmmaScaleIn,
            scale_b as "scaleB": WgmmaScaleIn,
            layout_a as "layoutA": MmaLayout,
            layout_b as "layoutB": MmaLayout,
            satfinite?: IntegerOverflow,
        }
        results { res: STRUCT }
        rules { same_type(&["inouts", "res"]) }
        syntax: format(
            "$descriptor_a `,` $descriptor_b `,` $inouts `,` $shape `,` `D` `[` $type_d `,` $scale_d (`,` \
             $satfinite^)? `]` `,` `A` `[` $type_a `,` $scale_a `,` $layout_a `]` `,` `B` `[` $type_b `,` $scale_b \
             `,` $layout_b `]` attr-dict `:` type($inouts) `->` type($res)"
        ),
        verify: verify::warpgroup_product,
    }
}
