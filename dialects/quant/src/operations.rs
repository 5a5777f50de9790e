//! The declarations.

use marlstone_parser::prelude::*;

use crate::{QUANTIZED, verify};

const FLOATS: TypeConstraint = one_of(&[ANY_FLOAT, tensor_of(&ANY_FLOAT)]);
const QUANTIZED_VALUES: TypeConstraint = one_of(&[QUANTIZED, tensor_of(&QUANTIZED)]);
const STORED_VALUES: TypeConstraint = one_of(&[QUANTIZED_VALUES, SIGNLESS_INTEGER, tensor_of(&SIGNLESS_INTEGER)]);

operations! {
    group quant_operations;

    /// The floats that quantized values stand for.
    op DequantizeCast = "quant.dcast" {
        operands { input: QUANTIZED_VALUES }
        results { result: FLOATS }
        traits { Pure }
        rules { same_shape(&["input", "result"]), check(verify::same_container) }
        syntax: format("$input attr-dict `:` type($input) `to` type($result)"),
        verify: verify::expressed_cast,
    }

    /// The quantized values nearest to floats.
    op QuantizeCast = "quant.qcast" {
        operands { input: FLOATS }
        results { result: QUANTIZED_VALUES }
        traits { Pure }
        rules { same_shape(&["input", "result"]), check(verify::same_container) }
        syntax: format("$input attr-dict `:` type($input) `to` type($result)"),
        verify: verify::expressed_cast,
    }

    /// Reads quantized values as the integers that store them, or the reverse. No bit changes.
    op StorageCast = "quant.scast" {
        operands { input: STORED_VALUES }
        results { result: STORED_VALUES }
        traits { Pure }
        rules { same_shape(&["input", "result"]), check(verify::same_container) }
        syntax: format("$input attr-dict `:` type($input) `to` type($result)"),
        verify: verify::storage_cast,
    }
}
