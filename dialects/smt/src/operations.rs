//! The declarations.

use marlstone_parser::prelude::*;

use crate::{syntax, types::*, verify};

operations! {
    group smt_operations;

    /// A scope with a solver of its own.
    op Solver = "smt.solver" {
        operands { inputs*: FOREIGN }
        results { results*: FOREIGN }
        regions { body_region: SINGLE_BLOCK }
        traits { IsolatedFromAbove, SingleBlock }
        rules { terminated_by(YieldOperation::definition) }
        syntax: format("`(` $inputs `)` attr-dict `:` functional-type($inputs, $results) $body_region"),
        verify_regions: verify::solver,
    }

    /// Chooses the solver's logic.
    op SetLogic = "smt.set_logic" {
        attributes { logic: Str }
        rules { parent(&["smt.solver"]) }
        syntax: format("$logic attr-dict"),
    }

    /// Adds a formula that must hold.
    op Assert = "smt.assert" {
        operands { input: BOOLEAN }
        syntax: format("$input attr-dict"),
    }

    /// Solves, and runs the region for the outcome.
    op Check = "smt.check" {
        results { results*: ANY_TYPE }
        regions { sat_region: SINGLE_BLOCK, unknown_region: SINGLE_BLOCK, unsat_region: SINGLE_BLOCK }
        traits { NoRegionArguments, SingleBlock }
        rules { terminated_by(YieldOperation::definition) }
        syntax: format(
            "attr-dict `sat` $sat_region `unknown` $unknown_region `unsat` $unsat_region (`->` type($results)^)?"
        ),
        verify_regions: verify::check,
    }

    family {
        attributes { count: NonNegative<I32> }
        syntax: format("$count attr-dict"),
    } for {
        /// Opens levels of assertions.
        op Push = "smt.push";
        /// Drops levels of assertions.
        op Pop = "smt.pop";
    }

    /// Drops every assertion and declaration.
    op Reset = "smt.reset" {
        syntax: format("attr-dict"),
    }

    /// Ends a region and gives its values.
    op Yield = "smt.yield" {
        operands { values*: ANY_TYPE }
        traits { Pure, ReturnLike, Terminator }
        syntax: format("($values^ `:` type($values))? attr-dict"),
    }

    /// A new unknown constant or function.
    op DeclareFun = "smt.declare_fun" {
        attributes { name_prefix as "namePrefix"?: Str }
        results { result: ANY_SORT }
        implements { Effects(&[Effect::allocate("result")]), ResultNames::with(syntax::name_after_prefix) }
        syntax: format("($namePrefix^)? attr-dict `:` type($result)"),
    }

    /// Applies a function.
    op ApplyFunc = "smt.apply_func" {
        operands { func: FUNC, args*: VALUE_SORT }
        inferred results { result: VALUE_SORT }
        traits { Pure }
        rules { derived("result", "func", range) }
        syntax: custom(syntax::parse_application, syntax::print_application),
        verify: verify::application,
    }

    /// True or false.
    op Constant = "smt.constant" {
        attributes { value: Bool }
        inferred results { result: BOOLEAN }
        traits { ConstantLike, Pure }
        implements { ResultNames::with(syntax::name_constant) }
        syntax: format("$value attr-dict"),
    }

    /// Negates a formula.
    op Not = "smt.not" {
        operands { input: BOOLEAN }
        inferred results { result: BOOLEAN }
        traits { Pure }
        syntax: format("$input attr-dict"),
    }

    family {
        operands { inputs*: BOOLEAN }
        inferred results { result: BOOLEAN }
        traits { Pure }
        syntax: format("$inputs attr-dict"),
    } for {
        /// Whether all of the formulas hold.
        op And = "smt.and";
        /// Whether any of the formulas holds.
        op Or = "smt.or";
        /// Whether an odd number of the formulas hold.
        op Xor = "smt.xor";
    }

    /// Whether the second formula holds if the first does.
    op Implies = "smt.implies" {
        operands { lhs: BOOLEAN, rhs: BOOLEAN }
        inferred results { result: BOOLEAN }
        traits { Pure }
        syntax: format("$lhs `,` $rhs attr-dict"),
    }

    family {
        operands { inputs*: VALUE_SORT }
        inferred results { result: BOOLEAN }
        traits { Pure, SameTypeOperands }
        syntax: custom(syntax::parse_comparison, syntax::print_comparison),
        verify: verify::comparison,
    } for {
        /// Whether all operands are equal.
        op Eq = "smt.eq";
        /// Whether no two operands are equal.
        op Distinct = "smt.distinct";
    }

    /// One of two values, chosen by a formula.
    op Ite = "smt.ite" {
        operands { cond: BOOLEAN, then_value: ANY_SORT, else_value: ANY_SORT }
        inferred results { result: ANY_SORT }
        traits { Pure }
        rules { same_type(&["then_value", "else_value", "result"]) }
        syntax: format("$cond `,` $then_value `,` $else_value attr-dict `:` type($result)"),
    }

    family {
        attributes { weight: I32 = 0, bound_var_names as "boundVarNames"?: ArrayOf<Str> }
        flags { no_pattern as "noPattern" }
        inferred results { result: BOOLEAN }
        regions { body: SINGLE_BLOCK, patterns*: SINGLE_BLOCK }
        traits { RecursiveEffects, RecursivelySpeculatable, SingleBlock }
        rules { terminated_by(YieldOperation::definition) }
        syntax: format(
            "($boundVarNames^)? (`no_pattern` $noPattern^)? (`weight` $weight^)? attr-dict-with-keyword $body \
             (`patterns` $patterns^)?"
        ),
        verify_regions: verify::quantifier,
    } for {
        /// Whether the body holds for all values of its arguments.
        op Forall = "smt.forall";
        /// Whether the body holds for some values of its arguments.
        op Exists = "smt.exists";
    }

    /// An array with one value at every index.
    op ArrayBroadcast = "smt.array.broadcast" {
        operands { value: ANY_SORT }
        results { result: ARRAY }
        traits { Pure }
        rules { derived("value", "result", range) }
        syntax: format("$value attr-dict `:` type($result)"),
    }

    /// An array's value at an index.
    op ArraySelect = "smt.array.select" {
        operands { array: ARRAY, index: ANY_SORT }
        inferred results { result: ANY_SORT }
        traits { Pure }
        rules { derived("index", "array", domain), derived("result", "array", range) }
        syntax: format("$array `[` $index `]` attr-dict `:` type($array)"),
    }

    /// An array that differs from another at one index.
    op ArrayStore = "smt.array.store" {
        operands { array: ARRAY, index: ANY_SORT, value: ANY_SORT }
        inferred results { result: ARRAY }
        traits { Pure }
        rules { same_type(&["array", "result"]), derived("index", "array", domain), derived("value", "array", range) }
        syntax: format("$array `[` $index `]` `,` $value attr-dict `:` type($array)"),
    }

    /// An integer.
    op IntConstant = "smt.int.constant" {
        attributes { value: AnyInteger }
        inferred results { result: INT }
        traits { ConstantLike, Pure }
        implements { ResultNames::with(syntax::name_constant) }
        syntax: custom(syntax::parse_integer, syntax::print_integer),
    }

    /// The magnitude of an integer.
    op IntAbs = "smt.int.abs" {
        operands { input: INT }
        inferred results { result: INT }
        traits { Pure }
        syntax: format("$input attr-dict"),
    }

    family {
        operands { inputs*: INT }
        inferred results { result: INT }
        traits { Commutative, Pure }
        syntax: format("$inputs attr-dict"),
    } for {
        /// The sum of integers.
        op IntAdd = "smt.int.add";
        /// The product of integers.
        op IntMul = "smt.int.mul";
    }

    family {
        operands { lhs: INT, rhs: INT }
        inferred results { result: INT }
        traits { Pure }
        syntax: format("$lhs `,` $rhs attr-dict"),
    } for {
        /// The difference of two integers.
        op IntSub = "smt.int.sub";
        /// The Euclidean quotient of two integers.
        op IntDiv = "smt.int.div";
        /// The Euclidean remainder of two integers.
        op IntMod = "smt.int.mod";
    }

    /// Orders two integers.
    op IntCmp = "smt.int.cmp" {
        operands { lhs: INT, rhs: INT }
        attributes { pred: IntPredicate }
        inferred results { result: BOOLEAN }
        traits { Pure }
        syntax: format("$pred $lhs `,` $rhs attr-dict"),
    }

    /// The low bits of an integer.
    op Int2bv = "smt.int2bv" {
        operands { input: INT }
        results { result: BIT_VECTOR }
        traits { Pure }
        syntax: format("$input attr-dict `:` type($result)"),
    }

    /// The integer that a bit vector stands for.
    op Bv2int = "smt.bv2int" {
        operands { input: BIT_VECTOR }
        flags { is_signed }
        inferred results { result: INT }
        traits { Pure }
        syntax: format("$input (`signed` $is_signed^)? attr-dict `:` type($input)"),
    }

    /// A bit vector.
    op BvConstant = "smt.bv.constant" {
        attributes { value: Bits }
        inferred results { result: BIT_VECTOR }
        traits { ConstantLike, Pure }
        rules { same_type(&["value", "result"]) }
        implements { ResultNames::with(syntax::name_constant) }
        syntax: format("qualified($value) attr-dict"),
    }

    family {
        operands { input: BIT_VECTOR }
        inferred results { result: BIT_VECTOR }
        traits { Pure, SameOperandsAndResultType }
        syntax: format("$input attr-dict `:` type($result)"),
    } for {
        /// Negates in two's complement.
        op BvNeg = "smt.bv.neg";
        /// Flips every bit.
        op BvNot = "smt.bv.not";
    }

    family {
        operands { lhs: BIT_VECTOR, rhs: BIT_VECTOR }
        inferred results { result: BIT_VECTOR }
        traits { Pure, SameOperandsAndResultType }
        syntax: format("$lhs `,` $rhs attr-dict `:` type($result)"),
    } for {
        /// Adds, wrapping around.
        op BvAdd = "smt.bv.add";
        /// Multiplies, wrapping around.
        op BvMul = "smt.bv.mul";
        /// The unsigned quotient.
        op BvUdiv = "smt.bv.udiv";
        /// The signed quotient.
        op BvSdiv = "smt.bv.sdiv";
        /// The unsigned remainder.
        op BvUrem = "smt.bv.urem";
        /// The remainder with the sign of the dividend.
        op BvSrem = "smt.bv.srem";
        /// The remainder with the sign of the divisor.
        op BvSmod = "smt.bv.smod";
        /// Shifts left.
        op BvShl = "smt.bv.shl";
        /// Shifts right, filling with zeros.
        op BvLshr = "smt.bv.lshr";
        /// Shifts right, filling with the sign.
        op BvAshr = "smt.bv.ashr";
        /// The bits that are set in both.
        op BvAnd = "smt.bv.and";
        /// The bits that are set in either.
        op BvOr = "smt.bv.or";
        /// The bits that are set in just one.
        op BvXor = "smt.bv.xor";
    }

    /// Orders two bit vectors.
    op BvCmp = "smt.bv.cmp" {
        operands { lhs: BIT_VECTOR, rhs: BIT_VECTOR }
        attributes { pred: BitVectorPredicate }
        inferred results { result: BOOLEAN }
        traits { Pure, SameTypeOperands }
        syntax: format("$pred $lhs `,` $rhs attr-dict `:` type($lhs)"),
    }

    /// Joins two bit vectors, with the first as the high bits.
    op BvConcat = "smt.bv.concat" {
        operands { lhs: BIT_VECTOR, rhs: BIT_VECTOR }
        inferred results { result: BIT_VECTOR }
        traits { Pure }
        syntax: format("$lhs `,` $rhs attr-dict `:` type(operands)"),
        infer: verify::concatenated_type,
    }

    /// A run of bits.
    op BvExtract = "smt.bv.extract" {
        operands { input: BIT_VECTOR }
        attributes { low_bit as "lowBit": I32 }
        results { result: BIT_VECTOR }
        traits { Pure }
        syntax: format("$input `from` $lowBit attr-dict `:` functional-type($input, $result)"),
        verify: verify::extract,
    }

    /// Copies of a bit vector, joined.
    op BvRepeat = "smt.bv.repeat" {
        operands { input: BIT_VECTOR }
        results { result: BIT_VECTOR }
        traits { Pure }
        syntax: custom(syntax::parse_repeat, syntax::print_repeat),
        verify: verify::repeat,
    }
}
