//! The dialect's enumerations and attributes.

use marlstone_ir::Type;
use marlstone_parser::prelude::*;

use crate::{
    syntax::{attributes as syntax, convolution},
    verify::attributes as verify,
};

enumeration! {
    /// The relation that `stablehlo.compare` tests.
    pub enum ComparisonDirection: bare_attribute("stablehlo.comparison_direction") {
        Equal as "EQ", NotEqual as "NE", GreaterOrEqual as "GE", Greater as "GT", LessOrEqual as "LE", Less as "LT",
    }

    /// The order that `stablehlo.compare` goes by.
    pub enum ComparisonType: bare_attribute("stablehlo.comparison_type") {
        ByElementType as "NOTYPE", Float as "FLOAT", TotalOrder as "TOTALORDER", Signed as "SIGNED", Unsigned as "UNSIGNED",
    }

    /// How exactly an operand of a product is to be taken.
    pub enum Precision: bare_attribute("stablehlo.precision") { Default as "DEFAULT", High as "HIGH", Highest as "HIGHEST" }

    /// Which Fourier transform to compute.
    pub enum FftType: bare_attribute("stablehlo.fft_type") {
        Forward as "FFT", Inverse as "IFFT", FromReal as "RFFT", ToReal as "IRFFT",
    }

    /// How `stablehlo.triangular_solve` takes its matrix.
    pub enum Transposition: bare_attribute("stablehlo.transpose") {
        Invalid as "TRANSPOSE_INVALID", None as "NO_TRANSPOSE", Transpose as "TRANSPOSE", Adjoint as "ADJOINT",
    }

    /// What `stablehlo.rng` draws from.
    pub enum RngDistribution: bare_attribute("stablehlo.rng_distribution") { Uniform as "UNIFORM" = 1, Normal as "NORMAL" }

    /// How `stablehlo.rng_bit_generator` makes its bits.
    pub enum RngAlgorithm: bare_attribute("stablehlo.rng_algorithm") {
        Default as "DEFAULT", ThreeFry as "THREE_FRY", Philox as "PHILOX",
    }

    /// How a [`ResultAccuracyAttribute`] asks for accuracy.
    pub enum ResultAccuracyMode: attribute("stablehlo.result_accuracy_mode") {
        Default as "DEFAULT", Highest as "HIGHEST", Tolerance as "TOLERANCE",
    }

    /// The calling convention of a custom call.
    pub enum CustomCallApiVersion: integer(32) {
        Unspecified as "API_VERSION_UNSPECIFIED",
        Original as "API_VERSION_ORIGINAL",
        StatusReturning as "API_VERSION_STATUS_RETURNING",
        StatusReturningUnified as "API_VERSION_STATUS_RETURNING_UNIFIED",
        TypedFfi as "API_VERSION_TYPED_FFI",
    }
}

