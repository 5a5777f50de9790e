//! The operations that make a tensor from nothing, as a new buffer that is then filled.

use marlstone_ir::{
    AffineExpr, Arena, Attachment, Builder, Create, DYNAMIC, Operation, OperationState, Result, Type, Value,
};
use marlstone_linalg as linalg;
use marlstone_memref as memref;
use marlstone_support::{Bufferizable, Mixed, MixedList, Placement, Rewritten, TensorAccess};
use marlstone_tensor::{self as tensor, TensorDialectOperation as Tensor};

use super::spaces::{encoding_of, move_to_space};
use crate::{Emitter, SliceSpec, buffer::bufferize::rewrite::not_bufferizable, build::split, lanes::indices};

pub(in crate::buffer::bufferize) static INTERFACES: &[Attachment] = &[
    Attachment(tensor::ConcatOperation::definition(), &MAKER),
    Attachment(tensor::FromElementsOperation::definition(), &MAKER),
    Attachment(tensor::GenerateOperation::definition(), &MAKER),
    Attachment(tensor::PadOperation::definition(), &MAKER),
    Attachment(tensor::SplatOperation::definition(), &MAKER),
];

const MAKER: Bufferizable =
    Bufferizable { access: |_, _| TensorAccess::Read, placement: |_, _| Placement::Allocated, rewrite };

pub(super) fn is_maker(operation: Operation, ir: &Arena) -> bool {
    use Tensor::*;
    matches!(Tensor::of(operation, ir), Some(Concat(_) | FromElements(_) | Generate(_) | Pad(_) | Splat(_)))
}

fn rewrite(operation: Operation, builder: &mut Builder) -> Result<Rewritten> {
    let e = &mut Emitter::before(builder, operation);
    let (ty, operands) = (operation.results(e)[0].ty(e), operation.operands(e).to_vec());
    let shape = ty.shape().ok_or_else(not_bufferizable)?;
    let allocate = |e: &mut Emitter<'_, '_>, dynamic: &[Value]| {
        let sizes: Vec<Mixed> = MixedList::new(shape, dynamic).iter().collect();
        let ty = operation.results(e)[0].ty(e);
        allocate_for(e, ty, &sizes)
    };
    let buffer = match Tensor::of(operation, e) {
        Some(Tensor::FromElements(_)) => {
            let buffer = allocate(e, &[]);
            let counters: Vec<Value> = (0..shape.iter().copied().max().unwrap_or(0)).map(|it| e.index(it)).collect();
            for (place, element) in indices(shape).zip(operands) {
                e.store(element, buffer, &place.iter().map(|&index| counters[index as usize]).collect::<Vec<_>>());
            }
            buffer
        }
        Some(Tensor::Splat(_)) => {
            let buffer = allocate(e, &operands[1..]);
            map_into(e, buffer, |_| operands[0]);
            buffer
        }
        Some(Tensor::Generate(_)) => {
            let buffer = allocate(e, &operands);
            generate_into(e, buffer, operation);
            buffer
        }
        Some(Tensor::Pad(pad)) => padded(e, pad, ty)?,
        Some(Tensor::Concat(concat)) => joined(e, &operands, concat.dim(e) as usize, ty)?,
        _ => return Err(not_bufferizable()),
    };
    Ok(Rewritten::Replaced(vec![buffer]))
}

/// An encoding gets this far only if it stands for a memory space.
fn allocate_for<'c>(e: &mut Emitter<'_, 'c>, tensor: Type<'c>, sizes: &[Mixed]) -> Value {
    let buffer = e.allocate(sizes, tensor.element_type_or_self());
    move_to_space(buffer, encoding_of(tensor), e);
    buffer
}

fn map_into<'a, 'c>(e: &mut Emitter<'a, 'c>, buffer: Value, element: impl FnOnce(&mut Emitter<'a, 'c>) -> Value) {
    let (region, location, ty) = (e.create_region(), e.location, e.element_of(buffer));
    let body = region.add_block(e, &[ty], location);
    let mut state = OperationState::new(linalg::MapOperation::definition(), location);
    state.set_operand_field(0, &[]);
    state.set_operand_field(1, &[buffer]);
    state.add_region(region);
    e.create(&state);
    e.within(body, |e| {
        let element = element(e);
        e.plain(linalg::YieldOperation::definition(), &[element], &[]);
    });
}

