//! Values, their types, and block labels.

use marlstone_ir::display::MentionRole;
use marlstone_ir::{Block, DictionaryAttribute, Operation, Value};

use super::{OperationPrinter, names::Name};

impl<'c> OperationPrinter<'_, 'c> {
    /// Writes `%name`.
    #[inline]
    pub fn value(&mut self, value: Value) {
        let name = self.names.of_value(value);
        match name.short() {
            Some((bytes, length)) => self.printer.padded(&bytes, length),
            None => self.long_name(name),
        }
    }

    /// From now on, writes an argument of an isolated region with the name of a value outside it.
    pub fn shadow(&mut self, argument: Value, outer: Value) {
        self.names.set_value(argument, self.names.of_value(outer));
    }

    #[inline(never)]
    fn long_name(&mut self, name: Name) {
        name.with_text(&self.spellings, |text| self.printer.raw_bytes(text));
    }

    /// Writes values with commas between them.
    #[inline]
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
    #[inline]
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
    #[inline]
    pub(super) fn result_names(&mut self, operation: Operation) {
        match operation.results(self.ir) {
            [] => return,
            &[only] => self.value(only),
            results => self.result_groups(results),
        }
        self.text(" = ");
    }

    #[inline(never)]
    fn result_groups(&mut self, results: &[Value]) {
        let (names, spellings) = (self.names, self.spellings.as_str());
        let is_follower = |text: &[u8]| text.contains(&b'#') && !text.ends_with(b"#0");
        let groups = results.chunk_by(|_, &next| names.of_value(next).with_text(spellings, is_follower));
        self.printer.comma_separated(groups, |printer, group| {
            let stem = |text: &[u8]| printer.raw_bytes(text.split(|&byte| byte == b'#').next().unwrap_or(text));
            names.of_value(group[0]).with_text(spellings, stem);
            if group.len() > 1 {
                printer.text(":");
                printer.integer(group.len() as i64);
            }
        });
    }
}
