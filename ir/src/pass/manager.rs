//! Nested pipelines of passes.

use super::{Pass, PassOptions, parallel};
use crate::{Arena, Operation, Result, Traits};

/// Is told of each pass that runs. While one watches, functions are processed one after another.
pub trait PassObserver {
    /// The pass is about to run on `root`.
    fn before(&mut self, _pass: &Pass, _root: Operation, _ir: &Arena) {}

    /// The pass has run on `root`. An error ends the pipeline.
    fn after(&mut self, _pass: &Pass, _root: Operation, _ir: &Arena) -> Result<()> {
        Ok(())
    }
}

/// Passes to run on one kind of operation, and pipelines for the operations directly inside it.
#[derive(Clone, Debug, Default)]
pub struct PassManager {
    /// `None` stands for any operation that is isolated from above.
    anchor: Option<String>,
    steps: Vec<Step>,
}

/// One entry of a pipeline.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Step {
    /// A pass.
    Run(PassOptions),
    /// A pipeline for the operations directly inside.
    Nested(PassManager),
}

impl PassManager {
    /// An empty pipeline for any operation.
    pub fn new() -> Self {
        Self::default()
    }

    /// An empty pipeline for the operation of that name, or for any if the name is `any`.
    pub fn on(anchor: &str) -> Self {
        Self { anchor: (anchor != "any").then(|| anchor.to_owned()), steps: Vec::new() }
    }

    /// Appends a pass, a pass with [options](PassOptions), or a [`Transform`](super::Transform).
    pub fn add(&mut self, pass: impl Into<PassOptions>) -> &mut Self {
        self.steps.push(Step::Run(pass.into()));
        self
    }

    /// Appends a pipeline for the operations of that name directly inside, and gives it to be filled.
    pub fn nest(&mut self, anchor: &str) -> &mut Self {
        self.steps.push(Step::Nested(Self::on(anchor)));
        match self.steps.last_mut() {
            Some(Step::Nested(nested)) => nested,
            _ => unreachable!("it was just pushed"),
        }
    }

    /// The name of the operation that it is for, or `any`.
    pub fn anchor(&self) -> &str {
        self.anchor.as_deref().unwrap_or("any")
    }

    /// Its steps, in order.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Whether it has no step.
    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    /// Runs the pipeline on verified IR, and stops at the first error. It verifies nothing itself.
    pub fn run(&self, root: impl Into<Operation>, ir: &mut Arena) -> Result<()> {
        self.start(root.into(), ir, &mut None)
    }

    /// As [`Self::run`], with an observer.
    pub fn run_observed(
        &self,
        root: impl Into<Operation>,
        ir: &mut Arena,
        observer: &mut dyn PassObserver,
    ) -> Result<()> {
        self.start(root.into(), ir, &mut Some(observer))
    }

    fn start(&self, root: Operation, ir: &mut Arena, observer: &mut Option<&mut dyn PassObserver>) -> Result<()> {
        match &self.anchor {
            Some(anchor) if anchor != root.name(ir) => {
                Err(root.error(ir, format_args!("cannot be given to a pipeline for '{anchor}'")))
            }
            _ => self.run_steps(root, ir, observer),
        }
    }

    fn run_steps(&self, root: Operation, ir: &mut Arena, observer: &mut Option<&mut dyn PassObserver>) -> Result<()> {
        self.steps.iter().try_for_each(|step| step.run(root, ir, observer))
    }

    fn run_inside(
        &self,
        parent: Operation,
        ir: &mut Arena,
        observer: &mut Option<&mut dyn PassObserver>,
    ) -> Result<()> {
        let children = parent.regions(ir).iter().flat_map(|region| region.operations(ir));
        let roots: Vec<Operation> = children.filter(|&child| self.is_for(child, ir)).collect();
        self.run_on_each(&roots, ir, observer)
    }

    pub(super) fn run_on_each(
        &self,
        roots: &[Operation],
        ir: &mut Arena,
        observer: &mut Option<&mut dyn PassObserver>,
    ) -> Result<()> {
        if let Some(open) = roots.iter().find(|root| !root.has(ir, Traits::IsolatedFromAbove)) {
            return Err(open.error(ir, "is not isolated from above, so no pipeline can run on it"));
        }
        if observer.is_none() && self.is_local() && parallel::is_worthwhile(roots, ir) {
            return parallel::run_apart(roots, ir, |root, ir| self.run_steps(root, ir, &mut None));
        }
        roots.iter().try_for_each(|&root| self.run_steps(root, ir, observer))
    }

    /// Whether, as a nested pipeline, it runs on this child.
    pub(super) fn is_for(&self, child: Operation, ir: &Arena) -> bool {
        match &self.anchor {
            Some(anchor) => child.name(ir) == anchor,
            None => child.has(ir, Traits::IsolatedFromAbove),
        }
    }

    pub(super) fn is_local(&self) -> bool {
        self.steps.iter().all(|step| match step {
            Step::Run(options) => options.pass().is_local,
            Step::Nested(nested) => nested.is_local(),
        })
    }
}

impl Step {
    pub(super) fn run(
        &self,
        root: Operation,
        ir: &mut Arena,
        observer: &mut Option<&mut dyn PassObserver>,
    ) -> Result<()> {
        match self {
            Self::Nested(nested) => nested.run_inside(root, ir, observer),
            Self::Run(options) => match options.pass().anchor {
                Some(anchor) if anchor != root.name(ir) => {
                    PassManager::on(anchor).add(options.clone()).run_inside(root, ir, observer)
                }
                _ => {
                    observer.iter_mut().for_each(|observer| observer.before(options.pass(), root, ir));
                    options.run(root, ir).map_err(|error| root.blame(ir, error))?;
                    observer.iter_mut().try_for_each(|observer| observer.after(options.pass(), root, ir))
                }
            },
        }
    }
}
