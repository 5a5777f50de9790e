//! MLIR in pure Rust: read, verify, transform, print and run it, with no LLVM.
//!
//! ```
//! use marlstone::{ir::Arena, parser};
//!
//! let context = marlstone::context();
//! let mut ir = Arena::new(&context);
//! let module = parser::parse_module(&mut ir, "module @empty {}")?;
//! module.verify(&ir)?;
//! assert_eq!(parser::print(module, &ir).to_string(), "module @empty {\n}\n");
//! # Ok::<(), marlstone::ir::Diagnostic>(())
//! ```
//!
//! | To | Start at |
//! | --- | --- |
//! | read and print text | [`parser::parse_module`], [`parser::print()`] |
//! | build IR | [`ir::Builder`], and the `builder` of any operation in [`dialects`] |
//! | declare a dialect | [`ir::dialect!`], [`ir::operations!`], [`parser::types!`] |
//! | transform IR | [`ir::rewrite`], [`ir::conversion`], [`ir::pass::PassManager`], [`passes`], `lowering`, `transforms` |
//! | keep its weights in a file | `weights` |
//! | run it | `codegen::cpu`, `codegen::gpu`, `codegen::wasm` |
//!
//! Each dialect is the cargo feature of its name, and the back ends are `cpu`, `wgpu` and `wasm`. All are on by default.

#[cfg(feature = "cli")]
pub mod cli;
pub mod dialects;
#[cfg(feature = "opt")]
#[doc(hidden)]
pub mod editor;
#[cfg(feature = "opt")]
#[doc(hidden)]
pub mod opt;
#[cfg(feature = "weights")]
pub mod weights;

#[cfg(any(feature = "cpu", feature = "wasm", feature = "wgpu"))]
pub use marlstone_codegen as codegen;
pub use marlstone_ir as ir;
#[cfg(feature = "lowering")]
pub use marlstone_lowering as lowering;
pub use marlstone_parser as parser;
pub use marlstone_passes as passes;
#[cfg(feature = "transforms")]
pub use marlstone_transforms as transforms;

/// A context with the passes, and every dialect that the cargo features select.
pub fn context() -> ir::Context {
    let context = ir::Context::new();
    dialects::ALL.iter().for_each(|dialect| context.register_unchecked(dialect));
    context.register_passes(passes::ALL);
    #[cfg(feature = "lowering")]
    {
        context.register_passes(lowering::ALL);
        lowering::attach_interfaces(&context);
    }
    #[cfg(feature = "transforms")]
    transforms::FAMILIES.iter().for_each(|family| context.register_passes(family));
    context
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(all(doctest, feature = "lowering"))]
#[doc = include_str!("../docs/emitting.md")]
struct EmittingPage;

#[cfg(all(doctest, feature = "cpu", feature = "wgpu"))]
#[doc = include_str!("../docs/library.md")]
struct LibraryPage;
