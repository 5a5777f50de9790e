//! The dialect's types.

use marlstone_ir::Type;
use marlstone_parser::prelude::*;

types! {
    /// Becomes ready when some work has finished.
    type Token = "async.token" {}

    /// A payload that becomes ready later.
    type AsyncValue = "async.value" {
        parameters { value_type: AnyType }
        syntax: format("`<` $value_type `>`"),
    }

    /// Tokens and values that are waited for together.
    type Group = "async.group" {}

    /// The identity of a coroutine.
    type CoroId = "async.coro.id" {}

    /// The frame of a coroutine.
    type CoroHandle = "async.coro.handle" {}

    /// The saved state of a coroutine.
    type CoroState = "async.coro.state" {}
}

pub(crate) const TOKEN: TypeConstraint = exactly("!async.token", |context| *TokenType::new(context));
pub(crate) const GROUP: TypeConstraint = exactly("!async.group", |context| *GroupType::new(context));
pub(crate) const CORO_ID: TypeConstraint = exactly("!async.coro.id", |context| *CoroIdType::new(context));
pub(crate) const CORO_HANDLE: TypeConstraint = exactly("!async.coro.handle", |context| *CoroHandleType::new(context));
pub(crate) const CORO_STATE: TypeConstraint = exactly("!async.coro.state", |context| *CoroStateType::new(context));
pub(crate) const VALUE: TypeConstraint = satisfying("an !async.value", |ty| ty.is::<AsyncValueType>());
pub(crate) const VALUE_OR_TOKEN: TypeConstraint = one_of(&[VALUE, TOKEN]);
pub(crate) const AWAITABLE: TypeConstraint = one_of(&[VALUE, TOKEN, GROUP]);

/// The type inside an `!async.value`.
pub(crate) fn payload(value: Type<'_>) -> Option<Type<'_>> {
    Some(value.cast::<AsyncValueType>()?.value_type())
}
