//! Which functions call which, as the [`Call`] and [`Callable`] interfaces tell.

use hashbrown::{HashMap, HashSet};

use super::Analysis;
use crate::{
    Arena, Operation, SymbolTables, Visibility,
    interfaces::{Call, Callable},
};

/// Functions, with or without a body, and the direct calls between them.
#[derive(Debug, Default)]
pub struct CallGraph {
    /// Callees first.
    functions: Vec<Operation>,
    components: Vec<Vec<Operation>>,
    nodes: HashMap<Operation, Node>,
    callee_of_call: HashMap<Operation, Operation>,
}

#[derive(Debug, Default)]
struct Node {
    /// The calls of this function.
    calls: Vec<Operation>,
    /// What its body calls, in order and with repeats.
    callees: Vec<Operation>,
    is_address_taken: bool,
    is_recursive: bool,
}

impl Analysis for CallGraph {
    fn compute(root: Operation, ir: &Arena) -> Self {
        Self::new(root, ir)
    }
}

impl CallGraph {
    /// Of the functions at or in `root`. Calls of others are left out.
    pub fn new(root: Operation, ir: &Arena) -> Self {
        let functions: Vec<Operation> = root.walk(ir).filter(|&operation| is_function(operation, ir)).collect();
        Self::of(&functions, [root], ir)
    }

    /// Of some functions, and of all that they name, directly or through other symbols.
    pub fn reached_from(roots: impl IntoIterator<Item = impl Into<Operation>>, ir: &Arena) -> Self {
        let mut tables = SymbolTables::new();
        let mut seen = HashSet::new();
        let mut symbols: Vec<Operation> = roots.into_iter().map(Into::into).filter(|&it| seen.insert(it)).collect();
        let mut searched = 0;
        while let Some(&symbol) = symbols.get(searched) {
            searched += 1;
            for user in symbol.walk(ir) {
                // A reference into a nested table names the table too, though it needs only one of its symbols.
                let named = tables.referenced_by(ir, user).into_iter();
                symbols.extend(named.filter(|&it| !it.has(ir, crate::Traits::SymbolTable) && seen.insert(it)));
            }
        }
        let functions: Vec<Operation> = symbols.iter().copied().filter(|&symbol| is_function(symbol, ir)).collect();
        Self::of(&functions, symbols, ir)
    }

    /// `scopes` hold the calls and other references.
    fn of(functions: &[Operation], scopes: impl IntoIterator<Item = Operation>, ir: &Arena) -> Self {
        let nodes = functions.iter().map(|&function| (function, Node::default())).collect();
        let mut graph = Self { nodes, ..Self::default() };
        let mut tables = SymbolTables::new();
        for scope in scopes {
            for user in scope.walk(ir) {
                graph.add_references(user, ir, &mut tables);
            }
        }
        graph.components = strongly_connected_components(functions, &graph.nodes);
        graph.functions = graph.components.concat();
        for component in &graph.components {
            for function in component {
                let node = graph.nodes.get_mut(function).expect("every function has a node");
                node.is_recursive = component.len() > 1 || node.callees.contains(function);
            }
        }
        graph
    }

    fn add_references(&mut self, user: Operation, ir: &Arena, tables: &mut SymbolTables) {
        let mut named = tables.referenced_by(ir, user);
        if named.is_empty() {
            return;
        }
        let name = user.interface::<Call>(ir).and_then(|call| call.callee_of(user, ir));
        if let Some(callee) = name.and_then(|name| tables.resolve(ir, user, name))
            && let Some(node) = self.nodes.get_mut(&callee)
        {
            node.calls.push(user);
            self.callee_of_call.insert(user, callee);
            let caller = user.ancestors(ir).skip(1).find(|ancestor| self.nodes.contains_key(ancestor));
            if let Some(caller) = caller.and_then(|caller| self.nodes.get_mut(&caller)) {
                caller.callees.push(callee);
            }
            if let Some(position) = named.iter().position(|&symbol| symbol == callee) {
                named.swap_remove(position);
            }
        }
        for symbol in named {
            self.nodes.entry(symbol).and_modify(|node| node.is_address_taken = true);
        }
    }

