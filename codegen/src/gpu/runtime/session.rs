//! One call's use of the device: its buffers, and the commands that wait to be submitted together.

use std::{collections::HashMap, time::Duration};

use marlstone_ir::{Diagnostic, Result, ensure};
use wgpu::BufferUsages as Usage;

use super::{
    DeviceTensor, Executable,
    device::buffer,
    dispatch::Pipeline,
    status::Status,
    view::{View, byte_count},
};

use crate::profile::KernelProfile;

/// A long loop on the host submits after this many commands, so that the device has work meanwhile.
const BATCH: usize = 1024;

/// After this many submissions the host waits, so that it neither runs far ahead nor piles up receipts.
const MAX_UNVERIFIED_SUBMISSIONS: usize = 64;

/// Idle buffers, by size.
pub(super) type Pool = HashMap<u64, Vec<wgpu::Buffer>>;

pub(super) enum Command {
    Copy { from: (wgpu::Buffer, u64), to: (wgpu::Buffer, u64), bytes: u64 },
    Dispatch { pipeline: Pipeline, buffers: Vec<wgpu::Buffer>, parameters: std::ops::Range<u64>, groups: [u32; 2] },
}

impl Command {
    fn is_dispatch(&self) -> bool {
        matches!(self, Self::Dispatch { .. })
    }
}

pub(super) struct Session<'e> {
    pub(super) executable: &'e Executable,
    /// By number. The first numbers are those of the globals, which are not here.
    live: HashMap<u64, wgpu::Buffer>,
    next_number: u64,
    /// What the last call left, and what this one has freed. The queue's order makes it safe to use either at once.
    inherited: Pool,
    freed: Pool,
    pub(super) commands: Vec<Command>,
    pub(super) parameters: Vec<u8>,
    status: Status,
    /// Present if the call is timed.
    pub(super) clock: Option<Clock>,
    /// The buffers of the caller's tensors, by number.
    borrowed: HashMap<u64, wgpu::Buffer>,
}

/// What is measured of a call.
#[derive(Default)]
pub(super) struct Clock {
    /// Whether each dispatch is timed apart, and not all of a submission together. That takes a pass for each.
    pub(super) times_each: bool,
    /// One for each dispatch.
    pub(super) kernels: Vec<KernelProfile>,
    /// For each submission, the device's time at the start and the end of each stretch, with the bytes that those take.
    timestamps: Vec<(wgpu::Buffer, u64)>,
}

impl Clock {
    pub(super) fn new(times_each: bool) -> Self {
        Self { times_each, ..Self::default() }
    }
}

impl<'e> Session<'e> {
    pub(super) async fn new(executable: &'e Executable, inherited: Pool, clock: Option<Clock>) -> Result<Self> {
        Ok(Self {
            executable,
            live: HashMap::new(),
            next_number: executable.globals.len() as u64,
            inherited,
            freed: Pool::new(),
            commands: Vec::new(),
            parameters: Vec::new(),
            status: Status::new(&executable.device).await?,
            clock,
            borrowed: HashMap::new(),
        })
    }

    /// The buffers that this call used, for the next.
    pub(super) fn into_pool(mut self) -> Pool {
        self.live.into_values().for_each(|buffer| self.freed.entry(buffer.size()).or_default().push(buffer));
        self.freed
    }

    pub(super) async fn allocate(&mut self, element_bytes: u32, sizes: Vec<i64>) -> Result<View> {
        let device = &self.executable.device;
        let bytes = byte_count(element_bytes, &sizes)?;
        device.ensure_room(bytes)?;
        // Eight sizes an octave let similar requests share buffers.
        let size = bytes.max(16).next_multiple_of(1 << (bytes.max(128).ilog2() - 3)).min(device.buffer_limit());
        let idle = [&mut self.freed, &mut self.inherited].into_iter().find_map(|pool| pool.get_mut(&size)?.pop());
        let buffer = match idle {
            Some(buffer) => buffer,
            None => self.new_buffer(size).await?,
        };
        self.live.insert(self.next_number, buffer);
        self.next_number += 1;
        Ok(View::whole(self.next_number - 1, element_bytes, sizes))
    }

    async fn new_buffer(&mut self, bytes: u64) -> Result<wgpu::Buffer> {
        let device = &self.executable.device;
        if let Ok(buffer) = device.storage(bytes).await {
            return Ok(buffer);
        }
        // Idle buffers of other sizes may be what fills the device. They go once the commands that use them are done.
        self.inherited.clear();
        self.freed.clear();
        self.finish_commands().await?;
        device.storage(bytes).await
    }

