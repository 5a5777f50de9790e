//! Which checks a shader can do without.
//!
//! A shader holds an `index` in 32 bits, and checks each sum, product, divisor and subscript. One walk through the
//! kernel gives each index an interval, starting from constants and the sizes of the grid. An operation is infallible if
//! those of its operands leave no room for a fault. Inside an `scf.if` on `x < y`, the interval of `x` ends below `y`'s.
//!
//! An index that is not known better fills the 32 bits, since whatever would exceed them fails a check of its own.
//! After such a failure the intervals mean nothing, but the call has failed and wgpu keeps accesses inside their buffers.

use hashbrown::{HashMap, HashSet};
use marlstone_arith::SelectOperation;
use marlstone_ir::{Arena, Operation, Region, Value};
use marlstone_memref::MemRefDialectOperation as MemRef;
use marlstone_scf::{ForOperation, IfOperation};
use marlstone_vector::VectorDialectOperation as Vector;

use crate::gpu::{
    launch::{Launch, Query, SUBGROUP},
    operator::Operator,
};

#[derive(Clone, Copy)]
struct Interval {
    least: i64,
    most: i64,
}

impl Interval {
    const ANY: Self = Self { least: i32::MIN as i64, most: i32::MAX as i64 };
    const SIZE: Self = Self { least: 0, most: i32::MAX as i64 };

    fn spanning(numbers: &[i64]) -> Self {
        let least = numbers.iter().copied().fold(i64::MAX, i64::min);
        let most = numbers.iter().copied().fold(i64::MIN, i64::max);
        Self { least, most }
    }

    /// The numbers from zero that are less than some of its own.
    fn counted(self) -> Self {
        Self { least: 0, most: (self.most - 1).max(0) }
    }

    fn fits(self) -> bool {
        self.least >= Self::ANY.least && self.most <= Self::ANY.most
    }
}

pub(super) fn infallible_operations(launch: &Launch, ir: &Arena) -> HashSet<Operation> {
    let mut ranges = Ranges { ir, launch, intervals: HashMap::new(), infallible: HashSet::new() };
    for &(argument, query) in &launch.queries {
        ranges.set(argument, ranges.answer(query));
    }
    for &(argument, value) in &launch.arguments {
        ranges.set(argument, ranges.get(value));
    }
    ranges.region(launch.body);
    ranges.infallible
}

struct Ranges<'a, 'c> {
    ir: &'a Arena<'c>,
    launch: &'a Launch,
    intervals: HashMap<Value, Interval>,
    infallible: HashSet<Operation>,
}

impl Ranges<'_, '_> {
    fn get(&self, value: Value) -> Interval {
        if let Some(&interval) = self.intervals.get(&value) {
            interval
        } else if let Some(number) = value.constant_i64(self.ir).filter(|&it| i32::try_from(it).is_ok()) {
            Interval::spanning(&[number])
        } else if value.defined_by::<marlstone_memref::DimOperation>(self.ir).is_some() {
            Interval::SIZE
        } else {
            Interval::ANY
        }
    }

    fn set(&mut self, value: Value, interval: Interval) {
        if value.ty(self.ir).is_index() {
            let [least, most] =
                [interval.least, interval.most].map(|it| it.clamp(Interval::ANY.least, Interval::ANY.most));
            self.intervals.insert(value, Interval { least, most });
        }
    }

    fn answer(&self, query: Query) -> Interval {
        match query {
            Query::BlockId(axis) => self.get(self.launch.grid[axis]).counted(),
            Query::ThreadId(axis) => self.get(self.launch.block[axis]).counted(),
            Query::LaneId => Interval::spanning(&[0, i64::from(SUBGROUP) - 1]),
            _ => Interval::SIZE,
        }
    }

    fn region(&mut self, region: Region) {
        for operation in region.operations(self.ir) {
            if self.visit(operation) {
                self.infallible.insert(operation);
            }
        }
    }

    /// Gives the operation's values their intervals, and tells whether it is infallible.
    fn visit(&mut self, operation: Operation) -> bool {
        let ir = self.ir;
        if let Some(operator) = Operator::of(operation, ir) {
            return self.arithmetic(operation, operator);
        }
        if let Some(for_loop) = operation.cast(ir) {
            return self.for_loop(for_loop);
        }
        if let Some(conditional) = operation.cast(ir) {
            self.conditional(conditional);
        } else if let Some(query) = Query::of(operation, ir) {
            self.set(operation.results(ir)[0], self.answer(query));
        } else if let Some(select) = operation.cast::<SelectOperation>(ir) {
            let yes = self.get(select.true_value(ir));
            let no = self.get(select.false_value(ir));
            self.set(select.result(ir), Interval::spanning(&[yes.least, yes.most, no.least, no.most]));
        } else {
            for &region in operation.regions(ir) {
                self.region(region);
            }
        }
        self.is_access_inside(operation)
    }

