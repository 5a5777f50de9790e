//! What the dialects' functions share.

use marlstone::ir::{__private::BuilderState, Traits};

use crate::{
    ir::{Location, Operation, Value, attribute::DenseI32ArrayAttribute, operation::OperationBuilder},
    store::Wrapper,
};

/// An operation of operands alone, whose result types follow from theirs.
#[inline]
pub(super) fn inferred<'c, const N: usize>(
    name: &str,
    operands: [Value<'c, '_>; N],
    location: Location<'c>,
) -> Operation<'c> {
    // Arithmetic takes the native builders' short way, with no state to fill in.
    let arithmetic = location.handle().store.edit(|scope, ir| {
        let definition = scope.context.operation_definition(name)?;
        definition.traits.contains(Traits::SameOperandsAndResultType).then(|| {
            let mut builder_state = BuilderState::new(definition, scope.get(location));
            for (field, operand) in operands.into_iter().enumerate() {
                builder_state.set_operand_field(field, &[scope.get(operand)]);
            }
            scope.lift(builder_state.build(ir))
        })
    });
    arithmetic.unwrap_or_else(|| OperationBuilder::new(name, location).add_operands(&operands).inferring())
}

impl<'c> OperationBuilder<'c> {
    #[track_caller]
    pub(crate) fn inferring(self) -> Operation<'c> {
        self.enable_result_type_inference().finish()
    }

    /// Appends operands group by group, and records the size of each.
    pub(super) fn segments(self, context: &'c crate::Context, groups: &[&[Value<'c, '_>]]) -> Self {
        let sizes = lengths(context, groups.iter().copied());
        groups.iter().fold(self, |builder, group| builder.add_operands(group)).with("operand_segment_sizes", sizes)
    }
}

pub(super) fn lengths<'c, 'a, T: 'a>(
    context: &'c crate::Context,
    groups: impl Iterator<Item = &'a [T]>,
) -> DenseI32ArrayAttribute<'c> {
    DenseI32ArrayAttribute::new(context, &groups.map(|group| group.len() as i32).collect::<Vec<_>>())
}

/// Functions of two operands, named as their operations are.
macro_rules! binary {
    ($dialect:literal: $($name:ident)*) => {$(
        #[doc = concat!("`", $dialect, ".", stringify!($name), "`")]
        pub fn $name<'c>(lhs: Value<'c, '_>, rhs: Value<'c, '_>, location: Location<'c>) -> Operation<'c> {
            crate::dialect::families::inferred(concat!($dialect, ".", stringify!($name)), [lhs, rhs], location)
        }
    )*};
}

/// Functions of one operand and a result type.
macro_rules! conversions {
    ($dialect:literal: $($name:ident)*) => { conversions! { $($name = concat!($dialect, ".", stringify!($name)),)* } };
    ($($name:ident = $operation:expr,)*) => {$(
        #[doc = concat!("`", $operation, "`")]
        pub fn $name<'c>(value: Value<'c, '_>, r#type: Type<'c>, location: Location<'c>) -> Operation<'c> {
            OperationBuilder::new($operation, location).add_operands(&[value]).add_results(&[r#type]).finish()
        }
    )*};
}

/// A function-defining operation's constructor.
macro_rules! function {
    ($operation:literal) => {
        #[doc = concat!("`", $operation, "`. With an empty region it is a declaration.")]
        pub fn func<'c>(
            _context: &'c Context,
            name: StringAttribute<'c>,
            r#type: TypeAttribute<'c>,
            region: Region<'c>,
            attributes: &[(Identifier<'c>, Attribute<'c>)],
            location: Location<'c>,
        ) -> Operation<'c> {
            OperationBuilder::new($operation, location)
                .with("sym_name", name)
                .with("function_type", r#type)
                .add_attributes(attributes)
                .add_regions([region])
                .finish()
        }
    };
}
