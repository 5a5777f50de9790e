use std::{cell::RefCell, fmt};

use super::Dialect;
use crate::{
    Context, StringRef,
    raw::{Address, MlirDialectHandle, MlirDialectRegistry},
};

/// A dialect outside any context.
#[derive(Clone, Copy)]
pub struct DialectHandle(pub(crate) MlirDialectHandle);

macro_rules! handles {
    ($(#[$gate:meta] $($name:ident)*;)*) => {$($(
        #[doc = concat!("The ", stringify!($name), " dialect.")]
        #[$gate]
        pub fn $name() -> Self {
            Self(&marlstone::dialects::$name::DIALECT)
        }
    )*)*};
}

impl DialectHandle {
    handles! {
        #[inline] arith cf func;
        #[cfg(feature = "all-dialects")] affine r#async gpu linalg llvm memref pdl quant scf shape sparse_tensor tensor;
    }

    /// Any of Marlstone's dialects, by name.
    pub fn named(name: &str) -> Option<Self> {
        marlstone::dialects::ALL.iter().find(|dialect| dialect.name == name).map(|&dialect| Self(dialect))
    }

    /// A native dialect, such as one of your own.
    pub fn from_native(dialect: &'static marlstone::ir::Dialect) -> Self {
        Self(dialect)
    }

    /// The dialects that MLIR loads along with it.
    pub(crate) fn dependencies(self) -> impl Iterator<Item = Self> {
        let names: &[&str] = match self.0.name {
            "affine" => &["arith", "ub"],
            "bufferization" => &["memref", "tensor"],
            "cf" | "complex" | "gpu" | "math" | "memref" | "scf" | "vector" => &["arith"],
            "linalg" => &["math", "memref", "tensor"],
            "tensor" => &["affine", "complex"],
            "tosa" => &["quant", "tensor"],
            _ => &[],
        };
        names.iter().filter_map(|name| Self::named(name))
    }

    /// Its name.
    pub fn namespace(&self) -> StringRef<'_> {
        StringRef::new(self.0.name)
    }

    /// Adds it to a registry.
    pub fn insert_dialect(&self, registry: &DialectRegistry) {
        registry.0.borrow_mut().push(*self);
    }

    /// Makes it available in a context.
    pub fn register_dialect(&self, context: &Context) {
        context.register(*self);
    }

    /// Makes it available in a context, and loads it.
    pub fn load_dialect<'c>(&self, context: &'c Context) -> Dialect<'c> {
        context.load(*self);
        Dialect::new(context.0, self.0.name)
    }

    raw_methods!(MlirDialectHandle: to_raw);

    /// The inverse of [`Self::to_raw`].
    ///
    /// # Safety
    /// Any handle is safe. This is `unsafe` as melior's is.
    #[allow(unsafe_code)]
    pub const unsafe fn from_raw(handle: MlirDialectHandle) -> Self {
        Self(handle)
    }
}

impl fmt::Debug for DialectHandle {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_tuple("DialectHandle").field(&self.0.name).finish()
    }
}

/// Dialects to give to contexts.
#[derive(Debug, Default)]
pub struct DialectRegistry(RefCell<Vec<DialectHandle>>);

impl DialectRegistry {
    /// An empty registry.
    pub fn new() -> Self {
        Self::default()
    }

    pub(crate) fn dialects(&self) -> Vec<DialectHandle> {
        self.0.borrow().clone()
    }

    /// Its [stand-in handle](crate::raw).
    pub const fn to_raw(&self) -> MlirDialectRegistry {
        Address::of(self)
    }
}
