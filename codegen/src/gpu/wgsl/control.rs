//! Control flow in a shader.

use marlstone_func::CallOperation;
use marlstone_ir::{Block, Operation, Region, Result, Value, bail, ensure};

use super::{Writer, lockstep::Meeting, product};
use crate::gpu::{
    number::Number,
    operator::{Choice, Operator},
    planner::{callee, unsupported},
};

/// Calls are inlined, so a deep tree of them could make a shader of any size.
const MAX_NAMES: usize = 1 << 20;

impl Writer<'_, '_> {
    pub(super) fn control_operation(&mut self, operation: Operation) -> Result<()> {
        let ir = self.ir;
        if let Some(assertion) = operation.cast::<marlstone_cf::AssertOperation>(ir) {
            let condition = self.name(assertion.arg(ir))?;
            self.check(&condition, &format!("failed: {}", assertion.msg(ir)));
            return Ok(());
        }
        match operation.name(ir) {
            "func.call" => self.inline_call(operation.cast(ir).ok_or_else(unsupported)?),
            "scf.for" => self.for_loop(operation),
            "scf.while" => self.while_loop(operation),
            "scf.parallel" => self.parallel_loop_in_sequence(operation),
            _ => Err(unsupported()),
        }
    }

    /// Writes a region whose arguments are bound, and assigns what it yields to variables.
    pub(super) fn region(&mut self, region: Region, results: &[String]) -> Result<()> {
        if region.is_empty(self.ir) {
            return Ok(());
        }
        let Some(block) = region.single_block(self.ir) else { return self.branching_blocks(region, results) };
        let terminator = self.block(block, &[])?;
        if !terminator.successors(self.ir).is_empty() {
            return Err(terminator.blame(self.ir, unsupported()));
        }
        let yielded = self.names(terminator.operands(self.ir))?;
        self.assign(results, &yielded);
        Ok(())
    }

    pub(super) fn choose_region(&mut self, operation: Operation) -> Result<()> {
        let (regions, results) = (operation.regions(self.ir), operation.results(self.ir));
        let variables = self.variables_for(results)?;
        self.choose(operation, |writer, region| writer.region(regions[region], &variables))?;
        self.snapshot(results, &variables)
    }

    pub(super) fn choose(
        &mut self,
        operation: Operation,
        mut arm: impl FnMut(&mut Self, usize) -> Result<()>,
    ) -> Result<()> {
        let Choice { cases, default } = Choice::of(operation, self.ir).ok_or_else(unsupported)?;
        if cases.is_empty() {
            return arm(self, default);
        }
        let flag = operation.operands(self.ir)[0];
        let (number, flag) = (self.number(flag)?, self.name(flag)?);
        let test = |(bits, target)| match (number, bits) {
            (Number::BOOL, 1) => Ok((flag.clone(), target)),
            _ => Ok((format!("{flag} == {}", number.literal(bits)?), target)),
        };
        let tests: Vec<(String, usize)> = cases.into_iter().map(test).collect::<Result<_>>()?;
        if self.mask.is_some() {
            let mut is_other = "true".to_owned();
            for (test, target) in tests {
                self.when(&format!("{is_other} && {test}"), |writer| arm(writer, target))?;
                is_other = self.define("bool", &format!("{is_other} && !({test})"));
            }
            return self.when(&is_other, |writer| arm(writer, default));
        }
        for (position, (test, target)) in tests.into_iter().enumerate() {
            line!(self, "{}if {test} {{", if position == 0 { "" } else { "} else " });
            arm(self, target)?;
        }
        if operation.regions(self.ir).get(default).is_none_or(|region| !region.is_empty(self.ir)) {
            line!(self, "}} else {{");
            arm(self, default)?;
        }
        line!(self, "}}");
        Ok(())
    }

    fn inline_call(&mut self, call: CallOperation) -> Result<()> {
        let (ir, function) = (self.ir, callee(call, &mut self.symbols, self.ir)?);
        ensure!(!self.calls.contains(&*call), "is recursive, which a shader cannot be");
        ensure!(self.name_count < MAX_NAMES, "makes a shader of more than {MAX_NAMES} values");
        self.pass(function.body(ir).arguments(ir), call.operands(ir))?;
        let variables = self.variables_for(call.results(ir))?;
        self.calls.push(*call);
        self.region(function.body(ir), &variables)?;
        self.calls.pop();
        self.snapshot(call.results(ir), &variables)
    }

    /// Lets arguments stand for values.
    pub(super) fn pass(&mut self, arguments: &[Value], values: &[Value]) -> Result<()> {
        for (&argument, &value) in arguments.iter().zip(values).filter(|it| it.0.is_used(self.ir)) {
            let bound = self.bound(value)?;
            self.values.insert(argument, bound);
        }
        Ok(())
    }

    fn body_of(&self, operation: Operation, region: usize) -> Result<Block> {
        operation.regions(self.ir)[region].single_block(self.ir).ok_or_else(unsupported)
    }

    /// Variables that start as these values.
    fn carry(&mut self, values: &[Value]) -> Result<Vec<String>> {
        let (variables, initial) = (self.variables_for(values)?, self.names(values)?);
        self.assign(&variables, &initial);
        Ok(variables)
    }

