//! Moving vectors to and from memory.
//!
//! A vector may leave its row, and its indices their dimensions, so it is its address that is checked, against the
//! allocation. The indices are bounded first, since otherwise a huge one could wrap around to an address that passes.

use cranelift_codegen::ir::{InstBuilder, condcodes::IntCC};
use marlstone_ir::{Operation, Result, bail, bail_unsupported};
use marlstone_vector::VectorDialectOperation;

use super::{Masking, indices, shape_of};
use crate::translate::{
    Translator,
    code::Reg,
    representation::{Numbers, Parts, Scalar},
    views::MemRef,
};

/// No memory is this many bytes long, and a sum of such distances does not wrap an address.
const NEAR_BYTES: i64 = 1 << 52;

/// The memref that an operation accesses, and where.
pub(in crate::translate) struct Place {
    pub(in crate::translate) memref: MemRef,
    pub(in crate::translate) start: Vec<Reg>,
    pub(in crate::translate) element: Numbers,
}

impl Translator<'_, '_, '_> {
    /// All these operations have a memref field and then its indices.
    pub(in crate::translate) fn place_of(&mut self, operation: Operation) -> Result<Place> {
        let ir = self.ir;
        let is_memref =
            |&field: &usize| operation.operand_field(ir, field).first().is_some_and(|it| it.ty(ir).is_memref());
        let Some(field) = (0..2).find(is_memref) else { bail_unsupported!("needs a ranked memref") };
        let memref = operation.operand_field(ir, field)[0];
        let (start, element) = (
            self.all_parts(operation.operand_field(ir, field + 1))?,
            Numbers::in_registers(memref.ty(ir).element_type_or_self(), self.code.wide)?,
        );
        Ok(Place { memref: self.memref(memref)?, start, element })
    }

    /// Checks that no index of an access leads so far that its address could wrap.
    pub(super) fn require_near(&mut self, place: &Place, indices: &[Reg], is_enabled: Reg) {
        for (&index, &stride) in indices.iter().zip(&place.memref.strides) {
            self.require_short_step(index, stride, place.element, is_enabled);
        }
    }

    fn require_short_step(&mut self, index: Reg, stride: Reg, element: Numbers, is_enabled: Reg) {
        let code = self.code;
        let most_elements = NEAR_BYTES / element.bytes() as i64;
        let exceeds = |word: Reg, limit: i64| {
            code.test(IntCC::UnsignedGreaterThan, code.plus(word, code.word(limit)), code.word(2 * limit))
        };
        let is_far = match code.constant_of(stride) {
            Some(0) => return,
            Some(stride) => exceeds(index, (most_elements / stride).abs()),
            None if code.constant_of(index) == Some(0) => return,
            None => {
                let (elements, overflows) = code.builder().ins().smul_overflow(index, stride);
                code.either(overflows, exceeds(elements, most_elements))
            }
        };
        self.require(
            code.not(code.both(is_enabled, is_far)),
            "has the index {0}, which leaves its allocation",
            &[index],
        );
    }

    pub(super) fn require_allocated(&mut self, memref: &MemRef, address: Reg, bytes: usize, is_enabled: Reg) {
        let code = self.code;
        let (start, bytes) = (code.isub(address, memref.base), code.word(bytes as i64));
        let end = code.plus(start, bytes);
        let fits = code.both(
            code.test(IntCC::UnsignedLessThan, start, memref.length),
            code.test(IntCC::UnsignedLessThanOrEqual, end, memref.length),
        );
        self.require(
            code.not(code.both(is_enabled, code.not(fits))),
            "reaches byte {0} of an allocation of {1}",
            &[end, memref.length],
        );
    }

    /// The indices of a lane that lies `steps` further along the last dimensions.
    fn stepped(&self, start: &[Reg], steps: &[i64]) -> Vec<Reg> {
        let mut indices = start.to_vec();
        indices
            .iter_mut()
            .rev()
            .zip(steps.iter().rev())
            .for_each(|(index, &step)| *index = self.code.plus(*index, self.code.word(step)));
        indices
    }

    /// `vector.load` and `vector.store`, a row at a time.
    pub(super) fn contiguous_access(&mut self, operation: Operation) -> Result<()> {
        let (ir, code, place) = (self.ir, self.code, self.place_of(operation)?);
        let (is_load, vector) =
            operation.results(ir).first().map_or_else(|| (false, operation.operands(ir)[0]), |&it| (true, it));
        let (shape, whole) = (shape_of(vector, ir), self.numbers(vector)?);
        let rows = if place.element.count > 1 { &[] } else { &shape[..shape.len().saturating_sub(1)] };
        let count = whole.count / rows.iter().product::<i64>() as usize;
        let row = if count.is_multiple_of(whole.lanes) {
            Numbers { count, ..whole }
        } else {
            Numbers { count, lanes: 1, is_wide: false, ..whole }
        };
        let mut registers = match (is_load, row.lanes == whole.lanes) {
            (true, _) => Parts::new(),
            (false, true) => self.parts(vector)?,
            (false, false) => self.lanes(vector)?,
        };
        for (number, index) in indices(rows).enumerate() {
            let indices = self.stepped(&place.start, &[&index[..], &[0]].concat());
            let (address, displacement) = code.element_address(&place.memref, &indices, place.element);
            if indices.is_empty() || !(0..indices.len()).all(|dimension| self.is_proven(dimension)) {
                self.require_near(&place, &indices, code.truth(true));
                self.require_allocated(
                    &place.memref,
                    code.plus(address, code.word(displacement.into())),
                    row.bytes(),
                    code.truth(true),
                );
            }
            match is_load {
                true => registers.extend(code.load_numbers(row, address, displacement)),
                false => code.store_numbers(
                    row,
                    &registers[number * row.part_count()..][..row.part_count()],
                    address,
                    displacement,
                ),
            }
        }
        match (is_load, row.lanes == whole.lanes) {
            (true, true) => self.bind(vector, &registers),
            (true, false) => self.bind_lanes(vector, &registers)?,
            (false, _) => {}
        }
        Ok(())
    }

    /// Loads or stores one element if it is enabled. A disabled one goes to `spare` room instead, which needs no branch.
    /// `lanes` is what to store or, for a load, what a disabled element gives; a load overwrites it.
    pub(in crate::translate) fn access_if(
        &self,
        is_enabled: Reg,
        is_load: bool,
        (element, address, spare): (Numbers, Reg, Reg),
        lanes: &mut [Reg],
    ) {
        let code = self.code;
        let address = code.select(is_enabled, address, spare);
        if is_load {
            let loaded = code.unpack(element.scalar, &code.load_numbers(element, address, 0));
            lanes.iter_mut().zip(loaded).for_each(|(lane, loaded)| *lane = code.select(is_enabled, loaded, *lane));
        } else {
            code.store_numbers(element, &code.pack(element, lanes), address, 0);
        }
    }

    pub(in crate::translate) fn address_in(&self, place: &Place, indices: &[Reg]) -> Reg {
        let (address, displacement) = self.code.element_address(&place.memref, indices, place.element);
        self.code.plus(address, self.code.word(displacement.into()))
    }

    /// The masked, expanding and gathering loads, and their stores. Each ends in a mask and a vector of values.
    pub(super) fn masked_access(&mut self, operation: VectorDialectOperation, masking: Option<Masking>) -> Result<()> {
        use VectorDialectOperation::*;
        let (ir, code, generic) = (self.ir, self.code, Operation::from(operation));
        let (place, result) = (self.place_of(generic)?, generic.results(ir).first());
        let [.., offsets, mask, values] = *generic.operands(ir) else { bail!("lacks its mask") };
        let (mut lanes, mask) = (self.lanes(values)?, self.lanes(mask)?);
        let outer_mask = self.mask_lanes(masking.map(|it| it.mask), lanes.len())?;
        let offsets = match operation {
            Gather(_) | Scatter(_) => Some((Numbers::of(offsets.ty(ir))?.scalar, self.lanes(offsets)?)),
            _ => None,
        };
        let (spare, size, mut taken) =
            (code.stack_room(place.element.bytes()), code.word(place.element.bytes() as i64), code.word(0));
        for (number, index) in indices(shape_of(values, ir)).enumerate() {
            let is_enabled = code.both(mask[number], outer_mask[number]);
            let (indices, beyond) = match (&offsets, operation) {
                (Some((scalar, offsets)), _) => {
                    let offset = code.convert(*scalar, Scalar::Integer(64), offsets[number], true);
                    if scalar.width() > 32 {
                        self.require_short_step(offset, code.word(1), place.element, is_enabled);
                    }
                    (place.start.clone(), offset)
                }
                (_, ExpandLoad(_) | CompressStore(_)) => (place.start.clone(), taken),
                _ => (self.stepped(&place.start, &index), code.word(0)),
            };
            self.require_near(&place, &indices, is_enabled);
            let address = code.plus(self.address_in(&place, &indices), code.times(beyond, size));
            taken = code.plus(taken, code.convert(Scalar::Integer(1), Scalar::Integer(64), is_enabled, false));
            self.require_allocated(&place.memref, address, place.element.bytes(), is_enabled);
            self.access_if(is_enabled, result.is_some(), (place.element, address, spare), &mut lanes[number..=number]);
        }
        result.map_or(Ok(()), |&result| self.bind_lanes(result, &lanes))
    }
}
