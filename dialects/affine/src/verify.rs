//! The checks that no declaration can state.

use marlstone_arith::AtomicRmwKind;
use marlstone_ir::definition::AttributeKind;
use marlstone_ir::kinds::Map;
use marlstone_ir::{Arena, DYNAMIC, IntegerType, MemRefType, Operation, Result, Type, Value, bail, ensure};
use marlstone_support::{MixedList, types_of, verify_types_match};

use crate::operations::*;
use crate::{Access, Application, affine_scope, is_valid_dimension, is_valid_symbol};

/// The first `dimension_count` operands may be dimensions, and the others symbols.
fn roles(operation: Operation, ir: &Arena, operands: &[Value], dimension_count: usize) -> Result<()> {
    if operands.is_empty() {
        return Ok(());
    }
    let scope = affine_scope(operation, ir);
    for (index, &operand) in operands.iter().enumerate() {
        if let Some(position) = index.checked_sub(dimension_count) {
            ensure!(is_valid_symbol(operand, scope, ir), "needs symbol {position} to be an index fixed in its scope");
        } else {
            ensure!(
                is_valid_dimension(operand, scope, ir),
                "needs dimension {index} to be a symbol, an affine loop's counter or an affine function of those"
            );
        }
    }
    Ok(())
}

fn input_count(Application { map, operands }: Application) -> Result<()> {
    ensure!(map.input_count() == operands.len(), "has {} operands for the map {map}", operands.len());
    Ok(())
}

fn inputs(operation: Operation, ir: &Arena, application: Application) -> Result<()> {
    input_count(application)?;
    roles(operation, ir, application.operands, application.map.dimension_count())
}

pub(crate) fn apply(apply: ApplyOperation, ir: &Arena) -> Result<()> {
    let application = Application::new(apply.map(ir).map(), apply.map_operands(ir));
    input_count(application)?;
    ensure!(application.map.result_count() == 1, "needs a map with one result");
    let (_, symbols) = application.dimensions_and_symbols();
    let scope = symbols.first().and_then(|_| affine_scope(apply, ir));
    for (position, &symbol) in symbols.iter().enumerate() {
        let varies = !is_valid_symbol(symbol, scope, ir) && is_valid_dimension(symbol, scope, ir);
        ensure!(!varies, "has a dimension as symbol {position}");
    }
    Ok(())
}

pub(crate) fn extremum(operation: Operation, ir: &Arena) -> Result<()> {
    let Some(map) = operation.attribute(ir, "map").and_then(Map::decode) else { bail!("needs a map") };
    ensure!(map.map().result_count() > 0, "needs a map with a result");
    input_count(Application::new(map.map(), operation.operands(ir)))
}

pub(crate) fn delinearize_index(delinearize: DelinearizeIndexOperation, ir: &Arena) -> Result<()> {
    let basis = delinearize.basis(ir);
    ensure!(basis.statics.iter().all(|&size| size > 0 || size == DYNAMIC), "needs sizes above zero");
    basis_fits(basis, delinearize.multi_index(ir))
}

pub(crate) fn linearize_index(linearize: LinearizeIndexOperation, ir: &Arena) -> Result<()> {
    basis_fits(linearize.basis(ir), linearize.multi_index(ir))
}

fn basis_fits(basis: MixedList, indices: &[Value]) -> Result<()> {
    let count = basis.statics.len();
    ensure!((count..=count + 1).contains(&indices.len()), "has {} indices for {count} sizes", indices.len());
    basis.verify("sizes", count)
}

fn index_count(access: Access, ir: &Arena) -> Result<()> {
    let (ty, count) = (access.memref.ty(ir), access.indices.map.result_count());
    ensure!(ty.shape().is_some_and(|shape| shape.len() == count), "has {count} indices for {ty}");
    Ok(())
}

pub(crate) fn access(operation: Operation, ir: &Arena) -> Result<()> {
    let Some(access) = Access::of(operation, ir) else { bail!("needs a memref and a map") };
    index_count(access, ir)?;
    inputs(operation, ir, access.indices)
}

pub(crate) fn prefetch(prefetch: PrefetchOperation, ir: &Arena) -> Result<()> {
    let indices = Application::new(prefetch.map(ir).map(), prefetch.indices(ir));
    index_count(Access { memref: prefetch.memref(ir), indices }, ir)?;
    input_count(indices)?;
    roles(*prefetch, ir, indices.operands, usize::MAX)
}

