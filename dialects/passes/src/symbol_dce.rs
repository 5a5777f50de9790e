use hashbrown::HashSet;
use marlstone_ir::{Arena, Operation, Result, SymbolTables, Traits, Visibility, ensure, pass::Pass};

/// `--symbol-dce`: erases the symbols that are hidden from outside and that nothing live refers to.
pub static SYMBOL_DCE: Pass = Pass::new("symbol-dce", "Erase private symbols that nothing refers to", run);

fn run(root: Operation, ir: &mut Arena) -> Result<()> {
    ensure!(root.has(ir, Traits::SymbolTable), "holds no symbols, so symbol-dce cannot run on it");
    let mut live = Liveness::default();
    live.enter(root, ir, root.parent_block(ir).is_none() || is_hidden_table(root, ir));
    while let Some((operation, is_hidden)) = live.pending.pop() {
        live.visit(operation, ir, is_hidden);
    }
    let tables = root.walk_post_order(ir).filter(|operation| operation.has(ir, Traits::SymbolTable));
    let symbols = tables.flat_map(|table| table.regions(ir)[0].operations(ir));
    let dead: Vec<_> = symbols.filter(|it| is_symbol(*it, ir) && !live.operations.contains(it)).collect();
    dead.into_iter().for_each(|symbol| symbol.erase(ir));
    Ok(())
}

fn is_symbol(operation: Operation, ir: &Arena) -> bool {
    operation.has(ir, Traits::Symbol) && operation.symbol_name(ir).is_some()
}

fn is_hidden_table(table: Operation, ir: &Arena) -> bool {
    !is_symbol(table, ir) || table.visibility(ir) == Visibility::Private
}

#[derive(Default)]
struct Liveness {
    tables: SymbolTables,
    operations: HashSet<Operation>,
    /// Each with whether its table is hidden from outside.
    pending: Vec<(Operation, bool)>,
}

impl Liveness {
    fn keep(&mut self, operation: Operation, is_hidden: bool) {
        if self.operations.insert(operation) {
            self.pending.push((operation, is_hidden));
        }
    }

    fn enter(&mut self, parent: Operation, ir: &Arena, is_hidden: bool) {
        for child in parent.regions(ir).iter().flat_map(|region| region.operations(ir)) {
            let may_go = parent.has(ir, Traits::SymbolTable) && is_symbol(child, ir) && !child.is_used(ir);
            let visibility = if may_go { child.visibility(ir) } else { Visibility::Public };
            if visibility == Visibility::Public || (visibility == Visibility::Nested && !is_hidden) {
                self.keep(child, is_hidden);
            }
        }
    }

    fn visit(&mut self, operation: Operation, ir: &Arena, is_hidden: bool) {
        self.enter(
            operation,
            ir,
            is_hidden || (operation.has(ir, Traits::SymbolTable) && is_hidden_table(operation, ir)),
        );
        for target in self.tables.referenced_by(ir, operation) {
            self.keep(target, is_hidden);
        }
    }
}
