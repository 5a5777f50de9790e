//! The declarations.

use marlstone_ir::{Arena, Operation};
use marlstone_parser::prelude::*;
use marlstone_support::{
    DYNAMIC_INDEX_LIST, DestinationStyle, MixedList, ParallelCombining, Reassociation, constant_integer,
};

use crate::verify;

const NUMBER_TENSOR: TypeConstraint = tensor_of(&one_of(&[ANY_INTEGER, ANY_FLOAT]));
const TENSOR_WITH_DIMENSIONS: TypeConstraint =
    satisfying("a tensor whose rank is not 0", |ty| ty.is_tensor() && ty.shape() != Some(&[]));

operations! {
    group tensor_operations;

    /// Reads each element's bits as another type of the same width.
    op Bitcast = "tensor.bitcast" {
        operands { source: NUMBER_TENSOR }
        results { dest: NUMBER_TENSOR }
        traits { Pure }
        syntax: format("$source attr-dict `:` type($source) `to` type($dest)"),
        verify: verify::bitcast,
    }

    /// The same tensor under a type that knows more or less about its shape.
    op Cast = "tensor.cast" {
        operands { source: ANY_TENSOR }
        results { dest: ANY_TENSOR }
        traits { Pure }
        implements { ResultNames::one("cast") }
        syntax: format("$source attr-dict `:` type($source) `to` type($dest)"),
        verify: verify::cast,
    }

    /// Merges groups of neighbouring dimensions.
    op CollapseShape = "tensor.collapse_shape" {
        operands { src: ANY_TENSOR }
        attributes { reassociation: Reassociation }
        results { result: ANY_TENSOR }
        traits { Pure }
        implements { ResultNames::one("collapsed") }
        syntax: format("$src $reassociation attr-dict `:` type($src) `into` type($result)"),
        verify: verify::collapse_shape,
    }

    /// Joins tensors end to end along one dimension.
    op Concat = "tensor.concat" {
        required operands { inputs*: RANKED_TENSOR }
        attributes { dim: I64 }
        results { result: RANKED_TENSOR }
        traits { Pure }
        implements { ResultNames::one("concat") }
        syntax: format("`dim` `(` $dim `)` $inputs attr-dict `:` functional-type(operands, results)"),
        verify: verify::concat,
    }

    /// The size of one dimension.
    op Dim = "tensor.dim" {
        operands { source: TENSOR_WITH_DIMENSIONS, index: INDEX }
        inferred results { result: INDEX }
        traits { NoMemoryEffect }
        implements { ResultNames::one("dim"), SpeculatableIf(names_a_dimension) }
        syntax: format("attr-dict $source `,` $index `:` type($source)"),
    }

    /// A tensor that has a shape but no contents yet.
    op Empty = "tensor.empty" {
        operands { dynamic_sizes*: INDEX }
        results { result: RANKED_TENSOR }
        traits { Pure }
        syntax: format("`(`$dynamic_sizes`)` attr-dict `:` type($result)"),
        verify: verify::empty,
    }

    /// Splits dimensions into groups.
    op ExpandShape = "tensor.expand_shape" {
        operands { src: ANY_TENSOR, output_shape*: INDEX }
        attributes { reassociation: Reassociation, static_output_shape: I64Array }
        results { result: ANY_TENSOR }
        traits { Pure }
        implements { ResultNames::one("expanded") }
        syntax: format(
            "$src $reassociation `output_shape` custom<DynamicIndexList>($output_shape, $static_output_shape) \
             attr-dict `:` type($src) `into` type($result)"
        ).with(&[DYNAMIC_INDEX_LIST]),
        verify: verify::expand_shape,
    }

    /// One element.
    op Extract = "tensor.extract" {
        operands { tensor: RANKED_TENSOR, indices*: INDEX }
        inferred results { result: ANY_TYPE }
        traits { Pure }
        rules { derived("result", "tensor", element_type) }
        implements { ResultNames::one("extracted") }
        syntax: format("$tensor `[` $indices `]` attr-dict `:` type($tensor)"),
        verify: verify::extract,
    }

    /// A rectangular, strided part. It may leave out dimensions of size 1.
    op ExtractSlice = "tensor.extract_slice" {
        operands { source: RANKED_TENSOR, offsets*: INDEX, sizes*: INDEX, strides*: INDEX }
        attributes { static_offsets: I64Array, static_sizes: I64Array, static_strides: I64Array }
        results { result: RANKED_TENSOR }
        traits { OperandSegments, Pure }
        implements { ResultNames::one("extracted_slice") }
        syntax: format(
            "$source `` custom<DynamicIndexList>($offsets, $static_offsets) custom<DynamicIndexList>($sizes, \
             $static_sizes) custom<DynamicIndexList>($strides, $static_strides) attr-dict `:` type($source) `to` \
             type($result)"
        ).with(&[DYNAMIC_INDEX_LIST]),
        verify: verify::extract_slice,
    }

    /// A tensor of the operands, in row-major order.
    op FromElements = "tensor.from_elements" {
        operands { elements*: ANY_TYPE }
        results { result: all_of(&[RANKED_TENSOR, STATIC_SHAPE]) }
        traits { Pure }
        rules { derived("elements", "result", element_type) }
        implements { ResultNames::one("from_elements") }
        syntax: format("$elements attr-dict `:` type($result)"),
        verify: verify::from_elements,
    }

    /// The parts of a tensor at a tensor of coordinates.
    op Gather = "tensor.gather" {
        operands { source: RANKED_TENSOR, indices: ranked_tensor_of(&one_of(&[SIGNLESS_INTEGER, INDEX])) }
        attributes { gather_dims: I64Array }
        flags { unique }
        results { result: RANKED_TENSOR }
        traits { Pure }
        implements { ResultNames::one("gather") }
        syntax: format(
            "$source `[` $indices `]` `gather_dims` `(` $gather_dims `)` (`unique` $unique^)? attr-dict `:` \
             functional-type(operands, results)"
        ),
        verify: verify::gather,
    }

    /// A tensor whose region computes each element from its indices.
    op Generate = "tensor.generate" {
        operands { dynamic_extents*: INDEX }
        results { result: RANKED_TENSOR }
        regions { body: SINGLE_BLOCK }
        traits { RecursiveEffects }
        rules { terminated_by(YieldOperation::definition) }
        implements { ResultNames::one("generated") }
        syntax: format("$dynamic_extents $body attr-dict `:` type($result)"),
        verify: verify::generate,
        verify_regions: verify::generate_body,
    }

    /// A tensor with one element replaced.
    op Insert = "tensor.insert" {
        operands { scalar: ANY_TYPE, dest: RANKED_TENSOR, indices*: INDEX }
        inferred results { result: RANKED_TENSOR }
        traits { Pure }
        rules { same_type(&["dest", "result"]), derived("scalar", "dest", element_type) }
        implements { ResultNames::one("inserted"), DestinationStyle { destinations: "dest" } }
        syntax: format("$scalar `into` $dest `[` $indices `]` attr-dict `:` type($dest)"),
        verify: verify::insert,
    }

    /// A tensor with a rectangular, strided part replaced.
    op InsertSlice = "tensor.insert_slice" {
        operands { source: RANKED_TENSOR, dest: RANKED_TENSOR, offsets*: INDEX, sizes*: INDEX, strides*: INDEX }
        attributes { static_offsets: I64Array, static_sizes: I64Array, static_strides: I64Array }
        inferred results { result: RANKED_TENSOR }
        traits { OperandSegments, Pure }
        rules { same_type(&["dest", "result"]) }
        implements { ResultNames::one("inserted_slice"), DestinationStyle { destinations: "dest" } }
        syntax: format(
            "$source `into` $dest `` custom<DynamicIndexList>($offsets, $static_offsets) \
             custom<DynamicIndexList>($sizes, $static_sizes) custom<DynamicIndexList>($strides, $static_strides) \
             attr-dict `:` type($source) `into` type($dest)"
        ).with(&[DYNAMIC_INDEX_LIST]),
        verify: verify::insert_slice,
    }

    /// A tensor with elements added before and after each dimension. The region computes them.
    op Pad = "tensor.pad" {
        operands { source: RANKED_TENSOR, low*: INDEX, high*: INDEX }
        attributes { static_low: I64Array, static_high: I64Array }
        flags { nofold }
        results { result: RANKED_TENSOR }
        regions { region: SINGLE_BLOCK }
        traits { OperandSegments, Pure }
        rules { terminated_by(YieldOperation::definition) }
        implements { ResultNames::one("padded") }
        syntax: format(
            "$source (`nofold` $nofold^)? `low` `` custom<DynamicIndexList>($low, $static_low) `high` `` \
             custom<DynamicIndexList>($high, $static_high) $region attr-dict `:` type($source) `to` type($result)"
        ).with(&[DYNAMIC_INDEX_LIST]),
        verify: verify::pad,
        verify_regions: verify::pad_body,
    }

    /// What one iteration of a parallel loop writes to a part of a shared tensor.
    op ParallelInsertSlice = "tensor.parallel_insert_slice" {
        operands { source: RANKED_TENSOR, dest: RANKED_TENSOR, offsets*: INDEX, sizes*: INDEX, strides*: INDEX }
        attributes { static_offsets: I64Array, static_sizes: I64Array, static_strides: I64Array }
        traits { OperandSegments }
        rules { parent(&["scf.forall.in_parallel"]) }
        implements { ParallelCombining { destinations: "dest" } }
        syntax: format(
            "$source `into` $dest `` custom<DynamicIndexList>($offsets, $static_offsets) \
             custom<DynamicIndexList>($sizes, $static_sizes) custom<DynamicIndexList>($strides, $static_strides) \
             attr-dict `:` type($source) `into` type($dest)"
        ).with(&[DYNAMIC_INDEX_LIST]),
        verify: verify::parallel_insert_slice,
    }

    /// The number of dimensions.
    op Rank = "tensor.rank" {
        operands { tensor: ANY_TENSOR }
        inferred results { result: INDEX }
        traits { Pure }
        implements { ResultNames::one("rank") }
        syntax: format("$tensor attr-dict `:` type($tensor)"),
    }

    /// The same elements in a shape that another tensor holds.
    op Reshape = "tensor.reshape" {
        operands { source: ANY_TENSOR, shape: all_of(&[tensor_of(&one_of(&[SIGNLESS_INTEGER, INDEX])), rank(1, 1)]) }
        results { result: ANY_TENSOR }
        traits { Pure }
        implements { ResultNames::one("reshape") }
        syntax: format("$source `(` $shape `)` attr-dict `:` functional-type(operands, results)"),
        verify: verify::reshape,
    }

    /// A tensor with the parts at a tensor of coordinates replaced.
    op Scatter = "tensor.scatter" {
        operands {
            source: RANKED_TENSOR,
            dest: RANKED_TENSOR,
            indices: ranked_tensor_of(&one_of(&[SIGNLESS_INTEGER, INDEX])),
        }
        attributes { scatter_dims: I64Array }
        flags { unique }
        results { result: RANKED_TENSOR }
        traits { Pure }
        implements { ResultNames::one("scatter") }
        syntax: format(
            "$source `into` $dest `[` $indices `]` `scatter_dims` `(` $scatter_dims `)` (`unique` $unique^)? \
             attr-dict `:` functional-type(operands, results)"
        ),
        verify: verify::scatter,
    }

    /// A tensor with one value in every element.
    op Splat = "tensor.splat" {
        operands { input: ANY_TYPE, dynamic_sizes*: INDEX }
        results { aggregate: RANKED_TENSOR }
        traits { Pure }
        rules { derived("input", "aggregate", element_type) }
        implements { ResultNames::one("splat") }
        syntax: format("$input (`[` $dynamic_sizes^ `]`)? attr-dict `:` type($aggregate)"),
        verify: verify::splat,
    }

    /// Gives the element that a region computed.
    op Yield = "tensor.yield" {
        operands { value: ANY_TYPE }
        traits { Pure, ReturnLike, Terminator }
        rules { parent(&["tensor.generate", "tensor.pad"]) }
        syntax: format("$value attr-dict `:` type($value)"),
    }
}

/// Whether a `tensor.dim` is known to ask for a dimension that exists.
fn names_a_dimension(dim: Operation, ir: &Arena) -> bool {
    let [source, index] = *dim.operands(ir) else { return false };
    let rank = source.ty(ir).shape().map_or(0, <[i64]>::len);
    constant_integer(index, ir).is_some_and(|index| (0..rank as i64).contains(&index))
}

impl PadOperation {
    /// How many elements come before the source in each dimension.
    pub fn low_padding<'a>(self, ir: &'a Arena) -> MixedList<'a> {
        MixedList::new(self.static_low(ir), self.low(ir))
    }

    /// How many elements come after it.
    pub fn high_padding<'a>(self, ir: &'a Arena) -> MixedList<'a> {
        MixedList::new(self.static_high(ir), self.high(ir))
    }
}

impl ExpandShapeOperation {
    /// The size of each dimension of the result.
    pub fn output_sizes<'a>(self, ir: &'a Arena) -> MixedList<'a> {
        MixedList::new(self.static_output_shape(ir), self.output_shape(ir))
    }
}
