//! Patterns and sets of them.

use std::sync::Arc;

use hashbrown::HashMap;

use super::{Fold, Rewriter};
use crate::{Context, Interface, Operation, OperationDefinition, OperationView};

/// `Some` if a pattern applied. One that gives `None` leaves the IR as it was.
pub type Matched = Option<()>;

/// Goes on only if the condition holds: `require(a == b)?`.
#[inline]
pub fn require(condition: bool) -> Matched {
    condition.then_some(())
}

/// A rewrite of one operation. The rewriter starts just before it.
pub type Pattern = fn(Operation, &mut Rewriter) -> Matched;

/// The patterns that `canonicalize` tries on an operation, in order. [`patterns!`](crate::patterns) attaches these, and
/// those from several crates add up. Among a dialect's interfaces, they are tried on every operation.
pub struct Canonicalize(pub &'static [Pattern]);

impl Interface for Canonicalize {}

/// Attachments that give operations [`Canonicalize`] patterns, for a dialect's `attaches { .. }` or for
/// [`PatternSet::add_all`].
///
/// Each function takes the typed view or a plain `Operation`, then a `&mut Rewriter`, and gives a [`Matched`]:
/// `static PATTERNS: &[Attachment] = patterns! { AddOperation | SubOperation => [merge_constants, cancel] };`
#[macro_export]
macro_rules! patterns {
    ($($($view:path)|+ => $list:tt),* $(,)?) => {
        &[$($($crate::Attachment(<$view>::definition(), &$crate::patterns!(@list $view $list)),)+)*]
    };
    (@list $view:path [$($pattern:expr),* $(,)?]) => {
        $crate::rewrite::Canonicalize(&[
            $(|operation, rewriter| $pattern(<$view as $crate::OperationView>::wrap(operation).into(), rewriter),)*
        ])
    };
}

type Closure<'p> = Arc<dyn Fn(Operation, &mut Rewriter) -> Matched + Send + Sync + 'p>;

/// Patterns by the kind of operation that they start from. They are tried in the order of adding, those for any
/// operation last.
#[derive(Clone, Default)]
pub struct PatternSet<'p> {
    rooted: HashMap<&'static OperationDefinition, Vec<Closure<'p>>>,
    general: Vec<Closure<'p>>,
}

impl<'p> PatternSet<'p> {
    /// With no pattern.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a function or closure over one kind of operation.
    pub fn add<V: OperationView>(
        &mut self,
        pattern: impl Fn(V, &mut Rewriter) -> Matched + Send + Sync + 'p,
    ) -> &mut Self {
        self.add_for(V::definition(), move |operation, rewriter| pattern(V::wrap(operation), rewriter))
    }

    /// Adds an untyped pattern for one kind of operation.
    pub fn add_for(
        &mut self,
        root: &'static OperationDefinition,
        pattern: impl Fn(Operation, &mut Rewriter) -> Matched + Send + Sync + 'p,
    ) -> &mut Self {
        self.rooted.entry(root).or_default().push(Arc::new(pattern));
        self
    }

    /// Adds a pattern that is tried on every operation.
    pub fn add_for_any(
        &mut self,
        pattern: impl Fn(Operation, &mut Rewriter) -> Matched + Send + Sync + 'p,
    ) -> &mut Self {
        self.general.push(Arc::new(pattern));
        self
    }

    /// Adds a table that [`patterns!`](crate::patterns) made.
    pub fn add_all(&mut self, table: &[crate::Attachment]) -> &mut Self {
        for attachment in table {
            let patterns = attachment.get::<Canonicalize>().map_or(&[][..], |list| list.0);
            patterns.iter().for_each(|&pattern| _ = self.add_for(attachment.0, pattern));
        }
        self
    }

    /// Adds the canonicalization patterns of one kind of operation.
    pub fn add_canonicalization_of(&mut self, context: &Context, root: &'static OperationDefinition) -> &mut Self {
        let attached = context.attachments().filter(|it| it.0 == root).filter_map(|it| it.get::<Canonicalize>());
        for &pattern in root.interfaces.get::<Canonicalize>().into_iter().chain(attached).flat_map(|list| list.0) {
            self.add_for(root, pattern);
        }
        self
    }

    /// Tries the patterns on an operation until one applies.
    pub fn apply(&self, operation: Operation, rewriter: &mut Rewriter) -> Matched {
        let rooted = self.rooted.get(operation.definition(rewriter)).map_or(&[][..], Vec::as_slice);
        let mut attempt = |pattern: &Closure| {
            rewriter.set_insertion_point(crate::InsertionPoint::Before(operation));
            pattern(operation, rewriter)
        };
        rooted.iter().find_map(&mut attempt).or_else(|| self.general.iter().find_map(attempt))
    }
}

impl PatternSet<'static> {
    /// The canonicalization patterns of every registered dialect. The context keeps them.
    pub fn canonicalization(context: &Context) -> &Self {
        &context.rewrites().canonicalization
    }
}

/// What drivers look up for each operation, gathered once for a context's dialects.
pub(crate) struct Rewrites {
    pub(super) folds: HashMap<&'static OperationDefinition, &'static Fold>,
    canonicalization: PatternSet<'static>,
}

impl Rewrites {
    pub(crate) fn new(context: &Context) -> Self {
        let (mut folds, mut patterns) = (HashMap::new(), PatternSet::new());
        let listed = |list: Option<&'static Canonicalize>| list.into_iter().flat_map(|list| list.0.iter().copied());
        for attachment in context.attachments() {
            folds.extend(attachment.get::<Fold>().map(|fold| (attachment.0, fold)));
        }
        for dialect in context.dialects() {
            listed(context.dialect_interface(dialect)).for_each(|pattern| _ = patterns.add_for_any(pattern));
            for &definition in dialect.operations {
                folds.extend(definition.interfaces.get::<Fold>().map(|fold| (definition, fold)));
                listed(definition.interfaces.get()).for_each(|pattern| _ = patterns.add_for(definition, pattern));
            }
        }
        context.attachments().for_each(|attachment| _ = patterns.add_all(std::slice::from_ref(attachment)));
        Self { folds, canonicalization: patterns }
    }
}
