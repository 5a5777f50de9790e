//! Capabilities that generic code asks for instead of asking for names.

use std::any::Any;

use super::{OperationDefinition, ParametricDefinition};
use crate::Result;

/// A table of functions or data that a dialect, operation, type or attribute offers. Any crate may declare one.
pub trait Interface: Any + Send + Sync {
    /// Whether it fits the operation that is given it: above all, that the fields which it names exist. This runs when
    /// the dialect is registered or the interface attached. The message follows the operation's name.
    fn check(&self, _operation: &'static OperationDefinition) -> Result<()> {
        Ok(())
    }

    /// As [`Self::check`], for a type or attribute that declares it.
    #[doc(hidden)]
    fn check_parametric(&self, _definition: &'static ParametricDefinition) -> Result<()> {
        Ok(())
    }
}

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
