//! Loop nests, as `linalg.generic`.

use marlstone_ir::{AffineExpr, AffineMap, AffineMapAttribute, Block, DYNAMIC, Result, Type, Value, ensure};
use marlstone_linalg::{self as linalg, IteratorType};
use marlstone_support::Mixed;

use super::Tensor;
use crate::build::{Body, Element, Emitter, Scalar};

/// A tensor, and its indices in terms of the loops' counters.
pub type Access<'c> = (Tensor<'c>, Vec<AffineExpr>);

/// Indices that are these loops' counters.
pub fn axes(loops: impl IntoIterator<Item = usize>) -> Vec<AffineExpr> {
    loops.into_iter().map(AffineExpr::dimension).collect()
}

/// The shape that two stretch to. The ranks must agree, and a static size of 1 stretches. A dynamic size does not: it is
/// taken to equal the other.
pub fn broadcast_shape(left: &[i64], right: &[i64]) -> Result<Vec<i64>> {
    let pairs = || left.iter().zip(right);
    let agree = |(&x, &y): (&i64, &i64)| x == y || [x, y].iter().any(|&size| size == 1 || size == DYNAMIC);
    ensure!(left.len() == right.len() && pairs().all(agree), "the shapes {left:?} and {right:?} do not broadcast");
    Ok(pairs().map(|(&x, &y)| if x == 1 || x == DYNAMIC && y != 1 { y } else { x }).collect())
}

impl<'c> Tensor<'c> {
    /// Reads it in the last of some loops, stretching its dimensions of size 1.
    pub fn stretched(self, loops: &[i64]) -> Access<'c> {
        let index = |(axis, &size): (usize, &i64)| {
            if size == 1 && loops[axis] != 1 { AffineExpr::constant(0) } else { AffineExpr::dimension(axis) }
        };
        (self, (loops.len() - self.rank()..).zip(self.shape).map(index).collect())
    }
}

