//! Frees each allocation once nothing can reach it.
//!
//! A block owns what it allocates, and frees that after its last use. What it yields instead passes to the receiver
//! together with an `i1` that says whether the receiver now owns it.

use hashbrown::{HashMap, HashSet};
use marlstone_arith::{self as arith, IntegerPredicate};
use marlstone_bufferization as bufferization;
use marlstone_func::{CallOperation, FuncOperation};
use marlstone_ir::{Arena, Block, InsertionPoint, Operation, Traits, Type, Value, interfaces::EffectKind};
use marlstone_memref as memref;
use marlstone_scf::ScfDialectOperation as Scf;

use crate::{
    CallGraph, Emitter,
    buffer::aliases::{aliases_of, closure, is_buffer},
    build::collect,
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Ownership {
    Never,
    Always,
    If(Value),
}

/// `buffer-deallocation-pipeline`: frees what `memref.alloc` makes and what calls return as new.
///
/// An allocation is left alone if the program may free it itself, or if it is made in a region with several blocks.
pub(crate) fn deallocate_buffers(root: Operation, ir: &mut Arena) {
    let graph = CallGraph::new(root, ir);
    let own_frees: HashSet<Operation> = root.walk(ir).filter(|&operation| frees(operation, ir)).collect();
    let arguments = graph.functions().iter().flat_map(|function| function.body(ir).arguments(ir));
    let is_freed = |&argument: &Value| {
        aliases_of(argument, ir).iter().flat_map(|it| it.users(ir)).any(|user| own_frees.contains(&user))
    };
    let calls_may_free = arguments.filter(|argument| is_buffer(argument.ty(ir))).any(is_freed);
    let mut pass = Deallocation { graph: &graph, own_frees, calls_may_free, is_new: HashMap::new() };
    for &function in graph.functions() {
        let Some(body) = function.body(ir).single_block(ir) else { continue };
        let returned = pass.block(body, Vec::new(), ir);
        pass.is_new.insert(function, returned.into_iter().map(|ownership| ownership == Ownership::Always).collect());
    }
}

/// Spells out `bufferization.clone` and `bufferization.dealloc` in the memref dialect.
pub(crate) fn lower_buffer_management(root: Operation, ir: &mut Arena) {
    for operation in collect(root, ir, Some) {
        let e = &mut Emitter::before(ir, operation);
        let results = if let Some(clone) =
            operation.cast::<bufferization::CloneOperation>(e).filter(|it| it.input(e).ty(e).shape().is_some())
        {
            let copy = e.duplicate(clone.input(e));
            vec![e.yielding::<memref::CastOperation>(&[copy], clone.output(e).ty(e))]
        } else if let Some(dealloc) = operation.cast::<bufferization::DeallocOperation>(e) {
            let (memrefs, conditions, retained) =
                (dealloc.memrefs(e).to_vec(), dealloc.conditions(e).to_vec(), dealloc.retained(e).to_vec());
            let mut passed = vec![Ownership::Never; retained.len()];
            for (index, (&memref, mut condition)) in memrefs.iter().zip(conditions.iter().copied()).enumerate() {
                for (&earlier, &was_owned) in memrefs[..index].iter().zip(&conditions) {
                    let is_same = same_allocation(e, memref, earlier);
                    let is_done = e.apply::<arith::AndIOperation>(&[is_same, was_owned]);
                    condition = without(e, condition, is_done);
                }
                hand_over(e, memref, Ownership::If(condition), retained.iter().copied().zip(&mut passed));
            }
            passed.into_iter().map(|ownership| ownership.value(e)).collect()
        } else {
            continue;
        };
        operation.replace_with(ir, &results);
    }
}

fn frees(user: Operation, ir: &Arena) -> bool {
    user.is::<memref::ReallocOperation>(ir)
        || user.is::<bufferization::DeallocOperation>(ir)
        || user.own_effects(ir).is_some_and(|effects| effects.iter().any(|effect| effect.0 == EffectKind::Free))
}

struct Deallocation<'a> {
    graph: &'a CallGraph,
    /// Those that the program came with.
    own_frees: HashSet<Operation>,
    calls_may_free: bool,
    /// For each result of a function: whether it is always a new allocation.
    is_new: HashMap<FuncOperation, Vec<bool>>,
}

/// Memrefs that come into being together, and so may be the same.
type Siblings = Vec<(Value, Ownership)>;

