//! Giving operands and results buffers of their own.

use marlstone_arith::MulIOperation;
use marlstone_bufferization::{AllocTensorOperation, MaterializeInDestinationOperation, ToTensorOperation};
use marlstone_ir::{
    Arena, Attribute, DYNAMIC, Diagnostic, InsertionPoint, IntegerAttribute, MemRefType, Operation, Result, Type, Use,
    Value,
};
use marlstone_linalg::Structured;
use marlstone_lowering::Emitter;
use marlstone_memref::{AllocOperation, AllocaOperation, DeallocOperation, SubViewOperation, ViewOperation};
use marlstone_support::DestinationStyle;
use marlstone_support::Mixed::{self, Dynamic, Static};
use marlstone_support::editing::{dynamics, statics};
use marlstone_tensor::PadOperation;

use super::build::{self, check, refuse};
use super::destinations::{fill_from_body, mark, padded_source};
use super::indices;
use super::tile::padded_sizes;

/// Where a new buffer lives.
#[derive(Clone, Copy, Debug, Default)]
pub struct Allocation<'c> {
    /// Whether it is on the stack.
    pub is_on_stack: bool,
    /// Its memory space.
    pub memory_space: Option<Attribute<'c>>,
    /// Its alignment in bytes.
    pub alignment: Option<i64>,
}

impl<'c> Allocation<'c> {
    fn emit(self, e: &mut Emitter<'_, 'c>, sizes: &[Mixed], element: Type<'c>) -> Value {
        let ty = MemRefType::new(&statics(sizes), element, None, self.memory_space);
        let definition = if self.is_on_stack { AllocaOperation::definition() } else { AllocOperation::definition() };
        let alignment = self
            .alignment
            .map(|bytes| ("alignment", IntegerAttribute::new(Type::integer(e.context(), 64), bytes).into()));
        build::result(build::create(e, definition, &[&dynamics(sizes)], &[ty.into()], alignment.as_slice()), e)
    }
}

/// What [`promote`] does.
#[derive(Clone, Debug, Default)]
pub struct Promotion<'c> {
    /// The positions of the operands to copy. If empty, all that are subviews.
    pub operands: Vec<usize>,
    /// For each operand, whether the operation works on the whole buffer, filled up with zeros.
    pub uses_whole_buffer: Vec<bool>,
    /// Whether a buffer has the subview's own size, and not a static bound of it.
    pub keeps_sizes: bool,
    /// Where the buffers live.
    pub allocation: Allocation<'c>,
}

/// Has an operation on subviews work on dense copies of them.
pub fn promote<'c>(operation: Structured, promotion: &Promotion<'c>, ir: &mut Arena<'c>) -> Result<()> {
    check(operation.is_on_buffers(ir), operation, ir, "does not work on memrefs")?;
    let operands = operation.operands(ir).to_vec();
    let is_chosen = |position: &usize| promotion.operands.is_empty() || promotion.operands.contains(position);
    let chosen: Vec<usize> = (0..operands.len())
        .filter(is_chosen)
        .filter(|&at| operands[at].defined_by::<SubViewOperation>(ir).is_some())
        .collect();
    check(!chosen.is_empty(), operation, ir, "has no subview among the chosen operands")?;
    check(
        chosen.iter().all(|&at| build::has_zero(operands[at], ir)),
        operation,
        ir,
        "has elements that are no plain numbers",
    )?;
    let e = &mut Emitter::before(ir, operation);
    let (mut buffers, mut parts) = (Vec::new(), Vec::new());
    for &position in &chosen {
        let (operand, element) = (operands[position], build::element(operands[position], e));
        let sizes = indices::sizes(e, operand);
        let sizes = e.values(&sizes);
        let bound = |&size: &Value| {
            indices::upper_bound(Dynamic(size), e).filter(|_| !promotion.keeps_sizes).map_or(Dynamic(size), Static)
        };
        let bounds: Vec<Mixed> = sizes.iter().map(bound).collect();
        let count = bounds
            .iter()
            .copied()
            .reduce(|product, size| e.combine::<MulIOperation>(product, size, i64::checked_mul))
            .unwrap_or(Static(1));
        let width = element.bit_width().unwrap_or(64).div_ceil(8).next_power_of_two();
        let bytes = e.combine::<MulIOperation>(count, Static(width.into()), i64::checked_mul);
        let byte = Type::integer(e.context(), 8);
        let buffer = promotion.allocation.emit(e, &[bytes], byte);
        let ty = MemRefType::new(&vec![DYNAMIC; sizes.len()], element, None, promotion.allocation.memory_space);
        let (start, extents) = (e.index(0), e.values(&bounds));
        let whole = build::result(
            build::create(e, ViewOperation::definition(), &[&[buffer], &[start], &extents], &[ty.into()], &[]),
            e,
        );
        let part = build::slice(e, whole, &build::from_zero(&sizes.into_iter().map(Dynamic).collect::<Vec<_>>()));
        let uses_whole = promotion.uses_whole_buffer.get(position) == Some(&true);
        if uses_whole {
            let zero = build::zero(e, element);
            build::fill(e, zero, whole)?;
        }
        operation.set_operand(e, position, if uses_whole { whole } else { part });
        buffers.push(buffer);
        parts.push(part);
    }
    for (&position, &part) in chosen.iter().zip(&parts) {
        build::copy(e, operands[position], part)?;
    }
    let input_count = operation.inputs(ir).len();
    let e = &mut build::after(ir, *operation);
    for (&position, &part) in chosen.iter().zip(&parts).filter(|(position, _)| **position >= input_count) {
        build::copy(e, part, operands[position])?;
    }
    for buffer in buffers.into_iter().filter(|_| !promotion.allocation.is_on_stack) {
        e.plain(DeallocOperation::definition(), &[buffer], &[]);
    }
    Ok(())
}

