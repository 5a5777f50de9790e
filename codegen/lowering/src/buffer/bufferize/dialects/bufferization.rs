//! The bufferization dialect's operations, which mark the border between tensors and memrefs.

use marlstone_bufferization::{
    AllocTensorOperation, BufferizationDialectOperation as Bufferization, DeallocTensorOperation,
    MaterializeInDestinationOperation, ToBufferOperation, ToTensorOperation,
};
use marlstone_ir::{Arena, Attachment, Builder, Operation, Result, Use, Value};
use marlstone_support::{Bufferizable, Mixed, MixedList, Placement, Rewritten, TensorAccess};

use crate::{
    Emitter,
    buffer::bufferize::{
        NewBuffer,
        buffers::{conform, is_same_buffer, new_buffer},
        rewrite::not_bufferizable,
    },
};

pub(super) static INTERFACES: &[Attachment] = &[
    Attachment(AllocTensorOperation::definition(), &BUFFERIZABLE),
    Attachment(DeallocTensorOperation::definition(), &BUFFERIZABLE),
    Attachment(MaterializeInDestinationOperation::definition(), &BUFFERIZABLE),
    Attachment(ToBufferOperation::definition(), &BUFFERIZABLE),
    Attachment(ToTensorOperation::definition(), &BUFFERIZABLE),
];

const BUFFERIZABLE: Bufferizable = Bufferizable { access, placement, rewrite };

fn access(operand: Use, ir: &Arena) -> TensorAccess {
    match Bufferization::of(operand.operation, ir) {
        Some(Bufferization::DeallocTensor(_)) => TensorAccess::Shape,
        Some(Bufferization::MaterializeInDestination(_)) if operand.index == 1 => TensorAccess::Overwrite,
        Some(Bufferization::ToBuffer(conversion)) => TensorAccess::Expose { is_written: !conversion.read_only(ir) },
        _ => TensorAccess::Read,
    }
}

fn placement(result: Value, ir: &Arena) -> Placement {
    match result.defining_operation(ir).and_then(|operation| Bufferization::of(operation, ir)) {
        Some(Bufferization::AllocTensor(allocation)) if allocation.copy(ir).is_none() => Placement::Undefined,
        Some(Bufferization::MaterializeInDestination(_)) => Placement::Same(1),
        Some(Bufferization::ToTensor(_)) => Placement::Memory(0),
        _ => Placement::Allocated,
    }
}

fn rewrite(operation: Operation, builder: &mut Builder) -> Result<Rewritten> {
    let e = &mut Emitter::before(builder, operation);
    let results = match Bufferization::of(operation, e) {
        Some(Bufferization::AllocTensor(allocation)) => vec![allocate(e, allocation)?],
        // Deallocation finds the right place by itself.
        Some(Bufferization::DeallocTensor(_)) => Vec::new(),
        Some(Bufferization::MaterializeInDestination(materialize)) => {
            if !is_same_buffer(materialize.source(e), materialize.dest(e), e) {
                e.copy(materialize.source(e), materialize.dest(e));
            }
            materialize.result(e).map(|_| materialize.dest(e)).into_iter().collect()
        }
        Some(Bufferization::ToBuffer(conversion)) => vec![conform(e, conversion.tensor(e), conversion.buffer(e).ty(e))],
        Some(Bufferization::ToTensor(conversion)) => vec![conversion.buffer(e)],
        _ => return Err(not_bufferizable()),
    };
    Ok(Rewritten::Replaced(results))
}

fn allocate(e: &mut Emitter, allocation: AllocTensorOperation) -> Result<Value> {
    if let Some(source) = allocation.copy(e) {
        return Ok(new_buffer(e, source, NewBuffer::Copied));
    }
    let ty = allocation.result(e).ty(e);
    let shape = ty.shape().ok_or_else(not_bufferizable)?;
    let sizes: Vec<Mixed> = MixedList::new(shape, allocation.dynamic_sizes(e)).iter().collect();
    Ok(e.allocate(&sizes, ty.element_type_or_self()))
}
