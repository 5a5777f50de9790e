//! The same structured operation on reshaped operands: with some loops split, or some merged.
//!
//! Loops of size 1 take no part in the operands' reshapes. So an operand that is broadcast along one stays as it is, and
//! a reshape that only adds or drops such dimensions disappears.

use marlstone_arith as arith;
use marlstone_ir::{AffineExpr, AffineMap, Arena, DYNAMIC, Mapping, Value};
use marlstone_linalg::{IndexOperation, IteratorType};
use marlstone_support::{Mixed, Structured, indexed_shape};

use crate::{
    Emitter,
    reassociation::{Groups, collapse, expand, groups_of, merged_size},
    size_sources::{SizeTracer, whole_size},
    tensor::nest::{Access, accesses, body_operations, emit_generic, inline_body, is_well_formed},
};

fn static_size(size: Mixed) -> i64 {
    if let Mixed::Static(size) = size { size } else { DYNAMIC }
}

/// A way to split loops.
pub(super) struct Split {
    /// For each old loop, the new loops that it becomes, with their sizes. That of a loop that stays whole is not used.
    parts: Vec<Vec<(usize, Mixed)>>,
    loop_count: usize,
}

impl Split {
    /// Splits the loops that index the dimensions of one operand, as `groups` expands that operand to `sizes`.
    pub(super) fn new(
        structured: Structured,
        operand: usize,
        groups: &Groups,
        sizes: &[Mixed],
        ir: &Arena,
    ) -> Option<Self> {
        let all = accesses(structured, ir);
        let map = &all[operand].map;
        let mut factors = vec![vec![Mixed::Static(DYNAMIC)]; map.dimension_count()];
        for (index, group) in map.results().iter().zip(groups) {
            factors[index.as_dimension()?] = group.iter().map(|&dimension| sizes[dimension as usize]).collect();
        }
        let mut numbers = 0..;
        let parts: Vec<Vec<_>> = factors
            .iter()
            .map(|sizes| sizes.iter().filter_map(|&size| Some((numbers.next()?, size))).collect())
            .collect();
        let split = Self { parts, loop_count: numbers.start };
        let fits = !groups.is_empty() && all.iter().all(|access| split.fits(access, ir));
        fits.then_some(split)
    }

    /// A loop that is split must index whole dimensions, which are dynamic exactly if one of its parts is.
    fn fits(&self, access: &Access, ir: &Arena) -> bool {
        let is_split = |axis: usize| self.parts[axis].len() > 1;
        access.map.results().iter().zip(indexed_shape(access.operand.ty(ir))).all(|(index, &size)| {
            match index.as_dimension() {
                Some(axis) => {
                    !is_split(axis) || size == merged_size(self.parts[axis].iter().map(|&(_, part)| static_size(part)))
                }
                None => (0..self.parts.len()).all(|axis| !is_split(axis) || !index.uses_dimension(axis)),
            }
        })
    }

    /// The new loops that an operand is indexed by in place of an old one.
    fn parts_of(&self, axis: usize, keeps_units: bool) -> Vec<(usize, Mixed)> {
        let mut parts = self.parts[axis].clone();
        parts.retain(|&(_, size)| keeps_units || size != Mixed::Static(1));
        if parts.is_empty() { self.parts[axis][..1].to_vec() } else { parts }
    }

    fn operand(&self, e: &mut Emitter, access: &Access, keeps_units: bool) -> Access {
        let first_parts: Vec<AffineExpr> = self.parts.iter().map(|parts| AffineExpr::dimension(parts[0].0)).collect();
        let mut indices = Vec::new();
        let mut factors = Vec::new();
        for index in access.map.results() {
            let parts = index.as_dimension().map(|axis| self.parts_of(axis, keeps_units)).unwrap_or_default();
            if parts.is_empty() {
                indices.push(index.replace_variables(&first_parts, &[]));
            }
            indices.extend(parts.iter().map(|&(axis, _)| AffineExpr::dimension(axis)));
            factors.push(parts.into_iter().map(|(_, size)| size).collect::<Vec<Mixed>>());
        }
        let map = AffineMap::new(self.loop_count, 0, indices);
        if map.result_count() == factors.len() {
            return Access { operand: access.operand, map };
        }
        let mut tracer = SizeTracer::default();
        for (dimension, factors) in factors.iter_mut().enumerate().filter(|(_, factors)| factors.len() < 2) {
            *factors = vec![whole_size(e, &mut tracer, access.operand, dimension)];
        }
        Access { operand: expand(e, access.operand, groups_of(factors.iter().map(Vec::len)), &factors.concat()), map }
    }

