//! The declarations.

use crate::IndexPredicate;
use marlstone_ir::{Arena, IntegerAttribute, Operation, Result, ensure};
use marlstone_parser::prelude::*;

operations! {
    group index_operations;

    family {
        operands { lhs: INDEX, rhs: INDEX }
        inferred results { result: INDEX }
        traits { Pure }
        syntax: format("$lhs `,` $rhs attr-dict"),
    } for {
        /// Adds, wrapping.
        op Add = "index.add" + Commutative;
        /// The bits set in both operands.
        op And = "index.and" + Commutative;
        /// The larger operand, read as signed.
        op MaxS = "index.maxs" + Commutative;
        /// The larger operand, read as unsigned.
        op MaxU = "index.maxu" + Commutative;
        /// The smaller operand, read as signed.
        op MinS = "index.mins" + Commutative;
        /// The smaller operand, read as unsigned.
        op MinU = "index.minu" + Commutative;
        /// Multiplies, wrapping.
        op Mul = "index.mul" + Commutative;
        /// The bits set in either operand.
        op Or = "index.or" + Commutative;
        /// Shifts bits up, filling with zeros.
        op Shl = "index.shl";
        /// Shifts bits down, repeating the sign bit.
        op ShrS = "index.shrs";
        /// Shifts bits down, filling with zeros.
        op ShrU = "index.shru";
        /// Subtracts, wrapping.
        op Sub = "index.sub";
        /// The bits set in exactly one operand.
        op XOr = "index.xor" + Commutative;
    }

    /// A known `i1`, such as the outcome of a folded comparison.
    op BoolConstant = "index.bool.constant" {
        attributes { value: Bool }
        inferred results { result: I1 }
        traits { ConstantLike, Pure }
        implements { ResultNames::with(name_constant) }
        syntax: format("attr-dict $value"),
    }

    family {
        operands { input: one_of(&[ANY_INTEGER, INDEX]) }
        results { output: one_of(&[ANY_INTEGER, INDEX]) }
        traits { Pure }
        syntax: format("$input attr-dict `:` type($input) `to` type($output)"),
        verify: verify_cast,
    } for {
        /// Converts between `index` and an integer, widening by the sign bit.
        op CastS = "index.casts";
        /// Converts between `index` and an integer, widening with zeros.
        op CastU = "index.castu";
    }

    family {
        operands { lhs: INDEX, rhs: INDEX }
        inferred results { result: INDEX }
        traits { NoMemoryEffect }
        syntax: format("$lhs `,` $rhs attr-dict"),
    } for {
        /// Divides as signed, rounding up.
        op CeilDivS = "index.ceildivs";
        /// Divides as unsigned, rounding up.
        op CeilDivU = "index.ceildivu";
        /// Divides as signed, rounding toward zero.
        op DivS = "index.divs";
        /// Divides as unsigned, rounding down.
        op DivU = "index.divu";
        /// Divides as signed, rounding down.
        op FloorDivS = "index.floordivs";
        /// What a signed division leaves. It has the sign of `lhs`.
        op RemS = "index.rems";
        /// What an unsigned division leaves.
        op RemU = "index.remu";
    }

    /// Tests two indices with a predicate.
    op Cmp = "index.cmp" {
        operands { lhs: INDEX, rhs: INDEX }
        attributes { pred: IndexPredicate }
        inferred results { result: I1 }
        traits { Pure }
        syntax: format("`` $pred `(` $lhs `,` $rhs `)` attr-dict"),
    }

    /// A known index.
    op Constant = "index.constant" {
        attributes { value: Index }
        inferred results { result: INDEX }
        traits { ConstantLike, Pure }
        implements { ResultNames::with(name_constant) }
        syntax: format("attr-dict $value"),
    }

    /// How many bits an `index` has on the target.
    op SizeOf = "index.sizeof" {
        inferred results { result: INDEX }
        traits { Pure }
        syntax: format("attr-dict"),
    }
}

fn verify_cast(cast: Operation, ir: &Arena) -> Result<()> {
    let (from, to) = (cast.operands(ir)[0].ty(ir), cast.results(ir)[0].ty(ir));
    ensure!(from.is_index() != to.is_index(), "needs index on exactly one side, but casts {from} to {to}");
    Ok(())
}

fn name_constant(constant: Operation, ir: &Arena, set_name: SetName) {
    let Some(value) = constant.attribute(ir, "value") else { return };
    match value.cast::<IntegerAttribute>() {
        Some(index) if index.ty().is_index() => {
            set_name(constant.results(ir)[0], &format_args!("idx{}", index.to_i64()))
        }
        _ => set_name(constant.results(ir)[0], &value),
    }
}
