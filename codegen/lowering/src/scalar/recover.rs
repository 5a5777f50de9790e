//! Finds the counted loops among a function's branches, and gives each an `scf.for`.
//!
//! Once the conditionals in it are [structured](super::conditionals), a loop is a *chain* of blocks. Each ends in a branch
//! to the next, or in an *exit*, which may leave instead. One exit must compare a steady value with a bound. That gives the
//! number of iterations that pass it. The other exits, such as the checks of a slice's bounds, must be ones that a
//! [guard](super::guard) can rule out for all those iterations.
//!
//! The `scf.for` runs those iterations, or none if the guard fails, and then hands its values to the chain's first block.
//! So the original code takes whichever exit is due, a failing check's too, and no value after the loop needs a new name.
//! Where that can only be the counted exit, the rest of the original goes.

use hashbrown::HashSet;
use marlstone_arith::{self as arith, IntegerPredicate};
use marlstone_cf::{BranchOperation, CondBranchOperation};
use marlstone_ir::{
    Arena, Block, InsertionPoint, Mapping, Operation, Region, Type, Value,
    interfaces::LoopLike,
    rewrite::{erase_unreachable_blocks, require, simplify_regions},
};
use marlstone_scf::{ForOperation, IfOperation, YieldOperation};

use super::{
    aliases::{Access, Aliases, Symbols},
    branches::{absorb_successor, end_with_branch, only_entrance},
    conditionals::{merge_tests, select_instead, structure},
    erase_dead_computations,
    evolution::{Evolution, Induction, Test},
    forms::Signedness,
    functions_with_control_flow,
    guard::{Guard, reading_of},
    is_llvm, word_bits,
};
use crate::{Emitter, tidy::replace_uniform_arguments};

const MOST_BLOCKS: usize = 64;
const MOST_OPERATIONS: usize = 1000;
/// A loop whose original stays is there twice, so it must be shorter.
const MOST_KEPT: usize = 200;
/// A round goes from the innermost loops outwards, but an outer loop's blocks may have to merge first.
const MOST_ROUNDS: usize = 8;

/// `recover-loops`.
pub(crate) fn recover_loops(root: Operation, ir: &mut Arena) {
    let functions = functions_with_control_flow(root, ir);
    if functions.is_empty() {
        return;
    }
    let symbols = Symbols::new(root, ir);
    for function in functions {
        for conditional in crate::build::collect(function, ir, |operation| operation.cast::<IfOperation>(ir)) {
            select_instead(conditional, ir);
        }
        let body = function.regions(ir)[0];
        if body.single_block(ir).is_some() {
            continue;
        }
        ir.context().register(&marlstone_scf::DIALECT);
        let mut recovered = HashSet::new();
        for _ in 0..MOST_ROUNDS {
            if !recover_round(body, &mut recovered, &symbols, ir) {
                break;
            }
        }
        erase_dead_computations(function, ir);
        if is_llvm(function, ir) {
            simplify_regions(body, ir);
        }
    }
}

/// `recovered` are the first blocks of the loops that have their `scf.for`. Says whether there are new ones.
fn recover_round<'c>(body: Region, recovered: &mut HashSet<Block>, symbols: &Symbols<'c>, ir: &mut Arena<'c>) -> bool {
    erase_unreachable_blocks(body, ir);
    replace_uniform_arguments(body, ir);
    for block in body.reverse_post_order(ir).into_iter().rev() {
        while block.is_alive(ir)
            && (absorb_successor(block, ir) || structure(block, ir).or_else(|| merge_tests(block, ir)).is_some())
        {
        }
    }
    let function = body.parent_operation(ir).expect("it is a function's");
    let mut aliases = Aliases::new(function, symbols, ir);
    let chains: Vec<Chain> =
        body.blocks(ir).filter(|it| !recovered.contains(it)).filter_map(|it| Chain::from(it, ir)).collect();
    let before = recovered.len();
    for chain in chains {
        // An earlier loop's exit may have been all that led here.
        if Chain::from(chain.header(), ir).is_some_and(|now| now.blocks == chain.blocks)
            && recover(&chain, &mut aliases, ir).is_some()
        {
            recovered.insert(chain.header());
            aliases.forget_objects();
        }
    }
    recovered.len() > before
}

struct Chain {
    blocks: Vec<Block>,
}

