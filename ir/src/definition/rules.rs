//! Declared relations between an operation's fields, and to the operations around it.

use super::{Field, OperationDefinition, VerifyFn};
use crate::Type;

/// Computes one type from another, or fails if the source is of the wrong sort.
pub type TypeMap = for<'c> fn(Type<'c>) -> Option<Type<'c>>;

/// An entry of a declaration's `rules` section. The verifier enforces it, and the parser and the builders use the
/// type relations to work out the types that they are not given.
#[derive(Clone, Copy)]
pub struct Rule(pub(crate) RuleKind);

#[derive(Clone, Copy)]
pub(crate) enum RuleKind {
    Same(Aspect, &'static [&'static str]),
    Derived { target: &'static str, source: &'static str, map: TypeMap },
    Parent(&'static [&'static str]),
    TerminatedBy(fn() -> &'static OperationDefinition),
    Check(VerifyFn),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Aspect {
    Type,
    ElementType,
    Shape,
    Rank,
    ElementCount,
}

/// The named operands, results and typed attributes have one type.
pub const fn same_type(fields: &'static [&'static str]) -> Rule {
    Rule(RuleKind::Same(Aspect::Type, fields))
}

/// The named fields have one element type. A scalar is its own element.
pub const fn same_element_type(fields: &'static [&'static str]) -> Rule {
    Rule(RuleKind::Same(Aspect::ElementType, fields))
}

/// The named fields have exactly one shape.
pub const fn same_shape(fields: &'static [&'static str]) -> Rule {
    Rule(RuleKind::Same(Aspect::Shape, fields))
}

/// The named fields have one rank.
pub const fn same_rank(fields: &'static [&'static str]) -> Rule {
    Rule(RuleKind::Same(Aspect::Rank, fields))
}

/// The named fields hold equally many elements.
pub const fn same_element_count(fields: &'static [&'static str]) -> Rule {
    Rule(RuleKind::Same(Aspect::ElementCount, fields))
}

/// The type of `target` is `map` of that of `source`, value by value if both are variadic.
/// It holds trivially where either is absent.
pub const fn derived(target: &'static str, source: &'static str, map: TypeMap) -> Rule {
    Rule(RuleKind::Derived { target, source, map })
}

/// The operation stands directly in one of the named operations.
pub const fn parent(names: &'static [&'static str]) -> Rule {
    Rule(RuleKind::Parent(names))
}

/// Each region is empty or one block that ends in this operation. Custom syntax may leave it out.
pub const fn terminated_by(terminator: fn() -> &'static OperationDefinition) -> Rule {
    Rule(RuleKind::TerminatedBy(terminator))
}

/// A check that several declarations share. It runs before the operation's own `verify`.
pub const fn check(verify: VerifyFn) -> Rule {
    Rule(RuleKind::Check(verify))
}

/// A [`TypeMap`]: the element type of a shaped or complex type.
pub fn element_type(ty: Type<'_>) -> Option<Type<'_>> {
    let part = || ty.cast().map(crate::ComplexType::element_type);
    ty.cast().map(crate::ShapedType::element_type).or_else(part)
}

/// A [`TypeMap`]: `i1`, or a vector or tensor of it in the same shape.
pub fn bool_like(ty: Type<'_>) -> Option<Type<'_>> {
    Some(ty.with_element_type(Type::i1(ty.context())))
}

/// A rule about types, with its names looked up.
pub(crate) enum Relation {
    Same(Aspect, Box<[Field]>),
    Derived { target: Field, source: Field, map: TypeMap },
}

impl OperationDefinition {
    /// The terminator of a [`terminated_by`] rule.
    #[doc(hidden)]
    pub fn implicit_terminator(&self) -> Option<&'static OperationDefinition> {
        self.rules.iter().find_map(|rule| match rule.0 {
            RuleKind::TerminatedBy(terminator) => Some(terminator()),
            _ => None,
        })
    }

    pub(crate) fn relations(&self) -> &[Relation] {
        let field = |name: &str| self.field(name).expect("checked when the declaration compiled");
        let resolve = |rule: &Rule| match rule.0 {
            RuleKind::Same(aspect, names) => {
                Some(Relation::Same(aspect, names.iter().map(|name| field(name)).collect()))
            }
            RuleKind::Derived { target, source, map } => {
                Some(Relation::Derived { target: field(target), source: field(source), map })
            }
            _ => None,
        };
        self.derived.relations.get_or_init(|| self.rules.iter().filter_map(resolve).collect())
    }
}
