//! The ways to call compiled code.

use std::{
    fmt,
    io::{self, Write},
    time::Instant,
};

use marlstone_ir::Result;

use super::{Executable, invocation::Invocation};
use crate::{Argument, Output, Signature, Tensor, signature::Entry};

/// An entry of an [`Executable`].
#[derive(Clone, Copy)]
pub struct Function<'e> {
    pub(super) executable: &'e Executable,
    pub(super) entry: &'e Entry,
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
        self.timed(|| Invocation::new(self, output).returning(&mut arguments.into_iter().map(|it| it.into().0)))
    }

    /// Runs it, with an [`Output`] for each result. Once the first calls have filled the executable's cache, this
    /// allocates nothing. After an error, the outputs and the arguments that it may change hold unspecified numbers.
    pub fn call_into<'a>(
        self,
        arguments: impl IntoIterator<Item = impl Into<Argument<'a>>>,
        outputs: &mut [Output],
    ) -> Result<()> {
        let arguments = &mut arguments.into_iter().map(|argument| argument.into().0);
        self.timed(|| Invocation::new(self, &mut io::stdout()).filling(arguments, outputs))
    }

    fn timed<T>(self, call: impl FnOnce() -> Result<T>) -> Result<T> {
        let start = Instant::now();
        let outcome = call();
        self.executable.compiled.runtime.profiler.record_call(start.elapsed());
        outcome.map_err(|error| error.at(self.signature().position.clone()))
    }
}

impl fmt::Debug for Function<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "@{}", self.signature().name)
    }
}
