//! The operations that make vectors or move their lanes.

use marlstone_ir::{
    Arena, DYNAMIC, DenseArrayAttribute, DenseElementsAttribute, IntegerAttribute, Operation, OperationView, Type,
    Value, VectorType, rewrite::require,
};
use marlstone_llvm::{self as llvm, IntegerPredicate, LlvmArrayType};
use marlstone_vector::{self as vector, VectorDialectOperation as Vector};

use crate::{
    convert::{
        llvm::{Llvm, Lowered, Rules},
        vector::rows_to_unroll,
    },
    lanes::{indices, integers, rearranged, shape_of},
};

/// A vector with more is left as it is.
const MOST_LANES: i64 = 1 << 20;

/// Where one element is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Lane {
    Alone(Value),
    InRow(Value, i32),
}

pub(super) fn add(rules: &mut Rules) {
    rules.add(rearrange::<vector::ShapeCastOperation>);
    rules.add(rearrange::<vector::FromElementsOperation>);
    rules.add(rearrange::<vector::ToElementsOperation>);
    rules.add(rearrange::<vector::ExtractStridedSliceOperation>);
    rules.add(rearrange::<vector::InsertStridedSliceOperation>);
    rules.add(rearrange::<vector::ShuffleOperation>);
    rules.add(rearrange::<vector::InterleaveOperation>);
    rules.add(rearrange::<vector::DeinterleaveOperation>);
    rules.add(|e, it: vector::BroadcastOperation, operands| match it.operands(e)[0].ty(e).is_vector() {
        true => rearrange(e, it, operands),
        false => {
            let row = e.splat(operands[0], e.row_type());
            e.by_rows(&[], &|_, _| Some(vec![row]))
        }
    });
    rules.add_elementwise(|e, _: vector::BitCastOperation, operands| Some(vec![e.bitcast(operands[0], e.row_type())]));
    rules.add(extract);
    rules.add(insert);
    rules.add(|e, it: vector::ScalableExtractOperation, operands| {
        let (ty, position) = (e.row_type(), it.attribute(e, "pos")?);
        Some(e.with::<llvm::VectorExtractOperation>(operands, &[ty], &[("pos", position)]).results(e).to_vec())
    });
    rules.add(|e, it: vector::ScalableInsertOperation, operands| {
        let (ty, position) = (e.row_type(), it.attribute(e, "pos")?);
        let new = e.with::<llvm::VectorInsertOperation>(&[operands[1], operands[0]], &[ty], &[("pos", position)]);
        Some(new.results(e).to_vec())
    });
    rules.add(|e, _: vector::VectorScaleOperation, _| {
        Some(vec![e.yielding::<llvm::VscaleOperation>(&[], e.row_type())])
    });
    rules.add(|e, _: vector::StepOperation, _| Some(vec![e.lane_numbers(e.row_type())?]));
    rules.add(|e, _: vector::CreateMaskOperation, bounds| prefix_mask(e, bounds));
    rules.add(|e, it: vector::ConstantMaskOperation, _| {
        let ty = it.results(e)[0].ty(e).cast::<VectorType>()?;
        let mut sizes = integers(*it, e, "mask_dim_sizes");
        // Along a scalable dimension it is all or nothing.
        if let Some(last) = sizes.last_mut().filter(|last| ty.is_scalable() && **last > 0) {
            *last = e.largest_count();
        }
        let bounds: Vec<Value> = sizes.into_iter().map(|size| e.word(size)).collect();
        prefix_mask(e, &bounds)
    });
}

