//! The functions, and how often each is named, kept up to date while calls are inlined.

use hashbrown::{HashMap, HashSet};
use marlstone_ir::{
    Arena, Operation, SymbolTables, Visibility,
    interfaces::{Call, Callable},
};

fn is_definition(operation: Operation, ir: &Arena) -> bool {
    operation.regions(ir).first().is_some_and(|body| !body.is_empty(ir))
        && operation.interface::<Callable>(ir).is_some()
}

/// The function with a body that a direct call names.
fn callee_of(call: Operation, ir: &Arena, tables: &mut SymbolTables) -> Option<Operation> {
    let name = call.interface::<Call>(ir)?.callee_of(call, ir)?;
    tables.resolve(ir, call, name).filter(|&callee| is_definition(callee, ir))
}

pub(super) struct FunctionUses {
    root: Operation,
    tables: SymbolTables,
    /// The symbols that each function names, with repeats.
    named_by: HashMap<Operation, Vec<Operation>>,
    use_counts: HashMap<Operation, usize>,
    summaries: HashMap<Operation, Summary>,
}

/// What each call of a function asks about it.
pub(super) struct Summary {
    pub(super) size: usize,
    pub(super) callees: HashSet<Operation>,
}

impl FunctionUses {
    pub(super) fn new(root: Operation, ir: &Arena) -> Self {
        let (tables, named_by, use_counts) = (SymbolTables::new(), HashMap::new(), HashMap::new());
        let mut uses = Self { root, tables, named_by, use_counts, summaries: HashMap::new() };
        let mut walk = root.walk(ir);
        while let Some(operation) = walk.next() {
            if operation != root && is_definition(operation, ir) {
                uses.recount(operation, ir);
                walk.skip_nested();
            } else {
                uses.tables.referenced_by(ir, operation).into_iter().for_each(|target| uses.add_use(target));
            }
        }
        uses
    }

    fn add_use(&mut self, target: Operation) {
        *self.use_counts.entry(target).or_default() += 1;
    }

    /// Drops the uses in a function.
    pub(super) fn forget(&mut self, function: Operation) {
        self.summaries.remove(&function);
        for target in self.named_by.remove(&function).unwrap_or_default() {
            self.use_counts.entry(target).and_modify(|count| *count -= 1);
        }
    }

    /// Counts the uses in a function anew.
    pub(super) fn recount(&mut self, function: Operation, ir: &Arena) {
        self.forget(function);
        let named: Vec<_> = function.walk(ir).flat_map(|operation| self.tables.referenced_by(ir, operation)).collect();
        named.iter().for_each(|&target| self.add_use(target));
        self.named_by.insert(function, named);
    }

    /// Whether it is one of the functions, and not forgotten.
    pub(super) fn is_tracked(&self, function: Operation) -> bool {
        self.named_by.contains_key(&function)
    }

    /// As of the function's last count.
    pub(super) fn summary(&mut self, function: Operation, ir: &Arena) -> &Summary {
        if !self.summaries.contains_key(&function) {
            let callees = self.calls_in(function, ir).into_iter().map(|call| call.1).collect();
            self.summaries.insert(function, Summary { size: function.walk(ir).count() - 1, callees });
        }
        &self.summaries[&function]
    }

    /// How often a function is named, unless it may also be from outside the root.
    pub(super) fn use_count(&self, function: Operation, ir: &Arena) -> Option<usize> {
        let is_hidden = match function.visibility(ir) {
            Visibility::Public => false,
            Visibility::Nested => self.root.parent_block(ir).is_none(),
            Visibility::Private => true,
        };
        is_hidden.then(|| self.use_counts.get(&function).copied().unwrap_or(0))
    }

    /// The direct calls at or in an operation of functions inside the root, each with its callee.
    pub(super) fn calls_in(&mut self, operation: Operation, ir: &Arena) -> Vec<(Operation, Operation)> {
        let calls = operation.walk(ir).filter_map(|call| Some((call, callee_of(call, ir, &mut self.tables)?)));
        calls.filter(|&(_, callee)| self.named_by.contains_key(&callee)).collect()
    }
}
