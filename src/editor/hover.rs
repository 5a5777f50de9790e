//! Descriptions of names and operations.

use super::{
    Hover,
    part::Part,
    words::{self, Word},
};
use crate::{
    ir::{
        Context, OperationDefinition,
        definition::{Arity, ListField},
    },
    parser::Token,
};

pub(super) fn of(context: &Context, part: &Part, text: &str, word: &Word) -> Option<Hover> {
    let range = word.range.clone();
    if let Some(kind) = words::operation(context, text, word) {
        return Some(Hover { range, code: kind.name.to_owned(), documentation: describe_operation(kind) });
    }
    let definition = part.definition_of(text, word)?;
    let code = match word.token {
        Token::ValueIdentifier => {
            let start = definition.name.start;
            format!("{}: {}", &text[range.clone()], part.names.types_of(&[definition])[&start])
        }
        Token::AtIdentifier | Token::String => words::rest_of_line(text, part.symbols.resolve(text, word)?.range.start),
        _ => words::rest_of_line(text, definition.name.start),
    };
    Some(Hover { range, code, documentation: String::new() })
}

/// An operation's documentation and fields.
pub fn describe_operation(definition: &OperationDefinition) -> String {
    let attributes = definition.attributes.iter().map(|field| {
        let mark = if field.is_optional || field.default.is_some() { " (optional)" } else { "" };
        format!("{}{mark}: {}", field.name, field.rule.summary)
    });
    let sections = [
        ("Operands", fields(definition.operands, ToString::to_string)),
        ("Attributes", attributes.collect()),
        ("Results", fields(definition.results, ToString::to_string)),
        ("Regions", fields(definition.regions, ToString::to_string)),
        ("Successors", fields(definition.successors, |()| "a block".to_owned())),
        ("Traits", definition.traits.iter_names().map(|(name, _)| name.to_owned()).collect()),
    ];
    let mut text = String::new();
    text.extend(definition.documentation.lines().map(|line| format!("{}\n", line.trim())));
    for (title, lines) in sections.iter().filter(|(_, lines)| !lines.is_empty()) {
        text += &format!("\n{title}:\n  {}\n", lines.join("\n  "));
    }
    text
}

fn fields<C>(fields: &[ListField<C>], describe: impl Fn(&C) -> String) -> Vec<String> {
    let mark = |arity| match arity {
        Arity::One => "",
        Arity::Optional => " (optional)",
        Arity::Variadic => " (any number)",
    };
    fields.iter().map(|field| format!("{}{}: {}", field.name, mark(field.arity), describe(&field.constraint))).collect()
}
