//! All checks in the order that is fastest, on every thread. It gives some fault, which need not be the first.
//!
//! One walk makes the checks that run no dialect's code, and lists those that do. These may read any operation through
//! its typed view, so they wait until the walk has found every operation's fields in place.

use rayon::prelude::*;

use super::{
    blocks, fields, inference, relations,
    signatures::{Remaining, Signatures},
    structure, traits,
};
use crate::{
    Arena, Block, Dominance, Operation, Result, SymbolTables, Traits,
    arena::{OperationRange, Place},
};

/// A thread that verifies references indexes their table anew, which takes this many to be worth it.
const USERS_FOR_A_THREAD: usize = 4096;

/// Gives the operations that refer to the symbols around `root`, since those references are not checked.
pub(super) fn verify(root: Operation, ir: &Arena) -> Result<Vec<Operation>> {
    let mut sweep = Sweep::new(ir, Vec::new(), false);
    let remaining = sweep.signatures.verify(root, ir)?;
    sweep.agenda.tasks.push(Task::OwnVerifier(root));
    if remaining.contains(Remaining::Structure) {
        sweep.structure(root)?;
    }
    sweep.agenda.run(ir).map(|()| sweep.users)
}

#[derive(Default)]
struct Agenda {
    tasks: Vec<Task>,
    /// What [`Task::SymbolUses`] and [`Task::Ranges`] index, which keeps a task small.
    users: Vec<Vec<Operation>>,
    ranges: Vec<Vec<Agenda>>,
}

#[derive(Clone, Copy)]
enum Task {
    OwnVerifier(Operation),
    RegionVerifier(Operation),
    /// An operand is defined in a block that is not around the operation, or is defined later.
    Dominance(Operation),
    SymbolUses(u32),
    Ranges(u32),
}

impl Agenda {
    fn run(&self, ir: &Arena) -> Result<()> {
        let mut dominance = Dominance::new();
        self.tasks.iter().try_for_each(|&task| match task {
            Task::OwnVerifier(operation) => {
                structure::verify_discardable_attributes(operation, ir)?;
                relations::verify_other_rules(operation, ir)?;
                structure::verify_branch(operation, ir)?;
                operation.definition(ir).verify.map_or(Ok(()), |verify| verify(operation, ir))?;
                inference::verify_inferred_results(operation, ir)
            }
            Task::RegionVerifier(operation) => {
                operation.definition(ir).verify_regions.map_or(Ok(()), |verify| verify(operation, ir))
            }
            Task::Dominance(user) => structure::verify_operands(user, ir, &mut dominance),
            Task::SymbolUses(index) => verify_symbol_uses(&self.users[index as usize], ir),
            Task::Ranges(index) => self.ranges[index as usize].par_iter().try_for_each(|range| range.run(ir)),
        })
    }
}

fn verify_symbol_uses(users: &[Operation], ir: &Arena) -> Result<()> {
    let verify = |users: &[Operation]| {
        let mut tables = SymbolTables::new();
        users.iter().try_for_each(|&user| traits::verify_symbol_uses(user, ir, &mut tables))
    };
    if users.len() < 2 * USERS_FOR_A_THREAD || !ir.context().is_threaded() {
        return verify(users);
    }
    users.par_chunks(users.len().div_ceil(rayon::current_num_threads()).max(USERS_FOR_A_THREAD)).try_for_each(verify)
}

struct Sweep<'a> {
    ir: &'a Arena<'a>,
    signatures: Signatures,
    /// The places of the operations around the current one, and how many of them an isolated operation hides.
    around: Vec<Place>,
    hidden: usize,
    /// Operations that refer to symbols, until the walk leaves their table.
    users: Vec<Operation>,
    agenda: Agenda,
    is_forked: bool,
}

impl<'a> Sweep<'a> {
    fn new(ir: &'a Arena, around: Vec<Place>, is_forked: bool) -> Self {
        Self {
            ir,
            signatures: Signatures::new(),
            around,
            hidden: 0,
            users: Vec::new(),
            agenda: Agenda::default(),
            is_forked,
        }
    }

    fn operations(&mut self, range: OperationRange) -> Result<()> {
        let ir = self.ir;
        for operation in range.operations(ir) {
            let remaining = self.signatures.verify(operation, ir)?;
            if remaining.contains(Remaining::OwnVerifier) || operation.has_discardable_attributes(ir) {
                self.agenda.tasks.push(Task::OwnVerifier(operation));
            }
            if !operation.follows_its_operands(ir, &self.around[self.hidden..]) {
                self.agenda.tasks.push(Task::Dominance(operation));
            }
            if remaining.contains(Remaining::SymbolUses) {
                self.users.push(operation);
            }
            if remaining.contains(Remaining::Structure) {
                self.structure(operation)?;
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn structure(&mut self, operation: Operation) -> Result<()> {
        let ir = self.ir;
        structure::verify_successors_are_last(operation, ir)?;
        traits::verify_structural_traits(operation, ir)?;
        if !operation.regions(ir).is_empty() {
            fields::verify_block_counts(operation, ir)?;
            structure::verify_regions(operation, ir)?;
            relations::verify_implicit_terminator(operation, ir)?;
            self.regions(operation)?;
        }
        if operation.definition(ir).verify_regions.is_some() {
            self.agenda.tasks.push(Task::RegionVerifier(operation));
        }
        Ok(())
    }

    fn regions(&mut self, owner: Operation) -> Result<()> {
        let (ir, outer_hidden, outer_users) = (self.ir, self.hidden, self.users.len());
        self.around.push(owner.place(ir));
        if owner.has(ir, Traits::IsolatedFromAbove) || owner.parent_block(ir).is_none() {
            self.hidden = self.around.len();
        }
        for block in blocks(owner, ir) {
            self.block(block)?;
        }
        self.around.pop();
        self.hidden = outer_hidden;
        if owner.has(ir, Traits::SymbolTable) {
            traits::verify_unique_symbols(owner, ir)?;
            if self.users.len() > outer_users {
                self.agenda.tasks.push(Task::SymbolUses(self.agenda.users.len() as u32));
                self.agenda.users.push(self.users[outer_users..].to_vec());
            }
        }
        if traits::hides_outer_symbols(owner, ir) {
            self.users.truncate(outer_users);
        }
        Ok(())
    }

    fn block(&mut self, block: Block) -> Result<()> {
        structure::verify_block_start(block, self.ir)?;
        structure::verify_block_end(block, self.ir)?;
        match &block.ranges_for_threads(self.ir, self.is_forked)[..] {
            [] => self.operations(OperationRange::new(block.first_operation(self.ir), None)),
            ranges => self.fork(ranges),
        }
    }

    #[inline(never)]
    fn fork(&mut self, ranges: &[OperationRange]) -> Result<()> {
        let (ir, around) = (self.ir, &self.around[self.hidden..]);
        let start = || Sweep::new(ir, around.to_vec(), true);
        let visit = |sweep: &mut Self, &range: &OperationRange| {
            sweep.operations(range).map(|()| (std::mem::take(&mut sweep.agenda), std::mem::take(&mut sweep.users)))
        };
        let (agendas, users): (Vec<Agenda>, Vec<Vec<Operation>>) =
            ranges.par_iter().map_init(start, visit).collect::<Result<_>>()?;
        self.users.extend(users.into_iter().flatten());
        self.agenda.tasks.push(Task::Ranges(self.agenda.ranges.len() as u32));
        self.agenda.ranges.push(agendas);
        Ok(())
    }
}
