//! Compiled code, and calls into it.

use std::{
    fmt,
    io::{self, Write},
    sync::Mutex,
    time::Instant,
};

use marlstone_ir::{Diagnostic, Result};

use super::{
    Profile,
    boundary::locate_all,
    globals::Globals,
    machine::Machine,
    runtime::{Call, Failed, Runtime, flush_c_output},
};
use crate::{
    Argument, Parameter, Signature, Tensor,
    signature::{Entry, Given},
};

/// Frames that add up to no more than this may run on the caller's stack.
const BORROWED_STACK: usize = 128 << 10;
/// What recursion may use. The system commits only the pages that are touched.
const RECURSION_STACK: usize = 256 << 20;
/// Room below the limit for the runtime and for host functions.
const STACK_RESERVE: usize = 2 << 20;

/// A compiled module. Any number of threads may call its functions at once; they share its `memref.global`s.
pub struct Executable {
    /// Only kept alive.
    _machine: Mutex<Machine>,
    _globals: Globals,
    runtime: Runtime,
    entries: Vec<Entry>,
    /// The most stack that a chain of calls takes, without recursion.
    frame_bytes: usize,
    is_recursive: bool,
}

impl Executable {
    pub(super) fn new(
        machine: Machine,
        globals: Globals,
        runtime: Runtime,
        entries: Vec<Entry>,
        frame_bytes: usize,
        is_recursive: bool,
    ) -> Self {
        Self { _machine: Mutex::new(machine), _globals: globals, runtime, entries, frame_bytes, is_recursive }
    }

    /// Where the time has gone since this was last asked. It has kernels only with [`Options::profile`](super::Options::profile).
    pub fn take_profile(&self) -> Profile {
        self.runtime.profiler.take()
    }

    /// The entry of that name.
    pub fn function(&self, name: &str) -> Result<Function<'_>> {
        Ok(Function { executable: self, entry: Entry::find(&self.entries, name)? })
    }
}

impl fmt::Debug for Executable {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let names: Vec<_> = self.entries.iter().map(|entry| entry.signature.name()).collect();
        formatter.debug_struct("Executable").field("entries", &names).finish_non_exhaustive()
    }
}

/// An entry of an [`Executable`].
#[derive(Clone, Copy)]
pub struct Function<'e> {
    executable: &'e Executable,
    entry: &'e Entry,
}

impl<'e> Function<'e> {
    /// Its name, and what it takes and returns.
    pub fn signature(self) -> &'e Signature {
        &self.entry.signature
    }

    /// Runs it. What the program prints goes to standard output.
    pub fn call<'a>(self, arguments: impl IntoIterator<Item = impl Into<Argument<'a>>>) -> Result<Vec<Tensor>> {
        self.call_printing_to(arguments, &mut io::stdout())
    }

    /// Runs it. What the program prints goes to `output`.
    pub fn call_printing_to<'a>(
        self,
        arguments: impl IntoIterator<Item = impl Into<Argument<'a>>>,
        output: &mut (dyn Write + Send),
    ) -> Result<Vec<Tensor>> {
        let mut given: Vec<Given> = arguments.into_iter().map(|argument| argument.into().0).collect();
        let start = Instant::now();
        let results = self.run(&mut given, output);
        self.executable.runtime.profiler.record_call(start.elapsed());
        results.map_err(|error| error.at(self.signature().position.clone()))
    }

    fn run(self, given: &mut [Given], output: &mut (dyn Write + Send)) -> Result<Vec<Tensor>> {
        let Signature { arguments: parameters, is_written, .. } = self.signature();
        self.signature().check_arguments(given)?;
        let (mut call, mut words) = (Call::new(&self.executable.runtime, output), Vec::new());
        for (index, (given, parameter)) in given.iter().zip(parameters).enumerate() {
            call.pass(parameter, given.view(), !is_written[index] || matches!(given, Given::Exclusive(_)), &mut words)?;
        }

        let mut results = vec![0; self.signature().results.iter().map(Parameter::word_count).sum()];
        let has_failed = self.enter(&mut call, &words, &mut results)?;
        if self.executable.runtime.calls_c {
            flush_c_output();
        }
        if has_failed {
            return Err(call.take_failure().unwrap_or_else(|| Diagnostic::error("the call failed")));
        }
        let arrays: Vec<_> = locate_all(&self.signature().results, &results).collect();
        // SAFETY: the function has returned these, and the arguments are still borrowed.
        let mut tensors = unsafe { call.collect(&arrays) }?;
        for (parameter, tensor) in self.signature().results.iter().zip(&mut tensors) {
            parameter.normalize(tensor);
        }
        for (index, (given, array)) in given.iter_mut().zip(locate_all(parameters, &words)).enumerate() {
            let Given::Exclusive(tensor) = given else { continue };
            if is_written[index] && !array.is_plain() {
                // SAFETY: the array is this call's copy of the tensor, and no code runs any more.
                let changed = unsafe { array.gather() }?;
                tensor.bytes_mut().copy_from_slice(changed.view().bytes());
            }
            if is_written[index] {
                parameters[index].normalize(tensor);
            }
        }
        Ok(tensors)
    }

    /// Jumps into the code, on a stack of known size unless little is needed.
    fn enter(self, call: &mut Call, arguments: &[u64], results: &mut [u64]) -> Result<Failed> {
        type Code = unsafe extern "C" fn(&Call, *mut u64, *const u64) -> Failed;
        let mut run = |call: &Call| {
            // SAFETY: the address is an entry of the live executable, which has this signature. The words are laid out by
            // its own parameters, and describe memory that outlives the call.
            unsafe {
                let code = std::mem::transmute::<*const u8, Code>(std::ptr::with_exposed_provenance(self.entry.code));
                code(call, results.as_mut_ptr(), arguments.as_ptr())
            }
        };
        let Executable { frame_bytes, is_recursive, .. } = *self.executable;
        if !is_recursive && frame_bytes <= BORROWED_STACK {
            return Ok(run(call));
        }
        // A function tests the limit only once its frame is made, hence the frames count twice.
        let usable = frame_bytes + if is_recursive { RECURSION_STACK } else { STACK_RESERVE };
        std::thread::scope(|scope| {
            let thread = std::thread::Builder::new().stack_size(usable + frame_bytes + STACK_RESERVE).spawn_scoped(
                scope,
                move || {
                    let top = 0_u8;
                    call.stack_limit = (&raw const top).addr() - usable;
                    run(call)
                },
            );
            let thread =
                thread.map_err(|fault| Diagnostic::error(format_args!("cannot make a stack for the call: {fault}")))?;
            thread.join().map_err(|_| Diagnostic::error("the call panicked"))
        })
    }
}

impl fmt::Debug for Function<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "@{}", self.signature().name)
    }
}
