//! Calls of a plan's functions: their arguments on the way to the device, and their results on the way back.

use std::{fmt, time::Duration};

use marlstone_ir::{Diagnostic, Result, bail, ensure};
use wgpu::Features;

use super::{
    DeviceArgument, DeviceTensor, Executable,
    interpreter::Datum,
    session::{Clock, Session},
    view::View,
};
use crate::{
    Argument, ElementType, Output, Parameter, Signature, Tensor, TensorView,
    argument::Given,
    signature::{Entry, Form},
    tensor::{offsets, row_major_strides},
};

/// An entry of an [`Executable`].
#[derive(Clone, Copy)]
pub struct Function<'e> {
    pub(super) executable: &'e Executable,
    pub(super) entry: &'e Entry,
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
        let located = |error| self.located(error);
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
        let has_clock = self.executable.device.has(Features::TIMESTAMP_QUERY);
        ensure!(has_clock, "timing needs TIMESTAMP_QUERY, which this device lacks");
        pollster::block_on(self.run(arguments.into_iter().map(|argument| argument.into().0).collect(), true))
    }

    /// Runs it on tensors that may be on the device already, and leaves its results there.
    pub fn call_on_device<'a>(
        self,
        arguments: impl IntoIterator<Item = impl Into<DeviceArgument<'a>>>,
    ) -> Result<Vec<DeviceTensor>> {
        pollster::block_on(self.call_on_device_async(arguments))
    }

    /// As [`Self::call_on_device`], for a browser.
    pub async fn call_on_device_async<'a>(
        self,
        arguments: impl IntoIterator<Item = impl Into<DeviceArgument<'a>>>,
    ) -> Result<Vec<DeviceTensor>> {
        let arguments: Vec<DeviceArgument> = arguments.into_iter().map(Into::into).collect();
        let call = async {
            self.signature().check_count(arguments.len())?;
            let mut session = self.begin(false).await?;
            let mut data = Vec::new();
            for (index, &argument) in arguments.iter().enumerate() {
                data.push(self.pass_any(&mut session, index, argument).await?);
            }
            let results = session.run(self.entry.code, data).await?;
            let tensors = self.keep(&mut session, &results).await?;
            self.end(session).await.map(|_| tensors)
        };
        call.await.map_err(|error| self.located(error))
    }

    async fn run(self, given: Vec<Given<'_>>, is_timed: bool) -> Result<(Vec<Tensor>, Duration)> {
        let call = async {
            self.signature().check_count(given.len())?;
            let checked = given.into_iter().enumerate().map(|(index, given)| self.signature().checked(index, given));
            let mut given = checked.collect::<Result<Vec<_>>>()?;
            let mut session = self.begin(is_timed).await?;
            let results = self.exchange(&mut session, &mut given).await?;
            Ok((results, self.end(session).await?))
        };
        call.await.map_err(|error| self.located(error))
    }

    fn located(self, error: Diagnostic) -> Diagnostic {
        if error.position().is_some() { error } else { error.at(self.signature().position.clone()) }
    }

    async fn begin(self, is_timed: bool) -> Result<Session<'e>> {
        let is_profiled = self.executable.plan.is_profiled;
        let pool = std::mem::take(&mut *self.executable.pool());
        Session::new(self.executable, pool, (is_timed || is_profiled).then(|| Clock::new(is_profiled))).await
    }

    /// Gives the device's time, if the call was timed.
    async fn end(self, mut session: Session<'_>) -> Result<Duration> {
        let (time, kernels) = session.device_time().await?;
        if self.executable.plan.is_profiled {
            self.executable.profile().add_call(time, kernels);
        }
        *self.executable.pool() = session.into_pool();
        Ok(time)
    }

    async fn pass_any(self, session: &mut Session<'_>, index: usize, argument: DeviceArgument<'_>) -> Result<Datum> {
        let (signature, parameter) = (self.signature(), &self.signature().arguments[index]);
        let given = match argument {
            DeviceArgument::Host(view) => Given::Shared(view),
            DeviceArgument::Device(tensor) => {
                signature.check_type(index, tensor.element, &tensor.shape)?;
                ensure!(tensor.device.device == self.executable.device.device, "argument {index} is on another device");
                if parameter.form != Form::Numbers && is_row_major(parameter, &tensor.shape) {
                    return Ok(Datum::View(session.borrow(tensor)));
                }
                Given::Owned(tensor.download_async().await?)
            }
        };
        let given = signature.checked(index, given)?;
        pass(session, parameter, given.view()).await.map_err(|error| error.about(format_args!("argument {index}")))
    }

    /// Waits for the call, and gives its results as tensors of their own.
    async fn keep(self, session: &mut Session<'_>, results: &[Datum]) -> Result<Vec<DeviceTensor>> {
        let device = &self.executable.device;
        let mut tensors = Vec::new();
        for (index, (datum, parameter)) in results.iter().zip(&self.signature().results).enumerate() {
            let element = parameter.element;
            let is_as_stored = parameter.fills_its_elements() || element == ElementType::Bool;
            tensors.push(match datum {
                Datum::View(view) if view.offset == 0 && view.is_row_major() && is_as_stored => {
                    view.span()?;
                    let shares_buffer = |later: &Datum| matches!(later, Datum::View(it) if it.buffer == view.buffer);
                    let buffer = session.detach(view, !results[index + 1..].iter().any(shares_buffer)).await?;
                    let shape = view.sizes.iter().map(|&size| size as usize).collect();
                    DeviceTensor { device: device.clone(), buffer, element, shape }
                }
                _ => {
                    DeviceTensor::upload_async(device, download(session, &[(datum, parameter)]).await?[0].view())
                        .await?
                }
            });
        }
        session.finish_commands().await.map(|()| tensors)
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
        let mut tensors = download(session, &outputs).await?;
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

/// Waits for all commands, and gives copies of some values.
async fn download(session: &mut Session<'_>, outputs: &[(&Datum, &Parameter)]) -> Result<Vec<Tensor>> {
    let mut wanted = Vec::new();
    for (datum, _) in outputs {
        if let Datum::View(view) = datum {
            wanted.push((session.buffer(view.buffer)?, view.span()?[1] as u64 * u64::from(view.element_bytes)));
        }
    }
    let mut copies = session.read(&wanted).await?.into_iter();
    let tensor = |&(datum, parameter): &(&Datum, &Parameter)| match datum {
        Datum::View(view) => {
            let copy = copies.next().expect("each view was read");
            gather(view, parameter, &session.executable.device.contents(&copy)?)
        }
        Datum::Bits(_) if !parameter.shape.is_empty() => bail!("returns {parameter}, which the GPU cannot"),
        Datum::Bits(bits) => {
            gather(&View::whole(0, parameter.element.size() as u32, Vec::new()), parameter, &bits.to_le_bytes())
        }
    };
    outputs.iter().map(tensor).collect()
}

fn is_row_major(parameter: &Parameter, shape: &[usize]) -> bool {
    parameter.layout_for(shape) == (0, row_major_strides(shape))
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
    let is_plain = is_row_major(parameter, tensor.shape());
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
