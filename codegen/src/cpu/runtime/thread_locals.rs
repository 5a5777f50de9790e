//! The thread-local globals of code in memory, which no linker has given a place.
//!
//! A thread copies a global's image when it first asks for it. The copy goes when the thread ends, or when the thread next
//! makes a copy after the code has gone.

use std::{
    cell::RefCell,
    sync::{Arc, Weak},
};

use crate::tensor::buffer::Buffer;

/// Stands for one module's code.
#[derive(Default)]
pub(in crate::cpu) struct Owner(Arc<()>);

struct Instance {
    owner: Weak<()>,
    image: *const u8,
    memory: Buffer,
}

thread_local!(static INSTANCES: RefCell<Vec<Instance>> = const { RefCell::new(Vec::new()) });

pub(super) unsafe extern "C" fn address(owner: &Owner, image: *const u8, length: usize) -> *mut u8 {
    INSTANCES.with_borrow_mut(|instances| {
        let is_wanted =
            |instance: &&mut Instance| instance.image == image && instance.owner.as_ptr() == Arc::as_ptr(&owner.0);
        if let Some(instance) = instances.iter_mut().find(is_wanted) {
            return instance.memory.bytes_mut().as_mut_ptr();
        }
        instances.retain(|instance| instance.owner.strong_count() > 0);
        let Some(mut memory) = Buffer::zeroed(length) else { std::process::abort() };
        // SAFETY: compiled code passes a global's image with its length, and nothing writes to that.
        memory.bytes_mut()[..length].copy_from_slice(unsafe { std::slice::from_raw_parts(image, length) });
        instances.push_mut(Instance { owner: Arc::downgrade(&owner.0), image, memory }).memory.bytes_mut().as_mut_ptr()
    })
}