    /// Emits the operation with split loops, and gives its results. The operand at `exact`, like each output, is expanded
    /// by loops of size 1 too.
    pub(super) fn emit(&self, e: &mut Emitter, structured: Structured, exact: usize) -> Vec<Value> {
        let input_count = structured.inputs(e).len();
        let mut operands = Vec::new();
        for (index, access) in accesses(structured, e).iter().enumerate() {
            operands.push(self.operand(e, access, index == exact || index >= input_count));
        }
        let old_iterators = structured.iterator_types(e);
        let iterators = self.parts.iter().zip(old_iterators).flat_map(|(parts, iterator)| vec![iterator; parts.len()]);
        let (inputs, outputs) = operands.split_at(input_count);
        emit_generic(e, inputs, outputs, iterators.collect(), |e, elements| {
            let mapping = elements_of(structured, elements, e);
            inline_body(e, structured, mapping, |e, axis| self.counter(e, axis))
        })
    }

    fn counter(&self, e: &mut Emitter, axis: usize) -> Value {
        let mut counter = e.loop_index(self.parts[axis][0].0);
        for &(inner, size) in &self.parts[axis][1..] {
            let size = e.value(size);
            let scaled = e.apply::<arith::MulIOperation>(&[counter, size]);
            let inner = e.loop_index(inner);
            counter = e.apply::<arith::AddIOperation>(&[scaled, inner]);
        }
        counter
    }

    /// How an output of the split operation collapses to that of the original, which is written by `map`.
    pub(super) fn groups(&self, map: &AffineMap) -> Groups {
        groups_of(map.results().iter().map(|index| index.as_dimension().map_or(1, |axis| self.parts[axis].len())))
    }
}

fn elements_of(structured: Structured, elements: &[Value], ir: &Arena) -> Mapping {
    let mut mapping = Mapping::new();
    mapping.insert_all(structured.body(ir).arguments(ir), elements);
    mapping
}

/// A way to merge the loops of an elementwise operation. The new loops are the dimensions of its collapsed result.
pub(super) struct Merge {
    groups: Groups,
    /// For each new loop, the old loops that it stands for, but for those of size 1.
    merged: Vec<Vec<usize>>,
    /// For each old loop: its new loop, or 0 if it has size 1.
    replacements: Vec<AffineExpr>,
    /// For each input, how it is collapsed, and the new loops that then index it.
    inputs: Vec<(Groups, AffineMap)>,
}

impl Merge {
    /// Merges the loops as `groups` collapses the result. Each input must have all or none of a group, in its order.
    pub(super) fn new(producer: Structured, groups: Groups, ir: &Arena) -> Option<Self> {
        let mut all = accesses(producer, ir);
        if !is_well_formed(all.iter(), ir) {
            return None;
        }
        let output = all.pop()?;
        let loops = output.map.dimension_positions()?;
        let shape = indexed_shape(output.operand.ty(ir));
        let mut replacements = vec![AffineExpr::constant(0); loops.len()];
        let mut merged = Vec::new();
        for (new, group) in groups.iter().enumerate() {
            let is_kept = |&dimension: &usize| shape[dimension] != 1 || group.len() == 1;
            let old: Vec<usize> = group.iter().map(|&it| it as usize).filter(is_kept).map(|it| loops[it]).collect();
            old.iter().for_each(|&axis| replacements[axis] = AffineExpr::dimension(new));
            merged.push(old);
        }
        let mut merge = Self { groups, merged, replacements, inputs: Vec::new() };
        let mut counters = body_operations(producer, ir).into_iter().filter_map(|it| it.cast::<IndexOperation>(ir));
        if counters.any(|counter| merge.group_of(counter.dim(ir) as usize).is_some()) {
            return None;
        }
        merge.inputs = all.iter().map(|access| merge.input(access, ir)).collect::<Option<_>>()?;
        Some(merge)
    }

