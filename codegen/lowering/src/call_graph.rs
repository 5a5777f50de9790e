//! Which functions call which.

use hashbrown::{HashMap, HashSet};
use marlstone_func::{CallOperation, ConstantOperation, FuncOperation};
use marlstone_ir::{Arena, Operation, SymbolTables};

/// The `func.func`s of a tree, at any depth.
#[derive(Debug, Default)]
pub struct CallGraph {
    order: Vec<FuncOperation>,
    callees: HashMap<Operation, FuncOperation>,
    reentered: HashSet<FuncOperation>,
}

impl CallGraph {
    /// Of all functions in `root`.
    pub fn new(root: Operation, ir: &Arena) -> Self {
        Self::reached_from(root.walk(ir).filter_map(|operation| operation.cast(ir)), ir)
    }

    /// Of some functions and all that they refer to.
    pub fn reached_from(roots: impl IntoIterator<Item = FuncOperation>, ir: &Arena) -> Self {
        let (mut graph, mut symbols) = (Self::default(), SymbolTables::new());
        let mut is_finished = HashMap::new();
        let mut pending: Vec<(FuncOperation, bool)> = roots.into_iter().map(|root| (root, false)).collect();
        pending.reverse();
        while let Some((function, is_leaving)) = pending.pop() {
            if is_leaving {
                is_finished.insert(function, true);
                graph.order.push(function);
            } else if let Some(&is_finished) = is_finished.get(&function) {
                graph.reentered.extend((!is_finished).then_some(function));
            } else {
                is_finished.insert(function, false);
                pending.push((function, true));
                for user in function.walk(ir) {
                    let taken = user.cast::<ConstantOperation>(ir).map(|constant| constant.value(ir));
                    let Some(name) = taken.or_else(|| Some(user.cast::<CallOperation>(ir)?.callee(ir))) else {
                        continue;
                    };
                    let Some(callee) = symbols.resolve_name(ir, user, name).and_then(|it| it.cast(ir)) else {
                        continue;
                    };
                    graph.callees.insert(user, callee);
                    graph.reentered.extend(taken.map(|_| callee));
                    pending.push((callee, false));
                }
            }
        }
        graph
    }

    /// The functions, callees before their callers as far as recursion allows.
    pub fn functions(&self) -> &[FuncOperation] {
        &self.order
    }

    /// The function that a `func.call` or `func.constant` names.
    pub fn callee(&self, user: Operation) -> Option<FuncOperation> {
        self.callees.get(&user).copied()
    }

    /// Whether it may be called before its turn in [`Self::functions`]: by recursion, or through a function value.
    pub fn is_reentered(&self, function: FuncOperation) -> bool {
        self.reentered.contains(&function)
    }
}
