//! Strings, and references to symbols by name.

use super::{Attribute, AttributeData};
use crate::uniqued::{unpack, view};
use crate::{Context, Type};

view! {
    /// `"text"`: any bytes.
    StringAttribute(Attribute) if AttributeData::String { .. }
}

impl<'c> StringAttribute<'c> {
    /// The string of those bytes.
    pub fn new(context: &'c Context, text: impl AsRef<[u8]>) -> Self {
        Self::with_type(text, Type::none(context))
    }

    /// A string that carries a type, as in `"text" : !my.string`.
    pub fn with_type(text: impl AsRef<[u8]>, ty: impl Into<Type<'c>>) -> Self {
        Self(Attribute::intern_string(text.as_ref(), ty.into()))
    }

    /// The exact contents.
    #[inline]
    pub fn bytes(self) -> &'c [u8] {
        unpack!(self, AttributeData::String { text, .. } => text.bytes())
    }

    /// The contents, with U+FFFD for whatever is not UTF-8.
    #[inline]
    pub fn as_str(self) -> &'c str {
        unpack!(self, AttributeData::String { text, .. } => text.as_str())
    }

    /// Whether there are no bytes.
    pub fn is_empty(self) -> bool {
        self.bytes().is_empty()
    }
}

view! {
    /// `@outer::@inner`: a path to a symbol through symbol tables.
    SymbolRefAttribute(Attribute) if AttributeData::SymbolRef(_)
}

impl<'c> SymbolRefAttribute<'c> {
    /// The path from `root` through `nested`.
    pub fn new(root: StringAttribute<'c>, nested: impl IntoIterator<Item = StringAttribute<'c>>) -> Self {
        let path = std::iter::once(root).chain(nested).map(|name| name.id()).collect();
        Self(Attribute::intern(root.context(), AttributeData::SymbolRef(path)))
    }

    /// A path of one name.
    pub fn flat(name: StringAttribute<'c>) -> Self {
        Self::new(name, [])
    }

    /// The first name.
    pub fn root(self) -> StringAttribute<'c> {
        unpack!(self, AttributeData::SymbolRef(path) => StringAttribute(self.attribute_at(path[0])))
    }

    /// The names after the first.
    pub fn nested(self) -> impl DoubleEndedIterator<Item = StringAttribute<'c>> + ExactSizeIterator + Clone {
        let ids = unpack!(self, AttributeData::SymbolRef(path) => &path[1..]);
        ids.iter().map(move |&id| StringAttribute(self.attribute_at(id)))
    }

    /// The last name.
    pub fn leaf(self) -> StringAttribute<'c> {
        self.nested().next_back().unwrap_or_else(|| self.root())
    }
}

view! {
    /// `@name`: a [`SymbolRefAttribute`] of one name.
    FlatSymbolRefAttribute(Attribute) if AttributeData::SymbolRef(path) if path.len() == 1
}

impl<'c> FlatSymbolRefAttribute<'c> {
    /// A reference to the symbol of that name.
    pub fn new(context: &'c Context, name: impl AsRef<[u8]>) -> Self {
        Self::from_name(StringAttribute::new(context, name))
    }

    /// A reference to the symbol of that name.
    pub fn from_name(name: StringAttribute<'c>) -> Self {
        Self(SymbolRefAttribute::flat(name).0)
    }

    /// The symbol's name.
    pub fn name(self) -> StringAttribute<'c> {
        SymbolRefAttribute::from(self).root()
    }

    /// The symbol's name, as [`StringAttribute::as_str`] gives it.
    pub fn as_str(self) -> &'c str {
        self.name().as_str()
    }
}

impl<'c> From<FlatSymbolRefAttribute<'c>> for SymbolRefAttribute<'c> {
    fn from(attribute: FlatSymbolRefAttribute<'c>) -> Self {
        Self(attribute.0)
    }
}