    /// Counts from the first bound to the second by the third, and never overflows.
    fn count(
        &mut self,
        bounds: [Value; 3],
        less: Operator,
        body: impl FnOnce(&mut Self, String) -> Result<()>,
    ) -> Result<()> {
        let (number, names) = (self.number(bounds[0])?, self.names(&bounds)?);
        let ([lower, upper, step], Number::Index | Number::Integer(2..)) = (&names[..], number) else {
            bail!("needs a wider counter on the GPU");
        };
        let (counter, zero) = (self.variable(number.wgsl()), number.literal(0)?);
        let [is_entered, is_forward] =
            [(lower, upper), (&zero, step)].map(|(x, y)| self.integer_operation(less, number, x, y));
        self.check(&format!("!{is_entered} | {is_forward}"), "has a step that is not positive");
        line!(self, "{counter} = {lower};");
        self.when(&format!("{is_entered} & {is_forward}"), |writer| {
            writer.repeat(|writer| {
                let value = writer.define(number.wgsl(), &counter);
                body(writer, value)?;
                writer.leave_if(&format!("{} <= {step}", number.with_bits(&format!("{upper} - {counter}"))));
                line!(writer, "{counter} = {};", number.with_bits(&format!("{counter} + {step}")));
                Ok(())
            })
        })
    }

    fn for_loop(&mut self, operation: Operation) -> Result<()> {
        let (ir, operands, body) = (self.ir, operation.operands(self.ir), self.body_of(operation, 0)?);
        let is_unsigned = operation.attribute(ir, "unsignedCmp").is_some();
        let less = if is_unsigned { Operator::LessUnsigned } else { Operator::LessSigned };
        let carried = self.carry(&operands[3..])?;
        self.count([operands[0], operands[1], operands[2]], less, |writer, counter| {
            writer.snapshot(&body.arguments(ir)[1..], &carried)?;
            let yielded = writer.yielded(body, &[counter])?;
            writer.assign(&carried, &yielded);
            Ok(())
        })?;
        self.snapshot(operation.results(ir), &carried)
    }

    fn while_loop(&mut self, operation: Operation) -> Result<()> {
        let (ir, before, after) = (self.ir, self.body_of(operation, 0)?, self.body_of(operation, 1)?);
        let (carried, results) = (self.carry(operation.operands(ir))?, self.variables_for(operation.results(ir))?);
        // After a failed check the loop might never end. In a launch, though, leaving alone could strand a barrier.
        let can_leave = self.mask.is_some() || self.meeting(operation) == Meeting::Nobody;
        let has_failed = if can_leave { " | (failed != 0u)" } else { "" };
        self.repeat(|writer| {
            writer.snapshot(before.arguments(ir), &carried)?;
            let passed = writer.yielded(before, &[])?;
            writer.assign(&results, &passed[1..]);
            writer.leave_if(&format!("!{}{has_failed}", passed[0]));
            let yielded = writer.yielded(after, &passed[1..])?;
            writer.assign(&carried, &yielded);
            Ok(())
        })?;
        self.snapshot(operation.results(ir), &results)
    }

    fn parallel_loop_in_sequence(&mut self, operation: Operation) -> Result<()> {
        let carried = self.carry(operation.operand_field(self.ir, 3))?;
        self.parallel_axes(operation, &mut Vec::new(), &carried)?;
        self.snapshot(operation.results(self.ir), &carried)
    }

    fn parallel_axes(&mut self, operation: Operation, counters: &mut Vec<String>, carried: &[String]) -> Result<()> {
        let (ir, axis) = (self.ir, counters.len());
        if axis < operation.operand_field(ir, 0).len() {
            let bounds = [0, 1, 2].map(|field| operation.operand_field(ir, field)[axis]);
            return self.count(bounds, Operator::LessSigned, |writer, counter| {
                counters.push(counter);
                writer.parallel_axes(operation, counters, carried)
            });
        }
        let reduce = self.block(self.body_of(operation, 0)?, counters)?;
        for (index, (variable, value)) in carried.iter().zip(self.names(reduce.operands(ir))?).enumerate() {
            let combined = self.yielded(self.body_of(reduce, index)?, &[variable.clone(), value])?;
            line!(self, "{variable} = {};", combined[0]);
        }
        Ok(())
    }

    /// The whole kernel is this loop, with an invocation for each iteration. The host has checked its bounds.
    pub(in crate::gpu) fn parallel_loop_on_threads(&mut self, operation: Operation) -> Result<()> {
        let [lower, upper, step] = [0, 1, 2].map(|field| self.names(operation.operand_field(self.ir, field)));
        let (lower, upper, step) = (lower?, upper?, step?);
        let axes: Vec<usize> = (0..lower.len()).collect();
        let count = |&axis: &usize| {
            self.define("u32", &format!("ceil_divide_u32({} - {}, {})", upper[axis], lower[axis], step[axis]))
        };
        let (sizes, mut counters): (Vec<String>, _) =
            (axes.iter().map(count).collect(), vec![String::new(); axes.len()]);
        line!(self, "let item = group.x * THREADS + thread;");
        line!(self, "if item >= {} {{ return; }}", product(&sizes));
        self.split("item", &axes, &sizes, &mut counters);
        let value =
            |&axis: &usize| self.define("u32", &format!("{} + {} * {}", lower[axis], counters[axis], step[axis]));
        let counters: Vec<String> = axes.iter().map(value).collect();
        self.block(self.body_of(operation, 0)?, &counters).map(drop)
    }
}
