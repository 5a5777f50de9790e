//! Finding contractions in reductions of products, and expanding them.

use marlstone_arith::{AddFOperation, AddIOperation, MulFOperation, MulIOperation};
use marlstone_ir::definition::AttributeKind;
use marlstone_ir::kinds::{ArrayOf, Map};
use marlstone_ir::rewrite::{Matched, PatternSet, Rewriter, require};
use marlstone_ir::{AffineMap, Arena, Operation, Value};
use marlstone_lowering::Emitter;
use marlstone_support::editing::{inverted, permuted};
use marlstone_transform::ContractionLowering;
use marlstone_vector::{self as vector, CombiningKind, ContractOperation, IteratorType, MultiReductionOperation};

use super::shapes::{Dimension, dimensions, with_dimensions};
use super::unrolling::multiply_add;
use super::{broadcast, extract, fixed, insert, transpose, under_mask, vector_type, with_mask, zeros};
use crate::build;

/// A sum of products: two factors and an accumulator, each with the loop of each of its dimensions.
#[derive(Clone)]
struct Contraction {
    values: [Value; 3],
    axes: [Vec<usize>; 3],
    loop_count: usize,
    kind: CombiningKind,
    /// The iterations that count, with a dimension for each loop.
    mask: Option<Value>,
}

impl Contraction {
    fn of(operation: ContractOperation, ir: &Arena) -> Option<Self> {
        let maps = operation.attribute(ir, "indexing_maps").and_then(ArrayOf::<Map>::decode)?;
        let axes: Vec<Vec<usize>> = maps.iter().map(|map| map.map().dimension_positions()).collect::<Option<_>>()?;
        Some(Self {
            values: operation.operands(ir).try_into().ok()?,
            axes: axes.try_into().ok()?,
            loop_count: maps[0].map().dimension_count(),
            kind: operation.kind(ir),
            mask: with_mask(*operation, ir).1,
        })
    }

    fn maps(&self) -> Vec<AffineMap> {
        self.axes.iter().map(|axes| AffineMap::projection(self.loop_count, axes.iter().copied())).collect()
    }

    fn emit(&self, e: &mut Emitter) -> Operation {
        let kind = |axis| if self.axes[2].contains(&axis) { IteratorType::Parallel } else { IteratorType::Reduction };
        let attributes = [
            ("indexing_maps", build::map_list(e, self.maps())),
            ("iterator_types", ArrayOf::<IteratorType>::encode(e.context(), (0..self.loop_count).map(kind).collect())),
            ("kind", CombiningKind::encode(e.context(), self.kind)),
        ];
        let ([lhs, rhs, sum], ty) = (self.values, self.values[2].ty(e));
        let contraction =
            build::create(e, ContractOperation::definition(), &[&[lhs], &[rhs], &[sum]], &[ty], &attributes);
        under_mask(e, contraction, self.mask)
    }

    /// An operand with its dimensions in the order of some loops.
    fn arranged(&self, e: &mut Emitter, operand: usize, loops: &[usize]) -> Value {
        let order: Vec<i64> = loops
            .iter()
            .filter_map(|axis| self.axes[operand].iter().position(|it| it == axis))
            .map(|it| it as i64)
            .collect();
        transpose(e, self.values[operand], &order)
    }

    fn dimension(&self, axis: usize, ir: &Arena) -> Dimension {
        let mut found = (0..3).filter_map(|operand| {
            Some(dimensions(self.values[operand].ty(ir))[self.axes[operand].iter().position(|&it| it == axis)?])
        });
        found.next().unwrap_or(Dimension::UNIT)
    }

    fn length(&self, axis: usize, ir: &Arena) -> i64 {
        self.dimension(axis, ir).size
    }

    /// The one loop that is summed over, if both factors have it and otherwise only a loop of their own.
    fn matrix_loop(&self) -> Option<usize> {
        let reduced = *self.axes[0].iter().find(|axis| !self.axes[2].contains(axis))?;
        let is_matrix = self.axes[1].contains(&reduced) && self.axes[..2].iter().all(|axes| axes.len() <= 2);
        let own = self.axes[0].len() + self.axes[1].len() - 2;
        (is_matrix && own > 0 && own == self.axes[2].len() && self.loop_count == own + 1).then_some(reduced)
    }

    /// The factor that has the result's first loop, and then the other.
    fn factor_order(&self) -> [usize; 2] {
        if self.axes[0].contains(&self.axes[2][0]) { [0, 1] } else { [1, 0] }
    }

