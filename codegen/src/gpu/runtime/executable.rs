//! A plan on a device, and calls of it.

use std::{
    collections::HashMap,
    fmt,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use marlstone_ir::{Diagnostic, Result, bail, ensure};
use wgpu::Features;

use super::{
    Device,
    dispatch::Pipeline,
    interpreter::Datum,
    session::{Pool, Session},
    view::View,
};
use crate::{
    Argument, Output, Parameter, Signature, Tensor, TensorView,
    argument::Given,
    gpu::{
        Plan,
        plan::{Global, Step},
        wgsl::Variant,
    },
    signature::{Entry, Form},
    tensor::{offsets, row_major_strides},
};

/// A compiled module on a device, with one instance of its mutable globals. Any number of threads may call its functions at
/// once, and share those; [`Self::instantiate`] gives another instance.
pub struct Executable {
    pub(super) plan: Arc<Plan>,
    pub(super) device: Device,
    pub(super) globals: Vec<wgpu::Buffer>,
    /// Each is made by the first dispatch that needs it.
    pub(super) pipelines: Arc<Mutex<HashMap<(usize, Variant), Pipeline>>>,
    pool: Arc<Mutex<Pool>>,
}

impl Executable {
    /// Checks that the device has what the plan needs, and uploads its constants.
    pub async fn load(plan: Plan, device: &Device) -> Result<Self> {
        for (step, (name, position)) in plan.functions.iter().flat_map(|it| it.steps.iter().zip(&it.origins)) {
            let Step::Dispatch(dispatch) = step else { continue };
            let kernel = &plan.kernels[dispatch.kernel];
            let needs = [
                (kernel.needs_float64, Features::SHADER_F64, "64-bit floats (SHADER_F64)"),
                (kernel.needs_int64, Features::SHADER_INT64, "64-bit integers (SHADER_INT64)"),
            ];
            if let Some((.., what)) = needs.iter().find(|it| it.0 && !device.device.features().contains(it.1)) {
                let message = format!("'{name}' needs {what}, which this device lacks");
                return Err(Diagnostic::unsupported(message).at(position.clone()));
            }
        }
        let mut globals = Vec::new();
        for global in &plan.globals {
            globals.push(upload(global, device).await?);
        }
        let device = device.clone();
        Ok(Self { plan: Arc::new(plan), device, globals, pipelines: Arc::default(), pool: Arc::default() })
    }

    /// The same shaders and constants, with mutable globals of its own, at their initial values.
    pub fn instantiate(&self) -> Result<Self> {
        pollster::block_on(self.instantiate_async())
    }

    /// As [`Self::instantiate`], for a browser, where nothing may block.
    pub async fn instantiate_async(&self) -> Result<Self> {
        let mut globals = Vec::new();
        for (global, buffer) in self.plan.globals.iter().zip(&self.globals) {
            globals.push(if global.is_mutable { upload(global, &self.device).await? } else { buffer.clone() });
        }
        let (pipelines, pool) = (self.pipelines.clone(), self.pool.clone());
        Ok(Self { plan: self.plan.clone(), device: self.device.clone(), globals, pipelines, pool })
    }

    /// That of each entry.
    pub fn signatures(&self) -> impl Iterator<Item = &Signature> {
        self.plan.entries.iter().map(|entry| &entry.signature)
    }

    /// The entry of that name.
    pub fn function(&self, name: &str) -> Result<Function<'_>> {
        Ok(Function { executable: self, entry: Entry::find(&self.plan.entries, name)? })
    }

    /// Its shaders, steps and remarks.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// Where it runs.
    pub fn device(&self) -> &Device {
        &self.device
    }

    fn pool(&self) -> MutexGuard<'_, Pool> {
        self.pool.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

async fn upload(global: &Global, device: &Device) -> Result<wgpu::Buffer> {
    let buffer = device.storage(global.bytes.len() as u64).await;
    let buffer = buffer.map_err(|error| error.about(format_args!("@{}", global.name)))?;
    device.upload(&buffer, &global.bytes).await?;
    Ok(buffer)
}

impl fmt::Debug for Executable {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let names: Vec<_> = self.plan.entries.iter().map(|entry| entry.signature.name()).collect();
        formatter.debug_struct("Executable").field("entries", &names).finish_non_exhaustive()
    }
}

