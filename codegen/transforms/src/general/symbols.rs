//! Which symbols a module has, and shows.

use hashbrown::HashMap;
use marlstone_func::{CallOperation, ConstantOperation, FuncOperation};
use marlstone_ir::{Arena, FlatSymbolRefAttribute, Operation, StringAttribute, SymbolTables};
use marlstone_lowering::build::collect;

pub(super) fn privatize(table: Operation, ir: &mut Arena, excluded: &[&str]) {
    let private = StringAttribute::new(ir.context(), "private");
    let symbols: Vec<_> = table.symbols(ir).filter(|(name, _)| !excluded.contains(&name.as_str())).collect();
    symbols.into_iter().for_each(|(_, symbol)| symbol.set_attribute(ir, "sym_visibility", private));
}

/// The first of each set of equal functions takes the place of the others.
pub(super) fn merge_equal_functions(table: Operation, ir: &mut Arena) {
    let mut symbols = SymbolTables::new();
    let mut users = HashMap::<Operation, Vec<Operation>>::new();
    for user in collect(table, ir, Some) {
        symbols.referenced_by(ir, user).into_iter().for_each(|symbol| users.entry(symbol).or_default().push(user));
    }
    let functions: Vec<(StringAttribute, FuncOperation)> =
        table.symbols(ir).filter_map(|(name, symbol)| Some((name, symbol.cast(ir)?))).collect();
    let unnamed = StringAttribute::new(ir.context(), "");
    // Only functions of the same operations, in the same order, need to be compared.
    let mut firsts = HashMap::<Vec<&str>, Vec<(StringAttribute, FuncOperation)>>::new();
    let mut duplicates = Vec::new();
    for &(name, function) in functions.iter().filter(|(_, it)| !it.body(ir).is_empty(ir)).collect::<Vec<_>>() {
        function.set_attribute(ir, "sym_name", unnamed);
        let similar = firsts.entry(function.walk(ir).map(|it| it.definition(ir).name).collect()).or_default();
        let can_be_renamed = |user: &Operation| {
            let is_plain = user.is::<CallOperation>(ir) || user.is::<ConstantOperation>(ir);
            is_plain && user.nearest_symbol_table(ir) == Some(table)
        };
        let is_free = users.get(&*function).is_none_or(|users| users.iter().all(can_be_renamed));
        match similar.iter().find(|(_, first)| is_free && first.is_equivalent(ir, *function, ir)) {
            Some(&(first, _)) => duplicates.push((function, first)),
            None => similar.push((name, function)),
        }
    }
    functions.into_iter().for_each(|(name, function)| function.set_attribute(ir, "sym_name", name));
    for &(duplicate, first) in &duplicates {
        let reference = FlatSymbolRefAttribute::new(ir.context(), first.as_str());
        for user in users.remove(&*duplicate).into_iter().flatten() {
            let field = if user.is::<CallOperation>(ir) { "callee" } else { "value" };
            user.set_attribute(ir, field, reference);
        }
    }
    duplicates.into_iter().for_each(|(duplicate, _)| duplicate.erase(ir));
}
