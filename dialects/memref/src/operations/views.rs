//! Operations that give another view of the same memory.

use crate::{infer, syntax, verify};
use marlstone_parser::prelude::*;
use marlstone_support::{Alignment32, DYNAMIC_INDEX_LIST, Reassociation};

operations! {
    group memref_views;

    /// The same memref, with a promise that its address is a multiple of `alignment` bytes.
    op AssumeAlignment = "memref.assume_alignment" {
        operands { memref: ANY_MEMREF }
        attributes { alignment: Alignment32 }
        inferred results { result: ANY_MEMREF }
        traits { Pure, SameOperandsAndResultType }
        implements { ResultNames::one("assume_align") }
        syntax: format("$memref `,` $alignment attr-dict `:` type($memref)"),
    }

    /// The same memref under a type that knows more or less about its shape and layout.
    op Cast = "memref.cast" {
        operands { source: ANY_BASE_MEMREF }
        results { dest: ANY_BASE_MEMREF }
        traits { Pure, SameOperandsAndResultShape }
        implements { ResultNames::one("cast") }
        syntax: format("$source attr-dict `:` type($source) `to` type($dest)"),
        verify: verify::cast,
    }

    /// A view that merges groups of neighbouring dimensions.
    op CollapseShape = "memref.collapse_shape" {
        operands { src: STRIDED_MEMREF }
        attributes { reassociation: Reassociation }
        results { result: STRIDED_MEMREF }
        traits { Pure }
        implements { ResultNames::one("collapse_shape") }
        syntax: format("$src $reassociation attr-dict `:` type($src) `into` type($result)"),
        verify: verify::collapse_shape,
    }

    /// The same memrefs, with a promise that no two overlap.
    op DistinctObjects = "memref.distinct_objects" {
        operands { operands*: ANY_MEMREF }
        inferred results { results*: ANY_MEMREF }
        traits { Pure }
        syntax: format("$operands attr-dict `:` type($operands)"),
        infer: infer::distinct_objects,
        verify: verify::distinct_objects,
    }

    /// A view that splits dimensions into groups.
    op ExpandShape = "memref.expand_shape" {
        operands { src: STRIDED_MEMREF, output_shape*: INDEX }
        attributes { reassociation: Reassociation, static_output_shape: I64Array }
        results { result: STRIDED_MEMREF }
        traits { Pure }
        implements { ResultNames::one("expand_shape") }
        syntax: format(
            "$src $reassociation `output_shape` custom<DynamicIndexList>($output_shape, $static_output_shape) \
             attr-dict `:` type($src) `into` type($result)"
        ).with(&[DYNAMIC_INDEX_LIST]),
        verify: verify::expand_shape,
    }

    /// The same memref, addressed through another memory space.
    op MemorySpaceCast = "memref.memory_space_cast" {
        operands { source: ANY_BASE_MEMREF }
        results { dest: ANY_BASE_MEMREF }
        traits { Pure, SameOperandsAndResultElementType, SameOperandsAndResultShape }
        implements { ResultNames::one("memspacecast") }
        syntax: format("$source attr-dict `:` type($source) `to` type($dest)"),
        verify: verify::memory_space_cast,
    }

    /// A view with its own offset, sizes and strides, counted from the start of the source's allocation.
    op ReinterpretCast = "memref.reinterpret_cast" {
        operands { source: ANY_BASE_MEMREF, offsets*: INDEX, sizes*: INDEX, strides*: INDEX }
        attributes { static_offsets: I64Array, static_sizes: I64Array, static_strides: I64Array }
        results { result: STRIDED_MEMREF }
        traits { OperandSegments, Pure }
        implements { ResultNames::one("reinterpret_cast") }
        syntax: format(
            "$source `to` `offset` `` `:` custom<DynamicIndexList>($offsets, $static_offsets) `` `,` `sizes` `` `:` \
             custom<DynamicIndexList>($sizes, $static_sizes) `` `,` `strides` `` `:` \
             custom<DynamicIndexList>($strides, $static_strides) attr-dict `:` type($source) `to` type($result)"
        ).with(&[DYNAMIC_INDEX_LIST]),
        verify: verify::reinterpret_cast,
    }

    /// A view of contiguous elements in a shape that is read from memory.
    op Reshape = "memref.reshape" {
        operands {
            source: ANY_BASE_MEMREF,
            shape: all_of(&[memref_of(&one_of(&[SIGNLESS_INTEGER, INDEX])), rank(1, 1)]),
        }
        results { result: ANY_BASE_MEMREF }
        traits { Pure }
        implements { ResultNames::one("reshape"), Effects(&[Effect::read("shape")]) }
        syntax: format("$source `(` $shape `)` attr-dict `:` functional-type(operands, results)"),
        verify: verify::reshape,
    }

    /// A view of a rectangular, strided part. It may leave out dimensions of size 1.
    op SubView = "memref.subview" {
        operands { source: ANY_MEMREF, offsets*: INDEX, sizes*: INDEX, strides*: INDEX }
        attributes { static_offsets: I64Array, static_sizes: I64Array, static_strides: I64Array }
        results { result: ANY_MEMREF }
        traits { OperandSegments, Pure }
        implements { ResultNames::one("subview") }
        syntax: format(
            "$source `` custom<DynamicIndexList>($offsets, $static_offsets) custom<DynamicIndexList>($sizes, \
             $static_sizes) custom<DynamicIndexList>($strides, $static_strides) attr-dict `:` type($source) `to` \
             type($result)"
        ).with(&[DYNAMIC_INDEX_LIST]),
        verify: verify::subview,
    }

    /// A view with the dimensions in another order. No element moves.
    op Transpose = "memref.transpose" {
        operands { r#in: STRIDED_MEMREF }
        attributes { permutation: Map }
        inferred results { result: STRIDED_MEMREF }
        traits { Pure }
        implements { RefinesInferredResults, ResultNames::one("transpose") }
        syntax: custom(syntax::parse_transpose, syntax::print_transpose),
        infer: infer::transpose,
        verify: verify::transpose,
    }

    /// Reads bytes, from an offset on, as a contiguous memref of another type.
    op View = "memref.view" {
        operands { source: all_of(&[memref_of(&I8), rank(1, 1)]), byte_shift: INDEX, sizes*: INDEX }
        results { result: ANY_MEMREF }
        traits { Pure }
        implements { ResultNames::one("view") }
        syntax: format("$source `[` $byte_shift `]` `` `[` $sizes `]` attr-dict `:` type($source) `to` type(results)"),
        verify: verify::view,
    }
}
