//! Where the time of calls goes.

use std::{
    fmt,
    sync::{LazyLock, Mutex},
    time::{Duration, Instant},
};

use marlstone_ir::SourcePosition;

use super::runtime::{Call, lock};
use crate::translate::imports::KernelSite;

/// The time that an executable has spent in each kernel. It prints as a table.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Profile {
    /// How many calls it covers.
    pub calls: u64,
    /// The time of those, kernels included.
    pub time: Duration,
    /// Those that have run, the slowest first.
    pub kernels: Vec<KernelProfile>,
}

/// What the kernel at one place of a program has done, over all calls.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct KernelProfile {
    /// Its kind and its sizes. Equal kernels share their code, and so their name.
    pub name: String,
    /// Where the source has its main operation.
    pub position: Option<SourcePosition>,
    /// How often it has run.
    pub runs: u64,
    /// The time of all runs.
    pub time: Duration,
    /// The multiplications and additions in its products. It is 0 if it has none, or their sizes are dynamic.
    pub operations: u64,
    /// The sizes of its operands.
    pub bytes: u64,
}

impl fmt::Display for Profile {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let times = |time: Duration| {
            let share = 100.0 * time.as_secs_f64() / self.time.as_secs_f64().max(f64::MIN_POSITIVE);
            format!("{:9.3}{share:6.1}%", 1e3 * time.as_secs_f64() / self.calls.max(1) as f64)
        };
        writeln!(out, "{:>9}{:>7}{:>17}  kernel", "ms", "share", "rate")?;
        for kernel in &self.kernels {
            let (amount, unit) =
                if kernel.operations > 0 { (kernel.operations, "GFLOP/s") } else { (kernel.bytes, "GB/s") };
            let rate = amount as f64 / kernel.time.as_nanos().max(1) as f64;
            write!(out, "{}{rate:9.1} {unit:7}  {}", times(kernel.time), kernel.name)?;
            kernel.position.iter().try_for_each(|position| write!(out, " at {position}"))?;
            writeln!(out)?;
        }
        let in_kernels = self.kernels.iter().map(|kernel| kernel.time).sum();
        writeln!(out, "{}{:17}  outside of kernels", times(self.time.saturating_sub(in_kernels)), "")?;
        writeln!(out, "{}{:17}  one call, as the mean of {}", times(self.time), "", self.calls)
    }
}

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
        let mut profile = std::mem::replace(&mut *lock(&self.totals), Self::blank(&self.sites));
        profile.kernels.retain(|kernel| kernel.runs > 0);
        profile.kernels.sort_by_key(|kernel| std::cmp::Reverse(kernel.time));
        profile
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
