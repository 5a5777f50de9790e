//! Convolution by Winograd's minimal filtering.
//!
//! With the matrices `G`, `B` and `A` of a size F(m, r), the m×m outputs of an r×r filter `g` on a block `d` of the image are
//! `Aᵀ ((G g Gᵀ) ⊙ (Bᵀ d B)) A`. Summing over the channels turns each elementwise product into a matrix product. Along a
//! dimension in which the filter has size 1, nothing is transformed.

use marlstone_arith::{AddFOperation, MulFOperation};
use marlstone_ir::definition::AttributeKind;
use marlstone_ir::{
    Arena, DYNAMIC, DenseElementsAttribute, Operation, OperationDefinition, RankedTensorType, Result, Value,
};
use marlstone_linalg::{self as linalg, Structured, WinogradSize};
use marlstone_lowering::{Emitter, SliceSpec};
use marlstone_support::Mixed::{self, Dynamic, Static};
use marlstone_tensor::ExtractSliceOperation;

use super::tile::Winograd;
use crate::build::{self, check, refuse};
use crate::indices::{self, d};

type Matrix = &'static [&'static [f64]];

/// The matrices of one size, scaled as MLIR's are, so that either tool can expand each of the three operations.
struct Matrices {
    /// `G`
    filter: Matrix,
    /// `Bᵀ`
    input: Matrix,
    /// `Aᵀ`
    output: Matrix,
    /// What the results are multiplied by, for each dimension that is transformed.
    scale: f64,
}

const F_2_3: Matrices = Matrices {
    filter: &[&[-1., 0., 0.], &[0.5, -0.5, 0.5], &[0.5, 0.5, 0.5], &[0., 0., 1.]],
    input: &[&[-1., 0., 1., 0.], &[0., -1., 1., 0.], &[0., 1., 1., 0.], &[0., -1., 0., 1.]],
    output: &[&[1., 1., 1., 0.], &[0., -1., 1., 1.]],
    scale: 1.,
};

const F_4_3: Matrices = Matrices {
    filter: &[
        &[1., 0., 0.],
        &[-1. / 3., 1. / 3., -1. / 3.],
        &[-1. / 3., -1. / 3., -1. / 3.],
        &[1. / 12., -1. / 6., 1. / 3.],
        &[1. / 12., 1. / 6., 1. / 3.],
        &[0., 0., 1.],
    ],
    input: &[
        &[0.25, 0., -0.3125, 0., 0.0625, 0.],
        &[0., 0.25, -0.25, -0.0625, 0.0625, 0.],
        &[0., -0.25, -0.25, 0.0625, 0.0625, 0.],
        &[0., 0.25, -0.125, -0.25, 0.125, 0.],
        &[0., -0.25, -0.125, 0.25, 0.125, 0.],
        &[0., 0.25, 0., -0.3125, 0., 0.0625],
    ],
    output: &[
        &[0.125, 0.25, 0.25, 0.125, 0.125, 0.],
        &[0., -0.25, 0.25, -0.25, 0.25, 0.],
        &[0., 0.25, 0.25, 0.5, 0.5, 0.],
        &[0., -0.25, 0.25, -1., 1., 0.5],
    ],
    scale: 32.,
};

const F_2_5: Matrices = Matrices {
    filter: &[
        &[1., 0., 0., 0., 0.],
        &[1. / 6., -1. / 6., 1. / 6., -1. / 6., 1. / 6.],
        &[-1. / 6., -1. / 6., -1. / 6., -1. / 6., -1. / 6.],
        &[-4. / 15., 2. / 15., -1. / 15., 1. / 30., -1. / 60.],
        &[1. / 60., 1. / 30., 1. / 15., 2. / 15., 4. / 15.],
        &[0., 0., 0., 0., 1.],
    ],
    input: &[
        &[0.125, 0.1875, -0.25, -0.1875, 0.125, 0.],
        &[0., 0.125, 0.0625, -0.3125, 0.125, 0.],
        &[0., -0.125, -0.3125, -0.0625, 0.125, 0.],
        &[0., 0.25, -0.125, -0.25, 0.125, 0.],
        &[0., -0.125, -0.25, 0.125, 0.25, 0.],
        &[0., 0.125, 0.1875, -0.25, -0.1875, 0.125],
    ],
    output: &[&[0.5, 1., 1., 2., 1., 0.], &[0., -1., 1., -1., 2., 0.5]],
    scale: 16.,
};

