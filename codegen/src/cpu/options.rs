//! How to compile.

use std::{collections::HashMap, fmt, num::NonZeroUsize, sync::Arc};

use marlstone_ir::Result;

use crate::{
    Tensor,
    translate::{Host, Target, imports::HostFunction},
};

/// How to compile. The defaults: every public function, on all cores, with all checks.
#[derive(Clone, Default)]
pub struct Options {
    entries: Vec<String>,
    threads: Option<NonZeroUsize>,
    is_unchecked: bool,
    host_functions: HashMap<String, HostFunction>,
}

impl Options {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes this function callable. Once any is named, only those named and what they call are compiled.
    #[must_use]
    pub fn entry(mut self, name: impl Into<String>) -> Self {
        self.entries.push(name.into());
        self
    }

    /// How many threads a call may use, its own included. 0 means one for each core.
    #[must_use]
    pub fn threads(mut self, count: usize) -> Self {
        self.threads = NonZeroUsize::new(count);
        self
    }

    /// Supplies the body of a function that the module only declares. It gets copies of the arguments, and its error
    /// or panic fails the call.
    #[must_use]
    pub fn host_function(
        mut self,
        name: impl Into<String>,
        function: impl Fn(&[Tensor]) -> Result<Vec<Tensor>> + Send + Sync + 'static,
    ) -> Self {
        self.host_functions.insert(name.into(), Arc::new(function));
        self
    }

    /// Leaves out the checks of indices, shapes and divisors, and allows the llvm dialect. `cf.assert` stays.
    ///
    /// # Safety
    /// No call may reach an operation that one of those checks would have stopped, and all that the llvm dialect's
    /// operations and the external functions that they call do with pointers must be sound.
    #[must_use]
    pub unsafe fn unchecked(mut self) -> Self {
        self.is_unchecked = true;
        self
    }

    pub(super) fn target(&self, host: Host) -> Target<'_> {
        Target {
            host,
            entries: &self.entries,
            is_checked: !self.is_unchecked,
            has_threads: host == Host::Runtime && self.thread_count() > 1,
            host_functions: Some(&self.host_functions),
        }
    }

    pub(super) fn thread_count(&self) -> usize {
        static CORES: std::sync::LazyLock<usize> =
            std::sync::LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
        self.threads.map_or(*CORES, usize::from)
    }
}

impl fmt::Debug for Options {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter
            .debug_struct("Options")
            .field("entries", &self.entries)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}
