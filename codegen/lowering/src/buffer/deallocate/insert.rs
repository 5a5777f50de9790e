//! Inserts the frees of one function, and the `i1`s that its conditionals and loops pass along.

use hashbrown::{HashMap, HashSet};
use marlstone_func::FuncOperation;
use marlstone_ir::{Arena, Block, InsertionPoint, Mapping, Operation, Traits, Type, Value};

use super::{
    lifetimes::{Bundle, bundles},
    ownership::{Ownership, same_allocation},
    provenance::{NodeId, Provenance, buffers, is_transparent},
    signatures::flag_position,
    summary::{Summaries, Summary},
};
use crate::{
    Emitter,
    buffer_aliases::is_buffer,
    region_flow::{append_operands, edges, is_choice},
    tidy::erase_if_unused,
};

/// A memref that a block is responsible for.
#[derive(Clone, Copy)]
pub(super) struct Owner {
    pub(super) node: NodeId,
    pub(super) ownership: Ownership,
}

/// A terminator that leaves a region, or an operation that enters one, with the ownership that goes with each operand.
pub(super) struct Departure {
    pub(super) source: Operation,
    pub(super) passed: Vec<Ownership>,
}

pub(super) struct Inserter<'a> {
    pub(super) provenance: Provenance,
    summaries: &'a Summaries<'a>,
    /// The functions and calls that have an ownership flag for each memref result.
    with_flags: &'a HashSet<Operation>,
    /// Each node's ownership where it is defined.
    pub(super) initial: HashMap<NodeId, Ownership>,
}

impl<'a> Inserter<'a> {
    pub(super) fn new(
        provenance: Provenance,
        summaries: &'a Summaries<'a>,
        with_flags: &'a HashSet<Operation>,
    ) -> Self {
        Self { provenance, summaries, with_flags, initial: HashMap::new() }
    }

    pub(super) fn function(&mut self, function: FuncOperation, ir: &mut Arena) {
        let returns = self.region(function.body(ir), Vec::new(), ir);
        if self.with_flags.contains(&*function) {
            return returns.into_iter().for_each(|departure| return_ownership(departure, ir));
        }
        // The caller works out for itself what it owns.
        for ownership in returns.into_iter().flat_map(|departure| departure.passed) {
            if let Ownership::If(flag) = ownership
                && let Some(operation) = flag.defining_operation(ir).filter(|it| it.regions(ir).is_empty())
            {
                erase_if_unused(operation, ir);
            }
        }
    }

    /// Frees what the block is done with before its terminator, and gives what it still has there.
    pub(super) fn block(&mut self, block: Block, entering: &[Owner], leaving: &[NodeId], ir: &mut Arena) -> Vec<Owner> {
        let operations: Vec<Operation> = block.operations(ir).collect();
        let nodes: Vec<NodeId> = entering.iter().map(|owner| owner.node).collect();
        let mut ending = HashMap::<usize, Vec<Bundle>>::new();
        for bundle in bundles(&operations, &nodes, leaving, &self.provenance, ir) {
            ending.entry(bundle.end).or_default().push(bundle);
        }
        let mut owned: HashMap<NodeId, Ownership> =
            entering.iter().map(|owner| (owner.node, owner.ownership)).collect();
        let mut take = |position: usize, is_moved: bool, owned: &HashMap<NodeId, Ownership>| -> Vec<Owner> {
            let bundles =
                ending.get_mut(&position).into_iter().flat_map(|all| all.extract_if(.., |it| it.is_moved == is_moved));
            bundles.flat_map(|bundle| bundle.nodes).map(|node| Owner { node, ownership: owned[&node] }).collect()
        };
        if let Some(&first) = operations.first() {
            self.free(&take(0, false, &owned), first, InsertionPoint::Before(first), ir);
        }
        for (&operation, position) in operations.iter().zip(1..) {
            let (operation, results) = self.operation(operation, take(position, true, &owned), ir);
            for owner in results {
                owned.insert(owner.node, owner.ownership);
                self.initial.insert(owner.node, owner.ownership);
            }
            let done = take(position, false, &owned);
            if block.terminator(ir) == Some(operation) {
                return done;
            }
            // Whatever computes the ownership of the results has been put before the next operation too.
            let point =
                operations.get(position).map_or(InsertionPoint::End(block), |&next| InsertionPoint::Before(next));
            self.free(&done, operation, point, ir);
        }
        Vec::new()
    }

