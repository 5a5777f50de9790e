//! Memrefs and tensors.

use marlstone::ir::{self, AffineMapAttribute, DYNAMIC, ShapedType};

use super::{Type, TypeLike, narrow_types, signed, view};
use crate::{
    Error,
    error::OrOutOfBounds,
    ir::{AffineMap, Attribute, Location},
    store::Wrapper,
};

narrow_types! {
    /// A buffer of known rank.
    MemRefType if is_mem_ref, "mem ref";
    /// A tensor of known rank.
    RankedTensorType if is_ranked_tensor, "tensor";
}

/// The size of one dimension.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum DimSize {
    /// Known from the type.
    Static(u64),
    /// Known only at run time.
    Dynamic,
}

/// What types with a shape offer.
pub trait ShapedTypeLike<'c>: TypeLike<'c> {
    /// The type of its elements.
    fn element(&self) -> Type<'c> {
        self.to_raw().with(|scope, ty| scope.lift(view::<ShapedType>(ty).element_type()))
    }

    /// How many dimensions it has. It panics unless [`Self::has_rank`].
    fn rank(&self) -> usize {
        self.to_raw().with(|_, ty| view::<ShapedType>(ty).rank()).expect("the type has a rank")
    }

    /// The size of one dimension.
    fn dim_size(&self, index: usize) -> Result<DimSize, Error> {
        let size = self.to_raw().with(|_, ty| ty.shape()?.get(index).copied());
        let size = size.map(|size| if size == DYNAMIC { DimSize::Dynamic } else { DimSize::Static(size as u64) });
        size.or_out_of_bounds("dimension size", index, &Type::wrap(self.to_raw()))
    }

    /// Whether every size is known.
    fn has_static_shape(&self) -> bool {
        self.to_raw().with(|_, ty| ty.has_static_shape())
    }

    /// Whether its number of dimensions is known.
    fn has_rank(&self) -> bool {
        self.to_raw().with(|_, ty| ty.shape().is_some())
    }

    /// Whether the number stands for `?`.
    fn is_dynamic_stride_or_offset(value: i64) -> bool {
        value == DYNAMIC
    }

    /// Whether the number stands for itself.
    fn is_static_stride_or_offset(value: i64) -> bool {
        value != DYNAMIC
    }

    /// The number that stands for `?`.
    fn dynamic_stride_or_offset() -> i64 {
        DYNAMIC
    }
}

impl<'c> ShapedTypeLike<'c> for MemRefType<'c> {}

impl<'c> ShapedTypeLike<'c> for RankedTensorType<'c> {}

impl<'c> MemRefType<'c> {
    /// A memref of that element type and shape. A dynamic size is `i64::MIN`.
    pub fn new(
        r#type: Type<'c>,
        dimensions: &[i64],
        layout: Option<Attribute<'c>>,
        memory_space: Option<Attribute<'c>>,
    ) -> Self {
        Self(r#type.view(|scope, element| {
            let [layout, space] = [layout, memory_space].map(|attribute| Some(scope.get(attribute?)));
            scope.lift(ir::MemRefType::new(dimensions, element, layout, space))
        }))
    }

    /// As [`Self::new`], if that is a valid type.
    pub fn checked(
        location: Location<'c>,
        r#type: Type<'c>,
        dimensions: &[u64],
        layout: Attribute<'c>,
        memory_space: Attribute<'c>,
    ) -> Option<Self> {
        Self::new(r#type, &signed(dimensions), Some(layout), Some(memory_space)).0.checked(location).map(Self)
    }

    /// A memref with the row-major layout.
    pub fn contiguous(element_type: Type<'c>, dimensions: &[i64], memory_space: Option<Attribute<'c>>) -> Self {
        Self::new(element_type, dimensions, None, memory_space)
    }

    /// As [`Self::contiguous`], if that is a valid type.
    pub fn contiguous_checked(
        location: Location<'c>,
        element_type: Type<'c>,
        dimensions: &[i64],
        memory_space: Option<Attribute<'c>>,
    ) -> Option<Self> {
        Self::contiguous(element_type, dimensions, memory_space).0.checked(location).map(Self)
    }

    /// Its strides and offset, in elements. It panics if the layout has no such form.
    pub fn strides_and_offset(&self) -> (Vec<i64>, i64) {
        self.0.view(|_, ty| view::<ir::MemRefType>(ty).strides_and_offset()).expect("the layout is strided")
    }

    /// Its layout: the identity map if none is written.
    pub fn layout(&self) -> Attribute<'c> {
        let written = self.0.view(|scope, ty| Some(scope.lift(view::<ir::MemRefType>(ty).layout()?)));
        written.unwrap_or_else(|| Attribute::wrap(self.affine_map().handle()))
    }

    /// Its layout as a map.
    pub fn affine_map(&self) -> AffineMap<'c> {
        self.0.view(|it, ty| it.lift(AffineMapAttribute::new(it.context, view::<ir::MemRefType>(ty).layout_map())))
    }

    /// Its memory space, unless that is the default.
    pub fn memory_space(&self) -> Option<Attribute<'c>> {
        self.0.view(|scope, ty| Some(scope.lift(ty.memory_space()?)))
    }
}

impl<'c> RankedTensorType<'c> {
    /// A tensor of that shape and element type. A dynamic size is `i64::MIN as u64`.
    pub fn new(dimensions: &[u64], r#type: Type<'c>, encoding: Option<Attribute<'c>>) -> Self {
        Self(r#type.view(|scope, element| {
            scope.lift(ir::RankedTensorType::new(&signed(dimensions), element, encoding.map(|it| scope.get(it))))
        }))
    }

    /// As [`Self::new`], if that is a valid type.
    pub fn checked(
        dimensions: &[u64],
        r#type: Type<'c>,
        encoding: Attribute<'c>,
        location: Location<'c>,
    ) -> Option<Self> {
        Self::new(dimensions, r#type, Some(encoding)).0.checked(location).map(Self)
    }

    /// Its encoding.
    pub fn encoding(&self) -> Option<Attribute<'c>> {
        self.0.view(|scope, ty| Some(scope.lift(view::<ir::RankedTensorType>(ty).encoding()?)))
    }
}
