//! Transfers of any kind as transfers of plain rows.

mod scalable;

use marlstone_arith::IntegerPredicate;
use marlstone_ir::{
    AffineMapAttribute, Arena, Create, InsertionPoint, MemRefType, Operation, Result, Value, VectorType,
    definition::AttributeKind,
    kinds::{ArrayOf, Bool},
    pass::{Transform, TypedOption},
};
use marlstone_support::Mixed;
use marlstone_vector as vector;

use super::scalarize::scalarize_where;
use crate::{
    Emitter,
    build::collect,
    lanes::{shape_of, transfer_axes},
};

/// `convert-vector-to-scf`: unrolls each `vector.transfer_read` and `vector.transfer_write` into transfers of rows, with an
/// `scf.if` around each that may be out of bounds. A row that does not lie along memory goes element by element.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct VectorToScf {
    /// Transfers of so many dimensions stay.
    pub target_rank: u32,
    /// Whether transfers on tensors are unrolled too.
    pub lower_tensors: bool,
    full_unroll: bool,
    lower_scalable: bool,
}

impl Default for VectorToScf {
    fn default() -> Self {
        Self { target_rank: 1, lower_tensors: false, full_unroll: false, lower_scalable: false }
    }
}

impl Transform for VectorToScf {
    const NAME: &str = "convert-vector-to-scf";
    const SUMMARY: &str = "Rewrite vector transfers of several dimensions as transfers of rows";
    const IS_LOCAL: bool = true;
    const OPTIONS: &[TypedOption<Self>] = &[
        TypedOption::new("full-unroll", "Spell out every row, where many would get a loop", |it| &mut it.full_unroll),
        TypedOption::new("lower-scalable", "Write a transposed scalable vector in a loop over its rows", |it| {
            &mut it.lower_scalable
        }),
        TypedOption::new("lower-tensors", "Rewrite transfers on tensors too", |it| &mut it.lower_tensors),
        TypedOption::new("target-rank", "The rank of the transfers that stay", |it| &mut it.target_rank),
    ];

    fn run(&self, root: Operation, ir: &mut Arena) -> Result<()> {
        for transfer in collect(root, ir, |it| Some(it).filter(|&it| is_transfer(it, ir))) {
            let is_masked = transfer.parent_operation(ir).is_some_and(|parent| parent.is::<vector::MaskOperation>(ir));
            if !is_masked && (self.lower_tensors || transfer.values_of(ir, "base")[0].ty(ir).is_memref()) {
                let is_done = self.lower_scalable && scalable::write_transposed(transfer, ir).is_some();
                if !is_done {
                    self.peel(transfer, ir);
                }
            }
        }
        if self.target_rank == 1 {
            scalarize_where(root, ir, |it, ir| is_transfer(it, ir) && !is_row_transfer(it, ir));
        }
        Ok(())
    }
}

/// Without `full-unroll`, more rows than this get a loop.
const MOST_UNROLLED_ROWS: i64 = 16;

impl VectorToScf {
    /// Takes off the first dimension, and then those of the transfers that it makes.
    fn peel(&self, transfer: Operation, ir: &mut Arena) -> Option<()> {
        let rows = Rows::of(transfer, ir).filter(|rows| rows.ty.rank() > self.target_rank as usize)?;
        let may_loop = !self.full_unroll && rows.mask.is_none() && rows.base.ty(ir).is_memref();
        let parts =
            if may_loop && rows.ty.shape()[0] > MOST_UNROLLED_ROWS { rows.in_loop(ir) } else { rows.unrolled(ir) };
        parts.into_iter().for_each(|part| _ = self.peel(part, ir));
        Some(())
    }
}

fn is_transfer(operation: Operation, ir: &Arena) -> bool {
    operation.is::<vector::TransferReadOperation>(ir) || operation.is::<vector::TransferWriteOperation>(ir)
}

fn vector_of(transfer: Operation, ir: &Arena) -> Value {
    if transfer.is::<vector::TransferReadOperation>(ir) { transfer.results(ir)[0] } else { transfer.operands(ir)[0] }
}

/// Whether a transfer moves one run of a memref's elements, or one element that is a vector.
pub(crate) fn is_row_transfer(transfer: Operation, ir: &Arena) -> bool {
    let Some(memory) = transfer.values_of(ir, "base")[0].ty(ir).cast::<MemRefType>() else { return false };
    let is_dense = memory.strides_and_offset().is_some_and(|(strides, _)| strides.last() == Some(&1));
    let is_plain = shape_of(vector_of(transfer, ir), ir).len() == 1 && !memory.element_type().is_bool();
    match transfer_axes(transfer, ir)[..] {
        [] => true,
        [Some(axis)] => axis + 1 == memory.rank() && is_dense && is_plain && !memory.element_type().is_vector(),
        _ => false,
    }
}

