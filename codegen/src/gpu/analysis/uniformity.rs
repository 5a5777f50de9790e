//! Where the threads of a workgroup wait for each other, and whether they may part on their way there.
//!
//! A value is *divergent* if it may differ between threads. WGSL refuses a barrier under a branch on such a value, and
//! it judges by rules of its own, so this analysis must call divergent all that those rules do. That includes
//! whatever is read from memory, even at an address that is the same for every thread.

use hashbrown::{HashMap, HashSet};
use marlstone_gpu::GpuDialectOperation as Gpu;
use marlstone_ir::{Arena, Block, Operation, Region, Traits, Value};
use marlstone_memref::MemRefDialectOperation as MemRef;
use marlstone_scf::{ForOperation, ScfDialectOperation as Scf, WhileOperation};

use crate::gpu::{
    launch::{Launch, Query},
    operator::Choice,
};

/// The threads that an operation, or anything inside it, waits for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::gpu) enum Scope {
    Thread,
    Subgroup,
    Workgroup,
}

pub(in crate::gpu) struct Uniformity {
    /// Of the operations that wait for other threads.
    scopes: HashMap<Operation, Scope>,
    /// Whether threads may part on their way to such an operation.
    pub(in crate::gpu) needs_lockstep: bool,
}

impl Uniformity {
    pub(super) fn new(launch: &Launch, has_matrix_unit: bool, ir: &Arena) -> Self {
        let mut uniformity = Self { scopes: HashMap::new(), needs_lockstep: false };
        for operation in launch.body.walk(ir) {
            let Some(scope) = own_scope(operation, has_matrix_unit, ir) else { continue };
            let enclosing = operation.ancestors(ir).take_while(|&it| Some(it) != launch.body.parent_operation(ir));
            for waiting in enclosing {
                uniformity.scopes.insert(waiting, scope.max(uniformity.scope(waiting)));
            }
        }
        if !uniformity.scopes.is_empty() {
            let divergent = uniformity.divergent_values(launch, ir);
            let mut forks = launch.body.walk(ir).filter(|&operation| diverges(operation, &divergent, ir));
            uniformity.needs_lockstep = forks.any(|fork| uniformity.leads_to_waiting(fork, ir));
        }
        uniformity
    }

    pub(in crate::gpu) fn scope(&self, operation: Operation) -> Scope {
        self.scopes.get(&operation).copied().unwrap_or(Scope::Thread)
    }

    pub(in crate::gpu) fn scope_of_block(&self, block: Block, ir: &Arena) -> Scope {
        block.operations(ir).map(|operation| self.scope(operation)).max().unwrap_or(Scope::Thread)
    }

    fn leads_to_waiting(&self, fork: Operation, ir: &Arena) -> bool {
        if fork.successors(ir).is_empty() {
            return self.scope(fork) != Scope::Thread;
        }
        later_blocks(fork.parent_region(ir), ir).any(|block| self.scope_of_block(block, ir) != Scope::Thread)
    }

    fn divergent_values(&self, launch: &Launch, ir: &Arena) -> HashSet<Value> {
        let mut divergent = HashSet::new();
        for &(argument, query) in &launch.queries {
            if !query.is_uniform() {
                divergent.insert(argument);
            }
        }
        let mut pending: Vec<Operation> = launch.body.walk(ir).collect();
        while let Some(operation) = pending.pop() {
            let is_divergent =
                self.is_source(operation, ir) || operation.operands(ir).iter().any(|it| divergent.contains(it));
            if !is_divergent {
                continue;
            }
            for value in dependent_values(operation, launch.body, &divergent, ir) {
                if divergent.insert(value) {
                    pending.extend(value.users(ir));
                }
            }
        }
        divergent
    }

    fn is_source(&self, operation: Operation, ir: &Arena) -> bool {
        if let Some(query) = Query::of(operation, ir) {
            return !query.is_uniform();
        }
        // A loop that waits for nobody also ends when its own thread has failed a check.
        let ends_alone = operation.is::<WhileOperation>(ir) && self.scope(operation) == Scope::Thread;
        ends_alone
            || operation.is::<marlstone_vector::LoadOperation>(ir)
            || matches!(Gpu::of(operation, ir), Some(Gpu::Shuffle(_) | Gpu::SubgroupReduce(_)))
            || matches!(
                MemRef::of(operation, ir),
                Some(MemRef::Load(_) | MemRef::AtomicRmw(_) | MemRef::GenericAtomicRmw(_))
                    | Some(MemRef::Alloc(_) | MemRef::Alloca(_))
            )
    }
}

fn own_scope(operation: Operation, has_matrix_unit: bool, ir: &Arena) -> Option<Scope> {
    match Gpu::of(operation, ir)? {
        Gpu::Barrier(_) | Gpu::AllReduce(_) => Some(Scope::Workgroup),
        Gpu::Shuffle(_) | Gpu::SubgroupReduce(_) => Some(Scope::Subgroup),
        Gpu::SubgroupMmaCompute(_)
        | Gpu::SubgroupMmaConstantMatrix(_)
        | Gpu::SubgroupMmaElementwise(_)
        | Gpu::SubgroupMmaLoadMatrix(_)
        | Gpu::SubgroupMmaStoreMatrix(_)
            if has_matrix_unit =>
        {
            Some(Scope::Subgroup)
        }
        _ => None,
    }
}

/// The blocks that a branch may lead to.
fn later_blocks<'a>(region: Option<Region>, ir: &'a Arena) -> impl Iterator<Item = Block> + 'a {
    region.into_iter().flat_map(|region| region.blocks(ir).skip(1))
}

/// The values that differ between threads if an operand of the operation does.
fn dependent_values(operation: Operation, body: Region, divergent: &HashSet<Value>, ir: &Arena) -> Vec<Value> {
    let region = operation.parent_region(ir);
    let mut values = Vec::new();
    if !operation.successors(ir).is_empty() {
        values.extend(later_blocks(region, ir).flat_map(|block| block.arguments(ir)));
    }
    // What a terminator passes on comes out of the operation around it, or goes into that operation's regions.
    let mut owner = operation;
    if operation.has(ir, Traits::Terminator) {
        match operation.parent_operation(ir) {
            Some(parent) if region != Some(body) => owner = parent,
            _ => return values,
        }
    }
    if matches!(Gpu::of(owner, ir), Some(Gpu::AllReduce(_))) {
        return values;
    }
    let has_uniform_counter = owner.is::<ForOperation>(ir) && !diverges(owner, divergent, ir);
    let arguments = owner.regions(ir).iter().flat_map(|region| region.arguments(ir));
    values.extend(arguments.skip(has_uniform_counter.into()));
    values.extend(owner.results(ir));
    values
}

/// Whether threads may take different ways through, or out of, an operation.
fn diverges(operation: Operation, divergent: &HashSet<Value>, ir: &Arena) -> bool {
    let operands = operation.operands(ir);
    let deciding = match Scf::of(operation, ir) {
        Some(Scf::For(_)) => &operands[..3],
        Some(Scf::Parallel(_)) => operands,
        Some(Scf::While(while_loop)) => {
            let condition = while_loop.before(ir).entry_block(ir).and_then(|block| block.terminator(ir));
            condition.map_or(operands, |it| &it.operands(ir)[..1])
        }
        _ if Choice::of(operation, ir).is_some_and(|choice| !choice.cases.is_empty()) => &operands[..1],
        _ => &[],
    };
    deciding.iter().any(|value| divergent.contains(value))
}
