//! The dialect's enumerations, and the kinds of attribute that only it uses.

use marlstone_ir::kinds::{DenseElements, I64Array};
use marlstone_ir::{DenseElementsAttribute, Type, enumeration, kind};

enumeration! {
    /// What `linalg.elementwise` computes.
    #[non_exhaustive]
    pub enum ElementwiseKind: attribute("linalg.elementwise_kind") {
        Exp as "exp",
        Log as "log",
        Abs as "abs",
        Ceil as "ceil",
        Floor as "floor",
        NegF as "negf",
        Reciprocal as "reciprocal",
        Round as "round",
        Sqrt as "sqrt",
        Rsqrt as "rsqrt",
        Square as "square",
        Tanh as "tanh",
        Erf as "erf",
        Add as "add",
        Sub as "sub",
        Mul as "mul",
        Div as "div",
        DivUnsigned as "div_unsigned",
        MaxSigned as "max_signed",
        MinSigned as "min_signed",
        MaxUnsigned as "max_unsigned",
        MinUnsigned as "min_unsigned",
        PowF as "powf",
        Select as "select",
    }

    /// How an integer is read when it is converted to the output's element type.
    #[non_exhaustive]
    pub enum TypeFunction: attribute("linalg.type_fn") { CastSigned as "cast_signed", CastUnsigned as "cast_unsigned" }

    /// A function of one scalar.
    #[non_exhaustive]
    pub enum UnaryFunction: attribute("linalg.unary_fn") {
        Exp as "exp",
        Log as "log",
        Abs as "abs",
        Ceil as "ceil",
        Floor as "floor",
        NegF as "negf",
        Reciprocal as "reciprocal",
        Round as "round",
        Sqrt as "sqrt",
        Rsqrt as "rsqrt",
        Square as "square",
        Tanh as "tanh",
        Erf as "erf",
    }

    /// A function of two scalars.
    #[non_exhaustive]
    pub enum BinaryFunction: attribute("linalg.binary_fn") {
        Add as "add",
        Sub as "sub",
        Mul as "mul",
        Div as "div",
        DivUnsigned as "div_unsigned",
        MaxSigned as "max_signed",
        MinSigned as "min_signed",
        MaxUnsigned as "max_unsigned",
        MinUnsigned as "min_unsigned",
        PowF as "powf",
    }

    /// A function of three scalars.
    #[non_exhaustive]
    pub enum TernaryFunction: attribute("linalg.ternary_fn") { Select as "select" }

    /// A Winograd algorithm `F(m, r)`, which gives `m` outputs at a time for a filter of `r` taps.
    #[non_exhaustive]
    pub enum WinogradSize: integer(32) { F2x3 as "F_2_3", F4x3 as "F_4_3", F2x5 as "F_2_5" }
}

impl ElementwiseKind {
    /// How many inputs it takes.
    pub fn arity(self) -> usize {
        match self {
            Self::Select => 3,
            _ if self as u64 >= Self::Add as u64 => 2,
            _ => 1,
        }
    }
}

impl WinogradSize {
    /// `m` and `r`.
    pub fn outputs_and_taps(self) -> (i64, i64) {
        match self {
            Self::F2x3 => (2, 3),
            Self::F4x3 => (4, 3),
            Self::F2x5 => (2, 5),
        }
    }
}

kind! {
    /// The strides or dilations of a window with one dimension.
    pub Steps1: DenseElements = "a `dense<..>` of one `i64`", |steps| has_steps(steps, 1);
    /// Likewise with two dimensions.
    pub Steps2: DenseElements = "a `dense<..>` of two `i64`", |steps| has_steps(steps, 2);
    /// Likewise with three.
    pub Steps3: DenseElements = "a `dense<..>` of three `i64`", |steps| has_steps(steps, 3);
    /// Dimensions in order, with none repeated.
    pub RisingDimensions: I64Array = "an `array<i64>` in rising order", |list| list.is_sorted_by(|a, b| a < b);
}

fn has_steps(steps: DenseElementsAttribute, count: i64) -> bool {
    steps.element_type() == Type::i64(steps.context()) && steps.ty().shape() == Some(&[count])
}
