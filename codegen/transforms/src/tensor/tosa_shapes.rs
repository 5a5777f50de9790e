//! Propagates shapes forwards through TOSA operations.
//!
//! A result's type only ever becomes more static. Users from other dialects, and the terminators of regions whose
//! types stay, go on seeing the old type through a `tensor.cast`.

use marlstone_ir::{
    Arena, DYNAMIC, DenseArrayAttribute, InsertionPoint, IntegerAttribute, Operation, RankedTensorType, Region, Type,
    UnrankedTensorType, Value, broadcast_shapes,
};
use marlstone_lowering::Emitter;
use marlstone_support::extent::{add, multiply};
use marlstone_tensor::CastOperation;
use marlstone_tosa::{TosaDialectOperation as Tosa, constant_shape};

/// Gives the results of the TOSA operations in a tree the shapes that follow from their operands.
pub fn infer_tosa_shapes(root: Operation, ir: &mut Arena) {
    let mut original_types = Vec::new();
    for region in root.regions(ir).to_vec() {
        propagate(region, &mut original_types, ir);
    }
    let mut seen = hashbrown::HashSet::new();
    for (value, original) in original_types {
        if seen.insert(value) && value.ty(ir) != original {
            cast_for_other_users(value, original, ir);
        }
    }
}

/// Values that were retyped, with the type that each had before, in order.
type Changes<'c> = Vec<(Value, Type<'c>)>;

fn propagate<'c>(region: Region, changes: &mut Changes<'c>, ir: &mut Arena<'c>) {
    for operation in region.operations(ir).collect::<Vec<_>>() {
        match Tosa::of(operation, ir) {
            Some(Tosa::If(_)) => propagate_through_branches(operation, changes, ir),
            Some(Tosa::While(_)) => propagate_through_loop(operation, changes, ir),
            Some(kind) => {
                let Some(shape) = infer_shape(kind, operation, ir) else { continue };
                let start = changes.len();
                for result in operation.results(ir).to_vec() {
                    refine(result, &shape, changes, ir);
                }
                if changes.len() > start && operation.verify(ir).is_err() {
                    undo(changes, start, ir);
                }
            }
            None => operation.regions(ir).to_vec().into_iter().for_each(|inner| propagate(inner, changes, ir)),
        }
    }
}

fn undo<'c>(changes: &mut Changes<'c>, start: usize, ir: &mut Arena<'c>) {
    changes.drain(start..).rev().for_each(|(value, ty)| value.set_type(ir, ty));
}

/// Adds to the type of a value what `shape` knows, unless the two disagree.
fn refine<'c>(value: Value, shape: &[i64], changes: &mut Changes<'c>, ir: &mut Arena<'c>) {
    let old = value.ty(ir);
    let known = old.shape().unwrap_or(shape);
    if !old.is_tensor() || !marlstone_ir::shapes_are_compatible(known, shape) {
        return;
    }
    let joined: Vec<i64> = known.iter().zip(shape).map(|(&known, &size)| first_known([known, size])).collect();
    if old.shape() != Some(&joined) && joined.iter().all(|&size| size > 0 || size == DYNAMIC) {
        let encoding = old.cast::<RankedTensorType>().and_then(RankedTensorType::encoding);
        changes.push((value, old));
        value.set_type(ir, RankedTensorType::new(&joined, old.element_type_or_self(), encoding));
    }
}

fn refine_all<'c>(values: Vec<Value>, types: &[Type<'c>], changes: &mut Changes<'c>, ir: &mut Arena<'c>) {
    for (value, ty) in values.into_iter().zip(types) {
        if let Some(shape) = ty.shape() {
            refine(value, shape, changes, ir);
        }
    }
}

/// The most static type that covers both.
fn common_type<'c>(left: Type<'c>, right: Type<'c>) -> Type<'c> {
    let element = left.element_type_or_self();
    match left.shape().zip(right.shape()).filter(|(left, right)| left.len() == right.len()) {
        Some((left, right)) => {
            let shape: Vec<i64> = left.iter().zip(right).map(|(&a, &b)| if a == b { a } else { DYNAMIC }).collect();
            *RankedTensorType::new(&shape, element, None)
        }
        None => *UnrankedTensorType::new(element),
    }
}

