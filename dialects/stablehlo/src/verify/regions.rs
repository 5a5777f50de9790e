//! Maps, sorts and control flow.

use marlstone_ir::{Arena, Operation, Result, Type, ensure};

use super::{gives_truth, listed, reductions::scalar, results_fit, signature_of};
use crate::{
    MapOperation, SortOperation, WhileOperation,
    shapes::{are_all_compatible, most_specific, sizes_of},
};

/// Checks that a region takes values that are compatible with these, and gives what it returns.
fn takes<'c>(operation: Operation, region: usize, expected: &[Type<'c>], ir: &Arena<'c>) -> Result<Vec<Type<'c>>> {
    let (arguments, returned) = signature_of(operation.regions(ir)[region], ir)?;
    let fits = are_all_compatible(arguments.clone(), expected.to_vec());
    ensure!(fits, "needs region {region} to take ({}), not ({})", listed(expected), listed(&arguments));
    Ok(returned)
}

fn inputs_of<'c>(operation: Operation, ir: &Arena<'c>) -> Result<(Vec<Type<'c>>, Type<'c>)> {
    let inputs: Vec<Type> = operation.operand_types(ir).collect();
    ensure!(!inputs.is_empty(), "needs at least one input");
    let common = most_specific(&inputs)?;
    Ok((inputs, common))
}

pub(crate) fn map(map: MapOperation, ir: &Arena) -> Result<()> {
    let (inputs, common) = inputs_of(*map, ir)?;
    let elements: Vec<Type> = inputs.iter().map(|ty| scalar(ty.element_type_or_self())).collect();
    let returned = takes(*map, 0, &elements, ir)?;
    ensure!(
        matches!(returned[..], [ty] if ty.is_tensor() && ty.shape() == Some(&[])),
        "needs its region to give one scalar tensor"
    );
    ensure!(
        map.dimensions(ir).iter().copied().eq(0..sizes_of(common).len() as i64),
        "needs to list all dimensions, in order"
    );
    results_fit(*map, &[common.with_element_type(returned[0].element_type_or_self())], ir)
}

pub(crate) fn sort(sort: SortOperation, ir: &Arena) -> Result<()> {
    let (inputs, common) = inputs_of(*sort, ir)?;
    let rank = sizes_of(common).len() as i64;
    ensure!((-rank..rank).contains(&sort.dimension(ir)), "cannot sort {common} along dimension {}", sort.dimension(ir));
    let pairs: Vec<Type> = inputs.iter().flat_map(|ty| [scalar(ty.element_type_or_self()); 2]).collect();
    gives_truth("comparator", &takes(*sort, 0, &pairs, ir)?)?;
    results_fit(*sort, &inputs, ir)
}

/// `stablehlo.if` and `stablehlo.case`.
pub(crate) fn choice(choice: Operation, ir: &Arena) -> Result<()> {
    let selector = choice.operands(ir)[0].ty(ir);
    ensure!(sizes_of(selector).is_empty(), "needs to choose by a scalar, not by {selector}");
    ensure!(!choice.regions(ir).is_empty(), "needs at least one branch");
    (0..choice.regions(ir).len()).try_for_each(|branch| results_fit(choice, &takes(choice, branch, &[], ir)?, ir))
}

pub(crate) fn while_loop(operation: WhileOperation, ir: &Arena) -> Result<()> {
    let carried: Vec<Type> = operation.operand_types(ir).collect();
    gives_truth("condition", &takes(*operation, 0, &carried, ir)?)?;
    let returned = takes(*operation, 1, &carried, ir)?;
    ensure!(
        are_all_compatible(carried.clone(), returned.clone()),
        "carries ({}), but its body gives ({})",
        listed(&carried),
        listed(&returned)
    );
    results_fit(*operation, &carried, ir)
}
