//! The `wasmssa` dialect: WebAssembly with SSA values in place of its stack.

#![forbid(unsafe_code)]

mod numeric;
mod structure;
mod syntax;
mod types;
mod verify;

pub use numeric::*;
pub use structure::*;
pub use types::*;

marlstone_ir::dialect! {
    /// WebAssembly with SSA values in place of its stack.
    WasmSsa = "wasmssa" {
        operations { wasmssa_structure_operations, wasmssa_numeric_operations }
        types { ExternRef, FuncRef, Limit, LocalRef, Table }
    }
}
