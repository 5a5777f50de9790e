//! Patterns that keep a filled tensor a plain `linalg.fill`.

use marlstone_affine::ApplyOperation;
use marlstone_arith::ConstantOperation;
use marlstone_ir::rewrite::prelude::*;
use marlstone_ir::{AffineExpr, AffineMap, AffineMapAttribute, DYNAMIC};
use marlstone_support::editing::{OFFSETS, SIZES, STRIDES, dynamics};
use marlstone_support::{DestinationStyle, Mixed, shape_of};
use marlstone_tensor::{self as tensor, constant_padding, size_of, sizes_of};

use crate::operations::*;

/// The fill that defines a tensor, and its scalar, unless it converts that.
fn filled(tensor: Value, ir: &Arena) -> Option<(FillOperation, Value)> {
    let fill = tensor.defined_by::<FillOperation>(ir)?;
    let scalar = *fill.inputs(ir).first().filter(|it| it.ty(ir) == tensor.ty(ir).element_type_or_self())?;
    Some((fill, scalar))
}

fn is_same_scalar(a: Value, b: Value, ir: &Arena) -> bool {
    a == b || a.constant(ir).is_some_and(|constant| b.constant(ir) == Some(constant))
}

fn replace_with_fill(old: Operation, rewriter: &mut Rewriter, fill: FillOperation, destination: Value) -> Matched {
    let (new, ty) = (rewriter.insert_clone(fill, &mut Mapping::new()), destination.ty(rewriter));
    new.set_operand(rewriter, 1, destination);
    let result = new.results(rewriter)[0];
    result.set_type(rewriter, ty);
    rewriter.replace(old, &[result])
}

/// Lets an operation work on the destinations of the fills that are its first operands, and fills its result.
fn fill_afterwards(operation: Operation, rewriter: &mut Rewriter, fills: &[FillOperation]) -> Matched {
    let copy = rewriter.insert_clone(operation, &mut Mapping::new());
    for (index, fill) in fills.iter().enumerate() {
        let destination = fill.outputs(rewriter)[0];
        copy.set_operand(rewriter, index, destination);
    }
    let destination = copy.results(rewriter)[0];
    replace_with_fill(operation, rewriter, fills[0], destination)
}

pub(super) fn extract(extract: tensor::ExtractOperation, rewriter: &mut Rewriter) -> Matched {
    let (_, scalar) = filled(extract.tensor(rewriter), rewriter)?;
    rewriter.replace(extract, &[scalar])
}

pub(super) fn reshape(reshape: Operation, rewriter: &mut Rewriter) -> Matched {
    let (fill, _) = filled(reshape.operands(rewriter)[0], rewriter)?;
    fill_afterwards(reshape, rewriter, &[fill])
}

pub(super) fn concat(concat: tensor::ConcatOperation, rewriter: &mut Rewriter) -> Matched {
    let fills = concat.inputs(rewriter).iter().map(|&input| filled(input, rewriter));
    let (fills, scalars): (Vec<_>, Vec<_>) = fills.collect::<Option<_>>()?;
    require(!fills.is_empty() && scalars.iter().all(|&scalar| is_same_scalar(scalar, scalars[0], rewriter)))?;
    fill_afterwards(*concat, rewriter, &fills)
}

/// Transposing, packing or copying a filled tensor fills the destination.
pub(super) fn rearrange(operation: Operation, rewriter: &mut Rewriter) -> Matched {
    let (fill, scalar) = filled(*operation.operands(rewriter).first()?, rewriter)?;
    require(operation.values_of(rewriter, "padding_value").iter().all(|&it| is_same_scalar(it, scalar, rewriter)))?;
    let destination = *DestinationStyle::destinations_of(operation, rewriter).first()?;
    require(
        operation.results(rewriter).len() == 1
            && destination.ty(rewriter).element_type_or_self() == scalar.ty(rewriter),
    )?;
    replace_with_fill(operation, rewriter, fill, destination)
}

pub(super) fn copy(copy: CopyOperation, rewriter: &mut Rewriter) -> Matched {
    rearrange(*copy, rewriter).or_else(|| {
        let destination = copy.outputs(rewriter).first()?.defined_by::<FillOperation>(rewriter)?.outputs(rewriter)[0];
        copy.set_outputs(rewriter, &[destination]);
        Some(())
    })
}

