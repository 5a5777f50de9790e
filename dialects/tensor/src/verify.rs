//! The checks that no declaration can state.

use marlstone_ir::{
    Arena, DYNAMIC, Operation, RankedTensorType, Region, Result, ShapedType, Type, Value, bail, ensure,
    shapes_are_compatible,
};
use marlstone_support::{
    Slice, dropped_unit_dimensions, extent, shape_of, verify_dynamic_size_count, verify_index_count,
    verify_reassociation, verify_same_element_type,
};

use crate::operations::*;

pub(crate) fn bitcast(bitcast: BitcastOperation, ir: &Arena) -> Result<()> {
    let (source, dest) = (bitcast.source(ir).ty(ir), bitcast.dest(ir).ty(ir));
    let width = |ty: Type| ty.element_type_or_self().bit_width();
    ensure!(width(source) == width(dest), "needs the elements of {source} and {dest} to be equally wide");
    compatible_shapes(source, dest)
}

pub(crate) fn cast(cast: CastOperation, ir: &Arena) -> Result<()> {
    let (source, dest) = (cast.source(ir).ty(ir), cast.dest(ir).ty(ir));
    verify_same_element_type(source, dest)?;
    compatible_shapes(source, dest)
}

fn compatible_shapes(source: Type, dest: Type) -> Result<()> {
    let shapes = source.shape().zip(dest.shape());
    ensure!(
        shapes.is_none_or(|(source, dest)| shapes_are_compatible(source, dest)),
        "cannot change the shape of {source} to that of {dest}"
    );
    Ok(())
}

pub(crate) fn collapse_shape(collapse: CollapseShapeOperation, ir: &Arena) -> Result<()> {
    regrouping(&collapse.reassociation(ir), collapse.result(ir).ty(ir), collapse.src(ir).ty(ir))
}

pub(crate) fn expand_shape(expand: ExpandShapeOperation, ir: &Arena) -> Result<()> {
    regrouping(&expand.reassociation(ir), expand.src(ir).ty(ir), expand.result(ir).ty(ir))?;
    expand.output_sizes(ir).verify("output sizes", shape_of(expand.result(ir), ir).len())
}

fn regrouping(groups: &[Vec<i64>], collapsed: Type, expanded: Type) -> Result<()> {
    let Some((collapsed_shape, expanded_shape)) = collapsed.shape().zip(expanded.shape()) else {
        bail!("needs ranked tensors");
    };
    ensure!(groups.iter().all(|group| !group.is_empty()), "has an empty group of dimensions");
    // Unlike a memref's, a scalar tensor's reshape is not held to any shape.
    if !(groups.is_empty() && collapsed_shape.is_empty()) {
        verify_reassociation(groups, collapsed_shape, expanded_shape)?;
    }
    verify_same_element_type(collapsed, expanded)
}

pub(crate) fn concat(concat: ConcatOperation, ir: &Arena) -> Result<()> {
    let (inputs, result, dim) = (concat.inputs(ir), concat.result(ir).ty(ir), concat.dim(ir));
    let shape = result.shape().unwrap_or_default();
    ensure!(!inputs.is_empty(), "needs at least one input");
    for &input in inputs {
        ensure!(shape_of(input, ir).len() == shape.len(), "needs its inputs to have the rank of {result}");
        verify_same_element_type(input.ty(ir), result)?;
    }
    ensure!((0..shape.len() as i64).contains(&dim), "joins along dimension {dim}, which {result} lacks");
    for (index, &declared) in shape.iter().enumerate() {
        let mut sizes = inputs.iter().map(|&input| shape_of(input, ir)[index]);
        let size = if index as i64 == dim {
            sizes.fold(0, extent::add)
        } else {
            let known = sizes.find(|&size| size != DYNAMIC).unwrap_or(DYNAMIC);
            ensure!(
                sizes.all(|size| extent::are_compatible(size, known)),
                "has inputs that differ in dimension {index}"
            );
            known
        };
        ensure!(extent::are_compatible(size, declared), "gives size {size} in dimension {index}, unlike {result}");
    }
    Ok(())
}

pub(crate) fn empty(empty: EmptyOperation, ir: &Arena) -> Result<()> {
    verify_dynamic_size_count(empty.result(ir).ty(ir), empty.dynamic_sizes(ir))
}

pub(crate) fn splat(splat: SplatOperation, ir: &Arena) -> Result<()> {
    verify_dynamic_size_count(splat.aggregate(ir).ty(ir), splat.dynamic_sizes(ir))
}

pub(crate) fn extract(extract: ExtractOperation, ir: &Arena) -> Result<()> {
    verify_index_count(extract.tensor(ir).ty(ir), extract.indices(ir))
}

pub(crate) fn insert(insert: InsertOperation, ir: &Arena) -> Result<()> {
    verify_index_count(insert.dest(ir).ty(ir), insert.indices(ir))
}

pub(crate) fn from_elements(tensor: FromElementsOperation, ir: &Arena) -> Result<()> {
    let (ty, count) = (tensor.result(ir).ty(ir), tensor.elements(ir).len());
    ensure!(element_count(ty) == Some(count as i64), "has {count} elements, which is not the size of {ty}");
    Ok(())
}

fn element_count(ty: Type) -> Option<i64> {
    ty.cast::<ShapedType>()?.element_count()
}

pub(crate) fn extract_slice(extract: ExtractSliceOperation, ir: &Arena) -> Result<()> {
    slice(*extract, ir, extract.source(ir).ty(ir), extract.result(ir).ty(ir))
}

