//! Short ways to build the operations that many transforms share.

use marlstone_ir::definition::AttributeKind;
use marlstone_ir::{
    AffineMap, Arena, Attribute, Block, Create, DYNAMIC, DenseArrayAttribute, InsertionPoint, Mapping, MemRefType,
    Operation, OperationDefinition, OperationState, RankedTensorType, Result, StridedLayoutAttribute, Type, Value,
};
use marlstone_linalg::{self as linalg, IteratorType, Structured};
use marlstone_lowering::{Emitter, SliceSpec};
use marlstone_memref as memref;
use marlstone_support::editing::{ListField, dynamics, statics};
use marlstone_support::{DestinationStyle, Interval, Mixed, Reassociation, Slice, element_of};
use marlstone_tensor as tensor;

pub(crate) use crate::loop_like::is_inside;

/// An operation from its operand fields, result types and attributes. Its regions are empty.
pub(crate) fn create<'c>(
    e: &mut Emitter<'_, 'c>,
    definition: &'static OperationDefinition,
    fields: &[&[Value]],
    results: &[Type<'c>],
    attributes: &[(&str, Attribute<'c>)],
) -> Operation {
    let mut state = OperationState::new(definition, e.location);
    for field in 0..definition.operands.len() {
        state.set_operand_field(field, fields.get(field).copied().unwrap_or_default());
    }
    state.add_results(results);
    attributes.iter().for_each(|&(name, value)| state.set_attribute(name, value));
    definition.regions.iter().for_each(|_| state.add_region(e.create_region()));
    e.create(&state)
}

/// The first result.
pub(crate) fn result(operation: Operation, ir: &Arena) -> Value {
    operation.results(ir)[0]
}

pub(crate) fn numbers<'c>(ir: &Arena<'c>, numbers: &[i64]) -> Attribute<'c> {
    DenseArrayAttribute::i64s(ir.context(), numbers).into()
}

pub(crate) fn shape<'c>(value: Value, ir: &Arena<'c>) -> &'c [i64] {
    value.ty(ir).shape().unwrap_or_default()
}

pub(crate) fn element<'c>(value: Value, ir: &Arena<'c>) -> Type<'c> {
    value.ty(ir).element_type_or_self()
}

/// A tensor type with the elements and encoding of a value.
pub(crate) fn tensor_like<'c>(value: Value, shape: &[i64], ir: &Arena<'c>) -> Type<'c> {
    let encoding = value.ty(ir).cast::<RankedTensorType>().and_then(|ty| ty.encoding());
    RankedTensorType::new(shape, element(value, ir), encoding).into()
}

/// The error for an operation that a transform does not apply to.
pub(crate) fn refuse<T>(operation: impl Into<Operation>, ir: &Arena, why: impl std::fmt::Display) -> Result<T> {
    Err(operation.into().unsupported(ir, why))
}

pub(crate) fn check(condition: bool, operation: impl Into<Operation>, ir: &Arena, why: &str) -> Result<()> {
    if condition { Ok(()) } else { refuse(operation, ir, why) }
}

/// The type of a subview that keeps the rank.
pub(crate) fn subview_type<'c>(source: MemRefType<'c>, slice: &SliceSpec) -> Type<'c> {
    let known = |number: i64| (number != DYNAMIC).then_some(number);
    let times = |lhs: i64, rhs: i64| match (lhs, rhs) {
        (0, _) | (_, 0) => Some(0),
        _ => known(lhs)?.checked_mul(known(rhs)?),
    };
    let [offsets, sizes, steps] = slice.0.each_ref().map(|list| statics(list));
    let (strides, offset) = source.strides_and_offset().unwrap_or((vec![DYNAMIC; sizes.len()], DYNAMIC));
    let mut terms = offsets.iter().zip(&strides);
    let offset = known(offset)
        .and_then(|first| terms.try_fold(first, |sum, (&at, &stride)| sum.checked_add(times(at, stride)?)));
    let strides: Vec<i64> =
        strides.iter().zip(&steps).map(|(&stride, &step)| times(stride, step).unwrap_or(DYNAMIC)).collect();
    let layout = StridedLayoutAttribute::new(source.context(), offset.unwrap_or(DYNAMIC), &strides);
    MemRefType::new(&sizes, source.element_type(), Some(layout.into()), source.memory_space()).into()
}

/// A `tensor.extract_slice` or `memref.subview` that keeps the rank.
pub(crate) fn slice_by(e: &mut Emitter, source: Value, slice: &SliceSpec) -> Value {
    match source.ty(e).cast::<MemRefType>() {
        Some(ty) => e.sliced(memref::SubViewOperation::definition(), &[source], slice, subview_type(ty, slice)),
        None => {
            let ty = tensor_like(source, &statics(&slice.0[1]), e);
            e.sliced(tensor::ExtractSliceOperation::definition(), &[source], slice, ty)
        }
    }
}

