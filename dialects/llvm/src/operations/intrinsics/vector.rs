//! Whole vectors, and matrices held in them.

use marlstone_parser::prelude::*;

use crate::{attributes::*, constraints::*, verify};

operations! {
    group llvm_vector_intrinsics;

    /// Which lanes, counted on from a base, are below a limit.
    op GetActiveLaneMask = "llvm.intr.get.active.lane.mask" {
        operands { base: SIGNLESS_INTEGER, n: SIGNLESS_INTEGER }
        results { res: TYPE }
        traits { Pure }
        syntax: format("$base `,` $n attr-dict `:` type($base) `,` type($n) `to` type($res)"),
    }

    /// Writes the enabled lanes as consecutive elements.
    op MaskedCompressstore = "llvm.intr.masked.compressstore" {
        operands { value: VECTOR, ptr: POINTER, mask: MASK }
        attributes { arg_attrs?: ArrayOf<Dictionary>, res_attrs?: ArrayOf<Dictionary> }
    }

    /// Reads consecutive elements into the enabled lanes.
    op MaskedExpandload = "llvm.intr.masked.expandload" {
        operands { ptr: POINTER, mask: MASK, passthru: VECTOR }
        attributes { arg_attrs?: ArrayOf<Dictionary>, res_attrs?: ArrayOf<Dictionary> }
        results { res: TYPE }
    }

    /// Reads each enabled lane from its own address.
    op MaskedGather = "llvm.intr.masked.gather" {
        operands { ptrs: POINTER_VECTOR, mask: MASK, pass_thru*: VECTOR }
        attributes { alignment: I32 }
        results { res: VECTOR }
        syntax: format("operands attr-dict `:` functional-type(operands, results)"),
        verify: verify::pointer_per_lane,
    }

    /// Reads the enabled lanes.
    op MaskedLoad = "llvm.intr.masked.load" {
        operands { data: POINTER, mask: MASK, pass_thru?: VECTOR }
        attributes { alignment: I32 }
        flags { nontemporal }
        results { res: VECTOR }
        syntax: format("operands attr-dict `:` functional-type(operands, results)"),
    }

    /// Writes each enabled lane to its own address.
    op MaskedScatter = "llvm.intr.masked.scatter" {
        operands { value: VECTOR, ptrs: POINTER_VECTOR, mask: MASK }
        attributes { alignment: I32 }
        syntax: format("$value `,` $ptrs `,` $mask attr-dict `:` type($value) `,` type($mask) `into` type($ptrs)"),
        verify: verify::pointer_per_lane,
    }

    /// Writes the enabled lanes.
    op MaskedStore = "llvm.intr.masked.store" {
        operands { value: VECTOR, data: POINTER, mask: MASK }
        attributes { alignment: I32 }
        syntax: format(
            "$value `,` $data `,` $mask attr-dict `:` type($value) `,` type($mask) `into` qualified(type($data))"
        ),
    }

    /// Reads a matrix column by column.
    op MatrixColumnMajorLoad = "llvm.intr.matrix.column.major.load" {
        operands { data: POINTER, stride: SIGNLESS_INTEGER }
        attributes { is_volatile as "isVolatile": Bool, rows: I32, columns: I32 }
        results { res: VECTOR }
        syntax: format(
            "$data `,` `<` `stride` `=` $stride `>` attr-dict`:` type($res) `from` qualified(type($data)) `stride` \
             type($stride)"
        ),
    }

    /// Writes a matrix column by column.
    op MatrixColumnMajorStore = "llvm.intr.matrix.column.major.store" {
        operands { matrix: VECTOR, data: POINTER, stride: SIGNLESS_INTEGER }
        attributes { is_volatile as "isVolatile": Bool, rows: I32, columns: I32 }
        syntax: format(
            "$matrix `,` $data `,` `<` `stride` `=` $stride `>` attr-dict`:` type($matrix) `to` \
             qualified(type($data)) `stride` type($stride)"
        ),
    }

    /// The product of two matrices.
    op MatrixMultiply = "llvm.intr.matrix.multiply" {
        operands { lhs: VECTOR, rhs: VECTOR }
        attributes { lhs_rows: I32, lhs_columns: I32, rhs_columns: I32 }
        results { res: VECTOR }
        syntax: format("$lhs `,` $rhs attr-dict `:` `(` type($lhs) `,` type($rhs) `)` `->` type($res)"),
    }

    /// Swaps rows and columns.
    op MatrixTranspose = "llvm.intr.matrix.transpose" {
        operands { matrix: VECTOR }
        attributes { rows: I32, columns: I32 }
        results { res: VECTOR }
        syntax: format("$matrix attr-dict `:` type($matrix) `into` type($res)"),
    }

    /// The vector 0, 1, 2 and so on.
    op StepVector = "llvm.intr.stepvector" {
        results { res: INTEGER_VECTOR }
        traits { Pure }
        syntax: format("attr-dict `:` type($res)"),
    }

    /// The even and the odd lanes.
    op VectorDeinterleave2 = "llvm.intr.vector.deinterleave2" {
        operands { vec: VECTOR }
        results { res: TYPE }
        traits { Pure }
    }

    /// A run of lanes.
    op VectorExtract = "llvm.intr.vector.extract" {
        operands { srcvec: VECTOR }
        attributes { pos: I64 }
        results { res: VECTOR }
        traits { Pure }
        syntax: format("$srcvec `[` $pos `]` attr-dict `:` type($res) `from` type($srcvec)"),
        verify: verify::vector_extract,
    }

    /// Replaces a run of lanes.
    op VectorInsert = "llvm.intr.vector.insert" {
        operands { dstvec: VECTOR, srcvec: VECTOR }
        attributes { pos: I64 }
        inferred results { res: VECTOR }
        traits { Pure }
        rules { same_type(&["dstvec", "res"]) }
        syntax: format("$srcvec `,` $dstvec `[` $pos `]` attr-dict `:` type($srcvec) `into` type($res)"),
        verify: verify::vector_insert,
    }

    /// Takes lanes from two vectors in turn.
    op VectorInterleave2 = "llvm.intr.vector.interleave2" {
        operands { vec1: VECTOR, vec2: VECTOR }
        results { res: TYPE }
        traits { Pure }
        rules { same_type(&["vec1", "vec2"]) }
        verify: verify::interleave,
    }

    family {
        operands { r#in: INTEGER_VECTOR }
        results { res: TYPE }
        traits { Pure, SameOperandsAndResultElementType }
    } for {
        /// The sum of all lanes.
        op VectorReduceAdd = "llvm.intr.vector.reduce.add";
        /// The bitwise and of all lanes.
        op VectorReduceAnd = "llvm.intr.vector.reduce.and";
        /// The product of all lanes.
        op VectorReduceMul = "llvm.intr.vector.reduce.mul";
        /// The bitwise or of all lanes.
        op VectorReduceOr = "llvm.intr.vector.reduce.or";
        /// The signed maximum of all lanes.
        op VectorReduceSmax = "llvm.intr.vector.reduce.smax";
        /// The signed minimum of all lanes.
        op VectorReduceSmin = "llvm.intr.vector.reduce.smin";
        /// The unsigned maximum of all lanes.
        op VectorReduceUmax = "llvm.intr.vector.reduce.umax";
        /// The unsigned minimum of all lanes.
        op VectorReduceUmin = "llvm.intr.vector.reduce.umin";
        /// The exclusive or of all lanes.
        op VectorReduceXor = "llvm.intr.vector.reduce.xor";
    }

    family {
        operands { start_value: FLOAT, input: FLOAT_VECTOR }
        attributes { fastmath_flags as "fastmathFlags": FastmathFlags = FastmathFlags::NONE }
        results { res: TYPE }
        traits { Pure, SameOperandsAndResultElementType }
    } for {
        /// The float sum of all lanes.
        op VectorReduceFadd = "llvm.intr.vector.reduce.fadd";
        /// The float product of all lanes.
        op VectorReduceFmul = "llvm.intr.vector.reduce.fmul";
    }

    family {
        operands { r#in: FLOAT_VECTOR }
        attributes { fastmath_flags as "fastmathFlags": FastmathFlags = FastmathFlags::NONE }
        results { res: TYPE }
        traits { Pure, SameOperandsAndResultElementType }
        syntax: format("`(` operands `)` attr-dict `:` functional-type(operands, results)"),
    } for {
        /// The float maximum of all lanes.
        op VectorReduceFmax = "llvm.intr.vector.reduce.fmax";
        /// The greatest lane, or NaN if any is.
        op VectorReduceFmaximum = "llvm.intr.vector.reduce.fmaximum";
        /// The float minimum of all lanes.
        op VectorReduceFmin = "llvm.intr.vector.reduce.fmin";
        /// The least lane, or NaN if any is.
        op VectorReduceFminimum = "llvm.intr.vector.reduce.fminimum";
    }

    /// The factor in scalable vectors.
    op Vscale = "llvm.intr.vscale" {
        results { res: TYPE }
    }
}
