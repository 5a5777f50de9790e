//! Software pipelining of an `scf.for`.
//!
//! Each operation of the body gets a stage. One trip of the new loop, the kernel, runs stage 0 of the newest iteration in
//! flight and the last stage of the oldest. A prologue starts the first iterations, and an epilogue ends the last ones.
//! A value that is used in a later trip than the one that computes it is carried by the kernel, once for each trip that it
//! waits. That number of trips is its age.
//!
//! Like the hoisting of transfers, this takes memrefs that are no views of each other to be distinct memory.

use hashbrown::HashMap;
use indexmap::IndexMap;
use marlstone_arith::{AddIOperation, DivSIOperation, IntegerPredicate, MaxSIOperation, MulIOperation, SubIOperation};
use marlstone_ir::{Arena, Mapping, Operation, Result, Value};
use marlstone_lowering::Emitter;
use marlstone_scf::ForOperation;
use marlstone_support::Mixed::Dynamic;
use marlstone_vector::TransferReadOperation;

use super::vectors::accesses;
use crate::build::{self, check, is_inside, refuse};

/// The prologue and the epilogue together hold at most this many copies of operations.
const MAX_COPIES: i64 = 1 << 16;

/// The machine that a loop is scheduled for, in cycles.
#[derive(Clone, Copy, Debug)]
pub struct Timing {
    /// The time between the starts of two iterations.
    pub iteration_interval: i64,
    /// The time that a `vector.transfer_read` takes. Every other operation takes one cycle.
    pub read_latency: i64,
}

/// The values that an operation, with all that it holds, takes from outside itself.
fn inputs(operation: Operation, ir: &Arena) -> Vec<Value> {
    let operands = operation.walk(ir).flat_map(|nested| nested.operands(ir));
    operands.copied().filter(|&value| !is_inside(value, operation, ir)).collect()
}

struct Schedule {
    around: ForOperation,
    counter: Value,
    /// The operations of the body in the order of the kernel, with their stages.
    stages: IndexMap<Operation, i64>,
    last_stage: i64,
    /// What the body yields for each carried value.
    yielded: IndexMap<Value, Value>,
}

impl Schedule {
    /// Starts each operation as soon as its operands are ready, with no latency above `max_latency`.
    fn new(around: ForOperation, timing: Timing, max_latency: i64, ir: &Arena) -> Self {
        let block = build::body(*around, ir);
        let end = block.terminator(ir).expect("the loop verifies");
        let mut cycles: IndexMap<Operation, i64> = IndexMap::new();
        for operation in block.operations(ir).filter(|&it| it != end) {
            let ready = |producer: Operation| {
                let latency = if producer.is::<TransferReadOperation>(ir) { timing.read_latency } else { 1 };
                cycles.get(&producer).copied().unwrap_or(0).saturating_add(latency.min(max_latency))
            };
            let cycle = inputs(operation, ir).iter().filter_map(|it| it.defining_operation(ir)).map(ready).max();
            cycles.insert(operation, cycle.unwrap_or(0));
        }
        cycles.sort_by_cached_key(|_, cycle| cycle % timing.iteration_interval);
        cycles.values_mut().for_each(|cycle| *cycle /= timing.iteration_interval);
        let (counter, carried) = (block.arguments(ir)[0], &block.arguments(ir)[1..]);
        Self {
            around,
            counter,
            last_stage: cycles.values().copied().max().unwrap_or(0),
            stages: cycles,
            yielded: carried.iter().copied().zip(end.operands(ir).iter().copied()).collect(),
        }
    }

    /// The operation of the body that computes a value, in this iteration or the one before.
    fn producer(&self, value: Value, ir: &Arena) -> Option<Operation> {
        let source = self.yielded.get(&value).unwrap_or(&value);
        source.defining_operation(ir).filter(|it| self.stages.contains_key(it))
    }

    /// The stage in which an iteration gets a value, unless that is the counter or comes from outside the loop. A carried
    /// value comes from the iteration before, and so one stage earlier.
    fn ready_stage(&self, value: Value, ir: &Arena) -> Option<i64> {
        let stage = self.producer(value, ir).map(|producer| self.stages[&producer]);
        if self.yielded.contains_key(&value) { Some(stage.unwrap_or(0) - 1) } else { stage }
    }

    /// Whether `first` still runs before the `second` of `distance` iterations later.
    fn keeps_order(&self, first: Operation, second: Operation, distance: i64) -> bool {
        let time = |operation, delay| (self.stages[&operation] + delay, self.stages.get_index_of(&operation));
        time(first, 0) < time(second, distance)
    }

    fn keeps_values_in_order(&self, ir: &Arena) -> bool {
        let is_ready = |user: Operation, value: Value| {
            let distance = i64::from(self.yielded.contains_key(&value));
            self.producer(value, ir).is_none_or(|producer| self.keeps_order(producer, user, distance))
        };
        self.yielded.values().all(|&it| it.defining_operation(ir).is_some() || !is_inside(it, *self.around, ir))
            && self.stages.keys().all(|&user| inputs(user, ir).into_iter().all(|value| is_ready(user, value)))
    }

