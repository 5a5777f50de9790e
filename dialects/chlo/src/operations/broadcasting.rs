//! The elementwise operations that broadcast their operands to one shape.

use marlstone_parser::prelude::*;
use marlstone_stablehlo::verify::{AS_INFERRED, IF_STATIC};

use crate::{attributes::*, constraints::*, infer};

/// Declares families by their signature, the function that infers their result, and their attributes.
macro_rules! broadcasting_operations {
    ($(family ($($operands:tt)*) -> $result:ident, infer::$infer:ident $(with $attributes:tt)? for $members:tt)*) => {
        operations! {
            group chlo_broadcasting;

            $(family {
                operands { $($operands)* }
                $(attributes $attributes)?
                inferred results { result: $result }
                traits { NoMemoryEffect }
                rules { AS_INFERRED }
                implements { RefinesInferredResults, IF_STATIC }
                syntax: format("operands attr-dict `:` functional-type(operands, results)"),
                infer: infer::$infer,
            } for $members)*
        }
    };
}

broadcasting_operations! {
    family (lhs: TENSOR, rhs: TENSOR) -> TENSOR, infer::broadcast
    with { broadcast_dimensions?: I64Array } for {
        /// `stablehlo.add`, with broadcasting.
        op BroadcastAdd = "chlo.broadcast_add";
        /// `stablehlo.atan2`, with broadcasting.
        op BroadcastAtan2 = "chlo.broadcast_atan2";
        /// `stablehlo.divide`, with broadcasting.
        op BroadcastDiv = "chlo.broadcast_divide";
        /// `stablehlo.maximum`, with broadcasting.
        op BroadcastMax = "chlo.broadcast_maximum";
        /// `stablehlo.minimum`, with broadcasting.
        op BroadcastMin = "chlo.broadcast_minimum";
        /// `stablehlo.multiply`, with broadcasting.
        op BroadcastMul = "chlo.broadcast_multiply";
        /// `chlo.next_after`, with broadcasting.
        op BroadcastNextAfter = "chlo.broadcast_next_after";
        /// `chlo.polygamma`, with broadcasting.
        op BroadcastPolygamma = "chlo.broadcast_polygamma";
        /// `stablehlo.power`, with broadcasting.
        op BroadcastPow = "chlo.broadcast_power";
        /// `stablehlo.remainder`, with broadcasting.
        op BroadcastRem = "chlo.broadcast_remainder";
        /// `stablehlo.shift_left`, with broadcasting.
        op BroadcastShiftLeft = "chlo.broadcast_shift_left";
        /// `stablehlo.shift_right_arithmetic`, with broadcasting.
        op BroadcastShiftRightArithmetic = "chlo.broadcast_shift_right_arithmetic";
        /// `stablehlo.shift_right_logical`, with broadcasting.
        op BroadcastShiftRightLogical = "chlo.broadcast_shift_right_logical";
        /// `stablehlo.subtract`, with broadcasting.
        op BroadcastSubtract = "chlo.broadcast_subtract";
    }

    family (lhs: BITS, rhs: BITS) -> BITS, infer::broadcast
    with { broadcast_dimensions?: I64Array } for {
        /// `stablehlo.and`, with broadcasting.
        op BroadcastAnd = "chlo.broadcast_and";
        /// `stablehlo.or`, with broadcasting.
        op BroadcastOr = "chlo.broadcast_or";
        /// `stablehlo.xor`, with broadcasting.
        op BroadcastXor = "chlo.broadcast_xor";
    }

    family (lhs: FLOATS, rhs: FLOATS) -> FLOATS, infer::broadcast
    with { broadcast_dimensions?: I64Array } for {
        /// `chlo.zeta`, with broadcasting.
        op BroadcastZeta = "chlo.broadcast_zeta";
    }

    family (lhs: FLOATS, rhs: FLOATS) -> COMPLEX_NUMBERS, infer::broadcast_complex
    with { broadcast_dimensions?: I64Array } for {
        /// `stablehlo.complex`, with broadcasting.
        op BroadcastComplex = "chlo.broadcast_complex";
    }

    family (lhs: TENSOR, rhs: TENSOR) -> BOOLEANS, infer::broadcast_compare
    with {
        broadcast_dimensions?: I64Array,
        comparison_direction: ComparisonDirection,
        compare_type?: ComparisonType,
    } for {
        /// `stablehlo.compare`, with broadcasting.
        op BroadcastCompare = "chlo.broadcast_compare";
    }

    family (pred: BOOLEANS, on_true: TENSOR, on_false: TENSOR) -> TENSOR, infer::broadcast_select for {
        /// `stablehlo.select`, with broadcasting.
        op BroadcastSelect = "chlo.broadcast_select";
    }
}
