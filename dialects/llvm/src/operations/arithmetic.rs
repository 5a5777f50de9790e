//! Arithmetic, comparisons and casts, on scalars and vectors.

use marlstone_ir::{Arena, Operation};
use marlstone_parser::prelude::*;
use marlstone_support::constant_integer;

use crate::{attributes::*, constraints::*, syntax::*, verify};

operations! {
    group llvm_arithmetic_operations;

    family {
        operands { lhs: INTEGERS, rhs: INTEGERS }
        attributes { overflow_flags as "overflowFlags": Overflow = OverflowFlags::NONE }
        inferred results { res: INTEGERS }
        traits { SameOperandsAndResultType, Pure }
        syntax: format(
            "$lhs `,` $rhs (custom<Overflow>($overflow_flags)^)? attr-dict `:` type($res)"
        ).with(&[OVERFLOW]),
    } for {
        /// The sum of integers.
        op Add = "llvm.add" + Commutative;
        /// The product of integers.
        op Mul = "llvm.mul" + Commutative;
        /// Shifts left.
        op Shl = "llvm.shl";
        /// The difference of integers.
        op Sub = "llvm.sub";
    }

    /// The same place, as a pointer into another address space.
    op AddrSpaceCast = "llvm.addrspacecast" {
        operands { arg: POINTERS }
        results { res: POINTERS }
        traits { Pure }
        syntax: format("$arg attr-dict `:` type($arg) `to` type($res)"),
    }

    family {
        operands { lhs: INTEGERS, rhs: INTEGERS }
        inferred results { res: INTEGERS }
        traits { SameOperandsAndResultType, Pure }
        syntax: format("$lhs `,` $rhs attr-dict `:` type($res)"),
    } for {
        /// The bits set in both operands.
        op And = "llvm.and";
        /// The remainder of signed integers, with the sign of the first.
        op SRem = "llvm.srem";
        /// The remainder of unsigned integers.
        op URem = "llvm.urem";
        /// The bits set in exactly one operand.
        op XOr = "llvm.xor";
    }

    family {
        operands { lhs: INTEGERS, rhs: INTEGERS }
        flags { is_exact as "isExact" }
        inferred results { res: INTEGERS }
        traits { SameOperandsAndResultType, Pure }
        syntax: format("(`exact` $is_exact^)? $lhs `,` $rhs attr-dict `:` type($res)"),
    } for {
        /// Shifts right, keeping the sign.
        op AShr = "llvm.ashr";
        /// Shifts right, filling with zeros.
        op LShr = "llvm.lshr";
    }

    /// The same bits as another type.
    op Bitcast = "llvm.bitcast" {
        operands { arg: NON_AGGREGATE }
        results { res: NON_AGGREGATE }
        traits { Pure }
        syntax: format("$arg attr-dict `:` type($arg) `to` type($res)"),
        verify: verify::bitcast,
    }

    family {
        operands { lhs: FLOATS, rhs: FLOATS }
        attributes { fastmath_flags as "fastmathFlags": FastmathFlags = FastmathFlags::NONE }
        inferred results { res: FLOATS }
        traits { SameOperandsAndResultType, Pure }
        syntax: format("$lhs `,` $rhs attr-dict `:` type($res)"),
    } for {
        /// The sum of floats.
        op FAdd = "llvm.fadd";
        /// The quotient of floats.
        op FDiv = "llvm.fdiv";
        /// The product of floats.
        op FMul = "llvm.fmul";
        /// The remainder of floats, with the sign of the first.
        op FRem = "llvm.frem";
        /// The difference of floats.
        op FSub = "llvm.fsub";
    }

    /// Compares floats.
    op FCmp = "llvm.fcmp" {
        operands { lhs: FLOATS, rhs: FLOATS }
        attributes { predicate: FloatPredicate, fastmath_flags as "fastmathFlags": FastmathFlags = FastmathFlags::NONE }
        inferred results { res: BOOLS }
        traits { Pure, SameTypeOperands }
        rules { derived("res", "lhs", bool_like) }
        syntax: format("custom<Predicate>($predicate) $lhs `,` $rhs attr-dict `:` type($lhs)").with(&[PREDICATE]),
    }

    /// Flips the sign of a float.
    op FNeg = "llvm.fneg" {
        operands { operand: FLOATS }
        attributes { fastmath_flags as "fastmathFlags": FastmathFlags = FastmathFlags::NONE }
        inferred results { res: FLOATS }
        traits { Pure, SameOperandsAndResultType }
        syntax: format("$operand attr-dict `:` type($res)"),
    }

    family {
        operands { arg: FLOATS }
        results { res: FLOATS }
        traits { Pure }
        syntax: format("$arg attr-dict `:` type($arg) `to` type($res)"),
    } for {
        /// Widens a float.
        op FPExt = "llvm.fpext";
        /// Rounds a float to a narrower one.
        op FPTrunc = "llvm.fptrunc";
    }

    family {
        operands { arg: FLOATS }
        results { res: INTEGERS }
        traits { Pure }
        syntax: format("$arg attr-dict `:` type($arg) `to` type($res)"),
    } for {
        /// Truncates a float to a signed integer.
        op FPToSI = "llvm.fptosi";
        /// Truncates a float to an unsigned integer.
        op FPToUI = "llvm.fptoui";
    }

    /// Compares integers or pointers.
    op ICmp = "llvm.icmp" {
        operands { lhs: one_of(&[INTEGERS, POINTERS]), rhs: one_of(&[INTEGERS, POINTERS]) }
        attributes { predicate: IntegerPredicate }
        inferred results { res: BOOLS }
        traits { Pure, SameTypeOperands }
        rules { derived("res", "lhs", bool_like) }
        syntax: format("custom<Predicate>($predicate) $lhs `,` $rhs attr-dict `:` type($lhs)").with(&[PREDICATE]),
    }

    /// The pointer with a given address.
    op IntToPtr = "llvm.inttoptr" {
        operands { arg: INTEGERS }
        attributes { dereferenceable?: Dereferenceable }
        results { res: POINTERS }
        traits { Pure }
        syntax: format("$arg (`dereferenceable` `` $dereferenceable^)? attr-dict `:` type($arg) `to` type($res)"),
        verify: verify::dereferenceable,
    }

    /// The bits set in either operand.
    op Or = "llvm.or" {
        operands { lhs: INTEGERS, rhs: INTEGERS }
        flags { is_disjoint as "isDisjoint" }
        inferred results { res: INTEGERS }
        traits { SameOperandsAndResultType, Pure }
        syntax: format("(`disjoint` $is_disjoint^)? $lhs `,` $rhs attr-dict `:` type($res)"),
    }

    /// A pointer's address.
    op PtrToInt = "llvm.ptrtoint" {
        operands { arg: POINTERS }
        results { res: INTEGERS }
        traits { Pure }
        syntax: format("$arg attr-dict `:` type($arg) `to` type($res)"),
    }

    family {
        operands { lhs: INTEGERS, rhs: INTEGERS }
        flags { is_exact as "isExact" }
        inferred results { res: INTEGERS }
        traits { SameOperandsAndResultType, NoMemoryEffect }
        syntax: format("(`exact` $is_exact^)? $lhs `,` $rhs attr-dict `:` type($res)"),
    } for {
        /// The quotient of signed integers, rounded towards zero.
        op SDiv = "llvm.sdiv" implements { SpeculatableIf(|it, ir| has_divisor_other_than(&[0, -1], it, ir)) };
        /// The quotient of unsigned integers.
        op UDiv = "llvm.udiv" implements { SpeculatableIf(|it, ir| has_divisor_other_than(&[0], it, ir)) };
    }

    /// One of two values, by a condition.
    op Select = "llvm.select" {
        operands { condition: BOOLS, true_value: TYPE, false_value: TYPE }
        attributes { fastmath_flags as "fastmathFlags": FastmathFlags = FastmathFlags::NONE }
        inferred results { res: TYPE }
        traits { Pure }
        rules { same_type(&["true_value", "false_value", "res"]) }
        syntax: format("operands attr-dict `:` type($condition) `,` type($res)"),
    }

    /// Widens an integer with its sign.
    op SExt = "llvm.sext" {
        operands { arg: INTEGERS }
        results { res: INTEGERS }
        traits { Pure }
        syntax: format("$arg attr-dict `:` type($arg) `to` type($res)"),
        verify: verify::extension,
    }

    /// The float nearest a signed integer.
    op SIToFP = "llvm.sitofp" {
        operands { arg: INTEGERS }
        results { res: FLOATS }
        traits { Pure }
        syntax: format("$arg attr-dict `:` type($arg) `to` type($res)"),
    }

    /// Keeps the low bits of an integer.
    op Trunc = "llvm.trunc" {
        operands { arg: INTEGERS }
        attributes { overflow_flags as "overflowFlags": Overflow = OverflowFlags::NONE }
        results { res: INTEGERS }
        traits { Pure }
        syntax: format(
            "$arg (custom<Overflow>($overflow_flags)^)? attr-dict `:` type($arg) `to` type($res)"
        ).with(&[OVERFLOW]),
    }

    /// The float nearest an unsigned integer.
    op UIToFP = "llvm.uitofp" {
        operands { arg: INTEGERS }
        flags { non_neg as "nonNeg" }
        results { res: FLOATS }
        traits { Pure }
        syntax: format("(`nneg` $non_neg^)? $arg attr-dict `:` type($arg) `to` type($res)"),
    }

    /// Widens an integer with zeros.
    op ZExt = "llvm.zext" {
        operands { arg: INTEGERS }
        flags { non_neg as "nonNeg" }
        results { res: INTEGERS }
        traits { Pure }
        syntax: format("(`nneg` $non_neg^)? $arg attr-dict `:` type($arg) `to` type($res)"),
        verify: verify::extension,
    }
}

fn has_divisor_other_than(trapping: &[i64], division: Operation, ir: &Arena) -> bool {
    constant_integer(division.operands(ir)[1], ir).is_some_and(|divisor| !trapping.contains(&divisor))
}
