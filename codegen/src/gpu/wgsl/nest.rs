//! A `linalg.generic` with an invocation for each result, and the parts that its other schedules share.

use marlstone_ir::{AffineExpr, AffineOperator, Operation, Result};
use marlstone_linalg::{IndexOperation, Structured};

use super::{Writer, product};
use crate::gpu::{nest::Nest, number::Number, planner::unsupported};

impl Writer<'_, '_> {
    pub(super) fn linalg_operation(&mut self, operation: Operation) -> Result<()> {
        let ir = self.ir;
        if let Some(index) = operation.cast::<IndexOperation>(ir) {
            let counter = self.counters.get(index.dim(ir) as usize).cloned().ok_or_else(unsupported)?;
            return self.define_result(index.result(ir), &counter);
        }
        // It lies inside another kernel, so this invocation does all of it.
        let mut nest = Nest::new(Structured::of(operation, ir).ok_or_else(unsupported)?, ir);
        (nest.independent, nest.sequential) = (Vec::new(), (0..nest.sizes.len()).collect());
        let sizes = self.loop_sizes(&nest)?;
        for (&operand, map) in nest.operands.iter().zip(&nest.maps) {
            for (axis, counter) in
                map.results().iter().enumerate().filter_map(|(axis, it)| Some((axis, it.as_dimension()?)))
            {
                let size = self.view(operand)?.sizes.swap_remove(axis);
                if size != sizes[counter] {
                    self.check(&format!("{size} == {}", sizes[counter]), "has operands whose sizes do not agree");
                }
            }
        }
        self.fold(&nest, &sizes, vec![String::new(); sizes.len()])
    }

    pub(in crate::gpu) fn nest_on_threads(&mut self, nest: &Nest) -> Result<()> {
        let sizes = self.loop_sizes(nest)?;
        let mut counters = vec![String::new(); sizes.len()];
        line!(self, "let item = group.x * THREADS + thread;");
        line!(self, "if item >= {} {{ return; }}", count(&nest.independent, &sizes));
        self.split("item", &nest.independent, &sizes, &mut counters);
        self.fold(nest, &sizes, counters)
    }

    /// Runs the sequential loops. An output that they stay on is kept in a variable meanwhile.
    fn fold(&mut self, nest: &Nest, sizes: &[String], mut counters: Vec<String>) -> Result<()> {
        let mut kept = vec![None; nest.operands.len()];
        for output in nest.outputs().filter(|&output| !nest.sequential.is_empty() && nest.stays(output)) {
            let (old, variable) =
                (self.element(nest, output, &counters)?, self.variable(self.element_type(nest, output)?.wgsl()));
            line!(self, "{variable} = {old};");
            kept[output] = Some(variable);
        }
        for &axis in &nest.sequential {
            let counter = self.fresh("i");
            line!(self, "for (var {counter} = 0u; {counter} < {}; {counter}++) {{", sizes[axis]);
            counters[axis] = counter;
        }
        let yielded = self.iteration(nest, &counters, &kept)?;
        for (output, value) in nest.outputs().zip(yielded) {
            match &kept[output] {
                Some(variable) => line!(self, "{variable} = {value};"),
                None => self.set_element(nest, output, &counters, &value)?,
            }
        }
        nest.sequential.iter().for_each(|_| line!(self, "}}"));
        let mut kept = kept.iter().enumerate().filter_map(|(output, variable)| Some((output, variable.as_ref()?)));
        kept.try_for_each(|(output, variable)| self.set_element(nest, output, &counters, variable))
    }

    /// Writes the body once, and gives what it yields. An element that is not `given` is loaded.
    pub(super) fn iteration(
        &mut self,
        nest: &Nest,
        counters: &[String],
        given: &[Option<String>],
    ) -> Result<Vec<String>> {
        let (ir, body) = (self.ir, nest.operation.body(self.ir));
        for (operand, &argument) in body.arguments(ir).iter().enumerate().filter(|it| it.1.is_used(ir)) {
            if let Some(variable) = &given[operand] {
                self.define_result(argument, variable)?;
            } else {
                let element = self.element(nest, operand, counters)?;
                self.bind_all(&[argument], &[element]);
            }
        }
        let outer = std::mem::replace(&mut self.counters, counters.to_vec());
        let yielded = self.yielded(body, &[]);
        self.counters = outer;
        yielded
    }

