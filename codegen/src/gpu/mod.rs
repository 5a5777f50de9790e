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

mod analysis;
mod launch;
mod number;
mod operator;
mod plan;
mod planner;
mod runtime;
mod wgsl;

use std::{
    fmt::Write,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    path::Path,
};

use marlstone_ir::{Arena, Diagnostic, Result, builtin::ModuleOperation, pass::PassOptions};
use marlstone_lowering::{Donation, Pipeline, Stage, Target, WorkgroupLimits};
pub use plan::Plan;
pub use runtime::{Adapter, Device, DeviceArgument, DeviceTensor, Executable, Function};
/// The version of wgpu that a shared device must be of.
#[cfg(feature = "wgpu-interop")]
pub use wgpu;

pub use crate::profile::{KernelProfile, Profile};

use crate::pipeline::{Buffered, Observe};

/// How to compile. The defaults: every public function, for the fastest adapter, with all that it offers.
#[derive(Clone, Debug, Default)]
pub struct Options {
    entries: Vec<String>,
    donations: Vec<(String, Donation)>,
    passes: Vec<(Stage, PassOptions)>,
    adapter: Option<String>,
    is_portable: bool,
    is_profiled: bool,
    /// Without them, a plan keeps to those of every adapter.
    limits: Option<WorkgroupLimits>,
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

    /// Makes an argument that comes as `&mut Tensor` hold a result after the call, as on the CPU. Both must be tensors of one type.
    #[must_use]
    pub fn donate(mut self, function: impl Into<String>, argument: usize, result: usize) -> Self {
        self.donations.push((function.into(), Donation { argument, result }));
        self
    }

    /// Adds a step of your own at the end of a stage of the pipeline, such as the lowering of your dialect.
    #[must_use]
    pub fn pass(mut self, stage: Stage, pass: impl Into<PassOptions>) -> Self {
        self.passes.push((stage, pass.into()));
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

    /// Lets [`plan`] use all of a device's workgroup memory, and its matrix unit. [`compile`] does that by itself.
    #[must_use]
    pub fn device(mut self, device: &Device) -> Self {
        self.limits = Some(device.workgroup_limits());
        self
    }

    /// Times each dispatch by the device's clock, for [`Executable::take_profile`].
    #[must_use]
    pub fn profile(mut self) -> Self {
        self.is_profiled = true;
        self
    }
}

/// Verifies and compiles a module, which stays as it is, and opens a device for it.
///
/// To share a device, or where blocking is not allowed, use [`plan`], [`Device::open`] and [`Executable::load`].
pub fn compile(module: ModuleOperation, ir: &Arena, options: &Options) -> Result<Executable> {
    let device = pollster::block_on(Device::open(options));
    // A fault of the module is reported even where there is no adapter.
    let plan = plan(module, ir, &device.iter().fold(options.clone(), Options::device))?;
    pollster::block_on(Executable::load(plan, &device?))
}

/// Verifies a module and turns it into shaders and the steps that dispatch them. It needs no adapter.
pub fn plan(module: ModuleOperation, ir: &Arena, options: &Options) -> Result<Plan> {
    let (program, remarks) = lower(module, ir, options, &mut |_, _, _| {})?;
    let plan = Plan { remarks, is_profiled: options.is_profiled, ..planner::plan(&program)? };
    if let Some(folder) = std::env::var_os("MARLSTONE_KEEP_SHADERS") {
        keep_shaders(&plan, folder.as_ref())
            .map_err(|fault| Diagnostic::error(format_args!("cannot keep shaders in {}: {fault}", folder.display())))?;
    }
    Ok(plan)
}

/// Each is named by its text, so that any number of processes can fill one folder.
fn keep_shaders(plan: &Plan, folder: &Path) -> std::io::Result<()> {
    std::fs::create_dir_all(folder)?;
    for (name, text) in plan.shaders() {
        let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(&text);
        std::fs::write(folder.join(format!("{name}_{hash:016x}.wgsl")), text)?;
    }
    Ok(())
}

/// The module as it is just before it becomes a plan, or with `each_step`, after every step of the pipeline.
pub fn emit_mlir(module: ModuleOperation, ir: &Arena, options: &Options, each_step: bool) -> Result<String> {
    let mut text = String::new();
    let (program, _) = lower(module, ir, options, &mut |step, module, ir| {
        if each_step {
            _ = write!(text, "// ----- after {step}\n{}", marlstone_parser::print(module, ir));
        }
    })?;
    Ok(if each_step { text } else { marlstone_parser::print(program.module, &program.ir).to_string() })
}

/// Also gives the pipeline's warnings and remarks, which it reports to the source's arena too.
fn lower<'c>(
    module: ModuleOperation,
    ir: &Arena<'c>,
    options: &Options,
    observe: Observe,
) -> Result<(Buffered<'c>, Vec<Diagnostic>)> {
    let mut target = Target::GPU;
    target.workgroups = options.limits.or(target.workgroups);
    let mut pipeline = Pipeline::new(&target);
    for (stage, pass) in &options.passes {
        pipeline.add(*stage, pass.clone());
    }
    let mut program = Buffered::copy_of(module, ir, &options.entries)?;
    program.optimize_tensors(&pipeline, observe)?;
    program.find_donations(&options.donations)?;
    program.bufferize(&pipeline, observe)?;
    program.lower_loops(&pipeline, observe)?;
    let remarks = program.ir.take_diagnostics();
    for remark in &remarks {
        ir.report(remark.clone());
    }
    program.module.verify(&program.ir).map_err(|fault| fault.about("after lowering:"))?;
    Ok((program, remarks))
}

/// The adapters of this machine, the preferred one first. [`Adapter::all`] is the form that does not block.
pub fn adapters() -> Vec<Adapter> {
    pollster::block_on(Adapter::all())
}

fn unsupported() -> Diagnostic {
    Diagnostic::unsupported("cannot be compiled for the GPU")
}
