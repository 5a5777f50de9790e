//! What the declarations cannot say.

use marlstone_ir::{Arena, ArrayAttribute, DenseElementsAttribute, Operation, Result, ensure};
use marlstone_pdl::{attribute_names, element_or_self, infers_result_types};

use crate::{CreateOperationOperation, ForeachOperation};

pub(crate) fn create_operation(creation: CreateOperationOperation, ir: &Arena) -> Result<()> {
    attribute_names(&creation.input_attribute_names(ir), creation.input_attributes(ir))?;
    if creation.inferred_result_types(ir) {
        ensure!(creation.input_result_types(ir).is_empty(), "cannot both infer and list its result types");
        let name = creation.name(ir);
        let can_infer = ir.context().operation_definition(name).is_some_and(infers_result_types);
        ensure!(can_infer, "cannot infer the result types of {name}");
    }
    Ok(())
}

pub(crate) fn foreach(foreach: ForeachOperation, ir: &Arena) -> Result<()> {
    let element = element_or_self(foreach.values(ir).ty(ir));
    let has_element = matches!(foreach.region(ir).arguments(ir), [argument] if argument.ty(ir) == element);
    ensure!(has_element, "needs one block argument, of type {element}");
    Ok(())
}

pub(crate) fn switch(switch: Operation, ir: &Arena) -> Result<()> {
    let Some(cases) = switch.attribute(ir, "caseValues") else { return Ok(()) };
    let case_count = match cases.cast::<DenseElementsAttribute>() {
        Some(counts) => counts.len(),
        None => cases.cast::<ArrayAttribute>().map_or(0, ArrayAttribute::len),
    };
    let block_count = switch.successor_field(ir, 1).len();
    ensure!(case_count == block_count, "has {case_count} cases, but {block_count} blocks for them");
    Ok(())
}