    /// The old loops that one is merged with, if there are others.
    fn group_of(&self, axis: usize) -> Option<&[usize]> {
        self.merged.iter().map(Vec::as_slice).find(|group| group.len() > 1 && group.contains(&axis))
    }

    fn input(&self, access: &Access, ir: &Arena) -> Option<(Groups, AffineMap)> {
        let shape = indexed_shape(access.operand.ty(ir));
        let old = access.map.results();
        let new: Vec<AffineExpr> = old.iter().map(|index| index.replace_variables(&self.replacements, &[])).collect();
        // A dynamic size is checked against the others only while its dimension is on its own.
        let is_checked = |group: &[usize]| group.iter().filter(|&&axis| self.is_dynamic(access, axis, ir)).count() < 2;
        let mut lengths = Vec::new();
        let mut indices = Vec::new();
        let mut start = 0;
        while start < old.len() {
            let mut end = start + 1;
            if let Some(group) = (0..self.replacements.len())
                .filter(|&axis| old[start].uses_dimension(axis))
                .find_map(|it| self.group_of(it))
            {
                end = start;
                for &axis in group {
                    end +=
                        (end..old.len()).take_while(|&it| shape[it] == 1 && new[it].as_constant() == Some(0)).count();
                    old.get(end).filter(|index| index.as_dimension() == Some(axis) && is_checked(group))?;
                    end += 1;
                }
            }
            lengths.push(end - start);
            indices.push(new[start].clone());
            start = end;
        }
        Some((groups_of(lengths), AffineMap::new(self.merged.len(), 0, indices)))
    }

    fn is_dynamic(&self, access: &Access, axis: usize, ir: &Arena) -> bool {
        let mut dimensions = access.map.results().iter().zip(indexed_shape(access.operand.ty(ir)));
        dimensions.any(|(index, &size)| index.as_dimension() == Some(axis) && size == DYNAMIC)
    }

    /// Emits the operation with merged loops, and gives its result.
    pub(super) fn emit(self, e: &mut Emitter, producer: Structured) -> Value {
        let mut inputs = Vec::new();
        for (position, (groups, map)) in self.inputs.into_iter().enumerate() {
            let input = producer.inputs(e)[position];
            let is_collapsed = groups.iter().any(|group| group.len() > 1);
            inputs.push(Access { operand: if is_collapsed { collapse(e, input, groups) } else { input }, map });
        }
        let rank = self.groups.len();
        let destination = producer.outputs(e)[0];
        let mut operand = collapse(e, destination, self.groups);
        if !producer.reads_operand(e, inputs.len()) {
            let mut tracer = SizeTracer::default();
            let sizes: Vec<Mixed> = (0..rank).map(|dimension| whole_size(e, &mut tracer, operand, dimension)).collect();
            let unused = std::mem::replace(&mut operand, e.empty(&sizes, destination.ty(e).element_type_or_self()));
            unused.defining_operation(e).into_iter().for_each(|collapse| collapse.erase(e));
        }
        let output = Access { operand, map: AffineMap::identity(rank) };
        emit_generic(e, &inputs, &[output], vec![IteratorType::Parallel; rank], |e, elements| {
            let mapping = elements_of(producer, elements, e);
            inline_body(e, producer, mapping, |e, axis| match self.replacements[axis].as_dimension() {
                Some(new) => e.loop_index(new),
                None => e.index(0),
            })
        })[0]
    }
}
