//! The dialect's attributes.

use marlstone_ir::ArrayAttribute;
use marlstone_parser::prelude::*;

enumeration! {
    /// The sorts of pointer that carry a buffer descriptor.
    pub enum AddressSpace: attribute("amdgpu.address_space") {
        FatRawBuffer as "fat_raw_buffer", BufferRsrc as "buffer_rsrc", FatStructuredBuffer as "fat_structured_buffer",
    }

    /// From which lane each lane reads.
    pub enum DppPermutation: bare_attribute("amdgpu.dpp_perm") {
        QuadPerm as "quad_perm", RowShl as "row_shl", RowShr as "row_shr", RowRor as "row_ror", WaveShl as "wave_shl",
        WaveShr as "wave_shr", WaveRor as "wave_ror", WaveRol as "wave_rol", RowMirror as "row_mirror",
        RowHalfMirror as "row_half_mirror", RowBcast15 as "row_bcast_15", RowBcast31 as "row_bcast_31",
    }

    /// How the lanes of `B` are rearranged before a product.
    pub enum MfmaPermutation: bare_attribute("amdgpu.mfma_perm_b") {
        None as "none", BcastFirst32 as "bcast_first_32", BcastSecond32 as "bcast_second_32",
        Rotate16Right as "rotate_16_right", BcastFirst16 as "bcast_first_16", BcastSecond16 as "bcast_second_16",
        BcastThird16 as "bcast_third_16", BcastFourth16 as "bcast_fourth_16",
    }

    /// The sorts of instruction that may cross a scheduling barrier.
    pub flags("|") SchedulingFreedom: attribute("amdgpu.sched_barrier_opt") {
        NONE as "none" = 0, NON_MEM_NON_SIDEFFECT as "non_mem_non_sideffect" = 1, VALU as "valu" = 2,
        SALU as "salu" = 4, MFMA_WMMA as "mfma_wmma" = 8, ALL_VMEM as "all_vmem" = 16, VMEM_READ as "vmem_read" = 32,
        VMEM_WRITE as "vmem_write" = 64, ALL_DS as "all_ds" = 128, DS_READ as "ds_read" = 256,
        DS_WRITE as "ds_write" = 512, TRANSCENDENTAL as "transcendental" = 1024,
    }
}

kind! {
    /// The rows or columns of a dense product on CDNA.
    pub MfmaSize: I32 = "4, 16 or 32", |size| matches!(size, 4 | 16 | 32);
    /// The depth of a dense product on CDNA.
    pub MfmaDepth: I32 = "a power of two up to 128", |depth| matches!(depth, 1 | 2 | 4 | 8 | 16 | 32 | 64 | 128);
    /// How many separate products one instruction makes.
    pub BlockCount: I32 = "1, 2, 4 or 16", |count| matches!(count, 1 | 2 | 4 | 16);
    /// A side of a matrix, or the length of a block that shares a scale.
    pub Size16Or32: I32 = "16 or 32", |size| matches!(size, 16 | 32);
    /// The depth of a sparse product.
    pub SparseDepth: I32 = "16, 32, 64 or 128", |depth| matches!(depth, 16 | 32 | 64 | 128);
    /// The depth of a scaled product on CDNA.
    pub ScaledDepth: I32 = "64 or 128", |depth| matches!(depth, 64 | 128);
    /// The depth of a product on RDNA.
    pub WmmaDepth: I32 = "4, 16, 32, 64 or 128", |depth| matches!(depth, 4 | 16 | 32 | 64 | 128);
    /// The first lane of the half of a wave that holds the scales.
    pub FirstLane: I32 = "0 or 16", |lane| matches!(lane, 0 | 16);
    /// The distance of a shift between lanes, or the four lanes that a group of four reads.
    pub PermutationArgument: AnyAttribute = "an `i32`, an array or `unit`",
        |argument| I32::decode(argument).is_some() || argument.is::<ArrayAttribute>() || argument.is_unit();
}
