//! What all kinds of loops have in common.

use marlstone_affine as affine;
use marlstone_ir::{Arena, Block, InsertionPoint, Operation, OperationView, Value};
use marlstone_scf as scf;
use marlstone_support::Mixed;

/// The operations of one kind in a tree, innermost first.
pub(crate) fn all_of<V: OperationView>(root: Operation, ir: &Arena) -> Vec<V> {
    root.walk_post_order(ir).filter_map(|operation| operation.cast(ir)).collect()
}

pub(crate) fn body_of(r#loop: impl Into<Operation>, ir: &Arena) -> Block {
    r#loop.into().regions(ir)[0].entry_block(ir).expect("a verified loop has a body")
}

pub(crate) fn terminator_of(r#loop: impl Into<Operation>, ir: &Arena) -> Operation {
    body_of(r#loop, ir).last_operation(ir).expect("a verified body has a terminator")
}

/// The operations of a loop's body, less the terminator.
pub(crate) fn statements_of(r#loop: impl Into<Operation>, ir: &Arena) -> Vec<Operation> {
    let mut operations: Vec<Operation> = body_of(r#loop, ir).operations(ir).collect();
    operations.pop();
    operations
}

/// Moves the operations of one loop's body, less the terminator, to the end of another's.
pub(crate) fn move_statements(from: impl Into<Operation>, to: impl Into<Operation>, ir: &mut Arena) {
    let end = InsertionPoint::Before(terminator_of(to, ir));
    statements_of(from, ir).into_iter().for_each(|operation| operation.move_to(ir, end));
}

/// Whether a value is defined in the regions of an operation.
pub(crate) fn is_inside(value: Value, operation: Operation, ir: &Arena) -> bool {
    let owner = value.parent_block(ir).and_then(|block| block.parent_operation(ir));
    owner.is_some_and(|owner| owner == operation || operation.contains(ir, owner))
}

/// Whether an operation, or one within it, has an operand that passes the test.
pub(crate) fn uses_any(operation: Operation, ir: &Arena, test: impl Fn(Value) -> bool) -> bool {
    operation.walk(ir).any(|user| user.operands(ir).iter().any(|&operand| test(operand)))
}

/// The counters of a loop of scf or affine. Other operations have none.
pub(crate) fn counters_of<'a>(operation: Operation, ir: &'a Arena) -> &'a [Value] {
    let count = match operation.name(ir) {
        "scf.for" | "affine.for" => 1,
        "scf.forall" => operation.regions(ir)[0].arguments(ir).len() - operation.results(ir).len(),
        "scf.parallel" | "affine.parallel" => operation.regions(ir)[0].arguments(ir).len(),
        _ => return &[],
    };
    &operation.regions(ir)[0].arguments(ir)[..count]
}

/// The lower bound, upper bound and step of each counter of a loop of scf.
pub(crate) fn ranges_of(operation: Operation, ir: &Arena) -> Vec<[Mixed; 3]> {
    if let Some(forall) = operation.cast::<scf::ForallOperation>(ir) {
        let ends = forall.lower_bounds(ir).iter().zip(forall.upper_bounds(ir).iter());
        return ends.zip(forall.steps(ir).iter()).map(|((lower, upper), step)| [lower, upper, step]).collect();
    }
    let fields = ["lower_bound", "upper_bound", "step"].map(|name| operation.values_of(ir, name));
    (0..fields[0].len()).map(|axis| fields.map(|field| Mixed::Dynamic(field[axis]))).collect()
}

/// The `scf.for` or `affine.for` itself, and those of its kind that are each all of the body around them.
pub(crate) fn perfect_nest<V: OperationView + Copy + Into<Operation>>(outermost: V, ir: &Arena) -> Vec<V> {
    let only_child = |outer: &V| {
        let first = body_of(*outer, ir).first_operation(ir)?;
        first.cast::<V>(ir).filter(|_| first.next(ir) == Some(terminator_of(*outer, ir)))
    };
    std::iter::successors(Some(outermost), only_child).collect()
}

pub(crate) fn is_for(operation: Operation, ir: &Arena) -> bool {
    operation.is::<scf::ForOperation>(ir) || operation.is::<affine::ForOperation>(ir)
}

/// The operand field with the first values of what a loop carries or reduces.
pub(crate) fn initial_field(r#loop: Operation, ir: &Arena) -> &'static str {
    match r#loop.name(ir) {
        "affine.for" => "inits",
        "scf.parallel" => "init_vals",
        "scf.forall" => "outputs",
        _ => "init_args",
    }
}

pub(crate) fn initial_values(r#loop: Operation, ir: &Arena) -> Vec<Value> {
    r#loop.values_of(ir, initial_field(r#loop, ir)).to_vec()
}

/// Makes the users of each value use its counterpart.
pub(crate) fn replace_all(old: &[Value], new: &[Value], ir: &mut Arena) {
    old.iter().zip(new).for_each(|(old, &new)| old.replace_all_uses_with(ir, new));
}
