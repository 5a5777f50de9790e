//! The extended instructions of GLSL.

use marlstone_parser::prelude::*;

use crate::{constraints::*, syntax, verify};

operations! {
    group spirv_glsl_operations;

    family {
        operands { operand: FLOATS }
        inferred results { result: FLOATS }
        traits { Pure, SameOperandsAndResultType }
        syntax: format("$operand `:` type($operand) attr-dict"),
    } for {
        /// The magnitude of a float.
        op GLFAbs = "spirv.GL.FAbs";
        /// Rounds up.
        op GLCeil = "spirv.GL.Ceil";
        /// Rounds down.
        op GLFloor = "spirv.GL.Floor";
        /// Rounds to the nearest whole number, halves as the device likes.
        op GLRound = "spirv.GL.Round";
        /// Rounds to the nearest whole number, halves to the even one.
        op GLRoundEven = "spirv.GL.RoundEven";
        /// One over the square root.
        op GLInverseSqrt = "spirv.GL.InverseSqrt";
        /// -1.0, 0.0 or 1.0, by the sign of a float.
        op GLFSign = "spirv.GL.FSign";
        /// The square root.
        op GLSqrt = "spirv.GL.Sqrt";
        /// Scales a vector to length one.
        op GLNormalize = "spirv.GL.Normalize";
        /// What a float exceeds its floor by.
        op GLFract = "spirv.GL.Fract";
    }

    family {
        operands { operand: INTEGERS }
        inferred results { result: INTEGERS }
        traits { Pure, SameOperandsAndResultType }
        syntax: format("$operand `:` type($operand) attr-dict"),
    } for {
        /// The magnitude of a signed integer.
        op GLSAbs = "spirv.GL.SAbs";
        /// -1, 0 or 1, by the sign of an integer.
        op GLSSign = "spirv.GL.SSign";
        /// The position of the lowest set bit, or -1.
        op GLFindILsb = "spirv.GL.FindILsb";
    }

    family {
        operands { operand: NARROW_FLOATS }
        inferred results { result: NARROW_FLOATS }
        traits { Pure, SameOperandsAndResultType }
        syntax: format("$operand `:` type($operand) attr-dict"),
    } for {
        /// The cosine.
        op GLCos = "spirv.GL.Cos";
        /// The sine.
        op GLSin = "spirv.GL.Sin";
        /// The tangent.
        op GLTan = "spirv.GL.Tan";
        /// The inverse sine.
        op GLAsin = "spirv.GL.Asin";
        /// The inverse cosine.
        op GLAcos = "spirv.GL.Acos";
        /// The inverse tangent.
        op GLAtan = "spirv.GL.Atan";
        /// e to a power.
        op GLExp = "spirv.GL.Exp";
        /// The natural logarithm.
        op GLLog = "spirv.GL.Log";
        /// The hyperbolic sine.
        op GLSinh = "spirv.GL.Sinh";
        /// The hyperbolic cosine.
        op GLCosh = "spirv.GL.Cosh";
        /// The hyperbolic tangent.
        op GLTanh = "spirv.GL.Tanh";
        /// The inverse hyperbolic sine.
        op GLAsinh = "spirv.GL.Asinh";
        /// The inverse hyperbolic cosine.
        op GLAcosh = "spirv.GL.Acosh";
        /// The inverse hyperbolic tangent.
        op GLAtanh = "spirv.GL.Atanh";
        /// Two to a power.
        op GLExp2 = "spirv.GL.Exp2";
        /// The binary logarithm.
        op GLLog2 = "spirv.GL.Log2";
    }

    family {
        operands { lhs: FLOATS, rhs: FLOATS }
        inferred results { result: FLOATS }
        traits { Pure, SameOperandsAndResultType }
        syntax: format("operands attr-dict `:` type($result)"),
    } for {
        /// The larger float.
        op GLFMax = "spirv.GL.FMax";
        /// The smaller float.
        op GLFMin = "spirv.GL.FMin";
        /// The vector product in three dimensions.
        op GLCross = "spirv.GL.Cross";
        /// Mirrors the direction `lhs` in a surface whose normal is `rhs`.
        op GLReflect = "spirv.GL.Reflect";
    }

    family {
        operands { lhs: INTEGERS, rhs: INTEGERS }
        inferred results { result: INTEGERS }
        traits { Pure, SameOperandsAndResultType }
        syntax: format("operands attr-dict `:` type($result)"),
    } for {
        /// The larger unsigned integer.
        op GLUMax = "spirv.GL.UMax";
        /// The larger signed integer.
        op GLSMax = "spirv.GL.SMax";
        /// The smaller unsigned integer.
        op GLUMin = "spirv.GL.UMin";
        /// The smaller signed integer.
        op GLSMin = "spirv.GL.SMin";
    }

    /// Raises `lhs` to the power `rhs`.
    op GLPow = "spirv.GL.Pow" {
        operands { lhs: NARROW_FLOATS, rhs: NARROW_FLOATS }
        inferred results { result: NARROW_FLOATS }
        traits { Pure, SameOperandsAndResultType }
        syntax: format("operands attr-dict `:` type($result)"),
    }

    family {
        operands { x: FLOATS, y: FLOATS, z: FLOATS }
        results { result: FLOATS }
        traits { Pure }
        syntax: custom(syntax::parse_uniform, syntax::print_uniform),
    } for {
        /// Keeps the float `x` between `y` and `z`.
        op GLFClamp = "spirv.GL.FClamp";
        /// `x * y + z` as one operation.
        op GLFma = "spirv.GL.Fma";
    }

    family {
        operands { x: INTEGERS, y: INTEGERS, z: INTEGERS }
        results { result: INTEGERS }
        traits { Pure }
        syntax: custom(syntax::parse_uniform, syntax::print_uniform),
    } for {
        /// Keeps the unsigned `x` between `y` and `z`.
        op GLUClamp = "spirv.GL.UClamp";
        /// Keeps the signed `x` between `y` and `z`.
        op GLSClamp = "spirv.GL.SClamp";
    }

    /// A structure of a float's significand and exponent.
    op GLFrexpStruct = "spirv.GL.FrexpStruct" {
        operands { operand: FLOATS }
        results { result: STRUCT }
        traits { Pure }
        syntax: format("attr-dict $operand `:` type($operand) `->` type($result)"),
        verify: verify::frexp,
    }

    /// `x` times two to the power `exp`.
    op GLLdexp = "spirv.GL.Ldexp" {
        operands { x: FLOATS, exp: INTEGERS }
        inferred results { y: FLOATS }
        traits { Pure }
        rules { same_type(&["x", "y"]) }
        syntax: format("attr-dict $x `:` type($x) `,` $exp `:` type($exp) `->` type($y)"),
        verify: verify::ldexp,
    }

    /// The point a fraction `a` of the way from `x` to `y`.
    op GLFMix = "spirv.GL.FMix" {
        operands { x: FLOATS, y: FLOATS, a: FLOATS }
        inferred results { result: FLOATS }
        traits { Pure }
        rules { same_type(&["x", "y", "a", "result"]) }
        syntax: format("attr-dict $x `:` type($x) `,` $y `:` type($y) `,` $a `:` type($a) `->` type($result)"),
    }

    /// The Euclidean norm.
    op GLLength = "spirv.GL.Length" {
        operands { operand: FLOATS }
        inferred results { result: FLOAT }
        traits { Pure }
        rules { derived("result", "operand", component_type) }
        syntax: format("$operand attr-dict `:` type($operand) `->` type($result)"),
    }

    /// The Euclidean norm of a difference.
    op GLDistance = "spirv.GL.Distance" {
        operands { p0: FLOATS, p1: FLOATS }
        inferred results { result: FLOAT }
        traits { Pure }
        rules { same_type(&["p0", "p1"]), derived("result", "p0", component_type) }
        syntax: format("operands attr-dict `:` type($p0) `,` type($p1) `->` type($result)"),
    }

    family {
        operands { operand: I32S }
        inferred results { result: I32S }
        traits { Pure, SameOperandsAndResultType }
        syntax: format("$operand `:` type($operand) attr-dict"),
    } for {
        /// The position of the highest bit that differs from the sign, or -1.
        op GLFindSMsb = "spirv.GL.FindSMsb";
        /// The position of the highest set bit, or -1.
        op GLFindUMsb = "spirv.GL.FindUMsb";
    }

    /// Rounds two floats to 16 bits each, and joins them in a word.
    op GLPackHalf2x16 = "spirv.GL.PackHalf2x16" {
        operands { operand: TWO_F32S }
        inferred results { result: I32 }
        traits { Pure }
        syntax: format("attr-dict $operand `:` type($operand) `->` type($result)"),
    }

    /// Reads the halves of a word as 16-bit floats.
    op GLUnpackHalf2x16 = "spirv.GL.UnpackHalf2x16" {
        operands { operand: I32 }
        results { result: TWO_F32S }
        traits { Pure }
        syntax: format("attr-dict $operand `:` type($operand) `->` type($result)"),
    }

    /// Scales four floats in -1..1 to signed bytes, and joins them in a word.
    op GLPackSnorm4x8 = "spirv.GL.PackSnorm4x8" {
        operands { operand: FOUR_F32S }
        inferred results { result: I32 }
        traits { Pure }
        syntax: format("attr-dict $operand `:` type($operand) `->` type($result)"),
    }

    /// Scales the signed bytes of a word to floats in -1..1.
    op GLUnpackSnorm4x8 = "spirv.GL.UnpackSnorm4x8" {
        operands { operand: I32 }
        results { result: FOUR_F32S }
        traits { Pure }
        syntax: format("attr-dict $operand `:` type($operand) `->` type($result)"),
    }
}
