//! A structured operation as arithmetic on vectors that have a dimension for each loop.

use hashbrown::HashMap;
use marlstone_affine::ApplyOperation;
use marlstone_ir::definition::AttributeKind;
use marlstone_ir::kinds::{ArrayOf, Bool};
use marlstone_ir::rewrite::{GreedyOptions, PatternSet, apply_greedily_with};
use marlstone_ir::{
    AffineExpr, AffineMap, AffineMapAttribute, Arena, Attribute, DYNAMIC, Mapping, Operation, Result, Traits, Type,
    Value,
};
use marlstone_linalg::{IndexOperation, IteratorType, Structured};
use marlstone_lowering::Emitter;
use marlstone_lowering::loops::Combiner;
use marlstone_tensor::ExtractOperation;
use marlstone_vector::{self as vector, CombiningKind};

use super::contractions::contract;
use super::shapes::{Dimension, with_dimensions};
use super::{broadcast, extract, poison, reshape, transpose, under_mask};
use crate::build::{self, check, refuse};
use crate::indices::{self, d};
use crate::structured::{ContractionLoops, ConvolutionLoops, windows::unroll_window};

/// No vector has more elements than this.
const MAX_LANES: i64 = 1 << 32;

fn kind_of(combiner: Combiner) -> CombiningKind {
    match combiner {
        Combiner::AddF | Combiner::AddI => CombiningKind::Add,
        Combiner::MulF | Combiner::MulI => CombiningKind::Mul,
        Combiner::MinimumF => CombiningKind::MinimumF,
        Combiner::MaximumF => CombiningKind::MaximumF,
        Combiner::MinNumF => CombiningKind::MinNumF,
        Combiner::MaxNumF => CombiningKind::MaxNumF,
        Combiner::AndI => CombiningKind::And,
        Combiner::OrI => CombiningKind::Or,
        Combiner::XOrI => CombiningKind::Xor,
        Combiner::MinSI => CombiningKind::MinSI,
        Combiner::MaxSI => CombiningKind::MaxSI,
        Combiner::MinUI => CombiningKind::MinUI,
        Combiner::MaxUI => CombiningKind::MaxUI,
    }
}

/// What [`vectorize_with`] does.
#[derive(Clone, Copy, Debug, Default)]
pub struct Vectorization<'a> {
    /// The lanes along each loop, as for [`vectorize`].
    pub sizes: &'a [i64],
    /// Which of those are multiplied by the hardware's scale.
    pub scalable: &'a [bool],
    /// Whether each loop of dynamic length is known to have as many iterations as lanes, and so needs no mask.
    pub dynamic_sizes_match: bool,
    /// Whether a named sum of products becomes a `vector.contract` of its operands as they are.
    pub makes_contraction: bool,
    /// Whether `linalg.depthwise_conv_1d_nwc_wc` computes on vectors that have its width and channels as one dimension.
    pub flattens_depthwise: bool,
}

#[derive(Clone)]
struct Vectorizer {
    operation: Structured,
    /// The number of lanes along each loop.
    shape: Vec<i64>,
    scalable: Vec<bool>,
    /// Whether the vectors have the dimensions of their operands, and not one for each loop.
    is_contraction: bool,
    /// The length of each loop.
    lengths: Vec<Value>,
    /// Whether each loop may have fewer iterations than lanes.
    is_short: Vec<bool>,
    /// The loops that index each operand.
    axes: Vec<Vec<usize>>,
    /// The body's operations that fold into an output, each with the old element.
    reductions: HashMap<Operation, (Value, CombiningKind)>,
    masks: HashMap<Vec<usize>, Value>,
}

