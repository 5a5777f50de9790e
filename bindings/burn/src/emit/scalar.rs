//! The body of a loop nest as ordinary Rust arithmetic: `x * 0.5 + y` emits an `arith.mulf` and an `arith.addf`.

use std::{cell::RefCell, ops};

use marlstone::{
    dialects::{
        arith::{self, FloatPredicate, IntegerPredicate},
        linalg, math, tensor,
    },
    ir::{Attribute, Builder, FloatAttribute, IntegerAttribute, Location, Value},
};

use super::{Element, Emitter, Number, Tensor};

type Build<'f> = &'f dyn for<'c> Fn(&mut Builder<'_, 'c>, Location<'c>) -> Value;

/// Hides the emitter's lifetimes, so that a [`Scalar`] has only its own.
pub(super) trait Sink {
    fn emit(&self, build: Build) -> Value;
}

impl Sink for RefCell<Emitter<'_, '_>> {
    fn emit(&self, build: Build) -> Value {
        let Emitter { builder, location } = &mut *self.borrow_mut();
        build(builder, *location)
    }
}

/// The block that scalars are computed in.
#[derive(Clone, Copy)]
pub(crate) struct Body<'s>(pub(super) &'s dyn Sink);

impl<'s> Body<'s> {
    fn emit(self, element: Element, build: Build) -> Scalar<'s> {
        Scalar { body: self, value: self.0.emit(build), element }
    }

    pub(crate) fn constant(self, element: Element, number: impl Into<Number>) -> Scalar<'s> {
        let number = number.into();
        self.emit(element, &|ir, at| arith::ConstantOperation::create(ir, attribute(at, element, number), at))
    }

    /// The counter of one of the loops.
    pub(crate) fn counter(self, axis: usize) -> Scalar<'s> {
        self.emit(Element::Index, &|ir, at| linalg::IndexOperation::builder(at).dim(axis as i64).build(ir).result(ir))
    }

    /// An element of any tensor. The back ends check that it is in range.
    pub(crate) fn load(self, source: Tensor, place: &[Scalar]) -> Scalar<'s> {
        let indices: Vec<Value> = place.iter().map(|index| index.to(Element::Index).value).collect();
        self.emit(source.element, &|ir, at| {
            tensor::ExtractOperation::builder(at).tensor(source.value).indices(&indices).build(ir).result(ir)
        })
    }

    /// The element where the loops are, but at `position` along one dimension.
    pub(crate) fn load_along(self, source: Tensor, axis: usize, position: Scalar<'s>) -> Scalar<'s> {
        let index = |other| if other == axis { position } else { self.counter(other) };
        self.load(source, &(0..source.rank()).map(index).collect::<Vec<_>>())
    }
}

pub(super) fn attribute(at: Location, element: Element, number: Number) -> Attribute {
    let ty = element.ty(at.context());
    match (element.is_float(), number) {
        (true, Number::Float(value)) => FloatAttribute::new(ty, value).into(),
        (true, Number::Integer(value)) => FloatAttribute::new(ty, value as f64).into(),
        (false, Number::Float(value)) => IntegerAttribute::new(ty, value as i64).into(),
        (false, Number::Integer(value)) => IntegerAttribute::new(ty, value).into(),
    }
}

/// One element.
#[derive(Clone, Copy)]
pub(crate) struct Scalar<'s> {
    pub(super) body: Body<'s>,
    pub(super) value: Value,
    pub(crate) element: Element,
}

/// A scalar, or a constant that becomes one of the same type as `other`.
pub(crate) trait Operand<'s>: Copy {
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

macro_rules! binary {
    ($lhs:expr, $operation:ty, $rhs:expr) => {
        $lhs.body.emit($lhs.element, &|ir, at| {
            <$operation>::builder(at).lhs($lhs.value).rhs($rhs.value).build(ir).result(ir)
        })
    };
}

/// Defines a function of two scalars by its operation on floats, on signed and on unsigned integers.
macro_rules! by_type {
    ($visibility:vis fn $name:ident($operand:ty) = $float:ident | $signed:ident | $unsigned:ident) => {
        $visibility fn $name(self, other: $operand) -> Scalar<'s> {
            let other = other.beside(self);
            match self.element {
                Element::Float(_) => binary!(self, arith::$float, other),
                element if element.is_unsigned() => binary!(self, arith::$unsigned, other),
                _ => binary!(self, arith::$signed, other),
            }
        }
    };
}

