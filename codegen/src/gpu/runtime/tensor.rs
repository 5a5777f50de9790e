//! Tensors that stay on a device between calls.

use std::fmt;

use marlstone_ir::Result;
use wgpu::BufferUsages as Usage;

use super::{Device, device::buffer};
use crate::{ElementType, Tensor, TensorView, tensor::describe};

/// An array in row-major order, in a buffer of a [`Device`]. A clone is the same buffer.
#[derive(Clone)]
pub struct DeviceTensor {
    pub(super) device: Device,
    pub(super) buffer: wgpu::Buffer,
    pub(super) element: ElementType,
    pub(super) shape: Vec<usize>,
}

/// What [`Function::call_on_device`](super::Function::call_on_device) is given.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum DeviceArgument<'a> {
    /// It is used where it lies, and shows what the function writes to it as a memref.
    Device(&'a DeviceTensor),
    /// It is uploaded. A scalar is best given so, since the host needs its value.
    Host(TensorView<'a>),
}

impl DeviceTensor {
    /// Copies a tensor to a device.
    pub fn upload<'a>(device: &Device, tensor: impl Into<TensorView<'a>>) -> Result<Self> {
        pollster::block_on(Self::upload_async(device, tensor.into()))
    }

    /// As [`Self::upload`], for a browser, where nothing may block.
    pub async fn upload_async(device: &Device, tensor: TensorView<'_>) -> Result<Self> {
        let copy = tensor.has_loose_truths().then(|| tensor.to_tensor()).transpose()?;
        let bytes = copy.as_ref().map_or(tensor.bytes(), |copy| copy.view().bytes());
        let buffer = device.storage(bytes.len() as u64).await?;
        device.upload(&buffer, bytes).await?;
        Ok(Self { device: device.clone(), buffer, element: tensor.element_type(), shape: tensor.shape().to_vec() })
    }

    /// Copies it to the host.
    pub fn download(&self) -> Result<Tensor> {
        pollster::block_on(self.download_async())
    }

    /// As [`Self::download`], for a browser.
    pub async fn download_async(&self) -> Result<Tensor> {
        let length = self.shape.iter().product::<usize>() * self.element.size();
        let copy = |device: &wgpu::Device| {
            let copy = buffer(device, length as u64, Usage::MAP_READ | Usage::COPY_DST);
            let mut encoder = device.create_command_encoder(&Default::default());
            encoder.copy_buffer_to_buffer(&self.buffer, 0, &copy, 0, length.next_multiple_of(4) as u64);
            self.device.queue.submit([encoder.finish()]);
            copy
        };
        let copy = self.device.guarded(copy).await?;
        self.device.map(&copy).await?;
        Tensor::from_bytes(self.element, &self.shape, &self.device.contents(&copy)?[..length])
    }

    /// The type of its elements.
    pub fn element_type(&self) -> ElementType {
        self.element
    }

    /// The size of each dimension.
    pub fn shape(&self) -> &[usize] {
        &self.shape
    }
}

#[cfg(feature = "wgpu-interop")]
impl DeviceTensor {
    /// The start of an application's own buffer, which must be of that device, and have the usages `STORAGE`, `COPY_SRC` and
    /// `COPY_DST`. Its size must be a multiple of 16 bytes.
    pub fn from_buffer(device: &Device, buffer: wgpu::Buffer, element: ElementType, shape: &[usize]) -> Result<Self> {
        use marlstone_ir::ensure;
        let usages = Usage::STORAGE | Usage::COPY_SRC | Usage::COPY_DST;
        ensure!(buffer.usage().contains(usages), "the buffer needs the usages STORAGE, COPY_SRC and COPY_DST");
        let size = buffer.size();
        ensure!(size > 0 && size.is_multiple_of(16), "the buffer has {size} bytes, which is no multiple of 16");
        let fits = crate::tensor::byte_count(element, shape).is_some_and(|length| length as u64 <= size);
        ensure!(fits, "{size} bytes do not hold a {}", describe(element, shape));
        device.ensure_room(size)?;
        Ok(Self { device: device.clone(), buffer, element, shape: shape.to_vec() })
    }

    /// The buffer that starts with its elements.
    pub fn buffer(&self) -> &wgpu::Buffer {
        &self.buffer
    }
}

impl fmt::Debug for DeviceTensor {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} on {}", describe(self.element, &self.shape), self.device.adapter().name())
    }
}

impl<'a> From<&'a DeviceTensor> for DeviceArgument<'a> {
    fn from(tensor: &'a DeviceTensor) -> Self {
        Self::Device(tensor)
    }
}

impl<'a> From<TensorView<'a>> for DeviceArgument<'a> {
    fn from(view: TensorView<'a>) -> Self {
        Self::Host(view)
    }
}

impl<'a> From<&'a Tensor> for DeviceArgument<'a> {
    fn from(tensor: &'a Tensor) -> Self {
        Self::Host(tensor.view())
    }
}
