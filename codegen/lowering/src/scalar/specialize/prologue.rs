//! The guard of a loop's copy, and the values that the copy starts from.

use hashbrown::HashMap;
use marlstone_arith::{self as arith, IntegerPredicate};
use marlstone_ir::{Mapping, Type, Value};
use marlstone_llvm::{self as llvm, DataLayout};
use marlstone_memref::{ExtractAlignedPointerAsIndexOperation, ExtractStridedMetadataOperation};

use super::{
    LEAST_SCALAR_ITERATIONS, Loop,
    lanes::Lanes,
    memory::{Role, Site},
};
use crate::{Emitter, scalar::guard::Guard};

/// With fewer iterations, vectors under a mask are slower than scalars.
const LEAST_MASKED_ITERATIONS: i64 = 4;

pub(super) struct Prologue {
    /// Whether the copy may run.
    pub(super) condition: Value,
    /// The number of iterations, as an index.
    pub(super) count: Value,
    /// For each cluster, its least coordinates in the first iteration.
    corners: Vec<Vec<Value>>,
    /// Each hoisted load's result, and what it gives.
    hoisted: Vec<(Value, Value)>,
}

impl Prologue {
    pub(super) fn emit(emitter: &mut Emitter, source: &Loop, lanes: Option<&Lanes>) -> Self {
        let mut guard = Guard::new(emitter, &source.evolution);
        let least =
            lanes.map_or(LEAST_SCALAR_ITERATIONS, |it| if it.masks_rest { LEAST_MASKED_ITERATIONS } else { it.short });
        let least = least.min(source.constant_count(emitter).unwrap_or(least));
        let count = trip_count(emitter, source, &mut guard);
        let count = guard.count(emitter, count, least);
        let mut prologue = Self { condition: guard.condition, count, corners: Vec::new(), hoisted: Vec::new() };

        // In the order of the text, so that a hoisted load is made only if the loop would get to it.
        let mut sites = source.memory.sites.iter().peekable();
        for &operation in &source.operations {
            let tests =
                source.assertions.iter().filter(|&&(assertion, _)| assertion == operation).flat_map(|(_, tests)| tests);
            tests.for_each(|&test| guard.require_throughout(emitter, test));
            let Some(site) = sites.next_if(|site| site.access.operation == operation) else { continue };
            if site.cluster == prologue.corners.len() {
                prologue.corners.push(corner(emitter, site, source, &mut guard));
            }
            if site.role == Role::Hoisted {
                let loaded = prologue.hoist(emitter, site, source, guard.condition);
                guard.define(site.access.value, loaded);
                prologue.hoisted.push((site.access.value, loaded));
            }
        }

        let mut addresses = Addresses { prologue: &prologue, source, firsts: HashMap::new() };
        let scalar_tests = || source.memory.scalar_tests().expect("the plan has counted them");
        for pair in lanes.map_or_else(scalar_tests, |lanes| lanes.disjoint.clone()) {
            let [(own_start, own_end), (their_start, their_end)] = pair.map(|it| addresses.span(emitter, it, &guard));
            let orders = [(own_end, their_start), (their_end, own_start)]
                .map(|(end, start)| emitter.test(IntegerPredicate::UnsignedLessOrEqual, end, start));
            let are_apart = emitter.folded::<arith::OrIOperation>(&orders);
            guard.require(emitter, are_apart);
        }
        for (&pair, long) in lanes.iter().flat_map(|lanes| lanes.ordered.iter().map(|pair| (pair, lanes.long))) {
            let [first, second] = pair.map(|position| addresses.first(emitter, position));
            let distance = emitter.folded::<arith::SubIOperation>(&[second, first]);
            // No distance, or a negative one, wraps to a large number.
            let gap = emitter.with_constant::<arith::SubIOperation>(distance, 1);
            let least = emitter.index(long * element_bytes(&source.memory.sites[pair[0]], emitter) - 1);
            guard.require_that(emitter, IntegerPredicate::UnsignedGreaterOrEqual, gap, least);
        }
        Self { condition: guard.condition, ..prologue }
    }

    /// The operands that say where a site is in an iteration: the memref and its indices, or the pointer.
    pub(super) fn locate(&self, emitter: &mut Emitter, site: &Site, source: &Loop, iteration: Value) -> Vec<Value> {
        let cluster = &source.memory.clusters[site.cluster];
        let mut operands = Vec::from_iter(site.access.memref);
        for (dimension, &corner) in self.corners[site.cluster].iter().enumerate() {
            let moved = emitter.advanced(corner, iteration, cluster.steps[dimension]);
            let displacement = emitter.index(site.displacement[dimension] - cluster.least[dimension]);
            operands.push(emitter.advanced(moved, displacement, 1));
        }
        operands
    }

    /// Makes a site's load, or its store of a value, for an iteration.
    pub(super) fn access(
        &self,
        emitter: &mut Emitter,
        site: &Site,
        source: &Loop,
        iteration: Value,
        stored: Option<Value>,
    ) -> Option<Value> {
        let place = self.locate(emitter, site, source, iteration);
        let copy = emitter.insert_clone(site.access.operation, &mut Mapping::new());
        copy.set_operands(emitter, &[stored.as_slice(), &place].concat());
        copy.results(emitter).first().copied()
    }

    /// What the elements of the accumulators hold before the loop.
    pub(super) fn load_accumulators(&self, emitter: &mut Emitter, source: &Loop) -> Vec<Value> {
        let zero = emitter.index(0);
        let loads = source.memory.accumulators.iter().map(|accumulator| &source.memory.sites[accumulator.load]);
        loads.filter_map(|site| self.access(emitter, site, source, zero, None)).collect()
    }