macro_rules! operators {
    ($($operator:ident::$name:ident = $float:ident | $signed:ident | $unsigned:ident;)*) => {$(
        impl<'s, T: Operand<'s>> ops::$operator<T> for Scalar<'s> {
            type Output = Self;
            by_type!(fn $name(T) = $float | $signed | $unsigned);
        }
    )*};
    ($($operator:ident::$name:ident = $integer:ident;)*) => {$(
        impl<'s, T: Operand<'s>> ops::$operator<T> for Scalar<'s> {
            type Output = Self;

            fn $name(self, other: T) -> Self {
                let other = other.beside(self);
                binary!(self, arith::$integer, other)
            }
        }
    )*};
}

operators! {
    Add::add = AddFOperation | AddIOperation | AddIOperation;
    Sub::sub = SubFOperation | SubIOperation | SubIOperation;
    Mul::mul = MulFOperation | MulIOperation | MulIOperation;
    Div::div = DivFOperation | DivSIOperation | DivUIOperation;
    Rem::rem = RemFOperation | RemSIOperation | RemUIOperation;
}

operators! {
    BitAnd::bitand = AndIOperation;
    BitOr::bitor = OrIOperation;
    BitXor::bitxor = XOrIOperation;
    Shl::shl = ShLIOperation;
}

impl<'s, T: Operand<'s>> ops::Shr<T> for Scalar<'s> {
    type Output = Self;

    fn shr(self, other: T) -> Self {
        let other = other.beside(self);
        match self.element.is_unsigned() {
            true => binary!(self, arith::ShRUIOperation, other),
            false => binary!(self, arith::ShRSIOperation, other),
        }
    }
}

impl ops::Not for Scalar<'_> {
    type Output = Self;

    fn not(self) -> Self {
        self ^ -1
    }
}

macro_rules! unary {
    ($scalar:expr, $operation:ty) => {
        $scalar
            .body
            .emit($scalar.element, &|ir, at| <$operation>::builder(at).operand($scalar.value).build(ir).result(ir))
    };
}

impl ops::Neg for Scalar<'_> {
    type Output = Self;

    fn neg(self) -> Self {
        if self.element.is_float() { unary!(self, arith::NegFOperation) } else { self.like(0) - self }
    }
}

macro_rules! functions {
    ($($name:ident = $operation:ident,)*) => {$(
        pub(crate) fn $name(self) -> Self {
            unary!(self, math::$operation)
        }
    )*};
}

macro_rules! comparisons {
    ($($name:ident = $float:ident | $signed:ident | $unsigned:ident,)*) => {$(
        pub(crate) fn $name(self, other: impl Operand<'s>) -> Self {
            let integer = if self.element.is_unsigned() { IntegerPredicate::$unsigned } else { IntegerPredicate::$signed };
            self.compare(FloatPredicate::$float, integer, other.beside(self))
        }
    )*};
}

