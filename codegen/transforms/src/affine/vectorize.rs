//! `affine-super-vectorize`: a perfect nest of loops takes a vector of iterations at each step.
//!
//! Each loop of the nest becomes one dimension of the vectors. A value is *varying* if it may differ from lane to lane:
//! it is loaded at a subscript that has one of the nest's counters, or is computed from such a value. Varying values
//! become vectors. All others stay scalar, and are broadcast where they meet a vector.
//!
//! If the number of iterations may not be a multiple of the vector's size, a mask turns off the lanes past the end.

use hashbrown::HashSet;
use marlstone_affine::{self as affine, Access, Applied, ForOperation};
use marlstone_arith::{AtomicRmwKind, SelectOperation};
use marlstone_ir::definition::AttributeKind;
use marlstone_ir::kinds::{ArrayOf, Bool};
use marlstone_ir::pass::{Transform, TypedOption};
use marlstone_ir::{
    AffineExpr, AffineMap, AffineMapAttribute, Arena, InsertionPoint, Operation, Result, Traits, Type, Value,
    VectorType, ensure,
};
use marlstone_lowering::{Emitter, combiner_and_identity};
use marlstone_vector::{self as vector, CombiningKind};

use super::has_independent_iterations;
use super::reductions::{Reduction, reductions_of};
use crate::affine_bounds::{apply_folded, emit, runs_a_multiple_of, shifted};
use crate::build::{check, create, refuse};
use crate::loop_like::{all_of, perfect_nest};

/// `affine-super-vectorize`.
#[derive(Clone, Default)]
pub(super) struct Vectorize {
    sizes: Vec<i64>,
    fastest_varying: Vec<i64>,
    includes_reductions: bool,
}

impl Transform for Vectorize {
    const NAME: &str = "affine-super-vectorize";
    const SUMMARY: &str = "Rewrite nests of affine loops on vectors of a given shape";
    const ANCHOR: Option<&str> = Some("func.func");
    const IS_LOCAL: bool = true;
    const OPTIONS: &[TypedOption<Self>] = &[
        TypedOption::new("virtual-vector-size", "The shape of the vectors, with a size for each loop", |it| {
            &mut it.sizes
        }),
        TypedOption::new(
            "test-fastest-varying",
            "For each loop, the dimension of memory that it must run along, counted from the last",
            |it| &mut it.fastest_varying,
        ),
        TypedOption::new("vectorize-reductions", "Include loops with reductions", |it| &mut it.includes_reductions),
    ];

    fn run(&self, root: Operation, ir: &mut Arena) -> Result<()> {
        let rank = self.sizes.len();
        ensure!(self.sizes.iter().all(|&size| size > 0), "cannot be vectorized with a size that is not positive");
        ensure!(
            self.fastest_varying.is_empty() || self.fastest_varying.len() == rank,
            "needs test-fastest-varying to be as long as virtual-vector-size"
        );
        ensure!(!self.includes_reductions || rank == 1, "can have its reductions vectorized in one dimension only");
        for outermost in all_of::<ForOperation>(root, ir) {
            let nest = perfect_nest(outermost, ir);
            let Some(nest) = nest.get(..rank).filter(|nest| !nest.is_empty()) else { continue };
            match self.plan(nest, ir) {
                Ok(plan) => plan.apply(ir),
                Err(refusal) => outermost.remark(ir, refusal.message()),
            }
        }
        Ok(())
    }
}

/// A nest that is known to be vectorizable.
struct Plan<'a> {
    nest: &'a [ForOperation],
    sizes: &'a [i64],
    counters: Vec<Value>,
    /// Whether the last step of some loop may have lanes to spare.
    needs_masks: bool,
    reductions: Vec<Reduction>,
    varying: HashSet<Value>,
    /// What must change, in the order of the program.
    operations: Vec<Operation>,
}

/// The subscripts of a load or store, with the maps that made them folded in.
fn subscripts(access: Access, ir: &Arena) -> Applied {
    let mut subscripts = Applied::from(access.indices);
    subscripts.compose(ir);
    subscripts.canonicalize(ir);
    subscripts
}