impl<'c> Emitter<'_, 'c> {
    /// New tensors of one shape, each element computed from an element of each input and from where it is. The size of a
    /// dynamic dimension is that of an input which its loop runs along.
    pub fn compute_many<const OUTPUTS: usize>(
        &mut self,
        shape: &[i64],
        inputs: &[Access<'c>],
        formula: impl for<'s> FnOnce(Body<'s>, &[Scalar<'s>]) -> [Scalar<'s>; OUTPUTS],
    ) -> Result<[Tensor<'c>; OUTPUTS]> {
        // Every fault is ruled out before there is a detached block to clear away.
        let sizes = self.loop_sizes(shape, inputs)?;
        let (block, elements) = self.detached_body(inputs.iter().map(|(input, _)| input.element), formula);
        let outputs = elements.map(|element| {
            let ty = element.ty(self.context());
            let location = self.location;
            block.add_argument(self, ty, location);
            let empty = self.empty(&sizes, ty);
            self.tensor_as(empty, element)
        });
        let results = self.nest_around(block, shape, inputs, &outputs);
        Ok(std::array::from_fn(|index| results[index]))
    }

    fn loop_sizes(&mut self, shape: &[i64], inputs: &[Access<'c>]) -> Result<Vec<Mixed>> {
        let known: Vec<i64> = shape.iter().copied().filter(|&size| size != DYNAMIC).collect();
        self.tensor_type(&known, Element::BOOL)?;
        let mut sizes = Vec::new();
        for (axis, &size) in shape.iter().enumerate() {
            if size != DYNAMIC {
                sizes.push(Mixed::Static(size));
                continue;
            }
            let counter = AffineExpr::dimension(axis);
            let runs_along =
                |(input, indices): &Access| Some((input.value, indices.iter().position(|it| *it == counter)?));
            let Some((input, dimension)) = inputs.iter().find_map(runs_along) else {
                marlstone_ir::bail!("no input gives the size of the dynamic dimension {axis}");
            };
            let size = self.size(input, dimension);
            sizes.push(Mixed::Dynamic(self.value(size)));
        }
        Ok(sizes)
    }

    /// [`Self::compute_many`] for one result.
    pub fn compute(
        &mut self,
        shape: &[i64],
        inputs: &[Access<'c>],
        formula: impl for<'s> FnOnce(Body<'s>, &[Scalar<'s>]) -> Scalar<'s>,
    ) -> Result<Tensor<'c>> {
        Ok(self.compute_many(shape, inputs, |body, elements| [formula(body, elements)])?[0])
    }

    /// Elementwise arithmetic in the [working type](Element::working), with [broadcasting](broadcast_shape). The result
    /// has the type that the formula gives.
    pub fn map<const INPUTS: usize>(
        &mut self,
        inputs: [Tensor<'c>; INPUTS],
        formula: impl for<'s> FnOnce([Scalar<'s>; INPUTS]) -> Scalar<'s>,
    ) -> Result<Tensor<'c>> {
        const { assert!(INPUTS > 0, "the inputs give the shape") };
        let shape = inputs.iter().try_fold(inputs[0].shape.to_vec(), |shape, it| broadcast_shape(&shape, it.shape))?;
        self.compute(&shape, &inputs.map(|input| input.stretched(&shape)), |_, elements| {
            formula(std::array::from_fn(|index| elements[index].to(elements[index].element.working())))
        })
    }

    /// A tensor of `source`'s elements at these indices.
    pub fn view(&mut self, source: Tensor<'c>, shape: &[i64], indices: Vec<AffineExpr>) -> Result<Tensor<'c>> {
        if shape == source.shape && indices == axes(0..shape.len()) {
            return Ok(source);
        }
        self.compute(shape, &[(source, indices)], |_, elements| elements[0])
    }

    /// The tensor with another element type, converted as by [`Scalar::to`].
    pub fn convert(&mut self, source: Tensor<'c>, element: Element) -> Result<Tensor<'c>> {
        if source.element == element {
            return Ok(source);
        }
        self.compute(source.shape, &[source.stretched(source.shape)], |_, elements| elements[0].to(element))
    }

    /// The tensor in the type that arithmetic is done in.
    pub fn widen(&mut self, source: Tensor<'c>) -> Result<Tensor<'c>> {
        self.convert(source, source.element.working())
    }

    /// Each element's position along one dimension, as an `i32`, which every GPU has.
    pub fn positions(&mut self, shape: &[i64], axis: usize) -> Result<Tensor<'c>> {
        self.compute(shape, &[], |body, _| body.counter(axis).to(Element::signed(32)))
    }

    /// A reduction. Its loops are the dimensions of `initial`, then `reduced`. `update` gets the total so far, and an
    /// element of each input.
    pub fn fold(
        &mut self,
        initial: Tensor<'c>,
        reduced: &[i64],
        inputs: &[Access<'c>],
        update: impl for<'s> FnOnce(Body<'s>, Scalar<'s>, &[Scalar<'s>]) -> Scalar<'s>,
    ) -> Result<Tensor<'c>> {
        let count = inputs.len();
        let mut inputs = inputs.to_vec();
        let window = axes(initial.rank()..initial.rank() + reduced.len());
        // linalg takes each loop's size from an operand, and a sliding window has none of its own.
        if !window.iter().all(|counter| inputs.iter().any(|(_, indices)| indices.contains(counter))) {
            inputs.push((self.undefined(reduced, initial.element)?, window));
        }
        let elements = inputs.iter().map(|(input, _)| input.element).chain([initial.element]);
        let (block, _) = self.detached_body(elements, |body, it| [update(body, it[inputs.len()], &it[..count])]);
        Ok(self.nest_around(block, &[initial.shape, reduced].concat(), &inputs, &[initial])[0])
    }

    /// A block that yields what `formula` returns, and the types of that. It comes before its operation, whose result
    /// types are not known until the formula has run.
    fn detached_body<const OUTPUTS: usize>(
        &mut self,
        arguments: impl Iterator<Item = Element>,
        formula: impl for<'s> FnOnce(Body<'s>, &[Scalar<'s>]) -> [Scalar<'s>; OUTPUTS],
    ) -> (Block, [Element; OUTPUTS]) {
        let block = self.create_block();
        let location = self.location;
        let arguments: Vec<(Value, Element)> = arguments
            .map(|element| (block.add_argument(self, element.ty(location.context()), location), element))
            .collect();
        let elements = self.within(block, |e| {
            let (values, elements) = e.lend(|body| {
                let scalars: Vec<Scalar> =
                    arguments.iter().map(|&(value, element)| body.scalar(value, element)).collect();
                let results = formula(body, &scalars);
                (results.map(|result| result.value), results.map(|result| result.element))
            });
            e.plain(linalg::YieldOperation::definition(), &values, &[]);
            elements
        });
        (block, elements)
    }

    /// The outputs span the first of the loops, and the others are reduced.
    fn nest_around(
        &mut self,
        body: Block,
        loops: &[i64],
        inputs: &[Access<'c>],
        outputs: &[Tensor<'c>],
    ) -> Vec<Tensor<'c>> {
        if loops.contains(&0) {
            body.erase(self);
            return outputs.to_vec();
        }
        let context = self.context();
        let rank = outputs[0].rank();
        let indices = inputs.iter().map(|(_, indices)| indices.clone()).chain(outputs.iter().map(|_| axes(0..rank)));
        let maps = indices.map(|indices| AffineMapAttribute::new(context, AffineMap::new(loops.len(), 0, indices)));
        let kinds =
            (0..loops.len()).map(|axis| if axis < rank { IteratorType::Parallel } else { IteratorType::Reduction });
        let types: Vec<Type> = outputs.iter().map(|output| output.value.ty(self)).collect();
        let generic = linalg::GenericOperation::builder(self.location)
            .inputs(&inputs.iter().map(|(input, _)| input.value).collect::<Vec<_>>())
            .outputs(&outputs.iter().map(|output| output.value).collect::<Vec<_>>())
            .indexing_maps(maps.collect())
            .iterator_types(kinds.collect())
            .result_tensors(&types)
            .build(self);
        generic.region(self).insert_block(self, body, None);
        generic.results(self).iter().zip(outputs).map(|(&value, &output)| Tensor { value, ..output }).collect()
    }

    /// `initial + left × right` on matrices of one type, as a `linalg.matmul`.
    pub fn matmul(&mut self, initial: Tensor<'c>, left: Tensor<'c>, right: Tensor<'c>) -> Result<Tensor<'c>> {
        let matmul = linalg::MatmulOperation::builder(self.location).inputs(&[left.value, right.value]);
        let matmul = matmul.outputs(&[initial.value]).result_tensors(&[initial.value.ty(self)]).build(self);
        self.complete_named(*matmul, initial.element)
    }
}
