//! Recognises the sums of products that are worth the runtime's matrix kernels, by their maps and bodies.

use marlstone_arith as arith;
use marlstone_ir::{Arena, FloatAttribute, FloatFormat, Operation, Value};
use marlstone_linalg::Structured;
use marlstone_memref::AllocOperation;

use super::nest::{Linear, Motion, Nest};

/// Below these sizes of the matrix product, or this many products in all, the kernels' overhead outweighs them.
const LEAST_SIDE: i64 = 4;
const LEAST_PRODUCTS: i64 = 2048;

/// `output += left * right` on f32 or f64, with linear indices.
pub(crate) struct Contraction {
    /// For the two inputs and the output.
    pub(crate) indices: Vec<Vec<Linear>>,
    /// For each loop, the operand and dimension that give its size.
    pub(crate) size_sources: Vec<(usize, usize)>,
    /// The output's old elements count as zero.
    pub(crate) overwrites: bool,
}

impl Contraction {
    /// It also erases the zero fill that it makes needless.
    pub(super) fn recognise(nest: &Nest, ir: &mut Arena) -> Option<Self> {
        let ([left, right, output], 2) = (&nest.operands[..], nest.input_count) else { return None };
        if !is_sum_of_products(nest, ir)
            || !output.map.is_projected_permutation()
            || !left.is_memref
            || !right.is_memref
        {
            return None;
        }
        let (axes, size) = (0..nest.sizes.len(), |axis| nest.static_size(axis).unwrap_or(LEAST_PRODUCTS));
        let side = |absent: usize| {
            let is_along = |axis: &usize| {
                (0..3).all(|operand| (nest.operands[operand].motion(*axis) == Motion::Still) == (operand == absent))
            };
            axes.clone().filter(is_along).map(size).fold(1, i64::saturating_mul)
        };
        if (0..3).any(|absent| side(absent) < LEAST_SIDE)
            || axes.clone().map(size).fold(1, i64::saturating_mul) < LEAST_PRODUCTS
        {
            return None;
        }
        let indices = nest.operands.iter().map(|operand| operand.indices.clone()).collect::<Option<_>>()?;
        let source = |axis| {
            let find = |operand: &super::nest::Operand| {
                operand.map.results().iter().position(|it| it.as_dimension() == Some(axis))
            };
            nest.operands.iter().enumerate().find_map(|(position, operand)| Some((position, find(operand)?)))
        };
        let size_sources = axes.clone().map(source).collect::<Option<_>>()?;
        let fill = zero_fill(*nest.operation, output.value, ir)
            .filter(|_| axes.clone().all(|axis| nest.static_size(axis).is_some()));
        let overwrites = fill.map(|fill| fill.erase(ir)).is_some();
        Some(Self { indices, size_sources, overwrites })
    }
}

fn is_sum_of_products(nest: &Nest, ir: &Arena) -> bool {
    let (elements, operations) = (nest.body.arguments(ir), nest.body.operations(ir).collect::<Vec<_>>());
    let [product, sum, _] = operations[..] else { return false };
    let has_operands =
        |operation: Operation, x: Value, y: Value| operation.operands(ir) == [x, y] || operation.operands(ir) == [y, x];
    product.is::<arith::MulFOperation>(ir)
        && sum.is::<arith::AddFOperation>(ir)
        && matches!(elements[2].ty(ir).float_format(), Some(FloatFormat::F32 | FloatFormat::F64))
        && has_operands(product, elements[0], elements[1])
        && has_operands(sum, elements[2], product.results(ir)[0])
        && nest.operation.yielded_values(ir) == sum.results(ir)
}

/// The operation that fills a new allocation with zeros, if nothing else touches it before `user` does.
fn zero_fill(user: Operation, output: Value, ir: &Arena) -> Option<Operation> {
    output
        .defined_by::<AllocOperation>(ir)
        .filter(|allocation| allocation.parent_block(ir) == user.parent_block(ir))?;
    let is_earlier = |other: &Operation| other.ancestors(ir).any(|it| it.is_before(ir, user));
    let [fill] = output.users(ir).filter(is_earlier).collect::<Vec<_>>()[..] else { return None };
    let structured =
        Structured::of(fill, ir).filter(|it| it.outputs(ir) == [output] && it.body(ir).operations(ir).count() == 1)?;
    let element = structured.yielded_values(ir)[0];
    let source = structured
        .body(ir)
        .arguments(ir)
        .iter()
        .position(|&it| it == element)
        .map_or(element, |it| fill.operands(ir)[it]);
    let constant =
        source.defined_by::<arith::ConstantOperation>(ir)?.attribute(ir, "value")?.cast::<FloatAttribute>()?;
    let is_whole = structured.indexing_maps(ir).last()?.is_permutation()
        && user.operands(ir)[..2].iter().all(|&input| input != output);
    (constant.value().is_zero() && is_whole && fill.is_before(ir, user)).then_some(fill)
}
