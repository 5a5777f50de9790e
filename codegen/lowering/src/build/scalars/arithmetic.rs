//! The operators, functions and comparisons of scalars.

use std::ops;

use marlstone_arith::{self as arith, FloatPredicate, IntegerPredicate};
use marlstone_ir::OperationView;
use marlstone_math as math;

use super::{Element, Number, Scalar};

/// A scalar, or a constant that takes the type of the scalar that it meets.
pub trait Operand<'s>: Copy {
    /// It as a scalar of the type of `other`.
    fn beside(self, other: Scalar<'s>) -> Scalar<'s>;
}

impl<'s> Operand<'s> for Scalar<'s> {
    fn beside(self, _: Self) -> Self {
        self
    }
}

macro_rules! constant_operands {
    ($($ty:ty),*) => {$(
        impl<'s> Operand<'s> for $ty {
            fn beside(self, other: Scalar<'s>) -> Scalar<'s> {
                other.like(self)
            }
        }
    )*};
}

constant_operands!(f64, i64, Number);

/// Each operator with its operation on floats, on signed and on unsigned integers.
macro_rules! operators {
    ($($operator:ident::$name:ident = $float:ident | $signed:ident | $unsigned:ident;)*) => {$(
        impl<'s, T: Operand<'s>> ops::$operator<T> for Scalar<'s> {
            type Output = Self;

            fn $name(self, other: T) -> Self {
                self.by_type::<arith::$float, arith::$signed, arith::$unsigned>(other)
            }
        }
    )*};
    ($($operator:ident::$name:ident = $signed:ident | $unsigned:ident;)*) => {
        operators! { $($operator::$name = $signed | $signed | $unsigned;)* }
    };
}

operators! {
    Add::add = AddFOperation | AddIOperation | AddIOperation;
    Sub::sub = SubFOperation | SubIOperation | SubIOperation;
    Mul::mul = MulFOperation | MulIOperation | MulIOperation;
    Div::div = DivFOperation | DivSIOperation | DivUIOperation;
    Rem::rem = RemFOperation | RemSIOperation | RemUIOperation;
}

// The verifier refuses these on floats.
operators! {
    BitAnd::bitand = AndIOperation | AndIOperation;
    BitOr::bitor = OrIOperation | OrIOperation;
    BitXor::bitxor = XOrIOperation | XOrIOperation;
    Shl::shl = ShLIOperation | ShLIOperation;
    Shr::shr = ShRSIOperation | ShRUIOperation;
}

impl ops::Not for Scalar<'_> {
    type Output = Self;

    fn not(self) -> Self {
        self ^ -1
    }
}

impl ops::Neg for Scalar<'_> {
    type Output = Self;

    fn neg(self) -> Self {
        if self.element.is_float() { self.unary::<arith::NegFOperation>() } else { self.like(0) - self }
    }
}

macro_rules! functions {
    ($($name:ident = $operation:ident,)*) => {$(
        #[doc = concat!("A [`", stringify!($operation), "`](math::", stringify!($operation), ") of a float.")]
        #[must_use]
        pub fn $name(self) -> Self {
            self.unary::<math::$operation>()
        }
    )*};
}

macro_rules! comparisons {
    ($($name:ident $symbol:literal = $float:ident | $signed:ident | $unsigned:ident,)*) => {$(
        #[doc = concat!("`", $symbol, "`, as a truth. NaNs compare as they do in Rust.")]
        #[must_use]
        pub fn $name(self, other: impl Operand<'s>) -> Self {
            let integer =
                if self.element.is_unsigned() { IntegerPredicate::$unsigned } else { IntegerPredicate::$signed };
            self.compare(FloatPredicate::$float, integer, other.beside(self))
        }
    )*};
}

impl<'s> Scalar<'s> {
    functions! {
        acos = AcosOperation, acosh = AcoshOperation, asin = AsinOperation, asinh = AsinhOperation,
        atan = AtanOperation, atanh = AtanhOperation, cos = CosOperation, cosh = CoshOperation,
        sin = SinOperation, sinh = SinhOperation, tan = TanOperation, tanh = TanhOperation,
        erf = ErfOperation, exp = ExpOperation, log = LogOperation, log1p = Log1pOperation, sqrt = SqrtOperation,
        ceil = CeilOperation, floor = FloorOperation, round_even = RoundEvenOperation, trunc = TruncOperation,
    }

