//! Branches that join again, as an `scf.if`; and a cheap `scf.if` as a select, which cannot be mispredicted.

use marlstone_arith::{ArithDialectOperation as Arith, SelectOperation};
use marlstone_cf::{BranchOperation, CondBranchOperation};
use marlstone_ir::{Arena, Block, InsertionPoint, Operation, Traits, Type, Use, Value, rewrite::require};
use marlstone_scf::{IfOperation, YieldOperation};

use super::{
    branches::{end_with_branch, only_entrance, redirect},
    only_computes,
};
use crate::Emitter;

/// A longer or a deeper arm stays a block, so that the passes which walk regions take linear time and little stack.
const MOST_OPERATIONS: usize = 400;
const MOST_DEPTH: usize = 12;
/// How many operations of both arms, and how many selects, may run in place of a branch.
const MOST_SPECULATED: usize = 4;
const MOST_SELECTS: usize = 4;
const MOST_IN_TEST: usize = 12;

/// One way from a conditional branch to the block where both ways meet.
struct Arm {
    /// None if the branch leads there at once.
    block: Option<Block>,
    join: Block,
}

impl Arm {
    /// The way through a successor, if that is an arm's, and the way that ends there.
    fn candidates(successor: Block, ir: &Arena) -> impl Iterator<Item = Self> + Clone + use<> {
        let branch = successor.last_operation(ir).and_then(|last| last.cast::<BranchOperation>(ir));
        let join = branch
            .map(|branch| branch.dest(ir))
            .filter(|_| only_entrance(successor, ir).is_some() && is_short(successor, ir));
        [join.map(|join| (Some(successor), join)), Some((None, successor))]
            .into_iter()
            .flatten()
            .map(|(block, join)| Self { block, join })
    }
}

fn is_short(block: Block, ir: &Arena) -> bool {
    let mut operations = block.operations(ir).flat_map(|operation| operation.walk(ir));
    let is_shallow =
        |it: Operation| it.ancestors(ir).take(MOST_DEPTH).any(|outer| outer.parent_block(ir) == Some(block));
    operations.by_ref().take(MOST_OPERATIONS).all(is_shallow) && operations.next().is_none()
}

/// Makes one branch of the two that `&&` or `||` gives, where the second test is cheap and the arms then join.
pub(super) fn merge_tests(block: Block, ir: &mut Arena) -> Option<()> {
    let outer = block.last_operation(ir)?.cast::<CondBranchOperation>(ir)?;
    let (onward, inner, shared) = (0..2).find_map(|onward| {
        let (middle, common) = (outer.successors(ir)[onward], outer.successors(ir)[1 - onward]);
        let inner = middle.last_operation(ir)?.cast::<CondBranchOperation>(ir)?;
        let shared = inner.successors(ir).iter().position(|&successor| successor == common)?;
        let other = inner.successors(ir)[1 - shared];
        let next = |arm: Block| Some(arm.last_operation(ir)?.cast::<BranchOperation>(ir)?.dest(ir));
        let [own, theirs] = [common, other].map(|arm| [Some(arm), next(arm)]);
        let mut work = middle.operations(ir).filter(|&operation| operation != *inner);
        let is_cheap = work.by_ref().take(MOST_IN_TEST).all(|it| is_quick(it, ir)) && work.next().is_none();
        (only_entrance(middle, ir).is_some()
            && middle.arguments(ir).is_empty()
            && other != common
            && (own.iter().flatten().any(|end| theirs.contains(&Some(*end)))
                || common.last_operation(ir)?.successors(ir).contains(&other))
            && is_cheap
            && !common.argument_types(ir).any(Type::is_shaped))
        .then_some((onward, inner, shared))
    })?;
    let middle = outer.successors(ir)[onward];
    let (early, late) =
        (outer.successor_operands(ir, 1 - onward)?.to_vec(), inner.successor_operands(ir, shared)?.to_vec());
    let (first, second) = (outer.condition(ir), inner.condition(ir));
    middle.move_operations_to(ir, InsertionPoint::Before(*outer));
    outer.erase(ir);
    middle.erase(ir);

    let emitter = &mut Emitter::before(ir, inner);
    let choose = |emitter: &mut Emitter, late: Value, early: Value| {
        emitter.folded::<SelectOperation>(&if onward == 0 { [first, late, early] } else { [first, early, late] })
    };
    let to_common = emitter.integer(first.ty(emitter), (shared == 0).into());
    let condition = choose(emitter, second, to_common);
    let passed = late.into_iter().zip(early).map(|(late, early)| choose(emitter, late, early)).collect();
    inner.set_operand(ir, 0, condition);
    redirect(Use { operation: *inner, index: shared }, inner.successors(ir)[shared], passed, ir);
    Some(())
}

