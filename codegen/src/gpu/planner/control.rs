//! Control flow on the host, as jumps.

use hashbrown::HashMap;
use marlstone_func::ReturnOperation;
use marlstone_ir::{Block, Operation, Region, Result, Value};
use marlstone_memref::AllocaScopeReturnOperation;
use marlstone_scf::{ForOperation, WhileOperation, YieldOperation};

use super::{Planner, unsupported};
use crate::gpu::{
    number::Number,
    operator::{Case, Choice, Operator},
    plan::{Operand, PlanStep},
};

impl Planner<'_, '_> {
    /// Plans a region, which ends by moving what it yields into `results`.
    pub(super) fn region(&mut self, region: Region, results: &[Value]) -> Result<()> {
        let ir = self.ir;
        let mut starts = HashMap::new();
        let mut branches: Vec<(usize, Block)> = Vec::new();
        let mut exits = Vec::new();
        for block in region.blocks(ir) {
            starts.insert(block, self.routine.steps.len());
            self.block(block)?;
            let Some(terminator) = block.terminator(ir) else { continue };
            self.current = terminator;
            if let Some(choice) = Choice::of(terminator, ir) {
                self.choose(terminator, &choice, |planner, successor| {
                    let target = terminator.successors(ir)[successor];
                    planner
                        .assign(target.arguments(ir), terminator.successor_operands(ir, successor).unwrap_or_default());
                    branches.push((planner.jump(None), target));
                    Ok(())
                })?;
            } else if terminator.is::<ReturnOperation>(ir) {
                let results = self.operands(terminator.operands(ir));
                self.push(PlanStep::Return { results });
            } else if terminator.is::<YieldOperation>(ir) || terminator.is::<AllocaScopeReturnOperation>(ir) {
                self.assign(results, terminator.operands(ir));
                exits.extend(block.next(ir).map(|_| self.jump(None)));
            } else {
                return Err(terminator.blame(ir, unsupported()));
            }
        }
        branches.into_iter().for_each(|(jump, block)| self.aim(jump, starts[&block]));
        exits.into_iter().for_each(|jump| self.land(jump));
        Ok(())
    }

    pub(super) fn choose_region(&mut self, operation: Operation, choice: &Choice) -> Result<()> {
        let ir = self.ir;
        let mut exits = Vec::new();
        self.choose(operation, choice, |planner, region| {
            planner.region(operation.regions(ir)[region], operation.results(ir))?;
            exits
                .extend((region != choice.cases.last().map_or(region, |case| case.target)).then(|| planner.jump(None)));
            Ok(())
        })?;
        exits.into_iter().for_each(|jump| self.land(jump));
        Ok(())
    }

    /// Plans the default's arm, then each case's.
    fn choose(
        &mut self,
        operation: Operation,
        choice: &Choice,
        mut arm: impl FnMut(&mut Self, usize) -> Result<()>,
    ) -> Result<()> {
        let mut jumps = Vec::new();
        for &Case { bits, target } in &choice.cases {
            let flag = self.operand(operation.operands(self.ir)[0]);
            jumps.push((self.jump(Some([flag, Operand::Bits(bits)])), target));
        }
        arm(self, choice.default)?;
        jumps.into_iter().try_for_each(|(jump, target)| {
            self.land(jump);
            arm(self, target)
        })
    }

    pub(super) fn for_loop(&mut self, operation: ForOperation) -> Result<()> {
        let ir = self.ir;
        let operands = operation.operands(ir);
        let body = operation.region(ir);
        let counter = body.arguments(ir)[0];
        let carried = &body.arguments(ir)[1..];
        let width = Number::of(counter.ty(ir))?.width();
        let less = if operation.unsigned_cmp(ir) { Operator::LessUnsigned } else { Operator::LessSigned };
        let [lower, upper, step] = [0, 1, 2].map(|index| self.operand(operands[index]));
        self.assign(body.arguments(ir), &[&operands[..1], &operands[3..]].concat());
        let is_entered = self.compute(less, width, lower, upper);
        let skip = self.jump(Some([is_entered, Operand::Bits(0)]));
        self.require(less, width, [Operand::Bits(0), step], "has a step that is not positive");

        let start = self.routine.steps.len();
        self.region(body, carried)?;
        self.current = *operation;
        // The distance left cannot overflow, as the counter's next value could.
        let to = self.register(counter);
        let counter = Operand::Register(to);
        let left = self.compute(Operator::Subtract, width, upper, counter);
        let goes_on = self.compute(Operator::LessUnsigned, width, step, left);
        self.push(PlanStep::Compute { to, operator: Operator::Add, width, left: counter, right: step });
        self.push(PlanStep::Jump { test: Some([goes_on, Operand::Bits(1)]), target: start });
        self.land(skip);
        self.assign(operation.results(ir), carried);
        Ok(())
    }

    pub(super) fn while_loop(&mut self, operation: WhileOperation) -> Result<()> {
        let ir = self.ir;
        let before = operation.before(ir);
        let after = operation.after(ir);
        let test = before.entry_block(ir).ok_or_else(unsupported)?;
        let (&condition, passed) =
            test.terminator(ir).and_then(|it| it.operands(ir).split_first()).ok_or_else(unsupported)?;
        self.assign(before.arguments(ir), operation.operands(ir));
        let start = self.routine.steps.len();
        self.block(test)?;
        let condition = self.operand(condition);
        let exit = self.jump(Some([condition, Operand::Bits(0)]));
        self.assign(after.arguments(ir), passed);
        self.region(after, before.arguments(ir))?;
        self.push(PlanStep::Jump { test: None, target: start });
        self.land(exit);
        self.assign(operation.results(ir), passed);
        Ok(())
    }

    pub(super) fn assign(&mut self, to: &[Value], from: &[Value]) {
        if !to.is_empty() {
            let step = PlanStep::Move { to: self.registers_of(to), from: self.operands(from) };
            self.push(step);
        }
    }

    /// A jump that still has to be aimed.
    fn jump(&mut self, test: Option<[Operand; 2]>) -> usize {
        self.push(PlanStep::Jump { test, target: 0 })
    }

    fn aim(&mut self, jump: usize, step: usize) {
        if let PlanStep::Jump { target, .. } = &mut self.routine.steps[jump] {
            *target = step;
        }
    }

    /// Aims a jump at the next step.
    fn land(&mut self, jump: usize) {
        self.aim(jump, self.routine.steps.len());
    }
}
