//! Patterns for any [`RegionBranch`]. An *input* is a region argument or a result that an edge gives a value to.

use hashbrown::HashSet;
use indexmap::IndexMap;

use super::{Matched, Rewriter, require};
use crate::{Arena, Operation, Traits, Use, Value, ValueOwner, interfaces::RegionBranch};

/// For each input, the operands that flow into it.
fn feeders(operation: Operation, ir: &Arena) -> Option<IndexMap<Value, Vec<Use>>> {
    let edges_from = operation.interface::<RegionBranch>(ir)?.0;
    let mut feeders = IndexMap::<Value, Vec<Use>>::new();
    for source in RegionBranch::sources(operation, ir) {
        for edge in edges_from(operation, ir, source, &|_| None) {
            for (&input, index) in edge.inputs(operation, ir).iter().zip(edge.operands.clone()) {
                feeders.entry(input).or_default().push(Use { operation: source, index });
            }
        }
    }
    Some(feeders).filter(|feeders| !feeders.is_empty())
}

/// Where an input can only ever hold one value from outside the operation, its users take that value.
pub fn forward_invariant_inputs(operation: Operation, rewriter: &mut Rewriter) -> Matched {
    let (feeders, mut matched) = (feeders(operation, rewriter)?, None);
    for &input in feeders.keys() {
        let (mut seen, mut pending, mut origins) = (HashSet::<Value>::from([input]), vec![input], Vec::new());
        while let Some(value) = pending.pop().filter(|_| origins.len() < 2) {
            match feeders.get(&value) {
                Some(operands) => {
                    pending.extend(operands.iter().map(|it| it.value(rewriter)).filter(|&it| seen.insert(it)))
                }
                None => origins.push(value),
            }
        }
        if let [origin] = origins[..]
            && input.is_used(rewriter)
            && origin.ty(rewriter) == input.ty(rewriter)
            && !operation.contains(rewriter, origin.parent_block(rewriter)?.parent_operation(rewriter)?)
        {
            input.replace_all_uses_with(rewriter, origin);
            matched = Some(());
        }
    }
    matched
}

/// Of two neighbouring inputs that every edge gives the same value, the users of the later take the earlier.
pub fn merge_equal_inputs(operation: Operation, rewriter: &mut Rewriter) -> Matched {
    let (mut earliest, mut matched) = (hashbrown::HashMap::new(), None);
    for (input, operands) in feeders(operation, rewriter)? {
        let values: Vec<_> = operands.iter().map(|operand| (operand.operation, operand.value(rewriter))).collect();
        let earlier = *earliest.entry((input.parent_block(rewriter), values)).or_insert(input);
        if earlier != input && input.is_used(rewriter) && earlier.ty(rewriter) == input.ty(rewriter) {
            input.replace_all_uses_with(rewriter, earlier);
            matched = Some(());
        }
    }
    matched
}

/// Removes unused inputs with the operands that feed them. Inputs that share an operand go together or not at all.
///
/// It does not apply if the operation or one of its terminators stores segment sizes. Such an operation ties its lists
/// to more than its edges show: `scf.parallel`, for one, has a region of `scf.reduce` for each initial value.
pub fn remove_unused_inputs(operation: Operation, rewriter: &mut Rewriter) -> Matched {
    let mut dead = feeders(operation, rewriter)?;
    let has_segments = |source: Operation| {
        source.has(rewriter, Traits::OperandSegments) || source.has(rewriter, Traits::ResultSegments)
    };
    require(!RegionBranch::sources(operation, rewriter).into_iter().any(has_segments))?;
    let mut needed = HashSet::<Use>::new();
    loop {
        let count = dead.len();
        dead.retain(|input, operands| {
            let is_live = input.is_used(rewriter) || operands.iter().any(|operand| needed.contains(operand));
            needed.extend(operands.iter().filter(|_| is_live));
            !is_live
        });
        if dead.len() == count {
            break;
        }
    }
    require(!dead.is_empty())?;

    let dropped: HashSet<Use> = dead.values().flatten().copied().collect();
    for source in RegionBranch::sources(operation, rewriter) {
        let operands = source.operands(rewriter).iter().enumerate();
        let kept = operands.filter(|&(index, _)| !dropped.contains(&Use { operation: source, index }));
        let kept: Vec<Value> = kept.map(|(_, &operand)| operand).collect();
        source.set_operands(rewriter, &kept);
    }
    for &input in dead.keys() {
        if let ValueOwner::Block(block) = input.owner(rewriter) {
            let index = input.index(rewriter);
            block.erase_argument(rewriter, index);
        }
    }
    let kept: Vec<Value> = operation.results(rewriter).iter().copied().filter(|it| !dead.contains_key(it)).collect();
    let (operands, types) =
        (operation.operands(rewriter).to_vec(), kept.iter().map(|it| it.ty(rewriter)).collect::<Vec<_>>());
    let smaller = rewriter.recreate(operation, &operands, &types);
    for (old, new) in kept.into_iter().zip(smaller.results(rewriter).to_vec()) {
        old.replace_all_uses_with(rewriter, new);
    }
    rewriter.erase(operation)
}
