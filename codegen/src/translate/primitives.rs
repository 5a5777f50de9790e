//! The elementwise operations of arith, index and math, by what they compute.

use std::sync::LazyLock;

use hashbrown::HashMap;
use marlstone_arith as arith;
use marlstone_index as index;
use marlstone_ir::OperationDefinition;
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
            arith::AddIOperation | index::AddOperation => I(Integer::Add);
            arith::SubIOperation | index::SubOperation => I(Integer::Subtract);
            arith::MulIOperation | index::MulOperation => I(Integer::Multiply);
            arith::AndIOperation | index::AndOperation => I(Integer::And);
            arith::OrIOperation | index::OrOperation => I(Integer::Or);
            arith::XOrIOperation | index::XOrOperation => I(Integer::Xor);
            arith::MinSIOperation | index::MinSOperation => I(Integer::Minimum(true));
            arith::MinUIOperation | index::MinUOperation => I(Integer::Minimum(false));
            arith::MaxSIOperation | index::MaxSOperation => I(Integer::Maximum(true));
            arith::MaxUIOperation | index::MaxUOperation => I(Integer::Maximum(false));
            arith::ShLIOperation | index::ShlOperation => I(Integer::ShiftLeft);
            arith::ShRSIOperation | index::ShrSOperation => I(Integer::ShiftRight(true));
            arith::ShRUIOperation | index::ShrUOperation => I(Integer::ShiftRight(false));
            arith::DivSIOperation | index::DivSOperation => I(Integer::Divide(true));
            arith::DivUIOperation | index::DivUOperation => I(Integer::Divide(false));
            arith::CeilDivSIOperation | index::CeilDivSOperation => I(Integer::DivideUp(true));
            arith::CeilDivUIOperation | index::CeilDivUOperation => I(Integer::DivideUp(false));
            arith::FloorDivSIOperation | index::FloorDivSOperation => I(Integer::DivideDown);
            arith::RemSIOperation | index::RemSOperation => I(Integer::Remainder(true));
            arith::RemUIOperation | index::RemUOperation => I(Integer::Remainder(false));
            arith::AddUIExtendedOperation => I(Integer::Add), I(Integer::Carry);
            arith::MulSIExtendedOperation => I(Integer::Multiply), I(Integer::MultiplyHigh(true));
            arith::MulUIExtendedOperation => I(Integer::Multiply), I(Integer::MultiplyHigh(false));
            math::AbsIOperation => I(Integer::Absolute);
            math::IPowIOperation => I(Integer::Power);
            math::CountLeadingZerosOperation => I(Integer::LeadingZeros);
            math::CountTrailingZerosOperation => I(Integer::TrailingZeros);
            math::CtPopOperation => I(Integer::CountOnes);

            arith::ExtSIOperation | arith::SIToFPOperation | arith::FPToSIOperation | arith::IndexCastOperation
                | index::CastSOperation => Convert(true);
            arith::ExtUIOperation | arith::UIToFPOperation | arith::FPToUIOperation | arith::IndexCastUIOperation
                | index::CastUOperation | arith::TruncIOperation | arith::ExtFOperation | arith::TruncFOperation
                => Convert(false);
            arith::BitcastOperation => Bitcast;

            arith::AddFOperation => F(Float::Add);
            arith::SubFOperation => F(Float::Subtract);
            arith::MulFOperation => F(Float::Multiply);
            arith::DivFOperation => F(Float::Divide);
            arith::RemFOperation => F(Float::Library("fmod"));
            arith::NegFOperation => F(Float::Negate);
            arith::MinimumFOperation => F(Float::Minimum);
            arith::MaximumFOperation => F(Float::Maximum);
            arith::MinNumFOperation => F(Float::MinimumNumber);
            arith::MaxNumFOperation => F(Float::MaximumNumber);
            math::AbsFOperation => F(Float::Absolute);
            math::FmaOperation => F(Float::FusedMultiplyAdd);
            math::CopySignOperation => F(Float::CopySign);
            math::ClampFOperation => F(Float::Clamp);
            math::SqrtOperation => F(Float::SquareRoot);
            math::RsqrtOperation => F(Float::InverseSquareRoot);
            math::CeilOperation => F(Float::Ceil);
            math::FloorOperation => F(Float::Floor);
            math::TruncOperation => F(Float::Truncate);
            math::RoundEvenOperation => F(Float::RoundEven);
            math::IsFiniteOperation => F(Float::IsFinite);
            math::IsInfOperation => F(Float::IsInfinite);
            math::IsNaNOperation => F(Float::IsNan);
            math::IsNormalOperation => F(Float::IsNormal);
            math::FPowIOperation => F(Float::IntegerPower);
            math::AcosOperation => F(Float::Library("acos"));
            math::AcoshOperation => F(Float::Library("acosh"));
            math::AsinOperation => F(Float::Library("asin"));
            math::AsinhOperation => F(Float::Library("asinh"));
            math::AtanOperation => F(Float::Library("atan"));
            math::Atan2Operation => F(Float::Library("atan2"));
            math::AtanhOperation => F(Float::Library("atanh"));
            math::CbrtOperation => F(Float::Library("cbrt"));
            math::CosOperation => F(Float::Library("cos"));
            math::CoshOperation => F(Float::Library("cosh"));
            math::ErfOperation => F(Float::Library("erf"));
            math::ErfcOperation => F(Float::Library("erfc"));
            math::ExpOperation => F(Float::Library("exp"));
            math::Exp2Operation => F(Float::Library("exp2"));
            math::ExpM1Operation => F(Float::Library("expm1"));
            math::LogOperation => F(Float::Library("log"));
            math::Log10Operation => F(Float::Library("log10"));
            math::Log1pOperation => F(Float::Library("log1p"));
            math::Log2Operation => F(Float::Library("log2"));
            math::PowFOperation => F(Float::Library("pow"));
            math::RoundOperation => F(Float::Library("round"));
            math::SinOperation => F(Float::Library("sin"));
            math::SinhOperation => F(Float::Library("sinh"));
            math::TanOperation => F(Float::Library("tan"));
            math::TanhOperation => F(Float::Library("tanh"));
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
        })
    }
}
