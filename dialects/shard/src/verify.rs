//! What the declarations cannot say. Most of it needs the grid's shape, and so is checked with the symbols.

use std::collections::HashSet;

use marlstone_ir::definition::AttributeKind;
use marlstone_ir::kinds::{FlatSymbolRef, I16Array, I64Array, Index};
use marlstone_ir::{Arena, DYNAMIC, Operation, Result, SymbolTables, bail, ensure};
use marlstone_support::{extent, shape_of};

use crate::*;

pub(crate) fn grid(grid: GridOperation, ir: &Arena) -> Result<()> {
    let shape = grid.shape(ir);
    ensure!(!shape.is_empty(), "needs at least one axis");
    ensure!(shape.iter().all(|&size| size >= 0 || size == DYNAMIC), "cannot have a negative size");
    Ok(())
}

fn grid_shape<'c>(user: Operation, ir: &Arena<'c>, symbols: &mut SymbolTables) -> Result<&'c [i64]> {
    let name = user.attribute(ir, "grid").and_then(FlatSymbolRef::decode).unwrap_or_default();
    let grid = symbols.resolve_name(ir, user, name).and_then(|symbol| symbol.cast::<GridOperation>(ir));
    let Some(grid) = grid else { bail!("names @{name}, which is no grid") };
    Ok(grid.shape(ir))
}

pub(crate) fn grid_exists(user: Operation, ir: &Arena, symbols: &mut SymbolTables) -> Result<()> {
    grid_shape(user, ir, symbols).map(drop)
}

fn verify_distinct(axes: &[i16]) -> Result<()> {
    let mut seen = HashSet::new();
    ensure!(axes.iter().all(|&axis| axis >= 0 && seen.insert(axis)), "needs axes that are distinct and not negative");
    Ok(())
}

/// The sizes of some axes of a grid.
fn sizes_along(grid: &[i64], axes: &[i16]) -> Result<Vec<i64>> {
    verify_distinct(axes)?;
    let sizes = axes.iter().map(|&axis| grid.get(axis as usize).copied()).collect();
    let Some(sizes) = sizes else { bail!("names an axis that a grid of rank {} lacks", grid.len()) };
    Ok(sizes)
}

fn axes_of(operation: Operation, ir: &Arena, attribute: &str) -> Vec<i16> {
    operation.attribute(ir, attribute).and_then(I16Array::decode).unwrap_or_default()
}

pub(crate) fn axis_query(query: Operation, ir: &Arena, symbols: &mut SymbolTables) -> Result<()> {
    let grid = grid_shape(query, ir, symbols)?;
    let sizes = sizes_along(grid, &axes_of(query, ir, "axes"))?;
    let expected = if sizes.is_empty() { grid.len() } else { sizes.len() };
    ensure!(query.results(ir).len() == expected, "gives one result for each of {expected} axes");
    Ok(())
}

/// The axes of each dimension that is split at all.
fn splits(sharding: ShardingOperation, ir: &Arena) -> Vec<Vec<i16>> {
    sharding.split_axes(ir).axes().into_iter().filter(|axes| !axes.is_empty()).collect()
}

pub(crate) fn sharding(sharding: ShardingOperation, ir: &Arena) -> Result<()> {
    let splits = splits(sharding, ir);
    verify_distinct(&splits.concat())?;
    let halos = sharding.static_halo_sizes(ir);
    if !halos.is_empty() {
        ensure!(sharding.static_sharded_dims_offsets(ir).is_empty(), "cannot have both halos and offsets");
        ensure!(halos.len() == 2 * splits.len(), "needs two halo sizes for each split dimension");
    }
    Ok(())
}

/// Each split dimension has an offset for each piece, and then its end.
pub(crate) fn sharding_on_grid(user: Operation, ir: &Arena, symbols: &mut SymbolTables) -> Result<()> {
    let grid = grid_shape(user, ir, symbols)?;
    let Some(sharding) = user.cast::<ShardingOperation>(ir) else { return Ok(()) };
    let mut offsets = sharding.static_sharded_dims_offsets(ir);
    if offsets.is_empty() {
        return Ok(());
    }
    ensure!(!grid.contains(&DYNAMIC), "can have offsets only on a grid of static shape");
    for axes in splits(sharding, ir) {
        // MLIR adds the sizes of the axes here, where it multiplies them everywhere else.
        let pieces = sizes_along(grid, &axes)?.into_iter().fold(0, i64::saturating_add);
        let Some(own) = offsets.split_off(..=pieces as usize) else { bail!("has too few offsets") };
        let known = own.iter().copied().filter(|&offset| offset != DYNAMIC);
        ensure!(std::iter::once(0).chain(known).is_sorted(), "needs offsets that do not decrease");
    }
    Ok(())
}

