//! Compiled programs, and calls of them.

use marlstone::{
    codegen::{self, Argument, Output, Parameter, Signature, Tensor, cpu, gpu},
    ir::{Arena, Result, bail},
};
use pyo3::prelude::*;

use crate::{
    arrays::{Array, Borrowed, Returned},
    errors::raised,
    sources::{Program, WeightsFile},
};

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Settings {
    target: String,
    entries: Vec<String>,
    threads: usize,
    /// The function, the argument and the result of each.
    donations: Vec<(String, usize, usize)>,
}

#[pyclass(frozen, module = "marlstone._native")]
pub struct Executable {
    backend: Backend,
    /// The function to call when none is named.
    default_entry: Result<String>,
}

enum Backend {
    Cpu(cpu::Executable),
    Gpu(Box<gpu::Executable>),
}

/// The type as the source wrote it, the name of its elements' type, and its shape.
type Described = (String, &'static str, Option<Vec<Option<usize>>>);

/// The name, each argument with whether it may change, and each result with the argument that is donated to it.
type DescribedFunction = (String, Vec<(Described, bool)>, Vec<(Described, Option<usize>)>);

/// The source and its IR are freed when this returns.
#[pyfunction]
pub fn compile(
    python: Python,
    program: Program,
    weights: Option<WeightsFile>,
    settings: Settings,
) -> PyResult<Executable> {
    let run = || {
        let context = marlstone::context();
        let mut ir = Arena::new(&context);
        let module = program.parse(&mut ir)?;
        if let Some(weights) = weights {
            weights.open()?.supply(module, &ir)?;
        }
        let default_entry = match &settings.entries[..] {
            [only] => Ok(only.clone()),
            _ => codegen::default_entry(module, &ir),
        };
        let backend = match settings.target.as_str() {
            "cpu" => Backend::Cpu(cpu::compile(module, &ir, &settings.for_cpu())?),
            "gpu" => Backend::Gpu(gpu::compile(module, &ir, &settings.for_gpu())?.into()),
            other => bail!("the target must be \"cpu\" or \"gpu\", not {other:?}"),
        };
        Ok(Executable { backend, default_entry })
    };
    python.detach(run).map_err(raised)
}

impl Settings {
    fn for_cpu(&self) -> cpu::Options {
        let mut options = self.entries.iter().fold(cpu::Options::new(), cpu::Options::entry).threads(self.threads);
        for (function, argument, result) in &self.donations {
            options = options.donate(function, *argument, *result);
        }
        options
    }

    fn for_gpu(&self) -> gpu::Options {
        let mut options = self.entries.iter().fold(gpu::Options::new(), gpu::Options::entry);
        for (function, argument, result) in &self.donations {
            options = options.donate(function, *argument, *result);
        }
        options
    }
}

#[pymethods]
impl Executable {
    fn default_entry(&self) -> PyResult<String> {
        self.default_entry.clone().map_err(raised)
    }

    fn signatures(&self) -> Vec<DescribedFunction> {
        match &self.backend {
            Backend::Cpu(executable) => executable.signatures().map(describe).collect(),
            Backend::Gpu(executable) => executable.signatures().map(describe).collect(),
        }
    }

    fn instantiate(&self, python: Python) -> PyResult<Self> {
        let backend = python.detach(|| match &self.backend {
            Backend::Cpu(executable) => executable.instantiate().map(Backend::Cpu),
            Backend::Gpu(executable) => executable.instantiate().map(Box::new).map(Backend::Gpu),
        });
        Ok(Self { backend: backend.map_err(raised)?, default_entry: self.default_entry.clone() })
    }

    /// Each of the `outputs` is an array to fill, or whether the result is wanted as a new one.
    fn call(
        &self,
        python: Python,
        name: &str,
        arguments: Vec<Array>,
        outputs: Vec<Wanted>,
    ) -> PyResult<Vec<Option<Returned>>> {
        let mut arguments: Vec<Borrowed> = arguments.into_iter().map(Array::borrow).collect::<PyResult<_>>()?;
        let arguments: Vec<Argument> = arguments.iter_mut().map(Borrowed::argument).collect::<PyResult<_>>()?;
        let mut places: Vec<Place> = outputs.into_iter().map(Wanted::place).collect::<PyResult<_>>()?;
        let mut outputs: Vec<Output> = places.iter_mut().map(Place::output).collect::<PyResult<_>>()?;
        let run = || match &self.backend {
            Backend::Cpu(executable) => executable.function(name)?.call_into(arguments, &mut outputs),
            Backend::Gpu(executable) => executable.function(name)?.call_into(arguments, &mut outputs),
        };
        python.detach(run).map_err(raised)?;
        Ok(places.into_iter().map(Place::returned).collect())
    }
}

#[derive(FromPyObject)]
enum Wanted<'py> {
    New(bool),
    In(Array<'py>),
}

enum Place<'py> {
    New(Tensor),
    In(Borrowed<'py>),
    Nowhere,
}

impl<'py> Wanted<'py> {
    fn place(self) -> PyResult<Place<'py>> {
        match self {
            Self::New(true) => Ok(Place::New(Tensor::scalar(false))),
            Self::New(false) => Ok(Place::Nowhere),
            Self::In(array) => array.borrow().map(Place::In),
        }
    }
}

impl Place<'_> {
    fn output(&mut self) -> PyResult<Output<'_>> {
        match self {
            Self::New(tensor) => Ok(Output::Replace(tensor)),
            Self::In(array) => array.view_mut().map(Output::Fill),
            Self::Nowhere => Ok(Output::Discard),
        }
    }

    fn returned(self) -> Option<Returned> {
        let Self::New(tensor) = self else { return None };
        Some(Returned(tensor))
    }
}

fn describe(signature: &Signature) -> DescribedFunction {
    let described = |parameter: &Parameter| (parameter.to_string(), parameter.element_type().name(), parameter.shape());
    let arguments = signature.arguments().iter().enumerate();
    let results = signature.results().iter().enumerate();
    (
        signature.name().to_owned(),
        arguments.map(|(index, parameter)| (described(parameter), signature.may_change(index))).collect(),
        results.map(|(index, parameter)| (described(parameter), signature.donated_argument(index))).collect(),
    )
}
