//! Attributes of one value.

use marlstone::ir;

use super::{Attribute, AttributeLike, narrow_attributes, view};
use crate::{
    Context,
    ir::{Location, Type, TypeLike},
    store::lasting,
};

narrow_attributes! {
    /// `true` or `false`.
    BoolAttribute if is_bool, "bool";
    /// An integer with its type.
    IntegerAttribute if is_integer, "integer";
    /// A float with its type.
    FloatAttribute if is_float, "float";
    /// A string.
    StringAttribute if is_string, "string";
    /// `@name`
    FlatSymbolRefAttribute if is_flat_symbol_ref, "flat symbol ref";
    /// A type as an attribute.
    TypeAttribute if is_type, "type";
}

impl<'c> BoolAttribute<'c> {
    /// The attribute of that value.
    pub fn new(context: &'c Context, boolean: bool) -> Self {
        Self(context.0.with(|scope| scope.lift(ir::BoolAttribute::new(scope.context, boolean))))
    }

    /// Its value.
    pub fn value(&self) -> bool {
        self.0.view(|_, it| view::<ir::BoolAttribute>(it).value())
    }
}

impl<'c> IntegerAttribute<'c> {
    /// The value, cut or extended to an integer type or `index`. It panics on any other type.
    pub fn new(r#type: Type<'c>, integer: i64) -> Self {
        Self(r#type.to_raw().with(|scope, ty| {
            assert!(ty.is_integer_or_index(), "an integer attribute cannot have the type {ty}");
            scope.lift(ir::IntegerAttribute::new(ty, integer))
        }))
    }

    /// Its value, extended with its sign.
    pub fn value(&self) -> i64 {
        self.signed_value()
    }

    /// Its value, extended with its sign.
    pub fn signed_value(&self) -> i64 {
        self.0.view(|_, it| view::<ir::IntegerAttribute>(it).value().wrapping_to_i64(true))
    }

    /// Its value, extended with zeros.
    pub fn unsigned_value(&self) -> u64 {
        self.0.view(|_, it| view::<ir::IntegerAttribute>(it).value().low_bits())
    }
}

impl<'c> FloatAttribute<'c> {
    /// The number, rounded to a float type. It panics on any other type.
    pub fn new(context: &'c Context, r#type: Type<'c>, number: f64) -> Self {
        assert!(r#type.is_float(), "a float attribute cannot have the type {type}");
        Self(context.0.with(|scope| scope.lift(ir::FloatAttribute::new(scope.get(r#type), number))))
    }

    /// As [`Self::new`], if the type is a float type.
    pub fn checked(location: Location<'c>, r#type: Type<'c>, number: f64) -> Option<Self> {
        let made = r#type.to_raw().with(|scope, ty| match ty.is_float() {
            true => Ok(Self(scope.lift(ir::FloatAttribute::new(ty, number)))),
            false => Err(ir::Diagnostic::error(format_args!("{ty} is not a float type")).at(scope.get(location))),
        });
        r#type.to_raw().store.report(made)
    }

    /// Its value, rounded to `f64`.
    pub fn value(&self) -> f64 {
        self.0.view(|_, it| view::<ir::FloatAttribute>(it).to_f64())
    }
}

impl<'c> StringAttribute<'c> {
    /// The attribute of that text.
    pub fn new(context: &'c Context, string: &str) -> Self {
        Self(context.0.with(|scope| scope.lift(ir::StringAttribute::new(scope.context, string))))
    }

    /// A string with a type.
    pub fn typed(r#type: Type<'c>, string: &str) -> Self {
        Self(r#type.to_raw().with(|scope, ty| scope.lift(ir::StringAttribute::with_type(string, ty))))
    }

    /// Its text. It panics unless that is UTF-8.
    pub fn value(&self) -> &'c str {
        self.0.view(|_, it| lasting(str::from_utf8(view::<ir::StringAttribute>(it).bytes()).expect("UTF-8 text")))
    }
}

impl<'c> FlatSymbolRefAttribute<'c> {
    /// A reference to that symbol.
    pub fn new(context: &'c Context, symbol: &str) -> Self {
        Self(context.0.with(|scope| scope.lift(ir::FlatSymbolRefAttribute::new(scope.context, symbol))))
    }

    /// The symbol's name.
    pub fn value(&self) -> &'c str {
        StringAttribute(self.0.view(|scope, it| scope.lift(view::<ir::FlatSymbolRefAttribute>(it).name()))).value()
    }
}

impl<'c> TypeAttribute<'c> {
    /// The attribute of that type.
    pub fn new(r#type: Type<'c>) -> Self {
        Self(r#type.to_raw().with(|scope, ty| scope.lift(ir::TypeAttribute::new(ty))))
    }

    /// The type.
    pub fn value(&self) -> Type<'c> {
        self.0.view(|scope, it| scope.lift(view::<ir::TypeAttribute>(it).value()))
    }
}
