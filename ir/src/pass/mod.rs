//! Passes, and the manager that runs pipelines of them.

mod head_start;
mod manager;
mod options;
mod parallel;
mod suggestion;
mod transform;
mod values;

use std::fmt;

#[doc(hidden)]
pub use head_start::HeadStart;
pub use manager::{PassManager, PassObserver, Step};
pub use options::{PassOption, PassOptions};
pub use suggestion::did_you_mean;
use transform::AnyTransform;
pub use transform::{Transform, TypedOption};
pub use values::{Choice, OptionField, OptionValue};

use crate::{Arena, Context, Diagnostic, Interface, Operation, Result};

/// A named transformation of one operation and what it contains. For one with state or typed options, see
/// [`Transform`].
///
/// ```
/// use marlstone_ir::{Arena, Location, Operation, Result, pass::Pass};
///
/// static STRIP: Pass = Pass::new("strip-locations", "Forget where operations come from", strip).local();
///
/// fn strip(root: Operation, ir: &mut Arena) -> Result<()> {
///     let nowhere = Location::unknown(ir.context());
///     root.walk(ir).collect::<Vec<_>>().into_iter().for_each(|operation| operation.set_location(ir, nowhere));
///     Ok(())
/// }
/// ```
pub struct Pass {
    name: &'static str,
    summary: &'static str,
    anchor: Option<&'static str>,
    is_local: bool,
    body: Body,
}

enum Body {
    Plain(fn(Operation, &mut Arena) -> Result<()>),
    Configured { options: &'static [PassOption], run: fn(Operation, &mut Arena, &PassOptions) -> Result<()> },
    Value { options: fn() -> Vec<PassOption>, create: fn() -> Box<dyn AnyTransform> },
}

impl Pass {
    /// A pass without options. Its name is its flag.
    pub const fn new(name: &'static str, summary: &'static str, run: fn(Operation, &mut Arena) -> Result<()>) -> Self {
        Self { name, summary, anchor: None, is_local: false, body: Body::Plain(run) }
    }

    /// A pass that reads its options by name.
    pub const fn with_options(
        name: &'static str,
        summary: &'static str,
        options: &'static [PassOption],
        run: fn(Operation, &mut Arena, &PassOptions) -> Result<()>,
    ) -> Self {
        Self { name, summary, anchor: None, is_local: false, body: Body::Configured { options, run } }
    }

    /// The pass that runs a `T`, starting from its default. This is how a [`Transform`] is registered by name.
    pub const fn of<T: Transform>() -> Self {
        let body = Body::Value { options: transform::describe_options::<T>, create: || Box::new(T::default()) };
        Self { name: T::NAME, summary: T::SUMMARY, anchor: T::ANCHOR, is_local: T::IS_LOCAL, body }
    }

    /// Restricts it to one kind of operation, such as `func.func`. A manager for another kind nests it.
    pub const fn on(mut self, anchor: &'static str) -> Self {
        self.anchor = Some(anchor);
        self
    }

    /// Promises that it needs nothing outside the operation that it runs on, not even a symbol, but for the discardable
    /// attributes of the operations around it. It may then run on many functions in parallel, each in an arena of its
    /// own, and on copies that are thrown away.
    pub const fn local(mut self) -> Self {
        self.is_local = true;
        self
    }

    /// Its name in pipelines and on the command line.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What it does, in a line.
    pub fn summary(&self) -> &'static str {
        self.summary
    }

    /// The options that it takes.
    pub fn options(&self) -> Vec<PassOption> {
        match self.body {
            Body::Plain(_) => Vec::new(),
            Body::Configured { options, .. } => options.to_vec(),
            Body::Value { options, .. } => options(),
        }
    }

    /// Runs it on an operation of any kind, with every option at its default.
    pub fn run(&'static self, root: impl Into<Operation>, ir: &mut Arena) -> Result<()> {
        PassOptions::new(self).run(root, ir)
    }
}

impl fmt::Debug for Pass {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.name)
    }
}

/// For a dialect: the passes that registering it makes known.
pub struct Passes(pub &'static [&'static Pass]);

impl Interface for Passes {}

impl Context {
    /// Makes passes known by name, to pipelines and to the command line. The latest of a name takes precedence.
    pub fn register_passes(&self, passes: &[&'static Pass]) {
        passes.iter().for_each(|&pass| _ = self.passes.push(pass));
    }

    /// The passes of the registered dialects, then those registered on their own.
    pub fn passes(&self) -> impl Iterator<Item = &'static Pass> {
        let of_dialects = self.dialects().filter_map(|dialect| self.dialect_interface::<Passes>(dialect));
        of_dialects.flat_map(|passes| passes.0.iter().copied()).chain(self.passes.iter().map(|(_, &pass)| pass))
    }

    /// The pass of that name, or an error that suggests the nearest.
    pub fn pass(&self, name: &str) -> Result<&'static Pass> {
        self.passes().filter(|pass| pass.name == name).last().ok_or_else(|| {
            let hint = did_you_mean(name, self.passes().map(Pass::name));
            Diagnostic::error(format_args!("there is no pass '{name}'{hint}"))
        })
    }
}