/// A branch that may leave a chain.
#[derive(Clone, Copy)]
struct Exit {
    branch: CondBranchOperation,
    /// The condition's value when it does not leave.
    stays_if: bool,
}

impl Chain {
    /// The one that starts at a block.
    fn from(header: Block, ir: &Arena) -> Option<Self> {
        let mut chains = header.predecessors(ir).take(MOST_BLOCKS).filter_map(|latch| {
            let mut blocks = vec![latch];
            while let Some(&earliest) = blocks.last().filter(|&&earliest| earliest != header) {
                require(blocks.len() < MOST_BLOCKS && earliest.arguments(ir).is_empty())?;
                blocks.push(only_entrance(earliest, ir)?.operation.parent_block(ir)?);
            }
            blocks.reverse();
            Some(Self { blocks })
        });
        chains.next().filter(|_| chains.next().is_none())
    }

    fn header(&self) -> Block {
        self.blocks[0]
    }

    fn terminators<'a>(&'a self, ir: &'a Arena) -> impl Iterator<Item = Operation> + 'a {
        self.blocks.iter().filter_map(|block| block.last_operation(ir))
    }

    fn exits(&self, ir: &Arena) -> Option<Vec<Exit>> {
        let mut exits = Vec::new();
        for (terminator, &next) in self.terminators(ir).zip(self.blocks.iter().cycle().skip(1)) {
            if !terminator.is::<BranchOperation>(ir) {
                let branch =
                    terminator.cast::<CondBranchOperation>(ir).filter(|it| it.true_dest(ir) != it.false_dest(ir))?;
                exits.push(Exit { branch, stays_if: branch.true_dest(ir) == next });
            }
        }
        Some(exits)
    }

    /// All but the terminators.
    fn operations(&self, ir: &Arena) -> Vec<Operation> {
        let operations = self.blocks.iter().flat_map(|block| block.operations(ir));
        operations.filter(|operation| operation.successors(ir).is_empty()).collect()
    }

    /// What the last block passes to the first.
    fn next_values(&self, ir: &Arena) -> Option<Vec<Value>> {
        let latch = self.terminators(ir).last()?;
        let successor = latch.successors(ir).iter().position(|&block| block == self.header())?;
        Some(latch.successor_operands(ir, successor)?.to_vec())
    }
}

/// The exit that counts: the loop goes on while `predicate` holds of a value that moves and a bound that does not.
struct Counting {
    exit: Exit,
    predicate: IntegerPredicate,
    moving: Value,
    bound: Value,
    step: i64,
}

impl Counting {
    fn of(exit: Exit, evolution: &Evolution, ir: &Arena) -> Option<Self> {
        use IntegerPredicate::*;
        let comparison = exit.branch.condition(ir).defined_by::<arith::CmpIOperation>(ir)?;
        let mut predicate = if exit.stays_if { comparison.predicate(ir) } else { comparison.predicate(ir).inverse() };
        let (mut moving, mut bound) = (comparison.lhs(ir), comparison.rhs(ir));
        if evolution.step_of(moving)? == 0 {
            (moving, bound, predicate) = (bound, moving, predicate.swapped());
        }
        let [motion, limit] = [evolution.of(moving)?, evolution.of(bound)?];
        let approaches = match predicate {
            Equal => false,
            NotEqual => motion.step != 0,
            SignedLess | SignedLessOrEqual | UnsignedLess | UnsignedLessOrEqual => motion.step > 0,
            _ => motion.step < 0,
        };
        let is_countable = approaches && limit.step == 0 && !motion.is_conditional && !limit.is_conditional;
        is_countable.then_some(Self { exit, predicate, moving, bound, step: motion.step })
    }

    fn is_strict(&self) -> bool {
        use IntegerPredicate::*;
        matches!(self.predicate, NotEqual | SignedLess | UnsignedLess | SignedGreater | UnsignedGreater)
    }

    /// Whether the iteration after those that [`Self::count`] gives must leave. It need not if it steps over the bound.
    fn must_leave(&self, evolution: &Evolution, ir: &Arena) -> bool {
        let cannot_wrap = |reading| evolution.cannot_wrap(self.moving, reading, ir);
        self.is_strict() && self.step.abs() == 1
            || cannot_wrap(reading_of(self.predicate))
            || self.predicate == IntegerPredicate::NotEqual && cannot_wrap(Signedness::Signed)
    }

