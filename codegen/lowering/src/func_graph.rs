//! The call graph, for the steps that work on `func.func` alone.

use hashbrown::{HashMap, HashSet};
use marlstone_func::{CallOperation, FuncOperation};
use marlstone_ir::{Arena, Operation, SymbolTables, analysis::CallGraph};

/// A [`CallGraph`] that gives its `func.func`s as such, and leaves out other functions.
#[derive(Debug, Default)]
pub struct FuncGraph {
    calls: CallGraph,
    functions: Vec<FuncOperation>,
    views: HashMap<Operation, FuncOperation>,
}

impl FuncGraph {
    /// Of all functions in `root`.
    pub fn new(root: Operation, ir: &Arena) -> Self {
        Self::of(CallGraph::new(root, ir), ir)
    }

    /// Of some functions and all that they refer to.
    pub fn reached_from(roots: impl IntoIterator<Item = FuncOperation>, ir: &Arena) -> Self {
        Self::of(CallGraph::reached_from(roots, ir), ir)
    }

    fn of(calls: CallGraph, ir: &Arena) -> Self {
        let functions: Vec<FuncOperation> = calls.functions().iter().filter_map(|function| function.cast(ir)).collect();
        let views = functions.iter().map(|&function| (*function, function)).collect();
        Self { calls, functions, views }
    }

    /// The functions, callees before their callers as far as recursion allows.
    pub fn functions(&self) -> &[FuncOperation] {
        &self.functions
    }

    /// The function that a direct call names.
    pub fn callee(&self, call: Operation) -> Option<FuncOperation> {
        self.views.get(&self.calls.callee(call)?).copied()
    }

    /// Whether it may be called before its turn in [`Self::functions`]: by recursion, or through a function value.
    pub fn is_reentered(&self, function: FuncOperation) -> bool {
        self.calls.is_reentered(function)
    }
}

/// The functions that nothing names but `func.call`, with those calls, in the module's order.
pub fn directly_called(root: Operation, ir: &Arena) -> Vec<(FuncOperation, Vec<CallOperation>)> {
    let mut symbols = SymbolTables::new();
    let mut calls = HashMap::<Operation, Vec<CallOperation>>::new();
    let mut named_otherwise = HashSet::new();
    for user in root.walk(ir) {
        for symbol in symbols.referenced_by(ir, user) {
            match user.cast(ir) {
                Some(call) => calls.entry(symbol).or_default().push(call),
                None => _ = named_otherwise.insert(symbol),
            }
        }
    }
    // The callers of the root itself are out of sight.
    let inner = root.walk(ir).filter(|it| *it != root && !named_otherwise.contains(it));
    inner.filter_map(|it| Some((it.cast(ir)?, calls.remove(&it).unwrap_or_default()))).collect()
}
