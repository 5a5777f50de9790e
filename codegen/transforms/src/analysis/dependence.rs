//! Whether two accesses can touch the same element, and in which iterations.
//!
//! Accesses to one memref are compared by their indices: a [`Dependence`] holds the constraints under which the first
//! access, in one iteration, meets the second in another. Different views of one buffer, memrefs of unknown origin and
//! operations with unknown effects may meet in any iterations.

use marlstone_ir::interfaces::EffectKind;
use marlstone_ir::{AffineMapAttribute, Arena, Operation, Traits, Value, VectorType};
use marlstone_support::ViewLike;

use super::facts::{Facts, Instance};
use super::linear_system::Linear;
use crate::loop_like::counters_of;

/// What to assume of two different memref arguments of a function, or of one and a global.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Arguments {
    /// They share no memory. This is the convention of affine code.
    Disjoint,
    MayOverlap,
}

/// One effect of an operation on memory.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MemoryAccess {
    pub operation: Operation,
    /// `None` stands for any memory, and for all else that can be observed.
    pub memref: Option<Value>,
    pub writes: bool,
}

/// The accesses of an operation and of those within it. An unregistered one is taken to write the memrefs it is given.
pub(crate) fn accesses_in(root: Operation, ir: &Arena) -> Vec<MemoryAccess> {
    let mut accesses = Vec::new();
    // A write to a shared tensor declares no effects, but touches no memory.
    for operation in root.walk(ir).filter(|it| !it.is::<marlstone_tensor::ParallelInsertSliceOperation>(ir)) {
        let effects = operation.own_effects(ir).unwrap_or_else(|| {
            if operation.is_registered(ir) {
                return vec![(EffectKind::Write, None)];
            }
            let memrefs = operation.operands(ir).iter().filter(|operand| operand.ty(ir).is_memref());
            memrefs.map(|&memref| (EffectKind::Write, Some(memref))).collect()
        });
        for (kind, memref) in effects {
            if kind != EffectKind::Allocate {
                accesses.push(MemoryAccess { operation, memref, writes: kind != EffectKind::Read });
            }
        }
    }
    accesses
}

#[derive(PartialEq)]
enum Origin {
    Allocation,
    Argument,
    Global,
    Unknown,
}

fn origin_of(root: Value, ir: &Arena) -> Origin {
    if is_allocation(root, ir) {
        return Origin::Allocation;
    }
    if root.defined_by::<marlstone_memref::GetGlobalOperation>(ir).is_some() {
        return Origin::Global;
    }
    let block = root.parent_block(ir).filter(|block| root.defining_operation(ir).is_none() && block.is_entry(ir));
    let owner = block.and_then(|block| block.parent_operation(ir));
    if owner.is_some_and(|owner| owner.has(ir, Traits::IsolatedFromAbove)) { Origin::Argument } else { Origin::Unknown }
}

pub(crate) fn is_allocation(value: Value, ir: &Arena) -> bool {
    let effects = value.defining_operation(ir).and_then(|operation| operation.own_effects(ir));
    effects.is_some_and(|effects| effects.contains(&(EffectKind::Allocate, Some(value))))
}

fn may_share_memory(a: Value, b: Value, arguments: Arguments, ir: &Arena) -> bool {
    let [a, b] = [a, b].map(|memref| ViewLike::root_of(memref, ir));
    let name = |global: Value| global.defining_operation(ir)?.attribute(ir, "name");
    match (origin_of(a, ir), origin_of(b, ir)) {
        _ if a == b => true,
        (Origin::Unknown, _) | (_, Origin::Unknown) => true,
        (Origin::Allocation, _) | (_, Origin::Allocation) => false,
        (Origin::Global, Origin::Global) => name(a) == name(b),
        _ => arguments == Arguments::MayOverlap,
    }
}

impl MemoryAccess {
    /// Whether the order of the two may matter, whatever their indices.
    pub fn conflicts_with(&self, other: &Self, arguments: Arguments, ir: &Arena) -> bool {
        let memrefs = self.memref.zip(other.memref);
        (self.writes || other.writes) && memrefs.is_none_or(|(a, b)| may_share_memory(a, b, arguments, ir))
    }

