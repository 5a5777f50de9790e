//! Transforming isolated operations side by side, in copies that have arenas of their own.

use rayon::prelude::*;

use crate::{Arena, Block, Mapping, Operation, Result, builtin::ModuleOperation};

/// Below this many operations in the arena, copying costs more than threads save.
const THRESHOLD: usize = 4096;
/// A wave is cut into this many batches whatever the number of threads, which therefore changes no result.
const BATCHES: usize = 64;
/// Only two waves have copies at a time, so that these stay in cache.
const WAVES: usize = 32;

pub(super) fn is_worthwhile(roots: &[Operation], ir: &Arena) -> bool {
    let is_closed = |root: &Operation| root.operands(ir).is_empty() && root.successors(ir).is_empty();
    roots.len() > 1 && Operation::slot_count(ir) >= THRESHOLD && roots.iter().all(is_closed)
}

/// The roots keep their handles, and all that is inside a changed one is new. After an error, earlier roots may have changed.
pub(super) fn run_apart<'c>(
    roots: &[Operation],
    ir: &mut Arena<'c>,
    transform: impl Fn(Operation, &mut Arena<'c>) -> Result<()> + Sync,
) -> Result<()> {
    let context = ir.context();
    let mut batches = Vec::new();
    let mut finished = Vec::<Batch>::new();
    for wave in roots.chunks(roots.len().div_ceil(WAVES).max(BATCHES)) {
        let parts = wave.chunks(wave.len().div_ceil(BATCHES));
        batches.resize_with(parts.len(), || Batch {
            ir: Arena::new(context),
            pairs: Vec::new(),
            scratch: Mapping::new(),
        });
        let transform_all = |batch: &mut Batch<'c>| batch.transform(&transform);
        let outcomes: Vec<Result<()>> = if context.is_threaded() {
            let source: &Arena<'c> = ir;
            batches
                .par_iter_mut()
                .zip(Vec::from_iter(parts.clone()))
                .for_each(|(batch, part)| batch.copy_from(part, source));
            // One thread at a time can write to the arena, so the others go on to this wave meanwhile.
            let copy_back = || finished.iter_mut().for_each(|batch| batch.copy_back(ir));
            let ((), outcomes) = rayon::join(copy_back, || batches.par_iter_mut().map(transform_all).collect());
            outcomes
        } else {
            batches.iter_mut().zip(parts.clone()).for_each(|(batch, part)| batch.copy_from(part, ir));
            finished.iter_mut().for_each(|batch| batch.copy_back(ir));
            batches.iter_mut().map(transform_all).collect()
        };
        // What is reported after the first error is dropped, since one thread would not have come to it.
        for ((batch, outcome), part) in batches.iter_mut().zip(outcomes).zip(parts) {
            let diagnostics = batch.ir.take_diagnostics();
            if batch.ir.take_missed_symbol() {
                batch.pairs.clear();
                part.iter().try_for_each(|&root| transform(root, ir))?;
            } else {
                diagnostics.into_iter().for_each(|diagnostic| ir.report(diagnostic));
                outcome?;
            }
        }
        std::mem::swap(&mut batches, &mut finished);
    }
    finished.iter_mut().for_each(|batch| batch.copy_back(ir));
    Ok(())
}

struct Batch<'c> {
    ir: Arena<'c>,
    /// Roots and their copies.
    pairs: Vec<(Operation, Operation)>,
    scratch: Mapping,
}

impl<'c> Batch<'c> {
    fn copy_from(&mut self, roots: &[Operation], source: &Arena<'c>) {
        self.ir.clear();
        self.ir.collect_remarks(source.wants_remarks());
        let surroundings = self.imitate_surroundings(roots[0], source);
        for &root in roots {
            let mut shell = root.to_state(source);
            root.regions(source).iter().for_each(|_| shell.add_region(self.ir.create_region()));
            let copy = self.ir.create_operation(&shell);
            copy.overwrite_with(&mut self.ir, root, source, &mut self.scratch);
            surroundings.append(&mut self.ir, copy);
            self.pairs.push((root, copy));
        }
    }

    /// A block inside modules with the discardable attributes of the root's ancestors, such as their data layout.
    fn imitate_surroundings(&mut self, root: Operation, source: &Arena<'c>) -> Block {
        let outer: Vec<_> = root.ancestors(source).skip(1).filter(|it| it.has_discardable_attributes(source)).collect();
        outer.into_iter().rfold(self.ir.create_block(), |block, ancestor| {
            let module = ModuleOperation::empty(&mut self.ir, ancestor.location(source));
            module.set_discardable_attributes(&mut self.ir, ancestor.discardable_attributes(source));
            block.append(&mut self.ir, *module);
            module.body(&self.ir)
        })
    }

    /// Keeps only the pairs whose copy changed.
    fn transform(&mut self, transform: impl Fn(Operation, &mut Arena<'c>) -> Result<()>) -> Result<()> {
        for (root, copy) in std::mem::take(&mut self.pairs) {
            let revision = self.ir.revision();
            transform(copy, &mut self.ir)?;
            if self.ir.revision() != revision {
                self.pairs.push((root, copy));
            }
        }
        Ok(())
    }

    fn copy_back(&mut self, ir: &mut Arena<'c>) {
        for (root, copy) in self.pairs.drain(..) {
            root.overwrite_with(ir, copy, &self.ir, &mut self.scratch);
        }
    }
}