/// Propagates through a region whose arguments have these types, and gives the types that it yields.
fn enter<'c>(region: Region, arguments: &[Type<'c>], changes: &mut Changes<'c>, ir: &mut Arena<'c>) -> Vec<Type<'c>> {
    refine_all(region.arguments(ir).to_vec(), arguments, changes, ir);
    propagate(region, changes, ir);
    region.operations(ir).next_back().map(|last| last.operand_types(ir).collect()).unwrap_or_default()
}

fn propagate_through_branches<'c>(operation: Operation, changes: &mut Changes<'c>, ir: &mut Arena<'c>) {
    let inputs: Vec<Type> = operation.operand_types(ir).skip(1).collect();
    let [left, right] = [0, 1].map(|arm| enter(operation.regions(ir)[arm], &inputs, changes, ir));
    let common: Vec<Type> = left.into_iter().zip(right).map(|(left, right)| common_type(left, right)).collect();
    refine_all(operation.results(ir).to_vec(), &common, changes, ir);
}

/// Tries the body with the types of the first iteration, and widens them until every iteration keeps them.
fn propagate_through_loop<'c>(operation: Operation, changes: &mut Changes<'c>, ir: &mut Arena<'c>) {
    let [condition, body] = [0, 1].map(|index| operation.regions(ir)[index]);
    let mut carried: Vec<Type> = operation.operand_types(ir).collect();
    loop {
        let start = changes.len();
        let yielded = enter(body, &carried, changes, ir);
        let widened: Vec<Type> = carried.iter().zip(yielded).map(|(&old, new)| common_type(old, new)).collect();
        if widened == carried {
            break;
        }
        undo(changes, start, ir);
        carried = widened;
    }
    enter(condition, &carried, changes, ir);
    refine_all(operation.results(ir).to_vec(), &carried, changes, ir);
}

fn cast_for_other_users<'c>(value: Value, original: Type<'c>, ir: &mut Arena<'c>) {
    let needs_original = |user: Operation, ir: &Arena| Tosa::of(user, ir).is_none();
    if !value.users(ir).any(|user| needs_original(user, ir)) {
        return;
    }
    let first = || value.parent_block(ir)?.first_operation(ir).map(InsertionPoint::Before);
    let Some(point) = value.defining_operation(ir).map(InsertionPoint::After).or_else(first) else { return };
    let location = value.location(ir);
    let cast = Emitter::new(ir, point, location).yielding::<CastOperation>(&[value], original);
    value.replace_uses_if(ir, cast, |it, ir| {
        needs_original(it.operation, ir) && cast.defining_operation(ir) != Some(it.operation)
    });
}

fn first_known(sizes: impl IntoIterator<Item = i64>) -> i64 {
    sizes.into_iter().find(|&size| size != DYNAMIC).unwrap_or(DYNAMIC)
}

/// The operands and attributes of one operation, as shape rules ask for them.
struct Operands<'a, 'c> {
    operation: Operation,
    ir: &'a Arena<'c>,
}

