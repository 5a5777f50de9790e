//! Conversions between element types.

use crate::{FastMath, IntegerOverflow, RoundingMode, verify};
use marlstone_parser::prelude::*;

const NUMBER: TypeConstraint = one_of(&[SIGNLESS_INTEGER, ANY_FLOAT]);
const BITS: TypeConstraint = one_of(&[like(&NUMBER), memref_of(&NUMBER)]);
const INTEGERS: TypeConstraint = one_of(&[INTEGER_LIKE, memref_of(&SIGNLESS_INTEGER_OR_INDEX)]);

operations! {
    group arith_cast;

    /// Reads the same bits as another type of equal width.
    op Bitcast = "arith.bitcast" {
        operands { r#in: BITS }
        results { out: BITS }
        traits { Pure, SameOperandsAndResultShape, Elementwise }
        syntax: format("$in attr-dict `:` type($in) `to` type($out)"),
        verify: verify::bitcast,
    }

    /// Converts a float to a wider format.
    op ExtF = "arith.extf" {
        operands { r#in: FLOAT_LIKE }
        attributes { fastmath?: FastMath }
        results { out: FLOAT_LIKE }
        traits { Pure, SameOperandsAndResultShape, Elementwise }
        syntax: format("$in (`fastmath` `` $fastmath^)? attr-dict `:` type($in) `to` type($out)"),
        verify: verify::widening,
    }

    family {
        operands { r#in: like(&SIGNLESS_INTEGER) }
        results { out: like(&SIGNLESS_INTEGER) }
        traits { Pure, SameOperandsAndResultShape, Elementwise }
        syntax: format("$in attr-dict `:` type($in) `to` type($out)"),
        verify: verify::widening,
    } for {
        /// Widens an integer by repeating its sign bit.
        op ExtSI = "arith.extsi";
        /// Widens an integer with zeros.
        op ExtUI = "arith.extui";
    }

    family {
        operands { r#in: FLOAT_LIKE }
        results { out: like(&SIGNLESS_INTEGER) }
        traits { Pure, SameOperandsAndResultShape, Elementwise }
        syntax: format("$in attr-dict `:` type($in) `to` type($out)"),
        verify: verify::conversion,
    } for {
        /// Converts a float to a signed integer, rounding toward zero.
        op FPToSI = "arith.fptosi";
        /// Converts a float to an unsigned integer, rounding toward zero.
        op FPToUI = "arith.fptoui";
    }

    family {
        operands { r#in: INTEGERS }
        results { out: INTEGERS }
        traits { Pure, SameOperandsAndResultShape, Elementwise }
        syntax: format("$in attr-dict `:` type($in) `to` type($out)"),
        verify: verify::index_cast,
    } for {
        /// Converts between `index` and a signed integer.
        op IndexCast = "arith.index_cast";
        /// Converts between `index` and an unsigned integer.
        op IndexCastUI = "arith.index_castui";
    }

    /// Widens a float and multiplies it by a power-of-two scale.
    op ScalingExtF = "arith.scaling_extf" {
        operands { r#in: FLOAT_LIKE, scale: FLOAT_LIKE }
        attributes { fastmath?: FastMath }
        results { out: FLOAT_LIKE }
        traits { Pure, Elementwise }
        syntax: format(
            "$in `,` $scale (`fastmath` `` $fastmath^)? attr-dict `:` type($in) `,` type($scale) `to` type($out)"
        ),
        verify: verify::widening,
    }

    /// Divides a float by a power-of-two scale and narrows it.
    op ScalingTruncF = "arith.scaling_truncf" {
        operands { r#in: FLOAT_LIKE, scale: FLOAT_LIKE }
        attributes { roundingmode?: RoundingMode, fastmath?: FastMath }
        results { out: FLOAT_LIKE }
        traits { Pure, Elementwise }
        syntax: format(
            "$in `,` $scale ($roundingmode^)? (`fastmath` `` $fastmath^)? attr-dict `:` type($in) `,` type($scale) \
             `to` type($out)"
        ),
        verify: verify::narrowing,
    }

    family {
        operands { r#in: like(&SIGNLESS_INTEGER) }
        results { out: FLOAT_LIKE }
        traits { Pure, SameOperandsAndResultShape, Elementwise }
        syntax: format("$in attr-dict `:` type($in) `to` type($out)"),
        verify: verify::conversion,
    } for {
        /// Converts a signed integer to the nearest float.
        op SIToFP = "arith.sitofp";
        /// Converts an unsigned integer to the nearest float.
        op UIToFP = "arith.uitofp";
    }

    /// Rounds a float to a narrower format.
    op TruncF = "arith.truncf" {
        operands { r#in: FLOAT_LIKE }
        attributes { roundingmode?: RoundingMode, fastmath?: FastMath }
        results { out: FLOAT_LIKE }
        traits { Pure, SameOperandsAndResultShape, Elementwise }
        syntax: format("$in ($roundingmode^)? (`fastmath` `` $fastmath^)? attr-dict `:` type($in) `to` type($out)"),
        verify: verify::narrowing,
    }

    /// Keeps an integer's low bits.
    op TruncI = "arith.trunci" {
        operands { r#in: like(&SIGNLESS_INTEGER) }
        attributes { overflow_flags as "overflowFlags": IntegerOverflow = IntegerOverflow::NONE }
        results { out: like(&SIGNLESS_INTEGER) }
        traits { Pure, SameOperandsAndResultShape, Elementwise }
        syntax: format("$in (`overflow` `` $overflow_flags^)? attr-dict `:` type($in) `to` type($out)"),
        verify: verify::narrowing,
    }
}
