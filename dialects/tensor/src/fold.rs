//! The folds.

use marlstone_ir::rewrite::prelude::*;
use marlstone_ir::rewrite::{constant_bits, splat_constant};
use marlstone_ir::{DYNAMIC, DenseElementsAttribute, OperationState};
use marlstone_support::editing::{OFFSETS, SIZES, STRIDES, folded_index, linear_position};
use marlstone_support::{Mixed, MixedList, constant_integer, extent, shape_of};

use crate::casts::more_static_source;
use crate::operations::*;

pub(crate) static FOLDS: &[Attachment] = folds! {
    CastOperation | BitcastOperation | ConcatOperation => unchanged,
    CollapseShapeOperation | ExpandShapeOperation => regroup,
    DimOperation => dim,
    ExtractOperation => extract,
    ExtractSliceOperation => extract_slice,
    FromElementsOperation => from_elements,
    GatherOperation => reshaped_splat,
    InsertOperation => insert,
    InsertSliceOperation => insert_slice,
    PadOperation => pad,
    RankOperation => rank,
    ReshapeOperation => reshape,
    SplatOperation => splat,
};

/// Numbers become `arith.constant`, and complex numbers `complex.constant` where that dialect is there.
pub(crate) fn materialize<'c>(
    ir: &mut dyn Create<'c>,
    value: Attribute<'c>,
    ty: Type<'c>,
    location: Location<'c>,
) -> Option<Value> {
    if !ty.is::<marlstone_ir::ComplexType>() || !value.is::<marlstone_ir::ArrayAttribute>() {
        return marlstone_arith::MATERIALIZE_CONSTANT.0(ir, value, ty, location);
    }
    let mut state = OperationState::new(ty.context().operation_definition("complex.constant")?, location);
    state.set_attribute("value", value);
    state.add_results(&[ty]);
    ir.create(&state).results(ir.arena()).first().copied()
}

fn result_type<'c>(operation: Operation, ir: &Arena<'c>) -> Type<'c> {
    operation.results(ir)[0].ty(ir)
}

fn dense<'c>(value: Value, ir: &Arena<'c>) -> Option<DenseElementsAttribute<'c>> {
    value.constant(ir)?.cast()
}

fn unchanged<'c>(operation: Operation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    let [source] = *operation.operands(ir) else { return None };
    (source.ty(ir) == result_type(operation, ir)).then(|| source.into())
}

/// The constant first operand in the result's shape.
fn reshaped_constant<'c>(operation: Operation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    let ty = Some(result_type(operation, ir)).filter(|ty| ty.has_static_shape())?.cast::<marlstone_ir::ShapedType>()?;
    let elements = dense(operation.operands(ir)[0], ir).filter(|it| it.element_type() == ty.element_type())?;
    (elements.is_splat() || ty.element_count() == Some(elements.len() as i64)).then(|| elements.with_type(ty).into())
}

fn reshaped_splat<'c>(operation: Operation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    require(dense(operation.operands(ir)[0], ir)?.is_splat())?;
    reshaped_constant(operation, ir)
}

fn regroup<'c>(reshape: Operation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    let (source, ty) = (reshape.operands(ir)[0], result_type(reshape, ir));
    if source.ty(ir) == ty {
        return Some(source.into());
    }
    reshaped_constant(reshape, ir).or_else(|| {
        let inner = source.defining_operation(ir)?;
        let is_expansion = reshape.is::<ExpandShapeOperation>(ir);
        require(if is_expansion {
            inner.is::<CollapseShapeOperation>(ir)
        } else {
            inner.is::<ExpandShapeOperation>(ir)
        })?;
        let (origin, shape) = (Some(inner.operands(ir)[0]).filter(|it| it.ty(ir) == ty)?, ty.shape()?);
        // Two dynamic sizes in a group could be split differently from before.
        let is_determined = |expand: ExpandShapeOperation| {
            let groups = expand.reassociation(ir);
            marlstone_support::split_into_groups(&groups, shape).all(extent::is_fixed_by_element_count)
        };
        let is_inverse = reshape.attribute(ir, "reassociation") == inner.attribute(ir, "reassociation")
            && reshape.cast(ir).is_none_or(is_determined);
        (extent::is_fixed_by_element_count(shape) || is_inverse).then(|| origin.into())
    })
}

