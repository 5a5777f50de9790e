//! Operations that make tiles and move their contents.

use marlstone_parser::prelude::*;
use marlstone_support::vectors::SVE_PREDICATE;

use crate::{attributes::*, constraints::*, verify};

operations! {
    group arm_sme_tile_operations;

    /// Gives a tile whose contents are undefined.
    op GetTile = "arm_sme.get_tile" {
        results { tile: TILE }
        traits { Pure }
        syntax: format("attr-dict `:` type($tile)"),
    }

    /// Gives a tile of zeros.
    op Zero = "arm_sme.zero" {
        results { res: TILE }
        traits { Pure }
        syntax: format("attr-dict `:` type($res)"),
    }

    /// Gives a second tile with the same contents.
    op CopyTile = "arm_sme.copy_tile" {
        operands { tile: TILE }
        inferred results { result: TILE }
        traits { Pure }
        rules { same_type(&["tile", "result"]) }
        syntax: format("$tile attr-dict `:` type($result)"),
    }

    /// Gives how many elements of a size fit a vector register in streaming mode.
    op StreamingVl = "arm_sme.streaming_vl" {
        attributes { type_size: TypeSize }
        inferred results { result: INDEX }
        traits { Pure }
        syntax: format("$type_size attr-dict"),
    }

    /// Reads a tile from memory. Where the mask is false, it holds `padding`.
    op TileLoad = "arm_sme.tile_load" {
        operands { base: MATRIX, indices*: INDEX, padding?: ANY_TYPE, mask?: VECTOR }
        attributes { layout: TileSliceLayout = TileSliceLayout::Horizontal }
        results { result: TILE }
        traits { OperandSegments }
        rules {
            same_element_type(&["result", "base"]), derived("padding", "result", element_type),
            derived("mask", "result", bool_like),
        }
        implements { Effects(&[Effect::read("base")]) }
        syntax: format(
            "$base `[` $indices `]` (`,` $padding `,` $mask^)? (`layout` `` $layout^)? \
             attr-dict `:` type($base) `,` type($result)"
        ),
        verify: verify::padding,
    }

    /// Writes a tile to memory, but for the elements where the mask is false.
    op TileStore = "arm_sme.tile_store" {
        operands { value_to_store: TILE, base: MATRIX, indices*: INDEX, mask?: VECTOR }
        attributes { layout: TileSliceLayout = TileSliceLayout::Horizontal }
        traits { OperandSegments }
        rules { same_element_type(&["value_to_store", "base"]), derived("mask", "value_to_store", bool_like) }
        implements { Effects(&[Effect::write("base")]) }
        syntax: format(
            "$value_to_store `,` $base `[` $indices `]` (`,` $mask^)? (`layout` `` $layout^)? \
             attr-dict `:` type($base) `,` type($value_to_store)"
        ),
    }

    /// Reads one row or column of a tile from memory.
    op LoadTileSlice = "arm_sme.load_tile_slice" {
        operands { base: ANY_MEMREF, mask: SVE_PREDICATE, tile: TILE, indices*: INDEX, tile_slice_index: INDEX }
        attributes { layout: TileSliceLayout = TileSliceLayout::Horizontal }
        inferred results { result: TILE }
        rules {
            same_element_type(&["tile", "base"]), same_type(&["tile", "result"]), derived("mask", "result", slice_mask),
        }
        implements { Effects(&[Effect::read("base")]) }
        syntax: format(
            "$base `[` $indices `]` `,` $mask `,` $tile `,` $tile_slice_index (`layout` `` $layout^)? \
             attr-dict `:` type($base) `,` type($mask) `,` type($result)"
        ),
    }

    /// Writes one row or column of a tile to memory.
    op StoreTileSlice = "arm_sme.store_tile_slice" {
        operands { tile: TILE, tile_slice_index: INDEX, mask: SVE_PREDICATE, base: ANY_MEMREF, indices*: INDEX }
        attributes { layout: TileSliceLayout = TileSliceLayout::Horizontal }
        rules { same_element_type(&["tile", "base"]), derived("mask", "tile", slice_mask) }
        implements { Effects(&[Effect::write("base")]) }
        syntax: format(
            "$tile `,` $tile_slice_index `,` $mask `,` $base `[` $indices `]` (`layout` `` $layout^)? \
             attr-dict `:` type($base) `,` type($mask) `,` type($tile)"
        ),
    }

    /// Replaces one row or column of a tile.
    op InsertTileSlice = "arm_sme.insert_tile_slice" {
        operands { vector: SVE_VECTOR, tile: TILE, tile_slice_index: INDEX }
        attributes { layout: TileSliceLayout = TileSliceLayout::Horizontal }
        inferred results { result: TILE }
        traits { Pure }
        rules { same_type(&["tile", "result"]), derived("vector", "tile", slice) }
        syntax: format(
            "$vector `,` $tile `[` $tile_slice_index `]` (`layout` `` $layout^)? \
             attr-dict `:` type($vector) `into` type($result)"
        ),
    }

    /// Gives one row or column of a tile.
    op ExtractTileSlice = "arm_sme.extract_tile_slice" {
        operands { tile: TILE, tile_slice_index: INDEX }
        attributes { layout: TileSliceLayout = TileSliceLayout::Horizontal }
        inferred results { result: SVE_VECTOR }
        traits { Pure }
        rules { derived("result", "tile", slice) }
        syntax: format(
            "$tile `[` $tile_slice_index `]` (`layout` `` $layout^)? attr-dict `:` type($result) `from` type($tile)"
        ),
    }
}
