//! One view of `linalg.generic` and all the named operations.

use std::ops::Deref;

use marlstone_ir::constraints::ANY_BASE_MEMREF;
use marlstone_ir::definition::AttributeKind;
use marlstone_ir::interfaces::{EffectKind, EffectsOf, ImpliedAttribute, OperationEffect, SpeculatableIf};
use marlstone_ir::kinds::{ArrayOf, I64Array, Map};
use marlstone_ir::{
    AffineMap, AffineMapAttribute, Arena, Attribute, Block, Context, DenseElementsAttribute, Interface, Operation,
    Type, Value,
};
use marlstone_support::DestinationStyle;

use crate::IteratorType;
use crate::body::Body;
use crate::signature::Signature;

/// What makes an operation [`Structured`].
pub(crate) struct Structure(pub Indexing, pub Body);

impl Interface for Structure {}

/// Where an operation's loops and indexing maps come from.
#[derive(Clone, Copy)]
pub(crate) enum Indexing {
    /// Its `indexing_maps` and `iterator_types`.
    Generic,
    /// Its `indexing_maps`. The loops that the output lacks are reductions.
    Contract,
    /// A signature, with the operation's `strides` and `dilations`.
    Fixed(Signature),
    /// A signature, whose maps `indexing_maps` may replace.
    Overridable(Signature),
    /// A parallel loop for each dimension of the output. Operands of rank 0 are broadcast.
    Pointwise,
    /// The same loops, with `indexing_maps` or else the identity.
    Elementwise,
    Broadcast,
    Reduce,
    Transpose,
}

/// A nest of loops in which each iteration takes one element of each operand, where that operand's indexing map points,
/// and passes them to a body, which yields an element for each output.
///
/// Its methods describe an operation that verifies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Structured(pub(crate) Operation);

impl Deref for Structured {
    type Target = Operation;

    fn deref(&self) -> &Operation {
        &self.0
    }
}

impl From<Structured> for Operation {
    fn from(structured: Structured) -> Self {
        structured.0
    }
}

impl Structured {
    /// The view of an operation, if it is a structured one.
    pub fn of(operation: impl Into<Operation>, ir: &Arena) -> Option<Self> {
        let operation = operation.into();
        operation.interface::<Structure>(ir).map(|_| Self(operation))
    }

