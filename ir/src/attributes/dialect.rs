//! Attributes that belong to other dialects, registered or not.

use super::{Attribute, AttributeData};
use crate::definition::ParametricDefinition;
use crate::uniqued::{unpack, view};
use crate::{Context, Type};

view! {
    /// `#dialect.name<..>` of an unregistered dialect, kept as text.
    OpaqueAttribute(Attribute) if AttributeData::Opaque { .. }
}

impl<'c> OpaqueAttribute<'c> {
    /// The attribute `#dialect<body> : ty`. With the type `none` it is written without a type.
    pub fn new(dialect: &str, body: impl AsRef<[u8]>, ty: impl Into<Type<'c>>) -> Self {
        let ty = ty.into();
        let data = AttributeData::Opaque { ty: ty.id(), dialect: dialect.into(), body: body.as_ref().into() };
        Self(Attribute::intern(ty.context(), data))
    }

    /// The dialect's name.
    pub fn dialect(self) -> &'c str {
        unpack!(self, AttributeData::Opaque { dialect, .. } => dialect)
    }

    /// The text that only the dialect could read.
    pub fn body(self) -> &'c [u8] {
        unpack!(self, AttributeData::Opaque { body, .. } => body)
    }
}

view! {
    /// An attribute that a dialect declares: a definition and a value for each of its parameters.
    DialectAttribute(Attribute) if AttributeData::Dialect { .. }
}

impl<'c> DialectAttribute<'c> {
    /// The instance of `definition` with those parameters, in its order.
    #[doc(hidden)]
    pub fn new(
        context: &'c Context,
        definition: &'static ParametricDefinition,
        parameters: &[Option<Attribute<'c>>],
    ) -> Self {
        let parameters = parameters.iter().map(|parameter| parameter.map(Attribute::id)).collect();
        Self(Attribute::intern(context, AttributeData::Dialect { definition, parameters }))
    }

    /// What the dialect declared.
    #[inline]
    pub fn definition(self) -> &'static ParametricDefinition {
        unpack!(self, AttributeData::Dialect { definition, .. } => definition)
    }

    /// The parameter at `index`, unless it is absent.
    #[inline]
    #[doc(hidden)]
    pub fn parameter(self, index: usize) -> Option<Attribute<'c>> {
        unpack!(self, AttributeData::Dialect { parameters, .. } => Some(self.attribute_at((*parameters.get(index)?)?)))
    }
}
