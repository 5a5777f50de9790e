//! Constant tensors of strings, sparse ones, and what all constant tensors share.

use super::{Attribute, AttributeData, DenseElementsAttribute, DenseResourceAttribute};
use crate::ShapedType;
use crate::uniqued::{unpack, view};

view! {
    /// A constant of a shaped type: `dense`, `dense_resource` or `sparse`.
    ElementsAttribute(Attribute) if AttributeData::DenseElements { .. }
        | AttributeData::DenseStrings { .. }
        | AttributeData::DenseResource { .. }
        | AttributeData::Sparse { .. }
}

impl<'c> ElementsAttribute<'c> {
    /// The tensor, vector or memref type.
    pub fn ty(self) -> ShapedType<'c> {
        ShapedType(self.type_at(unpack!(self, AttributeData::DenseElements { ty, .. }
            | AttributeData::DenseStrings { ty, .. }
            | AttributeData::DenseResource { ty, .. }
            | AttributeData::Sparse { ty, .. } => *ty)))
    }

    /// Whether it is dense and holds one element that stands for all.
    pub fn is_splat(self) -> bool {
        match self.data() {
            AttributeData::DenseElements { is_splat, .. } => *is_splat,
            AttributeData::DenseStrings { strings, .. } => strings.len() == 1,
            _ => false,
        }
    }
}

macro_rules! elements {
    ($($view:ident),*) => {$(
        impl<'c> From<$view<'c>> for ElementsAttribute<'c> {
            fn from(view: $view<'c>) -> Self {
                Self(view.0)
            }
        }
    )*};
}

elements!(DenseElementsAttribute, DenseStringElementsAttribute, DenseResourceAttribute, SparseElementsAttribute);

view! {
    /// `dense<["a", "b"]> : tensor<2x!my.string>`: a string for each element.
    DenseStringElementsAttribute(Attribute) if AttributeData::DenseStrings { .. }
}

impl<'c> DenseStringElementsAttribute<'c> {
    /// Takes every element in row-major order, or the one element of a splat.
    pub fn new(ty: impl Into<ShapedType<'c>>, strings: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Self {
        let ty = ty.into();
        let mut strings: Vec<Box<[u8]>> = strings.into_iter().map(|string| string.as_ref().into()).collect();
        if ty.element_count() == Some(strings.len() as i64) && strings.iter().all(|string| *string == strings[0]) {
            strings.truncate(1);
        }
        Self(Attribute::intern(ty.context(), AttributeData::DenseStrings { ty: ty.id(), strings: strings.into() }))
    }

    /// The tensor, vector or memref type.
    pub fn ty(self) -> ShapedType<'c> {
        ElementsAttribute::from(self).ty()
    }

    /// Whether it holds one string that stands for all.
    pub fn is_splat(self) -> bool {
        ElementsAttribute::from(self).is_splat()
    }

    /// The strings in row-major order, which for a splat are one.
    pub fn strings(self) -> impl DoubleEndedIterator<Item = &'c [u8]> + ExactSizeIterator + Clone {
        unpack!(self, AttributeData::DenseStrings { strings, .. } => strings.iter().map(|string| &**string))
    }
}

view! {
    /// `sparse<[[0, 1]], [5]> : tensor<2x2xi32>`: the elements that are not zero, and where they are.
    SparseElementsAttribute(Attribute) if AttributeData::Sparse { .. }
}

impl<'c> SparseElementsAttribute<'c> {
    /// For N values of a type of rank R, `indices` is a `tensor<NxRxi64>` and `values` is dense and of rank 1.
    pub fn new(
        ty: impl Into<ShapedType<'c>>,
        indices: DenseElementsAttribute<'c>,
        values: impl Into<ElementsAttribute<'c>>,
    ) -> Self {
        let ty = ty.into();
        let data = AttributeData::Sparse { ty: ty.id(), indices: indices.id(), values: values.into().id() };
        Self(Attribute::intern(ty.context(), data))
    }

    /// The tensor, vector or memref type.
    pub fn ty(self) -> ShapedType<'c> {
        ElementsAttribute::from(self).ty()
    }

    /// The coordinates of each value.
    pub fn indices(self) -> DenseElementsAttribute<'c> {
        unpack!(self, AttributeData::Sparse { indices, .. } => DenseElementsAttribute(self.attribute_at(*indices)))
    }

    /// The values: dense numbers or dense strings.
    pub fn values(self) -> ElementsAttribute<'c> {
        unpack!(self, AttributeData::Sparse { values, .. } => ElementsAttribute(self.attribute_at(*values)))
    }
}
