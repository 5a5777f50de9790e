//! The dialect's types and attributes, and the types that C can spell.

use marlstone_ir::display::Printer;
use marlstone_ir::{DYNAMIC, Result, TupleType, Type, ensure};
use marlstone_parser::{Delimiter, ParseLists, Parser, prelude::*};

types! {
    /// An array of fixed sizes.
    type CArray = "emitc.array" {
        parameters { shape: I64Array, element_type: AnyType }
        syntax: custom(parse_array, print_array),
        verify: verify_array,
    }

    /// A place that holds a value and can be assigned to.
    type LValue = "emitc.lvalue" {
        parameters { value_type: AnyType }
        syntax: format("`<` $value_type `>`"),
        verify: verify_lvalue,
    }

    /// A type that is known only by its spelling.
    type Opaque = "emitc.opaque" {
        parameters { value: Str }
        syntax: format("`<` $value `>`"),
        verify: verify_opaque,
    }

    /// A pointer.
    type Pointer = "emitc.ptr" {
        parameters { pointee: AnyType }
        syntax: format("`<` $pointee `>`"),
        verify: verify_pointer,
    }

    /// `ptrdiff_t`.
    type PtrDiff = "emitc.ptrdiff_t" {}

    /// `ssize_t`.
    type SignedSize = "emitc.ssize_t" {}

    /// `size_t`.
    type Size = "emitc.size_t" {}
}

attributes! {
    /// A value that is known only by its spelling.
    attribute OpaqueValue = "emitc.opaque" {
        parameters { value: Str }
        syntax: format("`<` $value `>`"),
    }
}

enumeration! {
    /// The operator of a comparison.
    pub enum CmpPredicate: integer(64) {
        Eq as "eq", Ne as "ne", Lt as "lt", Le as "le", Gt as "gt", Ge as "ge", ThreeWay as "three_way"
    }
}

kind! {
    /// The first value of a constant or a variable.
    pub Initializer: AnyAttribute = "an `#emitc.opaque` or an attribute with a type",
        |value| value.is::<OpaqueValueAttribute>() || value.ty().is_some();
}

pub(crate) const SUPPORTED: TypeConstraint = satisfying("a type that EmitC supports", is_supported);
pub(crate) const ARRAY: TypeConstraint = satisfying("an `!emitc.array`", |ty| ty.is::<CArrayType>());
pub(crate) const LVALUE: TypeConstraint = satisfying("an `!emitc.lvalue`", |ty| ty.is::<LValueType>());
pub(crate) const OPAQUE: TypeConstraint = satisfying("an `!emitc.opaque`", |ty| ty.is::<OpaqueType>());
pub(crate) const POINTER: TypeConstraint = satisfying("an `!emitc.ptr`", |ty| ty.is::<PointerType>());
pub(crate) const PLACE: TypeConstraint = one_of(&[ARRAY, LVALUE]);
pub(crate) const INTEGRAL: TypeConstraint = satisfying("an integer, index or opaque type of C", |ty| {
    let is_integer = ty.is_integer() && matches!(ty.bit_width(), Some(1 | 8 | 16 | 32 | 64));
    is_integer || ty.is_index() || is_pointer_wide(ty) || ty.is::<OpaqueType>()
});
pub(crate) const NUMBER: TypeConstraint = one_of(&[F16, BF16, F32, F64, INTEGRAL]);
pub(crate) const SCALAR: TypeConstraint = one_of(&[NUMBER, POINTER]);
pub(crate) const OPAQUE_LVALUE: TypeConstraint =
    satisfying("an lvalue of an opaque type", |ty| held_type(ty).is_some_and(|held| OPAQUE.accepts(held)));
pub(crate) const POINTER_LVALUE: TypeConstraint = satisfying("an lvalue of a pointer or an opaque type", |ty| {
    held_type(ty).is_some_and(|held| OPAQUE.accepts(held) || POINTER.accepts(held))
});

/// Whether the type can be written in C or C++.
pub fn is_supported(ty: Type) -> bool {
    if let Some(pointer) = ty.cast::<PointerType>() {
        is_supported(pointer.pointee())
    } else if let Some(array) = ty.cast::<CArrayType>() {
        is_supported_element(array.element_type())
    } else if let Some(tuple) = ty.cast::<TupleType>() {
        tuple.types().to_vec().into_iter().all(is_supported_element)
    } else if ty.is_tensor() {
        ty.has_static_shape() && is_supported_element(ty.element_type_or_self())
    } else {
        NUMBER.accepts(ty)
    }
}

fn is_supported_element(ty: Type) -> bool {
    !ty.is::<CArrayType>() && is_supported(ty)
}

pub(crate) fn is_pointer_wide(ty: Type) -> bool {
    ty.is::<SizeType>() || ty.is::<SignedSizeType>() || ty.is::<PtrDiffType>()
}

pub(crate) fn held_type(lvalue: Type<'_>) -> Option<Type<'_>> {
    Some(lvalue.cast::<LValueType>()?.value_type())
}

pub(crate) fn pointer_to_lvalue(lvalue: Type<'_>) -> Option<Type<'_>> {
    Some(*PointerType::new(lvalue.context(), held_type(lvalue)?))
}

pub(crate) fn lvalue_of_pointee(pointer: Type<'_>) -> Option<Type<'_>> {
    Some(*LValueType::new(pointer.context(), pointer.cast::<PointerType>()?.pointee()))
}

fn parse_array<'c>(parser: &mut Parser<'_, 'c>) -> Result<CArrayType<'c>> {
    parser.enclosed(Delimiter::Angle, |parser| {
        let shape = parser.parse_dimension_list()?;
        let element = parser.parse_type()?;
        Ok(CArrayType::new(parser.context(), &shape, element))
    })
}

fn print_array<'c>(printer: &mut Printer<'c>, array: CArrayType<'c>) {
    printer.text("<");
    array.shape().iter().for_each(|size| printer.display(format_args!("{size}x")));
    printer.ty(array.element_type());
    printer.text(">");
}

fn verify_array(array: CArrayType) -> Result<()> {
    ensure!(!array.shape().is_empty(), "an array needs a dimension");
    ensure!(array.shape().iter().all(|&size| size != DYNAMIC && size >= 0), "an array needs static sizes");
    ensure!(SCALAR.accepts(array.element_type()), "an array cannot hold {}", array.element_type());
    Ok(())
}

fn verify_lvalue(lvalue: LValueType) -> Result<()> {
    ensure!(is_supported_element(lvalue.value_type()), "an lvalue cannot hold {}", lvalue.value_type());
    Ok(())
}

fn verify_opaque(opaque: OpaqueType) -> Result<()> {
    ensure!(!opaque.value().is_empty(), "an opaque type needs a spelling");
    ensure!(!opaque.value().ends_with('*'), "a pointer is an `!emitc.ptr`, not an opaque type");
    Ok(())
}

fn verify_pointer(pointer: PointerType) -> Result<()> {
    ensure!(!pointer.pointee().is::<LValueType>(), "a pointer cannot point to an lvalue");
    Ok(())
}
