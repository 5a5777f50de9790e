//! Compiled code, and the instances that hold its state.

use std::{
    fmt,
    sync::{Arc, Mutex},
};

use marlstone_ir::{Result, bail_unsupported};

use super::{
    Function, Profile,
    globals::Globals,
    invocation::Scratch,
    machine::Machine,
    runtime::Runtime,
    state::{InitialState, State},
};
use crate::{Signature, signature::Entry};

/// What all instances share.
pub(super) struct Compiled {
    /// These two are only kept alive.
    pub(super) _machine: Mutex<Machine>,
    pub(super) _globals: Globals,
    /// None if the mutable globals cannot be told apart from the rest.
    pub(super) initial_state: Option<InitialState>,
    pub(super) runtime: Runtime,
    pub(super) entries: Vec<Entry>,
    /// The most stack that a chain of calls takes, without recursion.
    pub(super) frame_bytes: usize,
    pub(super) is_recursive: bool,
    /// From calls that have ended.
    pub(super) scratch: Mutex<Vec<Scratch>>,
}

/// A compiled module, with one instance of its mutable globals. Any number of threads may call its functions at once, and
/// share those; [`Self::instantiate`] gives another instance.
pub struct Executable {
    pub(super) compiled: Arc<Compiled>,
    pub(super) state: State,
}

impl Executable {
    pub(super) fn new(compiled: Compiled) -> Result<Self> {
        let state = compiled.initial_state.as_ref().unwrap_or(&InitialState::default()).instantiate()?;
        Ok(Self { compiled: Arc::new(compiled), state })
    }

    /// The entry of that name.
    pub fn function(&self, name: &str) -> Result<Function<'_>> {
        Ok(Function { executable: self, entry: Entry::find(&self.compiled.entries, name)? })
    }

    /// That of each entry.
    pub fn signatures(&self) -> impl Iterator<Item = &Signature> {
        self.compiled.entries.iter().map(|entry| &entry.signature)
    }

    /// The same code, constants and threads, with mutable globals of its own, at their initial values.
    pub fn instantiate(&self) -> Result<Self> {
        let Some(initial) = &self.compiled.initial_state else {
            bail_unsupported!("a module with the llvm dialect has only one instance");
        };
        Ok(Self { compiled: self.compiled.clone(), state: initial.instantiate()? })
    }

    /// Where the time of all instances has gone since this was last asked. It has kernels only with
    /// [`Options::profile`](super::Options::profile).
    pub fn take_profile(&self) -> Profile {
        self.compiled.runtime.profiler.take()
    }
}

impl fmt::Debug for Executable {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let names: Vec<_> = self.signatures().map(Signature::name).collect();
        formatter.debug_struct("Executable").field("entries", &names).finish_non_exhaustive()
    }
}
