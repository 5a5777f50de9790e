//! Gathers groups of operations, types and attributes into a dialect.

/// Declares a dialect: the static `DIALECT` to [register](crate::Context::register), and an enum
/// `NameDialectOperation` with a variant for each operation. The groups and their views must be in scope.
///
/// ```
/// use marlstone_ir::{Context, definition::prelude::*};
///
/// operations! {
///     group toy_operations;
///
///     /// Does nothing.
///     op Rest = "toy.rest" {}
/// }
///
/// dialect! {
///     /// A dialect to play with.
///     Toy = "toy" {
///         operations { toy_operations }
///     }
/// }
/// # fn main() {
/// let context = Context::new();
/// context.register(&DIALECT);
/// assert_eq!(context.operation_definition("toy.rest"), Some(RestOperation::definition()));
/// # }
/// ```
///
/// After `operations` may come, in this order, `types { .. }`, `attributes { .. }`, `implements { .. }` with the
/// dialect's own interfaces, and `attaches { .. }` with slices of [`Attachment`](crate::definition::Attachment)s.
#[macro_export]
macro_rules! dialect {
    (
        $(#[doc = $doc:literal])*
        $name:ident = $text:literal {
            $(operations { $($group:ident),* $(,)? })?
            $(types { $($type:ty),* $(,)? })?
            $(attributes { $($attribute:ty),* $(,)? })?
            $(implements { $($interface:expr),* $(,)? })?
            $(attaches { $($attachments:expr),* $(,)? })?
        }
    ) => {
        // A replayed group calls back by a plain name, which `$crate::..` is not.
        use $crate::__gather_groups as __gather_groups_again;

        $crate::__private::paste! {
            $crate::__list_groups! { ($) [<__groups_of_ $name>] $($($group)*)? }
        }

        $crate::__gather_groups! {
            ($name $text [$($doc)*] {
                types: &[$($(<$type>::definition()),*)?],
                attributes: &[$($(<$attribute>::definition()),*)?],
                interfaces: $crate::definition::Interfaces(&[$($(&$interface),*)?]),
                attachments: &[$($(&$attachments),*)?],
            })
            [$($($group)*)?]
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __list_groups {
    (($d:tt) $exported:ident $($group:ident)*) => {
        /// Lets another crate replay the dialect: `operation_groups!(callback! { arguments })` calls `callback!` with
        /// the arguments and then the names of the groups in brackets. Each group is a macro that replays itself.
        #[doc(hidden)]
        #[macro_export]
        #[allow(non_local_definitions)]
        macro_rules! $exported {
            ($d callback:ident ! { $d($d arguments:tt)* }) => {
                $d callback! { $d($d arguments)* [$($group)*] }
            };
        }
        #[doc(hidden)]
        #[allow(unused_imports)]
        pub use $exported as operation_groups;
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __gather_groups {
    ($head:tt [$group:ident $($rest:ident)*] $(($variant:ident $view:ident $($declaration:tt)*))*) => {
        $group! { __gather_groups_again! { $head [$($rest)*] $(($variant $view))* } }
    };
    (
        ($name:ident $text:literal [$($doc:literal)*] { $($fields:tt)* }) []
        $(($variant:ident $view:ident $($declaration:tt)*))*
    ) => {
        $(#[doc = $doc])*
        pub static DIALECT: $crate::Dialect = $crate::Dialect {
            name: $text,
            documentation: concat!($($doc, "\n"),*),
            operations: &[$($view::definition()),*],
            $($fields)*
        };

        $crate::__private::paste! {
            $crate::__dialect_enum! { [<$name DialectOperation>] $text $($variant $view)* }
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __dialect_enum {
    ($name:ident $text:literal) => {};
    ($name:ident $text:literal $($variant:ident $view:ident)+) => {
        #[doc = concat!("Any operation of the `", $text, "` dialect.")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum $name {
            $(#[doc = concat!("A [`", stringify!($view), "`].")] $variant($view),)+
        }

        impl $name {
            /// The variant for an operation, if it is of this dialect.
            #[inline]
            pub fn of(operation: $crate::Operation, ir: &$crate::Arena) -> Option<Self> {
                let definition = operation.definition(ir);
                $(if definition == $view::definition() {
                    return Some(Self::$variant($crate::OperationView::wrap(operation)));
                })+
                None
            }
        }

        $(impl From<$view> for $name {
            #[inline]
            fn from(view: $view) -> Self {
                Self::$variant(view)
            }
        })+

        impl From<$name> for $crate::Operation {
            #[inline]
            fn from(operation: $name) -> Self {
                match operation {
                    $($name::$variant(view) => view.into(),)+
                }
            }
        }
    };
}