/// Checks the axes and the one device that a collective may name. Returns the number of devices in a group.
fn group_size(collective: Operation, ir: &Arena, symbols: &mut SymbolTables) -> Result<i64> {
    let sizes = sizes_along(grid_shape(collective, ir, symbols)?, &axes_of(collective, ir, "grid_axes"))?;
    for name in ["root", "source", "destination"] {
        let is_field = collective.definition(ir).attribute_slot(name).is_some();
        let device = collective.attribute(ir, name).filter(|_| is_field).and_then(I64Array::decode);
        let Some(device) = device else { continue };
        ensure!(device.len() == sizes.len(), "needs a coordinate of `{name}` for each of {} axes", sizes.len());
        for (&coordinate, &size) in device.iter().zip(&sizes) {
            let is_within = coordinate == DYNAMIC || size == DYNAMIC || coordinate < size;
            ensure!(is_within, "has `{name}` at {coordinate} on an axis of {size} devices");
        }
    }
    Ok(sizes.into_iter().fold(1, extent::multiply))
}

pub(crate) fn collective(collective: Operation, ir: &Arena, symbols: &mut SymbolTables) -> Result<()> {
    group_size(collective, ir, symbols).map(drop)
}

fn input_shape(collective: Operation, ir: &Arena) -> Vec<i64> {
    shape_of(collective.operands(ir)[0], ir).to_vec()
}

/// The dimension of the input that an attribute names.
fn dimension(collective: Operation, ir: &Arena, attribute: &str) -> Result<usize> {
    let rank = shape_of(collective.operands(ir)[0], ir).len();
    let axis = collective.attribute(ir, attribute).and_then(Index::decode).and_then(|it| usize::try_from(it).ok());
    let Some(axis) = axis.filter(|&axis| axis < rank) else { bail!("needs `{attribute}` to be below {rank}") };
    Ok(axis)
}

/// The result may leave any size dynamic, but cannot know one that the operand does not tell.
fn verify_result_shape(collective: Operation, ir: &Arena, expected: &[i64]) -> Result<()> {
    for (axis, (&found, &expected)) in shape_of(collective.results(ir)[0], ir).iter().zip(expected).enumerate() {
        let fits = found == DYNAMIC || found == expected;
        ensure!(fits, "gives the size {} in dimension {axis}, not {found}", extent::display(expected));
    }
    Ok(())
}

/// The size of each of equal pieces, unless it is known not to divide.
fn divide(size: i64, pieces: i64) -> Option<i64> {
    if size == DYNAMIC || pieces == DYNAMIC {
        return Some(DYNAMIC);
    }
    (size.checked_rem(pieces)? == 0).then(|| size / pieces)
}

pub(crate) fn gather(gather: Operation, ir: &Arena, symbols: &mut SymbolTables) -> Result<()> {
    let devices = group_size(gather, ir, symbols)?;
    let axis = dimension(gather, ir, "gather_axis")?;
    let mut shape = input_shape(gather, ir);
    shape[axis] = extent::multiply(shape[axis], devices);
    verify_result_shape(gather, ir, &shape)
}

pub(crate) fn scatter(scatter: Operation, ir: &Arena, symbols: &mut SymbolTables) -> Result<()> {
    let devices = group_size(scatter, ir, symbols)?;
    let axis = dimension(scatter, ir, if scatter.is::<AllSliceOperation>(ir) { "slice_axis" } else { "scatter_axis" })?;
    let mut shape = input_shape(scatter, ir);
    let Some(piece) = divide(shape[axis], devices) else {
        bail!("cannot split {} among {devices} devices", shape[axis])
    };
    shape[axis] = piece;
    verify_result_shape(scatter, ir, &shape)
}

pub(crate) fn all_to_all(exchange: Operation, ir: &Arena, symbols: &mut SymbolTables) -> Result<()> {
    let devices = group_size(exchange, ir, symbols)?;
    let split = dimension(exchange, ir, "split_axis")?;
    let concat = dimension(exchange, ir, "concat_axis")?;
    let mut shape = input_shape(exchange, ir);
    if split != concat {
        shape[split] = divide(shape[split], devices).unwrap_or(DYNAMIC);
        shape[concat] = extent::multiply(shape[concat], devices);
    }
    verify_result_shape(exchange, ir, &shape)
}

pub(crate) fn shift(user: Operation, ir: &Arena, symbols: &mut SymbolTables) -> Result<()> {
    group_size(user, ir, symbols)?;
    let Some(shift) = user.cast::<ShiftOperation>(ir) else { return Ok(()) };
    let axis = shift.shift_axis(ir);
    ensure!(shift.grid_axes(ir).into_iter().any(|it| i64::from(it) == axis), "needs {axis} among its `grid_axes`");
    Ok(())
}