fn dim<'c>(dim: DimOperation, ir: &mut Arena<'c>) -> Option<Folded<'c>> {
    let (source, index) = (dim.source(ir), usize::try_from(constant_integer(dim.index(ir), ir)?).ok()?);
    let shape = source.ty(ir).shape()?;
    if *shape.get(index)? != DYNAMIC {
        return Some(folded_index(ir, Mixed::Static(shape[index])));
    }
    let origin = source.defining_operation(ir)?;
    let size = if origin.is::<GenerateOperation>(ir) || origin.is::<EmptyOperation>(ir) {
        MixedList::new(shape, origin.operands(ir)).iter().nth(index)?
    } else if origin.is::<ExtractSliceOperation>(ir) {
        *SIZES.get(origin, ir).get(index).filter(|_| shape_of(origin.operands(ir)[0], ir).len() == shape.len())?
    } else {
        let source = more_static_source(source, ir)?;
        dim.set_source(ir, source);
        return Some(Folded::InPlace);
    };
    Some(folded_index(ir, size))
}

fn rank<'c>(rank: RankOperation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    Some(folded_index(ir, Mixed::Static(rank.tensor(ir).ty(ir).shape()?.len() as i64)))
}

fn extract<'c>(extract: ExtractOperation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    let (tensor, indices) = (extract.tensor(ir), extract.indices(ir));
    if let Some(element) = dense(tensor, ir).and_then(|it| it.splat_value()) {
        return Some(element.into());
    }
    let constants = |indices: &[Value]| indices.iter().map(|&it| constant_integer(it, ir)).collect::<Option<Vec<_>>>();
    if let Some(insert) = tensor.defined_by::<InsertOperation>(ir) {
        let is_same = |(&a, &b): (&Value, &Value)| a == b || constants(&[a, b]).is_some_and(|it| it[0] == it[1]);
        return insert.indices(ir).iter().zip(indices).all(is_same).then(|| insert.scalar(ir).into());
    }
    let position = linear_position(&constants(indices)?, shape_of(tensor, ir))?;
    match tensor.defined_by::<FromElementsOperation>(ir) {
        Some(elements) => Some((*elements.elements(ir).get(position)?).into()),
        None => element_at(tensor.constant(ir)?, position).map(Folded::from),
    }
}

fn element_at(constant: Attribute<'_>, position: usize) -> Option<Attribute<'_>> {
    let Some(sparse) = constant.cast::<marlstone_ir::SparseElementsAttribute>() else {
        return constant.cast::<DenseElementsAttribute>()?.get(position);
    };
    let values = Attribute::from(sparse.values()).cast::<DenseElementsAttribute>()?;
    let shape = constant.ty()?.shape().filter(|shape| !shape.is_empty())?;
    let indices: Vec<_> = sparse.indices().i64s().filter(|indices| indices.len() <= 1 << 24)?.collect();
    match indices.chunks(shape.len()).position(|indices| linear_position(indices, shape) == Some(position)) {
        Some(entry) => values.get(entry),
        None => {
            splat_constant(values.element_type(), marlstone_ir::ApInt::zero(values.element_type().storage_bit_width()?))
        }
    }
}

fn insert<'c>(insert: InsertOperation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    let elements = dense(insert.dest(ir), ir)?;
    (elements.splat_value()? == insert.scalar(ir).constant(ir)?).then(|| elements.into())
}

fn from_elements<'c>(operation: FromElementsOperation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    let ty = operation.result(ir).ty(ir);
    require(!ty.element_type_or_self().is_shaped())?;
    let mut bits = Vec::new();
    for element in operation.elements(ir) {
        let constant = element.constant(ir)?;
        match constant
            .cast::<marlstone_ir::ArrayAttribute>()
            .filter(|_| element.ty(ir).is::<marlstone_ir::ComplexType>())
        {
            Some(parts) => bits.extend(parts.iter().map(constant_bits).collect::<Option<Vec<_>>>()?),
            None => {
                bits.push(constant_bits(constant).filter(|it| Some(it.width()) == element.ty(ir).storage_bit_width())?)
            }
        }
    }
    DenseElementsAttribute::element_size(ty.element_type_or_self())?;
    Some(DenseElementsAttribute::from_bits(ty.cast::<marlstone_ir::ShapedType>()?, bits).into())
}

