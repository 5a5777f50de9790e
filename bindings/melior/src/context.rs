use std::marker::PhantomData;

use crate::{
    diagnostic::{Diagnostic, DiagnosticHandlerId, Handlers},
    dialect::{Dialect, DialectHandle, DialectRegistry},
    raw::{Address, MlirContext, MlirLlvmThreadPool},
    store::Store,
};

/// Owns types, attributes and all IR. Dropping it frees them, and their handles panic from then on.
#[derive(Debug, PartialEq, Eq)]
pub struct Context(pub(crate) &'static Store);

/// Marlstone's dialects are ready once registered. `loaded` only answers melior's questions about them.
pub(crate) struct Settings {
    loaded: Vec<&'static str>,
    pub(crate) handlers: Handlers,
}

impl Default for Settings {
    fn default() -> Self {
        Self { loaded: vec!["builtin"], handlers: Handlers::default() }
    }
}

impl Context {
    /// A context with only the builtin dialect.
    pub fn new() -> Self {
        Self(Store::open())
    }

    /// As [`Self::new`], and chooses whether large jobs use threads.
    pub fn new_with_threading(threading_enabled: bool) -> Self {
        let context = Self::new();
        context.enable_multi_threading(threading_enabled);
        context
    }

    /// As [`Self::new_with_threading`], with a registry's dialects.
    pub fn new_with_registry(registry: &DialectRegistry, threading_enabled: bool) -> Self {
        let context = Self::new_with_threading(threading_enabled);
        context.append_dialect_registry(registry);
        context
    }

    /// How many dialects are available, builtin included.
    pub fn registered_dialect_count(&self) -> usize {
        self.0.with(|scope| scope.context.dialects().count())
    }

    /// How many dialects were asked to load, builtin included.
    pub fn loaded_dialect_count(&self) -> usize {
        self.0.settings().loaded.len()
    }

    /// Loads a registered dialect. For any other name the dialect has no operations.
    pub fn get_or_load_dialect<'c>(&'c self, name: &str) -> Dialect<'c> {
        if let Some(dialect) = self.0.with(|scope| scope.context.dialect(name)) {
            self.load(DialectHandle(dialect));
        }
        Dialect::new(self.0, name)
    }

    pub(crate) fn register(&self, dialect: DialectHandle) {
        let is_built_in = marlstone::dialects::ALL.iter().any(|&known| std::ptr::eq(known, dialect.0));
        self.0.with(|scope| match is_built_in {
            true => scope.context.register_unchecked(dialect.0),
            false => scope.context.register(dialect.0),
        });
    }

    /// Loads a dialect and those that it builds on.
    pub(crate) fn load(&self, dialect: DialectHandle) {
        if !self.0.settings().loaded.contains(&dialect.0.name) {
            self.0.settings().loaded.push(dialect.0.name);
            self.register(dialect);
            dialect.dependencies().for_each(|dependency| self.load(dependency));
        }
    }

    /// Makes a registry's dialects available.
    pub fn append_dialect_registry(&self, registry: &DialectRegistry) {
        registry.dialects().into_iter().for_each(|dialect| self.register(dialect));
    }

    /// Loads every available dialect.
    pub fn load_all_available_dialects(&self) {
        let available: Vec<_> = self.0.with(|scope| scope.context.dialects().collect());
        available.into_iter().for_each(|dialect| self.load(DialectHandle(dialect)));
    }

    /// Chooses whether large jobs use threads. No result depends on it.
    pub fn enable_multi_threading(&self, enabled: bool) {
        self.0.with(|scope| scope.context.set_threaded(enabled));
    }

    /// Whether operations, types and attributes of unknown dialects are accepted.
    pub fn allow_unregistered_dialects(&self) -> bool {
        self.0.with(|scope| scope.context.allows_unregistered_dialects())
    }

    /// Sets what [`Self::allow_unregistered_dialects`] gives.
    pub fn set_allow_unregistered_dialects(&self, allowed: bool) {
        self.0.with(|scope| scope.context.set_allows_unregistered_dialects(allowed));
    }

    /// Whether a loaded dialect has an operation of this full name.
    pub fn is_registered_operation(&self, name: &str) -> bool {
        let definition = self.0.with(|scope| scope.context.operation_definition(name));
        definition.is_some_and(|definition| self.0.settings().loaded.contains(&definition.dialect_name()))
    }

    /// Its [stand-in handle](crate::raw).
    pub const fn to_raw(&self) -> MlirContext {
        MlirContext(self.0)
    }

    /// Adds a handler. The newest is asked first, and one that returns `true` ends the search. An error that none takes
    /// goes to standard error.
    pub fn attach_diagnostic_handler<F: FnMut(Diagnostic) -> bool + 'static>(&self, handler: F) -> DiagnosticHandlerId {
        self.0.settings().handlers.attach(handler)
    }

    /// Removes a handler.
    pub fn detach_diagnostic_handler(&self, id: DiagnosticHandlerId) {
        // The handler's destructor is user code, so it runs after the borrow.
        let handler = self.0.settings().handlers.detach(id);
        drop(handler);
    }

    /// Turns threads on. All contexts share one pool.
    ///
    /// # Safety
    /// Always safe. It is `unsafe` as melior's is.
    #[allow(unsafe_code)]
    pub unsafe fn set_thread_pool(&self, _pool: &ThreadPool) {
        self.enable_multi_threading(true);
    }

    /// How many threads a large job may use.
    pub fn thread_count(&self) -> usize {
        if self.0.with(|scope| scope.context.is_threaded()) { rayon::current_num_threads() } else { 1 }
    }
}

impl Default for Context {
    fn default() -> Self {
        Self::new()
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        self.0.close();
    }
}

/// A context, as its types and operations refer to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ContextRef<'c>(&'static Store, PhantomData<&'c Context>);

#[allow(unsafe_code)]
impl<'c> ContextRef<'c> {
    pub(crate) fn of(store: &'static Store) -> Self {
        Self(store, PhantomData)
    }

    /// Wraps a [stand-in handle](crate::raw).
    ///
    /// # Safety
    /// Any handle is safe, since each use checks it. This is `unsafe` as melior's is.
    pub unsafe fn from_raw(raw: MlirContext) -> Self {
        Self::of(raw.0)
    }

    /// The context itself.
    ///
    /// # Safety
    /// Always safe: once the context is dropped, using the reference panics.
    pub unsafe fn to_ref(&self) -> &'c Context {
        self.0.owner()
    }
}

impl PartialEq<ContextRef<'_>> for Context {
    fn eq(&self, other: &ContextRef) -> bool {
        self.0 == other.0
    }
}

impl PartialEq<Context> for ContextRef<'_> {
    fn eq(&self, other: &Context) -> bool {
        self.0 == other.0
    }
}

/// Names the one pool of threads that Marlstone uses, which is rayon's.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct ThreadPool;

impl ThreadPool {
    /// The shared pool.
    pub fn new() -> Self {
        Self
    }

    /// Its [stand-in handle](crate::raw).
    pub const fn to_raw(&self) -> MlirLlvmThreadPool {
        Address::of(self)
    }
}
