//! Fits a dispatch to the device's limits, and makes its pipeline.

use std::sync::PoisonError;

use marlstone_ir::{Result, SourcePosition, ensure};
use wgpu::Features;

use super::{
    Device,
    device::array_binding_limit,
    interpreter::Registers,
    session::{Command, Session},
    view::{View, byte_count},
};
use crate::gpu::{
    KernelProfile,
    launch::SUBGROUP,
    plan::Dispatch,
    wgsl::{Kernel, Variant},
};

#[derive(Clone)]
pub(super) struct Pipeline {
    pub(super) compute: wgpu::ComputePipeline,
    pub(super) layout: wgpu::BindGroupLayout,
}

/// A buffer that a kernel uses, through one view or several.
struct Used {
    number: u64,
    bytes: u64,
    is_written: bool,
    /// Where it starts in its binding.
    start: u64,
}

impl Session<'_> {
    pub(super) async fn dispatch(
        &mut self,
        dispatch: &Dispatch,
        registers: &Registers,
        position: &Option<SourcePosition>,
    ) -> Result<()> {
        let kernel = &self.executable.plan.kernels[dispatch.kernel];
        let limits = &self.executable.device.limits;
        let [grid, block] = [dispatch.grid, dispatch.block].map(|sizes| sizes.map(|size| registers.bits(size) as u64));
        if grid.contains(&0) || block.contains(&0) {
            return Ok(());
        }
        let block = fit_block(kernel, block, limits)?;
        let groups = fit_grid(grid, limits)?;

        let views: Vec<&View> = dispatch.arrays.iter().map(|(view, _)| registers.view(*view)).collect::<Result<_>>()?;
        let mut used = used_buffers(kernel, &views);
        // Buffers beyond the bindings travel together in the last one, the smallest first.
        let most = array_binding_limit(limits);
        let direct = if used.len() > most { most - 1 } else { used.len() };
        if direct < used.len() {
            used.sort_by_key(|it| std::cmp::Reverse(it.bytes));
        }
        let mut buffers: Vec<wgpu::Buffer> =
            used[..direct].iter().map(|it| self.buffer(it.number)).collect::<Result<_>>()?;
        let bundle = self.bundle(&mut used[direct..]).await?;
        buffers.extend(bundle.as_ref().map(|it| self.buffer(it.buffer)).transpose()?);

        let mut words =
            vec![grid[0] as u32, grid[1] as u32, grid[2] as u32, dispatch.stage, dispatch.first_check as u32];
        let mut slots = Vec::new();
        for (view, (_, layout)) in views.iter().zip(&dispatch.arrays) {
            view.ensure_layout(layout).and(view.span())?;
            ensure!(
                view.sizes.iter().all(|&size| i32::try_from(size).is_ok()),
                "has a size beyond the 31 bits of a shader"
            );
            let slot = used.iter().position(|it| it.number == view.buffer).expect("each view's buffer is listed");
            slots.push(slot.min(direct));
            words.push((view.offset as u32).wrapping_add((used[slot].start / u64::from(view.element_bytes)) as u32));
            let numbers = view.sizes.iter().zip(&layout.sizes).chain(view.strides.iter().zip(&layout.strides));
            words.extend(numbers.filter(|(_, fixed)| fixed.is_none()).map(|(&number, _)| number as u32));
        }
        for &(scalar, count) in &dispatch.scalars {
            words.extend((0..count).map(|word| (registers.bits(scalar) >> (32 * word)) as u32));
        }
        words.resize(words.len().next_multiple_of(4), 0);
        let start = self.parameters.len().next_multiple_of(limits.min_uniform_buffer_offset_alignment as usize);
        self.parameters.resize(start, 0);
        self.parameters.extend_from_slice(bytemuck::cast_slice(&words));

        let device = &self.executable.device;
        let variant = Variant {
            slots,
            block,
            has_f16: device.has(Features::SHADER_F16),
            has_f64: device.has(Features::SHADER_F64 | Features::SHADER_INT64),
            has_subgroups: device.has(Features::SUBGROUP) && cfg!(not(target_family = "wasm")),
            side: tile_side(kernel, block, device),
        };
        let pipeline = self.pipeline(dispatch.kernel, variant).await?;
        let parameters = start as u64..self.parameters.len() as u64;
        if let Some(clock) = &mut self.clock {
            let bytes = views.iter().map(|view| byte_count(view.element_bytes, &view.sizes).unwrap_or(0)).sum();
            clock.kernels.push(KernelProfile::of_run(&kernel.name, position.clone(), bytes));
        }
        self.commands.push(Command::Dispatch { pipeline, buffers, parameters, groups });
        if let Some(bundle) = bundle {
            for it in used[direct..].iter().filter(|it| it.is_written) {
                let from = (self.buffer(bundle.buffer)?, it.start);
                let to = (self.buffer(it.number)?, 0);
                self.commands.push(Command::Copy { from, to, bytes: it.bytes });
            }
            self.free(&bundle)?;
        }
        self.submit_if_full().await
    }

    /// Copies buffers, if there are any, into one.
    async fn bundle(&mut self, used: &mut [Used]) -> Result<Option<View>> {
        if used.is_empty() {
            return Ok(None);
        }
        let bundle = self.allocate(1, vec![used.iter().map(|it| it.bytes as i64).sum()]).await?;
        let mut start = 0;
        for it in used {
            (it.start, start) = (start, start + it.bytes);
            let from = (self.buffer(it.number)?, 0);
            let to = (self.buffer(bundle.buffer)?, it.start);
            self.commands.push(Command::Copy { from, to, bytes: it.bytes });
        }
        Ok(Some(bundle))
    }

    async fn pipeline(&self, kernel: usize, variant: Variant) -> Result<Pipeline> {
        let executable = self.executable;
        let key = (kernel, variant);
        let cache = || executable.pipelines.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(pipeline) = cache().get(&key) {
            return Ok(pipeline.clone());
        }
        let pipeline =
            executable.device.guarded(|device| make_pipeline(device, &executable.plan.kernels[kernel], &key.1)).await?;
        Ok(cache().entry(key).or_insert(pipeline).clone())
    }
}

