//! Debug information.

use marlstone_ir::{
    Attribute, Context, DialectAttribute,
    definition::{AttributeKind, AttributeRule},
};
use marlstone_parser::prelude::*;

use super::{dwarf::*, enumerations::*};
use crate::syntax;

attributes! {
    /// A name and a value attached to a declaration.
    attribute DIAnnotation = "llvm.di_annotation" {
        parameters { name: Bytes, value: Bytes }
        syntax: format("`<` struct(params) `>`"),
    }

    /// A scalar type of the source language.
    attribute DIBasicType = "llvm.di_basic_type" {
        parameters {
            tag: DwarfTag = 0,
            name: Bytes,
            size_in_bits as "sizeInBits": U64 = 0,
            encoding: DwarfEncoding = 0,
        }
        syntax: format("`<` struct(params) `>`"),
        alias: |_| Some("di_basic_type"),
    }

    /// A Fortran common block.
    attribute DICommonBlock = "llvm.di_common_block" {
        parameters { scope: DIScope, decl?: DIGlobalVariable, name: Bytes, file?: DIFile, line: U32 = 0 }
        syntax: format("`<` struct(params) `>`"),
        alias: |_| Some("di_common_block"),
    }

    /// One run of a compiler on a file.
    attribute DICompileUnit = "llvm.di_compile_unit" {
        parameters {
            id: Distinct,
            source_language as "sourceLanguage": DwarfLanguage,
            file: DIFile,
            producer?: Bytes,
            is_optimized as "isOptimized": Bool,
            emission_kind as "emissionKind": DIEmissionKind,
            name_table_kind as "nameTableKind": DINameTableKind = DINameTableKind::Default,
            split_debug_filename as "splitDebugFilename"?: Bytes,
        }
        syntax: format("`<` struct(params) `>`"),
        alias: |_| Some("di_compile_unit"),
    }

    /// A structure, union, array or enumeration. `recId` lets it refer to itself.
    attribute DICompositeType = "llvm.di_composite_type" {
        parameters {
            rec_id as "recId"?: Distinct,
            is_rec_self as "isRecSelf": Bool = false,
            tag: DwarfTag = 0,
            name?: Bytes,
            file?: DIFile,
            line: U32 = 0,
            scope?: DIScope,
            base_type as "baseType"?: DIType,
            flags: DIFlags = DIFlags::ZERO,
            size_in_bits as "sizeInBits": U64 = 0,
            align_in_bits as "alignInBits": U64 = 0,
            data_location as "dataLocation"?: DIExpression,
            rank?: DIExpression,
            allocated?: DIExpression,
            associated?: DIExpression,
            elements: ListOf<DINode> = Vec::new(),
        }
        syntax: format("`<` struct(params) `>`"),
        alias: |_| Some("di_composite_type"),
    }

    /// A pointer, qualified type, alias or member.
    attribute DIDerivedType = "llvm.di_derived_type" {
        parameters {
            tag: DwarfTag = 0,
            name?: Bytes,
            base_type as "baseType"?: DIType,
            size_in_bits as "sizeInBits": U64 = 0,
            align_in_bits as "alignInBits": U32 = 0,
            offset_in_bits as "offsetInBits": U64 = 0,
            dwarf_address_space as "dwarfAddressSpace"?: U32,
            extra_data as "extraData"?: DINode,
        }
        syntax: format("`<` struct(params) `>`"),
        alias: |_| Some("di_derived_type"),
    }

    /// How to get from a value to the variable that it stands for.
    attribute DIExpression = "llvm.di_expression" {
        parameters { operations: ListOf<DIExpressionElem> = Vec::new() }
        syntax: format("`<` ( `[` $operations^ `]` ) : (``)? `>`"),
    }

    /// One step of an expression.
    attribute DIExpressionElem = "llvm.di_expression_elem" {
        parameters { opcode: DwarfOperation, arguments: ArrayOf<U64> }
        syntax: custom(syntax::parse_expression_element, syntax::print_expression_element),
    }

    /// A source file.
    attribute DIFile = "llvm.di_file" {
        parameters { name: Bytes, directory: Bytes }
        syntax: format("`<` $name `in` $directory `>`"),
        alias: |_| Some("di_file"),
    }

    /// A dimension of an array whose rank is not known.
    attribute DIGenericSubrange = "llvm.di_generic_subrange" {
        parameters {
            count?: AnyAttribute,
            lower_bound as "lowerBound": AnyAttribute,
            upper_bound as "upperBound"?: AnyAttribute,
            stride: AnyAttribute,
        }
        syntax: format("`<` struct(params) `>`"),
    }

    /// A global variable of the source.
    attribute DIGlobalVariable = "llvm.di_global_variable" {
        parameters {
            scope?: DIScope,
            name?: Bytes,
            linkage_name as "linkageName"?: Bytes,
            file: DIFile,
            line: U32,
            r#type: DIType,
            is_local_to_unit as "isLocalToUnit": Bool = false,
            is_defined as "isDefined": Bool = false,
            align_in_bits as "alignInBits": U32 = 0,
        }
        syntax: format("`<` struct(params) `>`"),
        alias: |_| Some("di_global_variable"),
    }

    /// A global variable, and where in a global to find it.
    attribute DIGlobalVariableExpression = "llvm.di_global_variable_expression" {
        parameters { var: DIGlobalVariable, expr?: DIExpression }
        syntax: format("`<` struct(params) `>`"),
        alias: |_| Some("di_global_variable_expression"),
    }

    /// A name brought into a scope.
    attribute DIImportedEntity = "llvm.di_imported_entity" {
        parameters {
            tag: DwarfTag = 0,
            scope: DIScope,
            entity: DINode,
            file?: DIFile,
            line: U32 = 0,
            name?: Bytes,
            elements: ListOf<DINode> = Vec::new(),
        }
        syntax: format("`<` struct(params) `>`"),
        alias: |_| Some("di_imported_entity"),
    }

    /// A label of the source.
    attribute DILabel = "llvm.di_label" {
        parameters { scope: DIScope, name?: Bytes, file?: DIFile, line: U32 = 0 }
        syntax: format("`<` struct(params) `>`"),
        alias: |_| Some("di_label"),
    }

    /// A scope inside a function.
    attribute DILexicalBlock = "llvm.di_lexical_block" {
        parameters { scope: DIScope, file?: DIFile, line: U32 = 0, column: U32 = 0 }
        syntax: format("`<` struct(params) `>`"),
        alias: |_| Some("di_lexical_block"),
    }

    /// A part of a scope that comes from another file.
    attribute DILexicalBlockFile = "llvm.di_lexical_block_file" {
        parameters { scope: DIScope, file?: DIFile, discriminator: U32 }
        syntax: format("`<` struct(params) `>`"),
        alias: |_| Some("di_lexical_block_file"),
    }

    /// A local variable or a parameter.
    attribute DILocalVariable = "llvm.di_local_variable" {
        parameters {
            scope: DIScope,
            name?: Bytes,
            file?: DIFile,
            line: U32 = 0,
            arg: U32 = 0,
            align_in_bits as "alignInBits": U32 = 0,
            r#type?: DIType,
            flags: DIFlags = DIFlags::ZERO,
        }
        syntax: format("`<` struct(params) `>`"),
        alias: |_| Some("di_local_variable"),
    }

    /// A module of the source language.
    attribute DIModule = "llvm.di_module" {
        parameters {
            file?: DIFile,
            scope?: DIScope,
            name?: Bytes,
            config_macros as "configMacros"?: Bytes,
            include_path as "includePath"?: Bytes,
            apinotes?: Bytes,
            line: U32 = 0,
            is_decl as "isDecl": Bool = false,
        }
        syntax: format("`<` struct(params) `>`"),
        alias: |_| Some("di_module"),
    }

    /// A namespace.
    attribute DINamespace = "llvm.di_namespace" {
        parameters { name?: Bytes, scope?: DIScope, export_symbols as "exportSymbols": Bool }
        syntax: format("`<` struct(params) `>`"),
        alias: |_| Some("di_namespace"),
    }

    /// No type, as for a function that returns nothing.
    attribute DINullType = "llvm.di_null_type" {
        syntax: format(""),
        alias: |_| Some("di_null_type"),
    }

    /// A Fortran string.
    attribute DIStringType = "llvm.di_string_type" {
        parameters {
            tag: DwarfTag = 0,
            name: Bytes,
            size_in_bits as "sizeInBits": U64 = 0,
            align_in_bits as "alignInBits": U32 = 0,
            string_length as "stringLength"?: DIVariable,
            string_length_exp as "stringLengthExp"?: DIExpression,
            string_location_exp as "stringLocationExp"?: DIExpression,
            encoding: DwarfEncoding = 0,
        }
        syntax: format("`<` struct(params) `>`"),
        alias: |_| Some("di_string_type"),
    }

    /// A function. `recId` lets it refer to itself.
    attribute DISubprogram = "llvm.di_subprogram" {
        parameters {
            rec_id as "recId"?: Distinct,
            is_rec_self as "isRecSelf": Bool = false,
            id?: Distinct,
            compile_unit as "compileUnit"?: DICompileUnit,
            scope?: DIScope,
            name?: Bytes,
            linkage_name as "linkageName"?: Bytes,
            file?: DIFile,
            line: U32 = 0,
            scope_line as "scopeLine": U32 = 0,
            subprogram_flags as "subprogramFlags"?: DISubprogramFlags,
            r#type?: DISubroutineType,
            retained_nodes as "retainedNodes": ListOf<DINode> = Vec::new(),
            annotations: ListOf<DINode> = Vec::new(),
        }
        syntax: format("`<` struct(params) `>`"),
        alias: |_| Some("di_subprogram"),
    }

    /// A dimension of an array.
    attribute DISubrange = "llvm.di_subrange" {
        parameters {
            count?: AnyAttribute,
            lower_bound as "lowerBound"?: AnyAttribute,
            upper_bound as "upperBound"?: AnyAttribute,
            stride?: AnyAttribute,
        }
        syntax: format("`<` struct(params) `>`"),
    }

    /// A function's result type, then those of its parameters.
    attribute DISubroutineType = "llvm.di_subroutine_type" {
        parameters {
            calling_convention as "callingConvention": DwarfConvention = 0,
            types: ListOf<DIType> = Vec::new(),
        }
        syntax: format("`<` struct(params) `>`"),
        alias: |_| Some("di_subroutine_type"),
    }
}