    pub(super) fn loop_sizes(&mut self, nest: &Nest) -> Result<Vec<String>> {
        let ranges = nest.operation.loop_ranges(self.ir).into_iter();
        ranges.map(|(operand, axis)| Ok(self.view(operand)?.sizes.swap_remove(axis))).collect()
    }

    /// Sets the counters of some loops from the number of an iteration of them all, the last loop fastest.
    pub(super) fn split(&mut self, number: &str, axes: &[usize], sizes: &[String], counters: &mut [String]) {
        for (position, &axis) in axes.iter().enumerate() {
            let inner = count(&axes[position + 1..], sizes);
            let quotient = if inner == "1u" { number.to_owned() } else { format!("{number} / {inner}") };
            let counter = if position == 0 { quotient } else { format!("{quotient} % {}", sizes[axis]) };
            counters[axis] = self.define("u32", &counter);
        }
    }

    pub(super) fn element_type(&self, nest: &Nest, operand: usize) -> Result<Number> {
        Number::of(nest.operands[operand].ty(self.ir).element_type_or_self())
    }

    pub(super) fn element(&mut self, nest: &Nest, operand: usize, counters: &[String]) -> Result<String> {
        if !nest.operands[operand].ty(self.ir).is_shaped() {
            return self.name(nest.operands[operand]);
        }
        let (array, address) = self.locate_element(nest, operand, counters)?;
        Ok(self.load(array, &address))
    }

    pub(super) fn set_element(&mut self, nest: &Nest, operand: usize, counters: &[String], value: &str) -> Result<()> {
        let (array, address) = self.locate_element(nest, operand, counters)?;
        self.store(array, &address, value);
        Ok(())
    }

    /// An index that is a counter is in range, since the sizes agree. Any other is checked.
    fn locate_element(&mut self, nest: &Nest, operand: usize, counters: &[String]) -> Result<(usize, String)> {
        let (view, mut indices) = (self.view(nest.operands[operand])?, Vec::new());
        for (expression, size) in nest.maps[operand].results().iter().zip(&view.sizes) {
            let mut index = affine(expression, counters).ok_or_else(unsupported)?;
            if expression.as_dimension().is_none() {
                index = self.define("u32", &index);
                self.check(&format!("{index} < {size}"), "has an operand that is too small for its indexing map");
            }
            indices.push(index);
        }
        Ok((view.array, view.address(&indices)))
    }
}

/// The iterations of some loops together.
pub(super) fn count(axes: &[usize], sizes: &[String]) -> String {
    product(axes.iter().map(|&axis| &sizes[axis]))
}

fn affine(expression: &AffineExpr, counters: &[String]) -> Option<String> {
    expression.try_fold(|node, operands: Option<(String, String)>| {
        let (binary, (x, y)) = match node {
            AffineExpr::Constant(number) => return Number::Index.literal((*number as u64).into()).ok(),
            AffineExpr::Dimension(position) => return Some(counters[*position].clone()),
            AffineExpr::Symbol(_) => return None,
            AffineExpr::Binary(binary) => (binary, operands?),
        };
        let quotient = |rounding| format!("bitcast<u32>({rounding}_divide_i32(bitcast<i32>({x}), bitcast<i32>({y})))");
        Some(match binary.operator() {
            AffineOperator::Add => format!("({x} + {y})"),
            AffineOperator::Multiply => format!("({x} * {y})"),
            AffineOperator::FloorDivide => quotient("floor"),
            AffineOperator::CeilDivide => quotient("ceil"),
            AffineOperator::Modulo => format!("({x} - {} * {y})", quotient("floor")),
        })
    })
}
