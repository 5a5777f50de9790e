//! Constants, and the parts of aggregates and vectors.

use marlstone_parser::prelude::*;

use crate::{constraints::*, syntax::*, verify};

operations! {
    group llvm_value_operations;

    /// One element of a vector.
    op ExtractElement = "llvm.extractelement" {
        operands { vector: VECTOR, position: SIGNLESS_INTEGER }
        inferred results { res: TYPE }
        traits { Pure }
        rules { derived("res", "vector", element_type) }
        syntax: format("$vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)"),
    }

    /// One member of an aggregate.
    op ExtractValue = "llvm.extractvalue" {
        operands { container: AGGREGATE }
        attributes { position: I64Array }
        results { res: TYPE }
        traits { Pure }
        syntax: format(
            "$container `` $position attr-dict `:` type($container) custom<MemberType>(type($res), \
             ref(type($container)), ref($position))"
        ).with(&[MEMBER_TYPE]),
        verify: verify::extract_value,
    }

    /// The operand, or some fixed value if it is poison or undefined.
    op Freeze = "llvm.freeze" {
        operands { val: TYPE }
        inferred results { res: TYPE }
        traits { Pure, SameOperandsAndResultType }
        syntax: format("$val attr-dict `:` type($val)"),
    }

    /// A vector with one element replaced.
    op InsertElement = "llvm.insertelement" {
        operands { vector: VECTOR, value: PRIMITIVE, position: SIGNLESS_INTEGER }
        inferred results { res: VECTOR }
        traits { Pure }
        rules { derived("value", "vector", element_type), same_type(&["res", "vector"]) }
        syntax: format("$value `,` $vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)"),
    }

    /// An aggregate with one member replaced.
    op InsertValue = "llvm.insertvalue" {
        operands { container: AGGREGATE, value: PRIMITIVE }
        attributes { position: I64Array }
        inferred results { res: AGGREGATE }
        traits { Pure }
        rules { same_type(&["container", "res"]) }
        syntax: format(
            "$value `,` $container `` $position attr-dict `:` type($container) custom<MemberType>(type($value), \
             ref(type($container)), ref($position))"
        ).with(&[MEMBER_TYPE]),
        verify: verify::insert_value,
    }

    /// A constant.
    op Constant = "llvm.mlir.constant" {
        attributes { value: AnyAttribute }
        results { res: TYPE }
        traits { Pure, ConstantLike }
        syntax: format("`(` $value `)` attr-dict `:` type($res)"),
        verify: verify::constant,
    }

    /// The empty token.
    op NoneToken = "llvm.mlir.none" {
        inferred results { res: TOKEN }
        traits { Pure }
        syntax: format("attr-dict `:` type($res)"),
    }

    family {
        results { res: TYPE }
        traits { Pure, ConstantLike }
        syntax: format("attr-dict `:` type($res)"),
    } for {
        /// Poison, which spreads to all that is computed from it.
        op Poison = "llvm.mlir.poison";
        /// A value that may differ at each use.
        op Undef = "llvm.mlir.undef";
    }

    /// The value with no bit set.
    op Zero = "llvm.mlir.zero" {
        results { res: TYPE }
        traits { Pure, ConstantLike }
        syntax: format("attr-dict `:` type($res)"),
        verify: verify::zero,
    }

    /// Elements chosen from two vectors by a constant mask.
    op ShuffleVector = "llvm.shufflevector" {
        operands { v1: VECTOR, v2: VECTOR }
        attributes { mask: I32Array }
        results { res: VECTOR }
        traits { Pure }
        rules { same_type(&["v1", "v2"]) }
        syntax: format(
            "$v1 `,` $v2 $mask attr-dict `:` type($v1) custom<ShuffleType>(ref(type($v1)), type($res), ref($mask))"
        ).with(&[SHUFFLE_TYPE]),
        verify: verify::shuffle_vector,
    }
}