fn write_into(e: &mut Emitter, tensor: Value, buffer: Value) {
    mark(
        build::create(e, MaterializeInDestinationOperation::definition(), &[&[tensor], &[buffer]], &[], &[]),
        "writable",
        e,
    );
}

fn as_tensor<'c>(e: &mut Emitter<'_, 'c>, buffer: Value, ty: Type<'c>) -> Value {
    let operation = build::create(e, ToTensorOperation::definition(), &[&[buffer]], &[ty], &[]);
    ["restrict", "writable"].into_iter().for_each(|name| mark(operation, name, e));
    build::result(operation, e)
}

/// Computes a pad in a new buffer, or gives a new buffer to the one destination of another operation. Gives the buffer.
/// With `frees`, it is freed at the end of the block.
pub fn allocate_result<'c>(
    operation: Operation,
    allocation: Allocation<'c>,
    frees: bool,
    ir: &mut Arena<'c>,
) -> Result<Value> {
    let &[result] = operation.results(ir) else { return refuse(operation, ir, "needs exactly one result") };
    let (ty, end) = (result.ty(ir), operation.parent_block(ir).and_then(|block| block.terminator(ir)));
    check(ty.is_tensor() && ty.shape().is_some(), operation, ir, "gives no ranked tensor")?;
    let tied = DestinationStyle::tied_operand(result, ir).map(|used| used.index).or(match operation.name(ir) {
        "tensor.insert" | "tensor.insert_slice" => Some(1),
        "scf.for" | "scf.forall" => Some(operation.operands(ir).len() - 1),
        _ => None,
    });
    let e = &mut Emitter::before(ir, operation);
    let buffer = if let Some(pad) = operation.cast::<PadOperation>(e) {
        let (source, sizes) = (pad.source(e), padded_sizes(e, pad));
        let buffer = allocation.emit(e, &sizes, ty.element_type_or_self());
        fill_from_body(e, operation, buffer)?;
        let part = padded_source(e, pad);
        let part = build::slice(e, buffer, &part);
        write_into(e, source, part);
        let sized = build::tensor_like(result, &statics(&sizes), e);
        let value = as_tensor(e, buffer, sized);
        let value = build::cast(e, value, ty);
        operation.replace_with(ir, &[value]);
        buffer
    } else {
        let Some(position) = tied else { return refuse(operation, e, "has no destination") };
        let destination = operation.operands(e)[position];
        let sizes = e.sizes(destination);
        let buffer = allocation.emit(e, &sizes, ty.element_type_or_self());
        if destination.defined_by::<marlstone_tensor::EmptyOperation>(e).is_none() {
            write_into(e, destination, buffer);
        }
        let value = as_tensor(e, buffer, ty);
        operation.set_operand(ir, position, value);
        buffer
    };
    if let Some(end) = end.filter(|_| frees && !allocation.is_on_stack) {
        Emitter::before(ir, end).plain(DeallocOperation::definition(), &[buffer], &[]);
    }
    Ok(buffer)
}

/// Has the later users of a tensor work on a copy in an allocation of its own. Gives the copy.
pub fn promote_tensor<'c>(tensor: Value, memory_space: Option<Attribute<'c>>, ir: &mut Arena<'c>) -> Result<Value> {
    let (ty, location) = (tensor.ty(ir), tensor.location(ir));
    let start =
        tensor.defining_operation(ir).map(InsertionPoint::After).or(tensor.parent_block(ir).map(InsertionPoint::Start));
    let Some(start) = start.filter(|_| ty.is_tensor() && ty.shape().is_some()) else {
        return Err(Diagnostic::unsupported(format_args!("only a ranked tensor can be promoted, not {ty}")));
    };
    let uses: Vec<Use> = tensor.uses(ir).collect();
    let is_ignored = |used: &Use| {
        Structured::of(used.operation, ir).is_some_and(|it| {
            let is_overwritten = it.indexing_maps(ir)[used.index].is_permutation();
            is_overwritten && !it.reads_operand(ir, used.index)
        })
    };
    let is_read = !uses.iter().all(is_ignored);
    let e = &mut Emitter::new(ir, start, location);
    let (sizes, space) = (dynamics(&e.sizes(tensor)), memory_space.map(|it| ("memory_space", it)));
    let mut promoted =
        build::result(build::create(e, AllocTensorOperation::definition(), &[&sizes], &[ty], space.as_slice()), e);
    if is_read {
        promoted = build::result(
            build::create(e, MaterializeInDestinationOperation::definition(), &[&[tensor], &[promoted]], &[ty], &[]),
            e,
        );
    }
    uses.into_iter().for_each(|used| used.operation.set_operand(e, used.index, promoted));
    Ok(promoted)
}
