//! A lowering to `arith`, by dialect conversion.

use marlstone::{
    dialects::{arith, func},
    ir::{
        IntegerAttribute, Result,
        conversion::{Conversion, ConversionTarget, Converted, TypeConverter},
        pass::Pass,
        rewrite::prelude::*,
    },
};

use crate::dialect::{ConstantOperation, ConvertOperation, FixedType, MulOperation, NegOperation};

pub static LOWER_TOY: Pass = Pass::new("lower-toy", "Turn fixed-point numbers into integers", lower);

fn lower(root: Operation, ir: &mut Arena) -> Result<()> {
    let mut types = TypeConverter::new();
    types.add(|ty| ty.is::<FixedType>().then(|| Type::i64(ty.context())));
    let mut target = ConversionTarget::new();
    target.illegal_dialect("toy").otherwise(|operation, ir| types.is_legal(operation, ir));

    let mut conversion = Conversion::new(&target, &types);
    conversion.add(constant).add(multiply).add(negate).add(convert);
    conversion.add_retyping::<func::FuncOperation>().add_retyping::<func::CallOperation>();
    conversion.add_retyping::<func::ReturnOperation>().apply_fully(root, ir)
}

fn fraction(value: Value, ir: &Arena) -> Option<i64> {
    Some(value.ty(ir).cast::<FixedType>()?.fraction())
}

fn number<'c>(value: i64, location: Location<'c>, rewriter: &mut Rewriter<'_, 'c>) -> Value {
    arith::ConstantOperation::create(rewriter, IntegerAttribute::new(Type::i64(location.context()), value), location)
}

fn constant(constant: ConstantOperation, _: &[Value], rewriter: &mut Rewriter) -> Option<Converted> {
    let ratio = constant.value(rewriter);
    let scaled = i128::from(ratio.numerator()) << fraction(constant.result(rewriter), rewriter)?;
    let bits = i64::try_from(scaled.div_euclid(ratio.denominator().into())).ok()?;
    Some(Converted::Replaced(vec![number(bits, constant.location(rewriter), rewriter)]))
}

fn multiply(multiply: MulOperation, operands: &[Value], rewriter: &mut Rewriter) -> Option<Converted> {
    let location = multiply.location(rewriter);
    let shift = number(fraction(multiply.result(rewriter), rewriter)?, location, rewriter);
    let product = arith::MulIOperation::builder(location).lhs(operands[0]).rhs(operands[1]).build(rewriter);
    let scaled = arith::ShRSIOperation::builder(location).lhs(product.result(rewriter)).rhs(shift).build(rewriter);
    Converted::by(scaled, rewriter)
}

fn negate(negate: NegOperation, operands: &[Value], rewriter: &mut Rewriter) -> Option<Converted> {
    let location = negate.location(rewriter);
    let zero = number(0, location, rewriter);
    Converted::by(arith::SubIOperation::builder(location).lhs(zero).rhs(operands[0]).build(rewriter), rewriter)
}

fn convert(convert: ConvertOperation, operands: &[Value], rewriter: &mut Rewriter) -> Option<Converted> {
    let (location, gained) = (convert.location(rewriter), fraction(convert.result(rewriter), rewriter));
    let shift = number(gained.or(fraction(convert.input(rewriter), rewriter))?, location, rewriter);
    let shifted: Operation = match gained {
        Some(_) => arith::ShLIOperation::builder(location).lhs(operands[0]).rhs(shift).build(rewriter).into(),
        None => arith::ShRSIOperation::builder(location).lhs(operands[0]).rhs(shift).build(rewriter).into(),
    };
    Converted::by(shifted, rewriter)
}
