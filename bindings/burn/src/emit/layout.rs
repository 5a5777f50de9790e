//! Reshaping, slicing and joining, by the tensor dialect.

use marlstone::{
    dialects::tensor,
    ir::{Context, DenseArrayAttribute, Result, ensure},
};

use super::{Emitter, Tensor};

/// Evenly spaced positions along a dimension, in rising order.
#[derive(Clone, Copy)]
pub(crate) struct Span {
    pub(crate) start: i64,
    pub(crate) count: i64,
    pub(crate) step: i64,
}

impl Span {
    pub(crate) fn new(start: i64, count: i64) -> Self {
        Self { start, count, step: 1 }
    }

    /// This span of one dimension, and the whole of the others.
    pub(crate) fn along(self, axis: usize, shape: &[i64]) -> Vec<Self> {
        shape.iter().enumerate().map(|(other, &size)| if other == axis { self } else { Self::new(0, size) }).collect()
    }
}

/// The offsets, sizes and strides. Builders take lists that live as long as the context.
fn lists<'c>(context: &'c Context, spans: &[Span]) -> [&'c [i64]; 3] {
    [|it: &Span| it.start, |it: &Span| it.count, |it: &Span| it.step].map(|part| {
        DenseArrayAttribute::i64s(context, &spans.iter().map(part).collect::<Vec<_>>()).as_i64s().unwrap_or_default()
    })
}

/// For each of the `coarse` dimensions, the run of `fine` ones that it merges.
fn groups(fine: &[i64], coarse: &[i64]) -> Option<Vec<Vec<i64>>> {
    let mut axes = (0..).zip(fine).peekable();
    let group = |(index, &size): (usize, &i64)| {
        let (mut group, mut product) = (Vec::new(), 1);
        while let Some((axis, part)) = axes.next_if(|_| group.is_empty() || product < size || index + 1 == coarse.len())
        {
            group.push(axis);
            product *= part;
        }
        (product == size && !group.is_empty()).then_some(group)
    };
    coarse.iter().enumerate().map(group).collect::<Option<_>>().filter(|_| fine.len() > coarse.len())
}

/// The finest shape that both of two shapes with equally many elements merge into.
fn common_shape(left: &[i64], right: &[i64]) -> Vec<i64> {
    let strides = |shape: &[i64]| (1..=shape.len()).map(|end| shape[..end].iter().product()).collect::<Vec<i64>>();
    let (mut cuts, others) = (strides(left), strides(right));
    cuts.retain(|cut| *cut > 1 && others.contains(cut));
    cuts.dedup();
    cuts.iter().scan(1, |last, &cut| Some(cut / std::mem::replace(last, cut))).collect()
}

impl<'c> Emitter<'_, 'c> {
    pub(crate) fn reshape(&mut self, source: Tensor<'c>, shape: &[i64]) -> Result<Tensor<'c>> {
        let (ty, at) = (self.tensor_type(shape, source.element)?, self.location);
        ensure!(shape.iter().product::<i64>() == source.count(), "{:?} cannot be reshaped to {shape:?}", source.shape);
        if shape == source.shape {
            Ok(source)
        } else if source.count() == 0 {
            self.empty(shape, source.element)
        } else if let Some(groups) = groups(source.shape, shape) {
            let collapse = tensor::CollapseShapeOperation::builder(at).src(source.value).reassociation(groups);
            let collapse = collapse.result(ty).build(&mut self.builder);
            Ok(self.result_of(collapse, source.element))
        } else if let Some(groups) = groups(shape, source.shape) {
            let expand = tensor::ExpandShapeOperation::builder(at).src(source.value).reassociation(groups);
            let expand = expand.static_output_shape(ty.shape()).result(ty).build(&mut self.builder);
            Ok(self.result_of(expand, source.element))
        } else {
            let merged = self.reshape(source, &common_shape(source.shape, shape))?;
            self.reshape(merged, shape)
        }
    }

    /// There is a span for each dimension, and it lies inside.
    pub(crate) fn extract(&mut self, source: Tensor<'c>, spans: &[Span]) -> Result<Tensor<'c>> {
        let [offsets, sizes, strides] = lists(self.location.context(), spans);
        if sizes == source.shape {
            return Ok(source);
        } else if sizes.contains(&0) {
            return self.empty(sizes, source.element);
        }
        let ty = self.tensor_type(sizes, source.element)?;
        let slice = tensor::ExtractSliceOperation::builder(self.location).source(source.value).result(ty);
        let slice = slice.static_offsets(offsets).static_sizes(sizes).static_strides(strides);
        let slice = slice.build(&mut self.builder);
        Ok(self.result_of(slice, source.element))
    }

    /// `count` positions of one dimension, from `start` on.
    pub(crate) fn narrow(&mut self, source: Tensor<'c>, axis: usize, start: i64, count: i64) -> Result<Tensor<'c>> {
        self.extract(source, &Span::new(start, count).along(axis, source.shape))
    }

    /// `whole` with `part` in the place of a slice of that shape.
    pub(crate) fn insert(&mut self, whole: Tensor<'c>, spans: &[Span], part: Tensor<'c>) -> Tensor<'c> {
        let [offsets, sizes, strides] = lists(self.location.context(), spans);
        if sizes == whole.shape {
            return part;
        } else if sizes.contains(&0) {
            return whole;
        }
        let insert = tensor::InsertSliceOperation::builder(self.location).source(part.value).dest(whole.value);
        let insert = insert.static_offsets(offsets).static_sizes(sizes).static_strides(strides);
        let insert = insert.build(&mut self.builder);
        self.result_of(insert, whole.element)
    }

    pub(crate) fn concat(&mut self, parts: &[Tensor<'c>], axis: usize) -> Result<Tensor<'c>> {
        ensure!(!parts.is_empty(), "there is nothing to join");
        let (first, mut length) = (parts[0], 0);
        first.size(axis)?;
        for part in parts {
            length += part.size(axis)?;
            part.expect_shape(&first.resized(axis, part.shape[axis]), "next part")?;
        }
        let ty = self.tensor_type(&first.resized(axis, length), first.element)?;
        let values: Vec<_> = parts.iter().filter(|part| part.count() > 0).map(|part| part.value).collect();
        match values[..] {
            [] => self.empty(ty.shape(), first.element),
            [only] => Ok(self.tensor(only, first.element)),
            _ => {
                let concat = tensor::ConcatOperation::builder(self.location).inputs(&values).dim(axis as i64);
                let concat = concat.result(ty).build(&mut self.builder);
                Ok(self.result_of(concat, first.element))
            }
        }
    }
}
