//! Transforming isolated operations side by side, in copies that have arenas of their own.

use rayon::prelude::*;

use crate::{Arena, Mapping, Operation, Result};

/// Below this many operations in the arena, copying costs more than threads save.
const THRESHOLD: usize = 4096;
/// The operations are cut into this many runs whatever the number of threads, which therefore changes no result.
const BATCHES: usize = 64;
/// The copies of one wave are freed before the next is made.
const WAVES: usize = 6;

pub(super) fn is_worthwhile(roots: &[Operation], ir: &Arena) -> bool {
    let is_closed = |root: &Operation| root.operands(ir).is_empty() && root.successors(ir).is_empty();
    roots.len() > 1 && Operation::slot_count(ir) >= THRESHOLD && roots.iter().all(is_closed)
}

/// The roots keep their handles, and all that is inside them is new. After an error, earlier roots may have changed.
pub(super) fn run_apart<'c>(
    roots: &[Operation],
    ir: &mut Arena<'c>,
    transform: impl Fn(Operation, &mut Arena<'c>) -> Result<()> + Sync,
) -> Result<()> {
    roots.chunks(roots.len().div_ceil(WAVES).max(BATCHES)).try_for_each(|wave| run_wave(wave, ir, &transform))
}

fn run_wave<'c>(
    roots: &[Operation],
    ir: &mut Arena<'c>,
    transform: &(impl Fn(Operation, &mut Arena<'c>) -> Result<()> + Sync),
) -> Result<()> {
    let source: &Arena<'c> = ir;
    let run_batch = |batch: &[Operation]| -> Result<(Arena<'c>, Vec<Operation>)> {
        let (mut own, mut scratch) = (Arena::new(source.context()), Mapping::new());
        let copies = batch.iter().map(|&root| {
            let mut shell = root.to_state(source);
            root.regions(source).iter().for_each(|_| shell.add_region(own.create_region()));
            let copy = own.create_operation(&shell);
            copy.overwrite_with(&mut own, root, source, &mut scratch);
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
    let mut scratch = Mapping::new();
    for ((own, copies), roots) in batches.into_iter().collect::<Result<Vec<_>>>()?.into_iter().zip(roots.chunks(size)) {
        copies.iter().zip(roots).for_each(|(&copy, &root)| root.overwrite_with(ir, copy, &own, &mut scratch));
    }
    Ok(())
}
