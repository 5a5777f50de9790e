//! Passes written against this API.

use std::{
    cell::{Cell, RefCell},
    marker::PhantomData,
    rc::Rc,
};

use super::{Kind, Pass};
use crate::{
    ContextRef,
    dialect::DialectHandle,
    ir::{OperationRef, r#type::TypeId},
    raw::{MlirContext, MlirExternalPass, MlirOperation},
    store::Wrapper,
};

/// Whether a run has been called a failure.
#[doc(hidden)]
#[derive(Default)]
pub struct Status(Cell<bool>);

/// The run that a pass is in.
#[derive(Clone, Copy, Debug)]
pub struct ExternalPass<'a>(MlirExternalPass, PhantomData<&'a ()>);

impl ExternalPass<'_> {
    /// Makes the pipeline fail once the pass returns.
    pub fn signal_failure(self) {
        self.0.get().0.set(true);
    }

    raw_methods!(MlirExternalPass: to_raw);

    /// The inverse of [`Self::to_raw`].
    ///
    /// # Safety
    /// Any handle is safe, since each use checks it. This is `unsafe` as melior's is.
    #[allow(unsafe_code)]
    pub const unsafe fn from_raw(raw: MlirExternalPass) -> Self {
        Self(raw, PhantomData)
    }
}

/// A pass's code. A closure of the operation and the run is one.
pub trait RunExternalPass<'c>: Sized + Clone {
    /// Called when the pass is created.
    fn construct(&mut self) {}

    /// Called when the pass is dropped.
    fn destruct(&mut self) {}

    /// Called before a manager first runs.
    fn initialize(&mut self, context: ContextRef<'c>);

    /// Called on each operation that the pipeline reaches, one after another.
    fn run(&mut self, operation: OperationRef<'c, '_>, pass: ExternalPass<'_>);
}

impl<'c, F: FnMut(OperationRef<'c, '_>, ExternalPass<'_>) + Clone> RunExternalPass<'c> for F {
    fn initialize(&mut self, _context: ContextRef<'c>) {}

    fn run(&mut self, operation: OperationRef<'c, '_>, pass: ExternalPass<'_>) {
        self(operation, pass);
    }
}

/// A pass of your own. `argument` is its name in a printed pipeline, and `op_name` the only kind of operation that it
/// runs on, or empty for any. The dialects are loaded before it runs.
///
/// A pass that borrows can go straight to a manager, and [`Borrowing`] is its type.
pub fn create_external<'c: 'p, 'p, T: RunExternalPass<'c> + 'p>(
    mut pass: T,
    _pass_id: TypeId,
    name: &str,
    argument: &str,
    _description: &str,
    op_name: &str,
    dependent_dialects: &[DialectHandle],
) -> Borrowing<'p> {
    pass.construct();
    let about = About {
        name: name.to_owned(),
        argument: argument.to_owned(),
        anchor: op_name.to_owned(),
        dialects: dependent_dialects.to_vec(),
    };
    Pass(Kind::External(Rc::new(Typed {
        about,
        pass: RefCell::new(pass),
        is_ready: Cell::new(false),
        context: PhantomData,
    })))
}

/// A pass that may borrow for `'p`.
pub type Borrowing<'p> = Pass<dyn Body + 'p>;

#[doc(hidden)]
pub struct About {
    pub(super) name: String,
    pub(super) argument: String,
    pub(super) anchor: String,
    dialects: Vec<DialectHandle>,
}

/// An external pass of any type.
#[doc(hidden)]
pub trait Body {
    fn about(&self) -> &About;
    fn prepare(&self, context: MlirContext);
    /// Says whether it succeeded.
    fn run(&self, operation: MlirOperation) -> bool;
}

struct Typed<'c, T: RunExternalPass<'c>> {
    about: About,
    pass: RefCell<T>,
    is_ready: Cell<bool>,
    context: PhantomData<&'c ()>,
}

impl<'c, T: RunExternalPass<'c>> Body for Typed<'c, T> {
    fn about(&self) -> &About {
        &self.about
    }

    fn prepare(&self, context: MlirContext) {
        if !self.is_ready.replace(true) {
            self.about.dialects.iter().for_each(|&dialect| context.0.owner().load(dialect));
            self.pass.borrow_mut().initialize(ContextRef::of(context.0));
        }
    }

    fn run(&self, operation: MlirOperation) -> bool {
        let key = operation.store.keep(Status::default());
        let status = key.get();
        let mut pass = self.pass.try_borrow_mut().expect("a pass does not run inside itself");
        pass.run(OperationRef::wrap(operation), ExternalPass(key, PhantomData));
        key.release();
        !status.0.get()
    }
}

impl<'c, T: RunExternalPass<'c>> Drop for Typed<'c, T> {
    fn drop(&mut self) {
        self.pass.get_mut().destruct();
    }
}
