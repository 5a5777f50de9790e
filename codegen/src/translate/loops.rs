//! Loops, sequential and on threads.

use cranelift_codegen::ir::{
    condcodes::IntCC,
    types::{I8, I64},
};
use marlstone_ir::{Arena, Block, Operation, Result, Traits, Value, interfaces::EffectKind};
use marlstone_scf::{ForOperation, ParallelOperation, WhileOperation};

use super::{Translator, code::Reg, cost::Cost, imports, representation::Scalar};

/// A loop of fewer simple operations than this is never worth a function of its own.
const WORTH_OUTLINING: i64 = 30_000;

/// How a loop counts.
#[derive(Clone, Copy)]
struct Counter {
    scalar: Scalar,
    is_signed: bool,
    /// The step after the last iteration may pass the largest word.
    may_wrap: bool,
}

impl Counter {
    const fn index(may_wrap: bool) -> Self {
        Self { scalar: Scalar::Integer(64), is_signed: true, may_wrap }
    }
}

impl Translator<'_, '_, '_> {
    /// Emits a loop that tests at the bottom. `body` maps the counter and the carried registers to their next values.
    fn counted(
        &mut self,
        bounds: [Reg; 3],
        Counter { scalar, is_signed, may_wrap }: Counter,
        carried: &[Reg],
        body: impl FnOnce(&mut Self, Reg, &[Reg]) -> Result<Vec<Reg>>,
    ) -> Result<Vec<Reg>> {
        let code = self.code;
        let [lower, upper, step] = bounds.map(|bound| match scalar {
            Scalar::Integer(64) => bound,
            _ => code.convert(scalar, Scalar::Integer(64), bound, is_signed),
        });
        let less = if is_signed { IntCC::SignedLessThan } else { IntCC::UnsignedLessThan };
        self.require(code.test(less, code.word(0), step), "has the step {0}, which is not positive", &[step]);
        let types: Vec<_> = carried.iter().map(|&register| code.type_of(register)).collect();
        let iteration = code.block(&[&[I64], &types[..]].concat());
        let exit = code.block(&types);
        match code.test(less, lower, upper) {
            runs if code.constant_of(runs) == Some(1) => code.jump(iteration, &[&[lower], carried].concat()),
            runs => code.branch(runs, (iteration, &[&[lower], carried].concat()), (exit, carried)),
        }

        let state = code.enter(iteration);
        let counter = state[0];
        let carried = body(self, code.convert(Scalar::Integer(64), scalar, counter, false), &state[1..])?;
        let next = code.iadd(counter, step);
        let goes_on = if may_wrap && scalar.width() == 64 && code.constant_of(step) != Some(1) {
            code.icmp(IntCC::UnsignedLessThan, step, code.isub(upper, counter))
        } else {
            code.icmp(less, next, upper)
        };
        code.branch(goes_on, (iteration, &[&[next], &carried[..]].concat()), (exit, &carried));
        Ok(code.enter(exit))
    }

    pub(super) fn for_loop(&mut self, operation: ForOperation) -> Result<()> {
        let ir = self.ir;
        let registers = self.all_parts(operation.operands(ir))?;
        let counter = Counter {
            scalar: Scalar::of(operation.step(ir).ty(ir))?,
            is_signed: !operation.unsigned_cmp(ir),
            may_wrap: !self.unit.bounds.counter_cannot_wrap(*operation, 0),
        };
        let bounds = [registers[0], registers[1], registers[2]];
        let results = self.counted(bounds, counter, &registers[3..], |this, index, carried| {
            this.inline_region(operation.region(ir), &[&[index], carried].concat())
        })?;
        self.bind_all(operation.results(ir), &results)
    }

    pub(super) fn while_loop(&mut self, operation: WhileOperation) -> Result<()> {
        let (ir, code) = (self.ir, self.code);
        let test = self.block_for(&[], operation.inits(ir))?;
        code.jump(test, &self.all_parts(operation.inits(ir))?);
        let verdict = self.inline_region(operation.before(ir), &code.enter(test))?;
        let (body, exit) = (code.block(&[]), code.block(&[]));
        code.branch(verdict[0], (body, &[]), (exit, &[]));
        code.enter(body);
        code.jump(test, &self.inline_region(operation.after(ir), &verdict[1..])?);
        code.enter(exit);
        self.bind_all(operation.results(ir), &verdict[1..])
    }

    pub(super) fn parallel_loop(&mut self, operation: ParallelOperation) -> Result<()> {
        let ir = self.ir;
        let code = self.code;
        if self.may_have_threads(operation) {
            let counts = self.trip_counts(operation)?;
            let count = self.element_count(&counts);
            let Cost { operations, is_guess } = self.iteration_cost(operation, body_of(operation, ir))?;
            let total = code.constant_of(count).zip(code.constant_of(operations)).filter(|_| !is_guess);
            if total.is_none_or(|(count, operations)| count.saturating_mul(operations) >= WORTH_OUTLINING) {
                return self.share_among_threads(operation, count, operations);
            }
        }
        let initial = self.all_parts(operation.init_vals(ir))?;
        let results = self.nest(operation, 0, &initial)?;
        self.bind_all(operation.results(ir), &results)
    }

    fn share_among_threads(&mut self, operation: ParallelOperation, count: Reg, iteration_cost: Reg) -> Result<()> {
        let captures = captures_of(*operation, self.ir);
        let room = self.room_for(&captures)?;
        self.spill(&captures, room)?;
        let function = self.unit.iterations(self.ir, operation, captures)?;
        let arguments = [self.call, self.address_of(function), room, count, iteration_cost];
        let has_failed = self.call_import(imports::PARALLEL, &arguments, Some(I8))[0];
        self.propagate(has_failed);
        Ok(())
    }

    /// Only an outermost loop that just reads and writes memory: anything else that it did would show the order.
    fn may_have_threads(&self, operation: ParallelOperation) -> bool {
        let ir = self.ir;
        let is_plain = |nested: Operation| {
            nested.is::<marlstone_cf::AssertOperation>(ir)
                || nested.own_effects(ir).is_some_and(|effects| {
                    effects.iter().all(|&(kind, memory)| memory.is_some() || kind == EffectKind::Allocate)
                })
        };
        self.unit.settings.target.threads > 1
            && operation.results(ir).is_empty()
            && operation.enclosing::<ParallelOperation>(ir).is_none()
            && operation.walk(ir).all(is_plain)
    }

    fn bounds(&mut self, operation: ParallelOperation, axis: usize) -> Result<[Reg; 3]> {
        let ir = self.ir;
        Ok([
            self.scalar(operation.lower_bound(ir)[axis])?,
            self.scalar(operation.upper_bound(ir)[axis])?,
            self.scalar(operation.step(ir)[axis])?,
        ])
    }

    fn trip_counts(&mut self, operation: ParallelOperation) -> Result<Vec<Reg>> {
        let (ir, code) = (self.ir, self.code);
        let count = |axis| {
            let [lower, upper, step] = self.bounds(operation, axis)?;
            self.require(
                code.test(IntCC::SignedLessThan, code.word(0), step),
                "has the step {0}, which is not positive",
                &[step],
            );
            if let [Some(lower), Some(upper), Some(step @ 1..)] = [lower, upper, step].map(|it| code.constant_of(it)) {
                let length = if lower < upper { upper.abs_diff(lower) } else { 0 };
                return Ok(code.word(length.div_ceil(step.unsigned_abs()).cast_signed()));
            }
            let further = code.udiv(code.isub(code.plus(upper, code.word(-1)), lower), step);
            Ok(code.select(
                code.test(IntCC::SignedLessThan, lower, upper),
                code.plus(further, code.word(1)),
                code.word(0),
            ))
        };
        (0..operation.step(ir).len()).map(count).collect()
    }

    /// Runs a parallel loop's dimensions from `axis` on in order, folding into `reduced`.
    fn nest(&mut self, operation: ParallelOperation, axis: usize, reduced: &[Reg]) -> Result<Vec<Reg>> {
        let (ir, body) = (self.ir, body_of(operation, self.ir));
        if let Some(&counter) = body.arguments(ir).get(axis) {
            let mut bounds = self.bounds(operation, axis)?;
            // An outer dimension may be of any length if an inner one is empty.
            for inner in (1..operation.step(ir).len()).filter(|_| axis == 0) {
                let [lower, upper, _] = self.bounds(operation, inner)?;
                bounds[1] = self.code.select(self.code.test(IntCC::SignedLessThan, lower, upper), bounds[1], bounds[0]);
            }
            let may_wrap = !self.unit.bounds.counter_cannot_wrap(*operation, axis);
            return self.counted(bounds, Counter::index(may_wrap), reduced, |this, index, reduced| {
                this.bind(counter, &[index]);
                this.nest(operation, axis + 1, reduced)
            });
        }
        let (reduce, mut next) = (self.block_body(body)?, Vec::new());
        for (&region, &value) in reduce.regions(ir).iter().zip(reduce.operands(ir)) {
            let parts = self.parts(value)?;
            next.extend(self.inline_region(region, &[&reduced[next.len()..][..parts.len()], &parts].concat())?);
        }
        Ok(next)
    }

    /// The body of the function that runs a range of iterations, numbered in row-major order.
    pub(super) fn iterations(
        &mut self,
        operation: ParallelOperation,
        captures: &[Value],
        parameters: &[Reg],
    ) -> Result<()> {
        let (ir, code) = (self.ir, self.code);
        let registers = self.reload(captures.iter().map(|capture| capture.ty(ir)), parameters[0])?;
        self.bind_all(captures, &registers)?;
        self.begin_allocas(*operation);
        let (counts, body) = (self.trip_counts(operation)?, body_of(operation, ir));
        // Only the first iteration's positions take divisions. They then count up as an odometer does.
        let mut rest = parameters[1];
        let mut positions = vec![rest; counts.len()];
        for axis in (1..counts.len()).rev() {
            // A loop with no iterations may have a dimension with none.
            let count = code.constant_of(counts[axis]).filter(|&count| count > 0).map(|_| counts[axis]);
            let count = count.unwrap_or_else(|| code.umax(counts[axis], code.word(1)));
            positions[axis] = code.urem(rest, count);
            rest = code.udiv(rest, count);
        }
        positions[0] = rest;
        let range = [parameters[1], parameters[2], code.word(1)];
        self.counted(range, Counter::index(false), &positions, |this, _, positions| {
            for (axis, &counter) in body.arguments(ir).iter().enumerate() {
                let [lower, _, step] = this.bounds(operation, axis)?;
                this.bind(counter, &[code.plus(lower, code.times(positions[axis], step))]);
            }
            this.block_body(body)?;
            let mut next = positions.to_vec();
            let mut carry = code.word(1);
            for axis in (1..counts.len()).rev() {
                let raised = code.iadd(positions[axis], carry);
                let is_through = code.icmp(IntCC::Equal, raised, counts[axis]);
                next[axis] = code.select(is_through, code.word(0), raised);
                carry = code.uextend(I64, is_through);
            }
            next[0] = code.iadd(positions[0], carry);
            Ok(next)
        })?;
        self.end_allocas(&[])?;
        code.finish(&[code.truth(false)]);
        Ok(())
    }
}

fn body_of(operation: ParallelOperation, ir: &Arena) -> Block {
    operation.region(ir).entry_block(ir).expect("a verified loop has a body")
}

/// What an operation and those in it use from outside, but for constants.
pub(super) fn captures_of(operation: Operation, ir: &Arena) -> Vec<Value> {
    let is_inside = |value: Value| {
        value.parent_region(ir).is_some_and(|home| operation.regions(ir).iter().any(|own| own.contains(ir, home)))
    };
    let is_constant = |value: Value| value.defining_operation(ir).is_some_and(|it| it.has(ir, Traits::ConstantLike));
    let used = operation.walk(ir).flat_map(|nested| nested.operands(ir)).copied();
    used.filter(|&value| !is_inside(value) && !is_constant(value))
        .collect::<indexmap::IndexSet<_>>()
        .into_iter()
        .collect()
}
