//! Reductions that compute their own first value, and what becomes of their last.
//!
//! Both are spelled in an ordinary `linalg.generic`, which so means the same to any tool:
//!
//! ```mlir
//! ^bb0(%a: f32, %b: f32, %bias: f32, %old: f32, %unused: f32):
//!   %depth = linalg.index 2 : index
//!   %is_first = arith.cmpi eq, %depth, %c0 : index
//!   %partial = arith.select %is_first, %bias, %old : f32   // the start
//!   %term = arith.mulf %a, %b : f32                        // the step
//!   %sum = arith.addf %partial, %term : f32
//!   %result = arith.maximumf %sum, %zero : f32             // the finish
//!   linalg.yield %sum, %result : f32, f32
//! ```
//!
//! Every iteration overwrites the second output, and the last has the whole sum. So the finish need run only then, and if
//! nothing reads the first output, the sums need no memory.

use marlstone_arith::{self as arith, IntegerPredicate};
use marlstone_ir::{AffineMap, Arena, Operation, Traits, Type, Value};
use marlstone_linalg::{IndexOperation, IteratorType};
use marlstone_math::FmaOperation;
use marlstone_memref::{AllocOperation, AllocaOperation, DeallocOperation, LoadOperation};
use marlstone_support::{Structured, constant_integer};

use crate::{
    Emitter,
    loops::{BodySlice, Combiner},
};

/// A structured operation, on tensors or memrefs, that folds into its first output by an associative operation.
pub(crate) struct Reduction {
    pub(crate) operation: Structured,
    pub(crate) maps: Vec<AffineMap>,
    /// The length of each loop, if a type tells it.
    pub(crate) sizes: Vec<Option<i64>>,
    pub(crate) depth: Vec<usize>,
    /// Without one, the sums start from the first output.
    pub(crate) start: Option<BodySlice>,
    /// The sum so far, as the step takes it.
    pub(crate) partial: Value,
    pub(crate) step: BodySlice,
    /// From the step's result to the second output.
    pub(crate) finish: Option<BodySlice>,
}

impl Reduction {
    pub(crate) fn of(operation: Structured, ir: &Arena) -> Option<Self> {
        Self::recognize(operation, ir, |_| false)
    }

    /// Likewise, where the body may load from memrefs too.
    pub(crate) fn with_loads(operation: Structured, ir: &Arena) -> Option<Self> {
        Self::recognize(operation, ir, |nested| nested.is::<LoadOperation>(ir))
    }

    fn recognize(operation: Structured, ir: &Arena, is_allowed: impl Fn(Operation) -> bool) -> Option<Self> {
        let iterators = operation.iterator_types(ir);
        let depth: Vec<usize> =
            (0..iterators.len()).filter(|&axis| iterators[axis] != IteratorType::Parallel).collect();
        let (&sum, later_results) = operation.yielded_values(ir).split_first()?;
        if depth.is_empty() || later_results.len() > 1 || !Self::is_plain_but_for(operation, ir, is_allowed) {
            return None;
        }
        let maps = operation.indexing_maps(ir);
        let accumulator = operation.inputs(ir).len();
        let writes_each_once = |map: &AffineMap| {
            let is_parallel = (0..iterators.len()).map(|axis| !depth.contains(&axis));
            map.is_projected_permutation_with_zeros() && map.used_dimensions().into_iter().eq(is_parallel)
        };
        if !maps[accumulator..].iter().all(writes_each_once) {
            return None;
        }

        let old = operation.body(ir).arguments(ir)[accumulator];
        let choice = first_iteration_choice(operation, old, &depth, ir);
        let partial = choice.map_or(old, |choice| choice.result(ir));
        Combiner::between(partial, sum, ir)?;
        let reduction = Self {
            operation,
            sizes: operation.static_loop_ranges(ir).into_iter().map(|size| (size >= 0).then_some(size)).collect(),
            start: choice.map(|choice| BodySlice::new(operation, choice.true_value(ir), &[], ir)),
            partial,
            step: BodySlice::new(operation, sum, &[partial], ir),
            finish: later_results.first().map(|&result| BodySlice::new(operation, result, &[sum], ir)),
            maps,
            depth,
        };
        let mut ends = reduction.start.iter().chain(&reduction.finish);
        let is_valid = ends.all(|end| reduction.has_static_depth() && reduction.is_outside_depth(end, ir))
            && reduction.step.operands.iter().all(|&position| position < accumulator)
            && !reduction.sizes.contains(&Some(0));
        is_valid.then_some(reduction)
    }

    /// Whether all that a body does can run on vectors, and for lanes whose results are dropped.
    pub(crate) fn has_plain_body(operation: Structured, ir: &Arena) -> bool {
        Self::is_plain_but_for(operation, ir, |_| false)
    }

    fn is_plain_but_for(operation: Structured, ir: &Arena, is_allowed: impl Fn(Operation) -> bool) -> bool {
        let is_number = |ty: Type| ty.is_signless_integer() || ty.is_float() || ty.is_index();
        let body = operation.body(ir);
        body.argument_types(ir).all(is_number)
            && body.operations(ir).filter(|&nested| !nested.has(ir, Traits::Terminator) && !is_allowed(nested)).all(
                |nested| {
                    let has_vector_form = nested.has(ir, Traits::Elementwise) || nested.has(ir, Traits::ConstantLike);
                    (has_vector_form && crate::loops::cannot_fail(nested, ir) || nested.is::<IndexOperation>(ir))
                        && nested.operand_types(ir).chain(nested.result_types(ir)).all(is_number)
                },
            )
    }

