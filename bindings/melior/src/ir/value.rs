use std::marker::PhantomData;

use marlstone::{ir, parser};

use super::{Location, Type};
use crate::{Context, ContextRef, raw::MlirValue};

/// A result or a block argument. Using it after its operation or block is dropped panics.
#[derive(Clone, Copy)]
pub struct Value<'c, 'a>(MlirValue, PhantomData<(&'c Context, &'a ())>);

wrapper!(Value<'c, 'a>: ir::Value);
display!(Value<'_, '_> => |this| text(this.0));
debug!(Value<'_, '_> => "Value(\n" ")");

/// A result reads as its whole operation.
fn text(value: MlirValue) -> String {
    value.read(|_, value, ir| match value.defining_operation(ir) {
        Some(operation) => parser::print(operation, ir).to_string(),
        None => format!("<block argument> of type '{}' at index: {}", value.ty(ir), value.index(ir)),
    })
}

impl<'c> ValueLike<'c> for Value<'c, '_> {
    #[inline]
    fn to_raw(&self) -> MlirValue {
        self.0
    }
}

/// What every form of value offers.
pub trait ValueLike<'c> {
    /// Its [stand-in handle](crate::raw).
    fn to_raw(&self) -> MlirValue;

    /// Its type.
    fn r#type(&self) -> Type<'c> {
        self.to_raw().read(|scope, value, ir| scope.lift(value.ty(ir)))
    }

    /// Changes its type, and nothing else.
    fn set_type(&self, r#type: Type<'c>) {
        self.to_raw().edit(|scope, value, ir| value.set_type(ir, scope.get(r#type)));
    }

    /// Its context.
    fn context(&self) -> ContextRef<'c> {
        ContextRef::of(self.to_raw().store)
    }

    /// The location of its operation, or its own if it is an argument.
    fn location(&self) -> Location<'c> {
        self.to_raw().read(|scope, value, ir| scope.lift(value.location(ir)))
    }

    /// Whether a block defines it.
    fn is_block_argument(&self) -> bool {
        !self.is_operation_result()
    }

    /// Whether an operation defines it.
    fn is_operation_result(&self) -> bool {
        self.to_raw().read(|_, value, ir| value.defining_operation(ir).is_some())
    }

    /// Writes it to standard error.
    fn dump(&self) {
        eprintln!("{}", text(self.to_raw()));
    }
}

/// Declares one of the two kinds of value.
macro_rules! value_kind {
    ($(#[$doc:meta])* $name:ident if $test:ident else $error:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $name<'c, 'a>(crate::raw::MlirValue, std::marker::PhantomData<Value<'c, 'a>>);

        wrapper!($name<'c, 'a>: marlstone::ir::Value);
        display!($name<'_, '_> => |this| Value::from(*this).to_string());

        impl std::fmt::Debug for $name<'_, '_> {
            fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
                formatter.debug_struct(stringify!($name)).field("value", &Value::from(*self)).finish()
            }
        }

        impl<'c> ValueLike<'c> for $name<'c, '_> {
            fn to_raw(&self) -> crate::raw::MlirValue {
                self.0
            }
        }

        impl<'c, 'a> From<$name<'c, 'a>> for Value<'c, 'a> {
            #[inline]
            fn from(value: $name<'c, 'a>) -> Self {
                Self::wrap(value.0)
            }
        }

        impl<'c, 'a> TryFrom<Value<'c, 'a>> for $name<'c, 'a> {
            type Error = Error;

            fn try_from(value: Value<'c, 'a>) -> Result<Self, Error> {
                if value.$test() { Ok(Self::wrap(value.to_raw())) } else { Err(Error::$error(value.to_string())) }
            }
        }
    };
}

pub(super) use value_kind;
