//! The sizes of each operation's result, in terms of its operands.

use marlstone_ir::{Arena, Attachment, Operation, Value};
use marlstone_support::{MixedList, ReifyShape, Size, Slice, dropped_unit_dimensions, shape_of};

use crate::operations::*;

pub(crate) static INTERFACES: &[Attachment] = &[
    Attachment(BitcastOperation::definition(), &ReifyShape(as_source)),
    Attachment(CastOperation::definition(), &ReifyShape(as_source)),
    Attachment(CollapseShapeOperation::definition(), &ReifyShape(collapsed)),
    Attachment(ConcatOperation::definition(), &ReifyShape(concatenated)),
    Attachment(EmptyOperation::definition(), &ReifyShape(from_last_operands)),
    Attachment(ExpandShapeOperation::definition(), &ReifyShape(expanded)),
    Attachment(ExtractSliceOperation::definition(), &ReifyShape(sliced)),
    Attachment(GenerateOperation::definition(), &ReifyShape(from_last_operands)),
    Attachment(PadOperation::definition(), &ReifyShape(padded)),
    Attachment(SplatOperation::definition(), &ReifyShape(from_last_operands)),
];

fn as_source(result: Value, dimension: usize, ir: &Arena) -> Option<Size> {
    let source = result.defining_operation(ir)?.operands(ir)[0];
    source.ty(ir).shape().map(|_| Size::Of(source, dimension))
}

/// For an operation whose last operand field has a size for each dynamic dimension.
fn from_last_operands(result: Value, dimension: usize, ir: &Arena) -> Option<Size> {
    let operation: Operation = result.defining_operation(ir)?;
    let sizes = operation.operand_field(ir, operation.definition(ir).operands.len() - 1);
    Size::entry(MixedList::new(shape_of(result, ir), sizes), dimension)
}

fn collapsed(result: Value, dimension: usize, ir: &Arena) -> Option<Size> {
    let collapse = result.defined_by::<CollapseShapeOperation>(ir)?;
    let groups = collapse.reassociation(ir);
    let factors = groups.get(dimension)?.iter().map(|&merged| Size::Of(collapse.src(ir), merged as usize));
    Some(Size::Product(factors.collect()))
}

fn expanded(result: Value, dimension: usize, ir: &Arena) -> Option<Size> {
    Size::entry(result.defined_by::<ExpandShapeOperation>(ir)?.output_sizes(ir), dimension)
}

fn concatenated(result: Value, dimension: usize, ir: &Arena) -> Option<Size> {
    let concat = result.defined_by::<ConcatOperation>(ir)?;
    let mut sizes = concat.inputs(ir).iter().map(|&input| Size::Of(input, dimension));
    if concat.dim(ir) as usize == dimension { Some(Size::Sum(sizes.collect())) } else { sizes.next() }
}

fn sliced(result: Value, dimension: usize, ir: &Arena) -> Option<Size> {
    let sizes = Slice::of(result.defining_operation(ir)?, ir).sizes;
    let dropped = dropped_unit_dimensions(sizes.statics, shape_of(result, ir))?;
    let mut kept = (0..dropped.len()).filter(|&position| !dropped[position]);
    Size::entry(sizes, kept.nth(dimension)?)
}

fn padded(result: Value, dimension: usize, ir: &Arena) -> Option<Size> {
    let pad = result.defined_by::<PadOperation>(ir)?;
    let low = Size::entry(pad.low_padding(ir), dimension)?;
    let high = Size::entry(pad.high_padding(ir), dimension)?;
    Some(Size::Sum(vec![low, high, Size::Of(pad.source(ir), dimension)]))
}
