//! The dialect's operations.

use marlstone_parser::prelude::*;

use crate::{constraints::*, verify};

operations! {
    group arm_neon_operations;

    /// Multiplies signed lanes into lanes of twice the width.
    op Smull = "arm_neon.intr.smull" {
        operands { a: NARROW, b: NARROW }
        inferred results { res: WIDE }
        traits { Pure }
        rules { same_type(&["a", "b"]), derived("res", "a", widened) }
        syntax: format("$a `,` $b attr-dict `:` type($a) `to` type($res)"),
    }

    /// Adds to each lane of `a` the dot product of four signed bytes of `b` and of `c`.
    op Sdot = "arm_neon.intr.sdot" {
        operands { a: SUMS, b: BYTES, c: BYTES }
        inferred results { res: SUMS }
        traits { Pure }
        rules { same_type(&["b", "c"]), same_type(&["a", "res"]), derived("res", "b", quad_sums) }
        syntax: format("$a `,` $b `,` $c attr-dict `:` type($b) `,` type($c) `to` type($res)"),
    }

    /// Adds to each lane of `a` the dot product of one row of `b` and of `c`, four signed bytes each.
    op Sdot2d = "arm_neon.2d.sdot" {
        operands { a: SUMS, b: BYTES, c: BYTES }
        inferred results { res: SUMS }
        traits { Pure }
        rules { same_type(&["b", "c"]), same_type(&["a", "res"]) }
        syntax: format("$a `,` $b `,` $c attr-dict `:` type($b) `,` type($c) `to` type($res)"),
        verify: verify::rows,
    }

    family {
        operands { acc: I32_MATRIX, src1: BYTE_MATRIX, src2: BYTE_MATRIX }
        inferred results { res: I32_MATRIX }
        traits { Pure }
        rules { same_type(&["src1", "src2"]), same_type(&["acc", "res"]) }
        syntax: format("$acc `,` $src1 `,` $src2 attr-dict `:` type($src1) `to` type($res)"),
    } for {
        /// Adds the product of two 2 by 8 matrices of signed bytes, the second transposed, to a 2 by 2 one.
        op Smmla = "arm_neon.intr.smmla";
        /// `arm_neon.intr.smmla` on unsigned bytes.
        op Ummla = "arm_neon.intr.ummla";
        /// `arm_neon.intr.smmla` with unsigned bytes in the first factor.
        op Usmmla = "arm_neon.intr.usmmla";
    }

    /// Adds the product of two 2 by 4 matrices of `bf16`, the second transposed, to a 2 by 2 one.
    op Bfmmla = "arm_neon.intr.bfmmla" {
        operands { acc: F32_MATRIX, src1: BF16_MATRIX, src2: BF16_MATRIX }
        inferred results { res: F32_MATRIX }
        traits { Pure }
        rules { same_type(&["src1", "src2"]), same_type(&["acc", "res"]) }
        syntax: format("$acc `,` $src1 `,` $src2 attr-dict `:` type($src1) `to` type($res)"),
    }
}
