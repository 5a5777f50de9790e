//! One call's use of the device: its buffers, and the commands that wait to be submitted together.

use std::{collections::HashMap, time::Duration};

use marlstone_ir::{Diagnostic, Result, ensure};
use wgpu::BufferUsages as Usage;

use super::{
    Executable,
    device::buffer,
    dispatch::Pipeline,
    view::{View, byte_count},
};

/// A long loop on the host submits after this many commands, so that the device has work meanwhile.
const BATCH: usize = 1024;

/// Idle buffers, by size.
pub(super) type Pool = HashMap<u64, Vec<wgpu::Buffer>>;

pub(super) enum Command {
    Copy { from: (wgpu::Buffer, u64), to: (wgpu::Buffer, u64), bytes: u64 },
    Dispatch { pipeline: Pipeline, buffers: Vec<wgpu::Buffer>, parameters: std::ops::Range<u64>, groups: [u32; 2] },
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
    /// Zero, or the complement of the number of a check that failed.
    status: wgpu::Buffer,
    /// If the call is timed: for each submission, the device's clock at its start and end.
    timestamps: Option<Vec<wgpu::Buffer>>,
}

impl<'e> Session<'e> {
    pub(super) async fn new(executable: &'e Executable, inherited: Pool, is_timed: bool) -> Result<Self> {
        Ok(Self {
            executable,
            live: HashMap::new(),
            next_number: executable.globals.len() as u64,
            inherited,
            freed: Pool::new(),
            commands: Vec::new(),
            parameters: Vec::new(),
            status: executable.device.storage(4).await?,
            timestamps: is_timed.then(Vec::new),
        })
    }

    /// The buffers that this call used, for the next.
    pub(super) fn into_pool(mut self) -> Pool {
        self.live.into_values().for_each(|buffer| self.freed.entry(buffer.size()).or_default().push(buffer));
        self.freed
    }

    pub(super) async fn allocate(&mut self, element_bytes: u32, sizes: Vec<i64>) -> Result<View> {
        let (device, bytes) = (&self.executable.device, byte_count(element_bytes, &sizes)?);
        device.ensure_room(bytes)?;
        // Eight sizes an octave let similar requests share buffers.
        let size = bytes.max(16).next_multiple_of(1 << (bytes.max(128).ilog2() - 3)).min(device.buffer_limit());
        let idle = [&mut self.freed, &mut self.inherited].into_iter().find_map(|pool| pool.get_mut(&size)?.pop());
        let buffer = match idle {
            Some(buffer) => buffer,
            None => device.storage(size).await?,
        };
        self.live.insert(self.next_number, buffer);
        self.next_number += 1;
        Ok(View::whole(self.next_number - 1, element_bytes, sizes))
    }

    pub(super) fn free(&mut self, view: &View) -> Result<()> {
        let buffer = self.live.remove(&view.buffer).ok_or_else(|| Diagnostic::error("frees what is not allocated"))?;
        self.freed.entry(buffer.size()).or_default().push(buffer);
        Ok(())
    }

    pub(super) fn buffer(&self, number: u64) -> Result<wgpu::Buffer> {
        let buffer = self.executable.globals.get(number as usize).or_else(|| self.live.get(&number));
        buffer.cloned().ok_or_else(|| Diagnostic::error("uses memory that was freed"))
    }

    /// Both have the identity layout, so two views of one buffer are the same elements.
    pub(super) fn copy(&mut self, from: &View, to: &View) -> Result<()> {
        ensure!(from.sizes == to.sizes, "copies the sizes {:?} to the sizes {:?}", from.sizes, to.sizes);
        ensure!(from.is_row_major() && to.is_row_major(), "has strides that its type does not allow");
        let ([source, end], [target, _]) = (from.span()?, to.span()?);
        ensure!(from.buffer != to.buffer || source == target, "has an offset that its type does not allow");
        let [source, target, bytes] =
            [source, target, end - source].map(|it| it as u64 * u64::from(from.element_bytes));
        if from.buffer != to.buffer && bytes > 0 {
            let (from, to) = ((self.buffer(from.buffer)?, source), (self.buffer(to.buffer)?, target));
            self.commands.push(Command::Copy { from, to, bytes });
        }
        Ok(())
    }

    pub(super) async fn submit_if_full(&mut self) -> Result<()> {
        if self.commands.len() < BATCH { Ok(()) } else { self.submit().await }
    }

