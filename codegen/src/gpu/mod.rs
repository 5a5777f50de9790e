//! The GPU back end: WGSL compute shaders on wgpu, and a plan that the host follows to dispatch them.
//!
//! ```no_run
//! use marlstone_codegen::{Tensor, gpu};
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
//! let executable = gpu::compile(module, &ir, &gpu::Options::new())?;
//! let input = Tensor::new(&[3], &[1.0_f32, 2.0, 3.0])?;
//! let results = executable.function("double")?.call([&input])?;
//! assert_eq!(results[0].as_slice::<f32>()?, [2.0, 4.0, 6.0]);
//! # Ok::<(), marlstone_ir::Diagnostic>(())
//! ```

mod nest;
mod number;
mod operator;
mod plan;
mod planner;
mod prepare;
mod runtime;
mod wgsl;

use marlstone_ir::{Arena, Result, builtin::ModuleOperation};
use marlstone_lowering::{Pipeline, Target};
pub use plan::Plan;
pub use runtime::{Adapter, Device, Executable, Function};

use crate::pipeline::Buffered;

/// How to compile. The defaults: every public function, for the fastest adapter, with all that it offers.
#[derive(Clone, Debug, Default)]
pub struct Options {
    entries: Vec<String>,
    adapter: Option<String>,
    is_portable: bool,
}

impl Options {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes this function callable. Once any is named, only those named and what they call are compiled.
    #[must_use]
    pub fn entry(mut self, name: impl Into<String>) -> Self {
        self.entries.push(name.into());
        self
    }

    /// Picks an adapter whose name contains this text, in either case.
    #[must_use]
    pub fn adapter(mut self, name: impl Into<String>) -> Self {
        self.adapter = Some(name.into());
        self
    }

    /// Keeps to the features and limits that every WebGPU adapter has.
    #[must_use]
    pub fn portable(mut self) -> Self {
        self.is_portable = true;
        self
    }
}

/// Verifies and compiles a module, which stays as it is, and opens a device for it.
///
/// To share a device, or where blocking is not allowed, use [`plan`], [`Device::open`] and [`Executable::load`].
pub fn compile(module: ModuleOperation, ir: &Arena, options: &Options) -> Result<Executable> {
    let plan = plan(module, ir, options)?;
    pollster::block_on(async { Executable::load(plan, &Device::open(options).await?).await })
}

/// Verifies a module and turns it into shaders and the steps that dispatch them. It needs no adapter.
pub fn plan(module: ModuleOperation, ir: &Arena, options: &Options) -> Result<Plan> {
    let pipeline = Pipeline::new(&Target::GPU);
    let mut program = Buffered::new(module, ir, &options.entries, &pipeline, &mut |_, _, _| {})?;
    program.lower_loops(&pipeline, &mut |_, _, _| {})?;
    prepare::prepare(*program.module, &mut program.ir);
    program.module.verify(&program.ir).map_err(|fault| fault.about("after lowering:"))?;
    planner::plan(&program)
}

/// The adapters of this machine, the preferred one first. [`Adapter::all`] is the form that does not block.
pub fn adapters() -> Vec<Adapter> {
    pollster::block_on(Adapter::all())
}
