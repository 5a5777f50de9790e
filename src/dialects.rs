//! The dialects. Each is behind the cargo feature of its name.

#[doc(inline)]
pub use marlstone_support as support;

use crate::ir::Dialect;
pub use crate::ir::builtin;

macro_rules! dialects {
    ($($feature:literal => $package:ident as $name:ident,)*) => {
        $(
            #[cfg(feature = $feature)]
            #[doc(inline)]
            pub use $package as $name;
        )*

        /// Every dialect that the features select.
        pub static ALL: &[&Dialect] = &[&builtin::DIALECT, $(#[cfg(feature = $feature)] &$name::DIALECT,)*];
    };
}

dialects! {
    "acc" => marlstone_acc as acc,
    "affine" => marlstone_affine as affine,
    "amdgpu" => marlstone_amdgpu as amdgpu,
    "amx" => marlstone_amx as amx,
    "arith" => marlstone_arith as arith,
    "arm_neon" => marlstone_arm_neon as arm_neon,
    "arm_sme" => marlstone_arm_sme as arm_sme,
    "arm_sve" => marlstone_arm_sve as arm_sve,
    "async" => marlstone_async as r#async,
    "bufferization" => marlstone_bufferization as bufferization,
    "cf" => marlstone_cf as cf,
    "chlo" => marlstone_chlo as chlo,
    "complex" => marlstone_complex as complex,
    "dlti" => marlstone_dlti as dlti,
    "emitc" => marlstone_emitc as emitc,
    "func" => marlstone_func as func,
    "gpu" => marlstone_gpu as gpu,
    "index" => marlstone_index as index,
    "irdl" => marlstone_irdl as irdl,
    "linalg" => marlstone_linalg as linalg,
    "llvm" => marlstone_llvm as llvm,
    "math" => marlstone_math as math,
    "memref" => marlstone_memref as memref,
    "ml_program" => marlstone_ml_program as ml_program,
    "mpi" => marlstone_mpi as mpi,
    "nvgpu" => marlstone_nvgpu as nvgpu,
    "nvvm" => marlstone_nvvm as nvvm,
    "omp" => marlstone_omp as omp,
    "pdl" => marlstone_pdl as pdl,
    "pdl_interp" => marlstone_pdl_interp as pdl_interp,
    "ptr" => marlstone_ptr as ptr,
    "quant" => marlstone_quant as quant,
    "rocdl" => marlstone_rocdl as rocdl,
    "scf" => marlstone_scf as scf,
    "sdy" => marlstone_sdy as sdy,
    "shape" => marlstone_shape as shape,
    "shard" => marlstone_shard as shard,
    "smt" => marlstone_smt as smt,
    "sparse_tensor" => marlstone_sparse_tensor as sparse_tensor,
    "spirv" => marlstone_spirv as spirv,
    "stablehlo" => marlstone_stablehlo as stablehlo,
    "tensor" => marlstone_tensor as tensor,
    "tm_tensor" => marlstone_tm_tensor as tm_tensor,
    "tosa" => marlstone_tosa as tosa,
    "transform" => marlstone_transform as transform,
    "ub" => marlstone_ub as ub,
    "vcix" => marlstone_vcix as vcix,
    "vector" => marlstone_vector as vector,
    "wasmssa" => marlstone_wasmssa as wasmssa,
    "x86vector" => marlstone_x86vector as x86vector,
    "xegpu" => marlstone_xegpu as xegpu,
    "xevm" => marlstone_xevm as xevm,
}
