//! The clauses that several constructs have. A construct without a clause has none of its fields, and so passes.

use std::collections::HashSet;

use marlstone_ir::{
    Arena, Operation, Result, SymbolRefAttribute, SymbolTables, Value, bail, definition::AttributeKind, ensure,
    kinds::*,
};

use crate::{syntax::CLAUSES, *};

pub(super) fn is_omp(operation: Operation, ir: &Arena) -> bool {
    operation.name(ir).starts_with("omp.")
}

pub(super) fn distinct(variables: &[Value], clause: &str) -> Result<()> {
    ensure!(variables.iter().collect::<HashSet<_>>().len() == variables.len(), "repeats a variable in `{clause}`");
    Ok(())
}

/// An array has one element for each operand of a field.
pub(super) fn paired(construct: Operation, ir: &Arena, variables: &str, array: &str) -> Result<()> {
    let length = construct.attribute(ir, array).and_then(Array::decode).map_or(0, |array| array.len());
    ensure!(length == construct.values_of(ir, variables).len(), "needs one of `{array}` for each of `{variables}`");
    Ok(())
}

fn is_reduction(clause: &syntax::Clause) -> bool {
    clause.variables.ends_with("reduction_vars")
}

pub(crate) fn clauses(construct: Operation, ir: &Arena) -> Result<()> {
    let needed: usize = CLAUSES.iter().map(|clause| clause.bound_values(construct, ir).len()).sum();
    ensure!(construct.regions(ir)[0].arguments(ir).len() >= needed, "needs {needed} block arguments for its clauses");
    let count = |field| construct.values_of(ir, field).len();
    ensure!(count("allocate_vars") == count("allocator_vars"), "needs an allocator for each variable of `allocate`");
    for clause in CLAUSES.iter().filter(|clause| is_reduction(clause)) {
        let variables = construct.values_of(ir, clause.variables);
        // As in MLIR, these two may have variables without recipes, or recipes without variables.
        let is_lenient = construct.is::<TargetOperation>(ir) || construct.is::<SimdOperation>(ir);
        let has_both = !variables.is_empty() && construct.attribute(ir, clause.symbols).is_some();
        if has_both || !is_lenient {
            paired(construct, ir, clause.variables, clause.symbols)?;
        }
        let flags = construct.attribute(ir, clause.by_reference).and_then(BoolArray::decode);
        ensure!(
            variables.is_empty() || flags.is_none_or(|flags| flags.len() == variables.len()),
            "needs one of `{}` for each variable",
            clause.by_reference
        );
        distinct(variables, "reduction")?;
    }
    let has_recipes = count("private_vars") > 0 && construct.attribute(ir, "private_syms").is_some();
    if has_recipes || construct.is::<ParallelOperation>(ir) {
        paired(construct, ir, "private_vars", "private_syms")?;
    }
    paired(construct, ir, "copyprivate_vars", "copyprivate_syms")
}

pub(crate) fn dependences(construct: Operation, ir: &Arena) -> Result<()> {
    paired(construct, ir, "depend_vars", "depend_kinds")
}

pub(crate) fn hint(operation: Operation, ir: &Arena) -> Result<()> {
    let hint = operation.attribute(ir, "hint").and_then(I64::decode).unwrap_or_default();
    ensure!(hint & 0b11 != 0b11, "cannot be both contended and uncontended");
    ensure!(hint & 0b1100 != 0b1100, "cannot be both speculative and nonspeculative");
    Ok(())
}

/// Each variable of a clause, with the symbol beside it.
fn with_symbols<'c>(
    construct: Operation,
    ir: &Arena<'c>,
    variables: &str,
    symbols: &str,
) -> Vec<(Value, SymbolRefAttribute<'c>)> {
    let symbols = construct.attribute(ir, symbols).and_then(ArrayOf::<SymbolRef>::decode).unwrap_or_default();
    construct.values_of(ir, variables).iter().copied().zip(symbols).collect()
}

pub(crate) fn reduction_symbols(construct: Operation, ir: &Arena, tables: &mut SymbolTables) -> Result<()> {
    for clause in CLAUSES.iter().filter(|clause| is_reduction(clause)) {
        for (variable, symbol) in with_symbols(construct, ir, clause.variables, clause.symbols) {
            let found = tables.resolve(ir, construct, symbol).and_then(|it| it.cast::<DeclareReductionOperation>(ir));
            let Some(recipe) = found else { bail!("needs {symbol} to be an omp.declare_reduction") };
            if let Some(accumulator) = recipe.atomic_reduction_region(ir).arguments(ir).first() {
                ensure!(accumulator.ty(ir) == variable.ty(ir), "needs a {} for {symbol}", accumulator.ty(ir));
            }
        }
    }
    Ok(())
}

fn privatizers(construct: Operation, ir: &Arena, tables: &mut SymbolTables) -> Result<Vec<(Value, PrivateOperation)>> {
    let mut recipes = Vec::new();
    for (variable, symbol) in with_symbols(construct, ir, "private_vars", "private_syms") {
        let found = tables.resolve(ir, construct, symbol).and_then(|recipe| recipe.cast(ir));
        let Some(recipe) = found else { bail!("needs {symbol} to be an omp.private") };
        recipes.push((variable, recipe));
    }
    Ok(recipes)
}

pub(crate) fn parallel_symbols(parallel: Operation, ir: &Arena, tables: &mut SymbolTables) -> Result<()> {
    for (variable, recipe) in privatizers(parallel, ir, tables)? {
        if let Some(argument) = recipe.regions(ir).iter().find_map(|region| region.arguments(ir).first()) {
            ensure!(argument.ty(ir) == variable.ty(ir), "needs a {} for @{}", argument.ty(ir), recipe.sym_name(ir));
        }
    }
    reduction_symbols(parallel, ir, tables)
}

pub(crate) fn simd_symbols(simd: Operation, ir: &Arena, tables: &mut SymbolTables) -> Result<()> {
    for (_, recipe) in privatizers(simd, ir, tables)? {
        ensure!(recipe.data_sharing_type(ir).value() == SharingKind::Private, "takes no firstprivate variable");
    }
    Ok(())
}

pub(crate) fn copy_functions(single: Operation, ir: &Arena, tables: &mut SymbolTables) -> Result<()> {
    for (variable, symbol) in with_symbols(single, ir, "copyprivate_vars", "copyprivate_syms") {
        let function = tables.resolve(ir, single, symbol).filter(|it| matches!(it.name(ir), "func.func" | "llvm.func"));
        let Some(signature) = function.and_then(|it| AnyType::decode(it.attribute(ir, "function_type")?)) else {
            bail!("needs {symbol} to be a function");
        };
        let parameters: Vec<_> = match signature.cast::<marlstone_ir::FunctionType>() {
            Some(signature) => signature.inputs().iter().collect(),
            None => signature
                .cast::<marlstone_llvm::LlvmFunctionType>()
                .into_iter()
                .flat_map(|it| it.parameters())
                .collect(),
        };
        let ty = variable.ty(ir);
        ensure!(parameters == [ty, ty], "needs {symbol} to take two of {ty}");
    }
    Ok(())
}
