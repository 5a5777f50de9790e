//! `vector.print`, as calls of the functions in mlir-runner's C utilities.

use marlstone_ir::{FloatFormat, IntegerType, StringAttribute, Type, Value};
use marlstone_vector::{PrintOperation, PrintPunctuation};

use super::lanes::Lane;
use crate::{
    convert::llvm::{Llvm, Lowered, Rules},
    lanes::shape_of,
};

pub(super) fn add(rules: &mut Rules) {
    rules.add(print);
}

/// The function that prints a number, and the integer that it takes it as, if any.
struct Printer<'c> {
    function: &'static str,
    integer: Option<Type<'c>>,
    is_signed: bool,
}

impl<'c> Printer<'c> {
    fn of(element: Type<'c>) -> Option<Self> {
        let context = element.context();
        let is_unsigned = element.is_index() || element.cast::<IntegerType>().is_some_and(IntegerType::is_unsigned);
        let (function, integer) = match element {
            ty if ty == Type::float(context, FloatFormat::F32) => ("printF32", None),
            ty if ty == Type::float(context, FloatFormat::F64) => ("printF64", None),
            ty if ty == Type::float(context, FloatFormat::F16) => ("printF16", Some(Type::integer(context, 16))),
            ty if ty == Type::float(context, FloatFormat::BF16) => ("printBF16", Some(Type::integer(context, 16))),
            ty if ty.is_float() || ty.bit_width().is_some_and(|width| width > 64) => return None,
            _ => (if is_unsigned { "printU64" } else { "printI64" }, Some(Type::i64(context))),
        };
        Some(Self { function, integer, is_signed: !is_unsigned && !element.is_bool() })
    }

    fn print(&self, e: &mut Llvm<'_, 'c>, lanes: &[Lane], shape: &[i64]) {
        let Some((&length, inner)) = shape.split_first() else {
            let number = e.scalar(lanes[0]);
            let argument = match self.integer {
                Some(integer) if number.ty(e).is_float() => e.bitcast(number, integer),
                Some(integer) => e.resize(number, integer, self.is_signed),
                None => number,
            };
            e.call_library(self.function, &[argument], None);
            return;
        };
        for (index, part) in lanes.chunks(lanes.len() / length as usize).enumerate() {
            e.call_library(if index == 0 { "printOpen" } else { "printComma" }, &[], None);
            self.print(e, part, inner);
        }
        e.call_library("printClose", &[], None);
    }
}

fn print(e: &mut Llvm, old: PrintOperation, operands: &[Value]) -> Lowered {
    if let Some(text) = old.attribute(e, "stringLiteral").and_then(|text| text.cast::<StringAttribute>()) {
        let text = e.text("vector_print_str", text.bytes())?;
        e.call_library("printString", &[text], None);
        return Some(Vec::new());
    }
    if let Some(source) = old.source(e) {
        e.has_few_lanes()?;
        let printer = Printer::of(source.ty(e).element_type_or_self())?;
        let shape = shape_of(source, e);
        let lanes = e.lanes_of(operands[0]);
        printer.print(e, &lanes, if source.ty(e).is_vector() && shape.is_empty() { &[1] } else { shape });
    }
    let ending = match old.punctuation(e) {
        PrintPunctuation::None => return Some(Vec::new()),
        PrintPunctuation::Comma => "printComma",
        PrintPunctuation::Open => "printOpen",
        PrintPunctuation::Close => "printClose",
        _ => "printNewline",
    };
    e.call_library(ending, &[], None);
    Some(Vec::new())
}
