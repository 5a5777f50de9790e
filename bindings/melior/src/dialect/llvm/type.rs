//! The llvm dialect's types.

use marlstone::dialects::llvm::{LlvmArrayType, LlvmFunctionType, PointerType, StructType, VoidType};

use crate::{
    Context,
    ir::{Type, TypeLike},
};

/// `!llvm.array<len x type>`
pub fn array(r#type: Type, len: u32) -> Type {
    r#type.to_raw().with(|scope, element| scope.lift(LlvmArrayType::new(scope.context, element, len.into())))
}

/// `!llvm.func<result (arguments)>`
pub fn function<'c>(result: Type<'c>, arguments: &[Type<'c>], variadic_arguments: bool) -> Type<'c> {
    result
        .to_raw()
        .with(|it, result| it.lift(LlvmFunctionType::new(it.context, result, it.all(arguments), variadic_arguments)))
}

/// `!llvm.ptr`
#[deprecated = "use `pointer`"]
pub fn opaque_pointer(context: &Context) -> Type<'_> {
    pointer(context, 0)
}

/// `!llvm.ptr<address_space>`
pub fn pointer(context: &Context, address_space: u32) -> Type<'_> {
    context.0.with(|scope| scope.lift(PointerType::new(scope.context, address_space.into())))
}

/// `!llvm.struct<(fields)>`
pub fn r#struct<'c>(context: &'c Context, fields: &[Type<'c>], packed: bool) -> Type<'c> {
    context.0.with(|scope| scope.lift(StructType::literal(scope.context, scope.all(fields), packed)))
}

/// `!llvm.void`
pub fn void(context: &Context) -> Type<'_> {
    context.0.with(|scope| scope.lift(VoidType::new(scope.context)))
}
