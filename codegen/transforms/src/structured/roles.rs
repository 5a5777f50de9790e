//! What each loop of a contraction or convolution is for, as its indexing maps show.

use marlstone_ir::{AffineMap, Arena, Operation, Value};
use marlstone_linalg::{IteratorType, Structured};
use marlstone_support::step_along;

/// The loops of an operation with two inputs and one output, by the operands that they index.
#[derive(Clone, Debug)]
pub struct ContractionLoops {
    /// Parallel loops of all three.
    pub batch: Vec<usize>,
    /// Parallel loops of the first input and the output.
    pub rows: Vec<usize>,
    /// Parallel loops of the second input and the output.
    pub columns: Vec<usize>,
    /// Reduction loops of both inputs.
    pub reduced: Vec<usize>,
}

/// Whether a loop is an index of a map by itself, and part of no other index.
fn is_plain(map: &AffineMap, axis: usize) -> bool {
    let using: Vec<_> = map.results().iter().filter(|index| index.uses_dimension(axis)).collect();
    matches!(using[..], [index] if index.as_dimension().is_some())
}

fn binary_maps(operation: Structured, ir: &Arena) -> Option<[AffineMap; 3]> {
    operation.indexing_maps(ir).try_into().ok().filter(|_| operation.inputs(ir).len() == 2)
}

impl ContractionLoops {
    /// Classifies the loops.
    pub fn of(operation: Structured, ir: &Arena) -> Option<Self> {
        let (maps, iterators) = (binary_maps(operation, ir)?, operation.iterator_types(ir));
        let select = |kind: IteratorType, wanted: &[bool]| {
            let fits = |axis: usize| maps.iter().zip(wanted).all(|(map, &is_wanted)| is_plain(map, axis) == is_wanted);
            (0..iterators.len()).filter(|&axis| iterators[axis] == kind && fits(axis)).collect()
        };
        Some(Self {
            batch: select(IteratorType::Parallel, &[true, true, true]),
            rows: select(IteratorType::Parallel, &[true, false, true]),
            columns: select(IteratorType::Parallel, &[false, true, true]),
            reduced: select(IteratorType::Reduction, &[true, true]),
        })
    }
}

/// The loops of a convolution of an image by a filter.
#[derive(Clone, Debug)]
pub struct ConvolutionLoops {
    /// Loops of the image and the output.
    pub batch: Vec<usize>,
    /// The positions of the window.
    pub image: Vec<usize>,
    /// Loops of the filter and the output.
    pub output_channels: Vec<usize>,
    /// The positions inside the window.
    pub window: Vec<usize>,
    /// Reduction loops of the image and the filter.
    pub input_channels: Vec<usize>,
    /// Loops of all three.
    pub depth: Vec<usize>,
    /// The factor of each loop in `image`.
    pub strides: Vec<i64>,
    /// The factor of each loop in `window`.
    pub dilations: Vec<i64>,
}

impl ConvolutionLoops {
    /// Classifies the loops, if a window slides.
    pub fn of(operation: Structured, ir: &Arena) -> Option<Self> {
        let plain = ContractionLoops::of(operation, ir)?;
        let ([input, filter, output], iterators) = (binary_maps(operation, ir)?, operation.iterator_types(ir));
        let step = |axis: usize| {
            let sum =
                input.results().iter().find(|index| index.uses_dimension(axis) && index.as_dimension().is_none())?;
            step_along(sum, axis)
        };
        let sliding = |kind: IteratorType, map: &AffineMap| -> Vec<usize> {
            (0..iterators.len())
                .filter(|&axis| iterators[axis] == kind && is_plain(map, axis) && step(axis).is_some())
                .collect()
        };
        let (image, window) = (sliding(IteratorType::Parallel, &output), sliding(IteratorType::Reduction, &filter));
        (!image.is_empty()).then(|| Self {
            strides: image.iter().filter_map(|&axis| step(axis)).collect(),
            dilations: window.iter().filter_map(|&axis| step(axis)).collect(),
            batch: plain.rows,
            output_channels: plain.columns.into_iter().filter(|axis| !image.contains(axis)).collect(),
            input_channels: plain.reduced,
            depth: plain.batch,
            image,
            window,
        })
    }
}

/// The value before any operations of one operand, such as casts.
fn before_casts(mut value: Value, ir: &Arena) -> Value {
    while let Some(&[operand]) =
        value.defining_operation(ir).filter(|it| it.is_effect_free(ir)).map(|it| it.operands(ir))
    {
        value = operand;
    }
    value
}

/// The product and the sum of a body that computes `out + lhs * rhs`, whatever those two operations are.
pub fn contraction_body(operation: Structured, ir: &Arena) -> Option<[Operation; 2]> {
    let (&[lhs, rhs, old], &[new]) = (operation.body(ir).arguments(ir), operation.yielded_values(ir)) else {
        return None;
    };
    let operands =
        |it: Operation| <[Value; 2]>::try_from(it.operands(ir)).ok().map(|pair| pair.map(|it| before_casts(it, ir)));
    let sum = before_casts(new, ir).defining_operation(ir)?;
    let [first, second] = operands(sum).filter(|pair| pair.contains(&old))?;
    let product = if first == old { second } else { first }.defining_operation(ir)?;
    operands(product).filter(|&pair| pair == [lhs, rhs] || pair == [rhs, lhs]).map(|_| [product, sum])
}
