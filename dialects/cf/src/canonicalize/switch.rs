//! Patterns of `cf.switch`. Successor 0 is the default, and successor `n + 1` belongs to case `n`.

use std::collections::HashSet;

use marlstone_ir::{ApInt, DenseElementsAttribute, IntegerAttribute, VectorType, rewrite::prelude::*};

use super::{Edge, only_entrance};
use crate::SwitchOperation;

fn case_values(switch: Operation, ir: &Arena) -> Vec<ApInt> {
    let values = switch.attribute(ir, "case_values").and_then(|values| values.cast::<DenseElementsAttribute>());
    values.into_iter().flat_map(DenseElementsAttribute::bits).collect()
}

pub(crate) fn taken_case(switch: Operation, ir: &Arena, flag: Attribute) -> Option<usize> {
    let flag = flag.cast::<IntegerAttribute>()?;
    Some(case_values(switch, ir).iter().position(|value| value == flag.value()).map_or(0, |case| case + 1))
}

/// Drops the cases that fail a test of their value and edge. With none left, a plain branch remains.
fn retain_cases(switch: SwitchOperation, rewriter: &mut Rewriter, keeps: impl Fn(&ApInt, &Edge) -> bool) -> Matched {
    let (context, default, all) = (rewriter.context(), Edge::of(switch, rewriter, 0), case_values(*switch, rewriter));
    let cases = all.iter().cloned().zip(Edge::all(*switch, rewriter).into_iter().skip(1));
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
    match entrance.index.checked_sub(1) {
        Some(case) => {
            let flag = earlier.attribute(rewriter, "case_values")?.cast::<DenseElementsAttribute>()?.get(case)?;
            Edge::of(switch, rewriter, taken_case(*switch, rewriter, flag)?).replace(switch, rewriter)
        }
        None => {
            let tested: HashSet<ApInt> = case_values(*earlier, rewriter).into_iter().collect();
            retain_cases(switch, rewriter, |value, _| !tested.contains(value))
        }
    }
}
