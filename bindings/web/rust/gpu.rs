//! The GPU back end, on the page's WebGPU.

use marlstone::codegen::{Tensor, gpu};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::{
    compile::with_module,
    diagnostics::{self, Thrown},
};

/// Shaders, and the steps that dispatch them.
#[wasm_bindgen]
pub struct Plan(gpu::Plan);

#[wasm_bindgen]
impl Plan {
    /// Compiles the named functions, or else the public ones.
    #[wasm_bindgen(constructor)]
    pub fn new(source: Vec<u8>, weights: Option<Vec<u8>>, entries: Vec<String>) -> Result<Self, Thrown> {
        plan(source, weights, entries, gpu::Options::new())
    }

    /// The JSON of its shaders, steps and remarks.
    pub fn describe(&self) -> String {
        let shaders = self.0.shaders().map(|(name, code)| json!({ "name": name, "code": code }));
        let remarks = diagnostics::describe(self.0.remarks());
        json!({ "shaders": Value::from_iter(shaders), "plan": self.0.to_json(), "remarks": remarks }).to_string()
    }
}

fn plan(
    source: Vec<u8>,
    weights: Option<Vec<u8>>,
    entries: Vec<String>,
    options: gpu::Options,
) -> Result<Plan, Thrown> {
    let options = entries.into_iter().fold(options, gpu::Options::entry);
    with_module(source, weights, |module, ir| gpu::plan(module, ir, &options)).map(Plan)
}

/// An open adapter.
#[wasm_bindgen]
pub struct Device(gpu::Device);

#[wasm_bindgen]
impl Device {
    /// Opens the adapter that the browser offers.
    pub async fn open() -> Result<Device, Thrown> {
        Ok(Self(gpu::Device::open(&gpu::Options::new()).await?))
    }

    /// As [`Plan::new`], with kernels that suit this adapter.
    pub fn plan(&self, source: Vec<u8>, weights: Option<Vec<u8>>, entries: Vec<String>) -> Result<Plan, Thrown> {
        plan(source, weights, entries, gpu::Options::new().device(&self.0))
    }

    /// Uploads a plan's constants.
    pub async fn load(&self, plan: Plan) -> Result<Executable, Thrown> {
        Ok(Executable(gpu::Executable::load(plan.0, &self.0).await?))
    }
}

/// A plan on a device.
#[wasm_bindgen]
pub struct Executable(gpu::Executable);

#[wasm_bindgen]
impl Executable {
    /// Gives the arguments as the function left them, and then its results.
    pub async fn call(&self, name: String, mut arguments: Tensors) -> Result<Tensors, Thrown> {
        let results = self.0.function(&name)?.call_async(&mut arguments.0).await?;
        arguments.0.extend(results);
        Ok(arguments)
    }

    /// Leaves the results on the device.
    #[wasm_bindgen(js_name = callOnDevice)]
    pub async fn call_on_device(&self, name: String, arguments: DeviceArguments) -> Result<Vec<DeviceTensor>, Thrown> {
        let arguments = arguments.0.iter().map(|argument| match argument {
            Argument::Device(tensor) => gpu::DeviceArgument::Device(tensor),
            Argument::Host(tensor) => tensor.into(),
        });
        Ok(self.0.function(&name)?.call_on_device_async(arguments).await?.into_iter().map(DeviceTensor).collect())
    }

    /// Copies a tensor of the named element type to its device.
    pub async fn upload(&self, element: String, shape: Vec<usize>, bytes: Vec<u8>) -> Result<DeviceTensor, Thrown> {
        let tensor = Tensor::from_bytes(element.parse()?, &shape, &bytes)?;
        Ok(DeviceTensor(gpu::DeviceTensor::upload_async(self.0.device(), tensor.view()).await?))
    }
}

/// A tensor in a buffer of the device.
#[wasm_bindgen]
pub struct DeviceTensor(gpu::DeviceTensor);

#[wasm_bindgen]
impl DeviceTensor {
    /// Its sizes.
    pub fn shape(&self) -> Vec<usize> {
        self.0.shape().to_vec()
    }

    /// A list of its copy alone.
    pub async fn download(&self) -> Result<Tensors, Thrown> {
        Ok(Tensors(vec![self.0.download_async().await?]))
    }
}

enum Argument {
    Device(Box<gpu::DeviceTensor>),
    Host(Tensor),
}

/// The arguments of [`Executable::call_on_device`].
#[wasm_bindgen]
#[derive(Default)]
pub struct DeviceArguments(Vec<Argument>);

#[wasm_bindgen]
impl DeviceArguments {
    /// An empty list.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Appends a tensor that is on the device.
    #[wasm_bindgen(js_name = pushDevice)]
    pub fn push_device(&mut self, tensor: &DeviceTensor) {
        self.0.push(Argument::Device(Box::new(tensor.0.clone())));
    }

    /// Appends a tensor of the named element type.
    #[wasm_bindgen(js_name = pushHost)]
    pub fn push_host(&mut self, element: &str, shape: &[usize], bytes: &[u8]) -> Result<(), Thrown> {
        self.0.push(Argument::Host(Tensor::from_bytes(element.parse()?, shape, bytes)?));
        Ok(())
    }
}

/// The arguments or results of a call.
#[wasm_bindgen]
#[derive(Default)]
pub struct Tensors(Vec<Tensor>);

#[wasm_bindgen]
impl Tensors {
    /// An empty list.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Appends a tensor of the named element type.
    pub fn push(&mut self, element: &str, shape: &[usize], bytes: &[u8]) -> Result<(), Thrown> {
        self.0.push(Tensor::from_bytes(element.parse()?, shape, bytes)?);
        Ok(())
    }

    /// The shape of one.
    pub fn shape(&self, index: usize) -> Vec<usize> {
        self.0[index].shape().to_vec()
    }

    /// The elements of one.
    pub fn bytes(&self, index: usize) -> Vec<u8> {
        self.0[index].view().bytes().to_vec()
    }
}
