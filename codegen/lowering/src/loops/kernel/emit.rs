//! Emits a kernel: an `scf.parallel` over its tiles, around the loops of its depth.

use hashbrown::HashMap;
use marlstone_arith::{self as arith, IntegerPredicate};
use marlstone_ir::{
    AffineExpr, AffineMap, AffineMapAttribute, AffineOperator, Arena, Mapping, Result, Value, VectorType, bail,
};
use marlstone_math::FmaOperation;
use marlstone_support::{Mixed, Structured, step_along};
use marlstone_vector as vector;

use super::{Kernel, Panels, buffered::BufferedTile, prefetch::prefetch};
use crate::{
    Emitter, Target,
    loops::{
        BodySlice, Extension, Factor, Product,
        emit::body::{consecutive, spread},
        nest::{Motion, operation_cost},
    },
};

/// The most simple operations that a start or a finish may be unrolled to.
const MOST_UNROLLED: i64 = 400;

/// Replaces a product with a packed factor, a depthwise convolution or a pool, on memrefs, by its kernel.
///
/// The sizes of its operands must have been [checked](crate::loops::check_sizes).
pub fn emit_kernel(operation: Structured, target: &Target, ir: &mut Arena) -> Result<()> {
    let Some(kernel) = Kernel::of(operation, target, ir) else { bail!("it is neither a packed product nor a window") };
    let height = kernel.rows.map_or(1, |rows| rows.count);
    operation.remark(ir, format_args!("is computed in register tiles of {height} by {}", kernel.width));
    let scratch = kernel.reduction.scratch(ir);

    let emitter = &mut Emitter::before(ir, operation);
    let sizes = kernel.nest.sizes(emitter);
    let mut bounds = Vec::new();
    for &axis in &kernel.order {
        let count = tile_count(emitter, sizes[axis], kernel.extent(axis));
        if axis == kernel.columns {
            require_panels(&kernel, count, emitter);
        }
        bounds.push([Mixed::Static(0), count, Mixed::Static(1)]);
    }
    emitter
        .parallel_loop(&bounds, |emitter, numbers| Tile::new(&kernel, &sizes, numbers, target, emitter).emit(emitter));

    operation.erase(ir);
    if let Some(scratch) = scratch {
        scratch.results(ir)[0].users(ir).collect::<Vec<_>>().into_iter().for_each(|free| free.erase(ir));
        scratch.erase(ir);
    }
    Ok(())
}

fn tile_count(emitter: &mut Emitter, size: Mixed, extent: i64) -> Mixed {
    if extent == 1 {
        return size;
    }
    emitter
        .combine::<arith::CeilDivUIOperation>(size, Mixed::Static(extent), |size, extent| Some((size - 1) / extent + 1))
}

/// No check of sizes covers an index that is a quotient.
fn require_panels(kernel: &Kernel, count: Mixed, emitter: &mut Emitter) {
    for operand in kernel.nest.inputs().iter().filter(|input| Panels::of(&input.map).is_some()) {
        let dimension = operand.map.results().iter().position(|index| index.uses_dimension(kernel.columns));
        let Some(available) = dimension.map(|dimension| emitter.size(operand.value, dimension)) else { continue };
        if !matches!((count, available), (Mixed::Static(count), Mixed::Static(available)) if count <= available) {
            let [count, available] = [count, available].map(|size| emitter.value(size));
            let holds = emitter.compare(IntegerPredicate::SignedLessOrEqual, count, available);
            emitter.assert(holds, "the sizes of the operands do not agree");
        }
    }
}

/// One vector of a tile.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Cell {
    pub(super) row: i64,
    /// That of its first lane.
    pub(super) column: i64,
}

/// What a stretch of straight code has loaded, by operand and by those coordinates that the operand has.
type Loaded = HashMap<(usize, Cell), Value>;

#[derive(Clone)]
pub(super) struct Tile<'a> {
    pub(super) kernel: &'a Kernel,
    pub(super) sizes: &'a [Mixed],
    has_fma: bool,
    /// For each loop, the counter of the tile's first iteration.
    pub(super) counters: Vec<Value>,
    /// For each loop, how many tiles or groups come before.
    pub(super) numbers: Vec<Value>,
    /// The counter of each row, if some may lie past the edge. Those repeat the last.
    clamped_rows: Option<Vec<Value>>,
}

