//! The copy of a loop on vectors: a main loop with long ones, and a second with one register's worth for the rest.
//!
//! Loads and stores keep their order. All else is emitted when it is first needed, so the arithmetic of addresses never gets
//! vectors. Both arms of a conditional run, with their accesses under masks.

use marlstone_arith as arith;
use marlstone_ir::{DenseElementsAttribute, Mapping, Operation, Type, Value, VectorType};
use marlstone_llvm as llvm;
use marlstone_scf::{ExecuteRegionOperation, IfOperation, YieldOperation};
use marlstone_support::Mixed;
use marlstone_vector as vector;

use super::{
    Loop,
    lanes::{Lanes, is_spread, stride_of},
    memory::{Role, Site},
    prologue::Prologue,
};
use crate::{
    Emitter,
    loops::{copy_on_lanes, fold_halves, fold_lanes, spread},
    scalar::aliases::Access,
};

/// Gives how many iterations it has run, and the carried values that are no inductions.
///
/// All that has vectors stands in one `scf.execute_region`, which a back end may compile apart from its function.
pub(super) fn emit(emitter: &mut Emitter, source: &Loop, lanes: &Lanes, prologue: &Prologue) -> (Value, Vec<Value>) {
    let irregular = source.irregular(emitter);
    let mut initial: Vec<Value> = irregular.iter().map(|&it| source.original.init_args(emitter)[it]).collect();
    initial.extend(prologue.load_accumulators(emitter, source));
    let zero = emitter.index(0);
    let long_end = emitter.with_constant::<arith::AndIOperation>(prologue.count, -lanes.long);
    let whole_end = emitter.with_constant::<arith::AndIOperation>(prologue.count, -lanes.short);
    let is_ragged = !emitter.test(arith::IntegerPredicate::Equal, whole_end, prologue.count).is_one(emitter);
    let is_masked = lanes.masks_rest && is_ragged;
    let end = if is_masked { prologue.count } else { whole_end };
    let has_rest = !emitter.test(arith::IntegerPredicate::Equal, long_end, end).is_one(emitter)
        && (is_masked || lanes.short < lanes.long);

    let types: Vec<Type> = initial.iter().map(|value| value.ty(emitter)).collect();
    let scope = ExecuteRegionOperation::builder(emitter.location).result(&types).build(emitter);
    emitter.fill_region::<YieldOperation>(scope.region(emitter), &[], |emitter, _| {
        let mut partials = Vec::new();
        for (&initial, combiner) in initial.iter().zip(&lanes.combiners) {
            let start = combiner.start(emitter, initial);
            partials.push(spread(emitter, start, Some(lanes.long)));
        }
        let stretch = Stretch { source, prologue, start: zero, end: long_end, lanes: lanes.long, is_masked: false };
        partials = stretch.emit(emitter, &partials);
        if has_rest {
            for (partial, &combiner) in partials.iter_mut().zip(&lanes.combiners) {
                *partial = fold_halves(emitter, combiner, *partial, lanes.short);
            }
            partials =
                Stretch { start: long_end, end, lanes: lanes.short, is_masked, ..stretch }.emit(emitter, &partials);
        }
        let mut totals = Vec::new();
        for ((&initial, partial), &combiner) in initial.iter().zip(partials).zip(&lanes.combiners) {
            let folded = fold_lanes(emitter, combiner, partial);
            totals.push(combiner.combine(emitter, initial, folded));
        }
        totals
    });

    let mut totals = scope.results(emitter).to_vec();
    for (accumulator, total) in source.memory.accumulators.iter().zip(totals.split_off(irregular.len())) {
        prologue.access(emitter, &source.memory.sites[accumulator.store], source, zero, Some(total));
    }
    (end, totals)
}

/// The iterations that one loop takes.
#[derive(Clone, Copy)]
struct Stretch<'a, 'c> {
    source: &'a Loop<'c>,
    prologue: &'a Prologue,
    start: Value,
    end: Value,
    lanes: i64,
    is_masked: bool,
}

