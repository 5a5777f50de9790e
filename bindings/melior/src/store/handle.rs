//! Handles, and their conversion to and from native items.

use std::hash::{Hash, Hasher};

use marlstone::ir::{self, Arena};

use super::Store;

/// An item of one context. It stands in for a pointer of MLIR's C API.
#[derive(Clone, Copy, Debug)]
pub struct Handle<I> {
    pub(crate) store: &'static Store,
    pub(crate) id: I,
}

/// What a handle stores of a native item.
pub trait Id: Copy + Eq {
    type Native<'n>;

    fn expand(self, context: &ir::Context) -> Self::Native<'_>;
    fn shrink(native: Self::Native<'_>) -> Self;

    /// Where the item is now. Only blocks and regions ever move.
    #[inline]
    fn locate(handle: Handle<Self>) -> Handle<Self> {
        handle
    }
}

macro_rules! interned_ids {
    ($($id:ident: $native:ident),*) => {$(
        impl Id for ir::$id {
            type Native<'n> = ir::$native<'n>;

            #[inline]
            fn expand(self, context: &ir::Context) -> ir::$native<'_> {
                ir::$native::from_id(context, self)
            }

            #[inline]
            fn shrink(native: ir::$native<'_>) -> Self {
                native.id()
            }
        }
    )*};
}

macro_rules! arena_ids {
    ($($id:ident $(moves by $table:ident)?),*) => {$(
        impl Id for ir::$id {
            type Native<'n> = Self;

            #[inline]
            fn expand(self, _: &ir::Context) -> Self {
                self
            }

            #[inline]
            fn shrink(native: Self) -> Self {
                native
            }

            $(#[inline]
            fn locate(handle: Handle<Self>) -> Handle<Self> {
                let Some(forwards) = &handle.store.forwards else { return handle };
                forwards.borrow().$table.get(&handle.id).copied().unwrap_or(handle)
            })?
        }
    )*};
}

interned_ids!(TypeId: Type, AttributeId: Attribute, LocationId: Location);
arena_ids!(Operation, Value, Block moves by blocks, Region moves by regions);

/// A public type that is one handle.
pub(crate) trait Wrapper {
    type Id: Id;

    fn wrap(handle: Handle<Self::Id>) -> Self;
    fn handle(&self) -> Handle<Self::Id>;
}

type Native<'n, W> = <<W as Wrapper>::Id as Id>::Native<'n>;

/// A context while it is borrowed.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'n> {
    pub(crate) store: &'static Store,
    pub(crate) context: &'n ir::Context,
}

impl<'n> Scope<'n> {
    /// The native item behind a wrapper, which must be of this context.
    #[inline]
    pub(crate) fn get<W: Wrapper>(self, wrapper: W) -> Native<'n, W> {
        wrapper.handle().id_in(self.store).expand(self.context)
    }

    pub(crate) fn all<W: Wrapper + Copy>(self, wrappers: &[W]) -> Vec<Native<'n, W>> {
        wrappers.iter().map(|&wrapper| self.get(wrapper)).collect()
    }

    /// The wrapper of a native item of this context.
    #[inline]
    pub(crate) fn lift<W: Wrapper>(self, native: impl Into<Native<'n, W>>) -> W {
        W::wrap(Handle { store: self.store, id: W::Id::shrink(native.into()) })
    }
}

impl<I: Id> Handle<I> {
    #[inline]
    pub(crate) fn located(self) -> Self {
        I::locate(self)
    }

    /// Its id, after a check that it belongs to that store.
    #[inline]
    pub(crate) fn id_in(self, store: &Store) -> I {
        let this = self.located();
        store.expect(this.store);
        this.id
    }

    #[inline]
    pub(crate) fn with<T>(self, work: impl for<'n> FnOnce(Scope<'n>, I::Native<'n>) -> T) -> T {
        self.store.with(|scope| work(scope, self.id.expand(scope.context)))
    }

    #[inline]
    pub(crate) fn read<T>(self, work: impl for<'n> FnOnce(Scope<'n>, I, &Arena<'n>) -> T) -> T {
        let this = self.located();
        this.store.read(|scope, ir| work(scope, this.id, ir))
    }

    #[inline]
    pub(crate) fn edit<T>(self, work: impl for<'n> FnOnce(Scope<'n>, I, &mut Arena<'n>) -> T) -> T {
        let this = self.located();
        this.store.edit(|scope, ir| work(scope, this.id, ir))
    }

    /// A neighbour in the arena, if there is one.
    #[inline]
    pub(crate) fn find<W: Wrapper>(self, find: impl FnOnce(I, &Arena) -> Option<W::Id>) -> Option<W> {
        self.read(|scope, id, ir| Some(W::wrap(Handle { store: scope.store, id: find(id, ir)? })))
    }
}

impl<I: Id> PartialEq for Handle<I> {
    fn eq(&self, other: &Self) -> bool {
        let (this, other) = (self.located(), other.located());
        this.store == other.store && this.id == other.id
    }
}

impl<I: Id> Eq for Handle<I> {}

impl<I: Id + Hash> Hash for Handle<I> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.located().id.hash(state);
    }
}
