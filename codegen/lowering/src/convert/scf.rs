//! Structured control flow as branches.

use marlstone_arith::{self as arith, IntegerPredicate};
use marlstone_cf as cf;
use marlstone_ir::{
    Arena, Block, DenseElementsAttribute, DialectAttribute, InsertionPoint, Mapping, Operation, Region, Type, Value,
    VectorType,
};
use marlstone_scf::{self as scf, ScfDialectOperation as Scf};
use marlstone_support::Mixed;

use crate::{Emitter, build::collect};

/// `convert-scf-to-cf`: rewrites loops and choices as blocks and branches. Parallel loops become sequential.
pub(crate) fn convert_scf_to_cf(root: Operation, ir: &mut Arena) {
    convert_forall_to_parallel(root, ir);
    collect(root, ir, |it| it.cast(ir)).into_iter().for_each(|parallel| sequentialize(parallel, ir));
    // From the last, so that no split moves the same operations twice.
    for operation in collect(root, ir, |it| Scf::of(it, ir)).into_iter().rev() {
        let generic = Operation::from(operation);
        if !matches!(operation, Scf::For(_) | Scf::If(_) | Scf::While(_) | Scf::ExecuteRegion(_) | Scf::IndexSwitch(_))
        {
            continue;
        }
        let Some((head, region)) = generic.parent_block(ir).zip(generic.parent_region(ir)) else { continue };
        let tail = head.split_before(ir, generic);
        let mut site = Site { e: Emitter::new(ir, InsertionPoint::End(head), generic.location(ir)), region, tail };
        let results = match operation {
            Scf::For(it) => site.for_loop(it),
            Scf::While(it) => site.while_loop(it),
            _ => site.choice(operation),
        };
        generic.replace_with(ir, &results);
    }
}

/// `scf-forall-to-parallel`: rewrites each `scf.forall` without results as an `scf.parallel`.
pub(crate) fn convert_forall_to_parallel(root: Operation, ir: &mut Arena) {
    for forall in collect(root, ir, |it| it.cast::<scf::ForallOperation>(ir).filter(|it| it.results(ir).is_empty())) {
        forall_to_parallel(forall, ir);
    }
}

/// Replaces an `scf.forall` without results by an `scf.parallel`, which it gives.
pub fn forall_to_parallel(forall: scf::ForallOperation, ir: &mut Arena) -> Option<Operation> {
    let body = forall.regions(ir)[0].entry_block(ir).filter(|_| forall.results(ir).is_empty())?;
    let ends = forall.lower_bounds(ir).iter().zip(forall.upper_bounds(ir).iter());
    let mut bounds: Vec<[Mixed; 3]> =
        ends.zip(forall.steps(ir).iter()).map(|((lower, upper), step)| [lower, upper, step]).collect();
    bounds.resize(bounds.len().max(1), [0, 1, 1].map(Mixed::Static));
    Emitter::before(ir, forall).parallel_loop(&bounds, |e, counters| _ = e.inline_copy(body, counters));
    let parallel = forall.previous(ir)?;
    if let Some(mapping) = forall.mapping(ir) {
        parallel.set_attribute(ir, "mapping", mapping);
    }
    forall.erase(ir);
    Some(parallel)
}

