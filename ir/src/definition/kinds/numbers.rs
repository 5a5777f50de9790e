//! Kinds of single numbers and of dense arrays.

use crate::{
    Attribute, BoolAttribute, Context, DenseArrayAttribute, FloatAttribute, IntegerAttribute, IntegerType, Type,
    definition::{AttributeKind, AttributeRule, Spelling},
};

/// Integers of one type. An unsigned one is extended with zeros, and the others with their sign.
macro_rules! integer_kinds {
    ($($name:ident = $summary:literal, $mask:expr, |$context:ident| $ty:expr;)*) => {$(
        impl $name {
            #[inline]
            fn ty($context: &Context) -> Type<'_> {
                $ty.into()
            }
        }

        primitive_kind!(
            $name: i64 = $summary, Spelling::WithoutType(Self::ty),
            |attribute| {
                let integer = attribute.cast::<IntegerAttribute>()?;
                (attribute.ty()? == Self::ty(attribute.context())).then(|| integer.to_i64() & $mask)
            },
            |context, value| IntegerAttribute::new(Self::ty(context), value)
        );
    )*};
}

integer_kinds! {
    I8 = "an `i8`", -1, |context| Type::integer(context, 8);
    I16 = "an `i16`", -1, |context| Type::integer(context, 16);
    I32 = "an `i32`", -1, |context| Type::integer(context, 32);
    I64 = "an `i64`", -1, |context| Type::integer(context, 64);
    Index = "an `index`", -1, |context| Type::index(context);
    U8 = "a `ui8`", 0xff, |context| IntegerType::unsigned(context, 8);
    U16 = "a `ui16`", 0xffff, |context| IntegerType::unsigned(context, 16);
    U32 = "a `ui32`", 0xffff_ffff, |context| IntegerType::unsigned(context, 32);
    U64 = "a `ui64`", -1, |context| IntegerType::unsigned(context, 64);
    SI8 = "an `si8`", -1, |context| IntegerType::signed(context, 8);
    SI16 = "an `si16`", -1, |context| IntegerType::signed(context, 16);
    SI32 = "an `si32`", -1, |context| IntegerType::signed(context, 32);
    SI64 = "an `si64`", -1, |context| IntegerType::signed(context, 64);
}

primitive_kind!(
    Bool: bool = "`true` or `false`",
    Spelling::WithoutType(|context| Type::integer(context, 1)),
    |attribute| attribute.cast::<BoolAttribute>().map(|flag| flag.value()),
    |context, value| BoolAttribute::new(context, value)
);

macro_rules! float_kinds {
    ($($name:ident = $summary:literal, $ty:ident;)*) => {$(
        primitive_kind!(
            $name: f64 = $summary, Spelling::WithoutType(|context| Type::$ty(context)),
            |attribute| {
                let float = attribute.cast::<FloatAttribute>()?;
                (attribute.ty()? == Type::$ty(attribute.context())).then(|| float.value().to_f64())
            },
            |context, value| FloatAttribute::new(Type::$ty(context), value)
        );
    )*};
}

float_kinds! {
    F32 = "an `f32`", f32;
    F64 = "an `f64`", f64;
}

macro_rules! dense_array_kinds {
    ($($name:ident: $value:ty = $summary:literal, $new:ident, $read:ident, $ty:expr;)*) => {$(
        primitive_kind!(
            $name: $value = $summary, Spelling::DenseArray($ty),
            |attribute| attribute.cast::<DenseArrayAttribute>()?.$read(),
            |context, values| DenseArrayAttribute::$new(context, AsRef::as_ref(&values))
        );
    )*};
}

dense_array_kinds! {
    BoolArray: &'c [bool] = "an `array<i1>`", bools, as_bools, |context| Type::integer(context, 1);
    I8Array: Vec<i8> = "an `array<i8>`", i8s, to_i8s, |context| Type::integer(context, 8);
    I16Array: Vec<i16> = "an `array<i16>`", i16s, to_i16s, |context| Type::integer(context, 16);
    I32Array: &'c [i32] = "an `array<i32>`", i32s, as_i32s, |context| Type::integer(context, 32);
    I64Array: &'c [i64] = "an `array<i64>`", i64s, as_i64s, |context| Type::integer(context, 64);
    F32Array: Vec<f32> = "an `array<f32>`", f32s, to_f32s, |context| Type::f32(context);
    F64Array: Vec<f64> = "an `array<f64>`", f64s, to_f64s, |context| Type::f64(context);
}
