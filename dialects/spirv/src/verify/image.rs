//! Images. The flags of an operation's `image_operands` each claim the next of its `operand_arguments`.

use marlstone_ir::definition::AttributeKind;
use marlstone_ir::{Arena, Operation, Result, Type, bail, ensure};

use super::type_as;
use crate::{constraints::*, *};

/// Where an operation's level of detail comes from, which decides the operands that it may take.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Detail {
    Implicit,
    Explicit,
    Absent,
}

/// The image of the first operand, with or without a sampler.
fn image_of<'c>(operation: Operation, ir: &Arena<'c>) -> Result<ImageType<'c>> {
    let ty = operation.operands(ir)[0].ty(ir);
    Ok(ImageType::try_from(underlying_image(ty).unwrap_or(ty))?)
}

fn flags_of(operation: Operation, ir: &Arena) -> ImageOperands {
    operation.attribute(ir, "image_operands").and_then(ImageOperands::decode).unwrap_or_default()
}

fn verify_dim(image: ImageType, is_allowed: impl Fn(Dim) -> bool) -> Result<()> {
    ensure!(is_allowed(image.dim()), "cannot use an image of the kind {} in this way", image.dim());
    Ok(())
}

fn has_levels(dim: Dim) -> bool {
    matches!(dim, Dim::Dim1D | Dim::Dim2D | Dim::Dim3D | Dim::Cube)
}

fn verify_single_sampled(image: ImageType) -> Result<()> {
    ensure!(image.sampling() == ImageSamplingInfo::SingleSampled, "needs an image with one sample for each texel");
    Ok(())
}

fn verify_storage(image: ImageType) -> Result<()> {
    ensure!(image.sampler_use() != ImageSamplerUseInfo::NeedSampler, "cannot use an image that needs a sampler");
    Ok(())
}

/// Checks the texel, which is the result or else the third operand, and the further operands.
fn verify_access(operation: Operation, ir: &Arena, detail: Detail) -> Result<()> {
    let image = image_of(operation, ir)?;
    let texel = operation.results(ir).first().unwrap_or_else(|| &operation.operands(ir)[2]).ty(ir);
    let element = image.element_type();
    ensure!(element.is_none() || element == scalar_of(texel), "needs texels of {element}, not {texel}");

    let flags = flags_of(operation, ir);
    let mut arguments = operation.values_of(ir, "operand_arguments").iter().map(|argument| argument.ty(ir));
    let mut take = |flag: ImageOperands, is_allowed: bool| {
        ensure!(is_allowed, "cannot take the image operand {flag} here");
        verify_single_sampled(image)?;
        let Some(ty) = arguments.next() else { bail!("lacks a value for the image operand {flag}") };
        Ok(ty)
    };
    if flags.contains(ImageOperands::BIAS) {
        let bias = take(ImageOperands::BIAS, detail == Detail::Implicit)?;
        ensure!(bias.is_float(), "needs a float as its bias, not {bias}");
        verify_dim(image, has_levels)?;
    }
    if flags.contains(ImageOperands::LOD) {
        let level = take(ImageOperands::LOD, detail == Detail::Explicit)?;
        ensure!(level.is_float(), "cannot take {level} as its level of detail");
        verify_dim(image, has_levels)?;
    }
    if flags.contains(ImageOperands::GRAD) {
        let is_allowed = detail == Detail::Explicit && !flags.contains(ImageOperands::LOD);
        for _ in 0..2 {
            verify_gradient(image, operation.operands(ir)[1].ty(ir), take(ImageOperands::GRAD, is_allowed)?)?;
        }
    }
    ensure!(arguments.next().is_none(), "has more values than its image operands take");
    Ok(())
}

fn layer_count(image: ImageType) -> i64 {
    i64::from(image.arrayed() == ImageArrayedInfo::Arrayed)
}

fn verify_gradient(image: ImageType, coordinate: Type, gradient: Type) -> Result<()> {
    let axes = if coordinate.is_vector() { component_count(coordinate) - layer_count(image) } else { 1 };
    let fits = gradient.element_type_or_self().is_float() && component_count(gradient) == axes;
    ensure!(fits, "needs gradients of {axes} floats, not {gradient}");
    Ok(())
}

pub(crate) fn gather(gather: Operation, ir: &Arena) -> Result<()> {
    let image = image_of(gather, ir)?;
    verify_dim(image, |dim| matches!(dim, Dim::Dim2D | Dim::Cube | Dim::Rect))?;
    verify_single_sampled(image)?;
    verify_access(gather, ir, Detail::Absent)
}

pub(crate) fn read(read: Operation, ir: &Arena) -> Result<()> {
    verify_storage(image_of(read, ir)?)?;
    verify_access(read, ir, Detail::Absent)
}

pub(crate) fn write(write: Operation, ir: &Arena) -> Result<()> {
    verify_dim(image_of(write, ir)?, |dim| dim != Dim::SubpassData)?;
    read(write, ir)
}

pub(crate) fn sample_implicit(sample: Operation, ir: &Arena) -> Result<()> {
    verify_single_sampled(image_of(sample, ir)?)?;
    verify_access(sample, ir, Detail::Implicit)
}

pub(crate) fn sample_explicit(sample: Operation, ir: &Arena) -> Result<()> {
    verify_single_sampled(image_of(sample, ir)?)?;
    let sources = flags_of(sample, ir) & (ImageOperands::LOD | ImageOperands::GRAD);
    ensure!(!sources.is_empty(), "needs the image operand Lod or Grad");
    verify_access(sample, ir, Detail::Explicit)
}

pub(crate) fn fetch(fetch: Operation, ir: &Arena) -> Result<()> {
    let image = image_of(fetch, ir)?;
    verify_dim(image, |dim| dim != Dim::Cube)?;
    ensure!(image.sampler_use() == ImageSamplerUseInfo::NeedSampler, "needs an image that is meant for sampling");
    verify_access(fetch, ir, Detail::Absent)
}

pub(crate) fn query_size(query: ImageQuerySizeOperation, ir: &Arena) -> Result<()> {
    let image: ImageType = type_as(query.image(ir), ir)?;
    verify_dim(image, |dim| dim != Dim::SubpassData)?;
    // Otherwise the size depends on a level of detail.
    if has_levels(image.dim()) && image.sampling() == ImageSamplingInfo::SingleSampled {
        verify_storage(image)?;
    }
    let axes = match image.dim() {
        Dim::Dim1D | Dim::Buffer => 1,
        Dim::Dim3D => 3,
        _ => 2,
    };
    let expected = axes + layer_count(image);
    let result = query.result(ir).ty(ir);
    ensure!(component_count(result) == expected, "gives {expected} sizes, not {result}");
    Ok(())
}
