//! The type, the attribute and the operations.

// A dialect is usually a library, whose users call the accessors that this example leaves unused.
#![allow(dead_code)]

use marlstone::{
    ir::{Arena, Result, ensure, pass::Passes},
    parser::{OperationParser, OperationPrinter, prelude::*},
};

use crate::{lower, simplify};

types! {
    /// A number of 64 bits, of which `fraction` lie after the point.
    type Fixed = "toy.fixed" {
        parameters { fraction: I64 }
        syntax: format("`<` $fraction `>`"),
        verify: verify_fixed,
    }
}

attributes! {
    /// An exact quotient.
    attribute Ratio = "toy.ratio" {
        parameters { numerator: I64, denominator: Positive<I64> }
        syntax: format("`<` $numerator `over` $denominator `>`"),
    }
}

const FIXED: TypeConstraint = satisfying("a fixed-point type", |ty| ty.is::<FixedType>());

operations! {
    group toy_operations;

    /// The greatest fixed-point number that does not exceed a ratio.
    op Constant = "toy.constant" {
        attributes { value: Qualified<Ratio> }
        results { result: FIXED }
        traits { ConstantLike, Pure }
        syntax: format("$value attr-dict `as` type($result)"),
    }

    /// Multiplies, rounding down.
    op Mul = "toy.mul" {
        operands { lhs: FIXED, rhs: FIXED }
        inferred results { result: FIXED }
        traits { Pure, Commutative, SameOperandsAndResultType }
        syntax: format("$lhs `,` $rhs attr-dict `:` type($result)"),
    }

    /// Changes the sign.
    op Neg = "toy.neg" {
        operands { operand: FIXED }
        inferred results { result: FIXED }
        traits { Pure, Involution, SameOperandsAndResultType }
        syntax: format("$operand attr-dict `:` type($result)"),
    }

    /// Turns an integer into a fixed-point number, or back by rounding down.
    op Convert = "toy.convert" {
        operands { input: one_of(&[FIXED, I64]) }
        results { result: one_of(&[FIXED, I64]) }
        traits { Pure }
        syntax: custom(parse_convert, print_convert),
        verify: verify_convert,
    }
}

dialect! {
    /// Fixed-point arithmetic.
    Toy = "toy" {
        operations { toy_operations }
        types { FixedType }
        attributes { RatioAttribute }
        implements { Passes(&[&lower::LOWER_TOY]) }
        attaches { simplify::FOLDS, simplify::PATTERNS }
    }
}

fn verify_fixed(ty: FixedType) -> Result<()> {
    ensure!((0..=32).contains(&ty.fraction()), "the fraction has 0 to 32 bits, not {}", ty.fraction());
    Ok(())
}

fn verify_convert(convert: ConvertOperation, ir: &Arena) -> Result<()> {
    let (from, to) = (convert.input(ir).ty(ir), convert.result(ir).ty(ir));
    ensure!(from.is::<FixedType>() != to.is::<FixedType>(), "needs an integer on exactly one side");
    Ok(())
}

/// `%input : type into type`
fn parse_convert(parser: &mut OperationParser) -> Result<()> {
    let input = parser.parse_operand()?;
    parser.parse_attributes()?;
    let from = parser.parse_colon_type()?;
    parser.expect_keyword("into")?;
    let to = parser.parse_type()?;
    parser.add_result(to);
    parser.add_operands(&[input], &[from])
}

fn print_convert(convert: ConvertOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    printer.text(" ");
    printer.value(convert.input(ir));
    printer.attributes_except(convert, &[]);
    printer.text(" : ");
    printer.types_of(convert.operands(ir));
    printer.text(" into ");
    printer.types_of(convert.results(ir));
}
