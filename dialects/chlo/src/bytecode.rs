//! The binary form of the dialect's attributes. The others are stored as text.

use marlstone_parser::bytecode::{Encoding, Field::Unsigned, Record};

use crate::{ComparisonDirection, ComparisonType};

pub(crate) const ENCODING: Encoding = Encoding {
    attributes: &[
        Record::new(0, ComparisonDirection::definition(), &[Unsigned]),
        Record::new(1, ComparisonType::definition(), &[Unsigned]),
    ],
    ..Encoding::READ_ONLY
};
