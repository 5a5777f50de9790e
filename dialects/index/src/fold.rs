//! The folds. An `index` has 32 or 64 bits, so a result is taken only if both widths agree on it.

use marlstone_ir::{
    ApInt, BoolAttribute, IntegerAttribute,
    rewrite::{MaterializeConstant, prelude::*},
};

use crate::{IndexPredicate, operations::*};

pub(crate) static FOLDS: &[Attachment] = folds! {
    AddOperation => |it, ir| with_neutral(it, ir, 0, |a, b| Some(a + b)),
    SubOperation => |it, ir| with_neutral(it, ir, 0, |a, b| Some(a - b)),
    MulOperation => multiply,
    DivSOperation => |it, ir| binary(it, ir, |a, b| a.checked_div(b, true)),
    DivUOperation => |it, ir| binary(it, ir, |a, b| a.checked_div(b, false)),
    CeilDivSOperation => |it, ir| binary(it, ir, |a, b| a.checked_ceil_div(b, true)),
    CeilDivUOperation => |it, ir| binary(it, ir, |a, b| a.checked_ceil_div(b, false)),
    FloorDivSOperation => |it, ir| binary(it, ir, |a, b| a.checked_floor_div(b, true)),
    RemSOperation => |it, ir| binary(it, ir, |a, b| a.checked_rem(b, true)),
    RemUOperation => |it, ir| binary(it, ir, |a, b| a.checked_rem(b, false)),
    MaxSOperation => |it, ir| binary(it, ir, |a, b| Some(std::cmp::max_by(a, b, |a, b| a.compare(b, true)).clone())),
    MaxUOperation => |it, ir| binary(it, ir, |a, b| Some(std::cmp::max_by(a, b, |a, b| a.compare(b, false)).clone())),
    MinSOperation => |it, ir| binary(it, ir, |a, b| Some(std::cmp::min_by(a, b, |a, b| a.compare(b, true)).clone())),
    MinUOperation => |it, ir| binary(it, ir, |a, b| Some(std::cmp::min_by(a, b, |a, b| a.compare(b, false)).clone())),
    ShlOperation => |it, ir| binary(it, ir, |a, b| Some(a.shift_left(shift_amount(b)?))),
    ShrSOperation => |it, ir| binary(it, ir, |a, b| Some(a.shift_right(shift_amount(b)?, true))),
    ShrUOperation => |it, ir| binary(it, ir, |a, b| Some(a.shift_right(shift_amount(b)?, false))),
    AndOperation => |it, ir| binary(it, ir, |a, b| Some(a & b)),
    OrOperation => |it, ir| binary(it, ir, |a, b| Some(a | b)),
    XOrOperation => |it, ir| binary(it, ir, |a, b| Some(a ^ b)),
    CastSOperation => |it, ir| cast(it, ir, true),
    CastUOperation => |it, ir| cast(it, ir, false),
    CmpOperation => compare,
};

pub(crate) const MATERIALIZE_CONSTANT: MaterializeConstant = MaterializeConstant(|ir, value, ty, location| {
    let integer = value.cast::<IntegerAttribute>().filter(|integer| integer.ty() == ty)?.to_i64();
    if ty.is_bool() {
        return Some(BoolConstantOperation::builder(location).value(integer != 0).build(ir).result(ir.arena()));
    }
    ty.is_index().then(|| ConstantOperation::builder(location).value(integer).build(ir).result(ir.arena()))
});

type Compute = fn(&ApInt, &ApInt) -> Option<ApInt>;

fn binary<'c>(operation: Operation, ir: &Arena<'c>, compute: Compute) -> Option<Folded<'c>> {
    let [lhs, rhs] = [0, 1].map(|side| operation.operands(ir)[side].constant_integer(ir));
    let (lhs, rhs) = (lhs?, rhs?);
    let wide = compute(&lhs, &rhs)?;
    require(compute(&lhs.truncate(32), &rhs.truncate(32))? == wide.truncate(32))?;
    Some(IntegerAttribute::from_bits(Type::index(ir.context()), wide).into())
}