impl Stretch<'_, '_> {
    fn emit(self, emitter: &mut Emitter, partials: &[Value]) -> Vec<Value> {
        let source = self.source;
        let memory = &source.memory;
        let irregular = source.irregular(emitter);
        let mut firsts: Vec<Value> = irregular.iter().map(|&it| source.body.arguments(emitter)[1 + it]).collect();
        firsts.extend(memory.accumulators.iter().map(|it| memory.sites[it.load].access.value));
        let mut lasts: Vec<Value> = irregular.iter().map(|&it| source.end(emitter).operands(emitter)[it]).collect();
        lasts.extend(memory.accumulators.iter().map(|it| memory.sites[it.store].access.value));

        let bounds = [Mixed::Dynamic(self.start), Mixed::Dynamic(self.end), Mixed::Static(self.lanes)];
        emitter.for_loop(bounds, partials, |emitter, iteration, partials| {
            let rest = self.is_masked.then(|| {
                let left = emitter.apply::<arith::SubIOperation>(&[self.end, iteration]);
                emitter.yielding::<vector::CreateMaskOperation>(
                    &[left],
                    VectorType::new(&[self.lanes], Type::i1(emitter.context())),
                )
            });
            let scalars = self.prologue.values_in(emitter, source, iteration);
            let mut body = Body { stretch: self, iteration, rest, scalars, vectors: Mapping::new() };
            body.vectors.insert_all(&firsts, partials);
            for site in memory.sites.iter().filter(|site| site.role == Role::Repeated) {
                body.access(emitter, site);
            }
            let mut updated = Vec::new();
            for (&last, &old) in lasts.iter().zip(partials) {
                let new = body.vector(emitter, last);
                updated.push(rest.map_or(new, |rest| emitter.apply::<arith::SelectOperation>(&[rest, new, old])));
            }
            updated
        })
    }
}

struct Body<'a, 'c> {
    stretch: Stretch<'a, 'c>,
    /// That of the first lane.
    iteration: Value,
    /// The lanes that are iterations of the loop, unless all are.
    rest: Option<Value>,
    /// What steady values are in the first lane.
    scalars: Mapping,
    vectors: Mapping,
}

impl Body<'_, '_> {
    fn scalar(&mut self, emitter: &mut Emitter, value: Value) -> Value {
        if self.scalars.get(value).is_none() && self.stretch.source.evolution.is_inside(value) {
            let operation = value.defining_operation(emitter).expect("the inductions are given");
            operation.operands(emitter).to_vec().into_iter().for_each(|operand| _ = self.scalar(emitter, operand));
            emitter.insert_clone(operation, &mut self.scalars);
        }
        self.scalars.value(value)
    }

    fn vector(&mut self, emitter: &mut Emitter, value: Value) -> Value {
        if let Some(vector) = self.vectors.get(value) {
            return vector;
        }
        let Stretch { source, lanes, .. } = self.stretch;
        let vector = if is_spread(value, source, emitter) {
            let first = self.scalar(emitter, value);
            let all = spread(emitter, first, Some(lanes));
            match source.evolution.step_of(value).filter(|&step| step != 0) {
                Some(step) => {
                    let distances: Vec<i64> = (0..lanes).map(|lane| lane * step).collect();
                    let ty = VectorType::new(&[lanes], value.ty(emitter));
                    let distances = emitter.constant(DenseElementsAttribute::from_i64s(ty, &distances));
                    emitter.apply::<arith::AddIOperation>(&[all, distances])
                }
                None => all,
            }
        } else if let Some(conditional) = value.defined_by::<IfOperation>(emitter) {
            let mut operands = vec![conditional.condition(emitter)];
            let ends =
                conditional.regions(emitter).iter().filter_map(|arm| arm.entry_block(emitter)?.last_operation(emitter));
            operands.extend(ends.map(|end| end.operands(emitter)[value.index(emitter)]));
            operands.iter_mut().for_each(|operand| *operand = self.vector(emitter, *operand));
            emitter.apply::<arith::SelectOperation>(&operands)
        } else {
            let operation = value.defining_operation(emitter).expect("the carried values are given");
            operation.operands(emitter).to_vec().into_iter().for_each(|operand| _ = self.vector(emitter, operand));
            copy_on_lanes(emitter, operation, Some(lanes), &mut self.vectors);
            let copy = self.vectors.value(value);
            // A partial sum may wrap where the whole does not.
            copy.defining_operation(emitter).expect("it is a copy").remove_attribute(emitter, "overflowFlags");
            copy
        };
        self.vectors.insert(value, vector);
        vector
    }

    /// The lanes in which the conditionals around an operation let it run.
    fn taken(&mut self, emitter: &mut Emitter, mut operation: Operation) -> Option<Value> {
        let mut mask = None;
        while let Some(conditional) = operation.parent_operation(emitter)?.cast::<IfOperation>(emitter) {
            let mut condition = self.vector(emitter, conditional.condition(emitter));
            if operation.parent_region(emitter) == Some(conditional.else_region(emitter)) {
                let truth = emitter.truth(true);
                let all = spread(emitter, truth, Some(self.stretch.lanes));
                condition = emitter.apply::<arith::XOrIOperation>(&[condition, all]);
            }
            mask = both(emitter, mask, Some(condition));
            operation = *conditional;
        }
        mask
    }

