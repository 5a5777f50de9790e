//! Transforming isolated operations side by side, in copies that have arenas of their own.

use rayon::prelude::*;

use crate::{Arena, Mapping, Operation, Result};

/// Below this many operations in the arena, copying costs more than threads save.
const THRESHOLD: usize = 4096;
/// The operations are cut into this many runs whatever the number of threads, which therefore changes no result.
const BATCHES: usize = 128;

pub(super) fn is_worthwhile(roots: &[Operation], ir: &Arena) -> bool {
    let is_closed = |root: &Operation| root.operands(ir).is_empty() && root.successors(ir).is_empty();
    roots.len() > 1 && Operation::slot_count(ir) >= THRESHOLD && roots.iter().all(is_closed)
}

/// The roots keep their handles, and all that is inside them is new. After an error nothing has changed.
pub(super) fn run_apart<'c>(
    roots: &[Operation],
    ir: &mut Arena<'c>,
    transform: impl Fn(Operation, &mut Arena<'c>) -> Result<()> + Sync,
) -> Result<()> {
    let source: &Arena<'c> = ir;
    let run_batch = |batch: &[Operation]| -> Result<(Arena<'c>, Vec<Operation>)> {
        let mut own = Arena::new(source.context());
        let copies = batch.iter().map(|&root| {
            let copy = root.clone_into(source, &mut own, &mut Mapping::new());
            transform(copy, &mut own).map(|()| copy)
        });
        let copies = copies.collect::<Result<_>>()?;
        Ok((own, copies))
    };
    let size = roots.len().div_ceil(BATCHES);
    let batches: Vec<_> = match ir.context().is_threaded() {
        true => roots.par_chunks(size).map(run_batch).collect(),
        false => roots.chunks(size).map(run_batch).collect(),
    };
    for ((own, copies), roots) in batches.into_iter().collect::<Result<Vec<_>>>()?.into_iter().zip(roots.chunks(size)) {
        copies.iter().zip(roots).for_each(|(&copy, &root)| overwrite(root, ir, copy, &own));
    }
    Ok(())
}

fn overwrite<'c>(root: Operation, ir: &mut Arena<'c>, copy: Operation, own: &Arena<'c>) {
    let regions = root.regions(ir).to_vec();
    regions.iter().for_each(|region| region.clear(ir));
    let returned = copy.clone_into(own, ir, &mut Mapping::new());
    for (index, &region) in regions.iter().enumerate() {
        returned.regions(ir)[index].move_blocks_to(ir, region, None);
    }
    returned.erase(ir);
    (0..root.definition(ir).attributes.len()).for_each(|slot| root.set_property(ir, slot, copy.property(own, slot)));
    root.set_discardable_attributes(ir, copy.discardable_attributes(own));
    root.set_location(ir, copy.location(own));
}
