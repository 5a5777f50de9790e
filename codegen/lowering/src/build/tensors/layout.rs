//! Reshaping, slicing and joining, by the tensor dialect.

use marlstone_ir::{Result, ensure};
use marlstone_support::Mixed;
use marlstone_tensor as tensor;

use super::Tensor;
use crate::{Emitter, SliceSpec};

/// Evenly spaced positions along a dimension, in rising order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    /// The first.
    pub start: i64,
    /// How many there are.
    pub count: i64,
    /// The distance between two.
    pub step: i64,
}

impl Span {
    /// Positions next to each other.
    pub fn new(start: i64, count: i64) -> Self {
        Self { start, count, step: 1 }
    }

    /// This span of one dimension, and the whole of the others.
    pub fn along(self, axis: usize, shape: &[i64]) -> Vec<Self> {
        shape.iter().enumerate().map(|(other, &size)| if other == axis { self } else { Self::new(0, size) }).collect()
    }
}

/// The slice of a tensor that has a span for each dimension, and the slice's shape.
fn slice_of(whole: Tensor, spans: &[Span]) -> Result<(SliceSpec, Vec<i64>)> {
    whole.expect_static()?;
    let lies_inside = |(span, &size): (&Span, &i64)| {
        let last = i128::from(span.start) + (i128::from(span.count) - 1) * i128::from(span.step);
        span.count == 0 || span.count > 0 && span.start >= 0 && span.step > 0 && last < size.into()
    };
    let fits = spans.len() == whole.rank() && spans.iter().zip(whole.shape).all(lies_inside);
    ensure!(fits, "the slice {spans:?} does not lie in the shape {:?}", whole.shape);
    let list = |part: fn(&Span) -> i64| spans.iter().map(|span| Mixed::Static(part(span))).collect();
    let slice = SliceSpec([list(|span| span.start), list(|span| span.count), list(|span| span.step)]);
    Ok((slice, spans.iter().map(|span| span.count).collect()))
}

impl<'c> Emitter<'_, 'c> {
    /// The same elements in another shape.
    pub fn reshape(&mut self, source: Tensor<'c>, shape: &[i64]) -> Result<Tensor<'c>> {
        source.expect_static()?;
        self.tensor_type(shape, source.element)?;
        ensure!(shape.iter().product::<i64>() == source.count(), "{:?} cannot be reshaped to {shape:?}", source.shape);
        let sizes: Vec<Mixed> = shape.iter().copied().map(Mixed::Static).collect();
        let reshaped = self.reshape_to(source.value, &sizes);
        Ok(self.tensor_as(reshaped, source.element))
    }

    /// The part that has a span of each dimension.
    pub fn slice(&mut self, source: Tensor<'c>, spans: &[Span]) -> Result<Tensor<'c>> {
        let (slice, shape) = slice_of(source, spans)?;
        if shape == source.shape {
            return Ok(source);
        }
        if shape.contains(&0) {
            return self.undefined(&shape, source.element);
        }
        let ty = self.tensor_type(&shape, source.element)?;
        let part = self.sliced(tensor::ExtractSliceOperation::definition(), &[source.value], &slice, ty.into());
        Ok(self.tensor_as(part, source.element))
    }

    /// `count` positions of one dimension, from `start` on.
    pub fn narrow(&mut self, source: Tensor<'c>, axis: usize, start: i64, count: i64) -> Result<Tensor<'c>> {
        source.size(axis)?;
        self.slice(source, &Span::new(start, count).along(axis, source.shape))
    }

    /// `whole` with `part` in the place of a slice of that shape.
    pub fn update(&mut self, whole: Tensor<'c>, spans: &[Span], part: Tensor<'c>) -> Result<Tensor<'c>> {
        let (slice, shape) = slice_of(whole, spans)?;
        part.expect_shape(&shape, "part")?;
        if shape == whole.shape {
            return Ok(part);
        }
        if shape.contains(&0) {
            return Ok(whole);
        }
        let updated = self.insert_slice(part.value, whole.value, &slice);
        Ok(self.tensor_as(updated, whole.element))
    }

    /// The parts, one after another along a dimension.
    pub fn concat(&mut self, parts: &[Tensor<'c>], axis: usize) -> Result<Tensor<'c>> {
        ensure!(!parts.is_empty(), "there is nothing to join");
        let first = parts[0];
        let mut length = 0;
        first.size(axis)?;
        for part in parts {
            part.expect_static()?;
            length += part.size(axis)?;
            part.expect_shape(&first.resized(axis, part.shape[axis]), "next part")?;
        }
        let ty = self.tensor_type(&first.resized(axis, length), first.element)?;
        let values: Vec<_> = parts.iter().filter(|part| part.count() > 0).map(|part| part.value).collect();
        match values[..] {
            [] => self.undefined(ty.shape(), first.element),
            [only] => Ok(self.tensor_as(only, first.element)),
            _ => {
                let concat = tensor::ConcatOperation::builder(self.location).inputs(&values).dim(axis as i64);
                let concat = concat.result(ty).build(self);
                Ok(self.result_of(concat, first.element))
            }
        }
    }
}