    /// How many iterations are sure to pass the exit, as an unsigned index.
    fn count(&self, emitter: &mut Emitter, first: Value, bound: Value) -> Value {
        let distance =
            emitter.folded::<arith::SubIOperation>(&if self.step > 0 { [bound, first] } else { [first, bound] });
        let mut distance = emitter.as_index(distance);
        if self.predicate == IntegerPredicate::NotEqual {
            return emitter.with_constant::<arith::DivUIOperation>(distance, self.step.abs());
        }
        distance = emitter.with_constant::<arith::SubIOperation>(distance, self.is_strict().into());
        let further = emitter.with_constant::<arith::DivUIOperation>(distance, self.step.abs());
        let count = emitter.with_constant::<arith::AddIOperation>(further, 1);
        let operands = [emitter.test(self.predicate, first, bound), count, emitter.index(0)];
        emitter.folded::<arith::SelectOperation>(&operands)
    }
}

fn recover<'c>(chain: &Chain, aliases: &mut Aliases<'_, 'c>, ir: &mut Arena<'c>) -> Option<()> {
    let header = chain.header();
    let exits = chain.exits(ir).filter(|exits| !exits.is_empty())?;
    let operations = chain.operations(ir);
    let nested: Vec<Operation> = operations.iter().flat_map(|it| it.walk(ir)).take(MOST_OPERATIONS + 1).collect();
    let has_allocation = nested.iter().any(|it| it.is::<marlstone_memref::AllocaOperation>(ir));
    require(nested.len() <= MOST_OPERATIONS && !has_allocation)?;

    // The block that will hold the new loop. Its arguments are what the loop starts from.
    let location = exits[0].branch.location(ir);
    let preheader = ir.create_block();
    let types: Vec<Type> = header.argument_types(ir).collect();
    let starts: Vec<Value> = types.into_iter().map(|ty| preheader.add_argument(ir, ty, location)).collect();
    let evolution = evolution_of(chain, &operations, exits[0], &starts, aliases, ir);
    let plan = exits.iter().find_map(|&exit| Counting::of(exit, &evolution, ir)).and_then(|counting| {
        let others = exits.iter().filter(|exit| exit.branch != counting.exit.branch);
        let tests = others.map(|exit| evolution.tests_for(exit.branch.condition(ir), exit.stays_if, ir));
        let tests = tests.collect::<Option<Vec<_>>>()?.concat();
        let is_whole = tests.is_empty() && counting.must_leave(&evolution, ir);
        // What comes before the counted exit runs once more, in the original.
        let kept = if is_whole { header.operations(ir).flat_map(|it| it.walk(ir)).collect() } else { nested };
        let has_loop = kept.iter().any(|operation| operation.interface::<LoopLike>(ir).is_some());
        (kept.len() <= MOST_KEPT && !has_loop).then_some((counting, tests, is_whole))
    });
    let Some((counting, tests, is_whole)) = plan else {
        preheader.erase(ir);
        return None;
    };

    let next_values = chain.next_values(ir).expect("the last block leads to the first");
    let latch = chain.terminators(ir).last().expect("a chain has a block");
    header.parent_region(ir).expect("it is in a function").insert_block(ir, preheader, Some(header));
    for edge in header.uses(ir).filter(|edge| edge.operation != latch).collect::<Vec<_>>() {
        edge.operation.set_successor(ir, edge.index, preheader);
    }
    let emitter = &mut Emitter::new(ir, InsertionPoint::End(preheader), location);
    let copy = LoopCopy { operations: &operations, carried: header.arguments(emitter).to_vec(), starts, next_values };
    let finals = copy.emit(emitter, &counting, &tests, is_whole, &evolution);
    BranchOperation::builder(location).dest_operands(&finals).dest(header).build(emitter);
    if is_whole {
        let Exit { branch, stays_if } = counting.exit;
        let leaving = usize::from(stays_if);
        let passed = branch.successor_operands(ir, leaving).expect("it is a branch").to_vec();
        end_with_branch(branch.parent_block(ir)?, branch.successors(ir)[leaving], &passed, ir);
    }
    Some(())
}

