//! The folds.

use marlstone_ir::{
    AffineMapAttribute, DYNAMIC, IntegerAttribute, MemRefType, rewrite::prelude::*, shapes_are_compatible,
};
use marlstone_support::{Mixed, Slice, extent, shape_of, split_into_groups};

use crate::{MemRefDialectOperation as Kind, operations::*};

pub(crate) static FOLDS: &[Attachment] = folds! {
    LoadOperation | StoreOperation | PrefetchOperation | AtomicRmwOperation => skip_casts,
    DeallocOperation | DmaStartOperation | DmaWaitOperation => skip_casts,
    CopyOperation | ExtractStridedMetadataOperation => skip_forgetful_casts,
    CastOperation => cast,
    MemorySpaceCastOperation => memory_space_cast,
    AssumeAlignmentOperation => assume_alignment,
    DimOperation => dimension,
    RankOperation => rank,
    ReinterpretCastOperation => reinterpret_cast,
    ExpandShapeOperation | CollapseShapeOperation => reshape,
    SubViewOperation => subview,
    TransposeOperation => transpose,
    ViewOperation => view,
};

fn ranked<'c>(value: Value, ir: &Arena<'c>) -> Option<MemRefType<'c>> {
    value.ty(ir).cast()
}

fn ranked_source(value: Value, ir: &Arena) -> Option<Value> {
    Some(value.defined_by::<CastOperation>(ir)?.source(ir)).filter(|&source| ranked(source, ir).is_some())
}

/// The shape, the strides and the offset, in one list.
fn extents(value: Value, ir: &Arena) -> Option<Vec<i64>> {
    let (strides, offset) = ranked(value, ir)?.strides_and_offset()?;
    Some([shape_of(value, ir), &strides, &[offset]].concat())
}

/// The source of a `memref.cast` that only forgets sizes, strides or the offset.
pub fn more_static_source(value: Value, ir: &Arena) -> Option<Value> {
    let source = ranked_source(value, ir)?;
    let mut pairs = extents(source, ir)?.into_iter().zip(extents(value, ir)?);
    pairs.all(|(known, vague)| known != DYNAMIC || vague == DYNAMIC).then_some(source)
}

fn replace_operands<'c>(
    operation: Operation,
    ir: &mut Arena<'c>,
    replacement: impl Fn(Value, &Arena) -> Option<Value>,
) -> Option<Folded<'c>> {
    let mut folded = None;
    for index in 0..operation.operands(ir).len() {
        if let Some(value) = replacement(operation.operands(ir)[index], ir) {
            operation.set_operand(ir, index, value);
            folded = Some(Folded::InPlace);
        }
    }
    folded
}

/// The fold of an access: it reads through a `memref.cast` of a ranked memref. A memref that is stored keeps its type.
pub fn skip_casts<'c>(access: Operation, ir: &mut Arena<'c>) -> Option<Folded<'c>> {
    let stored = access.values_of(ir, "value").first().copied();
    replace_operands(access, ir, |value, ir| ranked_source(value, ir).filter(|_| Some(value) != stored))
}

fn skip_forgetful_casts<'c>(operation: Operation, ir: &mut Arena<'c>) -> Option<Folded<'c>> {
    replace_operands(operation, ir, |value, ir| {
        let source = more_static_source(value, ir)?;
        let fits =
            |other: &Value| other.ty(ir).shape().is_none_or(|it| shapes_are_compatible(it, shape_of(source, ir)));
        operation.operands(ir).iter().all(fits).then_some(source)
    })
}

fn read_from<'c>(source: Value, view: impl Into<Operation>, ir: &mut Arena<'c>) -> Option<Folded<'c>> {
    view.into().set_operand(ir, 0, source);
    Some(Folded::InPlace)
}

/// The source of a view, if it has the view's type.
fn same_type_source<'c>(view: impl Into<Operation>, ir: &Arena<'c>) -> Option<Folded<'c>> {
    let view = view.into();
    Some(view.operands(ir)[0]).filter(|source| source.ty(ir) == view.results(ir)[0].ty(ir)).map(Folded::from)
}

fn cast<'c>(cast: CastOperation, ir: &mut Arena<'c>) -> Option<Folded<'c>> {
    same_type_source(cast, ir).or_else(|| {
        let (source, result) = (ranked_source(cast.source(ir), ir)?, cast.dest(ir));
        let agree = || Some(shapes_are_compatible(&extents(source, ir)?, &extents(result, ir)?));
        require(source.ty(ir) == result.ty(ir) || ranked(result, ir).is_none() || agree()?)?;
        read_from(source, cast, ir)
    })
}

fn memory_space_cast<'c>(cast: MemorySpaceCastOperation, ir: &mut Arena<'c>) -> Option<Folded<'c>> {
    same_type_source(cast, ir)
        .or_else(|| read_from(cast.source(ir).defined_by::<MemorySpaceCastOperation>(ir)?.source(ir), cast, ir))
}

fn assume_alignment<'c>(assume: AssumeAlignmentOperation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    let earlier = assume.memref(ir).defined_by::<AssumeAlignmentOperation>(ir)?;
    (earlier.alignment(ir) == assume.alignment(ir)).then(|| assume.memref(ir).into())
}

