//! Modules, functions, globals and constants.

use marlstone_parser::prelude::*;
use marlstone_support::function::CALLABLE;

use crate::{attributes::*, constraints::*, enumerations::*, rules::*, syntax, verify};

operations! {
    group spirv_structure_operations;

    /// Promises the optimiser that a condition holds.
    op KHRAssumeTrue = "spirv.KHR.AssumeTrue" {
        operands { condition: I1 }
        syntax: format("$condition attr-dict"),
    }

    /// An arbitrary value.
    op Undef = "spirv.Undef" {
        results { result: VALUE }
        traits { Pure }
        syntax: format("attr-dict `:` type($result)"),
    }

    /// A pointer to a global variable.
    op AddressOf = "spirv.mlir.addressof" {
        attributes { variable: FlatSymbolRef }
        results { pointer: POINTER }
        traits { Pure }
        rules { IN_FUNCTION }
        implements { ResultNames::with(syntax::name_address), SymbolUses(verify::address_of) }
        syntax: format("$variable attr-dict `:` type($pointer)"),
    }

    /// A number, a vector or an array that is known when compiling.
    op Constant = "spirv.Constant" {
        attributes { value: AnyAttribute }
        results { constant: VALUE }
        traits { ConstantLike, Pure }
        implements { ResultNames::with(syntax::name_constant), syntax::SHOWS_NO_ATTRIBUTES }
        syntax: custom(syntax::parse_constant, syntax::print_constant),
        verify: verify::constant,
    }

    /// A composite filled with one constant.
    op EXTConstantCompositeReplicate = "spirv.EXT.ConstantCompositeReplicate" {
        attributes { value: AnyAttribute }
        results { replicated_constant: COMPOSITE }
        traits { Pure }
        syntax: format("` ` `[` $value `]` `:` type($replicated_constant) attr-dict"),
        verify: verify::replicate,
    }

    /// Offers a function as a shader stage or kernel, with the variables that it uses.
    op EntryPoint = "spirv.EntryPoint" {
        attributes { execution_model: ExecutionModel, r#fn: FlatSymbolRef, interface: ArrayOf<SymbolRef> }
        rules { IN_MODULE }
        implements { syntax::SHOWS_NO_ATTRIBUTES }
        syntax: custom(syntax::parse_entry_point, syntax::print_entry_point),
    }

    /// A setting of an entry point, such as its workgroup size.
    op ExecutionMode = "spirv.ExecutionMode" {
        attributes { r#fn: FlatSymbolRef, execution_mode: ExecutionMode, values: ArrayOf<I32> }
        rules { IN_MODULE }
        implements { syntax::SHOWS_NO_ATTRIBUTES }
        syntax: custom(syntax::parse_execution_mode, syntax::print_execution_mode),
    }

    /// A function with at most one result.
    op Func = "spirv.func" {
        attributes {
            function_type: FunctionSignature,
            arg_attrs?: ArrayOf<Dictionary>,
            res_attrs?: ArrayOf<Dictionary>,
            sym_name: SymbolName,
            function_control: FunctionControl,
            linkage_attributes?: LinkageAttributes,
        }
        regions { body: ANY_REGION }
        traits { AutomaticAllocationScope, IsolatedFromAbove, Symbol }
        rules { IN_MODULE }
        implements { CALLABLE }
        syntax: custom(syntax::parse_function, syntax::print_function),
        verify: verify::function,
    }

    /// Memory outside any function. Its type is that of a pointer to it.
    op GlobalVariable = "spirv.GlobalVariable" {
        attributes {
            r#type: AnyType,
            sym_name: SymbolName,
            initializer?: FlatSymbolRef,
            location?: I32,
            binding?: I32,
            descriptor_set?: I32,
            built_in?: Str,
            linkage_attributes?: LinkageAttributes,
        }
        traits { Symbol }
        rules { IN_MODULE }
        implements { SymbolUses(verify::global_initializer) }
        syntax: custom(syntax::parse_global, syntax::print_global),
        verify: verify::global,
    }

    /// One SPIR-V binary's functions, variables and entry points.
    op Module = "spirv.module" {
        attributes {
            addressing_model: AddressingModel,
            memory_model: MemoryModel,
            vce_triple?: Requirements,
            sym_name?: SymbolName,
        }
        regions { body: ANY_REGION }
        traits { IsolatedFromAbove, NoRegionArguments, NoTerminator, SingleBlock, Symbol, SymbolTable }
        syntax: custom(syntax::parse_module, syntax::print_module),
        verify_regions: verify::module,
    }

    /// The value of a specialization constant.
    op ReferenceOf = "spirv.mlir.referenceof" {
        attributes { spec_const: FlatSymbolRef }
        results { reference: VALUE }
        traits { Pure }
        implements { SymbolUses(verify::reference_of) }
        syntax: format("$spec_const attr-dict `:` type($reference)"),
    }

    /// A scalar that the host may override when it creates a pipeline.
    op SpecConstant = "spirv.SpecConstant" {
        attributes { sym_name: SymbolName, default_value: Typed }
        traits { Symbol }
        rules { IN_MODULE }
        implements { syntax::SHOWS_ONLY_SPEC_ID }
        syntax: custom(syntax::parse_spec_constant, syntax::print_spec_constant),
        verify: verify::spec_constant,
    }

    /// A composite of specialization constants.
    op SpecConstantComposite = "spirv.SpecConstantComposite" {
        attributes { r#type: AnyType, sym_name: SymbolName, constituents: ArrayOf<SymbolRef> }
        traits { Symbol }
        rules { IN_MODULE }
        implements { SymbolUses(verify::constituents), syntax::SHOWS_NO_ATTRIBUTES }
        syntax: custom(syntax::parse_spec_composite, syntax::print_spec_composite),
        verify: verify::spec_composite,
    }

    /// A composite filled with one specialization constant.
    op EXTSpecConstantCompositeReplicate = "spirv.EXT.SpecConstantCompositeReplicate" {
        attributes { r#type: AnyType, sym_name: SymbolName, constituent: SymbolRef }
        traits { Symbol }
        rules { IN_MODULE }
        implements { SymbolUses(verify::replicated_constituent), syntax::SHOWS_NO_ATTRIBUTES }
        syntax: custom(syntax::parse_spec_replicate, syntax::print_spec_replicate),
        verify: verify::spec_replicate,
    }

    /// One operation on constants, evaluated once they are specialized.
    op SpecConstantOperation = "spirv.SpecConstantOperation" {
        results { result: ANY_TYPE }
        regions { body: SINGLE_BLOCK }
        traits { Pure, SingleBlock }
        rules { IN_FUNCTION, terminated_by(YieldOperation::definition) }
        implements { syntax::SHOWS_NO_ATTRIBUTES }
        syntax: custom(syntax::parse_spec_operation, syntax::print_spec_operation),
        verify_regions: verify::spec_operation,
    }

    /// Gives the result of a `spirv.SpecConstantOperation`.
    op Yield = "spirv.mlir.yield" {
        operands { operand: ANY_TYPE }
        traits { Pure, Terminator }
        rules { parent(&["spirv.SpecConstantOperation"]) }
        syntax: format("attr-dict $operand `:` type($operand)"),
    }
}
