//! The [kinds](crate::definition::AttributeKind) that declarations give to attributes and parameters.
//!
//! A kind is a type with no values. [`kind!`](crate::kind) narrows one, and [`enumeration!`](crate::enumeration) and
//! the parser's `types!` and `attributes!` declare more.

/// Declares a kind from its rule and its two conversions.
macro_rules! primitive_kind {
    (
        $(#[$meta:meta])* $name:ident: $value:ty = $summary:expr, $spelling:expr,
        |$attribute:ident| $decode:expr, |$context:pat_param, $input:ident| $encode:expr
    ) => {
        #[doc = concat!("The attribute is ", $summary, ".")]
        $(#[$meta])*
        pub enum $name {}

        impl AttributeKind for $name {
            type Value<'c> = $value;

            const RULE: AttributeRule = AttributeRule {
                summary: $summary,
                accepts: |attribute| Self::decode(attribute).is_some(),
                spelling: $spelling,
            };

            #[inline]
            fn decode<'c>($attribute: Attribute<'c>) -> Option<$value> {
                $decode
            }

            #[inline]
            fn encode<'c>($context: &'c Context, $input: $value) -> Attribute<'c> {
                $encode.into()
            }
        }
    };
}

mod builtin;
mod generic;
mod numbers;

pub use builtin::*;
pub use generic::*;
pub use numbers::*;

/// Declares kinds that narrow another by a test on its value, or that are written another way.
///
/// ```
/// use marlstone_ir::{Context, definition::AttributeKind, kind, kinds::I64};
///
/// kind! {
///     /// An alignment in bytes.
///     pub Alignment: I64 = "a power of two", |bytes| bytes > 0 && bytes.count_ones() == 1;
/// }
///
/// let context = Context::new();
/// assert!((Alignment::RULE.accepts)(I64::encode(&context, 64)));
/// assert!(!(Alignment::RULE.accepts)(I64::encode(&context, 48)));
/// ```
///
/// `, spelling: Spelling::Full` after the test replaces the base's [`Spelling`](crate::definition::Spelling).
#[macro_export]
macro_rules! kind {
    ($(
        $(#[$meta:meta])*
        $visibility:vis $name:ident: $base:ty = $summary:expr, |$value:pat_param| $test:expr $(, spelling: $spelling:expr)?;
    )*) => {$(
        $(#[$meta])*
        $visibility enum $name {}

        const _: () = {
            use $crate::definition::{AttributeKind, AttributeRule};

            impl AttributeKind for $name {
                type Value<'c> = <$base as AttributeKind>::Value<'c>;

                const RULE: AttributeRule = AttributeRule {
                    summary: $summary,
                    accepts: |attribute| {
                        (<$base>::RULE.accepts)(attribute) && <$base>::decode(attribute).is_some_and(|$value| $test)
                    },
                    spelling: [$($spelling,)? <$base>::RULE.spelling][0],
                };

                fn decode<'c>(attribute: $crate::Attribute<'c>) -> Option<Self::Value<'c>> {
                    <$base>::decode(attribute)
                }

                fn encode<'c>(context: &'c $crate::Context, value: Self::Value<'c>) -> $crate::Attribute<'c> {
                    <$base>::encode(context, value)
                }
            }
        };
    )*};
}
