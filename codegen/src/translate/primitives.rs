//! The elementwise operations of arith, index, math and llvm, by what they compute.

use std::sync::LazyLock;

use hashbrown::HashMap;
use marlstone_arith as arith;
use marlstone_index as index;
use marlstone_ir::OperationDefinition;
use marlstone_llvm as llvm;
use marlstone_math as math;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Primitive {
    Integer(Integer),
    Float(Float),
    /// By value; the flag says whether an integer side is signed.
    Convert(bool),
    Bitcast,
}

/// A flag says whether the operands are signed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Integer {
    Add,
    Subtract,
    Multiply,
    And,
    Or,
    Xor,
    Absolute,
    Minimum(bool),
    Maximum(bool),
    Compare(arith::IntegerPredicate),
    ShiftLeft,
    ShiftRight(bool),
    Divide(bool),
    DivideUp(bool),
    DivideDown,
    Remainder(bool),
    MultiplyHigh(bool),
    Carry,
    Power,
    LeadingZeros,
    TrailingZeros,
    CountOnes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Float {
    Add,
    Subtract,
    Multiply,
    Divide,
    /// Rounded once or twice, whichever is faster.
    MultiplyAdd,
    FusedMultiplyAdd,
    Negate,
    Absolute,
    CopySign,
    Minimum,
    Maximum,
    MinimumNumber,
    MaximumNumber,
    Clamp,
    Compare(arith::FloatPredicate),
    SquareRoot,
    InverseSquareRoot,
    Ceil,
    Floor,
    Truncate,
    RoundEven,
    IsFinite,
    IsInfinite,
    IsNan,
    IsNormal,
    IntegerPower,
    /// A function of C's math library, by its name for doubles.
    Library(&'static str),
}

macro_rules! table {
    ($($($module:ident::$view:ident)|+ => $($primitive:expr),+;)*) => {
        HashMap::from_iter([$({
            let primitives: &'static [Primitive] = &[$($primitive),+];
            vec![$(($module::$view::definition(), primitives)),+]
        }),*].into_iter().flatten())
    };
}

/// One primitive for each result. Comparisons are missing, since they depend on an attribute.
pub(super) fn primitives_of(definition: &'static OperationDefinition) -> Option<&'static [Primitive]> {
    use Primitive::{Bitcast, Convert, Float as F, Integer as I};
    static TABLE: LazyLock<HashMap<&OperationDefinition, &[Primitive]>> = LazyLock::new(|| {
        table! {
            arith::AddIOperation | index::AddOperation | llvm::AddOperation => I(Integer::Add);
            arith::SubIOperation | index::SubOperation | llvm::SubOperation => I(Integer::Subtract);
            arith::MulIOperation | index::MulOperation | llvm::MulOperation => I(Integer::Multiply);
            arith::AndIOperation | index::AndOperation | llvm::AndOperation => I(Integer::And);
            arith::OrIOperation | index::OrOperation | llvm::OrOperation => I(Integer::Or);
            arith::XOrIOperation | index::XOrOperation | llvm::XOrOperation => I(Integer::Xor);
            arith::MinSIOperation | index::MinSOperation | llvm::SMinOperation => I(Integer::Minimum(true));
            arith::MinUIOperation | index::MinUOperation | llvm::UMinOperation => I(Integer::Minimum(false));
            arith::MaxSIOperation | index::MaxSOperation | llvm::SMaxOperation => I(Integer::Maximum(true));
            arith::MaxUIOperation | index::MaxUOperation | llvm::UMaxOperation => I(Integer::Maximum(false));
            arith::ShLIOperation | index::ShlOperation | llvm::ShlOperation => I(Integer::ShiftLeft);
            arith::ShRSIOperation | index::ShrSOperation | llvm::AShrOperation => I(Integer::ShiftRight(true));
            arith::ShRUIOperation | index::ShrUOperation | llvm::LShrOperation => I(Integer::ShiftRight(false));
            arith::DivSIOperation | index::DivSOperation | llvm::SDivOperation => I(Integer::Divide(true));
            arith::DivUIOperation | index::DivUOperation | llvm::UDivOperation => I(Integer::Divide(false));
            arith::CeilDivSIOperation | index::CeilDivSOperation => I(Integer::DivideUp(true));
            arith::CeilDivUIOperation | index::CeilDivUOperation => I(Integer::DivideUp(false));
            arith::FloorDivSIOperation | index::FloorDivSOperation => I(Integer::DivideDown);
            arith::RemSIOperation | index::RemSOperation | llvm::SRemOperation => I(Integer::Remainder(true));
            arith::RemUIOperation | index::RemUOperation | llvm::URemOperation => I(Integer::Remainder(false));
            arith::AddUIExtendedOperation => I(Integer::Add), I(Integer::Carry);
            arith::MulSIExtendedOperation => I(Integer::Multiply), I(Integer::MultiplyHigh(true));
            arith::MulUIExtendedOperation => I(Integer::Multiply), I(Integer::MultiplyHigh(false));
            math::AbsIOperation | llvm::AbsOperation => I(Integer::Absolute);
            math::IPowIOperation => I(Integer::Power);
            math::CountLeadingZerosOperation | llvm::CountLeadingZerosOperation => I(Integer::LeadingZeros);
            math::CountTrailingZerosOperation | llvm::CountTrailingZerosOperation => I(Integer::TrailingZeros);
            math::CtPopOperation | llvm::CtPopOperation => I(Integer::CountOnes);

            arith::ExtSIOperation | arith::SIToFPOperation | arith::FPToSIOperation | arith::IndexCastOperation
                | index::CastSOperation | llvm::SExtOperation | llvm::SIToFPOperation | llvm::FPToSIOperation
                => Convert(true);
            arith::ExtUIOperation | arith::UIToFPOperation | arith::FPToUIOperation | arith::IndexCastUIOperation
                | index::CastUOperation | arith::TruncIOperation | arith::ExtFOperation | arith::TruncFOperation
                | llvm::ZExtOperation | llvm::UIToFPOperation | llvm::FPToUIOperation | llvm::TruncOperation
                | llvm::FPExtOperation | llvm::FPTruncOperation | llvm::PtrToIntOperation | llvm::IntToPtrOperation
                => Convert(false);
            arith::BitcastOperation => Bitcast;

            arith::AddFOperation | llvm::FAddOperation => F(Float::Add);
            arith::SubFOperation | llvm::FSubOperation => F(Float::Subtract);
            arith::MulFOperation | llvm::FMulOperation => F(Float::Multiply);
            arith::DivFOperation | llvm::FDivOperation => F(Float::Divide);
            arith::RemFOperation | llvm::FRemOperation => F(Float::Library("fmod"));
            arith::NegFOperation | llvm::FNegOperation => F(Float::Negate);
            arith::MinimumFOperation | llvm::MinimumOperation => F(Float::Minimum);
            arith::MaximumFOperation | llvm::MaximumOperation => F(Float::Maximum);
            arith::MinNumFOperation | llvm::MinNumOperation => F(Float::MinimumNumber);
            arith::MaxNumFOperation | llvm::MaxNumOperation => F(Float::MaximumNumber);
            math::AbsFOperation | llvm::FAbsOperation => F(Float::Absolute);
            math::FmaOperation | llvm::FMAOperation => F(Float::FusedMultiplyAdd);
            llvm::FMulAddOperation => F(Float::MultiplyAdd);
            math::CopySignOperation | llvm::CopySignOperation => F(Float::CopySign);
            math::ClampFOperation => F(Float::Clamp);
            math::SqrtOperation | llvm::SqrtOperation => F(Float::SquareRoot);
            math::RsqrtOperation => F(Float::InverseSquareRoot);
            math::CeilOperation | llvm::FCeilOperation => F(Float::Ceil);
            math::FloorOperation | llvm::FFloorOperation => F(Float::Floor);
            math::TruncOperation | llvm::FTruncOperation => F(Float::Truncate);
            math::RoundEvenOperation | llvm::RoundEvenOperation | llvm::RintOperation | llvm::NearbyintOperation => F(Float::RoundEven);
            math::IsFiniteOperation => F(Float::IsFinite);
            math::IsInfOperation => F(Float::IsInfinite);
            math::IsNaNOperation => F(Float::IsNan);
            math::IsNormalOperation => F(Float::IsNormal);
            math::FPowIOperation | llvm::PowIOperation => F(Float::IntegerPower);
            math::AcosOperation | llvm::ACosOperation => F(Float::Library("acos"));
            math::AcoshOperation => F(Float::Library("acosh"));
            math::AsinOperation | llvm::ASinOperation => F(Float::Library("asin"));
            math::AsinhOperation => F(Float::Library("asinh"));
            math::AtanOperation | llvm::ATanOperation => F(Float::Library("atan"));
            math::Atan2Operation | llvm::ATan2Operation => F(Float::Library("atan2"));
            math::AtanhOperation => F(Float::Library("atanh"));
            math::CbrtOperation => F(Float::Library("cbrt"));
            math::CosOperation | llvm::CosOperation => F(Float::Library("cos"));
            math::CoshOperation | llvm::CoshOperation => F(Float::Library("cosh"));
            math::ErfOperation => F(Float::Library("erf"));
            math::ErfcOperation => F(Float::Library("erfc"));
            math::ExpOperation | llvm::ExpOperation => F(Float::Library("exp"));
            math::Exp2Operation | llvm::Exp2Operation => F(Float::Library("exp2"));
            math::ExpM1Operation => F(Float::Library("expm1"));
            math::LogOperation | llvm::LogOperation => F(Float::Library("log"));
            math::Log10Operation | llvm::Log10Operation => F(Float::Library("log10"));
            math::Log1pOperation => F(Float::Library("log1p"));
            math::Log2Operation | llvm::Log2Operation => F(Float::Library("log2"));
            math::PowFOperation | llvm::PowOperation => F(Float::Library("pow"));
            math::RoundOperation | llvm::RoundOperation => F(Float::Library("round"));
            math::SinOperation | llvm::SinOperation => F(Float::Library("sin"));
            math::SinhOperation | llvm::SinhOperation => F(Float::Library("sinh"));
            math::TanOperation | llvm::TanOperation => F(Float::Library("tan"));
            math::TanhOperation | llvm::TanhOperation => F(Float::Library("tanh"));
            math::SincosOperation => F(Float::Library("sin")), F(Float::Library("cos"));
        }
    });
    TABLE.get(definition).copied()
}

impl Primitive {
    /// What an atomic update computes; `None` for an assignment.
    pub(super) fn of_atomic(kind: arith::AtomicRmwKind) -> Option<Self> {
        use arith::AtomicRmwKind as Kind;
        Some(match kind {
            Kind::Assign => return None,
            Kind::AddF => Self::Float(Float::Add),
            Kind::MulF => Self::Float(Float::Multiply),
            Kind::MaximumF => Self::Float(Float::Maximum),
            Kind::MinimumF => Self::Float(Float::Minimum),
            Kind::MaxNumF => Self::Float(Float::MaximumNumber),
            Kind::MinNumF => Self::Float(Float::MinimumNumber),
            Kind::AddI => Self::Integer(Integer::Add),
            Kind::MulI => Self::Integer(Integer::Multiply),
            Kind::AndI => Self::Integer(Integer::And),
            Kind::OrI => Self::Integer(Integer::Or),
            Kind::XOrI => Self::Integer(Integer::Xor),
            Kind::MaxS | Kind::MaxU => Self::Integer(Integer::Maximum(kind == Kind::MaxS)),
            Kind::MinS | Kind::MinU => Self::Integer(Integer::Minimum(kind == Kind::MinS)),
            _ => unreachable!("`{kind}` has no primitive"),
        })
    }
}
