//! Moving the elements of tensors whose sizes may be dynamic, and whose elements may have any type.

use marlstone_arith as arith;
use marlstone_ir::{DenseArrayAttribute, RankedTensorType, Type, Value};
use marlstone_support::Mixed::{self, Static};
use marlstone_tensor as tensor;

use super::{Emitter, SliceSpec, split};

/// What is added to one dimension. A negative edge cuts elements off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Padding {
    /// Before the first element.
    pub low: Mixed,
    /// After the last.
    pub high: Mixed,
    /// Between each two.
    pub interior: Mixed,
}

impl Padding {
    /// Leaves the dimension as it is.
    pub const NONE: Self = Self { low: Static(0), high: Static(0), interior: Static(0) };
}

impl<'c> Emitter<'_, 'c> {
    /// Subtracts sizes.
    pub fn subtract(&mut self, lhs: Mixed, rhs: Mixed) -> Mixed {
        if rhs == Static(0) { lhs } else { self.combine::<arith::SubIOperation>(lhs, rhs, i64::checked_sub) }
    }

    /// Divides sizes, rounding toward zero.
    pub fn divide(&mut self, lhs: Mixed, rhs: Mixed) -> Mixed {
        if rhs == Static(1) { lhs } else { self.combine::<arith::DivSIOperation>(lhs, rhs, i64::checked_div) }
    }

    /// The lesser of two sizes.
    pub fn least(&mut self, lhs: Mixed, rhs: Mixed) -> Mixed {
        self.combine::<arith::MinSIOperation>(lhs, rhs, |lhs, rhs| Some(lhs.min(rhs)))
    }

    /// The greater of two sizes.
    pub fn greatest(&mut self, lhs: Mixed, rhs: Mixed) -> Mixed {
        self.combine::<arith::MaxSIOperation>(lhs, rhs, |lhs, rhs| Some(lhs.max(rhs)))
    }

    /// The number of elements in a tensor of these sizes.
    pub fn product(&mut self, sizes: &[Mixed]) -> Mixed {
        sizes.iter().fold(Static(1), |product, &size| self.multiply(product, size))
    }

    /// The type of a value's elements, or its own if it is a scalar.
    pub fn element_of(&self, value: Value) -> Type<'c> {
        value.ty(self).element_type_or_self()
    }

    /// The number of a value's dimensions, which is 0 for a scalar.
    pub fn rank_of(&self, value: Value) -> usize {
        value.ty(self).shape().map_or(0, <[_]>::len)
    }

    fn sized_like(&self, sizes: &[Mixed], like: Value) -> Type<'c> {
        RankedTensorType::new(&split(sizes).0, self.element_of(like), None).into()
    }

    /// The tensor under a type that says more or less about its sizes.
    pub fn cast_to(&mut self, value: Value, ty: Type<'c>) -> Value {
        if value.ty(self) == ty { value } else { self.yielding::<tensor::CastOperation>(&[value], ty) }
    }

    /// A tensor with one scalar everywhere.
    pub fn filled(&mut self, sizes: &[Mixed], element: Value) -> Value {
        let empty = self.empty(sizes, element.ty(self));
        self.pointwise(&[element], empty, |_, elements| elements[0])
    }

    /// A `tensor.insert`.
    pub fn insert_element(&mut self, element: Value, tensor: Value, indices: &[Value]) -> Value {
        self.yielding::<tensor::InsertOperation>(&[&[element, tensor], indices].concat(), tensor.ty(self))
    }

    /// A `tensor.extract_slice` that keeps the rank.
    pub fn extract_slice(&mut self, source: Value, slice: &SliceSpec) -> Value {
        let ty = self.sized_like(&slice.0[1], source);
        self.sliced(tensor::ExtractSliceOperation::definition(), &[source], slice, ty)
    }

    /// The tensor among copies of a scalar, with a [`Padding`] for each dimension.
    pub fn pad(&mut self, source: Value, filler: Value, paddings: &[Padding]) -> Value {
        if paddings.iter().all(|&padding| padding == Padding::NONE) {
            return source;
        }
        let sizes = self.sizes(source);
        let mut grown_sizes = Vec::new();
        let mut placed = SliceSpec([Vec::new(), sizes.clone(), Vec::new()]);
        let mut kept_offsets = Vec::new();
        let mut kept_sizes = Vec::new();
        for (&size, padding) in sizes.iter().zip(paddings) {
            let spread = self.spread(size, padding.interior);
            let before = self.greatest(padding.low, Static(0));
            let after = self.greatest(padding.high, Static(0));
            grown_sizes.push([before, after].into_iter().fold(spread, |sum, edge| self.add(sum, edge)));
            placed.0[0].push(before);
            placed.0[2].push(self.add(padding.interior, Static(1)));
            kept_offsets.push(self.subtract(before, padding.low));
            let kept = [padding.low, padding.high].into_iter().fold(spread, |sum, edge| self.add(sum, edge));
            kept_sizes.push(self.greatest(kept, Static(0)));
        }
        let mut grown = self.filled(&grown_sizes, filler);
        if !sizes.contains(&Static(0)) {
            grown = self.insert_slice(source, grown, &placed);
        }
        let may_cut = |edge: Mixed| !matches!(edge, Static(0..));
        if paddings.iter().any(|padding| may_cut(padding.low) || may_cut(padding.high)) {
            return self.extract_slice(grown, &SliceSpec::contiguous(kept_offsets, kept_sizes));
        }
        grown
    }

    /// The room that `count` elements take with `gap` between each two.
    pub fn spread(&mut self, count: Mixed, gap: Mixed) -> Mixed {
        if gap == Static(0) {
            return count;
        }
        let gaps = self.subtract(count, Static(1));
        let between = self.multiply(gaps, gap);
        let room = self.add(count, between);
        self.greatest(room, Static(0))
    }

    /// The same elements under other sizes, which must give as many.
    pub fn reshape_to(&mut self, source: Value, sizes: &[Mixed]) -> Value {
        let from = source.ty(self).shape().unwrap_or_default();
        let (to, dynamic) = split(sizes);
        if !dynamic.is_empty() || !source.ty(self).has_static_shape() {
            return self.reshape_through_list(source, sizes);
        }
        if from == to {
            source
        } else if to.contains(&0) {
            self.empty(sizes, self.element_of(source))
        } else if let Some(groups) = groups(from, &to) {
            self.collapse(source, groups, sizes)
        } else if let Some(groups) = groups(&to, from) {
            self.expand_to(source, groups, sizes)
        } else {
            let common: Vec<Mixed> = common_shape(from, &to).into_iter().map(Static).collect();
            let merged = self.reshape_to(source, &common);
            self.reshape_to(merged, sizes)
        }
    }

    /// Reshapes by way of one dimension.
    fn reshape_through_list(&mut self, source: Value, sizes: &[Mixed]) -> Value {
        let all = |rank: usize| vec![(0..rank as i64).collect::<Vec<_>>()];
        let own = self.sizes(source);
        let own_count = self.product(&own);
        let list = match own.len() {
            0 => self.expand_to(source, Vec::new(), &[Static(1)]),
            1 => source,
            rank => self.collapse(source, all(rank), &[own_count]),
        };
        let count = self.product(sizes);
        let list = self.cast_to(list, self.sized_like(&[count], list));
        match sizes.len() {
            0 => self.collapse(list, Vec::new(), &[]),
            1 => list,
            rank => self.expand_to(list, all(rank), sizes),
        }
    }

    fn collapse(&mut self, source: Value, groups: Vec<Vec<i64>>, sizes: &[Mixed]) -> Value {
        let ty = self.sized_like(sizes, source);
        let collapse = tensor::CollapseShapeOperation::builder(self.location).src(source).reassociation(groups);
        collapse.result(ty).build(self).result(self)
    }

    fn expand_to(&mut self, source: Value, groups: Vec<Vec<i64>>, sizes: &[Mixed]) -> Value {
        let (shape, dynamic) = split(sizes);
        let shape = DenseArrayAttribute::i64s(self.context(), &shape).as_i64s().unwrap_or_default();
        let ty = self.sized_like(sizes, source);
        let expand = tensor::ExpandShapeOperation::builder(self.location).src(source).reassociation(groups);
        expand.output_shape(&dynamic).static_output_shape(shape).result(ty).build(self).result(self)
    }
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