/// An entry of an [`Executable`].
#[derive(Clone, Copy)]
pub struct Function<'e> {
    executable: &'e Executable,
    entry: &'e Entry,
}

impl<'e> Function<'e> {
    /// Its name, and what it takes and returns.
    pub fn signature(self) -> &'e Signature {
        &self.entry.signature
    }

    /// Uploads the arguments, runs it, and downloads the results.
    pub fn call<'a>(self, arguments: impl IntoIterator<Item = impl Into<Argument<'a>>>) -> Result<Vec<Tensor>> {
        pollster::block_on(self.call_async(arguments))
    }

    /// As [`Self::call`], with an [`Output`] for each result.
    pub fn call_into<'a>(
        self,
        arguments: impl IntoIterator<Item = impl Into<Argument<'a>>>,
        outputs: &mut [Output],
    ) -> Result<()> {
        let signature = self.signature();
        let located = |error: Diagnostic| error.at(signature.position.clone());
        signature.check_outputs(outputs).map_err(located)?;
        for (index, (result, output)) in self.call(arguments)?.into_iter().zip(outputs).enumerate() {
            match output {
                Output::Fill(view) => {
                    signature.check_shape(index, result.shape(), view).map_err(located)?;
                    view.bytes_mut().copy_from_slice(result.view().bytes());
                }
                Output::Replace(tensor) => **tensor = result,
                Output::Discard => {}
            }
        }
        Ok(())
    }

    /// As [`Self::call`], for a browser, where nothing may block. Elsewhere it waits for the device when polled.
    pub async fn call_async<'a>(
        self,
        arguments: impl IntoIterator<Item = impl Into<Argument<'a>>>,
    ) -> Result<Vec<Tensor>> {
        let given = arguments.into_iter().map(|argument| argument.into().0).collect();
        self.run(given, false).await.map(|(results, _)| results)
    }

    /// As [`Self::call`], and gives the time that the dispatches took by the device's clock, without the transfers.
    pub fn call_timed<'a>(
        self,
        arguments: impl IntoIterator<Item = impl Into<Argument<'a>>>,
    ) -> Result<(Vec<Tensor>, Duration)> {
        let has_clock = self.executable.device.device.features().contains(Features::TIMESTAMP_QUERY);
        ensure!(has_clock, "timing needs TIMESTAMP_QUERY, which this device lacks");
        pollster::block_on(self.run(arguments.into_iter().map(|argument| argument.into().0).collect(), true))
    }

    async fn run(self, given: Vec<Given<'_>>, is_timed: bool) -> Result<(Vec<Tensor>, Duration)> {
        let call = async {
            self.signature().check_count(given.len())?;
            let checked = given.into_iter().enumerate().map(|(index, given)| self.signature().checked(index, given));
            let mut given = checked.collect::<Result<Vec<_>>>()?;
            let pool = std::mem::take(&mut *self.executable.pool());
            let mut session = Session::new(self.executable, pool, is_timed).await?;
            let results = self.exchange(&mut session, &mut given).await?;
            let time = session.device_time().await?;
            *self.executable.pool() = session.into_pool();
            Ok((results, time))
        };
        call.await.map_err(|error: Diagnostic| match error.position() {
            Some(_) => error,
            None => error.at(self.signature().position.clone()),
        })
    }

    async fn exchange(self, session: &mut Session<'_>, given: &mut [Given<'_>]) -> Result<Vec<Tensor>> {
        let mut arguments = Vec::new();
        let mut changed = Vec::new();
        for (index, (given, parameter)) in given.iter_mut().zip(&self.signature().arguments).enumerate() {
            let argument = pass(session, parameter, given.view()).await;
            arguments.push(argument.map_err(|error| error.about(format_args!("argument {index}")))?);
            if let (Given::Exclusive(tensor), true) = (given, self.signature().is_written[index]) {
                changed.push((tensor, arguments[index].clone(), parameter));
            }
        }
        let results = session.run(self.entry.code, arguments).await?;

        let changes = changed.iter().map(|(_, datum, parameter)| (datum, *parameter));
        let outputs: Vec<(&Datum, &Parameter)> = results.iter().zip(&self.signature().results).chain(changes).collect();
        let mut wanted = Vec::new();
        for (datum, _) in &outputs {
            if let Datum::View(view) = datum {
                wanted.push((session.buffer(view.buffer)?, view.span()?[1] as u64 * u64::from(view.element_bytes)));
            }
        }
        let mut copies = session.read(&wanted).await?.into_iter();
        let tensor = |(datum, parameter): (&Datum, &Parameter)| match datum {
            Datum::View(view) => {
                let copy = copies.next().expect("each view was read");
                gather(view, parameter, &self.executable.device.contents(&copy)?)
            }
            Datum::Bits(_) if !parameter.shape.is_empty() => bail!("returns {parameter}, which the GPU cannot"),
            Datum::Bits(bits) => {
                gather(&View::whole(0, parameter.element.size() as u32, Vec::new()), parameter, &bits.to_le_bytes())
            }
        };
        let mut tensors: Vec<Tensor> = outputs.into_iter().map(tensor).collect::<Result<_>>()?;
        for ((tensor, ..), new) in changed.into_iter().zip(tensors.drain(results.len()..)) {
            tensor.bytes_mut().copy_from_slice(new.view().bytes());
        }
        for (index, result) in tensors.iter().enumerate() {
            if let Some(Given::Exclusive(view)) = self.signature().donated_argument(index).map(|it| &mut given[it]) {
                self.signature().check_shape(index, result.shape(), view)?;
                view.bytes_mut().copy_from_slice(result.view().bytes());
            }
        }
        Ok(tensors)
    }
}

