//! Work along one dimension where each step needs the one before: scans and sorts.
//!
//! These are `scf.for` loops that carry tensors and change one element at a time. Bufferization makes that a store.

use marlstone_arith::{self as arith, IntegerPredicate};
use marlstone_ir::{Type, Value};
use marlstone_math as math;
use marlstone_support::Mixed::{self, Dynamic, Static};

use super::Emitter;

/// Gets the counters of some loops and the values that they carry, and gives the next such values.
pub type LoopBody<'f, 'a, 'c> = &'f mut dyn FnMut(&mut Emitter<'a, 'c>, &[Value], &[Value]) -> Vec<Value>;

/// Gets an element of each of some tensors, twice over, and gives a truth.
pub type Comparison<'f, 'a, 'c> = &'f dyn Fn(&mut Emitter<'a, 'c>, &[Value], &[Value]) -> Value;

pub(super) fn with_index(place: &[Value], axis: usize, index: Value) -> Vec<Value> {
    let mut place = place.to_vec();
    place[axis] = index;
    place
}

impl<'a, 'c> Emitter<'a, 'c> {
    /// A nest of `scf.for` over all indices of a tensor of these sizes, in row-major order.
    pub fn for_each_index(&mut self, sizes: &[Mixed], initial: &[Value], body: LoopBody<'_, 'a, 'c>) -> Vec<Value> {
        self.loops_inside(&[], sizes, initial, body)
    }

    fn loops_inside(
        &mut self,
        counters: &[Value],
        sizes: &[Mixed],
        carried: &[Value],
        body: LoopBody<'_, 'a, 'c>,
    ) -> Vec<Value> {
        let Some((&size, inner)) = sizes.split_first() else { return body(self, counters, carried) };
        if size == Static(1) {
            let counters = [counters, &[self.index(0)]].concat();
            return self.loops_inside(&counters, inner, carried, body);
        }
        self.for_loop([Static(0), size, Static(1)], carried, |e, counter, carried| {
            e.loops_inside(&[counters, &[counter]].concat(), inner, carried, body)
        })
    }

    /// The element of each tensor at one place.
    pub fn load_each(&mut self, tensors: &[Value], place: &[Value]) -> Vec<Value> {
        tensors.iter().map(|&tensor| self.load(tensor, place)).collect()
    }

    /// The tensors, each with a new element at one place.
    pub fn insert_each(&mut self, elements: &[Value], tensors: &[Value], place: &[Value]) -> Vec<Value> {
        elements.iter().zip(tensors).map(|(&element, &tensor)| self.insert_element(element, tensor, place)).collect()
    }

    /// An `arith.select`.
    pub fn select(&mut self, condition: Value, then: Value, otherwise: Value) -> Value {
        self.apply::<arith::SelectOperation>(&[condition, then, otherwise])
    }

    /// The running totals of tensors of one shape along a dimension. `step` gets the elements, and then the totals so
    /// far, which start as the scalars `initial`. For a GPU it must be associative.
    pub fn scan(
        &mut self,
        inputs: &[Value],
        initial: &[Value],
        axis: usize,
        is_backward: bool,
        step: LoopBody<'_, 'a, 'c>,
    ) -> Vec<Value> {
        let mut sizes = self.sizes(inputs[0]);
        let types: Vec<Type> = initial.iter().map(|total| total.ty(self)).collect();
        if self.has_many_threads && inputs.iter().map(|&input| self.element_of(input)).eq(types.iter().copied()) {
            let totals = self.scan_by_doubling(inputs, axis, is_backward, step);
            return self.tabulate_each(&sizes, &types, |e, place| {
                let totals = e.load_each(&totals, place);
                step(e, &totals, initial)
            });
        }
        let outputs: Vec<Value> = initial.iter().map(|total| self.empty(&sizes, total.ty(self))).collect();
        let length = std::mem::replace(&mut sizes[axis], Static(1));
        let last = self.subtract(length, Static(1));
        self.for_each_index(&sizes, &outputs, &mut |e, row, outputs| {
            let bounds = [Static(0), length, Static(1)];
            let mut results = e.for_loop(bounds, &[outputs, initial].concat(), |e, counter, carried| {
                let (outputs, totals) = carried.split_at(initial.len());
                let position = if is_backward { e.subtract(last, Dynamic(counter)) } else { Dynamic(counter) };
                let place = with_index(row, axis, e.value(position));
                let elements = e.load_each(inputs, &place);
                let totals = step(e, &elements, totals);
                [e.insert_each(&totals, outputs, &place), totals].concat()
            });
            results.truncate(initial.len());
            results
        })
    }

