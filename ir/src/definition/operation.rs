//! The table that describes one kind of operation.

use std::{any::Any, fmt, ops::Range, sync::OnceLock};

use super::{AttributeRule, Interfaces, Rule, Traits, TypePlan, constraints::TypeConstraint, rules::Relation};
use crate::{Arena, Attribute, Context, Operation, OperationState, Result, Type};

/// Checks one operation.
pub type VerifyFn = fn(Operation, &Arena) -> Result<()>;
/// Computes the result types of an operation about to be created.
pub type InferFn = for<'c> fn(&OperationState<'c>, &Arena<'c>) -> Result<Vec<Type<'c>>>;

/// All that is known about a kind of operation. [`operations!`](crate::operations) writes these, and the parser, the
/// printer and the verifier interpret them. Two definitions are equal if they are the same static.
pub struct OperationDefinition {
    /// The full name, such as `memref.transpose`.
    pub name: &'static str,
    /// The declaration's doc comment.
    pub documentation: &'static str,
    /// The operand fields.
    #[doc(hidden)]
    pub operands: &'static [ValueField],
    /// The inherent attributes, in slot order.
    #[doc(hidden)]
    pub attributes: &'static [AttributeField],
    /// The result fields.
    #[doc(hidden)]
    pub results: &'static [ValueField],
    /// The region fields.
    #[doc(hidden)]
    pub regions: &'static [RegionField],
    /// The successor fields.
    #[doc(hidden)]
    pub successors: &'static [SuccessorField],
    /// Yes-or-no facts.
    pub traits: Traits,
    /// Relations between fields, and to other operations.
    #[doc(hidden)]
    pub rules: &'static [Rule],
    /// The syntax and the other interfaces of the declaration.
    #[doc(hidden)]
    pub interfaces: Interfaces,
    /// Gives the result types where the rules cannot.
    #[doc(hidden)]
    pub infer: Option<InferFn>,
    /// Runs after the fields, traits and rules are known to hold.
    #[doc(hidden)]
    pub verify: Option<VerifyFn>,
    /// Runs after the nested operations are verified.
    #[doc(hidden)]
    pub verify_regions: Option<VerifyFn>,
    #[doc(hidden)]
    pub derived: Derived,
}

/// What is computed from a definition on first use, so that registering a dialect costs nothing.
#[doc(hidden)]
#[derive(Default)]
pub struct Derived {
    pub(super) relations: OnceLock<Box<[Relation]>>,
    result_plan: OnceLock<Box<TypePlan>>,
    pub syntax: OnceLock<Box<dyn Any + Send + Sync>>,
    pub(crate) counts: Counts,
}

/// What every access to an operation's fields would otherwise have to count.
#[derive(Clone, Copy, Default)]
pub(crate) struct Counts {
    /// The operand fields at the start whose position is their index.
    pub(crate) fixed_operands: u8,
    pub(crate) operand_segments: u8,
    pub(crate) result_segments: u8,
    /// Inherent attributes and segment sizes.
    pub(crate) slots: u16,
}

impl Derived {
    pub const fn new() -> Self {
        let counts = Counts { fixed_operands: 0, operand_segments: 0, result_segments: 0, slots: 0 };
        Self { relations: OnceLock::new(), result_plan: OnceLock::new(), syntax: OnceLock::new(), counts }
    }
}

/// How many items a field holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Arity {
    /// Exactly one.
    One,
    /// None or one.
    Optional,
    /// Any number.
    Variadic,
}

impl Arity {
    pub(crate) fn admits(self, count: usize) -> bool {
        match self {
            Self::One => count == 1,
            Self::Optional => count <= 1,
            Self::Variadic => true,
        }
    }
}

/// A named run of operands, results, regions or successors.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct ListField<C> {
    /// The accessor's name.
    pub name: &'static str,
    /// How many items it holds.
    pub arity: Arity,
    /// What each item must satisfy.
    pub constraint: C,
}

/// A named run of operands or results.
#[doc(hidden)]
pub type ValueField = ListField<TypeConstraint>;
/// A named run of regions.
#[doc(hidden)]
pub type RegionField = ListField<super::constraints::RegionConstraint>;
/// A named run of successors.
#[doc(hidden)]
pub type SuccessorField = ListField<()>;

/// An inherent attribute.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct AttributeField {
    /// The name in MLIR text.
    pub name: &'static str,
    /// The accessor's name.
    pub accessor: &'static str,
    /// What it accepts and how it is spelled.
    pub rule: AttributeRule,
    /// Whether it may be absent.
    pub is_optional: bool,
    /// What an absent attribute means. If the field is not optional, it reads and prints as if set to this.
    pub default: Option<for<'c> fn(&'c Context) -> Attribute<'c>>,
}

/// A field of a definition, by its position among those of its sort.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Field {
    /// In [`OperationDefinition::operands`].
    Operand(u8),
    /// In [`OperationDefinition::attributes`].
    Attribute(u8),
    /// In [`OperationDefinition::results`].
    Result(u8),
    /// In [`OperationDefinition::regions`].
    Region(u8),
    /// In [`OperationDefinition::successors`].
    Successor(u8),
}

/// The dialect's part of a full name: `arith` of `arith.addi`. A name without a dot is all dialect.
#[inline]
pub fn dialect_of(name: &str) -> &str {
    name.split_once('.').map_or(name, |(dialect, _)| dialect)
}

