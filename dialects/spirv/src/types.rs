//! The dialect's types but for structures, and what composites have in common.

use marlstone_ir::{DYNAMIC, DenseArrayAttribute, DialectType, Result, Type, VectorType, ensure};
use marlstone_parser::prelude::*;

use crate::{enumerations::*, syntax};

kind! {
    /// A size or a number of bytes.
    pub Extent: I64 = "a positive number of 32 bits", |size| size > 0 && u32::try_from(size).is_ok();
    /// A cooperative matrix type, as the attribute of an operation.
    pub CooperativeMatrixOperand: AnyType = "a cooperative matrix type", |ty| ty.is::<CooperativeMatrixType>();
}

types! {
    /// `length` elements, which are `stride` bytes apart if the array has a layout.
    type FixedArray = "spirv.array" {
        parameters { length: Extent, element_type: AnyType, stride?: Extent }
        syntax: custom(syntax::parse_array, syntax::print_array),
        verify: |array| verify_part(array.element_type()),
    }

    /// An array whose length follows from the buffer that holds it.
    type RuntimeArray = "spirv.rtarray" {
        parameters { element_type: AnyType, stride?: Extent }
        syntax: format("`<` $element_type (`,` `stride` `` `=` `` $stride^)? `>`"),
        verify: |array| verify_part(array.element_type()),
    }

    /// The place of a value in one kind of memory.
    type Pointer = "spirv.ptr" {
        parameters { pointee: AnyType, storage_class: Bare<StorageClass> }
        syntax: format("`<` $pointee `,` $storage_class `>`"),
        verify: |pointer| verify_part(pointer.pointee()),
    }

    /// A grid of texels, whose components read as `element_type`.
    type Image = "spirv.image" {
        parameters {
            element_type: AnyType,
            dim: Bare<Dim>,
            depth: Bare<ImageDepthInfo>,
            arrayed: Bare<ImageArrayedInfo>,
            sampling: Bare<ImageSamplingInfo>,
            sampler_use: Bare<ImageSamplerUseInfo>,
            format: Bare<ImageFormat>,
        }
        syntax: format("`<` params `>`"),
        verify: |image| verify_part(image.element_type()),
    }

    /// An image together with a sampler.
    type SampledImage = "spirv.sampled_image" {
        parameters { image: Image }
        syntax: format("`<` qualified($image) `>`"),
        verify: verify_sampled_image,
    }

    /// Two to four columns, each a vector of two to four floats.
    type Matrix = "spirv.matrix" {
        parameters { columns: Within<I64, 2, 4>, column_type: AnyType }
        syntax: custom(syntax::parse_matrix, syntax::print_matrix),
        verify: verify_matrix,
    }

    /// A matrix that the invocations of a scope hold together.
    type CooperativeMatrix = "spirv.coopmatrix" {
        parameters {
            rows: Extent,
            columns: Extent,
            element_type: AnyType,
            scope: Bare<Scope>,
            usage: Bare<CooperativeMatrixUse>,
        }
        implements { COOPERATIVE_MATRIX_SHAPE }
        syntax: custom(syntax::parse_cooperative_matrix, syntax::print_cooperative_matrix),
        verify: |matrix| verify_part(matrix.element_type()),
    }

    /// A tensor of Arm's extension. Its shape is empty if the rank is unknown.
    type TensorArm = "spirv.arm.tensor" {
        parameters { shape: I64Array, element_type: AnyType }
        implements { TENSOR_SHAPE }
        syntax: custom(syntax::parse_tensor, syntax::print_tensor),
        verify: verify_tensor,
    }
}

const COOPERATIVE_MATRIX_SHAPE: DialectShape = DialectShape {
    shape: |ty| {
        let matrix = ty.cast::<CooperativeMatrixType>()?;
        DenseArrayAttribute::i64s(ty.context(), &[matrix.rows(), matrix.columns()]).as_i64s()
    },
    element_type: scalar_of,
};

const TENSOR_SHAPE: DialectShape = DialectShape {
    shape: |ty| ty.cast().map(TensorArmType::shape).filter(|shape| !shape.is_empty()),
    element_type: |ty| ty.cast().map_or(ty, TensorArmType::element_type),
};

impl MatrixType<'_> {
    /// The length of a column.
    pub fn rows(self) -> i64 {
        component_count(self.column_type())
    }
}

/// One of the dialect's types may hold, or point to, this one.
pub(crate) fn verify_part(ty: Type) -> Result<()> {
    let is_own = ty.cast::<DialectType>().is_some_and(|own| own.definition().name.starts_with("spirv."));
    let is_short_vector = ty.is_vector() && matches!(ty.shape(), Some([1..=4]));
    ensure!(is_own || is_short_vector || ty.is_float() || is_any_integer(ty), "a SPIR-V type cannot hold {ty}");
    Ok(())
}

fn is_any_integer(ty: Type) -> bool {
    ty.is_integer() && matches!(ty.bit_width(), Some(1 | 8 | 16 | 32 | 64))
}

fn verify_sampled_image(sampled: SampledImageType) -> Result<()> {
    let dim = sampled.image().dim();
    ensure!(!matches!(dim, Dim::SubpassData | Dim::Buffer), "an image of the kind {dim} cannot be sampled");
    Ok(())
}

fn verify_matrix(matrix: MatrixType) -> Result<()> {
    let column = matrix.column_type();
    let is_short_vector = column.is_vector() && matches!(column.shape(), Some([2..=4]));
    ensure!(is_short_vector && scalar_of(column).is_float(), "a column is a vector of 2 to 4 floats, not {column}");
    Ok(())
}

fn verify_tensor(tensor: TensorArmType) -> Result<()> {
    let shape = tensor.shape();
    let is_dynamic = shape.iter().all(|&size| size == DYNAMIC);
    ensure!(is_dynamic || shape.iter().all(|&size| size > 0), "a tensor's sizes are all positive or all dynamic");
    verify_part(tensor.element_type())
}

/// The length of a vector, or one for any other type.
pub(crate) fn component_count(ty: Type) -> i64 {
    ty.cast::<VectorType>().and_then(VectorType::element_count).unwrap_or(1)
}

/// The numbers in a vector or either kind of matrix.
pub(crate) fn component_type(ty: Type<'_>) -> Option<Type<'_>> {
    if let Some(matrix) = ty.cast::<MatrixType>() {
        return Some(matrix.column_type().element_type_or_self());
    }
    Some(ty.cast().map_or_else(|| ty.element_type_or_self(), CooperativeMatrixType::element_type))
}

/// As [`component_type`], where no rule needs an `Option`. A scalar is its own component.
pub(crate) fn scalar_of(ty: Type<'_>) -> Type<'_> {
    component_type(ty).unwrap_or(ty)
}