    /// Sorts tensors of one shape together along a dimension. Elements that `precedes` does not tell apart keep their order.
    ///
    /// It is a merge sort from the bottom up: each pass doubles the length of the sorted runs.
    pub fn sort(&mut self, inputs: &[Value], axis: usize, precedes: Comparison<'_, 'a, 'c>) -> Vec<Value> {
        if self.has_many_threads {
            return self.sort_by_network(inputs, axis, precedes);
        }
        let sizes = self.sizes(inputs[0]);
        let inputs: Vec<Value> = inputs.iter().map(|&input| self.with_sizes(input, &sizes)).collect();
        let length = sizes[axis];
        let mut rows = sizes.clone();
        rows[axis] = Static(1);
        let pass_count = self.doublings_to(length);
        self.for_loop([Static(0), pass_count, Static(1)], &inputs, |e, pass, runs| {
            let one = e.index(1);
            let width = Dynamic(e.apply::<arith::ShLIOperation>(&[one, pass]));
            let both = e.add(width, width);
            let merged: Vec<Value> = runs.iter().map(|&run| e.empty(&sizes, e.element_of(run))).collect();
            e.for_each_index(&rows, &merged, &mut |e, row, merged| {
                e.for_loop([Static(0), length, both], merged, |e, start, merged| {
                    let [middle, end] = [width, both].map(|offset| {
                        let bound = e.add(Dynamic(start), offset);
                        let bound = e.least(bound, length);
                        e.value(bound)
                    });
                    Merge { runs, row, axis, start, middle, end, precedes }.emit(e, merged)
                })
            })
        })
    }

    /// The tensor under the type that has these sizes.
    pub(super) fn with_sizes(&mut self, tensor: Value, sizes: &[Mixed]) -> Value {
        let ty = marlstone_ir::RankedTensorType::new(&super::split(sizes).0, self.element_of(tensor), None);
        self.cast_to(tensor, ty.into())
    }

    /// How often 1 must be doubled to reach a length.
    pub(super) fn doublings_to(&mut self, length: Mixed) -> Mixed {
        let length = self.greatest(length, Static(1));
        let last = match self.subtract(length, Static(1)) {
            Static(last) => return Static((i64::BITS - last.leading_zeros()).into()),
            Dynamic(last) => last,
        };
        let last = self.yielding::<arith::IndexCastOperation>(&[last], Type::i64(self.context()));
        let zeros = self.apply::<math::CountLeadingZerosOperation>(&[last]);
        let zeros = self.yielding::<arith::IndexCastOperation>(&[zeros], Type::index(self.context()));
        self.subtract(Static(i64::BITS.into()), Dynamic(zeros))
    }
}

/// Two sorted runs in one row: `start..middle`, which is not empty, and `middle..end`.
struct Merge<'f, 'a, 'c> {
    runs: &'f [Value],
    row: &'f [Value],
    axis: usize,
    start: Value,
    middle: Value,
    end: Value,
    precedes: Comparison<'f, 'a, 'c>,
}

impl<'a, 'c> Merge<'_, 'a, 'c> {
    fn emit(&self, e: &mut Emitter<'a, 'c>, merged: &[Value]) -> Vec<Value> {
        let one = e.index(1);
        let last = e.apply::<arith::SubIOperation>(&[self.end, one]);
        let bounds = [Dynamic(self.start), Dynamic(self.end), Static(1)];
        let results = e.for_loop(bounds, &[&[self.start, self.middle], merged].concat(), |e, target, carried| {
            let (left, right) = (carried[0], carried[1]);
            // A run that is used up still loads, from a place that exists, so that the loop has no branch.
            let [lefts, rights] = [left, right].map(|head| {
                let head = e.apply::<arith::MinSIOperation>(&[head, last]);
                e.load_each(self.runs, &with_index(self.row, self.axis, head))
            });
            let right_is_first = (self.precedes)(e, &rights, &lefts);
            let has_right = e.compare(IntegerPredicate::SignedLess, right, self.end);
            let prefers_right = e.apply::<arith::AndIOperation>(&[has_right, right_is_first]);
            let lacks_left = e.compare(IntegerPredicate::Equal, left, self.middle);
            let takes_right = e.apply::<arith::OrIOperation>(&[lacks_left, prefers_right]);

            let taken: Vec<Value> =
                rights.iter().zip(&lefts).map(|(&right, &left)| e.select(takes_right, right, left)).collect();
            let merged = e.insert_each(&taken, &carried[2..], &with_index(self.row, self.axis, target));
            let [next_left, next_right] = [left, right].map(|head| e.apply::<arith::AddIOperation>(&[head, one]));
            [vec![e.select(takes_right, left, next_left), e.select(takes_right, next_right, right)], merged].concat()
        });
        results[2..].to_vec()
    }
}
