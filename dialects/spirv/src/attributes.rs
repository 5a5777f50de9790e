//! The attributes that describe a target, an interface or a linkage.

use marlstone_gpu::CompilationTarget;
use marlstone_ir::definition::{AttributeKind, AttributeRule};
use marlstone_ir::{ArrayAttribute, Attribute, Context};
use marlstone_parser::prelude::*;

use crate::{enumerations::*, syntax};

/// The discardable attribute that holds a [`TargetEnvironmentAttribute`] for everything inside an operation.
pub const TARGET_ENVIRONMENT: &str = "spirv.target_env";
/// The discardable attribute that holds a function's [`EntryPointAbiAttribute`].
pub const ENTRY_POINT_ABI: &str = "spirv.entry_point_abi";
/// The attribute that holds an argument's [`InterfaceVariableAbiAttribute`].
pub const INTERFACE_VARIABLE_ABI: &str = "spirv.interface_var_abi";
/// The attribute that holds an argument's [`Decoration`].
pub const DECORATION: &str = "spirv.decoration";

attributes! {
    /// A version with capabilities and extensions: what a module needs, or what a device has.
    attribute Requirements = "spirv.vce" {
        parameters {
            version: Bare<Version>,
            capabilities: ArrayOf<Bare<Capability>>,
            extensions: ArrayOf<Bare<Extension>>,
        }
        syntax: custom(syntax::parse_requirements, syntax::print_requirements),
    }

    /// The device to compile for.
    attribute TargetEnvironment = "spirv.target_env" {
        parameters {
            requirements: Requirements,
            client_api: Bare<ClientAPI>,
            vendor: Bare<Vendor>,
            device_type: Bare<DeviceType>,
            device_id?: U32,
            limits: ResourceLimits,
        }
        implements { CompilationTarget }
        syntax: custom(syntax::parse_target, syntax::print_target),
    }

    /// How much a device can do at once. The defaults are the least that Vulkan guarantees.
    attribute ResourceLimits = "spirv.resource_limits" {
        parameters {
            max_compute_shared_memory_size: I32 = 16384,
            max_compute_workgroup_invocations: I32 = 128,
            max_compute_workgroup_size: WorkgroupLimit = None,
            subgroup_size: I32 = 32,
            min_subgroup_size?: I32,
            max_subgroup_size?: I32,
            cooperative_matrix_properties_khr?: Array,
            cooperative_matrix_properties_nv?: Array,
        }
        syntax: format("`<` struct(params) `>`"),
    }

    /// One product of cooperative matrices that a device can compute.
    attribute CooperativeMatrixProperties = "spirv.coop_matrix_props_khr" {
        parameters {
            m_size: U32,
            n_size: U32,
            k_size: U32,
            a_type: AnyType,
            b_type: AnyType,
            c_type: AnyType,
            result_type: AnyType,
            acc_sat: Bool,
            scope: Scope,
        }
        syntax: format("`<` struct(params) `>`"),
    }

    /// One product of matrices that a device can compute through NVIDIA's extension.
    attribute CooperativeMatrixPropertiesNv = "spirv.coop_matrix_props_nv" {
        parameters {
            m_size: I32,
            n_size: I32,
            k_size: I32,
            a_type: AnyType,
            b_type: AnyType,
            c_type: AnyType,
            result_type: AnyType,
            scope: Scope,
        }
        syntax: format("`<` struct(params) `>`"),
    }

    /// The sizes with which a function is launched once it becomes an entry point.
    attribute EntryPointAbi = "spirv.entry_point_abi" {
        parameters { workgroup_size?: I32Array, subgroup_size?: I32, target_width?: I32 }
        syntax: format("`<` struct(params) `>`"),
    }

    /// Where the host binds the variable that an argument becomes. Only a scalar names a storage class.
    attribute InterfaceVariableAbi = "spirv.interface_var_abi" {
        parameters { descriptor_set: U32, binding: U32, storage_class?: Bare<StorageClass> }
        syntax: format("`<` `(` $descriptor_set `,` $binding `)` (`,` $storage_class^)? `>`"),
    }

    /// The name under which a function or variable is linked.
    attribute LinkageAttributes = "spirv.linkage_attributes" {
        parameters { linkage_name: Str, linkage_type: LinkageType }
        syntax: format("`<` struct(params) `>`"),
    }

    /// How loads through a pointer use one level of cache.
    attribute CacheControlLoad = "spirv.cache_control_load_intel" {
        parameters { cache_level: U32, load_cache_control: Bare<LoadCacheControl> }
        syntax: format("`<` struct(params) `>`"),
    }

    /// How stores through a pointer use one level of cache.
    attribute CacheControlStore = "spirv.cache_control_store_intel" {
        parameters { cache_level: U32, store_cache_control: Bare<StoreCacheControl> }
        syntax: format("`<` struct(params) `>`"),
    }
}

/// The largest size of a workgroup along each axis, as an array of any integers. `None` is 128 by 128 by 64.
pub enum WorkgroupLimit {}

impl AttributeKind for WorkgroupLimit {
    type Value<'c> = Option<ArrayAttribute<'c>>;

    const RULE: AttributeRule = Array::RULE;

    fn decode<'c>(attribute: Attribute<'c>) -> Option<Self::Value<'c>> {
        Array::decode(attribute).map(Some)
    }

    fn encode<'c>(context: &'c Context, sizes: Self::Value<'c>) -> Attribute<'c> {
        sizes.map_or_else(|| ArrayOf::<I32>::encode(context, vec![128, 128, 64]), Into::into)
    }
}