pub(crate) fn slice(e: &mut Emitter, source: Value, intervals: &[Interval]) -> Value {
    slice_by(e, source, &SliceSpec::of_intervals(intervals))
}

/// Intervals that start at zero.
pub(crate) fn from_zero(sizes: &[Mixed]) -> Vec<Interval> {
    sizes.iter().map(|&size| Interval { offset: Mixed::Static(0), size }).collect()
}

/// The fields and attributes of a slice, for an operation without a result.
pub(crate) fn parallel_insert(e: &mut Emitter, source: Value, destination: Value, slice: &SliceSpec) {
    let [offsets, sizes, strides] = slice.0.each_ref().map(|list| dynamics(list));
    let names = ["static_offsets", "static_sizes", "static_strides"];
    let attributes: Vec<_> =
        names.into_iter().zip(&slice.0).map(|(name, list)| (name, numbers(e, &statics(list)))).collect();
    let fields = [&[source][..], &[destination], &offsets, &sizes, &strides];
    create(e, tensor::ParallelInsertSliceOperation::definition(), &fields, &[], &attributes);
}

/// A `tensor.cast` or `memref.cast`, unless the value has the type.
pub(crate) fn cast<'c>(e: &mut Emitter<'_, 'c>, value: Value, ty: Type<'c>) -> Value {
    if value.ty(e) == ty {
        return value;
    }
    let definition =
        if ty.is_tensor() { tensor::CastOperation::definition() } else { memref::CastOperation::definition() };
    result(create(e, definition, &[&[value]], &[ty], &[]), e)
}

/// Whether an operation's slice takes neighbouring elements in every dimension.
pub(crate) fn has_unit_strides(operation: Operation, ir: &Arena) -> bool {
    Slice::of(operation, ir).strides.iter().all(|stride| stride.constant(ir) == Some(1))
}

/// The sizes of an operation's slice, if that starts at zero and takes neighbouring elements.
pub(crate) fn leading_sizes(operation: Operation, ir: &Arena) -> Option<Vec<Mixed>> {
    let SliceSpec([offsets, sizes, _]) = SliceSpec::of(operation, ir);
    (offsets.iter().all(|it| it.constant(ir) == Some(0)) && has_unit_strides(operation, ir)).then_some(sizes)
}

/// The one value from outside it with which a pad fills the ends of a tensor, if it adds nothing at the starts.
pub(crate) fn filler_at_ends(pad: tensor::PadOperation, ir: &Arena) -> Option<Value> {
    let pads_ends = ListField("low", "static_low").resolved(*pad, ir).iter().all(|&low| low == Mixed::Static(0));
    tensor::constant_padding(pad, ir).filter(|&filler| pads_ends && !is_inside(filler, *pad, ir))
}

fn tensor_types<'c>(values: &[Value], ir: &Arena<'c>) -> Vec<Type<'c>> {
    values.iter().map(|value| value.ty(ir)).filter(|ty| ty.is_tensor()).collect()
}

/// A named linalg operation, with its body.
pub(crate) fn named<'c>(
    e: &mut Emitter<'_, 'c>,
    definition: &'static OperationDefinition,
    inputs: &[Value],
    output: Value,
    attributes: &[(&str, Attribute<'c>)],
) -> Result<Operation> {
    let results = tensor_types(&[output], e);
    let operation = create(e, definition, &[inputs, &[output]], &results, attributes);
    linalg::build_body(operation, e)?;
    Ok(operation)
}

pub(crate) fn fill(e: &mut Emitter, element: Value, output: Value) -> Result<Operation> {
    named(e, linalg::FillOperation::definition(), &[element], output, &[])
}

pub(crate) fn copy(e: &mut Emitter, source: Value, output: Value) -> Result<Operation> {
    named(e, linalg::CopyOperation::definition(), &[source], output, &[])
}

pub(crate) fn transpose(e: &mut Emitter, source: Value, output: Value, permutation: &[i64]) -> Result<Operation> {
    let permutation = numbers(e, permutation);
    named(e, linalg::TransposeOperation::definition(), &[source], output, &[("permutation", permutation)])
}

/// A copy of an operation in destination style, on other operands.
pub(crate) fn copy_onto(e: &mut Emitter, operation: Operation, operands: &[Value]) -> Operation {
    let copy = e.insert_clone(operation, &mut Mapping::new());
    operands.iter().enumerate().for_each(|(position, &operand)| copy.set_operand(e, position, operand));
    let types = tensor_types(DestinationStyle::destinations_of(copy, e), e);
    copy.results(e).to_vec().into_iter().zip(types).for_each(|(result, ty)| result.set_type(e, ty));
    copy
}

/// A `linalg.generic` with a copy of another operation's body.
pub(crate) fn generic_like(
    e: &mut Emitter,
    model: Structured,
    operands: [&[Value]; 2],
    maps: Vec<AffineMap>,
    iterators: Vec<IteratorType>,
) -> Operation {
    let body = model.body(e);
    e.generic(operands, maps, iterators, |e, elements| e.inline_copy(body, elements))
}

/// The `linalg.index` operations that belong to an operation.
pub(crate) fn counters(operation: Structured, ir: &Arena) -> Vec<linalg::IndexOperation> {
    let is_own = |index: &linalg::IndexOperation| {
        index.ancestors(ir).find(|&it| Structured::of(it, ir).is_some()) == Some(*operation)
    };
    operation.walk(ir).filter_map(|it| it.cast(ir)).filter(is_own).collect()
}

pub(crate) fn expand<'c>(e: &mut Emitter<'_, 'c>, source: Value, groups: Vec<Vec<i64>>, sizes: &[Mixed]) -> Value {
    let ty = tensor_like(source, &statics(sizes), e);
    let attributes = [
        ("reassociation", Reassociation::encode(e.context(), groups)),
        ("static_output_shape", numbers(e, &statics(sizes))),
    ];
    result(create(e, tensor::ExpandShapeOperation::definition(), &[&[source], &dynamics(sizes)], &[ty], &attributes), e)
}

