//! Values, their types, and block labels.

use marlstone_ir::display::MentionRole;
use marlstone_ir::{Block, DictionaryAttribute, Operation, Value};

use super::{OperationPrinter, names::Stem};

impl<'c> OperationPrinter<'_, 'c> {
    /// Writes `%name`.
    #[inline]
    pub fn value(&mut self, value: Value) {
        if let Some(member) = self.stem(value) {
            self.text("#");
            self.integer(member.into());
        }
    }

    /// Writes values with commas between them.
    pub fn values(&mut self, values: &[Value]) {
        self.separated(values, |printer, &value| printer.value(value));
    }

    /// Writes values with commas between them, after `open` and before `close`.
    pub fn values_in(&mut self, open: &str, values: &[Value], close: &str) {
        self.text(open);
        self.values(values);
        self.text(close);
    }

    /// Writes the types of values with commas between them.
    pub fn types_of(&mut self, values: &[Value]) {
        self.printer.type_list(values.iter().map(|value| value.ty(self.ir)));
    }

    /// Writes `(inputs) -> results` with the types of values.
    pub fn function_type_of(&mut self, inputs: &[Value], results: &[Value]) {
        let ty = |value: &Value| value.ty(self.ir);
        self.printer.function_type(inputs.iter().map(ty), results.iter().map(ty));
    }

    /// Writes a block argument's declaration: `%name: type`, with its dictionary and its location where they apply.
    pub fn argument(&mut self, argument: Value, attributes: Option<DictionaryAttribute<'c>>) {
        self.value(argument);
        self.text(": ");
        self.types_of(&[argument]);
        if let Some(attributes) = attributes {
            // These use an alias that something else brings about, but bring about none themselves.
            let first = self.mentions_mut().len();
            self.optional_dictionary(attributes);
            self.mentions_mut()[first..].iter_mut().for_each(|mention| mention.role = MentionRole::Borrowed);
        }
        self.argument_location(argument);
    }

    /// Writes ` loc(..)` for a block argument, if locations are printed.
    pub fn argument_location(&mut self, argument: Value) {
        if self.options.debug_info {
            let location = argument.location(self.ir);
            self.text(" ");
            self.printer.argument_location(location);
        }
    }

    /// Writes `^name`.
    pub fn label(&mut self, block: Block) {
        match self.names.of_block(block) {
            Some(number) => {
                self.text("^bb");
                self.integer(number.into());
            }
            None => self.text("^INVALIDBLOCK"),
        }
    }

    /// Writes `^name` or `^name(%a, %b : type, type)`.
    pub fn successor(&mut self, block: Block, operands: &[Value]) {
        self.label(block);
        if !operands.is_empty() {
            self.values_in("(", operands, " : ");
            self.types_of(operands);
            self.text(")");
        }
    }

    /// `%a, %b:2 = `
    pub(super) fn result_names(&mut self, operation: Operation) {
        let (names, results) = (self.names, operation.results(self.ir));
        let is_follower = |_: &Value, next: &Value| names.is_follower(*next);
        self.separated(results.chunk_by(is_follower), |printer, group| {
            if printer.stem(group[0]).is_some() {
                printer.text(":");
                printer.integer(group.len() as i64);
            }
        });
        if !results.is_empty() {
            self.text(" = ");
        }
    }

    /// Writes the name that a value may share with others, and gives its position among them.
    #[inline]
    fn stem(&mut self, value: Value) -> Option<u32> {
        let ((stem, member), printer) = (self.names.of_value(value, &self.spellings), &mut self.printer);
        match stem {
            Stem::Unknown => printer.text("<<UNKNOWN SSA VALUE>>"),
            Stem::Number(number) => {
                printer.text("%");
                printer.unsigned(number.into());
            }
            Stem::Argument(number) => {
                printer.text("%arg");
                printer.unsigned(number.into());
            }
            Stem::Suggested(name) => {
                printer.text("%");
                printer.text(name);
            }
        }
        member
    }
}