fn sum<'c>(rewriter: &mut Rewriter<'_, 'c>, terms: &[Mixed], at: Location<'c>) -> Mixed {
    let mut symbols = (0..).map(AffineExpr::symbol);
    let term = |term: &Mixed| if let Mixed::Static(number) = *term { Some(number.into()) } else { symbols.next() };
    let sum = terms.iter().filter_map(term).fold(AffineExpr::constant(0), |sum, term| sum + term);
    if let Some(number) = sum.as_constant() {
        return Mixed::Static(number);
    }
    let operands = dynamics(terms);
    let map = AffineMapAttribute::new(at.context(), AffineMap::new(0, operands.len(), [sum]));
    Mixed::Dynamic(ApplyOperation::builder(at).map(map).map_operands(&operands).build(rewriter).result(rewriter))
}

pub(super) fn pad(pad: tensor::PadOperation, rewriter: &mut Rewriter) -> Matched {
    let (source, ty, at) = (pad.source(rewriter), pad.result(rewriter).ty(rewriter), pad.location(rewriter));
    let (fill, _) = filled(source, rewriter).filter(|it| constant_padding(pad, rewriter) == Some(it.1))?;
    let paddings: Vec<_> = pad.low_padding(rewriter).iter().zip(pad.high_padding(rewriter).iter()).collect();
    let mut sizes = Vec::new();
    for (dimension, (low, high)) in
        paddings.into_iter().enumerate().filter(|it| ty.shape().is_some_and(|shape| shape[it.0] == DYNAMIC))
    {
        let size = size_of(rewriter, source, dimension);
        sizes.push(match sum(rewriter, &[size, low, high], at) {
            Mixed::Static(size) => ConstantOperation::index(rewriter, size, at),
            Mixed::Dynamic(size) => size,
        });
    }
    let empty = tensor::EmptyOperation::builder(at).dynamic_sizes(&sizes).result(ty).build(rewriter).result(rewriter);
    replace_with_fill(*pad, rewriter, fill, empty)
}

fn are_disjoint(a: Operation, b: Operation, ir: &Arena) -> bool {
    let [a, b] = [a, b].map(|slice| [OFFSETS, SIZES, STRIDES].map(|list| list.get(slice, ir)));
    let span = |lists: &[Vec<Mixed>; 3], at: usize| {
        let [offset, size, stride] = lists.each_ref().map(|list| list[at].constant(ir).map(i128::from));
        Some((offset?, offset? + (size? - 1) * stride.filter(|&it| it > 0)?))
    };
    (0..a[0].len()).any(|at| span(&a, at).zip(span(&b, at)).is_some_and(|(a, b)| a.1 < b.0 || b.1 < a.0))
}

/// Where the destination holds the padding already, only the source of a pad needs inserting.
pub(super) fn insert_padded(insert: tensor::InsertSliceOperation, rewriter: &mut Rewriter) -> Matched {
    let pad = insert.source(rewriter).defined_by::<tensor::PadOperation>(rewriter)?;
    let (source, mut below, at) = (pad.source(rewriter), insert.dest(rewriter), insert.location(rewriter));
    require(shape_of(source, rewriter).len() == shape_of(below, rewriter).len())?;
    require(STRIDES.resolved(*insert, rewriter).iter().all(|&it| it == Mixed::Static(1)))?;
    while let Some(earlier) = below.defined_by::<tensor::InsertSliceOperation>(rewriter) {
        require(are_disjoint(*insert, *earlier, rewriter))?;
        below = Some(earlier.dest(rewriter)).filter(|&it| it != below)?;
    }
    require(filled(below, rewriter)?.1 == constant_padding(pad, rewriter)?)?;
    let terms: Vec<_> = pad.low_padding(rewriter).iter().zip(OFFSETS.get(*insert, rewriter)).collect();
    let offsets: Vec<_> = terms.into_iter().map(|(low, offset)| sum(rewriter, &[low, offset], at)).collect();
    let sizes = sizes_of(rewriter, source);
    insert.set_source(rewriter, source);
    OFFSETS.set(*insert, rewriter, &offsets);
    SIZES.set(*insert, rewriter, &sizes);
    Some(())
}
