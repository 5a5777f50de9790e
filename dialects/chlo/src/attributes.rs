//! The dialect's enumerations and attributes.

use marlstone_parser::prelude::*;
use marlstone_stablehlo::syntax::attributes::{parse_dimension_numbers, print_dimension_numbers};

enumeration! {
    /// The relation that `chlo.broadcast_compare` tests.
    pub enum ComparisonDirection: bare_attribute("chlo.comparison_direction") {
        Equal as "EQ", NotEqual as "NE", GreaterOrEqual as "GE", Greater as "GT", LessOrEqual as "LE", Less as "LT",
    }

    /// The order that `chlo.broadcast_compare` goes by.
    pub enum ComparisonType: bare_attribute("chlo.comparison_type") {
        ByElementType as "NOTYPE", Float as "FLOAT", TotalOrder as "TOTALORDER", Signed as "SIGNED", Unsigned as "UNSIGNED",
    }

    /// How exactly an operand of a product is to be taken.
    pub enum Precision: bare_attribute("chlo.precision") { Default as "DEFAULT", High as "HIGH", Highest as "HIGHEST" }
}

attributes! {
    /// The dimensions of a dot product, with the left operand's that is cut into groups, and the right's that counts them.
    attribute RaggedDotDimensionNumbers = "chlo.ragged_dot" {
        parameters {
            lhs_batching_dimensions: I64Array,
            rhs_batching_dimensions: I64Array,
            lhs_contracting_dimensions: I64Array,
            rhs_contracting_dimensions: I64Array,
            lhs_ragged_dimensions: I64Array,
            rhs_group_dimensions: I64Array,
        }
        syntax: custom(
            |parser, _| parse_dimension_numbers(parser, RaggedDotDimensionNumbers::definition()),
            print_dimension_numbers
        ),
    }
}

impl From<ComparisonDirection> for marlstone_stablehlo::ComparisonDirection {
    fn from(own: ComparisonDirection) -> Self {
        match own {
            ComparisonDirection::Equal => Self::Equal,
            ComparisonDirection::NotEqual => Self::NotEqual,
            ComparisonDirection::GreaterOrEqual => Self::GreaterOrEqual,
            ComparisonDirection::Greater => Self::Greater,
            ComparisonDirection::LessOrEqual => Self::LessOrEqual,
            ComparisonDirection::Less => Self::Less,
        }
    }
}

impl From<ComparisonType> for marlstone_stablehlo::ComparisonType {
    fn from(own: ComparisonType) -> Self {
        match own {
            ComparisonType::ByElementType => Self::ByElementType,
            ComparisonType::Float => Self::Float,
            ComparisonType::TotalOrder => Self::TotalOrder,
            ComparisonType::Signed => Self::Signed,
            ComparisonType::Unsigned => Self::Unsigned,
        }
    }
}