    pub(crate) fn structure(self, ir: &Arena) -> &'static Structure {
        self.interface(ir).expect("`Structured::of` found it")
    }

    /// The operands that it only reads. They come first.
    pub fn inputs<'a>(self, ir: &'a Arena) -> &'a [Value] {
        self.0.operand_field(ir, 0)
    }

    /// The operands that it updates.
    pub fn outputs<'a>(self, ir: &'a Arena) -> &'a [Value] {
        self.0.operand_field(ir, 1)
    }

    /// The block that has an argument for each operand, and ends in a `linalg.yield`.
    ///
    /// # Panics
    ///
    /// If the operation has no body yet: see [`build_body`](crate::build_body).
    pub fn body(self, ir: &Arena) -> Block {
        self.regions(ir)[0].entry_block(ir).expect("a structured operation has a body")
    }

    /// The new element of each output.
    pub fn yielded_values<'a>(self, ir: &'a Arena) -> &'a [Value] {
        self.body(ir).last_operation(ir).map_or(&[], |terminator| terminator.operands(ir))
    }

    /// Whether the body uses the element of the operand at `index`.
    pub fn reads_operand(self, ir: &Arena, index: usize) -> bool {
        self.regions(ir)[0].arguments(ir).get(index).is_some_and(|element| element.is_used(ir))
    }

    /// Whether it works on tensors, and on no memref.
    pub fn is_on_tensors(self, ir: &Arena) -> bool {
        self.operand_types(ir).any(Type::is_tensor) && !self.operand_types(ir).any(is_buffer)
    }

    /// Whether it works on memrefs, and on no tensor.
    pub fn is_on_buffers(self, ir: &Arena) -> bool {
        self.operand_types(ir).any(is_buffer) && !self.operand_types(ir).any(Type::is_tensor)
    }

    /// The kind of each loop, outermost first.
    pub fn iterator_types(self, ir: &Arena) -> Vec<IteratorType> {
        let reduction_if = |reduces| if reduces { IteratorType::Reduction } else { IteratorType::Parallel };
        match self.structure(ir).0 {
            Indexing::Generic => {
                self.attribute(ir, "iterator_types").and_then(ArrayOf::<IteratorType>::decode).unwrap_or_default()
            }
            Indexing::Fixed(signature) | Indexing::Overridable(signature) => signature.iterator_types(),
            Indexing::Contract | Indexing::Reduce => {
                let kept = self.indexing_maps(ir).last().map(AffineMap::used_dimensions).unwrap_or_default();
                kept.into_iter().map(|is_kept| reduction_if(!is_kept)).collect()
            }
            Indexing::Pointwise | Indexing::Elementwise | Indexing::Broadcast | Indexing::Transpose => {
                vec![IteratorType::Parallel; first_rank(self.outputs(ir), ir)]
            }
        }
    }

    /// For each operand, the map from the loop counters to its indices.
    pub fn indexing_maps(self, ir: &Arena) -> Vec<AffineMap> {
        let stored = || stored_maps(self.0, ir, "indexing_maps");
        let list = |name| self.attribute(ir, name).and_then(I64Array::decode).unwrap_or_default();
        let without_dimensions = |rank: usize| {
            let dropped = list("dimensions");
            AffineMap::projection(rank, (0..rank).filter(|&index| !dropped.contains(&(index as i64))))
        };
        let rank = first_rank(self.outputs(ir), ir);
        match self.structure(ir).0 {
            Indexing::Generic | Indexing::Contract => stored().unwrap_or_default(),
            Indexing::Fixed(signature) => {
                stored_maps(self.0, ir, MEMOIZED_MAPS.name).unwrap_or_else(|| self.window_maps(ir, signature))
            }
            Indexing::Overridable(signature) => stored().unwrap_or_else(|| signature.plain_maps()),
            Indexing::Pointwise => {
                let map = |ty| AffineMap::projection(rank, 0..if indexed_shape(ty).is_empty() { 0 } else { rank });
                self.operand_types(ir).map(map).collect()
            }
            Indexing::Elementwise => {
                stored().unwrap_or_else(|| vec![AffineMap::identity(rank); self.operands(ir).len()])
            }
            Indexing::Broadcast => vec![without_dimensions(rank), AffineMap::identity(rank)],
            Indexing::Reduce => {
                let rank = first_rank(self.inputs(ir), ir);
                let mut maps = vec![AffineMap::identity(rank); self.inputs(ir).len()];
                maps.resize(self.operands(ir).len(), without_dimensions(rank));
                maps
            }
            Indexing::Transpose => {
                let loop_of = |index| list("permutation").iter().position(|&source| source == index as i64);
                vec![AffineMap::projection(rank, (0..rank).filter_map(loop_of)), AffineMap::identity(rank)]
            }
        }
    }

    fn window_maps(self, ir: &Arena, signature: Signature) -> Vec<AffineMap> {
        let step = |name, window| self.attribute(ir, name)?.cast::<DenseElementsAttribute>()?.i64s()?.nth(window);
        signature.maps(|window| (step("strides", window).unwrap_or(1), step("dilations", window).unwrap_or(1)))
    }

    /// For each loop, the first operand and dimension whose size is the loop's range.
    pub fn loop_ranges(self, ir: &Arena) -> Vec<(Value, usize)> {
        let sources = range_sources(&self.indexing_maps(ir), self.iterator_types(ir).len());
        sources.into_iter().flatten().map(|(operand, dimension)| (self.operands(ir)[operand], dimension)).collect()
    }

    /// The sizes of the [`loop_ranges`](Self::loop_ranges), which may be [`DYNAMIC`](marlstone_ir::DYNAMIC).
    pub fn static_loop_ranges(self, ir: &Arena) -> Vec<i64> {
        self.loop_ranges(ir).iter().map(|&(operand, dimension)| indexed_shape(operand.ty(ir))[dimension]).collect()
    }
}