impl Deallocation<'_> {
    fn new_results(&self, operation: Operation) -> &[bool] {
        self.graph.callee(operation).and_then(|callee| self.is_new.get(&callee)).map_or(&[], Vec::as_slice)
    }

    /// Frees what the block owns, and gives the ownership that goes with each operand of its terminator.
    fn block(&self, block: Block, arguments: Siblings, ir: &mut Arena) -> Vec<Ownership> {
        let mut owned = vec![arguments];
        for operation in block.operations(ir).collect::<Vec<_>>() {
            if operation.is::<memref::AllocOperation>(ir) {
                owned.push(vec![(operation.results(ir)[0], Ownership::Always)]);
            } else if operation.is::<CallOperation>(ir) {
                let results = operation.results(ir).iter().zip(self.new_results(operation));
                owned.push(
                    results
                        .map(|(&result, &is_new)| (result, if is_new { Ownership::Always } else { Ownership::Never }))
                        .collect(),
                );
            } else if !operation.has(ir, Traits::IsolatedFromAbove) {
                owned.push(self.regions(operation, ir));
            }
        }
        let Some(exit) = block.terminator(ir) else { return Vec::new() };
        let mut passed = vec![Ownership::Never; exit.operands(ir).len()];
        for siblings in owned {
            self.release(block, &siblings, &mut passed, ir);
        }
        passed
    }

    /// Handles an operation's regions, and gives the ownership of its results.
    fn regions(&self, operation: Operation, ir: &mut Arena) -> Siblings {
        let blocks: Vec<Block> = operation.regions(ir).iter().filter_map(|region| region.single_block(ir)).collect();
        let buffers =
            |values: &[Value], ir: &Arena| values.iter().copied().filter(|it| is_buffer(it.ty(ir))).collect::<Vec<_>>();
        let (initial, results) = (buffers(operation.operands(ir), ir), buffers(operation.results(ir), ir));
        let is_structured =
            matches!(Scf::of(operation, ir), Some(Scf::For(_) | Scf::While(_) | Scf::If(_) | Scf::IndexSwitch(_)));
        if !is_structured || initial.is_empty() && results.is_empty() {
            blocks.into_iter().for_each(|block| _ = self.block(block, Vec::new(), ir));
            return Vec::new();
        }
        let (flag, location) = (Type::i1(ir.context()), operation.location(ir));
        for block in blocks {
            let arguments = buffers(block.arguments(ir), ir).into_iter();
            let arguments =
                arguments.map(|argument| (argument, Ownership::If(block.add_argument(ir, flag, location)))).collect();
            let passed = self.block(block, arguments, ir);
            let Some(exit) = block.terminator(ir) else { continue };
            let (mut operands, e) = (exit.operands(ir).to_vec(), &mut Emitter::before(ir, exit));
            for (index, ownership) in passed.into_iter().enumerate() {
                if is_buffer(operands[index].ty(e)) {
                    operands.push(ownership.value(e));
                }
            }
            exit.set_operands(ir, &operands);
        }
        // What goes into a loop stays its outer owner's.
        let e = &mut Emitter::before(ir, operation);
        let unowned: Vec<Value> = initial.iter().map(|_| e.truth(false)).collect();
        let rebuilt = e.rebuild(operation, |state| {
            state.add_operands(&unowned);
            state.add_results(&vec![flag; results.len()]);
        });
        let all = rebuilt.results(ir).to_vec();
        let (values, flags) = all.split_at(all.len() - results.len());
        operation.replace_with(ir, values);
        buffers(values, ir).into_iter().zip(flags.iter().map(|&flag| Ownership::If(flag))).collect()
    }

    fn release(&self, block: Block, siblings: &Siblings, passed: &mut [Ownership], ir: &mut Arena) {
        let (Some(exit), true) = (block.terminator(ir), siblings.iter().any(|it| it.1 != Ownership::Never)) else {
            return;
        };
        let memrefs: Vec<Value> = siblings.iter().map(|it| it.0).filter(|it| is_buffer(it.ty(ir))).collect();
        let returns_only_new = |user: Operation| {
            let is_new = self.new_results(user);
            !is_new.is_empty() && user.result_types(ir).zip(is_new).all(|(ty, &is_new)| is_new || !is_buffer(ty))
        };
        let aliases: HashSet<Value> = closure(&memrefs, ir, |user| user != exit && !returns_only_new(user));
        let users: Vec<Operation> = aliases.iter().flat_map(|alias| alias.users(ir)).collect();
        let is_out_of_sight = |&user: &Operation| {
            let is_call = user.interface::<marlstone_ir::interfaces::Call>(ir).is_some();
            let is_stored = user.values_of(ir, "value").iter().any(|stored| aliases.contains(stored));
            self.own_frees.contains(&user) || is_stored || is_call && self.calls_may_free || !user.is_registered(ir)
        };
        if users.iter().any(is_out_of_sight) {
            return;
        }
        let in_block = users.into_iter().chain(memrefs.iter().filter_map(|it| it.defining_operation(ir)));
        let in_block = in_block.filter_map(|user| user.ancestors(ir).find(|it| it.parent_block(ir) == Some(block)));
        let point = match in_block.reduce(|last, user| if last.is_before(ir, user) { user } else { last }) {
            Some(last) if last == exit => InsertionPoint::Before(exit),
            Some(last) => InsertionPoint::After(last),
            None => InsertionPoint::Start(block),
        };
        let (yielded, location) = (exit.operands(ir).to_vec(), exit.location(ir));
        for &(memref, ownership) in siblings.iter().filter(|it| it.1 != Ownership::Never) {
            let e = &mut Emitter::new(ir, point, location);
            // Its own place among the yielded values settles the matter without a comparison.
            let own_place = yielded.iter().position(|&value| value == memref);
            let retained = yielded.iter().copied().zip(passed.iter_mut()).enumerate();
            let retained =
                retained.filter(|(index, (value, _))| own_place.map_or(aliases.contains(value), |own| own == *index));
            hand_over(e, memref, ownership, retained.map(|it| it.1));
        }
    }
}

