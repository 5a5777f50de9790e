//! Attributes.

mod containers;
mod dense_elements;
mod scalars;

use std::{
    hash::{Hash, Hasher},
    marker::PhantomData,
};

pub use containers::{
    ArrayAttribute, DenseI32ArrayAttribute, DenseI64ArrayAttribute, DictionaryAttribute, StridedLayoutAttribute,
};
pub use dense_elements::DenseElementsAttribute;
use marlstone::{ir, parser};
pub use scalars::{
    BoolAttribute, FlatSymbolRefAttribute, FloatAttribute, IntegerAttribute, StringAttribute, TypeAttribute,
};

use super::{
    Type,
    r#type::{TypeId, id::Identity},
};
use crate::{
    Context, ContextRef,
    raw::MlirAttribute,
    store::{Scope, Wrapper},
};

/// Constant data.
#[derive(Clone, Copy)]
pub struct Attribute<'c>(MlirAttribute, PhantomData<&'c Context>);

wrapper!(Attribute<'c>: ir::AttributeId);
display!(Attribute<'_> => |this| this.view(|_, attribute| attribute.to_string()));
debug!(Attribute<'_> => "" "");

impl<'c> Attribute<'c> {
    /// Reads an attribute. The context's handlers are told what is wrong with the text.
    pub fn parse(context: &'c Context, source: &str) -> Option<Self> {
        context.0.report(context.0.with(|scope| Ok(scope.lift(parser::parse_attribute(scope.context, source)?))))
    }

    /// `unit`
    pub fn unit(context: &'c Context) -> Self {
        context.0.with(|scope| scope.lift(ir::Attribute::unit(scope.context)))
    }

    raw_methods!(MlirAttribute: from_option_raw);

    fn view<T>(self, work: impl for<'n> FnOnce(Scope<'n>, ir::Attribute<'n>) -> T) -> T {
        self.0.with(work)
    }
}

impl Hash for Attribute<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<'c> AttributeLike<'c> for Attribute<'c> {
    fn to_raw(&self) -> MlirAttribute {
        self.0
    }
}

/// What every form of attribute offers.
pub trait AttributeLike<'c> {
    /// Its [stand-in handle](crate::raw).
    fn to_raw(&self) -> MlirAttribute;

    /// Its context.
    fn context(&self) -> ContextRef<'c> {
        ContextRef::of(self.to_raw().store)
    }

    /// Its type, or `none` if it has no type.
    fn r#type(&self) -> Type<'c> {
        self.to_raw().with(|scope, attribute| scope.lift(attribute.ty().unwrap_or(ir::Type::none(scope.context))))
    }

    /// What it shares with the attributes that differ from it only in their parameters.
    fn type_id(&self) -> TypeId<'c> {
        self.to_raw().with(|_, attribute| Identity::of_attribute(attribute))
    }

    /// Writes it to standard error.
    fn dump(&self) {
        eprintln!("{}", Attribute::wrap(self.to_raw()));
    }

    predicates! { |attribute|
        is_affine_map "an affine map",
        is_array "an array of attributes",
        is_bool "`true` or `false`",
        is_dense_bool_array "an `array<i1>`",
        is_dense_elements "a `dense<..>`",
        is_dense_f32_array "an `array<f32>`",
        is_dense_f64_array "an `array<f64>`",
        is_dense_fp_elements "a `dense<..>` of floats",
        is_dense_i16_array "an `array<i16>`",
        is_dense_i32_array "an `array<i32>`",
        is_dense_i64_array "an `array<i64>`",
        is_dense_i8_array "an `array<i8>`",
        is_dense_int_elements "a `dense<..>` of integers",
        is_dictionary "a dictionary",
        is_elements "the elements of a shaped type, in any form",
        is_flat_symbol_ref "a symbol reference with one name",
        is_float "a float",
        is_integer "an integer",
        is_integer_set "an affine set",
        is_opaque "of a dialect that the context lacks",
        is_sparse_elements "a `sparse<..>`",
        is_sparse_tensor_encoding_attr "a `#sparse_tensor.encoding`"
            => attribute.cast::<ir::DialectAttribute>().is_some_and(|it| it.definition().name == "sparse_tensor.encoding"),
        is_strided_layout "a `strided<..>`",
        is_string "a string",
        is_symbol_ref "a symbol reference",
        is_type "a type",
        is_unit "`unit`",
    }
}

/// The native view that a wrapper promises.
fn view<'n, V: TryFrom<ir::Attribute<'n>>>(attribute: ir::Attribute<'n>) -> V {
    attribute.cast().unwrap_or_else(|| panic!("this method does not apply to the attribute {attribute}"))
}

macro_rules! narrow_attributes {
    ($($(#[$doc:meta])* $name:ident if $test:ident, $noun:literal;)*) => {
        subtypes! {
            Attribute: AttributeLike, crate::raw::MlirAttribute, AttributeExpected; $($(#[$doc])* $name if $test, $noun;)*
        }
        debug!($($name<'_>),* => "" "");
    };
}

use narrow_attributes;
