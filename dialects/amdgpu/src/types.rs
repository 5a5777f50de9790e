//! The types of transfers by the tensor data mover.

use marlstone_parser::prelude::*;

use crate::verify;

types! {
    /// The two addresses between which a tile moves.
    type TileBase = "amdgpu.tdm_base" {
        parameters { element_type: AnyType }
        syntax: format("`<` $element_type `>`"),
    }

    /// The two addresses between which chosen rows move, and the type of the indices that choose them.
    type GatherBase = "amdgpu.tdm_gather_base" {
        parameters { element_type: AnyType, index_type: AnyType }
        syntax: format("`<` $element_type `,` $index_type `>`"),
        verify: verify::gather_base_type,
    }

    /// All that the hardware needs to know of a transfer.
    type TransferDescriptor = "amdgpu.tdm_descriptor" {}
}
