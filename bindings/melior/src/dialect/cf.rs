//! Branches between blocks.

use super::families::lengths;
use crate::{
    Context, Error,
    ir::{
        Attribute, Block, Location, Operation, Type, Value,
        attribute::{DenseElementsAttribute, IntegerAttribute, StringAttribute},
        operation::OperationBuilder,
        r#type::RankedTensorType,
    },
};

/// `cf.assert`
pub fn assert<'c>(
    context: &'c Context,
    argument: Value<'c, '_>,
    message: &str,
    location: Location<'c>,
) -> Operation<'c> {
    OperationBuilder::new("cf.assert", location)
        .add_operands(&[argument])
        .with("msg", StringAttribute::new(context, message))
        .finish()
}

/// `cf.br`
pub fn br<'c>(successor: &Block<'c>, destination_operands: &[Value<'c, '_>], location: Location<'c>) -> Operation<'c> {
    OperationBuilder::new("cf.br", location).add_operands(destination_operands).add_successors(&[successor]).finish()
}

/// `cf.cond_br`
pub fn cond_br<'c>(
    context: &'c Context,
    condition: Value<'c, '_>,
    true_successor: &Block<'c>,
    false_successor: &Block<'c>,
    true_successor_operands: &[Value<'c, '_>],
    false_successor_operands: &[Value<'c, '_>],
    location: Location<'c>,
) -> Operation<'c> {
    OperationBuilder::new("cf.cond_br", location)
        .segments(context, &[&[condition], true_successor_operands, false_successor_operands])
        .add_successors(&[true_successor, false_successor])
        .finish()
}

/// `cf.switch`, with a destination for each case value.
pub fn switch<'c>(
    context: &'c Context,
    case_values: &[i64],
    flag: Value<'c, '_>,
    flag_type: Type<'c>,
    default_destination: (&Block<'c>, &[Value<'c, '_>]),
    case_destinations: &[(&Block<'c>, &[Value<'c, '_>])],
    location: Location<'c>,
) -> Result<Operation<'c>, Error> {
    let values: Vec<Attribute> = case_values.iter().map(|&it| IntegerAttribute::new(flag_type, it).into()).collect();
    let values =
        DenseElementsAttribute::new(RankedTensorType::new(&[values.len() as u64], flag_type, None).into(), &values)?;
    let (blocks, operands): (Vec<_>, Vec<_>) = case_destinations.iter().copied().unzip();
    OperationBuilder::new("cf.switch", location)
        .segments(context, &[&[flag], default_destination.1, &operands.concat()])
        .add_successors(&[default_destination.0])
        .add_successors(&blocks)
        .with("case_values", values)
        .with("case_operand_segments", lengths(context, operands.into_iter()))
        .build()
}
