//! Machine code in memory, for as long as it lasts.

use std::mem::ManuallyDrop;

use cranelift_jit::JITModule;

use super::runtime::flush_c_output;
use crate::translate::Structor;

type Routine = unsafe extern "C" fn();

/// Runs the module's destructors and frees its code, which Cranelift would otherwise leak.
pub(super) struct Machine {
    module: ManuallyDrop<JITModule>,
    /// In the order to run them.
    destructors: Vec<Routine>,
}

impl Machine {
    pub(super) fn new(module: JITModule) -> Self {
        Self { module: ManuallyDrop::new(module), destructors: Vec::new() }
    }

    pub(super) fn module(&mut self) -> &mut JITModule {
        &mut self.module
    }

    /// Runs the constructors of a module that is linked, and notes its destructors.
    ///
    /// # Safety
    /// All that those do must be sound.
    pub(super) unsafe fn construct(&mut self, constructors: &[Structor], destructors: &[Structor]) {
        // SAFETY: the address is that of a function of the C convention, which needs no arguments.
        let routine = |it: &Structor| unsafe {
            std::mem::transmute::<*const u8, Routine>(self.module.get_finalized_function(it.function))
        };
        self.destructors = destructors.iter().rev().map(routine).collect();
        // SAFETY: the caller vouches for what they do.
        constructors.iter().map(routine).for_each(|constructor| unsafe { constructor() });
    }
}

impl Drop for Machine {
    fn drop(&mut self) {
        for destructor in &self.destructors {
            // SAFETY: whoever had the constructors run has vouched for these too, and the code is still there.
            unsafe { destructor() };
            flush_c_output();
        }
        // SAFETY: the module is not used again, and every call borrows its owner, so none is running.
        unsafe { ManuallyDrop::take(&mut self.module).free_memory() }
    }
}
