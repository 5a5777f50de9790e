//! From handles to other handles and parameters.

use super::*;

operations! {
    group transform_handles;

    /// The same operations under another handle type.
    op Cast = "transform.cast" {
        operands { input: HANDLE }
        results { output: HANDLE }
        implements { Role::Transform }
        syntax: format("$input attr-dict `:` type($input) `to` type($output)"),
    }

    /// The users of one result.
    op GetConsumersOfResult = "transform.get_consumers_of_result" {
        operands { target: HANDLE }
        attributes { result_number: I64 }
        results { consumers: HANDLE }
        implements { Role::Transform }
        syntax: format("$target `[` $result_number `]` attr-dict `:` functional-type(operands, results)"),
    }

    /// The operations that define the values.
    op GetDefiningOp = "transform.get_defining_op" {
        operands { target: VALUE_HANDLE }
        results { result: HANDLE }
        implements { Role::Match }
        syntax: format("$target attr-dict `:` functional-type(operands, results)"),
    }

    /// Chosen operands of each operation.
    op GetOperand = "transform.get_operand" {
        operands { target: HANDLE }
        attributes { raw_position_list: I64Array }
        flags { is_inverted, is_all }
        results { result: VALUE_HANDLE }
        implements { Role::Match }
        syntax: format(
            "$target `[`custom<TransformMatchDims>($raw_position_list, $is_inverted, $is_all)`]` attr-dict `:` \
             functional-type(operands, results)"
        ).with(&[POSITIONS]),
        verify: verify::positions,
    }

    /// The nearest enclosing operations that meet the conditions.
    op GetParentOp = "transform.get_parent_op" {
        operands { target: HANDLE }
        attributes { op_name?: Str, nth_parent: Positive<I64> = 1 }
        flags { isolated_from_above, allow_empty_results, deduplicate }
        results { parent: HANDLE }
        implements { Role::Match }
        syntax: format("$target attr-dict `:` functional-type(operands, results)"),
    }

    /// The operations that define one operand.
    op GetProducerOfOperand = "transform.get_producer_of_operand" {
        operands { target: HANDLE }
        attributes { operand_number: I64 }
        results { producer: HANDLE }
        implements { Role::Match }
        syntax: format("$target `[` $operand_number `]` attr-dict `:` functional-type(operands, results)"),
    }

    /// Chosen results of each operation.
    op GetResult = "transform.get_result" {
        operands { target: HANDLE }
        attributes { raw_position_list: I64Array }
        flags { is_inverted, is_all }
        results { result: VALUE_HANDLE }
        implements { Role::Transform }
        syntax: format(
            "$target `[`custom<TransformMatchDims>($raw_position_list, $is_inverted, $is_all)`]` attr-dict `:` \
             functional-type(operands, results)"
        ).with(&[POSITIONS]),
        verify: verify::positions,
    }

    /// The types of the values.
    op GetType = "transform.get_type" {
        operands { value: VALUE_HANDLE }
        flags { elemental }
        results { type_param: PARAMETER }
        implements { Role::Match }
        syntax: format("(`elemental` $elemental^)? $value attr-dict `:`functional-type(operands, results)"),
    }

    /// The entries of several handles, in order.
    op MergeHandles = "transform.merge_handles" {
        operands { handles*: ANY_HANDLE_OR_PARAMETER }
        flags { deduplicate }
        results { result: ANY_HANDLE_OR_PARAMETER }
        traits { SameOperandsAndResultType }
        implements { Role::Match }
        syntax: format("(`deduplicate` $deduplicate^)? $handles attr-dict `:` type($result)"),
    }

    /// The number of entries in a handle.
    op NumAssociations = "transform.num_associations" {
        operands { handle: ANY_HANDLE_OR_PARAMETER }
        results { num: PARAMETER }
        implements { Role::Match }
        syntax: format("$handle attr-dict `:` functional-type(operands, results)"),
        verify: verify::num_associations,
    }

    /// A parameter with one fixed entry.
    op ParamConstant = "transform.param.constant" {
        attributes { value: AnyAttribute }
        results { param: PARAMETER }
        implements { Role::Match }
        syntax: format("$value attr-dict `->` type($param)"),
    }

    /// Repeats the entries of handles, once for each entry of another.
    op Replicate = "transform.replicate" {
        operands { pattern: HANDLE, handles*: ANY_HANDLE_OR_PARAMETER }
        results { replicated*: ANY_HANDLE_OR_PARAMETER }
        implements { Role::Transform }
        syntax: format(
            "`num` `(` $pattern `)` $handles attr-dict `:` type($pattern) `,` custom<RepeatedTypes>(type($handles), \
             type($replicated))"
        ).with(&[REPEATED_TYPES]),
    }

    /// The operations of a handle that have a name.
    op Select = "transform.select" {
        operands { target: HANDLE }
        attributes { op_name: Str }
        results { result: HANDLE }
        implements { Role::Transform }
        syntax: format("$op_name `in` $target attr-dict `:` functional-type(operands, results)"),
    }

    /// A handle for each entry.
    op SplitHandle = "transform.split_handle" {
        operands { handle: ANY_HANDLE_OR_PARAMETER }
        attributes {
            pass_through_empty_handle: Bool = true,
            fail_on_payload_too_small: Bool = true,
            overflow_result?: I64,
        }
        results { results*: ANY_HANDLE_OR_PARAMETER }
        implements { Role::Transform }
        syntax: format("$handle attr-dict `:` functional-type(operands, results)"),
        verify: verify::split_handle,
    }
}
