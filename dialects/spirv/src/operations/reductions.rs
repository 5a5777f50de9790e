//! Reductions and scans over the invocations of a workgroup or subgroup.

use marlstone_parser::prelude::*;

use crate::{constraints::*, enumerations::*, rules::*, verify};

/// Declares families by the type that they reduce. Every invocation takes part in a uniform one.
macro_rules! reductions {
    (
        uniform { $(family $uniform_type:ident $uniform_members:tt)* }
        non_uniform { $(family $type:ident $members:tt)* }
    ) => {
        operations! {
            group spirv_reduction_operations;

            $(family {
                operands { x: $uniform_type }
                attributes { execution_scope: Scope, group_operation: GroupOperation }
                inferred results { result: $uniform_type }
                traits { Pure }
                rules { same_type(&["x", "result"]), IN_WORKGROUP_OR_SUBGROUP }
                syntax: format("$execution_scope $group_operation operands attr-dict `:` type($x)"),
            } for $uniform_members)*

            $(family {
                operands { value: $type, cluster_size?: INTEGER }
                attributes { execution_scope: Scope, group_operation: GroupOperation }
                results { result: $type }
                rules { IN_WORKGROUP_OR_SUBGROUP }
                syntax: format(
                    "$execution_scope $group_operation $value (`cluster_size``(` $cluster_size^ `)`)? attr-dict `:` \
                     type($value) (`,` type($cluster_size)^)? `->` type(results)"
                ),
                verify: verify::reduction,
            } for $members)*
        }
    };
}

reductions! {
    uniform {
        family FLOATS {
            /// The float product over a whole group, or its scan.
            op GroupFMulKHR = "spirv.KHR.GroupFMul";
            /// The float sum over a whole group, or its scan.
            op GroupFAdd = "spirv.GroupFAdd";
            /// The float maximum over a whole group, or its scan.
            op GroupFMax = "spirv.GroupFMax";
            /// The float minimum over a whole group, or its scan.
            op GroupFMin = "spirv.GroupFMin";
        }

        family INTEGERS {
            /// The integer sum over a whole group, or its scan.
            op GroupIAdd = "spirv.GroupIAdd";
            /// The integer product over a whole group, or its scan.
            op GroupIMulKHR = "spirv.KHR.GroupIMul";
            /// The signed maximum over a whole group, or its scan.
            op GroupSMax = "spirv.GroupSMax";
            /// The signed minimum over a whole group, or its scan.
            op GroupSMin = "spirv.GroupSMin";
            /// The unsigned maximum over a whole group, or its scan.
            op GroupUMax = "spirv.GroupUMax";
            /// The unsigned minimum over a whole group, or its scan.
            op GroupUMin = "spirv.GroupUMin";
        }
    }

    non_uniform {
        family FLOATS {
            /// The float sum over the active invocations, or its scan.
            op GroupNonUniformFAdd = "spirv.GroupNonUniformFAdd";
            /// The float maximum over the active invocations, or its scan.
            op GroupNonUniformFMax = "spirv.GroupNonUniformFMax";
            /// The float minimum over the active invocations, or its scan.
            op GroupNonUniformFMin = "spirv.GroupNonUniformFMin";
            /// The float product over the active invocations, or its scan.
            op GroupNonUniformFMul = "spirv.GroupNonUniformFMul";
        }

        family INTEGERS {
            /// The integer sum over the active invocations, or its scan.
            op GroupNonUniformIAdd = "spirv.GroupNonUniformIAdd";
            /// The integer product over the active invocations, or its scan.
            op GroupNonUniformIMul = "spirv.GroupNonUniformIMul";
            /// The signed maximum over the active invocations, or its scan.
            op GroupNonUniformSMax = "spirv.GroupNonUniformSMax";
            /// The signed minimum over the active invocations, or its scan.
            op GroupNonUniformSMin = "spirv.GroupNonUniformSMin";
            /// The unsigned maximum over the active invocations, or its scan.
            op GroupNonUniformUMax = "spirv.GroupNonUniformUMax";
            /// The unsigned minimum over the active invocations, or its scan.
            op GroupNonUniformUMin = "spirv.GroupNonUniformUMin";
            /// The bitwise and over the active invocations, or its scan.
            op GroupNonUniformBitwiseAnd = "spirv.GroupNonUniformBitwiseAnd";
            /// The bitwise or over the active invocations, or its scan.
            op GroupNonUniformBitwiseOr = "spirv.GroupNonUniformBitwiseOr";
            /// The bitwise exclusive or over the active invocations, or its scan.
            op GroupNonUniformBitwiseXor = "spirv.GroupNonUniformBitwiseXor";
        }

        family BOOLS {
            /// The conjunction over the active invocations, or its scan.
            op GroupNonUniformLogicalAnd = "spirv.GroupNonUniformLogicalAnd";
            /// The disjunction over the active invocations, or its scan.
            op GroupNonUniformLogicalOr = "spirv.GroupNonUniformLogicalOr";
            /// The parity over the active invocations, or its scan.
            op GroupNonUniformLogicalXor = "spirv.GroupNonUniformLogicalXor";
        }
    }
}
