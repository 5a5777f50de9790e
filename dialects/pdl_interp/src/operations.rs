//! The declarations.

use marlstone_ir::Type;
use marlstone_parser::prelude::*;
use marlstone_pdl::{
    ANY_HANDLE, ANY_RANGE, ATTRIBUTE, OPERATION, OPERATIONS, TYPE, TYPE_OR_TYPES, TYPES, VALUE, VALUE_OR_VALUES,
    VALUES, ValueHandleType, range_of,
};
use marlstone_support::function::{self, CALLABLE};

use crate::{syntax, verify};

kind! {
    /// The numbers of operands or results that a switch tells apart.
    pub Counts: DenseElements = "a `dense<..>` of `i32`", |counts| I32.accepts(counts.element_type());
}

/// The handle to values whose types a given handle stands for.
fn values_for(types: Type<'_>) -> Option<Type<'_>> {
    let value = *ValueHandleType::new(types.context());
    Some(if ANY_RANGE.accepts(types) { range_of(value) } else { value })
}

operations! {
    group pdl_interp_operations;

    /// A matcher or a rewriter.
    op Func = "pdl_interp.func" {
        attributes {
            sym_name: SymbolName,
            function_type: FunctionSignature,
            arg_attrs?: ArrayOf<Dictionary>,
            res_attrs?: ArrayOf<Dictionary>,
        }
        regions { body: NON_EMPTY }
        traits { IsolatedFromAbove, Symbol }
        implements { CALLABLE }
        syntax: custom(function::parse, function::print),
        verify: function::verify,
    }

    /// Goes to a block.
    op Branch = "pdl_interp.branch" {
        successors { dest }
        traits { Pure, Terminator }
        syntax: format("$dest attr-dict"),
    }

    /// Ends a matcher or a rewriter.
    op Finalize = "pdl_interp.finalize" {
        traits { Pure, Terminator }
        syntax: format("attr-dict"),
    }

    /// Runs its body for each element of a range, then goes to a block.
    op Foreach = "pdl_interp.foreach" {
        operands { values: ANY_RANGE }
        regions { region: ANY_REGION }
        successors { successor }
        traits { Terminator }
        syntax: custom(syntax::parse_foreach, syntax::print_foreach),
        verify: verify::foreach,
    }

    /// Goes on to the next element of a `foreach`.
    op Continue = "pdl_interp.continue" {
        traits { Pure, Terminator }
        rules { parent(&["pdl_interp.foreach"]) }
        syntax: format("attr-dict"),
    }

    /// Notes that a pattern matched, and which rewriter applies it.
    op RecordMatch = "pdl_interp.record_match" {
        operands { inputs*: ANY_HANDLE, matched_ops*: OPERATION }
        attributes {
            rewriter: SymbolRef,
            root_kind as "rootKind"?: Str,
            generated_ops as "generatedOps"?: ArrayOf<Str>,
            benefit: NonNegative<I16>,
        }
        successors { dest }
        traits { OperandSegments, Terminator }
        syntax: format(
            "$rewriter (`(` $inputs^ `:` type($inputs) `)`)? `:` `benefit` `(` $benefit `)` `,` (`generatedOps` `(` \
             $generatedOps^ `)` `,`)? `loc` `(` `[` $matched_ops `]` `)` (`,` `root` `(` $rootKind^ `)`)? attr-dict \
             `->` $dest"
        ),
    }

    /// Branches on a named test of the host.
    op ApplyConstraint = "pdl_interp.apply_constraint" {
        operands { args*: ANY_HANDLE }
        attributes { name: Str, is_negated as "isNegated": Bool = false }
        results { results*: ANY_HANDLE }
        successors { true_dest, false_dest }
        traits { Terminator }
        syntax: format("$name `(` $args `:` type($args) `)` (`:` type($results)^)? attr-dict `->` successors"),
    }

    /// Branches on whether two handles stand for the same thing.
    op AreEqual = "pdl_interp.are_equal" {
        operands { lhs: ANY_HANDLE, rhs: ANY_HANDLE }
        successors { true_dest, false_dest }
        traits { Pure, SameTypeOperands, Terminator }
        syntax: format("operands `:` type($lhs) attr-dict `->` successors"),
    }

    /// Branches on whether a handle stands for anything.
    op IsNotNull = "pdl_interp.is_not_null" {
        operands { value: ANY_HANDLE }
        successors { true_dest, false_dest }
        traits { Pure, Terminator }
        syntax: format("$value `:` type($value) attr-dict `->` successors"),
    }

    /// Branches on whether an attribute is a given one.
    op CheckAttribute = "pdl_interp.check_attribute" {
        operands { attribute: ATTRIBUTE }
        attributes { constant_value as "constantValue": AnyAttribute }
        successors { true_dest, false_dest }
        traits { Pure, Terminator }
        syntax: format("$attribute `is` $constantValue attr-dict `->` successors"),
    }

    family {
        operands { input_op: OPERATION }
        attributes { count: NonNegative<I32> }
        flags { compare_at_least as "compareAtLeast" }
        successors { true_dest, false_dest }
        traits { Pure, Terminator }
        syntax: format("`of` $input_op `is` (`at_least` $compareAtLeast^)? $count attr-dict `->` successors"),
    } for {
        /// Branches on an operation's number of operands.
        op CheckOperandCount = "pdl_interp.check_operand_count";
        /// Branches on an operation's number of results.
        op CheckResultCount = "pdl_interp.check_result_count";
    }

    /// Branches on whether an operation has a given name.
    op CheckOperationName = "pdl_interp.check_operation_name" {
        operands { input_op: OPERATION }
        attributes { name: Str }
        successors { true_dest, false_dest }
        traits { Pure, Terminator }
        syntax: format("`of` $input_op `is` $name attr-dict `->` successors"),
    }

    /// Branches on whether a type is a given one.
    op CheckType = "pdl_interp.check_type" {
        operands { value: TYPE }
        attributes { r#type: AnyType }
        successors { true_dest, false_dest }
        traits { Pure, Terminator }
        syntax: format("$value `is` $type attr-dict `->` successors"),
    }

    /// Branches on whether a list of types is a given one.
    op CheckTypes = "pdl_interp.check_types" {
        operands { value: TYPES }
        attributes { types: ArrayOf<AnyType> }
        successors { true_dest, false_dest }
        traits { Pure, Terminator }
        syntax: format("$value `are` $types attr-dict `->` successors"),
    }

    /// Goes to the block whose case is an attribute.
    op SwitchAttribute = "pdl_interp.switch_attribute" {
        operands { attribute: ATTRIBUTE }
        attributes { case_values as "caseValues": Array }
        successors { default_dest, cases* }
        traits { Pure, Terminator }
        syntax: format("$attribute `to` $caseValues `(` $cases `)` attr-dict `->` $default_dest"),
        verify: verify::switch,
    }

    family {
        operands { input_op: OPERATION }
        attributes { case_values as "caseValues": Counts }
        successors { default_dest, cases* }
        traits { Pure, Terminator }
        syntax: format("`of` $input_op `to` $caseValues `(` $cases `)` attr-dict `->` $default_dest"),
        verify: verify::switch,
    } for {
        /// Goes to the block whose case is an operation's number of operands.
        op SwitchOperandCount = "pdl_interp.switch_operand_count";
        /// Goes to the block whose case is an operation's number of results.
        op SwitchResultCount = "pdl_interp.switch_result_count";
    }

    /// Goes to the block whose case is an operation's name.
    op SwitchOperationName = "pdl_interp.switch_operation_name" {
        operands { input_op: OPERATION }
        attributes { case_values as "caseValues": ArrayOf<Str> }
        successors { default_dest, cases* }
        traits { Pure, Terminator }
        syntax: format("`of` $input_op `to` $caseValues `(` $cases `)` attr-dict `->` $default_dest"),
        verify: verify::switch,
    }

    /// Goes to the block whose case is a type.
    op SwitchType = "pdl_interp.switch_type" {
        operands { value: TYPE }
        attributes { case_values as "caseValues": ArrayOf<AnyType> }
        successors { default_dest, cases* }
        traits { Pure, Terminator }
        syntax: format("$value `to` $caseValues `(` $cases `)` attr-dict `->` $default_dest"),
        verify: verify::switch,
    }

    /// Goes to the block whose case is a list of types.
    op SwitchTypes = "pdl_interp.switch_types" {
        operands { value: TYPES }
        attributes { case_values as "caseValues": ArrayOf<ArrayOf<AnyType>> }
        successors { default_dest, cases* }
        traits { Pure, Terminator }
        syntax: format("$value `to` $caseValues `(` $cases `)` attr-dict `->` $default_dest"),
        verify: verify::switch,
    }

    /// One element of a range.
    op Extract = "pdl_interp.extract" {
        operands { range: ANY_RANGE }
        attributes { index: NonNegative<I32> }
        results { result: ANY_HANDLE }
        traits { Pure }
        rules { derived("range", "result", |element| Some(range_of(element))) }
        syntax: format("$index `of` $range `:` type($result) attr-dict"),
    }

    /// An operation's attribute of a given name.
    op GetAttribute = "pdl_interp.get_attribute" {
        operands { input_op: OPERATION }
        attributes { name: Str }
        inferred results { attribute: ATTRIBUTE }
        traits { Pure }
        syntax: format("$name `of` $input_op attr-dict"),
    }

    /// The type of an attribute.
    op GetAttributeType = "pdl_interp.get_attribute_type" {
        operands { value: ATTRIBUTE }
        inferred results { result: TYPE }
        traits { Pure }
        syntax: format("`of` $value attr-dict"),
    }

    /// The operation that defines a value, or the first of a range.
    op GetDefiningOp = "pdl_interp.get_defining_op" {
        operands { value: VALUE_OR_VALUES }
        inferred results { input_op: OPERATION }
        traits { Pure }
        syntax: format("`of` $value `:` type($value) attr-dict"),
    }

    family {
        operands { input_op: OPERATION }
        attributes { index: NonNegative<I32> }
        inferred results { value: VALUE }
        traits { Pure }
        syntax: format("$index `of` $input_op attr-dict"),
    } for {
        /// One operand of an operation.
        op GetOperand = "pdl_interp.get_operand";
        /// One result of an operation.
        op GetResult = "pdl_interp.get_result";
    }

    family {
        operands { input_op: OPERATION }
        attributes { index?: NonNegative<I32> }
        results { value: VALUE_OR_VALUES }
        traits { Pure }
        syntax: format("($index^)? `of` $input_op `:` type($value) attr-dict"),
    } for {
        /// A group of an operation's operands, or all of them.
        op GetOperands = "pdl_interp.get_operands";
        /// A group of an operation's results, or all of them.
        op GetResults = "pdl_interp.get_results";
    }

    /// The operations that use a value, or any of a range.
    op GetUsers = "pdl_interp.get_users" {
        operands { value: VALUE_OR_VALUES }
        inferred results { operations: OPERATIONS }
        traits { Pure }
        syntax: format("`of` $value `:` type($value) attr-dict"),
    }

    /// The type of a value, or the types of a range.
    op GetValueType = "pdl_interp.get_value_type" {
        operands { value: VALUE_OR_VALUES }
        results { result: TYPE_OR_TYPES }
        traits { Pure }
        rules { derived("value", "result", values_for) }
        syntax: format("`of` $value `:` type($result) attr-dict"),
    }

    /// Calls a named function of the host while rewriting.
    op ApplyRewrite = "pdl_interp.apply_rewrite" {
        operands { args*: ANY_HANDLE }
        attributes { name: Str }
        results { results*: ANY_HANDLE }
        syntax: format("$name (`(` $args^ `:` type($args) `)`)? (`:` type($results)^)? attr-dict"),
    }

    /// A handle to a constant attribute.
    op CreateAttribute = "pdl_interp.create_attribute" {
        attributes { value: AnyAttribute }
        inferred results { attribute: ATTRIBUTE }
        traits { Pure }
        syntax: format("$value attr-dict-with-keyword"),
    }

    /// A handle to a constant type.
    op CreateType = "pdl_interp.create_type" {
        attributes { value: AnyType }
        inferred results { result: TYPE }
        traits { Pure }
        syntax: format("$value attr-dict"),
    }

    /// A handle to a constant list of types.
    op CreateTypes = "pdl_interp.create_types" {
        attributes { value: ArrayOf<AnyType> }
        inferred results { result: TYPES }
        traits { Pure }
        syntax: format("$value attr-dict"),
    }

    /// Joins handles and ranges into one range.
    op CreateRange = "pdl_interp.create_range" {
        operands { arguments*: ANY_HANDLE }
        results { result: one_of(&[TYPES, VALUES]) }
        traits { Pure }
        syntax: format(
            "($arguments^ `:` type($arguments))? custom<RangeType>(ref(type($arguments)), type($result)) attr-dict"
        ).with(&[syntax::RANGE_TYPE]),
        verify: marlstone_pdl::range_elements,
    }

    /// Makes an operation.
    op CreateOperation = "pdl_interp.create_operation" {
        operands { input_operands*: VALUE_OR_VALUES, input_attributes*: ATTRIBUTE, input_result_types*: TYPE_OR_TYPES }
        attributes { name: Str, input_attribute_names as "inputAttributeNames": ArrayOf<Str> }
        flags { inferred_result_types as "inferredResultTypes" }
        inferred results { result_op: OPERATION }
        traits { OperandSegments }
        syntax: format(
            "$name (`(` $input_operands^ `:` type($input_operands) `)`)? `` custom<Attributes>($input_attributes, \
             $inputAttributeNames) custom<Results>($input_result_types, type($input_result_types), \
             $inferredResultTypes) attr-dict"
        ).with(&[syntax::ATTRIBUTES, syntax::RESULTS]),
        verify: verify::create_operation,
    }

    /// Erases an operation.
    op Erase = "pdl_interp.erase" {
        operands { input_op: OPERATION }
        syntax: format("$input_op attr-dict"),
    }

    /// Replaces an operation's results by values.
    op Replace = "pdl_interp.replace" {
        operands { input_op: OPERATION, repl_values*: VALUE_OR_VALUES }
        syntax: format("$input_op `with` ` ` `(` ($repl_values^ `:` type($repl_values))? `)` attr-dict"),
    }
}
