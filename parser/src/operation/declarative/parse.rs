//! Runs a format's steps to read an operation.

use marlstone_ir::{
    Attribute, FunctionType, Result,
    definition::{Arity, AttributeRule, Spelling},
};

use super::{Action, FormatStep, Group, Program, Target};
use crate::{OperationParser, Token};

impl Program {
    pub(in crate::operation) fn parse(&self, parser: &mut OperationParser) -> Result<()> {
        parse_steps(&self.steps, parser)?;
        self.assemble(parser)
    }
}

fn parse_steps(steps: &[FormatStep], parser: &mut OperationParser) -> Result<()> {
    for step in steps {
        // The commonest steps come first, since a call of `parse_action` costs more than they do.
        match step.action {
            Action::Literal(_, token) if token != Token::BareIdentifier => parser.expect(token)?,
            Action::Operands(target, Arity::One) => {
                let name = parser.parse_operand()?;
                parser.bind_operands(target, &[name]);
            }
            Action::Dictionary { has_keyword: false } if !parser.at(Token::LeftBrace) => {}
            Action::Optional(Group { first_token: Some(token), .. }, ref otherwise)
                if !parser.at(token) && otherwise.is_empty() => {}
            Action::Types(target, Arity::One) => {
                let ty = parser.parse_type()?;
                parser.bind_types(target, &[ty]);
            }
            ref action => parse_action(action, parser, false)?,
        }
    }
    Ok(())
}

/// Reads the group if its first step consumes anything.
fn parse_group(group: &Group, parser: &mut OperationParser) -> Result<bool> {
    let first = group.steps.iter().position(|step| !step.is_blank());
    let Some((first, rest)) = first.and_then(|first| group.steps[first..].split_first()) else { return Ok(false) };
    let start = parser.offset();
    parse_action(&first.action, parser, true)?;
    if parser.offset() == start {
        return Ok(false);
    }
    if let Some(slot) = group.flag {
        let unit = Attribute::unit(parser.context());
        parser.state().set_property(slot, Some(unit));
    }
    parse_steps(rest, parser).map(|()| true)
}

#[inline(never)]
fn parse_action(action: &Action, parser: &mut OperationParser, may_be_absent: bool) -> Result<()> {
    match *action {
        Action::Literal(keyword, Token::BareIdentifier) if may_be_absent => _ = parser.eat_keyword(keyword),
        Action::Literal(keyword, Token::BareIdentifier) => parser.expect_keyword(keyword)?,
        Action::Literal(_, token) if may_be_absent => _ = parser.eat(token),
        Action::Literal(_, token) => parser.expect(token)?,
        Action::Space | Action::Newline => {}
        Action::Dictionary { has_keyword: false } => parser.parse_attributes()?,
        Action::Dictionary { has_keyword: true } => parser.parse_attributes_with_keyword()?,
        Action::Properties => parser.parse_properties()?,
        Action::Attribute { slot, is_qualified, is_optional } => {
            parse_attribute(parser, slot, is_qualified, is_optional || may_be_absent)?;
        }
        Action::Operands(target, arity) => {
            parse_list(parser, arity, may_be_absent, Token::ValueIdentifier, |parser| {
                parser.parse_operand().map(|name| parser.bind_operands(target, &[name]))
            })?
        }
        Action::Types(target, arity) => parse_types(parser, target, arity, may_be_absent)?,
        Action::FunctionType(inputs, results) => {
            let signature = parser.parse_type_as::<FunctionType>()?;
            signature.inputs().iter().for_each(|ty| parser.bind_types(inputs, &[ty]));
            signature.results().iter().for_each(|ty| parser.bind_types(results, &[ty]));
        }
        Action::Regions(target, arity) => parse_list(parser, arity, may_be_absent, Token::LeftBrace, |parser| {
            let region = parser.parse_detached_region(&[])?;
            parser.ensure_terminator(region);
            parser.bind_region(target, region);
            Ok(())
        })?,
        Action::Successors(target, arity) => {
            parse_list(parser, arity, may_be_absent, Token::BlockIdentifier, |parser| {
                parser.parse_block_reference().map(|block| parser.bind_successor(target, block))
            })?
        }
        Action::Custom(directive, ref arguments) => (directive.parse)(parser, arguments)?,
        Action::Optional(ref group, ref otherwise) => {
            if !parse_group(group, parser)? {
                parse_steps(otherwise, parser)?;
            }
        }
        Action::Clauses(ref clauses) => parse_clauses(clauses, parser)?,
    }
    Ok(())
}

fn parse_attribute(parser: &mut OperationParser, slot: usize, is_qualified: bool, is_optional: bool) -> Result<()> {
    let rule = &parser.definition().attributes[slot].rule;
    let value = match (is_qualified, is_optional) {
        (true, true) => parser.parse_optional_field(&AttributeRule { spelling: Spelling::Full, ..*rule })?,
        (true, false) => Some(parser.parse_attribute()?),
        (false, true) => parser.parse_optional_field(rule)?,
        (false, false) => Some(parser.parse_field(rule)?),
    };
    if value.is_some() {
        parser.state().set_property(slot, value);
    }
    Ok(())
}

/// Reads as many items as the arity allows. Each starts with `first`.
#[inline]
fn parse_list<'s, 'c>(
    parser: &mut OperationParser<'s, 'c>,
    arity: Arity,
    may_be_absent: bool,
    first: Token,
    item: impl Fn(&mut OperationParser<'s, 'c>) -> Result<()>,
) -> Result<()> {
    if (may_be_absent || arity != Arity::One) && !parser.at(first) {
        return Ok(());
    }
    loop {
        item(parser)?;
        if arity != Arity::Variadic || !parser.eat(Token::Comma) {
            return Ok(());
        }
    }
}

fn parse_types(parser: &mut OperationParser, target: Target, arity: Arity, may_be_absent: bool) -> Result<()> {
    let mut next = match may_be_absent || arity == Arity::Optional {
        true => parser.parse_optional_type()?,
        false => Some(parser.parse_type()?),
    };
    while let Some(ty) = next {
        parser.bind_types(target, &[ty]);
        next = if arity == Arity::Variadic && parser.eat(Token::Comma) { Some(parser.parse_type()?) } else { None };
    }
    Ok(())
}

fn parse_clauses(clauses: &[Group], parser: &mut OperationParser) -> Result<()> {
    let mut seen = vec![false; clauses.len()];
    'clauses: loop {
        for (clause, seen) in clauses.iter().zip(&mut seen) {
            let (start, keyword) = (parser.offset(), parser.text());
            if parse_group(clause, parser)? {
                if std::mem::replace(seen, true) {
                    return Err(parser.error_at(start, format_args!("`{keyword}` may appear only once")));
                }
                continue 'clauses;
            }
        }
        return Ok(());
    }
}
