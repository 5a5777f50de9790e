//! Functions, variables, imports and control flow.

use marlstone_ir::definition::AttributeKind;
use marlstone_ir::{Arena, FunctionType, Operation, OperationState, Result, Type, bail};
use marlstone_parser::prelude::*;

use crate::syntax::{self, ELSE_REGION, SHORT_LOCAL};
use crate::{types::*, verify};

operations! {
    group wasmssa_structure_operations;

    family {
        operands { inputs*: VALUE }
        regions { body: ANY_REGION }
        successors { target }
        traits { Terminator }
        syntax: format("(`(`$inputs^`)` `:` type($inputs))? attr-dict `:` $body `>` $target"),
    } for {
        /// A level of nesting. Leaving it continues at `target`.
        op Block = "wasmssa.block";
        /// A level of nesting that a branch to it repeats. Control continues at `target` after it.
        op Loop = "wasmssa.loop";
    }

    /// Leaves the innermost level of nesting.
    op BlockReturn = "wasmssa.block_return" {
        operands { inputs*: VALUE }
        traits { Terminator }
        syntax: format("($inputs^ `:` type($inputs))? attr-dict"),
        verify: verify::block_return,
    }

    /// Branches to the label `exit_level` levels out if the condition is not zero.
    op BranchIf = "wasmssa.branch_if" {
        operands { condition: I32, inputs*: VALUE }
        attributes { exit_level as "exitLevel": U32 }
        successors { else_successor }
        traits { Terminator }
        syntax: format(
            "$condition `to` `level` $exit_level (`with` `args` `(`$inputs^ `:` type($inputs)`)`)? `else` \
             $else_successor attr-dict"
        ),
        verify: verify::branch_if,
    }

    /// A number that is known when compiling.
    op Const = "wasmssa.const" {
        attributes { value: Typed }
        inferred results { result: NUMBER }
        rules { same_type(&["value", "result"]) }
        syntax: format("$value attr-dict"),
    }

    /// A function. Its body sees each argument as a local variable.
    op Func = "wasmssa.func" {
        attributes {
            sym_name: SymbolName,
            function_type as "functionType": FunctionSignature,
            arg_attrs?: ArrayOf<Dictionary>,
            res_attrs?: ArrayOf<Dictionary>,
        }
        flags { exported }
        regions { body: ANY_REGION }
        traits { AffineScope, AutomaticAllocationScope, IsolatedFromAbove, Symbol }
        implements { FUNCTION }
        syntax: custom(syntax::parse_function, syntax::print_function),
        verify: verify::function,
    }

    /// Calls a function by name.
    op FuncCall = "wasmssa.call" {
        operands { operands*: VALUE }
        attributes { callee: FlatSymbolRef }
        results { results*: VALUE }
        syntax: format("$callee (`(`$operands^`)`)? attr-dict `:` functional-type($operands, $results)"),
    }

    /// A function that another module defines.
    op FuncImport = "wasmssa.import_func" {
        attributes {
            sym_name: SymbolName,
            module_name as "moduleName": Str,
            import_name as "importName": Str,
            r#type: FunctionSignature,
            arg_attrs?: ArrayOf<Dictionary>,
            res_attrs?: ArrayOf<Dictionary>,
        }
        traits { Symbol }
        syntax: format("$import_name `from` $module_name `as` $sym_name attr-dict"),
    }

    /// A variable of the module, with the constant expression that it starts as.
    op Global = "wasmssa.global" {
        attributes { sym_name: SymbolName, r#type: ValueType }
        flags { is_mutable as "isMutable", exported }
        regions { initializer: ANY_REGION }
        traits { AffineScope, AutomaticAllocationScope, IsolatedFromAbove, Symbol }
        syntax: custom(syntax::parse_global, syntax::print_global),
        verify: verify::global,
    }

    /// A variable that another module defines.
    op GlobalImport = "wasmssa.import_global" {
        attributes {
            sym_name: SymbolName,
            module_name as "moduleName": Str,
            import_name as "importName": Str,
            r#type: ValueType,
        }
        flags { is_mutable as "isMutable" }
        traits { Symbol }
        syntax: format("$import_name `from` $module_name `as` $sym_name (`mutable` $is_mutable^)? `:` $type attr-dict"),
    }

    /// Reads a variable of the module.
    op GlobalGet = "wasmssa.global_get" {
        attributes { global: FlatSymbolRef }
        results { global_val: VALUE }
        implements { SymbolUses(verify::global_get) }
        syntax: format("$global attr-dict `:` type($global_val)"),
    }

    /// A level of nesting that runs its first region if the condition is not zero, and otherwise its second.
    op If = "wasmssa.if" {
        operands { condition: I32, inputs*: VALUE }
        regions { r#if: ANY_REGION, r#else: ANY_REGION }
        successors { target }
        traits { Terminator }
        syntax: format(
            "$condition (`(`$inputs^`)` `:` type($inputs))? attr-dict `:` $if custom<ElseRegion>($else) `>` $target"
        ).with(&[ELSE_REGION]),
    }

    /// Declares a variable of the function.
    op Local = "wasmssa.local" {
        attributes { r#type: ValueType }
        inferred results { result: LOCAL }
        syntax: format("`of` `type` $type attr-dict"),
        infer: infer_local,
    }

    /// Reads a local variable.
    op LocalGet = "wasmssa.local_get" {
        operands { local_var: LOCAL }
        inferred results { result: VALUE }
        rules { derived("result", "local_var", held_type) }
        syntax: format("$local_var `:` custom<ShortLocal>(type($local_var)) attr-dict").with(&[SHORT_LOCAL]),
    }

    /// Overwrites a local variable.
    op LocalSet = "wasmssa.local_set" {
        operands { local_var: LOCAL, value: VALUE }
        rules { derived("value", "local_var", held_type) }
        syntax: format(
            "$local_var `:` custom<ShortLocal>(type($local_var)) `to` $value `:` type($value) attr-dict"
        ).with(&[SHORT_LOCAL]),
    }

    /// Overwrites a local variable, and gives the value too.
    op LocalTee = "wasmssa.local_tee" {
        operands { local_var: LOCAL, value: VALUE }
        inferred results { result: VALUE }
        rules { derived("result", "local_var", held_type), derived("value", "local_var", held_type) }
        syntax: format(
            "$local_var `:` custom<ShortLocal>(type($local_var)) `to` $value `:` type($value) attr-dict"
        ).with(&[SHORT_LOCAL]),
    }

    /// A linear memory, whose limits count pages.
    op Mem = "wasmssa.memory" {
        attributes { sym_name: SymbolName, limits: Qualified<Limit> }
        flags { exported }
        traits { Symbol }
        syntax: format("(`exported` $exported^)? $sym_name $limits attr-dict"),
    }

    /// A linear memory that another module defines.
    op MemImport = "wasmssa.import_mem" {
        attributes {
            sym_name: SymbolName,
            module_name as "moduleName": Str,
            import_name as "importName": Str,
            limits: Qualified<Limit>,
        }
        traits { Symbol }
        syntax: format("$import_name `from` $module_name `as` $sym_name attr-dict"),
    }

    /// An array of references.
    op Table = "wasmssa.table" {
        attributes { sym_name: SymbolName, r#type: Qualified<Table> }
        flags { exported }
        traits { Symbol }
        syntax: format("(`exported` $exported^)? $sym_name $type attr-dict"),
    }

    /// A table that another module defines.
    op TableImport = "wasmssa.import_table" {
        attributes {
            sym_name: SymbolName,
            module_name as "moduleName": Str,
            import_name as "importName": Str,
            r#type: Qualified<Table>,
        }
        traits { Symbol }
        syntax: format("$import_name `from` $module_name `as` $sym_name attr-dict"),
    }

    /// Leaves a function, or gives a global its first value.
    op Return = "wasmssa.return" {
        operands { operands*: VALUE }
        traits { Terminator }
        syntax: format("attr-dict ($operands^ `:` type($operands))?"),
    }
}

fn signature<'c>(function: Operation, ir: &Arena<'c>) -> FunctionType<'c> {
    let declared = function.attribute(ir, "functionType").and_then(FunctionSignature::decode);
    declared.unwrap_or_else(|| FunctionType::new(ir.context(), [], []))
}

const FUNCTION: Callable = Callable {
    argument_types: |function, ir| signature(function, ir).inputs().to_vec(),
    result_types: |function, ir| signature(function, ir).results().to_vec(),
};

fn infer_local<'c>(state: &OperationState<'c>, _: &Arena<'c>) -> Result<Vec<Type<'c>>> {
    let Some(held) = state.attribute("type").and_then(AnyType::decode) else { bail!("needs a type") };
    Ok(vec![*LocalRefType::new(state.context(), held)])
}
