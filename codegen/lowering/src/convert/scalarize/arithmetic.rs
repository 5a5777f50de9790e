//! Reductions, products and bit casts, lane by lane.

use marlstone_arith as arith;
use marlstone_ir::{
    ApInt, IntegerAttribute, Operation, Type, Value,
    definition::AttributeKind,
    kinds::{ArrayOf, Map},
    rewrite::require,
};
use marlstone_math::FmaOperation;
use marlstone_vector::{CombiningKind, ScanOperation, VectorDialectOperation as Vector};

use super::Lanes;
use crate::{
    Emitter,
    lanes::{indices, integers, position, shape_of},
    loops::Combiner,
};

/// A contraction is unrolled into this many products at most.
const MOST_PRODUCTS: i64 = 1 << 16;

pub(super) fn lower(
    e: &mut Emitter,
    operation: Vector,
    operands: &[Lanes],
    mask: Option<&[Value]>,
) -> Option<Vec<Lanes>> {
    let generic = Operation::from(operation);
    let element = e.element_of(generic.results(e)[0]);
    let kind = generic.attribute(e, "kind").and_then(CombiningKind::decode).unwrap_or(CombiningKind::Add);
    let sums = Sums { combiner: Combiner::of_kind(kind, element), mask };
    let times = Combiner::of_kind(CombiningKind::Mul, element);
    let lanes = match operation {
        Vector::Fma(_) => {
            let lane = |lane| e.apply::<FmaOperation>(&[0, 1, 2].map(|operand: usize| operands[operand][lane]));
            (0..operands[0].len()).map(lane).collect()
        }
        Vector::BitCast(_) => regroup_bits(e, &operands[0], element)?,
        Vector::Scan(operation) => return Some(scan(e, operation, sums.combiner, operands)),
        Vector::Reduction(_) | Vector::MultiReduction(_) => {
            let mut totals = operands.get(1).cloned().unwrap_or_else(|| vec![neutral(e, sums.combiner, element)]);
            let dropped = integers(generic, e, "reduction_dims");
            let kept_shape = shape_of(generic.results(e)[0], e);
            for (lane, index) in indices(shape_of(generic.operands(e)[0], e)).enumerate() {
                let kept = (0..).zip(index).filter(|(axis, _)| !dropped.contains(axis)).map(|(_, index)| index);
                sums.add(e, &mut totals[position(kept_shape, kept)], operands[0][lane], lane);
            }
            totals
        }
        Vector::OuterProduct(_) => {
            let pairs = operands[0].iter().flat_map(|&x| operands[1].iter().map(move |&y| (x, y)));
            let products: Lanes = pairs.map(|(x, y)| times.combine(e, x, y)).collect();
            let Some(mut totals) = operands.get(2).cloned() else { return Some(vec![products]) };
            (0..totals.len()).for_each(|lane| sums.add(e, &mut totals[lane], products[lane], lane));
            totals
        }
        Vector::Contract(_) => contract(e, generic, operands, &sums, times)?,
        _ => return None,
    };
    Some(vec![lanes])
}

struct Sums<'a> {
    combiner: Combiner,
    mask: Option<&'a [Value]>,
}

impl Sums<'_> {
    /// Combines a term into a total, if that lane of the mask is set.
    fn add(&self, e: &mut Emitter, total: &mut Value, term: Value, lane: usize) {
        let combined = self.combiner.combine(e, *total, term);
        *total = self.mask.map_or(combined, |mask| e.select(mask[lane], combined, *total));
    }
}

/// What a reduction of no lanes gives.
fn neutral<'c>(e: &mut Emitter<'_, 'c>, combiner: Combiner, ty: Type<'c>) -> Value {
    let width = ty.bit_width().unwrap_or(64);
    let sign = 1_u128 << (width.min(128) - 1);
    match combiner {
        Combiner::MulF => e.float(ty, 1.0),
        Combiner::MinimumF => e.float(ty, f64::INFINITY),
        Combiner::MaximumF => e.float(ty, f64::NEG_INFINITY),
        Combiner::MinNumF | Combiner::MaxNumF => e.float(ty, f64::NAN),
        Combiner::MulI => e.integer(ty, 1),
        Combiner::AndI | Combiner::MinUI => e.integer(ty, -1),
        Combiner::MinSI => e.constant(IntegerAttribute::from_bits(ty, ApInt::from_u128(width, sign - 1))),
        Combiner::MaxSI => e.constant(IntegerAttribute::from_bits(ty, ApInt::from_u128(width, sign))),
        _ => e.zero(ty),
    }
}

