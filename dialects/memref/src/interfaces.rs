//! What the general passes need to know of the operations.

use marlstone_ir::{
    interfaces::{RegionBranch, RegionEdge, SpeculatableIf},
    rewrite::prelude::*,
};
use marlstone_support::ViewLike;

use crate::operations::*;

pub(crate) static INTERFACES: &[Attachment] = &[
    Attachment(DimOperation::definition(), &SpeculatableIf(names_a_dimension)),
    Attachment(AllocaScopeOperation::definition(), &RUNS_ONCE),
    Attachment(AssumeAlignmentOperation::definition(), &ViewLike::SameAddress),
    Attachment(CastOperation::definition(), &ViewLike::SameAddress),
    Attachment(CollapseShapeOperation::definition(), &ViewLike::SameAddress),
    Attachment(ExpandShapeOperation::definition(), &ViewLike::SameAddress),
    Attachment(ExtractStridedMetadataOperation::definition(), &ViewLike::SameAddress),
    Attachment(MemorySpaceCastOperation::definition(), &ViewLike::SameAddress),
    Attachment(ReinterpretCastOperation::definition(), &ViewLike::SameAddress),
    Attachment(ReshapeOperation::definition(), &ViewLike::SameAddress),
    Attachment(SubViewOperation::definition(), &ViewLike::SameAddress),
    Attachment(TransposeOperation::definition(), &ViewLike::SameAddress),
    Attachment(ViewOperation::definition(), &ViewLike::OtherAddress),
];

const RUNS_ONCE: RegionBranch = RegionBranch(|scope, ir, source, _| {
    vec![RegionEdge { target: (source == scope).then(|| scope.regions(ir)[0]), operands: 0..source.operands(ir).len() }]
});

fn names_a_dimension(dimension: Operation, ir: &Arena) -> bool {
    let (shape, index) = (dimension.operands(ir)[0].ty(ir).shape(), dimension.operands(ir)[1].constant_i64(ir));
    shape.zip(index).is_some_and(|(shape, index)| (0..shape.len() as i64).contains(&index))
}
