//! The native half of the Python package. `marlstone/` wraps it in the API that users see, and `_native.pyi` has its types.
//!
//! An array crosses as its bytes, with its element type and shape beside them, since NumPy has no type for `bf16`.

mod arrays;
mod errors;
mod executable;
mod sources;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        executable::{Executable, compile},
        sources::{opt, split_weights},
    };
}