/// `lower-vector-mask`
pub(crate) fn lower_masks(root: Operation, ir: &mut Arena) {
    for wrapper in collect(root, ir, |it| it.cast::<vector::MaskOperation>(ir)) {
        let Some(inner) = wrapper.regions(ir)[0].operations(ir).next() else { continue };
        if inner.is::<vector::YieldOperation>(ir) && wrapper.passthru(ir).is_none() {
            let yielded = inner.operands(ir).to_vec();
            wrapper.replace_with(ir, &yielded);
            continue;
        }
        let is_gather = inner.is::<vector::GatherOperation>(ir);
        // A transfer has one number for the lanes that are off.
        if !is_gather && (!is_transfer(inner, ir) || wrapper.passthru(ir).is_some()) {
            continue;
        }
        inner.move_to(ir, InsertionPoint::Before(*wrapper));
        let e = &mut Emitter::before(ir, inner);
        let (outer, others) = (wrapper.mask(e), wrapper.passthru(e));
        let own = inner.values_of(e, "mask").first().copied();
        let mask = own.map_or(outer, |own| e.apply::<marlstone_arith::AndIOperation>(&[own, outer]));
        let others = others.map(|others| e.select(outer, inner.values_of(e, "pass_thru")[0], others));
        for (name, value) in [("mask", Some(mask)), ("pass_thru", others)] {
            let field = inner.definition(e).operands.iter().position(|field| field.name == name);
            field.zip(value).into_iter().for_each(|(field, value)| inner.set_operand_field(e, field, &[value]));
        }
        let results = inner.results(ir).to_vec();
        wrapper.replace_with(ir, &results);
    }
}

/// A vector with more rows or dimensions is left as it is.
const MAX_ROWS: i64 = 1 << 16;
const MAX_RANK: usize = 32;

/// How many rows a vector has, if they are few enough to spell out.
pub(crate) fn rows_to_unroll(shape: &[i64]) -> Option<i64> {
    let (_, outer) = shape.split_last().filter(|_| shape.len() <= MAX_RANK)?;
    outer.iter().try_fold(1_i64, |rows, &size| rows.checked_mul(size)).filter(|&rows| rows <= MAX_ROWS)
}

/// A transfer, as the transfers along its first dimension.
struct Rows<'c> {
    transfer: Operation,
    is_read: bool,
    base: Value,
    mask: Option<Value>,
    ty: VectorType<'c>,
    /// The dimension of the memory that the rows follow each other in. With none, all rows are the same.
    axis: Option<usize>,
    in_bounds: Vec<bool>,
}

impl<'c> Rows<'c> {
    fn of(transfer: Operation, ir: &Arena<'c>) -> Option<Self> {
        let ty = vector_of(transfer, ir).ty(ir).cast::<VectorType>()?;
        let axes = transfer_axes(transfer, ir);
        let (axis, mask) = (*axes.first()?, transfer.values_of(ir, "mask").first().copied());
        // A mask has the memory's order of dimensions, so it splits only along the first of those.
        let leads_mask = axis.is_none_or(|axis| axes.iter().flatten().all(|&other| other >= axis));
        let mask_splits = mask.is_none_or(|mask| leads_mask && (axis.is_none() || shape_of(mask, ir).len() > 1));
        if ty.rank() < 2 || ty.rank() != axes.len() || ty.is_scalable() || !mask_splits {
            return None;
        }
        rows_to_unroll(ty.shape())?;
        let in_bounds = ArrayOf::<Bool>::decode(transfer.attribute(ir, "in_bounds")?)?.to_vec();
        let is_read = transfer.is::<vector::TransferReadOperation>(ir);
        Some(Self { transfer, is_read, base: transfer.values_of(ir, "base")[0], mask, ty, axis, in_bounds })
    }

