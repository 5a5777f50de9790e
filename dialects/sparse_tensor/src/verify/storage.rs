//! Operations on the buffers and the layout of a sparse tensor.

use marlstone_ir::{Arena, DYNAMIC, Operation, Result, Value, bail, definition::AttributeKind, ensure, kinds::Index};
use marlstone_support::{constant_integer, types_of, verify_same_element_type, verify_types_match};

use super::{encoding_of, shape};
use crate::*;

fn level_at(index: i64, encoding: SparseTensorEncodingAttribute) -> Result<LevelType> {
    let Some(&level) = encoding.levels().get(index as usize) else {
        bail!("names level {index}, which its tensor lacks")
    };
    Ok(level)
}

fn buffers_fit(tensor: Value, buffers: &[Value], values: Value, ir: &Arena) -> Result<()> {
    let encoding = encoding_of(tensor, ir)?;
    let (levels, mut expected) = (encoding.levels(), Vec::new());
    if let Some(start) = encoding.shared_buffer_start() {
        let count = (levels.len() - start) as i64;
        ensure!(
            matches!(buffers.last().map(|&last| shape(last, ir)), Some(&[_, found]) if found == count),
            "needs rows of {count} coordinates in its last buffer"
        );
    }
    for level in levels.into_iter().filter(|level| !level.is_singleton() || level.is_soa) {
        expected.extend(level.has_positions().then(|| encoding.position_type()));
        expected.extend(level.has_coordinates().then(|| encoding.coordinate_type()));
    }
    verify_types_match(
        "buffer element",
        types_of(buffers, ir).map(|ty| ty.element_type_or_self()),
        "the encoding",
        expected.into_iter(),
    )?;
    verify_same_element_type(values.ty(ir), tensor.ty(ir))
}

pub(crate) fn assemble(assembly: AssembleOperation, ir: &Arena) -> Result<()> {
    ensure!(assembly.result(ir).ty(ir).has_static_shape(), "needs a result of static shape");
    buffers_fit(assembly.result(ir), assembly.levels(ir), assembly.values(ir), ir)
}

pub(crate) fn disassemble(parts: DisassembleOperation, ir: &Arena) -> Result<()> {
    let given = types_of(&parts.operands(ir)[1..], ir);
    verify_types_match(
        "returned buffer",
        types_of(&parts.results(ir)[..=parts.ret_levels(ir).len()], ir),
        "its operands",
        given,
    )?;
    buffers_fit(parts.tensor(ir), parts.ret_levels(ir), parts.ret_values(ir), ir)
}

/// An operation that exposes one of a tensor's buffers.
pub(crate) fn buffer(access: Operation, ir: &Arena) -> Result<()> {
    let (tensor, result) = (access.operands(ir)[0], access.results(ir)[0]);
    let encoding = encoding_of(tensor, ir)?;
    access
        .attribute(ir, "level")
        .and_then(Index::decode)
        .map_or(Ok(()), |level| level_at(level, encoding).map(drop))?;
    let is_shared = encoding.shared_buffer_start().is_some();
    ensure!(
        is_shared || !access.is::<ToCoordinatesBufferOperation>(ir),
        "needs levels that share a buffer of coordinates"
    );
    let (sizes, element) = infer::buffer_parts(access.definition(ir), tensor.ty(ir), encoding);
    ensure!(result.ty(ir).element_type_or_self() == element, "gives a buffer of {element}");
    ensure!(shape(result, ir) == sizes, "gives a buffer with the batch levels' sizes and then a dynamic one");
    Ok(())
}

pub(crate) fn convert(conversion: ConvertOperation, ir: &Arena) -> Result<()> {
    let (from, to) = (shape(conversion.source(ir), ir), shape(conversion.dest(ir), ir));
    ensure!(!SLICE.accepts(conversion.dest(ir).ty(ir)), "cannot give a slice");
    ensure!(
        from.len() == to.len() && from.iter().zip(to).all(|(from, to)| from == to || *to == DYNAMIC),
        "can forget sizes, but not change them"
    );
    Ok(())
}

pub(crate) fn crd_translate(translation: CrdTranslateOperation, ir: &Arena) -> Result<()> {
    let map = translation.encoder(ir).dimensions_to_levels();
    let mut counts = [map.dimension_count(), map.result_count()];
    if translation.direction(ir) == Direction::ToDimensions {
        counts.reverse();
    }
    ensure!(
        [translation.in_crds(ir).len(), translation.out_crds(ir).len()] == counts,
        "turns {} coordinates into {}",
        counts[0],
        counts[1]
    );
    Ok(())
}

pub(crate) fn lvl(query: LvlOperation, ir: &Arena) -> Result<()> {
    let encoding = encoding_of(query.source(ir), ir)?;
    constant_integer(query.index(ir), ir).map_or(Ok(()), |level| level_at(level, encoding).map(drop))
}

/// Both ends have one element type and the same widths. Gives their encodings.
fn stored_alike<'c>(cast: Operation, ir: &Arena<'c>) -> Result<[SparseTensorEncodingAttribute<'c>; 2]> {
    let (source, result) = (cast.operands(ir)[0], cast.results(ir)[0]);
    let [from, to] = [encoding_of(source, ir)?, encoding_of(result, ir)?];
    ensure!(
        (from.position_width(), from.coordinate_width()) == (to.position_width(), to.coordinate_width()),
        "cannot change a width"
    );
    verify_same_element_type(source.ty(ir), result.ty(ir)).map(|()| [from, to])
}

