//! `marlstone ops`

use super::{Failure, files};
use crate::ir::{
    Context, OperationDefinition,
    definition::{Arity, ListField},
};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A dialect to list, or an operation to describe
    #[arg(value_name = "DIALECT|OPERATION")]
    subject: Option<String>,
}

pub(super) fn execute(context: &Context, arguments: &Arguments) -> Result<(), Failure> {
    let subject = arguments.subject.as_deref();
    if let Some(definition) = subject.and_then(|name| context.operation_definition(name)) {
        return files::print(&reference(definition));
    }
    if let Some(name) = subject.filter(|name| context.dialect(name).is_none()) {
        return Err(Failure::Message(format!("`{name}` is neither a registered dialect nor an operation")));
    }
    let dialects = context.dialects().filter(|dialect| subject.is_none_or(|name| name == dialect.name));
    let mut lines: Vec<_> =
        dialects.flat_map(|dialect| dialect.operations).map(|it| format!("{}\n", it.name)).collect();
    lines.sort_unstable();
    files::print(&lines.concat())
}

fn reference(definition: &OperationDefinition) -> String {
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
    let mut text = format!("{}\n\n", definition.name);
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
