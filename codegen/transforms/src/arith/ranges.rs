//! Simplifications that follow from the least and greatest number that a value can be.

use hashbrown::HashMap;
use marlstone_arith::{self as arith, ArithDialectOperation as Arith, IntegerPredicate};
use marlstone_ir::analysis::ranges::{IntegerRange, IntegerRanges};
use marlstone_ir::rewrite::{PatternSet, splat_constant};
use marlstone_ir::{ApInt, Arena, Create, InsertionPoint, Operation, OperationState, Traits, Value};
use marlstone_lowering::{Emitter, tidy};

/// The ranges of all values in a tree, which stay true while it is edited.
struct Ranges(HashMap<Value, IntegerRange>);

impl Ranges {
    fn of(root: Operation, ir: &Arena) -> Self {
        let analysis = root.analysis::<IntegerRanges>(ir);
        Self(values_in(root, ir).into_iter().filter_map(|value| Some((value, analysis.of(value, ir)?))).collect())
    }

    fn is_never_negative(&self, value: Value) -> bool {
        self.0.get(&value).is_some_and(|range| range.min >= 0)
    }
}

fn values_in(root: Operation, ir: &Arena) -> Vec<Value> {
    let mut values = Vec::new();
    for operation in root.walk(ir) {
        values.extend(operation.results(ir).iter().filter(|_| operation != root));
        for block in operation.regions(ir).iter().flat_map(|region| region.blocks(ir)) {
            values.extend(block.arguments(ir));
        }
    }
    values
}

/// Replaces each value that can be only one number by a constant, and each remainder that changes nothing by its
/// dividend. Then folds.
pub fn simplify_by_ranges(root: Operation, ir: &mut Arena) {
    let ranges = Ranges::of(root, ir);
    let remainders: Vec<Operation> = root.walk(ir).filter(|&it| is_idle_remainder(it, &ranges, ir)).collect();
    for value in values_in(root, ir) {
        if let Some(number) = ranges.0.get(&value).and_then(|range| range.as_constant()) {
            replace_by_constant(value, number, ir);
        }
    }
    for remainder in remainders {
        let dividend = remainder.operands(ir)[0];
        remainder.replace_with(ir, &[dividend]);
    }
    tidy(root, ir, &PatternSet::new());
}

fn is_idle_remainder(operation: Operation, ranges: &Ranges, ir: &Arena) -> bool {
    if !operation.is::<arith::RemSIOperation>(ir) && !operation.is::<arith::RemUIOperation>(ir) {
        return false;
    }
    let range = |index: usize| ranges.0.get(&operation.operands(ir)[index]);
    range(0).zip(range(1)).is_some_and(|(dividend, divisor)| dividend.min >= 0 && dividend.max < divisor.min)
}

fn replace_by_constant(value: Value, number: i128, ir: &mut Arena) -> Option<()> {
    let producer = value.defining_operation(ir);
    if !value.is_used(ir) || producer.is_some_and(|producer| producer.has(ir, Traits::ConstantLike)) {
        return None;
    }
    let ty = value.ty(ir);
    let element = ty.element_type_or_self();
    let width = element.storage_bit_width().filter(|_| element.is_index() || element.is_signless_integer())?;
    let constant = splat_constant(ty, ApInt::from_i128(width, number))?;
    let anchor = producer.or_else(|| value.parent_block(ir)?.first_operation(ir))?;
    let location = value.location(ir);
    let constant = Emitter::new(ir, InsertionPoint::Before(anchor), location).constant(constant);
    value.replace_all_uses_with(ir, constant);
    Some(())
}

/// Replaces each signed division, extremum, extension and comparison of values that are never negative by its
/// unsigned counterpart.
pub fn make_unsigned_where_equivalent(root: Operation, ir: &mut Arena) {
    let ranges = Ranges::of(root, ir);
    let qualifies = |it: &Operation| it.operands(ir).iter().all(|&operand| ranges.is_never_negative(operand));
    for operation in root.walk(ir).filter(qualifies).collect::<Vec<_>>() {
        let unsigned = match Arith::of(operation, ir) {
            Some(Arith::DivSI(_) | Arith::FloorDivSI(_)) => arith::DivUIOperation::definition(),
            Some(Arith::CeilDivSI(_)) => arith::CeilDivUIOperation::definition(),
            Some(Arith::RemSI(_)) => arith::RemUIOperation::definition(),
            Some(Arith::MinSI(_)) => arith::MinUIOperation::definition(),
            Some(Arith::MaxSI(_)) => arith::MaxUIOperation::definition(),
            Some(Arith::ExtSI(_)) => arith::ExtUIOperation::definition(),
            Some(Arith::CmpI(comparison)) => {
                let predicate = unsigned_predicate(comparison.predicate(ir));
                comparison.set_predicate(ir, predicate);
                continue;
            }
            _ => continue,
        };
        let mut state = OperationState::new(unsigned, operation.location(ir));
        state.add_operands(operation.operands(ir));
        state.add_results(&[operation.results(ir)[0].ty(ir)]);
        state.set_discardable_attributes(operation.discardable_attributes(ir));
        if let Some(is_exact) = operation.attribute(ir, "isExact") {
            state.set_attribute("isExact", is_exact);
        }
        let result = Emitter::before(ir, operation).create(&state).results(ir)[0];
        operation.replace_with(ir, &[result]);
    }
}

fn unsigned_predicate(predicate: IntegerPredicate) -> IntegerPredicate {
    match predicate {
        IntegerPredicate::SignedLess => IntegerPredicate::UnsignedLess,
        IntegerPredicate::SignedLessOrEqual => IntegerPredicate::UnsignedLessOrEqual,
        IntegerPredicate::SignedGreater => IntegerPredicate::UnsignedGreater,
        IntegerPredicate::SignedGreaterOrEqual => IntegerPredicate::UnsignedGreaterOrEqual,
        other => other,
    }
}
