mod constants;

use constants::{Constants, Fact};
use marlstone_ir::{
    Arena, Block, Builder, InsertionPoint, Operation, Result, Value,
    analysis::dataflow::solve_forward,
    pass::Pass,
    rewrite::{ConstantPool, materialize_constant},
};

/// `--sccp`: finds the values that are constant on every path that can run, across branches, regions and calls of
/// private functions, and replaces them. It removes no control flow.
pub static SCCP: Pass = Pass::new("sccp", "Propagate constants along the paths that can run", run).local();

fn run(root: Operation, ir: &mut Arena) -> Result<()> {
    let solution = solve_forward(root, &mut Constants { ir });
    let mut pool = ConstantPool::default();
    let mut replace = |value: Value, point: InsertionPoint, ir: &mut Arena| {
        let &Fact::Constant { value: constant, origin } = solution.fact(value)? else { return None };
        let (ty, location) = (value.ty(ir), value.location(ir));
        let constant = marlstone_ir::Attribute::from_id(ir.context(), constant);
        let created = materialize_constant(&mut Builder::new(ir, point), origin, constant, ty, location)?;
        value.replace_all_uses_with(ir, created);
        let created = created.defining_operation(ir)?;
        if pool.adopt(ir, created) == Some(created) {
            created.move_to(ir, InsertionPoint::Start(created.parent_block(ir)?));
        }
        Some(())
    };
    let mut pending: Vec<Block> = blocks_of(root, ir).rev().collect();
    while let Some(block) = pending.pop() {
        for operation in block.operations(ir).collect::<Vec<_>>() {
            let results = operation.results(ir).to_vec();
            let replaced = results.iter().filter_map(|&it| replace(it, InsertionPoint::Before(operation), ir)).count();
            if replaced > 0 && replaced == results.len() && operation.is_dead(ir) {
                operation.erase(ir);
            } else {
                pending.extend(blocks_of(operation, ir).rev());
            }
        }
        block.arguments(ir).to_vec().into_iter().for_each(|it| _ = replace(it, InsertionPoint::Start(block), ir));
    }
    Ok(())
}

fn blocks_of<'a>(operation: Operation, ir: &'a Arena) -> impl DoubleEndedIterator<Item = Block> + 'a {
    operation.regions(ir).iter().flat_map(move |region| region.blocks(ir))
}
