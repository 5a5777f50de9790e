//! The tensor dialect's operations on buffers. Most become views. Those that are missing here have been decomposed.

use marlstone_ir::{
    Arena, Attachment, Builder, DYNAMIC, MemRefType, Operation, Result, StridedLayoutAttribute, Type, Use, Value,
};
use marlstone_memref as memref;
use marlstone_support::{
    Bufferizable, Mixed, MixedList, Placement, Rewritten, Slice, TensorAccess, dropped_unit_dimensions,
};
use marlstone_tensor::{self as tensor, TensorDialectOperation as Tensor};

use crate::{
    Emitter, SliceSpec,
    buffer::bufferize::{
        buffers::{buffer_type, conform},
        rewrite::not_bufferizable,
    },
    buffer_aliases::before_casts,
};

pub(super) static INTERFACES: &[Attachment] = &[
    Attachment(tensor::CastOperation::definition(), &BUFFERIZABLE),
    Attachment(tensor::CollapseShapeOperation::definition(), &BUFFERIZABLE),
    Attachment(tensor::DimOperation::definition(), &BUFFERIZABLE),
    Attachment(tensor::EmptyOperation::definition(), &BUFFERIZABLE),
    Attachment(tensor::ExpandShapeOperation::definition(), &BUFFERIZABLE),
    Attachment(tensor::ExtractOperation::definition(), &BUFFERIZABLE),
    Attachment(tensor::ExtractSliceOperation::definition(), &BUFFERIZABLE),
    Attachment(tensor::InsertOperation::definition(), &BUFFERIZABLE),
    Attachment(tensor::InsertSliceOperation::definition(), &BUFFERIZABLE),
    Attachment(tensor::ParallelInsertSliceOperation::definition(), &BUFFERIZABLE),
    Attachment(tensor::RankOperation::definition(), &BUFFERIZABLE),
    Attachment(tensor::ReshapeOperation::definition(), &BUFFERIZABLE),
];

const BUFFERIZABLE: Bufferizable = Bufferizable { access, placement, rewrite };

fn access(operand: Use, ir: &Arena) -> TensorAccess {
    use Tensor::*;
    match (Tensor::of(operand.operation, ir), operand.index) {
        (Some(Dim(_) | Rank(_)), _) => TensorAccess::Shape,
        (Some(Cast(_) | CollapseShape(_) | ExpandShape(_) | ExtractSlice(_) | Reshape(_)), 0) => TensorAccess::View,
        (Some(Insert(_)), 1) => TensorAccess::Update,
        (Some(InsertSlice(_) | ParallelInsertSlice(_)), 1) => TensorAccess::Insert { source: 0 },
        _ => TensorAccess::Read,
    }
}

fn placement(result: Value, ir: &Arena) -> Placement {
    use Tensor::*;
    match result.defining_operation(ir).and_then(|operation| Tensor::of(operation, ir)) {
        Some(Cast(_)) => Placement::Same(0),
        Some(Empty(_)) => Placement::Undefined,
        Some(ExtractSlice(_)) => Placement::Slice(0),
        Some(Insert(_) | InsertSlice(_)) => Placement::Same(1),
        _ => Placement::View(0),
    }
}

fn rewrite(operation: Operation, builder: &mut Builder) -> Result<Rewritten> {
    use Tensor::*;
    let e = &mut Emitter::before(builder, operation);
    let operands = operation.operands(e).to_vec();
    let Some(ty) = operation.result_types(e).next() else {
        insert_slice(e, operation)?;
        return Ok(Rewritten::Replaced(Vec::new()));
    };
    let shape = ty.shape().unwrap_or_default();
    let replacement = match Tensor::of(operation, e).ok_or_else(not_bufferizable)? {
        Cast(_) => cast(e, operands[0], ty),
        CollapseShape(collapse) => collapse_shape(e, collapse)?,
        Dim(_) => e.yielding::<memref::DimOperation>(&operands, ty),
        Empty(_) => {
            let sizes: Vec<Mixed> = MixedList::new(shape, &operands).iter().collect();
            e.allocate(&sizes, ty.element_type_or_self())
        }
        ExpandShape(expand) => expand_shape(e, expand, shape)?,
        Extract(_) => e.load(operands[0], &operands[1..]),
        ExtractSlice(_) => subview(e, operation, operands[0], shape)?,
        Insert(_) => {
            e.store(operands[0], operands[1], &operands[2..]);
            operands[1]
        }
        InsertSlice(_) => insert_slice(e, operation)?,
        Rank(_) => e.yielding::<memref::RankOperation>(&operands, ty),
        Reshape(_) => {
            let source = with_identity_layout(e, operands[0]);
            let sizes = with_identity_layout(e, operands[1]);
            e.yielding::<memref::ReshapeOperation>(&[source, sizes], buffer_type(ty))
        }
        _ => return Err(not_bufferizable()),
    };
    Ok(Rewritten::Replaced(vec![replacement]))
}