impl<'a> Tile<'a> {
    fn new(kernel: &'a Kernel, sizes: &'a [Mixed], position: &[Value], target: &Target, emitter: &mut Emitter) -> Self {
        let mut numbers = vec![emitter.index(0); sizes.len()];
        let mut counters = numbers.clone();
        for (&axis, &number) in kernel.order.iter().zip(position) {
            let counter = emitter.multiply(Mixed::Dynamic(number), Mixed::Static(kernel.extent(axis)));
            numbers[axis] = number;
            counters[axis] = emitter.value(counter);
        }
        let clamped_rows = kernel.rows.filter(|rows| !kernel.is_even(rows.axis)).map(|rows| {
            let first = Mixed::Dynamic(counters[rows.axis]);
            let last = emitter.add(sizes[rows.axis], Mixed::Static(-1));
            let later_rows = emitter.subtract(last, first);
            let clamp = |row| {
                let row = emitter.least(Mixed::Static(row), later_rows);
                let counter = emitter.add(first, row);
                emitter.value(counter)
            };
            (0..rows.count).map(clamp).collect()
        });
        Self { kernel, sizes, has_fma: target.has_fma, counters, numbers, clamped_rows }
    }

    /// Row by row. Lists of sums are in this order.
    pub(super) fn cells(&self) -> Vec<Cell> {
        let Kernel { rows, width, lanes, .. } = *self.kernel;
        let row = |row| (0..width).step_by(lanes as usize).map(move |column| Cell { row, column });
        (0..rows.map_or(1, |rows| rows.count)).flat_map(row).collect()
    }

    fn emit(&self, emitter: &mut Emitter) {
        let reduction = &self.kernel.reduction;
        let accumulator = reduction.accumulator(emitter);
        let old = reduction.operation.body(emitter).arguments(emitter)[accumulator];
        let from_memory = BodySlice::new(reduction.operation, old, &[], emitter);
        let start = reduction.start.as_ref().unwrap_or(&from_memory);
        let first = if self.can_unroll(start, None, emitter) {
            let loaded = &mut Loaded::new();
            self.cells().into_iter().map(|cell| self.compute(emitter, start, cell, Mapping::new(), loaded)).collect()
        } else {
            BufferedTile::new(self, emitter).start(emitter, start)
        };

        let sums = self.depth_loops(emitter, &self.kernel.depth, &first);

        let sum = reduction.step.result;
        let as_it_is = BodySlice::new(reduction.operation, sum, &[sum], emitter);
        let finish = reduction.finish.as_ref().unwrap_or(&as_it_is);
        let output = reduction.maps.len() - 1;
        if !self.can_unroll(finish, Some(output), emitter) {
            return BufferedTile::new(self, emitter).finish(emitter, finish, &sums);
        }
        // Column by column, so that what all rows share holds few registers.
        let mut cells: Vec<(Cell, Value)> = self.cells().into_iter().zip(sums).collect();
        cells.sort_by_key(|(cell, _)| cell.column);
        let loaded = &mut Loaded::new();
        for (cell, total) in cells {
            let mut mapping = Mapping::new();
            mapping.insert(sum, total);
            let result = self.compute(emitter, finish, cell, mapping, loaded);
            let place = self.place(emitter, output, cell);
            emitter.plain(vector::StoreOperation::definition(), &[&[result], &place[..]].concat(), &[]);
        }
    }

    /// Whether a start or a finish can be computed on the tile's registers.
    fn can_unroll(&self, end: &BodySlice, output: Option<usize>, ir: &Arena) -> bool {
        let kernel = self.kernel;
        let motion = |operand: usize| kernel.nest.operands[operand].motion(kernel.columns);
        let is_within_reach = |&operand: &usize| match motion(operand) {
            Motion::Still => true,
            Motion::Adjacent => kernel.is_even(kernel.columns),
            Motion::Scattered => false,
        };
        let cost: i64 = end.operations.iter().map(|&operation| operation_cost(operation, ir)).sum();
        cost * self.cells().len() as i64 <= MOST_UNROLLED
            && end.operands.iter().chain(&output).all(is_within_reach)
            && (output.is_none() || self.clamped_rows.is_none())
    }

    fn depth_loops(&self, emitter: &mut Emitter, depth: &[usize], sums: &[Value]) -> Vec<Value> {
        let Some((&axis, inner)) = depth.split_first() else { return self.step(emitter, sums) };
        let group = self.kernel.panels.and_then(|panels| panels.group).filter(|&(grouped, _)| grouped == axis);
        let group = Mixed::Static(group.map_or(1, |(_, size)| size));
        let count = emitter.divide(self.sizes[axis], group);
        if count == Mixed::Static(1) {
            return self.depth_loops(emitter, inner, sums);
        }
        emitter.for_loop([Mixed::Static(0), count, Mixed::Static(1)], sums, |emitter, number, sums| {
            let mut tile = self.clone();
            let counter = emitter.multiply(Mixed::Dynamic(number), group);
            tile.numbers[axis] = number;
            tile.counters[axis] = emitter.value(counter);
            tile.depth_loops(emitter, inner, sums)
        })
    }

