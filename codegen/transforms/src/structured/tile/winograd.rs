//! Tiles of the three Winograd transforms. The loops are the dimensions of the filter, or of the tensor of blocks.

use marlstone_ir::definition::AttributeKind;
use marlstone_ir::{Arena, Operation, Value};
use marlstone_linalg::WinogradSize;
use marlstone_lowering::Emitter;
use marlstone_support::Interval;
use marlstone_support::Mixed::Static;

use super::Tiled;
use crate::build;
use crate::indices::{self, apply_unfolded, d};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::structured) enum Winograd {
    Filter,
    Input,
    Output,
}

impl Winograd {
    pub fn of(operation: Operation, ir: &Arena) -> Option<Self> {
        match operation.name(ir) {
            "linalg.winograd_filter_transform" => Some(Self::Filter),
            "linalg.winograd_input_transform" => Some(Self::Input),
            "linalg.winograd_output_transform" => Some(Self::Output),
            _ => None,
        }
    }

    /// The operand whose dimensions are the loops.
    pub fn indexed_operand(self) -> usize {
        usize::from(self == Self::Input)
    }

    /// The two loops inside a block or a filter cannot be cut.
    pub fn can_cut(self, axis: usize) -> bool {
        if self == Self::Filter { axis == 0 || axis == 3 } else { axis >= 2 }
    }

    /// The part of the image that some blocks cover. Blocks of the input overlap by the filter's size less one.
    fn image_part(self, e: &mut Emitter, operation: Operation, tile: &[Interval]) -> Vec<Interval> {
        let size = operation.attribute(e, "fmr").and_then(WinogradSize::decode);
        let (outputs, taps) = size.expect("the operation verifies").outputs_and_taps();
        let overlap = if self == Self::Input { taps - 1 } else { 0 };
        let block = build::shape(operation.operands(e)[self.indexed_operand()], e);
        let offsets = [0, 1]
            .map(|axis| apply_unfolded(e, d(0) * if block[axis] == 1 { 1 } else { outputs }, tile[2 + axis].offset));
        let sizes = [0, 1].map(|axis| apply_unfolded(e, d(0) * outputs + overlap, tile[2 + axis].size));
        let [rows, columns] = [0, 1].map(|axis| Interval {
            offset: offsets[axis],
            size: if block[axis] == 1 { Static(1) } else { sizes[axis] },
        });
        vec![tile[4], rows, columns, tile[5]]
    }

    pub fn written(self, e: &mut Emitter, operation: Operation, tile: &[Interval]) -> Vec<Interval> {
        match self {
            Self::Filter => {
                let output = operation.operands(e)[1];
                [build::from_zero(&indices::sizes(e, output)[..2]), vec![tile[3], tile[0]]].concat()
            }
            Self::Input => tile.to_vec(),
            Self::Output => self.image_part(e, operation, tile),
        }
    }

    pub(super) fn tile(self, e: &mut Emitter, operation: Operation, operands: &[Value], tile: &[Interval]) -> Tiled {
        let read = if self == Self::Input { self.image_part(e, operation, tile) } else { tile.to_vec() };
        let source = build::slice(e, operands[0], &read);
        let written = self.written(e, operation, tile);
        let slices = vec![source, build::slice(e, operands[1], &written)];
        let (copy, ty) = (build::copy_onto(e, operation, &slices), slices[1].ty(e));
        build::result(copy, e).set_type(e, ty);
        Tiled::of(copy, slices, e)
    }
}
