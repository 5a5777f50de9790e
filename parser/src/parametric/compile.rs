//! From a format string to steps, with names resolved and spaces decided.

use marlstone_ir::definition::{AttributeRule, ParametricDefinition, Spelling};

use super::ParameterDirective;
use crate::{
    Token,
    format::{Element, parse_format},
};

pub(super) enum ParametricStep {
    /// Written, and not looked for when reading.
    Space(&'static str),
    Punctuation(Token, &'static str),
    Keyword(&'static str),
    Item(Item),
    /// `params` or `struct(..)`: items with commas between them, and in a struct their names.
    List {
        items: Vec<Item>,
        is_struct: bool,
        needs_space: bool,
    },
    /// `then` is read if its first step finds something, and written if any of `anchors` is set; if inverted, if none is.
    Group {
        anchors: Vec<usize>,
        is_inverted: bool,
        then: Vec<ParametricStep>,
        otherwise: Vec<ParametricStep>,
    },
}

/// One parameter, or those of one custom directive.
pub(super) enum Item {
    Parameter(usize, AttributeRule),
    Custom(&'static ParameterDirective, Vec<usize>),
}

impl Item {
    pub(super) fn parameters(&self) -> &[usize] {
        match self {
            Self::Parameter(index, _) => std::slice::from_ref(index),
            Self::Custom(_, indices) => indices,
        }
    }

    /// Whether the text may leave it out.
    pub(super) fn is_optional(&self, definition: &ParametricDefinition) -> bool {
        let mut parameters = self.parameters().iter().map(|&index| &definition.parameters[index]);
        parameters.all(|parameter| parameter.optional || parameter.default.is_some())
    }
}

/// What the text so far ends in, which decides whether a space comes next.
#[derive(Clone, Copy)]
struct Tail {
    wants_space: bool,
    is_punctuation: bool,
}

const AFTER_VALUE: Tail = Tail { wants_space: true, is_punctuation: false };

struct Compiler<'d> {
    definition: &'d ParametricDefinition,
    directives: &'static [ParameterDirective],
    tail: Tail,
}

pub(super) fn compile(
    text: &'static str,
    directives: &'static [ParameterDirective],
    definition: &ParametricDefinition,
) -> Result<Vec<ParametricStep>, String> {
    Compiler { definition, directives, tail: AFTER_VALUE }.sequence(&parse_format(text)?, &mut Vec::new())
}

impl Compiler<'_> {
    fn sequence(&mut self, elements: &[Element], anchors: &mut Vec<usize>) -> Result<Vec<ParametricStep>, String> {
        let mut steps = Vec::new();
        for element in elements {
            let Element::Anchor(anchor) = element else {
                self.element(element, &mut steps)?;
                continue;
            };
            self.element(anchor, &mut steps)?;
            match steps.last() {
                Some(ParametricStep::Item(item)) => anchors.extend(item.parameters()),
                Some(ParametricStep::List { items, .. }) => anchors.extend(items.iter().flat_map(Item::parameters)),
                _ => return Err("only parameters can be anchors".into()),
            }
        }
        Ok(steps)
    }

    fn element(&mut self, element: &Element, steps: &mut Vec<ParametricStep>) -> Result<(), String> {
        let needs_space = self.tail.wants_space || !self.tail.is_punctuation;
        match element {
            Element::Literal(text) => return self.literal(text, steps),
            Element::Optional { then, otherwise } => return self.group(then, otherwise).map(|group| steps.push(group)),
            Element::Directive("params", _) => {
                steps.push(ParametricStep::List { items: self.all_parameters(), is_struct: false, needs_space });
            }
            Element::Directive("struct", arguments) => {
                let items = match &arguments[..] {
                    [Element::Directive("params", _)] => self.all_parameters(),
                    _ => arguments.iter().map(|argument| self.item(argument)).collect::<Result<_, _>>()?,
                };
                steps.push(ParametricStep::List { items, is_struct: true, needs_space });
            }
            _ => {
                steps.extend(needs_space.then_some(ParametricStep::Space(" ")));
                steps.push(ParametricStep::Item(self.item(element)?));
            }
        }
        self.tail = AFTER_VALUE;
        Ok(())
    }

    fn literal(&mut self, text: &'static str, steps: &mut Vec<ParametricStep>) -> Result<(), String> {
        if matches!(text, "" | " " | "\\n" | "\n") {
            steps.push(ParametricStep::Space(if text.trim_start_matches(' ').is_empty() { text } else { "\n" }));
            self.tail = Tail { wants_space: false, is_punctuation: self.tail.is_punctuation || text.is_empty() };
            return Ok(());
        }
        let hugging = if self.tail.is_punctuation { ">)}]," } else { "<>(){}[]," };
        if self.tail.wants_space && !(text.len() == 1 && hugging.contains(text)) {
            steps.push(ParametricStep::Space(" "));
        }
        let is_punctuation = !text.starts_with(|first: char| first == '_' || first.is_ascii_alphabetic());
        self.tail = Tail { wants_space: !matches!(text, "<" | "(" | "{" | "["), is_punctuation };
        steps.push(match Token::punctuation(text) {
            Some(token) => ParametricStep::Punctuation(token, text),
            None if is_punctuation => return Err(format!("`{text}` is neither a keyword nor punctuation")),
            None => ParametricStep::Keyword(text),
        });
        Ok(())
    }

    fn group(&mut self, then: &[Element], otherwise: &[Element]) -> Result<ParametricStep, String> {
        let (before, mut anchors, mut other_anchors) = (self.tail, Vec::new(), Vec::new());
        let then = self.sequence(then, &mut anchors)?;
        self.tail = before;
        let otherwise = self.sequence(otherwise, &mut other_anchors)?;
        let is_inverted = anchors.is_empty();
        if is_inverted == other_anchors.is_empty() {
            return Err("exactly one branch of an optional group needs an anchor".into());
        }
        anchors.append(&mut other_anchors);
        Ok(ParametricStep::Group { anchors, is_inverted, then, otherwise })
    }

    fn item(&self, element: &Element) -> Result<Item, String> {
        match element {
            Element::Variable(_) => self.index(element).map(|index| self.parameter(index)),
            Element::Directive("qualified", arguments) if arguments.len() == 1 => {
                let index = self.index(&arguments[0])?;
                Ok(Item::Parameter(
                    index,
                    AttributeRule { spelling: Spelling::Full, ..self.definition.parameters[index].rule },
                ))
            }
            Element::Custom(name, arguments) => {
                let directive = self.directives.iter().find(|directive| directive.name == *name);
                let directive = directive.ok_or_else(|| format!("`.with(..)` does not give the directive `{name}`"))?;
                Ok(Item::Custom(
                    directive,
                    arguments.iter().map(|argument| self.index(argument)).collect::<Result<_, _>>()?,
                ))
            }
            _ => Err(format!("{element:?} has no meaning here")),
        }
    }

    fn index(&self, element: &Element) -> Result<usize, String> {
        match element {
            Element::Variable(name) => (self.definition.parameters.iter())
                .position(|parameter| parameter.name == *name)
                .ok_or_else(|| format!("there is no parameter `{name}`")),
            Element::Directive("ref", arguments) if arguments.len() == 1 => self.index(&arguments[0]),
            _ => Err(format!("{element:?} is not a parameter")),
        }
    }

    fn parameter(&self, index: usize) -> Item {
        Item::Parameter(index, self.definition.parameters[index].rule)
    }

    fn all_parameters(&self) -> Vec<Item> {
        let indices =
            (0..self.definition.parameters.len()).filter(|&index| Some(index) != self.definition.type_parameter);
        indices.map(|index| self.parameter(index)).collect()
    }
}
