//! Operations that obtain and release memory.

use crate::{syntax, verify};
use marlstone_parser::prelude::*;
use marlstone_support::Alignment;

kind! {
    /// The type of a global.
    pub StaticMemRef: AnyType = "a memref type of static shape", |ty| ty.is_memref() && ty.has_static_shape();
}

operations! {
    group memref_allocation;

    /// Takes uninitialised memory from the heap.
    op Alloc = "memref.alloc" {
        operands { dynamic_sizes*: INDEX, symbol_operands*: INDEX }
        attributes { alignment?: Alignment }
        results { memref: ANY_MEMREF }
        traits { OperandSegments }
        implements { ResultNames::one("alloc"), Effects(&[Effect::allocate("memref")]) }
        syntax: format("`(`$dynamic_sizes`)` (`` `[` $symbol_operands^ `]`)? attr-dict `:` type($memref)"),
        verify: verify::alloc,
    }

    /// Takes uninitialised memory that lasts until the enclosing allocation scope ends.
    op Alloca = "memref.alloca" {
        operands { dynamic_sizes*: INDEX, symbol_operands*: INDEX }
        attributes { alignment?: Alignment }
        results { memref: ANY_MEMREF }
        traits { OperandSegments }
        implements { ResultNames::one("alloca"), Effects(&[Effect::allocate("memref")]) }
        syntax: format("`(`$dynamic_sizes`)` (`` `[` $symbol_operands^ `]`)? attr-dict `:` type($memref)"),
        verify: verify::alloca,
    }

    /// Runs its region once, then frees what `memref.alloca` took inside.
    op AllocaScope = "memref.alloca_scope" {
        results { results*: ANY_TYPE }
        regions { body_region: SINGLE_BLOCK }
        traits { AutomaticAllocationScope, RecursiveEffects, NoRegionArguments }
        rules { terminated_by(AllocaScopeReturnOperation::definition) }
        syntax: custom(syntax::parse_alloca_scope, syntax::print_alloca_scope),
        verify_regions: verify::alloca_scope,
    }

    /// Ends a `memref.alloca_scope` and gives its results.
    op AllocaScopeReturn = "memref.alloca_scope.return" {
        operands { results*: ANY_TYPE }
        traits { Pure, ReturnLike, Terminator }
        rules { parent(&["memref.alloca_scope"]) }
        syntax: format("attr-dict ($results^ `:` type($results))?"),
    }

    /// Returns heap memory.
    op Dealloc = "memref.dealloc" {
        operands { memref: ANY_BASE_MEMREF }
        implements { Effects(&[Effect::free("memref")]) }
        syntax: format("$memref attr-dict `:` type($memref)"),
    }

    /// The buffer of a `memref.global`.
    op GetGlobal = "memref.get_global" {
        attributes { global as "name": FlatSymbolRef }
        results { result: all_of(&[ANY_MEMREF, STATIC_SHAPE]) }
        traits { Pure }
        implements { SymbolUses(verify::global_reference) }
        syntax: format("$name `:` type($result) attr-dict"),
    }

    /// A buffer that lives as long as the program. Without an initial value it is defined elsewhere.
    op Global = "memref.global" {
        attributes {
            sym_name: SymbolName,
            sym_visibility?: Str,
            r#type: StaticMemRef,
            initial_value?: AnyAttribute,
            alignment?: Alignment,
        }
        flags { constant }
        traits { Symbol }
        syntax: format(
            "($sym_visibility^)? (`constant` $constant^)? $sym_name `:` \
             custom<TypeAndInitialValue>($type, $initial_value) attr-dict"
        ).with(&[syntax::TYPE_AND_INITIAL_VALUE]),
        verify: verify::global,
    }

    /// Moves a one-dimensional buffer to one of another length, keeping the elements that fit.
    op Realloc = "memref.realloc" {
        operands { source: all_of(&[ANY_MEMREF, rank(1, 1)]), dynamic_result_size?: INDEX }
        attributes { alignment?: Alignment }
        results { result: all_of(&[ANY_MEMREF, rank(1, 1)]) }
        implements { Effects(&[Effect::free("source"), Effect::allocate("result")]) }
        syntax: format("$source (`(` $dynamic_result_size^ `)`)? attr-dict `:` type($source) `to` type(results)"),
        verify: verify::realloc,
    }
}