pub(crate) fn insert_slice(insert: InsertSliceOperation, ir: &Arena) -> Result<()> {
    slice(*insert, ir, insert.dest(ir).ty(ir), insert.source(ir).ty(ir))
}

pub(crate) fn parallel_insert_slice(insert: ParallelInsertSliceOperation, ir: &Arena) -> Result<()> {
    slice(*insert, ir, insert.dest(ir).ty(ir), insert.source(ir).ty(ir))
}

fn slice(operation: Operation, ir: &Arena, whole: Type, part: Type) -> Result<()> {
    let (slice, shape) = (Slice::of(operation, ir), whole.shape().unwrap_or_default());
    slice.verify(shape.len(), shape.len())?;
    ensure!(
        dropped_unit_dimensions(slice.sizes.statics, part.shape().unwrap_or_default()).is_some(),
        "has sizes that do not give {part}, even with dimensions of size 1 left out"
    );
    verify_same_element_type(whole, part)?;
    slice.verify_within(shape)
}

pub(crate) fn gather(gather: GatherOperation, ir: &Arena) -> Result<()> {
    gathered(ir, gather.source(ir), gather.indices(ir), gather.gather_dims(ir), gather.result(ir))
}

pub(crate) fn scatter(scatter: ScatterOperation, ir: &Arena) -> Result<()> {
    ensure!(scatter.unique(ir), "needs `unique`, the promise that no coordinate repeats");
    gathered(ir, scatter.dest(ir), scatter.indices(ir), scatter.scatter_dims(ir), scatter.source(ir))
}

/// `parts` has the type of what `coordinates` pick from `whole`, with or without the dimensions that they index.
fn gathered(ir: &Arena, whole: Value, coordinates: Value, dimensions: &[i64], parts: Value) -> Result<()> {
    let shape = shape_of(whole, ir);
    ensure!(!dimensions.is_empty(), "needs a dimension to index");
    ensure!(
        dimensions.is_sorted_by(|a, b| a < b) && dimensions.iter().all(|it| (0..shape.len() as i64).contains(it)),
        "needs rising dimensions of {}, not {dimensions:?}",
        whole.ty(ir)
    );
    let Some(outer) = shape_of(coordinates, ir).strip_suffix(&[dimensions.len() as i64]) else {
        bail!("needs the last dimension of its indices to have size {}", dimensions.len());
    };
    let encoding = whole.ty(ir).cast().and_then(RankedTensorType::encoding);
    let expected = |indexed: Option<i64>| {
        let inner =
            (0..).zip(shape).filter_map(|(at, &size)| if dimensions.contains(&at) { indexed } else { Some(size) });
        let sizes: Vec<_> = outer.iter().copied().chain(inner).collect();
        Type::from(RankedTensorType::new(&sizes, whole.ty(ir).element_type_or_self(), encoding))
    };
    let (full, reduced, found) = (expected(Some(1)), expected(None), parts.ty(ir));
    ensure!(found == full || found == reduced, "needs its parts to be {full} or {reduced}, not {found}");
    Ok(())
}

pub(crate) fn generate(generate: GenerateOperation, ir: &Arena) -> Result<()> {
    verify_dynamic_size_count(generate.result(ir).ty(ir), generate.dynamic_extents(ir))
}

pub(crate) fn generate_body(generate: GenerateOperation, ir: &Arena) -> Result<()> {
    element_region(generate.body(ir), ir, generate.result(ir).ty(ir))
}

pub(crate) fn pad(pad: PadOperation, ir: &Arena) -> Result<()> {
    let (source, result) = (shape_of(pad.source(ir), ir), shape_of(pad.result(ir), ir));
    let (low, high) = (pad.low_padding(ir), pad.high_padding(ir));
    low.verify("low paddings", source.len())?;
    high.verify("high paddings", source.len())?;
    ensure!(source.len() == result.len(), "needs its result to have rank {}", source.len());
    for (index, (&size, &declared)) in source.iter().zip(result).enumerate() {
        let padded = extent::add(extent::add(size, low.statics[index]), high.statics[index]);
        ensure!(padded == DYNAMIC || padded == declared, "needs dimension {index} of its result to be {padded}");
    }
    Ok(())
}

pub(crate) fn pad_body(pad: PadOperation, ir: &Arena) -> Result<()> {
    element_region(pad.region(ir), ir, pad.result(ir).ty(ir))
}

/// The region takes the indices of an element of `tensor`, and yields the element.
fn element_region(region: Region, ir: &Arena, tensor: Type) -> Result<()> {
    let arguments = region.arguments(ir);
    verify_index_count(tensor, arguments)?;
    ensure!(arguments.iter().all(|argument| argument.ty(ir).is_index()), "needs its region to take only indices");
    let element = tensor.element_type_or_self();
    let yielded = region.operations(ir).next_back().and_then(|last| last.operand_types(ir).next());
    ensure!(yielded == Some(element), "needs its region to yield {element}");
    Ok(())
}

pub(crate) fn reshape(reshape: ReshapeOperation, ir: &Arena) -> Result<()> {
    let (source, result) = (reshape.source(ir).ty(ir), reshape.result(ir).ty(ir));
    verify_same_element_type(source, result)?;
    let Some(shape) = result.shape() else { return Ok(()) };
    if source.has_static_shape() && result.has_static_shape() {
        ensure!(element_count(source) == element_count(result), "needs {source} and {result} to be of one size");
    }
    ensure!(shape_of(reshape.shape(ir), ir) == [shape.len() as i64], "needs a shape of {} sizes", shape.len());
    Ok(())
}
