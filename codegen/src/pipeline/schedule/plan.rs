//! Chooses the order of a nest's loops, and which of them runs on vectors.

use marlstone_ir::{Arena, Operation, Traits, Type};
use marlstone_linalg::{IndexOperation, IteratorType};

use super::{
    nest::{Motion, Nest},
    reduction::Combiner,
};

/// The lanes of the shortest vector: one register of f32.
pub(super) const REGISTER_LANES: i64 = 4;

pub(super) struct Plan {
    /// The loops whose iterations write to different elements.
    pub(super) parallel: Vec<usize>,
    /// The loops whose iterations all update the same elements.
    pub(super) reduced: Vec<usize>,
    /// If the nest is neither of those throughout, it runs as written.
    pub(super) is_regular: bool,
    /// One for each output, if all have one.
    pub(super) combiners: Option<Vec<Combiner>>,
    pub(super) vector_axis: Option<usize>,
    /// The lanes of the main vector loop. Several registers unroll it, and keep several accumulators.
    pub(super) lanes: i64,
    /// A parallel loop along which an input is adjacent in memory, though it is scattered along the vector loop.
    pub(super) transposed_axis: Option<usize>,
}

impl Plan {
    pub(super) fn new(nest: &Nest, ir: &Arena) -> Self {
        let (axes, outputs) = (0..nest.sizes.len(), nest.outputs());
        let is_written_along =
            |axis| outputs.iter().all(|it| it.map.results().iter().any(|index| index.as_dimension() == Some(axis)));
        let parallel: Vec<usize> = axes
            .clone()
            .filter(|&axis| nest.iterators[axis] == IteratorType::Parallel && is_written_along(axis))
            .collect();
        let reduced: Vec<usize> =
            axes.clone().filter(|&axis| outputs.iter().all(|it| it.motion(axis) == Motion::Still)).collect();
        let only_reads = |operation: Operation| {
            operation.all_effects(ir, |_, (kind, _)| kind == marlstone_ir::interfaces::EffectKind::Read)
        };
        let is_regular = !outputs.is_empty()
            && parallel.len() + reduced.len() == axes.len()
            && nest.body.operations(ir).all(only_reads);
        let combiners = (0..outputs.len()).map(|output| Combiner::of(nest, output, ir)).collect();
        let mut plan =
            Self { parallel, reduced, is_regular, combiners, vector_axis: None, lanes: 1, transposed_axis: None };
        if is_regular && is_vectorisable(nest, ir) {
            plan.vector_axis = axes.filter_map(|axis| Some((plan.merit(nest, axis)?, axis))).max().map(|it| it.1);
            let weight = |operation: Operation| if operation.definition(ir).dialect_name() == "math" { 16 } else { 1 };
            let weight = nest.body.operations(ir).map(weight).sum::<usize>() + nest.operands.len();
            plan.lanes = REGISTER_LANES * if weight < 16 { 4 } else { 2 };
            plan.transposed_axis = plan.vector_axis.and_then(|axis| plan.transposed_axis(nest, axis));
        }
        // Outputs are written in the order of their memory.
        let depth = |&axis: &usize| {
            outputs.first().and_then(|it| it.map.results().iter().position(|index| index.uses_dimension(axis)))
        };
        plan.parallel.sort_by_key(depth);
        plan
    }

    /// How well a loop suits vectors; `None` if it cannot run on them.
    fn merit(&self, nest: &Nest, axis: usize) -> Option<(i64, bool)> {
        let is_parallel = self.parallel.contains(&axis);
        let is_possible = match is_parallel {
            true => nest.outputs().iter().all(|output| output.motion(axis) == Motion::Adjacent),
            false => self.combiners.is_some(),
        };
        let inputs = nest.operands[..nest.input_count].iter().filter(|input| input.is_read);
        let scattered = inputs.filter(|input| input.motion(axis) == Motion::Scattered).count() as i64;
        let is_long = nest
            .static_size(axis)
            .is_none_or(|size| size >= if is_parallel { REGISTER_LANES } else { 2 * REGISTER_LANES });
        (is_possible && is_long).then_some((-scattered, is_parallel))
    }

    fn transposed_axis(&self, nest: &Nest, vector_axis: usize) -> Option<usize> {
        let scattered = || nest.operands.iter().filter(|it| it.is_read && it.motion(vector_axis) == Motion::Scattered);
        let is_crossing =
            |&axis: &usize| axis != vector_axis && scattered().any(|operand| operand.motion(axis) == Motion::Adjacent);
        self.parallel.iter().copied().find(is_crossing).filter(|_| self.reduced.is_empty())
    }
}

fn is_vectorisable(nest: &Nest, ir: &Arena) -> bool {
    let is_number = |ty: Type| ty.is_signless_integer() || ty.is_float() || ty.is_index();
    let has_vector_form = |operation: Operation| {
        let is_known = operation.has(ir, Traits::Elementwise)
            || operation.has(ir, Traits::ConstantLike)
            || operation.is::<IndexOperation>(ir);
        operation.has(ir, Traits::Terminator)
            || is_known && operation.operand_types(ir).chain(operation.result_types(ir)).all(is_number)
    };
    nest.body.argument_types(ir).all(is_number) && nest.body.operations(ir).all(has_vector_form)
}
