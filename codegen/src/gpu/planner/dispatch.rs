//! The operations that become kernels, and the grids that they are dispatched on.

use hashbrown::HashSet;
use marlstone_gpu::{GPUFuncOperation, LaunchFuncOperation, LaunchOperation};
use marlstone_ir::{DYNAMIC, Diagnostic, Operation, Result, Severity, Value, ensure};
use marlstone_linalg::Structured;

use super::{Planner, unsupported};
use crate::gpu::{
    nest::{Nest, Schedule, THREADS, TILE, TURNED_TILE},
    number::Number,
    operator::Operator,
    plan::{Dispatch, Measure, Operand, Step},
    wgsl::{Inputs, Kernel, Source, Writer},
};

const ONE: Operand = Operand::Bits(1);
const WORKGROUP: [Operand; 3] = [Operand::Bits(THREADS as u128), ONE, ONE];

impl<'a, 'c> Planner<'a, 'c> {
    pub(super) fn nest(&mut self, structured: Structured) -> Result<()> {
        let (ir, nest) = (self.ir, Nest::new(structured, self.ir));
        let sizes: Vec<Operand> =
            structured.loop_ranges(ir).into_iter().map(|(it, axis)| self.size(it, axis)).collect();
        for (&operand, map) in nest.operands.iter().zip(&nest.maps) {
            for (axis, index) in map.results().iter().enumerate() {
                if let Some(counter) = index.as_dimension() {
                    let size = self.size(operand, axis);
                    self.require(Operator::Equal, 64, [size, sizes[counter]], "has operands whose sizes do not agree");
                }
            }
        }
        if nest.sizes.contains(&0) {
            return Ok(());
        }
        let count = |planner: &mut Self, axes: &[usize]| planner.iterations(axes.iter().map(|&axis| sizes[axis]));
        let results = count(self, &nest.independent);
        count(self, &nest.sequential);

        let mut writer = Writer::new(ir, *structured);
        match nest.schedule(ir) {
            Schedule::Threads => {
                if nest.count(&nest.independent) == Some(1)
                    && nest.count(&nest.sequential).is_none_or(|it| it > THREADS)
                {
                    self.remark(*structured, "its body is not one associative operation");
                }
                writer.nest_on_threads(&nest)?;
                let grid = [self.groups(results, THREADS), ONE, ONE];
                self.dispatch(
                    writer.finish(),
                    if nest.sequential.is_empty() { "map" } else { "fold" },
                    &[grid],
                    WORKGROUP,
                    &[],
                )
            }
            Schedule::Quads(count) => {
                writer.nest_in_quads(&nest, count)?;
                let grid = [self.groups(Operand::index(count), THREADS), ONE, ONE];
                self.dispatch(writer.finish(), "map", &[grid], WORKGROUP, &[])
            }
            Schedule::Transposed { input, axes, batch } => {
                writer.nest_transposed(&nest, input, axes, &batch)?;
                let [x, y] = axes.map(|axis| self.groups(sizes[axis], TURNED_TILE));
                let grid = [x, y, count(self, &batch)];
                self.dispatch(writer.finish(), "transpose", &[grid], WORKGROUP, &[])
            }
            Schedule::Reduction { combiners, splits } => {
                writer.nest_as_reduction(&nest, &combiners, splits)?;
                let grids = [[Operand::index(splits), results, ONE], [ONE, results, ONE]];
                self.dispatch(writer.finish(), "reduce", &grids[..if splits > 1 { 2 } else { 1 }], WORKGROUP, &[])
            }
            Schedule::Tiles { batch, rows, columns } => {
                writer.nest_in_tiles(&nest, &batch, [&rows, &columns])?;
                let [batch, rows, columns] = [&batch, &rows, &columns].map(|axes| count(self, axes));
                let grid = [self.groups(columns, TILE), self.groups(rows, TILE), batch];
                self.dispatch(writer.finish(), "contract", &[grid], WORKGROUP, &[])
            }
        }
    }

