//! Operations that only move lanes.

use cranelift_codegen::ir::condcodes::IntCC;
use marlstone_ir::{DYNAMIC, Operation, Result, Value};
use marlstone_lowering::lanes::rearranged;
use marlstone_vector::VectorDialectOperation;

use super::{integers, shape_of};
use crate::translate::{Translator, code::Reg, dispatch::unsupported, representation::Parts};

impl Translator<'_, '_, '_> {
    /// The lanes of the first result. A second one is bound here.
    pub(super) fn rearrange(&mut self, operation: VectorDialectOperation) -> Result<Parts> {
        use VectorDialectOperation::*;
        let (ir, generic) = (self.ir, Operation::from(operation));
        let (operands, Some(&result)) = (generic.operands(ir), generic.results(ir).first()) else {
            return Err(unsupported());
        };
        let Some(&first) = operands.first() else { return Err(unsupported()) };
        let (source, from, to) = (self.lanes(first)?, shape_of(first, ir), shape_of(result, ir));
        let list = |name| integers(generic, ir, name);
        Ok(match operation {
            Extract(_) => {
                let (place, length) = self.place(&list("static_position"), &operands[1..], from)?;
                let mut part = Parts::from(&source[..length]);
                for (candidate, number) in source.chunks(length).zip(0..).skip(1) {
                    self.blend(place, number, candidate, &mut part);
                }
                part
            }
            Insert(_) => {
                let (place, length) = self.place(&list("static_position"), &operands[2..], to)?;
                let mut whole = self.lanes(operands[1])?;
                whole.chunks_mut(length).zip(0..).for_each(|(part, number)| self.blend(place, number, &source, part));
                whole
            }
            _ => {
                let mut lanes = vec![source.to_vec()];
                for &other in &operands[1..] {
                    lanes.push(self.lanes(other)?.to_vec());
                }
                let mut results = rearranged(operation, &lanes, ir).ok_or_else(unsupported)?;
                if let Some(second) = results.get(1) {
                    self.bind_lanes(generic.results(ir)[1], second)?;
                }
                results.swap_remove(0).into()
            }
        })
    }

    /// Which of a vector's equal parts a position names, and how many lanes a part has.
    fn place(&mut self, position: &[i64], dynamic: &[Value], shape: &[i64]) -> Result<(Reg, usize)> {
        let (code, mut dynamic) = (self.code, self.all_parts(dynamic)?.into_iter());
        let index = |&index: &i64| if index == DYNAMIC { dynamic.next() } else { Some(code.word(index)) };
        let place = position.iter().filter_map(index).zip(shape);
        let place =
            place.fold(code.word(0), |place, (index, &size)| code.plus(code.times(place, code.word(size)), index));
        Ok((place, shape[position.len()..].iter().product::<i64>() as usize))
    }

    /// Overwrites `lanes` if `place` is `number`. A place out of range gives poison, for which the old lanes do.
    fn blend(&self, place: Reg, number: i64, replacement: &[Reg], lanes: &mut [Reg]) {
        let is_here = match self.code.constant_of(place) {
            Some(place) if place != number => return,
            _ => self.code.test(IntCC::Equal, place, self.code.word(number)),
        };
        lanes.iter_mut().zip(replacement).for_each(|(lane, &new)| *lane = self.code.select(is_here, new, *lane));
    }
}
