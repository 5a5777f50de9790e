//! `transform.dlti.query`, which looks up facts about the target.

use marlstone_dlti::{
    DataLayoutEntryAttribute, DataLayoutSpecAttribute, EntryMapAttribute, TargetDeviceSpecAttribute,
    TargetSystemSpecAttribute,
};
use marlstone_ir::Attribute;
use marlstone_ir::kinds::{AnyAttribute, ArrayOf};

use super::{Entry, ScriptStep, Table};

pub(super) const STEPS: Table = &[("dlti.query", query)];

/// The entries of an attribute that can be queried.
fn entries(table: Attribute<'_>) -> Option<Vec<DataLayoutEntryAttribute<'_>>> {
    (table.cast::<EntryMapAttribute>().map(|it| it.entries()))
        .or_else(|| table.cast::<DataLayoutSpecAttribute>().map(|it| it.entries()))
        .or_else(|| table.cast::<TargetSystemSpecAttribute>().map(|it| it.entries()))
        .or_else(|| table.cast::<TargetDeviceSpecAttribute>().map(|it| it.entries()))
}

/// Follows the keys from the nearest table on or around each target. Tables further out are not tried.
fn query(step: &mut ScriptStep) -> super::Outcome {
    let keys = step.get::<ArrayOf<AnyAttribute>>("keys").unwrap_or_default();
    step.require(!keys.is_empty(), "needs at least one key")?;
    step.each(|step, target| {
        let attributes = target.ancestors(step).flat_map(|holder| holder.discardable_attributes(step).iter());
        let nearest = attributes.map(|(_, value)| value).find(|&value| entries(value).is_some());
        let Some(mut found) = nearest else { return step.decline("finds no table of dlti around its target") };
        for &key in &keys {
            match entries(found).into_iter().flatten().find(|entry| entry.key() == key) {
                Some(entry) => found = entry.value(),
                None => return step.decline(format_args!("finds no key {key} in {found}")),
            }
        }
        step.outputs[0].push(Entry::Attribute(found));
        Ok([])
    })
}
