//! The sets of types that operations take.

use hashbrown::HashSet;
use marlstone_ir::{DialectAttribute, DialectType, FloatFormat, OpaqueType, Type, VectorType, constraints::*};

use crate::types::*;

fn is_float(ty: Type) -> bool {
    use FloatFormat::{BF16, F16, F32, F64, F80, F128};
    matches!(ty.float_format(), Some(BF16 | F16 | F32 | F64 | F80 | F128)) || ty.is::<PpcFp128Type>()
}

/// One of this dialect's own types.
pub(crate) fn own_type(ty: Type<'_>) -> Option<DialectType<'_>> {
    ty.cast::<DialectType>().filter(|ty| ty.definition().name.starts_with("llvm."))
}

/// `!ptr.ptr<..>` into one of LLVM's address spaces. Without the `ptr` dialect, it is kept as text.
fn is_foreign_pointer(ty: Type) -> bool {
    if let Some(pointer) = ty.cast::<DialectType>().filter(|ty| ty.definition().name == "ptr.ptr") {
        let space = pointer.parameter(0).and_then(|space| space.cast::<DialectAttribute>());
        return space
            .is_some_and(|space| matches!(space.definition().name, "llvm.address_space" | "nvvm.memory_space"));
    }
    ty.cast::<OpaqueType>()
        .is_some_and(|ty| ty.dialect() == "ptr" && ty.body().starts_with(b"ptr<#llvm.address_space<"))
}

fn is_compatible_outside(ty: Type) -> bool {
    ty.is_signless_integer()
        || is_float(ty)
        || own_type(ty).is_some()
        || is_foreign_pointer(ty)
        || ty.cast::<VectorType>().is_some_and(|it| it.rank() == 1)
}

/// Whether LLVM has this type, and every type inside it.
pub fn is_compatible(ty: Type) -> bool {
    let (mut next, mut pending, mut seen) = (Some(ty), Vec::new(), HashSet::new());
    while let Some(ty) = next {
        if !is_compatible_outside(ty) {
            return false;
        }
        if let Some(vector) = ty.cast::<VectorType>() {
            pending.push(vector.element_type());
        } else if let Some(array) = ty.cast::<LlvmArrayType>() {
            pending.push(array.element_type());
        } else if let Some(function) = ty.cast::<LlvmFunctionType>().filter(|_| seen.insert(ty.id())) {
            pending.extend(function.parameters().into_iter().chain([function.result()]));
        } else if let Some(structure) = ty.cast::<StructType>().filter(|_| seen.insert(ty.id())) {
            pending.extend(structure.fields().into_iter().flatten());
        } else if let Some(target) = ty.cast::<TargetExtensionType>().filter(|_| seen.insert(ty.id())) {
            pending.extend(target.types());
        }
        next = pending.pop();
    }
    true
}

pub const TYPE: TypeConstraint = satisfying("a type that LLVM has", is_compatible_outside);
pub(crate) const PRIMITIVE: TypeConstraint = satisfying("the type of an LLVM value", |ty| {
    is_compatible_outside(ty) && !ty.is::<VoidType>() && !ty.is::<LlvmFunctionType>()
});
pub(crate) const LOADABLE: TypeConstraint = satisfying("an LLVM type with a size", |ty| {
    PRIMITIVE.accepts(ty)
        && ty.cast::<StructType>().is_none_or(|structure| structure.contents().is_some())
        && ty.cast().is_none_or(TargetExtensionType::can_be_stored)
});
pub const STRUCT: TypeConstraint = satisfying("an !llvm.struct", |ty| ty.is::<StructType>());
pub(crate) const AGGREGATE: TypeConstraint =
    one_of(&[STRUCT, satisfying("an !llvm.array", |ty| ty.is::<LlvmArrayType>())]);
pub(crate) const NON_AGGREGATE: TypeConstraint = satisfying("an LLVM type other than a structure or array", |ty| {
    is_compatible_outside(ty) && !AGGREGATE.accepts(ty)
});
pub(crate) const TOKEN: TypeConstraint = exactly("!llvm.token", |context| *LlvmTokenType::new(context));
pub const POINTER: TypeConstraint = satisfying("a pointer", |ty| ty.is::<PointerType>());
pub const DEFAULT_POINTER: TypeConstraint = exactly("!llvm.ptr", |context| *PointerType::new(context, 0));
pub const GLOBAL_POINTER: TypeConstraint = exactly("!llvm.ptr<1>", |context| *PointerType::new(context, 1));
pub const SHARED_POINTER: TypeConstraint = exactly("!llvm.ptr<3>", |context| *PointerType::new(context, 3));
pub const FLOAT: TypeConstraint = satisfying("a float that LLVM has", is_float);

pub const VECTOR: TypeConstraint = satisfying("a vector that LLVM has", |ty| {
    ty.cast::<VectorType>().is_some_and(|vector| vector.rank() == 1 && is_compatible_outside(vector.element_type()))
});
pub(crate) const MASK: TypeConstraint = containing(&VECTOR, &I1);
pub(crate) const INTEGER_VECTOR: TypeConstraint = containing(&VECTOR, &SIGNLESS_INTEGER);
pub(crate) const FLOAT_VECTOR: TypeConstraint = containing(&VECTOR, &FLOAT);
pub(crate) const POINTER_VECTOR: TypeConstraint = containing(&VECTOR, &POINTER);

pub(crate) const BOOLS: TypeConstraint = one_of(&[I1, MASK]);
pub(crate) const INTEGERS: TypeConstraint = one_of(&[SIGNLESS_INTEGER, INTEGER_VECTOR]);
pub const FLOATS: TypeConstraint = one_of(&[FLOAT, FLOAT_VECTOR]);
pub(crate) const POINTERS: TypeConstraint = one_of(&[POINTER, POINTER_VECTOR]);

pub(crate) const EXCHANGEABLE: TypeConstraint = one_of(&[SIGNLESS_INTEGER, POINTER]);
pub(crate) const UPDATABLE: TypeConstraint = one_of(&[EXCHANGEABLE, FLOAT, VECTOR]);