fn ranked<'c>(e: &Emitter<'_, 'c>, buffer: Value) -> Result<MemRefType<'c>> {
    buffer.ty(e).cast().ok_or_else(not_bufferizable)
}

fn with_identity_layout(e: &mut Emitter, buffer: Value) -> Value {
    match buffer.ty(e).cast::<MemRefType>() {
        Some(ty) => conform(e, buffer, ty.with_layout(None).with_memory_space(None).into()),
        None => buffer,
    }
}

fn cast<'c>(e: &mut Emitter<'_, 'c>, source: Value, ty: Type<'c>) -> Value {
    let (Some(from), Some(shape)) = (source.ty(e).cast::<MemRefType>(), ty.shape()) else {
        let plain = with_identity_layout(e, source);
        return conform(e, plain, buffer_type(ty));
    };
    let ty = MemRefType::new(shape, from.element_type(), from.layout(), from.memory_space());
    e.yielding::<memref::CastOperation>(&[source], ty)
}

/// The operation's slice of a buffer, with the unit dimensions that `shape` lacks dropped.
fn subview(e: &mut Emitter, operation: Operation, whole: Value, shape: &[i64]) -> Result<Value> {
    let slice = Slice::of(operation, e);
    let mut ty = memref::layout::subview_type(ranked(e, whole)?, slice).ok_or_else(not_bufferizable)?;
    if shape.len() < ty.rank() {
        let (strides, offset) = ty.strides_and_offset().ok_or_else(not_bufferizable)?;
        let dropped = dropped_unit_dimensions(ty.shape(), shape).ok_or_else(not_bufferizable)?;
        let kept: Vec<i64> = (0..ty.rank()).filter(|&axis| !dropped[axis]).map(|axis| strides[axis]).collect();
        let layout = StridedLayoutAttribute::new(e.context(), offset, &kept);
        ty = MemRefType::new(shape, ty.element_type(), Some(layout.into()), ty.memory_space());
    }
    let slice = SliceSpec::of(operation, e);
    Ok(e.sliced(memref::SubViewOperation::definition(), &[whole], &slice, ty.into()))
}

/// Copies the source to its place, unless it is there. Gives the whole buffer.
fn insert_slice(e: &mut Emitter, insertion: Operation) -> Result<Value> {
    let source = insertion.operands(e)[0];
    let whole = insertion.operands(e)[1];
    let is_there = before_casts(source, e)
        .defined_by::<memref::SubViewOperation>(e)
        .is_some_and(|view| view.source(e) == whole && SliceSpec::of(*view, e) == SliceSpec::of(insertion, e));
    if !is_there {
        let part = subview(e, insertion, whole, ranked(e, source)?.shape())?;
        e.copy(source, part);
    }
    Ok(whole)
}

fn expand_shape(e: &mut Emitter, expand: tensor::ExpandShapeOperation, shape: &[i64]) -> Result<Value> {
    let source = expand.src(e);
    let groups = expand.reassociation(e);
    let sizes = expand.output_shape(e).to_vec();
    let ty = memref::layout::expanded_type(ranked(e, source)?, &groups, shape).ok_or_else(not_bufferizable)?;
    let builder = memref::ExpandShapeOperation::builder(e.location).src(source).output_shape(&sizes);
    let builder = builder.reassociation(groups).static_output_shape(expand.static_output_shape(e));
    Ok(builder.result(ty).build(e).result(e))
}

fn collapse_shape(e: &mut Emitter, collapse: tensor::CollapseShapeOperation) -> Result<Value> {
    let groups = collapse.reassociation(e);
    let mut source = collapse.src(e);
    if !is_contiguous_in_groups(ranked(e, source)?, &groups) {
        source = e.duplicate(source);
    }
    let ty = memref::layout::collapsed_type(ranked(e, source)?, &groups).ok_or_else(not_bufferizable)?;
    let builder = memref::CollapseShapeOperation::builder(e.location).src(source).reassociation(groups);
    Ok(builder.result(ty).build(e).result(e))
}

/// With a dynamic stride or size, nothing says that the merged dimensions are contiguous.
fn is_contiguous_in_groups(ty: MemRefType, groups: &[Vec<i64>]) -> bool {
    let is_static =
        ty.has_static_shape() && ty.strides_and_offset().is_some_and(|(strides, _)| !strides.contains(&DYNAMIC));
    ty.has_identity_layout() || is_static && memref::layout::collapsed_type(ty, groups).is_some()
}