fn with_neutral<'c>(operation: Operation, ir: &Arena<'c>, neutral: i64, compute: Compute) -> Option<Folded<'c>> {
    let is_neutral = operation.operands(ir)[1].constant_i64(ir) == Some(neutral);
    binary(operation, ir, compute).or_else(|| is_neutral.then(|| operation.operands(ir)[0].into()))
}

fn multiply<'c>(multiply: MulOperation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    let rhs = multiply.rhs(ir);
    with_neutral(*multiply, ir, 1, |a, b| Some(a * b)).or_else(|| rhs.is_zero(ir).then(|| rhs.into()))
}

fn shift_amount(amount: &ApInt) -> Option<u32> {
    u32::try_from(amount.to_u64()?).ok().filter(|&amount| amount < 32)
}

fn cast<'c>(cast: Operation, ir: &Arena<'c>, is_signed: bool) -> Option<Folded<'c>> {
    let (value, ty) = (cast.operands(ir)[0].constant_integer(ir)?, cast.results(ir)[0].ty(ir));
    let width = ty.storage_bit_width()?;
    let result = value.resize(width, is_signed);
    require(ty.is_index() || value.truncate(32).resize(width, is_signed) == result)?;
    Some(IntegerAttribute::from_bits(ty, result).into())
}

fn holds(predicate: IndexPredicate, lhs: &ApInt, rhs: &ApInt) -> bool {
    let (signed, unsigned) = (lhs.compare(rhs, true), lhs.compare(rhs, false));
    match predicate {
        IndexPredicate::Equal => signed.is_eq(),
        IndexPredicate::NotEqual => signed.is_ne(),
        IndexPredicate::SignedLess => signed.is_lt(),
        IndexPredicate::SignedLessOrEqual => signed.is_le(),
        IndexPredicate::SignedGreater => signed.is_gt(),
        IndexPredicate::SignedGreaterOrEqual => signed.is_ge(),
        IndexPredicate::UnsignedLess => unsigned.is_lt(),
        IndexPredicate::UnsignedLessOrEqual => unsigned.is_le(),
        IndexPredicate::UnsignedGreater => unsigned.is_gt(),
        IndexPredicate::UnsignedGreaterOrEqual => unsigned.is_ge(),
    }
}

/// The ends of the run of values, counting upward and wrapping around, that a value lies in at a width.
fn bounds(value: Value, ir: &Arena, width: u32) -> Option<(ApInt, ApInt)> {
    if let Some(constant) = value.constant_integer(ir) {
        return Some((constant.resize(width, true), constant.resize(width, true)));
    }
    let producer = value.defining_operation(ir)?;
    let bound = producer.operands(ir).get(1)?.constant_integer(ir)?.resize(width, true);
    match crate::IndexDialectOperation::of(producer, ir)? {
        crate::IndexDialectOperation::MinS(_) => Some((ApInt::signed_min(width), bound)),
        crate::IndexDialectOperation::MinU(_) => Some((ApInt::zero(width), bound)),
        crate::IndexDialectOperation::MaxS(_) => Some((bound, ApInt::signed_max(width))),
        crate::IndexDialectOperation::MaxU(_) => Some((bound, ApInt::all_ones(width))),
        _ => None,
    }
}

fn compare<'c>(compare: CmpOperation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    let (predicate, lhs, rhs) = (compare.pred(ir), compare.lhs(ir), compare.rhs(ir));
    let at_width = |width| {
        if lhs == rhs {
            return Some(holds(predicate, &ApInt::zero(width), &ApInt::zero(width)));
        }
        let ((low, high), rhs) = (bounds(lhs, ir, width)?, rhs.constant_integer(ir)?.resize(width, true));
        // The answer changes only at `rhs`, or where signed or unsigned values wrap around.
        let turns = [
            rhs.clone(),
            ApInt::zero(width),
            ApInt::all_ones(width),
            ApInt::signed_min(width),
            ApInt::signed_max(width),
        ];
        let inside = turns.iter().filter(|&turn| (turn - &low).compare(&(&high - &low), false).is_le());
        let answer = holds(predicate, &low, &rhs);
        inside.chain([&high]).all(|value| holds(predicate, value, &rhs) == answer).then_some(answer)
    };
    let answer = at_width(64).filter(|&wide| at_width(32) == Some(wide))?;
    Some(BoolAttribute::new(ir.context(), answer).into())
}
