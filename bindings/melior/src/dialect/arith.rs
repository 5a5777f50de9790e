//! Arithmetic on integers and floats.

use super::families::inferred;
use crate::{
    Context,
    ir::{
        Attribute, Location, Operation, Type, TypeLike, Value, ValueLike, attribute::IntegerAttribute,
        operation::OperationBuilder, r#type::IntegerType,
    },
};

macro_rules! comparison {
    ($(#[$doc:meta])* $function:ident, $name:ident { $($case:ident $meaning:literal,)* }) => {
        #[doc = concat!("The test that [`", stringify!($function), "`] makes.")]
        #[derive(Debug, Clone, Copy, Hash, PartialEq, Eq)]
        #[repr(i64)]
        pub enum $name {
            $(#[doc = $meaning] $case,)*
        }

        $(#[$doc])*
        pub fn $function<'c>(
            context: &'c Context,
            predicate: $name,
            lhs: Value<'c, '_>,
            rhs: Value<'c, '_>,
            location: Location<'c>,
        ) -> Operation<'c> {
            OperationBuilder::new(concat!("arith.", stringify!($function)), location)
                .with("predicate", IntegerAttribute::new(IntegerType::new(context, 64).into(), predicate as i64))
                .add_operands(&[lhs, rhs])
                .inferring()
        }
    };
}

comparison! {
    /// `arith.cmpf`
    cmpf, CmpfPredicate {
        False "Never.",
        Oeq "Equal, and neither is NaN.",
        Ogt "Greater, and neither is NaN.",
        Oge "Greater or equal, and neither is NaN.",
        Olt "Less, and neither is NaN.",
        Ole "Less or equal, and neither is NaN.",
        One "Unequal, and neither is NaN.",
        Ord "Neither is NaN.",
        Ueq "Equal, or one is NaN.",
        Ugt "Greater, or one is NaN.",
        Uge "Greater or equal, or one is NaN.",
        Ult "Less, or one is NaN.",
        Ule "Less or equal, or one is NaN.",
        Une "Unequal, or one is NaN.",
        Uno "One is NaN.",
        True "Always.",
    }
}

comparison! {
    /// `arith.cmpi`
    cmpi, CmpiPredicate {
        Eq "Equal.",
        Ne "Unequal.",
        Slt "Less, as signed numbers.",
        Sle "Less or equal, as signed numbers.",
        Sgt "Greater, as signed numbers.",
        Sge "Greater or equal, as signed numbers.",
        Ult "Less, as unsigned numbers.",
        Ule "Less or equal, as unsigned numbers.",
        Ugt "Greater, as unsigned numbers.",
        Uge "Greater or equal, as unsigned numbers.",
    }
}

/// `arith.constant`, of the attribute's type.
pub fn constant<'c>(_context: &'c Context, value: Attribute<'c>, location: Location<'c>) -> Operation<'c> {
    OperationBuilder::new("arith.constant", location).with("value", value).inferring()
}

/// `arith.select`
pub fn select<'c>(
    condition: Value<'c, '_>,
    true_value: Value<'c, '_>,
    false_value: Value<'c, '_>,
    location: Location<'c>,
) -> Operation<'c> {
    OperationBuilder::new("arith.select", location)
        .add_operands(&[condition, true_value, false_value])
        .add_results(&[true_value.r#type()])
        .finish()
}

/// `arith.addui_extended`
pub fn addui_extended<'c>(lhs: Value<'c, '_>, rhs: Value<'c, '_>, location: Location<'c>) -> Operation<'c> {
    let sum = lhs.r#type();
    let carry = sum.to_raw().with(|it, ty| it.lift(ty.with_element_type(marlstone::ir::Type::i1(it.context))));
    OperationBuilder::new("arith.addui_extended", location)
        .add_operands(&[lhs, rhs])
        .add_results(&[sum, carry])
        .finish()
}

/// `arith.negf`
pub fn negf<'c>(value: Value<'c, '_>, location: Location<'c>) -> Operation<'c> {
    inferred("arith.negf", [value], location)
}

binary! {
    "arith": addf addi andi ceildivsi ceildivui divf divsi divui floordivsi maxnumf maxsi maxui minimumf
    minsi minui mulf muli mulsi_extended mului_extended ori remf remsi remui shli shrsi shrui subf subi xori
}

conversions! { "arith": bitcast extf extsi extui fptosi fptoui index_cast index_castui sitofp truncf trunci uitofp }