    fn keeps_effects_in_order(&self, ir: &Arena) -> bool {
        let body = build::body(*self.around, ir).operations(ir);
        let effectful: Vec<Operation> =
            body.filter(|it| self.stages.contains_key(it) && !it.is_effect_free(ir)).collect();
        let carries_memory = self.around.result_types(ir).any(|ty| ty.is_memref());
        effectful.iter().enumerate().all(|(position, &first)| {
            let access = Access::of(first, ir);
            let neighbours = access.as_ref().map(|access| accesses(access.memref, *self.around, ir));
            effectful[position + 1..].iter().all(|&second| {
                let keeps_both = self.keeps_order(first, second, 0) && self.keeps_order(second, first, 1);
                let (Some(earlier), Some(later)) = (&access, Access::of(second, ir)) else { return keeps_both };
                let may_alias = carries_memory || neighbours.iter().flatten().any(|&it| it == second);
                let has_own_element = earlier.memref == later.memref
                    && !is_inside(later.memref, *self.around, ir)
                    && earlier.element.iter().zip(later.element).any(|(&lhs, &rhs)| lhs == rhs && lhs == self.counter);
                keeps_both
                    || !(may_alias && (earlier.writes || later.writes))
                    || has_own_element && self.keeps_order(first, second, 0)
            })
        })
    }

    /// The values that the kernel carries, each with its age: first those of the loop itself.
    fn carried(&self, ir: &Arena) -> Vec<(Value, i64)> {
        let mut oldest: IndexMap<Value, i64> = IndexMap::new();
        for (&user, &stage) in &self.stages {
            for value in inputs(user, ir) {
                if let Some(age @ 1..) = self.ready_stage(value, ir).map(|ready| stage - ready) {
                    oldest.entry(value).and_modify(|known| *known = age.max(*known)).or_insert(age);
                }
            }
        }
        let mut carried: Vec<(Value, i64)> = self.yielded.keys().map(|&value| (value, 1)).collect();
        for (value, age) in oldest {
            let youngest = if self.yielded.contains_key(&value) { 2 } else { 1 };
            carried.extend((youngest..=age).rev().map(|age| (value, age)));
        }
        carried
    }
}

/// An operation whose only effect is to read or write one memref.
struct Access<'a> {
    memref: Value,
    writes: bool,
    /// The indices, if it touches one element.
    element: &'a [Value],
}

impl<'a> Access<'a> {
    fn of(operation: Operation, ir: &'a Arena) -> Option<Self> {
        let writes = match operation.name(ir) {
            "memref.load" | "vector.load" | "vector.maskedload" | "vector.transfer_read" => false,
            "memref.store" | "vector.store" | "vector.maskedstore" | "vector.transfer_write" => true,
            _ => return None,
        };
        let memref = operation.operands(ir).iter().copied().find(|it| it.ty(ir).is_memref())?;
        let element = if operation.name(ir).starts_with("memref") { operation.values_of(ir, "indices") } else { &[] };
        Some(Self { memref, writes, element })
    }
}

/// What stands for each value of the body in each iteration.
#[derive(Default)]
struct Versions(HashMap<(Value, i64), Value>);

impl Versions {
    fn get(&self, value: Value, iteration: i64, schedule: &Schedule) -> Value {
        match (self.0.get(&(value, iteration)), schedule.yielded.get(&value)) {
            (Some(&version), _) => version,
            (None, Some(&yielded)) => self.get(yielded, iteration - 1, schedule),
            (None, None) => value,
        }
    }

    fn copy(&mut self, e: &mut Emitter, operation: Operation, iteration: i64, schedule: &Schedule) {
        let mut mapping = Mapping::new();
        for value in inputs(operation, e) {
            mapping.insert(value, self.get(value, iteration, schedule));
        }
        let copy = e.insert_clone(operation, &mut mapping);
        for (&result, &version) in operation.results(e).iter().zip(copy.results(e)) {
            self.0.insert((result, iteration), version);
        }
    }
}

fn number_like(e: &mut Emitter, like: Value, number: i64) -> Value {
    let ty = like.ty(e);
    e.integer(ty, number)
}

/// `start + step * count`
fn advanced(e: &mut Emitter, start: Value, step: Value, count: Value) -> Value {
    let distance = e.apply::<MulIOperation>(&[step, count]);
    e.apply::<AddIOperation>(&[start, distance])
}

/// The counters of the last `count` iterations, computed as MLIR does.
fn last_counters(e: &mut Emitter, [lower, upper, step]: [Value; 3], count: i64) -> Vec<Value> {
    let [zero, one] = [0, 1].map(|number| number_like(e, step, number));
    let is_falling = e.compare(IntegerPredicate::SignedLess, step, zero);
    let minus_one = number_like(e, step, -1);
    let rounding = e.select(is_falling, one, minus_one);
    let span = e.apply::<SubIOperation>(&[upper, lower]);
    let span = e.apply::<AddIOperation>(&[span, step]);
    let span = e.apply::<AddIOperation>(&[span, rounding]);
    let total = e.apply::<DivSIOperation>(&[span, step]);
    let in_flight = number_like(e, step, count);
    let first = e.apply::<SubIOperation>(&[total, in_flight]);
    let mut iteration = e.apply::<MaxSIOperation>(&[zero, first]);
    let mut counters = Vec::new();
    for _ in 0..count {
        counters.push(advanced(e, lower, step, iteration));
        iteration = e.apply::<AddIOperation>(&[iteration, one]);
    }
    counters
}