/// For each counter, the subscript that grows with it by exactly one, if any has it. `None` if the lanes are not neighbours
/// along one dimension each.
fn axes_of(subscripts: &Applied, counters: &[Value]) -> Option<Vec<Option<usize>>> {
    let mut axes = Vec::new();
    for counter in counters {
        let Some(position) = subscripts.dimensions.iter().position(|dimension| dimension == counter) else {
            axes.push(None);
            continue;
        };
        let mut having = subscripts.results.iter().enumerate().filter(|(_, it)| it.uses_dimension(position));
        let (axis, subscript) = having.next()?;
        let rest = (subscript.clone() - AffineExpr::dimension(position)).simplify();
        if having.next().is_some() || rest.uses_dimension(position) || axes.contains(&Some(axis)) {
            return None;
        }
        axes.push(Some(axis));
    }
    Some(axes)
}

impl Vectorize {
    fn plan<'a>(&'a self, nest: &'a [ForOperation], ir: &Arena) -> Result<Plan<'a>> {
        let (outermost, innermost) = (nest[0], nest[nest.len() - 1]);
        let counters: Vec<Value> = nest.iter().map(|it| it.induction_variable(ir)).collect();
        let may_carry = |it: &ForOperation| self.includes_reductions || it.inits(ir).is_empty();
        let Some(reductions) = reductions_of(outermost, ir).filter(|_| nest.iter().all(may_carry)) else {
            return refuse(outermost, ir, "carries a value, and only vectorize-reductions allows a reduction");
        };
        check(nest.iter().all(|it| it.step(ir) == 1), outermost, ir, "has a step other than 1")?;
        let needs_masks = !nest.iter().zip(&self.sizes).all(|(&it, &size)| runs_a_multiple_of(size, it, ir));
        let varying = outermost.carried_values(ir).iter().copied().collect();
        let mut plan =
            Plan { nest, sizes: &self.sizes, counters, needs_masks, reductions, varying, operations: Vec::new() };

        // These differ from lane to lane too, but may only be subscripts.
        let mut indices: HashSet<Value> = plan.counters.iter().copied().collect();
        for operation in outermost.walk(ir).skip(1) {
            let uses_index = operation.operands(ir).iter().any(|operand| indices.contains(operand));
            if operation.is::<affine::ApplyOperation>(ir) && uses_index {
                indices.extend(operation.results(ir));
            } else if operation.is::<affine::LoadOperation>(ir) || operation.is::<affine::StoreOperation>(ir) {
                let stores_index = indices.contains(&operation.operands(ir)[0]);
                check(!stores_index, outermost, ir, "uses a counter as data")?;
                self.plan_access(&mut plan, operation, ir)?;
            } else {
                check(!uses_index, outermost, ir, "uses a counter as data, or in the bound of a loop")?;
                if innermost.contains(ir, operation) && operation != *innermost {
                    plan.add_computation(operation, ir)?;
                }
            }
        }
        check(!plan.operations.is_empty(), outermost, ir, "has nothing to compute on vectors")?;
        let is_parallel = nest.iter().all(|&it| has_independent_iterations(it, ir));
        check(is_parallel, outermost, ir, "has iterations that may depend on each other")?;
        Ok(plan)
    }

    fn plan_access(&self, plan: &mut Plan, operation: Operation, ir: &Arena) -> Result<()> {
        let outermost = plan.nest[0];
        let access = Access::of(operation, ir).expect("it is a load or a store");
        let Some(axes) = axes_of(&subscripts(access, ir), &plan.counters) else {
            return refuse(outermost, ir, "accesses memory with a stride other than 1");
        };
        let is_store = operation.results(ir).is_empty();
        check(!is_store || axes.iter().all(Option::is_some), outermost, ir, "stores several lanes to one element")?;
        if axes.iter().all(Option::is_none) {
            return Ok(());
        }
        let ty = access.memref.ty(ir);
        check(is_lane(ty.element_type_or_self()), outermost, ir, "accesses elements that no vector can hold")?;
        let last = ty.shape().unwrap_or_default().len() as i64 - 1;
        let is_as_asked = |(axis, &wanted): (&Option<usize>, &i64)| {
            wanted < 0 || axis.is_none_or(|axis| last - axis as i64 == wanted)
        };
        let fits_pattern = axes.iter().zip(&self.fastest_varying).all(is_as_asked);
        check(fits_pattern, outermost, ir, "runs along another dimension than test-fastest-varying names")?;
        plan.varying.extend(operation.results(ir));
        plan.operations.push(operation);
        Ok(())
    }
}

fn is_lane(ty: Type) -> bool {
    ty.is_integer_or_float() || ty.is_index()
}

