//! One long reduction as several that can run side by side.

use marlstone_arith as arith;
use marlstone_ir::{AffineMap, Arena, MemRefType, Operation, Result, StridedLayoutAttribute, Value, bail, ensure};
use marlstone_linalg::IteratorType;
use marlstone_memref::{AllocaOperation, SubViewOperation};
use marlstone_support::{
    Mixed, Structured,
    editing::{dynamics, statics},
};

use super::{
    Combiner, Cut, lower_to_loops,
    nest::Nest,
    tile::{Tiler, slice_type},
};
use crate::{Emitter, SliceSpec};

/// Cuts a reduced loop of an operation on memrefs into at most `most_parts`, each a multiple of `grain` iterations. An
/// `scf.parallel` reduces each part into memory of its own, and a loop then combines those in order. So the result
/// depends on these two numbers, but not on the threads that run it.
///
/// It gives the operation that reduces one part.
pub fn split_reduction(
    operation: Structured,
    axis: usize,
    most_parts: i64,
    grain: i64,
    ir: &mut Arena,
) -> Result<Operation> {
    let nest = Nest::new(operation, ir)?;
    nest.require_regular(ir)?;
    ensure!(nest.loops.get(axis).is_some_and(|it| it.is_reduced), "loop {axis} is no reduction");
    let Some(combiners) = Combiner::of_all(operation, ir) else {
        bail!("its body does not fold each output by one associative operation")
    };
    let Some(round) = most_parts.checked_mul(grain).filter(|_| most_parts > 0 && grain > 0) else {
        bail!("it cannot have {most_parts} parts of {grain} iterations")
    };
    Tiler::loops(*operation, &[Cut { axis, size: Mixed::Static(i64::MAX) }], ir)?;

    let emitter = &mut Emitter::before(ir, operation);
    let source = nest.loops[axis].tiling;
    let length = super::nest::size_of(emitter, source.operand, source.dimension);
    let grains = emitter.combine::<arith::CeilDivUIOperation>(length, Mixed::Static(round), |length, round| {
        Some(length.cast_unsigned().div_ceil(round.cast_unsigned()).cast_signed())
    });
    let grains =
        emitter.combine::<arith::MaxSIOperation>(grains, Mixed::Static(1), |grains, one| Some(grains.max(one)));
    let part_length = emitter.multiply(grains, Mixed::Static(grain));

    let outputs = operation.outputs(emitter).to_vec();
    let mut partials = Vec::new();
    for (&output, &combiner) in outputs.iter().zip(&combiners) {
        partials.push(Partials::new(emitter, output, combiner, most_parts)?);
    }
    let cuts = [Cut { axis, size: part_length }];
    let tiler = Tiler::new(*operation, &cuts, emitter)?;
    let part = tiler.parallel_loop(emitter, |emitter, offsets| {
        let number =
            emitter.combine::<arith::DivUIOperation>(Mixed::Dynamic(offsets[0]), part_length, i64::checked_div);
        partials.iter().map(|partials| partials.part(emitter, number)).collect()
    });
    for partials in &partials {
        partials.combine(emitter)?;
    }
    operation.erase(ir);
    Ok(part)
}

/// The partial results for one output, in a memref with one more dimension in front.
struct Partials {
    memref: Value,
    output: Value,
    output_sizes: Vec<Mixed>,
    combiner: Combiner,
}

impl Partials {
    fn new(emitter: &mut Emitter, output: Value, combiner: Combiner, count: i64) -> Result<Self> {
        let output_sizes = emitter.sizes(output);
        let sizes = [&[Mixed::Static(count)], &output_sizes[..]].concat();
        let ty = MemRefType::new(&statics(&sizes), output.ty(emitter).element_type_or_self(), None, None);
        let dynamic_sizes = dynamics(&sizes);
        let allocation = AllocaOperation::builder(emitter.location).dynamic_sizes(&dynamic_sizes).memref(ty);
        let partials = Self { memref: allocation.build(emitter).memref(emitter), output, output_sizes, combiner };

        let [of_partials, of_output] = partials.maps();
        let iterators = vec![IteratorType::Parallel; sizes.len()];
        let start =
            emitter.generic([&[output], &[partials.memref]], vec![of_output, of_partials], iterators, |e, elements| {
                vec![combiner.start(e, elements[0])]
            });
        lower_to_loops(Structured(start), emitter)?;
        Ok(partials)
    }

    /// From the part's number and an output's indices, to the indices of a partial result and of the output.
    fn maps(&self) -> [AffineMap; 2] {
        let rank = self.output_sizes.len() + 1;
        [AffineMap::identity(rank), AffineMap::projection(rank, 1..rank)]
    }

    /// The view of one part, which has the output's shape.
    fn part(&self, emitter: &mut Emitter, number: Mixed) -> Value {
        let mut offsets = vec![Mixed::Static(0); self.output_sizes.len() + 1];
        offsets[0] = number;
        let slice = SliceSpec::contiguous(offsets, [&[Mixed::Static(1)], &self.output_sizes[..]].concat());
        let full = slice_type(self.memref.ty(emitter).cast().expect("it was allocated as a memref"), &slice);
        let (strides, offset) = full.strides_and_offset().expect("a subview is strided");
        let layout = StridedLayoutAttribute::new(emitter.context(), offset, &strides[1..]);
        let ty = MemRefType::new(&full.shape()[1..], full.element_type(), Some(layout.into()), None);
        emitter.sliced(SubViewOperation::definition(), &[self.memref], &slice, *ty)
    }

    fn combine(&self, emitter: &mut Emitter) -> Result<()> {
        let mut iterators = vec![IteratorType::Parallel; self.output_sizes.len() + 1];
        iterators[0] = IteratorType::Reduction;
        let total = emitter.generic([&[self.memref], &[self.output]], self.maps().into(), iterators, |e, elements| {
            vec![self.combiner.combine(e, elements[1], elements[0])]
        });
        lower_to_loops(Structured(total), emitter)
    }
}