pub(crate) fn collapse(e: &mut Emitter, source: Value, groups: Vec<Vec<i64>>) -> Value {
    let sizes = shape(source, e);
    let product = |group: &Vec<i64>| {
        let mut factors = group.iter().map(|&axis| sizes[axis as usize]);
        factors
            .try_fold(1_i64, |product, size| product.checked_mul(size).filter(|_| size != DYNAMIC))
            .unwrap_or(DYNAMIC)
    };
    let collapsed: Vec<i64> = groups.iter().map(product).collect();
    let (definition, ty) = match source.ty(e).cast::<MemRefType>() {
        // The caller has seen that the layout is the identity.
        Some(ty) => {
            let ty = MemRefType::new(&collapsed, ty.element_type(), None, ty.memory_space());
            (memref::CollapseShapeOperation::definition(), ty.into())
        }
        None => (tensor::CollapseShapeOperation::definition(), tensor_like(source, &collapsed, e)),
    };
    let groups = Reassociation::encode(e.context(), groups);
    result(create(e, definition, &[&[source]], &[ty], &[("reassociation", groups)]), e)
}

/// Gives a `tensor.pad` or `tensor.generate` a body that yields one value.
pub(crate) fn yield_everywhere(e: &mut Emitter, operation: Operation, filler: Value) {
    let indices = vec![Type::index(e.context()); shape(result(operation, e), e).len()];
    let region = operation.regions(e)[0];
    e.fill_region::<tensor::YieldOperation>(region, &indices, |_, _| vec![filler]);
}

/// A `tensor.pad` with a constant filler.
pub(crate) fn pad<'c>(
    e: &mut Emitter<'_, 'c>,
    source: Value,
    [low, high]: [&[Mixed]; 2],
    filler: Value,
    ty: Type<'c>,
) -> Operation {
    let attributes = [("static_low", numbers(e, &statics(low))), ("static_high", numbers(e, &statics(high)))];
    let pad = create(
        e,
        tensor::PadOperation::definition(),
        &[&[source], &dynamics(low), &dynamics(high)],
        &[ty],
        &attributes,
    );
    yield_everywhere(e, pad, filler);
    pad
}

/// Whether [`Emitter::zero`] can make an element of it.
pub(crate) fn has_zero(value: Value, ir: &Arena) -> bool {
    let ty = element_of(value.ty(ir));
    ty.is_float() || ty.is_integer() || ty.is_index()
}

pub(crate) fn body(operation: Operation, ir: &Arena) -> Block {
    operation.regions(ir)[0].entry_block(ir).expect("the operation verifies, so it has a body")
}

/// An emitter just after an operation.
pub(crate) fn after<'a, 'c>(ir: &'a mut Arena<'c>, anchor: Operation) -> Emitter<'a, 'c> {
    let location = anchor.location(ir);
    Emitter::new(ir, InsertionPoint::After(anchor), location)
}

/// An array of affine maps.
pub(crate) fn map_list<'c>(ir: &Arena<'c>, maps: Vec<AffineMap>) -> Attribute<'c> {
    let context = ir.context();
    marlstone_ir::ArrayAttribute::new(
        context,
        maps.into_iter().map(|map| marlstone_ir::AffineMapAttribute::new(context, map).into()),
    )
    .into()
}
