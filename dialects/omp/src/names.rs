//! Names for loop handles and induction variables, which tell where their loop stands.
//!
//! From the outside in, a name gets `_s1` for the second of several operations with regions, `_r1` for the second of
//! several regions, and `_d2` for a loop that two others enclose with no such choice between them.

use marlstone_ir::{Arena, Operation, Region, Traits, interfaces::SetName};

use crate::{CanonicalLoopOperation, TileOperation, verify::is_generator};

fn position_suffix(target: Operation, ir: &Arena) -> String {
    let is_inside = |operation: &Operation| !operation.has(ir, Traits::IsolatedFromAbove);
    let path: Vec<Operation> =
        std::iter::successors(Some(target), |it| it.parent_operation(ir).filter(is_inside)).collect();
    let mut suffix = String::new();
    let mut loops = 0;
    // The depth to write if the nest ends at the operation before.
    let mut depth = 0;
    for (level, &operation) in path.iter().rev().enumerate() {
        let Some(region) = operation.parent_region(ir) else { continue };
        let has_sibling_regions = level > 0 && region.parent_operation(ir).is_some_and(|it| it.regions(ir).len() > 1);
        let containers = || region.operations(ir).filter(|sibling| !sibling.regions(ir).is_empty());
        let has_siblings = containers().nth(1).is_some();
        if has_sibling_regions || has_siblings {
            if depth > 0 {
                suffix += &format!("_d{depth}");
            }
            loops = 0;
        }
        if has_sibling_regions {
            suffix += &format!("_r{}", region.index(ir).unwrap_or_default());
        }
        if has_siblings {
            suffix += &format!("_s{}", containers().take_while(|&sibling| sibling != operation).count());
        }
        let is_loop = operation.is::<CanonicalLoopOperation>(ir);
        depth = if is_loop { loops } else { 0 };
        loops += usize::from(is_loop);
    }
    if depth > 0 { format!("{suffix}_d{depth}") } else { suffix }
}

pub(crate) fn induction_variable(owner: Operation, body: Region, ir: &Arena, set_name: SetName) {
    if let Some(&variable) = body.arguments(ir).first() {
        set_name(variable, &format_args!("iv{}", position_suffix(owner, ir)));
    }
}

pub(crate) fn loop_handle(new: Operation, ir: &Arena, set_name: SetName) {
    let handle = new.results(ir)[0];
    let Some(generator) = handle.uses(ir).find(|&usage| is_generator(usage, ir)) else {
        return set_name(handle, &"cli");
    };
    let Some(tile) = generator.operation.cast::<TileOperation>(ir) else {
        return set_name(handle, &format_args!("canonloop{}", position_suffix(generator.operation, ir)));
    };
    match generator.index.checked_sub(tile.applyees(ir).len()) {
        None => set_name(handle, &format_args!("grid{}", generator.index + 1)),
        Some(index) => set_name(handle, &format_args!("intratile{}", index + 1)),
    }
}