    fn step(&self, emitter: &mut Emitter, sums: &[Value]) -> Vec<Value> {
        let reduction = &self.kernel.reduction;
        let slice_for = |value| BodySlice::new(reduction.operation, value, &[], emitter);
        let fused = reduction.multiply_add(emitter).map(|fused| (fused.factors.map(slice_for), fused.is_subtracted));
        let loaded = &mut Loaded::new();
        let mut next = Vec::new();
        for (cell, &sum) in self.cells().into_iter().zip(sums) {
            next.push(if let Some(group) = self.kernel.panels.and_then(|panels| panels.group) {
                self.add_dot_products(emitter, group, cell, sum, loaded)
            } else if let Some((factors, is_subtracted)) = &fused {
                let [x, y] =
                    factors.each_ref().map(|factor| self.compute(emitter, factor, cell, Mapping::new(), loaded));
                let x = if *is_subtracted { emitter.apply::<arith::NegFOperation>(&[x]) } else { x };
                self.multiply_add(emitter, x, y, sum)
            } else {
                let mut mapping = Mapping::new();
                mapping.insert(reduction.partial, sum);
                self.compute(emitter, &reduction.step, cell, mapping, loaded)
            });
        }
        prefetch(self, emitter);
        next
    }

    fn multiply_add(&self, emitter: &mut Emitter, x: Value, y: Value, sum: Value) -> Value {
        if self.has_fma {
            return emitter.apply::<FmaOperation>(&[x, y, sum]);
        }
        let term = emitter.apply::<arith::MulFOperation>(&[x, y]);
        emitter.apply::<arith::AddFOperation>(&[sum, term])
    }

    /// Adds to each lane the products of one group.
    fn add_dot_products(
        &self,
        emitter: &mut Emitter,
        (axis, size): (usize, i64),
        cell: Cell,
        sum: Value,
        loaded: &mut Loaded,
    ) -> Value {
        let Kernel { reduction, nest, columns, lanes, .. } = self.kernel;
        let (product, _) =
            Product::summed_in(reduction.operation, reduction.step.result, emitter).expect("it was planned so");
        let mut factors = [product.left, product.right];
        factors.sort_by_key(|factor| reduction.uses(factor.operand, *columns));
        let wide = emitter.element_of(sum);
        let [shared, packed] = factors.map(|Factor { operand, extension }| {
            *loaded.entry(self.key(operand, cell)).or_insert_with(|| {
                let narrow = emitter.element_of(nest.operands[operand].value);
                let shape: &[i64] = if reduction.uses(operand, *columns) { &[*lanes, size] } else { &[size] };
                let row = if shape.len() > 1 || nest.operands[operand].motion(axis) == Motion::Adjacent {
                    let place = self.place(emitter, operand, cell);
                    emitter
                        .yielding::<vector::LoadOperation>(&place, VectorType::new(&[shape.iter().product()], narrow))
                } else {
                    self.gather_group(emitter, operand, cell, (axis, size))
                };
                let factor = emitter.yielding::<vector::ShapeCastOperation>(&[row], VectorType::new(shape, narrow));
                match extension {
                    Extension::None => factor,
                    Extension::Signed => {
                        emitter.yielding::<arith::ExtSIOperation>(&[factor], VectorType::new(shape, wide))
                    }
                    Extension::Unsigned => {
                        emitter.yielding::<arith::ExtUIOperation>(&[factor], VectorType::new(shape, wide))
                    }
                    Extension::Float => {
                        emitter.yielding::<arith::ExtFOperation>(&[factor], VectorType::new(shape, wide))
                    }
                }
            })
        });
        let maps = [AffineMap::projection(2, [1]), AffineMap::identity(2), AffineMap::projection(2, [0])];
        let maps: Vec<_> = maps.into_iter().map(|map| AffineMapAttribute::new(emitter.context(), map)).collect();
        let builder = vector::ContractOperation::builder(emitter.location).lhs(shared).rhs(packed).acc(sum);
        let builder = builder
            .indexing_maps(maps)
            .iterator_types(vec![vector::IteratorType::Parallel, vector::IteratorType::Reduction]);
        builder.result(sum.ty(emitter)).build(emitter).result(emitter)
    }

