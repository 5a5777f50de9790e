//! Reductions that a whole workgroup works on.

use marlstone_ir::Result;

use super::{Writer, nest::count};
use crate::gpu::{
    nest::{Combiner, Nest},
    number::Number,
};

impl Writer<'_, '_> {
    /// `group.y` picks the result. With several `splits`, `group.x` picks one, and stage 1 combines what they left.
    pub(in crate::gpu) fn nest_as_reduction(&mut self, nest: &Nest, combiners: &[Combiner], splits: i64) -> Result<()> {
        let sizes = self.loop_sizes(nest)?;
        let (mut counters, mut partials) = (vec![String::new(); sizes.len()], vec![None; nest.input_count]);
        self.split("group.y", &nest.independent, &sizes, &mut counters);
        let mut olds = Vec::new();
        for (output, combiner) in nest.outputs().zip(combiners) {
            let (ty, old) = (self.element_type(nest, output)?.wgsl(), self.element(nest, output, &counters)?);
            let partial = self.variable(ty);
            line!(self, "{partial} = {};", combiner.neutral.map_or_else(|| old.clone(), |it| format!("{ty}({it})")));
            partials.push(Some(partial));
            olds.push(old);
        }
        let variables: Vec<String> = partials.iter().flatten().cloned().collect();

        let length = count(&nest.sequential, &sizes);
        line!(self, "let length = select(0u, {length}, parameters.stage == 0u);");
        line!(self, "for (var item = group.x * THREADS + thread; item < length; item += {splits}u * THREADS) {{");
        self.split("item", &nest.sequential, &sizes, &mut counters);
        let yielded = self.iteration(nest, &counters, &partials)?;
        self.assign(&variables, &yielded);
        line!(self, "}}");

        for (((output, combiner), partial), old) in nest.outputs().zip(combiners).zip(variables).zip(olds) {
            let (number, name) = (self.element_type(nest, output)?, combiner.operation.name(self.ir));
            let name = name.split_once('.').unwrap_or_default().1;
            let results = nest.count(&nest.independent).unwrap_or(1);
            let scratch = (splits > 1).then(|| self.scratch(number, results * splits));
            let address = |split| format!("group.y * {splits}u + {split}");
            if let Some(scratch) = &scratch {
                line!(self, "if parameters.stage == 1u && thread < {splits}u {{");
                let left = self.load(scratch.array, &scratch.address(&[address("thread")]));
                line!(self, "{partial} = {left};");
                line!(self, "}}");
            }
            let total = self.across_workgroup(number, &partial, |writer, x, y| writer.combine(name, number, x, y))?;
            if let Some(scratch) = &scratch {
                line!(self, "if thread == 0u && parameters.stage == 0u {{");
                self.store(scratch.array, &scratch.address(&[address("group.x")]), &total);
                line!(self, "}} else if thread == 0u {{");
            } else {
                line!(self, "if thread == 0u {{");
            }
            let new = self.combine(name, number, &old, &total)?;
            self.set_element(nest, output, &counters, &new)?;
            line!(self, "}}");
        }
        Ok(())
    }

    /// Combines a value of each invocation, pair by pair, and gives all of them the result.
    pub(super) fn across_workgroup(
        &mut self,
        number: Number,
        value: &str,
        combine: impl FnOnce(&mut Self, &str, &str) -> Result<String>,
    ) -> Result<String> {
        let (shared, half) = (self.publish(number, value), self.fresh("half"));
        line!(self, "for (var {half} = (1u << firstLeadingBit(THREADS)); {half} != 0u; {half} /= 2u) {{");
        line!(self, "if thread < {half} && thread + {half} < THREADS {{");
        let [x, y] = ["thread".to_owned(), format!("thread + {half}")]
            .map(|at| self.define(number.wgsl(), &format!("{shared}[{at}]")));
        let combined = combine(self, &x, &y)?;
        line!(self, "{shared}[thread] = {combined};");
        line!(self, "}}");
        line!(self, "workgroupBarrier();");
        line!(self, "}}");
        Ok(self.define(number.wgsl(), &format!("{shared}[0]")))
    }

    /// Puts a value of each invocation into an array that all can read.
    pub(super) fn publish(&mut self, number: Number, value: &str) -> String {
        let shared = self.shared(number.wgsl(), "THREADS", number.register_width() / 8);
        // In a loop, some invocations may still be reading the last round's values.
        line!(self, "workgroupBarrier();");
        line!(self, "{shared}[thread] = {value};");
        line!(self, "workgroupBarrier();");
        shared
    }
}
