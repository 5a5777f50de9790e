//! Matrices in scratch memory, and loop nests over parts of them.

use std::{array, ops::Range};

use marlstone_ir::{AffineMap, MemRefType, StridedLayoutAttribute, Value};
use marlstone_linalg::{self as linalg, IteratorType};
use marlstone_memref::SubViewOperation;
use marlstone_support::Mixed::{self, Dynamic, Static};

use super::{entry::Entry, kernel::Kernel};
use crate::{Emitter, SliceSpec, build::Scalar, loops::slice_type};

/// Which entries are neighbours in memory. It changes only the speed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Order {
    ByRows,
    ByColumns,
}

/// The real and the imaginary parts are in memrefs of their own, so that both vectorize.
#[derive(Clone, Copy)]
pub(super) struct Matrix<'s> {
    k: Kernel<'s>,
    re: Value,
    im: Option<Value>,
    order: Order,
    pub rows: Scalar<'s>,
    pub columns: Scalar<'s>,
}

/// A matrix of one row.
#[derive(Clone, Copy)]
pub(super) struct Vector<'s>(Matrix<'s>);

/// An index into a matrix inside a [nest](Kernel::nest).
#[derive(Clone, Copy)]
pub(super) enum Index<'s> {
    Fixed(Scalar<'s>),
    Counter(usize),
}

/// The counter of a nest's first loop.
pub(super) const I: Index = Index::Counter(0);
/// The counter of a nest's second loop.
pub(super) const J: Index = Index::Counter(1);

impl<'s> From<Scalar<'s>> for Index<'s> {
    fn from(index: Scalar<'s>) -> Self {
        Self::Fixed(index)
    }
}

/// The entries of a matrix that a nest goes through.
#[derive(Clone, Copy)]
pub(super) struct View<'s> {
    matrix: Matrix<'s>,
    indices: [Index<'s>; 2],
}

/// A size that is static if it is a constant.
fn folded(e: &Emitter, size: Value) -> Mixed {
    Dynamic(size).constant(e).map_or(Dynamic(size), Static)
}

impl<'s> Matrix<'s> {
    fn allocate(k: Kernel<'s>, [rows, columns]: [Scalar<'s>; 2], order: Order, is_complex: bool) -> Self {
        let sizes = if order == Order::ByRows { [rows, columns] } else { [columns, rows] };
        let plane = || k.body.with(|e| e.allocate(&sizes.map(|size| folded(e, size.value)), k.part.ty(e.context())));
        Self { k, re: plane(), im: is_complex.then(plane), order, rows, columns }
    }

    /// One whose entries are not yet set.
    pub fn new(k: Kernel<'s>, sizes: [Scalar<'s>; 2], order: Order) -> Self {
        Self::allocate(k, sizes, order, k.is_complex)
    }

    pub fn from_fn(
        k: Kernel<'s>,
        sizes: [Scalar<'s>; 2],
        order: Order,
        entry_at: impl Fn(Scalar<'s>, Scalar<'s>) -> Entry<'s>,
    ) -> Self {
        let matrix = Self::new(k, sizes, order);
        k.each_place(sizes, |i, j| matrix.set(i, j, entry_at(i, j)));
        matrix
    }

    /// The same memory, with rows as columns.
    pub fn transposed(self) -> Self {
        let order = if self.order == Order::ByRows { Order::ByColumns } else { Order::ByRows };
        Self { order, rows: self.columns, columns: self.rows, ..self }
    }

    fn as_stored<T>(self, [row, column]: [T; 2]) -> [T; 2] {
        if self.order == Order::ByRows { [row, column] } else { [column, row] }
    }

    pub fn get(self, row: Scalar, column: Scalar) -> Entry<'s> {
        let place = self.as_stored([row.value, column.value]);
        let load = |plane| self.k.body.scalar(self.k.body.with(|e| e.load(plane, &place)), self.k.part);
        Entry { re: load(self.re), im: self.im.map(load) }
    }

    pub fn set(self, row: Scalar, column: Scalar, entry: impl Into<Entry<'s>>) {
        let place = self.as_stored([row.value, column.value]);
        for (plane, part) in self.planes().zip(self.parts_of(entry.into())) {
            self.k.body.with(|e| e.store(part.value, plane, &place));
        }
    }

    pub fn at(self, row: impl Into<Index<'s>>, column: impl Into<Index<'s>>) -> View<'s> {
        View { matrix: self, indices: [row.into(), column.into()] }
    }

    pub fn swap_columns(self, one: Scalar<'s>, other: Scalar<'s>) {
        let all = self.k.index(0)..self.rows;
        self.k.nest([all], [], [self.at(I, one), self.at(I, other)], |[], [x, y]| [y, x]);
    }

    fn planes(self) -> impl Iterator<Item = Value> {
        [self.re].into_iter().chain(self.im)
    }

    fn parts_of(self, entry: Entry<'s>) -> impl Iterator<Item = Scalar<'s>> {
        [entry.re].into_iter().chain(self.im.map(|_| entry.im_or_zero()))
    }
}

