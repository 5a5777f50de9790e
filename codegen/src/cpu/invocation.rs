//! One call from Rust into compiled code: its arguments as words, the jump, and its results as tensors.
//!
//! The code works on the caller's memory wherever it may: it reads any argument there, writes those that are lent
//! exclusively, and computes a result in the output that waits for it. All else is copied in or out.

use std::io::Write;

use marlstone_ir::{Diagnostic, Result};

use super::{
    Function,
    boundary::Strided,
    executable::Compiled,
    runtime::{Allocations, Call, Failed, Loan, flush_c_output, lock},
};
use crate::{Output, Parameter, Signature, Tensor, argument::Given};

/// Frames that add up to no more than this may run on the caller's stack.
const BORROWED_STACK: usize = 128 << 10;
/// What recursion may use. The system commits only the pages that are touched.
const RECURSION_STACK: usize = 256 << 20;
/// Room below the limit for the runtime and for host functions.
const STACK_RESERVE: usize = 2 << 20;

/// The lists that a call fills. Between calls they are empty, and keep their capacity.
#[derive(Default)]
pub(super) struct Scratch {
    allocations: Allocations,
    arguments: Vec<u64>,
    /// Where each argument's words start.
    starts: Vec<usize>,
    results: Vec<u64>,
    /// The arguments that are to show the function's changes, by position.
    changed: Vec<(usize, Loan)>,
}

pub(super) struct Invocation<'e> {
    function: Function<'e>,
    call: Call<'e>,
    scratch: Scratch,
}

type Arguments<'i, 'a> = &'i mut dyn Iterator<Item = Given<'a>>;

impl<'e> Invocation<'e> {
    pub(super) fn new(function: Function<'e>, output: &'e mut (dyn Write + Send)) -> Self {
        let executable = function.executable;
        let mut scratch = lock(&executable.compiled.scratch).pop().unwrap_or_default();
        let allocations = std::mem::take(&mut scratch.allocations);
        let call = Call::new(&executable.compiled.runtime, executable.state.address, allocations, output);
        Self { function, call, scratch }
    }

    pub(super) fn returning(mut self, arguments: Arguments) -> Result<Vec<Tensor>> {
        self.run(arguments)?;
        self.results().map(|(parameter, array)| self.collect(parameter, &array)).collect()
    }

    pub(super) fn filling(mut self, arguments: Arguments, outputs: &mut [Output]) -> Result<()> {
        let signature = self.function.signature();
        signature.check_outputs(outputs)?;
        self.lend_outputs(outputs);
        self.run(arguments)?;
        for (index, ((parameter, array), output)) in self.results().zip(outputs).enumerate() {
            match output {
                Output::Fill(view) => {
                    signature.check_shape(index, &array.shape, view)?;
                    // SAFETY: the function has returned the array, and the arguments are still borrowed.
                    unsafe { array.copy_to(parameter, Loan::of(view.bytes_mut())) }?;
                }
                Output::Replace(tensor) => **tensor = self.collect(parameter, &array)?,
                Output::Discard => {}
            }
        }
        Ok(())
    }

    fn lend_outputs(&mut self, outputs: &mut [Output]) {
        let signature = self.function.signature();
        for (index, (parameter, output)) in signature.results.iter().zip(outputs).enumerate() {
            let loan = match output {
                Output::Fill(view) if parameter.fills_its_elements() => Some(Loan::of(view.bytes_mut())),
                _ => None,
            };
            if signature.donated_argument(index).is_none() {
                self.call.offer_for_next_result(self.function.entry.code, loan);
            }
        }
    }

