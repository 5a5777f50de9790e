//! Times the kernels of compiled code.

use std::{
    sync::{LazyLock, Mutex},
    time::{Duration, Instant},
};

use super::runtime::{Call, lock};
use crate::{
    profile::{KernelProfile, Profile},
    translate::imports::KernelSite,
};

/// Adds up what compiled code reports.
pub(super) struct Profiler {
    sites: Vec<KernelSite>,
    /// Its kernels are in the order of the sites.
    totals: Mutex<Profile>,
}

impl From<Vec<KernelSite>> for Profiler {
    fn from(sites: Vec<KernelSite>) -> Self {
        let totals = Mutex::new(Self::blank(&sites));
        Self { sites, totals }
    }
}

impl Profiler {
    fn blank(sites: &[KernelSite]) -> Profile {
        let blank = |site: &KernelSite| KernelProfile {
            name: site.name.clone(),
            position: site.position.clone(),
            runs: 0,
            time: Duration::ZERO,
            operations: 0,
            bytes: 0,
        };
        Profile { kernels: sites.iter().map(blank).collect(), ..Profile::default() }
    }

    pub(super) fn record_call(&self, time: Duration) {
        let mut totals = lock(&self.totals);
        totals.calls += 1;
        totals.time += time;
    }

    pub(super) fn take(&self) -> Profile {
        std::mem::replace(&mut *lock(&self.totals), Self::blank(&self.sites)).sorted()
    }
}

/// Nanoseconds since some moment.
pub(super) extern "C" fn clock() -> u64 {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed().as_nanos() as u64
}

/// A kernel that began at `start` has just ended.
pub(super) extern "C" fn record_kernel(call: &Call, site: usize, start: u64, bytes: u64) {
    let time = Duration::from_nanos(clock() - start);
    let profiler = &call.runtime.profiler;
    let kernel = &mut lock(&profiler.totals).kernels[site];
    kernel.runs += 1;
    kernel.time += time;
    kernel.operations = kernel.operations.saturating_add(profiler.sites[site].operations);
    kernel.bytes = kernel.bytes.saturating_add(bytes);
}
