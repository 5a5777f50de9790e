//! The start or the finish of a tile as a loop nest of its own, on a copy of the tile on the stack.

use marlstone_ir::{AffineExpr, AffineMap, Mapping, MemRefType, Value, VectorType};
use marlstone_linalg::IteratorType;
use marlstone_memref::AllocaOperation;
use marlstone_support::{Interval, Mixed, TileBuilder};
use marlstone_vector as vector;

use super::emit::{Cell, Tile};
use crate::{Emitter, loops::BodySlice};

/// The nests have two loops, over the rows and the columns that exist.
pub(super) struct BufferedTile<'a> {
    tile: &'a Tile<'a>,
    buffer: Value,
    /// For each of the kernel's loops, the iterations of the tile that exist.
    intervals: Vec<Interval>,
}

/// An operand of a nest.
struct Access {
    value: Value,
    map: AffineMap,
}

impl<'a> BufferedTile<'a> {
    pub(super) fn new(tile: &'a Tile, emitter: &mut Emitter) -> Self {
        let kernel = tile.kernel;
        let shape = [kernel.rows.map_or(1, |rows| rows.count), kernel.width];
        let ty = MemRefType::new(&shape, kernel.reduction.partial.ty(emitter), None, None);
        let buffer = AllocaOperation::builder(emitter.location).memref(ty).build(emitter).memref(emitter);
        let interval = |axis: usize| {
            let offset = Mixed::Dynamic(tile.counters[axis]);
            let mut size = Mixed::Static(kernel.extent(axis));
            match tile.sizes[axis] {
                _ if kernel.is_even(axis) => {}
                Mixed::Static(whole) if whole < kernel.extent(axis) => size = Mixed::Static(whole),
                whole => {
                    let rest = emitter.subtract(whole, offset);
                    size = emitter.least(size, rest);
                }
            }
            Interval { offset, size }
        };
        Self { tile, buffer, intervals: (0..tile.sizes.len()).map(interval).collect() }
    }

    /// Gives the first sums.
    pub(super) fn start(&self, emitter: &mut Emitter, start: &BodySlice) -> Vec<Value> {
        let sums = self.sums(emitter);
        self.nest(emitter, start, None, sums);
        let ty = VectorType::new(&[self.tile.kernel.lanes], emitter.element_of(self.buffer));
        let load = |cell| {
            let place = self.place(emitter, cell);
            emitter.yielding::<vector::LoadOperation>(&place, ty)
        };
        self.tile.cells().into_iter().map(load).collect()
    }

    pub(super) fn finish(&self, emitter: &mut Emitter, finish: &BodySlice, totals: &[Value]) {
        for (cell, &total) in self.tile.cells().into_iter().zip(totals) {
            let place = self.place(emitter, cell);
            emitter.plain(vector::StoreOperation::definition(), &[&[total], &place[..]].concat(), &[]);
        }
        let sums = self.sums(emitter);
        let output = self.slice(emitter, self.tile.kernel.nest.operands.len() - 1);
        self.nest(emitter, finish, Some(sums), output);
    }

    fn place(&self, emitter: &mut Emitter, cell: Cell) -> [Value; 3] {
        [self.buffer, emitter.index(cell.row), emitter.index(cell.column)]
    }

    /// The part of the buffer that exists in the output.
    fn sums(&self, emitter: &mut Emitter) -> Access {
        let kernel = self.tile.kernel;
        let height = kernel.rows.map_or(Mixed::Static(1), |rows| self.intervals[rows.axis].size);
        let intervals =
            [height, self.intervals[kernel.columns].size].map(|size| Interval { offset: Mixed::Static(0), size });
        Access { value: emitter.slice_of(self.buffer, &intervals), map: AffineMap::identity(2) }
    }

    /// Which of the nest's loops goes along one of the kernel's.
    fn own_axis(&self, axis: usize) -> Option<usize> {
        let kernel = self.tile.kernel;
        [kernel.rows.map(|rows| rows.axis), Some(kernel.columns)].iter().position(|&it| it == Some(axis))
    }

    /// The part of an operand that the tile has.
    fn slice(&self, emitter: &mut Emitter, position: usize) -> Access {
        let operand = &self.tile.kernel.nest.operands[position];
        let axes: Vec<Option<usize>> = operand.map.results().iter().map(AffineExpr::as_dimension).collect();
        let index =
            |axis: &Option<usize>| axis.and_then(|it| self.own_axis(it)).map_or(0.into(), AffineExpr::dimension);
        let map = AffineMap::new(2, 0, axes.iter().map(index));
        if axes.is_empty() {
            return Access { value: operand.value, map };
        }
        let first = Interval { offset: Mixed::Static(0), size: Mixed::Static(1) };
        let intervals: Vec<Interval> =
            axes.iter().map(|axis| axis.map_or(first, |axis| self.intervals[axis])).collect();
        Access { value: emitter.slice_of(operand.value, &intervals), map }
    }

    fn nest(&self, emitter: &mut Emitter, part: &BodySlice, sums: Option<Access>, output: Access) {
        let reduction = &self.tile.kernel.reduction;
        let mut given: Vec<Value> =
            part.operands.iter().map(|&it| reduction.operation.body(emitter).arguments(emitter)[it]).collect();
        let mut inputs: Vec<Access> = part.operands.iter().map(|&operand| self.slice(emitter, operand)).collect();
        given.extend(sums.as_ref().map(|_| reduction.step.result));
        inputs.extend(sums);

        let values: Vec<Value> = inputs.iter().map(|input| input.value).collect();
        let maps = inputs.into_iter().map(|input| input.map).chain([output.map]).collect();
        emitter.generic([&values, &[output.value]], maps, vec![IteratorType::Parallel; 2], |emitter, elements| {
            let mut mapping = Mapping::new();
            mapping.insert_all(&given, &elements[..given.len()]);
            for counter in &part.counters {
                let axis = counter.dim(emitter) as usize;
                let within =
                    self.own_axis(axis).map_or(Mixed::Static(0), |own| Mixed::Dynamic(emitter.loop_index(own)));
                let whole = emitter.add(within, self.intervals[axis].offset);
                mapping.insert(counter.result(emitter), emitter.value(whole));
            }
            vec![part.emit(emitter, &mut mapping, None)]
        });
    }
}
