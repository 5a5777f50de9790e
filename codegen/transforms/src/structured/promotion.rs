//! Giving operands and results buffers of their own.

use marlstone_arith::MulIOperation;
use marlstone_bufferization::{AllocTensorOperation, MaterializeInDestinationOperation};
use marlstone_gpu::{AddressSpace, BarrierOperation};
use marlstone_ir::definition::AttributeKind;
use marlstone_ir::{
    Arena, Attribute, DYNAMIC, Diagnostic, InsertionPoint, IntegerAttribute, MemRefType, Result, Type, Use, Value,
};
use marlstone_linalg::Structured;
use marlstone_lowering::Emitter;
use marlstone_memref::{AllocOperation, AllocaOperation, DeallocOperation, SubViewOperation, ViewOperation};
use marlstone_support::Mixed::{self, Dynamic, Static};
use marlstone_support::editing::{dynamics, statics};

use crate::build::{self, check};
use crate::indices;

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
    pub(super) fn emit(self, e: &mut Emitter<'_, 'c>, sizes: &[Mixed], element: Type<'c>) -> Value {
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

/// The positions of the operands to promote.
fn chosen_subviews(operation: Structured, promotion: &Promotion, ir: &Arena) -> Result<Vec<usize>> {
    check(operation.is_on_buffers(ir), operation, ir, "does not work on memrefs")?;
    let operands = operation.operands(ir);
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
    Ok(chosen)
}

/// Has an operation on subviews work on dense copies of them.
pub fn promote<'c>(operation: Structured, promotion: &Promotion<'c>, ir: &mut Arena<'c>) -> Result<()> {
    let chosen = chosen_subviews(operation, promotion, ir)?;
    let operands = operation.operands(ir).to_vec();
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
            let zero = e.zero(element);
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

/// Has an operation on subviews work on copies of them in the workgroup's or the thread's memory of a GPU. The buffers have
/// static sizes, and are made at the start of the function.
pub fn promote_on_device(
    operation: Structured,
    promotion: &Promotion,
    space: AddressSpace,
    ir: &mut Arena,
) -> Result<()> {
    check(space != AddressSpace::Global, operation, ir, "cannot be promoted to global memory")?;
    let chosen = chosen_subviews(operation, promotion, ir)?;
    let operands = operation.operands(ir).to_vec();
    let bounds = |&position: &usize| -> Option<Vec<Mixed>> {
        let rank = build::shape(operands[position], ir).len();
        (0..rank).map(|axis| indices::size_bound(operands[position], axis, ir).map(|it| Static(it.max(0)))).collect()
    };
    let function = operation.ancestors(ir).find(|it| it.has(ir, marlstone_ir::Traits::IsolatedFromAbove));
    let Some((bounds, function)) = chosen.iter().map(bounds).collect::<Option<Vec<_>>>().zip(function) else {
        return build::refuse(operation, ir, "needs a constant bound for each size of its subviews");
    };
    let is_shared = space == AddressSpace::Workgroup;
    let memory_space = Some(AddressSpace::encode(ir.context(), space));
    let allocation = Allocation { is_on_stack: !is_shared, memory_space, alignment: None };
    let synchronize = |e: &mut Emitter| {
        if is_shared {
            e.plain(BarrierOperation::definition(), &[], &[]);
        }
    };
    for (position, bounds) in chosen.into_iter().zip(bounds) {
        let (operand, element) = (operands[position], build::element(operands[position], ir));
        let (start, location) = (InsertionPoint::Start(build::body(function, ir)), operation.location(ir));
        let whole = allocation.emit(&mut Emitter::new(ir, start, location), &bounds, element);
        let e = &mut Emitter::before(ir, operation);
        let sizes = indices::sizes(e, operand);
        let part = build::slice(e, whole, &build::from_zero(&sizes));
        let uses_whole = promotion.uses_whole_buffer.get(position) == Some(&true);
        synchronize(e);
        if uses_whole {
            let zero = e.zero(element);
            build::fill(e, zero, whole)?;
            synchronize(e);
        }
        e.copy(operand, part);
        synchronize(e);
        operation.set_operand(e, position, if uses_whole { whole } else { part });
        if position >= operation.inputs(ir).len() {
            let e = &mut build::after(ir, *operation);
            synchronize(e);
            e.copy(part, operand);
            synchronize(e);
        }
    }
    Ok(())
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