impl Vectorizer {
    fn new(operation: Structured, maps: &[AffineMap], options: Vectorization, ir: &Arena) -> Result<Self> {
        let sizes = options.sizes;
        let (ranges, iterators) = (operation.static_loop_ranges(ir), operation.iterator_types(ir));
        let shape = if sizes.is_empty() { ranges.clone() } else { sizes.to_vec() };
        check(shape.len() == ranges.len(), operation, ir, "needs a vector size for each loop")?;
        let scalable: Vec<bool> = (0..shape.len()).map(|axis| options.scalable.get(axis) == Some(&true)).collect();
        check(
            shape.iter().zip(&ranges).all(|(&size, &range)| size > 0 && size >= range),
            operation,
            ir,
            "needs vector sizes that cover its loops",
        )?;
        let lanes = shape.iter().try_fold(1_i64, |product, &size| product.checked_mul(size));
        check(lanes.is_some_and(|lanes| lanes <= MAX_LANES), operation, ir, "is too large for one vector")?;
        let plain = |map: &AffineMap| map.dimension_positions().filter(|_| map.is_projected_permutation());
        let Some(axes) = maps.iter().map(plain).collect::<Option<Vec<_>>>() else {
            return refuse(operation, ir, "computes the indices of an operand");
        };
        check(
            operation.operands(ir).iter().all(|&it| build::has_zero(it, ir)),
            operation,
            ir,
            "has elements that no vector holds",
        )?;
        let (block, input_count) = (operation.body(ir), operation.inputs(ir).len());
        let kept: Vec<usize> = (0..shape.len()).filter(|&axis| iterators[axis] == IteratorType::Parallel).collect();
        let mut reductions = HashMap::new();
        for (output, axes) in axes[input_count..].iter().enumerate() {
            check(
                axes.len() == kept.len() && kept.iter().all(|axis| axes.contains(axis)),
                operation,
                ir,
                "has an output that its parallel loops do not index",
            )?;
            if kept.len() < shape.len() {
                let old = block.arguments(ir)[input_count + output];
                let last = operation.yielded_values(ir)[output].defining_operation(ir);
                let last = last.filter(|it| it.has(ir, Traits::Commutative) && it.operands(ir).contains(&old));
                let last = last.filter(|it| old.single_use(ir).is_some() && it.results(ir)[0].single_use(ir).is_some());
                let Some((last, combiner)) = last.zip(Combiner::of(operation, output, ir)) else {
                    return refuse(operation, ir, "does not reduce by one associative operation");
                };
                reductions.insert(last, (old, kind_of(combiner)));
            }
        }
        for nested in block.operations(ir).filter(|it| !it.has(ir, Traits::Terminator)) {
            if nested.is::<ExtractOperation>(ir) {
                let tensor = nested.operands(ir)[0];
                let is_plain =
                    !build::is_inside(tensor, *operation, ir) && build::has_zero(tensor, ir) && !shape.is_empty();
                check(is_plain, nested, ir, "cannot be computed on vectors")?;
                continue;
            }
            let is_lanewise = nested.is::<ApplyOperation>(ir)
                || nested.has(ir, Traits::Elementwise)
                || nested.has(ir, Traits::ConstantLike)
                || nested.is::<IndexOperation>(ir);
            let is_scalar = nested
                .operands(ir)
                .iter()
                .chain(nested.results(ir))
                .all(|&it| !it.ty(ir).is_shaped() && build::has_zero(it, ir));
            // A lane that is off holds any value, so it must not be divided by.
            check(
                is_lanewise
                    && is_scalar
                    && (shape == ranges && !scalable.contains(&true) || nested.is_speculatable(ir)),
                nested,
                ir,
                "cannot be computed on vectors",
            )?;
        }
        let is_contraction = options.makes_contraction && is_named_contraction(operation, ir);
        let is_short = |axis: usize| match ranges[axis] {
            DYNAMIC => !options.dynamic_sizes_match,
            range => range != shape[axis] || scalable[axis],
        };
        let is_short = (0..shape.len()).map(is_short).collect();
        let (lengths, masks) = (Vec::new(), HashMap::new());
        Ok(Self { operation, shape, scalable, is_contraction, lengths, is_short, axes, reductions, masks })
    }

    /// For a tap whose loops are batch, width, channels and a window of 1: what computes its body on one row for each batch.
    /// So small a window needs no reduction.
    fn flattened(&self) -> Self {
        Self {
            shape: vec![self.shape[0], self.shape[1..].iter().product()],
            reductions: HashMap::new(),
            ..self.clone()
        }
    }

    fn all_loops(&self) -> Vec<usize> {
        (0..self.shape.len()).collect()
    }

