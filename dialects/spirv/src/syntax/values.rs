//! The text of operations that compute values.

use std::fmt::Write;

use marlstone_ir::definition::AttributeKind;
use marlstone_ir::interfaces::SetName;
use marlstone_ir::kinds::{ArrayOf, I32};
use marlstone_ir::{Arena, FunctionType, IntegerAttribute, IntegerType, Operation, Result, Type, bail, ensure};
use marlstone_parser::{Delimiter, Directive, OperationParser, OperationPrinter, ParseLists, Token};

use super::{parse_quoted, set};
use crate::*;

/// `["Bias|Lod"]`, or nothing.
pub(crate) const IMAGE_OPERANDS: Directive = Directive {
    name: "ImageOperands",
    parse: |parser, targets| {
        if parser.at(Token::LeftSquare) {
            let flags = parser.enclosed(Delimiter::Square, |parser| parse_quoted(parser))?;
            let flags = ImageOperands::encode(parser.context(), flags);
            parser.bind_attribute(targets[0], flags);
        }
        Ok(())
    },
    print: |operation, printer, targets| {
        if let Some(flags) = targets[0].attribute(operation, printer.ir()).and_then(ImageOperands::decode) {
            printer.display(format_args!("[\"{flags}\"]"));
        }
    },
};

/// ` : type`
pub(super) fn print_colon_type<'c>(printer: &mut OperationPrinter<'_, 'c>, ty: Type<'c>) {
    printer.text(" : ");
    printer.ty(ty);
}

/// `{attributes} %a, %b : !spirv.struct<(type, type)>`
pub(crate) fn parse_extended(parser: &mut OperationParser) -> Result<()> {
    parser.parse_attributes()?;
    let operands = parser.parse_operands()?;
    parser.expect(Token::Colon)?;
    let pair: StructType = parser.parse_type_as()?;
    let Some(half) = part_type(*pair, 0) else { bail!("gives a structure of two members") };
    parser.add_operands(&operands, &[half, half])?;
    parser.add_result(pair);
    Ok(())
}

pub(crate) fn print_extended(operation: Operation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    printer.text(" ");
    printer.attributes_except(operation, &[]);
    printer.values_in("", operation.operands(ir), " : ");
    printer.types_of(operation.results(ir));
}

/// `%x, %y, %z : type` or, if the types differ, `(%x, %y, %z) : (types) -> type`.
pub(crate) fn parse_uniform(parser: &mut OperationParser) -> Result<()> {
    let has_signature = parser.at(Token::LeftParen);
    let operands = if has_signature { parser.parse_operands_in(Delimiter::Paren)? } else { parser.parse_operands()? };
    parser.parse_attributes()?;
    parser.expect(Token::Colon)?;
    if has_signature {
        let signature: FunctionType = parser.parse_type_as()?;
        parser.add_results(&signature.results().to_vec());
        parser.add_operands(&operands, &signature.inputs().to_vec())
    } else {
        let ty = parser.parse_type()?;
        parser.add_result(ty);
        parser.add_operands_of_type(&operands, ty)
    }
}

pub(crate) fn print_uniform(operation: Operation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    let result = operation.results(ir)[0].ty(ir);
    if operation.operand_types(ir).all(|ty| ty == result) {
        printer.values_in(" ", operation.operands(ir), "");
        printer.attributes_except(operation, &[]);
        print_colon_type(printer, result);
    } else {
        printer.values_in("(", operation.operands(ir), ")");
        printer.attributes_except(operation, &[]);
        printer.text(" : ");
        printer.function_type_of(operation.operands(ir), operation.results(ir));
    }
}

/// `%composite[1 : i32, 0 : i32] : type`
pub(crate) fn parse_extract(parser: &mut OperationParser) -> Result<()> {
    let composite = parser.parse_operand()?;
    let path = parser.parse_value::<ArrayOf<I32>>()?;
    let ty = parser.parse_colon_type()?;
    parser.add_operand(composite, ty)?;
    parser.add_result(verify::part_at(ty, &path)?);
    set::<ArrayOf<I32>>(parser, "indices", path);
    Ok(())
}

pub(crate) fn print_extract(extract: CompositeExtractOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    printer.values_in(" ", extract.operands(ir), "");
    printer.attribute(ArrayOf::<I32>::encode(ir.context(), extract.indices(ir)));
    print_colon_type(printer, extract.composite(ir).ty(ir));
}

/// `%object, %composite[1 : i32] : type into type`
pub(crate) fn parse_insert(parser: &mut OperationParser) -> Result<()> {
    let operands = parser.parse_operands()?;
    super::parse_into::<ArrayOf<I32>>(parser, "indices")?;
    let object = parser.parse_colon_type()?;
    parser.expect_keyword("into")?;
    let composite = parser.parse_type()?;
    parser.add_result(composite);
    parser.add_operands(&operands, &[object, composite])
}

pub(crate) fn print_insert(insert: CompositeInsertOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    printer.values_in(" ", insert.operands(ir), "");
    printer.attribute(ArrayOf::<I32>::encode(ir.context(), insert.indices(ir)));
    print_colon_type(printer, insert.object(ir).ty(ir));
    printer.text(" into ");
    printer.ty(insert.composite(ir).ty(ir));
}

/// A value, and then `: type` if the value's own type is not the result's.
pub(crate) fn parse_constant(parser: &mut OperationParser) -> Result<()> {
    let value = parser.parse_attribute()?;
    parser.set_attribute("value", value);
    let ty = match value.ty().filter(|ty| !ty.is_tensor() && !ty.is_none()) {
        Some(own) if !(own.is::<TensorArmType>() && parser.at(Token::Colon)) => own,
        _ => parser.parse_colon_type()?,
    };
    ensure!(!ty.is_tensor(), "cannot give {ty}");
    parser.add_result(ty);
    Ok(())
}

pub(crate) fn print_constant(constant: ConstantOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    let ty = constant.constant(ir).ty(ir);
    printer.text(" ");
    printer.attribute(constant.value(ir));
    if ty.is::<FixedArrayType>() {
        print_colon_type(printer, ty);
    }
}

/// `%true`, `%cst7_i32`, `%cst_f32` or `%cst_vec_3xf32`
pub(crate) fn name_constant(constant: Operation, ir: &Arena, set_name: SetName) {
    let Some(&result) = constant.results(ir).first() else { return };
    let ty = result.ty(ir);
    let mut name = String::from("cst");
    if let Some(integer) = constant.attribute(ir, "value").and_then(|value| value.cast::<IntegerAttribute>()) {
        match ty.cast::<IntegerType>() {
            Some(ty) if ty.width() == 1 => return set_name(result, &!integer.value().is_zero()),
            Some(ty) if ty.is_unsigned() => _ = write!(name, "{}", integer.to_u64()),
            _ => _ = write!(name, "{}", integer.to_i64()),
        }
    }
    if ty.is_integer() || ty.is_float() {
        _ = write!(name, "_{ty}");
    } else if let Some([length, ..]) = ty.shape() {
        _ = write!(name, "_vec_{length}x{}", ty.element_type_or_self());
    }
    set_name(result, &name);
}
