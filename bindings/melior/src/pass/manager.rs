use std::{
    cell::{Cell, RefCell},
    fmt,
};

use marlstone::ir::pass::{self as native, PassOptions};

use super::{Kind, Pass, PassIrPrintingOptions, external::Borrowing, printing::Printing};
use crate::{
    Context, Error,
    ir::Module,
    raw::{MlirOpPassManager, MlirPassManager},
    store::Store,
};

/// Passes to run on a module, and pipelines for the operations inside it.
pub struct PassManager<'c>(Box<Manager<'c>>);

pub(super) struct Manager<'c> {
    pub(super) store: &'static Store,
    /// The first is the outermost. None is ever removed, so handles to them stay good.
    pub(super) pipelines: RefCell<Vec<Pipeline<'c>>>,
    pub(super) verifies: Cell<bool>,
    pub(super) printing: RefCell<Printing>,
}

#[derive(Clone)]
pub(super) struct Pipeline<'c> {
    pub(super) anchor: String,
    pub(super) steps: Vec<Step<'c>>,
}

pub(super) enum Step<'c> {
    Run(Borrowing<'c>),
    Nested(usize),
}

impl Clone for Step<'_> {
    fn clone(&self) -> Self {
        match self {
            Self::Run(pass) => Self::Run(pass.to_raw()),
            Self::Nested(index) => Self::Nested(*index),
        }
    }
}

impl<'c> PassManager<'c> {
    /// An empty manager, which verifies the IR after each pass.
    pub fn new(context: &Context) -> Self {
        let pipelines = RefCell::new(vec![Pipeline { anchor: "any".to_owned(), steps: Vec::new() }]);
        Self(Box::new(Manager { store: context.0, pipelines, verifies: Cell::new(true), printing: RefCell::default() }))
    }

    /// Its outermost pipeline.
    pub fn as_operation_pass_manager(&self) -> OperationPassManager<'c, '_> {
        OperationPassManager { manager: &self.0, index: 0 }
    }

    /// Appends a pipeline for the operations of that name directly inside the module.
    pub fn nested_under(&self, name: &str) -> OperationPassManager<'c, '_> {
        self.as_operation_pass_manager().nested_under(name)
    }

    /// Appends a pass.
    pub fn add_pass(&self, pass: Borrowing<'c>) {
        self.as_operation_pass_manager().add_pass(pass);
    }

    /// Chooses whether each pass's output is verified. Marlstone's own passes never run on unverified IR.
    pub fn enable_verifier(&self, enabled: bool) {
        self.0.verifies.set(enabled);
    }

    /// Prints the IR around passes.
    pub fn enable_ir_printing(&self, options: &PassIrPrintingOptions) {
        self.0.printing.replace(options.into());
    }

    /// Runs the passes, and stops at the first failure. The context's handlers are told of it.
    pub fn run(&self, module: &mut Module) -> Result<(), Error> {
        self.0.run(module.to_raw()).ok_or(Error::RunPass)
    }

    /// Its [stand-in handle](crate::raw). It stays the owner.
    pub const fn to_raw(&self) -> MlirPassManager {
        MlirPassManager((&raw const *self.0).cast_mut().cast())
    }

    /// Gives up ownership, for [`Self::from_raw`] to take back.
    pub fn into_raw(self) -> MlirPassManager {
        MlirPassManager(Box::into_raw(self.0).cast())
    }

    /// The inverse of [`Self::into_raw`].
    ///
    /// # Safety
    /// Nothing else may own the manager, and `'c` must be the lifetime that it had.
    #[allow(unsafe_code)]
    pub unsafe fn from_raw(raw: MlirPassManager) -> Self {
        // SAFETY: the pointer came from a box, which the caller hands over.
        Self(unsafe { Box::from_raw(raw.0.cast()) })
    }
}

/// One pipeline of a [`PassManager`]. It displays in the form that `parse_pass_pipeline` reads.
#[derive(Clone, Copy)]
pub struct OperationPassManager<'c, 'a> {
    manager: &'a Manager<'c>,
    index: usize,
}

impl<'c> OperationPassManager<'c, '_> {
    fn push(&self, step: Step<'c>) {
        self.manager.pipelines.borrow_mut()[self.index].steps.push(step);
    }

    /// Appends a pipeline for the operations of that name directly inside.
    pub fn nested_under(&self, name: &str) -> Self {
        let index = self.manager.pipelines.borrow().len();
        self.manager.pipelines.borrow_mut().push(Pipeline { anchor: name.to_owned(), steps: Vec::new() });
        self.push(Step::Nested(index));
        Self { index, ..*self }
    }

    /// Appends a pass.
    pub fn add_pass(&self, pass: Borrowing<'c>) {
        self.push(Step::Run(pass));
    }

    pub(crate) fn replace(&self, pipeline: &native::PassManager) {
        let empty = Pipeline { anchor: pipeline.anchor().to_owned(), steps: Vec::new() };
        let old = std::mem::replace(&mut self.manager.pipelines.borrow_mut()[self.index], empty);
        drop(old);
        for step in pipeline.steps() {
            match step {
                native::Step::Run(options) => self.add_pass(Pass::from_native(options.clone())),
                native::Step::Nested(nested) => self.nested_under(nested.anchor()).replace(nested),
                other => unreachable!("the parser does not produce {other:?}"),
            }
        }
    }

    /// Its [stand-in handle](crate::raw).
    pub const fn to_raw(self) -> MlirOpPassManager {
        MlirOpPassManager(std::ptr::from_ref(self.manager).cast(), self.index)
    }

    /// The inverse of [`Self::to_raw`].
    ///
    /// # Safety
    /// The manager must outlive the result, and `'c` must be the lifetime that it had.
    #[allow(unsafe_code)]
    pub unsafe fn from_raw(raw: MlirOpPassManager) -> Self {
        // SAFETY: the pointer came from a reference, whose target the caller keeps alive.
        Self { manager: unsafe { &*raw.0.cast() }, index: raw.1 }
    }

    fn text(self) -> String {
        let pipelines = self.manager.pipelines.borrow();
        let Pipeline { anchor, steps } = &pipelines[self.index];
        let steps = steps.iter().map(|step| match step {
            Step::Run(Pass(Kind::Native(options))) => with_options(options),
            Step::Run(Pass(Kind::External(body))) => body.about().argument.clone(),
            &Step::Nested(index) => Self { index, ..self }.text(),
        });
        format!("{anchor}({})", steps.collect::<Vec<_>>().join(","))
    }
}

fn with_options(options: &PassOptions) -> String {
    let (name, all) = (options.pass().name(), options.pass().options());
    let mut settings: Vec<_> = all.iter().map(|it| (it.name(), options.text(it.name()))).collect();
    settings.retain(|(_, value)| !value.is_empty());
    settings.sort_unstable();
    let settings: Vec<_> = settings.iter().map(|(name, value)| format!("{name}={value}")).collect();
    if settings.is_empty() { name.to_owned() } else { format!("{name}{{{}}}", settings.join(" ")) }
}

display!(OperationPassManager<'_, '_> => |this| this.text());

impl fmt::Debug for OperationPassManager<'_, '_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
