//! Types.

pub mod id;
mod like;
mod plain;
mod shaped;

use std::{
    hash::{Hash, Hasher},
    marker::PhantomData,
};

pub use id::TypeId;
pub use like::TypeLike;
use marlstone::{
    ir::{self, FloatFormat, VectorType},
    parser,
};
pub use plain::{FunctionType, IntegerType, TupleType};
pub use shaped::{DimSize, MemRefType, RankedTensorType, ShapedTypeLike};

use super::Location;
use crate::{
    Context,
    raw::MlirType,
    store::{Scope, Wrapper},
};

/// The type of a value.
#[derive(Clone, Copy)]
pub struct Type<'c>(MlirType, PhantomData<&'c Context>);

wrapper!(Type<'c>: ir::TypeId);
display!(Type<'_> => |this| this.0.with(|_, ty| ty.to_string()));
debug!(Type<'_> => "Type(" ")");

impl Hash for Type<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<'c> TypeLike<'c> for Type<'c> {
    fn to_raw(&self) -> MlirType {
        self.0
    }
}

macro_rules! floats {
    ($($name:ident $format:ident $text:literal,)*) => {$(
        #[doc = concat!("`", $text, "`")]
        pub fn $name(context: &'c Context) -> Self {
            context.0.with(|scope| scope.lift(ir::Type::float(scope.context, FloatFormat::$format)))
        }
    )*};
}

impl<'c> Type<'c> {
    /// Reads a type. The context's handlers are told what is wrong with the text.
    pub fn parse(context: &'c Context, source: &str) -> Option<Self> {
        context.0.report(context.0.with(|scope| Ok(scope.lift(parser::parse_type(scope.context, source)?))))
    }

    floats! {
        bfloat16 BF16 "bf16",
        float16 F16 "f16",
        float32 F32 "f32",
        float64 F64 "f64",
        float4_e2m1fn F4E2M1FN "f4E2M1FN",
        float6_e2m3fn F6E2M3FN "f6E2M3FN",
        float6_e3m2fn F6E3M2FN "f6E3M2FN",
        float8_e3m4 F8E3M4 "f8E3M4",
        float8_e4m3 F8E4M3 "f8E4M3",
        float8_e4m3b11fnuz F8E4M3B11FNUZ "f8E4M3B11FNUZ",
        float8_e4m3fn F8E4M3FN "f8E4M3FN",
        float8_e4m3fnuz F8E4M3FNUZ "f8E4M3FNUZ",
        float8_e5m2 F8E5M2 "f8E5M2",
        float8_e5m2fnuz F8E5M2FNUZ "f8E5M2FNUZ",
        float8_e8m0fnu F8E8M0FNU "f8E8M0FNU",
    }

    /// A float type's number of bits. It panics on any other type.
    pub fn float_width(&self) -> u32 {
        self.view(|_, ty| view::<ir::FloatType>(ty).width())
    }

    /// `index`
    pub fn index(context: &'c Context) -> Self {
        context.0.with(|scope| scope.lift(ir::Type::index(scope.context)))
    }

    /// `none`
    pub fn none(context: &'c Context) -> Self {
        context.0.with(|scope| scope.lift(ir::Type::none(scope.context)))
    }

    /// A vector of fixed size.
    pub fn vector(dimensions: &[u64], r#type: Self) -> Self {
        r#type.view(|scope, element| scope.lift(VectorType::new(&signed(dimensions), element)))
    }

    /// As [`Self::vector`], if that is a valid type.
    pub fn vector_checked(location: Location<'c>, dimensions: &[u64], r#type: Self) -> Option<Self> {
        Self::vector(dimensions, r#type).checked(location)
    }

    /// A vector whose marked dimensions scale with the hardware.
    pub fn vector_scalable(dimensions: &[u64], scalable: &[bool], element_type: Self) -> Self {
        assert_eq!(dimensions.len(), scalable.len(), "one flag for each dimension");
        element_type.view(|scope, element| scope.lift(VectorType::scalable(&signed(dimensions), scalable, element)))
    }

    /// As [`Self::vector_scalable`], if that is a valid type.
    pub fn vector_scalable_checked(
        location: Location<'c>,
        dimensions: &[u64],
        scalable: &[bool],
        element_type: Self,
    ) -> Option<Self> {
        Self::vector_scalable(dimensions, scalable, element_type).checked(location)
    }

    /// Whether it is a vector with a scalable dimension.
    pub fn is_scalable_vector(&self) -> bool {
        self.view(|_, ty| ty.is_scalable_vector())
    }

    /// Whether it is a vector and that dimension is scalable.
    pub fn is_vector_dim_scalable(&self, dim: usize) -> bool {
        self.view(|_, ty| ty.cast::<VectorType>().is_some_and(|it| it.scalable_dimensions().get(dim) == Some(&true)))
    }

    raw_methods!(MlirType: from_option_raw);

    fn view<T>(self, work: impl for<'n> FnOnce(Scope<'n>, ir::Type<'n>) -> T) -> T {
        self.handle().with(work)
    }

    /// Itself if it is valid, and else `None` after telling the handlers why.
    fn checked(self, location: Location) -> Option<Self> {
        let outcome = self.view(|scope, ty| ty.verify().map_err(|error| error.at(scope.get(location))));
        self.0.store.report(outcome).map(|()| self)
    }
}

/// The native view that a wrapper promises.
fn view<'n, V: TryFrom<ir::Type<'n>>>(ty: ir::Type<'n>) -> V {
    ty.cast().unwrap_or_else(|| panic!("this method does not apply to the type {ty}"))
}

/// melior passes some shapes unsigned, with a dynamic size as the bits of `i64::MIN`.
fn signed(dimensions: &[u64]) -> Vec<i64> {
    dimensions.iter().map(|size| size.cast_signed()).collect()
}

/// Declares narrower types, which debug-print as a struct around the type.
macro_rules! narrow_types {
    ($($(#[$doc:meta])* $name:ident if $test:ident, $noun:literal;)*) => {
        subtypes! { Type: TypeLike, crate::raw::MlirType, TypeExpected; $($(#[$doc])* $name if $test, $noun;)* }

        $(impl std::fmt::Debug for $name<'_> {
            fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
                formatter.debug_struct(stringify!($name)).field("type", &self.0).finish()
            }
        })*
    };
}

use narrow_types;