/// For each loop, the positions of the first operand and dimension that it alone indexes.
pub(crate) fn range_sources(maps: &[AffineMap], loop_count: usize) -> Vec<Option<(usize, usize)>> {
    let mut sources = vec![None; loop_count];
    for (operand, map) in maps.iter().enumerate() {
        for (dimension, result) in map.results().iter().enumerate() {
            if let Some(source) = result.as_dimension().and_then(|position| sources.get_mut(position)) {
                source.get_or_insert((operand, dimension));
            }
        }
    }
    sources
}

pub(crate) fn is_buffer(ty: Type) -> bool {
    ANY_BASE_MEMREF.accepts(ty)
}

/// The dimensions that the loops index. A vector is a single element.
pub(crate) fn indexed_shape(ty: Type<'_>) -> &[i64] {
    ty.shape().filter(|_| !ty.is_vector()).unwrap_or_default()
}

/// What the body gets of an operand.
pub(crate) fn element_of(ty: Type<'_>) -> Type<'_> {
    if ty.shape().is_some() && !ty.is_vector() { ty.element_type_or_self() } else { ty }
}

fn first_rank(values: &[Value], ir: &Arena) -> usize {
    values.first().map_or(0, |value| indexed_shape(value.ty(ir)).len())
}

fn stored_maps(operation: Operation, ir: &Arena, name: &str) -> Option<Vec<AffineMap>> {
    let maps = ArrayOf::<Map>::decode(operation.attribute(ir, name)?)?;
    Some(maps.iter().map(|map| map.map().clone()).collect())
}

pub(crate) fn maps_attribute(context: &Context, maps: Vec<AffineMap>) -> Attribute<'_> {
    ArrayOf::<Map>::encode(context, maps.into_iter().map(|map| AffineMapAttribute::new(context, map)).collect())
}

/// MLIR caches a named operation's maps on it, where the generic form shows them, and believes them on reading
/// that form. Whoever changes `strides` or `dilations` removes this attribute.
pub(crate) const MEMOIZED_MAPS: ImpliedAttribute = ImpliedAttribute {
    name: "linalg.memoized_indexing_maps",
    value: |operation, ir| match *operation.interface(ir)? {
        Structure(Indexing::Fixed(signature), _) => {
            Some(maps_attribute(ir.context(), Structured(operation).window_maps(ir, signature)))
        }
        _ => None,
    },
};

pub(crate) const OUTPUTS: DestinationStyle = DestinationStyle { destinations: "outputs" };
pub(crate) const SPECULATION: SpeculatableIf = SpeculatableIf(|operation, ir| Structured(operation).is_on_tensors(ir));
pub(crate) const EFFECTS: EffectsOf = EffectsOf(effects);

/// Memref inputs are read. Memref outputs are written, and read too unless the body ignores their old elements.
fn effects(operation: Operation, ir: &Arena) -> Vec<OperationEffect> {
    let input_count = operation.operand_field(ir, 0).len();
    let mut effects = Vec::new();
    for (index, &operand) in operation.operands(ir).iter().enumerate().filter(|(_, it)| is_buffer(it.ty(ir))) {
        if index < input_count || Structured::of(operation, ir).is_none_or(|it| it.reads_operand(ir, index)) {
            effects.push((EffectKind::Read, Some(operand)));
        }
        if index >= input_count {
            effects.push((EffectKind::Write, Some(operand)));
        }
    }
    effects
}
