//! The dialect's attributes.

use marlstone_gpu::CompilationTarget;
use marlstone_parser::prelude::*;

use crate::verify;

enumeration! {
    /// Who can see a piece of memory.
    pub enum AddrSpace: attribute("xevm.addr_space") {
        Private as "private", Global as "global", Constant as "constant", Shared as "shared", Generic as "generic",
    }

    /// The work items for which a fence holds.
    pub enum MemScope: attribute("xevm.mem_scope") {
        Lane as "lane", Subgroup as "subgroup", Workgroup as "workgroup", Cluster as "cluster", Device as "device",
        System as "system",
    }

    /// What each level of cache does on a load: uncached (`uc`), cached (`c`) or streaming (`s`).
    pub enum LoadCacheControl: attribute("xevm.load_cache_control") {
        UcUcUc as "L1uc_L2uc_L3uc" = 1, UcUcC as "L1uc_L2uc_L3c", UcCUc as "L1uc_L2c_L3uc", UcCC as "L1uc_L2c_L3c",
        CUcUc as "L1c_L2uc_L3uc", CUcC as "L1c_L2uc_L3c", CCUc as "L1c_L2c_L3uc", Cached as "L1c_L2c_L3c",
        SUcUc as "L1s_L2uc_L3uc", SUcC as "L1s_L2uc_L3c", SCUc as "L1s_L2c_L3uc", Streaming as "L1s_L2c_L3c",
        InvalidateAfterRead as "ir",
    }

    /// What each level of cache does on a store: uncached (`uc`), write-through (`wt`), write-back (`wb`) or
    /// streaming (`s`).
    pub enum StoreCacheControl: attribute("xevm.store_cache_control") {
        UcUcUc as "L1uc_L2uc_L3uc" = 1, UcUcWb as "L1uc_L2uc_L3wb", UcWbUc as "L1uc_L2wb_L3uc",
        UcWbWb as "L1uc_L2wb_L3wb", WtUcUc as "L1wt_L2uc_L3uc", WtUcWb as "L1wt_L2uc_L3wb", WtWbUc as "L1wt_L2wb_L3uc",
        WtWbWb as "L1wt_L2wb_L3wb", SUcUc as "L1s_L2uc_L3uc", SUcWb as "L1s_L2uc_L3wb", SWbUc as "L1s_L2wb_L3uc",
        SWbWb as "L1s_L2wb_L3wb", WbUcUc as "L1wb_L2uc_L3uc", WbWbUc as "L1wb_L2wb_L3uc", WbUcWb as "L1wb_L2uc_L3wb",
    }

    /// How a matrix product reads the bits of an element.
    pub enum ElementKind: integer(32) {
        Bf16 as "bf16" = 8, F16 as "f16", S8 as "s8", U8 as "u8", S4 as "s4", U4 as "u4", Tf32 as "tf32", F32 as "f32",
        S32 as "s32",
    }
}

attributes! {
    /// The sizes in a product of an `m` by `k` matrix and a `k` by `n` one.
    attribute MmaShape = "xevm.mma_shape" {
        parameters { m: I32, n: I32, k: I32 }
        syntax: format("`<` struct(params) `>`"),
    }

    /// The elements of the matrices in `d = a * b + c`.
    attribute MmaTypes = "xevm.mma_types" {
        parameters { d: ElementKind, a: ElementKind, b: ElementKind, c?: ElementKind }
        syntax: format("`<` struct(params) `>`"),
    }

    /// An Intel GPU to compile a `gpu.module` for.
    attribute Target = "xevm.target" {
        parameters {
            level as "O": I32 = 2,
            triple: Str = "spirv64-unknown-unknown",
            chip: Str = "bmg",
            flags?: Dictionary,
            link_files as "linkFiles"?: Array,
        }
        implements { CompilationTarget }
        syntax: format("(`<` struct($O, $triple, $chip, $flags, $linkFiles)^ `>`)?"),
        verify: verify::target,
    }
}
