//! The memref operations that only read or rearrange descriptors. As in MLIR, `subview`, `expand_shape` and
//! `collapse_shape` are left to `expand-strided-metadata`.

use marlstone_ir::{DYNAMIC, IntegerAttribute, MemRefType, Type, Value};
use marlstone_llvm as llvm;
use marlstone_memref as memref;
use marlstone_support::{Slice, constant_integer};

use super::{
    Llvm, Lowered, Rules,
    descriptor::{ALIGNED, ALLOCATED, Extent, OFFSET, SIZES, STRIDES},
    types,
    unranked::RANK,
};

pub(super) fn add(rules: &mut Rules) {
    rules.add(dimension);
    rules.add(|e, it: memref::RankOperation, operands| {
        let rank = it.memref(e).ty(e).shape().map_or(DYNAMIC, |shape| shape.len() as i64);
        Some(vec![e.fixed_or(rank, operands[0], &[RANK])])
    });
    rules.add(|e, it: memref::ExtractAlignedPointerAsIndexOperation, operands| {
        let (pointer, word) = (e.pointer_of(it.source(e), operands[0], ALIGNED)?, e.row_type());
        Some(vec![e.yielding::<llvm::PtrToIntOperation>(&[pointer], word)])
    });
    rules.add(metadata);
    rules.add(|e, it: memref::CastOperation, operands| {
        Some(vec![match [it.source(e), it.dest(e)].map(|side| side.ty(e).shape()) {
            [Some(shape), None] => e.erase_rank(operands[0], shape.len()),
            [None, Some(_)] => e.ranked_field(operands[0], 0, e.row_type()),
            _ => operands[0],
        }])
    });
    rules.add(|e, it: memref::MemorySpaceCastOperation, operands| {
        let (ty, pointer) = (it.dest(e).ty(e), types::data_pointer(it.dest(e).ty(e))?);
        ty.shape()?;
        let mut fields = e.spread(ty, operands[0]);
        fields[..2].iter_mut().for_each(|field| *field = e.in_space(*field, pointer));
        Some(vec![e.assemble(ty, &fields)])
    });
    // Both only make promises, which may be dropped.
    rules.add(|_, _: memref::AssumeAlignmentOperation, operands| Some(operands.to_vec()));
    rules.add(|_, _: memref::DistinctObjectsOperation, operands| Some(operands.to_vec()));
    rules.add(reinterpret);
    rules.add(transpose);
    rules.add(view);
    rules.add(reshape);
}

impl<'c> Llvm<'_, 'c> {
    /// One of the two pointers of a source memref, ranked or not.
    pub(super) fn pointer_of(&mut self, memref: Value, descriptor: Value, field: i64) -> Option<Value> {
        let ty = memref.ty(self);
        Some(match ty.shape() {
            Some(_) => self.extract(descriptor, &[field]),
            None => self.ranked_field(descriptor, field, types::data_pointer(ty)?),
        })
    }

    fn pointers_of(&mut self, memref: Value, descriptor: Value) -> Option<[Value; 2]> {
        Some([self.pointer_of(memref, descriptor, ALLOCATED)?, self.pointer_of(memref, descriptor, ALIGNED)?])
    }

    pub(super) fn in_space(&mut self, pointer: Value, ty: Type<'c>) -> Value {
        if pointer.ty(self) == ty { pointer } else { self.yielding::<llvm::AddrSpaceCastOperation>(&[pointer], ty) }
    }
}

fn dimension(e: &mut Llvm, old: memref::DimOperation, operands: &[Value]) -> Lowered {
    let Some(shape) = old.source(e).ty(e).shape() else { return Some(vec![e.unranked_size(operands[0], operands[1])]) };
    let known =
        constant_integer(operands[1], e).and_then(|axis| Some((axis, *shape.get(usize::try_from(axis).ok()?)?)));
    if let Some((axis, size)) = known {
        return Some(vec![e.fixed_or(size, operands[0], &[SIZES, axis])]);
    }
    let (one, sizes) = (e.word(1), e.extract(operands[0], &[SIZES]));
    let (list, word) = (sizes.ty(e), e.row_type());
    let room = e.alloca(list, one);
    e.store(sizes, room);
    let address = e.address(room, list, &[Some(0), None], &operands[1..]);
    Some(vec![e.load(word, address)])
}

