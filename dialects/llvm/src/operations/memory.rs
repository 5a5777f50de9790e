//! Addresses and memory accesses.

use marlstone_ir::{Arena, Operation, definition::AttributeKind};
use marlstone_parser::prelude::*;

use crate::{attributes::*, constraints::*, syntax::*, verify};

operations! {
    group llvm_memory_operations;

    /// Memory on the stack, until the function returns.
    op Alloca = "llvm.alloca" {
        operands { array_size: SIGNLESS_INTEGER }
        attributes { alignment?: I64, elem_type: AnyType }
        flags { inalloca }
        results { res: POINTER }
        implements { Effects(&[Effect::allocate("res")]) }
        syntax: custom(parse_alloca, print_alloca),
        verify: verify::alloca,
    }

    /// Updates memory in one step, and gives the old value.
    op AtomicRMW = "llvm.atomicrmw" {
        operands { ptr: POINTER, val: UPDATABLE }
        attributes {
            bin_op: AtomicUpdate,
            ordering: AtomicOrdering,
            syncscope?: Str,
            alignment?: I64,
            access_groups?: ArrayOf<AccessGroup>,
            alias_scopes?: ArrayOf<AliasScope>,
            noalias_scopes?: ArrayOf<AliasScope>,
            tbaa?: ArrayOf<TBAATag>,
        }
        flags { volatile as "volatile_" }
        inferred results { res: UPDATABLE }
        rules { same_type(&["val", "res"]) }
        syntax: format(
            "(`volatile` $volatile_^)? $bin_op $ptr `,` $val (`syncscope` `(` $syncscope^ `)`)? $ordering attr-dict \
             `:` qualified(type($ptr)) `,` type($val)"
        ),
        verify: verify::atomic_rmw,
    }

    /// Stores in one step if memory holds an expected value. Gives the old value, and whether it did.
    op AtomicCmpXchg = "llvm.cmpxchg" {
        operands { ptr: POINTER, cmp: EXCHANGEABLE, val: EXCHANGEABLE }
        attributes {
            success_ordering: AtomicOrdering,
            failure_ordering: AtomicOrdering,
            syncscope?: Str,
            alignment?: I64,
            access_groups?: ArrayOf<AccessGroup>,
            alias_scopes?: ArrayOf<AliasScope>,
            noalias_scopes?: ArrayOf<AliasScope>,
            tbaa?: ArrayOf<TBAATag>,
        }
        flags { weak, volatile as "volatile_" }
        inferred results { res: STRUCT }
        rules { same_type(&["val", "cmp"]), derived("res", "val", verify::with_success) }
        syntax: format(
            "(`weak` $weak^)? (`volatile` $volatile_^)? $ptr `,` $cmp `,` $val (`syncscope` `(` $syncscope^ `)`)? \
             $success_ordering $failure_ordering attr-dict `:` qualified(type($ptr)) `,` type($val)"
        ),
        verify: verify::atomic_cmp_xchg,
    }

    /// Orders the accesses before it and after it.
    op Fence = "llvm.fence" {
        attributes { ordering: AtomicOrdering, syncscope?: Str }
        syntax: format("(`syncscope` `(` $syncscope^ `)`)? $ordering attr-dict"),
        verify: verify::fence,
    }

    /// The address of a part of an object.
    op GEP = "llvm.getelementptr" {
        operands { base: POINTERS, dynamic_indices*: INTEGERS }
        attributes {
            raw_constant_indices as "rawConstantIndices": I32Array,
            elem_type: AnyType,
            no_wrap_flags as "noWrapFlags": NoWrapFlags = NoWrapFlags::NONE,
        }
        results { res: POINTERS }
        traits { Pure }
        syntax: format(
            "(custom<NoWrap>($no_wrap_flags)^)? $base `[` custom<Indices>($dynamic_indices, $raw_constant_indices) \
             `]` attr-dict `:` functional-type(operands, results) `,` $elem_type"
        ).with(&[NO_WRAP, INDICES]),
        verify: verify::gep,
    }

    /// Reads memory.
    op Load = "llvm.load" {
        operands { addr: POINTER }
        attributes {
            alignment?: I64,
            ordering: AtomicOrdering = AtomicOrdering::NotAtomic,
            syncscope?: Str,
            dereferenceable?: Dereferenceable,
            access_groups?: ArrayOf<AccessGroup>,
            alias_scopes?: ArrayOf<AliasScope>,
            noalias_scopes?: ArrayOf<AliasScope>,
            tbaa?: ArrayOf<TBAATag>,
        }
        flags { volatile as "volatile_", nontemporal, invariant, invariant_group as "invariantGroup" }
        results { res: LOADABLE }
        implements { EffectsOf(access_effects) }
        syntax: format(
            "(`volatile` $volatile_^)? $addr (`atomic` (`syncscope` `(` $syncscope^ `)`)? $ordering^)? (`invariant` \
             $invariant^)? (`invariant_group` $invariant_group^)? (`dereferenceable` `` $dereferenceable^)? attr-dict \
             `:` qualified(type($addr)) `->` type($res)"
        ),
        verify: verify::load,
    }

    /// Writes memory.
    op Store = "llvm.store" {
        operands { value: LOADABLE, addr: POINTER }
        attributes {
            alignment?: I64,
            ordering: AtomicOrdering = AtomicOrdering::NotAtomic,
            syncscope?: Str,
            access_groups?: ArrayOf<AccessGroup>,
            alias_scopes?: ArrayOf<AliasScope>,
            noalias_scopes?: ArrayOf<AliasScope>,
            tbaa?: ArrayOf<TBAATag>,
        }
        flags { volatile as "volatile_", nontemporal, invariant_group as "invariantGroup" }
        implements { EffectsOf(access_effects) }
        syntax: format(
            "(`volatile` $volatile_^)? $value `,` $addr (`atomic` (`syncscope` `(` $syncscope^ `)`)? $ordering^)? \
             (`invariant_group` $invariant_group^)? attr-dict `:` type($value) `,` qualified(type($addr))"
        ),
        verify: verify::store,
    }

    /// The next argument of a variadic list.
    op VaArg = "llvm.va_arg" {
        operands { arg: POINTER }
        results { res: TYPE }
        syntax: format("$arg attr-dict `:` functional-type($arg, $res)"),
    }
}

impl GEPOperation {
    /// Stands in `raw_constant_indices` for the next of `dynamic_indices`.
    pub const DYNAMIC_INDEX: i32 = i32::MIN;
}

/// A volatile or ordered access may also touch memory that it does not name.
fn access_effects(access: Operation, ir: &Arena) -> Vec<OperationEffect> {
    let kind = if access.is::<LoadOperation>(ir) { EffectKind::Read } else { EffectKind::Write };
    let mut effects = vec![(kind, access.operands(ir).last().copied())];
    let ordering = access.attribute(ir, "ordering").and_then(AtomicOrdering::decode);
    let is_unordered = matches!(ordering, None | Some(AtomicOrdering::NotAtomic | AtomicOrdering::Unordered));
    if !is_unordered || access.attribute(ir, "volatile_").is_some() {
        effects.extend([(EffectKind::Write, None), (EffectKind::Read, None)]);
    }
    effects
}