    /// What the inductions and the hoisted loads are in an iteration.
    pub(super) fn values_in(&self, emitter: &mut Emitter, source: &Loop, iteration: Value) -> Mapping {
        let mut mapping = Mapping::new();
        self.hoisted.iter().for_each(|&(original, loaded)| mapping.insert(original, loaded));
        for induction in &source.evolution.inductions {
            mapping.insert(induction.value, emitter.advanced(induction.start, iteration, induction.step));
        }
        mapping
    }

    fn hoist(&self, emitter: &mut Emitter, site: &Site, source: &Loop, condition: Value) -> Value {
        let zero = emitter.index(0);
        let load = |emitter: &mut Emitter| self.access(emitter, site, source, zero, None).expect("it is a load");
        if condition.is_one(emitter) {
            return load(emitter);
        }
        let ty = site.access.value.ty(emitter);
        emitter.choose(condition, &[ty], |emitter, holds| {
            vec![if holds { load(emitter) } else { emitter.placeholder(ty) }]
        })[0]
    }
}

fn trip_count(emitter: &mut Emitter, source: &Loop, guard: &mut Guard) -> Value {
    let (lower, upper) = (source.original.lower_bound(emitter), source.original.upper_bound(emitter));
    let less = if source.original.unsigned_cmp(emitter) {
        IntegerPredicate::UnsignedLess
    } else {
        IntegerPredicate::SignedLess
    };
    guard.require_that(emitter, less, lower, upper);
    let length = emitter.folded::<arith::SubIOperation>(&[upper, lower]);
    let length = emitter.as_index(length);
    emitter.with_constant::<arith::CeilDivUIOperation>(length, source.evolution.inductions[0].step)
}

/// The least coordinates of a cluster in the first iteration. It requires that all its indices stay in range.
fn corner(emitter: &mut Emitter, leader: &Site, source: &Loop, guard: &mut Guard) -> Vec<Value> {
    let cluster = &source.memory.clusters[leader.cluster];
    let mut corner = Vec::new();
    for (dimension, &coordinate) in leader.access.coordinates.iter().enumerate() {
        let first = guard.first(emitter, coordinate);
        let least = emitter.index(cluster.least[dimension]);
        let first = emitter.advanced(first, least, 1);
        let Some(memref) = leader.access.memref.filter(|_| !cluster.is_proven[dimension]) else {
            corner.push(first);
            continue;
        };
        // The maximum is a new number to `Bounds`, of which it can take the tests below for true without fear of wrapping.
        let start = emitter.with_constant::<arith::MaxSIOperation>(first, 0);
        guard.require_that(emitter, IntegerPredicate::Equal, start, first);
        let step = cluster.steps[dimension];
        let spread = emitter.index(cluster.most[dimension] - cluster.least[dimension]);
        let reach = emitter.advanced(spread, guard.last_iteration(), step.max(0));
        let size = emitter.size(memref, dimension);
        let size = emitter.value(size);
        let room = emitter.folded::<arith::SubIOperation>(&[size, start]);
        guard.require_that(emitter, IntegerPredicate::SignedLess, reach, room);
        if step < 0 {
            let descent = emitter.with_constant::<arith::MulIOperation>(guard.last_iteration(), -step);
            guard.require_that(emitter, IntegerPredicate::SignedLessOrEqual, descent, start);
        }
        corner.push(start);
    }
    corner
}

fn element_bytes(site: &Site, emitter: &Emitter) -> i64 {
    let size = DataLayout::default().size(site.access.value.ty(emitter));
    size.map_or(0, |size| if site.access.memref.is_some() { size.stride } else { size.stored_bytes() }).cast_signed()
}

/// The addresses of sites, as indices.
struct Addresses<'a, 'c> {
    prologue: &'a Prologue,
    source: &'a Loop<'c>,
    firsts: HashMap<usize, Value>,
}

impl Addresses<'_, '_> {
    fn first(&mut self, emitter: &mut Emitter, position: usize) -> Value {
        if let Some(&known) = self.firsts.get(&position) {
            return known;
        }
        let zero = emitter.index(0);
        let address = self.in_iteration(emitter, position, zero);
        *self.firsts.entry(position).or_insert(address)
    }

    /// The first byte that a site touches in the whole loop, and the one after the last.
    fn span(&mut self, emitter: &mut Emitter, position: usize, guard: &Guard) -> (Value, Value) {
        let site = &self.source.memory.sites[position];
        let first = self.first(emitter, position);
        let is_still = self.source.memory.clusters[site.cluster].is_still();
        let last = if is_still { first } else { self.in_iteration(emitter, position, guard.last_iteration()) };
        let start = emitter.folded::<arith::MinUIOperation>(&[first, last]);
        let end = emitter.folded::<arith::MaxUIOperation>(&[first, last]);
        (start, emitter.with_constant::<arith::AddIOperation>(end, element_bytes(site, emitter)))
    }

    fn in_iteration(&self, emitter: &mut Emitter, position: usize, iteration: Value) -> Value {
        let site = &self.source.memory.sites[position];
        let place = self.prologue.locate(emitter, site, self.source, iteration);
        if place[0].ty(emitter).is::<llvm::PointerType>() {
            return emitter.as_index(place[0]);
        }
        let metadata = ExtractStridedMetadataOperation::builder(emitter.location).source(place[0]).build(emitter);
        let mut elements = metadata.offset(emitter);
        for (&index, stride) in place[1..].iter().zip(metadata.strides(emitter).to_vec()) {
            let distance = emitter.folded::<arith::MulIOperation>(&[index, stride]);
            elements = emitter.folded::<arith::AddIOperation>(&[elements, distance]);
        }
        let base =
            emitter.yielding::<ExtractAlignedPointerAsIndexOperation>(&place[..1], Type::index(emitter.context()));
        emitter.advanced(base, elements, element_bytes(site, emitter))
    }
}
