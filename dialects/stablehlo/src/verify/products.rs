//! Dot products and convolutions.

use marlstone_ir::{
    Arena, DYNAMIC, Operation, Result, Type,
    definition::AttributeKind,
    ensure,
    kinds::{Array, I64},
    shapes_are_compatible,
};
use marlstone_support::extent;

use super::quantization::{self, quantized};
use crate::{
    ConvDimensionNumbers, DotGeneralOperation, DotOperation, DynamicConvOperation, Precision, WindowDimension,
    infer::{constant_integers, same_elements},
    shapes::{distinct_dimensions, sizes_of},
};

/// Checks that the result has sizes that are compatible with these.
pub fn result_has_sizes(operation: Operation, sizes: &[i64], ir: &Arena) -> Result<()> {
    let result = operation.results(ir)[0].ty(ir);
    let shown = || sizes.iter().map(|&size| extent::display(size).to_string()).collect::<Vec<_>>().join(", ");
    ensure!(
        result.shape().is_none_or(|shape| shapes_are_compatible(sizes, shape)),
        "gives the sizes [{}], not {result}",
        shown()
    );
    Ok(())
}

/// Checks that there is at most a precision for each operand.
pub fn precisions(operation: Operation, ir: &Arena) -> Result<()> {
    let count = operation.attribute(ir, "precision_config").and_then(Array::decode).map_or(0, |list| list.len());
    ensure!(count <= 2, "has {count} precisions for its two operands");
    Ok(())
}

pub(crate) fn dot(dot: DotOperation, ir: &Arena) -> Result<()> {
    precisions(*dot, ir)?;
    let (lhs, rhs) = (dot.lhs(ir).ty(ir), dot.rhs(ir).ty(ir));
    ensure!([lhs, rhs].iter().all(|&ty| matches!(sizes_of(ty).len(), 1 | 2)), "needs vectors or matrices");
    let (rows, depth) = sizes_of(lhs).split_at(sizes_of(lhs).len() - 1);
    ensure!(extent::are_compatible(depth[0], sizes_of(rhs)[0]), "cannot multiply {lhs} by {rhs}");
    result_has_sizes(*dot, &[rows, &sizes_of(rhs)[1..]].concat(), ir)
}

/// One operand of a dot product.
pub struct Factor<'a> {
    /// Its sizes.
    pub sizes: &'a [i64],
    /// The dimensions that run in both operands and the result.
    pub batching: &'a [i64],
    /// The dimensions that are summed over.
    pub contracting: &'a [i64],
}

impl Factor<'_> {
    /// Its sizes in the dimensions that are neither batching nor contracting, with their positions.
    pub fn free_dimensions(&self) -> impl Iterator<Item = (i64, i64)> {
        let is_free = |(axis, _): &(i64, i64)| !self.batching.contains(axis) && !self.contracting.contains(axis);
        (0..).zip(self.sizes.iter().copied()).filter(is_free)
    }

    /// Checks that the two operands' dimensions correspond, and gives the sizes of the batch.
    pub fn batch_with(&self, other: &Self) -> Result<Vec<i64>> {
        for (name, factor) in [("the left operand's dimensions", self), ("the right operand's dimensions", other)] {
            distinct_dimensions(name, &[factor.batching, factor.contracting].concat(), factor.sizes.len())?;
        }
        for (name, left, right) in
            [("batching", self.batching, other.batching), ("contracting", self.contracting, other.contracting)]
        {
            ensure!(left.len() == right.len(), "needs as many {name} dimensions in both operands");
            for (&left, &right) in left.iter().zip(right) {
                let is_same = extent::are_compatible(self.sizes[left as usize], other.sizes[right as usize]);
                ensure!(is_same, "pairs the {name} dimensions {left} and {right}, whose sizes differ");
            }
        }
        Ok(self.batching.iter().map(|&axis| self.sizes[axis as usize]).collect())
    }
}

pub(crate) fn dot_general(dot: DotGeneralOperation, ir: &Arena) -> Result<()> {
    precisions(*dot, ir)?;
    let numbers = dot.dot_dimension_numbers(ir);
    let lhs = Factor {
        sizes: sizes_of(dot.lhs(ir).ty(ir)),
        batching: numbers.lhs_batching_dimensions(),
        contracting: numbers.lhs_contracting_dimensions(),
    };
    let rhs = Factor {
        sizes: sizes_of(dot.rhs(ir).ty(ir)),
        batching: numbers.rhs_batching_dimensions(),
        contracting: numbers.rhs_contracting_dimensions(),
    };
    let mut sizes = lhs.batch_with(&rhs)?;
    sizes.extend(lhs.free_dimensions().chain(rhs.free_dimensions()).map(|(_, size)| size));
    result_has_sizes(*dot, &sizes, ir)?;
    let is_plain =
        dot.precision_config(ir).unwrap_or_default().iter().all(|&precision| precision == Precision::Default);
    ensure!(is_plain || dot.algorithm(ir).is_none(), "has an algorithm, so its precisions must be DEFAULT");
    if let Some(weights) = quantized(dot.rhs(ir), ir) {
        ensure!(
            weights.zero_points().iter().all(|&zero| zero == 0),
            "needs the zero points of its right operand to be 0"
        );
        ensure!(
            weights.axis().is_none_or(|axis| !rhs.contracting.contains(&axis)),
            "cannot sum along a quantized axis"
        );
    }
    quantization::product(*dot, ir)
}