fn metadata(e: &mut Llvm, old: memref::ExtractStridedMetadataOperation, operands: &[Value]) -> Lowered {
    let pointers = e.pointers_of(old.source(e), operands[0])?;
    let base = e.with_pointers(old.base_buffer(e), pointers);
    let zero = e.word(0);
    let base = e.insert(base, &[OFFSET], zero);
    let positions = types::descriptor_positions(old.source(e).ty(e));
    Some([base].into_iter().chain(positions[2..].iter().map(|position| e.extract(operands[0], position))).collect())
}

fn reinterpret(e: &mut Llvm, old: memref::ReinterpretCastOperation, operands: &[Value]) -> Lowered {
    let Slice { offsets, sizes, strides } = Slice::of(*old, e);
    let axes = sizes.iter().zip(strides.iter()).zip(0..);
    let lists = axes.flat_map(|((size, stride), axis)| [(vec![SIZES, axis], size), (vec![STRIDES, axis], stride)]);
    let numbers: Vec<_> = offsets.iter().map(|offset| (vec![OFFSET], offset)).chain(lists).collect();
    let blank = e.poison(e.row_type());
    let [allocated, aligned] = e.pointers_of(old.source(e), operands[0])?;
    let whole = e.insert(blank, &[ALLOCATED], allocated);
    let whole = e.insert(whole, &[ALIGNED], aligned);
    Some(vec![numbers.into_iter().fold(whole, |whole, (position, number)| {
        let value = e.mixed(number);
        e.insert(whole, &position, value)
    })])
}

fn transpose(e: &mut Llvm, old: memref::TransposeOperation, operands: &[Value]) -> Lowered {
    let order = old.permutation(e).map().dimension_positions()?;
    let axes = order
        .iter()
        .zip(0..)
        .flat_map(|(&from, to)| [SIZES, STRIDES].map(|list| (vec![list, from as i64], vec![list, to])));
    let moves = [ALLOCATED, ALIGNED, OFFSET].map(|field| (vec![field], vec![field])).into_iter().chain(axes);
    let blank = e.poison(e.row_type());
    Some(vec![moves.fold(blank, |whole, (from, to)| {
        let value = e.extract(operands[0], &from);
        e.insert(whole, &to, value)
    })])
}

fn view(e: &mut Llvm, old: memref::ViewOperation, operands: &[Value]) -> Lowered {
    let (shape, byte) = (old.result(e).ty(e).shape()?, Type::i8(e.context()));
    let [allocated, aligned] = e.pointers_of(old.source(e), operands[0])?;
    let (shifted, extent) = (e.advance(aligned, byte, operands[1]), e.extent(shape, &operands[2..]));
    Some(vec![e.descriptor(old.result(e), [allocated, shifted], &extent)])
}

/// To a ranked memref.
fn reshape(e: &mut Llvm, old: memref::ReshapeOperation, operands: &[Value]) -> Lowered {
    let (shape, list) = (old.result(e).ty(e).cast::<MemRefType>()?.shape(), old.shape(e));
    let (number, word) = (e.element_of(list)?, e.word_type());
    let (pointers, mut sizes) = (e.pointers_of(old.source(e), operands[0])?, Vec::new());
    for axis in (0..shape.len()).filter(|&axis| shape[axis] == DYNAMIC) {
        let index = e.literal(word, IntegerAttribute::new(word, axis as i64));
        let address = e.element_address(list, operands[1], &[index])?;
        let size = e.load(number, address);
        sizes.push(e.resize(size, word, true));
    }
    let extent: Extent = e.extent(shape, &sizes);
    Some(vec![e.descriptor(old.result(e), pointers, &extent)])
}