pub(crate) fn dma(dma: Operation, ir: &Arena) -> Result<()> {
    let Some((accesses, counts)) = Access::of_dma(dma, ir) else { bail!("needs a map and its inputs for each memref") };
    let is_strided = counts.len() == 3 && dma.is::<DmaStartOperation>(ir);
    ensure!(counts.len() == 1 || is_strided, "needs a number of elements, alone or with both operands of a stride");
    for Access { memref, indices } in accesses {
        ensure!(memref.ty(ir).is::<MemRefType>(), "needs a ranked memref, not {}", memref.ty(ir));
        roles(dma, ir, indices.operands, usize::MAX)?;
    }
    Ok(())
}

pub(crate) fn for_loop(for_loop: ForOperation, ir: &Arena) -> Result<()> {
    let arguments = for_loop.region(ir).arguments(ir);
    ensure!(arguments.first().is_some_and(|it| it.ty(ir).is_index()), "needs an index as its body's first argument");
    for bound in [for_loop.lower_bound(ir), for_loop.upper_bound(ir)] {
        inputs(*for_loop, ir, bound)?;
        ensure!(bound.map.result_count() > 0, "needs each bound to have a result");
    }
    let results = for_loop.result_types(ir);
    verify_types_match("initial value", types_of(for_loop.inits(ir), ir), "its list of results", results.clone())?;
    verify_types_match("carried value", types_of(&arguments[1..], ir), "its list of results", results)
}

pub(crate) fn conditional(conditional: IfOperation, ir: &Arena) -> Result<()> {
    let (set, operands) = (conditional.condition(ir).set(), conditional.arguments(ir));
    ensure!(set.input_count() == operands.len(), "has {} operands for the set {set}", operands.len());
    roles(*conditional, ir, operands, set.dimension_count())
}

pub(crate) fn has_else_for_results(conditional: IfOperation, ir: &Arena) -> Result<()> {
    let has_else = !conditional.else_region(ir).is_empty(ir);
    ensure!(has_else || conditional.results(ir).is_empty(), "has results, so it needs an `else`");
    Ok(())
}

pub(crate) fn parallel(parallel: ParallelOperation, ir: &Arena) -> Result<()> {
    let rank = parallel.region(ir).arguments(ir).len();
    ensure!(parallel.steps(ir).len() == rank, "needs a step for each of its {rank} counters");
    for (bounds, groups) in [
        (parallel.lower_bounds(ir), parallel.lower_bounds_groups(ir)),
        (parallel.upper_bounds(ir), parallel.upper_bounds_groups(ir)),
    ] {
        ensure!(groups.len() == rank, "needs both bounds for each of its {rank} counters");
        let sizes = || groups.i64s().into_iter().flatten();
        ensure!(sizes().all(|size| size > 0), "needs each bound to have a result");
        ensure!(sizes().sum::<i64>() == bounds.map.result_count() as i64, "needs its groups to cover {}", bounds.map);
        inputs(*parallel, ir, bounds)?;
    }
    let reductions = parallel.reductions(ir);
    ensure!(reductions.len() == parallel.results(ir).len(), "needs one reduction for each result");
    for (index, (kind, ty)) in reductions.into_iter().zip(parallel.result_types(ir)).enumerate() {
        ensure!(can_reduce(kind, ty), "cannot apply reduction {index} to {ty}");
    }
    Ok(())
}

/// Whether an `affine.parallel` may reduce values of a type in this way.
pub fn can_reduce(kind: AtomicRmwKind, ty: Type) -> bool {
    use AtomicRmwKind::*;
    match kind {
        Assign => true,
        AddF | MulF | MaximumF | MinimumF => ty.is_float(),
        AddI | MulI | AndI | OrI => ty.is_integer(),
        MaxS | MinS => ty.cast().is_some_and(IntegerType::is_signed),
        MaxU | MinU => ty.cast().is_some_and(IntegerType::is_unsigned),
        _ => false,
    }
}

pub(crate) fn yielded(terminator: YieldOperation, ir: &Arena) -> Result<()> {
    let results = terminator.parent_operation(ir).map_or(&[][..], |parent| parent.results(ir));
    verify_types_match("operand", terminator.operand_types(ir), "the operation around it", types_of(results, ir))
}