    fn by_outer_products(&self, e: &mut Emitter, reduced: usize) -> Value {
        let loops = [&[reduced], &self.axes[2][..]].concat();
        let [lhs, rhs] = self.factor_order().map(|operand| self.arranged(e, operand, &loops));
        let order: Vec<i64> = loops.iter().map(|&axis| axis as i64).collect();
        let mask = self.mask.map(|mask| transpose(e, mask, &order));
        (0..self.length(reduced, e)).fold(self.values[2], |sum, position| {
            let (column, row, ty) = (extract(e, lhs, &[position]), extract(e, rhs, &[position]), sum.ty(e));
            let kind = [("kind", CombiningKind::encode(e.context(), self.kind))];
            let lanes = mask.map(|mask| extract(e, mask, &[position]));
            let product = build::create(
                e,
                vector::OuterProductOperation::definition(),
                &[&[column], &[row], &[sum]],
                &[ty],
                &kind,
            );
            build::result(under_mask(e, product, lanes), e)
        })
    }

    fn by_dot_products(&self, e: &mut Emitter, reduced: usize) -> Value {
        let loops = [&self.axes[2][..], &[reduced]].concat();
        let [lhs, rhs] = self.factor_order().map(|operand| self.arranged(e, operand, &loops));
        let (ty, shape) = (self.values[2].ty(e), build::shape(self.values[2], e));
        let mut result = zeros(e, ty);
        let mut columns = Vec::new();
        for row in 0..shape[0] {
            let left = extract(e, lhs, &[row]);
            for column in 0..shape.get(1).copied().unwrap_or(1) {
                if row == 0 {
                    columns.push(if shape.len() == 2 { extract(e, rhs, &[column]) } else { rhs });
                }
                let element = dot(e, left, columns[column as usize], None, None);
                result = insert(e, element, result, &[row, column][..shape.len()]);
            }
        }
        let operands = [result, self.values[2]];
        if ty.element_type_or_self().is_float() {
            e.apply::<AddFOperation>(&operands)
        } else {
            e.apply::<AddIOperation>(&operands)
        }
    }

    /// One elementwise product, if every sum has a single term.
    fn by_arithmetic(&self, e: &mut Emitter) -> Option<Value> {
        let reduced: Vec<usize> = (0..self.loop_count).filter(|axis| !self.axes[2].contains(axis)).collect();
        require(self.mask.is_none() && reduced.iter().all(|&axis| self.dimension(axis, e) == Dimension::UNIT))?;
        let mut whole = self.clone();
        for operand in 0..2 {
            let missing = self.axes[2].iter().filter(|axis| !self.axes[operand].contains(axis));
            whole.axes[operand] = missing.chain(&self.axes[operand]).copied().collect();
            let shape: Vec<Dimension> = whole.axes[operand].iter().map(|&axis| self.dimension(axis, e)).collect();
            let ty = with_dimensions(self.values[operand].ty(e), &shape);
            whole.values[operand] = broadcast(e, self.values[operand], ty);
        }
        let loops = [&reduced[..], &self.axes[2]].concat();
        let arranged = [0, 1].map(|operand| whole.arranged(e, operand, &loops));
        let factors = arranged.map(|factor| {
            let depth = build::shape(factor, e).len() - self.axes[2].len();
            extract(e, factor, &vec![0; depth])
        });
        Some(multiply_add(e, self.kind, factors, Some(self.values[2]), None))
    }

    /// What is left for one iteration of a loop.
    fn at(&self, e: &mut Emitter, axis: usize, position: i64) -> Self {
        let mut rest = self.clone();
        for (value, axes) in rest.values.iter_mut().zip(&mut rest.axes) {
            if let Some(dimension) = axes.iter().position(|&it| it == axis) {
                *value = slice_along(e, *value, dimension, position);
                axes.remove(dimension);
            }
            axes.iter_mut().for_each(|it| *it -= usize::from(*it > axis));
        }
        rest.mask = self.mask.map(|mask| slice_along(e, mask, axis, position));
        rest.loop_count -= 1;
        rest
    }