const TYPES: [&str; 6] =
    ["null_type", "basic_type", "composite_type", "derived_type", "string_type", "subroutine_type"];
const SCOPES: [&str; 10] = [
    "common_block",
    "compile_unit",
    "composite_type",
    "derived_type",
    "file",
    "lexical_block",
    "lexical_block_file",
    "module",
    "namespace",
    "subprogram",
];

/// What follows `llvm.di_` in the attribute's name.
fn node_name(attribute: Attribute) -> Option<&'static str> {
    attribute.cast::<DialectAttribute>()?.definition().name.strip_prefix("llvm.di_")
}

kind! {
    /// Any entry of debug information.
    pub DINode: AnyAttribute = "an entry of debug information",
        |node| node_name(node).is_some_and(|name| !name.contains("expression"));
    /// An entry that others can stand in.
    pub DIScope: AnyAttribute = "a debug scope", |node| node_name(node).is_some_and(|name| SCOPES.contains(&name));
    /// An entry that describes a type.
    pub DIType: AnyAttribute = "a debug type", |node| node_name(node).is_some_and(|name| TYPES.contains(&name));
    /// An entry that describes a variable.
    pub DIVariable: AnyAttribute = "a debug variable",
        |node| matches!(node_name(node), Some("global_variable" | "local_variable"));
}

/// The kind of a [`DIExpressionAttribute`] that is read and built as its list of steps.
pub enum Expression {}

impl AttributeKind for Expression {
    type Value<'c> = Vec<DIExpressionElemAttribute<'c>>;

    const RULE: AttributeRule = DIExpression::RULE;

    fn decode<'c>(attribute: Attribute<'c>) -> Option<Self::Value<'c>> {
        DIExpression::decode(attribute).map(DIExpressionAttribute::operations)
    }

    fn encode<'c>(context: &'c Context, steps: Self::Value<'c>) -> Attribute<'c> {
        *DIExpressionAttribute::new(context, steps)
    }
}