/// Fills a buffer with what an operation's region yields for each index.
fn generate_into(e: &mut Emitter, buffer: Value, operation: Operation) {
    let body = operation.regions(e)[0].entry_block(e).expect("it has a body");
    map_into(e, buffer, |e| {
        let place: Vec<Value> = (0..e.rank_of(buffer)).map(|axis| e.loop_index(axis)).collect();
        e.inline_copy(body, &place)[0]
    });
}

fn sum(e: &mut Emitter, terms: &[Mixed]) -> Mixed {
    let total = (0..terms.len()).map(AffineExpr::symbol).reduce(|total, term| total + term);
    total.map_or(Mixed::Static(0), |total| e.affine_apply(&total, &[], terms))
}

fn copy_into(e: &mut Emitter, part: Value, whole: Value, offsets: Vec<Mixed>, sizes: Vec<Mixed>) -> Result<()> {
    let ones = vec![1; sizes.len()];
    let ((static_offsets, dynamic_offsets), (static_sizes, dynamic_sizes)) = (split(&offsets), split(&sizes));
    let slice = marlstone_support::Slice {
        offsets: MixedList::new(&static_offsets, &dynamic_offsets),
        sizes: MixedList::new(&static_sizes, &dynamic_sizes),
        strides: MixedList::new(&ones, &[]),
    };
    let ty = whole.ty(e).cast().and_then(|ty| memref::layout::subview_type(ty, slice)).ok_or_else(not_bufferizable)?;
    let place =
        e.sliced(memref::SubViewOperation::definition(), &[whole], &SliceSpec::contiguous(offsets, sizes), ty.into());
    e.copy(part, place);
    Ok(())
}

fn padded<'c>(e: &mut Emitter<'_, 'c>, pad: tensor::PadOperation, ty: Type<'c>) -> Result<Value> {
    let source = pad.source(e);
    let low: Vec<Mixed> = MixedList::new(pad.static_low(e), pad.low(e)).iter().collect();
    let high: Vec<Mixed> = MixedList::new(pad.static_high(e), pad.high(e)).iter().collect();
    let inner = e.sizes(source);
    let size = |(axis, &size): (usize, &i64)| match size {
        DYNAMIC => {
            let total = sum(e, &[inner[axis], low[axis], high[axis]]);
            Mixed::Dynamic(e.value(total))
        }
        _ => Mixed::Static(size),
    };
    let sizes: Vec<Mixed> = ty.shape().unwrap_or_default().iter().enumerate().map(size).collect();
    let buffer = allocate_for(e, ty, &sizes);
    generate_into(e, buffer, *pad);
    copy_into(e, source, buffer, low, inner).map(|()| buffer)
}

fn joined<'c>(e: &mut Emitter<'_, 'c>, parts: &[Value], along: usize, ty: Type<'c>) -> Result<Value> {
    let size = |(axis, &size): (usize, &i64)| {
        if size != DYNAMIC {
            return Mixed::Static(size);
        }
        let sizes: Vec<Mixed> =
            parts[..if axis == along { parts.len() } else { 1 }].iter().map(|&it| e.size(it, axis)).collect();
        let total = if let [only] = sizes[..] { only } else { sum(e, &sizes) };
        Mixed::Dynamic(e.value(total))
    };
    let sizes: Vec<Mixed> = ty.shape().unwrap_or_default().iter().enumerate().map(size).collect();
    let buffer = allocate_for(e, ty, &sizes);
    let mut offsets = vec![Mixed::Static(0); sizes.len()];
    for (index, &part) in parts.iter().enumerate() {
        let sizes = e.sizes(part);
        let length = sizes[along];
        copy_into(e, part, buffer, offsets.clone(), sizes)?;
        if index + 1 < parts.len() {
            offsets[along] = if index == 0 { length } else { sum(e, &[offsets[along], length]) };
        }
    }
    Ok(buffer)
}
