//! The declarations.

use marlstone_ir::{
    interfaces::{RegionBranch, RegionEdge},
    kinds::DenseElements,
};
use marlstone_parser::prelude::*;
use marlstone_support::function::{self, CALLABLE};

use crate::{infer, syntax, types::*, verify};

marlstone_ir::kind! {
    /// The sizes of a constant shape.
    pub Extents: DenseElements = "a `dense<..>` of indices", |elements| elements.element_type().is_index();
}

/// The region runs once, and its terminator gives the results.
const RUNS_ONCE: RegionBranch = RegionBranch(|assuming, ir, source, _| {
    if source == assuming {
        vec![RegionEdge { target: Some(assuming.regions(ir)[0]), operands: 0..0 }]
    } else {
        vec![RegionEdge { target: None, operands: 0..source.operands(ir).len() }]
    }
});

operations! {
    group shape_operations;

    family {
        operands { lhs: ANY_SIZE, rhs: ANY_SIZE }
        inferred results { result: ANY_SIZE }
        traits { Pure }
        implements { RefinesInferredResults }
        syntax: format("$lhs `,` $rhs attr-dict `:` type($lhs) `,` type($rhs) `->` type($result)"),
        infer: infer::size,
        verify: verify::passes_errors_on,
    } for {
        /// Adds sizes.
        op Add = "shape.add" + Commutative;
        /// Divides sizes, rounding down.
        op Div = "shape.div";
        /// Multiplies sizes.
        op Mul = "shape.mul" + Commutative;
    }

    family {
        operands { lhs: SHAPE_OR_SIZE, rhs: SHAPE_OR_SIZE }
        inferred results { result: SHAPE_OR_SIZE }
        traits { Pure, Commutative }
        syntax: format("$lhs `,` $rhs attr-dict `:` type($lhs) `,` type($rhs) `->` type($result)"),
        infer: infer::extreme,
    } for {
        /// The greater of two sizes, or of each pair of sizes in two shapes.
        op Max = "shape.max";
        /// The lesser of two sizes, or of each pair of sizes in two shapes.
        op Min = "shape.min";
    }

    family {
        operands { shape: ANY_SHAPE }
        inferred results { result: ANY_SIZE }
        traits { Pure }
        implements { RefinesInferredResults }
        syntax: format("$shape attr-dict `:` type($shape) `->` type($result)"),
        infer: infer::size,
        verify: verify::passes_errors_on,
    } for {
        /// The product of a shape's sizes.
        op NumElements = "shape.num_elements";
        /// How many sizes a shape has.
        op Rank = "shape.rank";
    }

    family {
        operands { shapes*: ANY_SHAPE }
        inferred results { result: I1 }
        traits { Commutative }
        syntax: format("$shapes attr-dict `:` type($shapes)"),
    } for {
        /// Whether shapes can be broadcast together.
        op IsBroadcastable = "shape.is_broadcastable";
        /// Whether shapes are equal.
        op ShapeEq = "shape.shape_eq" + Pure;
    }

    /// Any one of several shapes, which are expected to agree.
    op Any = "shape.any" {
        operands { inputs*: ANY_SHAPE }
        results { result: ANY_SHAPE }
        traits { Pure, Commutative }
        syntax: format("$inputs attr-dict `:` type($inputs) `->` type($result)"),
    }

    /// The shape that several broadcast to. They are aligned at their last dimensions.
    op Broadcast = "shape.broadcast" {
        operands { shapes*: ANY_SHAPE }
        attributes { error?: Str }
        results { result: ANY_SHAPE }
        traits { Pure, Commutative }
        syntax: format("$shapes attr-dict `:` type($shapes) `->` type($result)"),
        verify: verify::passes_errors_on,
    }

    /// The sizes of one shape, and then those of another.
    op Concat = "shape.concat" {
        operands { lhs: ANY_SHAPE, rhs: ANY_SHAPE }
        results { result: ANY_SHAPE }
        traits { Pure }
        syntax: format("$lhs `,` $rhs attr-dict `:` type($lhs) `,` type($rhs) `->` type($result)"),
    }

    /// A constant shape.
    op ConstShape = "shape.const_shape" {
        attributes { shape: Extents }
        inferred results { result: ANY_SHAPE }
        traits { ConstantLike, Pure }
        implements { RefinesInferredResults }
        syntax: custom(syntax::parse_const_shape, syntax::print_const_shape),
        infer: infer::const_shape,
        verify: verify::const_shape,
    }

    /// A constant size.
    op ConstSize = "shape.const_size" {
        attributes { value: Index }
        inferred results { result: SIZE }
        traits { ConstantLike, Pure }
        implements { ResultNames::with(syntax::name_size) }
        syntax: format("$value attr-dict"),
    }

    /// Prints a shape or a size, and passes it on.
    op DebugPrint = "shape.debug_print" {
        operands { input: SHAPE_OR_SIZE }
        results { output: SHAPE_OR_SIZE }
    }

    /// The size of a value in one dimension.
    op Dim = "shape.dim" {
        operands { value: ANY_SHAPED, index: ANY_SIZE }
        inferred results { extent: ANY_SIZE }
        traits { Pure }
        implements { RefinesInferredResults }
        syntax: format("$value `,` $index attr-dict `:` type($value) `,` type($index) `->` type($extent)"),
        infer: infer::size,
    }

    /// An extent tensor as a `!shape.shape`.
    op FromExtentTensor = "shape.from_extent_tensor" {
        operands { input: EXTENT_TENSOR }
        inferred results { result: SHAPE }
        traits { Pure }
        syntax: format("$input attr-dict `:` type($input)"),
    }

    /// The shape that has the given sizes.
    op FromExtents = "shape.from_extents" {
        operands { extents*: ANY_SIZE }
        inferred results { shape: SHAPE }
        traits { Pure }
        syntax: format("$extents attr-dict `:` type($extents)"),
    }

    /// One size of a shape.
    op GetExtent = "shape.get_extent" {
        operands { shape: ANY_SHAPE, dim: ANY_SIZE }
        inferred results { extent: ANY_SIZE }
        traits { Pure }
        implements { RefinesInferredResults }
        syntax: format("$shape `,` $dim attr-dict `:` type($shape) `,` type($dim) `->` type($extent)"),
        infer: infer::size,
        verify: verify::passes_errors_on,
    }

    /// An index as a `!shape.size`.
    op IndexToSize = "shape.index_to_size" {
        operands { arg: INDEX }
        inferred results { result: SIZE }
        traits { Pure }
        syntax: format("$arg attr-dict"),
    }

    /// The shape or size that two must both be.
    op Meet = "shape.meet" {
        operands { arg0: ANY_SHAPE_OR_SIZE, arg1: ANY_SHAPE_OR_SIZE }
        attributes { error?: Str }
        inferred results { result: ANY_SHAPE_OR_SIZE }
        traits { Commutative }
        implements { RefinesInferredResults }
        syntax: format(
            "$arg0 `,` $arg1 (`,` `error` `=` $error^)? attr-dict `:` type($arg0) `,` type($arg1) `->` type($result)"
        ),
        infer: infer::meet,
        verify: verify::meet,
    }

    /// Runs its region for each size of a shape. The region gets the dimension, the size and the values so far.
    op Reduce = "shape.reduce" {
        operands { shape: ANY_SHAPE, init_vals*: ANY_TYPE }
        results { result*: ANY_TYPE }
        regions { region: SINGLE_BLOCK }
        rules { terminated_by(YieldOperation::definition) }
        syntax: custom(syntax::parse_reduce, syntax::print_reduce),
        verify: verify::reduce,
    }

    /// The shape of a value.
    op ShapeOf = "shape.shape_of" {
        operands { arg: HAS_SHAPE }
        inferred results { result: ANY_SHAPE }
        traits { Pure }
        implements { RefinesInferredResults }
        syntax: format("$arg attr-dict `:` type($arg) `->` type($result)"),
        infer: infer::shape_of,
        verify: verify::shape_of,
    }

    /// A size as an index. It must not be an error.
    op SizeToIndex = "shape.size_to_index" {
        operands { arg: ANY_SIZE }
        inferred results { result: INDEX }
        traits { Pure }
        syntax: format("$arg attr-dict `:` type($arg)"),
    }

    /// The sizes before a position, and those from it on. A negative position counts from the end.
    op SplitAt = "shape.split_at" {
        operands { operand: ANY_SHAPE, index: ANY_SIZE }
        results { head: ANY_SHAPE, tail: ANY_SHAPE }
        traits { Pure }
        implements { ResultNames::each(&["head", "tail"]) }
    }

    /// A shape as an extent tensor. It must not be an error.
    op ToExtentTensor = "shape.to_extent_tensor" {
        operands { input: ANY_SHAPE }
        results { result: tensor_of(&INDEX) }
        traits { Pure }
        syntax: format("$input attr-dict `:` type($input) `->` type($result)"),
    }

    /// The shape whose sizes are the elements of a value.
    op ValueAsShape = "shape.value_as_shape" {
        operands { arg: one_of(&[INTEGER_LIST, VALUE_SHAPE]) }
        results { result: ANY_SHAPE }
        traits { Pure }
        syntax: format("$arg attr-dict `:` type($arg) `->` type($result)"),
    }

    /// The value in a `!shape.value_shape`.
    op ValueOf = "shape.value_of" {
        operands { arg: VALUE_SHAPE }
        results { result: ANY_SHAPED }
        traits { Pure }
        syntax: format("$arg attr-dict `:` type($result)"),
    }

    /// Pairs a value with a shape.
    op With = "shape.with_shape" {
        operands { operand: HAS_SHAPE, shape: ANY_SHAPE }
        inferred results { result: VALUE_SHAPE }
        traits { Pure }
        syntax: format("$operand `,` $shape attr-dict `:` type($operand) `,` type($shape)"),
    }

    /// Ends the region of a reduction.
    op Yield = "shape.yield" {
        operands { operands*: ANY_TYPE }
        traits { Pure, ReturnLike, Terminator }
        rules { parent(&["shape.reduce", "shape.function_library"]) }
        syntax: format("attr-dict ($operands^ `:` type($operands))?"),
        verify: verify::yielded,
    }

    /// Runs its region, which may rely on the constraints behind a witness.
    op Assuming = "shape.assuming" {
        operands { witness: WITNESS }
        results { results*: ANY_TYPE }
        regions { do_region: SINGLE_BLOCK }
        traits { RecursiveEffects }
        rules { terminated_by(AssumingYieldOperation::definition) }
        implements { RUNS_ONCE }
        syntax: custom(syntax::parse_assuming, syntax::print_assuming),
        verify_regions: verify::assuming,
    }

    /// One witness for several.
    op AssumingAll = "shape.assuming_all" {
        operands { inputs*: WITNESS }
        inferred results { result: WITNESS }
        traits { Pure, Commutative }
        syntax: format("$inputs attr-dict"),
        verify: verify::assuming_all,
    }

    /// Ends the region of `shape.assuming`.
    op AssumingYield = "shape.assuming_yield" {
        operands { operands*: ANY_TYPE }
        traits { Pure, ReturnLike, Terminator }
        rules { parent(&["shape.assuming"]) }
        syntax: format("attr-dict ($operands^ `:` type($operands))?"),
    }

    /// A witness that is known to pass, or to fail.
    op ConstWitness = "shape.const_witness" {
        attributes { passing: Bool }
        inferred results { result: WITNESS }
        traits { ConstantLike, Pure }
        syntax: format("$passing attr-dict"),
    }

    /// Requires that shapes can be broadcast together.
    op CstrBroadcastable = "shape.cstr_broadcastable" {
        operands { shapes*: ANY_SHAPE }
        inferred results { result: WITNESS }
        traits { Commutative }
        syntax: format("$shapes attr-dict `:` type($shapes)"),
        verify: verify::cstr_broadcastable,
    }

    /// Requires that shapes are equal.
    op CstrEq = "shape.cstr_eq" {
        operands { shapes*: ANY_SHAPE }
        inferred results { result: WITNESS }
        traits { Commutative }
        syntax: format("$shapes attr-dict `:` type($shapes)"),
    }

    /// Requires that a condition holds.
    op CstrRequire = "shape.cstr_require" {
        operands { pred: I1 }
        attributes { msg: Str }
        inferred results { result: WITNESS }
        syntax: format("$pred `,` $msg attr-dict"),
    }

    /// A function that computes the shapes of an operation's results.
    op Func = "shape.func" {
        attributes {
            sym_name: SymbolName,
            function_type: FunctionSignature,
            arg_attrs?: ArrayOf<Dictionary>,
            res_attrs?: ArrayOf<Dictionary>,
            sym_visibility?: Str,
        }
        regions { body: ANY_REGION }
        traits { AffineScope, AutomaticAllocationScope, IsolatedFromAbove, Symbol }
        implements { CALLABLE, DefaultDialect("shape") }
        syntax: custom(function::parse, function::print),
        verify: function::verify,
    }

    /// Shape functions, and a mapping from the names of operations to them.
    op FunctionLibrary = "shape.function_library" {
        attributes { sym_name: SymbolName, sym_visibility?: Str, mapping: Dictionary }
        regions { body: AT_MOST_ONE_BLOCK }
        traits { AffineScope, IsolatedFromAbove, NoRegionArguments, NoTerminator, SingleBlock, Symbol, SymbolTable }
        implements { DefaultDialect("shape") }
        syntax: custom(syntax::parse_library, syntax::print_library),
    }

    /// Ends a shape function.
    op Return = "shape.return" {
        operands { operands*: ANY_TYPE }
        traits { Pure, ReturnLike, Terminator }
        rules { parent(&["shape.func"]) }
        syntax: format("attr-dict ($operands^ `:` type($operands))?"),
    }
}
