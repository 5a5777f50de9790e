//! Operations that only move lanes.

use cranelift_codegen::ir::condcodes::IntCC;
use marlstone_ir::{DYNAMIC, Operation, Result, Value};
use marlstone_vector::VectorDialectOperation;

use super::{indices, integers, position, shape_of};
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
        let pick = |index_of: &dyn Fn(&[i64]) -> Vec<i64>| {
            indices(to).map(|index| source[position(from, index_of(&index))]).collect()
        };
        let list = |name| integers(generic, ir, name);
        Ok(match operation {
            Broadcast(_) => pick(&|index| {
                index[to.len() - from.len()..].iter().zip(from).map(|(index, size)| index % size).collect()
            }),
            Transpose(_) => {
                let order = list("permutation");
                pick(&|index| {
                    (0..)
                        .take(to.len())
                        .flat_map(|axis| order.iter().position(|&it| it == axis))
                        .map(|it| index[it])
                        .collect()
                })
            }
            ExtractStridedSlice(_) => {
                let offsets = list("offsets");
                pick(&|index| {
                    index.iter().enumerate().map(|(axis, index)| index + offsets.get(axis).unwrap_or(&0)).collect()
                })
            }
            InsertStridedSlice(_) => {
                let (mut whole, offsets) = (self.lanes(operands[1])?, list("offsets"));
                for (index, &lane) in indices(from).zip(&source) {
                    let padded = std::iter::repeat_n(0, to.len() - from.len()).chain(index);
                    whole[position(to, padded.zip(&offsets).map(|(index, offset)| index + offset))] = lane;
                }
                whole
            }
            Shuffle(_) => {
                let (both, row) =
                    ([source, self.lanes(operands[1])?].concat(), to[1..].iter().product::<i64>() as usize);
                // A negative entry asks for poison, which any row is.
                list("mask")
                    .into_iter()
                    .flat_map(|entry| &both[entry.max(0) as usize * row..][..row])
                    .copied()
                    .collect()
            }
            Interleave(_) => source.iter().zip(self.lanes(operands[1])?).flat_map(|(&even, odd)| [even, odd]).collect(),
            Deinterleave(_) => {
                self.bind_lanes(generic.results(ir)[1], &source.iter().copied().skip(1).step_by(2).collect::<Parts>())?;
                source.iter().copied().step_by(2).collect()
            }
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
            _ => return Err(unsupported()),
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
