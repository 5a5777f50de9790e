//! Sampling, reading and writing images.

use marlstone_parser::prelude::*;

use crate::{constraints::*, enumerations::*, syntax::IMAGE_OPERANDS, verify};

operations! {
    group spirv_image_operations;

    /// Compares four neighbouring texels with a depth.
    op ImageDrefGather = "spirv.ImageDrefGather" {
        operands { sampled_image: SAMPLED_IMAGE, coordinate: FLOATS, dref: F32, operand_arguments*: VALUE }
        attributes { image_operands?: ImageOperands }
        results { result: TEXEL }
        traits { Pure }
        syntax: format(
            "$sampled_image `,` $coordinate `,` $dref custom<ImageOperands>($image_operands) (`,` \
             $operand_arguments^)? attr-dict `:` type($sampled_image) `,` type($coordinate) `,` type($dref) (`,` \
             type($operand_arguments)^)? `->` type($result)"
        ).with(&[IMAGE_OPERANDS]),
        verify: verify::gather,
    }

    /// An image's extents, and then its number of layers if it has any.
    op ImageQuerySize = "spirv.ImageQuerySize" {
        operands { image: IMAGE }
        results { result: INTEGERS }
        traits { Pure }
        syntax: format("$image attr-dict `:` type($image) `->` type($result)"),
        verify: verify::query_size,
    }

    /// Loads a texel of a storage image.
    op ImageRead = "spirv.ImageRead" {
        operands { image: IMAGE, coordinate: NUMBERS, operand_arguments*: VALUE }
        attributes { image_operands?: ImageOperands }
        results { result: NUMBERS }
        syntax: format(
            "$image `,` $coordinate custom<ImageOperands>($image_operands) (`,` $operand_arguments^)? attr-dict `:` \
             type($image) `,` type($coordinate) (`,` type($operand_arguments)^)? `->` type($result)"
        ).with(&[IMAGE_OPERANDS]),
        verify: verify::read,
    }

    /// Stores a texel of a storage image.
    op ImageWrite = "spirv.ImageWrite" {
        operands { image: IMAGE, coordinate: NUMBERS, texel: NUMBERS, operand_arguments*: VALUE }
        attributes { image_operands?: ImageOperands }
        syntax: format(
            "$image `,` $coordinate `,` $texel custom<ImageOperands>($image_operands) (`,` $operand_arguments^)? \
             attr-dict `:` type($image) `,` type($coordinate) `,` type($texel) (`,` type($operand_arguments)^)?"
        ).with(&[IMAGE_OPERANDS]),
        verify: verify::write,
    }

    /// A sampled image without its sampler.
    op Image = "spirv.Image" {
        operands { sampled_image: SAMPLED_IMAGE }
        inferred results { result: IMAGE }
        traits { Pure }
        rules { derived("result", "sampled_image", underlying_image) }
        syntax: format("$sampled_image attr-dict `:` type($sampled_image)"),
    }

    /// Samples at a given level of detail, or with given gradients.
    op ImageSampleExplicitLod = "spirv.ImageSampleExplicitLod" {
        operands { sampled_image: SAMPLED_IMAGE, coordinate: NUMBERS, operand_arguments*: VALUE }
        attributes { image_operands: ImageOperands }
        results { result: TEXEL }
        syntax: format(
            "$sampled_image `,` $coordinate custom<ImageOperands>($image_operands) (`,` $operand_arguments^)? \
             attr-dict `:` type($sampled_image) `,` type($coordinate) (`,` type($operand_arguments)^)? `->` \
             type($result)"
        ).with(&[IMAGE_OPERANDS]),
        verify: verify::sample_explicit,
    }

    /// Samples at the level of detail that neighbouring fragments imply.
    op ImageSampleImplicitLod = "spirv.ImageSampleImplicitLod" {
        operands { sampled_image: SAMPLED_IMAGE, coordinate: FLOATS, operand_arguments*: VALUE }
        attributes { image_operands?: ImageOperands }
        results { result: TEXEL }
        syntax: format(
            "$sampled_image `,` $coordinate custom<ImageOperands>($image_operands) (`,` $operand_arguments^)? \
             attr-dict `:` type($sampled_image) `,` type($coordinate) (`,` type($operand_arguments)^)? `->` \
             type($result)"
        ).with(&[IMAGE_OPERANDS]),
        verify: verify::sample_implicit,
    }

    /// Divides the coordinate by its last component, samples, and compares with a depth.
    op ImageSampleProjDrefImplicitLod = "spirv.ImageSampleProjDrefImplicitLod" {
        operands { sampled_image: SAMPLED_IMAGE, coordinate: NUMBERS, dref: F32, operand_arguments*: VALUE }
        attributes { image_operands?: ImageOperands }
        inferred results { result: one_of(&[INTEGER, FLOAT]) }
        rules { derived("result", "sampled_image", sampled_type) }
        syntax: format(
            "$sampled_image `,` $coordinate `,` $dref custom<ImageOperands>($image_operands) (`,` \
             $operand_arguments^)? attr-dict `:` type($sampled_image) `,` type($coordinate) `,` type($dref) (`,` \
             type($operand_arguments)^)? `->` type($result)"
        ).with(&[IMAGE_OPERANDS]),
        verify: verify::sample_implicit,
    }

    /// Loads one texel of an image that is meant for sampling, unfiltered.
    op ImageFetch = "spirv.ImageFetch" {
        operands { image: IMAGE, coordinate: INTEGERS, operand_arguments*: VALUE }
        attributes { image_operands?: ImageOperands }
        results { result: TEXEL }
        syntax: format(
            "$image `,` $coordinate custom<ImageOperands>($image_operands) (`,` $operand_arguments^)? attr-dict `:` \
             type($image) `,` type($coordinate) (`,` type($operand_arguments)^)? `->` type($result)"
        ).with(&[IMAGE_OPERANDS]),
        verify: verify::fetch,
    }
}
