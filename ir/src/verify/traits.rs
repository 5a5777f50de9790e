//! Enforces the traits that can be checked.

use hashbrown::HashMap;
use smallvec::SmallVec;

use crate::{
    Arena, DYNAMIC, Operation, RankedTensorType, Result, ShapedType, StringAttribute, SymbolTables, Traits, Type,
    VectorType, bail, ensure, interfaces::SymbolUses,
};

/// The traits that [`verify_structural_traits`] checks.
pub(super) const STRUCTURAL_TRAITS: Traits = Traits::Terminator
    .union(Traits::SingleBlock)
    .union(Traits::SymbolTable)
    .union(Traits::NoRegionArguments)
    .union(Traits::Symbol);

pub(super) fn verify_structural_traits(operation: Operation, ir: &Arena) -> Result<()> {
    let traits = operation.definition(ir).traits;
    if traits.contains(Traits::Terminator) {
        ensure!(operation.parent_block(ir).is_some() && operation.next(ir).is_none(), "must be the last in its block");
    }
    if traits.intersects(Traits::SingleBlock | Traits::SymbolTable) {
        verify_single_blocks(operation, ir)?;
    }
    if traits.contains(Traits::NoRegionArguments) {
        ensure!(operation.regions(ir).iter().all(|region| region.arguments(ir).is_empty()), "takes no block arguments");
    }
    if traits.contains(Traits::Symbol) {
        verify_symbol(operation, ir)?;
    }
    Ok(())
}

pub(super) fn verify_type_traits(operation: Operation, ir: &Arena) -> Result<()> {
    let traits = operation.definition(ir).traits;
    let (operands, results) = (operation.operands(ir), operation.results(ir));
    let types = || operands.iter().chain(results).map(|value| value.ty(ir));
    // Every trait about types holds where all types are one.
    let first = types().next();
    let is_uniform = !operands.is_empty() && !results.is_empty() && types().all(|ty| Some(ty) == first);
    if is_uniform || !traits.intersects(TYPE_TRAITS) {
        return Ok(());
    }
    verify_types(traits, &types().collect::<SmallVec<[Type; 4]>>(), operands.len())
}

const TYPE_TRAITS: Traits = Traits::Elementwise
    .union(Traits::SameOperandsAndResultType)
    .union(Traits::SameTypeOperands)
    .union(Traits::SameOperandsAndResultShape)
    .union(Traits::SameOperandsShape)
    .union(Traits::SameOperandsAndResultElementType)
    .union(Traits::SameOperandsElementType)
    .union(Traits::SameOperandsAndResultRank)
    .union(Traits::ResultsBroadcastableShape);

fn verify_types(traits: Traits, all: &[Type], operand_count: usize) -> Result<()> {
    let (operands, results) = all.split_at(operand_count);
    let list = |types: &[Type]| types.iter().map(Type::to_string).collect::<Vec<_>>().join(", ");
    let check = |wanted: Traits, types: &[Type], noun: &str, holds: fn(&[Type]) -> bool| {
        if traits.contains(wanted) {
            let whose = if types.len() > operand_count { "operands and results" } else { "operands" };
            ensure!(holds(types), "needs its {whose} to have the same {noun}, but they are {}", list(types));
        }
        Ok(())
    };
    let needs_both = Traits::SameOperandsAndResultType
        | Traits::SameOperandsAndResultShape
        | Traits::SameOperandsAndResultElementType;
    if traits.intersects(needs_both) {
        ensure!(!operands.is_empty() && !results.is_empty(), "needs at least one operand and one result");
    }
    check(Traits::SameOperandsAndResultType, all, "type", |types| {
        let encoding = |ty: Type| ty.cast::<RankedTensorType>().and_then(|tensor| tensor.encoding()).map(|it| it.id());
        have_one_element_type(types) && have_compatible_shapes(types) && all_equal(types.iter().map(|&ty| encoding(ty)))
    })?;
    check(Traits::SameTypeOperands, operands, "type", |types| all_equal(types.iter()))?;
    check(Traits::SameOperandsAndResultShape, all, "shape", have_compatible_shapes)?;
    check(Traits::SameOperandsShape, operands, "shape", have_compatible_shapes)?;
    check(Traits::SameOperandsAndResultElementType, all, "element type", have_one_element_type)?;
    check(Traits::SameOperandsElementType, operands, "element type", have_one_element_type)?;
    check(Traits::SameOperandsAndResultRank, all, "rank", |types| {
        all_equal(types.iter().filter_map(|ty| ty.shape()).map(<[_]>::len))
    })?;
    if traits.contains(Traits::Elementwise) {
        verify_elementwise(operands, results)?;
    }
    if traits.contains(Traits::ResultsBroadcastableShape) {
        verify_broadcast(operands, results)?;
    }
    Ok(())
}

fn all_equal<T: PartialEq>(mut items: impl Iterator<Item = T>) -> bool {
    items.next().is_none_or(|first| items.all(|item| item == first))
}

fn have_one_element_type(types: &[Type]) -> bool {
    all_equal(types.iter().map(|ty| ty.element_type_or_self()))
}

/// Whether the types are all scalars, or could all have one shape at run time.
pub fn have_compatible_shapes(types: &[Type]) -> bool {
    let is_scalable = |ty: &Type| ty.cast::<VectorType>().is_some_and(|vector| vector.is_scalable());
    let shapes = || types.iter().filter_map(|ty| ty.shape());
    let rank = shapes().next().map_or(0, <[_]>::len);
    all_equal(types.iter().map(|ty| ty.is::<ShapedType>()))
        && all_equal(types.iter().map(is_scalable))
        && shapes().all(|shape| shape.len() == rank)
        && (0..rank).all(|axis| all_equal(shapes().map(|shape| shape[axis]).filter(|&size| size != DYNAMIC)))
}

