//! Running a manager. `None` is a failure of which the handlers have been told.

use marlstone::ir::{Operation, Traits, pass as native};

use super::{
    Kind, Pass,
    external::Borrowing,
    manager::{Manager, Pipeline, Step},
};
use crate::{
    raw::{MlirContext, MlirOperation},
    store::Handle,
};

struct Run<'r, 'c> {
    manager: &'r Manager<'c>,
    /// A copy, since a pass may add to its own manager.
    pipelines: Vec<Pipeline<'c>>,
    module: MlirOperation,
    /// Whether the module has verified, and only native passes have run since.
    is_trusted: bool,
}

impl Manager<'_> {
    pub(super) fn run(&self, module: MlirOperation) -> Option<()> {
        self.store.expect(module.store);
        let pipelines = self.pipelines.borrow().clone();
        for step in pipelines.iter().flat_map(|pipeline| &pipeline.steps) {
            match step {
                Step::Run(Pass(Kind::External(body))) => body.prepare(MlirContext(self.store)),
                // A pass may create operations of any dialect, which then need their folds and interfaces.
                _ => self
                    .store
                    .with(|it| marlstone::dialects::ALL.iter().for_each(|all| it.context.register_unchecked(all))),
            }
        }
        Run { manager: self, pipelines, module, is_trusted: false }.pipeline(0, module)
    }
}

impl<'c> Run<'_, 'c> {
    fn pipeline(&mut self, index: usize, root: MlirOperation) -> Option<()> {
        let Pipeline { anchor, steps } = self.pipelines[index].clone();
        require_kind(root, &anchor)?;
        steps.iter().try_for_each(|step| match step {
            Step::Run(pass) => self.pass(pass, root),
            &Step::Nested(nested) => {
                let roots = children(root, &self.pipelines[nested].anchor)?;
                roots.into_iter().try_for_each(|id| match root.read(|_, _, ir| id.is_alive(ir)) {
                    true => self.pipeline(nested, Handle { store: root.store, id }),
                    false => Some(()),
                })
            }
        })
    }

    fn pass(&mut self, pass: &Borrowing<'c>, root: MlirOperation) -> Option<()> {
        let title = match &pass.0 {
            Kind::Native(options) => options.pass().name().to_owned(),
            Kind::External(body) => format!("{} ({})", body.about().name, body.about().argument),
        };
        let before = self.manager.printing.borrow_mut().before(&title, root);
        let outcome = self.execute(pass, root);
        self.manager.printing.borrow_mut().after(&title, root, before, outcome.is_some());
        outcome
    }

    fn execute(&mut self, pass: &Borrowing<'c>, root: MlirOperation) -> Option<()> {
        match &pass.0 {
            Kind::Native(options) => {
                if !self.is_trusted {
                    verify(self.module)?;
                }
                self.is_trusted = true;
                let outcome = root.edit(|_, root, ir| native::PassManager::new().add(options.clone()).run(root, ir));
                for warning in root.read(|_, _, ir| ir.take_diagnostics()) {
                    root.store.emit(&warning);
                }
                root.store.report(outcome)?;
            }
            Kind::External(body) => {
                require_kind(root, &body.about().anchor)?;
                if !body.run(root) {
                    return None;
                }
                // Like MLIR, this takes it that a pass changes nothing outside its operation.
                self.is_trusted &= self.manager.verifies.get();
            }
        }
        if self.manager.verifies.get() { verify(root) } else { Some(()) }
    }
}

fn verify(operation: MlirOperation) -> Option<()> {
    operation.store.report(operation.read(|_, operation, ir| operation.verify(ir)))
}

fn require_kind(root: MlirOperation, anchor: &str) -> Option<()> {
    root.store.report(root.read(|_, root, ir| match anchor {
        "" | "any" => Ok(()),
        _ if anchor == root.name(ir) => Ok(()),
        _ => Err(root.error(ir, format_args!("cannot be given to a pass or pipeline for '{anchor}'"))),
    }))
}

/// What a nested pipeline runs on.
fn children(parent: MlirOperation, anchor: &str) -> Option<Vec<Operation>> {
    parent.store.report(parent.read(|_, parent, ir| {
        let is_isolated = |operation: Operation| operation.has(ir, Traits::IsolatedFromAbove);
        let all = parent.regions(ir).iter().flat_map(|region| region.operations(ir));
        all.filter(|&child| if anchor == "any" { is_isolated(child) } else { child.name(ir) == anchor })
            .map(|child| match is_isolated(child) {
                true => Ok(child),
                false => Err(child.error(ir, "is not isolated from above, so no pipeline can run on it")),
            })
            .collect()
    }))
}
