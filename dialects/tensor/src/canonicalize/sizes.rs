//! Patterns that spread what is known of sizes.

use marlstone_arith::IndexCastOperation;
use marlstone_ir::DYNAMIC;
use marlstone_ir::rewrite::prelude::*;
use marlstone_support::editing::{accepts_operands, dynamics, set_values};
use marlstone_support::{DestinationStyle, MixedList, extent, shape_of};

use crate::casts::{cast_to, is_as_static, more_static_source, reshaped, retype};
use crate::operations::*;
use crate::shapes::joined;

/// An operation that is told its destinations can as well work on tensors whose sizes a cast forgot.
pub(super) fn absorb_casts_into_destination_style(operation: Operation, rewriter: &mut Rewriter) -> Matched {
    require(operation.operands(rewriter).iter().any(|&it| more_static_source(it, rewriter).is_some()))?;
    let destinations = DestinationStyle::positions(operation, rewriter)?;
    // These repeat sizes in their attributes or regions, and have patterns of their own.
    let name = operation.name(rewriter);
    require(!matches!(name, "tensor.insert_slice" | "linalg.pack" | "linalg.unpack" | "scf.forall"))?;
    // A mask holds one operation, and so has no room for the cast of a result.
    require(operation.parent_operation(rewriter).is_none_or(|parent| parent.name(rewriter) != "vector.mask"))?;
    let operands = operation.operands(rewriter).iter();
    let operands: Vec<Value> = operands.map(|&old| more_static_source(old, rewriter).unwrap_or(old)).collect();
    require(accepts_operands(operation, rewriter, &operands))?;
    let mut results = operation.results(rewriter).to_vec().into_iter();
    for (index, new) in operands.into_iter().enumerate() {
        operation.set_operand(rewriter, index, new);
        let ty = new.ty(rewriter);
        if destinations.contains(&index)
            && ty.is_tensor()
            && let Some(result) = results.next()
        {
            retype(rewriter, result, ty);
        }
    }
    Some(())
}

/// Two casts are one, unless the type between them asserts a size that neither end does.
pub(super) fn merge_casts(cast: CastOperation, rewriter: &mut Rewriter) -> Matched {
    let middle = cast.source(rewriter);
    let source = middle.defined_by::<CastOperation>(rewriter).filter(|&it| it != cast)?.source(rewriter);
    let join = |values: &[Value]| {
        let mut shapes = values.iter().filter_map(|it| it.ty(rewriter).shape());
        shapes.try_fold(None::<Vec<i64>>, |known, shape| joined(known.as_deref().unwrap_or(shape), shape).map(Some))
    };
    require(join(&[source, middle, cast.dest(rewriter)])? == join(&[source, cast.dest(rewriter)])?)?;
    cast.set_source(rewriter, source);
    Some(())
}

pub(super) fn cast_of_empty(cast: CastOperation, rewriter: &mut Rewriter) -> Matched {
    let (source, ty) = (cast.source(rewriter), cast.dest(rewriter).ty(rewriter));
    let empty = source.defined_by::<EmptyOperation>(rewriter).filter(|_| is_as_static(ty, source.ty(rewriter)))?;
    let sizes = MixedList::new(shape_of(source, rewriter), empty.dynamic_sizes(rewriter)).iter().zip(ty.shape()?);
    let sizes: Vec<_> = sizes.filter(|it| *it.1 == DYNAMIC).map(|it| it.0).collect();
    let empty =
        EmptyOperation::builder(cast.location(rewriter)).dynamic_sizes(&dynamics(&sizes)).result(ty).build(rewriter);
    rewriter.replace_with(cast, empty)
}

pub(super) fn make_sizes_static(operation: Operation, rewriter: &mut Rewriter) -> Matched {
    let field = if operation.is::<GenerateOperation>(rewriter) { "dynamic_extents" } else { "dynamic_sizes" };
    crate::casts::absorb_constant_sizes(operation, rewriter, field)
}

pub(super) fn dim_of_origin(dim: DimOperation, rewriter: &mut Rewriter) -> Matched {
    let source = dim.source(rewriter);
    let origin = match source.defined_by::<CastOperation>(rewriter) {
        Some(cast) => cast.source(rewriter),
        None => DestinationStyle::tied_operand(source, rewriter).map(|it| it.operation.operands(rewriter)[it.index])?,
    };
    require(origin != source && origin.ty(rewriter).shape() != Some(&[]))?;
    dim.set_source(rewriter, origin);
    Some(())
}

pub(super) fn dim_of_reshape(dim: DimOperation, rewriter: &mut Rewriter) -> Matched {
    let shape = dim.source(rewriter).defined_by::<ReshapeOperation>(rewriter)?.shape(rewriter);
    let (at, index) = (dim.location(rewriter), Type::index(rewriter.context()));
    let mut size =
        ExtractOperation::builder(at).tensor(shape).indices(&[dim.index(rewriter)]).build(rewriter).result(rewriter);
    if size.ty(rewriter) != index {
        let mut state = marlstone_ir::OperationState::new(IndexCastOperation::definition(), at);
        state.add_operands(&[size]);
        state.add_results(&[index]);
        size = rewriter.create(&state).results(rewriter)[0];
    }
    rewriter.replace(dim, &[size])
}

/// The inputs and the result of a concatenation share every size but one, which is the sum.
pub(super) fn infer_concat(concat: ConcatOperation, rewriter: &mut Rewriter) -> Matched {
    let (axis, result) = (concat.dim(rewriter) as usize, concat.result(rewriter));
    let mut inputs = concat.inputs(rewriter).to_vec();
    if let [only] = inputs[..] {
        let ty = result.ty(rewriter);
        let value = cast_to(rewriter, only, ty);
        return rewriter.replace(concat, &[value]);
    }
    let mut shape = vec![DYNAMIC; shape_of(result, rewriter).len()];
    let mut total = 0;
    for &input in &inputs {
        *shape.get_mut(axis)? = DYNAMIC;
        shape = joined(&shape, shape_of(input, rewriter))?;
        total = extent::add(total, shape[axis]);
    }
    for input in &mut inputs {
        shape[axis] = shape_of(*input, rewriter)[axis];
        let ty = reshaped(input.ty(rewriter), &shape);
        *input = cast_to(rewriter, *input, ty);
    }
    if inputs != concat.inputs(rewriter) {
        set_values(*concat, rewriter, "inputs", &inputs);
        return Some(());
    }
    shape[axis] = total;
    let ty = reshaped(result.ty(rewriter), &joined(&shape, shape_of(result, rewriter))?);
    (ty != result.ty(rewriter)).then(|| retype(rewriter, result, ty))
}