    /// Unrolls one loop, or computes a contraction that has only one.
    fn by_unrolling(&self, e: &mut Emitter) -> Option<Value> {
        let ([lhs, rhs, sum], is_shared) =
            (self.values, |axis: &usize| self.axes[0].contains(axis) && self.axes[1].contains(axis));
        require((0..self.loop_count).any(|axis| is_shared(&axis) && !self.axes[2].contains(&axis)))?;
        if self.loop_count == 1 {
            return Some(dot(e, lhs, rhs, Some(sum), self.mask));
        }
        let one_sided = (0..self.loop_count).find(|axis| !is_shared(axis) && !self.axes[2].contains(axis));
        if let Some(axis) = one_sided.or(self.axes[0].first().copied().filter(|_| self.axes[2].is_empty())) {
            return Some((0..self.length(axis, e)).fold(sum, |sum, position| {
                let mut rest = self.at(e, axis, position);
                rest.values[2] = sum;
                build::result(rest.emit(e), e)
            }));
        }
        let ty = sum.ty(e);
        let mut result = zeros(e, ty);
        for position in 0..self.length(self.axes[2][0], e) {
            let part = self.at(e, self.axes[2][0], position).emit(e);
            let part = build::result(part, e);
            result = insert(e, part, result, &[position]);
        }
        Some(result)
    }
}

/// A sum of products, where `axes` gives the loop of each dimension of the two factors and the accumulator.
pub(super) fn contract(
    e: &mut Emitter,
    values: [Value; 3],
    axes: [Vec<usize>; 3],
    loop_count: usize,
    mask: Option<Value>,
) -> Value {
    build::result(Contraction { values, axes, loop_count, kind: CombiningKind::Add, mask }.emit(e), e)
}

/// A vector without one dimension, at a position in it.
fn slice_along(e: &mut Emitter, value: Value, dimension: usize, position: i64) -> Value {
    if dimension == 0 {
        return extract(e, value, &[position]);
    }
    let mut shape = build::shape(value, e).to_vec();
    shape.remove(dimension);
    let ty = vector_type(&shape, build::element(value, e));
    (0..shape[0]).fold(zeros(e, ty), |result, row| {
        let part = extract(e, value, &[row]);
        let part = slice_along(e, part, dimension - 1, position);
        insert(e, part, result, &[row])
    })
}

pub(super) fn multiply(e: &mut Emitter, lhs: Value, rhs: Value) -> Value {
    if build::element(lhs, e).is_float() {
        e.apply::<MulFOperation>(&[lhs, rhs])
    } else {
        e.apply::<MulIOperation>(&[lhs, rhs])
    }
}

fn dot(e: &mut Emitter, lhs: Value, rhs: Value, start: Option<Value>, lanes: Option<Value>) -> Value {
    let (products, element) = (multiply(e, lhs, rhs), build::element(lhs, e));
    let kind = [("kind", CombiningKind::encode(e.context(), CombiningKind::Add))];
    let reduction =
        build::create(e, vector::ReductionOperation::definition(), &[&[products], start.as_slice()], &[element], &kind);
    build::result(under_mask(e, reduction, lanes), e)
}

/// Expands contractions whose operands have one element type. Where the strategy does not fit, a sum of products is
/// unrolled by one loop.
pub fn add_contraction_lowering_patterns(patterns: &mut PatternSet, strategy: ContractionLowering) {
    patterns.add(move |operation: ContractOperation, rewriter: &mut Rewriter| {
        let contraction = Contraction::of(operation, rewriter)?;
        let (whole, _) = with_mask(*operation, rewriter);
        let (factors, element) = (&contraction.values[..2], build::element(contraction.values[2], rewriter));
        require(factors.iter().all(|&it| build::element(it, rewriter) == element))?;
        let work = (0..contraction.loop_count)
            .try_fold(1_i64, |product, axis| product.checked_mul(contraction.length(axis, rewriter)));
        require(work? <= 16 * super::MAX_PIECES)?;
        let can_unroll =
            contraction.kind == CombiningKind::Add && factors.iter().all(|&it| fixed(it, rewriter).is_some());
        let matrix_loop = contraction.matrix_loop().filter(|&axis| !contraction.dimension(axis, rewriter).is_scalable);
        let e = &mut Emitter::before(rewriter, whole);
        let chosen = match (strategy, matrix_loop) {
            (ContractionLowering::OuterProduct, Some(reduced)) => Some(contraction.by_outer_products(e, reduced)),
            (ContractionLowering::Dot, Some(reduced)) if can_unroll && contraction.mask.is_none() => {
                Some(contraction.by_dot_products(e, reduced))
            }
            (ContractionLowering::ParallelArithmetic, _) => contraction.by_arithmetic(e),
            _ => None,
        };
        let value = chosen.or_else(|| can_unroll.then(|| contraction.by_unrolling(e))?)?;
        rewriter.replace(whole, &[value])
    });
}

