//! Operations that pick and rearrange elements.

use marlstone_ir::{Arena, VectorType};
use marlstone_parser::prelude::*;
use marlstone_support::{DYNAMIC_INDEX_LIST, MixedList};

use super::{FIXED_VECTOR, VECTOR};
use crate::{shapes, verify};

const VECTOR_1D: TypeConstraint = all_of(&[ANY_VECTOR, rank(1, 1)]);
const SCALABLE_1D: TypeConstraint =
    all_of(&[satisfying("a scalable vector", |ty| ty.cast().is_some_and(VectorType::is_scalable)), rank(1, 1)]);

operations! {
    group vector_elements;

    /// The same bits as elements of another type. Only the last dimension changes.
    op BitCast = "vector.bitcast" {
        operands { source: ANY_VECTOR }
        results { result: ANY_VECTOR }
        traits { Pure }
        rules { same_rank(&["source", "result"]) }
        syntax: format("$source attr-dict `:` type($source) `to` type($result)"),
        verify: verify::bit_cast,
    }

    /// Repeats a scalar or vector along new leading dimensions, and along those of size 1.
    op Broadcast = "vector.broadcast" {
        operands { source: ANY_TYPE }
        results { vector: ANY_VECTOR }
        traits { Pure }
        rules { same_element_type(&["source", "vector"]) }
        syntax: format("$source attr-dict `:` type($source) `to` type($vector)"),
        verify: verify::broadcast,
    }

    /// The even and the odd elements of the last dimension.
    op Deinterleave = "vector.deinterleave" {
        operands { source: VECTOR }
        inferred results { res1: VECTOR, res2: VECTOR }
        traits { Pure }
        rules { derived("res1", "source", shapes::deinterleaved), same_type(&["res1", "res2"]) }
        implements { ResultNames::each(&["res1", "res2"]) }
        syntax: format("$source attr-dict `:` type($source) `->` type($res1)"),
    }

    /// The element or smaller vector at a position. An index of -1 gives poison.
    op Extract = "vector.extract" {
        operands { source: ANY_VECTOR, dynamic_position*: INDEX }
        attributes { static_position: I64Array }
        inferred results { result: ANY_TYPE }
        traits { Pure }
        rules { same_element_type(&["source", "result"]) }
        syntax: format(
            "$source `` custom<DynamicIndexList>($dynamic_position, $static_position) attr-dict `:` type($result) \
             `from` type($source)"
        ).with(&[DYNAMIC_INDEX_LIST]),
        infer: shapes::infer_extract,
        verify: verify::extract,
    }

    /// A rectangular part.
    op ExtractStridedSlice = "vector.extract_strided_slice" {
        operands { source: VECTOR }
        attributes { offsets: ArrayOf<I64>, sizes: ArrayOf<I64>, strides: ArrayOf<I64> }
        results { result: VECTOR }
        traits { Pure }
        rules { same_element_type(&["source", "result"]) }
        syntax: format("$source attr-dict `:` type($source) `to` type(results)"),
        verify: verify::extract_strided_slice,
    }

    /// A vector of the operands, in row-major order.
    op FromElements = "vector.from_elements" {
        operands { elements*: ANY_TYPE }
        results { dest: FIXED_VECTOR }
        traits { Pure }
        rules { derived("elements", "dest", element_type) }
        syntax: format("$elements attr-dict `:` type($dest)"),
        verify: verify::from_elements,
    }

    /// A vector with the element or smaller vector at a position replaced. An index of -1 gives poison.
    op Insert = "vector.insert" {
        operands { value_to_store: ANY_TYPE, dest: ANY_VECTOR, dynamic_position*: INDEX }
        attributes { static_position: I64Array }
        inferred results { result: ANY_VECTOR }
        traits { Pure }
        rules { same_element_type(&["value_to_store", "dest"]), same_type(&["dest", "result"]) }
        syntax: format(
            "$value_to_store `,` $dest custom<DynamicIndexList>($dynamic_position, $static_position) attr-dict `:` \
             type($value_to_store) `into` type($dest)"
        ).with(&[DYNAMIC_INDEX_LIST]),
        verify: verify::insert,
    }

    /// A vector with a rectangular part replaced.
    op InsertStridedSlice = "vector.insert_strided_slice" {
        operands { value_to_store: VECTOR, dest: VECTOR }
        attributes { offsets: ArrayOf<I64>, strides: ArrayOf<I64> }
        inferred results { result: VECTOR }
        traits { Pure }
        rules { same_element_type(&["value_to_store", "dest"]), same_type(&["dest", "result"]) }
        syntax: format("$value_to_store `,` $dest attr-dict `:` type($value_to_store) `into` type($dest)"),
        verify: verify::insert_strided_slice,
    }

    /// Takes elements from the two operands in turn, along the last dimension.
    op Interleave = "vector.interleave" {
        operands { lhs: ANY_VECTOR, rhs: ANY_VECTOR }
        inferred results { result: VECTOR }
        traits { Pure }
        rules { same_type(&["lhs", "rhs"]), derived("result", "lhs", shapes::interleaved) }
        syntax: format("$lhs `,` $rhs attr-dict `:` type($lhs) `->` type($result)"),
    }

    /// A part of a scalable vector, from a position that is a multiple of its length.
    op ScalableExtract = "vector.scalable.extract" {
        operands { source: SCALABLE_1D }
        attributes { pos: I64 }
        results { result: VECTOR_1D }
        traits { Pure }
        rules { same_element_type(&["source", "result"]) }
        syntax: format("$source `[` $pos `]` attr-dict `:` type($result) `from` type($source)"),
        verify: verify::scalable_extract,
    }

    /// A scalable vector with a part replaced, at a position that is a multiple of the part's length.
    op ScalableInsert = "vector.scalable.insert" {
        operands { value_to_store: VECTOR_1D, dest: SCALABLE_1D }
        attributes { pos: I64 }
        inferred results { result: SCALABLE_1D }
        traits { Pure }
        rules { same_element_type(&["value_to_store", "dest"]), same_type(&["dest", "result"]) }
        syntax: format("$value_to_store `,` $dest `[` $pos `]` attr-dict `:` type($value_to_store) `into` type($dest)"),
        verify: verify::scalable_insert,
    }

    /// The same elements, in row-major order, in another shape.
    op ShapeCast = "vector.shape_cast" {
        operands { source: ANY_VECTOR }
        results { result: ANY_VECTOR }
        traits { Pure }
        rules { same_element_type(&["source", "result"]) }
        syntax: format("$source attr-dict `:` type($source) `to` type($result)"),
        verify: verify::shape_cast,
    }

    /// Picks along the first dimension of two vectors joined end to end. An index of -1 gives poison.
    op Shuffle = "vector.shuffle" {
        operands { v1: FIXED_VECTOR, v2: FIXED_VECTOR }
        attributes { mask: I64Array }
        inferred results { vector: VECTOR }
        traits { Pure }
        rules { same_element_type(&["v1", "v2", "vector"]) }
        syntax: format("operands $mask attr-dict `:` type(operands)"),
        infer: shapes::infer_shuffle,
        verify: verify::shuffle,
    }

    /// Every element as a result, in row-major order.
    op ToElements = "vector.to_elements" {
        operands { source: ANY_VECTOR }
        inferred results { elements*: ANY_TYPE }
        traits { Pure }
        syntax: format("$source attr-dict `:` type($source)"),
        infer: shapes::infer_to_elements,
        verify: verify::to_elements,
    }

    /// Moves dimension `permutation[i]` to dimension `i`.
    op Transpose = "vector.transpose" {
        operands { vector: ANY_VECTOR }
        attributes { permutation: I64Array }
        results { result: ANY_VECTOR }
        traits { Pure }
        rules { same_element_type(&["vector", "result"]) }
        syntax: format("$vector `,` $permutation attr-dict `:` type($vector) `to` type($result)"),
        verify: verify::transpose,
    }
}

impl ExtractOperation {
    /// The indices of the leading dimensions.
    pub fn position<'a>(self, ir: &'a Arena) -> MixedList<'a> {
        MixedList::new(self.static_position(ir), self.dynamic_position(ir))
    }
}

impl InsertOperation {
    /// The indices of the leading dimensions.
    pub fn position<'a>(self, ir: &'a Arena) -> MixedList<'a> {
        MixedList::new(self.static_position(ir), self.dynamic_position(ir))
    }
}
