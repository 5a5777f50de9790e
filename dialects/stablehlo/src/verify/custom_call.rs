//! A custom call's configuration, layouts, aliases and buffers.

use std::collections::HashSet;

use marlstone_ir::{Arena, DenseElementsAttribute, DictionaryAttribute, Result, TupleType, Type, bail, ensure};

use crate::{
    CustomCallApiVersion, CustomCallOperation,
    shapes::{distinct_dimensions, sizes_of},
};

pub(crate) fn custom_call(call: CustomCallOperation, ir: &Arena) -> Result<()> {
    let operands: Vec<Type> = call.operand_types(ir).collect();
    let results: Vec<Type> = call.result_types(ir).collect();
    if let Some(config) = call.backend_config(ir) {
        let is_typed = call.api_version(ir) == CustomCallApiVersion::TypedFfi;
        ensure!(
            config.is::<DictionaryAttribute>() == is_typed,
            "needs a dictionary as its backend_config exactly if its api_version is 4"
        );
    }
    match (call.operand_layouts(ir), call.result_layouts(ir)) {
        (None, None) => {}
        (Some(of_operands), Some(of_results)) => {
            layouts("operand", &of_operands, &operands)?;
            let members = results.first().filter(|_| results.len() == 1).and_then(|ty| ty.cast::<TupleType>());
            layouts("result", &of_results, &members.map_or(results.clone(), |tuple| tuple.types().iter().collect()))?;
        }
        _ => bail!("needs layouts for both its operands and its results, or for neither"),
    }
    // Several results are indexed as one tuple.
    let output = if let [only] = results[..] { only } else { TupleType::new(ir.context(), results.clone()).into() };
    let aliased = aliases(call, &operands, output, ir)?;
    buffers(call.call_target_name(ir), &operands, output, &aliased)
}

fn layouts(role: &str, layouts: &[DenseElementsAttribute], types: &[Type]) -> Result<()> {
    ensure!(layouts.len() == types.len(), "has {} {role} layouts for {} values", layouts.len(), types.len());
    for (layout, &ty) in layouts.iter().zip(types) {
        ensure!(!ty.is::<TupleType>(), "cannot give a layout to {ty}");
        if ty.shape().is_some() || !ty.is_tensor() {
            let rank = sizes_of(ty).len();
            ensure!(layout.len() == rank, "needs a layout of {rank} dimensions for {ty}");
            distinct_dimensions("a layout", &layout.i64s().into_iter().flatten().collect::<Vec<_>>(), rank)?;
        }
    }
    Ok(())
}

fn member<'c>(ty: Type<'c>, path: &[i64]) -> Result<Type<'c>> {
    let step =
        |whole: Type<'c>, &index: &i64| whole.cast::<TupleType>()?.types().iter().nth(usize::try_from(index).ok()?);
    match path.iter().try_fold(ty, step) {
        Some(member) => Ok(member),
        None => bail!("has an alias of member {path:?}, which {ty} lacks"),
    }
}

/// Gives the places in the output that are aliases.
fn aliases<'c>(
    call: CustomCallOperation,
    operands: &[Type<'c>],
    output: Type<'c>,
    ir: &Arena<'c>,
) -> Result<HashSet<&'c [i64]>> {
    let mut aliased = HashSet::new();
    for alias in call.output_operand_aliases(ir) {
        let Some(&operand) = usize::try_from(alias.operand_index()).ok().and_then(|index| operands.get(index)) else {
            bail!("has an alias of operand {}, but only {} operands", alias.operand_index(), operands.len());
        };
        let source = member(operand, alias.operand_tuple_indices())?;
        let result = member(output, alias.output_tuple_indices())?;
        ensure!(source == result, "cannot have {result} in the memory of {source}");
        aliased.insert(alias.output_tuple_indices());
    }
    Ok(aliased)
}

/// Three targets make and end buffers. Any other gives only buffers that it was given.
fn buffers(target: &str, operands: &[Type], output: Type, aliased: &HashSet<&[i64]>) -> Result<()> {
    let holds_same = |tensor: Type, buffer: Type| {
        tensor.is_tensor()
            && buffer.is_memref()
            && tensor.shape() == buffer.shape()
            && tensor.element_type_or_self() == buffer.element_type_or_self()
    };
    match (target, operands) {
        ("CreateBuffer", _) => {
            ensure!(operands.is_empty() && output.is_memref(), "needs no operand, and one memref as its result")
        }
        ("Pin", _) => ensure!(
            matches!(*operands, [tensor] if holds_same(tensor, output)),
            "needs to turn one tensor into a memref like it"
        ),
        ("Unpin", _) => ensure!(
            matches!(*operands, [buffer] if holds_same(output, buffer)),
            "needs to turn one memref into a tensor like it"
        ),
        _ => {
            let mut pending = vec![(output, Vec::new())];
            while let Some((ty, path)) = pending.pop() {
                ensure!(
                    !ty.is_memref() || aliased.contains(&path[..]),
                    "gives the buffer {path:?}, which is no alias of an operand"
                );
                let members = ty.cast::<TupleType>().into_iter().flat_map(|tuple| tuple.types().iter());
                pending.extend(members.zip(0..).map(|(member, index)| (member, [&path[..], &[index]].concat())));
            }
        }
    }
    Ok(())
}
