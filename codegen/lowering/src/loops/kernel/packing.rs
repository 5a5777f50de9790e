//! Copies a product's factor into panels.
//!
//! With panels of 32 columns, the factor `(k, n)` becomes `(n floordiv 32, k, n mod 32)`. The product keeps its loops and
//! its body, and only this map changes. Where an instruction takes four iterations of the depth at once, they lie together:
//! `(n floordiv 32, k floordiv 4, (n mod 32) * 4 + k mod 4)`.

use marlstone_arith as arith;
use marlstone_ir::{AffineExpr, AffineMap, AffineOperator, Arena, MemRefType, Value};
use marlstone_linalg::IteratorType;
use marlstone_memref as memref;
use marlstone_support::{Interval, Mixed, Structured, TileBuilder, indexed_shape};

use super::{
    Reduction,
    shape::{Shapes, iterations},
};
use crate::{
    Emitter, SliceSpec, Target,
    loops::{Extension, Product, interchange::replace_by_generic},
    reassociation::{collapse, groups_of},
    size_sources::{SizeTracer, whole_size},
};

/// With fewer columns, or fewer iterations in all, a plain loop nest is as fast.
const LEAST_COLUMNS: i64 = 4;
const LEAST_ITERATIONS: i64 = 2048;
/// A factor that is not constant is packed only if each of its elements is used this often.
const LEAST_REUSE: i64 = 4;

/// What an indexing map says of a packed operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Panels {
    pub(crate) columns: usize,
    pub(crate) width: i64,
    /// The reduced loop of which several iterations lie together, and how many do.
    pub(super) group: Option<(usize, i64)>,
}

impl Panels {
    pub(crate) fn of(map: &AffineMap) -> Option<Self> {
        let (last, outer) = map.results().split_last()?;
        let mut quotients = Vec::new();
        for index in outer.iter().filter(|index| index.as_dimension().is_none()) {
            let (dividend, divisor) = index.with_constant(AffineOperator::FloorDivide)?;
            quotients.push((dividend.as_dimension()?, Some(divisor).filter(|it| (2..=256).contains(it))?));
        }
        let (&(columns, width), group) = quotients.split_first().filter(|(_, group)| group.len() < 2)?;
        let panels = Self { columns, width, group: group.first().copied() };
        let is_distinct = |axis: usize| outer.iter().filter(|index| index.uses_dimension(axis)).count() < 2;
        (*last == panels.place_in_row() && (0..map.dimension_count()).all(is_distinct)).then_some(panels)
    }

    pub(super) fn group_size(self) -> i64 {
        self.group.map_or(1, |(_, size)| size)
    }

    fn place_in_row(self) -> AffineExpr {
        let column = AffineExpr::dimension(self.columns).modulo(self.width);
        match self.group {
            Some((axis, size)) => column * size + AffineExpr::dimension(axis).modulo(size),
            None => column,
        }
    }
}

/// A way to pack a product.
pub(crate) struct Packing {
    pub(crate) panels: Panels,
    /// The positions of the inputs to pack.
    pub(crate) inputs: Vec<usize>,
    /// The reduced loops, in the order that they are to run.
    depth: Vec<usize>,
    /// Of the product and the packing.
    cycles: f64,
    /// What it loses by the layouts of the other factor and of the result.
    layout_cycles: f64,
}

impl Packing {
    /// The best way, if any is worth it. A constant is packed at no cost.
    pub(crate) fn choose(
        reduction: &Reduction,
        is_constant: &dyn Fn(Value) -> bool,
        target: &Target,
        ir: &Arena,
    ) -> Option<Self> {
        Self::least(reduction, is_constant, target, ir, |way| way.cycles + way.layout_cycles)
    }

    /// Likewise, if the other operands could have any layout.
    pub(crate) fn choose_freely(
        reduction: &Reduction,
        is_constant: &dyn Fn(Value) -> bool,
        target: &Target,
        ir: &Arena,
    ) -> Option<Self> {
        // A window or what follows it will want the channels last, which is worth some idle lanes.
        let has_weights =
            |way: &Self| way.inputs.iter().all(|&input| is_constant(reduction.operation.operands(ir)[input]));
        Self::least(
            reduction,
            is_constant,
            target,
            ir,
            |way| if has_weights(way) { way.cycles / 2.0 } else { way.cycles },
        )
    }

