//! Passes as values: a struct whose fields are its options and its state.

use super::{PassOption, values::OptionField};
use crate::{Arena, Operation, Result};

/// A pass that is a value. Fields listed in [`Self::OPTIONS`] can be set from text; any others are plain state.
///
/// ```
/// use marlstone_ir::{Arena, Context, Operation, Result, ensure, pass::*};
///
/// #[derive(Clone, Default)]
/// struct LimitSize {
///     most: usize,
/// }
///
/// impl Transform for LimitSize {
///     const NAME: &str = "limit-size";
///     const SUMMARY: &str = "Refuse large functions";
///     const OPTIONS: &[TypedOption<Self>] = &[TypedOption::new("most", "The most operations", |it| &mut it.most)];
///
///     fn run(&self, root: Operation, ir: &mut Arena) -> Result<()> {
///         ensure!(root.walk(ir).count() <= self.most, "is too large");
///         Ok(())
///     }
/// }
///
/// static LIMIT_SIZE: Pass = Pass::of::<LimitSize>();
/// Context::new().register_passes(&[&LIMIT_SIZE]); // gives `--limit-size=most=100`
/// PassManager::new().nest("func.func").add(LimitSize { most: 100 });
/// ```
///
/// One value may run on several functions at once, so state that a run changes belongs behind an `Arc` and a lock or
/// an atomic, where the pass's creator can read it too.
pub trait Transform: Clone + Default + Send + Sync + 'static {
    /// Its name in pipelines and on the command line.
    const NAME: &'static str;
    /// What it does, in a line.
    const SUMMARY: &'static str;
    /// The fields that text can set. Their defaults are those of [`Default`].
    const OPTIONS: &'static [TypedOption<Self>] = &[];
    /// The one kind of operation that it runs on, as for [`Pass::on`](super::Pass::on).
    const ANCHOR: Option<&'static str> = None;
    /// Whether it needs nothing outside its operation, as for [`Pass::local`](super::Pass::local).
    const IS_LOCAL: bool = false;

    /// Transforms an operation and what it contains.
    fn run(&self, root: Operation, ir: &mut Arena) -> Result<()>;
}

/// An option that is a field of the pass `T`.
pub struct TypedOption<T> {
    name: &'static str,
    summary: &'static str,
    field: fn(&mut T) -> &mut dyn OptionField,
}

impl<T> TypedOption<T> {
    /// `field` picks a field whose type is an [`OptionValue`](super::OptionValue).
    pub const fn new(name: &'static str, summary: &'static str, field: fn(&mut T) -> &mut dyn OptionField) -> Self {
        Self { name, summary, field }
    }
}

/// A [`Transform`] of any type.
pub(super) trait AnyTransform: Send + Sync {
    fn transform(&self, root: Operation, ir: &mut Arena) -> Result<()>;

    /// The field of the `index`th option.
    fn field(&mut self, index: usize) -> &mut dyn OptionField;

    fn boxed(&self) -> Box<dyn AnyTransform>;
}

impl<T: Transform> AnyTransform for T {
    fn transform(&self, root: Operation, ir: &mut Arena) -> Result<()> {
        self.run(root, ir)
    }

    fn field(&mut self, index: usize) -> &mut dyn OptionField {
        (T::OPTIONS[index].field)(self)
    }

    fn boxed(&self) -> Box<dyn AnyTransform> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn AnyTransform> {
    fn clone(&self) -> Self {
        (**self).boxed()
    }
}

pub(super) fn describe_options<T: Transform>() -> Vec<PassOption> {
    let default_of = |index: usize| T::default().field(index).text();
    let options = T::OPTIONS.iter().enumerate();
    options.map(|(index, option)| PassOption::typed(option.name, option.summary, default_of, index)).collect()
}
