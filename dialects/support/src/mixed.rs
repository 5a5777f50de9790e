//! Lists such as `[%i, 4]`, in which each entry is a constant or an operand.

use marlstone_ir::definition::AttributeKind;
use marlstone_ir::kinds::I64Array;
use marlstone_ir::{Arena, DYNAMIC, DenseArrayAttribute, Operation, Result, Value, ensure};
use marlstone_parser::{Delimiter, Directive, OperandName, OperationParser, OperationPrinter, ParseLists, Target};

use crate::{constant_integer, extent};

/// An entry of a [`MixedList`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mixed {
    /// A number in the operation's attribute.
    Static(i64),
    /// An operand.
    Dynamic(Value),
}

impl Mixed {
    /// The number, if it is static or a constant operation defines it.
    pub fn constant(self, ir: &Arena) -> Option<i64> {
        match self {
            Self::Static(number) => Some(number),
            Self::Dynamic(value) => constant_integer(value, ir),
        }
    }
}

/// A list as operations store it: an array, and an operand for each [`DYNAMIC`] in it.
#[derive(Clone, Copy, Debug)]
pub struct MixedList<'a> {
    /// Every entry, with [`DYNAMIC`] standing for an operand.
    pub statics: &'a [i64],
    /// The operands, in order.
    pub dynamics: &'a [Value],
}

impl<'a> MixedList<'a> {
    /// Pairs an attribute with its operands.
    pub fn new(statics: &'a [i64], dynamics: &'a [Value]) -> Self {
        Self { statics, dynamics }
    }

    /// The entries.
    pub fn iter(self) -> impl Iterator<Item = Mixed> + 'a {
        let mut dynamics = self.dynamics.iter().copied();
        self.statics.iter().map_while(move |&number| match number {
            DYNAMIC => dynamics.next().map(Mixed::Dynamic),
            _ => Some(Mixed::Static(number)),
        })
    }

    /// There are `length` entries, and an operand for each dynamic one. `noun` names the entries.
    #[doc(hidden)]
    pub fn verify(self, noun: &str, length: usize) -> Result<()> {
        ensure!(self.statics.len() == length, "needs {length} {noun}, but has {}", self.statics.len());
        let (marked, present) = (extent::dynamic_count(self.statics), self.dynamics.len());
        ensure!(marked == present, "marks {marked} {noun} as dynamic, but has {present} operands for them");
        Ok(())
    }

    /// Reads a list in brackets, giving its array and its operands.
    #[doc(hidden)]
    pub fn parse(parser: &mut OperationParser, delimiter: Delimiter) -> Result<(Vec<i64>, Vec<OperandName>)> {
        let mut operands = Vec::new();
        let statics = parser.delimited(delimiter, |parser| match parser.parse_optional_operand()? {
            Some(operand) => {
                operands.push(operand);
                Ok(DYNAMIC)
            }
            None => parser.parse_optional_integer()?.ok_or_else(|| parser.expected("a value or an integer")),
        })?;
        Ok((statics, operands))
    }

    /// Writes the entries with commas between them, and no brackets.
    #[doc(hidden)]
    pub fn print(self, printer: &mut OperationPrinter) {
        printer.separated(self.iter(), |printer, entry| match entry {
            Mixed::Static(number) => printer.integer(number),
            Mixed::Dynamic(value) => printer.value(value),
        });
    }
}

/// `custom<DynamicIndexList>($operands, $array)`, which reads and writes `[%i, 4]`.
#[doc(hidden)]
pub const DYNAMIC_INDEX_LIST: Directive = Directive {
    name: "DynamicIndexList",
    parse: |parser, targets| parse_list(parser, targets, Delimiter::Square),
    print: |operation, printer, targets| print_list(operation, printer, targets, ["[", "]"]),
};

/// `custom<Basis>($operands, $array)`, which reads and writes `(%size, 4)`.
#[doc(hidden)]
pub const BASIS: Directive = Directive {
    name: "Basis",
    parse: |parser, targets| parse_list(parser, targets, Delimiter::Paren),
    print: |operation, printer, targets| print_list(operation, printer, targets, ["(", ")"]),
};

fn parse_list(parser: &mut OperationParser, targets: &[Target], delimiter: Delimiter) -> Result<()> {
    let (statics, operands) = MixedList::parse(parser, delimiter)?;
    parser.bind_operands(targets[0], &operands);
    parser.bind_attribute(targets[1], DenseArrayAttribute::i64s(parser.context(), &statics));
    Ok(())
}

fn print_list(operation: Operation, printer: &mut OperationPrinter, targets: &[Target], [open, close]: [&str; 2]) {
    let ir = printer.ir();
    let statics = targets[1].attribute(operation, ir).and_then(I64Array::decode).unwrap_or_default();
    printer.text(open);
    MixedList::new(statics, targets[0].values(operation, ir)).print(printer);
    printer.text(close);
}
