//! `vector.transfer_read` and `vector.transfer_write`: whole rows where they are in bounds, and else lane by lane.

use cranelift_codegen::ir::condcodes::IntCC;
use marlstone_ir::{
    Operation, Result,
    definition::AttributeKind,
    ensure_supported,
    kinds::{ArrayOf, Bool},
};

use marlstone_lowering::lanes::{mask_position, transfer_axes};

use super::{Masking, indices, memory::Place, shape_of};
use crate::translate::{
    Translator,
    code::Reg,
    representation::{Numbers, Parts},
};

struct Transfer<'a> {
    place: Place,
    is_read: bool,
    shape: &'a [i64],
    /// For each dimension of the vector, that of the memref which it runs along. With none it is broadcast.
    axes: Vec<Option<usize>>,
    in_bounds: Vec<bool>,
    mask: Option<Parts>,
    /// What to write, or for a read the padding.
    lanes: Parts,
}

impl Transfer<'_> {
    fn mask_at(&self, index: &[i64]) -> Option<Reg> {
        Some(self.mask.as_ref()?[mask_position(&self.axes, self.shape, index)])
    }
}

impl Translator<'_, '_, '_> {
    pub(super) fn transfer(&mut self, operation: Operation, masking: Option<Masking>) -> Result<()> {
        let (ir, code, place) = (self.ir, self.code, self.place_of(operation)?);
        let result = operation.results(ir).first().copied();
        let vector = result.unwrap_or(operation.operands(ir)[0]);
        let axes = transfer_axes(operation, ir);
        let (whole, shape) = (self.numbers(vector)?, &shape_of(vector, ir)[..axes.len()]);
        let count = shape.iter().product::<i64>() as usize * place.element.count;
        ensure_supported!(
            whole.scalar == place.element.scalar && count == whole.count,
            "must move whole elements of one type on the CPU"
        );
        let lanes = match result {
            Some(_) => self.lanes(operation.values_of(ir, "padding")[0])?.into_iter().cycle().take(count).collect(),
            None => self.lanes(vector)?,
        };
        let mask = operation.values_of(ir, "mask").first().copied().or(masking.map(|it| it.mask));
        let mask = mask.map(|mask| self.lanes(mask)).transpose()?;
        let in_bounds = operation.attribute(ir, "in_bounds").and_then(ArrayOf::<Bool>::decode).unwrap_or_default();
        let transfer = Transfer { place, is_read: result.is_some(), shape, axes, in_bounds, mask, lanes };

        let has_rows = self.has_whole_rows(&transfer);
        let parts = match code.constant_of(has_rows) {
            Some(known) => self.move_lanes(&transfer, known != 0, whole),
            None => {
                let (arms, merge) = ([code.block(&[]), code.block(&[])], self.block_for(&[], operation.results(ir))?);
                code.branch(has_rows, (arms[0], &[]), (arms[1], &[]));
                for (arm, by_rows) in arms.into_iter().zip([true, false]) {
                    code.enter(arm);
                    code.jump(merge, &self.move_lanes(&transfer, by_rows, whole));
                }
                code.enter(merge).into()
            }
        };
        self.bind_all(operation.results(ir), &parts)
    }

    /// Whether each row is adjacent in memory, and either wholly in bounds or wholly out.
    fn has_whole_rows(&self, transfer: &Transfer) -> Reg {
        let (code, Transfer { place, axes, shape, .. }) = (self.code, transfer);
        let Some(along) =
            axes.last().copied().flatten().filter(|_| transfer.mask.is_none() && place.element.count == 1)
        else {
            return code.truth(false);
        };
        let is_adjacent = code.test(IntCC::Equal, place.memref.strides[along], code.word(1));
        if transfer.in_bounds.last() == Some(&true) {
            return is_adjacent;
        }
        let (first, size) = (place.start[along], place.memref.sizes[along]);
        let ends = [first, code.plus(first, code.word(shape[axes.len() - 1] - 1))];
        ends.into_iter().fold(is_adjacent, |all, end| code.both(all, code.test(IntCC::UnsignedLessThan, end, size)))
    }

    /// Gives the registers that a read yields.
    fn move_lanes(&mut self, transfer: &Transfer, by_rows: bool, whole: Numbers) -> Parts {
        let (code, Transfer { place, axes, .. }) = (self.code, transfer);
        let (shape, unit) = match transfer.shape.split_last().filter(|_| by_rows) {
            Some((&length, rows)) => (rows, Numbers::row(whole.scalar, length as usize, code.wide)),
            None => (transfer.shape, place.element),
        };
        let (mut lanes, spare) = (transfer.lanes.clone(), code.stack_room(unit.bytes()));
        for (index, lanes) in indices(shape).zip(lanes.chunks_mut(unit.count)) {
            let (mut at, mut is_enabled) =
                (place.start.clone(), transfer.mask_at(&index).unwrap_or_else(|| code.truth(true)));
            for (axis, &step) in index.iter().enumerate() {
                let Some(along) = axes[axis] else { continue };
                at[along] = code.plus(at[along], code.word(step));
                if transfer.in_bounds.get(axis) != Some(&true) {
                    is_enabled =
                        code.both(is_enabled, code.test(IntCC::UnsignedLessThan, at[along], place.memref.sizes[along]));
                }
            }
            let address = self.address_in(place, &at);
            self.require_near(place, &at, is_enabled);
            self.require_allocated(&place.memref, address, unit.bytes(), is_enabled);
            self.access_if(is_enabled, transfer.is_read, (unit, address, spare), lanes);
        }
        if transfer.is_read { code.pack(whole, &lanes) } else { Parts::new() }
    }
}
