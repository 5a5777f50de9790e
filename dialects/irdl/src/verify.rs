//! What the declarations cannot say.

use std::collections::HashSet;

use marlstone_ir::definition::AttributeKind;
use marlstone_ir::kinds::{ArrayOf, Str, SymbolRef};
use marlstone_ir::{Arena, Operation, Result, SymbolRefAttribute, SymbolTables, ensure};

use crate::*;

fn verify_name(name: &str) -> Result<()> {
    let is_snake_case = name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_'));
    let has_lone_underscores = !name.starts_with('_') && !name.contains("__");
    ensure!(!name.is_empty() && is_snake_case && has_lone_underscores, "needs a name in snake case, not `{name}`");
    Ok(())
}

pub(crate) fn names<'c>(list: Operation, ir: &Arena<'c>) -> Vec<&'c str> {
    list.attribute(ir, "names").and_then(ArrayOf::<Str>::decode).unwrap_or_default()
}

pub(crate) fn definition(definition: Operation, ir: &Arena) -> Result<()> {
    let mut seen = HashSet::new();
    for name in definition.regions(ir)[0].operations(ir).map(|nested| nested.name(ir)) {
        let is_list =
            matches!(name, "irdl.parameters" | "irdl.operands" | "irdl.results" | "irdl.attributes" | "irdl.regions");
        ensure!(!is_list || seen.insert(name), "has more than one {name}");
    }
    let name = definition.symbol_name(ir).map_or("", |name| name.as_str());
    let has_sigil = definition.is::<TypeOperation>(ir) || definition.is::<AttributeOperation>(ir);
    verify_name(name.strip_prefix(['!', '#']).filter(|_| has_sigil).unwrap_or(name))
}

pub(crate) fn distinct_fields(operation: OperationOperation, ir: &Arena) -> Result<()> {
    let mut seen = HashSet::new();
    for name in operation.body(ir).operations(ir).flat_map(|list| names(list, ir)) {
        ensure!(seen.insert(name), "has two fields called `{name}`");
    }
    Ok(())
}

pub(crate) fn named_values(list: Operation, ir: &Arena) -> Result<()> {
    let (names, count) = (names(list, ir), list.operands(ir).len());
    ensure!(names.len() == count, "has {} names for {count} constraints", names.len());
    if let Some(variadicities) = list.attribute(ir, "variadicity").and_then(Variadicities::decode) {
        ensure!(variadicities.value().len() == count, "needs a variadicity for each constraint");
    }
    let mut seen = HashSet::new();
    for name in names {
        verify_name(name)?;
        ensure!(seen.insert(name), "has the name `{name}` twice");
    }
    Ok(())
}

pub(crate) fn attributes(list: AttributesOperation, ir: &Arena) -> Result<()> {
    marlstone_pdl::attribute_names(&list.attribute_value_names(ir), list.attribute_values(ir))
}

pub(crate) fn region(region: RegionOperation, ir: &Arena) -> Result<()> {
    ensure!(region.number_of_blocks(ir).is_none_or(|count| count > 0), "needs a size above zero");
    Ok(())
}

pub(crate) fn base(base: BaseOperation, ir: &Arena) -> Result<()> {
    let name = base.base_name(ir);
    ensure!(name.is_some() != base.base_ref(ir).is_some(), "needs either a name or a reference");
    ensure!(name.is_none_or(|name| name.starts_with(['!', '#'])), "needs a name that starts with `!` or `#`");
    Ok(())
}

fn reference<'c>(user: Operation, ir: &Arena<'c>) -> Option<SymbolRefAttribute<'c>> {
    user.inherent_attributes(ir).find_map(|(_, value)| SymbolRef::decode(value))
}

/// A reference starts from the table that holds the dialect, so that it can name another dialect's definitions.
pub(crate) fn resolve(user: Operation, ir: &Arena, symbols: &mut SymbolTables) -> Option<Operation> {
    let dialect = user.ancestors(ir).find(|it| it.is::<DialectOperation>(ir))?;
    symbols.resolve_in(ir, dialect.parent_operation(ir)?, reference(user, ir)?)
}

pub(crate) fn referenced_definition(user: Operation, ir: &Arena, symbols: &mut SymbolTables) -> Result<()> {
    let Some(name) = reference(user, ir) else { return Ok(()) };
    let found = resolve(user, ir, symbols);
    let is_definition = found.is_some_and(|it| it.is::<TypeOperation>(ir) || it.is::<AttributeOperation>(ir));
    ensure!(is_definition, "names {name}, which defines no type or attribute");
    Ok(())
}
