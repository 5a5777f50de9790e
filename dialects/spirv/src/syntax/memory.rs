//! The text of variables and accesses.

use marlstone_ir::definition::AttributeKind;
use marlstone_ir::interfaces::SetName;
use marlstone_ir::kinds::{FlatSymbolRef, I32, Str, SymbolName};
use marlstone_ir::{Arena, Operation, Result, StringAttribute, Type, Value, kinds::AnyType};
use marlstone_parser::{Delimiter, OperandName, OperationParser, OperationPrinter, ParseLists, Token};

use super::{parse_into, parse_quoted, print_colon_type, set};
use crate::*;

/// The names of the two attributes that describe one access.
#[derive(Clone, Copy)]
pub(crate) struct Access {
    pub(crate) flags: &'static str,
    pub(crate) alignment: &'static str,
}

pub(crate) const ACCESS: Access = Access { flags: "memory_access", alignment: "alignment" };
pub(crate) const SOURCE_ACCESS: Access = Access { flags: "source_memory_access", alignment: "source_alignment" };

impl Access {
    /// `["Volatile|Aligned", 4]`, or nothing.
    fn parse(self, parser: &mut OperationParser) -> Result<()> {
        if !parser.eat(Token::LeftSquare) {
            return Ok(());
        }
        let flags: MemoryAccess = parse_quoted(parser)?;
        set::<MemoryAccess>(parser, self.flags, flags);
        if flags.contains(MemoryAccess::ALIGNED) {
            parser.expect(Token::Comma)?;
            parse_into::<I32>(parser, self.alignment)?;
        }
        parser.expect(Token::RightSquare)
    }

    fn print(self, operation: Operation, printer: &mut OperationPrinter) {
        let ir = printer.ir();
        let Some(flags) = operation.attribute(ir, self.flags).and_then(MemoryAccess::decode) else { return };
        printer.display(format_args!(" [\"{flags}\""));
        if let Some(alignment) = operation.attribute(ir, self.alignment).and_then(I32::decode) {
            printer.display(format_args!(", {alignment}"));
        }
        printer.text("]");
    }
}

/// `"Function" %pointer`, whose type is known once that of the pointee is read.
struct PointerOperand {
    storage_class: StorageClass,
    name: OperandName,
}

impl PointerOperand {
    fn parse(parser: &mut OperationParser) -> Result<Self> {
        Ok(Self { storage_class: parse_quoted(parser)?, name: parser.parse_operand()? })
    }

    fn add<'c>(self, parser: &mut OperationParser<'_, 'c>, pointee: Type<'c>) -> Result<()> {
        let ty = PointerType::new(parser.context(), pointee, self.storage_class);
        parser.add_operand(self.name, ty).map(drop)
    }

    fn print(pointer: Value, printer: &mut OperationPrinter) {
        if let Some(ty) = pointer.ty(printer.ir()).cast::<PointerType>() {
            printer.display(format_args!(" \"{}\" ", ty.storage_class()));
        }
        printer.value(pointer);
    }
}

/// `["flags"] {attributes} : type`, which ends a load or a store.
fn parse_access_and_type<'c>(parser: &mut OperationParser<'_, 'c>) -> Result<Type<'c>> {
    ACCESS.parse(parser)?;
    parser.parse_attributes()?;
    parser.parse_colon_type()
}

fn print_access_and_type(operation: Operation, printer: &mut OperationPrinter, value: Value) {
    ACCESS.print(operation, printer);
    printer.attributes_except(operation, &[ACCESS.flags, ACCESS.alignment]);
    print_colon_type(printer, value.ty(printer.ir()));
}

pub(crate) fn parse_load(parser: &mut OperationParser) -> Result<()> {
    let pointer = PointerOperand::parse(parser)?;
    let ty = parse_access_and_type(parser)?;
    parser.add_result(ty);
    pointer.add(parser, ty)
}

pub(crate) fn print_load(load: LoadOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    PointerOperand::print(load.ptr(ir), printer);
    print_access_and_type(*load, printer, load.value(ir));
}

pub(crate) fn parse_store(parser: &mut OperationParser) -> Result<()> {
    let pointer = PointerOperand::parse(parser)?;
    parser.expect(Token::Comma)?;
    let value = parser.parse_operand()?;
    let ty = parse_access_and_type(parser)?;
    pointer.add(parser, ty)?;
    parser.add_operand(value, ty).map(drop)
}

pub(crate) fn print_store(store: StoreOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    PointerOperand::print(store.ptr(ir), printer);
    printer.values_in(", ", &[store.value(ir)], "");
    print_access_and_type(*store, printer, store.value(ir));
}

/// `"StorageBuffer" %pointer, %value : type`, where the pointer is to the value's components.
pub(crate) fn parse_block_write(parser: &mut OperationParser) -> Result<()> {
    let pointer = PointerOperand::parse(parser)?;
    parser.expect(Token::Comma)?;
    let value = parser.parse_operand()?;
    let ty = parser.parse_colon_type()?;
    pointer.add(parser, ty.element_type_or_self())?;
    parser.add_operand(value, ty).map(drop)
}

