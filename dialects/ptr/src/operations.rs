//! The declarations.

use marlstone_parser::prelude::*;
use marlstone_support::ViewLike;

use crate::{attributes::*, syntax, types::*, verify};

operations! {
    group ptr_operations;

    /// A null pointer or a fixed address.
    op Constant = "ptr.constant" {
        attributes { value: Typed }
        inferred results { result: POINTER }
        traits { ConstantLike, Pure }
        rules { same_type(&["value", "result"]) }
        syntax: format("attr-dict $value"),
    }

    /// The pointer inside a memref.
    op ToPtr = "ptr.to_ptr" {
        operands { ptr: POINTER_OR_MEMREF }
        results { result: POINTER }
        traits { Pure }
        syntax: format("$ptr attr-dict `:` type($ptr) `->` custom<ShortPointer>(type($result))")
            .with(&[syntax::SHORT_POINTER]),
        verify: verify::conversion,
    }

    /// What a memref holds beside its pointer.
    op GetMetadata = "ptr.get_metadata" {
        operands { ptr: POINTER_OR_MEMREF }
        inferred results { result: METADATA }
        traits { Pure }
        rules { derived("result", "ptr", metadata_of) }
        syntax: format("$ptr attr-dict `:` type($ptr)"),
    }

    /// A memref made of a pointer and metadata.
    op FromPtr = "ptr.from_ptr" {
        operands { ptr: POINTER, metadata?: METADATA }
        results { result: POINTER_OR_MEMREF }
        traits { Pure }
        rules { derived("metadata", "result", metadata_of) }
        syntax: format(
            "$ptr (`metadata` $metadata^)? attr-dict `:` custom<ShortPointer>(type($ptr)) `->` type($result)"
        ).with(&[syntax::SHORT_POINTER]),
        verify: verify::conversion,
    }

    /// Moves pointers by numbers of bytes.
    op PtrAdd = "ptr.ptr_add" {
        operands { base: POINTERS, offset: OFFSETS }
        attributes { flags: AddFlags = AddFlags::None }
        inferred results { result: POINTERS }
        traits { Pure }
        implements { ViewLike::OtherAddress }
        syntax: format("($flags^)? $base `,` $offset attr-dict `:` type($base) `,` type($offset)"),
        infer: verify::sum_type,
    }

    /// The distances between pointers, in bytes.
    op PtrDiff = "ptr.ptr_diff" {
        operands { lhs: POINTERS, rhs: POINTERS }
        attributes { flags: DiffFlags = DiffFlags::NONE }
        results { result: OFFSETS }
        traits { Pure, SameOperandsAndResultShape }
        rules { same_type(&["lhs", "rhs"]) }
        syntax: format("`` custom<DiffFlags>($flags) $lhs `,` $rhs attr-dict `:` type($lhs) `->` type($result)")
            .with(&[syntax::DIFF_FLAGS]),
        verify: verify::difference,
    }

    /// The bytes from one element of a type to the next.
    op TypeOffset = "ptr.type_offset" {
        attributes { element_type as "elementType": AnyType }
        results { result: SIGNLESS_INTEGER_OR_INDEX }
        traits { Pure }
        syntax: format("$elementType attr-dict `:` type($result)"),
    }

    /// Reads through a pointer.
    op Load = "ptr.load" {
        operands { ptr: POINTER }
        attributes {
            alignment: OptionalAlignment = None,
            volatile as "volatile_": Switch = false,
            nontemporal: Switch = false,
            invariant: Switch = false,
            invariant_group as "invariantGroup": Switch = false,
            ordering: AtomicOrdering = AtomicOrdering::NotAtomic,
            syncscope?: Str,
        }
        results { value: ANY_TYPE }
        implements { EffectsOf(verify::access_effects) }
        syntax: format(
            "`` custom<Volatile>($volatile_) $ptr (`atomic` (`syncscope` `(` $syncscope^ `)`)? $ordering^)? `` \
             custom<Hints>($alignment, $nontemporal, $invariantGroup, $invariant) attr-dict `:` type($ptr) `->` \
             type($value)"
        ).with(&[syntax::VOLATILE, syntax::HINTS]),
        verify: verify::load,
    }

    /// Writes through a pointer.
    op Store = "ptr.store" {
        operands { value: ANY_TYPE, ptr: POINTER }
        attributes {
            alignment: OptionalAlignment = None,
            volatile as "volatile_": Switch = false,
            nontemporal: Switch = false,
            invariant_group as "invariantGroup": Switch = false,
            ordering: AtomicOrdering = AtomicOrdering::NotAtomic,
            syncscope?: Str,
        }
        implements { EffectsOf(verify::access_effects) }
        syntax: format(
            "`` custom<Volatile>($volatile_) $value `,` $ptr (`atomic` (`syncscope` `(` $syncscope^ `)`)? \
             $ordering^)? `` custom<Hints>($alignment, $nontemporal, $invariantGroup) attr-dict `:` type($value) \
             `,` type($ptr)"
        ).with(&[syntax::VOLATILE, syntax::HINTS]),
        verify: verify::store,
    }

    /// Reads the consecutive elements that a mask selects.
    op MaskedLoad = "ptr.masked_load" {
        operands { ptr: POINTER, mask: containing(&ROW, &I1), passthrough: ROW }
        attributes { alignment: OptionalAlignment = None }
        results { result: ROW }
        rules { same_type(&["result", "passthrough"]), derived("mask", "result", bool_like) }
        implements { Effects(&[Effect::read("ptr")]) }
        syntax: format(
            "$ptr `,` $mask `,` $passthrough `` custom<Hints>($alignment) attr-dict `:` type($ptr) `->` \
             type($result)"
        ).with(&[syntax::HINTS]),
    }

    /// Writes the consecutive elements that a mask selects.
    op MaskedStore = "ptr.masked_store" {
        operands { value: ROW, ptr: POINTER, mask: containing(&ROW, &I1) }
        attributes { alignment: OptionalAlignment = None }
        rules { derived("mask", "value", bool_like) }
        implements { Effects(&[Effect::write("ptr")]) }
        syntax: format(
            "$value `,` $ptr `,` $mask `` custom<Hints>($alignment) attr-dict `:` type($value) `,` type($ptr)"
        ).with(&[syntax::HINTS]),
    }

    /// Reads through each pointer that a mask selects.
    op Gather = "ptr.gather" {
        operands { ptrs: containing(&ROW, &POINTER), mask: containing(&ROW, &I1), passthrough: ROW }
        attributes { alignment: OptionalAlignment = None }
        results { result: ROW }
        rules {
            same_type(&["result", "passthrough"]),
            same_shape(&["result", "ptrs"]),
            derived("mask", "result", bool_like),
        }
        implements { Effects(&[Effect::read("ptrs")]) }
        syntax: format(
            "$ptrs `,` $mask `,` $passthrough `` custom<Hints>($alignment) attr-dict `:` type($ptrs) `->` \
             type($result)"
        ).with(&[syntax::HINTS]),
    }

    /// Writes through each pointer that a mask selects.
    op Scatter = "ptr.scatter" {
        operands { value: ROW, ptrs: containing(&ROW, &POINTER), mask: containing(&ROW, &I1) }
        attributes { alignment: OptionalAlignment = None }
        rules { same_shape(&["value", "ptrs"]), derived("mask", "value", bool_like) }
        implements { Effects(&[Effect::write("ptrs")]) }
        syntax: format(
            "$value `,` $ptrs `,` $mask `` custom<Hints>($alignment) attr-dict `:` type($value) `,` type($ptrs)"
        ).with(&[syntax::HINTS]),
    }
}
