//! Working out the types of some fields from those of others.

use smallvec::SmallVec;

use super::{
    Arity, Field, OperationDefinition, Traits, TypeMap,
    rules::{Aspect, Relation},
};
use crate::{Context, Result, Type, bail};

/// Types tagged with the field that they belong to, in order within each field.
#[doc(hidden)]
pub type FieldTypes<'c> = SmallVec<[(Field, Type<'c>); 8]>;

/// The order in which a definition's rules and constraints fill in unknown types.
#[doc(hidden)]
pub struct TypePlan {
    steps: Vec<(Field, Source)>,
    unknown: Vec<Field>,
    copied_operand: Option<u8>,
}

#[derive(Clone, Copy)]
enum Source {
    Same(Field),
    Derived(Field, TypeMap),
    Fixed(for<'c> fn(&'c Context) -> Type<'c>),
}

impl TypePlan {
    /// Plans for every operand and result field that `is_known` denies.
    pub fn new(definition: &OperationDefinition, is_known: impl Fn(Field) -> bool) -> Self {
        let operands = (0..definition.operands.len() as u8).map(Field::Operand);
        let values: Vec<Field> = operands.chain((0..definition.results.len() as u8).map(Field::Result)).collect();
        let mut plan = Self { steps: Vec::new(), unknown: values.clone(), copied_operand: None };
        plan.unknown.retain(|&field| !is_known(field));
        loop {
            let is_solved = |field| is_known(field) || plan.steps.iter().any(|step| step.0 == field);
            let solve = |&field| Some((field, source_of(definition, field, &values, is_solved)?));
            let Some(step) = plan.unknown.iter().find_map(solve) else { break };
            plan.unknown.retain(|&field| field != step.0);
            plan.steps.push(step);
        }
        let is_plain = definition.operands.iter().chain(definition.results).all(|field| field.arity == Arity::One)
            && definition.results.len() == 1
            && definition.regions.is_empty()
            && definition.infer.is_none()
            && !definition.traits.intersects(Traits::OperandSegments | Traits::ResultSegments);
        if is_plain && let [(Field::Result(0), Source::Same(Field::Operand(index)))] = plan.steps[..] {
            plan.copied_operand = Some(index);
        }
        plan
    }

    /// For an operation of single operands, no region and one result: the operand whose type the result has.
    #[inline]
    pub(crate) fn copied_operand(&self) -> Option<usize> {
        self.copied_operand.map(usize::from)
    }

    /// The fields whose type nothing determines.
    pub fn unknown(&self) -> &[Field] {
        &self.unknown
    }

    /// Whether the plan fills in this field.
    pub fn solves(&self, field: Field) -> bool {
        self.steps.iter().any(|step| step.0 == field)
    }

    /// The fields whose types the plan reads.
    pub fn sources(&self) -> impl Iterator<Item = Field> {
        self.steps.iter().filter_map(|step| match step.1 {
            Source::Same(field) | Source::Derived(field, _) => Some(field),
            Source::Fixed(_) => None,
        })
    }

    /// Adds the planned types to the known ones. A variadic field may get one type that serves all its values.
    pub fn apply<'c>(
        &self,
        definition: &OperationDefinition,
        context: &'c Context,
        types: &mut FieldTypes<'c>,
    ) -> Result<()> {
        for &(field, source) in &self.steps {
            let (from, map): (Field, TypeMap) = match source {
                Source::Fixed(build) => {
                    types.push((field, build(context)));
                    continue;
                }
                Source::Same(from) => (from, |ty| Some(ty)),
                Source::Derived(from, map) => (from, map),
            };
            for index in 0..types.len() {
                let (owner, ty) = types[index];
                if owner != from {
                    continue;
                }
                let Some(mapped) = map(ty) else {
                    bail!("cannot derive the type of `{}` from {ty}", definition.field_name(field));
                };
                types.push((field, mapped));
                if definition.arity(field) != Arity::Variadic {
                    break;
                }
            }
        }
        Ok(())
    }
}

/// The types of a few fields whose values all have one.
#[derive(Default)]
#[doc(hidden)]
pub struct SingleTypes<'c> {
    /// By field.
    pub operands: [Option<Type<'c>>; 4],
    /// By field.
    pub results: [Option<Type<'c>>; 2],
}

impl<'c> SingleTypes<'c> {
    /// The place for a field's type, if it has one.
    #[inline]
    pub fn slot(&mut self, field: Field) -> Option<&mut Option<Type<'c>>> {
        match field {
            Field::Operand(index) => self.operands.get_mut(usize::from(index)),
            Field::Result(index) => self.results.get_mut(usize::from(index)),
            _ => None,
        }
    }
}

impl TypePlan {
    /// As [`Self::apply`], with the types of attributes from `of_attribute`. `None` where only that one can tell.
    #[inline]
    pub fn apply_singly<'c>(
        &self,
        context: &'c Context,
        types: &mut SingleTypes<'c>,
        of_attribute: impl Fn(usize) -> Option<Type<'c>>,
    ) -> Option<()> {
        for &(field, source) in &self.steps {
            let mut of =
                |from| if let Field::Attribute(slot) = from { of_attribute(slot.into()) } else { *types.slot(from)? };
            let ty = match source {
                Source::Fixed(build) => build(context),
                Source::Same(from) => of(from)?,
                Source::Derived(from, map) => map(of(from)?)?,
            };
            *types.slot(field)? = Some(ty);
        }
        Some(())
    }
}

fn source_of(
    definition: &OperationDefinition,
    field: Field,
    values: &[Field],
    is_solved: impl Fn(Field) -> bool,
) -> Option<Source> {
    // A field that is always present is the safer source.
    let same_among = |group: &[Field]| {
        let solved = group.iter().copied().filter(|&other| is_solved(other));
        let source = solved.min_by_key(|&other| definition.arity(other) != Arity::One)?;
        group.contains(&field).then_some(Source::Same(source))
    };
    let constraint = match field {
        Field::Operand(index) => definition.operands[index as usize].constraint,
        Field::Result(index) => definition.results[index as usize].constraint,
        _ => return None,
    };
    let by_rule = || {
        definition.relations().iter().find_map(|relation| match *relation {
            Relation::Same(Aspect::Type, ref group) => same_among(group),
            Relation::Derived { target, source, map } if target == field && is_solved(source) => {
                Some(Source::Derived(source, map))
            }
            _ => None,
        })
    };
    let by_trait = || match definition.traits {
        traits if traits.contains(Traits::SameOperandsAndResultType) => same_among(values),
        traits if traits.contains(Traits::SameTypeOperands) => same_among(&values[..definition.operands.len()]),
        _ => None,
    };
    // A fixed type does not say how many results there are.
    let is_counted = matches!(field, Field::Operand(_)) || definition.arity(field) == Arity::One;
    constraint.only_type().filter(|_| is_counted).map(Source::Fixed).or_else(by_rule).or_else(by_trait)
}