    pub(super) fn parallel_loop(&mut self, operation: Operation) -> Result<()> {
        let [lower, upper, step] = [0, 1, 2].map(|field| self.operands(operation.operand_field(self.ir, field)));
        let mut counts = Vec::new();
        for ((lower, upper), step) in lower.into_iter().zip(upper).zip(step) {
            self.require(Operator::LessSigned, 64, [Operand::index(0), step], "has a step that is not positive");
            let upper = self.compute(Operator::MaxSigned, 64, lower, upper);
            let distance = self.compute(Operator::Subtract, 64, upper, lower);
            counts.push(self.compute(Operator::CeilDivideUnsigned, 64, distance, step));
        }
        let count = self.iterations(counts.into_iter());
        let mut writer = Writer::new(self.ir, operation);
        writer.parallel_loop_on_threads(operation)?;
        let grid = [self.groups(count, THREADS), ONE, ONE];
        self.dispatch(writer.finish(), "parallel", &[grid], WORKGROUP, &[])
    }

    pub(super) fn launch(&mut self, operation: Operation) -> Result<()> {
        let ir = self.ir;
        ensure!(operation.values_of(ir, "cluster_size_x").is_empty(), "uses clusters, which WebGPU lacks");
        let [grid, block] =
            [1, 4].map(|first| [0, 1, 2].map(|axis| self.operand(operation.operand_field(ir, first + axis)[0])));
        let (mut kernel, inputs) = self.launched(operation, Writer::new(ir, operation))?;
        // A kernel with no cooperative form, such as one of integer matrices, keeps the portable one.
        let cooperative = self.launched(operation, Writer::new(ir, operation).for_matrix_unit());
        let is_possible = |form: &Kernel| form.tiles.as_ref().is_some_and(|it| it.sides().next().is_some());
        kernel.cooperative = cooperative.ok().map(|it| Box::new(it.0)).filter(|form| is_possible(form));
        self.dispatch((kernel, inputs), "launch", &[grid], block, &[])
    }

    fn launched(&mut self, operation: Operation, mut writer: Writer<'a, 'c>) -> Result<(Kernel, Inputs)> {
        let ir = self.ir;
        if let Some(launch) = operation.cast::<LaunchOperation>(ir) {
            writer.launch(launch)?;
        } else if let Some(launch) = operation.cast::<LaunchFuncOperation>(ir) {
            let kernel = self.symbols.resolve(ir, operation, launch.kernel(ir));
            let kernel = kernel.and_then(|it| it.cast::<GPUFuncOperation>(ir)).ok_or_else(unsupported)?;
            writer.kernel_function(kernel, launch.kernel_operands(ir))?;
        }
        Ok(writer.finish())
    }

    /// Runs operations on one invocation, and reads back the results that others use. None is `unknown` after that.
    pub(super) fn run_serially(&mut self, operations: &[Operation], unknown: &mut HashSet<Value>) -> Result<()> {
        let (ir, Some(&first)) = (self.ir, operations.first()) else { return Ok(()) };
        unknown.clear();
        let inside: HashSet<Operation> = operations.iter().flat_map(|it| it.walk(ir)).collect();
        let results = operations.iter().flat_map(|it| it.results(ir)).copied();
        let results: Vec<Value> = results.filter(|it| it.users(ir).any(|user| !inside.contains(&user))).collect();
        for &operation in operations {
            match operation.walk(ir).find(|it| matches!(it.name(ir), "scf.for" | "scf.while" | "scf.parallel")) {
                Some(it) if it.name(ir) == "scf.parallel" => self.remark(it, "it reduces"),
                Some(it) => self.remark(it, "its iterations are in sequence"),
                None => {}
            }
        }
        self.current = first;
        let mut writer = Writer::new(ir, first);
        writer.serial(operations, &results)?;
        self.dispatch(writer.finish(), "serial", &[[ONE; 3]], [ONE; 3], &results)
    }

