//! The dialect's operations.

use marlstone_llvm::ConstantRange;
use marlstone_parser::prelude::*;

use crate::{attributes::*, constraints::*, verify};

operations! {
    group xevm_operations;

    /// Reads consecutive elements, which the lanes of a subgroup share out.
    op BlockLoad = "xevm.blockload" {
        operands { ptr: POINTER }
        attributes { cache_control?: LoadCacheControl }
        results { res: BLOCK }
        implements { Effects(&[Effect::read("ptr")]) }
        syntax: format("operands prop-dict attr-dict `:` functional-type(operands, results)"),
        verify: verify::block_load,
    }

    /// Writes the values of a subgroup's lanes to consecutive elements.
    op BlockStore = "xevm.blockstore" {
        operands { ptr: POINTER, val: BLOCK }
        attributes { cache_control?: StoreCacheControl }
        implements { Effects(&[Effect::write("ptr")]) }
        syntax: format("operands prop-dict attr-dict `:` `(` type(operands) `)`"),
        verify: verify::block_store,
    }

    /// Reads `v_blocks` tiles, side by side, from the position `x`, `y` of a matrix into a subgroup's lanes.
    op BlockLoad2d = "xevm.blockload2d" {
        operands { ptr: POINTER, base_width: I32, base_height: I32, base_pitch: I32, x: I32, y: I32 }
        attributes {
            elem_size_in_bits: I32, tile_width: I32, tile_height: I32, v_blocks: I32, transpose: Bool,
            pack_register: Bool, cache_control?: LoadCacheControl,
        }
        results { res: FRAGMENT }
        implements { Effects(&[Effect::read("ptr")]) }
        syntax: format("operands prop-dict attr-dict `:` functional-type(operands, results)"),
        verify: verify::load_2d,
    }

    /// Writes the tile that a subgroup holds to the position `x`, `y` of a matrix.
    op BlockStore2d = "xevm.blockstore2d" {
        operands {
            ptr: POINTER, base_width: I32, base_height: I32, base_pitch: I32, x: I32, y: I32, stored_val: FRAGMENT,
        }
        attributes { elem_size_in_bits: I32, tile_width: I32, tile_height: I32, cache_control?: StoreCacheControl }
        implements { Effects(&[Effect::write("ptr")]) }
        syntax: format("operands prop-dict attr-dict `:` `(` type(operands) `)`"),
        verify: verify::store_2d,
    }

    /// Brings the tiles that `xevm.blockload2d` would read into the caches.
    op BlockPrefetch2d = "xevm.blockprefetch2d" {
        operands { ptr: POINTER, base_width: I32, base_height: I32, base_pitch: I32, x: I32, y: I32 }
        attributes {
            elem_size_in_bits: I32, tile_width: I32, tile_height: I32, v_blocks: I32, cache_control?: LoadCacheControl,
        }
        syntax: format("operands prop-dict attr-dict `:` `(` type(operands) `)`"),
        verify: verify::prefetch_2d,
    }

    /// Brings the memory at an address into the caches.
    op Prefetch = "xevm.prefetch" {
        operands { ptr: GLOBAL_POINTER }
        attributes { cache_control?: LoadCacheControl }
        syntax: format("operands prop-dict attr-dict `:` `(` type(operands) `)`"),
    }

    /// Gives `a * b + c` for matrices that the lanes of a subgroup hold together.
    op Mma = "xevm.mma" {
        operands { a: FRAGMENT, b: FRAGMENT, c?: FRAGMENT }
        attributes { shape: MmaShape, types: MmaTypes }
        results { d: FRAGMENT }
        syntax: format(
            "$a `,` $b (`,` $c^)? ` ` `{` `shape` `=` $shape `,` `types` `=` $types `}` \
             attr-dict `:` functional-type(operands, results)"
        ),
        verify: verify::mma,
    }

    /// Orders this work item's accesses to an address space, as seen within a scope.
    op MemoryFence = "xevm.memfence" {
        attributes { scope: MemScope, addrspace: AddrSpace = AddrSpace::Generic }
        syntax: format("prop-dict attr-dict"),
    }

    family {
        attributes { range?: ConstantRange }
        results { res: ID }
        syntax: format("(`range` $range^)? attr-dict `:` type($res)"),
    } for {
        /// Gives the work item's position in its subgroup.
        op LaneId = "xevm.lane_id";
        /// Gives the subgroup's position in its workgroup.
        op SubgroupId = "xevm.subgroup_id";
        /// Gives the number of lanes in a subgroup.
        op SubgroupSize = "xevm.subgroup_size";
        /// Gives the work item's position in its workgroup along x.
        op LocalIdX = "xevm.local_id.x";
        /// Gives the work item's position in its workgroup along y.
        op LocalIdY = "xevm.local_id.y";
        /// Gives the work item's position in its workgroup along z.
        op LocalIdZ = "xevm.local_id.z";
        /// Gives the size of a workgroup along x.
        op LocalSizeX = "xevm.local_size.x";
        /// Gives the size of a workgroup along y.
        op LocalSizeY = "xevm.local_size.y";
        /// Gives the size of a workgroup along z.
        op LocalSizeZ = "xevm.local_size.z";
        /// Gives the workgroup's position in the grid along x.
        op GroupIdX = "xevm.group_id.x";
        /// Gives the workgroup's position in the grid along y.
        op GroupIdY = "xevm.group_id.y";
        /// Gives the workgroup's position in the grid along z.
        op GroupIdZ = "xevm.group_id.z";
        /// Gives the number of workgroups along x.
        op GroupCountX = "xevm.group_count.x";
        /// Gives the number of workgroups along y.
        op GroupCountY = "xevm.group_count.y";
        /// Gives the number of workgroups along z.
        op GroupCountZ = "xevm.group_count.z";
    }
}
