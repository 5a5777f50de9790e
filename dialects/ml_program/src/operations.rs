//! The declarations.

use marlstone_ir::{Arena, Operation, SymbolRefAttribute};
use marlstone_parser::prelude::*;
use marlstone_support::function::{self, CALLABLE};

use crate::{syntax::*, types::TOKEN, verify};

const READS: Effects = Effects(&[Effect::anywhere(EffectKind::Read)]);
const WRITES: Effects = Effects(&[Effect::anywhere(EffectKind::Write)]);

operations! {
    group ml_program_operations;

    /// A function whose operations run in order.
    op Func = "ml_program.func" {
        attributes {
            sym_name: SymbolName,
            function_type: FunctionSignature,
            arg_attrs?: ArrayOf<Dictionary>,
            res_attrs?: ArrayOf<Dictionary>,
            sym_visibility?: Str,
        }
        regions { body: ANY_REGION }
        traits { IsolatedFromAbove, Symbol }
        implements { CALLABLE }
        syntax: custom(function::parse, function::print),
        verify: function::verify,
    }

    /// A named value that outlives calls.
    op Global = "ml_program.global" {
        attributes { sym_name: SymbolName, r#type: AnyType, value?: AnyAttribute, sym_visibility?: Str }
        flags { is_mutable }
        traits { Symbol }
        syntax: format(
            "custom<SymbolVisibility>($sym_visibility) (`mutable` $is_mutable^)? $sym_name `` \
             custom<TypedInitialValue>($type, $value) attr-dict"
        ).with(&[SYMBOL_VISIBILITY, TYPED_INITIAL_VALUE]),
        verify: verify::global,
    }

    /// The present value of a global.
    op GlobalLoad = "ml_program.global_load" {
        attributes { global: SymbolRef }
        results { result: ANY_TYPE }
        implements { READS, ResultNames::with(name_after_global), SymbolUses(verify::load) }
        syntax: format("$global `:` type($result) attr-dict"),
    }

    /// The value of an immutable global.
    op GlobalLoadConst = "ml_program.global_load_const" {
        attributes { global: SymbolRef }
        results { result: ANY_TYPE }
        traits { Pure }
        implements { ResultNames::with(name_after_global), SymbolUses(verify::load) }
        syntax: format("$global `:` type($result) attr-dict"),
    }

    /// The value of a global once the given tokens are ready.
    op GlobalLoadGraph = "ml_program.global_load_graph" {
        operands { consume_tokens*: TOKEN }
        attributes { global: SymbolRef }
        results { result: ANY_TYPE, produce_token: TOKEN }
        implements { READS, ResultNames::each(&["result", "produceToken"]), SymbolUses(verify::load) }
        syntax: format(
            "$global `` custom<TokenOrdering>($consume_tokens, type($produce_token)) `:` type($result) attr-dict"
        ).with(&[TOKEN_ORDERING]),
    }

    /// Changes a global.
    op GlobalStore = "ml_program.global_store" {
        operands { value: ANY_TYPE }
        attributes { global: SymbolRef }
        implements { WRITES, SymbolUses(verify::store) }
        syntax: format("$global `=` $value `:` type($value) attr-dict"),
    }

    /// Changes a global once the given tokens are ready.
    op GlobalStoreGraph = "ml_program.global_store_graph" {
        operands { value: ANY_TYPE, consume_tokens*: TOKEN }
        attributes { global: SymbolRef }
        inferred results { produce_token: TOKEN }
        implements { WRITES, SymbolUses(verify::store) }
        syntax: format(
            "$global `=` $value `` custom<TokenOrdering>($consume_tokens, type($produce_token)) `:` type($value) \
             attr-dict"
        ).with(&[TOKEN_ORDERING]),
    }

    /// Ends a subgraph and gives its results.
    op Output = "ml_program.output" {
        operands { operands*: ANY_TYPE }
        traits { Pure, ReturnLike, Terminator }
        rules { parent(&["ml_program.subgraph"]) }
        syntax: format("attr-dict ($operands^ `:` type($operands))?"),
        verify: verify::returned_values,
    }

    /// Ends a function and gives its results.
    op Return = "ml_program.return" {
        operands { operands*: ANY_TYPE }
        traits { Pure, ReturnLike, Terminator }
        rules { parent(&["ml_program.func"]) }
        syntax: format("attr-dict ($operands^ `:` type($operands))?"),
        verify: verify::returned_values,
    }

    /// A function whose operations are ordered only by their operands.
    op Subgraph = "ml_program.subgraph" {
        attributes {
            sym_name: SymbolName,
            function_type: FunctionSignature,
            arg_attrs?: ArrayOf<Dictionary>,
            res_attrs?: ArrayOf<Dictionary>,
            sym_visibility?: Str,
        }
        regions { body: AT_MOST_ONE_BLOCK }
        traits { GraphRegions, IsolatedFromAbove, Symbol }
        implements { CALLABLE }
        syntax: custom(function::parse, function::print),
        verify: function::verify,
    }

    /// A token that is ready at once.
    op Token = "ml_program.token" {
        inferred results { token: TOKEN }
        traits { Pure }
        syntax: format("attr-dict"),
    }
}

fn name_after_global(load: Operation, ir: &Arena, set_name: SetName) {
    if let Some(global) = load.attribute(ir, "global").and_then(|name| name.cast::<SymbolRefAttribute>()) {
        set_name(load.results(ir)[0], &global.leaf().as_str());
    }
}