fn used_buffers(kernel: &Kernel, views: &[&View]) -> Vec<Used> {
    let mut used: Vec<Used> = Vec::new();
    for (view, array) in views.iter().zip(kernel.bound_arrays()) {
        match used.iter_mut().find(|it| it.number == view.buffer) {
            Some(known) => known.is_written |= array.is_written,
            None => {
                let bytes = (view.capacity as u64 * u64::from(view.element_bytes)).next_multiple_of(16);
                used.push(Used { number: view.buffer, bytes, is_written: array.is_written, start: 0 });
            }
        }
    }
    used
}

fn fit_block(kernel: &Kernel, block: [u64; 3], limits: &wgpu::Limits) -> Result<[u32; 3]> {
    let sides =
        [limits.max_compute_workgroup_size_x, limits.max_compute_workgroup_size_y, limits.max_compute_workgroup_size_z];
    let threads = block.into_iter().fold(1, u64::saturating_mul);
    let most = limits.max_compute_invocations_per_workgroup;
    ensure!(
        threads <= most.into() && block.iter().zip(sides).all(|(&size, side)| size <= side.into()),
        "has blocks of {block:?} threads, but this device allows {sides:?} and {most} in all"
    );
    let bytes = kernel.workgroup_bytes(threads, None);
    let most = limits.max_compute_workgroup_storage_size;
    ensure!(bytes <= most.into(), "needs {bytes} bytes of workgroup memory, but this device has {most}");
    Ok(block.map(|size| size as u32))
}

/// The side of its tiles, if the kernel can run on the device's matrix unit, whose subgroups must be full.
fn tile_side(kernel: &Kernel, block: [u32; 3], device: &Device) -> Option<u32> {
    let side = kernel.cooperative.as_ref()?.tiles.as_ref()?.side_among(&device.products)?;
    let threads: u32 = block.iter().product();
    let has_room =
        kernel.workgroup_bytes(threads.into(), Some(side)) <= device.limits.max_compute_workgroup_storage_size.into();
    let is_full = threads.is_multiple_of(SUBGROUP) && block[0].is_multiple_of(device.adapter().widest_subgroup());
    (has_room && is_full).then_some(side)
}

/// Lays the workgroups out in as few rows as the device allows.
fn fit_grid(grid: [u64; 3], limits: &wgpu::Limits) -> Result<[u32; 2]> {
    let count = grid.into_iter().fold(1, u64::saturating_mul);
    let side = u64::from(limits.max_compute_workgroups_per_dimension);
    let most = (side * side).min(i32::MAX as u64);
    ensure!(count <= most, "has a grid of {grid:?} blocks, but a dispatch may have {most} in all");
    let rows = count.div_ceil(side);
    Ok([count.div_ceil(rows) as u32, rows as u32])
}

fn make_pipeline(device: &wgpu::Device, kernel: &Kernel, variant: &Variant) -> Pipeline {
    use wgpu::BufferBindingType::{Storage, Uniform};
    let arrays = (0..variant.slot_count()).map(|slot| Storage { read_only: !kernel.writes(variant, slot) });
    let entry = |(ty, binding)| wgpu::BindGroupLayoutEntry {
        binding,
        visibility: wgpu::ShaderStages::COMPUTE,
        ty: wgpu::BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None },
        count: None,
    };
    let entries: Vec<_> =
        [Uniform, Storage { read_only: false }].into_iter().chain(arrays).zip(0..).map(entry).collect();
    let label = Some(kernel.name.as_str());
    let layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label, entries: &entries });
    let groups = wgpu::PipelineLayoutDescriptor { label, bind_group_layouts: &[Some(&layout)], immediate_size: 0 };
    let source = wgpu::ShaderSource::Wgsl(kernel.source(variant).into());
    let compute = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label,
        layout: Some(&device.create_pipeline_layout(&groups)),
        module: &device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source }),
        entry_point: Some("main"),
        compilation_options: wgpu::PipelineCompilationOptions {
            constants: &[],
            zero_initialize_workgroup_memory: false,
        },
        cache: None,
    });
    Pipeline { compute, layout }
}
