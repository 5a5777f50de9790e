//! The dialect's attributes.

use marlstone_parser::prelude::*;

use crate::syntax::{rules, shardings};

attributes! {
    /// One axis of a grid of devices.
    attribute MeshAxis = "sdy.mesh_axis" {
        parameters { axis_name as "name": Str, size: I64 }
        syntax: format("$name `` `=` `` $size"),
    }

    /// A grid of devices, which are numbered in order unless they are listed.
    attribute Mesh = "sdy.mesh" {
        parameters { axes: ArrayOf<MeshAxis>, device_ids: I64Array }
        syntax: custom(|parser, _| shardings::parse_mesh(parser), shardings::print_mesh),
    }

    /// A part of an axis: `size` steps, each over `pre_size` of the whole.
    attribute SubAxisInfo = "sdy.sub_axis_info" {
        parameters { pre_size: I64, size: I64 }
        syntax: format("`(` $pre_size `)` `` $size"),
    }

    /// Names an axis of a mesh, or a part of one.
    attribute AxisRef = "sdy.axis_ref" {
        parameters { axis_name as "name": Str, sub_axis_info?: SubAxisInfo }
        syntax: custom(|parser, _| shardings::parse_axis(parser), shardings::print_axis),
    }

    /// The axes that one dimension is cut along. If it is not closed, more may be added.
    attribute DimensionSharding = "sdy.dimension_sharding" {
        parameters { axes: ArrayOf<AxisRef>, is_closed: Bool, priority?: I64 }
        syntax: custom(|parser, _| shardings::parse_dimension(parser), shardings::print_dimension),
    }

    /// How a tensor is cut over a mesh, which is given or named.
    attribute TensorSharding = "sdy.sharding" {
        parameters {
            mesh: AnyAttribute,
            dimensions: ArrayOf<DimensionSharding>,
            replicated_axes: ArrayOf<AxisRef>,
            unreduced_axes: ArrayOf<AxisRef>,
        }
        syntax: custom(|parser, _| shardings::parse_tensor(parser), shardings::print_tensor),
    }

    /// A sharding for each operand or result.
    attribute TensorShardingPerValue = "sdy.sharding_per_value" {
        parameters { shardings: ArrayOf<TensorSharding> }
        syntax: custom(
            |parser, _| marlstone_parser::ParseLists::enclosed(parser, marlstone_parser::Delimiter::Angle, shardings::parse_list),
            shardings::print_per_value,
        ),
    }

    /// The axes along which a region sees only its own device's part.
    attribute ManualAxes = "sdy.manual_axes" {
        parameters { axes: ArrayOf<Str> }
        syntax: custom(|parser, _| shardings::parse_manual_axes(parser), shardings::print_manual_axes),
    }

    /// The factors that make up one dimension, major first.
    attribute DimMapping = "sdy.dim_mapping" {
        parameters { factors: I64Array }
        syntax: custom(|parser, _| rules::parse_dimension(parser), rules::print_dimension),
    }

    /// The factors of each dimension of a tensor.
    attribute TensorMapping = "sdy.tensor_mapping" {
        parameters { dimensions: ArrayOf<DimMapping> }
        syntax: custom(|parser, _| rules::parse_tensor(parser), rules::print_tensor),
    }

    /// Which dimensions of an operation's operands and results go together, as an einsum would say it.
    attribute OpShardingRule = "sdy.op_sharding_rule" {
        parameters {
            factor_sizes: I64Array,
            operand_mappings: ArrayOf<TensorMapping>,
            result_mappings: ArrayOf<TensorMapping>,
            reduction_factors: I64Array,
            need_replication_factors: I64Array,
            permutation_factors: I64Array,
            blocked_propagation_factors: I64Array,
            is_custom_rule: Bool,
        }
        syntax: custom(|parser, _| rules::parse_rule(parser), rules::print_rule),
    }
}
