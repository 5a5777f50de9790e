//! Loop nests, as `linalg.generic`.

use std::cell::RefCell;

use marlstone::{
    dialects::linalg::{self, IteratorType},
    ir::{AffineExpr, AffineMap, AffineMapAttribute, Block, Builder, Result, Type, Value, ensure},
};

use super::{Body, Element, Emitter, Scalar, Tensor};

/// A tensor, and its indices in terms of the loops' counters.
pub(crate) type Access<'c> = (Tensor<'c>, Vec<AffineExpr>);

/// Indices that are these loops' counters.
pub(crate) fn axes(loops: impl IntoIterator<Item = usize>) -> Vec<AffineExpr> {
    loops.into_iter().map(AffineExpr::dimension).collect()
}

/// As in Burn, the ranks must agree, and a size of 1 stretches.
pub(crate) fn broadcast_shape(left: &[i64], right: &[i64]) -> Result<Vec<i64>> {
    let pairs = || left.iter().zip(right);
    let fits = left.len() == right.len() && pairs().all(|(&x, &y)| x == y || x == 1 || y == 1);
    ensure!(fits, "the shapes {left:?} and {right:?} do not broadcast");
    Ok(pairs().map(|(&x, &y)| if x == 1 { y } else { x }).collect())
}

impl<'c> Tensor<'c> {
    /// Reads it in the last of some loops, stretching its dimensions of size 1.
    pub(crate) fn stretched(self, loops: &[i64]) -> Access<'c> {
        let index = |(axis, &size): (usize, &i64)| match size == loops[axis] {
            true => AffineExpr::dimension(axis),
            false => AffineExpr::constant(0),
        };
        (self, (loops.len() - self.rank()..).zip(self.shape).map(index).collect())
    }
}

