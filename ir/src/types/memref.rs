//! Memref types and their layouts.

use smallvec::SmallVec;

use super::{DYNAMIC, Type, TypeData};
use crate::affine::{AffineExpr, AffineMap, AffineOperator};
use crate::attributes::AttributeData;
use crate::uniqued::{unpack, view};
use crate::{AffineMapAttribute, Attribute, AttributeId, IntegerAttribute};

view! {
    /// `memref<4x?xf32, strided<[?, 1]>, 3>`: a reference to memory of known rank.
    MemRefType(Type) if TypeData::MemRef { .. }
}

/// The integer 0 names the default memory space.
fn explicit_memory_space(space: Option<Attribute>) -> Option<AttributeId> {
    space
        .filter(|space| !space.cast::<IntegerAttribute>().is_some_and(|space| space.value().is_zero()))
        .map(Attribute::id)
}

impl<'c> MemRefType<'c> {
    /// The memref type of that shape. An identity map is the same as no layout, and 0 as no memory space.
    pub fn new(
        shape: &[i64],
        element: impl Into<Type<'c>>,
        layout: Option<Attribute<'c>>,
        memory_space: Option<Attribute<'c>>,
    ) -> Self {
        let element = element.into();
        let is_identity = |map: &AffineMap| map.is_identity() && map.dimension_count() == shape.len();
        let layout = layout.filter(|layout| !layout.cast().map(AffineMapAttribute::map).is_some_and(is_identity));
        let data = TypeData::MemRef {
            shape: SmallVec::from_slice(shape),
            element: element.id(),
            layout: layout.map(Attribute::id),
            memory_space: explicit_memory_space(memory_space),
        };
        Self(Type::intern(element.context(), data))
    }

    /// The layout, unless it is the identity: row-major with no gap and no offset.
    pub fn layout(self) -> Option<Attribute<'c>> {
        unpack!(self, TypeData::MemRef { layout, .. } => self.attribute_at(*layout))
    }

    /// Whether the layout maps each index to itself. The only strided layout that does is `strided<[1]>`.
    pub fn has_identity_layout(self) -> bool {
        self.layout().is_none() || self.layout_map().is_identity()
    }

    /// The memory space, unless it is the default one.
    pub fn memory_space(self) -> Option<Attribute<'c>> {
        unpack!(self, TypeData::MemRef { memory_space, .. } => self.attribute_at(*memory_space))
    }

    /// This type with another layout.
    #[must_use]
    pub fn with_layout(self, layout: Option<Attribute<'c>>) -> Self {
        Self::new(self.shape(), self.element_type(), layout, self.memory_space())
    }

    /// This type in another memory space.
    #[must_use]
    pub fn with_memory_space(self, memory_space: Option<Attribute<'c>>) -> Self {
        Self::new(self.shape(), self.element_type(), self.layout(), memory_space)
    }

    /// The stride of each dimension and the offset, in elements or [`DYNAMIC`], if the layout can be put that way.
    pub fn strides_and_offset(self) -> Option<(Vec<i64>, i64)> {
        match self.layout().map(Attribute::data) {
            None => Some((row_major_strides(self.shape()), 0)),
            Some(AttributeData::StridedLayout { offset, strides }) => Some((strides.to_vec(), *offset)),
            Some(AttributeData::AffineMap(map)) => strides_of_map(map),
            Some(_) => None,
        }
    }

    /// Whether [`Self::strides_and_offset`] has an answer.
    pub fn is_strided(self) -> bool {
        self.layout().is_none_or(Attribute::is_strided_layout) || self.strides_and_offset().is_some()
    }

    /// The layout as a map from indices to a position. Each dynamic offset or stride is a symbol, the offset first.
    pub fn layout_map(self) -> AffineMap {
        match self.layout().map(Attribute::data) {
            Some(AttributeData::AffineMap(map)) => (**map).clone(),
            Some(AttributeData::StridedLayout { offset, strides }) => map_of_strides(strides, *offset),
            _ => AffineMap::identity(self.rank()),
        }
    }
}

/// As in MLIR, a size of 0 makes the strides outside it dynamic.
fn row_major_strides(shape: &[i64]) -> Vec<i64> {
    let mut strides = vec![DYNAMIC; shape.len()];
    let mut running = Some(1i64);
    for (stride, &size) in strides.iter_mut().zip(shape).rev() {
        *stride = running.unwrap_or(DYNAMIC);
        running = running.filter(|_| size > 0).and_then(|running| running.checked_mul(size));
    }
    strides
}

fn map_of_strides(strides: &[i64], offset: i64) -> AffineMap {
    let mut symbol_count = 0;
    let mut expression_of = |value| {
        if value != DYNAMIC {
            return AffineExpr::constant(value);
        }
        symbol_count += 1;
        AffineExpr::symbol(symbol_count - 1)
    };
    let mut position = expression_of(offset);
    for (dimension, &stride) in strides.iter().enumerate() {
        position = position + AffineExpr::dimension(dimension) * expression_of(stride);
    }
    AffineMap::new(strides.len(), symbol_count, [position])
}

fn strides_of_map(map: &AffineMap) -> Option<(Vec<i64>, i64)> {
    let [position] = map.results() else { return None };
    let mut strides = vec![AffineExpr::constant(0); map.dimension_count()];
    let mut offset = AffineExpr::constant(0);
    let position = position.simplify();
    let mut terms = vec![(&position, AffineExpr::constant(1))];
    while let Some((term, factor)) = terms.pop() {
        match term.as_binary() {
            Some((AffineOperator::Add, lhs, rhs)) => terms.extend([(rhs, factor.clone()), (lhs, factor)]),
            Some((AffineOperator::Multiply, lhs, rhs)) => {
                let (varying, scale) = if rhs.is_symbolic_or_constant() { (lhs, rhs) } else { (rhs, lhs) };
                terms.push((varying, factor * scale.clone()));
            }
            Some(_) => return None,
            None => match term.as_dimension() {
                Some(dimension) => {
                    let stride = strides.get_mut(dimension)?;
                    *stride = stride.clone() + factor;
                }
                None => offset = offset + term.clone() * factor,
            },
        }
    }
    let value_of = |expression: &AffineExpr| expression.simplify().as_constant().unwrap_or(DYNAMIC);
    Some((strides.iter().map(value_of).collect(), value_of(&offset)))
}

view! {
    /// `memref<*xf32>`: a reference to memory of unknown rank.
    UnrankedMemRefType(Type) if TypeData::UnrankedMemRef { .. }
}

impl<'c> UnrankedMemRefType<'c> {
    /// The unranked memref type of that element type. The memory space 0 is the same as none.
    pub fn new(element: impl Into<Type<'c>>, memory_space: Option<Attribute<'c>>) -> Self {
        let (element, memory_space) = (element.into(), explicit_memory_space(memory_space));
        Self(Type::intern(element.context(), TypeData::UnrankedMemRef { element: element.id(), memory_space }))
    }

    /// The memory space, unless it is the default one.
    pub fn memory_space(self) -> Option<Attribute<'c>> {
        self.0.memory_space()
    }
}

impl<'c> Type<'c> {
    /// The memory space of a memref type, ranked or not, unless it is the default one.
    pub fn memory_space(self) -> Option<Attribute<'c>> {
        match self.data() {
            TypeData::MemRef { memory_space, .. } | TypeData::UnrankedMemRef { memory_space, .. } => {
                self.attribute_at(*memory_space)
            }
            _ => None,
        }
    }
}