impl<'c> Llvm<'_, 'c> {
    /// The rows of a converted vector, in order.
    pub(super) fn rows_of(&mut self, converted: Value) -> Vec<Value> {
        let Some(array) = converted.ty(self).cast::<LlvmArrayType>() else { return vec![converted] };
        let parts: Vec<Value> = (0..array.length()).map(|index| self.extract(converted, &[index])).collect();
        parts.into_iter().flat_map(|part| self.rows_of(part)).collect()
    }

    /// Undoes [`Self::rows_of`], for a vector of the source IR.
    pub(super) fn with_rows(&mut self, vector: Value, rows: &[Value]) -> Value {
        let Some((_, outer @ [_, ..])) = shape_of(vector, self).split_last() else { return rows[0] };
        let blank = self.poison(self.type_for(vector));
        indices(outer).zip(rows).fold(blank, |whole, (position, &row)| self.insert(whole, &position, row))
    }

    /// The lanes of a converted vector, or a scalar alone.
    pub(super) fn lanes_of(&mut self, converted: Value) -> Vec<Lane> {
        let rows = self.rows_of(converted);
        let Some(&[length]) = rows[0].ty(self).shape() else { return vec![Lane::Alone(converted)] };
        rows.into_iter().flat_map(|row| (0..length as i32).map(move |lane| Lane::InRow(row, lane))).collect()
    }

    /// Whether the source has only vectors whose lanes can be listed.
    pub(super) fn has_few_lanes(&self) -> Option<()> {
        let types = self.source.operand_types(self).chain(self.source.result_types(self));
        let is_short = |ty: VectorType| {
            let count = ty.shape().iter().try_fold(1_i64, |count, &size| count.checked_mul(size));
            let has_few_rows = ty.rank() == 0 || rows_to_unroll(ty.shape()).is_some();
            !ty.is_scalable() && has_few_rows && count.is_some_and(|count| count <= MOST_LANES)
        };
        types.filter_map(|ty| ty.cast()).all(is_short).then_some(())
    }

    pub(super) fn scalar(&mut self, lane: Lane) -> Value {
        match lane {
            Lane::Alone(value) => value,
            Lane::InRow(row, lane) => {
                let lane = self.word(lane.into());
                self.yielding::<llvm::ExtractElementOperation>(&[row, lane], row.ty(self).element_type_or_self())
            }
        }
    }

    /// A row of these lanes, by one shuffle if they come from two rows of one type.
    pub(super) fn row(&mut self, lanes: &[Lane]) -> Value {
        let (Lane::Alone(first) | Lane::InRow(first, _)) = lanes[0];
        let ty = *VectorType::new(&[lanes.len() as i64], first.ty(self).element_type_or_self());
        if lanes.iter().all(|&lane| lane == Lane::Alone(first)) {
            return self.splat(first, ty);
        }
        if first.ty(self) == ty && (0..).zip(lanes).all(|(index, &lane)| lane == Lane::InRow(first, index)) {
            return first;
        }
        self.shuffled(first, lanes, ty).unwrap_or_else(|| {
            let blank = self.poison(ty);
            (0..).zip(lanes).fold(blank, |row, (index, &lane)| {
                let operands = [row, self.scalar(lane), self.word(index)];
                self.yielding::<llvm::InsertElementOperation>(&operands, ty)
            })
        })
    }

    fn shuffled(&mut self, first: Value, lanes: &[Lane], ty: Type<'c>) -> Option<Value> {
        let &[length] = first.ty(self).shape()? else { return None };
        let mut second = None;
        let pick = |&lane: &Lane| match lane {
            Lane::InRow(row, lane) if row == first => Some(lane),
            Lane::InRow(row, lane) if row.ty(self) == first.ty(self) && *second.get_or_insert(row) == row => {
                Some(length as i32 + lane)
            }
            _ => None,
        };
        let mask: Vec<i32> = lanes.iter().map(pick).collect::<Option<_>>()?;
        Some(self.shuffle([first, second.unwrap_or(first)], &mask, ty))
    }

    fn shuffle(&mut self, rows: [Value; 2], mask: &[i32], ty: Type<'c>) -> Value {
        let mask = DenseArrayAttribute::i32s(self.context(), mask);
        self.with::<llvm::ShuffleVectorOperation>(&rows, &[ty], &[("mask", *mask)]).results(self)[0]
    }

    pub(super) fn splat(&mut self, scalar: Value, row: Type<'c>) -> Value {
        let (blank, zero) = (self.poison(row), self.word(0));
        let first = self.yielding::<llvm::InsertElementOperation>(&[blank, scalar, zero], row);
        self.shuffle([first, blank], &vec![0; row.shape().map_or(1, |shape| shape[0] as usize)], row)
    }

    /// The converted form of a value of the source IR that has these lanes.
    pub(super) fn with_lanes(&mut self, value: Value, lanes: &[Lane]) -> Value {
        if !value.ty(self).is_vector() {
            return self.scalar(lanes[0]);
        }
        let length = shape_of(value, self).last().map_or(1, |&length| length as usize);
        let rows: Vec<Value> = lanes.chunks(length).map(|lanes| self.row(lanes)).collect();
        self.with_rows(value, &rows)
    }

    fn lane_numbers(&mut self, row: Type<'c>) -> Option<Value> {
        let ty = row.cast::<VectorType>().filter(|ty| ty.shape()[0] <= MOST_LANES)?;
        Some(match ty.is_scalable() {
            true => self.yielding::<llvm::StepVectorOperation>(&[], row),
            false => self.literal(row, DenseElementsAttribute::from_i64s(ty, &Vec::from_iter(0..ty.shape()[0]))),
        })
    }

    /// The most lanes that both an index and a lane number can count.
    fn largest_count(&self) -> i64 {
        if self.options.types.index_width == 16 { i16::MAX.into() } else { i32::MAX.into() }
    }

    /// A mask of the type `row` whose first `count` lanes are set. The count may be negative or too large.
    pub(super) fn first_lanes(&mut self, count: Value, row: Type<'c>) -> Option<Value> {
        let number = Type::integer(self.context(), if self.options.has_narrow_lane_numbers { 32 } else { 64 });
        let numbers = self.lane_numbers(row.with_element_type(number))?;
        let [least, most] = [0, self.largest_count()].map(|end| self.word(end));
        let count = self.apply::<llvm::SMaxOperation>(&[count, least]);
        let count = self.apply::<llvm::SMinOperation>(&[count, most]);
        let count = self.resize(count, number, true);
        let counts = self.splat(count, numbers.ty(self));
        Some(self.icmp(IntegerPredicate::Slt, numbers, counts))
    }
}