    /// The type with a dimension for each of some loops.
    fn vector_type<'c>(&self, axes: &[usize], element: Type<'c>) -> Type<'c> {
        let dimension = |&axis: &usize| Dimension { size: self.shape[axis], is_scalable: self.scalable[axis] };
        with_dimensions(element, &axes.iter().map(dimension).collect::<Vec<_>>())
    }

    /// Puts an operation under a mask of the lanes that these loops reach, if some do not. Gives its results.
    fn masked(&mut self, e: &mut Emitter, operation: Operation, axes: &[usize]) -> Vec<Value> {
        if axes.iter().all(|&axis| !self.is_short[axis]) {
            return operation.results(e).to_vec();
        }
        let mask = self.mask(e, axes);
        under_mask(e, operation, Some(mask)).results(e).to_vec()
    }

    /// The lanes that these loops reach.
    fn mask(&mut self, e: &mut Emitter, axes: &[usize]) -> Value {
        if !self.masks.contains_key(axes) {
            let lengths: Vec<Value> = axes.iter().map(|&axis| self.lengths[axis]).collect();
            let ty = self.vector_type(axes, Type::integer(e.context(), 1));
            self.masks.insert(axes.to_vec(), e.yielding::<vector::CreateMaskOperation>(&lengths, ty));
        }
        self.masks[axes]
    }

    /// The attributes of a transfer between an operand and a vector with a dimension for each of `loops`.
    fn transfer_attributes<'c>(
        &self,
        position: usize,
        loops: &[usize],
        ir: &Arena<'c>,
    ) -> [(&'static str, Attribute<'c>); 2] {
        let axes = &self.axes[position];
        let index = |axis: &usize| axes.iter().position(|it| it == axis).map_or(AffineExpr::constant(0), d);
        let map = AffineMapAttribute::new(ir.context(), AffineMap::new(axes.len(), 0, loops.iter().map(index)));
        [("permutation_map", map.into()), ("in_bounds", ArrayOf::<Bool>::encode(ir.context(), vec![true; loops.len()]))]
    }

    /// An input is stretched along every loop. An output has only its own.
    fn loops_of(&self, position: usize, ir: &Arena) -> Vec<usize> {
        if self.is_contraction {
            return self.axes[position].clone();
        }
        let is_input = position < self.operation.inputs(ir).len();
        (0..self.shape.len()).filter(|axis| is_input || self.axes[position].contains(axis)).collect()
    }

    fn read(&mut self, e: &mut Emitter, position: usize, zero: Value) -> Value {
        let operand = self.operation.operands(e)[position];
        if !operand.ty(e).is_shaped() {
            return operand;
        }
        let (loops, element) = (self.loops_of(position, e), build::element(operand, e));
        let (start, padding) = (vec![zero; self.axes[position].len()], poison(e, element));
        let (attributes, ty) = (self.transfer_attributes(position, &loops, e), self.vector_type(&loops, element));
        let read = build::create(
            e,
            vector::TransferReadOperation::definition(),
            &[&[operand], &start, &[padding]],
            &[ty],
            &attributes,
        );
        let value = self.masked(e, read, &self.axes[position].clone())[0];
        if loops.is_empty() { extract(e, value, &[]) } else { value }
    }

    fn write(&mut self, e: &mut Emitter, position: usize, value: Value) -> Vec<Value> {
        let (operand, loops) = (self.operation.operands(e)[position], self.loops_of(position, e));
        let ty = self.vector_type(&loops, build::element(operand, e));
        let (value, start) = (broadcast(e, value, ty), vec![e.index(0); loops.len()]);
        let (attributes, results) =
            (self.transfer_attributes(position, &loops, e), Some(operand.ty(e)).filter(|ty| ty.is_tensor()));
        let write = build::create(
            e,
            vector::TransferWriteOperation::definition(),
            &[&[value], &[operand], &start],
            results.as_slice(),
            &attributes,
        );
        self.masked(e, write, &self.axes[position].clone())
    }

    fn stretched(&self, e: &mut Emitter, value: Value) -> Value {
        let ty = self.vector_type(&self.all_loops(), build::element(value, e));
        broadcast(e, value, ty)
    }

    fn counter(&self, e: &mut Emitter, axis: usize) -> Value {
        let index = Type::index(e.context());
        let steps = e.yielding::<vector::StepOperation>(&[], self.vector_type(&[axis], index));
        let mut order: Vec<i64> = (0..self.shape.len() as i64).collect();
        order.swap(axis, self.shape.len() - 1);
        let last = broadcast(
            e,
            steps,
            self.vector_type(&marlstone_support::editing::permuted(&self.all_loops(), &order), index),
        );
        transpose(e, last, &order)
    }

    /// The elements of a tensor at indices that differ from lane to lane.
    fn gather(&mut self, e: &mut Emitter, tensor: Value, at: &[Value]) -> Value {
        let mut offsets = self.stretched(e, at[0]);
        for (axis, &index) in at.iter().enumerate().skip(1) {
            let size = indices::size(e, tensor, axis);
            let [size, index] = [e.value(size), index].map(|it| self.stretched(e, it));
            let rows = e.apply::<marlstone_arith::MulIOperation>(&[offsets, size]);
            offsets = e.apply::<marlstone_arith::AddIOperation>(&[rows, index]);
        }
        let (start, ty) = (vec![e.index(0); at.len()], self.vector_type(&self.all_loops(), build::element(tensor, e)));
        let (mask, rest) = (self.mask(e, &self.all_loops()), super::zeros(e, ty));
        build::result(
            build::create(
                e,
                vector::GatherOperation::definition(),
                &[&[tensor], &start, &[offsets], &[mask], &[rest]],
                &[ty],
                &[],
            ),
            e,
        )
    }

    fn compute(&mut self, e: &mut Emitter, nested: Operation, mapping: &mut Mapping) {
        let operands: Vec<Value> = nested.operands(e).to_vec();
        let value = if let Some(index) = nested.cast::<IndexOperation>(e) {
            let axis = index.dim(e) as usize;
            self.counter(e, axis)
        } else if nested.is::<ExtractOperation>(e) && operands.iter().any(|&it| mapping.value(it).ty(e).is_vector()) {
            let at: Vec<Value> = operands[1..].iter().map(|&it| mapping.value(it)).collect();
            self.gather(e, operands[0], &at)
        } else if let Some(&(old, kind)) = self.reductions.get(&nested) {
            let source = self.stretched(e, mapping.value(operands[usize::from(operands[0] == old)]));
            let (start, iterators) = (mapping.value(old), self.operation.iterator_types(e));
            let reduced: Vec<i64> = (0..iterators.len())
                .filter(|&axis| iterators[axis] == IteratorType::Reduction)
                .map(|it| it as i64)
                .collect();
            let attributes =
                [("kind", CombiningKind::encode(e.context(), kind)), ("reduction_dims", build::numbers(e, &reduced))];
            let ty = start.ty(e);
            let reduction = build::create(
                e,
                vector::MultiReductionOperation::definition(),
                &[&[source], &[start]],
                &[ty],
                &attributes,
            );
            self.masked(e, reduction, &self.all_loops())[0]
        } else {
            let is_uniform = operands.iter().all(|&it| !mapping.value(it).ty(e).is_vector());
            let lanes: Vec<Value> = operands
                .iter()
                .map(|&it| if is_uniform { mapping.value(it) } else { self.stretched(e, mapping.value(it)) })
                .collect();
            let copy = e.insert_clone(nested, mapping);
            copy.set_operands(e, &lanes);
            for result in copy.results(e).to_vec().into_iter().filter(|_| !is_uniform) {
                let ty = self.vector_type(&self.all_loops(), result.ty(e));
                result.set_type(e, ty);
            }
            return;
        };
        mapping.insert(build::result(nested, e), value);
    }
}