fn index<'c>(number: i64, ir: &Arena<'c>) -> Folded<'c> {
    IntegerAttribute::new(Type::index(ir.context()), number).into()
}

fn rank<'c>(rank: RankOperation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    Some(index(ranked(rank.memref(ir), ir)?.rank() as i64, ir))
}

fn dimension<'c>(dimension: DimOperation, ir: &mut Arena<'c>) -> Option<Folded<'c>> {
    let (source, position) = (dimension.source(ir), usize::try_from(dimension.index(ir).constant_i64(ir)?).ok()?);
    let shape = shape_of(source, ir);
    if *shape.get(position)? != DYNAMIC {
        return Some(index(shape[position], ir));
    }
    let producer = source.defining_operation(ir)?;
    let sizes = match Kind::of(producer, ir)? {
        Kind::Alloc(alloc) => alloc.dynamic_sizes(ir),
        Kind::Alloca(alloca) => alloca.dynamic_sizes(ir),
        Kind::View(view) => view.sizes(ir),
        Kind::SubView(subview) => subview.sizes(ir),
        Kind::ReinterpretCast(_) => {
            return Some(match Slice::of(producer, ir).sizes.iter().nth(position)? {
                Mixed::Static(size) => index(size, ir),
                Mixed::Dynamic(size) => size.into(),
            });
        }
        _ => return skip_casts(*dimension, ir),
    };
    sizes.get(extent::dynamic_count(&shape[..position])).map(|&size| size.into())
}

pub(crate) fn all_equal(list: marlstone_support::MixedList, number: i64, ir: &Arena) -> bool {
    list.iter().all(|entry| entry.constant(ir) == Some(number))
}

fn reinterpret_cast<'c>(cast: ReinterpretCastOperation, ir: &mut Arena<'c>) -> Option<Folded<'c>> {
    // Only the base pointer of the source counts, and these leave it as it is.
    let keeps_base = |view: &Operation| {
        view.is::<ReinterpretCastOperation>(ir)
            || view.is::<CastOperation>(ir)
            || (view.is::<SubViewOperation>(ir) && all_equal(Slice::of(*view, ir).offsets, 0, ir))
    };
    if let Some(view) = cast.source(ir).defining_operation(ir).filter(keeps_base) {
        return read_from(view.operands(ir)[0], cast, ir);
    }
    require(!extents(cast.result(ir), ir)?.contains(&DYNAMIC) && cast.static_offsets(ir) == [0])?;
    same_type_source(cast, ir)
}

/// A reshape that changes nothing, or that undoes the one before it.
fn reshape<'c>(reshape: Operation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    same_type_source(reshape, ir).or_else(|| {
        let (between, result) = (reshape.operands(ir)[0], reshape.results(ir)[0]);
        let is_inverse = |inner: &Operation| match reshape.is::<ExpandShapeOperation>(ir) {
            true => inner.is::<CollapseShapeOperation>(ir),
            false => inner.is::<ExpandShapeOperation>(ir),
        };
        let inner = between.defining_operation(ir).filter(is_inverse)?;
        let (source, shape) = (inner.operands(ir)[0], shape_of(result, ir));
        require(source.ty(ir) == result.ty(ir))?;
        let has_same_groups = inner.attribute(ir, "reassociation") == reshape.attribute(ir, "reassociation");
        let is_determined = reshape.cast::<ExpandShapeOperation>(ir).is_none_or(|expand| {
            split_into_groups(&expand.reassociation(ir), shape).all(extent::is_fixed_by_element_count)
        });
        (extent::is_fixed_by_element_count(shape) || (has_same_groups && is_determined)).then(|| source.into())
    })
}

fn subview<'c>(subview: SubViewOperation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    let slice = Slice::of(*subview, ir);
    require(all_equal(slice.offsets, 0, ir) && all_equal(slice.strides, 1, ir))?;
    let repeats = subview
        .source(ir)
        .defined_by::<SubViewOperation>(ir)
        .is_some_and(|inner| Slice::of(*inner, ir).sizes.iter().eq(slice.sizes.iter()));
    require(repeats || !extents(subview.result(ir), ir)?.contains(&DYNAMIC))?;
    same_type_source(subview, ir)
}

fn transpose<'c>(transpose: TransposeOperation, ir: &mut Arena<'c>) -> Option<Folded<'c>> {
    let permutation = transpose.permutation(ir).map();
    if let Some(folded) = same_type_source(transpose, ir).filter(|_| permutation.is_identity()) {
        return Some(folded);
    }
    let inner = transpose.r#in(ir).defined_by::<TransposeOperation>(ir)?;
    transpose
        .set_permutation(ir, AffineMapAttribute::new(ir.context(), permutation.compose(inner.permutation(ir).map())));
    read_from(inner.r#in(ir), transpose, ir)
}

fn view<'c>(view: ViewOperation, ir: &mut Arena<'c>) -> Option<Folded<'c>> {
    same_type_source(view, ir).filter(|_| view.sizes(ir).is_empty() && view.byte_shift(ir).is_zero(ir)).or_else(|| {
        let source = ranked_source(view.source(ir), ir)?;
        require(ranked(source, ir)?.has_identity_layout())?;
        read_from(source, view, ir)
    })
}
