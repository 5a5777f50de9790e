//! Arithmetic on `index`.

use super::arith::CmpiPredicate;
use crate::{
    Context,
    ir::{Attribute, Location, Operation, Type, Value, attribute::IntegerAttribute, operation::OperationBuilder},
};

/// `index.constant`
pub fn constant<'c>(_context: &'c Context, value: IntegerAttribute<'c>, location: Location<'c>) -> Operation<'c> {
    OperationBuilder::new("index.constant", location).with("value", value).inferring()
}

/// `index.cmp`
pub fn cmp<'c>(
    context: &'c Context,
    predicate: CmpiPredicate,
    lhs: Value<'c, '_>,
    rhs: Value<'c, '_>,
    location: Location<'c>,
) -> Operation<'c> {
    let predicate = format!("#index<cmp_predicate {predicate:?}>").to_lowercase();
    OperationBuilder::new("index.cmp", location)
        .with("pred", Attribute::parse(context, &predicate).expect("the index dialect is registered"))
        .add_operands(&[lhs, rhs])
        .inferring()
}

binary! {
    "index": add and ceildivs ceildivu divs divu floordivs maxs maxu mins minu mul or rems remu shl shrs shru sub xor
}

conversions! { "index": casts castu }
