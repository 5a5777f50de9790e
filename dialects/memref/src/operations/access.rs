//! Operations that read or write elements.

use crate::{syntax, verify};
use marlstone_arith::AtomicRmwKind;
use marlstone_parser::prelude::*;
use marlstone_support::Alignment;

const NUMBER: TypeConstraint = one_of(&[SIGNLESS_INTEGER, ANY_FLOAT]);

operations! {
    group memref_access;

    /// Combines an element with a value in one indivisible step, and gives what it held before.
    op AtomicRmw = "memref.atomic_rmw" {
        operands {
            value: NUMBER,
            memref: memref_of(&NUMBER),
            indices*: INDEX,
        }
        attributes { kind: AtomicRmwKind }
        inferred results { result: NUMBER }
        rules { same_type(&["value", "result"]), derived("value", "memref", element_type) }
        implements { Effects(&[Effect::read("memref"), Effect::write("memref")]) }
        syntax: format(
            "$kind $value `,` $memref `[` $indices `]` attr-dict `:` `(` type($value) `,` type($memref) `)` `->` \
             type($result)"
        ),
        verify: verify::atomic_rmw,
    }

    /// Ends the region of a `memref.generic_atomic_rmw` with the new element.
    op AtomicYield = "memref.atomic_yield" {
        operands { result: ANY_TYPE }
        traits { Pure, Terminator, ReturnLike }
        rules { parent(&["memref.generic_atomic_rmw"]) }
        syntax: format("$result attr-dict `:` type($result)"),
        verify: verify::atomic_yield,
    }

    /// Writes every element of `source` to the same index of `target`. The layouts may differ.
    op Copy = "memref.copy" {
        operands { source: ANY_BASE_MEMREF, target: ANY_BASE_MEMREF }
        traits { SameOperandsElementType, SameOperandsShape }
        implements { Effects(&[Effect::read("source"), Effect::write("target")]) }
        syntax: format("$source `,` $target attr-dict `:` type($source) `to` type($target)"),
    }

    /// Begins a copy in the background, which signals a tag when it is done.
    op DmaStart = "memref.dma_start" {
        operands { operands*: ANY_TYPE }
        syntax: custom(syntax::parse_dma_start, syntax::print_dma_start),
        verify: verify::dma_start,
    }

    /// Waits for the copy that signals a tag.
    op DmaWait = "memref.dma_wait" {
        operands { tag_memref: ANY_MEMREF, tag_indices*: INDEX, num_elements: INDEX }
        syntax: format("$tag_memref `[` $tag_indices `]` `,` $num_elements attr-dict `:` type($tag_memref)"),
        verify: verify::dma_wait,
    }

    /// Replaces an element, in one indivisible step, by what its region computes from it.
    op GenericAtomicRmw = "memref.generic_atomic_rmw" {
        operands { memref: memref_of(&NUMBER), indices*: INDEX }
        inferred results { result: NUMBER }
        regions { atomic_body: AT_MOST_ONE_BLOCK }
        rules { terminated_by(AtomicYieldOperation::definition), derived("result", "memref", element_type) }
        implements { Effects(&[Effect::read("memref"), Effect::write("memref")]) }
        syntax: custom(syntax::parse_generic_atomic_rmw, syntax::print_generic_atomic_rmw),
        verify: verify::generic_atomic_rmw,
    }

    /// Reads one element.
    op Load = "memref.load" {
        operands { memref: ANY_MEMREF, indices*: INDEX }
        attributes { nontemporal?: Bool = false, alignment?: Alignment }
        inferred results { result: ANY_TYPE }
        rules { derived("result", "memref", element_type) }
        implements { Effects(&[Effect::read("memref")]) }
        syntax: format("$memref `[` $indices `]` attr-dict `:` type($memref)"),
        verify: verify::indices,
    }

    /// Hints that an element is about to be used.
    op Prefetch = "memref.prefetch" {
        operands { memref: ANY_MEMREF, indices*: INDEX }
        attributes {
            is_write as "isWrite": Bool,
            locality_hint as "localityHint": Within<I32, 0, 3>,
            is_data_cache as "isDataCache": Bool,
        }
        implements { Effects(&[Effect::write("memref")]) }
        syntax: custom(syntax::parse_prefetch, syntax::print_prefetch),
        verify: verify::indices,
    }

    /// Writes one element.
    op Store = "memref.store" {
        operands { value: ANY_TYPE, memref: ANY_MEMREF, indices*: INDEX }
        attributes { nontemporal?: Bool = false, alignment?: Alignment }
        rules { derived("value", "memref", element_type) }
        implements { Effects(&[Effect::write("memref")]) }
        syntax: format("$value `,` $memref `[` $indices `]` attr-dict `:` type($memref)"),
        verify: verify::indices,
    }
}
