//! Operations on values of any element type.

use crate::{names, syntax, verify};
use marlstone_parser::prelude::*;

operations! {
    group arith_general;

    /// An integer, a float, or a tensor or vector of them, given by an attribute.
    op Constant = "arith.constant" {
        attributes { value: Typed }
        inferred results { result: ANY_TYPE }
        traits { ConstantLike, Pure }
        rules { same_type(&["value", "result"]) }
        implements { ResultNames::with(names::constant) }
        syntax: format("attr-dict $value"),
        verify: verify::constant,
    }

    /// One of two values, chosen whole by an `i1` or element by element by a mask.
    op Select = "arith.select" {
        operands { condition: BOOL_LIKE, true_value: ANY_TYPE, false_value: ANY_TYPE }
        inferred results { result: ANY_TYPE }
        traits { Pure, Elementwise }
        rules { same_type(&["true_value", "false_value", "result"]) }
        syntax: custom(syntax::parse_select, syntax::print_select),
        verify: verify::select,
    }
}
