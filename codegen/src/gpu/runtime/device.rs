//! Adapters, and the device that is opened on one.

use std::{
    fmt,
    sync::{Arc, OnceLock},
};

use marlstone_ir::{Diagnostic, Result, bail, ensure};
use marlstone_lowering::WorkgroupLimits;
use wgpu::{DeviceType, ErrorFilter, Features, wgt::PollType};

use super::MAX_BUFFER_BYTES;
use crate::gpu::{Options, launch::SUBGROUP, number::Number, wgsl::Product};

const NO_ADAPTER: &str = "there is no GPU adapter; install a Vulkan, Metal or DirectX 12 driver for your GPU \
    (on Linux also the Vulkan loader, libvulkan1), or Mesa's lavapipe 26 to run shaders on the CPU";

/// A browser's compiler asks more of the uniformity of operations on subgroups than shaders here can show.
const SUBGROUPS: Features = if cfg!(target_family = "wasm") { Features::empty() } else { Features::SUBGROUP };

/// A GPU, or a program that stands in for one. It displays as one line that describes it.
#[derive(Clone, Debug)]
pub struct Adapter(wgpu::Adapter);

impl Adapter {
    /// The adapters of this machine, the preferred one first.
    pub async fn all() -> Vec<Self> {
        let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
        descriptor.flags = wgpu::InstanceFlags::empty();
        let descriptor = descriptor.with_env();
        let backends = descriptor.backends;
        let adapters = wgpu::Instance::new(descriptor).enumerate_adapters(backends).await;
        let mut adapters: Vec<Self> = adapters.into_iter().map(Self).collect();
        let kinds = [
            DeviceType::DiscreteGpu,
            DeviceType::IntegratedGpu,
            DeviceType::VirtualGpu,
            DeviceType::Other,
            DeviceType::Cpu,
        ];
        adapters
            .sort_by_key(|it| (!it.is_usable(), kinds.iter().position(|&kind| kind == it.0.get_info().device_type)));
        adapters
    }

    /// What its driver calls it.
    pub fn name(&self) -> String {
        self.0.get_info().name
    }

    /// Whether it runs shaders on the CPU, so that its speed says nothing of a GPU's.
    pub fn is_software(&self) -> bool {
        self.0.get_info().device_type == DeviceType::Cpu
    }

    /// Lavapipe before version 26 is not: version 22 silently ends every loop after 65,535 iterations.
    pub fn is_usable(&self) -> bool {
        let info = self.0.get_info();
        let version = info.driver_info.strip_prefix("Mesa ").and_then(|it| it.split('.').next()?.parse::<u32>().ok());
        !info.name.starts_with("llvmpipe") || version.is_none_or(|major| major >= 26)
    }

    fn ensure_usable(&self) -> Result<()> {
        ensure!(
            self.is_usable(),
            "{} may cut long loops short; install Mesa 26 or later, or a GPU's driver",
            self.name()
        );
        Ok(())
    }

    pub(super) fn widest_subgroup(&self) -> u32 {
        let info = self.0.get_info();
        // wgpu gives the widest of any GPU that Metal drives, which is AMD's. Apple's own have 32 lanes.
        let is_apples = info.backend == wgpu::Backend::Metal && info.name.starts_with("Apple");
        if is_apples { SUBGROUP } else { info.subgroup_max_size }
    }

    /// What its matrix unit offers. A subgroup wider than ours would have to hold two matrices at once.
    fn products(&self) -> Vec<Product> {
        let number = |scalar| match scalar {
            wgpu::CooperativeScalarType::F16 => self.0.features().contains(Features::SHADER_F16).then_some(Number::F16),
            wgpu::CooperativeScalarType::F32 => Some(Number::F32),
            _ => None,
        };
        let is_usable =
            self.0.features().contains(Features::EXPERIMENTAL_COOPERATIVE_MATRIX) && self.widest_subgroup() <= SUBGROUP;
        let listed = self.0.cooperative_matrix_properties().into_iter().filter(|_| is_usable);
        listed
            .filter(|it| it.m_size == it.n_size && it.n_size == it.k_size && !it.saturating_accumulation)
            .filter_map(|it| Some(Product { side: it.m_size, factors: number(it.ab_type)?, sum: number(it.cr_type)? }))
            .collect()
    }
}

impl fmt::Display for Adapter {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let info = self.0.get_info();
        let features = self.0.features();
        let answer = |feature| if features.contains(feature) { "yes" } else { "no" };
        write!(formatter, "{}: {:?}, {:?}, {}; ", info.name, info.backend, info.device_type, info.driver_info)?;
        write!(formatter, "f16 {}, ", answer(Features::SHADER_F16))?;
        write!(formatter, "matrix unit {}, ", if self.products().is_empty() { "no" } else { "yes" })?;
        write!(formatter, "i64 {}, f64 {}; ", answer(Features::SHADER_INT64), answer(Features::SHADER_F64))?;
        write!(formatter, "buffers up to {} MiB", buffer_limit(&self.0.limits()).div_ceil(1 << 20))?;
        if self.is_usable() { Ok(()) } else { formatter.write_str("; not usable") }
    }
}