    comparisons! {
        eq "==" = OrderedEqual | Equal | Equal,
        ne "!=" = UnorderedNotEqual | NotEqual | NotEqual,
        lt "<" = OrderedLess | SignedLess | UnsignedLess,
        le "<=" = OrderedLessOrEqual | SignedLessOrEqual | UnsignedLessOrEqual,
        gt ">" = OrderedGreater | SignedGreater | UnsignedGreater,
        ge ">=" = OrderedGreaterOrEqual | SignedGreaterOrEqual | UnsignedGreaterOrEqual,
    }

    /// Any operation with one operand, and a result of the same type.
    #[must_use]
    pub fn unary<V: OperationView>(self) -> Self {
        self.body.emit(self.element, &|e| e.apply::<V>(&[self.value]))
    }

    /// Any operation with two operands and a result of one type.
    #[must_use]
    pub fn binary<V: OperationView>(self, other: impl Operand<'s>) -> Self {
        let other = other.beside(self);
        self.body.emit(self.element, &|e| e.apply::<V>(&[self.value, other.value]))
    }

    fn by_type<Float: OperationView, Signed: OperationView, Unsigned: OperationView>(
        self,
        other: impl Operand<'s>,
    ) -> Self {
        match self.element {
            Element::Float(_) => self.binary::<Float>(other),
            element if element.is_unsigned() => self.binary::<Unsigned>(other),
            _ => self.binary::<Signed>(other),
        }
    }

    /// A constant of the same type.
    #[must_use]
    pub fn like(self, number: impl Into<Number>) -> Self {
        self.body.constant(self.element, number)
    }

    /// The lesser, or NaN if either is.
    #[must_use]
    pub fn min(self, other: impl Operand<'s>) -> Self {
        self.by_type::<arith::MinimumFOperation, arith::MinSIOperation, arith::MinUIOperation>(other)
    }

    /// The greater, or NaN if either is.
    #[must_use]
    pub fn max(self, other: impl Operand<'s>) -> Self {
        self.by_type::<arith::MaximumFOperation, arith::MaxSIOperation, arith::MaxUIOperation>(other)
    }

    /// The lesser, passing over a NaN.
    #[must_use]
    pub fn min_number(self, other: impl Operand<'s>) -> Self {
        self.by_type::<arith::MinNumFOperation, arith::MinSIOperation, arith::MinUIOperation>(other)
    }

    /// The greater, passing over a NaN.
    #[must_use]
    pub fn max_number(self, other: impl Operand<'s>) -> Self {
        self.by_type::<arith::MaxNumFOperation, arith::MaxSIOperation, arith::MaxUIOperation>(other)
    }

    /// The nearest number between two bounds. A NaN stays.
    #[must_use]
    pub fn clamp(self, least: impl Operand<'s>, greatest: impl Operand<'s>) -> Self {
        self.max(least).min(greatest)
    }

    /// The magnitude.
    #[must_use]
    pub fn abs(self) -> Self {
        match self.element {
            Element::Float(_) => self.unary::<math::AbsFOperation>(),
            element if element.is_unsigned() => self,
            _ => self.unary::<math::AbsIOperation>(),
        }
    }

    /// One divided by it.
    #[must_use]
    pub fn recip(self) -> Self {
        self.like(1) / self
    }

    /// The angle of the point (`other`, `self`).
    #[must_use]
    pub fn atan2(self, other: Self) -> Self {
        self.binary::<math::Atan2Operation>(other)
    }

    /// A float to the power of another.
    #[must_use]
    pub fn powf(self, exponent: Self) -> Self {
        self.binary::<math::PowFOperation>(exponent)
    }

    /// Whether it is a NaN.
    #[must_use]
    pub fn is_nan(self) -> Self {
        self.ne(self)
    }

    fn compare(self, float: FloatPredicate, integer: IntegerPredicate, other: Self) -> Self {
        self.body.emit(Element::BOOL, &|e| {
            if !self.element.is_float() {
                return e.compare(integer, self.value, other.value);
            }
            let comparison = arith::CmpFOperation::builder(e.location).predicate(float);
            comparison.lhs(self.value).rhs(other.value).build(e).result(e)
        })
    }

    /// `then` where this truth holds, and else `otherwise`.
    #[must_use]
    pub fn select(self, then: impl Operand<'s>, otherwise: Self) -> Self {
        let operands = [self.value, then.beside(otherwise).value, otherwise.value];
        self.body.emit(otherwise.element, &|e| e.apply::<arith::SelectOperation>(&operands))
    }
}