/// A load through a pointer is steady if nothing in the loop may change its place. After an exit, that is on a condition.
fn evolution_of<'c>(
    chain: &Chain,
    operations: &[Operation],
    first_exit: Exit,
    starts: &[Value],
    aliases: &mut Aliases<'_, 'c>,
    ir: &Arena<'c>,
) -> Evolution {
    let carried = chain.header().arguments(ir);
    let next_values = chain.next_values(ir).unwrap_or_default();
    let candidates = carried.iter().zip(starts).zip(next_values);
    let layout = &mut aliases.forms.layout;
    let inductions =
        candidates.filter_map(|((&value, &start), next)| Induction::of(value, start, next, layout, ir)).collect();

    let mut writes = Vec::new();
    operations.iter().for_each(|&operation| aliases.add_writes(operation, &mut writes, ir));
    let mut unchanging = HashSet::new();
    // An operation of unknown effects may never return, and then what follows is never loaded.
    for &operation in operations.iter().take_while(|it| it.all_effects(ir, |_, (_, address)| address.is_some())) {
        if let Some(load) = Access::of(operation, ir).filter(|access| !access.is_store && access.memref.is_none()) {
            let place = aliases.place(&load, ir);
            if !writes.iter().any(|write| write.may_change(&place)) {
                unchanging.insert(operation);
            }
        }
    }
    let is_conditional = |load: Operation| load.parent_block(ir) != first_exit.branch.parent_block(ir);
    let load = |operation| unchanging.contains(&operation).then(|| is_conditional(operation));
    Evolution::new(carried, inductions, operations, load, &mut aliases.forms.layout, ir)
}

/// What the `scf.for` is made of.
struct LoopCopy<'a> {
    operations: &'a [Operation],
    carried: Vec<Value>,
    starts: Vec<Value>,
    next_values: Vec<Value>,
}

impl LoopCopy<'_> {
    /// Gives the carried values after the loop.
    fn emit(
        &self,
        emitter: &mut Emitter,
        counting: &Counting,
        tests: &[Test],
        is_whole: bool,
        evolution: &Evolution,
    ) -> Vec<Value> {
        let mut guard = Guard::new(emitter, evolution);
        let first = guard.first(emitter, counting.moving);
        let mut bound = guard.first(emitter, counting.bound);
        let mut count = counting.count(emitter, first, bound);
        if !tests.is_empty() {
            guard.count(emitter, count, 1);
            tests.iter().for_each(|&test| guard.require_throughout(emitter, test));
            let none = emitter.index(0);
            count = emitter.folded::<arith::SelectOperation>(&[guard.condition, count, none]);
            bound = emitter.folded::<arith::SelectOperation>(&[guard.condition, bound, first]);
        }

        // A variable that counts up to its bound is the loop's own counter. Any other loop counts its iterations.
        let counts_up = counting.step > 0 && counting.predicate != IntegerPredicate::NotEqual;
        let has_end = counting.is_strict() || is_whole && word_bits(first.ty(emitter)) > Some(1);
        let counter = self.carried.iter().position(|&value| value == counting.moving).filter(|_| counts_up && has_end);
        let bounds = if counter.is_some() {
            let end = emitter.with_constant::<arith::AddIOperation>(bound, (!counting.is_strict()).into());
            [first, end, emitter.integer(first.ty(emitter), counting.step)]
        } else {
            [emitter.index(0), count, emitter.index(1)]
        };
        let others = |values: &[Value]| -> Vec<Value> {
            values
                .iter()
                .enumerate()
                .filter(|&(position, _)| Some(position) != counter)
                .map(|(_, &value)| value)
                .collect()
        };
        let location = emitter.location;
        let (new, body) = ForOperation::define(emitter, location, bounds, &others(&self.starts));
        new.set_unsigned_cmp(emitter, counter.is_none() || reading_of(counting.predicate) == Signedness::Unsigned);

        let mut mapping = Mapping::new();
        let arguments = body.arguments(emitter).to_vec();
        mapping.insert_all(&others(&self.carried), &arguments[1..]);
        counter.into_iter().for_each(|position| mapping.insert(self.carried[position], arguments[0]));
        emitter.within(body, |emitter| {
            self.operations.iter().for_each(|&operation| _ = emitter.insert_clone(operation, &mut mapping));
            let yielded: Vec<Value> = others(&self.next_values).into_iter().map(|value| mapping.value(value)).collect();
            emitter.plain(YieldOperation::definition(), &yielded, &[]);
        });
        let mut finals = new.results(emitter).to_vec();
        if let Some(position) = counter {
            finals.insert(position, emitter.advanced(first, count, counting.step));
        }
        finals
    }
}
