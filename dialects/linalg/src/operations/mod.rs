//! The declarations. A named operation's [`Structure`] is all that tells it from the others of its family.

/// Declares families of operations that slide a window, `with` the kind of their strides and dilations.
macro_rules! window_operations {
    (group $group:ident; $(family $(with $steps:ident)? { $($members:tt)* })*) => {
        operations! {
            group $group;

            $(family {
                operands { inputs*: ANY_TYPE, outputs*: ANY_SHAPED }
                $(attributes { strides?: $steps, dilations?: $steps })?
                results { result_tensors*: RANKED_TENSOR }
                regions { region: AT_MOST_ONE_BLOCK }
                traits { OperandSegments, RecursiveEffects, RecursivelySpeculatable }
                rules { terminated_by(YieldOperation::definition) }
                implements { OUTPUTS, LOOPS, EFFECTS, SPECULATION, syntax::SHOWS_BODY_ATTRIBUTES, MEMOIZED_MAPS }
                syntax: custom(syntax::parse_named, syntax::print_named),
                verify: verify::window,
                verify_regions: verify::structured,
            } for { $($members)* })*
        }
    };
}

mod contraction;
mod convolution;
mod elementwise;
mod general;
mod pooling;
mod relayout;

pub use contraction::*;
pub use convolution::*;
pub use elementwise::*;
pub use general::*;
pub use pooling::*;
pub use relayout::*;

use crate::signature::Signature;
use crate::structured::{Body, Indexing, Structure};

const fn products(signature: &'static str) -> Structure {
    Structure(Indexing::Fixed(Signature(signature)), Body::MultiplyAdd)
}

const fn quantized(signature: &'static str) -> Structure {
    Structure(Indexing::Fixed(Signature(signature)), Body::QuantizedMultiplyAdd)
}
