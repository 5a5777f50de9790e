//! What the declarations cannot say.

mod arithmetic;
mod composite;
mod control;
mod group;
mod image;
mod memory;
mod structure;

use marlstone_ir::{Arena, IntegerAttribute, Operation, Result, Type, Value};

pub(crate) use self::{arithmetic::*, composite::*, control::*, group::*, image::*, memory::*, structure::*};
use crate::{ConstantOperation, ReferenceOfOperation};

/// The types of an operation's first operand and first result.
fn input_and_output<'c>(operation: Operation, ir: &Arena<'c>) -> (Type<'c>, Type<'c>) {
    (operation.operands(ir)[0].ty(ir), operation.results(ir)[0].ty(ir))
}

/// A value's type as the view that its constraint has already established.
fn type_as<'c, V: TryFrom<Type<'c>, Error = marlstone_ir::CastError>>(value: Value, ir: &Arena<'c>) -> Result<V> {
    Ok(V::try_from(value.ty(ir))?)
}

/// The integer that a `spirv.Constant` gives.
fn constant_integer(value: Value, ir: &Arena) -> Option<i64> {
    value.defined_by::<ConstantOperation>(ir)?.value(ir).cast().map(IntegerAttribute::to_i64)
}

/// Whether a value is a constant, or the value of a specialization constant.
fn is_constant(value: Value, ir: &Arena) -> bool {
    value.defined_by::<ConstantOperation>(ir).is_some() || value.defined_by::<ReferenceOfOperation>(ir).is_some()
}
