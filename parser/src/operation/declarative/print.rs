//! Runs a format's steps to write an operation.

use marlstone_ir::{Arena, Operation, definition::Field};

use super::{Action, FormatStep, Group, Program, Target};
use crate::{OperationPrinter, RegionStyle, operation::write::Short};

impl Program {
    pub(in crate::operation) fn print(&self, operation: Operation, printer: &mut OperationPrinter) {
        self.print_steps(&self.steps, operation, printer);
    }

    fn print_steps(&self, steps: &[FormatStep], operation: Operation, printer: &mut OperationPrinter) {
        let ir = printer.ir();
        for step in steps {
            printer.short(&step.prefix);
            // The commonest steps come first, since a call of `print_action` costs more than they do.
            match step.action {
                Action::Literal(text, _) if text.len() < Short::CAPACITY => {}
                Action::Operands(Target::Field(Field::Operand(field)), _) => {
                    printer.values(operation.operand_field(ir, field.into()));
                }
                Action::Dictionary { .. } if self.spells_all_fields && !operation.has_discardable_attributes(ir) => {}
                Action::Types(target, _) => printer.types_of(target.values(operation, ir)),
                Action::Optional(ref group, ref otherwise)
                    if otherwise.is_empty() && !group.is_present(operation, ir) => {}
                ref action => self.print_action(action, operation, printer),
            }
        }
    }

    #[inline(never)]
    fn print_action(&self, action: &Action, operation: Operation, printer: &mut OperationPrinter) {
        let ir = printer.ir();
        match *action {
            Action::Literal(text, _) => printer.text(text),
            Action::Space => printer.text(" "),
            Action::Newline => printer.newline(),
            Action::Dictionary { has_keyword } => self.print_dictionary(operation, printer, has_keyword),
            Action::Properties => {
                let entries =
                    printer.attribute_entries(operation, false, |slot| !self.spelled.contains(&slot), |_| false);
                printer.dictionary("<{", &entries);
                printer.text(if entries.is_empty() { "" } else { ">" });
            }
            Action::Attribute { slot, is_qualified, .. } => match operation.property_or_default(ir, slot) {
                Some(value) if is_qualified => printer.attribute(value),
                Some(value) => printer.field(&operation.definition(ir).attributes[slot].rule, value),
                None => {}
            },
            Action::Operands(target, _) => printer.values(target.values(operation, ir)),
            Action::Types(target, _) => printer.types_of(target.values(operation, ir)),
            Action::FunctionType(inputs, results) => {
                printer.function_type_of(inputs.values(operation, ir), results.values(operation, ir));
            }
            Action::Regions(target, _) => printer.separated(target.regions(operation, ir), |printer, &region| {
                let is_bare = |last: Operation| {
                    Some(last.definition(ir)) == operation.definition(ir).implicit_terminator()
                        && last.operands(ir).is_empty()
                        && last.results(ir).is_empty()
                        && !last.has_discardable_attributes(ir)
                };
                let hides_terminator = region.entry_block(ir).and_then(|it| it.last_operation(ir)).is_some_and(is_bare);
                printer.region(region, RegionStyle::FULL.with_terminators(!hides_terminator));
            }),
            Action::Successors(target, _) => {
                printer.separated(target.successors(operation, ir), |printer, &block| printer.label(block));
            }
            Action::Custom(directive, ref arguments) => (directive.print)(operation, printer, arguments),
            Action::Optional(ref group, ref otherwise) => {
                let steps = if group.is_present(operation, ir) { &group.steps } else { otherwise };
                self.print_steps(steps, operation, printer);
            }
            Action::Clauses(ref clauses) => {
                let present = clauses.iter().filter(|clause| clause.is_present(operation, ir));
                present.for_each(|clause| self.print_steps(&clause.steps, operation, printer));
            }
        }
    }

    #[inline(never)]
    fn print_dictionary(&self, operation: Operation, printer: &mut OperationPrinter, has_keyword: bool) {
        let ir = printer.ir();
        let shows_segments = !(self.hides_operand_segments || operation.operand_segments(ir).is_empty())
            || !(self.hides_result_segments || operation.result_segments(ir).is_empty());
        let is_shown = |slot| {
            !self.has_properties
                && !self.spelled.contains(&slot)
                && operation.property_unless_default(ir, slot).is_some()
        };
        let entries = printer.attribute_entries(operation, shows_segments, is_shown, |_| true);
        printer.dictionary(if has_keyword { " attributes {" } else { " {" }, &entries);
    }
}

impl Group {
    #[inline]
    fn is_present(&self, operation: Operation, ir: &Arena) -> bool {
        self.anchors.iter().any(|&anchor| match anchor {
            Target::Field(Field::Attribute(slot)) => operation.property_unless_default(ir, slot as usize).is_some(),
            _ => {
                !anchor.values(operation, ir).is_empty()
                    || anchor.regions(operation, ir).iter().any(|region| !region.is_empty(ir))
                    || !anchor.successors(operation, ir).is_empty()
            }
        })
    }
}
