//! The dialect's attributes.

use marlstone_parser::prelude::*;

enumeration! {
    /// An approximation, or rounding to nearest, to zero, down or up.
    pub enum RcpRounding: bare_attribute("nvgpu.rcp_rounding_mode") {
        Approx as "approx", Rn as "rn", Rz as "rz", Rm as "rm", Rp as "rp",
    }

    /// What a copy reads outside the tensor.
    pub enum TensorMapFill: bare_attribute("nvgpu.oob") { Zero as "zero", Nan as "nan" }

    /// In what pieces the channels of a tensor are interleaved.
    pub enum TensorMapInterleave: bare_attribute("nvgpu.interleave") {
        None as "none", Interleave16b as "interleave_16b", Interleave32b as "interleave_32b",
    }

    /// In what pieces a copy fills the L2 cache.
    pub enum TensorMapL2Promotion: bare_attribute("nvgpu.l2promo") {
        None as "none", L2promo64b as "l2promo_64b", L2promo128b as "l2promo_128b", L2promo256b as "l2promo_256b",
    }

    /// Over how many bytes a row is shuffled among the banks of shared memory.
    pub enum TensorMapSwizzle: bare_attribute("nvgpu.swizzle") {
        None as "none", Swizzle32b as "swizzle_32b", Swizzle64b as "swizzle_64b", Swizzle128b as "swizzle_128b",
    }
}
