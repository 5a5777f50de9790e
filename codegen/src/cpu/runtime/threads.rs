//! Sharing a loop among threads.

use std::sync::{
    OnceLock,
    atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::{Call, Failed};

/// Less work than this, counted in simple operations, is done before another thread would have woken.
const WORTH_SHARING: usize = 200_000;

/// The threads that help a caller. They start when first needed.
pub(in crate::cpu) struct Workers {
    /// The caller included.
    count: usize,
    pool: OnceLock<Option<ThreadPool>>,
}

impl Workers {
    pub(in crate::cpu) fn new(count: usize) -> Self {
        Self { count, pool: OnceLock::new() }
    }

    /// How many threads a job of this cost gets.
    pub(super) fn count_for(&self, cost: usize) -> usize {
        self.count.min(cost / WORTH_SHARING + 1)
    }

    /// Runs every task below `tasks` unless one fails. The calling thread takes part.
    pub(super) fn share(&self, threads: usize, tasks: usize, run: impl Fn(usize) -> Failed + Sync) -> Failed {
        let (next, has_failed) = (AtomicUsize::new(0), AtomicBool::new(false));
        let work = || {
            while let task = next.fetch_add(1, Relaxed)
                && task < tasks
                && !has_failed.load(Relaxed)
            {
                has_failed.fetch_or(run(task), Relaxed);
            }
        };
        let start = || ThreadPoolBuilder::new().num_threads(self.count - 1).stack_size(16 << 20).build().ok();
        match (threads.min(tasks) > 1).then(|| self.pool.get_or_init(start).as_ref()).flatten() {
            Some(pool) => pool.in_place_scope(|scope| {
                (1..threads.min(tasks)).for_each(|_| scope.spawn(|_| work()));
                work();
            }),
            None => work(),
        }
        has_failed.into_inner()
    }
}

/// Runs the iterations from `start` to `end` with the values captured at an address.
type Body = unsafe extern "C" fn(&Call, captures: usize, start: usize, end: usize) -> Failed;

/// Runs `count` independent iterations, each of about `cost` operations.
pub(super) unsafe extern "C" fn parallel(
    call: &Call,
    body: Body,
    captures: usize,
    count: usize,
    cost: usize,
) -> Failed {
    let workers = &call.runtime.workers;
    let threads = workers.count_for(count.saturating_mul(cost));
    // Several tasks a thread even out a late start or a slow core.
    let share = count.div_ceil(if threads > 1 { threads * 8 } else { 1 }).max(1);
    workers.share(threads, count.div_ceil(share), |task| {
        // SAFETY: compiled code passes the body with its own captures, and waits here while they are in use.
        unsafe { body(call, captures, task * share, count.min((task + 1) * share)) }
    })
}