    fn least(
        reduction: &Reduction,
        is_constant: &dyn Fn(Value) -> bool,
        target: &Target,
        ir: &Arena,
        cost: impl Fn(&Self) -> f64,
    ) -> Option<Self> {
        let all_axes: Vec<usize> = (0..reduction.sizes.len()).collect();
        let is_small = !reduction.sizes.contains(&None) && iterations(reduction, &all_axes) < LEAST_ITERATIONS;
        if is_small || target.vector_bits < 128 {
            return None;
        }
        let ways = reduction.parallel_axes().into_iter().rev();
        let ways = ways.filter_map(|columns| Self::along(reduction, columns, is_constant, target, ir));
        ways.min_by(|one, other| cost(one).total_cmp(&cost(other)))
    }

    fn along(
        reduction: &Reduction,
        columns: usize,
        is_constant: &dyn Fn(Value) -> bool,
        target: &Target,
        ir: &Arena,
    ) -> Option<Self> {
        let Reduction { operation, maps, .. } = reduction;
        let has_depth = |&input: &usize| reduction.depth.iter().any(|&axis| reduction.uses(input, axis));
        let (inputs, shared): (Vec<usize>, Vec<usize>) =
            reduction.step.operands.iter().partition(|&&input| reduction.uses(input, columns));
        let other_factor = &maps[shared.iter().copied().find(has_depth)?];
        let is_plain = |&input: &usize| {
            let is_strided = operation.operands(ir)[input].ty(ir).cast::<MemRefType>().is_none_or(|ty| ty.is_strided());
            let is_used_at_ends =
                reduction.start.iter().chain(&reduction.finish).any(|end| end.operands.contains(&input));
            maps[input].is_projected_permutation_with_zeros() && is_strided && !is_used_at_ends
        };
        if !inputs.iter().any(has_depth)
            || !inputs.iter().all(is_plain)
            || !shared.iter().all(|&input| super::plan::is_linear(&maps[input]))
            || reduction.sizes[columns].is_some_and(|size| size < LEAST_COLUMNS)
        {
            return None;
        }

        let mut depth = reduction.depth.clone();
        depth.sort_by_key(|&axis| other_factor.results().iter().position(|index| index.uses_dimension(axis)));
        let group = group_of(reduction, other_factor, target, ir);
        let shapes = Shapes::new(reduction, columns, group.map_or(1, |(_, size)| size), target, ir);
        let (width, mut cycles) = shapes.best_width(shapes.widths().filter(|&width| width > 1))?;

        // A copy costs about a cycle for four elements, or for one if it transposes.
        let elements = |map: &AffineMap| {
            let used: Vec<usize> = (0..map.dimension_count()).filter(|&axis| map.used_dimensions()[axis]).collect();
            iterations(reduction, &used) as f64
        };
        let ends_in = |map: &AffineMap, axis: usize| map.results().last().is_some_and(|it| it.uses_dimension(axis));
        let all = elements(&AffineMap::identity(reduction.sizes.len()));
        for &input in inputs.iter().filter(|&&input| has_depth(&input) && !is_constant(operation.operands(ir)[input])) {
            if all < LEAST_REUSE as f64 * elements(&maps[input]) {
                return None;
            }
            cycles += elements(&maps[input]) * if ends_in(&maps[input], columns) { 0.25 } else { 1.0 };
        }
        let mut layout_cycles = 0.0;
        if !ends_in(reduction.result_map(), columns) {
            layout_cycles += elements(reduction.result_map());
        }
        if !depth.iter().any(|&axis| ends_in(other_factor, axis)) {
            layout_cycles += elements(other_factor) * 0.25;
        }
        Some(Self { panels: Panels { columns, width, group }, inputs, depth, cycles, layout_cycles })
    }

    /// Gives the product on packed inputs, and the operations that copy into those.
    pub(crate) fn apply(&self, reduction: &Reduction, ir: &mut Arena) -> (Structured, Vec<Structured>) {
        let operation = reduction.operation;
        let mut maps = reduction.maps.clone();
        let mut copies = Vec::new();
        for &input in &self.inputs {
            let emitter = &mut Emitter::before(ir, operation);
            let source = operation.operands(emitter)[input];
            let packer = Packer::new(self, reduction, input, emitter);
            let (packed, allocation) = packer.pack(emitter, source, &mut copies);
            maps[input] = packer.map();
            operation.set_operand(ir, input, packed);
            if let Some(allocation) = allocation {
                let location = operation.location(ir);
                let after = &mut Emitter::new(ir, marlstone_ir::InsertionPoint::After(*operation), location);
                after.plain(memref::DeallocOperation::definition(), &[allocation], &[]);
            }
        }
        (replace_by_generic(operation, maps, operation.iterator_types(ir), ir), copies)
    }
}

