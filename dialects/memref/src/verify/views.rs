//! Verifies operations that give another view of the same memory.

use marlstone_ir::{Arena, DYNAMIC, Diagnostic, MemRefType, Result, bail, ensure, shapes_are_compatible};
use marlstone_support::{
    MixedList, Slice, extent, verify_dynamic_size_count, verify_output_shape, verify_reassociation,
    verify_same_element_type, verify_types_match,
};

use super::{identity_layout, same_memory_space};
use crate::infer::ranked;
use crate::{
    CastOperation, CollapseShapeOperation, DistinctObjectsOperation, ExpandShapeOperation,
    ExtractStridedMetadataOperation, MemorySpaceCastOperation, ReinterpretCastOperation, ReshapeOperation,
    SubViewOperation, TransposeOperation, ViewOperation, infer, layout,
};

fn not_strided(memref: MemRefType) -> Diagnostic {
    Diagnostic::error(format_args!("needs {memref} to have a strided layout"))
}

fn strided(memref: MemRefType) -> Result<(Vec<i64>, i64)> {
    memref.strides_and_offset().ok_or_else(|| not_strided(memref))
}

pub(crate) fn cast(cast: CastOperation, ir: &Arena) -> Result<()> {
    let (source, result) = (cast.source(ir).ty(ir), cast.dest(ir).ty(ir));
    verify_same_element_type(source, result)?;
    same_memory_space(source, result)?;
    match (source.cast::<MemRefType>(), result.cast::<MemRefType>()) {
        (None, None) => bail!("needs a rank on at least one side"),
        (Some(source), Some(result)) if source.layout() != result.layout() => {
            let ((from_strides, from_offset), (to_strides, to_offset)) = (strided(source)?, strided(result)?);
            ensure!(
                extent::are_compatible(from_offset, to_offset) && shapes_are_compatible(&from_strides, &to_strides),
                "needs {source} and {result} to agree in every offset and stride that both know"
            );
            Ok(())
        }
        _ => Ok(()),
    }
}

pub(crate) fn memory_space_cast(cast: MemorySpaceCastOperation, ir: &Arena) -> Result<()> {
    let (source, result) = (cast.source(ir).ty(ir), cast.dest(ir).ty(ir));
    ensure!(
        source.shape() == result.shape()
            && source.cast().map(MemRefType::layout) == result.cast().map(MemRefType::layout),
        "may change only the memory space, but casts {source} to {result}"
    );
    Ok(())
}

pub(crate) fn distinct_objects(objects: DistinctObjectsOperation, ir: &Arena) -> Result<()> {
    ensure!(!objects.operands(ir).is_empty(), "needs at least one operand");
    verify_types_match("result", objects.result_types(ir), "its list of operands", objects.operand_types(ir))
}

pub(crate) fn extract_strided_metadata(extract: ExtractStridedMetadataOperation, ir: &Arena) -> Result<()> {
    let source = ranked(extract.source(ir), ir)?;
    verify_types_match("result", extract.result_types(ir), source, infer::metadata_types(source).into_iter())
}

pub(crate) fn view(view: ViewOperation, ir: &Arena) -> Result<()> {
    let (source, result) = (view.source(ir).ty(ir), view.result(ir).ty(ir));
    identity_layout(source)?;
    identity_layout(result)?;
    same_memory_space(source, result)?;
    verify_dynamic_size_count(result, view.sizes(ir))
}

pub(crate) fn reshape(reshape: ReshapeOperation, ir: &Arena) -> Result<()> {
    let (source, result) = (reshape.source(ir).ty(ir), reshape.result(ir).ty(ir));
    verify_same_element_type(source, result)?;
    identity_layout(source)?;
    identity_layout(result)?;
    if let Some(rank) = result.shape().map(<[i64]>::len) {
        let shape = ranked(reshape.shape(ir), ir)?;
        ensure!(shape.shape() == [rank as i64], "needs a shape of {rank} sizes for {result}, not {shape}");
    }
    Ok(())
}

pub(crate) fn reinterpret_cast(cast: ReinterpretCastOperation, ir: &Arena) -> Result<()> {
    let (source, result) = (cast.source(ir).ty(ir), ranked(cast.result(ir), ir)?);
    let slice = Slice::of(*cast, ir);
    slice.verify(1, result.rank())?;
    same_memory_space(source, *result)?;
    verify_same_element_type(source, *result)?;
    let (strides, offset) = strided(result)?;
    for (noun, given, in_type) in [
        ("size", slice.sizes, result.shape()),
        ("offset", slice.offsets, &[offset]),
        ("stride", slice.strides, &strides),
    ] {
        for (&given, &in_type) in given.statics.iter().zip(in_type) {
            let shown = extent::display(given);
            ensure!(in_type == DYNAMIC || in_type == given, "is given the {noun} {shown} where {result} has {in_type}");
        }
    }
    Ok(())
}

pub(crate) fn subview(subview: SubViewOperation, ir: &Arena) -> Result<()> {
    let (source, result) = (ranked(subview.source(ir), ir)?, ranked(subview.result(ir), ir)?);
    let slice = Slice::of(*subview, ir);
    slice.verify(source.rank(), source.rank())?;
    same_memory_space(*source, *result)?;
    verify_same_element_type(*source, *result)?;
    let expected = layout::subview_type(source, slice).ok_or_else(|| not_strided(source))?;
    ensure!(
        layout::dimensions_dropped_by_subview(expected, result).is_some(),
        "gives {expected}, with or without its dimensions of size 1, not {result}"
    );
    slice.verify_within(source.shape())
}

pub(crate) fn transpose(transpose: TransposeOperation, ir: &Arena) -> Result<()> {
    let (source, result) = (ranked(transpose.r#in(ir), ir)?, ranked(transpose.result(ir), ir)?);
    let Some(expected) = layout::transposed_type(source, transpose.permutation(ir).map()) else {
        bail!("needs a permutation of the {} dimensions of {source}", source.rank());
    };
    let layout = strided(expected)?;
    // The default layout would also promise that the dynamic strides leave no gaps.
    let promises_too_much = result.layout().is_none() && layout.0.contains(&DYNAMIC);
    let has_same_layout = strided(result)? == layout && !promises_too_much;
    ensure!(has_same_layout && result.shape() == expected.shape(), "gives {expected}, not {result}");
    same_memory_space(*source, *result)?;
    verify_same_element_type(*source, *result)
}

pub(crate) fn collapse_shape(collapse: CollapseShapeOperation, ir: &Arena) -> Result<()> {
    let (source, result) = (ranked(collapse.src(ir), ir)?, ranked(collapse.result(ir), ir)?);
    let groups = collapse.reassociation(ir);
    verify_reassociation(&groups, result.shape(), source.shape())?;
    let Some(expected) = layout::collapsed_type(source, &groups) else {
        bail!("merges dimensions of {source} that are not contiguous");
    };
    ensure!(result == expected, "gives {expected}, not {result}");
    Ok(())
}

pub(crate) fn expand_shape(expand: ExpandShapeOperation, ir: &Arena) -> Result<()> {
    let (source, result) = (ranked(expand.src(ir), ir)?, ranked(expand.result(ir), ir)?);
    let groups = expand.reassociation(ir);
    verify_reassociation(&groups, source.shape(), result.shape())?;
    let expected = layout::expanded_type(source, &groups, result.shape()).ok_or_else(|| not_strided(source))?;
    ensure!(result == expected, "gives {expected}, not {result}");
    verify_output_shape(MixedList::new(expand.static_output_shape(ir), expand.output_shape(ir)), result.shape())
}
