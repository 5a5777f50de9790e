//! Kinds of the builtin attributes that are not numbers.

use crate::{
    AffineMapAttribute, ArrayAttribute, Attribute, Context, DenseElementsAttribute, DictionaryAttribute,
    DistinctAttribute, FlatSymbolRefAttribute, FloatAttribute, FunctionType, IntegerAttribute, IntegerSetAttribute,
    Location, StringAttribute, SymbolRefAttribute, Type, TypeAttribute,
    definition::{AttributeKind, AttributeRule, Spelling},
};

const UNTYPED: Spelling = Spelling::WithoutType(|context| Type::none(context));

/// Kinds whose value is a view of the attribute.
macro_rules! view_kinds {
    ($($name:ident: $view:ident = $summary:literal, $spelling:expr;)*) => {$(
        primitive_kind!($name: $view<'c> = $summary, $spelling, |attribute| attribute.cast(), |_, view| view);
    )*};
}

view_kinds! {
    AnyInteger: IntegerAttribute = "an integer", Spelling::Full;
    AnyFloat: FloatAttribute = "a floating-point number", Spelling::Full;
    Array: ArrayAttribute = "an array", UNTYPED;
    Bytes: StringAttribute = "a string", UNTYPED;
    DenseElements: DenseElementsAttribute = "a `dense<..>` of numbers", Spelling::Full;
    Dictionary: DictionaryAttribute = "a dictionary", UNTYPED;
    Distinct: DistinctAttribute = "a `distinct[..]<..>`", Spelling::Full;
    Map: AffineMapAttribute = "an affine map", Spelling::Full;
    Set: IntegerSetAttribute = "an integer set", Spelling::Full;
    SymbolRef: SymbolRefAttribute = "a symbol reference", UNTYPED;
}

primitive_kind!(AnyAttribute: Attribute<'c> = "anything", Spelling::Full, |attribute| Some(attribute), |_, any| any);

primitive_kind!(
    AnyLocation: Location<'c> = "a location",
    Spelling::Full,
    |attribute| Location::from_attribute(attribute),
    |_, location| location.to_attribute()
);

primitive_kind!(
    AnyType: Type<'c> = "a type",
    Spelling::Type,
    |attribute| attribute.cast::<TypeAttribute>().map(|ty| ty.value()),
    |_, ty| TypeAttribute::new(ty)
);

primitive_kind!(
    FunctionSignature: FunctionType<'c> = "a function type",
    Spelling::Type,
    |attribute| AnyType::decode(attribute)?.cast(),
    |context, ty| AnyType::encode(context, ty.into())
);

primitive_kind!(
    /// [`Bytes`] also reads strings that are not UTF-8.
    Str: &'c str = "a string", UNTYPED,
    |attribute| attribute.cast::<StringAttribute>().map(|string| string.as_str()),
    |context, text| StringAttribute::new(context, text)
);

primitive_kind!(
    FlatSymbolRef: &'c str = "a symbol reference with one name",
    UNTYPED,
    |attribute| attribute.cast::<FlatSymbolRefAttribute>().map(|symbol| symbol.as_str()),
    |context, name| SymbolRefAttribute::flat(StringAttribute::new(context, name))
);

primitive_kind!(
    Unit: () = "`unit`",
    Spelling::Full,
    |attribute| attribute.is_unit().then_some(()),
    |context, _unit| Attribute::unit(context)
);

crate::kind! {
    /// The attribute has a type.
    pub Typed: AnyAttribute = "an attribute with a type", |attribute| attribute.ty().is_some();
    /// The attribute holds the elements of a shaped type, in any form.
    pub Elements: AnyAttribute = "a tensor's or vector's elements", |attribute| attribute.is_elements();
    /// The attribute is a string, which a format writes as `@name`.
    pub SymbolName: Str = "a string", |_| true, spelling: Spelling::SymbolName;
    /// The attribute is a string, which a format writes without quotes where it can.
    pub Keyword: Str = "a string", |_| true, spelling: Spelling::Keyword;
}