impl OperationDefinition {
    /// The last step of writing a definition.
    #[doc(hidden)]
    #[must_use]
    pub const fn counted(mut self) -> Self {
        self.check_rules();
        let operand_segments = if self.traits.contains(Traits::OperandSegments) { self.operands.len() } else { 0 };
        let result_segments = if self.traits.contains(Traits::ResultSegments) { self.results.len() } else { 0 };
        let mut fixed = 0;
        while operand_segments == 0 && fixed < self.operands.len() && matches!(self.operands[fixed].arity, Arity::One) {
            fixed += 1;
        }
        self.derived.counts = Counts {
            fixed_operands: fixed as u8,
            operand_segments: operand_segments as u8,
            result_segments: result_segments as u8,
            slots: (self.attributes.len() + operand_segments + result_segments) as u16,
        };
        self
    }

    /// The part of the name before the first dot.
    pub fn dialect_name(&self) -> &'static str {
        dialect_of(self.name)
    }

    /// False for the one definition that all unregistered operations share.
    #[inline]
    pub fn is_registered(&self) -> bool {
        self != &crate::builtin::UNREGISTERED
    }

    /// The field with this accessor name or MLIR name.
    #[doc(hidden)]
    pub fn field(&self, name: &str) -> Option<Field> {
        fn find<C>(fields: &[ListField<C>], name: &str) -> Option<u8> {
            fields.iter().position(|field| field.name == name).map(|index| index as u8)
        }
        let attribute = || self.attributes.iter().position(|field| field.accessor == name || field.name == name);
        (find(self.operands, name).map(Field::Operand))
            .or_else(|| find(self.results, name).map(Field::Result))
            .or_else(|| attribute().map(|index| Field::Attribute(index as u8)))
            .or_else(|| find(self.regions, name).map(Field::Region))
            .or_else(|| find(self.successors, name).map(Field::Successor))
    }

    /// The accessor name of a field.
    #[doc(hidden)]
    pub fn field_name(&self, field: Field) -> &'static str {
        match field {
            Field::Operand(index) => self.operands[index as usize].name,
            Field::Attribute(index) => self.attributes[index as usize].accessor,
            Field::Result(index) => self.results[index as usize].name,
            Field::Region(index) => self.regions[index as usize].name,
            Field::Successor(index) => self.successors[index as usize].name,
        }
    }

    /// How many items a field holds.
    #[doc(hidden)]
    pub fn arity(&self, field: Field) -> Arity {
        match field {
            Field::Operand(index) => self.operands[index as usize].arity,
            Field::Attribute(slot) if self.attributes[slot as usize].is_optional => Arity::Optional,
            Field::Attribute(_) => Arity::One,
            Field::Result(index) => self.results[index as usize].arity,
            Field::Region(index) => self.regions[index as usize].arity,
            Field::Successor(index) => self.successors[index as usize].arity,
        }
    }

    /// The slot of the inherent attribute with this MLIR name.
    #[doc(hidden)]
    #[inline]
    pub fn attribute_slot(&self, name: &str) -> Option<usize> {
        self.attributes.iter().position(|field| field.name == name && !name.is_empty())
    }

    /// How result types follow from operands and attributes.
    #[inline]
    pub(crate) fn result_plan(&self) -> &TypePlan {
        let is_known = |field| !matches!(field, Field::Result(_));
        self.derived.result_plan.get_or_init(|| Box::new(TypePlan::new(self, is_known)))
    }

    #[inline]
    pub(crate) fn operand_segment_count(&self) -> usize {
        self.derived.counts.operand_segments.into()
    }

    #[inline]
    pub(crate) fn result_segment_count(&self) -> usize {
        self.derived.counts.result_segments.into()
    }
}

impl PartialEq for OperationDefinition {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for OperationDefinition {}

impl std::hash::Hash for OperationDefinition {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        std::ptr::hash(self, state);
    }
}

impl fmt::Debug for OperationDefinition {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.name)
    }
}

/// Which of `total` items belong to field `index`. `segments` is empty unless the sizes are stored.
/// The range is in bounds even for an operation with the wrong number of items.
#[inline]
#[doc(hidden)]
pub fn field_range<C>(fields: &[ListField<C>], segments: &[u32], total: usize, index: usize) -> Range<usize> {
    let (start, length) = if segments.is_empty() {
        let variable = |fields: &[ListField<C>]| fields.iter().filter(|field| field.arity != Arity::One).count();
        match variable(fields) {
            0 => (index, 1),
            count => {
                let each = total.saturating_sub(fields.len() - count) / count;
                let before = variable(&fields[..index]);
                (index - before + before * each, if fields[index].arity == Arity::One { 1 } else { each })
            }
        }
    } else {
        let start = segments.iter().take(index).map(|&size| size as usize).sum();
        (start, segments.get(index).map_or(0, |&size| size as usize))
    };
    start.min(total)..(start + length).min(total)
}

/// Drops the `r#` of a raw identifier.
#[doc(hidden)]
pub const fn plain_name(name: &'static str) -> &'static str {
    match name.as_bytes() {
        [b'r', b'#', ..] => name.split_at(2).1,
        _ => name,
    }
}
