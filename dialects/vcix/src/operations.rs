//! The dialect's operations.

use marlstone_parser::prelude::*;

use crate::constraints::*;

operations! {
    group vcix_operations;

    /// Runs the coprocessor's instruction `opcode` on the first `vl` lanes of a vector and a constant.
    op BinaryImmediate = "vcix.v.iv" {
        operands { vs2: VECTOR, vl?: LENGTH }
        attributes { opcode: Immediate, imm: Immediate }
        results { res: VECTOR }
    }

    /// Runs the coprocessor's instruction `opcode` on the first `vl` lanes of a vector and a second operand.
    op Binary = "vcix.v.sv" {
        operands { vs2: VECTOR, op: VECTOR_OR_SCALAR, vl?: LENGTH }
        attributes { opcode: Immediate }
        results { res: VECTOR }
    }
}