/// Overlaps the iterations of a loop with constant bounds. Gives the kernel.
pub fn pipeline(around: ForOperation, timing: Timing, ir: &mut Arena) -> Result<Operation> {
    let bounds = [0, 1, 2].map(|position| around.operands(ir)[position]);
    let [Some(lower), Some(upper), Some(step @ 1..)] = bounds.map(|bound| bound.constant_i64(ir)) else {
        return refuse(around, ir, "needs constant bounds");
    };
    let Some(span @ 1..) = upper.checked_sub(lower).filter(|_| !around.unsigned_cmp(ir)) else {
        return refuse(around, ir, "needs signed bounds, and at least one iteration");
    };
    check(
        timing.iteration_interval > 0 && timing.read_latency >= 0,
        around,
        ir,
        "needs a positive interval and latency",
    )?;
    let (count, schedule) = ((span - 1) / step + 1, Schedule::new(around, timing, span - 1, ir));
    check(count >= schedule.last_stage, around, ir, "has fewer iterations than stages")?;
    let copies = schedule.last_stage.saturating_mul(schedule.stages.len() as i64);
    check(copies <= MAX_COPIES, around, ir, "would have too many stages")?;
    check(schedule.keeps_values_in_order(ir), around, ir, "carries a value that would not be ready in time")?;
    check(schedule.keeps_effects_in_order(ir), around, ir, "has effects that would change their order")?;

    let mut versions = Versions::default();
    versions.0.extend(schedule.yielded.keys().zip(&around.operands(ir)[3..]).map(|(&it, &initial)| ((it, 0), initial)));
    let e = &mut Emitter::before(ir, around);
    for trip in 0..schedule.last_stage {
        let number = number_like(e, bounds[2], trip);
        versions.0.insert((schedule.counter, trip), advanced(e, bounds[0], bounds[2], number));
        for (&operation, &stage) in schedule.stages.iter().filter(|&(_, &stage)| stage <= trip) {
            versions.copy(e, operation, trip - stage, &schedule);
        }
    }
    let kernel = emit_kernel(e, &schedule, bounds, count, &mut versions);
    let counters = (count - schedule.last_stage..).zip(last_counters(e, bounds, schedule.last_stage));
    versions.0.extend(counters.map(|(iteration, counter)| ((schedule.counter, iteration), counter)));
    for late in 0..schedule.last_stage {
        for (&operation, &stage) in schedule.stages.iter().filter(|&(_, &stage)| stage > late) {
            versions.copy(e, operation, count - stage + late, &schedule);
        }
    }
    let results: Vec<Value> = schedule.yielded.keys().map(|&value| versions.get(value, count, &schedule)).collect();
    around.replace_with(ir, &results);
    Ok(kernel)
}

/// Takes the versions that the prologue leaves, and adds those that the epilogue starts from.
fn emit_kernel(
    e: &mut Emitter,
    schedule: &Schedule,
    bounds: [Value; 3],
    count: i64,
    versions: &mut Versions,
) -> Operation {
    let [lower, upper, step] = bounds;
    // Each carried value, with how many iterations it is behind the one that the trip starts.
    let lag = |(value, age): (Value, i64)| (value, schedule.ready_stage(value, e).unwrap_or(0) + age);
    let carried: Vec<(Value, i64)> = schedule.carried(e).into_iter().map(lag).collect();
    let initial: Vec<Value> =
        carried.iter().map(|&(value, lag)| versions.get(value, schedule.last_stage - lag, schedule)).collect();
    let in_flight = number_like(e, step, schedule.last_stage);
    let distance = e.apply::<MulIOperation>(&[step, in_flight]);
    let end = e.apply::<SubIOperation>(&[upper, distance]);
    let results = e.for_loop([lower, end, step].map(Dynamic), &initial, |e, counter, arguments| {
        // Here the iteration that the trip starts has the number 0.
        let mut trip = Versions(carried.iter().zip(arguments).map(|(&(it, lag), &at)| ((it, -lag), at)).collect());
        for (&operation, &stage) in &schedule.stages {
            if inputs(operation, e).contains(&schedule.counter) {
                let ahead = number_like(e, step, schedule.last_stage - stage);
                trip.0.insert((schedule.counter, -stage), advanced(e, counter, step, ahead));
            }
            trip.copy(e, operation, -stage, schedule);
        }
        carried.iter().map(|&(value, lag)| trip.get(value, 1 - lag, schedule)).collect()
    });
    versions.0.extend(carried.iter().zip(results).map(|(&(value, lag), result)| ((value, count - lag), result)));
    end.users(e).next().expect("the kernel ends there")
}
