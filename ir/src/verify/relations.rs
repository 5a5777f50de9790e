//! Enforces a definition's rules.

use smallvec::SmallVec;

use crate::{
    Arena, Operation, OperationDefinition, Result, Type, bail,
    definition::{
        Field,
        rules::{Aspect, Relation, RuleKind},
    },
    ensure,
};

/// Checks the rules that relate the types of its fields.
pub(super) fn verify_type_rules(operation: Operation, ir: &Arena) -> Result<()> {
    let definition = operation.definition(ir);
    let relations = if definition.rules.is_empty() { &[] } else { definition.relations() };
    relations.iter().try_for_each(|relation| verify_relation(operation, ir, relation))
}

pub(super) fn has_other_rules(definition: &OperationDefinition) -> bool {
    definition.rules.iter().any(|rule| !matches!(rule.0, RuleKind::Same(..) | RuleKind::Derived { .. }))
}

#[inline]
pub(super) fn verify_other_rules(operation: Operation, ir: &Arena) -> Result<()> {
    for rule in operation.definition(ir).rules {
        match rule.0 {
            RuleKind::Parent(names) => {
                let fits = operation.parent_operation(ir).is_some_and(|parent| names.contains(&parent.name(ir)));
                ensure!(fits, "must stand directly in '{}'", names.join("' or '"));
            }
            RuleKind::TerminatedBy(_) => super::traits::verify_single_blocks(operation, ir)?,
            RuleKind::Check(verify) => verify(operation, ir)?,
            RuleKind::Same(..) | RuleKind::Derived { .. } => {}
        }
    }
    Ok(())
}

fn types_of<'c>(operation: Operation, ir: &Arena<'c>, field: Field) -> SmallVec<[Type<'c>; 2]> {
    let mut types = SmallVec::new();
    match field {
        Field::Attribute(slot) => types.extend(operation.property(ir, slot as usize).and_then(|value| value.ty())),
        _ => operation.field_values(ir, field).iter().for_each(|value| types.push(value.ty(ir))),
    }
    types
}

fn verify_relation(operation: Operation, ir: &Arena, relation: &Relation) -> Result<()> {
    let name = |field| operation.definition(ir).field_name(field);
    match *relation {
        Relation::Same(aspect, ref fields) => {
            let mut first = None;
            for &field in fields {
                for &ty in &types_of(operation, ir, field) {
                    let (model, model_type) = *first.get_or_insert((field, ty));
                    if model_type != ty && !agree(aspect, model_type, ty) {
                        let (a, b, noun) = (name(model), name(field), noun(aspect));
                        bail!("needs `{a}` and `{b}` to have the same {noun}, but they are {model_type} and {ty}");
                    }
                }
            }
        }
        Relation::Derived { target, source, map } => {
            let sources = types_of(operation, ir, source);
            for (index, &actual) in types_of(operation, ir, target).iter().enumerate() {
                let Some(&from) = sources.get(index).or(sources.first()) else { break };
                let (target, source) = (name(target), name(source));
                let Some(expected) = map(from) else { bail!("has no type for `{target}` when `{source}` is {from}") };
                ensure!(
                    actual == expected,
                    "needs `{target}` to be {expected} when `{source}` is {from}, not {actual}"
                );
            }
        }
    }
    Ok(())
}

fn agree(aspect: Aspect, left: Type, right: Type) -> bool {
    let count = |ty: Type| ty.shape().map(|shape| shape.iter().fold(1_i64, |count, &size| count.wrapping_mul(size)));
    match aspect {
        Aspect::Type => false,
        Aspect::ElementType => left.element_type_or_self().id() == right.element_type_or_self().id(),
        Aspect::Shape => left.shape() == right.shape(),
        Aspect::Rank => left.shape().map(<[_]>::len) == right.shape().map(<[_]>::len),
        Aspect::ElementCount => count(left) == count(right),
    }
}

fn noun(aspect: Aspect) -> &'static str {
    match aspect {
        Aspect::Type => "type",
        Aspect::ElementType => "element type",
        Aspect::Shape => "shape",
        Aspect::Rank => "rank",
        Aspect::ElementCount => "number of elements",
    }
}

pub(super) fn verify_implicit_terminator(operation: Operation, ir: &Arena) -> Result<()> {
    let Some(terminator) = operation.definition(ir).implicit_terminator() else { return Ok(()) };
    for last in operation.regions(ir).iter().filter_map(|region| region.entry_block(ir)?.last_operation(ir)) {
        ensure!(
            last.definition(ir) == terminator,
            "needs '{}' to end its block, not '{}'",
            terminator.name,
            last.name(ir)
        );
    }
    Ok(())
}
