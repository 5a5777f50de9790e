//! `marlstone ops`

use super::{Failure, files};
use crate::{editor, ir::Context};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A dialect to list, or an operation to describe
    #[arg(value_name = "DIALECT|OPERATION")]
    subject: Option<String>,
}

pub(super) fn execute(context: &Context, arguments: &Arguments) -> Result<(), Failure> {
    let subject = arguments.subject.as_deref();
    if let Some(definition) = subject.and_then(|name| context.operation_definition(name)) {
        return files::print(&format!("{}\n\n{}", definition.name, editor::describe_operation(definition)));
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
