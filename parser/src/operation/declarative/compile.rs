//! From a format string to steps: resolves names and settles the spacing.

use marlstone_ir::{
    OperationDefinition, Traits,
    definition::{Arity, AttributeKind, Field, TypePlan},
    kinds::Unit,
};

use super::{Action, Directive, FormatStep, Group, Program, Target};
use crate::{
    Token,
    format::{Element, Spacing, parse_format},
    operation::write::Short,
};

type Result<T> = std::result::Result<T, String>;

struct Compiler {
    definition: &'static OperationDefinition,
    directives: &'static [Directive],
    spacing: Spacing,
    /// What the format spells out, and what it spells the types of.
    bound: Vec<Target>,
    typed: Vec<Target>,
}

impl Program {
    pub(in crate::operation) fn compile(
        definition: &'static OperationDefinition,
        text: &'static str,
        directives: &'static [Directive],
    ) -> Result<Self> {
        let mut compiler =
            Compiler { definition, directives, spacing: Spacing::default(), bound: Vec::new(), typed: Vec::new() };
        let steps = compiler.steps(&parse_format(text)?, None)?;
        compiler.check_complete()?;
        let Compiler { bound, typed, .. } = compiler;

        let type_plan = TypePlan::new(definition, |field| match field {
            Field::Operand(_) if typed.contains(&Target::Operands) => true,
            Field::Result(_) if typed.contains(&Target::Results) => true,
            Field::Attribute(_) => true,
            _ => typed.contains(&Target::Field(field)),
        });
        let names_results =
            typed.iter().any(|target| matches!(target, Target::Results | Target::Field(Field::Result(_))));
        let infers_results = definition.infer.is_some() && !names_results && !type_plan.unknown().is_empty();
        if let Some(&field) = type_plan.unknown().iter().find(|it| !infers_results || matches!(it, Field::Operand(_))) {
            return Err(format!("nothing gives the type of `{}`", definition.field_name(field)));
        }
        let slots = 0..definition.attributes.len();
        let spelled =
            Vec::from_iter(slots.filter(|&slot| bound.contains(&Target::Field(Field::Attribute(slot as u8)))));
        let hides_operand_segments = !bound.contains(&Target::Operands);
        let hides_result_segments = !typed.contains(&Target::Results);
        Ok(Self {
            has_properties: steps.iter().any(|step| matches!(step.action, Action::Properties)),
            steps,
            spells_all_fields: spelled.len() == definition.attributes.len()
                && (hides_operand_segments || !definition.traits.contains(Traits::OperandSegments))
                && (hides_result_segments || !definition.traits.contains(Traits::ResultSegments)),
            spelled,
            hides_operand_segments,
            hides_result_segments,
            type_plan,
            infers_results,
            is_flat: !infers_results
                && definition.regions.is_empty()
                && definition.successors.is_empty()
                && !definition.traits.intersects(Traits::OperandSegments | Traits::ResultSegments),
        })
    }
}

impl FormatStep {
    fn new(is_spaced: bool, action: Action) -> Self {
        let literal = if let Action::Literal(text, _) = action
            && text.len() < Short::CAPACITY
        {
            text
        } else {
            ""
        };
        Self { prefix: Short::new(&[if is_spaced { " " } else { "" }, literal].concat()), action }
    }

    pub(super) fn is_blank(&self) -> bool {
        matches!(self.action, Action::Space | Action::Newline)
    }
}

impl Compiler {
    /// What the format leaves out would be lost when the operation is printed.
    fn check_complete(&self) -> Result<()> {
        let definition = self.definition;
        let operands = (0..definition.operands.len() as u8).map(|index| (Field::Operand(index), Target::Operands));
        let regions = (0..definition.regions.len() as u8).map(|index| (Field::Region(index), Target::Regions));
        let successors =
            (0..definition.successors.len() as u8).map(|index| (Field::Successor(index), Target::Successors));
        for (field, all_of_its_sort) in operands.chain(regions).chain(successors) {
            if !self.bound.contains(&Target::Field(field)) && !self.bound.contains(&all_of_its_sort) {
                return Err(format!("it leaves out `${}`", definition.field_name(field)));
            }
        }
        if !self.bound.contains(&Target::Attributes) {
            return Err("it lacks `attr-dict`".to_owned());
        }
        Ok(())
    }

