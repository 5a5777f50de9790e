//! Sizes, indices and reshapes of tensors and memrefs, folded as they are built.

use marlstone_affine::{Application, ApplyOperation, MaxOperation};
use marlstone_arith::DivSIOperation;
use marlstone_ir::rewrite::Rewriter;
use marlstone_ir::{
    AffineExpr, AffineMap, AffineMapAttribute, DYNAMIC, InsertionPoint, Operation, OperationView, Type, Value,
};
use marlstone_lowering::{Emitter, SliceSpec};
use marlstone_memref as memref;
use marlstone_support::editing::{dynamics, interned, statics};
use marlstone_support::{Mixed, shape_of};
use marlstone_tensor as tensor;

/// The value that stands for an operation that was just built, once it is folded.
pub(crate) fn fold(e: &mut Emitter, operation: Operation) -> Value {
    Rewriter::new(e, InsertionPoint::Before(operation)).fold_result(operation)
}

/// As [`fold`], from the operation's result.
pub(crate) fn fold_value(e: &mut Emitter, value: Value) -> Value {
    value.defining_operation(e).map_or(value, |operation| fold(e, operation))
}

/// Builds arithmetic of the type of its last operand, and folds it.
pub(crate) fn apply_folded<V: OperationView>(e: &mut Emitter, operands: &[Value]) -> Value {
    let value = e.apply::<V>(operands);
    fold_value(e, value)
}

/// The size of one dimension of a ranked tensor or memref.
pub(crate) fn size(e: &mut Emitter, shaped: Value, axis: usize) -> Mixed {
    match e.size(shaped, axis) {
        Mixed::Dynamic(dim) => Mixed::Dynamic(fold_value(e, dim)),
        known => known,
    }
}

/// The sizes of all dimensions.
pub(crate) fn sizes(e: &mut Emitter, shaped: Value) -> Vec<Mixed> {
    (0..shape_of(shaped, e).len()).map(|axis| size(e, shaped, axis)).collect()
}

/// The map and operands that remain once numbers, constants and the `affine.apply`s of operands are taken in.
fn compose(e: &Emitter, map: &AffineMap, inputs: &[Mixed]) -> (AffineMap, Vec<Value>) {
    let substitute = |items: &[Mixed], variable: fn(usize) -> AffineExpr| {
        let mut count = 0;
        let mut expressions = Vec::new();
        for item in items {
            expressions.push(match *item {
                Mixed::Static(number) => AffineExpr::constant(number),
                Mixed::Dynamic(_) => variable(count),
            });
            count += usize::from(matches!(item, Mixed::Dynamic(_)));
        }
        (expressions, count)
    };
    let (dimensions, symbols) = inputs.split_at(map.dimension_count());
    let (dimensions, dimension_count) = substitute(dimensions, AffineExpr::dimension);
    let (symbols, symbol_count) = substitute(symbols, AffineExpr::symbol);
    let results = map.results().iter().map(|result| result.replace_variables(&dimensions, &symbols));
    let map = AffineMap::new(dimension_count, symbol_count, results);
    Application::new(&map, &dynamics(inputs)).with_producers_composed(e)
}

/// Computes the one result of a map, with an `affine.apply` in canonical form or with none.
pub(crate) fn apply_map(e: &mut Emitter, map: &AffineMap, inputs: &[Mixed]) -> Mixed {
    let (map, operands) = compose(e, map, inputs);
    match map.results()[0] {
        AffineExpr::Constant(number) => Mixed::Static(number),
        AffineExpr::Dimension(position) => Mixed::Dynamic(operands[position]),
        AffineExpr::Symbol(position) => Mixed::Dynamic(operands[map.dimension_count() + position]),
        AffineExpr::Binary(_) => {
            let map = AffineMapAttribute::new(e.context(), map);
            Mixed::Dynamic(ApplyOperation::builder(e.location).map_operands(&operands).map(map).build(e).result(e))
        }
    }
}

/// As [`apply_map`], for an expression of symbols.
pub(crate) fn apply_to_symbols(e: &mut Emitter, expression: AffineExpr, symbols: &[Mixed]) -> Mixed {
    apply_map(e, &AffineMap::new(0, symbols.len(), [expression]), symbols)
}

