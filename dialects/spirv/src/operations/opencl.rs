//! The extended instructions of OpenCL.

use marlstone_parser::prelude::*;

use crate::constraints::*;

operations! {
    group spirv_opencl_operations;

    family {
        operands { lhs: FLOATS, rhs: FLOATS }
        inferred results { result: FLOATS }
        traits { Pure, SameOperandsAndResultType }
        syntax: format("operands attr-dict `:` type($result)"),
    } for {
        /// The angle of the point whose y is `lhs` and whose x is `rhs`.
        op CLAtan2 = "spirv.CL.atan2";
        /// The larger float.
        op CLFMax = "spirv.CL.fmax";
        /// The smaller float.
        op CLFMin = "spirv.CL.fmin";
        /// Raises `lhs` to the power `rhs`.
        op CLPow = "spirv.CL.pow";
    }

    family {
        operands { operand: FLOATS }
        inferred results { result: FLOATS }
        traits { Pure, SameOperandsAndResultType }
        syntax: format("$operand `:` type($operand) attr-dict"),
    } for {
        /// The inverse cosine.
        op CLAcos = "spirv.CL.acos";
        /// The inverse hyperbolic cosine.
        op CLAcosh = "spirv.CL.acosh";
        /// The inverse sine.
        op CLAsin = "spirv.CL.asin";
        /// The inverse hyperbolic sine.
        op CLAsinh = "spirv.CL.asinh";
        /// The inverse tangent.
        op CLAtan = "spirv.CL.atan";
        /// The inverse hyperbolic tangent.
        op CLAtanh = "spirv.CL.atanh";
        /// Rounds up.
        op CLCeil = "spirv.CL.ceil";
        /// The cosine.
        op CLCos = "spirv.CL.cos";
        /// The hyperbolic cosine.
        op CLCosh = "spirv.CL.cosh";
        /// Gauss's error function.
        op CLErf = "spirv.CL.erf";
        /// e to a power.
        op CLExp = "spirv.CL.exp";
        /// The magnitude of a float.
        op CLFAbs = "spirv.CL.fabs";
        /// Rounds down.
        op CLFloor = "spirv.CL.floor";
        /// The natural logarithm.
        op CLLog = "spirv.CL.log";
        /// Rounds to the nearest whole number, halves to the even one.
        op CLRint = "spirv.CL.rint";
        /// Rounds to the nearest whole number, halves away from zero.
        op CLRound = "spirv.CL.round";
        /// One over the square root.
        op CLRsqrt = "spirv.CL.rsqrt";
        /// The sine.
        op CLSin = "spirv.CL.sin";
        /// The hyperbolic sine.
        op CLSinh = "spirv.CL.sinh";
        /// The square root.
        op CLSqrt = "spirv.CL.sqrt";
        /// The tangent.
        op CLTan = "spirv.CL.tan";
        /// The hyperbolic tangent.
        op CLTanh = "spirv.CL.tanh";
    }

    family {
        operands { x: FLOATS, y: FLOATS, z: FLOATS }
        inferred results { result: FLOATS }
        traits { Pure, SameOperandsAndResultType }
        syntax: format("operands attr-dict `:` type($result)"),
    } for {
        /// `x * y + z` as one operation.
        op CLFma = "spirv.CL.fma";
        /// The point a fraction `z` of the way from `x` to `y`.
        op CLMix = "spirv.CL.mix";
    }

    /// The magnitude of a signed integer.
    op CLSAbs = "spirv.CL.s_abs" {
        operands { operand: INTEGERS }
        inferred results { result: INTEGERS }
        traits { Pure, SameOperandsAndResultType }
        syntax: format("$operand `:` type($operand) attr-dict"),
    }

    family {
        operands { lhs: INTEGERS, rhs: INTEGERS }
        inferred results { result: INTEGERS }
        traits { Pure, SameOperandsAndResultType }
        syntax: format("operands attr-dict `:` type($result)"),
    } for {
        /// The larger signed integer.
        op CLSMax = "spirv.CL.s_max";
        /// The smaller signed integer.
        op CLSMin = "spirv.CL.s_min";
        /// The larger unsigned integer.
        op CLUMax = "spirv.CL.u_max";
        /// The smaller unsigned integer.
        op CLUMin = "spirv.CL.u_min";
    }

    /// Writes formatted text, and gives zero if it could.
    op CLPrintf = "spirv.CL.printf" {
        operands { format: POINTER, arguments*: VALUE }
        results { result: INTEGER }
        syntax: format(
            "$format ($arguments^)? attr-dict `:` type($format) (`,` type($arguments)^)? `->` type($result)"
        ),
    }
}