/// Replaces a `linalg.conv_2d_nhwc_fhwc` by the three Winograd transforms and a batch of matrix products. Gives the
/// operation that gives the result.
pub fn convolve_by_winograd(convolution: Structured, size: WinogradSize, ir: &mut Arena) -> Result<Operation> {
    let is_known = convolution.name(ir) == "linalg.conv_2d_nhwc_fhwc" && convolution.is_on_tensors(ir);
    check(is_known, convolution, ir, "is no linalg.conv_2d_nhwc_fhwc on tensors")?;
    let operands @ [image, filter, output] = [0, 1, 2].map(|position| convolution.operands(ir)[position]);
    let is_static_float = |&it: &Value| it.ty(ir).has_static_shape() && build::element(it, ir).is_float();
    check(operands.iter().all(is_static_float), convolution, ir, "needs floats in static shapes")?;
    let is_one = |name| {
        let steps = convolution.attribute(ir, name).and_then(|it| it.cast::<DenseElementsAttribute>()?.i64s());
        steps.into_iter().flatten().all(|step| step == 1)
    };
    check(is_one("strides") && is_one("dilations"), convolution, ir, "needs strides and dilations of 1")?;
    let [image_shape, filter_shape, output_shape] = operands.map(|it| build::shape(it, ir));
    let ((outputs, taps), window) = (size.outputs_and_taps(), [filter_shape[1], filter_shape[2]]);
    let fits = window.contains(&taps) && window.iter().all(|&length| length == taps || length == 1);
    check(fits, convolution, ir, "has a filter of another size")?;

    let steps = window.map(|length| if length == 1 { 1 } else { outputs });
    let block = [0, 1].map(|axis| steps[axis] + window[axis] - 1);
    let counts = [0, 1].map(|axis| (output_shape[1 + axis] + steps[axis] - 1) / steps[axis]);
    let covered = [0, 1].map(|axis| counts[axis] * steps[axis]);
    let (batch, channels, features) = (output_shape[0], image_shape[3], output_shape[3]);
    let blocks_of = |depth| [block[0], block[1], counts[0], counts[1], batch, depth].map(Static);

    let e = &mut Emitter::before(ir, convolution);
    let empty = empty_like(e, filter, &[block[0], block[1], channels, features].map(Static));
    let filter = transform(e, linalg::WinogradFilterTransformOperation::definition(), size, [filter, empty]);
    let image = resized(e, image, [0, 1].map(|axis| covered[axis] + window[axis] - 1));
    let empty = empty_like(e, image, &blocks_of(channels));
    let blocks = transform(e, linalg::WinogradInputTransformOperation::definition(), size, [image, empty]);

    let groups = vec![vec![0, 1], vec![2, 3, 4], vec![5]];
    let filter = build::collapse(e, filter, vec![vec![0, 1], vec![2], vec![3]]);
    let blocks = build::collapse(e, blocks, groups.clone());
    let empty = empty_like(e, output, &[block[0] * block[1], counts[0] * counts[1] * batch, features].map(Static));
    let zero = zero_like(e, output);
    let zeros = build::result(build::fill(e, zero, empty)?, e);
    let products = build::named(e, linalg::BatchMatmulOperation::definition(), &[blocks, filter], zeros, &[])?;
    let products = build::expand(e, build::result(products, e), groups, &blocks_of(features));

    let output = resized(e, output, covered);
    let value = transform(e, linalg::WinogradOutputTransformOperation::definition(), size, [products, output]);
    let value = resized(e, value, [output_shape[1], output_shape[2]]);
    convolution.replace_with(ir, &[value]);
    Ok(value.defining_operation(ir).expect("it was just made"))
}

fn empty_like(e: &mut Emitter, like: Value, sizes: &[Mixed]) -> Value {
    let element = build::element(like, e);
    e.empty(sizes, element)
}

fn zero_like(e: &mut Emitter, like: Value) -> Value {
    let element = build::element(like, e);
    e.zero(element)
}

fn transform(
    e: &mut Emitter,
    definition: &'static OperationDefinition,
    size: WinogradSize,
    [source, destination]: [Value; 2],
) -> Value {
    let (ty, attributes) = (destination.ty(e), [("fmr", WinogradSize::encode(e.context(), size))]);
    build::result(build::create(e, definition, &[&[source], &[destination]], &[ty], &attributes), e)
}

