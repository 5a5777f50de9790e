//! Reading parameters by a format.

use marlstone_ir::{
    Attribute, IntegerAttribute, Result, Type, TypeAttribute,
    definition::{AttributeRule, ParametricDefinition, Spelling},
};
use smallvec::{SmallVec, smallvec};

use super::{
    ParametricFormat,
    compile::{Item, ParametricStep},
};
use crate::{Parser, Token};

type Values<'c> = SmallVec<[Option<Attribute<'c>>; 4]>;

struct Reader<'p, 's, 'c> {
    parser: &'p mut Parser<'s, 'c>,
    definition: &'static ParametricDefinition,
    values: Values<'c>,
}

impl<'c> Parser<'_, 'c> {
    pub(super) fn parse_parameters(
        &mut self,
        definition: &'static ParametricDefinition,
        ty: Option<Type<'c>>,
    ) -> Result<Values<'c>> {
        let context = self.context();
        let steps = definition.interfaces.get::<ParametricFormat>().map_or(&[][..], |format| format.steps(definition));
        let mut reader = Reader { parser: self, definition, values: smallvec![None; definition.parameters.len()] };
        if let Some(index) = definition.type_parameter {
            reader.values[index] = ty.map(|ty| TypeAttribute::new(ty).into());
        }
        reader.sequence(steps)?;
        let mut values = reader.values;
        for (index, (value, parameter)) in values.iter_mut().zip(definition.parameters).enumerate() {
            let untyped =
                || (definition.type_parameter == Some(index)).then(|| TypeAttribute::new(Type::none(context)).into());
            *value = value.or_else(|| parameter.default.map(|default| default(context))).or_else(untyped);
        }
        Ok(values)
    }
}

impl<'c> Reader<'_, '_, 'c> {
    /// The type of an unsigned parameter that is written as a negative number, which wraps round as it does in MLIR.
    fn negated_unsigned(&self, rule: &AttributeRule) -> Option<Type<'c>> {
        let Spelling::WithoutType(ty) = rule.spelling else { return None };
        Some(ty(self.parser.context())).filter(|ty| ty.is_unsigned_integer() && self.parser.at(Token::Minus))
    }

    fn sequence(&mut self, steps: &[ParametricStep]) -> Result<()> {
        steps.iter().try_for_each(|step| self.step(step))
    }

    fn step(&mut self, step: &ParametricStep) -> Result<()> {
        match step {
            ParametricStep::Space(_) => Ok(()),
            ParametricStep::Punctuation(token, _) => self.parser.expect(*token),
            // In `4 x f32` and `4xf32` alike.
            ParametricStep::Keyword("x") if self.parser.text().starts_with('x') => self.parser.expect_cross(),
            ParametricStep::Keyword(keyword) => self.parser.expect_keyword(keyword),
            ParametricStep::Item(item) => self.item(item, item.is_optional(self.definition)),
            ParametricStep::List { items, is_struct: true, .. } => self.named_items(items),
            ParametricStep::List { items, is_struct: false, .. } => self.ordered_items(items),
            ParametricStep::Group { then, otherwise, .. } => self.group(then, otherwise),
        }
    }

    fn group(&mut self, then: &[ParametricStep], otherwise: &[ParametricStep]) -> Result<()> {
        let start = self.parser.offset();
        let mut steps = then.iter().filter(|step| !matches!(step, ParametricStep::Space(_)));
        match steps.next() {
            Some(ParametricStep::Punctuation(token, _)) => _ = self.parser.eat(*token),
            Some(ParametricStep::Keyword(keyword)) => _ = self.parser.eat_keyword(keyword),
            Some(ParametricStep::Item(item)) => self.item(item, true)?,
            Some(step) => self.step(step)?,
            None => {}
        }
        if self.parser.offset() == start {
            return self.sequence(otherwise);
        }
        steps.try_for_each(
            |step| if let ParametricStep::Item(item) = step { self.item(item, false) } else { self.step(step) },
        )
    }

    fn item(&mut self, item: &Item, is_optional: bool) -> Result<()> {
        match item {
            &Item::Parameter(index, ref rule) => {
                let start = self.parser.offset();
                let value = if let Some(ty) = self.negated_unsigned(rule) {
                    Some(IntegerAttribute::new(ty, self.parser.parse_integer()?).into())
                } else if is_optional {
                    self.parser.parse_optional_field(rule)?
                } else {
                    Some(self.parser.parse_field(rule)?)
                };
                if let Some(value) = value.filter(|&value| !(rule.accepts)(value)) {
                    let (name, summary) = (self.definition.parameters[index].name, rule.summary);
                    return Err(self.parser.error_at(start, format_args!("`{name}` must be {summary}, not {value}")));
                }
                self.values[index] = value;
            }
            Item::Custom(directive, indices) => {
                let mut values: Values = indices.iter().map(|&index| self.values[index]).collect();
                (directive.parse)(self.parser, &mut values)?;
                indices.iter().zip(values).for_each(|(&index, value)| self.values[index] = value);
            }
        }
        Ok(())
    }

    fn ordered_items(&mut self, items: &[Item]) -> Result<()> {
        let start = self.parser.offset();
        for (position, item) in items.iter().enumerate() {
            let may_end = items[position..].iter().all(|item| item.is_optional(self.definition));
            if self.parser.offset() != start {
                if may_end && !self.parser.at(Token::Comma) {
                    break;
                }
                self.parser.expect(Token::Comma)?;
            }
            self.item(item, self.parser.offset() == start && item.is_optional(self.definition))?;
        }
        Ok(())
    }

    fn named_items(&mut self, items: &[Item]) -> Result<()> {
        let definition = self.definition;
        let name_of = |item: &Item| definition.parameters[item.parameters()[0]].name;
        let mut missing: SmallVec<[&Item; 16]> = items.iter().collect();
        let mut has_more = self.parser.at(Token::BareIdentifier);
        while has_more {
            let name = self.parser.parse_keyword()?;
            self.parser.expect(Token::Equal)?;
            let Some(position) = missing.iter().position(|item| name_of(item) == name) else {
                let problem = if items.iter().any(|item| name_of(item) == name) { "only one" } else { "no" };
                return Err(self.parser.error(format_args!("`{}` takes {problem} `{name}`", definition.name)));
            };
            self.item(missing.remove(position), false)?;
            // Once all are read, a comma belongs to the rest of the format.
            has_more = !missing.is_empty() && self.parser.eat(Token::Comma);
        }
        match missing.iter().find(|item| !item.is_optional(definition)) {
            Some(item) => Err(self.parser.error(format_args!("`{}` needs `{}`", definition.name, name_of(item)))),
            None => Ok(()),
        }
    }
}
