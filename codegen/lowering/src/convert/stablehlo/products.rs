//! Sums of products: dot products, einsums and convolutions.

use marlstone_arith::IntegerPredicate;
use marlstone_chlo::RaggedDotOperation;
use marlstone_ir::{AffineExpr, Operation, Result, Type, Value, bail, definition::AttributeKind, ensure, kinds::I64};
use marlstone_stablehlo::{ConvDimensionNumbersAttribute, DotGeneralOperation, DotOperation, WindowDimension};
use marlstone_support::Mixed::{self, Static};

use super::{
    layout::reverse,
    nest::{Access, nest, others, positions},
    reductions::converted,
    scalars, sizes,
    windows::Slide,
};
use crate::{Emitter, build::Padding};

/// The result spans the first loops, and has these sizes. Narrow floats are summed in `f32` and rounded once.
fn sum_of_products<'c>(
    e: &mut Emitter<'_, 'c>,
    factors: &[Access],
    sizes: &[Mixed],
    loop_count: usize,
    element: Type<'c>,
) -> Value {
    let working = scalars::working_type(element);
    let zero = scalars::number(e, 0, working);
    let sums = Access::along(e.filled(sizes, zero), 0..sizes.len());
    let sums = nest(e, loop_count, factors, &[sums], |e, elements| {
        let (factors, sum) = elements.split_at(factors.len());
        let factors: Vec<Value> = factors.iter().map(|&factor| scalars::convert(e, factor, working)).collect();
        let product = factors.into_iter().reduce(|lhs, rhs| scalars::multiply(e, lhs, rhs)).expect("there is a factor");
        vec![scalars::add(e, sum[0], product)]
    });
    converted(e, sums[0], element)
}

/// A product whose loops are the batch dimensions, the free ones of each operand, and the contracted ones.
struct Contraction {
    factors: [Access; 2],
    /// Those of the result.
    sizes: Vec<Mixed>,
    loop_count: usize,
}

impl Contraction {
    fn new(e: &mut Emitter, operands: [Value; 2], batching: [&[i64]; 2], contracting: [&[i64]; 2]) -> Self {
        let mut loops = operands.map(|operand| vec![0; e.rank_of(operand)]);
        let mut sizes = Vec::new();
        for (&left, &right) in batching[0].iter().zip(batching[1]) {
            loops[0][left as usize] = sizes.len();
            loops[1][right as usize] = sizes.len();
            sizes.push(e.size(operands[0], left as usize));
        }
        for side in 0..2 {
            for axis in others(loops[side].len(), &[batching[side], contracting[side]]) {
                loops[side][axis] = sizes.len();
                sizes.push(e.size(operands[side], axis));
            }
        }
        for side in 0..2 {
            for (offset, axis) in positions(contracting[side]).into_iter().enumerate() {
                loops[side][axis] = sizes.len() + offset;
            }
        }
        let factors = [0, 1].map(|side| Access::along(operands[side], loops[side].clone()));
        Self { factors, loop_count: sizes.len() + contracting[0].len(), sizes }
    }

    fn emit(&self, e: &mut Emitter, result: Value) -> Value {
        sum_of_products(e, &self.factors, &self.sizes, self.loop_count, e.element_of(result))
    }
}

pub(super) fn dot(e: &mut Emitter, dot: DotOperation) -> Value {
    let last = e.rank_of(dot.lhs(e)) as i64 - 1;
    Contraction::new(e, [dot.lhs(e), dot.rhs(e)], [&[], &[]], [&[last], &[0]]).emit(e, dot.result(e))
}

pub(super) fn dot_general(e: &mut Emitter, dot: DotGeneralOperation) -> Value {
    let numbers = dot.dot_dimension_numbers(e);
    let batching = [numbers.lhs_batching_dimensions(), numbers.rhs_batching_dimensions()];
    let contracting = [numbers.lhs_contracting_dimensions(), numbers.rhs_contracting_dimensions()];
    Contraction::new(e, [dot.lhs(e), dot.rhs(e)], batching, contracting).emit(e, dot.result(e))
}

