use std::marker::PhantomData;

use crate::{
    Context, ContextRef, StringRef,
    raw::MlirIdentifier,
    store::{Store, lasting},
};

/// The name of an operation or attribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Identifier<'c>(MlirIdentifier, PhantomData<&'c Context>);

impl<'c> Identifier<'c> {
    /// The identifier with this text.
    pub fn new(context: &'c Context, name: &str) -> Self {
        Self::of(context.0, lasting(name))
    }

    pub(crate) fn of(store: &'static Store, name: &'static str) -> Self {
        Self(MlirIdentifier(store, name), PhantomData)
    }

    pub(crate) fn text(self) -> &'static str {
        self.0.1
    }

    /// Its context.
    pub fn context(&self) -> ContextRef<'c> {
        ContextRef::of(self.0.0)
    }

    /// Its text.
    pub fn as_string_ref(&self) -> StringRef<'_> {
        StringRef::new(self.text())
    }

    raw_methods!(MlirIdentifier: to_raw);

    /// The inverse of [`Self::to_raw`].
    ///
    /// # Safety
    /// Any handle is safe. This is `unsafe` as melior's is.
    #[allow(unsafe_code)]
    pub unsafe fn from_raw(raw: MlirIdentifier) -> Self {
        Self(raw, PhantomData)
    }
}
