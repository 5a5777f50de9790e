//! Sets inherent attributes and segment sizes by name, for both text and bytecode.

use marlstone_ir::{Attribute, DenseArrayAttribute, OperationState, Result, Traits, bail};
use smallvec::SmallVec;

/// The pseudo-attributes under which text gives segment sizes.
pub(crate) const OPERAND_SEGMENTS: &str = "operandSegmentSizes";
pub(crate) const RESULT_SEGMENTS: &str = "resultSegmentSizes";

/// Sets the attribute if the operation's definition has it, and says whether it has.
pub(crate) fn set_inherent<'c>(state: &mut OperationState<'c>, name: &str, value: Attribute<'c>) -> Result<bool> {
    let definition = state.definition();
    if let Some(slot) = definition.attribute_slot(name) {
        state.set_property(slot, Some(value));
    } else if matches!(name, OPERAND_SEGMENTS | "operand_segment_sizes")
        && definition.traits.contains(Traits::OperandSegments)
    {
        state.set_operand_segments(&segment_sizes(name, value, definition.operands.len())?);
    } else if matches!(name, RESULT_SEGMENTS | "result_segment_sizes")
        && definition.traits.contains(Traits::ResultSegments)
    {
        state.set_result_segments(&segment_sizes(name, value, definition.results.len())?);
    } else {
        return Ok(false);
    }
    Ok(true)
}

fn segment_sizes(name: &str, value: Attribute, count: usize) -> Result<SmallVec<[u32; 8]>> {
    let sizes = value.cast::<DenseArrayAttribute>().and_then(|array| array.as_i32s());
    match sizes.filter(|sizes| sizes.len() == count && sizes.iter().all(|&size| size >= 0)) {
        Some(sizes) => Ok(sizes.iter().map(|size| size.unsigned_abs()).collect()),
        None => bail!("`{name}` must be an `array<i32>` of {count} sizes, not {value}"),
    }
}
