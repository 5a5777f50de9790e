//! Computing the result of one operation in a buffer of its own.

use marlstone_bufferization::{
    AllocTensorOperation, MaterializeInDestinationOperation, ToBufferOperation, ToTensorOperation,
};
use marlstone_ir::{Arena, DYNAMIC, MemRefType, Operation, Result, StridedLayoutAttribute, Type, Value};
use marlstone_linalg::Structured;
use marlstone_lowering::{Emitter, SliceSpec};
use marlstone_memref::DeallocOperation;
use marlstone_support::DestinationStyle;
use marlstone_support::Mixed::{Dynamic, Static};
use marlstone_support::editing::statics;
use marlstone_tensor::{EmptyOperation, InsertOperation, InsertSliceOperation, PadOperation};
use marlstone_vector::{MaskOperation, TransferWriteOperation};

use super::destinations::{fill_from_body, mark, padded_source};
use super::promotion::Allocation;
use super::tile::padded_sizes;
use super::vectors::under_mask;
use crate::build::{self, check, refuse};

/// The operation that copies a tensor into a buffer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BufferCopy {
    /// `bufferization.materialize_in_destination`
    #[default]
    Materialize,
    /// `memref.copy`
    Memref,
    /// `linalg.copy`
    Linalg,
}

/// What [`allocate_result`] does.
#[derive(Clone, Copy, Debug, Default)]
pub struct ResultBuffer<'c> {
    /// Where the buffer lives.
    pub allocation: Allocation<'c>,
    /// How tensors get into it.
    pub copy: BufferCopy,
    /// Whether it is freed at the end of the block.
    pub is_freed: bool,
    /// Whether the operation stays on tensors, and only its destination is the buffer.
    pub keeps_operation: bool,
}

impl BufferCopy {
    fn emit(self, e: &mut Emitter, tensor: Value, buffer: Value) -> Result<()> {
        if self == Self::Materialize {
            let copy =
                build::create(e, MaterializeInDestinationOperation::definition(), &[&[tensor], &[buffer]], &[], &[]);
            mark(copy, "writable", e);
            return Ok(());
        }
        let source = as_input(e, tensor);
        if self == Self::Memref {
            e.copy(source, buffer);
            return Ok(());
        }
        build::copy(e, source, buffer).map(drop)
    }
}

/// A memref of any layout, from which a tensor is read.
fn as_input(e: &mut Emitter, tensor: Value) -> Value {
    let shape = build::shape(tensor, e);
    let layout = StridedLayoutAttribute::new(e.context(), DYNAMIC, &vec![DYNAMIC; shape.len()]);
    let ty = MemRefType::new(shape, build::element(tensor, e), Some(layout.into()), None);
    let operation = build::create(e, ToBufferOperation::definition(), &[&[tensor]], &[ty.into()], &[]);
    mark(operation, "read_only", e);
    build::result(operation, e)
}

fn as_tensor<'c>(e: &mut Emitter<'_, 'c>, buffer: Value, ty: Type<'c>) -> Value {
    let operation = build::create(e, ToTensorOperation::definition(), &[&[buffer]], &[ty], &[]);
    ["restrict", "writable"].into_iter().for_each(|name| mark(operation, name, e));
    build::result(operation, e)
}

/// Gives the one result of an operation a new buffer, which it gives.
pub fn allocate_result<'c>(operation: Operation, options: ResultBuffer<'c>, ir: &mut Arena<'c>) -> Result<Value> {
    let &[result] = operation.results(ir) else { return refuse(operation, ir, "needs exactly one result") };
    let (ty, end) = (result.ty(ir), operation.parent_block(ir).and_then(|block| block.terminator(ir)));
    check(ty.is_tensor() && ty.shape().is_some(), operation, ir, "gives no ranked tensor")?;
    let e = &mut Emitter::before(ir, operation);
    let buffer = if let Some(pad) = operation.cast::<PadOperation>(e) {
        check(!options.keeps_operation, pad, e, "has no destination")?;
        pad_in_buffer(e, pad, options)?
    } else if let Some(allocation) = operation.cast::<AllocTensorOperation>(e) {
        let (contents, mut given) = (allocation.copy(e), allocation.dynamic_sizes(e).to_vec().into_iter());
        let size = |&size: &i64| if size == DYNAMIC { given.next().map(Dynamic) } else { Some(Static(size)) };
        let sizes =
            contents.map_or_else(|| ty.shape().into_iter().flatten().filter_map(size).collect(), |it| e.sizes(it));
        let buffer = options.allocation.emit(e, &sizes, ty.element_type_or_self());
        contents.map_or(Ok(()), |contents| options.copy.emit(e, contents, buffer))?;
        let value = as_tensor(e, buffer, ty);
        operation.replace_with(e, &[value]);
        buffer
    } else {
        update_in_buffer(e, operation, options)?
    };
    if let Some(end) = end.filter(|_| options.is_freed && !options.allocation.is_on_stack) {
        Emitter::before(ir, end).plain(DeallocOperation::definition(), &[buffer], &[]);
    }
    Ok(buffer)
}

