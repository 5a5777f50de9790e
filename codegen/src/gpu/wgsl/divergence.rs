//! Which values differ between the threads of a workgroup, and so where the threads may part.

use hashbrown::HashSet;
use marlstone_ir::{Arena, Operation, Region, Traits, Value};

/// It errs towards calling a value divergent.
pub(super) fn divergent_values(body: Region, seeds: &[Value], ir: &Arena) -> HashSet<Value> {
    let mut divergent: HashSet<Value> = seeds.iter().copied().collect();
    let mut pending: Vec<Operation> = body.walk(ir).collect();
    while let Some(operation) = pending.pop() {
        let is_source =
            matches!(operation.name(ir), "gpu.thread_id" | "gpu.global_id" | "gpu.lane_id" | "gpu.subgroup_id")
                || matches!(operation.name(ir), "gpu.shuffle" | "gpu.subgroup_reduce" | "func.call")
                || matches!(
                    operation.name(ir),
                    "memref.alloc" | "memref.alloca" | "memref.atomic_rmw" | "memref.generic_atomic_rmw"
                );
        let is_divergent = is_source || operation.operands(ir).iter().any(|it| divergent.contains(it));
        if !is_divergent || operation.name(ir) == "gpu.all_reduce" {
            continue;
        }
        let region = operation.parent_region(ir);
        let mut reached: Vec<Value> = Vec::new();
        if !operation.successors(ir).is_empty() {
            reached.extend(region.iter().flat_map(|it| it.blocks(ir).skip(1)).flat_map(|it| it.arguments(ir)));
        }
        let owner = match operation.has(ir, Traits::Terminator) {
            true => operation.parent_operation(ir).filter(|_| region != Some(body)),
            false => Some(operation),
        };
        if let Some(owner) = owner {
            let has_uniform_counter = owner.name(ir) == "scf.for" && !steers_apart(owner, &divergent, ir);
            let arguments = owner.regions(ir).iter().flat_map(|it| it.arguments(ir));
            reached.extend(arguments.skip(has_uniform_counter.into()).chain(owner.results(ir)));
        }
        pending.extend(reached.into_iter().filter(|&it| divergent.insert(it)).flat_map(|it| it.users(ir)));
    }
    divergent
}

/// Whether threads may take different ways through, or out of, an operation.
pub(super) fn steers_apart(operation: Operation, divergent: &HashSet<Value>, ir: &Arena) -> bool {
    let operands = operation.operands(ir);
    let deciding = match operation.name(ir) {
        "scf.if" | "scf.index_switch" | "cf.cond_br" | "cf.switch" => &operands[..1],
        "scf.for" => &operands[..3],
        "scf.while" => {
            let condition = operation.regions(ir)[0].entry_block(ir).and_then(|block| block.terminator(ir));
            condition.map_or(operands, |it| &it.operands(ir)[..1])
        }
        "scf.parallel" | "linalg.generic" => operands,
        _ => &[],
    };
    deciding.iter().any(|it| divergent.contains(it))
}
