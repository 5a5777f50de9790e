//! Structured control flow in a shader.

use marlstone_ir::{Block, Operation, Region, Result, Value, bail_unsupported, ensure_supported};
use marlstone_scf::{ForOperation, ParallelOperation, ScfDialectOperation as Scf, WhileOperation};

use super::{Writer, masks::Purpose};
use crate::gpu::{
    analysis::Scope,
    number::Number,
    operator::{Choice, Operator},
    unsupported,
};

/// Inside this many braces, conditionals are flattened.
const FLATTENING_DEPTH: usize = 16;
/// Chromium refuses statements that are 127 deep, where a brace counts as two, and lavapipe computes wrongly past 80
/// braces. The library's functions need a few of their own.
const MAX_DEPTH: usize = 56;

/// What encloses the code that is being written.
#[derive(Default)]
pub(super) struct Flow {
    /// See [`super::masks`].
    pub(super) mask: Option<String>,
    pub(super) purpose: Purpose,
    pub(super) carried_memrefs: Vec<CarriedMemRef>,
}

/// A variable in which a loop takes a memref from one turn to the next.
pub(super) struct CarriedMemRef {
    pub(super) descriptor: String,
    pub(super) element: Number,
}

impl Writer<'_, '_> {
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
        self.code.assign(results, &yielded);
        Ok(())
    }

    pub(super) fn choose_region(&mut self, operation: Operation, choice: &Choice) -> Result<()> {
        let regions = operation.regions(self.ir);
        let results = operation.results(self.ir);
        let variables = self.variables_for(results)?;
        let choose = |writer: &mut Self| {
            writer.choose(operation, choice, |writer, region| writer.region(regions[region], &variables))
        };
        if self.flow.mask.is_none() && !choice.cases.is_empty() && self.code.depth() >= FLATTENING_DEPTH {
            self.flattened(choose)?;
        } else {
            choose(self)?;
        }
        self.define_all(results, &variables)
    }

    /// Has `arm` write the code for each target.
    pub(super) fn choose(
        &mut self,
        operation: Operation,
        choice: &Choice,
        mut arm: impl FnMut(&mut Self, usize) -> Result<()>,
    ) -> Result<()> {
        let ir = self.ir;
        let Some(first) = choice.cases.first() else { return arm(self, choice.default) };
        let flag = operation.operands(ir)[0];
        let number = self.number(flag)?;
        let flag = self.name(flag)?;
        let has_default = operation.regions(ir).get(choice.default).is_none_or(|region| !region.is_empty(ir));
        if self.flow.mask.is_none() && number == Number::BOOL && choice.cases.len() == 1 && first.bits == 1 {
            line!(self, "if {flag} {{");
            arm(self, first.target)?;
            if has_default {
                line!(self, "}} else {{");
                arm(self, choice.default)?;
            }
            line!(self, "}}");
            return Ok(());
        }

        // The cases stand side by side, since each `else if` would be one level deeper.
        let is_open = self.code.variable("bool");
        line!(self, "{is_open} = true;");
        for case in &choice.cases {
            // An index that a shader cannot hold is not this one.
            let Ok(value) = number.literal(case.bits) else { continue };
            let is_this = self.integer_operation(Operator::Equal, number, &flag, &value);
            self.when(&format!("{is_open} & ({is_this})"), |writer| {
                line!(writer, "{is_open} = false;");
                arm(writer, case.target)
            })?;
        }
        if has_default { self.when(&is_open, |writer| arm(writer, choice.default)) } else { Ok(()) }
    }

    pub(super) fn loop_operation(&mut self, operation: Scf) -> Result<()> {
        match operation {
            Scf::For(for_loop) => self.for_loop(for_loop),
            Scf::While(while_loop) => self.while_loop(while_loop),
            Scf::Parallel(parallel) => self.parallel_loop(parallel),
            _ => Err(unsupported()),
        }
    }

    /// Writes a loop whose `variables` take values like these from one turn to the next.
    pub(super) fn carrying(
        &mut self,
        values: &[Value],
        variables: &[String],
        write: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        ensure_supported!(self.code.depth() < MAX_DEPTH, "is nested in more loops than a shader can have");
        let outer_count = self.flow.carried_memrefs.len();
        for (value, variable) in values.iter().zip(variables) {
            let ty = value.ty(self.ir);
            if ty.is_memref() {
                let element = Number::of(ty.element_type_or_self())?;
                self.flow.carried_memrefs.push(CarriedMemRef { descriptor: variable.clone(), element });
            }
        }
        write(self)?;
        self.flow.carried_memrefs.truncate(outer_count);
        Ok(())
    }

    fn body_of(&self, region: Region) -> Result<Block> {
        region.single_block(self.ir).ok_or_else(unsupported)
    }

    /// Variables that start as these values.
    fn variables_from(&mut self, values: &[Value]) -> Result<Vec<String>> {
        let variables = self.variables_for(values)?;
        let initial = self.names(values)?;
        self.code.assign(&variables, &initial);
        Ok(variables)
    }

    /// Counts from the first bound to the second by the third, and never overflows.
    fn count(
        &mut self,
        bounds: [Value; 3],
        less: Operator,
        body: impl FnOnce(&mut Self, &str) -> Result<()>,
    ) -> Result<()> {
        let number = self.number(bounds[0])?;
        let names = self.names(&bounds)?;
        let ([lower, upper, step], Number::Index | Number::Integer(2..)) = (&names[..], number) else {
            bail_unsupported!("needs a wider counter on the GPU");
        };
        let counter = self.code.variable(number.wgsl());
        if self.flow.mask.is_none() && self.is_narrow() && !number.is_long() {
            // Drivers know how to unroll this form.
            let goes_on = self.integer_operation(less, number, &counter, upper);
            line!(self, "for ({counter} = {lower}; {goes_on}; {counter} += {step}) {{");
            body(self, &counter)?;
            line!(self, "}}");
            return Ok(());
        }
        let is_entered = self.integer_operation(less, number, lower, upper);
        let is_forward = self.integer_operation(less, number, &number.literal(0)?, step);
        self.check(&format!("!{is_entered} | {is_forward}"), "has a step that is not positive");
        line!(self, "{counter} = {lower};");
        self.when(&format!("{is_entered} & {is_forward}"), |writer| {
            writer.repeat(|writer| {
                body(writer, &counter)?;
                // An index counts as the word that it is, whose wrapping is no fault here.
                let number = if number == Number::Index { Number::WORD } else { number };
                let distance = format!("({})", writer.integer_operation(Operator::Subtract, number, upper, &counter));
                let is_last = writer.integer_operation(Operator::AtMostUnsigned, number, &distance, step);
                writer.leave_if(&is_last);
                let next = writer.integer_operation(Operator::Add, number, &counter, step);
                line!(writer, "{counter} = {next};");
                Ok(())
            })
        })
    }

    fn for_loop(&mut self, for_loop: ForOperation) -> Result<()> {
        let ir = self.ir;
        let body = self.body_of(for_loop.region(ir))?;
        let bounds = [for_loop.lower_bound(ir), for_loop.upper_bound(ir), for_loop.step(ir)];
        let less = if for_loop.unsigned_cmp(ir) { Operator::LessUnsigned } else { Operator::LessSigned };
        let carried = self.variables_from(for_loop.init_args(ir))?;
        self.carrying(for_loop.init_args(ir), &carried, |writer| {
            writer.count(bounds, less, |writer, counter| {
                let yielded = writer.yielded(body, &[&[counter.to_owned()], &carried[..]].concat())?;
                writer.code.assign(&carried, &yielded);
                Ok(())
            })
        })?;
        self.define_all(for_loop.results(ir), &carried)
    }

    fn while_loop(&mut self, while_loop: WhileOperation) -> Result<()> {
        let ir = self.ir;
        let before = self.body_of(while_loop.before(ir))?;
        let after = self.body_of(while_loop.after(ir))?;
        let carried = self.variables_from(while_loop.inits(ir))?;
        let results = self.variables_for(while_loop.results(ir))?;
        // After a failed check the loop might never end. But leaving alone could strand a barrier.
        let can_leave = self.flow.mask.is_some() || self.analyses.uniformity.scope(*while_loop) == Scope::Thread;
        let has_failed = if can_leave { " | (failed != 0u)" } else { "" };
        self.carrying(while_loop.inits(ir), &carried, |writer| {
            writer.repeat(|writer| {
                let passed = writer.yielded(before, &carried)?;
                writer.code.assign(&results, &passed[1..]);
                writer.leave_if(&format!("!{}{has_failed}", passed[0]));
                let yielded = writer.yielded(after, &passed[1..])?;
                writer.code.assign(&carried, &yielded);
                Ok(())
            })
        })?;
        self.define_all(while_loop.results(ir), &results)
    }

    /// The thread takes all iterations, in sequence.
    fn parallel_loop(&mut self, parallel: ParallelOperation) -> Result<()> {
        let totals = self.variables_from(parallel.init_vals(self.ir))?;
        self.parallel_axes(parallel, &[], &totals)?;
        self.define_all(parallel.results(self.ir), &totals)
    }

    fn parallel_axes(&mut self, parallel: ParallelOperation, counters: &[String], totals: &[String]) -> Result<()> {
        let ir = self.ir;
        let axis = counters.len();
        if axis < parallel.step(ir).len() {
            let bounds = [parallel.lower_bound(ir)[axis], parallel.upper_bound(ir)[axis], parallel.step(ir)[axis]];
            return self.carrying(parallel.init_vals(ir), totals, |writer| {
                writer.count(bounds, Operator::LessSigned, |writer, counter| {
                    writer.parallel_axes(parallel, &[counters, &[counter.to_owned()]].concat(), totals)
                })
            });
        }
        let reduce = self.block(self.body_of(parallel.region(ir))?, counters)?;
        let contributions = self.names(reduce.operands(ir))?;
        for ((total, contribution), &combiner) in totals.iter().zip(contributions).zip(reduce.regions(ir)) {
            let combined = self.yielded(self.body_of(combiner)?, &[total.clone(), contribution])?;
            line!(self, "{total} = {};", combined[0]);
        }
        Ok(())
    }
}
