//! Conversions.

use marlstone_parser::prelude::*;

use crate::{Specializable, constraints::*, rules::*, verify};

operations! {
    group spirv_cast_operations;

    /// The same bits as another type.
    op Bitcast = "spirv.Bitcast" {
        operands { operand: SCALARS_OR_POINTER }
        results { result: SCALARS_OR_POINTER }
        traits { Pure }
        syntax: format("$operand attr-dict `:` type($operand) `to` type($result)"),
        verify: verify::bitcast,
    }

    family {
        operands { operand: CONVERTIBLE_FLOATS }
        results { result: INTEGERS_OR_MATRIX }
        traits { Pure }
        rules { SAME_SHAPES }
        syntax: format("$operand attr-dict `:` type($operand) `to` type($result)"),
    } for {
        /// Truncates a float to a signed integer.
        op ConvertFToS = "spirv.ConvertFToS";
        /// Truncates a float to an unsigned integer.
        op ConvertFToU = "spirv.ConvertFToU";
    }

    family {
        operands { operand: INTEGERS_OR_MATRIX }
        results { result: CONVERTIBLE_FLOATS }
        traits { Pure }
        rules { SAME_SHAPES }
        syntax: format("$operand attr-dict `:` type($operand) `to` type($result)"),
    } for {
        /// A signed integer as a float.
        op ConvertSToF = "spirv.ConvertSToF";
        /// An unsigned integer as a float.
        op ConvertUToF = "spirv.ConvertUToF";
    }

    /// A float at another width.
    op FConvert = "spirv.FConvert" {
        operands { operand: CONVERTIBLE_FLOATS }
        results { result: CONVERTIBLE_FLOATS }
        traits { Pure }
        rules { SAME_SHAPES }
        implements { Specializable }
        syntax: format("$operand attr-dict `:` type($operand) `to` type($result)"),
        verify: verify::resize,
    }

    family {
        operands { operand: INTEGERS_OR_MATRIX }
        results { result: INTEGERS_OR_MATRIX }
        traits { Pure }
        rules { SAME_SHAPES }
        implements { Specializable }
        syntax: format("$operand attr-dict `:` type($operand) `to` type($result)"),
        verify: verify::resize,
    } for {
        /// Truncates an integer, or extends its sign.
        op SConvert = "spirv.SConvert";
        /// Truncates an integer, or extends it with zeros.
        op UConvert = "spirv.UConvert";
    }

    /// The address in a physical pointer.
    op ConvertPtrToU = "spirv.ConvertPtrToU" {
        operands { pointer: POINTER }
        results { result: INTEGER }
        syntax: format("$pointer attr-dict `:` type($pointer) `to` type($result)"),
        verify: verify::pointer_to_integer,
    }

    /// A physical pointer to an address.
    op ConvertUToPtr = "spirv.ConvertUToPtr" {
        operands { operand: INTEGER }
        results { result: POINTER }
        syntax: format("$operand attr-dict `:` type($operand) `to` type($result)"),
        verify: verify::integer_to_pointer,
    }

    /// Forgets a pointer's storage class.
    op PtrCastToGeneric = "spirv.PtrCastToGeneric" {
        operands { pointer: POINTER }
        results { result: POINTER }
        traits { Pure }
        syntax: format("$pointer attr-dict `:` type($pointer) `to` type($result)"),
        verify: verify::to_generic,
    }

    family {
        operands { pointer: POINTER }
        results { result: POINTER }
        traits { Pure }
        syntax: format("$pointer attr-dict `:` type($pointer) `to` type($result)"),
        verify: verify::from_generic,
    } for {
        /// Gives a generic pointer a storage class, unchecked.
        op GenericCastToPtr = "spirv.GenericCastToPtr";
        /// Gives a generic pointer a storage class, or null if it has another.
        op GenericCastToPtrExplicit = "spirv.GenericCastToPtrExplicit";
    }

    /// Rounds to a bfloat16, held in an integer.
    op INTELConvertFToBF16 = "spirv.INTEL.ConvertFToBF16" {
        operands { operand: F32S }
        results { result: I16S }
        rules { SAME_SHAPES }
        syntax: format("$operand attr-dict `:` type($operand) `to` type($result)"),
    }

    /// Widens a bfloat16 that is held in an integer.
    op INTELConvertBF16ToF = "spirv.INTEL.ConvertBF16ToF" {
        operands { operand: I16S }
        results { result: F32S }
        rules { SAME_SHAPES }
        syntax: format("$operand attr-dict `:` type($operand) `to` type($result)"),
    }

    /// Rounds to the ten fraction bits of TF32.
    op INTELRoundFToTF32 = "spirv.INTEL.RoundFToTF32" {
        operands { operand: F32S }
        results { result: F32S }
        rules { SAME_SHAPES }
        syntax: format("$operand attr-dict `:` type($operand) `to` type($result)"),
    }
}
