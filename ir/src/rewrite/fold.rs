//! Simplifying one operation without creating any.

use smallvec::SmallVec;

use crate::{
    Arena, Attribute, BoolAttribute, DenseElementsAttribute, FloatAttribute, IntegerAttribute, Interface, Operation,
    Traits, Value,
};

/// What an operation folds to.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Folded<'c> {
    /// Its one result is this existing value.
    Value(Value),
    /// Its one result is this constant.
    Constant(Attribute<'c>),
    /// A value or a constant for each of its results.
    Each(Vec<Folded<'c>>),
    /// The fold changed its operands or attributes, and it stays.
    InPlace,
}

impl<'c> Folded<'c> {
    /// An existing value for each result.
    pub fn values(values: &[Value]) -> Self {
        Self::Each(values.iter().copied().map(Self::Value).collect())
    }

    /// One entry for each result; none after a fold in place.
    pub fn results(&self) -> &[Self] {
        match self {
            Self::Each(results) => results,
            Self::InPlace => &[],
            single => std::slice::from_ref(single),
        }
    }
}

impl From<Value> for Folded<'_> {
    fn from(value: Value) -> Self {
        Self::Value(value)
    }
}

macro_rules! constants {
    ($($attribute:ident),*) => {$(
        impl<'c> From<$attribute<'c>> for Folded<'c> {
            fn from(constant: $attribute<'c>) -> Self {
                Self::Constant(constant.into())
            }
        }
    )*};
}

constants!(Attribute, BoolAttribute, DenseElementsAttribute, FloatAttribute, IntegerAttribute);

/// An operation's fold. It may change the operation itself, and nothing else. [`folds!`](crate::folds) attaches these.
pub struct Fold(pub for<'c> fn(Operation, &mut Arena<'c>) -> Option<Folded<'c>>);

impl Interface for Fold {}

/// Attachments that give operations their [`Fold`], for a dialect's `attaches { .. }`.
///
/// Each function takes the typed view or a plain `Operation`, then the arena, and gives an `Option<Folded>`:
/// `static FOLDS: &[Attachment] = folds! { AddOperation => add, MinOperation | MaxOperation => extremum };`
#[macro_export]
macro_rules! folds {
    ($($($view:path)|+ => $fold:expr),* $(,)?) => {
        &[$($($crate::Attachment(
            <$view>::definition(),
            &$crate::rewrite::Fold(|operation, ir| $fold(<$view as $crate::OperationView>::wrap(operation).into(), ir)),
        ),)+)*]
    };
}

impl Operation {
    /// Tries its [`Fold`], then what its traits imply. The caller replaces the results.
    pub fn fold<'c>(self, ir: &mut Arena<'c>) -> Option<Folded<'c>> {
        self.fold_with(ir, self.interface(ir))
    }

    #[inline]
    pub(super) fn fold_with<'c>(self, ir: &mut Arena<'c>, fold: Option<&Fold>) -> Option<Folded<'c>> {
        match fold.and_then(|fold| fold.0(self, ir)) {
            // In a graph region an operation may use its own result, which cannot replace it.
            Some(Folded::Value(value)) if value.defining_operation(ir) == Some(self) => None,
            None => self.fold_traits(ir),
            folded => folded,
        }
    }

    fn fold_traits<'c>(self, ir: &mut Arena<'c>) -> Option<Folded<'c>> {
        let traits = self.definition(ir).traits;
        if traits.intersects(Traits::Involution | Traits::Idempotent) {
            let inner = |value: Value| {
                value.defining_operation(ir).filter(|&inner| inner != self && inner.has_same_signature(ir, self, ir))
            };
            match *self.operands(ir) {
                [value] if let Some(inner) = inner(value) => {
                    return Some(
                        if traits.contains(Traits::Involution) { inner.operands(ir)[0] } else { value }.into(),
                    );
                }
                [left, right] if left == right && traits.contains(Traits::Idempotent) => return Some(left.into()),
                _ => {}
            }
        }
        let is_constant = |value: &Value| value.constant(ir).is_some();
        if !traits.contains(Traits::Commutative) || self.operands(ir).is_sorted_by_key(is_constant) {
            return None;
        }
        let mut operands = SmallVec::<[Value; 4]>::from_slice(self.operands(ir));
        operands.sort_by_key(is_constant);
        self.set_operands(ir, &operands);
        Some(Folded::InPlace)
    }
}