    fn row_type(&self) -> VectorType<'c> {
        VectorType::new(&self.ty.shape()[1..], self.ty.element_type())
    }

    /// Transfers one row if it is in bounds. `value` is the row to write, or what a read gives otherwise. Gives the new
    /// transfer, and the row that was read or the tensor that was written.
    fn transfer_row(
        &self,
        e: &mut Emitter<'_, 'c>,
        row: Mixed,
        value: Value,
        base: Value,
    ) -> (Operation, Option<Value>) {
        let mut state = self.transfer.to_state(e);
        let map = self.transfer.attribute(e, "permutation_map").and_then(|it| it.cast::<AffineMapAttribute>());
        let map = map.expect("a transfer has a map").map();
        let inner_map = AffineMapAttribute::new(e.context(), map.with_results(map.results()[1..].to_vec()));
        state.set_attribute("permutation_map", inner_map);
        state.set_attribute("in_bounds", ArrayOf::<Bool>::encode(e.context(), self.in_bounds[1..].to_vec()));
        let mut is_inside = None;
        if let Some(axis) = self.axis {
            let index = &mut state.operands_mut()[usize::from(!self.is_read) + 1 + axis];
            let moved = e.add(Mixed::Dynamic(*index), row);
            *index = e.value(moved);
            if !self.in_bounds[0] {
                let size = e.size(self.base, axis);
                let size = e.value(size);
                is_inside = Some(e.compare(IntegerPredicate::SignedLess, *index, size));
            }
            if let (Some(mask), Some(place), Mixed::Static(row)) = (self.mask, state.operands_mut().last_mut(), row) {
                *place = row_of(e, mask, row);
            }
        }
        if self.is_read {
            state.set_result_types(&[*self.row_type()]);
        } else {
            state.operands_mut()[..2].copy_from_slice(&[value, base]);
        }
        let otherwise = if self.is_read { Some(value) } else { Some(base).filter(|base| base.ty(e).is_tensor()) };
        let types: Vec<_> = otherwise.iter().map(|value| value.ty(e)).collect();
        let mut part = None;
        let mut emit = as_arm(|e, holds| match holds {
            true => part.insert(e.create(&state)).results(e).to_vec(),
            false => Vec::from_iter(otherwise),
        });
        let results = match is_inside {
            Some(condition) => e.choose(condition, &types, emit),
            None => emit(e, true),
        };
        (part.expect("one arm transfers"), results.first().copied())
    }

    fn padding(&self, e: &mut Emitter<'_, 'c>, ty: VectorType<'c>) -> Value {
        e.yielding::<vector::BroadcastOperation>(&[self.transfer.values_of(e, "padding")[0]], ty)
    }

    /// Gives the new transfers.
    fn unrolled(&self, ir: &mut Arena<'c>) -> Vec<Operation> {
        let e = &mut Emitter::before(ir, self.transfer);
        let padding = self.is_read.then(|| self.padding(e, self.row_type()));
        // What each row adds to: the vector being read, or the tensor being written.
        let mut whole = if self.is_read { self.padding(e, self.ty) } else { self.base };
        let mut parts = Vec::new();
        for row in 0..self.ty.shape()[0] {
            let value = padding.unwrap_or_else(|| row_of(e, vector_of(self.transfer, e), row));
            let (part, result) = self.transfer_row(e, Mixed::Static(row), value, whole);
            parts.push(part);
            whole = match result {
                Some(read) if self.is_read => {
                    let insert = vector::InsertOperation::builder(e.location).value_to_store(read).dest(whole);
                    insert.static_position(position(e, row)).build(e).result(e)
                }
                written => written.unwrap_or(whole),
            };
        }
        let count = self.transfer.results(ir).len();
        self.transfer.replace_with(ir, &[whole][..count]);
        parts
    }

    /// A row of a vector cannot be picked at run time, so the rows go through a buffer in the function's frame.
    fn in_loop(&self, ir: &mut Arena<'c>) -> Vec<Operation> {
        let is_frame = |it: &Operation| it.has(ir, marlstone_ir::Traits::AutomaticAllocationScope);
        let scope = self.transfer.ancestors(ir).find(is_frame).and_then(|it| it.regions(ir)[0].entry_block(ir));
        let Some(entry) = scope else { return self.unrolled(ir) };
        let (count, location) = (self.ty.shape()[0], self.transfer.location(ir));
        let buffer =
            marlstone_memref::AllocaOperation::builder(location).memref(MemRefType::new(&[], *self.ty, None, None));
        let start = &mut Emitter::new(ir, InsertionPoint::Start(entry), location);
        let buffer = buffer.build(start).memref(start);

        let e = &mut Emitter::before(ir, self.transfer);
        let rows =
            e.yielding::<vector::TypeCastOperation>(&[buffer], MemRefType::new(&[count], *self.row_type(), None, None));
        let padding = self.is_read.then(|| self.padding(e, self.row_type()));
        if !self.is_read {
            e.store(vector_of(self.transfer, e), buffer, &[]);
        }
        let mut parts = Vec::new();
        e.for_loop([0, count, 1].map(Mixed::Static), &[], |e, row, _| {
            let value = padding.unwrap_or_else(|| e.load(rows, &[row]));
            let (part, read) = self.transfer_row(e, Mixed::Dynamic(row), value, self.base);
            parts.push(part);
            read.into_iter().for_each(|read| _ = e.store(read, rows, &[row]));
            Vec::new()
        });
        let whole = self.is_read.then(|| e.load(buffer, &[]));
        self.transfer.replace_with(ir, whole.as_slice());
        parts
    }
}

fn position<'c>(ir: &Arena<'c>, row: i64) -> &'c [i64] {
    marlstone_ir::DenseArrayAttribute::i64s(ir.context(), &[row]).as_i64s().unwrap_or_default()
}

/// Only fixes a closure's signature.
fn as_arm<'a, 'c: 'a, F: FnMut(&mut Emitter<'a, 'c>, bool) -> Vec<Value>>(arm: F) -> F {
    arm
}

fn row_of(e: &mut Emitter, vector: Value, row: i64) -> Value {
    vector::ExtractOperation::builder(e.location).source(vector).static_position(position(e, row)).build(e).result(e)
}