/// Replaces an `scf.parallel` by a nest of `scf.for`.
pub(crate) fn sequentialize(parallel: scf::ParallelOperation, ir: &mut Arena) {
    fn nest(e: &mut Emitter, parallel: scf::ParallelOperation, counters: &[Value], totals: &[Value]) -> Vec<Value> {
        let axis = counters.len();
        if axis < parallel.step(e).len() {
            let bounds =
                [parallel.lower_bound(e), parallel.upper_bound(e), parallel.step(e)].map(|it| Mixed::Dynamic(it[axis]));
            return e.for_loop(bounds, totals, |e, counter, totals| {
                nest(e, parallel, &[counters, &[counter]].concat(), totals)
            });
        }
        let Some(body) = parallel.region(e).entry_block(e) else { return Vec::new() };
        let reductions = body.last_operation(e).map_or(&[][..], |reduce| reduce.regions(e));
        let reductions: Vec<Block> = reductions.iter().filter_map(|region| region.entry_block(e)).collect();
        // A reduction may use any value of the body, so they share one mapping.
        let mapping = &mut Mapping::new();
        let terms = e.inline_mapped(body, counters, mapping);
        reductions
            .into_iter()
            .zip(totals)
            .zip(terms)
            .map(|((combine, &total), term)| e.inline_mapped(combine, &[total, term], mapping)[0])
            .collect()
    }
    let initial = parallel.init_vals(ir).to_vec();
    let results = nest(&mut Emitter::before(ir, parallel), parallel, &[], &initial);
    parallel.replace_with(ir, &results);
}

/// Where an operation stood. The emitter is at the end of what came before it, and `tail` holds what follows.
struct Site<'a, 'c> {
    e: Emitter<'a, 'c>,
    region: Region,
    tail: Block,
}

/// A block that left its region, and the operands of the terminator that it no longer has.
type Exit = (Block, Vec<Value>);

impl Site<'_, '_> {
    /// Moves a region's blocks before `next`, and gives the first of them and the exits.
    fn open(&mut self, region: Region, next: Block) -> Option<(Block, Vec<Exit>)> {
        let (entry, ir) = (region.entry_block(&self.e)?, &mut **self.e);
        let lasts = region.blocks(ir).filter_map(|block| Some((block, block.last_operation(ir)?)));
        let is_exit = |last: Operation| last.is::<scf::YieldOperation>(ir) || last.is::<scf::ConditionOperation>(ir);
        let exits: Vec<_> =
            lasts.filter(|it| is_exit(it.1)).map(|(block, last)| (block, last, last.operands(ir).to_vec())).collect();
        region.move_blocks_to(ir, self.region, Some(next));
        exits.iter().for_each(|exit| exit.1.erase(ir));
        Some((entry, exits.into_iter().map(|(block, _, operands)| (block, operands)).collect()))
    }

    /// The entry and the one exit of a loop's region.
    fn open_body(&mut self, region: Region) -> (Block, Exit) {
        let opened = self.open(region, self.tail).and_then(|(entry, mut exits)| Some((entry, exits.pop()?)));
        opened.expect("a verified loop has a body that ends")
    }

    fn for_loop(&mut self, operation: scf::ForOperation) -> Vec<Value> {
        let (test, (mut last, yielded)) = self.open_body(operation.region(&self.e));
        let (e, tail) = (&mut self.e, self.tail);
        let body = e.create_block();
        let following = test.next(e);
        self.region.insert_block(e, body, following);
        test.move_operations_to(e, InsertionPoint::End(body));
        if last == test {
            last = body;
        }
        let state = test.arguments(e).to_vec();
        e.within(last, |e| {
            let next = e.apply::<arith::AddIOperation>(&[state[0], operation.step(e)]);
            jump(e, test, &[&[next], &yielded[..]].concat());
        });
        annotate_back_edge(*operation, last, e);
        jump(e, test, &[&[operation.lower_bound(e)], operation.init_args(e)].concat());
        e.within(test, |e| {
            let less =
                if operation.unsigned_cmp(e) { IntegerPredicate::UnsignedLess } else { IntegerPredicate::SignedLess };
            let goes_on = e.compare(less, state[0], operation.upper_bound(e));
            fork(e, goes_on, (body, &[]), tail);
        });
        state[1..].to_vec()
    }