    async fn submit(&mut self) -> Result<()> {
        let (commands, parameters) = (std::mem::take(&mut self.commands), std::mem::take(&mut self.parameters));
        let (status, timestamps, queue) = (&self.status, &mut self.timestamps, &self.executable.device.queue);
        let submit = |device: &wgpu::Device| {
            let uniforms = buffer(device, parameters.len() as u64, Usage::UNIFORM | Usage::COPY_DST);
            queue.write_buffer(&uniforms, 0, &parameters);
            let is_dispatch = |command: &Command| matches!(command, Command::Dispatch { .. });
            let runs: Vec<&[Command]> = commands.chunk_by(|one, next| is_dispatch(one) && is_dispatch(next)).collect();
            let ends =
                runs.iter().position(|it| is_dispatch(&it[0])).zip(runs.iter().rposition(|it| is_dispatch(&it[0])));
            let clock = ends.filter(|_| timestamps.is_some()).map(|_| {
                device.create_query_set(&wgpu::QuerySetDescriptor {
                    label: None,
                    ty: wgpu::QueryType::Timestamp,
                    count: 2,
                })
            });
            let mut encoder = device.create_command_encoder(&Default::default());
            for (number, run) in runs.into_iter().enumerate() {
                if let [Command::Copy { from, to, bytes }] = run {
                    encoder.copy_buffer_to_buffer(&from.0, from.1, &to.0, to.1, *bytes);
                    continue;
                }
                let timed = clock.as_ref().zip(ends).filter(|(_, (first, last))| number == *first || number == *last);
                let timestamp_writes = timed.map(|(query_set, (first, last))| wgpu::ComputePassTimestampWrites {
                    query_set,
                    beginning_of_pass_write_index: (number == first).then_some(0),
                    end_of_pass_write_index: (number == last).then_some(1),
                });
                let mut pass =
                    encoder.begin_compute_pass(&wgpu::ComputePassDescriptor { label: None, timestamp_writes });
                run.iter().for_each(|command| record(device, &mut pass, command, &uniforms, status));
            }
            if let Some((clock, timestamps)) = clock.zip(timestamps.as_mut()) {
                let times = buffer(device, 16, Usage::QUERY_RESOLVE | Usage::COPY_SRC);
                encoder.resolve_query_set(&clock, 0..2, &times, 0);
                timestamps.push(times);
            }
            queue.submit([encoder.finish()]);
        };
        self.executable.device.guarded(submit).await
    }

    /// Waits for all commands, and gives the first bytes of some buffers. It fails if a shader's check has.
    pub(super) async fn read(&mut self, wanted: &[(wgpu::Buffer, u64)]) -> Result<Vec<Vec<u8>>> {
        let (device, status) = (&self.executable.device, (self.status.clone(), 4));
        let mut copies = Vec::new();
        for (source, bytes) in wanted.iter().chain([&status]) {
            let copy = device.guarded(|device| buffer(device, *bytes, Usage::MAP_READ | Usage::COPY_DST)).await?;
            self.commands.push(Command::Copy {
                from: (source.clone(), 0),
                to: (copy.clone(), 0),
                bytes: bytes.next_multiple_of(4),
            });
            copies.push((copy, *bytes as usize));
        }
        self.submit().await?;

        let failure = |fault: &dyn std::fmt::Display| {
            device
                .ensure_alive()
                .err()
                .unwrap_or_else(|| Diagnostic::error(format_args!("cannot read from the GPU: {fault}")))
        };
        let mut contents = Vec::new();
        for (copy, bytes) in copies {
            let (sender, receiver) = futures_channel::oneshot::channel();
            copy.map_async(wgpu::MapMode::Read, .., move |result| _ = sender.send(result));
            // A browser calls back by itself, and cannot wait.
            #[cfg(not(target_family = "wasm"))]
            device.device.poll(wgpu::PollType::wait_indefinitely()).map_err(|it| failure(&it))?;
            receiver.await.map_err(|it| failure(&it))?.map_err(|it| failure(&it))?;
            contents.push(copy.get_mapped_range(..).map_err(|it| failure(&it))?[..bytes].to_vec());
        }
        device.ensure_alive()?;
        let status: u32 = bytemuck::pod_read_unaligned(&contents.pop().expect("the status was read last"));
        self.executable.plan.checks.get(!status as usize).map_or(Ok(contents), |check| Err(check.clone()))
    }

    /// The time from the first dispatch to the end of the last, summed over the submissions.
    pub(super) async fn device_time(&mut self) -> Result<Duration> {
        let Some(timestamps) = self.timestamps.take() else { return Ok(Duration::ZERO) };
        let times = self.read(&timestamps.into_iter().map(|buffer| (buffer, 16)).collect::<Vec<_>>()).await?;
        let ticks = times
            .iter()
            .map(|it| bytemuck::pod_read_unaligned(it))
            .map(|[start, end]: [u64; 2]| end.saturating_sub(start));
        let period = f64::from(self.executable.device.queue.get_timestamp_period());
        Ok(Duration::from_nanos((ticks.sum::<u64>() as f64 * period) as u64))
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
