//! The CPU back end: Cranelift for the host's instruction set, and our own emitter for AVX2 and AVX-512.
//!
//! ```
//! use marlstone_codegen::{Tensor, cpu};
//! use marlstone_ir::{Arena, Context};
//!
//! let context = Context::new();
//! [&marlstone_func::DIALECT, &marlstone_arith::DIALECT].map(|dialect| context.register(dialect));
//! let mut ir = Arena::new(&context);
//! let source = "func.func @double(%x: tensor<?xf32>) -> tensor<?xf32> {
//!     %y = arith.addf %x, %x : tensor<?xf32>
//!     return %y : tensor<?xf32>
//! }";
//! let module = marlstone_parser::parse_module(&mut ir, source)?;
//!
//! let executable = cpu::compile(module, &ir, &cpu::Options::new())?;
//! let input = Tensor::new(&[3], &[1.0_f32, 2.0, 3.0])?;
//! let results = executable.function("double")?.call([&input])?;
//! assert_eq!(results[0].as_slice::<f32>()?, [2.0, 4.0, 6.0]);
//! # Ok::<(), marlstone_ir::Diagnostic>(())
//! ```

mod boundary;
mod code;
mod compile;
mod constants;
mod engine;
mod executable;
mod frames;
mod function;
mod globals;
mod invocation;
mod linker;
mod llvm_entries;
mod machine;
mod object;
mod options;
mod profile;
mod runtime;
mod state;
mod x86;

pub use compile::{compile, emit_assembly, emit_clif, emit_mlir};
pub use engine::Engine;
pub use executable::Executable;
pub use function::Function;
pub use object::emit_object;
pub use options::Options;

pub use crate::profile::{KernelProfile, Profile};
