//! Factorizations and triangular solves: StableHLO's own, and the LAPACK routines that JAX calls.
//!
//! Each is emitted as loops, so it needs no library on any back end. A routine copies one matrix of the batch into scratch
//! memory, works on it there, and writes its results. Real and complex matrices share all code: see [`entry`].

mod band;
mod entry;
mod householder;
mod kernel;
pub(super) mod lapack;
mod matrix;
mod spectral;
mod triangular;

use entry::Entry;
use kernel::Kernel;
use marlstone_arith::IntegerPredicate;
use marlstone_bufferization::ToTensorOperation;
use marlstone_ir::{ComplexType, RankedTensorType, Result, Type, Value, ensure};
use marlstone_stablehlo::{CholeskyOperation, Transposition, TriangularSolveOperation, infer::part_of};
use marlstone_support::Mixed::{self, Static};
use triangular::System;

use super::scalars;
use crate::{Emitter, build::Element};

/// Matrices with no more rows and columns than this get scalar loops.
const SMALL_SIZE: i64 = 16;

/// Refuses sizes that are static and out of order, and checks dynamic ones when the program runs.
fn require(e: &mut Emitter, lhs: Mixed, relation: IntegerPredicate, rhs: Mixed, message: &str) -> Result<()> {
    if let (Static(lhs), Static(rhs)) = (lhs, rhs) {
        ensure!(lhs == rhs || lhs < rhs && relation == IntegerPredicate::SignedLessOrEqual, "{message}");
    } else {
        let [lhs, rhs] = [lhs, rhs].map(|size| e.value(size));
        let holds = e.compare(relation, lhs, rhs);
        e.assert(holds, message);
    }
    Ok(())
}

/// A tensor, as matrices along its last two dimensions.
struct Batch<'c> {
    sizes: Vec<Mixed>,
    rows: Mixed,
    columns: Mixed,
    element: Type<'c>,
}

impl<'c> Batch<'c> {
    fn of(e: &mut Emitter<'_, 'c>, tensor: Value) -> Result<Self> {
        let all = e.sizes(tensor);
        let [ref sizes @ .., rows, columns] = all[..] else {
            marlstone_ir::bail!("needs matrices, not {}", tensor.ty(e));
        };
        Ok(Self { sizes: sizes.to_vec(), rows, columns, element: e.element_of(tensor) })
    }

    fn of_squares(e: &mut Emitter<'_, 'c>, tensor: Value) -> Result<Self> {
        let batch = Self::of(e, tensor)?;
        require(e, batch.rows, IntegerPredicate::Equal, batch.columns, "needs square matrices")?;
        Ok(batch)
    }

    /// Checks that another operand has the same batch, and so many further dimensions.
    fn require_same(&self, e: &mut Emitter<'_, 'c>, other: Value, rank: usize) -> Result<()> {
        let message = "needs operands with the same batch";
        ensure!(e.rank_of(other) == self.sizes.len() + rank, "{message}");
        for (&own, other) in self.sizes.iter().zip(e.sizes(other)) {
            require(e, own, IntegerPredicate::Equal, other, message)?;
        }
        Ok(())
    }

    /// Memory for a result that has these sizes for each matrix.
    fn result(&self, e: &mut Emitter<'_, 'c>, sizes: &[Mixed], element: Type<'c>) -> Value {
        e.allocate(&[&self.sizes, sizes].concat(), element)
    }

    fn matrices(&self, e: &mut Emitter<'_, 'c>) -> Value {
        self.result(e, &[self.rows, self.columns], self.element)
    }

    /// Emits a routine for each matrix, and gives the results that it has filled as tensors.
    fn run(&self, e: &mut Emitter<'_, 'c>, results: &[Value], routine: impl Fn(Kernel)) -> Vec<Value> {
        let part: Element = scalars::element(part_of(self.element)).working();
        let is_complex = self.element.is::<ComplexType>();
        let is_small = [self.rows, self.columns].iter().all(|size| matches!(size, Static(..=SMALL_SIZE)));
        e.for_each_index(&self.sizes, &[], &mut |e, batch, _| {
            e.lend(|body| routine(Kernel { body, part, is_complex, is_small, batch }));
            Vec::new()
        });
        let as_tensor = |&memory: &Value| {
            let ty = RankedTensorType::new(memory.ty(e).shape().unwrap_or_default(), e.element_of(memory), None);
            let builder = ToTensorOperation::builder(e.location).buffer(memory).restrict(true).writable(true);
            builder.result(ty).build(e).result(e)
        };
        results.iter().map(as_tensor).collect()
    }
}

/// As in XLA, the other triangle is zeros, and a matrix that is not positive definite gives NaNs.
pub(super) fn cholesky(e: &mut Emitter, operation: CholeskyOperation) -> Result<Vec<Value>> {
    let a = operation.a(e);
    let is_lower = operation.lower(e);
    let batch = Batch::of_squares(e, a)?;
    let result = batch.matrices(e);
    Ok(batch.run(e, &[result], |k| {
        let (factor, info) = triangular::cholesky(k, a, is_lower);
        let one_or_nan = info.eq(0).select(1, k.real(f64::NAN));
        k.write_all(result, |i, j| {
            let is_inside = if is_lower { i.ge(j) } else { i.le(j) };
            Entry::select(is_inside, factor.get(i, j), k.real(0.0).into()) * one_or_nan
        });
    }))
}

pub(super) fn triangular_solve(e: &mut Emitter, operation: TriangularSolveOperation) -> Result<Vec<Value>> {
    let transposition = operation.transpose_a(e);
    ensure!(transposition != Transposition::Invalid, "needs a valid `transpose_a`");
    let system = System {
        is_on_left: operation.left_side(e),
        is_lower: operation.lower(e),
        has_unit_diagonal: operation.unit_diagonal(e),
        is_transposed: transposition != Transposition::None,
        is_conjugated: transposition == Transposition::Adjoint,
    };
    solve(e, system, operation.a(e), operation.b(e))
}

fn solve(e: &mut Emitter, system: System, a: Value, b: Value) -> Result<Vec<Value>> {
    let order = Batch::of_squares(e, a)?.rows;
    let batch = Batch::of(e, b)?;
    batch.require_same(e, a, 2)?;
    let equations = if system.is_on_left { batch.rows } else { batch.columns };
    require(e, order, IntegerPredicate::Equal, equations, "needs a right-hand side that fits its matrix")?;
    let solution = batch.matrices(e);
    Ok(batch.run(e, &[solution], |k| system.solve(k, a, b, solution)))
}