fn scan(e: &mut Emitter, scan: ScanOperation, combiner: Combiner, operands: &[Lanes]) -> Vec<Lanes> {
    let [shape, row_shape] = [0, 1].map(|operand| shape_of(scan.operands(e)[operand], e));
    let is_inclusive = scan.inclusive(e);
    let mut totals = operands[1].clone();
    let mut lasts = totals.clone();
    let mut partials = Lanes::new();
    for (mut index, &lane) in indices(shape).zip(&operands[0]) {
        let is_first = index.remove(scan.reduction_dim(e) as usize) == 0;
        let row = position(row_shape, index);
        let next = if is_inclusive && is_first { lane } else { combiner.combine(e, totals[row], lane) };
        lasts[row] = if is_inclusive { next } else { totals[row] };
        partials.push(lasts[row]);
        totals[row] = next;
    }
    vec![partials, lasts]
}

fn contract(e: &mut Emitter, operation: Operation, operands: &[Lanes], sums: &Sums, times: Combiner) -> Option<Lanes> {
    let maps = operation.attribute(e, "indexing_maps").and_then(ArrayOf::<Map>::decode)?;
    let axes: Vec<Vec<usize>> = maps.iter().map(|map| map.map().dimension_positions()).collect::<Option<_>>()?;
    let shapes = [0, 1, 2].map(|operand| shape_of(operation.operands(e)[operand], e));
    let mut space = vec![1; maps[0].map().dimension_count()];
    axes.iter()
        .zip(shapes)
        .flat_map(|(axes, shape)| axes.iter().zip(shape))
        .for_each(|(&axis, &size)| space[axis] = size);
    require(space.iter().product::<i64>() <= MOST_PRODUCTS)?;

    let wide = operands[2][0].ty(e);
    let [left, right] = [0, 1].map(|side| {
        let widened = |&lane: &Value| match lane.ty(e) {
            ty if ty == wide => lane,
            ty if ty.is_float() => e.yielding::<arith::ExtFOperation>(&[lane], wide),
            _ => e.yielding::<arith::ExtSIOperation>(&[lane], wide),
        };
        operands[side].iter().map(widened).collect::<Lanes>()
    });
    let mut totals = operands[2].clone();
    for (lane, index) in indices(&space).enumerate() {
        let [x, y, total] = [0, 1, 2].map(|it| position(shapes[it], axes[it].iter().map(|&axis| index[axis])));
        let product = times.combine(e, left[x], right[y]);
        sums.add(e, &mut totals[total], product, lane);
    }
    Some(totals)
}

/// The same bits as numbers of another type, lowest bits first. One width must divide the other.
fn regroup_bits<'c>(e: &mut Emitter<'_, 'c>, lanes: &[Value], to: Type<'c>) -> Option<Lanes> {
    let (old, new) = (lanes[0].ty(e).bit_width()?, to.bit_width()?);
    require(old.max(new).is_multiple_of(old.min(new)))?;
    let [from, into]: [Type; 2] = [old, new].map(|width| Type::integer(e.context(), width));
    let words: Lanes = lanes.iter().map(|&lane| e.yielding::<arith::BitcastOperation>(&[lane], from)).collect();
    let mut regrouped = Lanes::new();
    if new < old {
        for (word, shift) in words.iter().flat_map(|&word| (0..old).step_by(new as usize).map(move |it| (word, it))) {
            let shift = e.integer(from, shift.into());
            let shifted = e.apply::<arith::ShRUIOperation>(&[word, shift]);
            regrouped.push(e.yielding::<arith::TruncIOperation>(&[shifted], into));
        }
    } else if new > old {
        for group in words.chunks((new / old) as usize) {
            let mut whole = e.integer(into, 0);
            for (&word, shift) in group.iter().zip((0..).step_by(old as usize)) {
                let operands = [e.yielding::<arith::ExtUIOperation>(&[word], into), e.integer(into, shift)];
                let shifted = e.apply::<arith::ShLIOperation>(&operands);
                whole = e.apply::<arith::OrIOperation>(&[whole, shifted]);
            }
            regrouped.push(whole);
        }
    } else {
        regrouped = words;
    }
    Some(regrouped.into_iter().map(|word| e.yielding::<arith::BitcastOperation>(&[word], to)).collect())
}