    /// Inside a group, `flag` collects a unit attribute, which has no text of its own.
    fn steps(&mut self, elements: &[Element], mut flag: Option<&mut Option<usize>>) -> Result<Vec<FormatStep>> {
        let mut steps = Vec::new();
        for element in elements {
            let element = if let Element::Anchor(inner) = element { inner } else { element };
            if let (Some(flag), Some(slot), false) = (&mut flag, self.unit_attribute(element), steps.is_empty()) {
                self.bound.push(Target::Field(Field::Attribute(slot as u8)));
                **flag = Some(slot);
            } else {
                steps.extend(self.step(element, flag.is_some())?);
            }
        }
        Ok(steps)
    }

    fn unit_attribute(&self, element: &Element) -> Option<usize> {
        let Element::Variable(name) = element else { return None };
        let Field::Attribute(slot) = self.definition.field(name)? else { return None };
        (self.definition.attributes[slot as usize].rule.summary == Unit::RULE.summary).then_some(slot as usize)
    }

    fn step(&mut self, element: &Element, is_in_group: bool) -> Result<Option<FormatStep>> {
        let unspaced = |action| Ok(Some(FormatStep::new(false, action)));
        let action = match element {
            Element::Literal(text @ ("" | " ")) => {
                self.spacing.explicit(!text.is_empty());
                return if text.is_empty() { Ok(None) } else { unspaced(Action::Space) };
            }
            Element::Literal("\\n" | "\n") => return unspaced(Action::Newline),
            Element::Literal(text) => {
                let token = Token::punctuation(text).unwrap_or(Token::BareIdentifier);
                return Ok(Some(FormatStep::new(self.spacing.before_literal(text), Action::Literal(text, token))));
            }
            Element::Directive(name @ ("attr-dict" | "attr-dict-with-keyword"), _) => {
                self.spacing.dictionary();
                self.bound.push(Target::Attributes);
                return unspaced(Action::Dictionary { has_keyword: *name != "attr-dict" });
            }
            Element::Directive("prop-dict", _) => {
                self.spacing.dictionary();
                return Ok(Some(FormatStep::new(true, Action::Properties)));
            }
            Element::Optional { then, otherwise } => {
                let anchors = then.iter().filter(|element| matches!(element, Element::Anchor(_)));
                let group = self.group(then, anchors)?;
                return unspaced(Action::Optional(group, self.steps(otherwise, None)?));
            }
            Element::Clauses(clauses) => {
                let groups = clauses.iter().map(|clause| self.group(clause, clause.iter())).collect::<Result<_>>()?;
                return unspaced(Action::Clauses(groups));
            }
            _ => self.operand_action(element, false, is_in_group)?,
        };
        Ok(Some(FormatStep::new(self.spacing.before_variable(), action)))
    }

