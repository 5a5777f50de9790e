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
mod threads;

use marlstone_ir::{Arena, Result, builtin::ModuleOperation, ensure, pass::PassOptions};
use marlstone_lowering::{Stage, Target};

use crate::translate::{Host, Program, Settings};

const MOST_THREADS: u32 = 1024;

/// How to compile. The defaults: every public function, on one thread, with all checks.
#[derive(Clone, Debug, Default)]
pub struct Options {
    entries: Vec<String>,
    passes: Vec<(Stage, PassOptions)>,
    is_unchecked: bool,
    has_relaxed_simd: bool,
    threads: u32,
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

    /// Uses the multiply-add of relaxed SIMD, which not every engine has. The engine then decides whether a sum of products,
    /// or a `math.fma`, rounds once or twice.
    #[must_use]
    pub fn relaxed_simd(mut self) -> Self {
        self.has_relaxed_simd = true;
        self
    }

    /// Shares loops among this many threads, the caller's included. With more than one, the module needs a shared memory,
    /// and has version 2 of the interface. Its checks must stay, since a trap on a helper would leave the caller waiting.
    #[must_use]
    pub fn threads(mut self, count: u32) -> Self {
        self.threads = count;
        self
    }

    fn settings(&self) -> Settings<'_> {
        let mut target = Target::WASM;
        target.has_fma = self.has_relaxed_simd;
        target.threads = self.threads.max(1);
        Settings {
            level: marlstone_lowering::OptimizationLevel::default(),
            has_libraries: false,
            host: Host::Wasm,
            target,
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
    ensure!(options.threads <= MOST_THREADS, "a module can have at most {MOST_THREADS} threads");
    ensure!(options.threads <= 1 || !options.is_unchecked, "a module with threads must keep its checks");
    let program = Program::lower(module, ir, options.settings())?;
    let mut symbols = symbols::Symbols::default();
    let translated = program.translate(&mut symbols, &mut |_, _, _| false)?;
    let entries: Vec<_> = program.signatures()?.into_iter().zip(translated.entries.iter().copied()).collect();
    link::link(symbols, &translated, &entries, program.is_recursive(), &options.settings().target)
}

/// The module as it is just before encoding, or with `each_step`, after every step of the pipeline.
pub fn emit_mlir(module: ModuleOperation, ir: &Arena, options: &Options, each_step: bool) -> Result<String> {
    Program::print(module, ir, options.settings(), each_step)
}
