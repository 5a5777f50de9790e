//! What the declarations cannot state.

use std::collections::HashSet;

use marlstone_ir::{
    Arena, ArrayAttribute, Attribute, Operation, Result, SymbolRefAttribute, SymbolTables, Type, bail, ensure,
};
use marlstone_support::extent;

use crate::{infer, operations::*, types::*};

pub(crate) fn passes_errors_on(operation: Operation, ir: &Arena) -> Result<()> {
    if let Some(ty) = operation.operand_types(ir).find(|&ty| may_hold_error(ty)) {
        ensure!(
            operation.result_types(ir).all(may_hold_error),
            "takes a {ty}, which may be an error, so its result needs a type of the shape dialect too"
        );
    }
    Ok(())
}

pub(crate) fn const_shape(constant: ConstShapeOperation, ir: &Arena) -> Result<()> {
    let ty = constant.result(ir).ty(ir);
    let exact = infer::extent_tensor(ir.context(), constant.shape(ir).len() as i64);
    ensure!(ty == exact || ty.is::<ShapeType>(), "gives {exact} or !shape.shape, not {ty}");
    Ok(())
}

pub(crate) fn shape_of(query: ShapeOfOperation, ir: &Arena) -> Result<()> {
    if let (Some(shape), Some(&[length])) = (query.arg(ir).ty(ir).shape(), query.result(ir).ty(ir).shape()) {
        let rank = shape.len();
        ensure!(extent::are_compatible(length, rank as i64), "gives {length} sizes for a value of rank {rank}");
    }
    passes_errors_on(*query, ir)
}

pub(crate) fn meet(meet: MeetOperation, ir: &Arena) -> Result<()> {
    let common = infer::common_type(meet.arg0(ir).ty(ir), meet.arg1(ir).ty(ir))?;
    let result = meet.result(ir).ty(ir);
    let is_shape = |ty: Type| ty.is::<ShapeType>() || ty.is_tensor();
    let fits = match (common.shape(), result.shape()) {
        (Some(&[length]), Some(&[given])) => extent::are_compatible(length, given),
        _ => is_shape(common) == is_shape(result),
    };
    ensure!(fits, "cannot give {result} for {common}");
    Ok(())
}

pub(crate) fn reduce(reduce: ReduceOperation, ir: &Arena) -> Result<()> {
    let index = Type::index(ir.context());
    let size = if reduce.shape(ir).ty(ir).is::<ShapeType>() { *SizeType::new(ir.context()) } else { index };
    let expected = [index, size].into_iter().chain(reduce.init_vals(ir).iter().map(|value| value.ty(ir)));
    ensure!(
        reduce.region(ir).arguments(ir).iter().map(|argument| argument.ty(ir)).eq(expected),
        "needs its region to take an index, a size of the type {size}, and then one of each initial value"
    );
    Ok(())
}

pub(crate) fn yielded(terminator: YieldOperation, ir: &Arena) -> Result<()> {
    let is_right =
        terminator.parent_operation(ir).is_some_and(|it| it.result_types(ir).eq(terminator.operand_types(ir)));
    ensure!(is_right, "needs a value of the type of each result of its parent");
    Ok(())
}

pub(crate) fn assuming(assuming: AssumingOperation, ir: &Arena) -> Result<()> {
    let region = assuming.do_region(ir);
    let terminator = region.entry_block(ir).and_then(|block| block.last_operation(ir));
    ensure!(region.arguments(ir).is_empty(), "needs a region without arguments");
    ensure!(
        terminator.is_some_and(|it| it.operand_types(ir).eq(assuming.result_types(ir))),
        "needs its region to give a value of the type of each result"
    );
    Ok(())
}

pub(crate) fn assuming_all(all: AssumingAllOperation, ir: &Arena) -> Result<()> {
    ensure!(!all.inputs(ir).is_empty(), "needs at least one witness");
    Ok(())
}

pub(crate) fn cstr_broadcastable(constraint: CstrBroadcastableOperation, ir: &Arena) -> Result<()> {
    ensure!(constraint.shapes(ir).len() >= 2, "needs at least two shapes");
    Ok(())
}

/// `shape.lib` names the libraries of shape functions for a symbol table.
pub(crate) fn attribute(table: Operation, ir: &Arena, name: &str, value: Attribute) -> Result<()> {
    if name != "shape.lib" {
        return Ok(());
    }
    ensure!(table.nearest_symbol_table(ir) == Some(table), "has `shape.lib`, but is no symbol table");
    let references = value.cast::<ArrayAttribute>().map_or_else(|| vec![value], |array| array.iter().collect());
    let mut symbols = SymbolTables::new();
    let mut mapped = HashSet::new();
    for reference in references {
        let symbol = reference.cast::<SymbolRefAttribute>().and_then(|it| symbols.resolve_in(ir, table, it));
        let Some(library) = symbol.and_then(|symbol| symbol.cast::<FunctionLibraryOperation>(ir)) else {
            bail!("has {reference} in `shape.lib`, which does not name a shape.function_library");
        };
        for (operation, _) in library.mapping(ir).iter() {
            ensure!(mapped.insert(operation.bytes()), "has two shape functions for {operation}");
        }
    }
    Ok(())
}
