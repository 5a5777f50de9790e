//! Affine maps, integer sets and strided layouts as attributes.

use smallvec::SmallVec;

use super::{Attribute, AttributeData};
use crate::Context;
use crate::affine::{AffineMap, IntegerSet};
use crate::uniqued::{unpack, view};

view! {
    /// `affine_map<(d0) -> (d0 + 1)>`.
    AffineMapAttribute(Attribute) if AttributeData::AffineMap(_)
}

impl<'c> AffineMapAttribute<'c> {
    /// The attribute that holds `map`.
    pub fn new(context: &'c Context, map: AffineMap) -> Self {
        Self(Attribute::intern(context, AttributeData::AffineMap(Box::new(map))))
    }

    /// The map.
    pub fn map(self) -> &'c AffineMap {
        unpack!(self, AttributeData::AffineMap(map) => map)
    }
}

view! {
    /// `affine_set<(d0) : (d0 >= 0)>`.
    IntegerSetAttribute(Attribute) if AttributeData::IntegerSet(_)
}

impl<'c> IntegerSetAttribute<'c> {
    /// The attribute that holds `set`.
    pub fn new(context: &'c Context, set: IntegerSet) -> Self {
        Self(Attribute::intern(context, AttributeData::IntegerSet(Box::new(set))))
    }

    /// The set.
    pub fn set(self) -> &'c IntegerSet {
        unpack!(self, AttributeData::IntegerSet(set) => set)
    }
}

view! {
    /// `strided<[4, 1], offset: ?>`: where a memref's elements lie, counted in elements.
    StridedLayoutAttribute(Attribute) if AttributeData::StridedLayout { .. }
}

impl<'c> StridedLayoutAttribute<'c> {
    /// The layout with that offset and those strides, any of which may be [`DYNAMIC`](crate::DYNAMIC).
    pub fn new(context: &'c Context, offset: i64, strides: &[i64]) -> Self {
        Self(Attribute::intern(
            context,
            AttributeData::StridedLayout { offset, strides: SmallVec::from_slice(strides) },
        ))
    }

    /// Where the first element lies.
    pub fn offset(self) -> i64 {
        unpack!(self, AttributeData::StridedLayout { offset, .. } => *offset)
    }

    /// For each dimension, the distance between neighbours.
    pub fn strides(self) -> &'c [i64] {
        unpack!(self, AttributeData::StridedLayout { strides, .. } => strides)
    }
}
