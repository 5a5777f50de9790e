//! `vector.mask`.

use marlstone_ir::{Arena, Operation, Result, bail};
use marlstone_parser::{OperationParser, OperationPrinter};

use super::parse_trailing_operand;
use crate::{MaskOperation, YieldOperation};

/// `%mask, %passthru { operation } : mask-type -> types`
pub(crate) fn parse_mask(parser: &mut OperationParser) -> Result<()> {
    let (mask, passthru) = (parser.parse_operand()?, parse_trailing_operand(parser)?);
    let (region, location) = (parser.parse_region(&[])?, parser.location());
    let ir = parser.ir_mut();
    if let Some(block) = region.entry_block(ir)
        && let Some(last) = block.last_operation(ir).filter(|last| !last.is::<YieldOperation>(ir))
    {
        let terminator = YieldOperation::builder(location).operands(last.results(ir)).build(ir);
        block.append(ir, terminator);
    }
    parser.ensure_terminator(region);
    parser.parse_attributes()?;
    let (mask_type, results) = (parser.parse_colon_type()?, parser.parse_optional_arrow_types()?);
    parser.add_results(&results);
    parser.add_operand(mask, mask_type)?;
    if let Some(passthru) = passthru {
        let Some(&ty) = results.first() else { bail!("has a passthru value, so it needs a result") };
        parser.add_operand(passthru, ty)?;
    }
    Ok(())
}

pub(crate) fn print_mask(mask: MaskOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    printer.values_in(" ", mask.operands(ir), " { ");
    if let Some(masked) = mask.mask_region(ir).operations(ir).next() {
        printer.embedded_operation(masked);
    }
    printer.text(" }");
    printer.attributes_except(mask, &[]);
    printer.text(" : ");
    printer.ty(mask.mask(ir).ty(ir));
    printer.optional_arrow_type_list(mask.result_types(ir));
}

/// Only the first operation inside a mask is written.
pub(crate) fn hides_no_attribute(mask: Operation, ir: &Arena) -> bool {
    mask.regions(ir)[0].operations(ir).skip(1).all(|hidden| !hidden.has_discardable_attributes(ir))
}
