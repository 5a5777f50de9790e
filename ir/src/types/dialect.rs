//! Types that belong to other dialects, registered or not.

use super::{Type, TypeData};
use crate::definition::ParametricDefinition;
use crate::uniqued::{unpack, view};
use crate::{Attribute, Context};

view! {
    /// `!dialect.name<..>` of an unregistered dialect, kept as text.
    OpaqueType(Type) if TypeData::Opaque { .. }
}

impl<'c> OpaqueType<'c> {
    /// The type `!dialect<body>`, which is also written `!dialect.body` where that is unambiguous.
    pub fn new(context: &'c Context, dialect: &str, body: impl AsRef<[u8]>) -> Self {
        Self(Type::intern(context, TypeData::Opaque { dialect: dialect.into(), body: body.as_ref().into() }))
    }

    /// The dialect's name.
    pub fn dialect(self) -> &'c str {
        unpack!(self, TypeData::Opaque { dialect, .. } => dialect)
    }

    /// The text that only the dialect could read.
    pub fn body(self) -> &'c [u8] {
        unpack!(self, TypeData::Opaque { body, .. } => body)
    }
}

view! {
    /// A type that a dialect declares: a definition and a value for each of its parameters.
    DialectType(Type) if TypeData::Dialect { .. }
}

impl<'c> DialectType<'c> {
    /// The instance of `definition` with those parameters, in its order.
    #[doc(hidden)]
    pub fn new(
        context: &'c Context,
        definition: &'static ParametricDefinition,
        parameters: &[Option<Attribute<'c>>],
    ) -> Self {
        let parameters = parameters.iter().map(|parameter| parameter.map(Attribute::id)).collect();
        Self(Type::intern(context, TypeData::Dialect { definition, parameters }))
    }

    /// What the dialect declared.
    #[inline]
    pub fn definition(self) -> &'static ParametricDefinition {
        unpack!(self, TypeData::Dialect { definition, .. } => definition)
    }

    /// The parameter at `index`, unless it is absent.
    #[inline]
    #[doc(hidden)]
    pub fn parameter(self, index: usize) -> Option<Attribute<'c>> {
        unpack!(self, TypeData::Dialect { parameters, .. } => self.attribute_at(*parameters.get(index)?))
    }

    /// What [`Self::set_body`] gave it.
    pub fn body(self) -> Option<Attribute<'c>> {
        self.entry().body.get().map(|&id| Attribute::from_id(self.context(), id))
    }

    /// Completes a type that is identified by its parameters alone, so that `body` may contain the type itself.
    /// A body is set once: this returns false if the type has a different one already.
    #[must_use]
    pub fn set_body(self, body: Attribute<'c>) -> bool {
        *self.entry().body.get_or_init(|| body.id()) == body.id()
    }
}
