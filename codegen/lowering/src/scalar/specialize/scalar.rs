//! The copy of a loop on scalars.

use marlstone_ir::{Mapping, Operation, Value};
use marlstone_scf::IfOperation;
use marlstone_support::Mixed;

use super::{Loop, memory::Role, prologue::Prologue};
use crate::Emitter;

/// Emits all iterations, and gives the carried values that are no inductions. An accumulator is still stored each time, which
/// costs little, and leaves memory as the original would if some other operation fails.
pub(super) fn emit(emitter: &mut Emitter, source: &Loop, prologue: &Prologue) -> Vec<Value> {
    let irregular = source.irregular(emitter);
    let mut initial: Vec<Value> = irregular.iter().map(|&it| source.original.init_args(emitter)[it]).collect();
    initial.extend(prologue.load_accumulators(emitter, source));

    let bounds = [Mixed::Static(0), Mixed::Dynamic(prologue.count), Mixed::Static(1)];
    let mut results = emitter.for_loop(bounds, &initial, |emitter, iteration, carried| {
        let mapping = prologue.values_in(emitter, source, iteration);
        let mut copier = Copier { source, prologue, iteration, mapping };
        let memory = &source.memory;
        let mut firsts: Vec<Value> = irregular.iter().map(|&it| source.body.arguments(emitter)[1 + it]).collect();
        firsts.extend(memory.accumulators.iter().map(|it| memory.sites[it.load].access.value));
        copier.mapping.insert_all(&firsts, carried);

        let yielded = copier.block(emitter, source.body.operations(emitter).collect());
        let stored = memory.accumulators.iter().map(|it| memory.sites[it.store].access.operation.operands(emitter)[0]);
        irregular.iter().map(|&it| yielded[it]).chain(stored.map(|value| copier.mapping.value(value))).collect()
    });
    results.truncate(irregular.len());
    results
}

struct Copier<'a, 'c> {
    source: &'a Loop<'c>,
    prologue: &'a Prologue,
    iteration: Value,
    mapping: Mapping,
}

impl Copier<'_, '_> {
    /// Gives what the block yields.
    fn block(&mut self, emitter: &mut Emitter, mut operations: Vec<Operation>) -> Vec<Value> {
        let end = operations.pop();
        operations.into_iter().for_each(|operation| self.operation(emitter, operation));
        end.iter().flat_map(|end| end.operands(emitter)).map(|&value| self.mapping.value(value)).collect()
    }

    fn operation(&mut self, emitter: &mut Emitter, operation: Operation) {
        let results = operation.results(emitter).to_vec();
        if let Some(site) = self.source.memory.sites.iter().find(|site| site.access.operation == operation) {
            let stored = site.access.is_store.then(|| self.mapping.value(operation.operands(emitter)[0]));
            if site.access.is_store || site.role == Role::Repeated {
                let loaded = self.prologue.access(emitter, site, self.source, self.iteration, stored);
                self.mapping.insert_all(&results, loaded.as_slice());
            }
        } else if let Some(conditional) = operation.cast::<IfOperation>(emitter) {
            let types: Vec<_> = operation.result_types(emitter).collect();
            let condition = self.mapping.value(conditional.condition(emitter));
            let chosen = emitter.choose(condition, &types, |emitter, holds| {
                let arm = conditional.regions(emitter)[usize::from(!holds)];
                self.block(emitter, arm.operations(emitter).collect())
            });
            self.mapping.insert_all(&results, &chosen);
        } else if !self.source.assertions.iter().any(|&(assertion, _)| assertion == operation) {
            emitter.insert_clone(operation, &mut self.mapping);
        }
    }
}
