use marlstone::ir::{self, DialectType, FloatFormat, OpaqueType};

use super::{Type, TypeId, id::Identity};
use crate::{ContextRef, dialect::Dialect, raw::MlirType, store::Wrapper};

/// The dialect and mnemonic of a type that is not builtin. One of a dialect that Marlstone lacks is opaque, and is
/// known by the start of its text.
fn qualified_name(ty: ir::Type<'_>) -> Option<(&str, &str)> {
    if let Some(known) = ty.cast::<DialectType>() {
        return known.definition().name.split_once('.');
    }
    let opaque = ty.cast::<OpaqueType>()?;
    Some((opaque.dialect(), str::from_utf8(opaque.body()).ok()?.split('<').next()?))
}

fn is_named(ty: ir::Type, name: &str) -> bool {
    qualified_name(ty) == name.split_once('.')
}

fn is_of(ty: ir::Type, dialect: &str) -> bool {
    qualified_name(ty).is_some_and(|(own, _)| own == dialect)
}

/// Whether it is a `!quant.uniform` with, or without, an axis and blocks.
fn is_uniform(ty: ir::Type, expected: [bool; 2]) -> bool {
    let Some(ty) = ty.cast::<DialectType>().filter(|_| is_named(ty, "quant.uniform")) else { return false };
    let position = |name| ty.definition().parameters.iter().position(|parameter| parameter.name == name);
    ["axis", "block_axes"].map(|name| position(name).and_then(|index| ty.parameter(index)).is_some()) == expected
}

fn is_float(ty: ir::Type, format: FloatFormat) -> bool {
    ty.float_format() == Some(format)
}

/// What every form of type offers.
pub trait TypeLike<'c> {
    /// Its [stand-in handle](crate::raw).
    fn to_raw(&self) -> MlirType;

    /// Its context.
    fn context(&self) -> ContextRef<'c> {
        ContextRef::of(self.to_raw().store)
    }

    /// What it shares with the types that differ from it only in their parameters.
    fn id(&self) -> TypeId<'c> {
        self.to_raw().with(|_, ty| Identity::of_type(ty))
    }

    /// The dialect that defines it.
    fn dialect(&self) -> Dialect<'c> {
        self.to_raw().with(|scope, ty| {
            let dialect = qualified_name(ty).filter(|_| !ty.is_opaque()).map_or("builtin", |(dialect, _)| dialect);
            Dialect::new(scope.store, dialect)
        })
    }

    /// Writes it to standard error.
    fn dump(&self) {
        eprintln!("{}", Type::wrap(self.to_raw()));
    }

    predicates! { |ty|
        is_complex "a complex number",
        is_float "a float of any format",
        is_function "a function type",
        is_index "`index`",
        is_integer "an integer of any signedness",
        is_none "`none`",
        is_opaque "of a dialect that the context lacks",
        is_ranked_tensor "a tensor of known rank",
        is_shaped "a vector, tensor or memref",
        is_tensor "a tensor, ranked or not",
        is_tuple "a tuple",
        is_vector "a vector",
        is_mem_ref "a memref of known rank" => ty.is_ranked_memref(),
        is_unranked_mem_ref "a memref of unknown rank" => ty.is::<ir::UnrankedMemRefType>(),
        is_unranked_tensor "a tensor of unknown rank" => ty.is::<ir::UnrankedTensorType>(),
        is_bf16 "`bf16`" => is_float(ty, FloatFormat::BF16),
        is_f16 "`f16`" => is_float(ty, FloatFormat::F16),
        is_f32 "`f32`" => is_float(ty, FloatFormat::F32),
        is_f64 "`f64`" => is_float(ty, FloatFormat::F64),
        is_tf32 "`tf32`" => is_float(ty, FloatFormat::TF32),
        is_float_4_e_2_m_1_fn "`f4E2M1FN`" => is_float(ty, FloatFormat::F4E2M1FN),
        is_float_6_e_2_m_3_fn "`f6E2M3FN`" => is_float(ty, FloatFormat::F6E2M3FN),
        is_float_6_e_3_m_2_fn "`f6E3M2FN`" => is_float(ty, FloatFormat::F6E3M2FN),
        is_float8e3m4 "`f8E3M4`" => is_float(ty, FloatFormat::F8E3M4),
        is_float8e4m3 "`f8E4M3`" => is_float(ty, FloatFormat::F8E4M3),
        is_float8e4m3_b_11_fnuz "`f8E4M3B11FNUZ`" => is_float(ty, FloatFormat::F8E4M3B11FNUZ),
        is_float8e4m3fn "`f8E4M3FN`" => is_float(ty, FloatFormat::F8E4M3FN),
        is_float8e4m3fnuz "`f8E4M3FNUZ`" => is_float(ty, FloatFormat::F8E4M3FNUZ),
        is_float8e5m2 "`f8E5M2`" => is_float(ty, FloatFormat::F8E5M2),
        is_float8e5m2fnuz "`f8E5M2FNUZ`" => is_float(ty, FloatFormat::F8E5M2FNUZ),
        is_float8e8m0fnu "`f8E8M0FNU`" => is_float(ty, FloatFormat::F8E8M0FNU),
        is_gpu_async_token_type "`!gpu.async.token`" => is_named(ty, "gpu.async.token"),
        is_llvm_pointer_type "an `!llvm.ptr`" => is_named(ty, "llvm.ptr"),
        is_llvm_struct_type "an `!llvm.struct`" => is_named(ty, "llvm.struct"),
        is_quantized_type "of the quant dialect" => is_of(ty, "quant"),
        is_any_quantized_type "a `!quant.any`" => is_named(ty, "quant.any"),
        is_calibrated_quantized_type "a `!quant.calibrated`" => is_named(ty, "quant.calibrated"),
        is_uniform_quantized_type "a `!quant.uniform` with one scale" => is_uniform(ty, [false, false]),
        is_uniform_quantized_per_axis_type "a `!quant.uniform` with scales along an axis" => is_uniform(ty, [true, false]),
        is_nvgpu_tensor_map_descriptor_type "an `!nvgpu.tensormap.descriptor`"
            => is_named(ty, "nvgpu.tensormap.descriptor"),
        is_pdl_type "of the pdl dialect" => is_of(ty, "pdl"),
        is_pdl_attribute_type "`!pdl.attribute`" => is_named(ty, "pdl.attribute"),
        is_pdl_operation_type "`!pdl.operation`" => is_named(ty, "pdl.operation"),
        is_pdl_range_type "a `!pdl.range`" => is_named(ty, "pdl.range"),
        is_pdl_type_type "`!pdl.type`" => is_named(ty, "pdl.type"),
        is_pdl_value_type "`!pdl.value`" => is_named(ty, "pdl.value"),
        is_transform_any_op_type "`!transform.any_op`" => is_named(ty, "transform.any_op"),
        is_transform_any_param_type "`!transform.any_param`" => is_named(ty, "transform.any_param"),
        is_transform_any_value_type "`!transform.any_value`" => is_named(ty, "transform.any_value"),
        is_transform_operation_type "a `!transform.op`" => is_named(ty, "transform.op"),
        is_transform_param_type "a `!transform.param`" => is_named(ty, "transform.param"),
    }
}