/// An image cut, or padded with zeros, to a height and a width.
fn resized(e: &mut Emitter, mut image: Value, [height, width]: [i64; 2]) -> Value {
    let shape = build::shape(image, e);
    let wanted = [shape[0], height, width, shape[3]];
    let kept = [0, 1, 2, 3].map(|axis| shape[axis].min(wanted[axis]));
    if kept != shape {
        image = build::slice(e, image, &build::from_zero(&kept.map(Static)));
    }
    if kept != wanted {
        let (zero, ty) = (zero_like(e, image), build::tensor_like(image, &wanted, e));
        let high = [0, 1, 2, 3].map(|axis| Static(wanted[axis] - kept[axis]));
        image = build::result(build::pad(e, image, [&[Static(0); 4], &high], zero, ty), e);
    }
    image
}

/// How one of the three operations changes a block.
#[derive(Clone, Copy)]
struct BlockTransform {
    matrices: &'static Matrices,
    /// Whether the height, and the width, is transformed.
    applies: [bool; 2],
}

impl BlockTransform {
    /// A block's height and width: `length` where that dimension is transformed, and else 1.
    fn shape(self, length: usize) -> [i64; 2] {
        self.applies.map(|applies| if applies { length as i64 } else { 1 })
    }

    /// `matrix · block · matrixᵀ`, added to `start` if there is one.
    fn multiply(self, e: &mut Emitter, matrix: Matrix, mut block: Value, zero: Value, start: Option<Value>) -> Value {
        let element = build::element(block, e);
        let (rows, columns) = (matrix.len(), matrix[0].len());
        for axis in (0..2).filter(|&axis| self.applies[axis]) {
            let mut shape = build::shape(block, e).to_vec();
            shape[axis] = rows as i64;
            let sum = start.filter(|_| axis == 1 || !self.applies[1]).unwrap_or_else(|| {
                let empty = e.empty(&[Static(shape[0]), Static(shape[1])], element);
                build::result(build::fill(e, zero, empty).expect("a float can fill a tensor of its type"), e)
            });
            let (sizes, numbers): (_, Vec<f64>) = match axis {
                0 => ([rows, columns], matrix.concat()),
                _ => ([columns, rows], (0..columns).flat_map(|at| matrix.iter().map(move |row| row[at])).collect()),
            };
            let ty = RankedTensorType::new(&sizes.map(|size| size as i64), element, None);
            let factor = e.constant(DenseElementsAttribute::from_f64s(ty, &numbers));
            let factors = if axis == 0 { [factor, block] } else { [block, factor] };
            let product = build::named(e, linalg::MatmulOperation::definition(), &factors, sum, &[]);
            block = build::result(product.expect("floats of one type can be multiplied"), e);
        }
        block
    }

    /// Where the block of some counters lies in the image. The counters are those of [`among_blocks`].
    fn in_image(self, e: &mut Emitter, counters: &[Value], [height, width]: [i64; 2]) -> SliceSpec {
        let steps = self.shape(self.matrices.output.len());
        let [row, column] = [0, 1].map(|axis| indices::apply_unfolded(e, d(0) * steps[axis], Dynamic(counters[axis])));
        let offsets = vec![Dynamic(counters[2]), row, column, Dynamic(counters[3])];
        SliceSpec::contiguous(offsets, [1, height, width, 1].map(Static).to_vec())
    }

    fn of_filter(self, e: &mut Emitter, [filter, result]: [Value; 2], counters: &[Value], start: Value) -> Value {
        let shape @ [height, width] = self.shape(self.matrices.filter[0].len());
        let offsets = [counters[0], start, start, counters[1]].map(Dynamic).to_vec();
        let place = SliceSpec::contiguous(offsets, [1, height, width, 1].map(Static).to_vec());
        let block = block_at(e, filter, &place, shape);
        let zero = zero_like(e, block);
        let block = self.multiply(e, self.matrices.filter, block, zero, None);
        let [height, width] = self.shape(self.matrices.filter.len());
        let offsets = [start, start, counters[1], counters[0]].map(Dynamic).to_vec();
        e.insert_slice(block, result, &SliceSpec::contiguous(offsets, [height, width, 1, 1].map(Static).to_vec()))
    }

    fn of_input(self, e: &mut Emitter, [image, result]: [Value; 2], counters: &[Value]) -> Value {
        let shape = self.shape(self.matrices.input.len());
        let place = self.in_image(e, counters, shape);
        let block = block_at(e, image, &place, shape);
        let zero = zero_like(e, block);
        let block = self.multiply(e, self.matrices.input, block, zero, None);
        e.insert_slice(block, result, &among_blocks(counters, shape))
    }