/// Replaces an operation by transfers and vector arithmetic. `sizes` gives the lanes along each loop, and lanes past a
/// loop's end are masked. If it is empty, the loops must be static, and their sizes are taken.
pub fn vectorize(operation: Structured, sizes: &[i64], ir: &mut Arena) -> Result<()> {
    vectorize_with(operation, Vectorization { sizes, ..Vectorization::default() }, ir)
}

/// Whether a named operation sums the products of two shaped inputs, which it widens as `vector.contract` does.
fn is_named_contraction(operation: Structured, ir: &Arena) -> bool {
    let &[lhs, rhs] = operation.inputs(ir) else { return false };
    let is_plain = |it: Operation| {
        let name = it.name(ir).trim_start_matches("arith.");
        matches!(name, "mulf" | "muli" | "addf" | "addi" | "extf" | "extsi" | "linalg.yield")
    };
    operation.name(ir) != "linalg.generic"
        && ContractionLoops::of(operation, ir).is_some()
        && !operation.is_parallel(ir)
        && [lhs, rhs].iter().all(|&it| !build::shape(it, ir).is_empty())
        && build::element(lhs, ir) == build::element(rhs, ir)
        && operation.body(ir).operations(ir).all(is_plain)
}

/// As [`vectorize`], with more choices.
pub fn vectorize_with(operation: Structured, options: Vectorization, ir: &mut Arena) -> Result<()> {
    let sizes = options.sizes;
    if let Some(loops) = ConvolutionLoops::of(operation, ir) {
        let is_flat = options.flattens_depthwise && operation.name(ir) == "linalg.depthwise_conv_1d_nwc_wc";
        check(
            !operation.static_loop_ranges(ir).contains(&DYNAMIC) && sizes.is_empty(),
            operation,
            ir,
            "is a convolution, so it needs static sizes and no masks",
        )?;
        let taps =
            unroll_window(operation, &loops, ir, |maps, ir| Vectorizer::new(operation, maps, options, ir).map(drop))?;
        return taps.into_iter().try_for_each(|tap| vectorize_nest(tap, Vectorization::default(), is_flat, ir));
    }
    vectorize_nest(operation, options, false, ir)
}

