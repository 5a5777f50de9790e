//! Loops, sequential and on threads.

use cranelift_codegen::ir::{
    condcodes::IntCC,
    types::{I8, I64},
};
use marlstone_ir::{Arena, Block, Operation, Result, Traits, Value, interfaces::EffectKind};
use marlstone_scf::{ForOperation, ParallelOperation, WhileOperation};

use super::{
    Translator,
    code::Reg,
    imports,
    ranges::{loop_bounds, range_of},
    representation::{Numbers, Scalar},
    unit::Job,
};

/// A loop of fewer simple operations than this is never worth a function of its own.
const WORTH_OUTLINING: i64 = 100_000;
/// The iterations that a loop of unknown length is taken to have.
const USUAL_TRIP_COUNT: i64 = 256;

impl Translator<'_, '_, '_> {
    /// Emits a loop that tests at the bottom. `body` maps the counter and the carried registers to their next values.
    fn counted(
        &mut self,
        [lower, upper, step]: [Reg; 3],
        (scalar, is_signed): (Scalar, bool),
        carried: &[Reg],
        body: impl FnOnce(&mut Self, Reg, &[Reg]) -> Result<Vec<Reg>>,
    ) -> Result<Vec<Reg>> {
        let code = self.code;
        let [lower, upper, step] = [lower, upper, step].map(|bound| match scalar {
            Scalar::Integer(64) => bound,
            _ => code.convert(scalar, Scalar::Integer(64), bound, is_signed),
        });
        let less = if is_signed { IntCC::SignedLessThan } else { IntCC::UnsignedLessThan };
        self.require(code.test(less, code.word(0), step), "has the step {0}, which is not positive", &[step]);
        let types: Vec<_> = carried.iter().map(|&register| code.type_of(register)).collect();
        let (iteration, exit) = (code.block(&[&[I64], &types[..]].concat()), code.block(&types));
        match code.test(less, lower, upper) {
            runs if code.constant_of(runs) == Some(1) => code.jump(iteration, &[&[lower], carried].concat()),
            runs => code.branch(runs, (iteration, &[&[lower], carried].concat()), (exit, carried)),
        }
        let state = code.enter(iteration);
        let carried = body(self, code.convert(Scalar::Integer(64), scalar, state[0], false), &state[1..])?;
        let next = code.iadd(state[0], step);
        code.branch(code.icmp(less, next, upper), (iteration, &[&[next], &carried[..]].concat()), (exit, &carried));
        Ok(code.enter(exit))
    }

    pub(super) fn for_loop(&mut self, operation: ForOperation) -> Result<()> {
        let ir = self.ir;
        let registers = self.all_parts(operation.operands(ir))?;
        let counter = (Numbers::of(operation.step(ir).ty(ir))?.scalar, !operation.unsigned_cmp(ir));
        let results = self.counted(
            [registers[0], registers[1], registers[2]],
            counter,
            &registers[3..],
            |this, index, carried| this.inline_region(operation.region(ir), &[&[index], carried].concat()),
        )?;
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
        let (ir, code) = (self.ir, self.code);
        let body = body_of(operation, ir);
        if !self.is_worth_threads(operation) {
            let initial = self.all_parts(operation.init_vals(ir))?;
            let results = self.nest(operation, 0, &initial)?;
            return self.bind_all(operation.results(ir), &results);
        }
        let counts = self.trip_counts(operation)?;
        let count = self.element_count(&counts);
        let captures = captures_of(*operation, ir);
        let room = self.room_for(&captures)?;
        self.spill(&captures, room)?;
        let function = self.unit.schedule(&[I64; 4], Job::Iterations(operation, captures))?;
        let arguments = [self.call, self.address_of(function), room, count, code.word(cost_of(body, ir))];
        let has_failed = self.call_import(imports::PARALLEL, &arguments, Some(I8))[0];
        self.propagate(has_failed);
        Ok(())
    }

    /// Only an outermost loop that just reads and writes memory: anything else that it did would show the order.
    fn is_worth_threads(&self, operation: ParallelOperation) -> bool {
        let ir = self.ir;
        let is_plain = |nested: Operation| {
            nested.is::<marlstone_cf::AssertOperation>(ir)
                || nested.own_effects(ir).is_some_and(|effects| {
                    effects.iter().all(|&(kind, memory)| memory.is_some() || kind == EffectKind::Allocate)
                })
        };
        self.unit.target.has_threads
            && operation.results(ir).is_empty()
            && operation.enclosing::<ParallelOperation>(ir).is_none()
            && cost_with_trips(*operation, ir, WORTH_OUTLINING) >= WORTH_OUTLINING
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
            let bounds = self.bounds(operation, axis)?;
            return self.counted(bounds, (Scalar::Integer(64), true), reduced, |this, index, reduced| {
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
        self.counted(
            [parameters[1], parameters[2], code.word(1)],
            (Scalar::Integer(64), true),
            &[],
            |this, mut rest, _| {
                for (axis, &counter) in body.arguments(ir).iter().enumerate().rev() {
                    let [lower, _, step] = this.bounds(operation, axis)?;
                    let position = if axis == 0 { rest } else { code.urem(rest, counts[axis]) };
                    this.bind(counter, &[code.plus(lower, code.times(position, step))]);
                    rest = if axis == 0 { rest } else { code.udiv(rest, counts[axis]) };
                }
                this.block_body(body).map(|_| Vec::new())
            },
        )?;
        self.end_allocas(&[])?;
        code.finish(&[code.truth(false)]);
        Ok(())
    }
}

fn body_of(operation: ParallelOperation, ir: &Arena) -> Block {
    operation.region(ir).entry_block(ir).expect("a verified loop has a body")
}

/// What an operation and those in it use from outside, but for constants.
fn captures_of(operation: Operation, ir: &Arena) -> Vec<Value> {
    let is_inside =
        |value: Value| value.parent_region(ir).is_some_and(|home| operation.regions(ir)[0].contains(ir, home));
    let is_constant = |value: Value| value.defining_operation(ir).is_some_and(|it| it.has(ir, Traits::ConstantLike));
    let used = operation.walk(ir).flat_map(|nested| nested.operands(ir)).copied();
    used.filter(|&value| !is_inside(value) && !is_constant(value))
        .collect::<indexmap::IndexSet<_>>()
        .into_iter()
        .collect()
}

/// About how many simple operations one run of a block takes.
fn cost_of(block: Block, ir: &Arena) -> i64 {
    block.operations(ir).map(|operation| cost_with_trips(operation, ir, USUAL_TRIP_COUNT)).fold(1, i64::saturating_add)
}

fn cost_with_trips(operation: Operation, ir: &Arena, unknown_trips: i64) -> i64 {
    let trips = |&counter: &Value| {
        let [lower, upper, step] = loop_bounds(counter, ir)?.map(|bound| range_of(bound, ir));
        let known = || Some((upper?.1 - lower?.0).max(0) / step?.0.max(1));
        Some(known().unwrap_or(unknown_trips))
    };
    let blocks = operation.regions(ir).iter().flat_map(|region| region.blocks(ir));
    let nested =
        blocks.map(|block| block.arguments(ir).iter().filter_map(trips).fold(cost_of(block, ir), i64::saturating_mul));
    let registers =
        operation.results(ir).first().and_then(|result| Numbers::of(result.ty(ir)).ok()).map_or(1, Numbers::part_count);
    let weight = if operation.definition(ir).dialect_name() == "math" { 16 } else { 1 };
    nested.fold(registers as i64 * weight, i64::saturating_add)
}
