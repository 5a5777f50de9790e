//! An operation's attributes as MLIR's C API shows them, with the segment sizes among the inherent ones.

use marlstone::ir::{Arena, Attribute, DenseArrayAttribute, Operation, OperationDefinition, OperationState, Traits};

use crate::store::lasting;

#[derive(Clone, Copy)]
enum Segments {
    Operands,
    Results,
}

impl Segments {
    fn named(name: &str, definition: &OperationDefinition) -> Option<Self> {
        match name {
            "operandSegmentSizes" | "operand_segment_sizes" => {
                definition.traits.contains(Traits::OperandSegments).then_some(Self::Operands)
            }
            "resultSegmentSizes" | "result_segment_sizes" => {
                definition.traits.contains(Traits::ResultSegments).then_some(Self::Results)
            }
            _ => None,
        }
    }

    fn sizes<'a>(self, operation: Operation, ir: &'a Arena) -> &'a [u32] {
        match self {
            Self::Operands => operation.operand_segments(ir),
            Self::Results => operation.result_segments(ir),
        }
    }
}

pub(super) fn is_inherent(operation: Operation, ir: &Arena, name: &str) -> bool {
    let definition = operation.definition(ir);
    definition.attribute_slot(name).is_some() || Segments::named(name, definition).is_some()
}

pub(super) fn get<'n>(operation: Operation, ir: &Arena<'n>, name: &str) -> Option<Attribute<'n>> {
    let Some(segments) = Segments::named(name, operation.definition(ir)) else { return operation.attribute(ir, name) };
    let sizes: Vec<i32> = segments.sizes(operation, ir).iter().map(|size| size.cast_signed()).collect();
    Some(DenseArrayAttribute::i32s(ir.context(), &sizes).into())
}

/// Like MLIR, this ignores segment sizes of the wrong kind or number.
pub(super) fn set<'n>(operation: Operation, ir: &mut Arena<'n>, name: &str, value: Attribute<'n>) {
    let Some(segments) = Segments::named(name, operation.definition(ir)) else {
        return operation.set_attribute(ir, name, value);
    };
    match (segments, sizes(value).filter(|sizes| sizes.len() == segments.sizes(operation, ir).len())) {
        (Segments::Operands, Some(sizes)) => operation.set_operand_segments(ir, &sizes),
        (Segments::Results, Some(sizes)) => operation.set_result_segments(ir, &sizes),
        (_, None) => {}
    }
}

/// Tells the state how its operands are grouped, if that is what the attribute says.
pub(super) fn set_operand_segments(state: &mut OperationState, name: &str, value: Attribute) {
    if let (Some(Segments::Operands), Some(sizes)) = (Segments::named(name, state.definition()), sizes(value)) {
        state.set_operand_segments(&sizes);
    }
}

fn sizes(value: Attribute) -> Option<Vec<u32>> {
    value.cast::<DenseArrayAttribute>()?.as_i32s()?.iter().map(|&size| size.try_into().ok()).collect()
}

/// All of them, sorted by name.
pub(super) fn all<'n>(operation: Operation, ir: &Arena<'n>) -> Vec<(&'static str, Attribute<'n>)> {
    let segments = ["operandSegmentSizes", "resultSegmentSizes"].into_iter();
    let segments = segments.filter(|name| Segments::named(name, operation.definition(ir)).is_some());
    let mut all: Vec<_> = operation.inherent_attributes(ir).collect();
    all.extend(segments.filter_map(|name| Some((name, get(operation, ir, name)?))));
    all.extend(operation.discardable_attributes(ir).iter().map(|(name, value)| (lasting(name.as_str()), value)));
    all.sort_by_key(|&(name, _)| name);
    all
}
