//! Writing parameters by a format.

use marlstone_ir::{definition::Instance, display::Printer};
use smallvec::SmallVec;

use super::{
    ParametricFormat,
    compile::{Item, ParametricStep},
};

impl ParametricFormat {
    pub fn print<'c>(&self, instance: Instance<'c>, printer: &mut Printer<'c>) {
        sequence(self.steps(instance.definition()), instance, printer);
    }
}

fn sequence<'c>(steps: &[ParametricStep], instance: Instance<'c>, printer: &mut Printer<'c>) {
    for (position, step) in steps.iter().enumerate() {
        match step {
            ParametricStep::Space(" ") if matches!(steps.get(position + 1), Some(ParametricStep::Item(item)) if is_left_out(item, instance)) =>
                {}
            ParametricStep::Space(text) | ParametricStep::Punctuation(_, text) | ParametricStep::Keyword(text) => {
                printer.text(text)
            }
            ParametricStep::Item(item) if is_left_out(item, instance) => {}
            ParametricStep::Item(item) => write_item(item, instance, printer),
            ParametricStep::List { items, is_struct, needs_space } => {
                let mut before = if *needs_space { " " } else { "" };
                for item in items.iter().filter(|item| item.parameters().iter().any(|&index| is_set(index, instance))) {
                    printer.text(std::mem::replace(&mut before, ", "));
                    if *is_struct {
                        printer.text(instance.definition().parameters[item.parameters()[0]].name);
                        printer.text(" = ");
                    }
                    write_item(item, instance, printer);
                }
            }
            ParametricStep::Group { anchors, is_inverted, then, otherwise } => {
                let is_anchored = anchors.iter().any(|&index| is_set(index, instance));
                sequence(if is_anchored != *is_inverted { then } else { otherwise }, instance, printer);
            }
        }
    }
}

fn write_item<'c>(item: &Item, instance: Instance<'c>, printer: &mut Printer<'c>) {
    match item {
        Item::Parameter(index, rule) => {
            instance.parameter(*index).into_iter().for_each(|value| printer.field(rule, value))
        }
        Item::Custom(directive, indices) => {
            let values: SmallVec<[_; 4]> = indices.iter().map(|&index| instance.parameter(index)).collect();
            (directive.print)(printer, &values);
        }
    }
}

/// A custom directive decides for itself what to write.
fn is_left_out(item: &Item, instance: Instance<'_>) -> bool {
    matches!(*item, Item::Parameter(index, _) if !is_set(index, instance))
}

/// Whether a parameter is present and differs from its default.
fn is_set(index: usize, instance: Instance<'_>) -> bool {
    let default = instance.definition().parameters[index].default;
    instance.parameter(index).is_some_and(|value| default.is_none_or(|default| default(instance.context()) != value))
}