macro_rules! conversion {
    ($scalar:expr, $operation:ident, $target:expr) => {
        $scalar.body.emit($target, &|ir, at| {
            arith::$operation::builder(at).r#in($scalar.value).out($target.ty(at.context())).build(ir).out(ir)
        })
    };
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
        eq = OrderedEqual | Equal | Equal,
        ne = UnorderedNotEqual | NotEqual | NotEqual,
        lt = OrderedLess | SignedLess | UnsignedLess,
        le = OrderedLessOrEqual | SignedLessOrEqual | UnsignedLessOrEqual,
        gt = OrderedGreater | SignedGreater | UnsignedGreater,
        ge = OrderedGreaterOrEqual | SignedGreaterOrEqual | UnsignedGreaterOrEqual,
    }

    // These two give NaN if either operand is.
    by_type!(pub(crate) fn min(impl Operand<'s>) = MinimumFOperation | MinSIOperation | MinUIOperation);
    by_type!(pub(crate) fn max(impl Operand<'s>) = MaximumFOperation | MaxSIOperation | MaxUIOperation);
    // These two pass over a NaN.
    by_type!(pub(crate) fn min_number(impl Operand<'s>) = MinNumFOperation | MinSIOperation | MinUIOperation);
    by_type!(pub(crate) fn max_number(impl Operand<'s>) = MaxNumFOperation | MaxSIOperation | MaxUIOperation);

    /// A constant of the same type.
    pub(crate) fn like(self, number: impl Into<Number>) -> Self {
        self.body.constant(self.element, number)
    }

    pub(crate) fn clamp(self, least: impl Operand<'s>, greatest: impl Operand<'s>) -> Self {
        self.max(least).min(greatest)
    }

    pub(crate) fn abs(self) -> Self {
        match self.element {
            Element::Float(_) => unary!(self, math::AbsFOperation),
            element if element.is_unsigned() => self,
            _ => unary!(self, math::AbsIOperation),
        }
    }

    pub(crate) fn recip(self) -> Self {
        self.like(1) / self
    }

    pub(crate) fn atan2(self, other: Self) -> Self {
        binary!(self, math::Atan2Operation, other)
    }

    pub(crate) fn powf(self, exponent: Self) -> Self {
        binary!(self, math::PowFOperation, exponent)
    }

    pub(crate) fn is_nan(self) -> Self {
        self.ne(self)
    }

    fn compare(self, float: FloatPredicate, integer: IntegerPredicate, other: Self) -> Self {
        let (lhs, rhs) = (self.value, other.value);
        self.body.emit(Element::BOOL, &|ir, at| match self.element.is_float() {
            true => arith::CmpFOperation::builder(at).predicate(float).lhs(lhs).rhs(rhs).build(ir).result(ir),
            false => arith::CmpIOperation::builder(at).predicate(integer).lhs(lhs).rhs(rhs).build(ir).result(ir),
        })
    }

    /// `then` where this holds, and else `otherwise`.
    pub(crate) fn select(self, then: impl Operand<'s>, otherwise: Self) -> Self {
        let then = then.beside(otherwise);
        self.body.emit(otherwise.element, &|ir, at| {
            let select = arith::SelectOperation::builder(at).condition(self.value);
            select.true_value(then.value).false_value(otherwise.value).build(ir).result(ir)
        })
    }

    /// The same bits as a signed integer.
    pub(crate) fn bits(self) -> Self {
        conversion!(self, BitcastOperation, Element::signed(self.element.bits()))
    }

    /// Converts as Rust's `as` does: integers wrap, and a float saturates an integer, with 0 for NaN.
    pub(crate) fn to(self, target: Element) -> Self {
        use Element::{Float, Index, Integer};
        let (is_unsigned, widening) = (self.element.is_unsigned(), target.bits().cmp(&self.element.bits()));
        match (self.element, target) {
            _ if self.element == target => self,
            (Float(_), Float(_)) if widening.is_gt() => conversion!(self, ExtFOperation, target),
            (Float(_), Float(_)) if widening.is_lt() => conversion!(self, TruncFOperation, target),
            (Float(_), Float(_)) => self.to(Element::F32).to(target),
            (Float(_), Index) | (Index, Float(_)) => self.to(Element::POSITION).to(target),
            (Float(_), Integer { .. }) => self.to(self.element.working()).saturate(target),
            (_, Float(_)) if is_unsigned => conversion!(self, UIToFPOperation, target),
            (_, Float(_)) => conversion!(self, SIToFPOperation, target),
            (_, Index) if is_unsigned => conversion!(self, IndexCastUIOperation, target),
            (_, Index) | (Index, _) => conversion!(self, IndexCastOperation, target),
            _ if widening.is_eq() => Self { element: target, ..self },
            _ if widening.is_lt() => conversion!(self, TruncIOperation, target),
            _ if is_unsigned => conversion!(self, ExtUIOperation, target),
            _ => conversion!(self, ExtSIOperation, target),
        }
    }

    /// arith leaves a conversion out of range undefined.
    fn saturate(self, target: Element) -> Self {
        let (least, greatest) = target.range();
        let inside = match target.is_unsigned() {
            true => conversion!(self, FPToUIOperation, target),
            false => conversion!(self, FPToSIOperation, target),
        };
        let low = self.le(least as f64).select(least as i64, self.is_nan().select(0, inside));
        self.ge((greatest + 1) as f64).select(greatest as i64, low)
    }
}
