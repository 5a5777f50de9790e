//! Transforms of one structured operation: tiling, fusion, splitting, padding, packing and vectorisation.
//!
//! Each function checks first, and gives an error of the unsupported kind, with nothing changed, where it does not
//! apply.

mod allocation;
pub(crate) mod barriers;
pub(crate) mod buffers;
mod collectives;
pub(crate) mod destinations;
mod fusion;
mod independence;
mod pack_patterns;
mod packing;
mod pad_hoisting;
mod padding;
mod pipelining;
mod processors;
mod promotion;
mod reductions;
mod reshaping;
mod roles;
pub(crate) mod slices;
mod splitting;
mod subsets;
mod threads;
mod tile;
mod tiling;
pub mod vectors;
mod windows;
mod winograd;

pub use allocation::{BufferCopy, ResultBuffer, allocate_result};
pub use buffers::{erase_unread_buffers, move_to_global, multiply_buffer};
pub use collectives::add_gpu_expansion_patterns;
pub use destinations::{copy_into_slice, reuse_ignored_outputs, rewrite_in_destination_style};
pub use fusion::{fuse_into, tile_and_fuse};
pub use independence::make_loop_independent;
pub use pack_patterns::{add_pack_folding_patterns, add_single_tile_patterns};
pub use packing::{lower_pack, lower_unpack, transpose_packed};
pub use pad_hoisting::{PackingNest, build_packing_nest, hoist_pad};
pub use padding::{CopyBack, Filler, Padded, Padding, pad, pad_loops};
pub use pipelining::{Timing, pipeline};
pub use processors::{map_to_blocks, map_to_threads};
pub use promotion::{Allocation, Promotion, promote, promote_on_device, promote_tensor};
pub use reductions::{PartialReduction, ReductionSplit, split_reduction, split_reduction_by_scaling, tile_reduction};
pub use reshaping::{convolution_to_product, flatten_elementwise, transpose_factor, transpose_filter};
pub use roles::{ContractionLoops, ConvolutionLoops, contraction_body};
pub use splitting::{falling_tile_sizes, split, two_tile_sizes};
pub use subsets::hoist_subsets;
pub use threads::map_copy_to_threads;
pub use tile::Tiler;
pub use tiling::{LoopKind, TiledNest, Tiling, normalize_forall, tile};
pub use windows::drop_unit_window;
pub use winograd::{convolve_by_winograd, decompose_winograd};
