//! The syntax that no format can give.

mod choices;
mod loops;
mod parallel;

pub(crate) use choices::*;
pub(crate) use loops::*;
use marlstone_ir::{Type, Value};
use marlstone_parser::{OperationPrinter, RegionArgument};
pub(crate) use parallel::*;

fn set_types<'c>(arguments: &mut [RegionArgument<'c>], types: &[Type<'c>]) {
    arguments.iter_mut().zip(types).for_each(|(argument, &ty)| argument.ty = ty);
}

/// Writes `opening`, then `%argument = %initial, ..)`, unless there are none.
fn print_assignments(printer: &mut OperationPrinter, opening: &str, arguments: &[Value], initial: &[Value]) {
    if !initial.is_empty() {
        printer.text(opening);
        printer.separated(arguments.iter().zip(initial), |printer, (&argument, &initial)| {
            printer.value(argument);
            printer.text(" = ");
            printer.value(initial);
        });
        printer.text(")");
    }
}

/// Writes ` -> (types)`, unless there are none.
fn print_result_types(printer: &mut OperationPrinter, results: &[Value]) {
    if !results.is_empty() {
        printer.text(" -> (");
        printer.types_of(results);
        printer.text(")");
    }
}
