//! The declarations.

use marlstone_parser::prelude::*;

use crate::{syntax, types::*, verify};

operations! {
    group irdl_operations;

    /// Defines a dialect.
    op Dialect = "irdl.dialect" {
        attributes { sym_name: SymbolName }
        regions { body: SINGLE_BLOCK }
        traits { IsolatedFromAbove, NoTerminator, Symbol, SymbolTable }
        syntax: format(
            "$sym_name attr-dict-with-keyword custom<SingleBlockRegion>($body)"
        ).with(&[syntax::SINGLE_BLOCK_REGION]),
        verify: verify::definition,
    }

    family {
        attributes { sym_name: SymbolName }
        regions { body: SINGLE_BLOCK }
        traits { NoRegionArguments, NoTerminator, Symbol }
        rules { parent(&["irdl.dialect"]) }
        syntax: format(
            "$sym_name attr-dict-with-keyword custom<SingleBlockRegion>($body)"
        ).with(&[syntax::SINGLE_BLOCK_REGION]),
        verify: verify::definition,
    } for {
        /// Defines a type.
        op Type = "irdl.type";
        /// Defines an attribute.
        op Attribute = "irdl.attribute";
    }

    /// Defines an operation.
    op Operation = "irdl.operation" {
        attributes { sym_name: SymbolName }
        regions { body: SINGLE_BLOCK }
        traits { NoRegionArguments, NoTerminator, Symbol }
        rules { parent(&["irdl.dialect"]) }
        syntax: format(
            "$sym_name attr-dict-with-keyword custom<SingleBlockRegion>($body)"
        ).with(&[syntax::SINGLE_BLOCK_REGION]),
        verify: verify::definition,
        verify_regions: verify::distinct_fields,
    }

    /// The parameters of a type or an attribute.
    op Parameters = "irdl.parameters" {
        operands { args*: CONSTRAINT }
        attributes { names: ArrayOf<Str> }
        rules { parent(&["irdl.attribute", "irdl.type"]) }
        syntax: format("`` custom<NamedValueList>($args, $names) attr-dict").with(&[syntax::NAMED_VALUE_LIST]),
        verify: verify::named_values,
    }

    family {
        operands { args*: CONSTRAINT }
        attributes { names: ArrayOf<Str>, variadicity: Variadicities }
        rules { parent(&["irdl.operation"]) }
        syntax: format(
            "`` custom<NamedValueList>($args, $names, $variadicity) attr-dict"
        ).with(&[syntax::NAMED_VALUE_LIST]),
        verify: verify::named_values,
    } for {
        /// The operands of an operation.
        op Operands = "irdl.operands";
        /// The results of an operation.
        op Results = "irdl.results";
    }

    /// The regions of an operation.
    op Regions = "irdl.regions" {
        operands { args*: REGION_CONSTRAINT }
        attributes { names: ArrayOf<Str> }
        rules { parent(&["irdl.operation"]) }
        syntax: format("`` custom<NamedValueList>($args, $names) attr-dict").with(&[syntax::NAMED_VALUE_LIST]),
        verify: verify::named_values,
    }

    /// The attributes of an operation.
    op Attributes = "irdl.attributes" {
        operands { attribute_values*: CONSTRAINT }
        attributes { attribute_value_names as "attributeValueNames": ArrayOf<Str> }
        rules { parent(&["irdl.operation"]) }
        syntax: format("custom<Attributes>($attribute_values, $attributeValueNames) attr-dict")
            .with(&[syntax::ATTRIBUTES]),
        verify: verify::attributes,
    }

    /// Constrains a region's arguments and its number of blocks.
    op Region = "irdl.region" {
        operands { entry_block_args*: CONSTRAINT }
        attributes { number_of_blocks as "numberOfBlocks"?: I32 }
        flags { constrained_arguments as "constrainedArguments" }
        inferred results { output: REGION_CONSTRAINT }
        rules { parent(&["irdl.operation"]) }
        syntax: custom(syntax::parse_region, syntax::print_region),
        verify: verify::region,
    }

    /// Accepts every type or attribute.
    op Any = "irdl.any" {
        inferred results { output: CONSTRAINT }
        rules { parent(&["irdl.type", "irdl.attribute", "irdl.operation"]) }
        syntax: format("attr-dict"),
    }

    /// Accepts one type or attribute.
    op Is = "irdl.is" {
        attributes { expected: AnyAttribute }
        inferred results { output: CONSTRAINT }
        traits { Pure }
        rules { parent(&["irdl.type", "irdl.attribute", "irdl.operation"]) }
        syntax: format("$expected ` ` attr-dict"),
    }

    /// Accepts every instance of a type or attribute, whatever its parameters.
    op Base = "irdl.base" {
        attributes { base_ref?: SymbolRef, base_name?: Str }
        inferred results { output: CONSTRAINT }
        rules { parent(&["irdl.type", "irdl.attribute", "irdl.operation"]) }
        implements { SymbolUses(verify::referenced_definition) }
        syntax: format("custom<Base>($base_ref, $base_name) ` ` attr-dict")
            .with(&[syntax::BASE]),
        verify: verify::base,
    }

    /// Accepts the instances of a type or attribute whose parameters meet constraints.
    op Parametric = "irdl.parametric" {
        operands { args*: CONSTRAINT }
        attributes { base_type: SymbolRef }
        inferred results { output: CONSTRAINT }
        traits { Pure }
        rules { parent(&["irdl.type", "irdl.attribute", "irdl.operation"]) }
        implements { SymbolUses(verify::referenced_definition) }
        syntax: format("$base_type `<` $args `>` ` ` attr-dict"),
    }

    family {
        operands { args*: CONSTRAINT }
        inferred results { output: CONSTRAINT }
        rules { parent(&["irdl.type", "irdl.attribute", "irdl.operation"]) }
        syntax: format("`(` $args `)` ` ` attr-dict"),
    } for {
        /// Accepts what at least one constraint accepts.
        op AnyOf = "irdl.any_of";
        /// Accepts what every constraint accepts.
        op AllOf = "irdl.all_of";
    }

    /// Accepts what a C++ expression is true of.
    op CPred = "irdl.c_pred" {
        attributes { pred: Str }
        inferred results { output: CONSTRAINT }
        syntax: format("$pred ` ` attr-dict"),
    }
}