fn splat<'c>(splat: SplatOperation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    let bits = constant_bits(splat.input(ir).constant(ir).filter(|it| !it.is_elements())?)?;
    splat_constant(splat.aggregate(ir).ty(ir), bits).map(Folded::from)
}

/// Whether two slices have the same offsets, sizes and strides.
pub(crate) fn is_same_slice(a: Operation, b: Operation, ir: &Arena) -> bool {
    [OFFSETS, SIZES, STRIDES].iter().all(|list| list.get(a, ir) == list.get(b, ir))
}

/// Whether a slice is all of a tensor with this static shape.
fn is_whole(slice: Operation, shape: &[i64], ir: &Arena) -> bool {
    OFFSETS.resolved(slice, ir).iter().all(|&it| it == Mixed::Static(0))
        && STRIDES.resolved(slice, ir).iter().all(|&it| it == Mixed::Static(1))
        && SIZES.resolved(slice, ir).into_iter().eq(shape.iter().map(|&size| Mixed::Static(size)))
}

fn extract_slice<'c>(slice: ExtractSliceOperation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    let (source, ty) = (slice.source(ir), slice.result(ir).ty(ir));
    if source.ty(ir) == ty && is_whole(*slice, ty.shape()?, ir) {
        return Some(source.into());
    }
    reshaped_splat(*slice, ir).or_else(|| {
        let insert = source.defined_by::<InsertSliceOperation>(ir)?;
        (insert.source(ir).ty(ir) == ty && is_same_slice(*slice, *insert, ir)).then(|| insert.source(ir).into())
    })
}

fn insert_slice<'c>(insert: InsertSliceOperation, ir: &mut Arena<'c>) -> Option<Folded<'c>> {
    let (source, destination) = (insert.source(ir), insert.dest(ir));
    if source.ty(ir) == destination.ty(ir) && is_whole(*insert, shape_of(source, ir), ir) {
        return Some(source.into());
    }
    if let Some(earlier) = destination.defined_by::<InsertSliceOperation>(ir)
        && earlier != insert
        && earlier.source(ir).ty(ir) == source.ty(ir)
        && is_same_slice(*insert, *earlier, ir)
    {
        let destination = earlier.dest(ir);
        insert.set_dest(ir, destination);
        return Some(Folded::InPlace);
    }
    let puts_back = source
        .defined_by::<ExtractSliceOperation>(ir)
        .is_some_and(|slice| slice.source(ir) == destination && is_same_slice(*insert, *slice, ir));
    (puts_back || SIZES.resolved(*insert, ir).contains(&Mixed::Static(0))).then(|| destination.into())
}

fn pad<'c>(pad: PadOperation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    let (source, ty) = (pad.source(ir), pad.result(ir).ty(ir));
    (ty.has_static_shape() && source.ty(ir) == ty && !pad.nofold(ir)).then(|| source.into())
}

fn reshape<'c>(reshape: ReshapeOperation, ir: &mut Arena<'c>) -> Option<Folded<'c>> {
    if let Some(constant) = reshaped_splat(*reshape, ir) {
        return Some(constant);
    }
    let source = reshape.source(ir);
    if let Some(inner) = source.defined_by::<ReshapeOperation>(ir).filter(|&inner| inner != reshape) {
        let origin = inner.source(ir);
        reshape.set_source(ir, origin);
        return Some(Folded::InPlace);
    }
    let shape = source.ty(ir).shape().filter(|_| source.ty(ir) == reshape.result(ir).ty(ir))?;
    let is_own_size = |(dimension, &size): (usize, &Value)| match size.defined_by::<DimOperation>(ir) {
        Some(dim) => dim.source(ir) == source && constant_integer(dim.index(ir), ir) == Some(dimension as i64),
        None => constant_integer(size, ir).is_some_and(|size| shape.get(dimension) == Some(&size)),
    };
    let sizes = reshape.shape(ir).defined_by::<FromElementsOperation>(ir);
    let keeps_sizes = sizes.is_some_and(|sizes| sizes.elements(ir).iter().enumerate().all(is_own_size));
    (shape.len() <= 1 || keeps_sizes).then(|| source.into())
}
