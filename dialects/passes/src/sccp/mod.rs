mod calls;
mod solver;

use marlstone_ir::{
    Arena, Builder, InsertionPoint, Operation, Result, Value,
    pass::Pass,
    rewrite::{ConstantPool, materialize_constant},
};
use solver::{Fact, Solver};

/// `--sccp`: finds the values that are constant on every path that can run, across branches, regions and calls of
/// private functions, and replaces them. It removes no control flow.
pub static SCCP: Pass = Pass::new("sccp", "Propagate constants along the paths that can run", run).local();

fn run(root: Operation, ir: &mut Arena) -> Result<()> {
    let facts = Solver::solve(root, ir);
    let mut pool = ConstantPool::default();
    let mut replace = |value: Value, point: InsertionPoint, ir: &mut Arena| {
        let &Fact::Constant(constant, origin) = facts.get(&value)? else { return None };
        let (ty, location) = (value.ty(ir), value.location(ir));
        let constant = marlstone_ir::Attribute::from_id(ir.context(), constant);
        let created = materialize_constant(&mut Builder::new(ir, point), origin, constant, ty, location)?;
        value.replace_all_uses_with(ir, created);
        pool.adopt(ir, created.defining_operation(ir)?)
    };
    let operations: Vec<Operation> = root.walk(ir).collect();
    for operation in operations {
        if !operation.is_alive(ir) {
            continue;
        }
        if operation != root && !operation.results(ir).is_empty() {
            let results = operation.results(ir).to_vec();
            let replaced = results.iter().filter_map(|&it| replace(it, InsertionPoint::Before(operation), ir)).count();
            if replaced == results.len() && operation.is_dead(ir) {
                operation.erase(ir);
                continue;
            }
        }
        for block in operation.regions(ir).iter().flat_map(|region| region.blocks(ir)).collect::<Vec<_>>() {
            block.arguments(ir).to_vec().into_iter().for_each(|it| _ = replace(it, InsertionPoint::Start(block), ir));
        }
    }
    Ok(())
}