async fn pass(session: &mut Session<'_>, parameter: &Parameter, tensor: TensorView<'_>) -> Result<Datum> {
    if parameter.form == Form::Numbers {
        ensure!(parameter.shape.is_empty(), "is {parameter}, which the GPU cannot take");
        let bits = tensor.bytes().iter().rev().fold(0, |bits, &byte| bits << 8 | u128::from(byte));
        return Ok(Datum::Bits(match parameter.odd_width {
            Some(width) => bits & ((1 << width) - 1),
            None => bits,
        }));
    }
    let is_plain = parameter.layout_for(tensor.shape()) == (0, row_major_strides(tensor.shape()));
    ensure!(
        is_plain || tensor.bytes().is_empty(),
        "is {parameter}, but the GPU takes its arguments in row-major order"
    );
    let sizes = tensor.shape().iter().map(|&size| size as i64).collect();
    let view = session.allocate(parameter.element.size() as u32, sizes).await?;
    session.executable.device.upload(&session.buffer(view.buffer)?, tensor.bytes()).await?;
    Ok(Datum::View(view))
}

/// The elements of a view, from the first bytes of its buffer.
fn gather(view: &View, parameter: &Parameter, bytes: &[u8]) -> Result<Tensor> {
    let shape: Vec<usize> = view.sizes.iter().map(|&size| size as usize).collect();
    let strides: Vec<isize> = view.strides.iter().map(|&stride| stride as isize).collect();
    let mut tensor = Tensor::zeros(parameter.element, &shape)?;
    let size = parameter.element.size();
    let run = if view.is_row_major() { tensor.bytes_mut().len().max(1) } else { size };
    for (target, offset) in tensor.bytes_mut().chunks_mut(run).zip(offsets(&shape, &strides)) {
        target.copy_from_slice(&bytes[(view.offset as isize + offset) as usize * size..][..run]);
    }
    parameter.normalize(tensor.bytes_mut());
    Ok(tensor)
}

impl fmt::Debug for Function<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "@{}", self.signature().name)
    }
}
