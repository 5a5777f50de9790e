//! The operations that wide vectors have a short way for. Each declines what it has none for, and that goes lane by lane.

use cranelift_codegen::ir::{condcodes::IntCC, types::I32};
use marlstone_arith::{ExtSIOperation, ExtUIOperation};
use marlstone_ir::{
    AffineMap, Arena, Operation, Result, Value,
    definition::AttributeKind,
    interfaces::EffectKind,
    kinds::{ArrayOf, Map},
};
use marlstone_memref::PrefetchOperation;
use marlstone_vector::{self as vector, CombiningKind, VectorDialectOperation};

use super::Intrinsic;
use crate::translate::{
    Translator,
    code::{Code, Reg},
    primitives::{Integer, Primitive},
    representation::{Numbers, Parts, Scalar},
};

/// How many operations may lie between a load and the product that repeats it.
const MOST_DISTANCE: usize = 256;

impl Translator<'_, '_, '_> {
    /// A primitive on whole registers.
    pub(in crate::translate) fn wide_map(
        &mut self,
        primitive: Primitive,
        inputs: &[Parts],
        from: Numbers,
        to: Numbers,
    ) -> Option<Parts> {
        use Integer::*;
        let code = self.code;
        let is_mask = from.scalar == Scalar::Integer(1);
        let has_all_operations = from.scalar.width() <= 32 || code.is_avx512();
        let is_direct = match primitive {
            Primitive::Convert(is_signed) => return code.wide_convert(from, to, &inputs[0], is_signed),
            Primitive::Integer(And | Or | Xor) if is_mask => {
                return Some(self.zip(primitive, Scalar::Integer(64), Scalar::Integer(64), inputs));
            }
            _ if is_mask => false,
            Primitive::Bitcast => return Some(inputs[0].iter().map(|&x| code.wide_bitcast(from, to, x)).collect()),
            Primitive::Integer(Add | Subtract | And | Or | Xor | Compare(_) | ShiftLeft | ShiftRight(false)) => true,
            Primitive::Integer(Multiply | Absolute | Minimum(_) | Maximum(_) | ShiftRight(true)) => has_all_operations,
            Primitive::Integer(_) => false,
            Primitive::Float(float) => float.works_on_vectors(from.scalar),
        };
        let stored_bits = from.scalar.storage().bits();
        if is_direct && matches!(primitive, Primitive::Integer(ShiftLeft | ShiftRight(_))) && stored_bits < 32 {
            // A scalar's amount counts modulo its stored width, and these lanes are wider than that.
            let amounts = inputs[1].iter().map(|&amount| code.mask(amount, u64::from(stored_bits - 1))).collect();
            return Some(self.zip(primitive, from.scalar, to.scalar, &[inputs[0].clone(), amounts]));
        }
        is_direct.then(|| self.zip(primitive, from.scalar, to.scalar, inputs))
    }

    /// Says whether it has translated the operation.
    pub(in crate::translate) fn wide_vector_operation(&mut self, operation: VectorDialectOperation) -> Result<bool> {
        let (ir, generic) = (self.ir, Operation::from(operation));
        let parts = match operation {
            VectorDialectOperation::Broadcast(_) => self.wide_broadcast(generic)?,
            VectorDialectOperation::CreateMask(_) => self.wide_prefix_mask(generic)?,
            VectorDialectOperation::MaskedLoad(_) | VectorDialectOperation::MaskedStore(_) => {
                self.wide_masked_access(generic)?
            }
            VectorDialectOperation::ExtractStridedSlice(slice) => self.wide_half(slice)?,
            VectorDialectOperation::Contract(_) => self.dot_products(generic)?,
            _ => None,
        };
        if let (Some(parts), Some(&result)) = (&parts, generic.results(ir).first()) {
            self.bind(result, parts);
        }
        Ok(parts.is_some())
    }

    fn wide_broadcast(&mut self, broadcast: Operation) -> Result<Option<Parts>> {
        let source = broadcast.operands(self.ir)[0];
        let layout = self.numbers(broadcast.results(self.ir)[0])?;
        if source.ty(self.ir).is_vector() || layout.lanes == 1 {
            return Ok(None);
        }
        Ok(Some(Parts::from_elem(self.code.wide_splat(layout, self.scalar(source)?), layout.part_count())))
    }

    /// The first or the second half of a row.
    fn wide_half(&mut self, slice: vector::ExtractStridedSliceOperation) -> Result<Option<Parts>> {
        let ir = self.ir;
        let [whole, half] = [self.numbers(slice.source(ir))?, self.numbers(slice.result(ir))?];
        let (&[offset], Some([_])) = (&slice.offsets(ir)[..], slice.source(ir).ty(ir).shape()) else { return Ok(None) };
        if !half.is_wide || whole.count != 2 * half.count || offset % half.count as i64 != 0 {
            return Ok(None);
        }
        let mut parts = self.parts(slice.source(ir))?;
        if whole.lanes > half.lanes {
            parts = parts.iter().flat_map(|&part| self.code.halves(part)).collect();
        }
        Ok(parts.chunks(half.part_count()).nth(usize::from(offset > 0)).map(Parts::from))
    }

    fn wide_prefix_mask(&mut self, operation: Operation) -> Result<Option<Parts>> {
        let code = self.code;
        let layout = self.numbers(operation.results(self.ir)[0])?;
        let (&[length], 2..) = (operation.operands(self.ir), layout.lanes) else { return Ok(None) };
        let length = self.scalar(length)?;
        let length = match code.constant_of(length) {
            Some(length) => code.bits(I32, length.clamp(0, layout.count as i64) as u64),
            None => code.ireduce(I32, code.smin(code.smax(length, code.word(0)), code.word(layout.count as i64))),
        };
        let integers = Numbers { scalar: Scalar::Integer(32), ..layout };
        let length = code.wide_splat(integers, length);
        let positions = code.numbers(integers, &(0..layout.count as u64).collect::<Vec<u64>>());
        Ok(Some(
            positions.into_iter().map(|positions| code.icmp(IntCC::SignedGreaterThan, length, positions)).collect(),
        ))
    }

    /// An access of one row whose enabled lanes are proven to be in range.
    fn wide_masked_access(&mut self, operation: Operation) -> Result<Option<Parts>> {
        let ir = self.ir;
        let [.., mask, values] = *operation.operands(ir) else { return Ok(None) };
        let place = self.place_of(operation)?;
        let is_proven = !place.start.is_empty() && (0..place.start.len()).all(|dimension| self.is_proven(dimension));
        if !is_proven {
            return Ok(None);
        }
        self.wide_access_at(self.address_in(&place, &place.start), mask, values, operation.results(ir).is_empty())
    }

    /// Stores the enabled lanes of `values`, or else loads those and takes the others from `values`.
    pub(in crate::translate) fn wide_access_at(
        &mut self,
        start: Reg,
        mask: Value,
        values: Value,
        is_store: bool,
    ) -> Result<Option<Parts>> {
        let code = self.code;
        let layout = self.numbers(values)?;
        let has_instruction = code.is_avx512() || layout.scalar.storage().bits() >= 32;
        if !has_instruction || !layout.is_wide || self.numbers(mask)?.lanes == 1 {
            return Ok(None);
        }
        let masks = code.masks_for(layout.register(), &self.loose_parts(mask)?);
        let stored_type = Code::stored_type(layout);
        let mut loaded = Parts::new();
        for ((position, mask), value) in (0..).zip(masks).zip(self.parts(values)?) {
            let address = code.plus(start, code.word(position * i64::from(stored_type.bytes())));
            if is_store {
                code.call_intrinsic(Intrinsic::MaskedStore, None, &[address, mask, code.to_stored(layout, value)]);
                continue;
            }
            let lanes = code.to_register(layout, code.intrinsic(Intrinsic::MaskedLoad, stored_type, &[address, mask]));
            loaded.push(if code.uniform_bits(value) == Some(0) { lanes } else { code.select(mask, lanes, value) });
        }
        Ok(Some(loaded))
    }

    /// A `vector.contract` that adds to each i32 lane the products of 32 bits' worth of narrow integers, which come
    /// straight from memory. Those are loaded anew, as they lie there.
    fn dot_products(&mut self, contraction: Operation) -> Result<Option<Parts>> {
        let (ir, code) = (self.ir, self.code);
        let &[shared, columns, sums] = contraction.operands(ir) else { return Ok(None) };
        let layout = self.numbers(sums)?;
        let factors = NarrowFactor::of(shared, contraction, ir).zip(NarrowFactor::of(columns, contraction, ir));
        let Some((left, right)) = factors.filter(|_| is_vector_times_matrix(contraction, ir)) else { return Ok(None) };
        let has_byte_products = code.wide.is_some_and(|wide| wide.has_byte_products);
        let depth = Numbers::of(shared.ty(ir))?.count;
        let intrinsic = match (depth, left.width, right.width, left.is_signed, right.is_signed) {
            (4, 8, 8, false, true) if has_byte_products => Intrinsic::DotBytes,
            (2, 16, 16, true, true) => Intrinsic::DotWords,
            _ => return Ok(None),
        };
        if layout.scalar != Scalar::Integer(32) || layout.lanes == 1 {
            return Ok(None);
        }
        let ty = layout.register();
        let (address, offset) = self.address_read_by(left.load)?;
        let shared = code.splat(ty, code.load(I32, address, offset));
        let (address, offset) = self.address_read_by(right.load)?;
        let offsets = (offset..).step_by(ty.bytes() as usize);
        let add_products =
            |(sum, offset)| code.intrinsic(intrinsic, ty, &[sum, shared, code.load(ty, address, offset)]);
        Ok(Some(self.parts(sums)?.into_iter().zip(offsets).map(add_products).collect()))
    }

    fn address_read_by(&mut self, load: Operation) -> Result<(Reg, i32)> {
        let place = self.place_of(load)?;
        Ok(self.code.element_address(&place.memref, &place.start, place.element))
    }

    /// A hint cannot fail, so its indices are not checked.
    pub(in crate::translate) fn prefetch(&mut self, prefetch: PrefetchOperation) -> Result<()> {
        if self.code.wide.is_some() {
            let place = self.place_of(*prefetch)?;
            let address = self.address_in(&place, &place.start);
            let is_near = prefetch.locality_hint(self.ir) == 3;
            self.code.call_intrinsic(Intrinsic::Prefetch { is_near }, None, &[address]);
        }
        Ok(())
    }
}