    /// The functions, each after those that it calls, as far as recursion allows.
    pub fn functions(&self) -> &[Operation] {
        &self.functions
    }

    /// [`Self::functions`] in groups whose members call each other. Most groups have one.
    pub fn components(&self) -> &[Vec<Operation>] {
        &self.components
    }

    /// The function that a direct call names.
    pub fn callee(&self, call: impl Into<Operation>) -> Option<Operation> {
        self.callee_of_call.get(&call.into()).copied()
    }

    /// The direct calls of a function.
    pub fn calls_of(&self, function: impl Into<Operation>) -> &[Operation] {
        self.nodes.get(&function.into()).map_or(&[], |node| &node.calls)
    }

    /// The functions that a function calls directly, once for each call.
    pub fn callees(&self, function: impl Into<Operation>) -> &[Operation] {
        self.nodes.get(&function.into()).map_or(&[], |node| &node.callees)
    }

    /// Whether a chain of direct calls leads from a function to itself.
    pub fn is_recursive(&self, function: impl Into<Operation>) -> bool {
        self.nodes.get(&function.into()).is_some_and(|node| node.is_recursive)
    }

    /// Whether anything but a direct call names a function, so that it may be called indirectly.
    pub fn is_address_taken(&self, function: impl Into<Operation>) -> bool {
        self.nodes.get(&function.into()).is_some_and(|node| node.is_address_taken)
    }

    /// Whether a function may be called before its turn in [`Self::functions`]: by recursion, or indirectly.
    pub fn is_reentered(&self, function: impl Into<Operation>) -> bool {
        self.nodes.get(&function.into()).is_some_and(|node| node.is_recursive || node.is_address_taken)
    }

    /// Whether a function is entered only by [`Self::calls_of`]. The graph must cover the function's symbol table.
    pub fn knows_all_callers(&self, function: impl Into<Operation>, ir: &Arena) -> bool {
        let function = function.into();
        self.nodes.get(&function).is_some_and(|node| !node.is_address_taken)
            && function.visibility(ir) == Visibility::Private
    }
}

fn is_function(operation: Operation, ir: &Arena) -> bool {
    !operation.regions(ir).is_empty() && operation.interface::<Callable>(ir).is_some()
}

/// Tarjan's algorithm. It keeps its own stack, since a chain of calls may be as long as the input.
fn strongly_connected_components(functions: &[Operation], nodes: &HashMap<Operation, Node>) -> Vec<Vec<Operation>> {
    struct Frame<'a> {
        function: Operation,
        /// Its place in `open`.
        position: usize,
        remaining_callees: std::slice::Iter<'a, Operation>,
    }
    const FINISHED: usize = usize::MAX;

    let mut components = Vec::new();
    // The visited functions that are in no component yet.
    let mut open = Vec::new();
    // For each visited function, the lowest place in `open` that it reaches.
    let mut lowest = HashMap::<Operation, usize>::new();
    let mut path = Vec::<Frame>::new();
    let mut starts = functions.iter();
    loop {
        let next = match path.last_mut() {
            Some(frame) => frame.remaining_callees.next(),
            None => starts.next(),
        };
        let reached = match next {
            Some(&function) if !lowest.contains_key(&function) => {
                lowest.insert(function, open.len());
                path.push(Frame { function, position: open.len(), remaining_callees: nodes[&function].callees.iter() });
                open.push(function);
                continue;
            }
            Some(&function) => function,
            None => {
                let Some(frame) = path.pop() else { return components };
                if lowest[&frame.function] == frame.position {
                    let component: Vec<Operation> = open.drain(frame.position..).rev().collect();
                    lowest.extend(component.iter().map(|&member| (member, FINISHED)));
                    components.push(component);
                }
                frame.function
            }
        };
        if let Some(caller) = path.last() {
            let low = lowest[&reached].min(lowest[&caller.function]);
            lowest.insert(caller.function, low);
        }
    }
}
