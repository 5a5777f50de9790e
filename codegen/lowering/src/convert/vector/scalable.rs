//! LLVM has no type for a vector with a scalable number of rows. Where one is transposed only to be written, a loop can
//! gather each row from the columns.

use marlstone_ir::{
    Arena, Create, DYNAMIC, Operation, Value, VectorType,
    definition::AttributeKind,
    kinds::{ArrayOf, Bool},
    rewrite::require,
};
use marlstone_support::{Mixed, editing::interned};
use marlstone_vector as vector;

use super::{MAX_ROWS, row_of};
use crate::{Emitter, lanes::transfer_axes, tidy::erase_if_unused};

/// Rewrites the `vector.transfer_write` of a `vector<[M]xN>` that is a transpose and in bounds.
pub(super) fn write_transposed(write: Operation, ir: &mut Arena) -> Option<()> {
    require(write.is::<vector::TransferWriteOperation>(ir))?;
    let &[transposed, base, row_start, column_start, ref mask @ ..] = write.operands(ir) else { return None };
    let transpose = transposed.defined_by::<vector::TransposeOperation>(ir)?;
    let ty = transposed.ty(ir).cast::<VectorType>()?;
    let &[least_rows, width] = ty.shape() else { return None };
    require(ty.scalable_dimensions() == [true, false] && transpose.permutation(ir) == [1, 0] && width <= MAX_ROWS)?;
    require(base.ty(ir).shape()?.len() == 2 && transfer_axes(write, ir) == [Some(0), Some(1)])?;
    let in_bounds = ArrayOf::<Bool>::decode(write.attribute(ir, "in_bounds")?)?.to_vec();
    require(in_bounds[0])?;
    let mask_maker = mask.first().and_then(|mask| mask.defining_operation(ir));
    let mask_sizes = if mask.is_empty() { None } else { Some(sizes_of_mask(mask_maker?, ir)?) };

    let e = &mut Emitter::before(ir, write);
    let (source, element) = (transpose.vector(e), ty.element_type());
    let columns: Vec<Value> = (0..width).map(|column| row_of(e, source, column)).collect();
    let scale = e.yielding::<vector::VectorScaleOperation>(&[], marlstone_ir::Type::index(e.context()));
    let mut rows = e.multiply(Mixed::Dynamic(scale), Mixed::Static(least_rows));
    let mut row_mask = None;
    if let Some([mask_rows, mask_width]) = mask_sizes {
        // A constant mask has either no row of a scalable dimension, or all.
        if !matches!(mask_rows, Mixed::Static(1..)) {
            rows = e.combine::<marlstone_arith::MinSIOperation>(rows, mask_rows, |one, other| Some(one.min(other)));
        }
        let (length, flags) = (e.value(mask_width), VectorType::new(&[width], marlstone_ir::Type::i1(e.context())));
        row_mask = Some(e.yielding::<vector::CreateMaskOperation>(&[length], flags));
    }
    let mut state = write.to_state(e);
    let map = marlstone_ir::AffineMap::projection(2, [1]);
    state.set_attribute("permutation_map", marlstone_ir::AffineMapAttribute::new(e.context(), map));
    state.set_attribute("in_bounds", ArrayOf::<Bool>::encode(e.context(), in_bounds[1..].to_vec()));
    let tensors = Vec::from_iter(Some(base).filter(|base| base.ty(e).is_tensor()));
    let results = e.for_loop([Mixed::Static(0), rows, Mixed::Static(1)], &tensors, |e, row, tensors| {
        let mut lanes = Vec::new();
        for &column in &columns {
            let extract = vector::ExtractOperation::builder(e.location).source(column);
            let position = interned(e, &[DYNAMIC]);
            lanes.push(extract.dynamic_position(&[row]).static_position(position).build(e).result(e));
        }
        let gathered = e.yielding::<vector::FromElementsOperation>(&lanes, VectorType::new(&[width], element));
        let index = e.apply::<marlstone_arith::AddIOperation>(&[row_start, row]);
        let operands = [gathered, tensors.first().copied().unwrap_or(base), index, column_start];
        for (place, operand) in state.operands_mut().iter_mut().zip(operands.into_iter().chain(row_mask)) {
            *place = operand;
        }
        e.create(&state).results(e).to_vec()
    });
    write.replace_with(ir, &results);
    for spent in [Some(*transpose), mask_maker].into_iter().flatten() {
        erase_if_unused(spent, ir);
    }
    Some(())
}

/// The rows and columns that a mask has set, if it is a box at the origin.
fn sizes_of_mask(maker: Operation, ir: &Arena) -> Option<[Mixed; 2]> {
    if let Some(constant) = maker.cast::<vector::ConstantMaskOperation>(ir) {
        return Some([0, 1].map(|axis| Mixed::Static(constant.mask_dim_sizes(ir)[axis])));
    }
    require(maker.is::<vector::CreateMaskOperation>(ir))?;
    Some([0, 1].map(|axis| Mixed::Dynamic(maker.operands(ir)[axis])))
}
