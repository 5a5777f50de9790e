//! Dialects, and functions that create their common operations.
//!
//! # Panics
//! A function that infers its result type panics if it cannot, as when its dialect is not registered.

#[macro_use]
mod families;

pub mod arith;
pub mod cf;
pub mod func;
mod handle;
pub mod index;
#[cfg(feature = "all-dialects")]
pub mod llvm;
pub mod memref;
#[cfg(feature = "ods-dialects")]
pub mod ods;
pub mod scf;

use std::{marker::PhantomData, str::Utf8Error};

pub use handle::{DialectHandle, DialectRegistry};

use crate::{
    Context, ContextRef,
    raw::{MlirDialect, MlirIdentifier},
    store::{Store, lasting},
};

/// A dialect in a context.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dialect<'c>(MlirDialect, PhantomData<&'c Context>);

impl<'c> Dialect<'c> {
    pub(crate) fn new(store: &'static Store, name: &str) -> Self {
        Self(MlirIdentifier(store, lasting(name)), PhantomData)
    }

    /// Its context.
    pub fn context(&self) -> ContextRef<'c> {
        ContextRef::of(self.0.0)
    }

    /// Its name, such as `arith`.
    pub fn namespace(&self) -> Result<&str, Utf8Error> {
        Ok(self.0.1)
    }

    raw_methods!(MlirDialect: to_raw);

    /// The inverse of [`Self::to_raw`].
    ///
    /// # Safety
    /// Any handle is safe. This is `unsafe` as melior's is.
    #[allow(unsafe_code)]
    pub unsafe fn from_raw(dialect: MlirDialect) -> Self {
        Self(dialect, PhantomData)
    }
}
