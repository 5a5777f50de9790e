//! The attribute that makes a tensor sparse.

use marlstone_ir::{AffineExpr, AffineMap, AffineOperator, Attribute, DYNAMIC, RankedTensorType, Type};
use marlstone_parser::prelude::*;

use crate::{LevelType, syntax, verify};

attributes! {
    /// How a tensor's dimensions map to levels, and how each level is stored. A width of 0 stands for `index`.
    ///
    /// ```
    /// use marlstone_sparse_tensor::{LevelFormat, SparseTensorEncodingAttribute, is_sparse_tensor_encoding_attr};
    ///
    /// let context = marlstone_ir::Context::new();
    /// context.register(&marlstone_sparse_tensor::DIALECT);
    /// let attribute = marlstone_parser::parse_attribute(
    ///     &context,
    ///     "#sparse_tensor.encoding<{
    ///         map = (i, j) -> (i : dense, j floordiv 4 : compressed(nonordered), j mod 4 : dense),
    ///         crdWidth = 16
    ///     }>",
    /// )?;
    /// assert!(is_sparse_tensor_encoding_attr(attribute));
    /// assert!(!is_sparse_tensor_encoding_attr(marlstone_ir::Attribute::unit(&context)));
    ///
    /// let encoding: SparseTensorEncodingAttribute = attribute.cast().unwrap();
    /// let blocks = encoding.levels()[1];
    /// assert_eq!((blocks.format, blocks.is_ordered), (LevelFormat::Compressed, false));
    /// assert_eq!((encoding.coordinate_width(), encoding.level_shape(&[3, 8])), (16, vec![3, 2, 4]));
    /// # Ok::<(), marlstone_ir::Diagnostic>(())
    /// ```
    attribute SparseTensorEncoding = "sparse_tensor.encoding" {
        parameters {
            levels: ArrayOf<LevelType>,
            map?: Map,
            position_width: U32,
            coordinate_width: U32,
            explicit_value?: AnyAttribute,
            implicit_value?: AnyAttribute,
            slices: ArrayOf<DimensionSlice>,
        }
        implements { TensorEncoding(verify::encoded_tensor) }
        syntax: custom(syntax::parse_encoding, syntax::print_encoding),
        verify: verify::encoding,
        alias: |_| Some("sparse"),
    }

    /// The part of a dimension that a slice sees. An absent number is known only at run time.
    attribute DimensionSlice = "sparse_tensor.slice" {
        parameters { offset?: NonNegative<I64>, size?: Positive<I64>, stride?: Positive<I64> }
        syntax: custom(syntax::parse_slice, syntax::print_slice),
    }
}

/// Whether the attribute is a `#sparse_tensor.encoding`.
pub fn is_sparse_tensor_encoding_attr(attribute: Attribute) -> bool {
    attribute.is::<SparseTensorEncodingAttribute>()
}

impl<'c> SparseTensorEncodingAttribute<'c> {
    /// The encoding of a sparse tensor type.
    pub fn of(ty: Type<'c>) -> Option<Self> {
        ty.cast::<RankedTensorType>()?.encoding()?.cast()
    }

    /// From a tensor's indices to the coordinates of its levels. An absent `map` is the identity.
    pub fn dimensions_to_levels(self) -> AffineMap {
        self.map().map_or_else(|| AffineMap::identity(self.levels().len()), |map| map.map().clone())
    }

    /// The size of each level of a tensor with this shape.
    pub fn level_shape(self, shape: &[i64]) -> Vec<i64> {
        let last: Vec<i64> = shape.iter().map(|size| size.wrapping_sub(1)).collect();
        let size = |level: &AffineExpr| {
            if (0..shape.len()).any(|axis| shape[axis] == DYNAMIC && level.uses_dimension(axis)) {
                return level.with_constant(AffineOperator::Modulo).map(|(_, block)| block);
            }
            level.evaluate(&last, &[])?.checked_add(1)
        };
        self.dimensions_to_levels().results().iter().map(|level| size(level).unwrap_or(DYNAMIC)).collect()
    }

    /// The type of the entries of position buffers.
    pub fn position_type(self) -> Type<'c> {
        self.overhead_type(self.position_width())
    }

    /// The type of the entries of coordinate buffers.
    pub fn coordinate_type(self) -> Type<'c> {
        self.overhead_type(self.coordinate_width())
    }

    fn overhead_type(self, width: i64) -> Type<'c> {
        if width == 0 { Type::index(self.context()) } else { Type::integer(self.context(), width as u32) }
    }

    /// The first of the levels whose coordinates lie side by side in one buffer, if any do.
    pub(crate) fn shared_buffer_start(self) -> Option<usize> {
        let levels = self.levels();
        levels.iter().position(|level| level.is_singleton()).filter(|&first| !levels[first].is_soa)?.checked_sub(1)
    }
}
