//! Marlstone's own API, and the way to and from it.
//!
//! Both APIs work on one arena, so nothing is copied. A program can move over a function at a time, or hand a finished
//! module to a back end in `codegen`.
//!
//! ```
//! use marlstone_melior::{Context, ir::Module, native::passes};
//!
//! let context = Context::new();
//! let module = Module::parse(&context, "module { module @unused attributes {sym_visibility = \"private\"} {} }").unwrap();
//! module.with_native(|module, ir| passes::SYMBOL_DCE.run(module, ir))?;
//! assert_eq!(module.as_operation().to_string(), "module {\n}\n");
//! # Ok::<(), marlstone_melior::native::ir::Diagnostic>(())
//! ```

pub use marlstone::*;

use self::ir::{Arena, builtin::ModuleOperation};
use crate::{
    Context,
    ir::{Attribute, BlockRef, Location, Module, Operation, OperationRef, RegionRef, Type, Value},
    store::{Handle, Wrapper},
};

impl Context {
    /// Lends out the arena that holds all of this context's IR.
    ///
    /// # Panics
    /// If `work` uses this context through the melior API, other than by the conversions of this module.
    pub fn with_native<T>(&self, work: impl FnOnce(&mut Arena) -> T) -> T {
        self.0.edit(|_, ir| work(ir))
    }
}

impl Module<'_> {
    /// As [`Context::with_native`], with this module's native handle.
    pub fn with_native<T>(&self, work: impl FnOnce(ModuleOperation, &mut Arena) -> T) -> T {
        self.handle().edit(|_, module, ir| work(module.cast(ir).expect("a module holds a `builtin.module`"), ir))
    }
}

impl<'c> Operation<'c> {
    /// Takes ownership of a detached operation of the context's arena.
    pub fn from_native(context: &'c Context, operation: impl Into<ir::Operation>) -> Self {
        Self::wrap(Handle { store: context.0, id: operation.into() })
    }
}

macro_rules! arena_conversions {
    ($($name:ident = $native:ident, $id:expr;)*) => {$(
        impl<'c> $name<'c, '_> {
            /// The native handle, for the arena of `context`.
            ///
            /// # Panics
            /// If it belongs to another context. A block or region that has none yet joins this one, which it cannot do
            /// inside [`Context::with_native`].
            pub fn to_native(self, context: &Context) -> ir::$native {
                $id(self.handle(), context.0)
            }

            /// Wraps a handle of the context's arena.
            pub fn from_native(context: &'c Context, native: impl Into<ir::$native>) -> Self {
                Self::wrap(Handle { store: context.0, id: native.into() })
            }
        }
    )*};
}

arena_conversions! {
    OperationRef = Operation, Handle::id_in;
    Value = Value, Handle::id_in;
    BlockRef = Block, |block: Handle<ir::Block>, store| block.bound_to(store).id;
    RegionRef = Region, |region: Handle<ir::Region>, store| region.bound_to(store).id;
}

macro_rules! interned_conversions {
    ($($name:ident),*) => {$(
        impl<'c> $name<'c> {
            /// The native form, inside [`Context::with_native`].
            ///
            /// # Panics
            /// If the arena is another context's.
            pub fn to_native<'n>(self, ir: &Arena<'n>) -> ir::$name<'n> {
                self.handle().store.expect_native(ir.context());
                ir::$name::from_id(ir.context(), self.handle().id)
            }

            /// Wraps the native form, inside [`Context::with_native`].
            ///
            /// # Panics
            /// If it is another context's.
            pub fn from_native<'n>(context: &'c Context, native: impl Into<ir::$name<'n>>) -> Self {
                let native = native.into();
                context.0.expect_native(native.context());
                Self::wrap(Handle { store: context.0, id: native.id() })
            }
        }
    )*};
}

interned_conversions!(Type, Attribute, Location);
