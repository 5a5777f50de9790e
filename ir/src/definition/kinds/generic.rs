//! Kinds that are built from other kinds.

use std::marker::PhantomData;

use crate::{
    ArrayAttribute, Attribute, Context, DenseArrayAttribute, IntegerAttribute,
    definition::{AttributeKind, AttributeRule, Enumeration, Spelling, expansion::integer_rule},
};

/// An array of `K`, written `[a, b]`.
pub struct ArrayOf<K>(PhantomData<K>);

impl<K: AttributeKind> AttributeKind for ArrayOf<K> {
    type Value<'c> = Vec<K::Value<'c>>;

    const RULE: AttributeRule = AttributeRule {
        summary: "an array whose elements are all of the right kind",
        accepts: |attribute| attribute.cast::<ArrayAttribute>().is_some_and(|array| array.iter().all(K::RULE.accepts)),
        spelling: super::Array::RULE.spelling,
    };

    fn decode<'c>(attribute: Attribute<'c>) -> Option<Self::Value<'c>> {
        attribute.cast::<ArrayAttribute>()?.iter().map(K::decode).collect()
    }

    fn encode<'c>(context: &'c Context, values: Self::Value<'c>) -> Attribute<'c> {
        ArrayAttribute::new(context, values.into_iter().map(|value| K::encode(context, value))).into()
    }
}

/// An enumeration stored as a plain integer and written as a keyword, even if `E` itself is a dialect's attribute.
pub struct Bare<E>(PhantomData<E>);

impl<E: Enumeration> AttributeKind for Bare<E> {
    type Value<'c> = E;

    const RULE: AttributeRule = integer_rule::<E>("a case of its enumeration");

    fn decode<'c>(attribute: Attribute<'c>) -> Option<E> {
        E::from_bits(E::CASES.decode(attribute)?)
    }

    fn encode<'c>(context: &'c Context, value: E) -> Attribute<'c> {
        E::CASES.encode(context, value.to_bits())
    }
}

/// Declares kinds that keep the values of a base kind and change its rule.
macro_rules! adapters {
    ($($(#[$meta:meta])* $name:ident<K $(, const $bound:ident: $ty:ty)*>: $base:ty { $($field:ident: $value:expr),+ })*) => {$(
        $(#[$meta])*
        pub struct $name<K $(, const $bound: $ty)*>(PhantomData<K>);

        impl<K: AttributeKind $(, const $bound: $ty)*> AttributeKind for $name<K $(, $bound)*> {
            type Value<'c> = <$base as AttributeKind>::Value<'c>;

            const RULE: AttributeRule = AttributeRule { $($field: $value,)+ ..<$base>::RULE };

            fn decode<'c>(attribute: Attribute<'c>) -> Option<Self::Value<'c>> {
                <$base>::decode(attribute)
            }

            fn encode<'c>(context: &'c Context, value: Self::Value<'c>) -> Attribute<'c> {
                <$base>::encode(context, value)
            }
        }
    )*};
}

adapters! {
    /// An array of `K`, written `a, b` with each element as `K` is.
    ListOf<K>: ArrayOf<K> { spelling: Spelling::List(&K::RULE) }

    /// `K`, written in full wherever a format names it.
    Qualified<K>: K { spelling: Spelling::Full }

    /// An integer above zero, or an array of them.
    Positive<K>: K {
        summary: "of the right integer type, and above zero",
        accepts: |attribute| (K::RULE.accepts)(attribute) && lies_within(attribute, 1, i64::MAX)
    }

    /// An integer that is zero or more, or an array of them.
    NonNegative<K>: K {
        summary: "of the right integer type, and not negative",
        accepts: |attribute| (K::RULE.accepts)(attribute) && lies_within(attribute, 0, i64::MAX)
    }

    /// An integer from `MIN` to `MAX` inclusive, or an array of them.
    Within<K, const MIN: i64, const MAX: i64>: K {
        summary: "of the right integer type, and within its bounds",
        accepts: |attribute| (K::RULE.accepts)(attribute) && lies_within(attribute, MIN, MAX)
    }

    /// An array or dense array of exactly `N` elements.
    Count<K, const N: usize>: K {
        summary: "an array of the right kind and length",
        accepts: |attribute| (K::RULE.accepts)(attribute) && length(attribute) == Some(N)
    }

    /// An array or dense array of at least `N` elements.
    MinCount<K, const N: usize>: K {
        summary: "a long enough array of the right kind",
        accepts: |attribute| (K::RULE.accepts)(attribute) && length(attribute) >= Some(N)
    }
}

fn lies_within(attribute: Attribute<'_>, min: i64, max: i64) -> bool {
    let fits = |value: i64| (min..=max).contains(&value);
    if let Some(array) = attribute.cast::<ArrayAttribute>() {
        return array.iter().all(|element| lies_within(element, min, max));
    }
    if let Some(array) = attribute.cast::<DenseArrayAttribute>() {
        return array.as_i64s().is_some_and(|values| values.iter().all(|&value| fits(value)))
            || array.as_i32s().is_some_and(|values| values.iter().all(|&value| fits(value.into())));
    }
    attribute.cast::<IntegerAttribute>().is_some_and(|integer| fits(integer.to_i64()))
}

fn length(attribute: Attribute<'_>) -> Option<usize> {
    let dense = || attribute.cast::<DenseArrayAttribute>().map(|array| array.len());
    attribute.cast::<ArrayAttribute>().map(|array| array.len()).or_else(dense)
}
