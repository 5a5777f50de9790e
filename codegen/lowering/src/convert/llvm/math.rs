//! The math dialect's operations that LLVM has intrinsics for.

use marlstone_ir::{BoolAttribute, IntegerAttribute, OperationView, Type, Value, rewrite::require};
use marlstone_llvm as llvm;
use marlstone_math as math;

use super::{Llvm, Lowered, Rules, arithmetic::renamed, types};

/// Sets of the classes that `llvm.intr.is.fpclass` tests for.
const NAN: i64 = 0b11;
const FINITE: i64 = 0b1_1111_1000;

pub(super) fn add(rules: &mut Rules) {
    renamed! { rules.add_floats;
        math::AbsFOperation => llvm::FAbsOperation,
        math::AcosOperation => llvm::ACosOperation,
        math::AsinOperation => llvm::ASinOperation,
        math::AtanOperation => llvm::ATanOperation,
        math::Atan2Operation => llvm::ATan2Operation,
        math::CeilOperation => llvm::FCeilOperation,
        math::CopySignOperation => llvm::CopySignOperation,
        math::CosOperation => llvm::CosOperation,
        math::CoshOperation => llvm::CoshOperation,
        math::ExpOperation => llvm::ExpOperation,
        math::Exp2Operation => llvm::Exp2Operation,
        math::FloorOperation => llvm::FFloorOperation,
        math::FmaOperation => llvm::FMAOperation,
        math::FPowIOperation => llvm::PowIOperation,
        math::LogOperation => llvm::LogOperation,
        math::Log10Operation => llvm::Log10Operation,
        math::Log2Operation => llvm::Log2Operation,
        math::PowFOperation => llvm::PowOperation,
        math::RoundOperation => llvm::RoundOperation,
        math::RoundEvenOperation => llvm::RoundEvenOperation,
        math::SinOperation => llvm::SinOperation,
        math::SinhOperation => llvm::SinhOperation,
        math::SqrtOperation => llvm::SqrtOperation,
        math::TanOperation => llvm::TanOperation,
        math::TanhOperation => llvm::TanhOperation,
        math::TruncOperation => llvm::FTruncOperation,
    }
    renamed! { rules.add_elementwise; math::CtPopOperation => llvm::CtPopOperation, }
    rules.add_elementwise(|e, _: math::AbsIOperation, it| total::<llvm::AbsOperation>(e, it, "is_int_min_poison"));
    rules.add_elementwise(|e, _: math::CountLeadingZerosOperation, it| {
        total::<llvm::CountLeadingZerosOperation>(e, it, "is_zero_poison")
    });
    rules.add_elementwise(|e, _: math::CountTrailingZerosOperation, it| {
        total::<llvm::CountTrailingZerosOperation>(e, it, "is_zero_poison")
    });
    rules.add_floats(|e, _: math::IsNaNOperation, it| is_among(e, it, NAN));
    rules.add_floats(|e, _: math::IsFiniteOperation, it| is_among(e, it, FINITE));
    rules.add_floats(|e, _: math::ExpM1Operation, operands| {
        let ty = e.row_type();
        let (one, power) = (e.number(ty, 1), e.like_source::<llvm::ExpOperation>(operands, ty));
        Some(vec![e.like_source::<llvm::FSubOperation>(&[power, one], ty)])
    });
    rules.add_floats(|e, _: math::Log1pOperation, operands| {
        require(!e.options.keeps_log1p)?;
        let (ty, one) = (e.row_type(), e.number(e.row_type(), 1));
        let sum = e.like_source::<llvm::FAddOperation>(&[one, operands[0]], ty);
        Some(vec![e.like_source::<llvm::LogOperation>(&[sum], ty)])
    });
    rules.add_floats(|e, _: math::RsqrtOperation, operands| {
        let ty = e.row_type();
        let (one, root) = (e.number(ty, 1), e.like_source::<llvm::SqrtOperation>(operands, ty));
        Some(vec![e.like_source::<llvm::FDivOperation>(&[one, root], ty)])
    });
    rules.add_floats(|e, _: math::SincosOperation, operands| {
        let both = e.like_source::<llvm::SincosOperation>(operands, types::structure(e.context(), &[e.row_type(); 2]));
        Some(e.fields(both, 2))
    });
}

/// An intrinsic, with the flag off that would make it poison for one input.
fn total<V: OperationView>(e: &mut Llvm, operands: &[Value], flag: &str) -> Lowered {
    let (ty, off) = (e.row_type(), BoolAttribute::new(e.context(), false));
    Some(e.with::<V>(operands, &[ty], &[(flag, off.into())]).results(e).to_vec())
}

fn is_among(e: &mut Llvm, operands: &[Value], classes: i64) -> Lowered {
    let (ty, classes) = (e.row_type(), IntegerAttribute::new(Type::i32(e.context()), classes));
    Some(e.with::<llvm::IsFPClassOperation>(operands, &[ty], &[("bit", classes.into())]).results(e).to_vec())
}
