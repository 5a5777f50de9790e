//! The ranges of the integer results.

use marlstone_ir::{Attachment, analysis::ranges::rules};

use crate::operations::*;

pub(crate) static RANGES: &[Attachment] = &[
    Attachment(BroadcastOperation::definition(), &rules::SAME_ELEMENTS),
    Attachment(ExtractStridedSliceOperation::definition(), &rules::SAME_ELEMENTS),
    Attachment(ShapeCastOperation::definition(), &rules::SAME_ELEMENTS),
    Attachment(TransposeOperation::definition(), &rules::SAME_ELEMENTS),
];