    fn free(&self, owners: &[Owner], last_user: Operation, point: InsertionPoint, ir: &mut Arena) {
        let location = last_user.location(ir);
        for owner in owners {
            owner.ownership.free(&mut Emitter::new(ir, point, location), self.provenance.node(owner.node).value);
        }
    }

    /// Passes each owner's allocation to the first retained value that points into it, or else frees it.
    pub(super) fn hand_over(&self, e: &mut Emitter, owners: &[Owner], retained: &[Value]) -> Vec<Ownership> {
        let mut passed = vec![Ownership::Never; retained.len()];
        let mut first_with_node = HashMap::new();
        let mut borrowers = HashMap::<usize, Vec<usize>>::new();
        for (position, &value) in retained.iter().enumerate() {
            let Some(node) = self.provenance.managed_node(value) else { continue };
            let is_first = *first_with_node.entry(node).or_insert(position) == position;
            if is_first && !self.provenance.node(node).sources.is_empty() {
                borrowers.entry(self.provenance.class(node)).or_default().push(position);
            }
        }
        for &Owner { node, mut ownership } in owners {
            if let Some(&position) = first_with_node.get(&node) {
                passed[position] = passed[position].or(e, ownership);
                continue;
            }
            let memref = self.provenance.node(node).value;
            for &position in borrowers.get(&self.provenance.class(node)).into_iter().flatten() {
                ownership = ownership.offer(e, memref, retained[position], &mut passed[position]);
            }
            ownership.free(e, memref);
        }
        passed
    }

    pub(super) fn depart(&self, source: Operation, owners: &[Owner], ir: &mut Arena) -> Departure {
        let operands = source.operands(ir).to_vec();
        Departure { source, passed: self.hand_over(&mut Emitter::before(ir, source), owners, &operands) }
    }

    /// Gives the operation, which may have been rebuilt, and its results.
    fn operation(&mut self, operation: Operation, moved: Vec<Owner>, ir: &mut Arena) -> (Operation, Vec<Owner>) {
        let arguments = operation.regions(ir).iter().flat_map(|region| region.arguments(ir));
        let passes_memory =
            arguments.chain(operation.results(ir)).any(|&it| self.provenance.managed_node(it).is_some());
        if passes_memory && is_transparent(operation, ir) {
            return if is_choice(operation, ir) {
                self.choice(operation, &moved, ir)
            } else {
                self.sequential_loop(operation, &moved, ir)
            };
        }
        if !operation.has(ir, Traits::IsolatedFromAbove) {
            for region in operation.regions(ir).to_vec() {
                self.region(region, Vec::new(), ir);
            }
        }
        (operation, if passes_memory { self.plain_results(operation, ir) } else { Vec::new() })
    }

    fn plain_results(&self, operation: Operation, ir: &mut Arena) -> Vec<Owner> {
        let mut owners = Vec::new();
        for (position, result) in operation.results(ir).to_vec().into_iter().enumerate() {
            let Some(node) = self.provenance.managed_node(result) else { continue };
            let ownership = match self.summaries.of_callee(operation) {
                _ if self.provenance.node(node).value != result => continue,
                _ if self.with_flags.contains(&operation) => {
                    Ownership::If(operation.results(ir)[flag_position(operation.result_types(ir), position)])
                }
                _ if !self.provenance.node(node).is_new => Ownership::Never,
                Some(summary) => returned_ownership(operation, position, summary, ir),
                None => Ownership::Always,
            };
            owners.push(Owner { node, ownership });
        }
        owners
    }

    /// A result gets an `i1` only if the regions disagree about it.
    fn choice(&mut self, operation: Operation, moved: &[Owner], ir: &mut Arena) -> (Operation, Vec<Owner>) {
        let mut departures = Vec::new();
        for region in operation.regions(ir).to_vec() {
            departures.extend(self.region(region, moved.to_vec(), ir));
        }
        if edges(operation, operation, ir).iter().any(|edge| edge.target.is_none()) {
            departures.push(self.depart(operation, &[], ir));
        }
        let count = operation.results(ir).len();
        let mut known = Vec::new();
        for position in 0..count {
            let yielded = |departure: &Departure| departure.passed[departure.passed.len() - count + position];
            let agree_on = |ownership: &Ownership| departures.iter().all(|departure| yielded(departure) == *ownership);
            let agreed = [Ownership::Never, Ownership::Always].into_iter().find(agree_on);
            known.push(agreed);
            if agreed.is_none() {
                for departure in &departures {
                    let flag = yielded(departure).value(&mut Emitter::before(ir, departure.source));
                    append_operands(departure.source, &[flag], ir);
                }
            }
        }
        self.add_flag_results(operation, &known, ir)
    }