/// Drops the loop of the accumulator's first dimension, if that has size 1.
pub(super) fn drop_leading_unit(operation: ContractOperation, rewriter: &mut Rewriter) -> Matched {
    let mut contraction = Contraction::of(operation, rewriter)?;
    let [axis, _, ..] = contraction.axes[2][..] else { return None };
    require(
        contraction.dimension(axis, rewriter) == Dimension::UNIT && contraction.axes.iter().all(|it| it != &[axis]),
    )?;
    require(contraction.mask.is_none_or(|mask| axis == 0 || fixed(mask, rewriter).is_some()))?;
    let (whole, ty) = (with_mask(*operation, rewriter).0, contraction.values[2].ty(rewriter));
    let e = &mut Emitter::before(rewriter, whole);
    for operand in 0..2 {
        let mut loops = contraction.axes[operand].clone();
        loops.sort_by_key(|&it| it != axis);
        contraction.values[operand] = contraction.arranged(e, operand, &loops);
        contraction.axes[operand] = loops;
    }
    let narrow = contraction.at(e, axis, 0).emit(e);
    let value = broadcast(e, build::result(narrow, e), ty);
    rewriter.replace(whole, &[value])
}

/// Turns a sum over a product into a contraction, and folds the transpositions and broadcasts of its factors into it.
pub fn add_reduction_to_contraction_patterns(patterns: &mut PatternSet) {
    patterns.add(contract_sum).add(absorb_rearrangement);
}

fn contract_sum(reduction: MultiReductionOperation, rewriter: &mut Rewriter) -> Matched {
    let (source, reduced) = (reduction.source(rewriter), reduction.reduction_dims(rewriter));
    let product = source
        .defining_operation(rewriter)
        .filter(|it| it.is::<MulFOperation>(rewriter) || it.is::<MulIOperation>(rewriter))?;
    require(reduction.kind(rewriter) == CombiningKind::Add && !reduced.is_empty())?;
    let all: Vec<usize> = (0..build::shape(source, rewriter).len()).collect();
    let kept = all.iter().copied().filter(|&axis| !reduced.contains(&(axis as i64))).collect();
    let values = [product.operands(rewriter)[0], product.operands(rewriter)[1], reduction.acc(rewriter)];
    let (loop_count, e) = (all.len(), &mut Emitter::before(rewriter, reduction));
    let value = contract(e, values, [all.clone(), all, kept], loop_count, None);
    rewriter.replace(reduction, &[value])
}

fn absorb_rearrangement(operation: ContractOperation, rewriter: &mut Rewriter) -> Matched {
    let mut contraction = Contraction::of(operation, rewriter)?;
    let (operand, source, axes) = (0..2).find_map(|operand| {
        let (value, axes) = (contraction.values[operand], &contraction.axes[operand]);
        let producer = value.defining_operation(rewriter)?;
        let source = *producer.operands(rewriter).first()?;
        if let Some(transposition) = producer.cast::<vector::TransposeOperation>(rewriter) {
            return Some((operand, source, permuted(axes, &inverted(transposition.permutation(rewriter)))));
        }
        let shape = build::shape(source, rewriter);
        require(
            producer.is::<vector::BroadcastOperation>(rewriter)
                && !shape.is_empty()
                && build::shape(value, rewriter).ends_with(shape),
        )?;
        let (added, kept) = axes.split_at(axes.len() - shape.len());
        let is_still_known =
            |axis: &usize| contraction.axes[2].contains(axis) && contraction.axes[1 - operand].contains(axis);
        added.iter().all(is_still_known).then(|| (operand, source, kept.to_vec()))
    })?;
    contraction.axes[operand] = axes;
    let maps = build::map_list(rewriter, contraction.maps());
    operation.set_operand(rewriter, operand, source);
    operation.set_attribute(rewriter, "indexing_maps", maps);
    Some(())
}

/// Folds the widening of both factors into a contraction.
pub fn add_extension_folding_patterns(patterns: &mut PatternSet) {
    patterns.add(|operation: ContractOperation, rewriter: &mut Rewriter| {
        let narrow = |position: usize| {
            let producer = operation.operands(rewriter)[position].defining_operation(rewriter)?;
            matches!(producer.name(rewriter), "arith.extf" | "arith.extsi").then(|| producer.operands(rewriter)[0])
        };
        let (lhs, rhs) = (narrow(0)?, narrow(1)?);
        let is_result_type = build::element(operation.operands(rewriter)[0], rewriter)
            == build::element(operation.operands(rewriter)[2], rewriter);
        require(is_result_type && build::element(lhs, rewriter) == build::element(rhs, rewriter))?;
        operation.set_operand(rewriter, 0, lhs);
        operation.set_operand(rewriter, 1, rhs);
        Some(())
    });
}