/// Passes a memref's ownership to the first retained value in the same allocation, and frees it if there is none.
fn hand_over<'p>(
    e: &mut Emitter,
    memref: Value,
    mut ownership: Ownership,
    retained: impl Iterator<Item = (Value, &'p mut Ownership)>,
) {
    for (value, passed) in retained {
        let taken = if is_view_of(value, memref, e) {
            std::mem::replace(&mut ownership, Ownership::Never)
        } else if ownership == Ownership::Never {
            break;
        } else {
            let (is_owned, is_same) = (ownership.value(e), same_allocation(e, memref, value));
            ownership = Ownership::If(without(e, is_owned, is_same));
            Ownership::If(e.apply::<arith::AndIOperation>(&[is_owned, is_same]))
        };
        *passed = match (*passed, taken) {
            (Ownership::Never, only) | (only, Ownership::Never) => only,
            (one, other) => Ownership::If({
                let both = [one.value(e), other.value(e)];
                e.apply::<arith::OrIOperation>(&both)
            }),
        };
    }
    let free = |e: &mut Emitter| _ = e.plain(memref::DeallocOperation::definition(), &[memref], &[]);
    match ownership {
        Ownership::Never => {}
        Ownership::Always => free(e),
        Ownership::If(condition) => e.when(condition, free),
    }
}

fn is_view_of(view: Value, memref: Value, ir: &Arena) -> bool {
    use memref::MemRefDialectOperation::*;
    let source = |view: &Value| match memref::MemRefDialectOperation::of(view.defining_operation(ir)?, ir)? {
        it @ (Cast(_) | CollapseShape(_) | ExpandShape(_) | Reshape(_) | SubView(_)) => {
            Some(Operation::from(it).operands(ir)[0])
        }
        _ => None,
    };
    std::iter::successors(Some(view), source).any(|value| value == memref)
}

fn same_allocation(e: &mut Emitter, one: Value, other: Value) -> Value {
    let [one, other] = [one, other]
        .map(|it| e.yielding::<memref::ExtractAlignedPointerAsIndexOperation>(&[it], Type::index(e.context())));
    e.compare(IntegerPredicate::Equal, one, other)
}

fn without(e: &mut Emitter, condition: Value, exception: Value) -> Value {
    let never = e.truth(false);
    e.apply::<arith::SelectOperation>(&[exception, never, condition])
}

impl Ownership {
    fn value(self, e: &mut Emitter) -> Value {
        if let Self::If(condition) = self { condition } else { e.truth(self == Self::Always) }
    }
}