pub(crate) fn reinterpret_map(cast: ReinterpretMapOperation, ir: &Arena) -> Result<()> {
    let [from, to] = stored_alike(*cast, ir)?;
    ensure!(from.levels() == to.levels(), "cannot change the types of the levels");
    ensure!(
        from.level_shape(shape(cast.source(ir), ir)) == to.level_shape(shape(cast.dest(ir), ir)),
        "cannot change the sizes of the levels"
    );
    Ok(())
}

pub(crate) fn reorder_coo(sort: ReorderCOOOperation, ir: &Arena) -> Result<()> {
    let ends = stored_alike(*sort, ir)?;
    for levels in ends.map(SparseTensorEncodingAttribute::levels) {
        let is_list = levels[0].has_positions() && levels[1..].iter().all(|level| level.is_singleton());
        ensure!(
            is_list && levels.last().is_some_and(|last| last.is_unique),
            "only sorts lists of distinct coordinates"
        );
    }
    ensure!(ends[0].dimensions_to_levels() == ends[1].dimensions_to_levels(), "cannot change the map");
    Ok(())
}

pub(crate) fn slice_dimension(query: Operation, ir: &Arena) -> Result<()> {
    let dimension = query.attribute(ir, "dim").and_then(Index::decode).unwrap_or(0);
    ensure!(
        (0..shape(query.operands(ir)[0], ir).len() as i64).contains(&dimension),
        "names dimension {dimension}, which its slice lacks"
    );
    Ok(())
}

pub(crate) fn specifier_field(access: Operation, ir: &Arena) -> Result<()> {
    let Some(encoding) = access.operands(ir)[0].ty(ir).cast().map(StorageSpecifierType::encoding) else {
        return Ok(());
    };
    let kind = access.attribute(ir, "specifierKind").and_then(SpecifierKind::decode);
    let level = access.attribute(ir, "level").and_then(Index::decode);
    ensure!(level.is_none() == (kind == Some(SpecifierKind::ValueCount)), "takes a level for all but `val_mem_sz`");
    let is_of_slice = matches!(kind, Some(SpecifierKind::Offset | SpecifierKind::Stride));
    ensure!(!is_of_slice || !encoding.slices().is_empty(), "has an offset and a stride only for a slice");
    let level = level.map(|level| level_at(level, encoding)).transpose()?;
    ensure!(
        kind != Some(SpecifierKind::PositionCount) || !level.is_some_and(LevelType::is_singleton),
        "has no positions for a singleton level"
    );
    Ok(())
}

pub(crate) fn concatenate(join: ConcatenateOperation, ir: &Arena) -> Result<()> {
    let (inputs, result, axis) = (join.inputs(ir), shape(join.result(ir), ir), join.dimension(ir) as usize);
    ensure!(inputs.len() > 1, "needs at least two inputs");
    ensure!(axis < result.len(), "names a dimension that its result lacks");
    let are_static =
        inputs.iter().all(|&input| input.ty(ir).has_static_shape() && shape(input, ir).len() == result.len());
    ensure!(are_static, "needs inputs of static shape, and of its result's rank");
    for (index, &size) in result.iter().enumerate().filter(|&(_, &size)| size != DYNAMIC) {
        let mut sizes = inputs.iter().map(|&input| shape(input, ir)[index]);
        let fits =
            if index == axis { sizes.fold(0, i64::wrapping_add) == size } else { sizes.all(|other| other == size) };
        ensure!(fits, "has inputs that do not make up {size} along dimension {index}");
    }
    Ok(())
}

pub(crate) fn push_back(push: PushBackOperation, ir: &Arena) -> Result<()> {
    ensure!(
        push.n(ir).and_then(|count| constant_integer(count, ir)).is_none_or(|count| count >= 1),
        "must add at least one copy"
    );
    Ok(())
}

pub(crate) fn compress(compression: CompressOperation, ir: &Arena) -> Result<()> {
    let count = encoding_of(compression.tensor(ir), ir)?.levels().len() - 1;
    ensure!(compression.lvl_coords(ir).len() == count, "needs {count} coordinates, for all levels but the last");
    Ok(())
}

pub(crate) fn sort(sort: SortOperation, ir: &Arena) -> Result<()> {
    let order = sort.perm_map(ir).map();
    ensure!(order.dimension_count() > 0 && order.is_permutation(), "needs `perm_map` to be a permutation of its keys");
    let Some(count) = constant_integer(sort.n(ir), ir) else { return Ok(()) };
    let width = sort.ny(ir).unwrap_or(0).saturating_add(order.dimension_count() as i64);
    for (buffer, least) in
        sort.ys(ir).iter().map(|&buffer| (buffer, count)).chain([(sort.xy(ir), count.saturating_mul(width))])
    {
        ensure!(
            shape(buffer, ir).iter().all(|&size| size == DYNAMIC || size >= least),
            "needs room for {least} elements in a buffer"
        );
    }
    Ok(())
}
