use std::{cell::RefCell, cmp::Reverse, marker::PhantomData};

use super::RewriterBase;
use crate::{
    Context,
    ir::{OperationRef, operation::OperationLike},
    raw::{Address, MlirOperation, MlirPatternRewriter, MlirRewritePattern},
    store::{Store, Wrapper},
};

type Callback = Box<dyn FnMut(MlirRewritePattern, MlirOperation, MlirPatternRewriter) -> bool>;

/// A rewrite of one kind of operation.
#[must_use = "a pattern does nothing until it is added to a set"]
pub struct RewritePattern {
    store: &'static Store,
    root_name: String,
    benefit: u32,
    callback: Callback,
}

/// A pattern for the operations of that name. The callback returns whether it rewrote the operation, and gets its
/// arguments as [stand-in handles](crate::raw). Among patterns for one operation, a higher benefit goes first.
pub fn create_op_rewrite_pattern<F>(
    root_name: &str,
    benefit: u32,
    context: &Context,
    callback: F,
    _generated_names: &[&str],
) -> RewritePattern
where
    F: FnMut(MlirRewritePattern, MlirOperation, MlirPatternRewriter) -> bool + 'static,
{
    RewritePattern { store: context.0, root_name: root_name.to_owned(), benefit, callback: Box::new(callback) }
}

/// Gathers patterns.
pub struct RewritePatternSet<'c> {
    store: &'static Store,
    patterns: RefCell<Vec<RewritePattern>>,
    context: PhantomData<&'c Context>,
}

impl<'c> RewritePatternSet<'c> {
    /// An empty set.
    pub fn new(context: &'c Context) -> Self {
        Self { store: context.0, patterns: RefCell::default(), context: PhantomData }
    }

    /// Adds a pattern.
    pub fn add(&self, pattern: RewritePattern) {
        self.store.expect(pattern.store);
        self.patterns.borrow_mut().push(pattern);
    }

    /// Readies the set for a driver.
    pub fn freeze(self) -> FrozenRewritePatternSet {
        let mut patterns = self.patterns.into_inner();
        patterns.sort_by_key(|pattern| Reverse(pattern.benefit));
        FrozenRewritePatternSet(patterns)
    }
}

/// Patterns in the order that a driver tries them.
pub struct FrozenRewritePatternSet(Vec<RewritePattern>);

impl FrozenRewritePatternSet {
    /// Tries the patterns until one applies, each with the rewriter just before the operation.
    pub(super) fn apply(&mut self, raw: MlirOperation, rewriter: RewriterBase) -> bool {
        let operation = OperationRef::wrap(raw);
        let name = operation.name().text();
        let is_attached = || raw.read(|_, it, ir| it.is_alive(ir) && it.parent_block(ir).is_some());
        self.0.iter_mut().filter(|pattern| pattern.root_name == name).take_while(|_| is_attached()).any(|pattern| {
            rewriter.set_insertion_point_before(operation);
            let this = Address::of(pattern);
            (pattern.callback)(this, raw, rewriter.0)
        })
    }
}

/// What a pattern changes the IR with.
#[derive(Clone, Copy)]
pub struct PatternRewriter(MlirPatternRewriter);

impl PatternRewriter {
    /// Wraps the handle that a pattern is given.
    ///
    /// # Safety
    /// Any handle is safe, since each use checks it. This is `unsafe` as melior's is.
    #[allow(unsafe_code)]
    pub unsafe fn from_raw(raw: MlirPatternRewriter) -> Self {
        Self(raw)
    }

    /// Its methods.
    pub fn as_rewriter_base(&self) -> RewriterBase<'_, '_> {
        RewriterBase(self.0, PhantomData)
    }
}
