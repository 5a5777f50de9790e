//! The regions of recipes.

use marlstone_ir::{Arena, Region, Result, Type, ensure};
use marlstone_support::{atomic::pointee, types_of};

use crate::*;

fn takes(region: Region, ir: &Arena, name: &str, count: usize, ty: Type) -> Result<()> {
    let fits = types_of(region.arguments(ir), ir).eq(std::iter::repeat_n(ty, count));
    ensure!(fits, "needs its `{name}` region to take {count} of {ty}");
    Ok(())
}

fn yields(region: Region, ir: &Arena, name: &str, ty: Type) -> Result<()> {
    let mut exits = region.operations(ir).filter(|exit| exit.is::<YieldOperation>(ir));
    ensure!(exits.all(|exit| exit.operand_types(ir).eq([ty])), "needs its `{name}` region to yield one {ty}");
    Ok(())
}

pub(crate) fn declare_reduction_regions(recipe: DeclareReductionOperation, ir: &Arena) -> Result<()> {
    let ty = recipe.r#type(ir);
    let (alloc, init) = (recipe.alloc_region(ir), recipe.initializer_region(ir));
    yields(alloc, ir, "alloc", ty)?;
    takes(init, ir, "init", if alloc.is_empty(ir) { 1 } else { 2 }, ty)?;
    yields(init, ir, "init", ty)?;
    takes(recipe.reduction_region(ir), ir, "combiner", 2, ty)?;
    yields(recipe.reduction_region(ir), ir, "combiner", ty)?;
    let atomic = recipe.atomic_reduction_region(ir);
    if !atomic.is_empty(ir) {
        let accumulator = atomic.arguments(ir).first().map_or(ty, |argument| argument.ty(ir));
        takes(atomic, ir, "atomic", 2, accumulator)?;
        ensure!(
            types::POINTER_LIKE.accepts(accumulator) && pointee(accumulator).is_none_or(|held| held == ty),
            "needs its `atomic` region to take pointers to {ty}"
        );
    }
    let cleanup = recipe.cleanup_region(ir);
    if cleanup.is_empty(ir) { Ok(()) } else { takes(cleanup, ir, "cleanup", 1, ty) }
}

/// Checks a region of an `omp.private`, if it is there. Every way out of it yields `results`.
fn private_region(region: Region, ir: &Arena, name: &str, count: usize, ty: Type, results: &[Type]) -> Result<()> {
    if region.is_empty(ir) {
        return Ok(());
    }
    takes(region, ir, name, count, ty)?;
    let exits = region.blocks(ir).filter_map(|block| block.last_operation(ir));
    for exit in exits.filter(|exit| exit.successors(ir).is_empty()) {
        if !exit.is::<YieldOperation>(ir) || !exit.operand_types(ir).eq(results.iter().copied()) {
            let expected = results.first().map_or("nothing".to_owned(), Type::to_string);
            return Err(exit.error(ir, format_args!("must be an omp.yield of {expected}, to leave `{name}`")));
        }
    }
    Ok(())
}

pub(crate) fn private_regions(recipe: PrivateOperation, ir: &Arena) -> Result<()> {
    let arguments = || recipe.regions(ir).iter().flat_map(|region| types_of(region.arguments(ir), ir));
    let ty = arguments().next().unwrap_or(recipe.r#type(ir));
    ensure!(arguments().all(|argument| argument == ty), "needs all of its regions to take {ty}");
    private_region(recipe.init_region(ir), ir, "init", 2, ty, &[ty])?;
    let is_copied = recipe.data_sharing_type(ir).value() == SharingKind::Firstprivate;
    ensure!(is_copied != recipe.copy_region(ir).is_empty(ir), "has a `copy` region exactly when it is firstprivate");
    private_region(recipe.copy_region(ir), ir, "copy", 2, ty, &[ty])?;
    private_region(recipe.dealloc_region(ir), ir, "dealloc", 1, ty, &[])
}

pub(crate) fn declare_mapper_regions(mapper: DeclareMapperOperation, ir: &Arena) -> Result<()> {
    let exit = mapper.body(ir).operations(ir).next_back();
    ensure!(exit.is_some_and(|it| it.is::<DeclareMapperInfoOperation>(ir)), "must end in an omp.declare_mapper.info");
    Ok(())
}

pub(crate) fn allocate_dir(directive: AllocateDirOperation, ir: &Arena) -> Result<()> {
    ensure!(
        directive.align(ir).is_none_or(|bytes| bytes.count_ones() == 1),
        "needs an alignment that is a power of two"
    );
    Ok(())
}
