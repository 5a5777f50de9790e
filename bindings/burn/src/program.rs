//! Compiling a graph, and calling the result.

use std::{borrow::Cow, fmt};

use burn_tensor::TensorData;
#[cfg(feature = "cpu")]
use marlstone::codegen::cpu;
#[cfg(feature = "wgpu")]
use marlstone::codegen::gpu;
use marlstone::{
    codegen::{ElementType, Tensor, TensorView},
    ir::{self, Arena, Diagnostic, FloatFormat, builtin::ModuleOperation},
    lowering::build::Element,
};

use crate::{
    Error, Graph, Options, Port, Result, Translation,
    data::element_of,
    error::names_of,
    translate::{ENTRY, operation_at, translate},
};

/// What a graph is compiled for.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "there is one for a compilation, and a box would burden its caller")]
pub enum Target {
    /// This machine's processor.
    #[cfg(feature = "cpu")]
    Cpu(cpu::Options),
    /// The adapter that the options pick.
    #[cfg(feature = "wgpu")]
    Gpu(gpu::Options),
    /// The same on an open device, which programs can share.
    #[cfg(feature = "wgpu")]
    Device(gpu::Device),
}

impl Target {
    /// All of this machine's cores.
    #[cfg(feature = "cpu")]
    pub fn cpu() -> Self {
        Self::Cpu(cpu::Options::new())
    }

    /// This machine's best adapter.
    #[cfg(feature = "wgpu")]
    pub fn gpu() -> Self {
        Self::Gpu(gpu::Options::new())
    }
}

enum Executable {
    #[cfg(feature = "cpu")]
    Cpu(Box<cpu::Executable>),
    #[cfg(feature = "wgpu")]
    Gpu(Box<gpu::Executable>),
}

/// A compiled graph. It can be run any number of times, from any threads.
pub struct Program {
    executable: Executable,
    options: Options,
    inputs: Vec<Port>,
    outputs: Vec<Port>,
    /// Those that are arguments.
    weights: Vec<Tensor>,
    /// Of the graph's operations, for the errors of a call.
    names: Vec<String>,
}

/// Translates a graph and compiles it.
pub fn compile(graph: &Graph, target: &Target, options: &Options) -> Result<Program> {
    match target {
        #[cfg(feature = "cpu")]
        Target::Cpu(choice) => Program::new(graph, options.clone(), |module, ir| {
            Ok(Executable::Cpu(cpu::compile(module, ir, choice)?.into()))
        }),
        #[cfg(feature = "wgpu")]
        Target::Gpu(choice) => compile(graph, &Target::Device(pollster::block_on(gpu::Device::open(choice))?), options),
        #[cfg(feature = "wgpu")]
        Target::Device(device) => Program::new(graph, options.clone(), |module, ir| {
            let plan = gpu::plan(module, ir, &gpu::Options::new().device(device))?;
            Ok(Executable::Gpu(pollster::block_on(gpu::Executable::load(plan, device))?.into()))
        }),
    }
}

fn locate(fault: Diagnostic, names: &[String]) -> Error {
    match fault.position().and_then(operation_at).and_then(|index| Some((index, names.get(index)?))) {
        Some((index, name)) => Error::at(index, name, &fault),
        None => fault.into(),
    }
}

impl Program {
    fn new(
        graph: &Graph,
        options: Options,
        compile: impl FnOnce(ModuleOperation, &Arena) -> ir::Result<Executable>,
    ) -> Result<Self> {
        let context = marlstone::context();
        let mut ir = Arena::new(&context);
        let Translation { module, inputs, weights, outputs } = translate(graph, &mut ir, &options)?;
        let names = names_of(graph);
        let executable = compile(module, &ir).map_err(|fault| locate(fault, &names))?;
        let weight = |port: &Port| Argument::new(port, &graph.weights()[&port.id], &options)?.view().to_tensor();
        let weights = weights.iter().map(weight).collect::<ir::Result<_>>()?;
        Ok(Self { executable, options, inputs, outputs, weights, names })
    }

    /// What [`Self::run`] takes.
    pub fn inputs(&self) -> &[Port] {
        &self.inputs
    }

    /// What [`Self::run`] returns.
    pub fn outputs(&self) -> &[Port] {
        &self.outputs
    }

    /// Computes the outputs. An index out of range or a division of integers by zero is an error.
    pub fn run(&self, inputs: &[TensorData]) -> Result<Vec<TensorData>> {
        if inputs.len() != self.inputs.len() {
            return Err(Error::new(format_args!("the graph takes {} inputs, not {}", self.inputs.len(), inputs.len())));
        }
        let argument = |(index, (port, data))| {
            Argument::new(port, data, &self.options).map_err(|fault| fault.about(format_args!("input {index}")))
        };
        let arguments = self.inputs.iter().zip(inputs).enumerate().map(argument).collect::<ir::Result<Vec<_>>>()?;
        let views = arguments.iter().map(Argument::view).chain(self.weights.iter().map(Tensor::view));
        let results = match &self.executable {
            #[cfg(feature = "cpu")]
            Executable::Cpu(executable) => executable.function(ENTRY)?.call(views),
            #[cfg(feature = "wgpu")]
            Executable::Gpu(executable) => executable.function(ENTRY)?.call(views),
        };
        let results = results.map_err(|fault| locate(fault, &self.names))?;
        let output = |(port, result): (&Port, Tensor)| {
            Ok(port.decode(result.view().bytes(), element_of(port.dtype, &self.options)?)?)
        };
        self.outputs.iter().zip(results).map(output).collect()
    }
}

impl fmt::Debug for Program {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter
            .debug_struct("Program")
            .field("inputs", &self.inputs)
            .field("outputs", &self.outputs)
            .finish_non_exhaustive()
    }
}

/// Data is used where it lies, if it has the right type and alignment.
enum Argument<'d> {
    Borrowed(TensorView<'d>),
    Owned(Tensor),
}

impl<'d> Argument<'d> {
    fn new(port: &Port, data: &'d TensorData, options: &Options) -> ir::Result<Self> {
        let element = element_of(port.dtype, options)?;
        let (shape, bytes) = (&data.shape()[..], port.encode(data, element)?);
        if element == Element::BOOL {
            return Tensor::new(shape, &bytes.iter().map(|&byte| byte != 0).collect::<Vec<_>>()).map(Self::Owned);
        }
        let stored = match (element, element.bits()) {
            (Element::Float(FloatFormat::F16), _) => ElementType::F16,
            (Element::Float(FloatFormat::BF16), _) => ElementType::BF16,
            (Element::Float(_), 32) => ElementType::F32,
            (Element::Float(_), _) => ElementType::F64,
            (_, 8) => ElementType::I8,
            (_, 16) => ElementType::I16,
            (_, 32) => ElementType::I32,
            _ => ElementType::I64,
        };
        if let Cow::Borrowed(bytes) = bytes
            && let Ok(view) = TensorView::from_bytes(stored, shape, bytes)
        {
            return Ok(Self::Borrowed(view));
        }
        Tensor::from_bytes(stored, shape, &bytes).map(Self::Owned)
    }

    fn view(&self) -> TensorView<'_> {
        match self {
            Self::Borrowed(view) => *view,
            Self::Owned(tensor) => tensor.view(),
        }
    }
}
