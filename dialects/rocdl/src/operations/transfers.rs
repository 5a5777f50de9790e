//! Transposing loads, and transfers between global memory and the workgroup's local memory, the LDS.

use marlstone_llvm::{AliasScope, SHORT_POINTER, TBAATag, constraints::*};
use marlstone_parser::prelude::*;

use crate::constraints::*;

operations! {
    group rocdl_transfer_operations;

    family {
        operands { ptr: SHARED_POINTER }
        attributes { alias_scopes?: ArrayOf<AliasScope>, noalias_scopes?: ArrayOf<AliasScope>, tbaa?: ArrayOf<TBAATag> }
        results { res: TYPE }
        implements { Effects(&[Effect::read("ptr")]) }
        syntax: format("$ptr attr-dict `:` custom<Pointer>(type($ptr)) `->` type($res)").with(&[SHORT_POINTER]),
    } for {
        /// Reads 64 bits of a matrix of 4-bit elements from local memory, transposed, on gfx950.
        op DsReadTr4B64 = "rocdl.ds.read.tr4.b64";
        /// Reads 64 bits of a matrix of 8-bit elements from local memory, transposed, on gfx950.
        op DsReadTr8B64 = "rocdl.ds.read.tr8.b64";
        /// Reads 96 bits of a matrix of 6-bit elements from local memory, transposed, on gfx950.
        op DsReadTr6B96 = "rocdl.ds.read.tr6.b96";
        /// Reads 64 bits of a matrix of 16-bit elements from local memory, transposed, on gfx950.
        op DsReadTr16B64 = "rocdl.ds.read.tr16.b64";
    }

    family {
        operands { ptr: GLOBAL_POINTER }
        attributes { alias_scopes?: ArrayOf<AliasScope>, noalias_scopes?: ArrayOf<AliasScope>, tbaa?: ArrayOf<TBAATag> }
        results { res: TYPE }
        implements { Effects(&[Effect::read("ptr")]) }
        syntax: format("$ptr attr-dict `:` type($ptr) `->` type($res)"),
    } for {
        /// Loads 64 bits of a matrix of 4-bit elements from global memory, transposed, on gfx1250.
        op GlobalLoadTr4B64 = "rocdl.global.load.tr4.b64";
        /// Loads 64 bits of a matrix of 8-bit elements from global memory, transposed, on gfx1250.
        op GlobalLoadTrB64 = "rocdl.global.load.tr.b64";
        /// Loads 96 bits of a matrix of 6-bit elements from global memory, transposed, on gfx1250.
        op GlobalLoadTr6B96 = "rocdl.global.load.tr6.b96";
        /// Loads 128 bits of a matrix of 16-bit elements from global memory, transposed, on gfx1250.
        op GlobalLoadTrB128 = "rocdl.global.load.tr.b128";
    }

    family {
        operands { ptr: SHARED_POINTER }
        attributes { alias_scopes?: ArrayOf<AliasScope>, noalias_scopes?: ArrayOf<AliasScope>, tbaa?: ArrayOf<TBAATag> }
        results { res: TYPE }
        implements { Effects(&[Effect::read("ptr")]) }
        syntax: format("$ptr attr-dict `:` type($ptr) `->` type($res)"),
    } for {
        /// Loads 64 bits of a matrix of 4-bit elements from local memory, transposed, on gfx1250.
        op DsLoadTr4B64 = "rocdl.ds.load.tr4.b64";
        /// Loads 64 bits of a matrix of 8-bit elements from local memory, transposed, on gfx1250.
        op DsLoadTr8B64 = "rocdl.ds.load.tr8.b64";
        /// Loads 96 bits of a matrix of 6-bit elements from local memory, transposed, on gfx1250.
        op DsLoadTr6B96 = "rocdl.ds.load.tr6.b96";
        /// Loads 128 bits of a matrix of 16-bit elements from local memory, transposed, on gfx1250.
        op DsLoadTr16B128 = "rocdl.ds.load.tr16.b128";
    }

    /// Copies `size` bytes for each lane to local memory, from any sort of pointer.
    op LoadToLDS = "rocdl.load.to.lds" {
        operands { global_ptr: POINTER, lds_ptr: SHARED_POINTER }
        attributes {
            size: I32,
            offset: I32,
            aux: I32,
            alias_scopes?: ArrayOf<AliasScope>,
            noalias_scopes?: ArrayOf<AliasScope>,
            tbaa?: ArrayOf<TBAATag>,
        }
        implements { Effects(&[Effect::read("global_ptr"), Effect::write("lds_ptr")]) }
        syntax: format(
            "$global_ptr `,` $lds_ptr `,` $size `,` $offset `,` $aux attr-dict `:` custom<Pointer>(type($global_ptr))"
        ).with(&[SHORT_POINTER]),
    }

    /// Copies `size` bytes for each lane from global to local memory.
    op GlobalLoadLDS = "rocdl.global.load.lds" {
        operands { global_ptr: GLOBAL_POINTER, lds_ptr: SHARED_POINTER }
        attributes {
            size: I32,
            offset: I32,
            aux: I32,
            alias_scopes?: ArrayOf<AliasScope>,
            noalias_scopes?: ArrayOf<AliasScope>,
            tbaa?: ArrayOf<TBAATag>,
        }
        implements { Effects(&[Effect::read("global_ptr"), Effect::write("lds_ptr")]) }
        syntax: format("$global_ptr `,` $lds_ptr `,` $size `,` $offset `,` $aux attr-dict"),
    }

    family {
        operands { global_ptr: GLOBAL_POINTER, lds_ptr: SHARED_POINTER }
        attributes {
            offset: I32,
            aux: I32,
            alias_scopes?: ArrayOf<AliasScope>,
            noalias_scopes?: ArrayOf<AliasScope>,
            tbaa?: ArrayOf<TBAATag>,
        }
        implements { Effects(&[Effect::read("global_ptr"), Effect::write("lds_ptr")]) }
        syntax: format(
            "$global_ptr `,` $lds_ptr `,` $offset `,` $aux attr-dict `:` type($global_ptr) `,` type($lds_ptr)"
        ),
    } for {
        /// Starts to copy 128 bits for each lane to local memory.
        op GlobalLoadAsyncToLDSB128 = "rocdl.global.load.async.to.lds.b128";
        /// Starts to copy 32 bits for each lane to local memory.
        op GlobalLoadAsyncToLDSB32 = "rocdl.global.load.async.to.lds.b32";
        /// Starts to copy 64 bits for each lane to local memory.
        op GlobalLoadAsyncToLDSB64 = "rocdl.global.load.async.to.lds.b64";
        /// Starts to copy 8 bits for each lane to local memory.
        op GlobalLoadAsyncToLDSB8 = "rocdl.global.load.async.to.lds.b8";
    }

    family {
        operands { global_ptr: GLOBAL_POINTER, lds_ptr: SHARED_POINTER, mask: I32 }
        attributes {
            offset: I32,
            cpol: I32,
            alias_scopes?: ArrayOf<AliasScope>,
            noalias_scopes?: ArrayOf<AliasScope>,
            tbaa?: ArrayOf<TBAATag>,
        }
        implements { Effects(&[Effect::read("global_ptr"), Effect::write("lds_ptr")]) }
        syntax: format(
            "$global_ptr `,` $lds_ptr `,` $offset `,` $cpol `,` $mask attr-dict `:` type($global_ptr) `,` \
             type($lds_ptr)"
        ),
    } for {
        /// Starts to copy 128 bits for each lane to the local memory of the workgroups in `mask`.
        op ClusterLoadAsyncToLDSB128 = "rocdl.cluster.load.async.to.lds.b128";
        /// Starts to copy 32 bits for each lane to the local memory of the workgroups in `mask`.
        op ClusterLoadAsyncToLDSB32 = "rocdl.cluster.load.async.to.lds.b32";
        /// Starts to copy 64 bits for each lane to the local memory of the workgroups in `mask`.
        op ClusterLoadAsyncToLDSB64 = "rocdl.cluster.load.async.to.lds.b64";
        /// Starts to copy 8 bits for each lane to the local memory of the workgroups in `mask`.
        op ClusterLoadAsyncToLDSB8 = "rocdl.cluster.load.async.to.lds.b8";
    }

    family {
        operands { dgroup0: V4I32, dgroup1: V8I32, dgroup2: V4I32, dgroup3: V4I32 }
        attributes {
            cache_policy as "cachePolicy": I32,
            alias_scopes?: ArrayOf<AliasScope>,
            noalias_scopes?: ArrayOf<AliasScope>,
            tbaa?: ArrayOf<TBAATag>,
        }
        syntax: format("attr-dict operands `cachepolicy` $cache_policy `:` type($dgroup0) `,` type($dgroup1)"),
    } for {
        /// Starts to copy a tile of a tensor to local memory.
        op TensorLoadToLDS = "rocdl.tensor.load.to.lds";
        /// Starts to copy local memory to a tile of a tensor.
        op TensorStoreFromLDS = "rocdl.tensor.store.from.lds";
    }

    family {
        operands { dgroup0: V4I32, dgroup1: V8I32 }
        attributes {
            cache_policy as "cachePolicy": I32,
            alias_scopes?: ArrayOf<AliasScope>,
            noalias_scopes?: ArrayOf<AliasScope>,
            tbaa?: ArrayOf<TBAATag>,
        }
        syntax: format("attr-dict operands `cachepolicy` $cache_policy `:` type($dgroup0) `,` type($dgroup1)"),
    } for {
        /// Starts to copy a tile of at most two dimensions to local memory.
        op TensorLoadToLDSD2 = "rocdl.tensor.load.to.lds.d2";
        /// Starts to copy local memory to a tile of at most two dimensions.
        op TensorStoreFromLDSD2 = "rocdl.tensor.store.from.lds.d2";
    }

    /// Brings global memory into a cache.
    op GlobalPrefetch = "rocdl.global.prefetch" {
        operands { ptr: GLOBAL_POINTER }
        attributes {
            scope: I32,
            alias_scopes?: ArrayOf<AliasScope>,
            noalias_scopes?: ArrayOf<AliasScope>,
            tbaa?: ArrayOf<TBAATag>,
        }
        implements { Effects(&[Effect::read("ptr")]) }
        syntax: format("$ptr `,` `scope` $scope attr-dict `:` type($ptr)"),
    }

    /// Brings the memory behind a generic pointer into a cache.
    op FlatPrefetch = "rocdl.flat.prefetch" {
        operands { ptr: DEFAULT_POINTER }
        attributes {
            scope: I32,
            alias_scopes?: ArrayOf<AliasScope>,
            noalias_scopes?: ArrayOf<AliasScope>,
            tbaa?: ArrayOf<TBAATag>,
        }
        implements { Effects(&[Effect::read("ptr")]) }
        syntax: format("$ptr `,` `scope` $scope attr-dict `:` type($ptr)"),
    }
}
