//! Matrix products on CDNA, `A * B + C`. A name gives the result's element, the sizes MxNxK and the factors' elements.

use marlstone_llvm::constraints::*;
use marlstone_parser::prelude::*;

operations! {
    group rocdl_mfma_operations;

    family {
        operands { args*: TYPE }
        results { res: TYPE }
        syntax: format("$args attr-dict `:` functional-type($args, $res)"),
    } for {
        /// 32x1 `f32` times 1x32 `f32`, added to `f32`.
        op MfmaF3232x32x1f32 = "rocdl.mfma.f32.32x32x1f32";
        /// 16x1 `f32` times 1x16 `f32`, added to `f32`.
        op MfmaF3216x16x1f32 = "rocdl.mfma.f32.16x16x1f32";
        /// 4x1 `f32` times 1x4 `f32`, added to `f32`.
        op MfmaF324x4x1f32 = "rocdl.mfma.f32.4x4x1f32";
        /// 32x2 `f32` times 2x32 `f32`, added to `f32`.
        op MfmaF3232x32x2f32 = "rocdl.mfma.f32.32x32x2f32";
        /// 16x4 `f32` times 4x16 `f32`, added to `f32`.
        op MfmaF3216x16x4f32 = "rocdl.mfma.f32.16x16x4f32";
        /// 32x4 `f16` times 4x32 `f16`, added to `f32`.
        op MfmaF3232x32x4f16 = "rocdl.mfma.f32.32x32x4f16";
        /// 16x4 `f16` times 4x16 `f16`, added to `f32`.
        op MfmaF3216x16x4f16 = "rocdl.mfma.f32.16x16x4f16";
        /// 4x4 `f16` times 4x4 `f16`, added to `f32`.
        op MfmaF324x4x4f16 = "rocdl.mfma.f32.4x4x4f16";
        /// 32x8 `f16` times 8x32 `f16`, added to `f32`.
        op MfmaF3232x32x8f16 = "rocdl.mfma.f32.32x32x8f16";
        /// 16x16 `f16` times 16x16 `f16`, added to `f32`.
        op MfmaF3216x16x16f16 = "rocdl.mfma.f32.16x16x16f16";
        /// 32x4 `i8` times 4x32 `i8`, added to `i32`.
        op MfmaI3232x32x4i8 = "rocdl.mfma.i32.32x32x4i8";
        /// 16x4 `i8` times 4x16 `i8`, added to `i32`.
        op MfmaI3216x16x4i8 = "rocdl.mfma.i32.16x16x4i8";
        /// 4x4 `i8` times 4x4 `i8`, added to `i32`.
        op MfmaI324x4x4i8 = "rocdl.mfma.i32.4x4x4i8";
        /// 32x8 `i8` times 8x32 `i8`, added to `i32`.
        op MfmaI3232x32x8i8 = "rocdl.mfma.i32.32x32x8i8";
        /// 16x16 `i8` times 16x16 `i8`, added to `i32`.
        op MfmaI3216x16x16i8 = "rocdl.mfma.i32.16x16x16i8";
        /// 32x2 `bf16` times 2x32 `bf16`, added to `f32`.
        op MfmaF3232x32x2bf16 = "rocdl.mfma.f32.32x32x2bf16";
        /// 16x2 `bf16` times 2x16 `bf16`, added to `f32`.
        op MfmaF3216x16x2bf16 = "rocdl.mfma.f32.16x16x2bf16";
        /// 4x2 `bf16` times 2x4 `bf16`, added to `f32`.
        op MfmaF324x4x2bf16 = "rocdl.mfma.f32.4x4x2bf16";
        /// 32x4 `bf16` times 4x32 `bf16`, added to `f32`.
        op MfmaF3232x32x4bf16 = "rocdl.mfma.f32.32x32x4bf16";
        /// 16x8 `bf16` times 8x16 `bf16`, added to `f32`.
        op MfmaF3216x16x8bf16 = "rocdl.mfma.f32.16x16x8bf16";
        /// 32x4 `bf16` times 4x32 `bf16`, added to `f32`, with four elements in each lane.
        op MfmaF3232x32x4bf161k = "rocdl.mfma.f32.32x32x4bf16.1k";
        /// 16x4 `bf16` times 4x16 `bf16`, added to `f32`, with four elements in each lane.
        op MfmaF3216x16x4bf161k = "rocdl.mfma.f32.16x16x4bf16.1k";
        /// 4x4 `bf16` times 4x4 `bf16`, added to `f32`, with four elements in each lane.
        op MfmaF324x4x4bf161k = "rocdl.mfma.f32.4x4x4bf16.1k";
        /// 32x8 `bf16` times 8x32 `bf16`, added to `f32`, with four elements in each lane.
        op MfmaF3232x32x8bf161k = "rocdl.mfma.f32.32x32x8bf16.1k";
        /// 16x16 `bf16` times 16x16 `bf16`, added to `f32`, with four elements in each lane.
        op MfmaF3216x16x16bf161k = "rocdl.mfma.f32.16x16x16bf16.1k";
        /// 16x4 `f64` times 4x16 `f64`, added to `f64`.
        op MfmaF6416x16x4f64 = "rocdl.mfma.f64.16x16x4f64";
        /// 4x4 `f64` times 4x4 `f64`, added to `f64`.
        op MfmaF644x4x4f64 = "rocdl.mfma.f64.4x4x4f64";
        /// 16x32 `i8` times 32x16 `i8`, added to `i32`.
        op MfmaI3216x16x32I8 = "rocdl.mfma.i32.16x16x32.i8";
        /// 32x16 `i8` times 16x32 `i8`, added to `i32`.
        op MfmaI3232x32x16I8 = "rocdl.mfma.i32.32x32x16.i8";
        /// 16x8 `xf32` times 8x16 `xf32`, added to `f32`.
        op MfmaF3216x16x8Xf32 = "rocdl.mfma.f32.16x16x8.xf32";
        /// 32x4 `xf32` times 4x32 `xf32`, added to `f32`.
        op MfmaF3232x32x4Xf32 = "rocdl.mfma.f32.32x32x4.xf32";
        /// 16x32 `bf8` times 32x16 `bf8`, added to `f32`.
        op MfmaF3216x16x32Bf8Bf8 = "rocdl.mfma.f32.16x16x32.bf8.bf8";
        /// 16x32 `bf8` times 32x16 `fp8`, added to `f32`.
        op MfmaF3216x16x32Bf8Fp8 = "rocdl.mfma.f32.16x16x32.bf8.fp8";
        /// 16x32 `fp8` times 32x16 `bf8`, added to `f32`.
        op MfmaF3216x16x32Fp8Bf8 = "rocdl.mfma.f32.16x16x32.fp8.bf8";
        /// 16x32 `fp8` times 32x16 `fp8`, added to `f32`.
        op MfmaF3216x16x32Fp8Fp8 = "rocdl.mfma.f32.16x16x32.fp8.fp8";
        /// 32x16 `bf8` times 16x32 `bf8`, added to `f32`.
        op MfmaF3232x32x16Bf8Bf8 = "rocdl.mfma.f32.32x32x16.bf8.bf8";
        /// 32x16 `bf8` times 16x32 `fp8`, added to `f32`.
        op MfmaF3232x32x16Bf8Fp8 = "rocdl.mfma.f32.32x32x16.bf8.fp8";
        /// 32x16 `fp8` times 16x32 `bf8`, added to `f32`.
        op MfmaF3232x32x16Fp8Bf8 = "rocdl.mfma.f32.32x32x16.fp8.bf8";
        /// 32x16 `fp8` times 16x32 `fp8`, added to `f32`.
        op MfmaF3232x32x16Fp8Fp8 = "rocdl.mfma.f32.32x32x16.fp8.fp8";
        /// 16x32 `bf16` times 32x16 `bf16`, added to `f32`.
        op MfmaF3216x16x32Bf16 = "rocdl.mfma.f32.16x16x32.bf16";
        /// 16x64 `i8` times 64x16 `i8`, added to `i32`.
        op MfmaI3216x16x64I8 = "rocdl.mfma.i32.16x16x64.i8";
        /// 16x32 `f16` times 32x16 `f16`, added to `f32`.
        op MfmaF3216x16x32F16 = "rocdl.mfma.f32.16x16x32.f16";
        /// 32x16 `bf16` times 16x32 `bf16`, added to `f32`.
        op MfmaF3232x32x16Bf16 = "rocdl.mfma.f32.32x32x16.bf16";
        /// 32x32 `i8` times 32x32 `i8`, added to `i32`.
        op MfmaI3232x32x32I8 = "rocdl.mfma.i32.32x32x32.i8";
        /// 32x16 `f16` times 16x32 `f16`, added to `f32`.
        op MfmaF3232x32x16F16 = "rocdl.mfma.f32.32x32x16.f16";
        /// Scaled 16x128 4-, 6- or 8-bit float times 128x16 4-, 6- or 8-bit float, added to `f32`.
        op MfmaScaleF3216x16x128F8f6f4 = "rocdl.mfma.scale.f32.16x16x128.f8f6f4";
        /// Scaled 32x64 4-, 6- or 8-bit float times 64x32 4-, 6- or 8-bit float, added to `f32`.
        op MfmaScaleF3232x32x64F8f6f4 = "rocdl.mfma.scale.f32.32x32x64.f8f6f4";
        /// Sparse 16x32 `f16` times 32x16 `f16`, added to `f32`.
        op SmfmacF3216x16x32F16 = "rocdl.smfmac.f32.16x16x32.f16";
        /// Sparse 32x16 `f16` times 16x32 `f16`, added to `f32`.
        op SmfmacF3232x32x16F16 = "rocdl.smfmac.f32.32x32x16.f16";
        /// Sparse 16x32 `bf16` times 32x16 `bf16`, added to `f32`.
        op SmfmacF3216x16x32Bf16 = "rocdl.smfmac.f32.16x16x32.bf16";
        /// Sparse 32x16 `bf16` times 16x32 `bf16`, added to `f32`.
        op SmfmacF3232x32x16Bf16 = "rocdl.smfmac.f32.32x32x16.bf16";
        /// Sparse 16x64 `i8` times 64x16 `i8`, added to `i32`.
        op SmfmacI3216x16x64I8 = "rocdl.smfmac.i32.16x16x64.i8";
        /// Sparse 32x32 `i8` times 32x32 `i8`, added to `i32`.
        op SmfmacI3232x32x32I8 = "rocdl.smfmac.i32.32x32x32.i8";
        /// Sparse 16x64 `bf8` times 64x16 `bf8`, added to `f32`.
        op SmfmacF3216x16x64Bf8Bf8 = "rocdl.smfmac.f32.16x16x64.bf8.bf8";
        /// Sparse 16x64 `bf8` times 64x16 `fp8`, added to `f32`.
        op SmfmacF3216x16x64Bf8Fp8 = "rocdl.smfmac.f32.16x16x64.bf8.fp8";
        /// Sparse 16x64 `fp8` times 64x16 `bf8`, added to `f32`.
        op SmfmacF3216x16x64Fp8Bf8 = "rocdl.smfmac.f32.16x16x64.fp8.bf8";
        /// Sparse 16x64 `fp8` times 64x16 `fp8`, added to `f32`.
        op SmfmacF3216x16x64Fp8Fp8 = "rocdl.smfmac.f32.16x16x64.fp8.fp8";
        /// Sparse 32x32 `bf8` times 32x32 `bf8`, added to `f32`.
        op SmfmacF3232x32x32Bf8Bf8 = "rocdl.smfmac.f32.32x32x32.bf8.bf8";
        /// Sparse 32x32 `bf8` times 32x32 `fp8`, added to `f32`.
        op SmfmacF3232x32x32Bf8Fp8 = "rocdl.smfmac.f32.32x32x32.bf8.fp8";
        /// Sparse 32x32 `fp8` times 32x32 `bf8`, added to `f32`.
        op SmfmacF3232x32x32Fp8Bf8 = "rocdl.smfmac.f32.32x32x32.fp8.bf8";
        /// Sparse 32x32 `fp8` times 32x32 `fp8`, added to `f32`.
        op SmfmacF3232x32x32Fp8Fp8 = "rocdl.smfmac.f32.32x32x32.fp8.fp8";
        /// Sparse 16x64 `bf16` times 64x16 `bf16`, added to `f32`.
        op SmfmacF3216x16x64Bf16 = "rocdl.smfmac.f32.16x16x64.bf16";
        /// Sparse 16x64 `f16` times 64x16 `f16`, added to `f32`.
        op SmfmacF3216x16x64F16 = "rocdl.smfmac.f32.16x16x64.f16";
        /// Sparse 16x128 `i8` times 128x16 `i8`, added to `i32`.
        op SmfmacI3216x16x128I8 = "rocdl.smfmac.i32.16x16x128.i8";
        /// Sparse 16x128 `bf8` times 128x16 `bf8`, added to `f32`.
        op SmfmacF3216x16x128Bf8Bf8 = "rocdl.smfmac.f32.16x16x128.bf8.bf8";
        /// Sparse 16x128 `bf8` times 128x16 `fp8`, added to `f32`.
        op SmfmacF3216x16x128Bf8Fp8 = "rocdl.smfmac.f32.16x16x128.bf8.fp8";
        /// Sparse 16x128 `fp8` times 128x16 `bf8`, added to `f32`.
        op SmfmacF3216x16x128Fp8Bf8 = "rocdl.smfmac.f32.16x16x128.fp8.bf8";
        /// Sparse 16x128 `fp8` times 128x16 `fp8`, added to `f32`.
        op SmfmacF3216x16x128Fp8Fp8 = "rocdl.smfmac.f32.16x16x128.fp8.fp8";
        /// Sparse 32x32 `bf16` times 32x32 `bf16`, added to `f32`.
        op SmfmacF3232x32x32Bf16 = "rocdl.smfmac.f32.32x32x32.bf16";
        /// Sparse 32x32 `f16` times 32x32 `f16`, added to `f32`.
        op SmfmacF3232x32x32F16 = "rocdl.smfmac.f32.32x32x32.f16";
        /// Sparse 32x64 `i8` times 64x32 `i8`, added to `i32`.
        op SmfmacI3232x32x64I8 = "rocdl.smfmac.i32.32x32x64.i8";
        /// Sparse 32x64 `bf8` times 64x32 `bf8`, added to `f32`.
        op SmfmacF3232x32x64Bf8Bf8 = "rocdl.smfmac.f32.32x32x64.bf8.bf8";
        /// Sparse 32x64 `bf8` times 64x32 `fp8`, added to `f32`.
        op SmfmacF3232x32x64Bf8Fp8 = "rocdl.smfmac.f32.32x32x64.bf8.fp8";
        /// Sparse 32x64 `fp8` times 64x32 `bf8`, added to `f32`.
        op SmfmacF3232x32x64Fp8Bf8 = "rocdl.smfmac.f32.32x32x64.fp8.bf8";
        /// Sparse 32x64 `fp8` times 64x32 `fp8`, added to `f32`.
        op SmfmacF3232x32x64Fp8Fp8 = "rocdl.smfmac.f32.32x32x64.fp8.fp8";
    }
}
