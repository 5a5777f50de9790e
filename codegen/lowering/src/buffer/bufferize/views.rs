//! The tensor dialect's operations on buffers. Most become views.

use marlstone_ir::{DYNAMIC, MemRefType, Operation, Result, StridedLayoutAttribute, Type, Value};
use marlstone_memref as memref;
use marlstone_support::{Mixed, MixedList, Slice, dropped_unit_dimensions};
use marlstone_tensor::TensorDialectOperation;

use super::rewrite::{buffer_type, unsupported};
use crate::{Emitter, SliceSpec};

/// The buffer as a value of type `wanted`: by a cast if its layout is sure to fit, and else by a copy.
pub(super) fn conform<'c>(e: &mut Emitter<'_, 'c>, mut buffer: Value, wanted: Type<'c>) -> Value {
    if let Some((actual, wanted)) = buffer.ty(e).cast::<MemRefType>().zip(wanted.cast::<MemRefType>())
        && !layout_fits(actual, wanted)
    {
        buffer = e.duplicate(buffer);
    }
    if let Some(elsewhere) = buffer.ty(e).cast::<MemRefType>().filter(|ty| ty.memory_space().is_some())
        && wanted.cast::<MemRefType>().is_none_or(|ty| ty.memory_space().is_none())
    {
        buffer = e.yielding::<memref::MemorySpaceCastOperation>(&[buffer], elsewhere.with_memory_space(None));
    }
    if buffer.ty(e) == wanted { buffer } else { e.yielding::<memref::CastOperation>(&[buffer], wanted) }
}

fn layout_fits(actual: MemRefType, wanted: MemRefType) -> bool {
    let words = |ty: MemRefType| ty.strides_and_offset().map(|(strides, offset)| [strides, vec![offset]].concat());
    match (words(actual), words(wanted)) {
        _ if actual.has_identity_layout() => true,
        (Some(actual), Some(fixed)) => {
            let is_free = |word: i64| word == DYNAMIC && !wanted.has_identity_layout();
            actual.into_iter().zip(fixed).all(|(actual, fixed)| is_free(fixed) || actual == fixed && actual != DYNAMIC)
        }
        _ => false,
    }
}

fn strided<'c>(shape: &[i64], like: MemRefType<'c>, offset: i64, strides: &[i64]) -> Type<'c> {
    let layout = StridedLayoutAttribute::new(like.context(), offset, strides);
    MemRefType::new(shape, like.element_type(), Some(layout.into()), like.memory_space()).into()
}

fn ranked<'c>(e: &Emitter<'_, 'c>, buffer: Value) -> Result<MemRefType<'c>> {
    buffer.ty(e).cast().ok_or_else(unsupported)
}

/// The operation's slice of a buffer, with the unit dimensions that `shape` lacks dropped.
fn subview(e: &mut Emitter, operation: Operation, whole: Value, shape: &[i64]) -> Result<Value> {
    let full = memref::layout::subview_type(ranked(e, whole)?, Slice::of(operation, e)).ok_or_else(unsupported)?;
    let ((strides, offset), dropped) =
        full.strides_and_offset().zip(dropped_unit_dimensions(full.shape(), shape)).ok_or_else(unsupported)?;
    let kept: Vec<i64> = strides.into_iter().zip(dropped).filter(|it| !it.1).map(|it| it.0).collect();
    let (ty, slice) = (strided(shape, full, offset, &kept), SliceSpec::of(operation, e));
    let ty = if shape.len() == full.rank() { full.into() } else { ty };
    Ok(e.sliced(memref::SubViewOperation::definition(), &[whole], &slice, ty))
}

pub(super) fn replace_tensor_operation(e: &mut Emitter, operation: TensorDialectOperation) -> Result<Vec<Value>> {
    use TensorDialectOperation::*;
    let generic = Operation::from(operation);
    let operands = generic.operands(e).to_vec();
    let result = generic.results(e).first().map(|result| result.ty(e));
    let ty = result.unwrap_or_else(|| operands[0].ty(e));
    let (shape, element) = (ty.shape().unwrap_or_default(), ty.element_type_or_self());
    let replacement = match operation {
        Empty(_) => e.allocate(&MixedList::new(shape, &operands).iter().collect::<Vec<Mixed>>(), element),
        Dim(_) => e.yielding::<memref::DimOperation>(&operands, ty),
        Rank(_) => e.yielding::<memref::RankOperation>(&operands, ty),
        Extract(_) => e.load(operands[0], &operands[1..]),
        Insert(_) => {
            e.store(operands[0], operands[1], &operands[2..]);
            operands[1]
        }
        ExtractSlice(_) => subview(e, generic, operands[0], shape)?,
        InsertSlice(_) | ParallelInsertSlice(_) => {
            let (source, whole) = (operands[0], operands[1]);
            let is_there = source
                .defined_by::<memref::SubViewOperation>(e)
                .is_some_and(|view| view.source(e) == whole && SliceSpec::of(*view, e) == SliceSpec::of(generic, e));
            if !is_there {
                let part = subview(e, generic, whole, ranked(e, source)?.shape())?;
                e.copy(source, part);
            }
            whole
        }
        // What is unranked always has the identity layout, so a cast back to a rank can rely on that.
        Cast(_) => match ranked(e, operands[0]) {
            Ok(source) if ty.shape().is_some() => e.yielding::<memref::CastOperation>(
                &operands,
                MemRefType::new(shape, element, source.layout(), source.memory_space()),
            ),
            Ok(source) => {
                let plain = conform(e, operands[0], source.with_layout(None).with_memory_space(None).into());
                conform(e, plain, buffer_type(ty))
            }
            Err(_) => conform(e, operands[0], buffer_type(ty)),
        },
        Reshape(_) => {
            let plain = ranked(e, operands[0])
                .map(|source| conform(e, operands[0], source.with_layout(None).with_memory_space(None).into()));
            e.yielding::<memref::ReshapeOperation>(&[plain.unwrap_or(operands[0]), operands[1]], buffer_type(ty))
        }
        ExpandShape(expand) => {
            let groups = expand.reassociation(e);
            let ty = memref::layout::expanded_type(ranked(e, operands[0])?, &groups, shape).ok_or_else(unsupported)?;
            let builder =
                memref::ExpandShapeOperation::builder(e.location).src(operands[0]).output_shape(&operands[1..]);
            builder
                .reassociation(groups)
                .static_output_shape(expand.static_output_shape(e))
                .result(ty)
                .build(e)
                .result(e)
        }
        CollapseShape(collapse) => {
            let (groups, source) = (collapse.reassociation(e), ranked(e, operands[0])?);
            // With a dynamic stride or size, nothing says that the merged dimensions are contiguous.
            let is_static =
                source.has_static_shape() && source.strides_and_offset().is_some_and(|it| !it.0.contains(&DYNAMIC));
            let is_mergeable =
                source.has_identity_layout() || is_static && memref::layout::collapsed_type(source, &groups).is_some();
            let source = if is_mergeable { operands[0] } else { e.duplicate(operands[0]) };
            let ty = memref::layout::collapsed_type(ranked(e, source)?, &groups).ok_or_else(unsupported)?;
            memref::CollapseShapeOperation::builder(e.location)
                .src(source)
                .reassociation(groups)
                .result(ty)
                .build(e)
                .result(e)
        }
        _ => return Err(unsupported()),
    };
    Ok(result.map(|_| replacement).into_iter().collect())
}
