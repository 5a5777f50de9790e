//! Divisions that round up or down, from the one that rounds towards zero.

use marlstone_arith as arith;
use marlstone_index as index;
use marlstone_ir::Value;
use marlstone_llvm::{
    AddOperation as Add, AndOperation as And, IntegerPredicate::*, MulOperation as Multiply, SDivOperation,
    SubOperation as Subtract, UDivOperation,
};

use super::{Llvm, Lowered, Rules};

pub(super) fn add(rules: &mut Rules) {
    rules.add_elementwise(|e, _: arith::CeilDivSIOperation, operands| signed(e, operands, 1));
    rules.add_elementwise(|e, _: arith::FloorDivSIOperation, operands| signed(e, operands, -1));
    rules.add_elementwise(|e, _: arith::CeilDivUIOperation, operands| unsigned_up(e, operands));
    rules.add(|e, _: index::CeilDivSOperation, operands| signed(e, operands, 1));
    rules.add(|e, _: index::FloorDivSOperation, operands| signed(e, operands, -1));
    rules.add(|e, _: index::CeilDivUOperation, operands| unsigned_up(e, operands));
}

/// An inexact quotient takes a step in `direction`, if truncating it went the other way.
fn signed(e: &mut Llvm, operands: &[Value], direction: i64) -> Lowered {
    let (ty, dividend, divisor) = (e.row_type(), operands[0], operands[1]);
    let (zero, step) = (e.number(ty, 0), e.number(ty, direction));
    let quotient = e.apply::<SDivOperation>(operands);
    let product = e.apply::<Multiply>(&[quotient, divisor]);
    let is_inexact = e.icmp(Ne, dividend, product);
    let [first, second] = [dividend, divisor].map(|it| e.icmp(Slt, it, zero));
    let went_other_way = e.icmp(if direction > 0 { Eq } else { Ne }, first, second);
    let (must_step, stepped) = (e.apply::<And>(&[is_inexact, went_other_way]), e.apply::<Add>(&[quotient, step]));
    Some(vec![e.choose(must_step, stepped, quotient)])
}

fn unsigned_up(e: &mut Llvm, operands: &[Value]) -> Lowered {
    let zero = e.number(e.row_type(), 0);
    let (is_zero, one) = (e.icmp(Eq, operands[0], zero), e.number(e.row_type(), 1));
    let less = e.apply::<Subtract>(&[operands[0], one]);
    let quotient = e.apply::<UDivOperation>(&[less, operands[1]]);
    let rounded = e.apply::<Add>(&[quotient, one]);
    Some(vec![e.choose(is_zero, zero, rounded)])
}