attributes! {
    /// A tensor's encoding: the most that each dynamic size may be.
    attribute Bounds = "stablehlo.bounds" {
        parameters { bounds: I64Array }
        implements { TensorEncoding(verify::bounds) }
        syntax: custom(syntax::parse_bounds, syntax::print_bounds),
    }

    /// Another way to write a [`BoundsAttribute`], which it is read as.
    attribute TypeExtensions = "stablehlo.type_extensions" {
        syntax: custom(syntax::parse_type_extensions, |_, _| {}),
    }

    /// The channel through which processes exchange data.
    attribute ChannelHandle = "stablehlo.channel_handle" {
        parameters { handle: I64, channel_type as "type": I64 }
        syntax: format("`<` struct(params) `>`"),
    }

    /// What each dimension of a convolution's input, kernel and output is for.
    attribute ConvDimensionNumbers = "stablehlo.conv" {
        parameters {
            input_batch_dimension: I64,
            input_feature_dimension: I64,
            input_spatial_dimensions: I64Array,
            kernel_input_feature_dimension: I64,
            kernel_output_feature_dimension: I64,
            kernel_spatial_dimensions: I64Array,
            output_batch_dimension: I64,
            output_feature_dimension: I64,
            output_spatial_dimensions: I64Array,
        }
        syntax: custom(convolution::parse_attribute, convolution::print_attribute),
    }

    /// The dimensions that a product sums over, and those that it runs along in both operands.
    attribute DotDimensionNumbers = "stablehlo.dot" {
        parameters {
            lhs_batching_dimensions: I64Array,
            rhs_batching_dimensions: I64Array,
            lhs_contracting_dimensions: I64Array,
            rhs_contracting_dimensions: I64Array,
        }
        syntax: custom(|parser, _| syntax::parse_dimension_numbers(parser, DotDimensionNumbers::definition()), syntax::print_dimension_numbers),
    }

    /// The types in which a product is to be computed.
    attribute DotAlgorithm = "stablehlo.dot_algorithm" {
        parameters {
            lhs_precision_type: AnyType,
            rhs_precision_type: AnyType,
            accumulation_type: AnyType,
            lhs_component_count: I64,
            rhs_component_count: I64,
            num_primitive_operations: I64,
            allow_imprecise_accumulation: Bool,
        }
        syntax: format("`<` struct(params) `>`"),
        verify: verify::dot_algorithm,
    }

    /// How the dimensions of a gather's operand, indices and result correspond.
    attribute GatherDimensionNumbers = "stablehlo.gather" {
        parameters {
            offset_dims: I64Array,
            collapsed_slice_dims: I64Array,
            operand_batching_dims: I64Array,
            start_indices_batching_dims: I64Array,
            start_index_map: I64Array,
            index_vector_dim: I64,
        }
        syntax: custom(|parser, _| syntax::parse_dimension_numbers(parser, GatherDimensionNumbers::definition()), syntax::print_dimension_numbers),
    }

    /// How the dimensions of a scatter's inputs, indices and updates correspond.
    attribute ScatterDimensionNumbers = "stablehlo.scatter" {
        parameters {
            update_window_dims: I64Array,
            inserted_window_dims: I64Array,
            input_batching_dims: I64Array,
            scatter_indices_batching_dims: I64Array,
            scatter_dims_to_operand_dims: I64Array,
            index_vector_dim: I64,
        }
        syntax: custom(|parser, _| syntax::parse_dimension_numbers(parser, ScatterDimensionNumbers::definition()), syntax::print_dimension_numbers),
    }

    /// Says that a custom call's result is in the memory of an operand.
    attribute OutputOperandAlias = "stablehlo.output_operand_alias" {
        parameters { output_tuple_indices: I64Array, operand_index: I64, operand_tuple_indices: I64Array }
        syntax: format("`<` struct(params) `>`"),
    }

    /// The accuracy that a transcendental function is asked for.
    attribute ResultAccuracy = "stablehlo.result_accuracy" {
        parameters { atol: F64 = 0.0, rtol: F64 = 0.0, ulps: I64 = 0, mode: Qualified<ResultAccuracyMode> }
        syntax: format("`<` struct(params) `>`"),
    }

    /// One axis of a grid of devices.
    attribute MeshAxis = "stablehlo.mesh_axis" {
        parameters { axis_name as "name": Str, size: I64 }
        syntax: format("`<` struct(params) `>`"),
    }

    /// A grid of devices.
    attribute Mesh = "stablehlo.mesh" {
        parameters { axes: ArrayOf<MeshAxis>, device_ids?: DenseElements }
        syntax: custom(syntax::parse_mesh, syntax::print_mesh),
    }

    /// A part of an axis: `size` steps, each over `pre_size` of the whole.
    attribute SubAxisInfo = "stablehlo.sub_axis_info" {
        parameters { pre_size: I64, size: I64 }
        syntax: format("`(` $pre_size `)` `` $size"),
    }

    /// Names an axis of a mesh, or a part of one.
    attribute AxisRef = "stablehlo.axis_ref" {
        parameters { axis_name as "name": Str, sub_axis_info?: SubAxisInfo }
        syntax: format("`<` struct(params) `>`"),
    }

    /// The groups of devices that differ only along some axes of a mesh, which is given or named.
    attribute ReplicaGroupMeshAxes = "stablehlo.replica_group_mesh_axes" {
        parameters { mesh: AnyAttribute, axes: Array }
        syntax: format("`<` struct(params) `>`"),
    }
}

kind! {
    /// Dense `i64`s.
    pub I64Elements: DenseElements = "a `dense<..>` of `i64`", |it| it.element_type() == Type::i64(it.context());
    /// The order of a tensor's dimensions in memory, innermost first.
    pub Layout: DenseElements = "a one-dimensional `dense<..>` of `index`",
        |it| it.element_type().is_index() && it.ty().rank() == Some(1);
    /// The devices that communicate, as a row for each group or as axes of a mesh.
    pub ReplicaGroups: AnyAttribute = "a `dense<..>` of `i64` or a `#stablehlo.replica_group_mesh_axes`",
        |it| it.is::<ReplicaGroupMeshAxesAttribute>() || (<I64Elements as marlstone_ir::definition::AttributeKind>::RULE.accepts)(it);
    /// What a custom call is told besides its operands.
    pub BackendConfig: AnyAttribute = "a string or a dictionary",
        |it| it.is::<marlstone_ir::StringAttribute>() || it.is::<marlstone_ir::DictionaryAttribute>();
}
