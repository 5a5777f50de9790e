//! The checks that neither the declarations nor [type inference](crate::infer) make.

pub(crate) mod attributes;
pub(crate) mod communication;
pub(crate) mod custom_call;
pub(crate) mod indexing;
pub(crate) mod layout;
pub mod products;
pub(crate) mod program;
pub(crate) mod quantization;
pub(crate) mod reductions;
pub(crate) mod regions;

use marlstone_ir::{
    Arena, Operation, Region, Result, Traits, Type, bail,
    definition::rules::{Rule, check},
    ensure,
    interfaces::SpeculatableIf,
};

use crate::shapes::are_all_compatible;

/// The results are compatible with the types that the operation's `infer` gives.
pub const AS_INFERRED: Rule = check(as_inferred);

/// Dynamic sizes may turn out not to fit, which is undefined.
pub const IF_STATIC: SpeculatableIf = SpeculatableIf(|operation, ir| {
    operation.operand_types(ir).chain(operation.result_types(ir)).all(Type::has_static_shape)
});

fn as_inferred(operation: Operation, ir: &Arena) -> Result<()> {
    let Some(infer) = operation.definition(ir).infer else { return Ok(()) };
    results_fit(operation, &infer(&operation.to_state(ir), ir)?, ir)
}

/// Checks that an operation's results are compatible with these types.
pub fn results_fit<'c>(operation: Operation, expected: &[Type<'c>], ir: &Arena<'c>) -> Result<()> {
    let actual: Vec<Type> = operation.result_types(ir).collect();
    ensure!(
        are_all_compatible(expected.to_vec(), actual.clone()),
        "gives ({}), not ({})",
        listed(expected),
        listed(&actual)
    );
    Ok(())
}

fn listed(types: &[Type]) -> String {
    types.iter().map(Type::to_string).collect::<Vec<_>>().join(", ")
}

/// The types that a region of one block takes, and those that it returns.
pub fn signature_of<'c>(region: Region, ir: &Arena<'c>) -> Result<(Vec<Type<'c>>, Vec<Type<'c>>)> {
    let last = region.entry_block(ir).and_then(|block| block.last_operation(ir));
    let Some(terminator) = last.filter(|last| last.might_have(ir, Traits::Terminator)) else {
        bail!("needs each region to end in a `stablehlo.return`");
    };
    Ok((region.arguments(ir).iter().map(|argument| argument.ty(ir)).collect(), terminator.operand_types(ir).collect()))
}

/// Checks that a region gives one `tensor<i1>`.
fn gives_truth(name: &str, returned: &[Type]) -> Result<()> {
    let is_truth =
        matches!(returned, [ty] if ty.is_tensor() && ty.shape() == Some(&[]) && ty.element_type_or_self().is_bool());
    ensure!(is_truth, "needs its {name} to give one tensor<i1>, not ({})", listed(returned));
    Ok(())
}
