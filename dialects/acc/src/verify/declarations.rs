//! Recipes and routines.

use std::collections::HashMap;

use marlstone_ir::{Arena, Operation, Region, Result, definition::AttributeKind, ensure, kinds::AnyType};
use marlstone_support::types_of;

use super::devices::devices;
use crate::*;

/// A region's first `count` arguments have the recipe's type. Any others are bounds.
fn starts_with(recipe: Operation, region: Region, ir: &Arena, name: &str, count: usize) -> Result<()> {
    let Some(ty) = recipe.attribute(ir, "type").and_then(AnyType::decode) else { return Ok(()) };
    let fits = types_of(region.arguments(ir), ir).take(count).eq(std::iter::repeat_n(ty, count));
    ensure!(fits, "needs its `{name}` region to take {count} of {ty} first");
    Ok(())
}

pub(crate) fn init_and_destroy(recipe: Operation, ir: &Arena) -> Result<()> {
    let &[init, .., destroy] = recipe.regions(ir) else { return Ok(()) };
    starts_with(recipe, init, ir, "init", 1)?;
    if destroy.is_empty(ir) { Ok(()) } else { starts_with(recipe, destroy, ir, "destroy", 1) }
}

pub(crate) fn firstprivate_recipe(recipe: FirstprivateRecipeOperation, ir: &Arena) -> Result<()> {
    init_and_destroy(recipe.into(), ir)?;
    let copy = recipe.copy_region(ir);
    ensure!(copy.arguments(ir).len() >= 2, "needs its `copy` region to take the original and the copy");
    starts_with(recipe.into(), copy, ir, "copy", 1)
}

pub(crate) fn reduction_recipe(recipe: ReductionRecipeOperation, ir: &Arena) -> Result<()> {
    let (combiner, ty) = (recipe.combiner_region(ir), recipe.r#type(ir));
    starts_with(recipe.into(), recipe.init_region(ir), ir, "init", 1)?;
    starts_with(recipe.into(), combiner, ir, "combiner", 2)?;
    let mut exits = combiner.operations(ir).filter(|exit| exit.is::<YieldOperation>(ir));
    ensure!(exits.all(|exit| exit.operand_types(ir).eq([ty])), "needs its `combiner` region to yield one {ty}");
    Ok(())
}

pub(crate) fn routine(routine: Operation, ir: &Arena) -> Result<()> {
    let mut levels = HashMap::new();
    for (name, level) in
        [("gang", "gang"), ("gangDimDeviceType", "gang"), ("worker", "worker"), ("vector", "vector"), ("seq", "seq")]
    {
        for device in devices(routine, ir, name) {
            let earlier = *levels.entry(device).or_insert(level);
            ensure!(earlier == level, "cannot be both `{earlier}` and `{level}` for `{device}`");
        }
    }
    ensure!(
        levels.len() <= 1 || !levels.contains_key(&DeviceType::None),
        "has a level of parallelism for all devices, so it takes none for a particular one"
    );
    Ok(())
}