    fn arithmetic(&mut self, operation: Operation, operator: Operator) -> bool {
        let ir = self.ir;
        let &[left, right] = operation.operands(ir) else { return false };
        if !left.ty(ir).is_index() {
            // Other integers wrap, so only a division can fail.
            return right.constant_i64(ir).is_some_and(|divisor| divisor > 0 && !right.ty(ir).is_bool());
        }
        let Some(interval) = compute(operator, self.get(left), self.get(right)) else { return false };
        self.set(operation.results(ir)[0], interval);
        interval.fits()
    }

    /// It is infallible if its step is positive, and its counter cannot overflow with the last one.
    fn for_loop(&mut self, for_loop: ForOperation) -> bool {
        let ir = self.ir;
        let body = for_loop.region(ir);
        let counter = body.arguments(ir)[0];
        let lower = self.get(for_loop.lower_bound(ir));
        let upper = self.get(for_loop.upper_bound(ir));
        let step = self.get(for_loop.step(ir));
        let is_plain = counter.ty(ir).is_index() && !for_loop.unsigned_cmp(ir);
        if is_plain {
            self.set(counter, Interval { least: lower.least, most: (upper.most - 1).max(lower.least) });
        }
        self.region(body);
        is_plain && step.least > 0 && upper.most - 1 + step.most <= Interval::ANY.most
    }

    fn conditional(&mut self, conditional: IfOperation) {
        let ir = self.ir;
        let mut outside = Vec::new();
        self.assume(conditional.condition(ir), &mut outside);
        self.region(conditional.then_region(ir));
        for (value, interval) in outside.into_iter().rev() {
            self.set(value, interval);
        }
        self.region(conditional.else_region(ir));
    }

    /// Narrows intervals to where a condition holds, and lists what they were before.
    fn assume(&mut self, condition: Value, before: &mut Vec<(Value, Interval)>) {
        const MOST_CONJUNCTS: usize = 16;
        let ir = self.ir;
        let mut pending = vec![condition];
        for _ in 0..MOST_CONJUNCTS {
            let Some(condition) = pending.pop() else { return };
            let Some(test) = condition.defining_operation(ir) else { continue };
            let &[left, right] = test.operands(ir) else { continue };
            let old = self.get(left);
            let bound = self.get(right);
            let least = match Operator::of(test, ir) {
                Some(Operator::And) => {
                    pending.extend([left, right]);
                    continue;
                }
                Some(Operator::LessUnsigned) if bound.least >= 0 => old.least.max(0),
                Some(Operator::LessSigned) => old.least,
                _ => continue,
            };
            before.push((left, old));
            self.set(left, Interval { least, most: old.most.min(bound.most - 1).max(least) });
        }
    }

    fn is_access_inside(&self, operation: Operation) -> bool {
        let ir = self.ir;
        let lanes = |vector: Value| vector.ty(ir).shape().unwrap_or_default().iter().product();
        match (MemRef::of(operation, ir), Vector::of(operation, ir)) {
            (Some(MemRef::Load(load)), _) => self.is_inside(load.memref(ir), load.indices(ir), 1),
            (Some(MemRef::Store(store)), _) => self.is_inside(store.memref(ir), store.indices(ir), 1),
            (_, Some(Vector::Load(load))) => self.is_inside(load.base(ir), load.indices(ir), lanes(load.result(ir))),
            (_, Some(Vector::Store(store))) => {
                self.is_inside(store.base(ir), store.indices(ir), lanes(store.value_to_store(ir)))
            }
            _ => false,
        }
    }

    /// Whether so many elements along the last dimension lie in the memref. A dynamic size is negative, and holds none.
    fn is_inside(&self, memref: Value, indices: &[Value], length: i64) -> bool {
        let shape = memref.ty(self.ir).shape().unwrap_or_default();
        indices.iter().zip(shape).enumerate().all(|(axis, (&index, &size))| {
            let reach = if axis + 1 == shape.len() { length } else { 1 };
            let interval = self.get(index);
            interval.least >= 0 && interval.most.saturating_add(reach) <= size
        })
    }
}

/// The exact results of an operation on indices, unless it may fail for another reason than their size.
fn compute(operator: Operator, x: Interval, y: Interval) -> Option<Interval> {
    let is_natural = x.least >= 0 && y.least >= 0;
    let is_plain_division = is_natural && y.least > 0;
    Some(match operator {
        Operator::Add => Interval { least: x.least + y.least, most: x.most + y.most },
        Operator::Subtract => Interval { least: x.least - y.most, most: x.most - y.least },
        Operator::Multiply => {
            Interval::spanning(&[x.least * y.least, x.least * y.most, x.most * y.least, x.most * y.most])
        }
        Operator::DivideSigned | Operator::DivideUnsigned | Operator::FloorDivideSigned if is_plain_division => {
            Interval { least: x.least / y.most, most: x.most / y.least }
        }
        Operator::RemainderSigned | Operator::RemainderUnsigned if is_plain_division => {
            Interval { least: 0, most: x.most.min(y.most - 1) }
        }
        Operator::MinSigned => Interval { least: x.least.min(y.least), most: x.most.min(y.most) },
        Operator::MinUnsigned if is_natural => Interval { least: x.least.min(y.least), most: x.most.min(y.most) },
        Operator::MaxSigned => Interval { least: x.least.max(y.least), most: x.most.max(y.most) },
        _ => return None,
    })
}
