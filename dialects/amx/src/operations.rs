//! The dialect's operations.

use marlstone_parser::prelude::*;

use crate::{types::*, verify};

operations! {
    group amx_operations;

    /// Gives a tile of zeros.
    op TileZero = "amx.tile_zero" {
        results { res: TILE }
        implements { Effects(&[Effect::anywhere(EffectKind::Write)]) }
        syntax: format("attr-dict `:` type($res)"),
        verify: verify::zero,
    }

    /// Reads a tile from memory. Its rows are `stride` elements apart, or as far as the memref's rows.
    op TileLoad = "amx.tile_load" {
        operands { base: ANY_MEMREF, indices*: INDEX, stride?: INDEX }
        results { res: TILE }
        traits { OperandSegments }
        implements { Effects(&[Effect::read("base"), Effect::anywhere(EffectKind::Write)]) }
        syntax: format("$base `[` $indices `]` (`,` $stride^)? attr-dict `:` type($base) `into` type($res)"),
        verify: verify::load,
    }

    /// Writes a tile to memory, with its rows spaced as for `amx.tile_load`.
    op TileStore = "amx.tile_store" {
        operands { base: ANY_MEMREF, indices*: INDEX, val: TILE, stride?: INDEX }
        traits { OperandSegments }
        implements { Effects(&[Effect::write("base")]) }
        syntax: format("$base `[` $indices `]` `,` $val (`,` $stride^)? attr-dict `:` type($base) `,` type($val)"),
        verify: verify::store,
    }

    /// Adds the product of two tiles of 16-bit floats to a tile of `f32`.
    op TileMulF = "amx.tile_mulf" {
        operands { lhs: HALF_TILE, rhs: HALF_TILE, acc: F32_TILE }
        inferred results { res: F32_TILE }
        traits { Pure }
        rules { same_type(&["acc", "res"]) }
        syntax: format("$lhs `,` $rhs `,` $acc attr-dict `:` type($lhs) `,` type($rhs) `,` type($acc)"),
        verify: verify::product,
    }

    /// Adds the product of two tiles of bytes, which are signed unless marked `zext`, to a tile of `i32`.
    op TileMulI = "amx.tile_muli" {
        operands { lhs: I8_TILE, rhs: I8_TILE, acc: I32_TILE }
        flags { is_zext_lhs as "isZextLhs", is_zext_rhs as "isZextRhs" }
        inferred results { res: I32_TILE }
        traits { Pure }
        rules { same_type(&["acc", "res"]) }
        syntax: format(
            "$lhs (`zext` $is_zext_lhs^)? `,` $rhs (`zext` $is_zext_rhs^)? `,` $acc \
             attr-dict `:` type($lhs) `,` type($rhs) `,` type($acc)"
        ),
        verify: verify::product,
    }
}
