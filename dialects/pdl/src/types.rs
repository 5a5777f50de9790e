//! The handles, which stand for pieces of the IR that a pattern works on.

use marlstone_ir::display::Printer;
use marlstone_ir::{Result, Type, ensure};
use marlstone_parser::{Delimiter, ParseLists, Parser, prelude::*};

types! {
    /// Stands for an attribute.
    type AttributeHandle = "pdl.attribute" {}

    /// Stands for an operation.
    type OperationHandle = "pdl.operation" {}

    /// Stands for a type.
    type TypeHandle = "pdl.type" {}

    /// Stands for a value.
    type ValueHandle = "pdl.value" {}

    /// Stands for a list of attributes, operations, types or values.
    type RangeHandle = "pdl.range" {
        parameters { element_type: AnyType }
        syntax: custom(parse_range, print_range),
        verify: verify_range,
    }
}

/// Accepts `!pdl.attribute`.
pub const ATTRIBUTE: TypeConstraint = exactly("!pdl.attribute", |context| *AttributeHandleType::new(context));
/// Accepts `!pdl.operation`.
pub const OPERATION: TypeConstraint = exactly("!pdl.operation", |context| *OperationHandleType::new(context));
/// Accepts `!pdl.type`.
pub const TYPE: TypeConstraint = exactly("!pdl.type", |context| *TypeHandleType::new(context));
/// Accepts `!pdl.value`.
pub const VALUE: TypeConstraint = exactly("!pdl.value", |context| *ValueHandleType::new(context));
/// Accepts `!pdl.range<operation>`.
pub const OPERATIONS: TypeConstraint =
    exactly("!pdl.range<operation>", |context| range_of(*OperationHandleType::new(context)));
/// Accepts `!pdl.range<type>`.
pub const TYPES: TypeConstraint = exactly("!pdl.range<type>", |context| range_of(*TypeHandleType::new(context)));
/// Accepts `!pdl.range<value>`.
pub const VALUES: TypeConstraint = exactly("!pdl.range<value>", |context| range_of(*ValueHandleType::new(context)));
/// Accepts a handle to one type or to a list of them.
pub const TYPE_OR_TYPES: TypeConstraint = one_of(&[TYPE, TYPES]);
/// Accepts a handle to one value or to a list of them.
pub const VALUE_OR_VALUES: TypeConstraint = one_of(&[VALUE, VALUES]);
/// Accepts every `!pdl.range`.
pub const ANY_RANGE: TypeConstraint = satisfying("a !pdl.range", |ty| ty.is::<RangeHandleType>());
/// Accepts every type of this dialect.
pub const ANY_HANDLE: TypeConstraint = one_of(&[SINGLE_HANDLE, ANY_RANGE]);
const SINGLE_HANDLE: TypeConstraint = one_of(&[ATTRIBUTE, OPERATION, TYPE, VALUE]);

/// The range whose elements have the given type.
pub fn range_of(element: Type<'_>) -> Type<'_> {
    *RangeHandleType::new(element.context(), element)
}

/// The element of a range. Any other type is its own element.
pub fn element_or_self(ty: Type<'_>) -> Type<'_> {
    ty.cast::<RangeHandleType>().map_or(ty, |range| range.element_type())
}

fn parse_range<'c>(parser: &mut Parser<'_, 'c>) -> Result<RangeHandleType<'c>> {
    let context = parser.context();
    parser.enclosed(Delimiter::Angle, |parser| {
        let offset = parser.offset();
        let element = match parser.parse_keyword()? {
            "attribute" => *AttributeHandleType::new(context),
            "operation" => *OperationHandleType::new(context),
            "type" => *TypeHandleType::new(context),
            "value" => *ValueHandleType::new(context),
            other => return Err(parser.error_at(offset, format_args!("a range cannot hold `{other}`"))),
        };
        Ok(RangeHandleType::new(context, element))
    })
}

fn print_range<'c>(printer: &mut Printer<'c>, range: RangeHandleType<'c>) {
    let element = range.element_type().to_string();
    printer.display(format_args!("<{}>", element.trim_start_matches("!pdl.")));
}

fn verify_range(range: RangeHandleType) -> Result<()> {
    ensure!(SINGLE_HANDLE.accepts(range.element_type()), "a range cannot hold {}", range.element_type());
    Ok(())
}
