//! Where a context's IR lives, and the checked handles into it.
//!
//! melior's lifetimes do not keep a handle from outliving its context, so no handle here holds a reference into one.
//! It points at a [`Store`], which is never freed, and borrows the contents for the length of one call. No user code
//! runs during such a borrow, so callbacks may re-enter freely.

mod discard;
mod handle;
mod objects;
mod text;
mod unbound;

use std::{
    any::Any,
    cell::{Cell, OnceCell, Ref, RefCell, RefMut},
    fmt,
    mem::ManuallyDrop,
    panic::RefUnwindSafe,
    rc::Rc,
};

pub(crate) use discard::{live_block, live_value};
pub use handle::Handle;
pub(crate) use handle::{Scope, Wrapper};
use hashbrown::HashMap;
use marlstone::ir::{self, Arena};
pub use objects::Key;
pub(crate) use text::lasting;
pub(crate) use unbound::unbound_store;

use crate::{Context, context::Settings};

self_cell::self_cell!(
    struct Ir {
        owner: ir::Context,
        #[covariant]
        dependent: Arena,
    }
);

struct State {
    ir: Ir,
    settings: Settings,
    objects: HashMap<u64, Rc<dyn Any>>,
    next_key: u64,
}

/// What remains of a context after it is dropped: a few words that let its handles notice.
pub(crate) struct Store {
    state: RefCell<Option<Box<State>>>,
    /// Tells the native context from others while `state` is lent out. Null once it is dropped.
    native: Cell<*const ir::Context>,
    /// Holds the stand-ins for values and blocks that were dropped while still in use.
    grave: Cell<Option<ir::Block>>,
    /// Only the store of blocks and regions without a context has these.
    forwards: Option<Box<RefCell<unbound::Forwards>>>,
    owner: OnceCell<ManuallyDrop<Context>>,
}

#[cold]
fn dropped() -> ! {
    panic!("this handle's context has been dropped")
}

#[cold]
fn reentered() -> ! {
    panic!("the melior API cannot be used on a context inside `with_native`")
}

impl Store {
    pub(crate) fn open() -> &'static Self {
        Self::with_forwards(None)
    }

    fn with_forwards(forwards: Option<Box<RefCell<unbound::Forwards>>>) -> &'static Self {
        let ir = Ir::new(ir::Context::new(), |context| Arena::new(context));
        let native = Cell::new(std::ptr::from_ref(ir.borrow_owner()));
        let state = State { ir, settings: Settings::default(), objects: HashMap::new(), next_key: 0 };
        let state = RefCell::new(Some(Box::new(state)));
        Box::leak(Box::new(Self { state, native, grave: Cell::new(None), forwards, owner: OnceCell::new() }))
    }

    /// Frees all that it holds.
    pub(crate) fn close(&self) {
        self.forwards.iter().for_each(|forwards| drop(forwards.take()));
        self.native.set(std::ptr::null());
        drop(self.state.take());
    }

    /// A context that does not close the store.
    pub(crate) fn owner(&'static self) -> &'static Context {
        self.owner.get_or_init(|| ManuallyDrop::new(Context(self)))
    }

    /// Whether it can be changed now. A destructor asks first, so that it never panics.
    pub(crate) fn is_available(&self) -> bool {
        self.state.try_borrow_mut().is_ok_and(|state| state.is_some())
    }

    #[inline]
    fn state(&self) -> Ref<'_, State> {
        let state = self.state.try_borrow().unwrap_or_else(|_| reentered());
        Ref::map(state, |state| state.as_deref().unwrap_or_else(|| dropped()))
    }

    #[inline]
    fn state_mut(&self) -> RefMut<'_, State> {
        let state = self.state.try_borrow_mut().unwrap_or_else(|_| reentered());
        RefMut::map(state, |state| state.as_deref_mut().unwrap_or_else(|| dropped()))
    }

    pub(crate) fn settings(&self) -> RefMut<'_, Settings> {
        RefMut::map(self.state_mut(), |state| &mut state.settings)
    }

    /// Reads or interns types, attributes and locations.
    #[inline]
    pub(crate) fn with<T>(&'static self, work: impl for<'n> FnOnce(Scope<'n>) -> T) -> T {
        work(Scope { store: self, context: self.state().ir.borrow_owner() })
    }

    #[inline]
    pub(crate) fn read<T>(&'static self, work: impl for<'n> FnOnce(Scope<'n>, &Arena<'n>) -> T) -> T {
        self.state().ir.with_dependent(|context, ir| work(Scope { store: self, context }, ir))
    }

    #[inline]
    pub(crate) fn edit<T>(&'static self, work: impl for<'n> FnOnce(Scope<'n>, &mut Arena<'n>) -> T) -> T {
        self.state_mut().ir.with_dependent_mut(|context, ir| work(Scope { store: self, context }, ir))
    }

    /// Panics unless both are the same.
    #[inline]
    pub(crate) fn expect(&self, other: &Self) {
        assert!(self == other, "a handle from one context was used with another");
    }

    pub(crate) fn expect_native(&self, context: &ir::Context) {
        assert!(std::ptr::eq(self.native.get(), context), "a handle from one context was used with another");
    }
}

impl PartialEq for Store {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for Store {}

// melior's handles may cross `catch_unwind`. A panic releases the borrow, and later uses are checked as ever.
impl RefUnwindSafe for Store {}

impl fmt::Debug for Store {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{self:p}")
    }
}
