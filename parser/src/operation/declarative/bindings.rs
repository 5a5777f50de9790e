//! What a format has read so far. Text gives fields in any order, and an operation needs them in its own.

use marlstone_ir::{
    Attribute, Block, Region, Result, Traits, Type,
    definition::{Arity, Field, FieldTypes, ListField, SingleTypes, field_range},
};

use super::{Program, Target};
use crate::{OperandName, OperationParser};

/// The vectors keep their room from one operation to the next.
#[derive(Default)]
pub(in crate::operation) struct Bindings<'c> {
    operands: Vec<(Target, OperandName)>,
    types: Vec<(Target, Type<'c>)>,
    regions: Vec<(Target, Region)>,
    successors: Vec<(Target, Block)>,
}

fn of<T: Copy>(items: &[(Target, T)], target: Target) -> impl Iterator<Item = T> + Clone {
    items.iter().filter(move |item| item.0 == target).map(|item| item.1)
}

/// The field that the item at `position` of a whole list belongs to. A surplus goes last, for the verifier to find.
fn owner<C>(fields: &[ListField<C>], total: usize, position: usize) -> u8 {
    let found = (0..fields.len()).find(|&index| field_range(fields, &[], total, index).contains(&position));
    found.unwrap_or(fields.len().saturating_sub(1)) as u8
}

fn rank(target: Target) -> u8 {
    match target {
        Target::Field(Field::Operand(index) | Field::Successor(index)) => index,
        _ => 0,
    }
}

/// For a [`Directive`](super::Directive)'s parser.
impl<'c> OperationParser<'_, 'c> {
    /// Appends operands to a target.
    #[inline]
    pub fn bind_operands(&mut self, target: Target, names: &[OperandName]) {
        names.iter().for_each(|&name| self.partial.bindings.operands.push((target, name)));
    }

    /// Appends to the types of a target's operands or results.
    #[inline]
    pub fn bind_types(&mut self, target: Target, types: &[Type<'c>]) {
        types.iter().for_each(|&ty| self.partial.bindings.types.push((target, ty)));
    }

    /// Sets a target's attribute.
    pub fn bind_attribute(&mut self, target: Target, value: impl Into<Attribute<'c>>) {
        if let Target::Field(Field::Attribute(slot)) = target {
            self.state().set_property(slot as usize, Some(value.into()));
        }
    }

    /// Appends a region from [`Self::parse_detached_region`] to a target.
    pub fn bind_region(&mut self, target: Target, region: Region) {
        self.partial.bindings.regions.push((target, region));
    }

    /// Appends a block from [`Self::parse_block_reference`] to a target.
    pub fn bind_successor(&mut self, target: Target, block: Block) {
        self.partial.bindings.successors.push((target, block));
    }

    /// The operands read so far for a target.
    pub fn bound_operands(&self, target: Target) -> Vec<OperandName> {
        of(&self.partial.bindings.operands, target).collect()
    }

    /// The types read so far for a target.
    pub fn bound_types(&self, target: Target) -> Vec<Type<'c>> {
        of(&self.partial.bindings.types, target).collect()
    }

    /// The attribute read so far for a target.
    pub fn bound_attribute(&self, target: Target) -> Option<Attribute<'c>> {
        let Target::Field(Field::Attribute(slot)) = target else { return None };
        self.partial.state.attribute(self.definition().attributes[slot as usize].name)
    }
}

impl Program {
    /// Moves what was read into the operation's state.
    #[inline]
    pub(super) fn assemble(&self, parser: &mut OperationParser) -> Result<()> {
        let mut types = SingleTypes::default();
        match self.is_flat && self.find_single_types(parser, &mut types).is_some() {
            true => self.assemble_singly(parser, &types),
            false => self.assemble_by_field(parser),
        }
    }

    #[inline(never)]
    fn assemble_by_field(&self, parser: &mut OperationParser) -> Result<()> {
        let definition = parser.definition();
        let types = self.field_types(parser)?;
        self.assemble_operands(parser, &types)?;
        if self.infers_results {
            parser.infer_results()?;
        } else {
            self.assemble_results(parser, &types);
        }
        if !definition.regions.is_empty() {
            let regions = std::mem::take(&mut parser.partial.bindings.regions);
            of(&regions, Target::Regions).for_each(|region| parser.state().add_region(region));
            let by_field = if parser.state().regions().is_empty() { definition.regions } else { &[] };
            for (field, index) in by_field.iter().zip(0..) {
                let mut regions = of(&regions, Target::Field(Field::Region(index))).peekable();
                if regions.peek().is_none() && field.arity == Arity::One {
                    parser.add_empty_region();
                }
                regions.for_each(|region| parser.state().add_region(region));
            }
        }
        let partial = &mut *parser.partial;
        partial.bindings.successors.sort_by_key(|successor| rank(successor.0));
        partial.bindings.successors.drain(..).for_each(|(_, block)| partial.state.add_successor(block));
        partial.bindings.operands.clear();
        partial.bindings.types.clear();
        Ok(())
    }

