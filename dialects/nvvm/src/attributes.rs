//! The attributes that pick a variant of an instruction.

use marlstone_parser::prelude::*;

attributes! {
    /// The sizes of a product of an `m` by `k` matrix and a `k` by `n` one.
    attribute MmaShape = "nvvm.shape" {
        parameters { m: I32, n: I32, k: I32 }
        syntax: format("`<` struct(params) `>`"),
    }

    /// The rows and columns of each matrix that `ldmatrix` or `stmatrix` moves.
    attribute MatrixShape = "nvvm.ld_st_matrix_shape" {
        parameters { m: I32, n: I32 }
        syntax: format("`<` struct(params) `>`"),
    }
}

enumeration! {
    /// How a barrier combines a condition over the threads.
    pub enum BarrierReduction: attribute("nvvm.reduction") { Popc as "popc", And as "and", Or as "or" }

    /// What stands for multiplication in a product of single bits.
    pub enum BitProduct: attribute("nvvm.mma_b1op") { None as "none", XorPopc as "xor_popc", AndPopc as "and_popc" }

    /// The format of the scales of a product.
    pub enum BlockScaleFormat: attribute("nvvm.block_scale_format") { Ue8m0 as "ue8m0", Ue4m3 as "ue4m3" }

    /// Which formats the factors of a scaled product may have.
    pub enum BlockScaleKind: attribute("nvvm.block_scale_kind") {
        Mxf8f6f4 as "mxf8f6f4", Mxf4 as "mxf4", Mxf4nvf4 as "mxf4nvf4",
    }

    /// The cache that a prefetch fills.
    pub enum CacheLevel: bare_attribute("nvvm.prefetch_cache_level") { L1 as "L1", L2 as "L2" }

    /// In which caches a load leaves its data.
    pub enum CacheModifier: bare_attribute("nvvm.load_cache_modifier") {
        Ca as "ca", Cg as "cg", Cs as "cs", Lu as "lu", Cv as "cv",
    }

    /// What to read from the answer to a cancellation.
    pub enum CancelQuery: bare_attribute("nvvm.cluster_launch_control_query_type") {
        IsCanceled as "is_canceled", GetFirstCtaIdX as "get_first_cta_id_x", GetFirstCtaIdY as "get_first_cta_id_y",
        GetFirstCtaIdZ as "get_first_cta_id_z",
    }

    /// Whether one block does the work, or a pair.
    pub enum CtaGroup: attribute("nvvm.cta_group") { Cta1 as "cta_1", Cta2 as "cta_2" }

    /// How the integers of a dot product are extended.
    pub enum DotSignedness: attribute("nvvm.dot_accumulate_type") { Unsigned as "unsigned", Signed as "signed" }

    /// How soon a cache line may be replaced.
    pub enum EvictionPriority: bare_attribute("nvvm.cache_eviction_priority") {
        EvictNormal as "evict_normal", EvictFirst as "evict_first", EvictLast as "evict_last",
        EvictUnchanged as "evict_unchanged", NoAllocate as "no_allocate",
    }

    /// Which matrix of `A * B + C` is meant.
    pub enum Fragment: attribute("nvvm.mma_frag") { A as "a", B as "b", C as "c" }

    /// Which side of a dependency between grids a thread acts on.
    pub enum GridDependency: bare_attribute("nvvm.grid_dep_action") {
        Wait as "wait", LaunchDependents as "launch_dependents",
    }

    /// Whether an integer accumulator wraps or saturates.
    pub enum IntegerOverflow: attribute("nvvm.mma_int_overflow") { Wrapped as "wrapped", Satfinite as "satfinite" }

    /// Whether to find the lanes that agree with this one, or to ask if all agree.
    pub enum MatchKind: bare_attribute("nvvm.match_sync_kind") { Any as "any", All as "all" }

    /// The elements of a small matrix, and how narrow ones are padded in memory.
    pub enum MatrixElement: attribute("nvvm.ld_st_matrix_elt_type") {
        B16 as "b16", B8 as "b8", B8x16B6x16P32 as "b8x16.b6x16_p32", B8x16B4x16P64 as "b8x16.b4x16_p64",
    }

    /// How an access or fence is ordered with others.
    pub enum MemoryOrder: attribute("nvvm.mem_order") {
        Weak as "weak", Relaxed as "relaxed", Acquire as "acquire", Release as "release", AcqRel as "acq_rel",
        Sc as "sc", Mmio as "mmio", Volatile as "volatile",
    }

    /// Which threads an ordering holds for.
    pub enum MemoryScope: attribute("nvvm.mem_scope") { Cta as "cta", Cluster as "cluster", Gpu as "gpu", Sys as "sys" }

    /// A sort of memory. Its value is the number of its address space in LLVM.
    pub enum MemorySpace: attribute("nvvm.memory_space") {
        Generic as "generic", Global as "global", Shared as "shared" = 3, Constant as "constant", Local as "local",
        Tensor as "tensor", SharedCluster as "shared_cluster",
    }

    /// Marks a sparse product whose factors may mix floats of 8, 6 and 4 bits.
    pub enum MmaKind: attribute("nvvm.mma_kind") { F8f6f4 as "f8f6f4" }

    /// Whether a matrix is stored by rows or by columns.
    pub enum MmaLayout: attribute("nvvm.mma_layout") { Row as "row", Col as "col" }

    /// The element of a matrix in a warp's product.
    pub enum MmaType: attribute("nvvm.mma_type") {
        F16 as "f16", F32 as "f32", Tf32 as "tf32", U8 as "u8", S8 as "s8", S32 as "s32", B1 as "b1", U4 as "u4",
        S4 as "s4", Bf16 as "bf16", F64 as "f64", E4m3 as "e4m3", E5m2 as "e5m2", E3m2 as "e3m2", E2m3 as "e2m3",
        E2m1 as "e2m1",
    }

    /// How a selector picks bytes.
    pub enum PermuteMode: attribute("nvvm.permute_mode") {
        Default as "default", F4e as "f4e", B4e as "b4e", Rc8 as "rc8", Ecl as "ecl", Ecr as "ecr", Rc16 as "rc16",
    }

    /// A path to memory, whose accesses only a fence orders with those of another.
    pub enum Proxy: attribute("nvvm.proxy_kind") {
        Alias as "alias", Async as "async", AsyncGlobal as "async.global", AsyncShared as "async.shared",
        Tensormap as "tensormap", Generic as "generic",
    }

    /// How a warp combines its values.
    pub enum Reduction: bare_attribute("nvvm.redux_kind") {
        Add as "add" = 1, And as "and", Max as "max", Min as "min", Or as "or", Umax as "umax", Umin as "umin",
        Xor as "xor", Fmin as "fmin", Fmax as "fmax",
    }

    /// Whether a warp takes registers or gives them back.
    pub enum RegisterAction: bare_attribute("nvvm.action") { Increase as "increase", Decrease as "decrease" }

    /// To nearest even, down, up, to zero, to nearest away from zero, or by random bits.
    pub enum Rounding: attribute("nvvm.fp_rnd_mode") {
        None as "none", Rn as "rn", Rm as "rm", Rp as "rp", Rz as "rz", Rna as "rna", Rs as "rs",
    }

    /// Whether a conversion clamps to the finite numbers.
    pub enum Saturation: attribute("nvvm.sat_mode") { None as "none", Satfinite as "satfinite" }

    /// How many scales a row of `A` or a column of `B` has.
    pub enum ScaleVectorSize: attribute("nvvm.scale_vec_size") { X1 as "x1", X2 as "x2", X4 as "x4" }

    /// The shared memory of the block, or of the whole cluster.
    pub enum SharedSpace: attribute("nvvm.shared_space") { Cta as "cta", Cluster as "cluster" }

    /// How a shuffle finds the lane to read from its own and an offset.
    pub enum ShuffleKind: bare_attribute("nvvm.shfl_kind") { Bfly as "bfly", Up as "up", Down as "down", Idx as "idx" }

    /// The lanes and bits that one access to tensor memory moves.
    pub enum Tcgen05AccessShape: attribute("nvvm.tcgen05_ldst_shape") {
        Shape16x64b as "shape_16x64b", Shape16x128b as "shape_16x128b", Shape16x256b as "shape_16x256b",
        Shape32x32b as "shape_32x32b", Shape16x32bx2 as "shape_16x32bx2",
    }

    /// How many elements share a scale.
    pub enum Tcgen05BlockScale: attribute("nvvm.tcgen05_mma_block_scale") {
        Default as "default", Block16 as "block16", Block32 as "block32",
    }

    /// Which buffer keeps `B` between products.
    pub enum Tcgen05CollectorBuffer: attribute("nvvm.tcgen05_mma_collectorb") {
        B0 as "b0", B1 as "b1", B2 as "b2", B3 as "b3",
    }

    /// What a product does with the buffer that keeps a factor.
    pub enum Tcgen05CollectorUse: attribute("nvvm.tcgen05_mma_collectorop") {
        Discard as "discard", Lastuse as "lastuse", Fill as "fill", Use as "use",
    }

    /// The lanes and bits that a copy to tensor memory fills.
    pub enum Tcgen05CopyShape: attribute("nvvm.tcgen05_cp_shape") {
        Shape128x256b as "shape_128x256b", Shape4x256b as "shape_4x256b", Shape128x128b as "shape_128x128b",
        Shape64x128b as "shape_64x128b", Shape32x128b as "shape_32x128b",
    }

    /// On which side of a synchronization a fence stands.
    pub enum Tcgen05FenceKind: attribute("nvvm.tcgen05_fence") { Before as "before", After as "after" }

    /// Which formats the factors of a product in tensor memory have.
    pub enum Tcgen05MmaKind: attribute("nvvm.tcgen05_mma_kind") {
        F16 as "f16", Tf32 as "tf32", F8f6f4 as "f8f6f4", I8 as "i8",
    }

    /// Which warps receive the same data from a copy to tensor memory.
    pub enum Tcgen05Multicast: attribute("nvvm.tcgen05_cp_multicast") {
        None as "none", Warps02And13 as "warpx2_02_13", Warps01And23 as "warpx2_01_23", Warpx4 as "warpx4",
    }

    /// The packed format that a copy to tensor memory expands to bytes.
    pub enum Tcgen05SourceFormat: attribute("nvvm.tcgen05_cp_src_fmt") {
        B6x16P32 as "b6x16_p32", B4x16P64 as "b4x16_p64",
    }

    /// Which accesses to tensor memory to wait for.
    pub enum Tcgen05WaitKind: attribute("nvvm.tcgen05_wait") { Load as "load", Store as "store" }

    /// How coordinates choose the elements that a tensor copy reads.
    pub enum TmaLoadMode: attribute("nvvm.tma_load_mode") {
        Tile as "tile", Im2col as "im2col", Im2colW as "im2col_w", Im2colW128 as "im2col_w_128",
        TileGather4 as "tile_gather4",
    }

    /// How a tensor copy combines its elements with those in memory.
    pub enum TmaReduction: attribute("nvvm.tma_redux_kind") {
        Add as "add", Min as "min", Max as "max", Inc as "inc", Dec as "dec", And as "and", Or as "or", Xor as "xor",
    }

    /// How coordinates choose the elements that a tensor copy writes.
    pub enum TmaStoreMode: attribute("nvvm.tma_store_mode") {
        Tile as "tile", Im2col as "im2col", TileScatter4 as "tile_scatter4",
    }

    /// What a vote asks about the lanes' conditions.
    pub enum VoteKind: bare_attribute("nvvm.vote_sync_kind") {
        Any as "any", All as "all", Ballot as "ballot", Uni as "uni",
    }

    /// Whether a factor is negated.
    pub enum WgmmaScaleIn: attribute("nvvm.wgmma_scale_in") { One as "one", Neg as "neg" }

    /// Whether a product adds to the accumulator, or starts from zero.
    pub enum WgmmaScaleOut: attribute("nvvm.wgmma_scale_out") { Zero as "zero", One as "one" }

    /// The element of a matrix in a product by four warps.
    pub enum WgmmaType: attribute("nvvm.wgmma_type") {
        F16 as "f16", Tf32 as "tf32", U8 as "u8", S8 as "s8", B1 as "b1", Bf16 as "bf16", E4m3 as "e4m3",
        E5m2 as "e5m2", F32 as "f32", S32 as "s32",
    }
}
