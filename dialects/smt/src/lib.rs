//! The `smt` dialect: formulas and commands for a solver of satisfiability modulo theories.

#![forbid(unsafe_code)]

mod operations;
mod syntax;
mod types;
mod verify;

pub use operations::*;
pub use types::*;

marlstone_ir::dialect! {
    /// Formulas and commands for a solver of satisfiability modulo theories.
    Smt = "smt" {
        operations { smt_operations }
        types { BitVectorType, BooleanType, FuncType, IntType, SmtArrayType, SortType }
        attributes { BitsAttribute }
    }
}