    fn group<'e>(&mut self, elements: &[Element], anchors: impl Iterator<Item = &'e Element>) -> Result<Group> {
        let mut group = Group { steps: Vec::new(), anchors: Vec::new(), flag: None, first_token: None };
        anchors.into_iter().try_for_each(|anchor| self.collect_targets(anchor, &mut group.anchors))?;
        group.steps = self.steps(elements, Some(&mut group.flag))?;
        group.first_token = group.steps.iter().find(|step| !step.is_blank()).and_then(|step| match step.action {
            Action::Literal(_, token) => Some(token),
            Action::Operands(..) => Some(Token::ValueIdentifier),
            _ => None,
        });
        if group.anchors.is_empty() { Err("an optional group lacks its `^` anchor".to_owned()) } else { Ok(group) }
    }

    fn collect_targets(&self, element: &Element, targets: &mut Vec<Target>) -> Result<()> {
        match element {
            Element::Literal(_) | Element::Directive("ref", _) => Ok(()),
            Element::Anchor(inner) => self.collect_targets(inner, targets),
            Element::Optional { then: nested, .. } | Element::Custom(_, nested) | Element::Directive(_, nested)
                if !nested.is_empty() =>
            {
                nested.iter().try_for_each(|element| self.collect_targets(element, targets))
            }
            _ => self.target(element).map(|target| targets.push(target)),
        }
    }

    /// The action of an element that stands for part of the operation.
    fn operand_action(&mut self, element: &Element, is_qualified: bool, is_in_group: bool) -> Result<Action> {
        Ok(match element {
            Element::Directive("qualified", inner) if inner.len() == 1 => {
                self.operand_action(&inner[0], true, is_in_group)?
            }
            Element::Directive("type", inner) if inner.len() == 1 => {
                let target = self.typed_target(&inner[0])?;
                Action::Types(target, self.arity(target))
            }
            Element::Directive("functional-type", inner) if inner.len() == 2 => {
                Action::FunctionType(self.typed_target(&inner[0])?, self.typed_target(&inner[1])?)
            }
            Element::Custom(name, arguments) => {
                let directive = self.directives.iter().find(|directive| directive.name == *name);
                let directive = *directive.ok_or_else(|| format!("`.with` supplies no directive `{name}`"))?;
                Action::Custom(directive, arguments.iter().map(|it| self.custom_argument(it)).collect::<Result<_>>()?)
            }
            _ => {
                let target = self.target(element)?;
                let arity = self.arity(target);
                self.bound.push(target);
                match target {
                    Target::Field(Field::Attribute(slot)) => Action::Attribute {
                        slot: slot as usize,
                        is_qualified,
                        is_optional: !is_in_group && arity == Arity::Optional,
                    },
                    Target::Field(Field::Operand(_)) | Target::Operands => Action::Operands(target, arity),
                    Target::Field(Field::Region(_)) | Target::Regions => Action::Regions(target, arity),
                    Target::Field(Field::Successor(_)) | Target::Successors => Action::Successors(target, arity),
                    _ => return Err("results can only stand in `type(..)`".to_owned()),
                }
            }
        })
    }

    fn custom_argument(&mut self, element: &Element) -> Result<Target> {
        match element {
            Element::Directive("type", inner) if inner.len() == 1 => self.typed_target(&inner[0]),
            Element::Directive("ref", inner) => match &inner[..] {
                [Element::Directive("type", inner)] if inner.len() == 1 => self.target(&inner[0]),
                [inner] => self.target(inner),
                _ => Err("`ref` takes one argument".to_owned()),
            },
            _ => self.target(element).inspect(|&target| self.bound.push(target)),
        }
    }

    fn typed_target(&mut self, element: &Element) -> Result<Target> {
        self.target(element).inspect(|&target| self.typed.push(target))
    }

    fn target(&self, element: &Element) -> Result<Target> {
        match element {
            Element::Variable(name) => {
                self.definition.field(name).map(Target::Field).ok_or_else(|| format!("there is no field `{name}`"))
            }
            Element::Directive("operands", _) => Ok(Target::Operands),
            Element::Directive("results", _) => Ok(Target::Results),
            Element::Directive("regions", _) => Ok(Target::Regions),
            Element::Directive("successors", _) => Ok(Target::Successors),
            Element::Directive("attr-dict", _) => Ok(Target::Attributes),
            other => Err(format!("{other:?} cannot stand here")),
        }
    }

    fn arity(&self, target: Target) -> Arity {
        if let Target::Field(field) = target { self.definition.arity(field) } else { Arity::Variadic }
    }
}
