//! Arithmetic, comparisons and conversions.

use marlstone_parser::prelude::*;

use crate::{types::*, verify};

operations! {
    group wasmssa_numeric_operations;

    family {
        operands { lhs: NUMBER, rhs: NUMBER }
        inferred results { result: NUMBER }
        rules { same_type(&["lhs", "rhs", "result"]) }
        syntax: format("$lhs $rhs `:` type($lhs) attr-dict"),
    } for {
        /// The sum.
        op Add = "wasmssa.add";
        /// The bits set in both.
        op And = "wasmssa.and";
        /// The product.
        op Mul = "wasmssa.mul";
        /// The bits set in either.
        op Or = "wasmssa.or";
        /// The difference.
        op Sub = "wasmssa.sub";
        /// The bits set in exactly one.
        op XOr = "wasmssa.xor";
    }

    family {
        operands { lhs: FLOAT, rhs: FLOAT }
        inferred results { result: FLOAT }
        rules { same_type(&["lhs", "rhs", "result"]) }
        syntax: format("$lhs $rhs `:` type($lhs) attr-dict"),
    } for {
        /// Divides floats.
        op Div = "wasmssa.div";
        /// The smaller float.
        op Min = "wasmssa.min";
        /// The larger float.
        op Max = "wasmssa.max";
        /// The magnitude of `lhs` with the sign of `rhs`.
        op CopySign = "wasmssa.copysign";
    }

    family {
        operands { lhs: INTEGER, rhs: INTEGER }
        inferred results { result: INTEGER }
        rules { same_type(&["lhs", "rhs", "result"]) }
        syntax: format("$lhs $rhs `:` type($lhs) attr-dict"),
    } for {
        /// Divides unsigned integers.
        op DivUI = "wasmssa.div_ui";
        /// Divides signed integers.
        op DivSI = "wasmssa.div_si";
        /// An unsigned remainder.
        op RemUI = "wasmssa.rem_ui";
        /// A signed remainder with the dividend's sign.
        op RemSI = "wasmssa.rem_si";
    }

    family {
        operands { lhs: NUMBER, rhs: NUMBER }
        inferred results { result: I32 }
        rules { same_type(&["lhs", "rhs"]) }
        syntax: format("$lhs $rhs `:` type($lhs) `->` type($result) attr-dict"),
    } for {
        /// One if the numbers are equal, or else zero.
        op Eq = "wasmssa.eq";
        /// One if the numbers differ, or else zero.
        op Ne = "wasmssa.ne";
    }

    family {
        operands { lhs: INTEGER, rhs: INTEGER }
        inferred results { result: I32 }
        rules { same_type(&["lhs", "rhs"]) }
        syntax: format("$lhs $rhs `:` type($lhs) `->` type($result) attr-dict"),
    } for {
        /// `<` on signed integers, as one or zero.
        op LtSI = "wasmssa.lt_si";
        /// `<` on unsigned integers, as one or zero.
        op LtUI = "wasmssa.lt_ui";
        /// `<=` on signed integers, as one or zero.
        op LeSI = "wasmssa.le_si";
        /// `<=` on unsigned integers, as one or zero.
        op LeUI = "wasmssa.le_ui";
        /// `>` on signed integers, as one or zero.
        op GtSI = "wasmssa.gt_si";
        /// `>` on unsigned integers, as one or zero.
        op GtUI = "wasmssa.gt_ui";
        /// `>=` on signed integers, as one or zero.
        op GeSI = "wasmssa.ge_si";
        /// `>=` on unsigned integers, as one or zero.
        op GeUI = "wasmssa.ge_ui";
    }

    family {
        operands { lhs: FLOAT, rhs: FLOAT }
        inferred results { result: I32 }
        rules { same_type(&["lhs", "rhs"]) }
        syntax: format("$lhs $rhs `:` type($lhs) `->` type($result) attr-dict"),
    } for {
        /// `<` on floats, as one or zero.
        op Lt = "wasmssa.lt";
        /// `<=` on floats, as one or zero.
        op Le = "wasmssa.le";
        /// `>` on floats, as one or zero.
        op Gt = "wasmssa.gt";
        /// `>=` on floats, as one or zero.
        op Ge = "wasmssa.ge";
    }

    family {
        operands { val: INTEGER, bits: INTEGER }
        inferred results { result: INTEGER }
        rules { same_type(&["val", "bits", "result"]) }
        syntax: format("$val `by` $bits `bits` `:` type($val) attr-dict"),
    } for {
        /// Shifts left, filling with zeros.
        op ShL = "wasmssa.shl";
        /// Shifts right, filling with the sign.
        op ShRS = "wasmssa.shr_s";
        /// Shifts right, filling with zeros.
        op ShRU = "wasmssa.shr_u";
        /// Rotates the bits to the left.
        op Rotl = "wasmssa.rotl";
        /// Rotates the bits to the right.
        op Rotr = "wasmssa.rotr";
    }

    family {
        operands { input: INTEGER }
        results { result: FLOAT }
        syntax: format("$input `:` type($input) `to` type($result) attr-dict"),
    } for {
        /// An unsigned integer as a float.
        op ConvertU = "wasmssa.convert_u";
        /// A signed integer as a float.
        op ConvertS = "wasmssa.convert_s";
    }

    /// Rounds an `f64` to an `f32`.
    op Demote = "wasmssa.demote" {
        operands { input: F64 }
        inferred results { result: F32 }
        syntax: format("$input `:` type($input) `to` type($result) attr-dict"),
    }

    family {
        operands { input: I32 }
        inferred results { result: I64 }
        syntax: format("$input `to` type($result) attr-dict"),
    } for {
        /// Widens an `i32` with its sign.
        op ExtendSI32 = "wasmssa.extend_i32_s";
        /// Widens an `i32` with zeros.
        op ExtendUI32 = "wasmssa.extend_i32_u";
    }

    /// Keeps the low 8, 16 or 32 bits, and fills the rest with their sign.
    op ExtendLowBitsS = "wasmssa.extend" {
        operands { input: INTEGER }
        attributes { bits_to_take as "bitsToTake": AnyInteger }
        inferred results { result: INTEGER }
        rules { same_type(&["input", "result"]) }
        syntax: format("$bits_to_take `low` `bits` `from` $input `:` type($input) attr-dict"),
        verify: verify::extend,
    }

    /// Widens an `f32` to an `f64`.
    op Promote = "wasmssa.promote" {
        operands { input: F32 }
        inferred results { result: F64 }
        syntax: format("$input `:` type($input) `to` type($result) attr-dict"),
    }

    /// The low half of an `i64`.
    op Wrap = "wasmssa.wrap" {
        operands { input: I64 }
        inferred results { result: I32 }
        syntax: format("$input `:` type($input) `to` type($result) attr-dict"),
    }

    /// An integer's bits as a float, or a float's as an integer.
    op Reinterpret = "wasmssa.reinterpret" {
        operands { input: NUMBER }
        results { result: NUMBER }
        syntax: format("$input `:` type($input) `as` type($result) attr-dict"),
        verify: verify::reinterpret,
    }

    family {
        operands { src: FLOAT }
        inferred results { result: FLOAT }
        rules { same_type(&["src", "result"]) }
        syntax: format("$src`:` type($src) attr-dict"),
    } for {
        /// The magnitude.
        op Abs = "wasmssa.abs";
        /// Rounds up.
        op Ceil = "wasmssa.ceil";
        /// Rounds down.
        op Floor = "wasmssa.floor";
        /// Flips the sign.
        op Neg = "wasmssa.neg";
        /// The square root.
        op Sqrt = "wasmssa.sqrt";
        /// Rounds toward zero.
        op Trunc = "wasmssa.trunc";
    }

    family {
        operands { src: INTEGER }
        inferred results { result: INTEGER }
        rules { same_type(&["src", "result"]) }
        syntax: format("$src`:` type($src) attr-dict"),
    } for {
        /// How many zeros lie below the lowest set bit.
        op Ctz = "wasmssa.ctz";
        /// How many zeros lie above the highest set bit.
        op Clz = "wasmssa.clz";
        /// How many bits are set.
        op PopCnt = "wasmssa.popcnt";
    }

    /// One if an integer is zero, or else zero.
    op Eqz = "wasmssa.eqz" {
        operands { input: INTEGER }
        inferred results { result: I32 }
        syntax: format("$input`:` type($input) `->` type($result) attr-dict"),
    }
}