    fn access(&mut self, emitter: &mut Emitter, site: &Site) {
        let Stretch { source, prologue, lanes, .. } = self.stretch;
        let access = &site.access;
        // The guard has made sure that a memref can be loaded from whether or not the conditions hold.
        let taken =
            if access.is_store || access.memref.is_none() { self.taken(emitter, access.operation) } else { None };
        let mask = both(emitter, self.rest, taken);
        let stored = access.is_store.then(|| self.vector(emitter, access.value));
        let stride = stride_of(site, source, emitter).expect("the plan has tested it");
        let backwards: Vec<i64> = (0..lanes).rev().collect();
        let loaded = if stride == 1 {
            let place = prologue.locate(emitter, site, source, self.iteration);
            self.neighbours(emitter, access, place, mask, stored)
        } else if stride == -1 {
            let last = emitter.with_constant::<arith::AddIOperation>(self.iteration, lanes - 1);
            let place = prologue.locate(emitter, site, source, last);
            let stored = stored.map(|vector| shuffle(emitter, vector, vector, &backwards));
            self.neighbours(emitter, access, place, None, stored).map(|it| shuffle(emitter, it, it, &backwards))
        } else {
            self.strided_load(emitter, site, stride)
        };
        loaded.into_iter().for_each(|vector| self.vectors.insert(access.value, vector));
    }

    /// Loads all from the first lane's element to the last lane's, and nothing beyond.
    fn strided_load(&self, emitter: &mut Emitter, site: &Site, stride: i64) -> Option<Value> {
        let Stretch { source, prologue, lanes, .. } = self.stretch;
        let place = prologue.locate(emitter, site, source, self.iteration);
        let unit = source.memory.clusters[site.cluster].steps.last()? / stride;
        let mut gathered = None;
        for piece in 0..stride {
            let start = (piece * lanes).min((lanes - 1) * (stride - 1));
            let mut moved = place.clone();
            let distance = emitter.index(start);
            *moved.last_mut()? = emitter.advanced(*place.last()?, distance, unit);
            let loaded = self.neighbours(emitter, &site.access, moved, None, None)?;
            let source_of = |lane: i64| match lane * stride - start {
                own if (0..lanes).contains(&own) => lanes + own,
                _ => lane,
            };
            gathered = Some(shuffle(
                emitter,
                gathered.unwrap_or(loaded),
                loaded,
                &(0..lanes).map(source_of).collect::<Vec<_>>(),
            ));
        }
        gathered
    }

    /// Loads or stores the elements from a place on.
    fn neighbours(
        &self,
        emitter: &mut Emitter,
        access: &Access,
        place: Vec<Value>,
        mask: Option<Value>,
        stored: Option<Value>,
    ) -> Option<Value> {
        let lanes = self.stretch.lanes;
        let ty: Type = VectorType::new(&[lanes], access.value.ty(emitter)).into();
        let results = if access.is_store { &[][..] } else { &[ty] };
        let values = stored.or_else(|| mask.map(|_| emitter.placeholder(ty)));

        let (definition, operands) = match (access.memref.is_some(), mask, access.is_store) {
            (true, None, false) => (vector::LoadOperation::definition(), place),
            (true, None, true) => (vector::StoreOperation::definition(), [values.as_slice(), &place].concat()),
            (true, Some(mask), false) => {
                (vector::MaskedLoadOperation::definition(), [&place[..], &[mask], values.as_slice()].concat())
            }
            (true, Some(mask), true) => {
                (vector::MaskedStoreOperation::definition(), [&place[..], &[mask], values.as_slice()].concat())
            }
            (false, None, false) => (llvm::LoadOperation::definition(), place),
            (false, None, true) => (llvm::StoreOperation::definition(), [values.as_slice(), &place].concat()),
            (false, Some(mask), false) => {
                (llvm::MaskedLoadOperation::definition(), [&place[..], &[mask], values.as_slice()].concat())
            }
            (false, Some(mask), true) => {
                (llvm::MaskedStoreOperation::definition(), [values.as_slice(), &place, &[mask]].concat())
            }
        };
        let created = emitter.plain(definition, &operands, results);
        if access.memref.is_none() {
            let width = if mask.is_some() { Type::i32(emitter.context()) } else { Type::i64(emitter.context()) };
            created.set_attribute(emitter, "alignment", marlstone_ir::IntegerAttribute::new(width, 1));
        }
        created.results(emitter).first().copied()
    }
}

fn shuffle(emitter: &mut Emitter, first: Value, second: Value, lanes: &[i64]) -> Value {
    vector::ShuffleOperation::builder(emitter.location).v1(first).v2(second).mask(lanes).build(emitter).vector(emitter)
}

/// The lanes that two masks both have. No mask stands for all.
fn both(emitter: &mut Emitter, one: Option<Value>, other: Option<Value>) -> Option<Value> {
    match (one, other) {
        (Some(one), Some(other)) => Some(emitter.apply::<arith::AndIOperation>(&[one, other])),
        _ => one.or(other),
    }
}