    /// A view of a buffer that stays its owner's.
    pub(super) fn borrow(&mut self, tensor: &DeviceTensor) -> View {
        let known = self.borrowed.iter().find(|(_, buffer)| **buffer == tensor.buffer).map(|(&number, _)| number);
        let number = known.unwrap_or(self.next_number);
        self.next_number += 1;
        self.borrowed.insert(number, tensor.buffer.clone());
        View::whole(number, tensor.element.size() as u32, tensor.shape.iter().map(|&size| size as i64).collect())
    }

    /// A buffer that starts with the elements of a view that starts its own, and which this call no longer uses.
    pub(super) async fn detach(&mut self, view: &View, is_last_use: bool) -> Result<wgpu::Buffer> {
        if is_last_use && let Some(buffer) = self.live.remove(&view.buffer) {
            return Ok(buffer);
        }
        let copy = self.allocate(view.element_bytes, view.sizes.clone()).await?;
        let bytes = byte_count(view.element_bytes, &view.sizes)?.next_multiple_of(4);
        self.commands.push(Command::Copy {
            from: (self.buffer(view.buffer)?, 0),
            to: (self.buffer(copy.buffer)?, 0),
            bytes,
        });
        Ok(self.live.remove(&copy.buffer).expect("it was just allocated"))
    }

    pub(super) fn free(&mut self, view: &View) -> Result<()> {
        let buffer = self.live.remove(&view.buffer).ok_or_else(|| Diagnostic::error("frees what is not allocated"))?;
        self.freed.entry(buffer.size()).or_default().push(buffer);
        Ok(())
    }

    pub(super) fn buffer(&self, number: u64) -> Result<wgpu::Buffer> {
        let buffer = self
            .executable
            .globals
            .get(number as usize)
            .or_else(|| self.live.get(&number).or(self.borrowed.get(&number)));
        buffer.cloned().ok_or_else(|| Diagnostic::error("uses memory that was freed"))
    }

    /// Both have the identity layout, so two views of one buffer are the same elements.
    pub(super) fn copy(&mut self, from: &View, to: &View) -> Result<()> {
        ensure!(from.sizes == to.sizes, "copies the sizes {:?} to the sizes {:?}", from.sizes, to.sizes);
        ensure!(from.is_row_major() && to.is_row_major(), "has strides that its type does not allow");
        let [source, end] = from.span()?;
        let [target, _] = to.span()?;
        ensure!(from.buffer != to.buffer || source == target, "has an offset that its type does not allow");
        let [source, target, bytes] =
            [source, target, end - source].map(|it| it as u64 * u64::from(from.element_bytes));
        if from.buffer != to.buffer && bytes > 0 {
            let from = (self.buffer(from.buffer)?, source);
            let to = (self.buffer(to.buffer)?, target);
            self.commands.push(Command::Copy { from, to, bytes });
        }
        Ok(())
    }

    pub(super) async fn submit_if_full(&mut self) -> Result<()> {
        if self.commands.len() < BATCH {
            Ok(())
        } else if self.status.unverified_count() < MAX_UNVERIFIED_SUBMISSIONS {
            self.submit().await
        } else {
            self.finish_commands().await
        }
    }

    async fn submit(&mut self) -> Result<()> {
        let executable = self.executable;
        executable.device.guarded(|device| _ = executable.device.queue.submit([self.encode(device)])).await
    }