impl<'c> Operands<'_, 'c> {
    fn shape(&self, operand: usize) -> Option<&'c [i64]> {
        self.operation.operands(self.ir).get(operand)?.ty(self.ir).shape()
    }

    fn size(&self, operand: usize, axis: usize) -> i64 {
        self.shape(operand).and_then(|shape| shape.get(axis).copied()).unwrap_or(DYNAMIC)
    }

    fn constant(&self, operand: usize) -> Option<Vec<i64>> {
        constant_shape(*self.operation.operands(self.ir).get(operand)?, self.ir)
    }

    /// An entry of an array attribute, or 1 if there is no such array.
    fn entry(&self, name: &str, index: usize) -> i64 {
        let array = self.operation.attribute(self.ir, name).and_then(|it| it.cast::<DenseArrayAttribute>()?.as_i64s());
        array.and_then(|array| array.get(index).copied()).unwrap_or(1)
    }

    fn broadcast(&self, count: usize) -> Option<Vec<i64>> {
        (0..count).try_fold(Vec::new(), |shape, operand| broadcast_shapes(&shape, self.shape(operand)?))
    }

    /// The batch, the number of windows along each spatial dimension, and the channels.
    fn windows(&self, kernel: &[i64], channels: i64) -> Vec<i64> {
        let mut shape = vec![self.size(0, 0)];
        for (axis, &taps) in kernel.iter().enumerate() {
            let padded = add(self.size(0, axis + 1), add(self.entry("pad", 2 * axis), self.entry("pad", 2 * axis + 1)));
            let span = add(multiply(add(taps, -1), self.entry("dilation", axis)), 1);
            let slack = add(padded, multiply(span, -1));
            let steps = slack.checked_div(self.entry("stride", axis)).filter(|_| slack >= 0);
            shape.push(steps.map_or(DYNAMIC, |steps| add(steps, 1)));
        }
        shape.push(channels);
        shape
    }

    /// A bias of one element is broadcast, and tells nothing.
    fn channels(&self, from_weight: i64) -> i64 {
        first_known([from_weight, Some(self.size(2, 0)).filter(|&size| size != 1).unwrap_or(DYNAMIC)])
    }

    fn transposed_convolution(&self) -> Vec<i64> {
        let spatial = |axis: usize| {
            let spread = multiply(add(self.size(0, axis + 1), -1), self.entry("stride", axis));
            let padding = add(self.entry("out_pad", 2 * axis), self.entry("out_pad", 2 * axis + 1));
            add(add(spread, padding), self.size(1, axis + 1))
        };
        vec![self.size(0, 0), spatial(0), spatial(1), self.channels(self.size(1, 0))]
    }

    fn resized(&self) -> Option<Vec<i64>> {
        let (scale, offset, border) = (self.constant(1)?, self.constant(2)?, self.constant(3)?);
        let spatial = |axis: usize| {
            let scaled = multiply(add(self.size(0, axis + 1), -1), *scale.get(2 * axis)?);
            let span = add(scaled, border.get(axis)?.checked_sub(*offset.get(axis)?)?);
            Some(if span < 0 { DYNAMIC } else { add(span.checked_div(*scale.get(2 * axis + 1)?)?, 1) })
        };
        Some(vec![self.size(0, 0), spatial(0)?, spatial(1)?, self.size(0, 3)])
    }

    /// A size of -1 takes the rest of its dimension.
    fn sliced(&self) -> Option<Vec<i64>> {
        let (starts, sizes) = (self.constant(1)?, self.constant(2)?);
        let size = |(axis, (&start, &size)): (usize, (&i64, &i64))| {
            if size == -1 { add(self.size(0, axis), multiply(start, -1)) } else { size }
        };
        Some(starts.iter().zip(&sizes).enumerate().map(size).collect())
    }

    /// Changes each size of the first operand by the constant second one. Without that, only the rank is known.
    fn each_size(&self, change: impl Fn(i64, usize, &[i64]) -> Option<i64>) -> Option<Vec<i64>> {
        let amounts = self.constant(1).unwrap_or_default();
        Some(
            self.shape(0)?
                .iter()
                .enumerate()
                .map(|(axis, &size)| change(size, axis, &amounts).unwrap_or(DYNAMIC))
                .collect(),
        )
    }
}

