//! Padding every tile of a tensor ahead of the loops that use the tiles.
//!
//! The operations that compute a pad are copied into loops of their own, one for each enclosing loop whose counter they
//! use. Those loops fill a tensor that has a leading dimension for each of them, and the pad becomes a slice of it.

use hashbrown::HashSet;
use marlstone_ir::rewrite::require;
use marlstone_ir::{Arena, InsertionPoint, Mapping, Operation, Result, Value};
use marlstone_lowering::{Emitter, SliceSpec};
use marlstone_scf::{ForOperation, YieldOperation};
use marlstone_support::Mixed::{self, Dynamic, Static};
use marlstone_support::editing::{inverted, is_identity, permuted};
use marlstone_tensor::{ExtractSliceOperation, PadOperation};

use crate::build::{self, check, refuse};
use crate::indices::{self, apply, d, s};

/// The loops that pad ahead.
#[derive(Clone, Debug)]
pub struct PackingNest {
    /// The outermost of them, or the copy of the pad if there is none.
    pub outermost: Operation,
    /// The copy of the pad.
    pub pad: Operation,
    /// The tensor of all tiles.
    packed: Value,
    /// The original loops that have a dimension in it.
    loops: Vec<Operation>,
}

/// The operations inside `outermost` that a pad is computed from, in order, and the loops whose counters they use.
fn computation(pad: Operation, outermost: Operation, ir: &Arena) -> Option<(Vec<Operation>, Vec<Operation>)> {
    let (mut needed, mut pending) = (HashSet::<Operation>::from_iter([pad]), vec![pad]);
    while let Some(operation) = pending.pop() {
        let used = operation.walk(ir).flat_map(|nested| nested.operands(ir));
        for &value in used.filter(|&&it| build::is_inside(it, outermost, ir) && !build::is_inside(it, operation, ir)) {
            match value.defining_operation(ir) {
                Some(producer) if producer.is_effect_free(ir) && producer.regions(ir).is_empty() => {
                    pending.extend(needed.insert(producer).then_some(producer))
                }
                Some(_) => return None,
                None => {
                    let owner = value
                        .parent_block(ir)?
                        .parent_operation(ir)
                        .filter(|it| it.is::<ForOperation>(ir) && value.index(ir) == 0 && value.ty(ir).is_index())?;
                    let has_known_bounds = owner.operands(ir)[..3]
                        .iter()
                        .all(|&bound| !build::is_inside(bound, outermost, ir) || bound.constant_i64(ir).is_some());
                    require(has_known_bounds)?;
                    needed.insert(owner);
                }
            }
        }
    }
    Some(outermost.walk(ir).filter(|it| needed.contains(it)).partition(|it| !it.is::<ForOperation>(ir)))
}

fn range(original: Operation, ir: &Arena) -> [Mixed; 3] {
    indices::counter_range(build::body(original, ir).arguments(ir)[0], ir).expect("it is an scf.for")
}

/// Where the tile of some counters lies in the tensor of all tiles.
fn place(e: &mut Emitter, loops: &[Operation], counters: &[Value], shape: &[i64]) -> SliceSpec {
    let mut offsets = Vec::new();
    for (&original, &counter) in loops.iter().zip(counters) {
        let [lower, _, step] = range(original, e);
        offsets.push(apply(e, (d(0) - d(1)).ceil_div(s(0)), &[Dynamic(counter), lower], &[step]));
    }
    let sizes: Vec<Mixed> = offsets.iter().map(|_| 1).chain(shape.iter().copied()).map(Static).collect();
    offsets.resize(sizes.len(), Static(0));
    SliceSpec::contiguous(offsets, sizes)
}

fn transposed(e: &mut Emitter, tile: Value, order: &[i64]) -> Result<Value> {
    if is_identity(order) { Ok(tile) } else { super::reshaping::transposed(e, tile, order) }
}