/// `is_flat` is for one tap of a depthwise convolution: see [`Vectorizer::flattened`].
fn vectorize_nest(operation: Structured, options: Vectorization, is_flat: bool, ir: &mut Arena) -> Result<()> {
    let mut vectorizer = Vectorizer::new(operation, &operation.indexing_maps(ir), options, ir)?;
    for apply in operation.body(ir).operations(ir).filter_map(|it| it.cast::<ApplyOperation>(ir)).collect::<Vec<_>>() {
        let (map, operands) = (apply.map(ir).map(), apply.map_operands(ir).to_vec());
        let values = Emitter::before(ir, apply).expand_map(map, &operands);
        apply.replace_with(ir, &values);
    }
    let e = &mut Emitter::before(ir, operation);
    for (operand, dimension) in operation.loop_ranges(e) {
        let length = indices::size(e, operand, dimension);
        vectorizer.lengths.push(e.value(length));
    }
    let zero = e.index(0);
    let (block, mut mapping) = (operation.body(e), Mapping::new());
    let mut flat = is_flat.then(|| vectorizer.flattened());
    for (position, element) in block.arguments(e).to_vec().into_iter().enumerate() {
        if element.is_used(e) {
            let mut lanes = vectorizer.read(e, position, zero);
            if let Some(flat) = &flat {
                let ty = flat.vector_type(&flat.all_loops(), element.ty(e));
                lanes = reshape(e, lanes, ty);
            }
            mapping.insert(element, lanes);
        }
    }
    if vectorizer.is_contraction {
        let values = [0, 1, 2].map(|position| mapping.value(block.arguments(e)[position]));
        let (axes, loops) = ([0, 1, 2].map(|position| vectorizer.axes[position].clone()), vectorizer.all_loops());
        let mask = vectorizer.is_short.contains(&true).then(|| vectorizer.mask(e, &loops));
        mapping.insert(operation.yielded_values(e)[0], contract(e, values, axes, loops.len(), mask));
    } else {
        for nested in block.operations(e).filter(|it| !it.has(e, Traits::Terminator)).collect::<Vec<_>>() {
            flat.as_mut().unwrap_or(&mut vectorizer).compute(e, nested, &mut mapping);
        }
    }
    let (input_count, mut results) = (operation.inputs(e).len(), Vec::new());
    for (output, value) in operation.yielded_values(e).to_vec().into_iter().enumerate() {
        let (position, mut lanes) = (input_count + output, mapping.value(value));
        if is_flat {
            let ty = vectorizer.vector_type(&vectorizer.loops_of(position, e), value.ty(e));
            lanes = reshape(e, lanes, ty);
        }
        results.extend(vectorizer.write(e, position, lanes));
    }
    operation.replace_with(ir, &results);
    Ok(())
}

/// Vectorises every operation of static shape inside `root` that is chosen and can be, and tidies the result with
/// `patterns`.
pub fn vectorize_nested(
    root: Operation,
    options: Vectorization<'static>,
    is_chosen: impl Fn(Operation, &Arena) -> bool + Send + Sync + 'static,
    patterns: &mut PatternSet,
    ir: &mut Arena,
) {
    patterns.add_for_any(move |operation, rewriter| {
        let chosen = Structured::of(operation, rewriter).filter(|_| is_chosen(operation, rewriter))?;
        vectorize_with(chosen, options, rewriter).ok()
    });
    for definition in [vector::TransferReadOperation::definition(), vector::TransferWriteOperation::definition()] {
        patterns.add_canonicalization_of(ir.context(), definition);
    }
    apply_greedily_with(root, ir, patterns, GreedyOptions::new().top_down(false));
}