    /// The type of each field, if the text gave the operands in order, and every field's values have just one.
    #[inline]
    fn find_single_types<'c>(&self, parser: &OperationParser<'_, 'c>, types: &mut SingleTypes<'c>) -> Option<()> {
        let Bindings { operands, types: read, .. } = &parser.partial.bindings;
        let mut spelled = 0_u32;
        for &(target, ty) in read {
            let Target::Field(field) = target else { return None };
            if types.slot(field)?.replace(ty).is_some() {
                return None;
            }
            spelled |= if let Field::Operand(index) = field { 1 << index } else { 0 };
        }
        self.type_plan.apply_singly(parser.context(), types, |slot| parser.partial.state.property(slot)?.ty())?;
        let (mut previous, mut unmatched) = (0, spelled);
        for &(target, _) in operands {
            let Target::Field(field @ Field::Operand(index)) = target else { return None };
            // A spelled type is for exactly one operand, and a derived one for any number.
            let has_type = types.slot(field)?.is_some() && (spelled & !unmatched) & 1 << index == 0;
            if !has_type || previous > index {
                return None;
            }
            (previous, unmatched) = (index, unmatched & !(1 << index));
        }
        (unmatched == 0).then_some(())
    }

    #[inline]
    fn assemble_singly<'c>(&self, parser: &mut OperationParser<'_, 'c>, types: &SingleTypes<'c>) -> Result<()> {
        for position in 0..parser.partial.bindings.operands.len() {
            let (target, name) = parser.partial.bindings.operands[position];
            if let Some(ty) = types.operands[usize::from(rank(target))] {
                parser.add_operand(name, ty)?;
            }
        }
        types.results.iter().flatten().for_each(|&ty| parser.add_result(ty));
        parser.partial.bindings.operands.clear();
        parser.partial.bindings.types.clear();
        Ok(())
    }

    /// Puts the operands in field order, and gives the types of all fields, read or derived.
    fn field_types<'c>(&self, parser: &mut OperationParser<'_, 'c>) -> Result<FieldTypes<'c>> {
        let definition = parser.definition();
        let operands = &mut parser.partial.bindings.operands;
        let total = operands.len();
        for (position, operand) in operands.iter_mut().enumerate().filter(|(_, it)| it.0 == Target::Operands) {
            operand.0 = Target::Field(Field::Operand(owner(definition.operands, total, position)));
        }
        if !operands.is_sorted_by_key(|operand| rank(operand.0)) {
            operands.sort_by_key(|operand| rank(operand.0));
        }

        let Bindings { operands, types: read, .. } = &parser.partial.bindings;
        let mut types = FieldTypes::new();
        let (mut operand_types, mut result_types) = (0, 0);
        let result_total = of(read, Target::Results).count();
        for &(target, ty) in read {
            let field = match target {
                Target::Field(field) => field,
                Target::Operands => {
                    operand_types += 1;
                    Field::Operand(operands.get(operand_types - 1).map_or(u8::MAX, |operand| rank(operand.0)))
                }
                _ => {
                    result_types += 1;
                    Field::Result(owner(definition.results, result_total, result_types - 1))
                }
            };
            types.push((field, ty));
        }
        if operand_types > 0 {
            parser.check_type_count(operands.first().map(|operand| operand.1), total, operand_types)?;
        }
        for field in self.type_plan.sources() {
            if let Field::Attribute(slot) = field {
                types.extend(parser.partial.state.property(slot as usize).and_then(|value| Some((field, value.ty()?))));
            }
        }
        self.type_plan.apply(definition, parser.context(), &mut types)?;
        Ok(types)
    }

    fn assemble_operands<'c>(&self, parser: &mut OperationParser<'_, 'c>, types: &FieldTypes<'c>) -> Result<()> {
        let definition = parser.definition();
        let stores_sizes = self.hides_operand_segments && definition.traits.contains(Traits::OperandSegments);
        if stores_sizes {
            parser.state().set_operand_segments(&[]);
        }
        let mut start = 0;
        for index in 0..definition.operands.len().max(1) as u8 {
            let field = Field::Operand(index);
            let rest = &parser.partial.bindings.operands[start..];
            let count = rest.iter().take_while(|operand| operand.0 == Target::Field(field)).count();
            let own_types = types.iter().filter(|entry| entry.0 == field).map(|entry| entry.1);
            let type_count = own_types.clone().count();
            // A derived type serves any number of operands, none included.
            if type_count != count && !(self.type_plan.solves(field) && (type_count == 1 || count == 0)) {
                parser.check_type_count(rest.first().filter(|_| count > 0).map(|it| it.1), count, type_count)?;
            }
            for (position, ty) in (start..start + count).zip(own_types.cycle()) {
                parser.add_operand(parser.partial.bindings.operands[position].1, ty)?;
            }
            start += count;
            if stores_sizes {
                parser.end_operand_field();
            }
        }
        Ok(())
    }

    fn assemble_results<'c>(&self, parser: &mut OperationParser<'_, 'c>, types: &FieldTypes<'c>) {
        let definition = parser.definition();
        let of_field = |index| types.iter().filter(move |entry| entry.0 == Field::Result(index)).map(|entry| entry.1);
        (0..definition.results.len().max(1) as u8).flat_map(of_field).for_each(|ty| parser.add_result(ty));
        if self.hides_result_segments && definition.traits.contains(Traits::ResultSegments) {
            let sizes: Vec<u32> =
                (0..definition.results.len() as u8).map(|index| of_field(index).count() as u32).collect();
            parser.state().set_result_segments(&sizes);
        }
    }
}