fn verify_elementwise<'c>(operands: &[Type<'c>], results: &[Type<'c>]) -> Result<()> {
    let is_mapped = |ty: &Type| ty.is_vector() || ty.is_tensor();
    let mapped: SmallVec<[Type; 4]> = operands.iter().chain(results).copied().filter(is_mapped).collect();
    if mapped.is_empty() {
        return Ok(());
    }
    ensure!(operands.iter().any(is_mapped), "gives a vector or tensor, so it needs one as an operand");
    ensure!(
        !results.is_empty() && results.iter().all(is_mapped),
        "takes a vector or tensor, so it cannot give a scalar"
    );
    let is_one_sort = all_equal(mapped.iter().map(|ty| (ty.is_vector(), ty.shape().is_some())));
    ensure!(is_one_sort && have_compatible_shapes(&mapped), "needs its vectors or tensors to be of one sort and shape");
    Ok(())
}

/// The shape that two broadcast to, with their last dimensions lined up.
pub fn broadcast_shapes(left: &[i64], right: &[i64]) -> Option<Vec<i64>> {
    let (long, short) = if left.len() >= right.len() { (left, right) } else { (right, left) };
    let mut shape = long.to_vec();
    for (size, &other) in shape.iter_mut().rev().zip(short.iter().rev()) {
        *size = match (*size, other) {
            (1, size) | (size, 1) | (DYNAMIC, size @ 2..) | (size @ 2.., DYNAMIC) => size,
            (DYNAMIC, _) | (_, DYNAMIC) => DYNAMIC,
            (size, other) => (size == other).then_some(size)?,
        };
    }
    Some(shape)
}

fn verify_broadcast(operands: &[Type], results: &[Type]) -> Result<()> {
    let any = |test: fn(&Type) -> bool| operands.iter().any(test) || results.iter().any(test);
    ensure!(!(any(|ty| ty.is_tensor()) && any(|ty| ty.is_vector())), "cannot broadcast between vectors and tensors");
    let mut shapes = operands.iter().filter_map(|ty| ty.shape());
    let Some(first) = shapes.next() else { return Ok(()) };
    let Some(shape) = shapes.try_fold(first.to_vec(), |shape, next| broadcast_shapes(&shape, next)) else {
        bail!("has operands whose shapes do not broadcast");
    };
    for (ty, actual) in results.iter().filter_map(|ty| Some((ty, ty.shape()?))) {
        let mut pairs = actual.iter().rev().zip(shape.iter().rev());
        let fits = actual.len() >= shape.len() && pairs.all(|(&a, &b)| a == b || a == DYNAMIC || b == DYNAMIC);
        ensure!(fits, "has operands that do not broadcast to the shape of {ty}");
    }
    Ok(())
}

pub(super) fn verify_single_blocks(operation: Operation, ir: &Arena) -> Result<()> {
    for entry in operation.regions(ir).iter().filter_map(|region| region.entry_block(ir)) {
        ensure!(entry.next(ir).is_none(), "takes at most one block in a region");
        ensure!(operation.has(ir, Traits::NoTerminator) || !entry.is_empty(ir), "needs a terminator in its block");
    }
    Ok(())
}

fn verify_symbol(operation: Operation, ir: &Arena) -> Result<()> {
    let definition = operation.definition(ir);
    if operation.symbol_name(ir).is_none() {
        let is_optional = definition.attribute_slot("sym_name").is_some_and(|it| definition.attributes[it].is_optional);
        ensure!(is_optional, "needs the string attribute `sym_name`");
        return Ok(());
    }
    if let Some(visibility) = operation.attribute(ir, "sym_visibility") {
        let text = visibility.cast::<StringAttribute>().map(|text| text.bytes());
        let is_known = matches!(text, Some(b"public" | b"private" | b"nested"));
        ensure!(is_known, "needs `sym_visibility` to be \"public\", \"private\" or \"nested\", not {visibility}");
    }
    let is_in_table = operation.parent_operation(ir).is_none_or(|parent| parent.might_have(ir, Traits::SymbolTable));
    ensure!(is_in_table, "defines a symbol, so it must stand directly in a symbol table such as a module");
    Ok(())
}

pub(super) fn verify_unique_symbols(table: Operation, ir: &Arena) -> Result<()> {
    if table.regions(ir).iter().flat_map(|region| region.operations(ir)).nth(1).is_none() {
        return Ok(());
    }
    let mut seen = HashMap::new();
    for (name, symbol) in table.symbols(ir) {
        if let Some(first) = seen.insert(name.id(), symbol) {
            let error = symbol.error(ir, format_args!("defines the symbol {name} a second time"));
            return Err(error.with_note("the first definition", first.location(ir).position()));
        }
    }
    Ok(())
}

pub(super) fn verify_symbol_uses(user: Operation, ir: &Arena, tables: &mut SymbolTables) -> Result<()> {
    let Some(SymbolUses(verify)) = user.interface(ir) else { return Ok(()) };
    verify(user, ir, tables).map_err(|error| user.blame(ir, error))
}

/// Whether the references inside it start from no table around it. An unregistered operation may be a table itself.
pub(super) fn hides_outer_symbols(operation: Operation, ir: &Arena) -> bool {
    operation.might_have(ir, Traits::SymbolTable) && operation.regions(ir).len() == 1
}