/// The loop along which the target multiplies several narrow integers at once, if the step is such a product.
fn group_of(reduction: &Reduction, other_factor: &AffineMap, target: &Target, ir: &Arena) -> Option<(usize, i64)> {
    let (product, _) = Product::summed_in(reduction.operation, reduction.step.result, ir)?;
    let [shared, packed] = if reduction.maps[product.left.operand] == *other_factor {
        [product.left, product.right]
    } else {
        [product.right, product.left]
    };
    let bits_of = |operand: usize| reduction.operation.body(ir).arguments(ir)[operand].ty(ir).bit_width();
    let bits = bits_of(shared.operand).filter(|&bits| bits_of(packed.operand) == Some(bits))?;
    let has_instruction = matches!(
        (bits, shared.extension, packed.extension),
        (8, Extension::Unsigned, Extension::Signed) | (16, Extension::Signed, Extension::Signed)
    );
    let axis = other_factor.results().last()?.as_dimension()?;
    let size = i64::from(32 / bits.max(1));
    let fits = has_instruction
        && (1..=bits).contains(&target.dot_product_bits)
        && !product.is_negated
        && reduction.partial.ty(ir).bit_width() == Some(32)
        && reduction.depth.contains(&axis)
        && reduction.uses(packed.operand, axis)
        && other_factor.results().iter().filter(|index| index.uses_dimension(axis)).count() == 1
        && reduction.sizes[axis].is_some_and(|length| length % size == 0);
    fits.then_some((axis, size))
}

/// Packs one input. The copy has a loop for each dimension of the packed input, but two for the last if it is grouped.
struct Packer<'a> {
    panels: Panels,
    source_map: &'a AffineMap,
    /// The product's loops that the input has, in their new order. That of the columns stands for the panels.
    axes: Vec<usize>,
    /// The length of each of those.
    lengths: Vec<Mixed>,
}

impl<'a> Packer<'a> {
    fn new(packing: &Packing, reduction: &'a Reduction, input: usize, emitter: &mut Emitter) -> Self {
        let panels = packing.panels;
        let source = reduction.operation.operands(emitter)[input];
        let source_map = &reduction.maps[input];
        let batches = reduction.parallel_axes().into_iter().filter(|&axis| axis != panels.columns);
        let axes = batches.chain([panels.columns]).chain(packing.depth.iter().copied());
        let axes: Vec<usize> = axes.filter(|&axis| reduction.uses(input, axis)).collect();
        let mut tracer = SizeTracer::default();
        let length_of = |&axis: &usize| {
            let dimension = source_map.results().iter().position(|index| index.uses_dimension(axis));
            let dimension = dimension.expect("the input has this loop");
            if source.ty(emitter).is_tensor() {
                whole_size(emitter, &mut tracer, source, dimension)
            } else {
                emitter.size(source, dimension)
            }
        };
        let lengths = axes.iter().map(length_of).collect();
        Self { panels, source_map, axes, lengths }
    }

    fn panel_dimension(&self) -> usize {
        self.axes.iter().position(|&axis| axis == self.panels.columns).expect("a packed input has the columns")
    }

    /// From the product's loops to the packed input.
    fn map(&self) -> AffineMap {
        let Panels { columns, width, group } = self.panels;
        let index = |&axis: &usize| match group {
            _ if axis == columns => AffineExpr::dimension(axis).floor_div(width),
            Some((grouped, size)) if axis == grouped => AffineExpr::dimension(axis).floor_div(size),
            _ => AffineExpr::dimension(axis),
        };
        self.source_map.with_results(self.axes.iter().map(index).chain([self.panels.place_in_row()]))
    }

