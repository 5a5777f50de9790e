//! The ranges of the integer results.

use marlstone_ir::{Attachment, analysis::ranges::rules};

use crate::operations::*;

pub(crate) static RANGES: &[Attachment] = &[
    Attachment(DimOperation::definition(), &rules::DIMENSION),
    Attachment(CastOperation::definition(), &rules::SAME_ELEMENTS),
    Attachment(CollapseShapeOperation::definition(), &rules::SAME_ELEMENTS),
    Attachment(ExpandShapeOperation::definition(), &rules::SAME_ELEMENTS),
    Attachment(ExtractOperation::definition(), &rules::SAME_ELEMENTS),
    Attachment(ExtractSliceOperation::definition(), &rules::SAME_ELEMENTS),
    Attachment(ReshapeOperation::definition(), &rules::SAME_ELEMENTS),
    Attachment(SplatOperation::definition(), &rules::SAME_ELEMENTS),
];