impl Plan<'_> {
    fn add_computation(&mut self, operation: Operation, ir: &Arena) -> Result<()> {
        let outermost = self.nest[0];
        let has_lanes = operation.operand_types(ir).chain(operation.result_types(ir)).all(is_lane);
        let is_varying = operation.operands(ir).iter().any(|operand| self.varying.contains(operand));
        if let Some(inner) = operation.cast::<ForOperation>(ir) {
            check(has_lanes, outermost, ir, "has a loop that carries what no vector can hold")?;
            self.varying.extend(inner.carried_values(ir));
        } else if operation.is::<affine::YieldOperation>(ir) {
            if operation.operands(ir).is_empty() {
                return Ok(());
            }
        } else if !operation.regions(ir).is_empty() || !operation.is_effect_free(ir) {
            return refuse(outermost, ir, format_args!("has a '{}', which cannot run on lanes", operation.name(ir)));
        } else if is_varying {
            let is_elementwise = has_lanes && operation.has(ir, Traits::Elementwise);
            check(is_elementwise, outermost, ir, "has an operation that does not take vectors")?;
            let is_harmless = !self.needs_masks || operation.is_speculatable(ir);
            check(is_harmless, outermost, ir, "may divide by zero in the lanes past its end")?;
        } else {
            return Ok(());
        }
        if !operation.results(ir).is_empty() || operation.has(ir, Traits::Terminator) {
            self.varying.extend(operation.results(ir));
            self.operations.push(operation);
        }
        Ok(())
    }

    fn apply(&self, ir: &mut Arena) {
        let remaining = if self.needs_masks { self.remaining_iterations(ir) } else { Vec::new() };
        let identities = self.carry_partial_results(ir);
        for &operation in &self.operations {
            let e = &mut Emitter::before(ir, operation);
            if Access::of(operation, e).is_some() {
                self.transfer(e, operation, &remaining);
                continue;
            }
            let bound_count = operation.cast::<ForOperation>(e).map(|it| it.operands(e).len() - it.inits(e).len());
            for index in bound_count.unwrap_or(0)..operation.operands(e).len() {
                let mut operand = self.widened(e, operation.operands(e)[index]);
                let reduction = self.reductions.iter().position(|it| it.combiner == operation);
                if let Some(position) = reduction.filter(|_| self.needs_masks)
                    && operand != self.nest[0].carried_values(e)[position]
                {
                    let mask = self.mask(e, &[0], &remaining);
                    operand = e.apply::<SelectOperation>(&[mask, operand, identities[position]]);
                }
                operation.set_operand(e, index, operand);
            }
            let carried = operation.cast::<ForOperation>(e).map_or(&[][..], |inner| inner.carried_values(e));
            for value in [operation.results(e), carried].concat() {
                let ty = self.vector_of(value.ty(e));
                value.set_type(e, ty);
            }
        }
        for (r#loop, &size) in self.nest.iter().zip(self.sizes) {
            r#loop.set_step(ir, size);
        }
    }

    fn vector_of<'c>(&self, lane: Type<'c>) -> Type<'c> {
        VectorType::new(self.sizes, lane).into()
    }

    fn widened(&self, e: &mut Emitter, value: Value) -> Value {
        let ty = value.ty(e);
        if ty.is_vector() { value } else { e.yielding::<vector::BroadcastOperation>(&[value], self.vector_of(ty)) }
    }

    /// How many iterations each loop has left, the current one included.
    fn remaining_iterations(&self, ir: &mut Arena) -> Vec<Value> {
        let innermost = self.nest[self.nest.len() - 1];
        let first = innermost.body(ir).first_operation(ir).expect("a body has a terminator");
        let e = &mut Emitter::before(ir, first);
        let remaining = |(r#loop, &counter): (&ForOperation, &Value)| {
            let mut bound = Applied::from(r#loop.upper_bound(e));
            let counter = bound.absorb(&shifted(counter, 0)).remove(0);
            bound.results.iter_mut().for_each(|end| *end = end.clone() - counter.clone());
            emit::<affine::MinOperation>(e, &bound)
        };
        self.nest.iter().zip(&self.counters).map(remaining).collect()
    }

    /// The mask of some of the loops, in the given order.
    fn mask(&self, e: &mut Emitter, loops: &[usize], remaining: &[Value]) -> Value {
        let shape: Vec<i64> = loops.iter().map(|&it| self.sizes[it]).collect();
        let lengths: Vec<Value> = loops.iter().map(|&it| remaining[it]).collect();
        let ty = VectorType::new(&shape, Type::i1(e.context()));
        e.yielding::<vector::CreateMaskOperation>(&lengths, ty)
    }

    /// Has each lane reduce its own terms from the identity, and combines the lanes after the loop. Gives the identities.
    fn carry_partial_results(&self, ir: &mut Arena) -> Vec<Value> {
        let r#loop = self.nest[0];
        let mut identities = Vec::new();
        for (position, reduction) in self.reductions.iter().enumerate() {
            let (initial, result) = (r#loop.inits(ir)[position], r#loop.results(ir)[position]);
            let (lane, location) = (initial.ty(ir), r#loop.location(ir));
            let e = &mut Emitter::before(ir, r#loop);
            let (_, identity) = combiner_and_identity(e, reduction.kind, lane);
            identities.push(self.widened(e, identity));
            for value in [result, r#loop.carried_values(ir)[position]] {
                value.set_type(ir, self.vector_of(lane));
            }
            let e = &mut Emitter::new(ir, InsertionPoint::After(*r#loop), location);
            let total = vector::ReductionOperation::builder(location).kind(combining_kind(reduction.kind));
            let total = total.vector(result).acc(initial).build(e);
            result.replace_uses_if(ir, total.dest(ir), |operand, _| operand.operation != *total);
        }
        r#loop.set_inits(ir, &identities);
        identities
    }

    /// Replaces a load or a store.
    fn transfer(&self, e: &mut Emitter, operation: Operation, remaining: &[Value]) {
        let access = Access::of(operation, e).expect("it is a load or a store");
        let (memref, subscripts) = (access.memref, subscripts(access, e));
        let axes = axes_of(&subscripts, &self.counters).expect("the plan has checked them");
        let index = |subscript: &AffineExpr| {
            let index = apply_folded(e, Applied { results: vec![subscript.clone()], ..subscripts.clone() });
            e.value(index)
        };
        let indices: Vec<Value> = subscripts.results.iter().map(index).collect();
        // A transfer's mask has the order of the memref, and nothing for a broadcast.
        let mut masked_loops: Vec<usize> = (0..axes.len()).filter(|&it| axes[it].is_some()).collect();
        masked_loops.sort_by_key(|&it| axes[it]);
        let mask = self.needs_masks.then(|| self.mask(e, &masked_loops, remaining));
        let results = axes.iter().map(|axis| axis.map_or(AffineExpr::from(0), AffineExpr::dimension));
        let map = AffineMapAttribute::new(e.context(), AffineMap::new(indices.len(), 0, results));
        let in_bounds = axes.iter().map(|axis| !self.needs_masks || axis.is_none()).collect();
        let attributes =
            [("permutation_map", map.into()), ("in_bounds", ArrayOf::<Bool>::encode(e.context(), in_bounds))];
        let new = if operation.results(e).is_empty() {
            let stored = self.widened(e, operation.operands(e)[0]);
            let fields: [&[Value]; 4] = [&[stored], &[memref], &indices, mask.as_slice()];
            create(e, vector::TransferWriteOperation::definition(), &fields, &[], &attributes)
        } else {
            let lane = e.element_of(memref);
            let padding = e.yielding::<marlstone_ub::PoisonOperation>(&[], lane);
            let fields: [&[Value]; 4] = [&[memref], &indices, &[padding], mask.as_slice()];
            create(e, vector::TransferReadOperation::definition(), &fields, &[self.vector_of(lane)], &attributes)
        };
        let results = new.results(e).to_vec();
        operation.replace_with(e, &results);
    }
}

fn combining_kind(kind: AtomicRmwKind) -> CombiningKind {
    match kind {
        AtomicRmwKind::AddF | AtomicRmwKind::AddI => CombiningKind::Add,
        AtomicRmwKind::MulF | AtomicRmwKind::MulI => CombiningKind::Mul,
        AtomicRmwKind::AndI => CombiningKind::And,
        AtomicRmwKind::OrI => CombiningKind::Or,
        AtomicRmwKind::XOrI => CombiningKind::Xor,
        AtomicRmwKind::MinimumF => CombiningKind::MinimumF,
        AtomicRmwKind::MaximumF => CombiningKind::MaximumF,
        AtomicRmwKind::MinNumF => CombiningKind::MinNumF,
        AtomicRmwKind::MaxNumF => CombiningKind::MaxNumF,
        AtomicRmwKind::MinS => CombiningKind::MinSI,
        AtomicRmwKind::MaxS => CombiningKind::MaxSI,
        AtomicRmwKind::MinU => CombiningKind::MinUI,
        AtomicRmwKind::MaxU => CombiningKind::MaxUI,
        _ => unreachable!("no reduction is of another kind"),
    }
}
