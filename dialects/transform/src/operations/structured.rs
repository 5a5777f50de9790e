//! The other transforms of structured operations.

use super::*;

operations! {
    group transform_structured;

    /// Gives an operation's result a new buffer.
    op BufferizeToAllocation = "transform.structured.bufferize_to_allocation" {
        operands { target: HANDLE }
        attributes {
            memory_space?: AnyAttribute,
            memcpy_op: Str = "bufferization.materialize_in_destination",
            alloc_op: Str = "memref.alloc",
        }
        flags { bufferize_destination_only, emit_dealloc }
        results { allocated_buffer: ANY_VALUE, new_ops: ANY_OP }
        implements { Role::Transform, FIELD_NAMES }
        syntax: format("$target attr-dict `:` type($target)"),
        verify: verify::bufferize_to_allocation,
    }

    /// Turns a convolution into a gather of windows and a product.
    op ConvertConv2dToImg2col = "transform.structured.convert_conv2d_to_img2col" {
        operands { target: HANDLE }
        results { img2col_tensor: HANDLE, transformed: HANDLE }
        implements { Role::Transform, Consumes(1), FIELD_NAMES }
        syntax: format("$target attr-dict `:` functional-type($target, results)"),
    }

    /// Turns an operation on memrefs into loops.
    op ConvertToLoops = "transform.structured.convert_to_loops" {
        operands { target: HANDLE }
        results { result: HANDLE }
        implements { Role::Transform, Consumes(1) }
        syntax: format("$target attr-dict `:` functional-type(operands, results)"),
    }

    family {
        operands { target: HANDLE }
        results { transformed: HANDLE }
        implements { Role::Transform, Consumes(1) }
        syntax: format("$target attr-dict `:` functional-type(operands, results)"),
    } for {
        /// Drops a window dimension of size 1 from a convolution or pooling.
        op Decompose = "transform.structured.decompose";
        /// Expands a compound operation, such as a softmax.
        op DecomposeInterface = "transform.structured.decompose_interface";
        /// Hoists matching extractions and broadcasts out of loops.
        op HoistRedundantVectorBroadcasts = "transform.structured.hoist_redundant_vector_broadcasts";
        /// Makes the copy in an insertion explicit.
        op InsertSliceToCopy = "transform.structured.insert_slice_to_copy";
        /// Turns a `linalg.copy` into a `memref.copy`.
        op LinalgCopyToMemref = "transform.structured.linalg_copy_to_memref";
    }

    family {
        operands { target: HANDLE }
        results { transformed: HANDLE }
        implements { Role::Transform, Consumes(1) }
        syntax: format("$target attr-dict `:` functional-type($target, results)"),
    } for {
        /// Expands a Winograd transform into products.
        op DecomposeWinogradOp = "transform.structured.decompose_winograd_op";
        /// Collapses an elementwise operation to one loop.
        op FlattenElementwise = "transform.structured.flatten_elementwise";
        /// Rewrites an operation that makes a tensor as one that fills a destination.
        op RewriteInDestinationPassingStyle = "transform.structured.rewrite_in_destination_passing_style";
        /// Moves the output channels of a convolution's filter last.
        op TransposeConv2d = "transform.structured.transpose_conv2d";
    }

    /// Writes into an unread output, not into an empty tensor.
    op EliminateEmptyTensors = "transform.structured.eliminate_empty_tensors" {
        operands { target: HANDLE }
        implements { Role::Transform }
        syntax: format("$target attr-dict `:` type($target)"),
    }

    family {
        operands { target: HANDLE }
        results { transformed: HANDLE }
        implements { Role::Transform, Consumes(1) }
        syntax: format(
            "$target attr-dict `:` custom<SemiFunctionType>(type($target), type($transformed))"
        ).with(&[SEMI_FUNCTION_TYPE]),
    } for {
        /// Turns a named operation into a `linalg.generic`.
        op Generalize = "transform.structured.generalize";
        /// Turns a `linalg.generic` into a named operation.
        op Specialize = "transform.structured.specialize";
    }

    /// Pads every tile ahead of the enclosing loops.
    op HoistPad = "transform.structured.hoist_pad" {
        operands { target: HANDLE }
        attributes { num_loops: I64, transpose: I64Array = &[] }
        results { transformed: HANDLE }
        implements { Role::Transform, Consumes(1) }
        syntax: format(
            "$target `by` $num_loops `loops` (`,` `transpose` `by` $transpose^)? attr-dict `:` \
             functional-type(operands, results)"
        ),
        verify: verify::hoist_pad,
    }

    /// Builds only the loops that pad every tile ahead.
    op HoistPadBuildPackingLoopNest = "transform.structured.hoist_pad.build_packing_loop_nest" {
        operands { target: HANDLE, outermost: HANDLE }
        attributes { transpose: I64Array = &[] }
        results { packing_loop: HANDLE }
        implements { Role::Transform }
        syntax: format(
            "$target `above` $outermost (`,` `transpose` `by` $transpose^)? attr-dict `:` functional-type(operands, \
             results)"
        ),
        verify: verify::hoist_pad,
    }

    /// Hoists reads, and matching writes, of vectors out of loops.
    op HoistRedundantVectorTransfers = "transform.structured.hoist_redundant_vector_transfers" {
        operands { target: HANDLE }
        flags { verify_non_zero_trip }
        results { transformed: HANDLE }
        implements { Role::Transform, Consumes(1) }
        syntax: format("$target attr-dict `:` functional-type(operands, results)"),
    }

    /// Turns a pack into a pad, a reshape and a transposition.
    op LowerPack = "transform.structured.lower_pack" {
        operands { target: handle_to!("linalg.pack") }
        attributes { lower_pad_like_with_insert_slice as "lowerPadLikeWithInsertSlice": Bool = true }
        results {
            pad_op: handle_to!("tensor.pad"),
            expand_shape_op: handle_to!("tensor.expand_shape"),
            transpose_op: handle_to!("linalg.transpose"),
        }
        implements { Role::Transform, Consumes(1), FIELD_NAMES }
        syntax: format("$target attr-dict `:` functional-type(operands, results)"),
    }

    /// Turns an unpack into a transposition, a reshape and a slice.
    op LowerUnpack = "transform.structured.lower_unpack" {
        operands { target: handle_to!("linalg.unpack") }
        attributes { lower_unpad_like_with_extract_slice as "lowerUnpadLikeWithExtractSlice": Bool = true }
        results {
            empty_op: handle_to!("tensor.empty"),
            transpose_op: handle_to!("linalg.transpose"),
            collapse_shape_op: handle_to!("tensor.collapse_shape"),
            extract_slice_op: handle_to!("tensor.extract_slice"),
        }
        implements { Role::Transform, Consumes(1), FIELD_NAMES }
        syntax: format("$target attr-dict `:` functional-type(operands, results)"),
    }

    /// The nested operations that meet the conditions.
    op StructuredMatch = "transform.structured.match" {
        operands { target: HANDLE }
        attributes {
            ops?: ArrayOf<Str>,
            interface?: MatchedInterface,
            op_attrs?: Dictionary,
            filter_result_type?: AnyType,
            filter_operand_types?: ArrayOf<AnyType>,
        }
        results { results: HANDLE }
        implements { Role::Transform }
        syntax: format(
            "(`ops` `{` $ops^ `}`)? (`interface` `{` $interface^ `}`)? (`attributes` $op_attrs^)? \
             (`filter_result_type` `=` $filter_result_type^)? (`filter_operand_types` `=` $filter_operand_types^)? \
             `in` $target attr-dict `:` functional-type($target, results)"
        ),
    }

    /// Stores an operation's operands in tiles.
    op Pack = "transform.structured.pack" {
        operands { target: HANDLE, packed_sizes*: HANDLE }
        attributes { static_packed_sizes: I64Array = &[] }
        results { packed_op: HANDLE }
        implements { Role::Transform, Consumes(1) }
        syntax: format(
            "$target `packed_sizes` `=` custom<DynamicIndexList>($packed_sizes, $static_packed_sizes) attr-dict `:` \
             functional-type(operands, results)"
        ).with(&[DYNAMIC_INDEX_LIST]),
    }

    /// Finds a matrix product in an operation, and packs it.
    op PackGreedily = "transform.structured.pack_greedily" {
        operands { target: HANDLE, matmul_packed_sizes*: HANDLE }
        attributes {
            static_matmul_packed_sizes?: Count<I64Array, 3>,
            matmul_padded_sizes_next_multiple_of: I64Array = &[],
            matmul_inner_dims_order?: Count<I64Array, 3>,
        }
        results { packed_op: HANDLE }
        implements { Role::Transform, Consumes(1) }
        syntax: format(
            "$target oilist( `matmul_packed_sizes` `=` custom<DynamicIndexList>($matmul_packed_sizes, \
             $static_matmul_packed_sizes) (`matmul_padded_sizes_next_multiple_of` `=` \
             $matmul_padded_sizes_next_multiple_of^)? `matmul_inner_dims_order` `=` $matmul_inner_dims_order ) \
             attr-dict `:` functional-type(operands, results)"
        ).with(&[DYNAMIC_INDEX_LIST]),
        verify: verify::pack_greedily,
    }

    /// Reorders the dimensions of a packed operand.
    op PackTranspose = "transform.structured.pack_transpose" {
        operands { target_pack_or_un_pack_op: HANDLE, target_linalg_op: HANDLE }
        attributes { outer_perm?: I64Array = &[], inner_perm?: I64Array = &[] }
        results { packed_op: HANDLE, pack_op: HANDLE, un_pack_op: HANDLE }
        implements { Role::Transform, Consumes(2), FIELD_NAMES }
        syntax: format(
            "$target_pack_or_un_pack_op `with_compute_op` `(` $target_linalg_op `)` (`outer_perm` `=` $outer_perm^ )? \
             (`inner_perm` `=` $inner_perm^ )? attr-dict `:` functional-type(operands, results)"
        ),
        verify: verify::pack_transpose,
    }

    /// Pads operands to static sizes.
    op Pad = "transform.structured.pad" {
        operands { target: HANDLE, pad_to_multiple_of*: SIZE }
        attributes {
            padding_values: ArrayOf<AnyAttribute> = Vec::new(),
            padding_dimensions: ArrayOf<I64> = Vec::new(),
            static_pad_to_multiple_of?: I64Array = &[],
            nofold_flags: ArrayOf<I64> = Vec::new(),
            transpose_paddings: ArrayOf<ArrayOf<I64>> = Vec::new(),
            copy_back_op: Str = "bufferization.materialize_in_destination",
        }
        flags { use_prescribed_tensor_shapes }
        results { padded: HANDLE, pad: HANDLE, copy: HANDLE }
        implements { Role::Transform, Consumes(1), FIELD_NAMES }
        syntax: format(
            "$target (`pad_to_multiple_of` custom<DynamicIndexList>($pad_to_multiple_of, \
             $static_pad_to_multiple_of)^)? (`use_prescribed_tensor_shapes` $use_prescribed_tensor_shapes^)? \
             attr-dict `:` functional-type(operands, results)"
        ).with(&[DYNAMIC_INDEX_LIST]),
        verify: verify::pad,
    }

    /// Pads an operation's loops to given sizes.
    op PadTilingInterface = "transform.structured.pad_tiling_interface" {
        operands { target: HANDLE, padding_sizes*: SIZE }
        attributes { padding_values: ArrayOf<AnyAttribute> = Vec::new(), static_padding_sizes?: I64Array = &[] }
        flags { pad_to_multiple_of }
        results { padded: HANDLE, pad: HANDLE }
        implements { Role::Transform, Consumes(1), FIELD_NAMES }
        syntax: format(
            "$target `to` (`padding_sizes` custom<DynamicIndexList>($padding_sizes, $static_padding_sizes)^)? \
             (`pad_to_multiple_of` $pad_to_multiple_of^)? attr-dict `:` functional-type(operands, results)"
        ).with(&[DYNAMIC_INDEX_LIST]),
    }

    /// Copies subviews into buffers of their own.
    op Promote = "transform.structured.promote" {
        operands { target: HANDLE }
        attributes {
            operands_to_promote: ArrayOf<I64> = Vec::new(),
            use_full_tile_buffers: ArrayOf<Bool> = Vec::new(),
            memory_space?: AnyAttribute,
            mapping?: DeviceMappings,
            alignment?: I64,
        }
        flags { use_full_tiles_by_default, use_original_subview_size, use_alloca }
        results { transformed: HANDLE }
        implements { Role::Transform, Consumes(1) }
        syntax: format(
            "$target attr-dict `:` custom<SemiFunctionType>(type($target), type($transformed))"
        ).with(&[SEMI_FUNCTION_TYPE]),
    }

    /// Gives a tensor an allocation of its own.
    op PromoteTensor = "transform.structured.promote_tensor" {
        operands { tensor: VALUE_HANDLE }
        attributes { memory_space?: AnyAttribute }
        results { promoted: VALUE_HANDLE }
        traits { SameOperandsAndResultType }
        implements { Role::Transform }
        syntax: format("(`to` $memory_space^)? $tensor attr-dict `:` type($tensor)"),
    }

    /// Replaces operations by copies of the one in its region.
    op StructuredReplace = "transform.structured.replace" {
        operands { target: HANDLE }
        results { replacement: HANDLE }
        regions { body_region: SINGLE_BLOCK }
        traits { IsolatedFromAbove, NoTerminator, GraphRegions }
        implements { Role::Transform, Consumes(1) }
        syntax: format(
            "$target attr-dict-with-keyword regions `:` custom<SemiFunctionType>(type($target), type($replacement))"
        ).with(&[SEMI_FUNCTION_TYPE]),
        verify_regions: verify::replace,
    }

    /// Transposes one factor of a product.
    op TransposeMatmul = "transform.structured.transpose_matmul" {
        operands { target: HANDLE }
        attributes { input_to_transpose as "inputToTranspose": Factor = Factor::Lhs }
        results { transformed: HANDLE }
        implements { Role::Transform, Consumes(1) }
        syntax: format("$target (`<` $inputToTranspose^ `>`)? attr-dict `:` functional-type($target, results)"),
    }

    /// Computes an operation on vectors, with masks where sizes differ.
    op Vectorize = "transform.structured.vectorize" {
        operands { target: HANDLE, vector_sizes*: SIZE }
        attributes { static_vector_sizes?: I64Array = &[], scalable_sizes?: BoolArray = &[] }
        flags { vectorize_nd_extract, assume_dynamic_dims_match_vec_sizes, create_named_contraction }
        implements { Role::Transform, Consumes(1) }
        syntax: format(
            "$target oilist( `vector_sizes` custom<ScalableList>($vector_sizes, $static_vector_sizes, \
             $scalable_sizes)) attr-dict `:` type($target)(`,`type($vector_sizes)^)?"
        ).with(&[SCALABLE_LIST]),
        verify: verify::vectorize,
    }

    /// Vectorises every nested operation, and tidies the result.
    op VectorizeChildrenAndApplyPatterns = "transform.structured.vectorize_children_and_apply_patterns" {
        operands { target: HANDLE }
        flags {
            fold_type_extensions_into_contract,
            vectorize_padding,
            vectorize_nd_extract,
            flatten_1d_depthwise_conv,
            disable_multi_reduction_to_contract_patterns,
            disable_transfer_permutation_map_lowering_patterns,
        }
        results { transformed: HANDLE }
        implements { Role::Transform, Consumes(1) }
        syntax: format("$target attr-dict `:`functional-type(operands, results)"),
    }

    /// Computes a convolution by Winograd's algorithm.
    op WinogradConv2d = "transform.structured.winograd_conv2d" {
        operands { target: HANDLE }
        attributes { fmr: WinogradSize }
        results { transformed: HANDLE }
        implements { Role::Transform, Consumes(1) }
        syntax: format("$target attr-dict `:` functional-type($target, results)"),
    }
}