/// Whether it computes `sums[i] += shared[k] * columns[i][k]`.
fn is_vector_times_matrix(contraction: Operation, ir: &Arena) -> bool {
    let maps = contraction.attribute(ir, "indexing_maps").and_then(ArrayOf::<Map>::decode).unwrap_or_default();
    let expected = [AffineMap::projection(2, [1]), AffineMap::identity(2), AffineMap::projection(2, [0])];
    let kind = contraction.attribute(ir, "kind").and_then(CombiningKind::decode);
    maps.iter().map(|map| map.map()).eq(&expected) && kind.is_none_or(|kind| kind == CombiningKind::Add)
}

/// A vector that is one row of memory, extended.
struct NarrowFactor {
    load: Operation,
    width: u32,
    is_signed: bool,
}

impl NarrowFactor {
    /// Memory must still be the same at `user`.
    fn of(factor: Value, user: Operation, ir: &Arena) -> Option<Self> {
        let extension = factor.defining_operation(ir)?;
        let is_signed = extension.is::<ExtSIOperation>(ir);
        if !is_signed && !extension.is::<ExtUIOperation>(ir) {
            return None;
        }
        let narrow = extension.operands(ir)[0];
        let row = narrow.defined_by::<vector::ShapeCastOperation>(ir).map_or(narrow, |cast| cast.operands(ir)[0]);
        let load = *row
            .defined_by::<vector::LoadOperation>(ir)
            .filter(|_| row.ty(ir).shape().is_some_and(|it| it.len() == 1))?;
        let earlier = std::iter::successors(user.previous(ir), |operation| operation.previous(ir)).take(MOST_DISTANCE);
        let mut unchanged = earlier.take_while(|it| it.all_effects(ir, |_, (kind, _)| kind == EffectKind::Read));
        let width = narrow.ty(ir).element_type_or_self().bit_width()?;
        unchanged.any(|operation| operation == load).then_some(Self { load, width, is_signed })
    }
}