pub(crate) fn convolution(convolution: Operation, ir: &Arena) -> Result<()> {
    convolve(convolution, |_, window| Some(window), ir)
}

pub(crate) fn dynamic_conv(convolution: DynamicConvOperation, ir: &Arena) -> Result<()> {
    let padding = convolution.padding(ir);
    let rank = convolution.dimension_numbers(ir).input_spatial_dimensions().len();
    ensure!(sizes_of(padding.ty(ir)) == [rank as i64, 2], "needs padding of shape {rank}x2, not {}", padding.ty(ir));
    let known = constant_integers(padding, ir);
    let padded = |axis: usize, window| {
        known.as_ref().map(|it| WindowDimension { low: it[2 * axis], high: it[2 * axis + 1], ..window })
    };
    convolve(*convolution, padded, ir)
}

/// `padded` completes one dimension of the window, if its padding is known.
fn convolve(
    operation: Operation,
    padded: impl Fn(usize, WindowDimension) -> Option<WindowDimension>,
    ir: &Arena,
) -> Result<()> {
    let Some(numbers) = operation.attribute(ir, "dimension_numbers").and_then(ConvDimensionNumbers::decode) else {
        return Ok(());
    };
    let types: Vec<Type> = operation.operand_types(ir).collect();
    let input = sizes_of(types[0]);
    let kernel = sizes_of(types[1]);
    let rank = input.len();
    ensure!(rank >= 2 && kernel.len() == rank, "needs an input and a kernel of one rank, of at least 2");
    let layout = |name: &str, first: i64, second: i64, spatial: &[i64]| {
        ensure!(spatial.len() + 2 == rank, "needs {} spatial dimensions in {name}", rank - 2);
        distinct_dimensions(name, &[&[first, second], spatial].concat(), rank)
    };
    let from = layout(
        "the input",
        numbers.input_batch_dimension(),
        numbers.input_feature_dimension(),
        numbers.input_spatial_dimensions(),
    )?;
    let by = layout(
        "the kernel",
        numbers.kernel_input_feature_dimension(),
        numbers.kernel_output_feature_dimension(),
        numbers.kernel_spatial_dimensions(),
    )?;
    let to = layout(
        "the output",
        numbers.output_batch_dimension(),
        numbers.output_feature_dimension(),
        numbers.output_spatial_dimensions(),
    )?;

    let [feature_groups, batch_groups] = ["feature_group_count", "batch_group_count"]
        .map(|name| operation.attribute(ir, name).and_then(I64::decode).unwrap_or(1));
    ensure!(feature_groups == 1 || batch_groups == 1, "cannot group both its features and its batch");
    let divided = |name: &str, size: i64, groups: i64| {
        ensure!(size == DYNAMIC || size % groups == 0, "cannot divide its {size} {name} into {groups} groups");
        Ok(if size == DYNAMIC { DYNAMIC } else { size / groups })
    };
    let batch = divided("inputs", input[from[0]], batch_groups)?;
    let features = divided("input features", input[from[1]], feature_groups)?;
    divided("output features", kernel[by[1]], feature_groups.max(batch_groups))?;
    ensure!(
        extent::are_compatible(features, kernel[by[0]]),
        "has {features} features in a group, but a kernel for {}",
        kernel[by[0]]
    );
    precisions(operation, ir)?;

    let mut sizes = vec![DYNAMIC; rank];
    sizes[to[0]] = batch;
    sizes[to[1]] = kernel[by[1]];
    let window_sizes: Vec<i64> = by[2..].iter().map(|&axis| kernel[axis]).collect();
    for (axis, window) in WindowDimension::all_of(operation, &window_sizes, ir)?.into_iter().enumerate() {
        sizes[to[axis + 2]] =
            padded(axis, window).map_or(DYNAMIC, |window| window.position_count(input[from[axis + 2]]));
    }
    result_has_sizes(operation, &sizes, ir)?;

    let Some(weights) = quantized(operation.operands(ir)[1], ir) else {
        quantization::product(operation, ir)?;
        return same_elements(types[0], types[1]);
    };
    ensure!(
        weights.axis().is_none_or(|axis| axis == by[1] as i64),
        "needs its kernel quantized along the output features"
    );
    let result_axis = quantized(operation.results(ir)[0], ir).and_then(|result| result.axis());
    ensure!(result_axis.is_none_or(|axis| axis == to[1] as i64), "needs its result quantized along the features");
    quantization::product(operation, ir)
}
