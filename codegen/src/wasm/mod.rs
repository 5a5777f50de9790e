//! The WebAssembly back end: the CPU's loops and checks, encoded with 128-bit SIMD.
//!
//! The module brings its own memory and allocator, and describes its functions in a custom section. `docs/wasm.md`
//! specifies that interface, and the npm package's `instantiate` speaks it.
//!
//! ```
//! use marlstone_codegen::wasm;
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
//! let bytes = wasm::compile(module, &ir, &wasm::Options::new())?;
//! assert!(bytes.starts_with(b"\0asm"));
//! # Ok::<(), marlstone_ir::Diagnostic>(())
//! ```

mod builtins;
mod function;
mod link;
mod manifest;
mod memory;
mod symbols;

use marlstone_ir::{Arena, Result, builtin::ModuleOperation, pass::PassOptions};
use marlstone_lowering::{Stage, Target};

use crate::translate::{Host, Program, Settings};

/// How to compile. The defaults: every public function, with all checks.
#[derive(Clone, Debug, Default)]
pub struct Options {
    entries: Vec<String>,
    passes: Vec<(Stage, PassOptions)>,
    is_unchecked: bool,
}

impl Options {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Exports this function. Once any is named, only those named and what they call are compiled.
    #[must_use]
    pub fn entry(mut self, name: impl Into<String>) -> Self {
        self.entries.push(name.into());
        self
    }

    /// Adds a step of your own at the end of a stage of the pipeline, such as the lowering of your dialect.
    #[must_use]
    pub fn pass(mut self, stage: Stage, pass: impl Into<PassOptions>) -> Self {
        self.passes.push((stage, pass.into()));
        self
    }

    /// Leaves out the checks of indices, shapes and divisors. A faulty program may then trap or give wrong results, but
    /// stays inside its module's memory.
    #[must_use]
    pub fn unchecked(mut self) -> Self {
        self.is_unchecked = true;
        self
    }

    fn settings(&self) -> Settings<'_> {
        Settings {
            level: marlstone_lowering::OptimizationLevel::default(),
            has_libraries: false,
            host: Host::Wasm,
            target: Target::WASM,
            wide: None,
            entries: &self.entries,
            donations: &[],
            passes: &self.passes,
            is_checked: !self.is_unchecked,
            is_profiled: false,
            host_functions: None,
        }
    }
}

/// Verifies a module, which stays as it is, and gives the bytes of a `.wasm` file.
pub fn compile(module: ModuleOperation, ir: &Arena, options: &Options) -> Result<Vec<u8>> {
    let program = Program::lower(module, ir, options.settings())?;
    let mut symbols = symbols::Symbols::default();
    let translated = program.translate(&mut symbols, &mut |_, _, _| false)?;
    let entries: Vec<_> = program.signatures()?.into_iter().zip(translated.entries.iter().copied()).collect();
    link::link(symbols, &translated, &entries, program.is_recursive())
}

/// The module as it is just before encoding, or with `each_step`, after every step of the pipeline.
pub fn emit_mlir(module: ModuleOperation, ir: &Arena, options: &Options, each_step: bool) -> Result<String> {
    Program::print(module, ir, options.settings(), each_step)
}