impl<'c> Emitter<'_, 'c> {
    /// New tensors of one shape, each element computed from an element of each input and from where it is.
    pub(crate) fn tabulate_many<const OUTPUTS: usize>(
        &mut self,
        shape: &[i64],
        inputs: &[Access<'c>],
        compute: impl for<'s> FnOnce(Body<'s>, &[Scalar<'s>]) -> [Scalar<'s>; OUTPUTS],
    ) -> Result<[Tensor<'c>; OUTPUTS]> {
        // The last fault that can arise is ruled out before there is a detached block to clear away.
        self.tensor_type(shape, Element::BOOL)?;
        let (block, elements) = self.body(inputs.iter().map(|input| input.0.element), compute);
        let mut outputs = Vec::new();
        for element in elements {
            block.add_argument(&mut self.builder, element.ty(self.location.context()), self.location);
            outputs.push(self.empty(shape, element)?);
        }
        let results = self.generic(shape, inputs, &outputs, block);
        Ok(std::array::from_fn(|index| results[index]))
    }

    /// [`Self::tabulate_many`] for one result.
    pub(crate) fn tabulate(
        &mut self,
        shape: &[i64],
        inputs: &[Access<'c>],
        compute: impl for<'s> FnOnce(Body<'s>, &[Scalar<'s>]) -> Scalar<'s>,
    ) -> Result<Tensor<'c>> {
        Ok(self.tabulate_many(shape, inputs, |body, elements| [compute(body, elements)])?[0])
    }

    /// Elementwise arithmetic in the working type, with broadcasting.
    pub(crate) fn map<const INPUTS: usize>(
        &mut self,
        inputs: [Tensor<'c>; INPUTS],
        compute: impl for<'s> FnOnce([Scalar<'s>; INPUTS]) -> Scalar<'s>,
    ) -> Result<Tensor<'c>> {
        let shape = inputs.iter().try_fold(inputs[0].shape.to_vec(), |shape, it| broadcast_shape(&shape, it.shape))?;
        self.tabulate(&shape, &inputs.map(|input| input.stretched(&shape)), |_, elements| {
            compute(std::array::from_fn(|index| elements[index].to(elements[index].element.working())))
        })
    }

    /// A tensor of `source`'s elements at these indices.
    pub(crate) fn view(&mut self, source: Tensor<'c>, shape: &[i64], indices: Vec<AffineExpr>) -> Result<Tensor<'c>> {
        if shape == source.shape && indices == axes(0..shape.len()) {
            return Ok(source);
        }
        self.tabulate(shape, &[(source, indices)], |_, elements| elements[0])
    }

    pub(crate) fn convert(&mut self, source: Tensor<'c>, element: Element) -> Result<Tensor<'c>> {
        if source.element == element {
            return Ok(source);
        }
        self.tabulate(source.shape, &[source.stretched(source.shape)], |_, elements| elements[0].to(element))
    }

    /// The tensor in the type that arithmetic is done in.
    pub(crate) fn widen(&mut self, source: Tensor<'c>) -> Result<Tensor<'c>> {
        self.convert(source, source.element.working())
    }

    /// Each element's position along one dimension.
    pub(crate) fn positions(&mut self, shape: &[i64], axis: usize) -> Result<Tensor<'c>> {
        self.tabulate(shape, &[], |body, _| body.counter(axis).to(Element::POSITION))
    }

    /// A reduction. Its loops are the dimensions of `initial`, then `reduced`. `update` gets the total so far, and an
    /// element of each input.
    pub(crate) fn fold(
        &mut self,
        initial: Tensor<'c>,
        reduced: &[i64],
        inputs: &[Access<'c>],
        update: impl for<'s> FnOnce(Body<'s>, Scalar<'s>, &[Scalar<'s>]) -> Scalar<'s>,
    ) -> Result<Tensor<'c>> {
        let (mut inputs, count) = (inputs.to_vec(), inputs.len());
        let window = axes(initial.rank()..initial.rank() + reduced.len());
        // linalg takes each loop's size from an operand, and a sliding window has none of its own.
        if !window.iter().all(|counter| inputs.iter().any(|input| input.1.contains(counter))) {
            inputs.push((self.empty(reduced, initial.element)?, window));
        }
        let elements = inputs.iter().map(|input| input.0.element).chain([initial.element]);
        let (block, _) = self.body(elements, |body, it| [update(body, it[inputs.len()], &it[..count])]);
        Ok(self.generic(&[initial.shape, reduced].concat(), &inputs, &[initial], block)[0])
    }

    /// A detached block that yields what `compute` returns, and the types of that.
    fn body<const OUTPUTS: usize>(
        &mut self,
        arguments: impl Iterator<Item = Element>,
        compute: impl for<'s> FnOnce(Body<'s>, &[Scalar<'s>]) -> [Scalar<'s>; OUTPUTS],
    ) -> (Block, [Element; OUTPUTS]) {
        let (block, location) = (self.builder.create_block(), self.location);
        let argument = |element: Element| {
            (block.add_argument(&mut self.builder, element.ty(location.context()), location), element)
        };
        let arguments: Vec<(Value, Element)> = arguments.map(argument).collect();

        let inner = RefCell::new(Emitter { builder: Builder::at_end(&mut self.builder, block), location });
        let body = Body(&inner);
        let scalars: Vec<Scalar> =
            arguments.into_iter().map(|(value, element)| Scalar { body, value, element }).collect();
        let results = compute(body, &scalars);
        linalg::YieldOperation::builder(location)
            .values(&results.map(|it| it.value))
            .build(&mut inner.borrow_mut().builder);
        (block, results.map(|it| it.element))
    }

    /// The outputs span the first of the loops, and the others are reduced.
    fn generic(
        &mut self,
        loops: &[i64],
        inputs: &[Access<'c>],
        outputs: &[Tensor<'c>],
        body: Block,
    ) -> Vec<Tensor<'c>> {
        let (context, ir, rank) = (self.location.context(), &mut self.builder, outputs[0].rank());
        if loops.contains(&0) {
            body.erase(ir);
            return outputs.to_vec();
        }
        let indices = inputs.iter().map(|input| input.1.clone()).chain(outputs.iter().map(|_| axes(0..rank)));
        let maps = indices.map(|indices| AffineMapAttribute::new(context, AffineMap::new(loops.len(), 0, indices)));
        let kinds =
            (0..loops.len()).map(|axis| if axis < rank { IteratorType::Parallel } else { IteratorType::Reduction });
        let types: Vec<Type> = outputs.iter().map(|output| output.value.ty(ir)).collect();
        let generic = linalg::GenericOperation::builder(self.location)
            .inputs(&inputs.iter().map(|input| input.0.value).collect::<Vec<_>>())
            .outputs(&outputs.iter().map(|output| output.value).collect::<Vec<_>>())
            .indexing_maps(maps.collect())
            .iterator_types(kinds.collect())
            .result_tensors(&types)
            .build(ir);
        generic.region(ir).insert_block(ir, body, None);
        generic.results(ir).iter().zip(outputs).map(|(&value, &output)| Tensor { value, ..output }).collect()
    }

    /// `initial + left × right` on matrices of one type, as a `linalg.matmul`.
    pub(crate) fn matmul(&mut self, initial: Tensor<'c>, left: Tensor<'c>, right: Tensor<'c>) -> Result<Tensor<'c>> {
        let (ty, ir) = (initial.value.ty(&self.builder), &mut self.builder);
        let matmul = linalg::MatmulOperation::builder(self.location).inputs(&[left.value, right.value]);
        let matmul = matmul.outputs(&[initial.value]).result_tensors(&[ty]).build(ir);
        self.complete(*matmul, initial.element)
    }
}
