//! Operations on elements that lie at separate offsets.

use marlstone_arith::AtomicRmwKind;
use marlstone_parser::prelude::*;

use crate::{attributes::*, constraints::*, verify};

operations! {
    group xegpu_scattered_operations;

    /// Describes one chunk of elements at each offset from a base.
    op CreateDescriptor = "xegpu.create_tdesc" {
        operands { source: FLAT_BASE, offsets: OFFSETS }
        results { descriptor: TENSOR_DESCRIPTOR }
        traits { Pure }
        syntax: format("$source `,` $offsets attr-dict `:` type($source) `,` type($offsets) `->` type($descriptor)"),
        verify: verify::create_tdesc,
    }

    /// Moves each chunk of a descriptor by its own distance.
    op UpdateOffset = "xegpu.update_offset" {
        operands { descriptor: TENSOR_DESCRIPTOR, offsets: OFFSETS }
        inferred results { result: TENSOR_DESCRIPTOR }
        rules { same_type(&["descriptor", "result"]) }
        syntax: format("$descriptor `,` $offsets attr-dict `:` type($descriptor) `,` type($offsets)"),
        verify: verify::update_offset,
    }

    /// Brings scattered chunks into the caches.
    op Prefetch = "xegpu.prefetch" {
        operands { source: SCATTERED, offsets?: OFFSET_OR_OFFSETS }
        attributes {
            l1_hint?: CacheHint, l2_hint?: CacheHint, l3_hint?: CacheHint, offset_align_byte?: I64,
            layout?: Distribution,
        }
        syntax: format("$source (`[` $offsets^ `]`)? prop-dict attr-dict `:` type(operands)"),
        verify: verify::prefetch,
    }

    /// Reads the chunks that the mask selects.
    op Load = "xegpu.load" {
        operands { source: SCATTERED, offsets?: OFFSET_OR_OFFSETS, mask: BIT_OR_MASK }
        attributes {
            chunk_size?: I64, l1_hint?: CacheHint, l2_hint?: CacheHint, l3_hint?: CacheHint, layout?: Distribution,
        }
        results { value: VALUE_OR_VALUES }
        implements { Effects(&[Effect::anywhere(EffectKind::Read)]) }
        syntax: format(
            "$source (`[` $offsets^ `]`)? `,` $mask prop-dict attr-dict `:` type(operands) `->` type($value)"
        ),
        verify: verify::load,
    }

    /// Writes the chunks that the mask selects.
    op Store = "xegpu.store" {
        operands { value: VALUE_OR_VALUES, dest: SCATTERED, offsets?: OFFSET_OR_OFFSETS, mask: BIT_OR_MASK }
        attributes {
            chunk_size?: I64, l1_hint?: CacheHint, l2_hint?: CacheHint, l3_hint?: CacheHint, layout?: Distribution,
        }
        implements { Effects(&[Effect::anywhere(EffectKind::Write)]) }
        syntax: format("$value `,` $dest (`[` $offsets^ `]`)? `,` $mask prop-dict attr-dict `:` type(operands)"),
        verify: verify::store,
    }

    /// Combines values with the selected elements, each in one indivisible step.
    op AtomicRmw = "xegpu.atomic_rmw" {
        operands { descriptor: TENSOR_DESCRIPTOR, mask: MASK, value: VALUES }
        attributes { kind: AtomicRmwKind, layout?: Distribution }
        results { result: VALUES }
        implements { Effects(&[Effect::anywhere(EffectKind::Read), Effect::anywhere(EffectKind::Write)]) }
        syntax: format(
            "$kind $descriptor `,` $mask `,` $value \
             attr-dict `:` type($descriptor) `,` type($mask) `,` type($value) `->` type($result)"
        ),
        verify: verify::atomic_rmw,
    }
}
