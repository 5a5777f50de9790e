//! The text of accesses whose buffer descriptor is four words.

use marlstone_ir::{Operation, Result, Type, VectorType, interfaces::FitsSyntax};
use marlstone_parser::{OperationParser, OperationPrinter};

/// The syntax has no place for an attribute dictionary.
pub(crate) const HAS_NO_ATTRIBUTES: FitsSyntax = FitsSyntax(|access, ir| !access.has_discardable_attributes(ir));

/// `%data, %descriptor, %offset, %soffset, %aux : type`, where a load has no data and the type is its result's.
pub(crate) fn parse_buffer_access(parser: &mut OperationParser) -> Result<()> {
    let operands = parser.parse_operands()?;
    let data = parser.parse_colon_type()?;
    let word = Type::i32(parser.context());
    let types = [data, *VectorType::new(&[4], word), word, word, word];
    if parser.definition().results.is_empty() {
        return parser.add_operands(&operands, &types);
    }
    parser.add_result(data);
    parser.add_operands(&operands, &types[1..])
}

pub(crate) fn print_buffer_access(access: Operation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    let data = access.results(ir).first().unwrap_or(&access.operands(ir)[0]);
    printer.values_in(" ", access.operands(ir), " : ");
    printer.ty(data.ty(ir));
}