    fn while_loop(&mut self, operation: scf::WhileOperation) -> Vec<Value> {
        let after = operation.after(&self.e);
        let only_forwards = after.operations(&self.e).map(|it| it.operands(&self.e)).eq([after.arguments(&self.e)]);
        let (test, (decider, verdict)) = self.open_body(operation.before(&self.e));
        let mut next = test;
        if !only_forwards {
            let (body, (last, yielded)) = self.open_body(after);
            self.e.within(last, |e| jump(e, test, &yielded));
            annotate_back_edge(*operation, last, &mut self.e);
            next = body;
        }
        let (initial, tail) = (operation.inits(&self.e).to_vec(), self.tail);
        jump(&mut self.e, test, &initial);
        self.e.within(decider, |e| fork(e, verdict[0], (next, &verdict[1..]), tail));
        if only_forwards {
            annotate_back_edge(*operation, decider, &mut self.e);
        }
        verdict[1..].to_vec()
    }

    fn choice(&mut self, operation: Scf) -> Vec<Value> {
        let (generic, location) = (Operation::from(operation), self.e.location);
        let types: Vec<Type> = generic.result_types(&self.e).collect();
        let mut merge = self.tail;
        if matches!(operation, Scf::If(_)) && !types.is_empty() {
            merge = self.e.create_block();
            self.region.insert_block(&mut self.e, merge, Some(self.tail));
            self.e.within(merge, |e| jump(e, self.tail, &[]));
        }
        let results = types.iter().map(|&ty| merge.add_argument(&mut self.e, ty, location)).collect();
        let mut regions = generic.regions(&self.e).to_vec();
        if let Scf::IndexSwitch(_) = operation {
            regions.rotate_left(1);
        }
        let mut entries = Vec::new();
        for region in regions {
            let (entry, exits) = self.open(region, merge).unwrap_or((merge, Vec::new()));
            exits.into_iter().for_each(|(block, yielded)| self.e.within(block, |e| jump(e, merge, &yielded)));
            entries.push(entry);
        }
        let e = &mut self.e;
        match operation {
            Scf::If(conditional) => fork(e, conditional.condition(e), (entries[0], &[]), entries[1]),
            Scf::IndexSwitch(switch) => multiway(e, switch, &entries),
            _ => jump(e, entries[0], &[]),
        }
        results
    }
}

/// LLVM looks for what is said about a loop on the branch that closes it, so the llvm dialect's attributes move there.
fn annotate_back_edge(r#loop: Operation, latch: Block, ir: &mut Arena) {
    let Some(branch) = latch.last_operation(ir) else { return };
    for (name, value) in r#loop.discardable_attributes(ir).iter() {
        if value.cast::<DialectAttribute>().is_some_and(|value| value.definition().dialect() == "llvm") {
            branch.set_attribute(ir, name.as_str(), value);
        }
    }
}

fn jump(e: &mut Emitter, target: Block, operands: &[Value]) {
    cf::BranchOperation::builder(e.location).dest_operands(operands).dest(target).build(e);
}

fn fork(e: &mut Emitter, condition: Value, (then, operands): (Block, &[Value]), otherwise: Block) {
    let builder = cf::CondBranchOperation::builder(e.location).condition(condition).true_dest_operands(operands);
    builder.true_dest(then).false_dest(otherwise).build(e);
}

/// The default comes last among the entries. mlir-opt switches on 32 bits, which takes a large index for a small one.
fn multiway(e: &mut Emitter, switch: scf::IndexSwitchOperation, entries: &[Block]) {
    let (word, cases) = (Type::i64(e.context()), switch.cases(e));
    let flag = e.yielding::<arith::IndexCastOperation>(&[switch.arg(e)], word);
    let values = (!cases.is_empty())
        .then(|| DenseElementsAttribute::from_i64s(VectorType::new(&[cases.len() as i64], word), cases));
    let segments =
        marlstone_ir::DenseArrayAttribute::i32s(e.context(), &vec![0; cases.len()]).as_i32s().unwrap_or_default();
    let builder = cf::SwitchOperation::builder(e.location).flag(flag).case_values(values);
    builder
        .case_operand_segments(segments)
        .default_destination(entries[cases.len()])
        .case_destinations(&entries[..cases.len()])
        .build(e);
}