impl<'s> Vector<'s> {
    pub fn new(k: Kernel<'s>, length: Scalar<'s>) -> Self {
        Self(Matrix::new(k, [k.index(1), length], Order::ByRows))
    }

    /// One that keeps only the real parts of what it is given.
    pub fn real(k: Kernel<'s>, length: Scalar<'s>) -> Self {
        Self(Matrix::allocate(k, [k.index(1), length], Order::ByRows, false))
    }

    pub fn length(self) -> Scalar<'s> {
        self.0.columns
    }

    pub fn get(self, index: Scalar) -> Entry<'s> {
        self.0.get(self.0.k.index(0), index)
    }

    pub fn re(self, index: Scalar) -> Scalar<'s> {
        self.get(index).re
    }

    pub fn set(self, index: Scalar, entry: impl Into<Entry<'s>>) {
        self.0.set(self.0.k.index(0), index, entry);
    }

    pub fn at(self, index: Index<'s>) -> View<'s> {
        self.0.at(self.0.k.index(0), index)
    }
}

impl<'s> View<'s> {
    fn place(self, counters: &[Scalar<'s>]) -> [Scalar<'s>; 2] {
        self.indices.map(|index| match index {
            Index::Fixed(index) => index,
            Index::Counter(counter) => counters[counter],
        })
    }

    /// A `memref.subview` of one plane, with a dimension for each counter, and its indexing map.
    fn subview(self, e: &mut Emitter, plane: Value, starts: &[Scalar<'s>], lengths: &[Mixed]) -> (Value, AffineMap) {
        let offsets = self.matrix.as_stored(self.place(starts)).map(|offset| Dynamic(offset.value));
        let counters = self.matrix.as_stored(self.indices).map(|index| match index {
            Index::Fixed(_) => None,
            Index::Counter(counter) => Some(counter),
        });
        let sizes = counters.map(|counter| counter.map_or(Static(1), |counter| lengths[counter]));
        let slice = SliceSpec::contiguous(offsets.to_vec(), sizes.to_vec());
        let whole = slice_type(plane.ty(e).cast().expect("a plane is a memref"), &slice);
        let (strides, offset) = whole.strides_and_offset().expect("a slice is strided");
        let kept = |list: &[i64]| (0..2).filter(|&axis| counters[axis].is_some()).map(|axis| list[axis]).collect();
        let [shape, strides]: [Vec<i64>; 2] = [kept(whole.shape()), kept(&strides)];
        let layout = StridedLayoutAttribute::new(e.context(), offset, &strides);
        let ty = MemRefType::new(&shape, e.element_of(plane), Some(layout.into()), None);
        let subview = e.sliced(SubViewOperation::definition(), &[plane], &slice, *ty);
        (subview, AffineMap::projection(lengths.len(), counters.into_iter().flatten()))
    }
}

impl<'s> Kernel<'s> {
    /// Replaces the entries of `outputs` by what `update` makes of those of `inputs` and their own. The outputs share
    /// no entry with any other view, and a loop that they do not run along must add up.
    pub fn nest<const LOOPS: usize, const INPUTS: usize, const OUTPUTS: usize>(
        self,
        ranges: [Range<Scalar<'s>>; LOOPS],
        inputs: [View<'s>; INPUTS],
        outputs: [View<'s>; OUTPUTS],
        update: impl Fn([Entry<'s>; INPUTS], [Entry<'s>; OUTPUTS]) -> [Entry<'s>; OUTPUTS],
    ) {
        if self.is_small {
            return self.loops(&ranges, &[], &|counters| {
                let get = |view: View<'s>| {
                    let [row, column] = view.place(counters);
                    view.matrix.get(row, column)
                };
                for (view, entry) in outputs.iter().zip(update(inputs.map(get), outputs.map(get))) {
                    let [row, column] = view.place(counters);
                    view.matrix.set(row, column, entry);
                }
            });
        }
        // An empty view may start outside its matrix.
        let has_work = ranges.iter().fold(self.truth(true), |so_far, range| so_far & range.start.lt(range.end));
        self.when(has_work, || {
            let (region, plane_count) = self.body.with(|e| generic(e, &ranges, &inputs, &outputs));
            self.fill_region::<linalg::YieldOperation>(region, &vec![self.part; plane_count], |parts| {
                let mut parts = parts.iter().copied();
                let mut part = || parts.next().expect("each plane has an argument");
                let mut entry = |view: View| Entry { re: part(), im: view.matrix.im.map(|_| part()) };
                let updated = update(inputs.map(&mut entry), outputs.map(&mut entry));
                outputs.iter().zip(updated).flat_map(|(view, entry)| view.matrix.parts_of(entry)).collect()
            });
        });
    }

    fn loops(self, ranges: &[Range<Scalar<'s>>], counters: &[Scalar<'s>], step: &dyn Fn(&[Scalar<'s>])) {
        match ranges.get(counters.len()) {
            Some(range) => self.each(range.clone(), |next| self.loops(ranges, &[counters, &[next]].concat(), step)),
            None => step(counters),
        }
    }
}

/// A `linalg.generic` on the planes of some views. Gives its empty region, and the number of its operands.
fn generic<'s, const LOOPS: usize>(
    e: &mut Emitter,
    ranges: &[Range<Scalar<'s>>; LOOPS],
    inputs: &[View<'s>],
    outputs: &[View<'s>],
) -> (marlstone_ir::Region, usize) {
    let starts = ranges.each_ref().map(|range| range.start);
    let lengths = ranges.each_ref().map(|range| e.subtract(folded(e, range.end.value), folded(e, range.start.value)));
    let lengths = lengths.map(|length| if matches!(length, Static(..1)) { Dynamic(e.value(length)) } else { length });
    let mut maps = Vec::new();
    let [read, written] = [inputs, outputs].map(|views| {
        let mut subviews = Vec::new();
        for view in views {
            for plane in view.matrix.planes() {
                let (subview, map) = view.subview(e, plane, &starts, &lengths);
                subviews.push(subview);
                maps.push(map);
            }
        }
        subviews
    });
    let kinds: [IteratorType; LOOPS] = array::from_fn(|counter| {
        let is_parallel =
            outputs[0].indices.iter().any(|index| matches!(index, Index::Counter(own) if *own == counter));
        if is_parallel { IteratorType::Parallel } else { IteratorType::Reduction }
    });
    let location = e.location;
    let (operation, block) = linalg::GenericOperation::define(e, location, &read, &written, maps, kinds.to_vec());
    block.erase(e);
    (operation.regions(e)[0], read.len() + written.len())
}
