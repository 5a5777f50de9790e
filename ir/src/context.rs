//! What all IR of one compilation shares.

use std::{
    any::Any,
    fmt,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
};

use crate::attributes::{AttributeEntry, Resources, common_attributes};
use crate::definition::{Dialect, Registry};
use crate::interner::Interner;
use crate::types::{TypeEntry, common_types};

/// Owns the uniqued types and attributes, and knows which dialects text may use. Threads share one freely.
pub struct Context {
    pub(crate) registry: Registry,
    pub(crate) passes: boxcar::Vec<&'static crate::pass::Pass>,
    pub(crate) types: Interner<TypeEntry>,
    pub(crate) attributes: Interner<AttributeEntry>,
    pub(crate) resources: Resources,
    pub(crate) distinct_count: AtomicU64,
    kept: boxcar::Vec<Arc<dyn Any + Send + Sync>>,
    allows_unregistered_dialects: AtomicBool,
    is_threaded: AtomicBool,
}

impl Context {
    /// A context with only the builtin dialect.
    pub fn new() -> Self {
        let context = Self {
            registry: Registry::default(),
            passes: boxcar::Vec::new(),
            types: common_types(),
            attributes: Interner::default(),
            resources: Resources::default(),
            distinct_count: AtomicU64::new(0),
            kept: boxcar::Vec::new(),
            allows_unregistered_dialects: AtomicBool::new(false),
            is_threaded: AtomicBool::new(!cfg!(target_family = "wasm")),
        };
        common_attributes(&context);
        context.register_unchecked(&crate::builtin::DIALECT);
        context
    }

    /// A context with the same dialects, interfaces, passes and settings, but none of the types and attributes.
    ///
    /// Those are never freed before their context is, so a long-running program takes a fresh one for each job.
    pub fn fresh(&self) -> Self {
        Self {
            registry: self.registry.copy(),
            passes: self.passes.clone(),
            kept: self.kept.clone(),
            allows_unregistered_dialects: self.allows_unregistered_dialects().into(),
            is_threaded: self.is_threaded().into(),
            ..Self::new()
        }
    }

    /// Makes a dialect known by name. Registering a name again has no effect.
    ///
    /// # Panics
    /// If its declarations have a [mistake](Dialect::check).
    pub fn register(&self, dialect: &'static Dialect) {
        if self.dialect(dialect.name).is_none()
            && let Err(mistake) = dialect.check()
        {
            panic!("the dialect `{}` has a mistake: {}", dialect.name, mistake.message());
        }
        self.register_unchecked(dialect);
    }

    /// As [`Self::register`], for a dialect whose own tests call [`Dialect::check`]. Checking reads every format, which
    /// for a thousand operations takes longer than the rest of start-up.
    pub fn register_unchecked(&self, dialect: &'static Dialect) {
        self.registry.register(dialect);
    }

    /// The registered dialect of that name.
    pub fn dialect(&self, name: &str) -> Option<&'static Dialect> {
        self.dialects().find(|dialect| dialect.name == name)
    }

    /// The registered dialects, in order of registration.
    pub fn dialects(&self) -> impl Iterator<Item = &'static Dialect> {
        self.registry.dialects()
    }

    /// Holds a value until the context is dropped, for a dialect whose verifiers need more than their tables.
    pub fn keep<T: Any + Send + Sync>(&self, value: T) {
        self.kept.push(Arc::new(value));
    }

    /// The values of one type that it was told to [keep](Self::keep), oldest first.
    pub fn kept<T: Any>(&self) -> impl Iterator<Item = &T> {
        self.kept.iter().filter_map(|(_, value)| value.downcast_ref())
    }

    /// Whether operations, types and attributes of unknown dialects are kept instead of refused.
    pub fn allows_unregistered_dialects(&self) -> bool {
        self.allows_unregistered_dialects.load(Relaxed)
    }

    /// See [`Self::allows_unregistered_dialects`]. Off at first.
    pub fn set_allows_unregistered_dialects(&self, allowed: bool) {
        self.allows_unregistered_dialects.store(allowed, Relaxed);
    }

    /// Whether large jobs spread over threads. No result depends on it.
    pub fn is_threaded(&self) -> bool {
        self.is_threaded.load(Relaxed)
    }

    /// See [`Self::is_threaded`]. On at first, where the platform has threads.
    pub fn set_threaded(&self, threaded: bool) {
        self.is_threaded.store(threaded, Relaxed);
    }
}

impl Default for Context {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Context {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let dialects: Vec<_> = self.dialects().map(|dialect| dialect.name).collect();
        formatter.debug_struct("Context").field("dialects", &dialects).finish_non_exhaustive()
    }
}
