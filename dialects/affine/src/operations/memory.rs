//! Operations that address memory through a map.

use marlstone_ir::{Arena, Operation};
use marlstone_parser::prelude::*;

use crate::access::DmaMaps;
use crate::{Access, syntax, verify};

const VECTOR: TypeConstraint = all_of(&[ANY_VECTOR, rank(1, usize::MAX)]);

operations! {
    group affine_memory;

    /// Reads one element.
    op Load = "affine.load" {
        operands { memref: ANY_MEMREF, indices*: INDEX }
        attributes { map: Map }
        inferred results { result: ANY_TYPE }
        rules { derived("result", "memref", element_type) }
        implements { Effects(&[Effect::read("memref")]) }
        syntax: custom(syntax::parse_transfer, syntax::print_transfer),
        verify: verify::access,
    }

    /// Writes one element.
    op Store = "affine.store" {
        operands { value: ANY_TYPE, memref: ANY_MEMREF, indices*: INDEX }
        attributes { map: Map }
        rules { derived("value", "memref", element_type) }
        implements { Effects(&[Effect::write("memref")]) }
        syntax: custom(syntax::parse_transfer, syntax::print_transfer),
        verify: verify::access,
    }

    /// Reads a vector of neighbouring elements.
    op VectorLoad = "affine.vector_load" {
        operands { memref: ANY_MEMREF, indices*: INDEX }
        attributes { map: Map }
        results { result: VECTOR }
        rules { same_element_type(&["result", "memref"]) }
        implements { Effects(&[Effect::read("memref")]) }
        syntax: custom(syntax::parse_transfer, syntax::print_transfer),
        verify: verify::access,
    }

    /// Writes a vector to neighbouring elements.
    op VectorStore = "affine.vector_store" {
        operands { value: VECTOR, memref: ANY_MEMREF, indices*: INDEX }
        attributes { map: Map }
        rules { same_element_type(&["value", "memref"]) }
        implements { Effects(&[Effect::write("memref")]) }
        syntax: custom(syntax::parse_transfer, syntax::print_transfer),
        verify: verify::access,
    }

    /// Hints that an element will be needed soon.
    op Prefetch = "affine.prefetch" {
        operands { memref: ANY_MEMREF, indices*: INDEX }
        attributes {
            is_write as "isWrite": Bool,
            locality_hint as "localityHint": Within<I32, 0, 3>,
            is_data_cache as "isDataCache": Bool,
            map: Map,
        }
        syntax: custom(syntax::parse_prefetch, syntax::print_prefetch),
        verify: verify::prefetch,
    }

    /// Starts to copy elements between memrefs, and signals a tag when done. [`Access::of_dma`] reads its operands.
    op DmaStart = "affine.dma_start" {
        operands { arguments*: ANY_TYPE }
        implements { DmaMaps(&["src_map", "dst_map", "tag_map"]), EffectsOf(dma_effects), syntax::HAS_ONLY_MAPS }
        syntax: custom(syntax::parse_dma, syntax::print_dma),
        verify: verify::dma,
    }

    /// Waits for the copy that signals a tag. [`Access::of_dma`] reads its operands.
    op DmaWait = "affine.dma_wait" {
        operands { arguments*: ANY_TYPE }
        implements { DmaMaps(&["tag_map"]), syntax::HAS_ONLY_MAPS }
        syntax: custom(syntax::parse_dma, syntax::print_dma),
        verify: verify::dma,
    }
}

/// Only the second access, the destination, is written.
fn dma_effects(dma: Operation, ir: &Arena) -> Vec<OperationEffect> {
    let (accesses, _) = Access::of_dma(dma, ir).unwrap_or_default();
    // Waiting changes the tag, so that it is never dead.
    let first = if dma.is::<DmaWaitOperation>(ir) { EffectKind::Write } else { EffectKind::Read };
    let kinds = [first, EffectKind::Write, EffectKind::Read];
    kinds.into_iter().zip(accesses).map(|(kind, access)| (kind, Some(access.memref))).collect()
}
