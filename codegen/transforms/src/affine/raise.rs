//! Getting to affine loops and accesses from memref and linalg.

use marlstone_affine::{self as affine, Applied};
use marlstone_ir::rewrite::{PatternSet, require};
use marlstone_ir::{AffineExpr, Arena, InsertionPoint, Operation, Region, Result, Type, Value};
use marlstone_linalg::Structured;
use marlstone_lowering::{Emitter, emit_iteration, tidy};
use marlstone_memref as memref;
use marlstone_support::Mixed;

use crate::affine_bounds::{applied, constant, empty_loop};
use crate::loop_like::{statements_of, terminator_of};

/// An index that takes more sums and products than this stays as it is.
const MAX_OPERATORS: usize = 256;

fn is_memref_transfer(operation: Operation, ir: &Arena) -> bool {
    operation.is::<memref::LoadOperation>(ir) || operation.is::<memref::StoreOperation>(ir)
}

/// Replaces a `memref.load` or `memref.store` by an affine one at these indices.
fn replace_by_affine(operation: Operation, indices: &Applied, ir: &mut Arena) {
    let is_load = operation.is::<memref::LoadOperation>(ir);
    let kind = if is_load { affine::LoadOperation::definition() } else { affine::StoreOperation::definition() };
    let operands = [operation.values_of(ir, "value"), operation.values_of(ir, "memref"), &indices.operands()].concat();
    let types: Vec<Type> = operation.result_types(ir).collect();
    let raised = Emitter::before(ir, operation).plain(kind, &operands, &types);
    indices.set_map_of(raised, "map", ir);
    let results = raised.results(ir).to_vec();
    operation.replace_with(ir, &results);
}

/// Builds the affine expressions that index arithmetic stands for.
struct IndexRaiser {
    indices: Applied,
    scope: Option<Region>,
    operators: usize,
}

impl IndexRaiser {
    fn expression(&mut self, value: Value, ir: &Arena) -> Option<AffineExpr> {
        if let Some(number) = value.constant_i64(ir) {
            return Some(number.into());
        }
        if let Some(operation) = value.defining_operation(ir)
            && let name @ ("arith.addi" | "arith.muli") = operation.name(ir)
        {
            self.operators += 1;
            require(self.operators <= MAX_OPERATORS)?;
            let lhs = self.expression(operation.operands(ir)[0], ir)?;
            let rhs = self.expression(operation.operands(ir)[1], ir)?;
            let is_affine_product = lhs.is_symbolic_or_constant() || rhs.is_symbolic_or_constant();
            return if name == "arith.addi" { Some(lhs + rhs) } else { is_affine_product.then(|| lhs * rhs) };
        }
        if affine::is_valid_symbol(value, self.scope, ir) {
            return Some(AffineExpr::symbol(position_in(&mut self.indices.symbols, value)));
        }
        let is_dimension = affine::is_valid_dimension(value, self.scope, ir);
        is_dimension.then(|| AffineExpr::dimension(position_in(&mut self.indices.dimensions, value)))
    }
}

fn position_in(values: &mut Vec<Value>, value: Value) -> usize {
    values.iter().position(|&known| known == value).unwrap_or_else(|| {
        values.push(value);
        values.len() - 1
    })
}

/// `affine-raise-from-memref`.
pub(super) fn raise_accesses(root: Operation, ir: &mut Arena) -> Result<()> {
    let accesses: Vec<Operation> = root.walk(ir).filter(|&it| is_memref_transfer(it, ir)).collect();
    for access in accesses {
        let mut raiser = IndexRaiser { indices: constant(0), scope: affine::affine_scope(access, ir), operators: 0 };
        let results = access.values_of(ir, "indices").iter().map(|&index| raiser.expression(index, ir)).collect();
        if let Some(results) = results {
            replace_by_affine(access, &Applied { results, ..raiser.indices }, ir);
        }
    }
    Ok(())
}

/// Replaces a linalg operation on memrefs by a nest of `affine.for`, outermost first. Its sizes must be symbols.
pub fn linalg_to_affine_loops(operation: Structured, ir: &mut Arena) -> Result<Vec<affine::ForOperation>> {
    let original = Operation::from(operation);
    if !operation.is_on_buffers(ir) {
        return Err(original.unsupported(ir, "is not on memrefs"));
    }
    let memrefs: Vec<Value> = original.operands(ir).iter().copied().filter(|it| it.ty(ir).is_memref()).collect();
    let e = &mut Emitter::before(ir, original);
    let sizes: hashbrown::HashMap<Value, Vec<Mixed>> = memrefs.iter().map(|&it| (it, e.sizes(it))).collect();
    let scope = affine::affine_scope(original, e);
    let bound = |(operand, axis): (Value, usize)| match sizes[&operand][axis] {
        Mixed::Static(size) => Some(constant(size)),
        Mixed::Dynamic(size) => {
            affine::is_valid_symbol(size, scope, e).then(|| applied(AffineExpr::symbol(0), &[], &[size]))
        }
    };
    let bounds: Option<Vec<Applied>> = operation.loop_ranges(e).into_iter().map(bound).collect();
    let bounds = bounds.ok_or_else(|| original.unsupported(e, "has a size that is no affine symbol"))?;
    let mut nest = Vec::new();
    for bound in bounds {
        let r#loop = empty_loop(e, &constant(0), &bound, 1);
        let inside = InsertionPoint::Before(terminator_of(r#loop, e));
        e.set_insertion_point(inside);
        nest.push(r#loop);
    }
    let counters: Vec<Value> = nest.iter().map(|r#loop| r#loop.induction_variable(e)).collect();
    let before = original.previous(e);
    emit_iteration(e, operation, &counters);
    let emitted = match nest.last() {
        Some(&innermost) => statements_of(innermost, ir),
        None => {
            let earlier = std::iter::successors(original.previous(ir), |it| it.previous(ir));
            earlier.take_while(|&it| Some(it) != before).collect()
        }
    };
    for access in emitted {
        let indices = access.values_of(ir, "indices").to_vec();
        if is_memref_transfer(access, ir) && indices.iter().all(|&index| affine::is_valid_dimension(index, scope, ir)) {
            let results = (0..indices.len()).map(AffineExpr::dimension).collect();
            replace_by_affine(access, &Applied { results, dimensions: indices, symbols: Vec::new() }, ir);
        }
    }
    original.erase(ir);
    Ok(nest)
}

/// `convert-linalg-to-affine-loops`.
pub(super) fn convert_linalg(root: Operation, ir: &mut Arena) -> Result<()> {
    let structured = root.walk_post_order(ir).filter_map(|operation| Structured::of(operation, ir));
    for operation in structured.filter(|operation| operation.is_on_buffers(ir)).collect::<Vec<_>>() {
        linalg_to_affine_loops(operation, ir)?;
    }
    let mut patterns = PatternSet::new();
    for kind in [
        memref::DimOperation::definition(),
        marlstone_tensor::DimOperation::definition(),
        affine::ApplyOperation::definition(),
    ] {
        patterns.add_canonicalization_of(ir.context(), kind);
    }
    tidy(root, ir, &patterns);
    Ok(())
}
