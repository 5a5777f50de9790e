//! The declarations.

use crate::{syntax, verify};
use marlstone_ir::FunctionType;
use marlstone_parser::prelude::*;
use marlstone_support::function::{self, CALLABLE};

operations! {
    group func_operations;

    /// Calls a function by name.
    op Call = "func.call" {
        operands { operands*: ANY_TYPE }
        attributes { callee: FlatSymbolRef, arg_attrs?: ArrayOf<Dictionary>, res_attrs?: ArrayOf<Dictionary> }
        flags { no_inline }
        results { results*: ANY_TYPE }
        implements { Call { callee: "callee", arguments: "operands" }, SymbolUses(verify::callee) }
        syntax: format("$callee `(` $operands `)` attr-dict `:` functional-type($operands, results)"),
    }

    /// Calls a function value.
    op CallIndirect = "func.call_indirect" {
        operands { callee: satisfying("a function", |ty| ty.is::<FunctionType>()), callee_operands*: ANY_TYPE }
        attributes { arg_attrs?: ArrayOf<Dictionary>, res_attrs?: ArrayOf<Dictionary> }
        results { results*: ANY_TYPE }
        implements { Call { callee: "", arguments: "callee_operands" } }
        syntax: custom(syntax::parse_call_indirect, syntax::print_call_indirect),
        verify: verify::call_indirect,
    }

    /// A named function as a value.
    op Constant = "func.constant" {
        attributes { value: FlatSymbolRef }
        results { result: ANY_TYPE }
        traits { ConstantLike, Pure }
        implements { ResultNames::one("f"), SymbolUses(verify::constant) }
        syntax: format("attr-dict $value `:` type(results)"),
    }

    /// A named function. One with no body is defined elsewhere.
    op Func = "func.func" {
        attributes {
            sym_name: SymbolName,
            function_type: FunctionSignature,
            sym_visibility?: Str,
            arg_attrs?: ArrayOf<Dictionary>,
            res_attrs?: ArrayOf<Dictionary>,
        }
        flags { no_inline }
        regions { body: ANY_REGION }
        traits { AffineScope, AutomaticAllocationScope, IsolatedFromAbove, Symbol }
        implements { CALLABLE, crate::canonicalize::INLINABLE, DefaultDialect("func") }
        syntax: custom(function::parse, function::print),
        verify: function::verify,
    }

    /// Ends a function and gives its results.
    op Return = "func.return" {
        operands { operands*: ANY_TYPE }
        traits { Pure, ReturnLike, Terminator }
        rules { parent(&["func.func"]) }
        syntax: format("attr-dict ($operands^ `:` type($operands))?"),
        verify: function::verify_return,
    }
}
