//! Recording ordinary Burn code as a graph.

use burn_capture::CaptureBackend;
use burn_tensor::{BackendPrimitive, Device, Float, Tensor, TensorData, kind::Basic};

use crate::{Error, Graph, Result};

/// A tensor of any kind on the capture device.
type Handle = <Float as BackendPrimitive<CaptureBackend>>::Primitive;

/// Runs `record` on a device that computes nothing, and returns the operations that it asked for.
///
/// Every tensor that it makes from data or moves to [`Recorder::device`] is a weight, unless it is an input.
pub fn capture(record: impl FnOnce(&mut Recorder)) -> Result<Graph> {
    let device = Device::capture();
    let mut recorder = Recorder { device: device.clone(), inputs: Vec::new(), outputs: Vec::new(), fault: None };
    let captured = device.capture_scope(|scope| {
        record(&mut recorder);
        scope.complete(recorder.inputs.iter().map(Handle::id), recorder.outputs.iter().map(Handle::id))
    });
    recorder.fault.map_or_else(|| captured.map(Graph::from).map_err(Error::new), Err)
}

/// Names the inputs and outputs of a graph that [`capture`] is recording.
pub struct Recorder {
    device: Device,
    // While a handle is held, no operation consumes its tensor.
    inputs: Vec<Handle>,
    outputs: Vec<Handle>,
    fault: Option<Error>,
}

impl Recorder {
    /// The device that records. Move a model here with `to_device`.
    pub fn device(&self) -> &Device {
        &self.device
    }

    /// The next input. It has the shape and the dtype of `example`, whose values do not matter.
    pub fn input<const D: usize, K>(&mut self, example: impl Into<TensorData>) -> Tensor<D, K>
    where
        K: Basic + BackendPrimitive<CaptureBackend, Primitive = Handle>,
    {
        let example = example.into();
        let options = (&self.device, example.dtype());
        let tensor = Tensor::from_data(example, options);
        let handle = self.handle(tensor.clone());
        self.inputs.extend(handle);
        tensor
    }

    /// Makes a tensor the next output.
    pub fn output<const D: usize, K>(&mut self, tensor: Tensor<D, K>)
    where
        K: Basic + BackendPrimitive<CaptureBackend, Primitive = Handle>,
    {
        let handle = self.handle(tensor);
        self.outputs.extend(handle);
    }

    fn handle<const D: usize, K>(&mut self, tensor: Tensor<D, K>) -> Option<Handle>
    where
        K: Basic + BackendPrimitive<CaptureBackend, Primitive = Handle>,
    {
        let handle = tensor.try_into_primitive::<CaptureBackend>().ok();
        if handle.is_none() {
            self.fault =
                Some(Error::new(format_args!("output {} is not on the recorder's device", self.outputs.len())));
        }
        handle
    }
}
