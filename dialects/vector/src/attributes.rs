//! The dialect's enumerations.

use marlstone_ir::{Type, enumeration};

enumeration! {
    /// How a reduction combines two elements. The names are those of `arith`'s operations.
    #[non_exhaustive]
    pub enum CombiningKind: attribute("vector.kind") {
        Add as "add",
        Mul as "mul",
        MinUI as "minui",
        MinSI as "minsi",
        MinNumF as "minnumf",
        MaxUI as "maxui",
        MaxSI as "maxsi",
        MaxNumF as "maxnumf",
        And as "and",
        Or as "or",
        Xor as "xor",
        MinimumF as "minimumf",
        MaximumF as "maximumf",
    }

    /// Whether a contraction keeps a dimension or sums over it.
    pub enum IteratorType: attribute("vector.iterator_type") { Parallel as "parallel", Reduction as "reduction" }

    /// What `vector.print` writes after its value.
    #[non_exhaustive]
    pub enum PrintPunctuation: attribute("vector.punctuation") {
        None as "no_punctuation",
        NewLine as "newline",
        Comma as "comma",
        Open as "open",
        Close as "close",
    }
}

impl CombiningKind {
    /// Whether it can combine elements of a type.
    pub(crate) fn applies_to(self, element: Type) -> bool {
        let is_integer = element.is_integer() || element.is_index();
        match self {
            Self::Add | Self::Mul => is_integer || element.is_float(),
            Self::MinNumF | Self::MaxNumF | Self::MinimumF | Self::MaximumF => element.is_float(),
            _ => is_integer,
        }
    }
}
