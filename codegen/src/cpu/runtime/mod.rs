//! What compiled code calls, and the state of one call into it.

mod descriptors;
mod hooks;
mod math;
mod memory;
mod printing;
mod runner;
mod thread_locals;
mod threads;

use std::{
    io::Write,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use marlstone_ir::Diagnostic;
pub(super) use memory::{Allocations, Loan};
pub(super) use runner::flush_c_output;
pub(super) use thread_locals::Owner;
pub(super) use threads::Workers;

use super::profile::{self, Profiler};
use crate::{
    tensor::buffer::BufferCache,
    translate::imports::{
        ALLOCATE, ALLOCATE_ALIGNED, ALLOCATE_RESULT, CLOCK, Check, FAIL, FREE, HOOK, Hook, PARALLEL, RECORD_KERNEL,
        THREAD_LOCAL,
    },
};

/// What compiled functions return: whether they failed. The reason is then in the [`Call`].
pub(super) type Failed = bool;

/// What all calls into an executable share.
pub(super) struct Runtime {
    /// The program may print through the C library.
    pub(super) calls_c: bool,
    pub(super) checks: Vec<Check>,
    pub(super) hooks: Vec<Hook>,
    pub(super) profiler: Profiler,
    pub(super) workers: Workers,
    pub(super) cache: Arc<BufferCache>,
}

/// Compiled code passes a pointer to this to all that it calls.
#[repr(C)]
pub(super) struct Call<'a> {
    /// Compiled code reads this at offset 0: a stack pointer below it is a failure.
    pub(super) stack_limit: usize,
    /// And this at offset 8: where the instance has its globals.
    state: usize,
    pub(super) runtime: &'a Runtime,
    allocations: Mutex<Allocations>,
    output: Mutex<&'a mut (dyn Write + Send)>,
    failure: Mutex<Option<Diagnostic>>,
}

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<'a> Call<'a> {
    pub(super) fn new(
        runtime: &'a Runtime,
        state: usize,
        allocations: Allocations,
        output: &'a mut (dyn Write + Send),
    ) -> Self {
        Self {
            stack_limit: 0,
            state,
            runtime,
            allocations: Mutex::new(allocations),
            output: Mutex::new(output),
            failure: Mutex::new(None),
        }
    }

    fn record(&self, failure: Diagnostic) -> Failed {
        lock(&self.failure).get_or_insert(failure);
        true
    }

    pub(super) fn take_failure(&self) -> Option<Diagnostic> {
        lock(&self.failure).take()
    }
}

extern "C" fn fail(call: &Call, check: usize, first: i64, second: i64) {
    let Check { operation, reason, has_numbers, position } = &call.runtime.checks[check];
    let filled = has_numbers.then(|| reason.replace("{0}", &first.to_string()).replace("{1}", &second.to_string()));
    let message = format_args!("'{operation}' {}", filled.as_ref().unwrap_or(reason));
    call.record(Diagnostic::error(message).at(position.clone()));
}

/// The address of a function that compiled code imports.
pub(super) fn symbol(name: &str) -> Option<*const u8> {
    Some(match name {
        ALLOCATE => memory::allocate as *const u8,
        ALLOCATE_ALIGNED => memory::allocate_aligned as *const u8,
        ALLOCATE_RESULT => memory::allocate_result as *const u8,
        THREAD_LOCAL => thread_locals::address as *const u8,
        FREE => memory::free as *const u8,
        FAIL => fail as *const u8,
        HOOK => hooks::run as *const u8,
        PARALLEL => threads::parallel as *const u8,
        CLOCK => profile::clock as *const u8,
        RECORD_KERNEL => profile::record_kernel as *const u8,
        "memrefCopy" => descriptors::copy as *const u8,
        _ => return math::symbol(name).or_else(|| runner::symbol(name)),
    })
}
