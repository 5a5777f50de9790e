//! Checks an operation against the fields of its definition.

use crate::{
    Arena, Operation, Result, Value, bail,
    definition::{Arity, ListField, ValueField, field_range},
    ensure,
};

/// Checks all that typed accessors assume: the number of items in each field, and the kinds of attributes.
pub(super) fn verify_layout(operation: Operation, ir: &Arena) -> Result<()> {
    let verify = || {
        let definition = operation.definition(ir);
        verify_count("operand", definition.operands, operation.operand_segments(ir), operation.operands(ir).len())?;
        verify_count("result", definition.results, operation.result_segments(ir), operation.results(ir).len())?;
        verify_count("region", definition.regions, &[], operation.regions(ir).len())?;
        verify_count("successor", definition.successors, &[], operation.successors(ir).len())?;
        for (slot, field) in definition.attributes.iter().enumerate() {
            let (name, summary) = (field.name, field.rule.summary);
            match operation.stored_property(ir, slot) {
                Some(value) => ensure!((field.rule.accepts)(value), "needs `{name}` to be {summary}, not {value}"),
                None => {
                    ensure!(field.is_optional || field.default.is_some(), "needs the attribute `{name}`, {summary}")
                }
            }
        }
        Ok(())
    };
    if operation.is_registered(ir) { verify().map_err(|error| operation.blame(ir, error)) } else { Ok(()) }
}

#[inline]
fn verify_count<C>(noun: &str, fields: &[ListField<C>], segments: &[u32], total: usize) -> Result<()> {
    if !segments.is_empty() {
        let sum: usize = segments.iter().map(|&size| size as usize).sum();
        ensure!(sum == total, "has {total} {noun}s, but its segment sizes add up to {sum}");
        for (field, &size) in fields.iter().zip(segments) {
            ensure!(field.arity.admits(size as usize), "cannot have {size} {noun}s for `{}`", field.name);
        }
        return Ok(());
    }
    let fixed = fields.iter().filter(|field| field.arity == Arity::One).count();
    let variable = fields.len() - fixed;
    if variable == 0 {
        ensure!(total == fixed, "takes {fixed} {noun}{}, not {total}", if fixed == 1 { "" } else { "s" });
        return Ok(());
    }
    let Some(extra) = total.checked_sub(fixed) else { bail!("takes at least {fixed} {noun}(s), not {total}") };
    ensure!(extra % variable == 0, "cannot share {extra} {noun}s equally among its {variable} lists");
    if let Some(field) = fields.iter().find(|field| field.arity != Arity::One && !field.arity.admits(extra / variable))
    {
        bail!("takes at most one {noun} for `{}`", field.name);
    }
    Ok(())
}

pub(super) fn verify_value_types(operation: Operation, ir: &Arena) -> Result<()> {
    let definition = operation.definition(ir);
    verify_types("operand", definition.operands, operation.operand_segments(ir), operation.operands(ir), ir)?;
    super::inference::explain_missing_results(operation, ir)?;
    verify_types("result", definition.results, operation.result_segments(ir), operation.results(ir), ir)
}

pub(super) fn verify_block_counts(operation: Operation, ir: &Arena) -> Result<()> {
    for (index, field) in operation.definition(ir).regions.iter().enumerate() {
        let constraint = field.constraint;
        for region in operation.region_field(ir, index) {
            let fits = match region.entry_block(ir) {
                None => constraint.may_be_empty,
                Some(entry) => constraint.may_branch || entry.next(ir).is_none(),
            };
            ensure!(fits, "needs {constraint} in region `{}`", field.name);
        }
    }
    Ok(())
}

#[inline]
fn verify_types(noun: &str, fields: &[ValueField], segments: &[u32], values: &[Value], ir: &Arena) -> Result<()> {
    let is_plain = fields.iter().all(|field| field.arity == Arity::One);
    for (index, field) in fields.iter().enumerate() {
        for value in
            &values[if is_plain { index..index + 1 } else { field_range(fields, segments, values.len(), index) }]
        {
            let ty = value.ty(ir);
            ensure!(field.constraint.accepts(ty), "needs {noun} `{}` to be {}, not {ty}", field.name, field.constraint);
        }
    }
    Ok(())
}
