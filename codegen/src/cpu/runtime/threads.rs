//! Sharing a loop among threads.
//!
//! A model runs hundreds of loops that take microseconds each, and waking a thread that sleeps takes longer than that. So
//! after a loop the helpers spin for a while, in wait for the next, and only then go to sleep.
//!
//! Each thread has a share of the iterations, the same in every loop of that length, so that it finds in its cache what it
//! wrote in the loop before. One that is done takes from the others' shares. The caller thus never waits for a helper to
//! start, only for those that have joined to finish.

use std::{
    sync::{
        Arc, Mutex, RwLock,
        atomic::{AtomicBool, AtomicUsize, Ordering::*},
    },
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use super::{Call, Failed};

/// Less work than this for each thread, counted in simple operations, is done before another has heard of it.
const WORTH_SHARING: usize = 30_000;
/// How long a helper stays awake without work.
const WAKEFULNESS: Duration = Duration::from_micros(500);
/// After so many spins in a row, other threads get a turn.
const SPINS: usize = 256;
const STACK_BYTES: usize = 16 << 20;

/// Runs the iterations from `start` to `end` with the values captured at an address.
type Body = unsafe extern "C" fn(call: usize, captures: usize, start: usize, end: usize) -> Failed;

#[derive(Clone, Copy)]
struct Loop {
    body: Body,
    call: usize,
    captures: usize,
    count: usize,
    threads: usize,
}

/// On a cache line of its own, and that next to it, which the processor fetches along.
#[derive(Default)]
#[repr(align(128))]
struct Apart<T>(T);

/// What the caller and the helpers have in common.
struct Board {
    /// A helper holds this for reading while it works, so taking the loop away waits for it.
    current: Apart<RwLock<Option<Loop>>>,
    /// How many loops there have been.
    generation: Apart<AtomicUsize>,
    /// For each thread, how many iterations of its share are taken.
    taken: Box<[Apart<AtomicUsize>]>,
    has_failed: AtomicBool,
    is_closed: AtomicBool,
}

impl Board {
    fn work(&self, job: Loop, thread: usize) {
        let share = job.count.div_ceil(job.threads);
        for owner in (thread..job.threads).chain(0..thread) {
            let first = share * owner;
            let length = share.min(job.count.saturating_sub(first));
            // Pieces get shorter towards the end, where they even out a late start or a slow core.
            let piece_after = |taken: usize| (length - taken).div_ceil(3);
            let take = |taken: usize| (taken < length).then(|| taken + piece_after(taken));
            while let Ok(taken) = self.taken[owner].0.fetch_update(Relaxed, Relaxed, take)
                && !self.has_failed.load(Relaxed)
            {
                let start = first + taken;
                // SAFETY: compiled code gave the body with its own call and captures, and waits while the loop is posted.
                if unsafe { (job.body)(job.call, job.captures, start, start + piece_after(taken)) } {
                    self.has_failed.store(true, Relaxed);
                }
            }
        }
    }

    fn help(&self, thread: usize) {
        let mut seen = 0;
        while !self.is_closed.load(Relaxed) {
            let idle_since = Instant::now();
            while self.generation.0.load(Acquire) == seen {
                if !spin_until(|| self.generation.0.load(Relaxed) != seen) && idle_since.elapsed() > WAKEFULNESS {
                    thread::park();
                }
            }
            seen = self.generation.0.load(Acquire);
            if let Ok(current) = self.current.0.try_read()
                && let Some(job) = current.filter(|job| thread < job.threads)
            {
                self.work(job, thread);
            }
        }
    }

    fn post(&self, job: Option<Loop>) {
        let mut current = None;
        while !spin_until(|| {
            current = self.current.0.try_write().ok();
            current.is_some()
        }) {}
        *current.expect("the loop ends once the lock is held") = job;
    }
}

/// Spins for a moment, and says whether the condition came to hold.
fn spin_until(mut holds: impl FnMut() -> bool) -> bool {
    for _ in 0..SPINS {
        if holds() {
            return true;
        }
        std::hint::spin_loop();
    }
    thread::yield_now();
    false
}

/// The threads that help a caller. They start when first needed, and serve one call at a time.
pub(in crate::cpu) struct Workers {
    board: Arc<Board>,
    helpers: Mutex<Vec<JoinHandle<()>>>,
}

impl Workers {
    /// The count includes the caller.
    pub(in crate::cpu) fn new(count: usize) -> Self {
        let board = Board {
            current: Apart::default(),
            generation: Apart::default(),
            taken: (0..count).map(|_| Apart::default()).collect(),
            has_failed: AtomicBool::new(false),
            is_closed: AtomicBool::new(false),
        };
        Self { board: Arc::new(board), helpers: Mutex::default() }
    }

    /// Gives `None` if another call has the helpers.
    fn share(&self, job: Loop) -> Option<Failed> {
        let mut helpers = self.helpers.try_lock().ok()?;
        for thread in helpers.len() + 1..job.threads {
            let board = self.board.clone();
            // The share of a helper that cannot start is taken by the others.
            let Ok(helper) = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || board.help(thread)) else {
                break;
            };
            helpers.push(helper);
        }
        let board = &*self.board;
        board.taken[..job.threads].iter().for_each(|taken| taken.0.store(0, Relaxed));
        board.post(Some(job));
        board.generation.0.fetch_add(1, Release);
        helpers.iter().take(job.threads - 1).for_each(|helper| helper.thread().unpark());
        board.work(job, 0);
        board.post(None);
        Some(board.has_failed.load(Relaxed) && board.has_failed.swap(false, Relaxed))
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        self.board.is_closed.store(true, Relaxed);
        self.board.generation.0.fetch_add(1, Release);
        for helper in super::lock(&self.helpers).drain(..) {
            helper.thread().unpark();
            _ = helper.join();
        }
    }
}

/// Runs `count` independent iterations, each of about `cost` operations.
pub(super) unsafe extern "C" fn parallel(
    call: &Call,
    body: Body,
    captures: usize,
    count: usize,
    cost: usize,
) -> Failed {
    let workers = &call.runtime.workers;
    let threads = workers.board.taken.len().min(count).min(count.saturating_mul(cost) / WORTH_SHARING + 1);
    let job = Loop { body, call: std::ptr::from_ref(call).expose_provenance(), captures, count, threads };
    let shared = if threads > 1 { workers.share(job) } else { None };
    // SAFETY: compiled code passes the body with its own captures.
    shared.unwrap_or_else(|| unsafe { body(job.call, captures, 0, count) })
}
