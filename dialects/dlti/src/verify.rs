//! Which entries are valid, alone and inside other modules.

use std::collections::HashSet;

use marlstone_ir::{
    Arena, Attribute, DenseElementsAttribute, Interface, Operation, Result, StringAttribute, Type, bail,
    builtin::ModuleOperation, definition::AttributeKind, ensure, kinds::AnyType,
};

use crate::{
    DataLayoutEntryAttribute as Entry, DataLayoutSpecAttribute, EntryMapAttribute, TargetDeviceSpecAttribute,
    TargetSystemSpecAttribute,
};

/// Marks an operation whose `dlti.dl_spec` governs what it contains, as that of `builtin.module` does.
pub struct LayoutScope;

impl Interface for LayoutScope {}

/// Lets a dialect's type be the key of a layout entry.
pub struct TypeLayout {
    /// Checks the value given for a type.
    pub verify: fn(Type, Attribute) -> Result<()>,
    /// Whether an inner scope may give a type the second value, where an outer one gives it the first.
    pub may_refine: fn(Attribute, Attribute) -> bool,
}

impl Interface for TypeLayout {}

const KNOWN_KEYS: [&str; 9] = [
    "alloca_memory_space",
    "default_memory_space",
    "endianness",
    "function_pointer_alignment",
    "global_memory_space",
    "legal_int_widths",
    "mangling_mode",
    "program_memory_space",
    "stack_alignment",
];

fn name<'c>(entry: Entry<'c>) -> Option<&'c str> {
    entry.key().cast::<StringAttribute>().map(StringAttribute::as_str)
}

pub(crate) fn keys(entries: &[Entry]) -> Result<()> {
    let mut seen = HashSet::new();
    for &entry in entries {
        ensure!(name(entry) != Some(""), "a key cannot be empty");
        ensure!(seen.insert(entry.key().id()), "the key {} appears twice", entry.key());
    }
    Ok(())
}

pub(crate) fn named_entries(entries: &[Entry]) -> Result<()> {
    ensure!(entries.iter().all(|&entry| name(entry).is_some()), "the keys of a device or a system are strings");
    keys(entries)
}

pub(crate) fn system(system: TargetSystemSpecAttribute) -> Result<()> {
    for entry in system.entries() {
        ensure!(entry.value().is::<TargetDeviceSpecAttribute>(), "{} must be a #dlti.target_device_spec", entry.key());
    }
    named_entries(&system.entries())
}

pub(crate) fn attribute(operation: Operation, ir: &Arena, name: &str, value: Attribute) -> Result<()> {
    let fits = match name {
        "dlti.dl_spec" => value.is::<DataLayoutSpecAttribute>(),
        "dlti.target_system_spec" => value.is::<TargetSystemSpecAttribute>(),
        "dlti.map" => value.is::<EntryMapAttribute>(),
        _ => bail!("has `{name}`, which the dlti dialect does not know"),
    };
    ensure!(fits, "needs `{name}` to be a #{name}");
    let Some(entries) = layout_of(operation, ir).filter(|_| name == "dlti.dl_spec") else { return Ok(()) };
    entries.iter().try_for_each(|&entry| layout_entry(entry))?;
    let enclosing =
        operation.ancestors(ir).filter(|&outer| outer != operation).filter_map(|outer| layout_of(outer, ir));
    for outer in enclosing.flatten() {
        let Some(inner) = entries.iter().find(|inner| inner.key() == outer.key()) else { continue };
        let fits = match AnyType::decode(outer.key()) {
            Some(ty) => type_layout(ty).is_none_or(|layout| (layout.may_refine)(outer.value(), inner.value())),
            None => outer.value() == inner.value(),
        };
        ensure!(fits, "contradicts what an enclosing layout says of {}", outer.key());
    }
    Ok(())
}

fn layout_of<'c>(scope: Operation, ir: &Arena<'c>) -> Option<Vec<Entry<'c>>> {
    let is_scope = scope.is::<ModuleOperation>(ir) || scope.interface::<LayoutScope>(ir).is_some();
    Some(scope.attribute(ir, "dlti.dl_spec").filter(|_| is_scope)?.cast::<DataLayoutSpecAttribute>()?.entries())
}

fn type_layout(ty: Type) -> Option<&'static TypeLayout> {
    ty.interface()
}

fn layout_entry(entry: Entry) -> Result<()> {
    let value = entry.value();
    let Some(ty) = AnyType::decode(entry.key()) else {
        let Some(key) = name(entry).and_then(|name| name.strip_prefix("dlti.")) else { return Ok(()) };
        ensure!(KNOWN_KEYS.contains(&key), "has the unknown layout key `dlti.{key}`");
        let is_order = value.cast::<StringAttribute>().is_some_and(|order| matches!(order.as_str(), "big" | "little"));
        ensure!(key != "endianness" || is_order, r#"needs `dlti.endianness` to be "big" or "little""#);
        return Ok(());
    };
    if ty.is_index() {
        ensure!(value.is_integer(), "needs a number of bits for index, not {value}");
    } else if ty.is_integer_or_float() {
        let elements = value.cast::<DenseElementsAttribute>().filter(|it| it.element_type() == Type::i64(ty.context()));
        let Some(bits) = elements.and_then(DenseElementsAttribute::i64s).filter(|bits| (1..=2).contains(&bits.len()))
        else {
            bail!("needs one or two i64 alignments for {ty}");
        };
        ensure!(bits.is_sorted(), "prefers a lower alignment for {ty} than it requires");
    } else {
        let Some(layout) = type_layout(ty) else { bail!("cannot choose the layout of {ty}") };
        (layout.verify)(ty, value)?;
    }
    Ok(())
}
