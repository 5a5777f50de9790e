//! Generates an operation's static definition.

#[doc(hidden)]
#[macro_export]
macro_rules! __operation_table {
    (
        $view:ident $text:literal [$($doc:literal)*]
        $operands:tt [$(($attribute:ident [$($mark:ident)?] [$($a_text:literal)?] $kind:ty [$($default:expr)?]))*]
        $results:tt $regions:tt $successors:tt
        {
            [$($trait:ident)*] [$($rule:expr,)*] [$($interface:expr,)*]
            [$($infer:expr)?] [$($verify:expr)?] [$($verify_regions:expr)?]
        }
    ) => {
        impl $view {
            /// The table that describes this kind of operation.
            #[inline]
            pub const fn definition() -> &'static $crate::OperationDefinition {
                static DEFINITION: $crate::OperationDefinition = $crate::OperationDefinition {
                    name: $text,
                    documentation: concat!($($doc, "\n"),*),
                    operands: $crate::__list_fields!($operands),
                    attributes: &[$($crate::definition::AttributeField {
                        name: $crate::__first!($($a_text,)? $crate::__private::plain_name(stringify!($attribute)),),
                        accessor: $crate::__private::plain_name(stringify!($attribute)),
                        rule: <$kind as $crate::definition::AttributeKind>::RULE,
                        is_optional: !concat!($(stringify!($mark))?).is_empty(),
                        default: $crate::__first!(
                            $(Some(|context| <$kind as $crate::definition::AttributeKind>::encode(context, $default)),)?
                            None,
                        ),
                    }),*],
                    results: $crate::__list_fields!($results),
                    regions: $crate::__list_fields!($regions),
                    successors: $crate::__list_fields!($successors),
                    traits: $crate::Traits::empty()$(.union($crate::Traits::$trait))*,
                    rules: &[$($rule),*],
                    interfaces: $crate::definition::Interfaces(&[$(&$interface),*]),
                    infer: $crate::__first!($(Some($infer),)? None,),
                    verify: $crate::__first!($(Some(|operation, ir| $verify($view(operation).into(), ir)),)? None,),
                    verify_regions: $crate::__first!(
                        $(Some(|operation, ir| $verify_regions($view(operation).into(), ir)),)? None,
                    ),
                    derived: $crate::__private::Derived::new(),
                }
                .counted();
                &DEFINITION
            }
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __list_fields {
    ([$(($name:ident [$($arity:ident)?] $constraint:expr))*]) => {
        &[$($crate::definition::ListField {
            name: $crate::__private::plain_name(stringify!($name)),
            arity: $crate::__first!($($crate::definition::Arity::$arity,)? $crate::definition::Arity::One,),
            constraint: $constraint,
        }),*]
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __first {
    ($first:expr, $($rest:expr,)*) => {
        $first
    };
}

/// A custom printer may take the typed view, which a plain function pointer could not.
#[doc(hidden)]
#[macro_export]
macro_rules! __syntax {
    ($view:ident $constructor:ident ($parse:expr, $print:expr $(,)?)) => {
        $constructor($parse, |operation, printer| $print($view(operation).into(), printer))
    };
    ($view:ident $constructor:ident $arguments:tt) => {
        $constructor $arguments
    };
}
