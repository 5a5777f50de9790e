//! Gives an innermost `scf.for` a faster copy, which runs if a [guard](super::guard) finds that it may.
//!
//! ```mlir
//! %resume, %values = scf.if %guard { ...the copy... } else { scf.yield %lower, %initial }
//! scf.for %i = %resume to %upper ...     // the original, for whatever is left
//! ```
//!
//! The guard tests that the accesses at steady indices stay in range, that steady assertions hold, and that memory which
//! the analysis cannot tell apart does not overlap in a way that matters. If any of that fails, the original runs from the
//! start. So a failing program still reports its first bad access, after the same effects.
//!
//! The copy has none of those checks. It loads what does not change once, and keeps an element that it updates in a value.
//! It runs [on vectors](vector) if every access is to elements that lie close together, and all that it carries is a
//! [reduction](reductions). Floats are summed in another order only where their flags allow that.

mod lanes;
mod memory;
mod prologue;
mod reductions;
mod scalar;
mod vector;

use marlstone_arith::{self as arith, IntegerPredicate};
use marlstone_cf::AssertOperation;
use marlstone_ir::{Arena, Block, Diagnostic, Operation, Result, Traits, Type, Value, ensure, rewrite::require};
use marlstone_scf::{ForOperation, IfOperation};

use self::{lanes::Lanes, memory::Memory, prologue::Prologue};
use super::{
    aliases::{Access, Aliases, Symbols},
    constant_word, erase_dead_computations,
    evolution::{Evolution, Induction, MOST_STEP, Test},
    functions_with_control_flow,
};
use crate::{Emitter, Target, build::collect, loops::Bounds};

const MOST_OPERATIONS: usize = 400;
/// In a shorter loop, the guard costs more than the scalar copy saves.
const LEAST_SCALAR_ITERATIONS: i64 = 8;

/// `scf-specialize-loops`.
pub(crate) fn specialize_loops(root: Operation, ir: &mut Arena, target: &Target) {
    let functions = functions_with_control_flow(root, ir);
    if functions.is_empty() {
        return;
    }
    let symbols = Symbols::new(root, ir);
    for function in functions {
        let is_innermost = |it: &ForOperation| it.region(ir).walk(ir).all(|inner| !inner.is::<ForOperation>(ir));
        let loops = collect(function, ir, |operation| operation.cast::<ForOperation>(ir).filter(is_innermost));
        if loops.is_empty() {
            continue;
        }
        ir.context().register(&marlstone_vector::DIALECT);
        // All are planned first, since a guard takes the addresses that the analysis would then count as escaping.
        let bounds = Bounds::new(function, ir);
        let mut aliases = Aliases::new(function, &symbols, ir);
        let plans: Vec<Plan> =
            loops.into_iter().filter_map(|it| Plan::of(it, &bounds, &mut aliases, target, ir)).collect();
        // A plan may name the results of another loop, so no loop goes before all are applied.
        let needless: Vec<ForOperation> = plans.into_iter().filter_map(|plan| plan.apply(ir)).collect();
        for original in needless {
            let initial = original.init_args(ir).to_vec();
            original.replace_with(ir, &initial);
        }
        erase_dead_computations(function, ir);
    }
}

/// An innermost loop, with what is known of it.
struct Loop<'c> {
    original: ForOperation,
    body: Block,
    /// Those in conditionals too, in the order of the text.
    operations: Vec<Operation>,
    /// The first of its inductions is the loop's counter.
    evolution: Evolution,
    memory: Memory<'c>,
    /// The assertions that the guard takes over, with what it tests for each.
    assertions: Vec<(Operation, Vec<Test>)>,
}

impl<'c> Loop<'c> {
    fn of(original: ForOperation, bounds: &Bounds, aliases: &mut Aliases<'_, 'c>, ir: &Arena<'c>) -> Result<Self> {
        let body = original.region(ir).entry_block(ir).expect("a loop has a body");
        let operations: Vec<Operation> = original.region(ir).walk(ir).take(MOST_OPERATIONS + 1).collect();
        ensure!(operations.len() <= MOST_OPERATIONS, "its body has more than {MOST_OPERATIONS} operations");
        for &operation in &operations {
            let is_plain = operation.regions(ir).is_empty() && operation.has(ir, Traits::NoMemoryEffect);
            let is_known = operation.is::<IfOperation>(ir) || operation.is::<AssertOperation>(ir);
            ensure!(
                is_plain || is_known || Access::of(operation, ir).is_some(),
                "its body has '{}'",
                operation.name(ir)
            );
        }
        let step = constant_word(original.step(ir), ir).filter(|&step| step > 0 && step.unsigned_abs() <= MOST_STEP);
        let step = step.ok_or_else(|| Diagnostic::error("its step is no small constant"))?;

        let start = original.lower_bound(ir);
        let is_unsigned = original.unsigned_cmp(ir);
        let is_natural = constant_word(start, ir).is_some_and(|start| start >= 0);
        let keeps = [!is_unsigned, is_unsigned || is_natural];
        let mut inductions = vec![Induction { value: body.arguments(ir)[0], start, step, keeps }];
        let yielded = body.last_operation(ir).expect("a body yields").operands(ir);
        for ((&value, &start), &next) in body.arguments(ir)[1..].iter().zip(original.init_args(ir)).zip(yielded) {
            inductions.extend(Induction::of(value, start, next, &mut aliases.forms.layout, ir));
        }
        let (evolution, memory) = Memory::of(body, &operations, &inductions, bounds, aliases, ir);
        let asserted = body.operations(ir).filter_map(|operation| operation.cast::<AssertOperation>(ir));
        let assertions = asserted.filter_map(|it| Some((*it, evolution.tests_for(it.arg(ir), true, ir)?))).collect();
        Ok(Self { original, body, operations, evolution, memory, assertions })
    }