/// A product in which each index along the ragged dimension belongs to one group. It has a loop over the groups, and
/// counts a term only in its own.
pub(super) fn ragged_dot(e: &mut Emitter, dot: RaggedDotOperation) -> Value {
    let numbers = dot.ragged_dot_dimension_numbers(e);
    let (lhs, rhs, lengths) = (dot.lhs(e), dot.rhs(e), dot.group_sizes(e));
    let ragged = numbers.lhs_ragged_dimensions()[0];
    let batching = [numbers.lhs_batching_dimensions(), numbers.rhs_batching_dimensions()];
    let contracting = [numbers.lhs_contracting_dimensions(), numbers.rhs_contracting_dimensions()];
    if batching[0].contains(&ragged) {
        return Contraction::new(e, [lhs, rhs], batching, contracting).emit(e, dot.result(e));
    }
    // The right operand's group dimension gets the last loop, as if it were contracted.
    let rhs_contracting = [contracting[1], numbers.rhs_group_dimensions()].concat();
    let product = Contraction::new(e, [lhs, rhs], batching, [contracting[0], &rhs_contracting]);
    let group_loop = product.loop_count;

    let is_contracted = contracting[0].contains(&ragged);
    let free = others(e.rank_of(lhs), &[batching[0], contracting[0]]);
    let order = [positions(batching[0]), if is_contracted { positions(contracting[0]) } else { free }].concat();
    let last = e.rank_of(lengths) - 1;
    let lhs_indices = &product.factors[0].indices;
    let mut in_groups: Vec<AffineExpr> = order[..last].iter().map(|&axis| lhs_indices[axis].clone()).collect();
    in_groups.push(AffineExpr::dimension(group_loop));
    let none = scalars::number(e, 0, e.element_of(lengths));
    let ends =
        e.scan(&[lengths], &[none], last, false, &mut |e, length, total| vec![scalars::add(e, total[0], length[0])])[0];
    let bounds = [lengths, ends].map(|tensor| Access { tensor, indices: in_groups.clone() });

    let mut sizes = product.sizes.clone();
    let mut output_loops: Vec<usize> = (0..sizes.len()).collect();
    if is_contracted {
        sizes.insert(0, e.size(lengths, last));
        output_loops.insert(0, group_loop);
    }
    let element = e.element_of(dot.result(e));
    let working = scalars::working_type(element);
    let zero = scalars::number(e, 0, working);
    let sums = Access::along(e.filled(&sizes, zero), output_loops);
    let AffineExpr::Dimension(ragged_loop) = lhs_indices[ragged as usize] else {
        unreachable!("each index is a counter")
    };
    let sums = nest(e, group_loop + 1, &[product.factors.clone(), bounds].concat(), &[sums], |e, elements| {
        let [left, right] = [elements[0], elements[1]].map(|factor| scalars::convert(e, factor, working));
        let [length, end] = [elements[2], elements[3]].map(|bound| scalars::to_index(e, bound));
        let position = e.loop_index(ragged_loop);
        let start = e.apply::<marlstone_arith::SubIOperation>(&[end, length]);
        let offset = e.apply::<marlstone_arith::SubIOperation>(&[position, start]);
        let is_member = e.compare(IntegerPredicate::UnsignedLess, offset, length);
        let term = scalars::multiply(e, left, right);
        let sum = scalars::add(e, elements[4], term);
        vec![e.select(is_member, sum, elements[4])]
    });
    converted(e, sums[0], element)
}