fn pad_in_buffer<'c>(e: &mut Emitter<'_, 'c>, pad: PadOperation, options: ResultBuffer<'c>) -> Result<Value> {
    let (source, result, sizes) = (pad.source(e), pad.result(e), padded_sizes(e, pad));
    let ty = result.ty(e);
    let buffer = options.allocation.emit(e, &sizes, ty.element_type_or_self());
    fill_from_body(e, *pad, buffer)?;
    let part = padded_source(e, pad);
    let part = build::slice(e, buffer, &part);
    options.copy.emit(e, source, part)?;
    let sized = build::tensor_like(result, &statics(&sizes), e);
    let value = as_tensor(e, buffer, sized);
    let value = build::cast(e, value, ty);
    pad.replace_with(e, &[value]);
    Ok(buffer)
}

fn update_in_buffer<'c>(e: &mut Emitter<'_, 'c>, whole: Operation, options: ResultBuffer<'c>) -> Result<Value> {
    let lanes = whole.cast::<MaskOperation>(e).map(|mask| mask.mask(e));
    let operation = lanes.and_then(|_| build::body(whole, e).first_operation(e)).unwrap_or(whole);
    let tied = operation.results(e).first().and_then(|&result| DestinationStyle::tied_operand(result, e));
    let position = tied.map(|used| used.index).or(match operation.name(e) {
        "tensor.insert" | "tensor.insert_slice" => Some(1),
        "scf.for" | "scf.forall" => Some(operation.operands(e).len() - 1),
        _ => None,
    });
    let Some(position) = position else { return refuse(whole, e, "has no destination") };
    let is_known = operation.is::<InsertOperation>(e)
        || operation.is::<InsertSliceOperation>(e)
        || operation.is::<TransferWriteOperation>(e)
        || Structured::of(operation, e).is_some();
    check(options.keeps_operation || is_known, whole, e, "can only have its destination bufferized")?;

    let destination = operation.operands(e)[position];
    let (sizes, ty) = (e.sizes(destination), destination.ty(e));
    let buffer = options.allocation.emit(e, &sizes, ty.element_type_or_self());
    if destination.defined_by::<EmptyOperation>(e).is_none() {
        options.copy.emit(e, destination, buffer)?;
    }
    if options.keeps_operation {
        let value = as_tensor(e, buffer, ty);
        operation.set_operand(e, position, value);
        return Ok(buffer);
    }
    let mut operands = operation.operands(e).to_vec();
    if operation.is::<InsertOperation>(e) {
        e.store(operands[0], buffer, &operands[2..]);
    } else if operation.is::<InsertSliceOperation>(e) {
        let slice = SliceSpec::of(operation, e);
        let part = build::slice_by(e, buffer, &slice);
        let part = without_dropped_dimensions(e, part, operation);
        options.copy.emit(e, operands[0], part)?;
    } else {
        operands[position] = buffer;
        for operand in &mut operands {
            if operand.ty(e).is_tensor() {
                *operand = as_input(e, *operand);
            }
        }
        let on_buffers = e.rebuild(operation, |state| state.set_result_types(&[]));
        on_buffers.set_operands(e, &operands);
        under_mask(e, on_buffers, lanes);
    }
    let value = as_tensor(e, buffer, ty);
    whole.replace_with(e, &[value]);
    Ok(buffer)
}

/// A view of a whole memref, less the dimensions of size 1 that an insertion adds.
fn without_dropped_dimensions(e: &mut Emitter, part: Value, insertion: Operation) -> Value {
    let kept: Vec<bool> =
        marlstone_support::dropped_dimensions(insertion, e).into_iter().flatten().map(|it| !it).collect();
    let Some(ty) = part.ty(e).cast().and_then(|ty| super::vectors::view_type(ty, &kept)) else { return part };
    let slice = crate::tensor::emit::whole_slice(e, part);
    e.sliced(marlstone_memref::SubViewOperation::definition(), &[part], &slice, ty.into())
}
