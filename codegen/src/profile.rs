//! Where the time of calls goes, on any back end.

use std::{fmt, time::Duration};

use marlstone_ir::SourcePosition;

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
    /// The multiplications and additions in its products. It is 0 if it has none, if their sizes are dynamic, and on a GPU.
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

impl Profile {
    /// With only the kernels that have run, the slowest first.
    pub(crate) fn sorted(mut self) -> Self {
        self.kernels.retain(|kernel| kernel.runs > 0);
        self.kernels.sort_by_key(|kernel| std::cmp::Reverse(kernel.time));
        self
    }

    #[cfg(feature = "gpu")]
    pub(crate) fn add_call(&mut self, time: Duration, runs: Vec<KernelProfile>) {
        self.calls += 1;
        self.time += time;
        for run in runs {
            match self.kernels.iter_mut().find(|known| (&known.name, &known.position) == (&run.name, &run.position)) {
                Some(known) => {
                    known.runs += run.runs;
                    known.time += run.time;
                    known.bytes += run.bytes;
                }
                None => self.kernels.push(run),
            }
        }
    }
}

impl KernelProfile {
    /// One run, whose time is still to be filled in.
    #[cfg(feature = "gpu")]
    pub(crate) fn of_run(name: &str, position: Option<SourcePosition>, bytes: u64) -> Self {
        Self { name: name.to_owned(), position, runs: 1, time: Duration::ZERO, operations: 0, bytes }
    }
}
