//! The small language that the routines are written in: loops, and matrices that change in place.

use std::{array, ops::Range};

use marlstone_complex as complex;
use marlstone_ir::{ComplexType, InsertionPoint, OperationView, Region, Type, Value};
use marlstone_scf as scf;

use super::{super::scalars, entry::Entry};
use crate::build::{Body, Element, Scalar};

/// Emits the work on one matrix of a batch.
#[derive(Clone, Copy)]
pub(super) struct Kernel<'s> {
    pub body: Body<'s>,
    /// The type of a real number, and of each part of a complex one.
    pub part: Element,
    pub is_complex: bool,
    /// Whether the matrices are so small that vectors and threads would only cost time.
    pub is_small: bool,
    /// The matrix's indices in the batch.
    pub batch: &'s [Value],
}

impl<'s> Kernel<'s> {
    pub fn index(self, number: i64) -> Scalar<'s> {
        self.body.constant(Element::Index, number)
    }

    pub fn real(self, number: f64) -> Scalar<'s> {
        self.body.constant(self.part, number)
    }

    pub fn truth(self, holds: bool) -> Scalar<'s> {
        self.body.constant(Element::BOOL, i64::from(holds))
    }

    pub fn epsilon(self) -> f64 {
        if self.part == Element::F32 { f32::EPSILON.into() } else { f64::EPSILON }
    }

    /// The sizes of an operand or a result after those of the batch.
    pub fn sizes<const RANK: usize>(self, shaped: Value) -> [Scalar<'s>; RANK] {
        array::from_fn(|axis| {
            let size = self.body.with(|e| {
                let size = e.size(shaped, self.batch.len() + axis);
                e.value(size)
            });
            self.body.scalar(size, Element::Index)
        })
    }

    fn place(self, indices: &[Scalar]) -> Vec<Value> {
        self.batch.iter().copied().chain(indices.iter().map(|index| index.value)).collect()
    }

    /// An entry of an operand.
    pub fn read(self, operand: Value, indices: &[Scalar]) -> Entry<'s> {
        let element = self.body.with(|e| e.load(operand, &self.place(indices)));
        self.entry_of(element)
    }

    /// A scalar of the operands' element type.
    pub fn entry_of(self, element: Value) -> Entry<'s> {
        let (re, im) = self.body.with(|e| {
            let part = self.part.ty(e.context());
            if !self.is_complex {
                return (scalars::convert(e, element, part), None);
            }
            let re = e.yielding::<complex::ReOperation>(&[element], part);
            (re, Some(e.yielding::<complex::ImOperation>(&[element], part)))
        });
        Entry { re: self.body.scalar(re, self.part), im: im.map(|im| self.body.scalar(im, self.part)) }
    }

    /// Sets an element of a result, in the type that it has.
    pub fn write(self, result: Value, indices: &[Scalar], entry: impl Into<Entry<'s>>) {
        let entry = entry.into();
        self.body.with(|e| {
            let element = match entry.im {
                Some(im) => {
                    let whole = ComplexType::new(im.value.ty(e));
                    e.yielding::<complex::CreateOperation>(&[entry.re.value, im.value], whole)
                }
                None => entry.re.value,
            };
            let element = scalars::convert(e, element, e.element_of(result));
            e.store(element, result, &self.place(indices));
        });
    }

    /// Sets all of a result's matrix.
    pub fn write_all(self, result: Value, entry_at: impl Fn(Scalar<'s>, Scalar<'s>) -> Entry<'s>) {
        self.each_place(self.sizes(result), |i, j| self.write(result, &[i, j], entry_at(i, j)));
    }

    /// Gives a region a block with arguments of these types, and ends it in a `Terminator` of what `emit` gives.
    pub fn fill_region<Terminator: OperationView>(
        self,
        region: Region,
        arguments: &[Element],
        emit: impl FnOnce(&[Scalar<'s>]) -> Vec<Scalar<'s>>,
    ) {
        let (outer, values) = self.body.with(|e| {
            let types: Vec<Type> = arguments.iter().map(|element| element.ty(e.context())).collect();
            let location = e.location;
            let block = region.add_block(e, &types, location);
            let outer = e.insertion_point();
            e.set_insertion_point(InsertionPoint::End(block));
            (outer, block.arguments(e).to_vec())
        });
        let arguments: Vec<Scalar> =
            values.into_iter().zip(arguments).map(|(value, &element)| self.body.scalar(value, element)).collect();
        let yielded: Vec<Value> = emit(&arguments).iter().map(|scalar| scalar.value).collect();
        self.body.with(|e| {
            e.plain(Terminator::definition(), &yielded, &[]);
            e.set_insertion_point(outer);
        });
    }

    /// A loop that carries some scalars, and gives their last values.
    pub fn fold<const N: usize>(
        self,
        range: Range<Scalar<'s>>,
        initial: [Scalar<'s>; N],
        step: impl FnOnce(Scalar<'s>, [Scalar<'s>; N]) -> [Scalar<'s>; N],
    ) -> [Scalar<'s>; N] {
        let (region, results) = self.body.with(|e| {
            let one = e.index(1);
            let values = initial.map(|scalar| scalar.value);
            let types = values.map(|value| value.ty(e));
            let builder = scf::ForOperation::builder(e.location).init_args(&values).results(&types);
            let operation = builder.lower_bound(range.start.value).upper_bound(range.end.value).step(one).build(e);
            (operation.regions(e)[0], operation.results(e).to_vec())
        });
        let elements = [&[Element::Index], &initial.map(|scalar| scalar.element)[..]].concat();
        self.fill_region::<scf::YieldOperation>(region, &elements, |arguments| {
            step(arguments[0], array::from_fn(|position| arguments[position + 1])).to_vec()
        });
        array::from_fn(|position| self.body.scalar(results[position], initial[position].element))
    }

    pub fn each(self, range: Range<Scalar<'s>>, step: impl FnOnce(Scalar<'s>)) {
        self.fold(range, [], |counter, []| {
            step(counter);
            []
        });
    }

    pub fn each_below(self, end: Scalar<'s>, step: impl FnOnce(Scalar<'s>)) {
        self.each(self.index(0)..end, step);
    }

    pub fn each_place(self, [rows, columns]: [Scalar<'s>; 2], step: impl FnOnce(Scalar<'s>, Scalar<'s>)) {
        self.each_below(rows, |i| self.each_below(columns, |j| step(i, j)));
    }

    /// Counts up from zero until `step` gives false, and gives the number of times that it gave true.
    pub fn count_while(self, step: impl FnOnce(Scalar<'s>) -> Scalar<'s>) -> Scalar<'s> {
        let (operation, regions) = self.body.with(|e| {
            let zero = e.index(0);
            let operation = scf::WhileOperation::builder(e.location).inits(&[zero]).results(&[zero.ty(e)]).build(e);
            (operation, [operation.before(e), operation.after(e)])
        });
        self.fill_region::<scf::ConditionOperation>(regions[0], &[Element::Index], |count| {
            vec![step(count[0]), count[0]]
        });
        self.fill_region::<scf::YieldOperation>(regions[1], &[Element::Index], |count| vec![count[0] + 1]);
        self.body.scalar(self.body.with(|e| operation.results(e)[0]), Element::Index)
    }

    pub fn when(self, condition: Scalar<'s>, then: impl FnOnce()) {
        let region = self.body.with(|e| {
            scf::IfOperation::builder(e.location).condition(condition.value).results(&[]).build(e).then_region(e)
        });
        self.fill_region::<scf::YieldOperation>(region, &[], |_| {
            then();
            Vec::new()
        });
    }
}