/// The largest result of a map.
pub(crate) fn maximum(e: &mut Emitter, map: &AffineMap, inputs: &[Mixed]) -> Mixed {
    let (map, operands) = compose(e, map, inputs);
    if let Some(largest) = map.constant_results().and_then(|numbers| numbers.into_iter().max()) {
        return Mixed::Static(largest);
    }
    let map = AffineMapAttribute::new(e.context(), map);
    let maximum = MaxOperation::builder(e.location).map_operands(&operands).map(map).build(e);
    Mixed::Dynamic(fold(e, *maximum))
}

/// Where the element at `indices` of a slice lies in the whole. `dropped` marks the dimensions that it lacks.
pub(crate) fn indices_in_whole(e: &mut Emitter, slice: &SliceSpec, dropped: &[bool], indices: &[Mixed]) -> Vec<Mixed> {
    let SliceSpec([offsets, _, strides]) = slice;
    let mut indices = indices.iter().copied();
    let mut resolved = Vec::new();
    for ((&offset, &stride), &is_dropped) in offsets.iter().zip(strides).zip(dropped) {
        let index = if is_dropped { None } else { indices.next() };
        let position = AffineExpr::symbol(0) + AffineExpr::symbol(1) * AffineExpr::symbol(2);
        resolved.push(apply_to_symbols(e, position, &[offset, index.unwrap_or(Mixed::Static(0)), stride]));
    }
    resolved
}

/// The slice that `inner` takes of the slice `outer`, as one of the whole. Both have unit strides.
pub(crate) fn nest_slices(e: &mut Emitter, outer: &SliceSpec, dropped: &[bool], inner: &SliceSpec) -> SliceSpec {
    let offsets = indices_in_whole(e, outer, dropped, &inner.0[0]);
    let mut inner_sizes = inner.0[1].iter().copied();
    let size = |&is_dropped: &bool| if is_dropped { Some(Mixed::Static(1)) } else { inner_sizes.next() };
    SliceSpec([offsets, dropped.iter().filter_map(size).collect(), outer.0[2].clone()])
}

/// The slice of all of a tensor or memref.
pub(crate) fn whole_slice(e: &mut Emitter, shaped: Value) -> SliceSpec {
    let sizes = sizes(e, shaped);
    SliceSpec::contiguous(vec![Mixed::Static(0); sizes.len()], sizes)
}

/// A `tensor.collapse_shape` or `memref.collapse_shape` to `ty`.
pub(crate) fn collapse<'c>(e: &mut Emitter<'_, 'c>, source: Value, groups: &[Vec<i64>], ty: Type<'c>) -> Value {
    let groups = groups.to_vec();
    if ty.is_tensor() {
        tensor::CollapseShapeOperation::builder(e.location)
            .src(source)
            .reassociation(groups)
            .result(ty)
            .build(e)
            .result(e)
    } else {
        memref::CollapseShapeOperation::builder(e.location)
            .src(source)
            .reassociation(groups)
            .result(ty)
            .build(e)
            .result(e)
    }
}

/// A `tensor.expand_shape` to `ty`, which has at most one dynamic size in each group.
pub(crate) fn expand<'c>(e: &mut Emitter<'_, 'c>, source: Value, groups: &[Vec<i64>], ty: Type<'c>) -> Value {
    let shape = ty.shape().unwrap_or_default();
    let mut sizes: Vec<Mixed> = shape.iter().map(|&size| Mixed::Static(size)).collect();
    for (axis, group) in groups.iter().enumerate() {
        let Some(&open) = group.iter().find(|&&member| shape[member as usize] == DYNAMIC) else { continue };
        let others = group.iter().filter(|&&member| member != open).map(|&member| shape[member as usize]);
        let operands = [size(e, source, axis), Mixed::Static(others.fold(1, i64::wrapping_mul))];
        let operands = e.values(&operands);
        sizes[open as usize] = Mixed::Dynamic(apply_folded::<DivSIOperation>(e, &operands));
    }
    expand_to(e, source, groups, &sizes, ty)
}

/// A `tensor.expand_shape` to `ty`, with these sizes.
pub(crate) fn expand_to<'c>(
    e: &mut Emitter<'_, 'c>,
    source: Value,
    groups: &[Vec<i64>],
    sizes: &[Mixed],
    ty: Type<'c>,
) -> Value {
    let builder = tensor::ExpandShapeOperation::builder(e.location).src(source).reassociation(groups.to_vec());
    let builder = builder.output_shape(&dynamics(sizes)).static_output_shape(interned(e, &statics(sizes)));
    builder.result(ty).build(e).result(e)
}