    /// Gives the packed input and, if that is a memref, its allocation.
    fn pack(&self, emitter: &mut Emitter, source: Value, copies: &mut Vec<Structured>) -> (Value, Option<Value>) {
        let Panels { width, group, .. } = self.panels;
        let panel = self.panel_dimension();
        let length = self.lengths[panel];
        let whole_panels = emitter.combine::<arith::DivUIOperation>(length, Mixed::Static(width), i64::checked_div);
        let covered = emitter.multiply(whole_panels, Mixed::Static(width));
        let rest = emitter.subtract(length, covered);
        let has_rest = rest != Mixed::Static(0);

        let mut sizes = self.lengths.clone();
        sizes[panel] = emitter.add(whole_panels, Mixed::Static(has_rest.into()));
        sizes.push(Mixed::Static(width));
        if let Some((axis, size)) = group {
            let grouped = self.axes.iter().position(|&it| it == axis).expect("the input has the grouped loop");
            sizes[grouped] = emitter.divide(sizes[grouped], Mixed::Static(size));
            sizes.push(Mixed::Static(size));
        }
        let element = emitter.element_of(source);
        let is_tensor = source.ty(emitter).is_tensor();
        let mut packed = if is_tensor { emitter.empty(&sizes, element) } else { emitter.allocate(&sizes, element) };
        let allocation = (!is_tensor).then_some(packed);

        let part = |first_panel: Mixed, panel_count: Mixed, columns: Mixed| {
            let mut intervals: Vec<Interval> =
                sizes.iter().map(|&size| Interval { offset: Mixed::Static(0), size }).collect();
            intervals[panel] = Interval { offset: first_panel, size: panel_count };
            intervals[self.axes.len()].size = columns;
            intervals
        };
        let one = Mixed::Static(1);
        if whole_panels != Mixed::Static(0) {
            let intervals = has_rest.then(|| part(Mixed::Static(0), whole_panels, Mixed::Static(width)));
            packed = update(emitter, packed, intervals, |emitter, part| self.copy(emitter, source, part, copies));
        }
        if has_rest {
            // The padding goes into no result, but stray subnormal numbers there could slow the arithmetic down.
            let zero = if element.is_float() { emitter.float(element, 0.0) } else { emitter.integer(element, 0) };
            packed = update(emitter, packed, Some(part(whole_panels, one, Mixed::Static(width))), |emitter, part| {
                emitter.pointwise(&[zero], part, |_, elements| elements[0])
            });
            let last_columns = self.last_columns(emitter, source, Interval { offset: covered, size: rest });
            packed = update(emitter, packed, Some(part(whole_panels, one, rest)), |emitter, part| {
                self.copy(emitter, last_columns, part, &mut Vec::new())
            });
        }
        if group.is_some() {
            packed = merge_last_dimensions(emitter, packed);
        }
        (packed, allocation)
    }

    fn last_columns(&self, emitter: &mut Emitter, source: Value, columns: Interval) -> Value {
        let interval = |index: &AffineExpr| match self.axes.iter().position(|&axis| index.uses_dimension(axis)) {
            Some(position) if position == self.panel_dimension() => columns,
            Some(position) => Interval { offset: Mixed::Static(0), size: self.lengths[position] },
            None => Interval { offset: Mixed::Static(0), size: Mixed::Static(1) },
        };
        emitter.slice_of(source, &self.source_map.results().iter().map(interval).collect::<Vec<_>>())
    }

    fn copy(&self, emitter: &mut Emitter, source: Value, destination: Value, copies: &mut Vec<Structured>) -> Value {
        let Panels { columns, width, group } = self.panels;
        let rank = emitter.rank_of(destination);
        let mut counters = vec![AffineExpr::constant(0); self.source_map.dimension_count()];
        for (dimension, &axis) in self.axes.iter().enumerate() {
            let counter = AffineExpr::dimension(dimension);
            counters[axis] = match group {
                _ if axis == columns => counter * width + AffineExpr::dimension(self.axes.len()),
                Some((grouped, size)) if axis == grouped => counter * size + AffineExpr::dimension(rank - 1),
                _ => counter,
            };
        }
        let maps = vec![self.source_map.compose(&AffineMap::new(rank, 0, counters)), AffineMap::identity(rank)];
        let iterators = vec![IteratorType::Parallel; rank];
        let copy = emitter.generic([&[source], &[destination]], maps, iterators, |_, elements| vec![elements[0]]);
        copies.push(Structured(copy));
        copy.results(emitter).first().copied().unwrap_or(destination)
    }
}

/// Writes to a part of a tensor or a memref, or without intervals to all of it.
fn update(
    emitter: &mut Emitter,
    whole: Value,
    intervals: Option<Vec<Interval>>,
    write: impl FnOnce(&mut Emitter, Value) -> Value,
) -> Value {
    let Some(intervals) = intervals else { return write(emitter, whole) };
    let part = emitter.slice_of(whole, &intervals);
    let written = write(emitter, part);
    if whole.ty(emitter).is_tensor() {
        emitter.insert_slice(written, whole, &SliceSpec::of_intervals(&intervals))
    } else {
        whole
    }
}

fn merge_last_dimensions(emitter: &mut Emitter, packed: Value) -> Value {
    let ty = packed.ty(emitter);
    let (outer, last) = indexed_shape(ty).split_at(emitter.rank_of(packed) - 2);
    let groups = groups_of(outer.iter().map(|_| 1).chain([2]));
    if ty.is_tensor() {
        return collapse(emitter, packed, groups);
    }
    let merged = MemRefType::new(&[outer, &[last[0] * last[1]]].concat(), ty.element_type_or_self(), None, None);
    let builder = memref::CollapseShapeOperation::builder(emitter.location).src(packed).reassociation(groups);
    builder.result(merged).build(emitter).result(emitter)
}
