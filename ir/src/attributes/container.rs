//! Attributes that hold a type or other attributes.

use std::sync::atomic::Ordering::Relaxed;

use smallvec::SmallVec;

use super::{Attribute, AttributeData, AttributeId, AttributeIterator, AttributeList, StringAttribute};
use crate::uniqued::{unpack, view};
use crate::{Context, Type};

view! {
    /// A type used as an attribute.
    TypeAttribute(Attribute) if AttributeData::Type(_)
}

impl<'c> TypeAttribute<'c> {
    /// The attribute that holds `ty`.
    pub fn new(ty: impl Into<Type<'c>>) -> Self {
        let ty = ty.into();
        Self(Attribute::intern(ty.context(), AttributeData::Type(ty.id())))
    }

    /// The type that it holds.
    #[inline]
    pub fn value(self) -> Type<'c> {
        unpack!(self, AttributeData::Type(ty) => self.type_at(*ty))
    }
}

view! {
    /// `[1, "a"]`: a sequence of any attributes.
    ArrayAttribute(Attribute) if AttributeData::Array(_)
}

impl<'c> ArrayAttribute<'c> {
    /// The array of those elements.
    pub fn new(context: &'c Context, elements: impl IntoIterator<Item = Attribute<'c>>) -> Self {
        Self(Attribute::intern(context, AttributeData::Array(elements.into_iter().map(Attribute::id).collect())))
    }

    /// The elements.
    pub fn elements(self) -> AttributeList<'c> {
        unpack!(self, AttributeData::Array(ids) => AttributeList::new(self.context(), ids))
    }

    /// The number of elements.
    pub fn len(self) -> usize {
        self.elements().len()
    }

    /// Whether there are no elements.
    pub fn is_empty(self) -> bool {
        self.elements().is_empty()
    }

    /// The element at `index`, if there are that many.
    pub fn get(self, index: usize) -> Option<Attribute<'c>> {
        self.elements().get(index)
    }

    /// The elements in order.
    pub fn iter(self) -> AttributeIterator<'c> {
        self.elements().iter()
    }
}

impl<'c> IntoIterator for ArrayAttribute<'c> {
    type Item = Attribute<'c>;
    type IntoIter = AttributeIterator<'c>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

view! {
    /// `{a = 1, b}`: attributes by name, sorted.
    DictionaryAttribute(Attribute) if AttributeData::Dictionary(_)
}

impl<'c> DictionaryAttribute<'c> {
    /// The dictionary of those entries, in any order. Of two with one name, the later stays.
    pub fn new(context: &'c Context, entries: impl IntoIterator<Item = (StringAttribute<'c>, Attribute<'c>)>) -> Self {
        let mut entries: SmallVec<[_; 4]> = entries.into_iter().map(|(name, value)| (name.id(), value.id())).collect();
        if entries.is_empty() {
            return Self::empty(context);
        }
        entries.reverse();
        entries.sort_by_key(|&(name, _)| StringAttribute(Attribute::from_id(context, name)).bytes());
        entries.dedup_by_key(|entry| entry.0);
        Self(Attribute::intern(context, AttributeData::Dictionary(entries)))
    }

    /// `{}`.
    #[inline]
    pub fn empty(context: &'c Context) -> Self {
        Self(Attribute::from_id(context, AttributeId::EMPTY_DICTIONARY))
    }

    fn entries(self) -> &'c [(AttributeId, AttributeId)] {
        unpack!(self, AttributeData::Dictionary(entries) => entries)
    }

    /// The number of entries.
    pub fn len(self) -> usize {
        self.entries().len()
    }

    /// Whether there are no entries.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.id() == AttributeId::EMPTY_DICTIONARY
    }

    /// The value of that name.
    pub fn get(self, name: impl AsRef<[u8]>) -> Option<Attribute<'c>> {
        let entries = self.entries();
        let found =
            entries.binary_search_by_key(&name.as_ref(), |&(name, _)| StringAttribute(self.attribute_at(name)).bytes());
        Some(self.attribute_at(entries[found.ok()?].1))
    }

    /// Whether there is an entry of that name.
    pub fn contains(self, name: impl AsRef<[u8]>) -> bool {
        self.get(name).is_some()
    }

    /// The entries, sorted by name.
    pub fn iter(
        self,
    ) -> impl DoubleEndedIterator<Item = (StringAttribute<'c>, Attribute<'c>)> + ExactSizeIterator + Clone {
        let entry = move |&(name, value)| (StringAttribute(self.attribute_at(name)), self.attribute_at(value));
        self.entries().iter().map(entry)
    }

    /// This dictionary with an entry added or replaced.
    #[must_use]
    pub fn with(self, name: impl AsRef<[u8]>, value: impl Into<Attribute<'c>>) -> Self {
        Self::new(self.context(), self.iter().chain([(StringAttribute::new(self.context(), name), value.into())]))
    }

    /// This dictionary with no entry of that name.
    #[must_use]
    pub fn without(self, name: impl AsRef<[u8]>) -> Self {
        Self::new(self.context(), self.iter().filter(|(other, _)| other.bytes() != name.as_ref()))
    }
}

view! {
    /// `distinct[0]<..>`: an attribute that equals only itself.
    DistinctAttribute(Attribute) if AttributeData::Distinct { .. }
}

impl<'c> DistinctAttribute<'c> {
    /// A new identity for `referenced`. No two calls give equal attributes.
    pub fn new(referenced: impl Into<Attribute<'c>>) -> Self {
        let referenced = referenced.into();
        let serial = referenced.context().distinct_count.fetch_add(1, Relaxed);
        Self(Attribute::intern(referenced.context(), AttributeData::Distinct { serial, referenced: referenced.id() }))
    }

    /// The attribute that it wraps.
    pub fn referenced(self) -> Attribute<'c> {
        unpack!(self, AttributeData::Distinct { referenced, .. } => self.attribute_at(*referenced))
    }
}