    /// Each memref that goes round gets an `i1`.
    fn sequential_loop(&mut self, operation: Operation, moved: &[Owner], ir: &mut Arena) -> (Operation, Vec<Owner>) {
        let mut departures = vec![self.depart(operation, moved, ir)];
        for region in operation.regions(ir).to_vec() {
            let Some(entry) = region.entry_block(ir) else { continue };
            let mut entering = Vec::new();
            for argument in buffers(entry.arguments(ir), ir).collect::<Vec<_>>() {
                let ownership = Ownership::If(entry.add_argument(ir, Type::i1(ir.context()), operation.location(ir)));
                entering.extend(self.provenance.managed_node(argument).map(|node| Owner { node, ownership }));
            }
            departures.extend(self.region(region, entering, ir));
        }
        for Departure { source, passed } in departures {
            let e = &mut Emitter::before(ir, source);
            let mut flags = Vec::new();
            for (position, ownership) in passed.into_iter().enumerate() {
                if is_buffer(source.operands(e)[position].ty(e)) {
                    flags.push(ownership.value(e));
                }
            }
            append_operands(source, &flags, ir);
        }
        let known: Vec<_> = operation.result_types(ir).map(|ty| (!is_buffer(ty)).then_some(Ownership::Never)).collect();
        self.add_flag_results(operation, &known, ir)
    }

    /// Rebuilds an operation with one more result for each result whose ownership is not known.
    fn add_flag_results(
        &mut self,
        old: Operation,
        known: &[Option<Ownership>],
        ir: &mut Arena,
    ) -> (Operation, Vec<Owner>) {
        let flag_types = vec![Type::i1(ir.context()); known.iter().filter(|ownership| ownership.is_none()).count()];
        let new = Emitter::before(ir, old).rebuild(old, |state| state.add_results(&flag_types));
        let all = new.results(ir).to_vec();
        let (results, flags) = all.split_at(known.len());
        let mut flags = flags.iter().copied().map(Ownership::If);
        let mut owners = Vec::new();
        for (position, &result) in results.iter().enumerate() {
            self.provenance.rename(old.results(ir)[position], result);
            let ownership = known[position].or_else(|| flags.next()).expect("there is a flag for each that is unknown");
            owners.extend(self.provenance.managed_node(result).map(|node| Owner { node, ownership }));
        }
        old.replace_with(ir, results);
        (new, owners)
    }
}

/// Sets the flags of a return, which are false until now.
fn return_ownership(Departure { source, passed }: Departure, ir: &mut Arena) {
    for (position, ownership) in passed.into_iter().enumerate().filter(|&(_, it)| it != Ownership::Never) {
        let flag = ownership.value(&mut Emitter::before(ir, source));
        let place = flag_position(source.operand_types(ir), position);
        source.set_operand(ir, place, flag);
    }
}

/// A result that may be new is so unless it has the address of something else that it may be.
fn returned_ownership(call: Operation, position: usize, summary: &Summary, ir: &mut Arena) -> Ownership {
    let Some(returned) = &summary.results[position] else { return Ownership::Never };
    let mut others: Vec<Value> = returned.arguments.iter().map(|&argument| call.operands(ir)[argument]).collect();
    if let Some(first) = returned.first_sibling {
        let is_sibling = |earlier: &usize| {
            *earlier == first || summary.results[*earlier].as_ref().is_some_and(|it| it.first_sibling == Some(first))
        };
        others.extend((first..position).filter(is_sibling).map(|earlier| call.results(ir)[earlier]));
    }
    let location = call.location(ir);
    let point = call.next(ir).map_or(InsertionPoint::After(call), InsertionPoint::Before);
    let e = &mut Emitter::new(ir, point, location);
    for &global in &returned.globals {
        others.push(e.insert_clone(global, &mut Mapping::new()).results(e)[0]);
    }
    let mut ownership = Ownership::Always;
    for other in others {
        let is_same = same_allocation(e, call.results(e)[position], other);
        ownership = ownership.unless(e, is_same);
    }
    ownership
}
