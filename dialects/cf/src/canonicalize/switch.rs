//! Patterns of `cf.switch`. Successor 0 is the default, and successor `n + 1` belongs to case `n`.

use marlstone_ir::{ApInt, DenseElementsAttribute, IntegerAttribute, VectorType, rewrite::prelude::*};

use super::{Edge, only_entrance};
use crate::SwitchOperation;

fn case_values(switch: Operation, ir: &Arena) -> Vec<ApInt> {
    let values = switch.attribute(ir, "case_values").and_then(|values| values.cast::<DenseElementsAttribute>());
    values.into_iter().flat_map(DenseElementsAttribute::bits).collect()
}

fn successor_for(switch: Operation, ir: &Arena, flag: &ApInt) -> usize {
    case_values(switch, ir).iter().position(|value| value == flag).map_or(0, |case| case + 1)
}

pub(crate) fn taken_case(switch: Operation, ir: &Arena, flag: Attribute) -> Option<usize> {
    Some(successor_for(switch, ir, flag.cast::<IntegerAttribute>()?.value()))
}

pub(crate) fn set_switch_operands(operation: Operation, ir: &mut Arena, successor: usize, values: &[Value]) {
    let (Some(switch), Some(case)) = (operation.cast::<SwitchOperation>(ir), successor.checked_sub(1)) else {
        return operation.set_operand_field(ir, 1, values);
    };
    let mut lists: Vec<&[Value]> = switch.operands_by_case(ir).collect();
    lists[case] = values;
    let (counts, operands) = (lists.iter().map(|list| list.len() as i32).collect::<Vec<_>>(), lists.concat());
    switch.set_case_operands(ir, &operands);
    switch.set_attribute(ir, "case_operand_segments", marlstone_ir::DenseArrayAttribute::i32s(ir.context(), &counts));
}

/// Drops the cases that fail a test of their value and edge. With none left, a plain branch remains.
fn retain_cases(switch: SwitchOperation, rewriter: &mut Rewriter, keeps: impl Fn(&ApInt, &Edge) -> bool) -> Matched {
    let (context, default, all) = (rewriter.context(), Edge::of(switch, rewriter, 0), case_values(*switch, rewriter));
    let cases = all.iter().cloned().zip((1..).map(|index| Edge::of(switch, rewriter, index)));
    let (values, edges): (Vec<_>, Vec<_>) = cases.filter(|(value, edge)| keeps(value, edge)).unzip();
    if values.is_empty() {
        return default.replace(switch, rewriter);
    }
    require(values.len() < all.len())?;
    let mut state = marlstone_ir::OperationState::new(SwitchOperation::definition(), switch.location(rewriter));
    let ty = VectorType::new(&[values.len() as i64], switch.flag(rewriter).ty(rewriter));
    let counts: Vec<i32> = edges.iter().map(|edge| edge.1.len() as i32).collect();
    state.set_attribute("case_values", DenseElementsAttribute::from_bits(ty, values));
    state.set_attribute("case_operand_segments", marlstone_ir::DenseArrayAttribute::i32s(context, &counts));
    state.set_operand_field(0, &[switch.flag(rewriter)]);
    state.set_operand_field(1, &default.1);
    state.set_operand_field(2, &edges.iter().flat_map(|edge| edge.1.clone()).collect::<Vec<_>>());
    std::iter::once(&default).chain(&edges).for_each(|edge| state.add_successor(edge.0));
    rewriter.create(&state);
    rewriter.erase(switch)
}

pub(super) fn drop_default_cases(switch: SwitchOperation, rewriter: &mut Rewriter) -> Matched {
    let default = Edge::of(switch, rewriter, 0);
    retain_cases(switch, rewriter, |_, edge| *edge != default)
}

/// The only way here has already switched on the same flag: either its value is known, or some are ruled out.
pub(super) fn repeat_decision(switch: SwitchOperation, rewriter: &mut Rewriter) -> Matched {
    let entrance = only_entrance(switch.parent_block(rewriter)?, rewriter)?;
    let earlier = entrance.operation.cast::<SwitchOperation>(rewriter)?;
    require(earlier.flag(rewriter) == switch.flag(rewriter))?;
    let tested = case_values(*earlier, rewriter);
    match entrance.index.checked_sub(1) {
        Some(case) => {
            Edge::of(switch, rewriter, successor_for(*switch, rewriter, &tested[case])).replace(switch, rewriter)
        }
        None => retain_cases(switch, rewriter, |value, _| !tested.contains(value)),
    }
}
