//! Operations on vector types, which know their operands' shapes.

use marlstone_parser::prelude::*;
use marlstone_support::vectors::SVE_PREDICATE;

use crate::constraints::*;

operations! {
    group arm_sve_operations;

    family {
        operands { acc: DOT_SUMS, src1: DOT_FACTOR, src2: DOT_FACTOR }
        inferred results { dst: DOT_SUMS }
        traits { Pure }
        rules { same_type(&["src1", "src2"]), same_type(&["acc", "dst"]) }
        syntax: format("$acc `,` $src1 `,` $src2 attr-dict `:` type($src1) `to` type($dst)"),
    } for {
        /// Adds to each lane of `acc` the dot product of four signed lanes of each source.
        op Sdot = "arm_sve.sdot";
        /// `arm_sve.sdot` on unsigned lanes.
        op Udot = "arm_sve.udot";
    }

    family {
        operands { acc: I32_MATRICES, src1: BYTE_MATRICES, src2: BYTE_MATRICES }
        inferred results { dst: I32_MATRICES }
        traits { Pure }
        rules { same_type(&["src1", "src2"]), same_type(&["acc", "dst"]) }
        syntax: format("$acc `,` $src1 `,` $src2 attr-dict `:` type($src1) `to` type($dst)"),
    } for {
        /// In each 128 bits, adds the product of two 2 by 8 matrices of signed bytes, the second transposed, to `acc`.
        op Smmla = "arm_sve.smmla";
        /// `arm_sve.smmla` on unsigned bytes.
        op Ummla = "arm_sve.ummla";
        /// `arm_sve.smmla` with unsigned bytes in the first factor.
        op Usmmla = "arm_sve.usmmla";
    }

    /// In each 128 bits, adds the product of two 2 by 4 matrices of `bf16`, the second transposed, to `acc`.
    op IntrBfmmla = "arm_sve.intr.bfmmla" {
        operands { acc: F32_MATRICES, src1: BF16_MATRICES, src2: BF16_MATRICES }
        inferred results { res: F32_MATRICES }
        traits { Pure }
        rules { same_type(&["src1", "src2"]), same_type(&["acc", "res"]) }
        syntax: format("$acc `,` $src1 `,` $src2 attr-dict `:` type($src1) `to` type($res)"),
    }

    family {
        operands { mask: MASK, src1: INTEGERS, src2: INTEGERS }
        inferred results { res: INTEGERS }
        rules { same_type(&["src1", "src2", "res"]), derived("mask", "src1", bool_like) }
        syntax: format("$mask `,` $src1 `,` $src2 attr-dict `:` type($mask) `,` type($res)"),
    } for {
        /// Adds integers in the active lanes.
        op MaskedAddI = "arm_sve.masked.addi" + Commutative;
        /// Multiplies integers in the active lanes.
        op MaskedMulI = "arm_sve.masked.muli" + Commutative;
        /// Subtracts integers in the active lanes.
        op MaskedSubI = "arm_sve.masked.subi";
        /// Divides signed integers in the active lanes.
        op MaskedDivSI = "arm_sve.masked.divi_signed";
        /// Divides unsigned integers in the active lanes.
        op MaskedDivUI = "arm_sve.masked.divi_unsigned";
    }

    family {
        operands { mask: MASK, src1: FLOATS, src2: FLOATS }
        inferred results { res: FLOATS }
        rules { same_type(&["src1", "src2", "res"]), derived("mask", "src1", bool_like) }
        syntax: format("$mask `,` $src1 `,` $src2 attr-dict `:` type($mask) `,` type($res)"),
    } for {
        /// Adds floats in the active lanes.
        op MaskedAddF = "arm_sve.masked.addf" + Commutative;
        /// Multiplies floats in the active lanes.
        op MaskedMulF = "arm_sve.masked.mulf" + Commutative;
        /// Subtracts floats in the active lanes.
        op MaskedSubF = "arm_sve.masked.subf";
        /// Divides floats in the active lanes.
        op MaskedDivF = "arm_sve.masked.divf";
    }

    /// Views whole predicate registers as masks of fewer lanes.
    op ConvertFromSvbool = "arm_sve.convert_from_svbool" {
        operands { source: SVBOOL_MASK }
        results { result: PREDICATE_MASK }
        traits { Pure }
        rules { derived("source", "result", svbool_like) }
        syntax: format("$source attr-dict `:` type($result)"),
    }

    /// Widens masks to whole predicate registers, which can be stored. The new lanes are false.
    op ConvertToSvbool = "arm_sve.convert_to_svbool" {
        operands { source: PREDICATE_MASK }
        inferred results { result: SVBOOL_MASK }
        traits { Pure }
        rules { derived("result", "source", svbool_like) }
        syntax: format("$source attr-dict `:` type($source)"),
    }

    /// Copies the 128-bit segment number `lane` into every segment.
    op DupqLane = "arm_sve.dupq_lane" {
        operands { src: SVE_VECTOR }
        attributes { lane: I64 }
        inferred results { dst: SVE_VECTOR }
        traits { Pure }
        rules { same_type(&["src", "dst"]) }
        syntax: format("$src `[` $lane `]` attr-dict `:` type($dst)"),
    }

    /// Gives `p1` if the lane `index` of `p2` is set, and else a mask with no lane set.
    op Psel = "arm_sve.psel" {
        operands { p1: SVE_PREDICATE, p2: SVE_PREDICATE, index: INDEX }
        inferred results { result: SVE_PREDICATE }
        traits { Pure }
        rules { same_type(&["p1", "result"]) }
        syntax: format("$p1 `,` $p2 `[` $index `]` attr-dict `:` type($p1) `,` type($p2)"),
    }

    /// Interleaves the lanes of two vectors.
    op ZipX2 = "arm_sve.zip.x2" {
        operands { source_v1: SVE_VECTOR, source_v2: SVE_VECTOR }
        inferred results { result_v1: SVE_VECTOR, result_v2: SVE_VECTOR }
        traits { Pure }
        rules { same_type(&["source_v1", "source_v2", "result_v1", "result_v2"]) }
        implements { ResultNames::each(&["resultV1", "resultV2"]) }
        syntax: format("$source_v1 `,` $source_v2 attr-dict `:` type($source_v1)"),
    }

    /// Interleaves the lanes of four vectors.
    op ZipX4 = "arm_sve.zip.x4" {
        operands { source_v1: SVE_VECTOR, source_v2: SVE_VECTOR, source_v3: SVE_VECTOR, source_v4: SVE_VECTOR }
        inferred results { result_v1: SVE_VECTOR, result_v2: SVE_VECTOR, result_v3: SVE_VECTOR, result_v4: SVE_VECTOR }
        traits { Pure }
        rules {
            same_type(&["source_v1", "source_v2", "source_v3", "source_v4", "result_v1", "result_v2", "result_v3",
            "result_v4"]),
        }
        implements { ResultNames::each(&["resultV1", "resultV2", "resultV3", "resultV4"]) }
        syntax: format("$source_v1 `,` $source_v2 `,` $source_v3 `,` $source_v4 attr-dict `:` type($source_v1)"),
    }
}