/// A label for each dimension of a tensor of this rank. Those that `...` stands for are numbered from the last.
fn labels_of(letters: &str, rank: usize) -> Vec<Label> {
    let named = |letters: &str| letters.chars().map(Label::Letter).collect::<Vec<_>>();
    let Some((before, after)) = letters.split_once("...") else { return named(letters) };
    let count = rank.saturating_sub(before.chars().count() + after.chars().count());
    [named(before), (0..count).rev().map(Label::Unnamed).collect(), named(after)].concat()
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Label {
    Letter(char),
    Unnamed(usize),
}

/// `configuration` is as in `ab,bc->ac`.
pub(super) fn einsum(e: &mut Emitter, operation: Operation, configuration: &str) -> Result<Value> {
    let configuration: String = configuration.chars().filter(|letter| !letter.is_whitespace()).collect();
    let Some((inputs, output)) = configuration.split_once("->") else { bail!("needs `->` in its configuration") };
    let operands = operation.operands(e).to_vec();
    ensure!(inputs.split(',').count() == operands.len(), "needs letters for each of its operands");
    let result = operation.results(e)[0];
    let mut letters = labels_of(output, e.rank_of(result));
    let output_rank = letters.len();
    let mut sizes = vec![None; letters.len()];
    let mut factors = Vec::new();
    for (operand, labels) in operands.into_iter().zip(inputs.split(',')) {
        let labels = labels_of(labels, e.rank_of(operand));
        ensure!(labels.len() == e.rank_of(operand), "needs a letter for each dimension of {}", operand.ty(e));
        let mut loops = Vec::new();
        for (axis, label) in labels.into_iter().enumerate() {
            let counter = letters.iter().position(|&letter| letter == label).unwrap_or(letters.len());
            if counter == letters.len() {
                letters.push(label);
                sizes.push(None);
            }
            let size = e.size(operand, axis);
            if let (Static(first), Static(second)) = (*sizes[counter].get_or_insert(size), size) {
                ensure!(first == second, "pairs dimensions of the sizes {first} and {second}");
            }
            loops.push(counter);
        }
        factors.push(Access::along(operand, loops));
    }
    let Some(sizes) = sizes.into_iter().take(output_rank).collect::<Option<Vec<Mixed>>>() else {
        bail!("needs each letter of its result once, and in an operand");
    };
    let sums = sum_of_products(e, &factors, &sizes, letters.len(), e.element_of(result));
    ensure!(marlstone_stablehlo::shapes::are_compatible(sums.ty(e), result.ty(e)), "gives {}", sums.ty(e));
    Ok(sums)
}

/// The loops are the result's dimensions, the window's, and the input features of one group. With several groups the
/// result's feature dimension is two loops: the group, and the feature in it.
pub(super) fn convolution(
    e: &mut Emitter,
    operation: Operation,
    numbers: ConvDimensionNumbersAttribute,
) -> Result<Value> {
    let (input, kernel) = (operation.operands(e)[0], operation.operands(e)[1]);
    let count = |name: &str| operation.attribute(e, name).and_then(I64::decode).unwrap_or(1);
    let (feature_groups, batch_groups) = (count("feature_group_count"), count("batch_group_count"));
    let groups = feature_groups.max(batch_groups);
    let input_spatial = positions(numbers.input_spatial_dimensions());
    let kernel_spatial = positions(numbers.kernel_spatial_dimensions());
    let kernel_shape = kernel.ty(e).shape().unwrap_or_default();
    let window_shape: Vec<i64> = kernel_spatial.iter().map(|&axis| kernel_shape[axis]).collect();
    let window = WindowDimension::all_of(operation, &window_shape, e)?;

    let rank = kernel_shape.len();
    let mut slides = Vec::new();
    let mut paddings = vec![Padding::NONE; rank];
    for (index, dimension) in window.iter().enumerate() {
        let mut slide = Slide { size: e.size(kernel, kernel_spatial[index]), ..Slide::of(dimension) };
        if let Some(&edges) = operation.operands(e).get(2) {
            slide.padding.low = sizes::entry(e, edges, 2 * index);
            slide.padding.high = sizes::entry(e, edges, 2 * index + 1);
        }
        paddings[input_spatial[index]] = slide.padding;
        slides.push(slide);
    }
    let zero = scalars::number(e, 0, e.element_of(input));
    let input = e.pad(input, zero, &paddings);
    let reversed = numbers.kernel_spatial_dimensions().iter().zip(&window).filter(|(_, it)| it.is_reversed);
    let kernel = reverse(e, kernel, &reversed.map(|(&axis, _)| axis).collect::<Vec<_>>());

    let input_batch = numbers.input_batch_dimension() as usize;
    let kernel_outputs = numbers.kernel_output_feature_dimension() as usize;
    let output_batch = numbers.output_batch_dimension() as usize;
    let output_feature = numbers.output_feature_dimension() as usize;
    let is_grouped = groups > 1;
    let loop_of = |axis: usize| axis + usize::from(is_grouped && axis >= output_feature);
    let window_loop = rank + usize::from(is_grouped);
    let channel_loop = window_loop + slides.len();

    let mut sizes = vec![Static(0); rank];
    // The input features keep this index.
    let mut in_input = vec![AffineExpr::dimension(channel_loop); rank];
    let mut in_kernel = in_input.clone();
    let batch = e.size(input, input_batch);
    sizes[output_batch] = e.divide(batch, Static(batch_groups));
    sizes[output_feature] = e.size(kernel, kernel_outputs);
    in_input[input_batch] = AffineExpr::dimension(loop_of(output_batch));
    in_kernel[kernel_outputs] = AffineExpr::dimension(loop_of(output_feature));
    for (index, output_axis) in positions(numbers.output_spatial_dimensions()).into_iter().enumerate() {
        let padded = e.size(input, input_spatial[index]);
        sizes[output_axis] = slides[index].position_count(e, padded);
        in_input[input_spatial[index]] = slides[index].index(loop_of(output_axis), window_loop + index);
        in_kernel[kernel_spatial[index]] = AffineExpr::dimension(window_loop + index);
    }
    let element = e.element_of(operation.results(e)[0]);
    let mut factors = [Access { tensor: input, indices: in_input }, Access { tensor: kernel, indices: in_kernel }];
    if !is_grouped {
        return Ok(sum_of_products(e, &factors, &sizes, channel_loop + 1, element));
    }
    let split_axis = if batch_groups > 1 { input_batch } else { numbers.input_feature_dimension() as usize };
    for (factor, axis) in factors.iter_mut().zip([split_axis, kernel_outputs]) {
        let own = e.sizes(factor.tensor);
        let grouped = in_groups(e, own, axis, groups);
        factor.tensor = e.reshape_to(factor.tensor, &grouped);
        factor.indices.insert(axis, AffineExpr::dimension(output_feature));
    }
    let grouped = in_groups(e, sizes.clone(), output_feature, groups);
    let sums = sum_of_products(e, &factors, &grouped, channel_loop + 1, element);
    Ok(e.reshape_to(sums, &sizes))
}

/// The sizes with one dimension as two, of which the first counts groups.
fn in_groups(e: &mut Emitter, mut sizes: Vec<Mixed>, axis: usize, groups: i64) -> Vec<Mixed> {
    sizes[axis] = e.divide(sizes[axis], Static(groups));
    sizes.insert(axis, Static(groups));
    sizes
}
