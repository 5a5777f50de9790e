//! What the device tells of a call: whether a check failed, and whether the work ran at all.
//!
//! A driver may give up on a submission and still report it as complete, as Metal does after a time-out. So the work
//! has to prove itself. Each dispatch adds one to a counter in the status buffer, and the last command of each
//! submission copies that buffer into a receipt. The counter starts at a random number, so that neither zeros nor
//! what an earlier call left in the same memory can pass for a receipt.

use std::hash::{BuildHasher, RandomState};

use marlstone_ir::Result;
use wgpu::BufferUsages as Usage;

use super::{Device, device::buffer};

/// The complement of the number of the first check that failed, or zero; then the counter.
type Words = [u32; 2];
const BYTES: u64 = size_of::<Words>() as u64;

struct Receipt {
    buffer: wgpu::Buffer,
    expected_count: u32,
}

pub(super) struct Status {
    pub(super) buffer: wgpu::Buffer,
    /// What the counter holds once all that was submitted has run.
    expected_count: u32,
    receipts: Vec<Receipt>,
}

impl Status {
    pub(super) async fn new(device: &Device) -> Result<Self> {
        let start = RandomState::new().hash_one(()) as u32 | 1;
        let words: Words = [0, start];
        let buffer = device.storage(BYTES).await?;
        device.upload(&buffer, bytemuck::bytes_of(&words)).await?;
        Ok(Self { buffer, expected_count: start, receipts: Vec::new() })
    }

    /// The submissions that have not been [verified](Self::verify) yet.
    pub(super) fn unverified_count(&self) -> usize {
        self.receipts.len()
    }

    /// Records the last command of a submission that has so many dispatches.
    pub(super) fn end_submission(
        &mut self,
        device: &wgpu::Device,
        encoder: &mut wgpu::CommandEncoder,
        dispatches: u32,
    ) {
        self.expected_count = self.expected_count.wrapping_add(dispatches);
        let receipt = buffer(device, BYTES, Usage::MAP_READ | Usage::COPY_DST);
        encoder.copy_buffer_to_buffer(&self.buffer, 0, &receipt, 0, BYTES);
        self.receipts.push(Receipt { buffer: receipt, expected_count: self.expected_count });
    }

    /// Waits for all submissions, and fails unless each ran to its end. Gives the number of a check that failed.
    pub(super) async fn verify(&mut self, device: &Device) -> Result<Option<usize>> {
        let mut failure = 0;
        for receipt in std::mem::take(&mut self.receipts) {
            device.map(&receipt.buffer).await?;
            let contents = device.contents(&receipt.buffer)?;
            let [latest_failure, count]: Words = bytemuck::pod_read_unaligned(&contents[..BYTES as usize]);
            if count != receipt.expected_count {
                // Constants and globals may be half written, so no later call can be trusted either.
                return Err(device.lose("it gave up on its work, as drivers do with a shader that runs too long"));
            }
            failure = latest_failure;
        }
        Ok((failure != 0).then_some(!failure as usize))
    }
}
