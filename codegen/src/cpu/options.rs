//! How to compile.

use std::{collections::HashMap, fmt, num::NonZeroUsize, path::PathBuf, sync::Arc};

use marlstone_ir::{Result, pass::PassOptions};
use marlstone_lowering::{Donation, OptimizationLevel, Stage, Target};

use super::linker::Linker;
use crate::{
    Tensor,
    translate::{Host, Settings, imports::HostFunction},
};

/// How to compile. The defaults: every public function, on all cores, with all checks.
#[derive(Clone, Default)]
pub struct Options {
    entries: Vec<String>,
    donations: Vec<(String, Donation)>,
    passes: Vec<(Stage, PassOptions)>,
    threads: Option<NonZeroUsize>,
    most_vector_bits: Option<u32>,
    level: OptimizationLevel,
    libraries: Vec<PathBuf>,
    is_unchecked: bool,
    is_profiled: bool,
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

    /// Lets a function compute a result in the memory of an argument, which must be a tensor of the same type.
    ///
    /// An argument that comes as `&mut Tensor` then holds that result, and one that is given away as a `Tensor` becomes it.
    /// One that is only lent to be read is copied first. JAX's `donate_argnums` does the same without this.
    #[must_use]
    pub fn donate(mut self, function: impl Into<String>, argument: usize, result: usize) -> Self {
        self.donations.push((function.into(), Donation { argument, result }));
        self
    }

    /// How many threads a call may use, its own included. 0 means one for each core.
    #[must_use]
    pub fn threads(mut self, count: usize) -> Self {
        self.threads = NonZeroUsize::new(count);
        self
    }

    /// Uses no vectors of more bits than these: 256 stops at AVX2, and 128 leaves all code to Cranelift. By default the
    /// widest that the machine has are used.
    #[must_use]
    pub fn vector_bits(mut self, most: u32) -> Self {
        self.most_vector_bits = Some(most);
        self
    }

    /// Chooses between the quickest compile and the quickest code, which is the default.
    #[must_use]
    pub fn optimization_level(mut self, level: OptimizationLevel) -> Self {
        self.level = level;
        self
    }

    /// Loads a shared library, in which the functions that the module only declares are looked for. They are called as from an
    /// [object file](super::emit_object). This also allows the llvm dialect.
    ///
    /// # Safety
    /// The library's initialisers and finalisers will run. All that its functions and the llvm dialect's operations do with
    /// pointers must be sound, and each declaration must fit its function.
    #[must_use]
    pub unsafe fn library(mut self, path: impl Into<PathBuf>) -> Self {
        self.libraries.push(path.into());
        self
    }

    /// Times each kernel, for [`Executable::take_profile`](super::Executable::take_profile).
    #[must_use]
    pub fn profile(mut self) -> Self {
        self.is_profiled = true;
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

    /// Adds a step of your own at the end of a stage of the pipeline, such as the lowering of your dialect.
    #[must_use]
    pub fn pass(mut self, stage: Stage, pass: impl Into<PassOptions>) -> Self {
        self.passes.push((stage, pass.into()));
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

    /// For a function that is run while compiling.
    pub(super) fn for_constants(&self) -> Self {
        let level = OptimizationLevel::None;
        Self { threads: self.threads, most_vector_bits: self.most_vector_bits, level, ..Self::new() }
    }

    pub(super) fn settings(&self, host: Host) -> Settings<'_> {
        let mut target = Target::CPU;
        target.precomputes = true;
        if host == Host::Runtime {
            target.threads = self.thread_count().try_into().unwrap_or(u32::MAX);
        }
        let wide = super::x86::host_vectors(self.most_vector_bits.unwrap_or(u32::MAX));
        if let Some(wide) = wide {
            let is_avx512 = wide.bits == 512;
            target.vector_bits = wide.bits;
            target.masked_bits = if is_avx512 { 8 } else { 32 };
            target.dot_product_bits = if wide.has_byte_products { 8 } else { 16 };
        }
        if target.vector_bits == 512 || cfg!(target_arch = "aarch64") {
            target.vector_registers = 32;
        }
        Settings {
            host,
            target,
            wide,
            entries: &self.entries,
            donations: &self.donations,
            passes: &self.passes,
            level: self.level,
            has_libraries: !self.libraries.is_empty(),
            is_checked: !self.is_unchecked,
            is_profiled: self.is_profiled && host == Host::Runtime,
            host_functions: Some(&self.host_functions),
        }
    }

    pub(super) fn level(&self) -> OptimizationLevel {
        self.level
    }

    /// A linker that has the libraries.
    pub(super) fn linker(&self) -> Result<Arc<Linker>> {
        let linker = Arc::<Linker>::default();
        // SAFETY: whoever named a library has vouched for it.
        self.libraries.iter().try_for_each(|path| unsafe { linker.load(path.as_os_str()) })?;
        Ok(linker)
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
