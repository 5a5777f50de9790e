//! Computing and moving fewer lanes, by changing the order of an operation and the rearrangement next to it.

use marlstone_arith::{AddIOperation, MulFOperation, MulIOperation};
use marlstone_ir::analysis::Dominance;
use marlstone_ir::rewrite::{Matched, PatternSet, Rewriter, require};
use marlstone_ir::{Arena, Attribute, DenseElementsAttribute, Operation, Traits, Type, Value};
use marlstone_lowering::Emitter;
use marlstone_support::Mixed;
use marlstone_support::editing::inverted;
use marlstone_vector::{
    BroadcastOperation, ExtractOperation, FmaOperation, LoadOperation, OuterProductOperation, StoreOperation,
    TransposeOperation,
};

use super::shapes::{dimensions, with_dimensions};
use super::{broadcast, extract, fixed, is_masked, retyped, transpose};
use crate::build;

/// Moves broadcasts and transpositions after elementwise operations, and extractions before them.
pub fn add_sinking_patterns(patterns: &mut PatternSet) {
    patterns.add(extract_first).add_for_any(broadcast_last).add_for_any(transpose_last);
}

/// The operands of an elementwise operation that has one result and takes only vectors.
fn lanewise_operands(operation: Operation, ir: &Arena) -> Option<Vec<Value>> {
    require(operation.has(ir, Traits::Elementwise) && operation.results(ir).len() == 1)?;
    require(operation.regions(ir).is_empty() && operation.is_effect_free(ir) && !is_masked(operation, ir))?;
    operation.operand_types(ir).all(|ty| ty.is_vector()).then(|| operation.operands(ir).to_vec())
}

/// The type with the shape of `shaped` and the elements of `like`.
fn shaped_as<'c>(shaped: Type<'c>, like: Type<'c>) -> Type<'c> {
    if shaped.is_vector() { with_dimensions(like, &dimensions(shaped)) } else { like.element_type_or_self() }
}

fn splat_of<'c>(value: Value, ir: &Arena<'c>) -> Option<Attribute<'c>> {
    value.constant(ir)?.cast::<DenseElementsAttribute>()?.splat_value()
}

fn broadcast_source(value: Value, ir: &Arena) -> Option<Value> {
    Some(value.defined_by::<BroadcastOperation>(ir)?.source(ir))
}

fn broadcast_last(operation: Operation, rewriter: &mut Rewriter) -> Matched {
    let mut operands = lanewise_operands(operation, rewriter)?;
    let narrow = operands.iter().find_map(|&it| broadcast_source(it, rewriter))?.ty(rewriter);
    let fits = |&operand: &Value| match broadcast_source(operand, rewriter) {
        Some(source) => source.ty(rewriter) == shaped_as(narrow, operand.ty(rewriter)),
        None => splat_of(operand, rewriter).is_some(),
    };
    require(operands.iter().all(fits) && (narrow.is_vector() || !operation.is::<FmaOperation>(rewriter)))?;
    let e = &mut Emitter::before(rewriter, operation);
    for operand in &mut operands {
        let ty = shaped_as(narrow, operand.ty(e));
        *operand = match broadcast_source(*operand, e) {
            Some(source) => source,
            None => {
                let element = splat_of(*operand, e)?;
                let element = e.constant(element);
                broadcast(e, element, ty)
            }
        };
    }
    let ty = build::result(operation, e).ty(e);
    let value = build::result(retyped(e, operation, &operands, &[shaped_as(narrow, ty)]), e);
    let value = broadcast(e, value, ty);
    rewriter.replace(operation, &[value])
}

fn transpose_last(operation: Operation, rewriter: &mut Rewriter) -> Matched {
    let mut operands = lanewise_operands(operation, rewriter)?;
    let order = operands.iter().find_map(|it| it.defined_by::<TransposeOperation>(rewriter))?.permutation(rewriter);
    let fits = |operand: &Value| match operand.defined_by::<TransposeOperation>(rewriter) {
        Some(transposition) => transposition.permutation(rewriter) == order,
        None => splat_of(*operand, rewriter).is_some(),
    };
    require(operands.iter().all(fits))?;
    let e = &mut Emitter::before(rewriter, operation);
    for operand in &mut operands {
        *operand = match operand.defined_by::<TransposeOperation>(e) {
            Some(transposition) => transposition.vector(e),
            None => transpose(e, *operand, &inverted(order)),
        };
    }
    let ty = shaped_as(operands[0].ty(e), build::result(operation, e).ty(e));
    let value = build::result(retyped(e, operation, &operands, &[ty]), e);
    let value = transpose(e, value, order);
    rewriter.replace(operation, &[value])
}