/// The shape of each result of an operation, as far as its operands tell.
fn infer_shape(kind: Tosa, operation: Operation, ir: &Arena) -> Option<Vec<i64>> {
    let of = Operands { operation, ir };
    match kind {
        Tosa::Abs(_)
        | Tosa::BitwiseNot(_)
        | Tosa::Cast(_)
        | Tosa::Ceil(_)
        | Tosa::Clamp(_)
        | Tosa::Clz(_)
        | Tosa::Cos(_)
        | Tosa::Erf(_)
        | Tosa::Exp(_)
        | Tosa::FFT2d(_)
        | Tosa::Floor(_)
        | Tosa::Identity(_)
        | Tosa::Log(_)
        | Tosa::LogicalNot(_)
        | Tosa::Negate(_)
        | Tosa::Reciprocal(_)
        | Tosa::Rescale(_)
        | Tosa::Reverse(_)
        | Tosa::Rsqrt(_)
        | Tosa::Sigmoid(_)
        | Tosa::Sin(_)
        | Tosa::Table(_)
        | Tosa::Tanh(_)
        | Tosa::CastFromBlockScaled(_) => of.broadcast(1),
        Tosa::Add(_)
        | Tosa::ArithmeticRightShift(_)
        | Tosa::BitwiseAnd(_)
        | Tosa::BitwiseOr(_)
        | Tosa::BitwiseXor(_)
        | Tosa::Equal(_)
        | Tosa::Greater(_)
        | Tosa::GreaterEqual(_)
        | Tosa::IntDiv(_)
        | Tosa::LogicalAnd(_)
        | Tosa::LogicalLeftShift(_)
        | Tosa::LogicalOr(_)
        | Tosa::LogicalRightShift(_)
        | Tosa::LogicalXor(_)
        | Tosa::Maximum(_)
        | Tosa::Minimum(_)
        | Tosa::Mul(_)
        | Tosa::Pow(_)
        | Tosa::Sub(_) => of.broadcast(2),
        Tosa::Select(_) => of.broadcast(3),
        Tosa::Concat(_)
        | Tosa::Reshape(_)
        | Tosa::ReduceAll(_)
        | Tosa::ReduceAny(_)
        | Tosa::ReduceMax(_)
        | Tosa::ReduceMin(_)
        | Tosa::ReduceProduct(_)
        | Tosa::ReduceSum(_) => {
            let mut state = operation.to_state(ir);
            state.set_result_types(&[]);
            state.infer_result_types(ir).ok()?;
            state.result_types().first()?.shape().map(<[i64]>::to_vec)
        }
        Tosa::ArgMax(_) => {
            let axis = operation.attribute(ir, "axis")?.cast::<IntegerAttribute>()?.to_i64();
            Some((0..).zip(of.shape(0)?).filter(|&(position, _)| position != axis).map(|(_, &size)| size).collect())
        }
        Tosa::Transpose(_) => {
            let order = operation.attribute(ir, "perms")?.cast::<DenseArrayAttribute>()?.as_i32s()?;
            of.shape(0).map(|_| order.iter().map(|&axis| of.size(0, axis as usize)).collect())
        }
        Tosa::AvgPool2d(_) | Tosa::MaxPool2d(_) => {
            Some(of.windows(&[of.entry("kernel", 0), of.entry("kernel", 1)], of.size(0, 3)))
        }
        Tosa::Conv2D(_) => Some(of.windows(&[of.size(1, 1), of.size(1, 2)], of.channels(of.size(1, 0)))),
        Tosa::Conv3D(_) => Some(of.windows(&[of.size(1, 1), of.size(1, 2), of.size(1, 3)], of.channels(of.size(1, 0)))),
        Tosa::DepthwiseConv2D(_) => {
            let channels = multiply(first_known([of.size(0, 3), of.size(1, 2)]), of.size(1, 3));
            Some(of.windows(&[of.size(1, 0), of.size(1, 1)], of.channels(channels)))
        }
        Tosa::TransposeConv2D(_) => Some(of.transposed_convolution()),
        Tosa::MatMul(_) => Some(vec![first_known([of.size(0, 0), of.size(1, 0)]), of.size(0, 1), of.size(1, 2)]),
        Tosa::Gather(_) => Some(vec![first_known([of.size(0, 0), of.size(1, 0)]), of.size(1, 1), of.size(0, 2)]),
        Tosa::Scatter(_) => {
            let batch = first_known([of.size(0, 0), of.size(1, 0), of.size(2, 0)]);
            Some(vec![batch, of.size(0, 1), first_known([of.size(0, 2), of.size(2, 2)])])
        }
        Tosa::RFFT2d(_) => {
            let width = of.size(0, 2);
            Some(vec![of.size(0, 0), of.size(0, 1), if width == DYNAMIC { width } else { width / 2 + 1 }])
        }
        Tosa::Resize(_) => of.resized(),
        Tosa::Slice(_) => of.sliced(),
        Tosa::Pad(_) => of.each_size(|size, axis, padding| {
            Some(add(size, add(*padding.get(2 * axis)?, *padding.get(2 * axis + 1)?)))
        }),
        Tosa::Tile(_) => of
            .each_size(|size, axis, multiples| multiples.get(axis).filter(|&&it| it > 0).map(|&it| multiply(size, it))),
        _ => None,
    }
}
