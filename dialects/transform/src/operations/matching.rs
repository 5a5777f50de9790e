//! Conditions on operations.

use super::*;

operations! {
    group transform_matching;

    /// Accepts a handle with no operation.
    op MatchOperationEmpty = "transform.match.operation_empty" {
        operands { operand_handle: HANDLE }
        implements { Role::Match }
        syntax: format("$operand_handle attr-dict `:` type($operand_handle)"),
    }

    /// Accepts an operation with one of the names.
    op MatchOperationName = "transform.match.operation_name" {
        operands { operand_handle: HANDLE }
        attributes { op_names: ArrayOf<Str> }
        implements { Role::Match }
        syntax: format("$operand_handle $op_names attr-dict `:` type($operand_handle)"),
    }

    /// Accepts integer parameters that compare as asked.
    op MatchParamCmpi = "transform.match.param.cmpi" {
        operands { param: PARAMETER, reference: PARAMETER }
        attributes { predicate: Comparison }
        traits { SameTypeOperands }
        implements { Role::Match }
        syntax: format("$predicate $param `,` $reference attr-dict `:` type($param)"),
    }

    /// Accepts a structured operation that meets the conditions in its body.
    op MatchStructured = "transform.match.structured" {
        operands { current: HANDLE }
        attributes { failure_propagation_mode?: FailureMode }
        results { outputs*: ANY_HANDLE_OR_PARAMETER }
        regions { body_region: SINGLE_BLOCK }
        rules { terminated_by(MatchStructuredYieldOperation::definition) }
        implements { Role::Match }
        syntax: format(
            "(`failures` `(` $failure_propagation_mode^ `)`)?$current `:` custom<SemiFunctionType>(type($current), \
             type($outputs))attr-dict-with-keyword regions"
        ).with(&[SEMI_FUNCTION_TYPE]),
        verify_regions: verify::match_structured,
    }

    /// Accepts a body of the given form.
    op MatchStructuredBody = "transform.match.structured.body" {
        operands { operand_handle: HANDLE }
        attributes { reduction_position?: I64, contraction?: ArrayOf<Str> }
        flags { passthrough, elementwise }
        rules { parent(&["transform.match.structured"]) }
        implements { Role::Match }
        syntax: format("$operand_handle attr-dict `:` type($operand_handle)"),
        verify: verify::match_body,
    }

    /// The loops of a contraction, by role.
    op MatchStructuredClassifyContractionDims = "transform.match.structured.classify_contraction_dims" {
        operands { operand_handle: HANDLE }
        results { batch: PARAMETER, m: PARAMETER, n: PARAMETER, k: PARAMETER }
        rules { parent(&["transform.match.structured"]) }
        implements { Role::Match, FIELD_NAMES }
        syntax: format("$operand_handle attr-dict `:` functional-type(operands, results)"),
    }

    /// The loops of a convolution, by role, and its strides and dilations.
    op MatchStructuredClassifyConvolutionDims = "transform.match.structured.classify_convolution_dims" {
        operands { operand_handle: HANDLE }
        results {
            batch: PARAMETER,
            output_image: PARAMETER,
            output_channel: PARAMETER,
            filter_loop: PARAMETER,
            input_channel: PARAMETER,
            depth: PARAMETER,
            strides: PARAMETER,
            dilations: PARAMETER,
        }
        rules { parent(&["transform.match.structured"]) }
        implements { Role::Match, FIELD_NAMES }
        syntax: format("$operand_handle attr-dict `:` functional-type(operands, results)"),
    }

    /// Checks the kind of chosen loops, and gives their sizes.
    op MatchStructuredDim = "transform.match.structured.dim" {
        operands { operand_handle: HANDLE }
        attributes { raw_dim_list: I64Array }
        flags { is_inverted, is_all, parallel, reduction }
        results { result?: PARAMETER }
        rules { parent(&["transform.match.structured"]) }
        implements { Role::Match }
        syntax: format(
            "$operand_handle `[`custom<TransformMatchDims>($raw_dim_list, $is_inverted, $is_all)`]` attr-dict `:` \
             custom<SemiFunctionType>(type($operand_handle), type($result))"
        ).with(&[POSITIONS, SEMI_FUNCTION_TYPE]),
        verify: verify::match_dimension,
    }

    /// The width of a value's elements.
    op MatchStructuredElementalBitwidth = "transform.match.structured.elemental_bitwidth" {
        operands { operand_handle: VALUE_HANDLE }
        results { result: PARAMETER }
        implements { Role::Match }
        syntax: format("$operand_handle attr-dict `:` functional-type(operands, results)"),
    }

    family {
        operands { operand_handle: HANDLE }
        attributes { raw_position_list: I64Array }
        flags { is_inverted, is_all, permutation, projected_permutation }
        results { result?: ANY_HANDLE_OR_PARAMETER }
        rules { parent(&["transform.match.structured"]) }
        implements { Role::Match }
        syntax: format(
            "$operand_handle `[`custom<TransformMatchDims>($raw_position_list, $is_inverted, $is_all)`]` attr-dict \
             `:` custom<SemiFunctionType>(type($operand_handle), type($result))"
        ).with(&[POSITIONS, SEMI_FUNCTION_TYPE]),
        verify: verify::match_operand,
    } for {
        /// Checks the maps of chosen outputs, and gives the outputs.
        op MatchStructuredInit = "transform.match.structured.init";
        /// Checks the maps of chosen inputs, and gives the inputs.
        op MatchStructuredInput = "transform.match.structured.input";
    }

    family {
        operands { operand_handle: HANDLE }
        results { result: PARAMETER }
        rules { parent(&["transform.match.structured"]) }
        implements { Role::Match }
        syntax: format("$operand_handle attr-dict `:` functional-type(operands, results)"),
    } for {
        /// The number of outputs.
        op MatchStructuredNumInits = "transform.match.structured.num_inits";
        /// The number of inputs.
        op MatchStructuredNumInputs = "transform.match.structured.num_inputs";
    }

    /// The number of loops.
    op MatchStructuredRank = "transform.match.structured.rank" {
        operands { operand_handle: HANDLE }
        results { rank: PARAMETER }
        rules { parent(&["transform.match.structured"]) }
        implements { Role::Match }
        syntax: format(
            "$operand_handle attr-dict `:` custom<SemiFunctionType>(type($operand_handle), type($rank))"
        ).with(&[SEMI_FUNCTION_TYPE]),
    }

    /// A result, or its user.
    op MatchStructuredResult = "transform.match.structured.result" {
        operands { operand_handle: HANDLE }
        attributes { position: I64 }
        flags { any, single }
        results { result: ANY_HANDLE }
        rules { parent(&["transform.match.structured"]) }
        implements { Role::Match }
        syntax: format(
            "$operand_handle `[` $position `]` (`any` $any^)? (`single` $single^)?attr-dict `:` \
             functional-type(operands, results)"
        ),
        verify: verify::match_result,
    }

    /// Ends the body of a structured match.
    op MatchStructuredYield = "transform.match.structured.yield" {
        operands { handles*: ANY_HANDLE_OR_PARAMETER }
        traits { Terminator }
        syntax: format("$handles attr-dict (`:` type($handles)^)?"),
    }
}