pub(crate) fn print_block_write(write: INTELSubgroupBlockWriteOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    PointerOperand::print(write.ptr(ir), printer);
    printer.values_in(", ", &[write.value(ir)], "");
    print_colon_type(printer, write.value(ir).ty(ir));
}

/// `"Function" %target, "Input" %source ["flags"], ["source flags"] : type`
pub(crate) fn parse_copy(parser: &mut OperationParser) -> Result<()> {
    let target = PointerOperand::parse(parser)?;
    parser.expect(Token::Comma)?;
    let source = PointerOperand::parse(parser)?;
    ACCESS.parse(parser)?;
    if parser.eat(Token::Comma) {
        SOURCE_ACCESS.parse(parser)?;
    }
    // MLIR writes attributes before the type and reads them after it.
    parser.parse_attributes()?;
    let ty = parser.parse_colon_type()?;
    parser.parse_attributes()?;
    target.add(parser, ty)?;
    source.add(parser, ty)
}

pub(crate) fn print_copy(copy: CopyMemoryOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    printer.text(" ");
    PointerOperand::print(copy.target(ir), printer);
    printer.text(", ");
    PointerOperand::print(copy.source(ir), printer);
    ACCESS.print(*copy, printer);
    printer.text(", ");
    SOURCE_ACCESS.print(*copy, printer);
    printer.attributes_except(copy, &[ACCESS.flags, ACCESS.alignment, SOURCE_ACCESS.flags, SOURCE_ACCESS.alignment]);
    if let Some(pointee) = constraints::pointee(copy.target(ir).ty(ir)) {
        print_colon_type(printer, pointee);
    }
}

/// `bind(0, 1) built_in("Name") {attributes} : !spirv.ptr<..>`, which ends either kind of variable.
fn parse_decorations_and_type<'c>(parser: &mut OperationParser<'_, 'c>) -> Result<PointerType<'c>> {
    if parser.eat_keyword("bind") {
        parser.enclosed(Delimiter::Paren, |parser| {
            parse_into::<I32>(parser, "descriptor_set")?;
            parser.expect(Token::Comma)?;
            parse_into::<I32>(parser, "binding")
        })?;
    }
    if parser.eat_keyword("built_in") {
        parser.enclosed(Delimiter::Paren, |parser| parse_into::<Str>(parser, "built_in"))?;
    }
    parser.parse_attributes()?;
    parser.expect(Token::Colon)?;
    parser.parse_type_as()
}

/// `init(%value) {attributes} : !spirv.ptr<..>`
pub(crate) fn parse_variable(parser: &mut OperationParser) -> Result<()> {
    let mut initializer = None;
    if parser.eat_keyword("init") {
        initializer = Some(parser.enclosed(Delimiter::Paren, |parser| parser.parse_operand())?);
    }
    let pointer = parse_decorations_and_type(parser)?;
    set::<StorageClass>(parser, "storage_class", pointer.storage_class());
    parser.add_result(pointer);
    parser.add_operands_of_type(initializer.as_slice(), pointer.pointee())
}

pub(crate) fn print_variable(variable: VariableOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    if let Some(initializer) = variable.initializer(ir) {
        printer.values_in(" init(", &[initializer], ")");
    }
    printer.attributes_except(variable, &["storage_class"]);
    print_colon_type(printer, variable.pointer(ir).ty(ir));
}

/// `@name initializer(@constant) bind(0, 1) : !spirv.ptr<..>`
pub(crate) fn parse_global(parser: &mut OperationParser) -> Result<()> {
    parse_into::<SymbolName>(parser, "sym_name")?;
    if parser.eat_keyword("initializer") {
        parser.enclosed(Delimiter::Paren, |parser| parse_into::<FlatSymbolRef>(parser, "initializer"))?;
    }
    let pointer = parse_decorations_and_type(parser)?;
    set::<AnyType>(parser, "type", *pointer);
    Ok(())
}

pub(crate) fn print_global(global: GlobalVariableOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    let mut shown = vec!["sym_name", "type", "initializer", "built_in"];
    printer.text(" ");
    printer.symbol_name(global.symbol_name(ir).map_or(&[], StringAttribute::bytes));
    if let Some(initializer) = global.attribute(ir, "initializer") {
        printer.display(format_args!(" initializer({initializer})"));
    }
    if let (Some(set), Some(binding)) = (global.descriptor_set(ir), global.binding(ir)) {
        printer.display(format_args!(" bind({set}, {binding})"));
        shown.extend(["descriptor_set", "binding"]);
    }
    if let Some(name) = global.attribute(ir, "built_in") {
        printer.display(format_args!(" built_in({name})"));
    }
    printer.attributes_except(global, &shown);
    print_colon_type(printer, global.r#type(ir));
}

/// `%name_addr`
pub(crate) fn name_address(address: Operation, ir: &Arena, set_name: SetName) {
    if let (Some(name), &[result]) =
        (address.attribute(ir, "variable").and_then(FlatSymbolRef::decode), address.results(ir))
    {
        set_name(result, &format_args!("{name}_addr"));
    }
}
