//! The ranges of the integer results.

use marlstone_ir::{Attachment, analysis::ranges::rules};

use crate::operations::*;

pub(crate) static RANGES: &[Attachment] = &[Attachment(DimOperation::definition(), &rules::DIMENSION)];