/// Replaces the conditional branch that ends a block, and its arms, by an `scf.if` and a branch to where they join.
pub(super) fn structure(block: Block, ir: &mut Arena) -> Option<()> {
    let branch = block.last_operation(ir)?.cast::<CondBranchOperation>(ir)?;
    let otherwise = Arm::candidates(branch.false_dest(ir), ir);
    let arms = Arm::candidates(branch.true_dest(ir), ir)
        .find_map(|then| otherwise.clone().find(|other| other.join == then.join).map(|other| [then, other]))?;
    let join = arms[0].join;
    let types: Vec<Type> = join.argument_types(ir).collect();

    let emitter = &mut Emitter::before(ir, branch);
    let conditional =
        IfOperation::builder(emitter.location).condition(branch.condition(emitter)).results(&types).build(emitter);
    for (successor, arm) in arms.into_iter().enumerate() {
        let mut passed = branch.successor_operands(emitter, successor).expect("it is a branch").to_vec();
        let location = emitter.location;
        let inside = conditional.regions(emitter)[successor].add_block(emitter, &[], location);
        if let Some(arm) = arm.block {
            for (argument, &value) in arm.arguments(emitter).to_vec().into_iter().zip(&passed) {
                argument.replace_all_uses_with(emitter, value);
            }
            let onward = arm.last_operation(emitter).expect("an arm ends in a branch");
            passed = onward.operands(emitter).to_vec();
            onward.erase(emitter);
            arm.move_operations_to(emitter, InsertionPoint::End(inside));
        }
        emitter.within(inside, |emitter| emitter.plain(YieldOperation::definition(), &passed, &[]));
    }
    let emptied: Vec<Block> = branch.successors(ir).iter().copied().filter(|block| block.is_empty(ir)).collect();
    let results = conditional.results(ir).to_vec();
    end_with_branch(block, join, &results, ir);
    Block::erase_all(ir, &emptied);
    select_instead(conditional, ir);
    Some(())
}

/// Replaces an `scf.if` whose arms compute little by both arms and a select for each result.
pub(super) fn select_instead(conditional: IfOperation, ir: &mut Arena) -> Option<()> {
    let arms = [conditional.then_region(ir).entry_block(ir)?, conditional.else_region(ir).entry_block(ir)?];
    let [then, otherwise] = arms.map(|arm| arm.last_operation(ir).expect("an arm yields"));
    let operations: Vec<Operation> =
        arms.iter().flat_map(|arm| arm.operations(ir)).filter(|it| !it.has(ir, Traits::Terminator)).collect();
    let work = operations.iter().filter(|operation| !operation.has(ir, Traits::ConstantLike));
    let choices = then.operands(ir).iter().zip(otherwise.operands(ir)).filter(|(then, otherwise)| then != otherwise);
    let is_cheap = work.clone().count() <= MOST_SPECULATED
        && work.copied().all(|operation| is_quick(operation, ir))
        && choices.count() <= MOST_SELECTS
        && !conditional.result_types(ir).any(Type::is_shaped);
    require(is_cheap)?;

    operations.into_iter().for_each(|operation| operation.move_to(ir, InsertionPoint::Before(*conditional)));
    let condition = conditional.condition(ir);
    let pairs: Vec<(Value, Value)> =
        then.operands(ir).iter().copied().zip(otherwise.operands(ir).iter().copied()).collect();
    let emitter = &mut Emitter::before(ir, conditional);
    let choose = |(x, y): (Value, Value)| if x == y { x } else { emitter.apply::<SelectOperation>(&[condition, x, y]) };
    let results: Vec<Value> = pairs.into_iter().map(choose).collect();
    conditional.replace_with(ir, &results);
    Some(())
}

/// Whether an operation takes a few cycles at most.
fn is_quick(operation: Operation, ir: &Arena) -> bool {
    use Arith::*;
    only_computes(operation, ir)
        && match Arith::of(operation, ir) {
            Some(DivSI(_) | DivUI(_) | RemSI(_) | RemUI(_) | MulI(_)) => {
                super::word_bits(operation.results(ir)[0].ty(ir)).is_some()
            }
            Some(DivF(_) | RemF(_) | CeilDivSI(_) | CeilDivUI(_) | FloorDivSI(_)) => false,
            Some(_) => true,
            None => {
                operation.is::<marlstone_llvm::GEPOperation>(ir)
                    || operation.is::<marlstone_llvm::PtrToIntOperation>(ir)
            }
        }
}