pub(super) fn rearrange<V: OperationView>(e: &mut Llvm, _: V, operands: &[Value]) -> Lowered {
    e.has_few_lanes()?;
    let lanes: Vec<Vec<Lane>> = operands.iter().map(|&operand| e.lanes_of(operand)).collect();
    let moved = rearranged(Vector::of(e.source, e)?, &lanes, e)?;
    let results = e.source.results(e).to_vec();
    Some(results.into_iter().zip(moved).map(|(result, lanes)| e.with_lanes(result, &lanes)).collect())
}

/// The vector that an extraction or an insertion has a position in.
fn whole_of(operation: Operation, ir: &Arena) -> Value {
    operation.operands(ir)[usize::from(operation.is::<vector::InsertOperation>(ir))]
}

/// Whether it picks a row at run time, which an array does not allow.
pub(super) fn has_dynamic_row(operation: Operation, ir: &Arena) -> bool {
    let outer = shape_of(whole_of(operation, ir), ir).len().saturating_sub(1);
    integers(operation, ir, "static_position").iter().take(outer).any(|&index| index == DYNAMIC)
}

/// The position among the arrays, and the lane if there is one. A poisonous index is as good as 0.
fn position_of(e: &mut Llvm, part: Value, dynamic: &[Value]) -> Option<(Vec<i64>, Option<Value>)> {
    require(!has_dynamic_row(e.source, e))?;
    let mut position: Vec<i64> = integers(e.source, e, "static_position").into_iter().map(|it| it.max(0)).collect();
    let rank = shape_of(whole_of(e.source, e), e).len();
    let lane = (position.len() == rank && (rank > 0 || !part.ty(e).is_vector())).then(|| position.pop().unwrap_or(0));
    Some((position, lane.map(|lane| dynamic.first().copied().unwrap_or_else(|| e.word(lane)))))
}

fn extract(e: &mut Llvm, old: vector::ExtractOperation, operands: &[Value]) -> Lowered {
    let (position, lane) = position_of(e, old.result(e), &operands[1..])?;
    let part = if position.is_empty() { operands[0] } else { e.extract(operands[0], &position) };
    let Some(lane) = lane else { return Some(vec![part]) };
    let element = e.yielding::<llvm::ExtractElementOperation>(&[part, lane], part.ty(e).element_type_or_self());
    Some(vec![e.with_lanes(old.result(e), &[Lane::Alone(element)])])
}

fn insert(e: &mut Llvm, old: vector::InsertOperation, operands: &[Value]) -> Lowered {
    let (position, lane) = position_of(e, old.operands(e)[0], &operands[2..])?;
    let mut part = operands[0];
    if let Some(lane) = lane {
        let row = if position.is_empty() { operands[1] } else { e.extract(operands[1], &position) };
        let element = e.lanes_of(part)[0];
        let element = e.scalar(element);
        part = e.yielding::<llvm::InsertElementOperation>(&[row, element, lane], row.ty(e));
    }
    Some(vec![if position.is_empty() { part } else { e.insert(operands[1], &position, part) }])
}

fn prefix_mask(e: &mut Llvm, bounds: &[Value]) -> Lowered {
    let (result, row) = (e.source.results(e)[0], e.row_type());
    let (&last, outer_bounds) = bounds.split_last()?;
    let shape = shape_of(result, e);
    require(shape.is_empty() || rows_to_unroll(shape).is_some())?;
    let (set, clear) = (e.first_lanes(last, row)?, e.number(row, 0));
    let row_at = |position: Vec<i64>| {
        position.into_iter().zip(outer_bounds).fold(set, |row, (index, &bound)| {
            let index = e.literal(bound.ty(e), IntegerAttribute::new(bound.ty(e), index));
            let is_inside = e.icmp(IntegerPredicate::Slt, index, bound);
            e.choose(is_inside, row, clear)
        })
    };
    let rows: Vec<Value> = indices(&shape[..outer_bounds.len()]).map(row_at).collect();
    Some(vec![e.with_rows(result, &rows)])
}