fn buffer_limit(limits: &wgpu::Limits) -> u64 {
    limits.max_storage_buffer_binding_size.min(limits.max_buffer_size).min(MAX_BUFFER_BYTES) & !15
}

/// The bindings that a kernel has for its arrays, beside those of its parameters and its status.
pub(super) fn array_binding_limit(limits: &wgpu::Limits) -> usize {
    // On Metal all kinds of buffer share one table, which the limit on storage buffers does not show.
    let beside_parameters = limits.max_buffers_and_acceleration_structures_per_shader_stage - 1;
    limits.max_storage_buffers_per_shader_stage.min(beside_parameters) as usize - 1
}

/// An open adapter, which any number of executables may share.
#[derive(Clone, Debug)]
pub struct Device {
    adapter: Adapter,
    pub(super) device: wgpu::Device,
    pub(super) queue: wgpu::Queue,
    pub(super) limits: wgpu::Limits,
    pub(super) products: Vec<Product>,
    /// Why it can no longer be used.
    loss: Arc<OnceLock<String>>,
}

impl Device {
    /// Opens the adapter that the options pick.
    pub async fn open(options: &Options) -> Result<Self> {
        let adapters = Adapter::all().await;
        ensure!(!adapters.is_empty(), "{NO_ADAPTER}");
        let wanted = options.adapter.as_deref().unwrap_or_default();
        let Some(adapter) = adapters.iter().find(|it| it.name().to_lowercase().contains(&wanted.to_lowercase())) else {
            let names: Vec<String> = adapters.iter().map(Adapter::name).collect();
            bail!("no adapter has {wanted:?} in its name; there are: {}", names.join(", "));
        };
        adapter.ensure_usable()?;

        let mut descriptor = wgpu::DeviceDescriptor::default();
        let products = if options.is_portable { Vec::new() } else { adapter.products() };
        if !options.is_portable {
            let numbers = Features::SHADER_F16 | Features::SHADER_INT64 | Features::SHADER_F64;
            descriptor.required_features = adapter.0.features() & (numbers | SUBGROUPS | Features::TIMESTAMP_QUERY);
            descriptor.required_limits = adapter.0.limits();
        }
        if options.is_profiled {
            descriptor.required_features |= adapter.0.features() & Features::TIMESTAMP_QUERY;
        }
        if !products.is_empty() {
            descriptor.required_features |= Features::EXPERIMENTAL_COOPERATIVE_MATRIX;
            #[expect(unsafe_code, reason = "wgpu does not check the accesses of cooperative matrices")]
            // SAFETY: shaders load and store them only in their own workgroup memory, at aligned places that
            // they keep in range, and only in shapes that the adapter lists.
            let experimental = unsafe { wgpu::ExperimentalFeatures::enabled() };
            descriptor.experimental_features = experimental;
        }
        let limits = descriptor.required_limits.clone();
        let opened = adapter.0.request_device(&descriptor).await;
        let (device, queue) =
            opened.map_err(|fault| Diagnostic::error(format_args!("cannot open {}: {fault}", adapter.name())))?;
        let loss = Arc::new(OnceLock::new());
        let lost = loss.clone();
        let broken = loss.clone();
        device.set_device_lost_callback(move |_, reason| _ = lost.set(reason));
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| _ = broken.set(error.to_string())));
        Ok(Self { adapter: adapter.clone(), device, queue, limits, products, loss })
    }

    /// The adapter that it is on.
    pub fn adapter(&self) -> &Adapter {
        &self.adapter
    }

    /// An application's own device, which keeps its callbacks. Shaders use the features and limits that it was opened with.
    #[cfg(feature = "wgpu-interop")]
    pub fn from_wgpu(adapter: wgpu::Adapter, device: wgpu::Device, queue: wgpu::Queue) -> Result<Self> {
        let adapter = Adapter(adapter);
        adapter.ensure_usable()?;
        let has_matrices = device.features().contains(Features::EXPERIMENTAL_COOPERATIVE_MATRIX | Features::SHADER_F16);
        let products = if has_matrices { adapter.products() } else { Vec::new() };
        Ok(Self { adapter, limits: device.limits(), device, queue, products, loss: Arc::default() })
    }

    /// The device and its queue, for an application's own commands.
    #[cfg(feature = "wgpu-interop")]
    pub fn as_wgpu(&self) -> (&wgpu::Device, &wgpu::Queue) {
        (&self.device, &self.queue)
    }

    pub(super) fn has(&self, features: Features) -> bool {
        self.device.features().contains(features)
    }

    pub(in crate::gpu) fn workgroup_limits(&self) -> WorkgroupLimits {
        let mut limits = WorkgroupLimits::WEBGPU;
        limits.invocations =
            self.limits.max_compute_invocations_per_workgroup.min(self.limits.max_compute_workgroup_size_x);
        limits.memory_bytes = self.limits.max_compute_workgroup_storage_size;
        // A product's tiles take 27 KiB, and its matrices on their way in and out up to 3 or 12 more.
        let multiplies = |factors: Number| {
            let best =
                self.products.iter().filter(|it| it.factors == factors && it.sum == Number::F32).map(|it| it.side);
            let side = best.filter(|side| matches!(side, 8 | 16)).max();
            side.is_some_and(|side| limits.memory_bytes >= if side == 8 { 32 << 10 } else { 40 << 10 })
        };
        (limits.has_f16_matrices, limits.has_f32_matrices) = (multiplies(Number::F16), multiplies(Number::F32));
        limits
    }

    pub(super) fn buffer_limit(&self) -> u64 {
        buffer_limit(&self.limits)
    }

    pub(super) fn ensure_alive(&self) -> Result<()> {
        match self.loss.get() {
            Some(reason) => Err(self.lose(reason)),
            None => Ok(()),
        }
    }

    /// Makes every later use fail. The error names the first reason that was given.
    pub(super) fn lose(&self, reason: &str) -> Diagnostic {
        let reason = self.loss.get_or_init(|| reason.to_owned());
        Diagnostic::error(format_args!("the GPU device is lost: {reason}"))
    }

    /// Lets wgpu notice finished work, or a loss. [`wgpu::Device::poll`] would panic after a reset.
    #[cfg(not(target_family = "wasm"))]
    fn poll(&self, how: PollType<u64>) -> Result<()> {
        let device = self.device.as_core().expect("only a browser's device is not wgpu-core's");
        device.poll(how).map_err(|fault| self.lose(&fault.to_string()))?;
        self.ensure_alive()
    }

    /// A browser calls back by itself, and cannot wait.
    #[cfg(target_family = "wasm")]
    fn poll(&self, _: PollType<u64>) -> Result<()> {
        self.ensure_alive()
    }

    /// Waits until the commands that write a buffer are done, and makes its [contents](Self::contents) readable.
    pub(super) async fn map(&self, buffer: &wgpu::Buffer) -> Result<()> {
        let (sender, receiver) = futures_channel::oneshot::channel();
        buffer.map_async(wgpu::MapMode::Read, .., move |result| _ = sender.send(result));
        self.poll(PollType::wait_indefinitely())?;
        let outcome = receiver.await.map_err(|fault| self.unreadable(&fault))?;
        outcome.map_err(|fault| self.unreadable(&fault))
    }

    pub(super) fn contents(&self, mapped: &wgpu::Buffer) -> Result<wgpu::BufferView> {
        mapped.get_mapped_range(..).map_err(|fault| self.unreadable(&fault))
    }

    fn unreadable(&self, fault: &dyn fmt::Display) -> Diagnostic {
        match self.ensure_alive() {
            Ok(()) => Diagnostic::error(format_args!("cannot read from the GPU: {fault}")),
            Err(loss) => loss,
        }
    }

    /// Turns whatever wgpu objects to during `work` into an error.
    pub(super) async fn guarded<T>(&self, work: impl FnOnce(&wgpu::Device) -> T) -> Result<T> {
        let (result, errors) = {
            let filters = [ErrorFilter::Validation, ErrorFilter::Internal, ErrorFilter::OutOfMemory];
            let mut scopes = filters.map(|filter| self.device.push_error_scope(filter));
            scopes.reverse();
            (work(&self.device), scopes.map(|scope| scope.pop()))
        };
        for error in errors {
            match error.await {
                Some(wgpu::Error::OutOfMemory { .. }) => bail!("the GPU is out of memory"),
                Some(error) => {
                    // wgpu tells of a loss only when it is polled.
                    self.poll(PollType::Poll)?;
                    bail!("the GPU failed: {error}");
                }
                None => {}
            }
        }
        self.ensure_alive().map(|()| result)
    }

    pub(super) fn ensure_room(&self, bytes: u64) -> Result<()> {
        ensure!(
            bytes <= self.buffer_limit(),
            "needs a buffer of {bytes} bytes, but this device allows {}",
            self.buffer_limit()
        );
        Ok(())
    }

    pub(super) async fn storage(&self, bytes: u64) -> Result<wgpu::Buffer> {
        use wgpu::BufferUsages as Usage;
        self.ensure_room(bytes)?;
        self.guarded(|device| buffer(device, bytes, Usage::STORAGE | Usage::COPY_SRC | Usage::COPY_DST)).await
    }

    /// The bytes arrive before any commands that are submitted later.
    pub(super) async fn upload(&self, buffer: &wgpu::Buffer, bytes: &[u8]) -> Result<()> {
        let (words, rest) = bytes.split_at(bytes.len() & !3);
        self.guarded(|_| {
            self.queue.write_buffer(buffer, 0, words);
            if !rest.is_empty() {
                self.queue.write_buffer(buffer, words.len() as u64, &[rest, &[0; 3]].concat()[..4]);
            }
        })
        .await
    }
}

/// No binding may be empty, and copies move whole words.
pub(super) fn buffer(device: &wgpu::Device, bytes: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
    let size = bytes.max(1).next_multiple_of(16);
    device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false })
}
