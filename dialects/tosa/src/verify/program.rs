//! Constants, variables and control flow.

use marlstone_ir::{
    Arena, ElementsAttribute, Operation, Region, Result, StringAttribute, SymbolTables, Type, Value, bail, ensure,
    have_compatible_shapes,
};
use marlstone_support::types_of;

use super::*;
use crate::{ConstOperation, IfOperation, VariableOperation, WhileOperation};

pub(crate) fn constant(constant: ConstOperation, ir: &Arena) -> Result<()> {
    let Some(values) = constant.values(ir).cast::<ElementsAttribute>().filter(|values| values.ty().is_tensor()) else {
        bail!("needs a tensor as its value");
    };
    let (found, output) = (values.ty().element_type(), constant.output(ir));
    ensure!(found == element(output, ir) || found == stored(output, ir), "cannot give {} from {found}", output.ty(ir));
    Ok(())
}

fn compatible(first: Type, second: Type) -> bool {
    first.element_type_or_self() == second.element_type_or_self() && have_compatible_shapes(&[first, second])
}

/// A read or write fits the variable that it names.
pub(crate) fn variable_access(access: Operation, ir: &Arena, symbols: &mut SymbolTables) -> Result<()> {
    let name =
        access.attribute(ir, "name").and_then(|name| name.cast::<StringAttribute>()).map_or("", |it| it.as_str());
    let Some(variable) = symbols.resolve_name(ir, access, name).and_then(|it| it.cast::<VariableOperation>(ir)) else {
        bail!("names @{name}, which is not a tosa.variable");
    };
    let declared = *variable.tensor_type(ir);
    for ty in access.operand_types(ir).chain(access.result_types(ir)) {
        ensure!(compatible(ty, declared), "cannot treat {declared} as {ty}");
    }
    Ok(())
}

fn lists_fit(what: &str, found: &[Value], expected: &[Value], ir: &Arena) -> Result<()> {
    ensure!(found.len() == expected.len(), "needs {} {what}, but has {}", expected.len(), found.len());
    for (found, expected) in types_of(found, ir).zip(types_of(expected, ir)) {
        ensure!(compatible(found, expected), "has {found} for {expected} among its {what}");
    }
    Ok(())
}

fn yielded<'a>(region: Region, ir: &'a Arena) -> &'a [Value] {
    region.operations(ir).next_back().map_or(&[], |terminator| terminator.operands(ir))
}

fn condition(value: Value, ir: &Arena) -> Result<()> {
    let is_single =
        !value.ty(ir).has_static_shape() || shape(value, ir).unwrap_or_default().iter().all(|&size| size == 1);
    ensure!(
        is_single && is_integer_of(element(value, ir), 1),
        "needs one boolean as its condition, not {}",
        value.ty(ir)
    );
    Ok(())
}

pub(crate) fn cond_if(choice: IfOperation, ir: &Arena) -> Result<()> {
    for region in [choice.then_graph(ir), choice.else_graph(ir)] {
        lists_fit("block arguments", region.arguments(ir), choice.input_list(ir), ir)?;
        lists_fit("yielded values", yielded(region, ir), choice.output_list(ir), ir)?;
    }
    condition(choice.condition(ir), ir)
}

pub(crate) fn while_loop(repetition: WhileOperation, ir: &Arena) -> Result<()> {
    let (inputs, test, body) = (repetition.input_list(ir), repetition.cond_graph(ir), repetition.body_graph(ir));
    lists_fit("results", repetition.output_list(ir), inputs, ir)?;
    lists_fit("block arguments", test.arguments(ir), inputs, ir)?;
    lists_fit("block arguments", body.arguments(ir), inputs, ir)?;
    lists_fit("yielded values", yielded(body, ir), inputs, ir)?;
    let &[verdict] = yielded(test, ir) else { bail!("needs its first region to yield one value") };
    condition(verdict, ir)
}
