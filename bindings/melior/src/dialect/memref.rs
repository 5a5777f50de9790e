//! Buffers, their elements and views of them.

use super::families::inferred;
use crate::{
    Context,
    ir::{
        Attribute, Location, Operation, Value,
        attribute::{DenseI64ArrayAttribute, FlatSymbolRefAttribute, IntegerAttribute, StringAttribute, TypeAttribute},
        operation::OperationBuilder,
        r#type::MemRefType,
    },
};

macro_rules! allocations {
    ($($name:ident)*) => {$(
        #[doc = concat!("`memref.", stringify!($name), "`")]
        pub fn $name<'c>(
            context: &'c Context,
            r#type: MemRefType<'c>,
            dynamic_sizes: &[Value<'c, '_>],
            symbols: &[Value<'c, '_>],
            alignment: Option<IntegerAttribute<'c>>,
            location: Location<'c>,
        ) -> Operation<'c> {
            OperationBuilder::new(concat!("memref.", stringify!($name)), location)
                .segments(context, &[dynamic_sizes, symbols])
                .with_optional("alignment", alignment)
                .add_results(&[r#type.into()])
                .finish()
        }
    )*};
}

allocations!(alloc alloca);

/// `memref.realloc`
pub fn realloc<'c>(
    _context: &'c Context,
    value: Value<'c, '_>,
    size: Option<Value<'c, '_>>,
    r#type: MemRefType<'c>,
    alignment: Option<IntegerAttribute<'c>>,
    location: Location<'c>,
) -> Operation<'c> {
    OperationBuilder::new("memref.realloc", location)
        .add_operands(&[value])
        .add_operands(size.as_slice())
        .with_optional("alignment", alignment)
        .add_results(&[r#type.into()])
        .finish()
}

/// `memref.dealloc`
pub fn dealloc<'c>(value: Value<'c, '_>, location: Location<'c>) -> Operation<'c> {
    OperationBuilder::new("memref.dealloc", location).add_operands(&[value]).finish()
}

/// `memref.cast`
pub fn cast<'c>(value: Value<'c, '_>, r#type: MemRefType<'c>, location: Location<'c>) -> Operation<'c> {
    OperationBuilder::new("memref.cast", location).add_operands(&[value]).add_results(&[r#type.into()]).finish()
}

/// `memref.dim`
pub fn dim<'c>(value: Value<'c, '_>, index: Value<'c, '_>, location: Location<'c>) -> Operation<'c> {
    inferred("memref.dim", [value, index], location)
}

/// `memref.rank`
pub fn rank<'c>(value: Value<'c, '_>, location: Location<'c>) -> Operation<'c> {
    inferred("memref.rank", [value], location)
}

/// `memref.load`
pub fn load<'c>(memref: Value<'c, '_>, indices: &[Value<'c, '_>], location: Location<'c>) -> Operation<'c> {
    OperationBuilder::new("memref.load", location).add_operands(&[memref]).add_operands(indices).inferring()
}

/// `memref.store`
pub fn store<'c>(
    value: Value<'c, '_>,
    memref: Value<'c, '_>,
    indices: &[Value<'c, '_>],
    location: Location<'c>,
) -> Operation<'c> {
    OperationBuilder::new("memref.store", location).add_operands(&[value, memref]).add_operands(indices).finish()
}

/// `memref.global`. Without a value it is uninitialized.
#[allow(clippy::too_many_arguments)]
pub fn global<'c>(
    context: &'c Context,
    name: &str,
    visibility: Option<&str>,
    r#type: MemRefType<'c>,
    value: Option<Attribute<'c>>,
    constant: bool,
    alignment: Option<IntegerAttribute<'c>>,
    location: Location<'c>,
) -> Operation<'c> {
    let unit = Attribute::unit(context);
    OperationBuilder::new("memref.global", location)
        .with("sym_name", StringAttribute::new(context, name))
        .with_optional("sym_visibility", visibility.map(|visibility| StringAttribute::new(context, visibility)))
        .with("type", TypeAttribute::new(r#type.into()))
        .with("initial_value", value.unwrap_or(unit))
        .with_optional("constant", constant.then_some(unit))
        .with_optional("alignment", alignment)
        .finish()
}

/// `memref.get_global`
pub fn get_global<'c>(
    context: &'c Context,
    name: &str,
    r#type: MemRefType<'c>,
    location: Location<'c>,
) -> Operation<'c> {
    OperationBuilder::new("memref.get_global", location)
        .with("name", FlatSymbolRefAttribute::new(context, name))
        .add_results(&[r#type.into()])
        .finish()
}

/// `memref.view`. As melior's does, it carries a needless `operand_segment_sizes`, which shows in its text.
pub fn view<'c>(
    context: &'c Context,
    source: Value<'c, '_>,
    byte_shift: Value<'c, '_>,
    sizes: &[Value<'c, '_>],
    result_type: MemRefType<'c>,
    location: Location<'c>,
) -> Operation<'c> {
    OperationBuilder::new("memref.view", location)
        .segments(context, &[&[source], &[byte_shift], sizes])
        .add_results(&[result_type.into()])
        .finish()
}

/// `memref.subview`. Each `i64::MIN` in a static list takes the next value of the matching dynamic one.
#[allow(clippy::too_many_arguments)]
pub fn subview<'c>(
    context: &'c Context,
    source: Value<'c, '_>,
    offsets: &[Value<'c, '_>],
    sizes: &[Value<'c, '_>],
    strides: &[Value<'c, '_>],
    static_offsets: &[i64],
    static_sizes: &[i64],
    static_strides: &[i64],
    result_type: MemRefType<'c>,
    location: Location<'c>,
) -> Operation<'c> {
    OperationBuilder::new("memref.subview", location)
        .segments(context, &[&[source], offsets, sizes, strides])
        .with("static_offsets", DenseI64ArrayAttribute::new(context, static_offsets))
        .with("static_sizes", DenseI64ArrayAttribute::new(context, static_sizes))
        .with("static_strides", DenseI64ArrayAttribute::new(context, static_strides))
        .add_results(&[result_type.into()])
        .finish()
}
