//! The hardware's own approximations of functions.

use marlstone_llvm::constraints::*;
use marlstone_parser::prelude::*;

operations! {
    group rocdl_math_operations;

    /// The middle one of three floats.
    op FMed3 = "rocdl.fmed3" {
        operands { src0: FLOATS, src1: FLOATS, src2: FLOATS }
        inferred results { res: FLOATS }
        traits { Pure }
        rules { same_type(&["res", "src0", "src1", "src2"]) }
        syntax: format("$src0 `,` $src1 `,` $src2 attr-dict `:` type($res)"),
    }

    family {
        operands { arg: FLOAT }
        results { res: FLOAT }
        traits { Pure }
        syntax: format("$arg type($arg) attr-dict `->` type($res)"),
    } for {
        /// The hyperbolic tangent.
        op Tanh = "rocdl.tanh";
        /// The sine.
        op Sin = "rocdl.sin";
        /// The cosine.
        op Cos = "rocdl.cos";
        /// The reciprocal.
        op Rcp = "rocdl.rcp";
        /// The natural exponential.
        op Exp = "rocdl.exp";
        /// Two to a power.
        op Exp2 = "rocdl.exp2";
        /// The hardware's logarithm.
        op Log = "rocdl.log";
        /// The square root.
        op Sqrt = "rocdl.sqrt";
    }
}