    /// The allocation of the sums on memrefs, if they need none: nothing else uses it, and the body neither starts from it
    /// nor leaves its results there.
    pub(crate) fn scratch(&self, ir: &Arena) -> Option<Operation> {
        let sums = self.operation.outputs(ir)[0];
        let is_allocation = |it: &Operation| it.is::<AllocOperation>(ir) || it.is::<AllocaOperation>(ir);
        let is_needless = self.start.is_some()
            && self.finish.is_some()
            && sums.users(ir).filter(|user| !user.is::<DeallocOperation>(ir)).count() == 1;
        sums.defining_operation(ir).filter(is_allocation).filter(|_| is_needless)
    }

    /// Then it has a first and a last iteration.
    pub(crate) fn has_static_depth(&self) -> bool {
        self.depth.iter().all(|&axis| self.sizes[axis].is_some())
    }

    fn is_outside_depth(&self, end: &BodySlice, ir: &Arena) -> bool {
        let is_still = |&position: &usize| {
            position < self.accumulator(ir)
                && self.maps[position].is_projected_permutation_with_zeros()
                && !self.depth.iter().any(|&axis| self.uses(position, axis))
        };
        end.operands.iter().all(is_still) && end.counters.iter().all(|it| !self.depth.contains(&(it.dim(ir) as usize)))
    }

    /// The position of the operand that has the sums.
    pub(crate) fn accumulator(&self, ir: &Arena) -> usize {
        self.operation.inputs(ir).len()
    }

    /// The map of the operand that has the results.
    pub(crate) fn result_map(&self) -> &AffineMap {
        &self.maps[self.maps.len() - 1]
    }

    pub(crate) fn uses(&self, operand: usize, axis: usize) -> bool {
        self.maps[operand].results().iter().any(|index| index.uses_dimension(axis))
    }

    /// The parallel loops, in the order of the results' memory.
    pub(crate) fn parallel_axes(&self) -> Vec<usize> {
        self.result_map().results().iter().filter_map(|index| index.as_dimension()).collect()
    }

    /// The step, if it adds a product of floats.
    pub(super) fn multiply_add(&self, ir: &Arena) -> Option<MultiplyAdd> {
        let sum = self.step.result.defining_operation(ir)?;
        let (term, is_subtracted) = match *sum.operands(ir) {
            [x, y, addend] if sum.is::<FmaOperation>(ir) && addend == self.partial => {
                return Some(MultiplyAdd { factors: [x, y], is_subtracted: false });
            }
            [addend, term] | [term, addend] if sum.is::<arith::AddFOperation>(ir) && addend == self.partial => {
                (term, false)
            }
            [addend, term] if sum.is::<arith::SubFOperation>(ir) && addend == self.partial => (term, true),
            _ => return None,
        };
        let product = term.defined_by::<arith::MulFOperation>(ir)?;
        Some(MultiplyAdd { factors: [product.lhs(ir), product.rhs(ir)], is_subtracted })
    }

    /// Emits, in the body of a reduction, the sum so far: `first` in the first iteration and `old` after.
    pub(crate) fn emit_start(emitter: &mut Emitter, depth: &[usize], first: Value, old: Value) -> Value {
        let counters: Vec<Value> = depth.iter().map(|&axis| emitter.loop_index(axis)).collect();
        let union =
            counters.into_iter().reduce(|union, counter| emitter.apply::<arith::OrIOperation>(&[union, counter]));
        let zero = emitter.index(0);
        let is_first = emitter.compare(IntegerPredicate::Equal, union.expect("a reduction has a depth"), zero);
        emitter.select(is_first, first, old)
    }
}

pub(super) struct MultiplyAdd {
    pub(super) factors: [Value; 2],
    pub(super) is_subtracted: bool,
}

/// What [`Reduction::emit_start`] emits.
fn first_iteration_choice(
    owner: Structured,
    old: Value,
    depth: &[usize],
    ir: &Arena,
) -> Option<arith::SelectOperation> {
    let choice = old.single_use(ir)?.operation.cast::<arith::SelectOperation>(ir)?;
    let test = choice.condition(ir).defined_by::<arith::CmpIOperation>(ir)?;
    if choice.false_value(ir) != old
        || test.predicate(ir) != IntegerPredicate::Equal
        || constant_integer(test.rhs(ir), ir) != Some(0)
    {
        return None;
    }
    let axis_of = |value: Value| {
        let counter = value.defined_by::<IndexOperation>(ir)?;
        (counter.parent_operation(ir) == Some(*owner)).then(|| counter.dim(ir) as usize)
    };
    let mut axes = Vec::new();
    let mut rest = test.lhs(ir);
    while let Some(union) = rest.defined_by::<arith::OrIOperation>(ir) {
        axes.push(axis_of(union.rhs(ir))?);
        rest = union.lhs(ir);
    }
    axes.push(axis_of(rest)?);
    axes.sort_unstable();
    (axes == depth).then_some(choice)
}