/// Builds, before `outermost`, loops that compute every value that a pad of static shape takes inside it. Each tile is
/// stored transposed by `order`, unless that is empty.
pub fn build_packing_nest(
    pad: PadOperation,
    outermost: ForOperation,
    order: &[i64],
    ir: &mut Arena,
) -> Result<PackingNest> {
    let tile = build::result(*pad, ir);
    let is_in_loops = outermost.contains(ir, *pad)
        && pad.ancestors(ir).skip(1).take_while(|&it| it != *outermost).all(|it| it.is::<ForOperation>(ir));
    check(is_in_loops && tile.ty(ir).has_static_shape(), pad, ir, "needs a static shape, and only loops around it")?;
    let shape = build::shape(tile, ir);
    check(order.is_empty() || order.len() == shape.len(), pad, ir, "has another rank than the transposition")?;
    let Some((operations, loops)) = computation(*pad, *outermost, ir) else {
        return refuse(pad, ir, "depends on more than the counters of the loops");
    };
    let shape = if order.is_empty() { shape.to_vec() } else { permuted(shape, order) };

    let e = &mut Emitter::before(ir, outermost);
    let ranges: Vec<[Mixed; 3]> = loops.iter().map(|&original| range(original, e)).collect();
    let mut sizes = Vec::new();
    for &[lower, upper, step] in &ranges {
        let count = apply(e, (s(1) - s(0)).ceil_div(s(2)), &[], &[lower, upper, step]);
        sizes.push(indices::max(e, count, Static(0)));
    }
    sizes.extend(shape.iter().copied().map(Static));
    let (element, location) = (build::element(tile, e), e.location);
    let mut whole = if loops.is_empty() { tile } else { e.empty(&sizes, element) };
    let (mut mapping, mut counters, mut nest) = (Mapping::new(), Vec::new(), Vec::new());
    for (&original, range) in loops.iter().zip(ranges) {
        let bounds = range.map(|bound| e.value(bound));
        let (nested, block) = ForOperation::define(e, location, bounds, &[whole]);
        if !nest.is_empty() {
            let result = build::result(*nested, e);
            e.plain(YieldOperation::definition(), &[result], &[]);
        }
        nest.push(*nested);
        counters.push(block.arguments(e)[0]);
        whole = block.arguments(e)[1];
        mapping.insert(build::body(original, e).arguments(e)[0], block.arguments(e)[0]);
        e.set_insertion_point(InsertionPoint::End(block));
    }
    let slot = place(e, &loops, &counters, &shape);
    let copy = operations.iter().map(|&operation| e.insert_clone(operation, &mut mapping)).last().unwrap_or(*pad);
    let mut packed = transposed(e, mapping.value(tile), order)?;
    if let Some(&first) = nest.first() {
        let updated = e.insert_slice(packed, whole, &slot);
        e.plain(YieldOperation::definition(), &[updated], &[]);
        packed = build::result(first, e);
    }
    Ok(PackingNest { outermost: nest.first().copied().unwrap_or(copy), pad: copy, packed, loops })
}

/// Computes a pad ahead of the innermost `loop_count` loops around it, or of as many as its source is outside of.
pub fn hoist_pad(pad: PadOperation, loop_count: usize, order: &[i64], ir: &mut Arena) -> Result<PackingNest> {
    let around: Vec<ForOperation> = pad.ancestors(ir).skip(1).map_while(|it| it.cast(ir)).take(loop_count).collect();
    let Some(&outermost) = around.iter().rfind(|nested| computation(*pad, ***nested, ir).is_some()) else {
        return refuse(pad, ir, "cannot leave any loop");
    };
    let nest = build_packing_nest(pad, outermost, order, ir)?;
    let e = &mut Emitter::before(ir, pad);
    let mut tile = nest.packed;
    if !nest.loops.is_empty() {
        let counters: Vec<Value> =
            nest.loops.iter().map(|&original| build::body(original, e).arguments(e)[0]).collect();
        let shape = &build::shape(tile, e)[counters.len()..];
        let (slot, ty) = (place(e, &nest.loops, &counters, shape), build::tensor_like(tile, shape, e));
        tile = e.sliced(ExtractSliceOperation::definition(), &[tile], &slot, ty);
    }
    let tile = transposed(e, tile, &inverted(order))?;
    pad.replace_with(ir, &[tile]);
    Ok(nest)
}