    fn of_output(self, e: &mut Emitter, [blocks, image]: [Value; 2], counters: &[Value]) -> Value {
        let (shape, output_shape) = (self.shape(self.matrices.input.len()), self.shape(self.matrices.output.len()));
        let block = block_at(e, blocks, &among_blocks(counters, shape), shape);
        let zero = zero_like(e, block);
        let place = self.in_image(e, counters, output_shape);
        let start = block_at(e, image, &place, output_shape);
        let scale = self.matrices.scale.powi(i32::from(self.applies[0]) + i32::from(self.applies[1]));
        let mut block = self.multiply(e, self.matrices.output, block, zero, (scale == 1.).then_some(start));
        if scale != 1. {
            let element = build::element(block, e);
            let scale = e.float(element, scale);
            let maps = [0, 2, 2].map(|rank| marlstone_ir::AffineMap::projection(2, 0..rank)).to_vec();
            let sum = e.generic([&[scale, block], &[start]], maps, vec![linalg::IteratorType::Parallel; 2], |e, at| {
                let scaled = e.apply::<MulFOperation>(&at[..2]);
                vec![e.apply::<AddFOperation>(&[scaled, at[2]])]
            });
            block = build::result(sum, e);
        }
        e.insert_slice(block, image, &place)
    }
}

/// Where a block lies in the tensor of all blocks, by its row, column, image and channel.
fn among_blocks(counters: &[Value], [height, width]: [i64; 2]) -> SliceSpec {
    let offsets = [Static(0); 2].into_iter().chain(counters.iter().copied().map(Dynamic)).collect();
    SliceSpec::contiguous(offsets, [height, width, 1, 1, 1, 1].map(Static).to_vec())
}

fn block_at(e: &mut Emitter, tensor: Value, place: &SliceSpec, shape: [i64; 2]) -> Value {
    let ty = build::tensor_like(tensor, &shape, e);
    e.sliced(ExtractSliceOperation::definition(), &[tensor], place, ty)
}

/// Loops from `start` to each end, which carry one tensor. `body` gets that and all counters.
fn nest(
    e: &mut Emitter,
    [start, step]: [Value; 2],
    ends: &[Value],
    (carried, counters): (Value, &[Value]),
    body: &impl Fn(&mut Emitter, Value, &[Value]) -> Value,
) -> Value {
    let Some((&end, inner)) = ends.split_first() else { return body(e, carried, counters) };
    e.for_loop([start, end, step].map(Dynamic), &[carried], |e, counter, carried| {
        vec![nest(e, [start, step], inner, (carried[0], &[counters, &[counter]].concat()), body)]
    })[0]
}

/// Expands one of the three Winograd transforms into loops over products of small matrices. Gives the outermost loop.
pub fn decompose_winograd(operation: Operation, ir: &mut Arena) -> Result<Operation> {
    let size = operation.attribute(ir, "fmr").and_then(WinogradSize::decode);
    let Some((kind, size)) = Winograd::of(operation, ir).zip(size) else {
        return refuse(operation, ir, "is no Winograd transform");
    };
    let (source, destination) = (operation.operands(ir)[0], operation.operands(ir)[1]);
    let blocks = if kind == Winograd::Output { source } else { destination };
    let block = &build::shape(blocks, ir)[..2];
    let is_known = build::element(source, ir).is_float() && !block.contains(&DYNAMIC) && block != [1, 1];
    check(is_known, operation, ir, "needs floats, in blocks of a static size")?;
    let matrices = match size {
        WinogradSize::F2x3 => &F_2_3,
        WinogradSize::F4x3 => &F_4_3,
        WinogradSize::F2x5 => &F_2_5,
        _ => return refuse(operation, ir, "has a size without known matrices"),
    };
    let transform = BlockTransform { matrices, applies: [block[0] != 1, block[1] != 1] };

    let e = &mut Emitter::before(ir, operation);
    let start = e.index(0);
    let axes: &[usize] = if kind == Winograd::Filter { &[3, 2] } else { &[2, 3, 4, 5] };
    let ends: Vec<Mixed> = axes.iter().map(|&axis| e.size(blocks, axis)).collect();
    let (ends, step) = (e.values(&ends), e.index(1));
    let value = nest(e, [start, step], &ends, (destination, &[]), &|e, carried, counters| match kind {
        Winograd::Filter => transform.of_filter(e, [source, carried], counters, start),
        Winograd::Input => transform.of_input(e, [source, carried], counters),
        Winograd::Output => transform.of_output(e, [source, carried], counters),
    });
    operation.replace_with(ir, &[value]);
    Ok(value.defining_operation(ir).expect("it was just made"))
}