    fn remark(&mut self, operation: Operation, reason: &str) {
        let message = format_args!("'{}' runs on a single GPU thread, because {reason}", operation.name(self.ir));
        self.plan.remarks.push(Diagnostic::new(Severity::Remark, message).at(operation.position(self.ir)));
    }

    /// Dispatches a kernel once on each grid. The `results` are read from the scratch array that it made.
    fn dispatch(
        &mut self,
        (mut kernel, inputs): (Kernel, Inputs),
        stem: &str,
        grids: &[[Operand; 3]],
        block: [Operand; 3],
        results: &[Value],
    ) -> Result<()> {
        if let [Operand::Bits(x), Operand::Bits(y), Operand::Bits(z)] = block {
            kernel.block = Some([x, y, z].map(|size| size.clamp(1, u32::MAX.into()) as u32));
        }
        let kernel = *self.kernels.entry(format!("{kernel:?}")).or_insert_with(|| {
            kernel.name = format!("{stem}_{}", self.plan.kernels.len());
            self.plan.kernels.push(kernel);
            self.plan.kernels.len() - 1
        });
        let first_check = self.plan.checks.len();
        self.plan.checks.extend(inputs.checks);

        let (mut arrays, mut scratch) = (Vec::new(), Vec::new());
        for (source, layout) in inputs.arrays {
            let view = match source {
                Source::Value(value) => self.operand(value),
                Source::Scratch(element, count) => {
                    let to = self.new_register();
                    self.push(Step::Allocate {
                        to,
                        element_bytes: element.bytes(),
                        sizes: vec![Operand::index(count)],
                    });
                    scratch.push(Operand::Register(to));
                    Operand::Register(to)
                }
            };
            arrays.push((view, layout));
        }
        let scalar = |value: &Value| Ok((self.operand(*value), Number::of(value.ty(self.ir))?.word_count()));
        let scalars: Vec<_> = inputs.scalars.iter().map(scalar).collect::<Result<_>>()?;
        for (&grid, stage) in grids.iter().zip(0..) {
            let (arrays, scalars) = (arrays.clone(), scalars.clone());
            self.push(Step::Dispatch(Box::new(Dispatch { kernel, grid, block, stage, first_check, arrays, scalars })));
        }
        if !results.is_empty() {
            let to = self.registers_of(results);
            self.push(Step::Read { to, from: scratch[0] });
        }
        scratch.into_iter().for_each(|view| _ = self.push(Step::Free { view }));
        Ok(())
    }

    fn size(&mut self, memref: Value, axis: usize) -> Operand {
        if let Some(size) = memref.ty(self.ir).shape().map(|shape| shape[axis]).filter(|&size| size != DYNAMIC) {
            return Operand::index(size);
        }
        let (to, of) = (self.new_register(), self.operand(memref));
        self.push(Step::Measure { to, of, measure: Measure::Size(Operand::index(axis as i64)) });
        Operand::Register(to)
    }

    /// The product of loops' sizes, which a shader must be able to count to.
    fn iterations(&mut self, sizes: impl Iterator<Item = Operand>) -> Operand {
        let (most, beyond) = (Operand::index(i32::MAX.into()), Operand::index(1 << 31));
        let product = sizes.reduce(|left, right| {
            let [left, right] = [left, right].map(|size| self.compute(Operator::MinUnsigned, 64, size, beyond));
            self.compute(Operator::Multiply, 64, left, right)
        });
        let product = product.unwrap_or(ONE);
        self.require(
            Operator::AtMostUnsigned,
            64,
            [product, most],
            "has more iterations than a shader can count (2^31)",
        );
        product
    }

    fn groups(&mut self, count: Operand, each: i64) -> Operand {
        self.compute(Operator::CeilDivideUnsigned, 64, count, Operand::index(each))
    }
}