fn extract_first(extraction: ExtractOperation, rewriter: &mut Rewriter) -> Matched {
    let (source, position) = (extraction.source(rewriter), extraction.static_position(rewriter));
    let producer = source.defining_operation(rewriter).filter(|_| source.single_use(rewriter).is_some())?;
    let operands = lanewise_operands(producer, rewriter)?;
    require(position.iter().all(|&index| index >= 0) && !producer.is::<FmaOperation>(rewriter))?;
    let ty = extraction.result(rewriter).ty(rewriter);
    let e = &mut Emitter::before(rewriter, producer);
    let parts: Vec<Value> = operands.into_iter().map(|operand| extract(e, operand, position)).collect();
    let narrow = retyped(e, producer, &parts, &[ty]);
    rewriter.replace_with(extraction, narrow)
}

/// Loads only the part of a vector that is extracted, and stores a single lane without broadcasting it.
pub fn add_memory_sinking_patterns(patterns: &mut PatternSet) {
    patterns.add(load_part).add(store_source);
}

/// Whether each lane of a vector is one element of a memref, with an address of its own.
fn has_addressable_lanes(memref: Value, ir: &Arena) -> bool {
    let element = build::element(memref, ir);
    element.is_index() || !element.is_vector() && element.bit_width().is_some_and(|width| width % 8 == 0)
}

fn load_part(extraction: ExtractOperation, rewriter: &mut Rewriter) -> Matched {
    let source = extraction.source(rewriter);
    let load = source.defined_by::<LoadOperation>(rewriter).filter(|_| source.single_use(rewriter).is_some())?;
    let (base, mut at) = (load.base(rewriter), load.indices(rewriter).to_vec());
    let first = at.len().checked_sub(fixed(source, rewriter)?.rank())?;
    let position: Vec<Mixed> = extraction.position(rewriter).iter().collect();
    // Memory may change between the load and the extraction, so the narrow load takes the place of the former.
    let is_known_at_load = |index: &Mixed| match *index {
        Mixed::Static(number) => number >= 0,
        Mixed::Dynamic(value) => Dominance::new().value_dominates(rewriter, value, *load),
    };
    require(has_addressable_lanes(base, rewriter) && position.iter().all(is_known_at_load))?;
    let ty = extraction.result(rewriter).ty(rewriter);
    let e = &mut Emitter::before(rewriter, load);
    for (index, offset) in at[first..].iter_mut().zip(position).filter(|(_, offset)| *offset != Mixed::Static(0)) {
        let offset = e.value(offset);
        let sum = AddIOperation::builder(e.location).lhs(*index).rhs(offset);
        *index = sum.overflow_flags(marlstone_arith::IntegerOverflow::NO_SIGNED_WRAP).build(e).result(e);
    }
    let value = if ty.is_vector() {
        build::result(build::create(e, LoadOperation::definition(), &[&[base], &at], &[ty], &[]), e)
    } else {
        e.load(base, &at)
    };
    rewriter.replace(extraction, &[value])?;
    rewriter.erase(load)
}

fn store_source(store: StoreOperation, rewriter: &mut Rewriter) -> Matched {
    let (value, base, at) = (store.value_to_store(rewriter), store.base(rewriter), store.indices(rewriter).to_vec());
    let source = broadcast_source(value, rewriter).filter(|_| value.single_use(rewriter).is_some())?;
    require(fixed(value, rewriter)?.element_count() == Some(1) && has_addressable_lanes(base, rewriter))?;
    if source.ty(rewriter).is_vector() {
        store.set_operand(rewriter, 0, source);
        return Some(());
    }
    Emitter::before(rewriter, store).store(source, base, &at);
    rewriter.erase(store)
}

/// Turns the product of a broadcast column and a broadcast row into a `vector.outerproduct`.
pub fn add_outer_product_finding_patterns(patterns: &mut PatternSet) {
    patterns.add_for(MulFOperation::definition(), find_outer_product);
    patterns.add_for(MulIOperation::definition(), find_outer_product);
}

/// The vector that is each row of a matrix.
fn repeated_row(matrix: Value, ir: &Arena) -> Option<Value> {
    let [_, columns] = dimensions(matrix.ty(ir))[..] else { return None };
    broadcast_source(matrix, ir).filter(|row| dimensions(row.ty(ir)) == [columns])
}

fn find_outer_product(product: Operation, rewriter: &mut Rewriter) -> Matched {
    let factors = |columns: Value, rows: Value| {
        let transposition = columns.defined_by::<TransposeOperation>(rewriter)?;
        require(transposition.permutation(rewriter) == [1, 0])?;
        Some([repeated_row(transposition.vector(rewriter), rewriter)?, repeated_row(rows, rewriter)?])
    };
    let &[lhs, rhs] = product.operands(rewriter) else { return None };
    let [column, row] = factors(lhs, rhs).or_else(|| factors(rhs, lhs)).filter(|_| !is_masked(product, rewriter))?;
    let ty = lhs.ty(rewriter);
    let e = &mut Emitter::before(rewriter, product);
    let outer = build::create(e, OuterProductOperation::definition(), &[&[column], &[row]], &[ty], &[]);
    rewriter.replace_with(product, outer)
}
