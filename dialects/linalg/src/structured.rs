//! The loops and indexing maps of `linalg.generic` and all the named operations.

use marlstone_ir::constraints::ANY_BASE_MEMREF;
use marlstone_ir::definition::AttributeKind;
use marlstone_ir::interfaces::{EffectKind, EffectsOf, ImpliedAttribute, OperationEffect, SpeculatableIf};
use marlstone_ir::kinds::{ArrayOf, I64Array, Map};
use marlstone_ir::{
    AffineMap, AffineMapAttribute, Arena, Attribute, Context, DenseElementsAttribute, Interface, Operation, Type, Value,
};
use marlstone_support::{DestinationStyle, LoopNest, Structured};
pub(crate) use marlstone_support::{element_of, indexed_shape, range_sources};

use crate::signature::Signature;
use crate::{ElementwiseKind, IteratorType};

/// What tells one structured operation from another.
pub(crate) struct Structure(pub Indexing, pub Body);

/// What an operation computes from the elements of its operands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Body {
    /// Whatever its author wrote.
    Explicit,
    /// The input.
    Input,
    /// The input, converted to the output's type.
    Convert,
    /// A function of the inputs.
    Function(ElementwiseKind),
    /// The function that its `kind` names.
    Kind,
    /// `output + a * b`
    MultiplyAdd,
    /// `output + (a - a_zero) * (b - b_zero)`
    QuantizedMultiplyAdd,
    /// A function of the output and the first input. The second gives only the window's shape.
    Pool(ElementwiseKind),
    /// A number from `min` to `max` that depends on the position and a seed.
    Random,
}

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

/// The structure of a structured operation of this dialect.
pub(crate) fn structure(operation: Operation, ir: &Arena) -> &'static Structure {
    operation.interface(ir).expect("each structured operation of the dialect declares one")
}

fn iterator_types(operation: Operation, ir: &Arena) -> Vec<IteratorType> {
    let reduction_if = |reduces| if reduces { IteratorType::Reduction } else { IteratorType::Parallel };
    match structure(operation, ir).0 {
        Indexing::Generic => {
            operation.attribute(ir, "iterator_types").and_then(ArrayOf::<IteratorType>::decode).unwrap_or_default()
        }
        Indexing::Fixed(signature) | Indexing::Overridable(signature) => signature.iterator_types(),
        Indexing::Contract | Indexing::Reduce => {
            let kept = indexing_maps(operation, ir).last().map(AffineMap::used_dimensions).unwrap_or_default();
            kept.into_iter().map(|is_kept| reduction_if(!is_kept)).collect()
        }
        Indexing::Pointwise | Indexing::Elementwise | Indexing::Broadcast | Indexing::Transpose => {
            vec![IteratorType::Parallel; first_rank(Structured(operation).outputs(ir), ir)]
        }
    }
}

fn indexing_maps(operation: Operation, ir: &Arena) -> Vec<AffineMap> {
    let stored = || stored_maps(operation, ir, "indexing_maps");
    let list = |name| operation.attribute(ir, name).and_then(I64Array::decode).unwrap_or_default();
    let without_dimensions = |rank: usize| {
        let dropped = list("dimensions");
        AffineMap::projection(rank, (0..rank).filter(|&index| !dropped.contains(&(index as i64))))
    };
    let rank = first_rank(Structured(operation).outputs(ir), ir);
    match structure(operation, ir).0 {
        Indexing::Generic | Indexing::Contract => stored().unwrap_or_default(),
        Indexing::Fixed(signature) => {
            stored_maps(operation, ir, MEMOIZED_MAPS.name).unwrap_or_else(|| window_maps(operation, ir, signature))
        }
        Indexing::Overridable(signature) => stored().unwrap_or_else(|| signature.plain_maps()),
        Indexing::Pointwise => {
            let map = |ty| AffineMap::projection(rank, 0..if indexed_shape(ty).is_empty() { 0 } else { rank });
            operation.operand_types(ir).map(map).collect()
        }
        Indexing::Elementwise => {
            stored().unwrap_or_else(|| vec![AffineMap::identity(rank); operation.operands(ir).len()])
        }
        Indexing::Broadcast => vec![without_dimensions(rank), AffineMap::identity(rank)],
        Indexing::Reduce => {
            let rank = first_rank(Structured(operation).inputs(ir), ir);
            let mut maps = vec![AffineMap::identity(rank); Structured(operation).inputs(ir).len()];
            maps.resize(operation.operands(ir).len(), without_dimensions(rank));
            maps
        }
        Indexing::Transpose => {
            let loop_of = |index| list("permutation").iter().position(|&source| source == index as i64);
            vec![AffineMap::projection(rank, (0..rank).filter_map(loop_of)), AffineMap::identity(rank)]
        }
    }
}

fn window_maps(operation: Operation, ir: &Arena, signature: Signature) -> Vec<AffineMap> {
    let step = |name, window| operation.attribute(ir, name)?.cast::<DenseElementsAttribute>()?.i64s()?.nth(window);
    signature.maps(|window| (step("strides", window).unwrap_or(1), step("dilations", window).unwrap_or(1)))
}

fn is_buffer(ty: Type) -> bool {
    ANY_BASE_MEMREF.accepts(ty)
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
            Some(maps_attribute(ir.context(), window_maps(operation, ir, signature)))
        }
        _ => None,
    },
};

pub(crate) const LOOPS: LoopNest = LoopNest { iterator_types, indexing_maps };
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