    fn gather_group(&self, emitter: &mut Emitter, operand: usize, cell: Cell, (axis, size): (usize, i64)) -> Value {
        let mut elements = Vec::new();
        for offset in 0..size {
            let mut tile = self.clone();
            let counter = emitter.add(Mixed::Dynamic(self.counters[axis]), Mixed::Static(offset));
            tile.counters[axis] = emitter.value(counter);
            let place = tile.place(emitter, operand, cell);
            elements.push(emitter.load(place[0], &place[1..]));
        }
        let ty = VectorType::new(&[size], elements[0].ty(emitter));
        emitter.yielding::<vector::FromElementsOperation>(&elements, ty)
    }

    /// Emits a part of the body for one cell. `mapping` has what the part is given.
    fn compute(
        &self,
        emitter: &mut Emitter,
        part: &BodySlice,
        cell: Cell,
        mut mapping: Mapping,
        loaded: &mut Loaded,
    ) -> Value {
        let Kernel { reduction, columns, lanes, .. } = self.kernel;
        for &operand in &part.operands {
            let element = *loaded.entry(self.key(operand, cell)).or_insert_with(|| self.load(emitter, operand, cell));
            mapping.insert(reduction.operation.body(emitter).arguments(emitter)[operand], element);
        }
        for counter in &part.counters {
            let axis = counter.dim(emitter) as usize;
            let (counters, offsets) = self.origin(cell);
            let first = emitter.add(Mixed::Dynamic(counters[axis]), Mixed::Static(offsets[axis]));
            let first = emitter.value(first);
            let value = if axis == *columns { consecutive(emitter, first, *lanes) } else { first };
            mapping.insert(counter.result(emitter), value);
        }
        part.emit(emitter, &mut mapping, Some(*lanes))
    }

    fn key(&self, operand: usize, Cell { row, column }: Cell) -> (usize, Cell) {
        let Kernel { reduction, rows, columns, .. } = self.kernel;
        let row = if rows.is_some_and(|rows| reduction.uses(operand, rows.axis)) { row } else { 0 };
        (operand, Cell { row, column: if reduction.uses(operand, *columns) { column } else { 0 } })
    }

    /// An operand's elements at a cell, as a vector.
    fn load(&self, emitter: &mut Emitter, operand: usize, cell: Cell) -> Value {
        let Kernel { reduction, nest, columns, lanes, .. } = self.kernel;
        let source = &nest.operands[operand];
        if !source.is_memref {
            return spread(emitter, source.value, Some(*lanes));
        }
        let place = self.place(emitter, operand, cell);
        if reduction.uses(operand, *columns) {
            let ty = VectorType::new(&[*lanes], emitter.element_of(source.value));
            return emitter.yielding::<vector::LoadOperation>(&place, ty);
        }
        let element = emitter.load(source.value, &place[1..]);
        spread(emitter, element, Some(*lanes))
    }

    /// A cell's first iteration, as counters and the constants to add to them.
    fn origin(&self, cell: Cell) -> (Vec<Value>, Vec<i64>) {
        let mut counters = self.counters.clone();
        let mut offsets = vec![0; counters.len()];
        offsets[self.kernel.columns] = cell.column;
        match (self.kernel.rows, &self.clamped_rows) {
            (Some(rows), Some(clamped)) => counters[rows.axis] = clamped[cell.row as usize],
            (Some(rows), None) => offsets[rows.axis] = cell.row,
            (None, _) => {}
        }
        (counters, offsets)
    }

    /// An operand and then its indices at a cell. Each index ends in a constant, which can go into the instruction.
    pub(super) fn place(&self, emitter: &mut Emitter, operand: usize, cell: Cell) -> Vec<Value> {
        let operand = &self.kernel.nest.operands[operand];
        let (counters, offsets) = self.origin(cell);
        let mut place = vec![operand.value];
        for index in operand.map.results() {
            let steps: Option<Vec<i64>> = (0..offsets.len()).map(|axis| step_along(index, axis)).collect();
            let value = match (steps, quotient_axis(index)) {
                (Some(steps), _) => {
                    let first = emitter.expand(index, &counters, &[]);
                    let offset = steps.iter().zip(&offsets).map(|(step, offset)| step * offset).sum();
                    emitter.add(Mixed::Dynamic(first), Mixed::Static(offset))
                }
                (None, Some(axis)) => Mixed::Dynamic(self.numbers[axis]),
                (None, None) => Mixed::Static(cell.column * self.kernel.panels.map_or(1, Panels::group_size)),
            };
            place.push(emitter.value(value));
        }
        place
    }
}

/// The loop whose panels or groups an index counts.
fn quotient_axis(index: &AffineExpr) -> Option<usize> {
    index.with_constant(AffineOperator::FloorDivide)?.0.as_dimension()
}
