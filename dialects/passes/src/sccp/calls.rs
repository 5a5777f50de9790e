//! Which functions are called from where.

use hashbrown::{HashMap, HashSet};
use marlstone_ir::{
    Arena, Operation, SymbolTables, Visibility,
    interfaces::{Call, Callable},
};

#[derive(Default)]
pub(super) struct Calls {
    /// For each direct call of a function whose body is at hand.
    pub(super) callees: HashMap<Operation, Operation>,
    pub(super) callers: HashMap<Operation, Vec<Operation>>,
    /// Functions that something other than a direct call names.
    escaping: HashSet<Operation>,
}

impl Calls {
    pub(super) fn inside(root: Operation, ir: &Arena) -> Self {
        let (mut calls, mut tables) = (Self::default(), SymbolTables::new());
        for operation in root.walk(ir) {
            let callee = crate::inline::callee_of(operation, ir, &mut tables);
            let callee = callee.filter(|&callee| callee != root && root.contains(ir, callee));
            let mut named = tables.referenced_by(ir, operation);
            if let Some(callee) = callee {
                calls.callees.insert(operation, callee);
                calls.callers.entry(callee).or_default().push(operation);
                named.iter().position(|&it| it == callee).map(|at| named.remove(at));
            }
            calls.escaping.extend(named);
        }
        calls
    }

    /// Whether the operation is a function that only the known calls enter.
    pub(super) fn knows_all_callers(&self, function: Operation, ir: &Arena) -> bool {
        function.interface::<Callable>(ir).is_some()
            && function.visibility(ir) == Visibility::Private
            && !self.escaping.contains(&function)
    }
}

pub(super) fn arguments_of<'a>(call: Operation, ir: &'a Arena) -> &'a [marlstone_ir::Value] {
    call.interface::<Call>(ir).map_or(&[], |interface| call.values_of(ir, interface.arguments))
}
