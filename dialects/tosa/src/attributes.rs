//! The dialect's attributes.

use marlstone_parser::prelude::*;

enumeration! {
    /// How many elements share one scale.
    #[non_exhaustive]
    pub enum BlockSize: attribute("tosa.block_size") { Size32 as "BLOCK_SIZE_32" = 32 }

    /// Whether a comparison gives a NaN operand or the other one.
    #[non_exhaustive]
    pub enum NanPropagationMode: attribute("tosa.nan_mode") { Propagate as "PROPAGATE" = 1, Ignore as "IGNORE" }

    /// How a resized image is sampled.
    #[non_exhaustive]
    pub enum ResizeMode: attribute("tosa.resize_mode") {
        NearestNeighbor as "NEAREST_NEIGHBOR" = 1, Bilinear as "BILINEAR",
    }

    /// How scaled integers are rounded.
    #[non_exhaustive]
    pub enum RoundingMode: attribute("tosa.rounding_mode") {
        Single as "SINGLE_ROUND" = 1, Inexact as "INEXACT_ROUND", Double as "DOUBLE_ROUND",
    }

    /// A set of operations and types that a target supports.
    #[non_exhaustive]
    pub enum Profile: attribute("tosa.prof") { Integer as "pro_int" = 1, Float as "pro_fp", None as "none" = 0 }

    /// What a target supports beyond its profiles.
    #[non_exhaustive]
    pub enum Extension: attribute("tosa.ext") {
        None as "none", Int16 as "int16", Int4 as "int4", Bf16 as "bf16", Fp8E4M3 as "fp8e4m3", Fp8E5M2 as "fp8e5m2",
        Fft as "fft", Variable as "variable", ControlFlow as "controlflow", DoubleRound as "doubleround",
        InexactRound as "inexactround", Dynamic as "dynamic", MxFp as "mxfp", Int64 as "int64", Shape as "shape",
    }

    /// The limits that a target puts on ranks and sizes.
    #[non_exhaustive]
    pub enum Level: attribute("tosa.level") { None as "none", EightK as "8k" }

    /// An edition of the specification.
    #[non_exhaustive]
    pub enum SpecificationVersion: attribute("tosa.specification_version") { V1_0 as "1.0", V1_1Draft as "1.1.draft" }
}

attributes! {
    /// What the target of a module supports.
    attribute TargetEnv = "tosa.target_env" {
        parameters {
            specification_version: Bare<SpecificationVersion>,
            level: Bare<Level>,
            profiles: ListOf<Bare<Profile>>,
            extensions: ListOf<Bare<Extension>>,
        }
        syntax: format(
            "`<` `specification_version` `=` $specification_version `,` `level` `=` $level `,` \
             `profiles` `=` `[` $profiles `]` `,` `extensions` `=` `[` $extensions `]` `>`"
        ),
    }

    /// The zero points of a convolution.
    attribute ConvQuantization = "tosa.conv_quant" {
        parameters { input_zp: I64, weight_zp: I64 }
        syntax: format("`<` struct(params) `>`"),
    }

    /// The zero points of a matrix product.
    attribute MatMulQuantization = "tosa.matmul_quant" {
        parameters { a_zp: I64, b_zp: I64 }
        syntax: format("`<` struct(params) `>`"),
    }

    /// The zero point of a padded tensor.
    attribute PadQuantization = "tosa.pad_quant" {
        parameters { input_zp: I64 }
        syntax: format("`<` struct(params) `>`"),
    }

    /// The zero points of an operation with one input.
    attribute UnaryQuantization = "tosa.unary_quant" {
        parameters { input_zp: I64, output_zp: I64 }
        syntax: format("`<` struct(params) `>`"),
    }
}

kind! {
    /// The type in which products are summed.
    pub Accumulator: AnyType = "`i32`, `i48`, `f16` or `f32`",
        |ty| one_of(&[I32, crate::types::I48, F16, F32]).accepts(ty);
    /// A number of any type.
    pub Number: AnyAttribute = "an integer or a float", |number| number.is_integer() || number.is_float();
    /// Dense elements of type `index`.
    pub IndexElements: DenseElements = "a `dense<..>` of `index`", |elements| elements.element_type().is_index();
}
