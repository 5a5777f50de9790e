//! Operations that read or write memory, tensors or the terminal.

use marlstone_ir::{Arena, Operation};
use marlstone_parser::prelude::*;
use marlstone_support::{Alignment, DestinationStyle, ViewLike};

use super::{FIXED_VECTOR, MASK, VECTOR};
use crate::mask::{MASKED_AS_RESULT, MASKED_READ, MASKED_WRITE};
use crate::{PrintPunctuation, syntax, verify};

const RANKED: TypeConstraint = one_of(&[ANY_MEMREF, RANKED_TENSOR]);
const INDICES: TypeConstraint = containing(&VECTOR, &one_of(&[ANY_INTEGER, INDEX]));

operations! {
    group vector_memory;

    /// Writes the elements where `mask` is set, next to each other.
    op CompressStore = "vector.compressstore" {
        operands {
            base: ANY_MEMREF,
            indices*: INDEX,
            mask: all_of(&[FIXED_VECTOR, MASK]),
            value_to_store: VECTOR,
        }
        attributes { alignment?: Alignment }
        rules { same_element_type(&["base", "value_to_store"]) }
        implements { Effects(&[Effect::write("base")]) }
        syntax: format(
            "$base `[` $indices `]` `,` $mask `,` $value_to_store attr-dict `:` type($base) `,` type($mask) `,` \
             type($value_to_store)"
        ),
        verify: verify::compress_store,
    }

    /// Reads neighbouring elements into the lanes where `mask` is set. The others keep `pass_thru`.
    op ExpandLoad = "vector.expandload" {
        operands {
            base: ANY_MEMREF,
            indices*: INDEX,
            mask: all_of(&[FIXED_VECTOR, MASK]),
            pass_thru: VECTOR,
        }
        attributes { alignment?: Alignment }
        results { result: VECTOR }
        rules { same_element_type(&["base", "result"]), same_type(&["pass_thru", "result"]) }
        implements { Effects(&[Effect::read("base")]) }
        syntax: format(
            "$base `[` $indices `]` `,` $mask `,` $pass_thru attr-dict `:` type($base) `,` type($mask) `,` \
             type($pass_thru) `into` type($result)"
        ),
        verify: verify::expand_load,
    }

    /// Reads an element at its own index for each lane where `mask` is set. The others keep `pass_thru`.
    op Gather = "vector.gather" {
        operands {
            base: RANKED,
            offsets*: INDEX,
            indices: INDICES,
            mask: MASK,
            pass_thru: VECTOR,
        }
        attributes { alignment?: Alignment }
        results { result: VECTOR }
        rules {
            same_element_type(&["base", "result"]),
            same_type(&["pass_thru", "result"]),
            same_shape(&["indices", "mask", "result"]),
        }
        implements { MASKED_AS_RESULT, Effects(&[Effect::read("base")]) }
        syntax: format(
            "$base `[` $offsets `]` `[` $indices `]` `,` $mask `,` $pass_thru attr-dict `:` type($base) `,` \
             type($indices) `,` type($mask) `,` type($pass_thru) `into` type($result)"
        ),
        verify: verify::offsets,
    }

    /// Reads a vector of neighbouring elements.
    op Load = "vector.load" {
        operands { base: ANY_MEMREF, indices*: INDEX }
        attributes { nontemporal?: Bool = false, alignment?: Alignment }
        results { result: ANY_VECTOR }
        implements { Effects(&[Effect::read("base")]) }
        syntax: format("$base `[` $indices `]` attr-dict `:` type($base) `,` type($result)"),
        verify: verify::load,
    }

    /// Reads the lanes where `mask` is set. The others keep `pass_thru`.
    op MaskedLoad = "vector.maskedload" {
        operands {
            base: ANY_MEMREF,
            indices*: INDEX,
            mask: MASK,
            pass_thru: VECTOR,
        }
        attributes { alignment?: Alignment }
        results { result: VECTOR }
        rules {
            same_element_type(&["base", "result"]),
            same_type(&["pass_thru", "result"]),
            same_shape(&["mask", "result"]),
        }
        implements { Effects(&[Effect::read("base")]) }
        syntax: format(
            "$base `[` $indices `]` `,` $mask `,` $pass_thru attr-dict `:` type($base) `,` type($mask) `,` \
             type($pass_thru) `into` type($result)"
        ),
        verify: verify::indices,
    }

    /// Writes the lanes where `mask` is set.
    op MaskedStore = "vector.maskedstore" {
        operands {
            base: ANY_MEMREF,
            indices*: INDEX,
            mask: MASK,
            value_to_store: VECTOR,
        }
        attributes { alignment?: Alignment }
        rules { same_element_type(&["base", "value_to_store"]), same_shape(&["mask", "value_to_store"]) }
        implements { Effects(&[Effect::write("base")]) }
        syntax: format(
            "$base `[` $indices `]` `,` $mask `,` $value_to_store attr-dict `:` type($base) `,` type($mask) `,` \
             type($value_to_store)"
        ),
        verify: verify::indices,
    }

    /// Writes a value, a string or punctuation to standard output.
    op Print = "vector.print" {
        operands { source?: one_of(&[ANY_VECTOR, ANY_INTEGER, INDEX, ANY_FLOAT]) }
        attributes {
            punctuation: PrintPunctuation = PrintPunctuation::NewLine,
            string_literal as "stringLiteral"?: Str,
        }
        implements { Effects(&[Effect::anywhere(EffectKind::Write)]) }
        syntax: format(
            "($source^ `:` type($source))? oilist( `str` $string_literal | `punctuation` $punctuation) attr-dict"
        ),
        verify: verify::print,
    }

    /// Writes each lane where `mask` is set to an index of its own.
    op Scatter = "vector.scatter" {
        operands {
            base: RANKED,
            offsets*: INDEX,
            indices: INDICES,
            mask: MASK,
            value_to_store: VECTOR,
        }
        attributes { alignment?: Alignment }
        results { result?: RANKED_TENSOR }
        rules { same_element_type(&["base", "value_to_store"]), same_shape(&["indices", "mask", "value_to_store"]) }
        implements { Effects(&[Effect::write("base")]) }
        syntax: format(
            "$base `[` $offsets `]` `[` $indices `]` `,` $mask `,` $value_to_store attr-dict `:` type($base) `,` \
             type($indices) `,` type($mask) `,` type($value_to_store) (`->` type($result)^)?"
        ),
        verify: verify::offsets,
    }

    /// Writes a vector to neighbouring elements.
    op Store = "vector.store" {
        operands { value_to_store: ANY_VECTOR, base: ANY_MEMREF, indices*: INDEX }
        attributes { nontemporal?: Bool = false, alignment?: Alignment }
        implements { Effects(&[Effect::write("base")]) }
        syntax: format(
            "$value_to_store `,` $base `[` $indices `]` attr-dict `:` type($base) `,` type($value_to_store)"
        ),
        verify: verify::store,
    }

    /// Reads a part of a tensor or memref, perhaps transposed or repeated, with `padding` past its end.
    op TransferRead = "vector.transfer_read" {
        operands { base: ANY_SHAPED, indices*: INDEX, padding: ANY_TYPE, mask?: MASK }
        attributes { permutation_map: Map, in_bounds: ArrayOf<Bool> }
        results { vector: ANY_VECTOR }
        traits { OperandSegments }
        implements { MASKED_READ, EffectsOf(transfer_effects), SpeculatableIf(is_on_tensor) }
        syntax: custom(syntax::parse_transfer_read, syntax::print_transfer),
        verify: verify::transfer_read,
    }

    /// Writes a vector, perhaps transposed, to a part of a tensor or memref. What lies past its end is dropped.
    op TransferWrite = "vector.transfer_write" {
        operands { value_to_store: ANY_VECTOR, base: ANY_SHAPED, indices*: INDEX, mask?: MASK }
        attributes { permutation_map: Map, in_bounds: ArrayOf<Bool> }
        results { result?: RANKED_TENSOR }
        traits { OperandSegments }
        rules { check(DestinationStyle::verify) }
        implements {
            MASKED_WRITE,
            EffectsOf(transfer_effects),
            SpeculatableIf(is_on_tensor),
            DestinationStyle { destinations: "base" },
        }
        syntax: custom(syntax::parse_transfer_write, syntax::print_transfer),
        verify: verify::transfer_write,
    }

    /// Views the trailing dimensions of a memref as a vector, or the other way round.
    op TypeCast = "vector.type_cast" {
        operands { memref: all_of(&[ANY_MEMREF, STATIC_SHAPE]) }
        results { result: ANY_MEMREF }
        traits { Pure }
        implements { ViewLike::OtherAddress }
        syntax: format("$memref attr-dict `:` type($memref) `to` type($result)"),
        verify: verify::type_cast,
    }
}

fn is_on_tensor(transfer: Operation, ir: &Arena) -> bool {
    transfer.values_of(ir, "base").iter().all(|base| base.ty(ir).is_tensor())
}

fn transfer_effects(transfer: Operation, ir: &Arena) -> Vec<OperationEffect> {
    let kind = if transfer.is::<TransferReadOperation>(ir) { EffectKind::Read } else { EffectKind::Write };
    let buffers = transfer.values_of(ir, "base").iter().filter(|base| !base.ty(ir).is_tensor());
    buffers.map(|&buffer| (kind, Some(buffer))).collect()
}
