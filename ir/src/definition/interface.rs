//! Capabilities that generic code asks for instead of asking for names.

use std::any::Any;

/// A table of functions or data that a dialect, operation, type or attribute offers. Any crate may declare one.
pub trait Interface: Any + Send + Sync {}

/// The interfaces that a declaration lists.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Interfaces(pub &'static [&'static dyn Interface]);

impl Interfaces {
    /// The first implementation of `I`.
    #[inline]
    pub fn get<I: Interface>(self) -> Option<&'static I> {
        self.0.iter().find_map(|&interface| (interface as &dyn Any).downcast_ref())
    }
}