    fn end(&self, ir: &Arena) -> Operation {
        self.body.last_operation(ir).expect("a body yields")
    }

    /// The positions of the carried values that are no inductions.
    fn irregular(&self, ir: &Arena) -> Vec<usize> {
        let carried = self.body.arguments(ir)[1..].iter().enumerate();
        carried.filter(|&(_, &value)| self.evolution.of(value).is_none()).map(|(position, _)| position).collect()
    }

    fn constant_count(&self, ir: &Arena) -> Option<i64> {
        let [lower, upper] =
            [self.original.lower_bound(ir), self.original.upper_bound(ir)].map(|it| constant_word(it, ir));
        let length = upper?
            .checked_sub(lower?)
            .filter(|&length| length >= 0 && (!self.original.unsigned_cmp(ir) || lower >= Some(0)))?;
        Some(length.cast_unsigned().div_ceil(self.evolution.inductions[0].step.cast_unsigned()).cast_signed())
    }
}

struct Plan<'c> {
    source: Loop<'c>,
    /// None for a scalar copy.
    lanes: Option<Lanes>,
}

impl<'c> Plan<'c> {
    fn of(
        original: ForOperation,
        bounds: &Bounds,
        aliases: &mut Aliases<'_, 'c>,
        target: &Target,
        ir: &Arena<'c>,
    ) -> Option<Self> {
        let decline =
            |reason: &Diagnostic| original.remark(ir, format_args!("is not vectorised: {}", reason.message()));
        let mut source = Loop::of(original, bounds, aliases, ir).inspect_err(decline).ok()?;
        let lanes = Lanes::of(&source, target, ir).inspect_err(decline).ok();
        if let Some(lanes) = &lanes {
            original.remark(ir, format_args!("is vectorised, with {} lanes", lanes.long));
        } else {
            source.memory.find_recurrences(ir);
            let saves =
                source.memory.has_checks() || !source.memory.accumulators.is_empty() || !source.assertions.is_empty();
            let is_long = source.constant_count(ir).is_none_or(|count| count >= LEAST_SCALAR_ITERATIONS);
            require(saves && is_long && source.memory.scalar_tests().is_some())?;
            original.remark(ir, "has its checks before it, and what it updates in values");
        }
        Some(Self { source, lanes })
    }

    /// Gives the original if it is sure to have no iterations left.
    fn apply(self, ir: &mut Arena<'c>) -> Option<ForOperation> {
        let Self { source, lanes } = &self;
        let original = source.original;
        let (lower, upper) = (original.lower_bound(ir), original.upper_bound(ir));
        let initial = original.init_args(ir).to_vec();
        let emitter = &mut Emitter::before(ir, original);
        let prologue = Prologue::emit(emitter, source, lanes.as_ref());

        let mut is_complete = false;
        let mut run_copy = |emitter: &mut Emitter<'_, 'c>| {
            let (done, irregular) = match lanes {
                Some(lanes) => vector::emit(emitter, source, lanes, &prologue),
                None => (prologue.count, scalar::emit(emitter, source, &prologue)),
            };
            let all_done = emitter.test(IntegerPredicate::Equal, done, prologue.count);
            is_complete = all_done.is_one(emitter);
            let mut values = [&[lower], &initial[..]].concat();
            for induction in &source.evolution.inductions {
                values[induction.value.index(emitter)] = emitter.advanced(induction.start, done, induction.step);
            }
            values[0] = emitter.folded::<arith::SelectOperation>(&[all_done, upper, values[0]]);
            source
                .irregular(emitter)
                .into_iter()
                .zip(irregular)
                .for_each(|(position, value)| values[1 + position] = value);
            values
        };
        let is_certain = prologue.condition.is_one(emitter);
        let mut values = if is_certain {
            run_copy(emitter)
        } else {
            let unchanged = [&[lower], &initial[..]].concat();
            let types: Vec<Type> = unchanged.iter().map(|value| value.ty(emitter)).collect();
            emitter.choose(
                prologue.condition,
                &types,
                |emitter, holds| if holds { run_copy(emitter) } else { unchanged.clone() },
            )
        };
        if lower.ty(emitter).is_index() && !original.unsigned_cmp(emitter) {
            // This changes nothing, but keeps what was proven of the original.
            values[0] = emitter.folded::<arith::MaxSIOperation>(&[values[0], lower]);
        }
        let operands: Vec<Value> = [&[values[0], upper, original.step(ir)], &values[1..]].concat();
        original.set_operands(ir, &operands);
        (is_certain && is_complete).then_some(original)
    }
}