    /// The indices of any one element that it touches.
    pub fn element(&self, facts: &mut Facts, ir: &Arena) -> Option<Vec<Linear>> {
        let operation = self.operation;
        let name = operation.name(ir);
        let mut indices = match name {
            "affine.load" | "affine.store" | "affine.vector_load" | "affine.vector_store" => {
                facts.results(marlstone_affine::Access::of(operation, ir)?.indices)
            }
            "memref.load"
            | "memref.store"
            | "vector.load"
            | "vector.store"
            | "vector.transfer_read"
            | "vector.transfer_write" => {
                operation.values_of(ir, "indices").iter().map(|&index| facts.term(index)).collect()
            }
            _ => return None,
        };
        let moved = operation.results(ir).first().or(operation.operands(ir).first())?.ty(ir);
        let element = self.memref?.ty(ir).element_type_or_self();
        if moved == element {
            return Some(indices);
        }
        let vector = moved.cast::<VectorType>().filter(|it| !it.is_scalable() && it.element_type() == element)?;
        let map = operation.attribute(ir, "permutation_map").and_then(|map| map.cast::<AffineMapAttribute>());
        let axes = match map {
            Some(map) => map.map().dimension_positions()?,
            None => (indices.len().checked_sub(vector.rank())?..indices.len()).collect(),
        };
        for (axis, &length) in axes.into_iter().zip(vector.shape()) {
            let lane = facts.system.variable();
            facts.system.assume_non_negative(lane.clone());
            facts.system.assume_non_negative(Linear::from(length - 1) - lane.clone());
            indices[axis] = indices[axis].clone() + lane;
        }
        Some(indices)
    }
}

/// The pairs of iterations in which two accesses may touch the same element.
pub(crate) struct Dependence<'a, 'c> {
    pub facts: Facts<'a, 'c>,
}

impl<'a, 'c> Dependence<'a, 'c> {
    /// The accesses lie within `scopes`, and all that is defined outside those is the same for both.
    pub fn between(
        [first, second]: [&MemoryAccess; 2],
        scopes: &[Operation],
        arguments: Arguments,
        ir: &'a Arena<'c>,
    ) -> Option<Self> {
        if !first.conflicts_with(second, arguments, ir) {
            return None;
        }
        let mut facts = Facts::with_varying(ir, scopes);
        let mut elements = Vec::new();
        for (instance, access) in [(Instance::First, first), (Instance::Second, second)] {
            facts.instance = instance;
            facts.assume_reached(access.operation);
            elements.push(access.element(&mut facts, ir));
        }
        let mut dependence = Self { facts };
        let roots = [first, second].map(|access| access.memref.map(|memref| ViewLike::root_of(memref, ir)));
        let allocation = roots[0].filter(|&root| roots[1] == Some(root) && is_allocation(root, ir));
        // Each iteration of the loops around an allocation has memory of its own.
        if let Some(allocation) = allocation.and_then(|root| root.defining_operation(ir)) {
            for &counter in allocation.ancestors(ir).flat_map(|outer| counters_of(outer, ir)) {
                dependence.assume_same(counter);
            }
        }
        let is_one_view = first.memref == second.memref
            && first.memref.is_some_and(|memref| allocation == Some(memref) || !dependence.facts.varies(memref));
        if let ([Some(a), Some(b)], true) = (&elements[..], is_one_view) {
            for (a, b) in a.iter().zip(b) {
                dependence.facts.system.assume_zero(a.clone() - b.clone());
            }
        }
        Some(dependence)
    }

    /// Those between the accesses of one loop, each pair in both orders.
    pub fn within(root: Operation, ir: &'a Arena<'c>) -> impl Iterator<Item = ([Operation; 2], Self)> + use<'a, 'c> {
        let accesses = accesses_in(root, ir);
        let count = accesses.len();
        (0..count * count).filter_map(move |pair| {
            let pair = [&accesses[pair / count], &accesses[pair % count]];
            Some((pair.map(|access| access.operation), Self::between(pair, &[root], Arguments::Disjoint, ir)?))
        })
    }

    /// The second access's counter less the first's.
    pub fn distance(&mut self, [first, second]: [Value; 2]) -> Linear {
        self.facts.term_in(Instance::Second, second) - self.facts.term_in(Instance::First, first)
    }

    /// Keeps the pairs of iterations that agree in a counter.
    pub fn assume_same(&mut self, counter: Value) {
        let distance = self.distance([counter; 2]);
        self.facts.system.assume_zero(distance);
    }

    /// Whether the second access's counter may be the greater.
    pub fn may_go_forward(&mut self, counters: [Value; 2]) -> bool {
        let distance = self.distance(counters);
        self.facts.system.allows([distance - 1])
    }

    /// Whether the second access's counter may be the smaller.
    pub fn may_go_backward(&mut self, counters: [Value; 2]) -> bool {
        let distance = self.distance(counters);
        self.facts.system.allows([-distance - 1])
    }
}

/// Whether it is an affine load or store, of an element or of a vector.
pub(crate) fn is_affine_transfer(operation: Operation, ir: &Arena) -> bool {
    matches!(operation.name(ir), "affine.load" | "affine.store" | "affine.vector_load" | "affine.vector_store")
}