    /// Takes the commands that wait. Dispatches in a row share a compute pass.
    fn encode(&mut self, device: &wgpu::Device) -> wgpu::CommandBuffer {
        let commands = std::mem::take(&mut self.commands);
        let parameters = std::mem::take(&mut self.parameters);
        let uniforms = buffer(device, parameters.len() as u64, Usage::UNIFORM | Usage::COPY_DST);
        self.executable.device.queue.write_buffer(&uniforms, 0, &parameters);

        let times_each = self.clock.as_ref().is_some_and(|clock| clock.times_each);
        let shares_pass = |one: &Command, next: &Command| one.is_dispatch() && next.is_dispatch() && !times_each;
        let runs: Vec<&[Command]> = commands.chunk_by(shares_pass).collect();
        let passes = runs.iter().filter(|run| run[0].is_dispatch()).count() as u32;
        let count = 2 * if times_each { passes } else { 1 };
        let queries = (self.clock.is_some() && passes > 0).then(|| {
            device.create_query_set(&wgpu::QuerySetDescriptor { label: None, ty: wgpu::QueryType::Timestamp, count })
        });
        let mut number = 0;
        let mut encoder = device.create_command_encoder(&Default::default());
        for run in runs {
            if let [Command::Copy { from, to, bytes }] = run {
                encoder.copy_buffer_to_buffer(&from.0, from.1, &to.0, to.1, *bytes);
                continue;
            }
            let start = if times_each { Some(2 * number) } else { (number == 0).then_some(0) };
            let end = if times_each { Some(2 * number + 1) } else { (number + 1 == passes).then_some(1) };
            number += 1;
            let timestamp_writes = queries.as_ref().filter(|_| start.or(end).is_some()).map(|query_set| {
                wgpu::ComputePassTimestampWrites {
                    query_set,
                    beginning_of_pass_write_index: start,
                    end_of_pass_write_index: end,
                }
            });
            let mut pass = encoder.begin_compute_pass(&wgpu::ComputePassDescriptor { label: None, timestamp_writes });
            for command in run {
                record(device, &mut pass, command, &uniforms, &self.status.buffer);
            }
        }
        if let Some((queries, clock)) = queries.zip(self.clock.as_mut()) {
            let bytes = 8 * u64::from(count);
            let times = buffer(device, bytes, Usage::QUERY_RESOLVE | Usage::COPY_SRC);
            encoder.resolve_query_set(&queries, 0..count, &times, 0);
            clock.timestamps.push((times, bytes));
        }
        let dispatches = commands.iter().filter(|command| command.is_dispatch()).count();
        self.status.end_submission(device, &mut encoder, dispatches as u32);
        encoder.finish()
    }

    /// Submits the commands and waits for them. It fails if a shader's check has, or if the device skipped any.
    pub(super) async fn finish_commands(&mut self) -> Result<()> {
        self.submit().await?;
        let failure = self.status.verify(&self.executable.device).await?;
        match failure.and_then(|number| self.executable.plan.checks.get(number)) {
            Some(check) => Err(check.clone()),
            None => Ok(()),
        }
    }

    /// Waits for all commands, and gives mapped copies of the first bytes of some buffers.
    pub(super) async fn read(&mut self, wanted: &[(wgpu::Buffer, u64)]) -> Result<Vec<wgpu::Buffer>> {
        let device = &self.executable.device;
        let mut copies = Vec::new();
        for (source, bytes) in wanted {
            let copy = device.guarded(|device| buffer(device, *bytes, Usage::MAP_READ | Usage::COPY_DST)).await?;
            let bytes = bytes.next_multiple_of(4);
            self.commands.push(Command::Copy { from: (source.clone(), 0), to: (copy.clone(), 0), bytes });
            copies.push(copy);
        }
        self.finish_commands().await?;
        for copy in &copies {
            device.map(copy).await?;
        }
        Ok(copies)
    }

    /// The time of all dispatches, and what each has done if they were timed apart.
    pub(super) async fn device_time(&mut self) -> Result<(Duration, Vec<KernelProfile>)> {
        let Some(Clock { mut kernels, timestamps, .. }) = self.clock.take() else { return Ok(Default::default()) };
        let period = f64::from(self.executable.device.queue.get_timestamp_period());
        let mut times = Vec::new();
        for copy in self.read(&timestamps).await? {
            for pair in self.executable.device.contents(&copy)?.chunks_exact(16) {
                let [start, end]: [u64; 2] = bytemuck::pod_read_unaligned(pair);
                times.push(Duration::from_nanos((end.saturating_sub(start) as f64 * period) as u64));
            }
        }
        kernels.iter_mut().zip(&times).for_each(|(kernel, &time)| kernel.time = time);
        Ok((times.into_iter().sum(), kernels))
    }
}

fn record(
    device: &wgpu::Device,
    pass: &mut wgpu::ComputePass,
    command: &Command,
    uniforms: &wgpu::Buffer,
    status: &wgpu::Buffer,
) {
    let Command::Dispatch { pipeline, buffers, parameters, groups: [x, y] } = command else { return };
    let size = std::num::NonZeroU64::new(parameters.end - parameters.start);
    let uniforms =
        wgpu::BindingResource::Buffer(wgpu::BufferBinding { buffer: uniforms, offset: parameters.start, size });
    let resources =
        [uniforms].into_iter().chain([status].into_iter().chain(buffers).map(wgpu::Buffer::as_entire_binding));
    let entries: Vec<_> =
        resources.zip(0..).map(|(resource, binding)| wgpu::BindGroupEntry { binding, resource }).collect();
    let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &pipeline.layout,
        entries: &entries,
    });
    pass.set_pipeline(&pipeline.compute);
    pass.set_bind_group(0, &group, &[]);
    pass.dispatch_workgroups(*x, *y, 1);
}
