use marlstone_ir::{Arena, Operation, Result, Value, builtin::UnrealizedConversionCastOperation as Cast, pass::Pass};

/// `--reconcile-unrealized-casts`: removes chains of casts that end at the types they start from, and unused casts.
pub static RECONCILE_UNREALIZED_CASTS: Pass =
    Pass::new("reconcile-unrealized-casts", "Remove conversion casts that cancel out", run).local();

/// How far back a cast looks. In a graph region a chain can be a cycle.
const MAX_CHAIN: usize = 256;

fn run(root: Operation, ir: &mut Arena) -> Result<()> {
    let mut casts: Vec<Cast> = root.walk(ir).skip(1).filter_map(|operation| operation.cast(ir)).collect();
    for &cast in &casts {
        let mut chain = std::iter::successors(Some(cast), |&link| feeding_cast(link, ir)).take(MAX_CHAIN);
        let origin = chain.find(|link| link.operand_types(ir).eq(cast.result_types(ir)));
        let values: Vec<Value> = origin.map_or_else(Vec::new, |origin| origin.inputs(ir).to_vec());
        for (index, value) in values.into_iter().enumerate() {
            cast.outputs(ir)[index].replace_all_uses_with(ir, value);
        }
    }
    while let Some(cast) = casts.pop() {
        if cast.is_alive(ir) && !cast.is_used(ir) {
            casts.extend(cast.inputs(ir).iter().filter_map(|input| input.defined_by::<Cast>(ir)));
            cast.erase(ir);
        }
    }
    Ok(())
}

fn feeding_cast(cast: Cast, ir: &Arena) -> Option<Cast> {
    cast.inputs(ir).first()?.defined_by::<Cast>(ir).filter(|inner| inner.outputs(ir) == cast.inputs(ir))
}
