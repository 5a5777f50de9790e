//! The declarations.

use marlstone_parser::prelude::*;

use crate::{syntax, types::*, verify};

operations! {
    group pdl_operations;

    /// What to match, ended by how to rewrite it.
    op Pattern = "pdl.pattern" {
        attributes { benefit: NonNegative<I16>, sym_name?: SymbolName }
        regions { body_region: SINGLE_BLOCK }
        traits { IsolatedFromAbove, SingleBlock, Symbol }
        implements { DefaultDialect("pdl") }
        syntax: format("($sym_name^)? `:` `benefit` `(` $benefit `)` attr-dict-with-keyword $body_region"),
        verify_regions: verify::pattern,
    }

    /// Rewrites a match, by its body or by a named function of the host.
    op Rewrite = "pdl.rewrite" {
        operands { root?: OPERATION, external_args*: ANY_HANDLE }
        attributes { name?: Str }
        regions { body_region: ANY_REGION }
        traits { NoRegionArguments, NoTerminator, OperandSegments, SingleBlock, Terminator }
        rules { parent(&["pdl.pattern"]) }
        implements { DefaultDialect("pdl") }
        syntax: format(
            "($root^)? (`with` $name^ (`(` $external_args^ `:` type($external_args) `)`)?)? ($body_region^)? \
             attr-dict-with-keyword"
        ),
        verify_regions: verify::rewrite,
    }

    /// Requires that a named test of the host passes.
    op ApplyNativeConstraint = "pdl.apply_native_constraint" {
        operands { args*: ANY_HANDLE }
        attributes { name: Str, is_negated as "isNegated": Bool = false }
        results { results*: ANY_HANDLE }
        rules { parent(&["pdl.pattern"]) }
        syntax: format("$name `(` $args `:` type($args) `)` (`:` type($results)^)? attr-dict"),
        verify: verify::native_constraint,
    }

    /// Calls a named function of the host while rewriting.
    op ApplyNativeRewrite = "pdl.apply_native_rewrite" {
        operands { args*: ANY_HANDLE }
        attributes { name: Str }
        results { results*: ANY_HANDLE }
        rules { parent(&["pdl.rewrite"]) }
        syntax: format("$name (`(` $args^ `:` type($args) `)`)? (`:` type($results)^)? attr-dict"),
        verify: verify::native_rewrite,
    }

    /// Matches or makes an attribute.
    op Attribute = "pdl.attribute" {
        operands { value_type?: TYPE }
        attributes { value?: AnyAttribute }
        inferred results { attr: ATTRIBUTE }
        syntax: format("(`:` $value_type^)? (`=` $value^)? attr-dict-with-keyword"),
        verify: verify::attribute,
    }

    /// Matches one operand.
    op Operand = "pdl.operand" {
        operands { value_type?: TYPE }
        inferred results { value: VALUE }
        rules { parent(&["pdl.pattern"]) }
        syntax: format("(`:` $value_type^)? attr-dict"),
        verify: verify::is_bound,
    }

    /// Matches any number of operands.
    op Operands = "pdl.operands" {
        operands { value_type?: TYPES }
        inferred results { value: VALUES }
        rules { parent(&["pdl.pattern"]) }
        syntax: format("(`:` $value_type^)? attr-dict"),
        verify: verify::is_bound,
    }

    /// Matches or makes an operation.
    op Operation = "pdl.operation" {
        operands { operand_values*: VALUE_OR_VALUES, attribute_values*: ATTRIBUTE, type_values*: TYPE_OR_TYPES }
        attributes { op_name as "opName"?: Str, attribute_value_names as "attributeValueNames": ArrayOf<Str> }
        inferred results { op: OPERATION }
        traits { OperandSegments }
        syntax: format(
            "($opName^)? (`(` $operand_values^ `:` type($operand_values) `)`)? \
             custom<Attributes>($attribute_values, $attributeValueNames) (`->` `(` $type_values^ `:` \
             type($type_values) `)`)? attr-dict"
        ).with(&[syntax::ATTRIBUTES]),
        verify: verify::operation,
    }

    /// Matches or makes a type.
    op Type = "pdl.type" {
        attributes { constant_type as "constantType"?: AnyType }
        inferred results { result: TYPE }
        syntax: format("attr-dict (`:` $constantType^)?"),
        verify: verify::constant_or_bound,
    }

    /// Matches or makes a list of types.
    op Types = "pdl.types" {
        attributes { constant_types as "constantTypes"?: ArrayOf<AnyType> }
        inferred results { result: TYPES }
        syntax: format("attr-dict (`:` $constantTypes^)?"),
        verify: verify::constant_or_bound,
    }

    /// One result of an operation.
    op Result = "pdl.result" {
        operands { parent: OPERATION }
        attributes { index: I32 }
        inferred results { val: VALUE }
        traits { Pure }
        syntax: format("$index `of` $parent attr-dict"),
    }

    /// A group of an operation's results, or all of them.
    op Results = "pdl.results" {
        operands { parent: OPERATION }
        attributes { index?: I32 }
        results { val: VALUE_OR_VALUES }
        traits { Pure }
        syntax: format(
            "($index^)? `of` $parent custom<ResultsValueType>(ref($index), type($val)) attr-dict"
        ).with(&[syntax::RESULTS_VALUE_TYPE]),
        verify: verify::results,
    }

    /// Joins handles and ranges into one range.
    op Range = "pdl.range" {
        operands { arguments*: ANY_HANDLE }
        results { result: one_of(&[TYPES, VALUES]) }
        traits { Pure }
        rules { parent(&["pdl.rewrite"]) }
        syntax: format(
            "($arguments^ `:` type($arguments))? custom<RangeType>(ref(type($arguments)), type($result)) attr-dict"
        ).with(&[syntax::RANGE_TYPE]),
        verify: verify::range_elements,
    }

    /// Erases an operation.
    op Erase = "pdl.erase" {
        operands { op_value: OPERATION }
        rules { parent(&["pdl.rewrite"]) }
        syntax: format("$op_value attr-dict"),
    }

    /// Replaces an operation by values or by another's results.
    op Replace = "pdl.replace" {
        operands { op_value: OPERATION, repl_operation?: OPERATION, repl_values*: VALUE_OR_VALUES }
        traits { OperandSegments }
        rules { parent(&["pdl.rewrite"]) }
        syntax: format(
            "$op_value `with` (`(` $repl_values^ `:` type($repl_values) `)`)? ($repl_operation^)? attr-dict"
        ),
        verify: verify::replace,
    }
}