    fn run(&mut self, arguments: Arguments) -> Result<()> {
        let signature = self.function.signature();
        let mut count = 0;
        while let Some(given) = arguments.next() {
            count += 1;
            if count <= signature.arguments.len()
                && let Err(error) = self.pass(count - 1, given)
            {
                // A missing argument explains those that do not fit.
                return signature.check_count(count + arguments.count()).and(Err(error));
            }
        }
        signature.check_count(count)?;

        let returned = signature.results.iter().enumerate().filter(|(it, _)| signature.donated_argument(*it).is_none());
        self.scratch.results.resize(returned.map(|(_, parameter)| parameter.word_count()).sum(), 0);
        let has_failed = self.enter()?;
        if self.call.runtime.calls_c {
            flush_c_output();
        }
        if has_failed {
            return Err(self.call.take_failure().unwrap_or_else(|| Diagnostic::error("the call failed")));
        }
        for &(index, loan) in &self.scratch.changed {
            // SAFETY: the array is the borrowed argument or this call's copy of it, and no code runs any more.
            unsafe { self.argument(index).copy_to(&signature.arguments[index], loan) }?;
        }
        Ok(())
    }

    fn pass(&mut self, index: usize, given: Given) -> Result<()> {
        let signature = self.function.signature();
        let (parameter, is_written) = (&signature.arguments[index], signature.is_written[index]);
        let words = &mut self.scratch.arguments;
        self.scratch.starts.push(words.len());
        match signature.checked(index, given)? {
            Given::Exclusive(mut view) if is_written => {
                let loan = Loan::of(view.bytes_mut());
                self.scratch.changed.push((index, loan));
                self.call.pass(parameter, view.view(), parameter.fills_its_elements(), words)
            }
            Given::Owned(tensor) => {
                let passed = self.call.pass(parameter, tensor.view(), true, words);
                self.call.adopt(tensor);
                passed
            }
            given => self.call.pass(parameter, given.view(), !is_written, words),
        }
    }

    fn argument(&self, index: usize) -> Strided {
        self.function.signature().arguments[index].locate(&self.scratch.arguments[self.scratch.starts[index]..])
    }

    /// Where each result is, once the function has returned.
    fn results(&self) -> impl Iterator<Item = (&'e Parameter, Strided)> {
        let signature: &Signature = self.function.signature();
        let mut words = &self.scratch.results[..];
        signature.results.iter().enumerate().map(move |(index, parameter)| {
            if let Some(argument) = signature.donated_argument(index) {
                return (parameter, self.argument(argument));
            }
            let array = parameter.locate(words);
            words = &words[parameter.word_count()..];
            (parameter, array)
        })
    }

    fn collect(&self, parameter: &Parameter, array: &Strided) -> Result<Tensor> {
        // SAFETY: the function has returned the array. The arguments are still borrowed, and the earlier results alive.
        let mut tensor = unsafe { self.call.collect(array) }?;
        parameter.normalize(tensor.bytes_mut());
        Ok(tensor)
    }

    /// Jumps into the code, on a stack of known size unless little is needed.
    fn enter(&mut self) -> Result<Failed> {
        type Code = unsafe extern "C" fn(&Call, *mut u64, *const u64) -> Failed;
        let Self { function, call, scratch } = self;
        let mut run = |call: &Call| {
            // SAFETY: the address is an entry of the live executable, which has this signature. The words are laid out by
            // its own parameters, and describe memory that outlives the call.
            unsafe {
                let address = std::ptr::with_exposed_provenance(function.entry.code);
                let code = std::mem::transmute::<*const u8, Code>(address);
                code(call, scratch.results.as_mut_ptr(), scratch.arguments.as_ptr())
            }
        };
        let Compiled { frame_bytes, is_recursive, .. } = *function.executable.compiled;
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

impl Drop for Invocation<'_> {
    fn drop(&mut self) {
        let mut scratch = std::mem::take(&mut self.scratch);
        scratch.allocations = self.call.release_memory();
        scratch.arguments.clear();
        scratch.starts.clear();
        scratch.results.clear();
        scratch.changed.clear();
        lock(&self.function.executable.compiled.scratch).push(scratch);
    }
}
