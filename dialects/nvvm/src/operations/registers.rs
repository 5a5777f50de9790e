//! The special registers, which tell a thread where it runs.

use marlstone_llvm::{ConstantRange, constraints::*};
use marlstone_parser::prelude::*;

use crate::{RequiresChip, verify};

operations! {
    group nvvm_register_operations;

    family {
        attributes { range?: ConstantRange }
        results { res: TYPE }
        traits { Pure }
        syntax: format("(`range` $range^)? attr-dict `:` type($res)"),
        verify: verify::register_range,
    } for {
        /// The thread's lane in its warp.
        op LaneId = "nvvm.read.ptx.sreg.laneid";
        /// How many lanes a warp has.
        op WarpSize = "nvvm.read.ptx.sreg.warpsize";
        /// The slot that the thread's warp has on its multiprocessor, which may change as it runs.
        op WarpId = "nvvm.read.ptx.sreg.warpid";
        /// How many slots for warps a multiprocessor has.
        op WarpDim = "nvvm.read.ptx.sreg.nwarpid";
        /// Which multiprocessor runs the thread.
        op SmId = "nvvm.read.ptx.sreg.smid";
        /// A bound on the ids of multiprocessors.
        op SmDim = "nvvm.read.ptx.sreg.nsmid";
        /// A number that tells this launch from others.
        op GridId = "nvvm.read.ptx.sreg.gridid";
        /// The thread's position in its block, along x.
        op ThreadIdX = "nvvm.read.ptx.sreg.tid.x";
        /// The thread's position in its block, along y.
        op ThreadIdY = "nvvm.read.ptx.sreg.tid.y";
        /// The thread's position in its block, along z.
        op ThreadIdZ = "nvvm.read.ptx.sreg.tid.z";
        /// How many threads a block has along x.
        op BlockDimX = "nvvm.read.ptx.sreg.ntid.x";
        /// How many threads a block has along y.
        op BlockDimY = "nvvm.read.ptx.sreg.ntid.y";
        /// How many threads a block has along z.
        op BlockDimZ = "nvvm.read.ptx.sreg.ntid.z";
        /// The block's position in the grid, along x.
        op BlockIdX = "nvvm.read.ptx.sreg.ctaid.x";
        /// The block's position in the grid, along y.
        op BlockIdY = "nvvm.read.ptx.sreg.ctaid.y";
        /// The block's position in the grid, along z.
        op BlockIdZ = "nvvm.read.ptx.sreg.ctaid.z";
        /// How many blocks the grid has along x.
        op GridDimX = "nvvm.read.ptx.sreg.nctaid.x";
        /// How many blocks the grid has along y.
        op GridDimY = "nvvm.read.ptx.sreg.nctaid.y";
        /// How many blocks the grid has along z.
        op GridDimZ = "nvvm.read.ptx.sreg.nctaid.z";
        /// The cluster's position in the grid, along x.
        op ClusterIdX = "nvvm.read.ptx.sreg.clusterid.x" implements { RequiresChip::AtLeast(90) };
        /// The cluster's position in the grid, along y.
        op ClusterIdY = "nvvm.read.ptx.sreg.clusterid.y";
        /// The cluster's position in the grid, along z.
        op ClusterIdZ = "nvvm.read.ptx.sreg.clusterid.z";
        /// How many clusters the grid has along x.
        op ClusterDimX = "nvvm.read.ptx.sreg.nclusterid.x";
        /// How many clusters the grid has along y.
        op ClusterDimY = "nvvm.read.ptx.sreg.nclusterid.y";
        /// How many clusters the grid has along z.
        op ClusterDimZ = "nvvm.read.ptx.sreg.nclusterid.z";
        /// The block's position in its cluster, along x.
        op BlockInClusterIdX = "nvvm.read.ptx.sreg.cluster.ctaid.x" implements { RequiresChip::AtLeast(90) };
        /// The block's position in its cluster, along y.
        op BlockInClusterIdY = "nvvm.read.ptx.sreg.cluster.ctaid.y" implements { RequiresChip::AtLeast(90) };
        /// The block's position in its cluster, along z.
        op BlockInClusterIdZ = "nvvm.read.ptx.sreg.cluster.ctaid.z" implements { RequiresChip::AtLeast(90) };
        /// How many blocks a cluster has along x.
        op ClusterDimBlocksX = "nvvm.read.ptx.sreg.cluster.nctaid.x" implements { RequiresChip::AtLeast(90) };
        /// How many blocks a cluster has along y.
        op ClusterDimBlocksY = "nvvm.read.ptx.sreg.cluster.nctaid.y" implements { RequiresChip::AtLeast(90) };
        /// How many blocks a cluster has along z.
        op ClusterDimBlocksZ = "nvvm.read.ptx.sreg.cluster.nctaid.z";
        /// The block's linear position in its cluster.
        op ClusterId = "nvvm.read.ptx.sreg.cluster.ctarank" implements { RequiresChip::AtLeast(90) };
        /// How many blocks a cluster has in all.
        op ClusterDim = "nvvm.read.ptx.sreg.cluster.nctarank";
    }

    family {
        results { res: TYPE }
        traits { Pure }
        syntax: format("attr-dict `:` type($res)"),
    } for {
        /// A mask with the bit of the thread's own lane.
        op LaneMaskEq = "nvvm.read.ptx.sreg.lanemask.eq";
        /// A mask of the lanes up to the thread's own.
        op LaneMaskLe = "nvvm.read.ptx.sreg.lanemask.le";
        /// A mask of the lanes below the thread's own.
        op LaneMaskLt = "nvvm.read.ptx.sreg.lanemask.lt";
        /// A mask of the lanes from the thread's own upwards.
        op LaneMaskGe = "nvvm.read.ptx.sreg.lanemask.ge";
        /// A mask of the lanes above the thread's own.
        op LaneMaskGt = "nvvm.read.ptx.sreg.lanemask.gt";
        /// The bytes of shared memory that the block has, static and dynamic.
        op TotalSmemSize = "nvvm.read.ptx.sreg.total.smem.size";
        /// The bytes of shared memory that the launch asked for.
        op DynamicSmemSize = "nvvm.read.ptx.sreg.dynamic.smem.size";
        /// The bytes of shared memory that the block has, with those that the system reserves.
        op AggrSmemSize = "nvvm.read.ptx.sreg.aggr.smem.size" implements { RequiresChip::AtLeast(90) };
        /// Word 0 of those that the driver sets before a launch.
        op EnvReg0 = "nvvm.read.ptx.sreg.envreg0";
        /// Word 1 of those that the driver sets before a launch.
        op EnvReg1 = "nvvm.read.ptx.sreg.envreg1";
        /// Word 2 of those that the driver sets before a launch.
        op EnvReg2 = "nvvm.read.ptx.sreg.envreg2";
        /// Word 3 of those that the driver sets before a launch.
        op EnvReg3 = "nvvm.read.ptx.sreg.envreg3";
        /// Word 4 of those that the driver sets before a launch.
        op EnvReg4 = "nvvm.read.ptx.sreg.envreg4";
        /// Word 5 of those that the driver sets before a launch.
        op EnvReg5 = "nvvm.read.ptx.sreg.envreg5";
        /// Word 6 of those that the driver sets before a launch.
        op EnvReg6 = "nvvm.read.ptx.sreg.envreg6";
        /// Word 7 of those that the driver sets before a launch.
        op EnvReg7 = "nvvm.read.ptx.sreg.envreg7";
        /// Word 8 of those that the driver sets before a launch.
        op EnvReg8 = "nvvm.read.ptx.sreg.envreg8";
        /// Word 9 of those that the driver sets before a launch.
        op EnvReg9 = "nvvm.read.ptx.sreg.envreg9";
        /// Word 10 of those that the driver sets before a launch.
        op EnvReg10 = "nvvm.read.ptx.sreg.envreg10";
        /// Word 11 of those that the driver sets before a launch.
        op EnvReg11 = "nvvm.read.ptx.sreg.envreg11";
        /// Word 12 of those that the driver sets before a launch.
        op EnvReg12 = "nvvm.read.ptx.sreg.envreg12";
        /// Word 13 of those that the driver sets before a launch.
        op EnvReg13 = "nvvm.read.ptx.sreg.envreg13";
        /// Word 14 of those that the driver sets before a launch.
        op EnvReg14 = "nvvm.read.ptx.sreg.envreg14";
        /// Word 15 of those that the driver sets before a launch.
        op EnvReg15 = "nvvm.read.ptx.sreg.envreg15";
        /// Word 16 of those that the driver sets before a launch.
        op EnvReg16 = "nvvm.read.ptx.sreg.envreg16";
        /// Word 17 of those that the driver sets before a launch.
        op EnvReg17 = "nvvm.read.ptx.sreg.envreg17";
        /// Word 18 of those that the driver sets before a launch.
        op EnvReg18 = "nvvm.read.ptx.sreg.envreg18";
        /// Word 19 of those that the driver sets before a launch.
        op EnvReg19 = "nvvm.read.ptx.sreg.envreg19";
        /// Word 20 of those that the driver sets before a launch.
        op EnvReg20 = "nvvm.read.ptx.sreg.envreg20";
        /// Word 21 of those that the driver sets before a launch.
        op EnvReg21 = "nvvm.read.ptx.sreg.envreg21";
        /// Word 22 of those that the driver sets before a launch.
        op EnvReg22 = "nvvm.read.ptx.sreg.envreg22";
        /// Word 23 of those that the driver sets before a launch.
        op EnvReg23 = "nvvm.read.ptx.sreg.envreg23";
        /// Word 24 of those that the driver sets before a launch.
        op EnvReg24 = "nvvm.read.ptx.sreg.envreg24";
        /// Word 25 of those that the driver sets before a launch.
        op EnvReg25 = "nvvm.read.ptx.sreg.envreg25";
        /// Word 26 of those that the driver sets before a launch.
        op EnvReg26 = "nvvm.read.ptx.sreg.envreg26";
        /// Word 27 of those that the driver sets before a launch.
        op EnvReg27 = "nvvm.read.ptx.sreg.envreg27";
        /// Word 28 of those that the driver sets before a launch.
        op EnvReg28 = "nvvm.read.ptx.sreg.envreg28";
        /// Word 29 of those that the driver sets before a launch.
        op EnvReg29 = "nvvm.read.ptx.sreg.envreg29";
        /// Word 30 of those that the driver sets before a launch.
        op EnvReg30 = "nvvm.read.ptx.sreg.envreg30";
        /// Word 31 of those that the driver sets before a launch.
        op EnvReg31 = "nvvm.read.ptx.sreg.envreg31";
    }

    family {
        results { res: TYPE }
        syntax: format("attr-dict `:` type($res)"),
    } for {
        /// The low 32 bits of the cycle counter.
        op Clock = "nvvm.read.ptx.sreg.clock";
        /// The cycle counter.
        op Clock64 = "nvvm.read.ptx.sreg.clock64";
        /// The device's time in nanoseconds.
        op GlobalTimer = "nvvm.read.ptx.sreg.globaltimer";
        /// The low 32 bits of the device's time in nanoseconds.
        op GlobalTimerLo = "nvvm.read.ptx.sreg.globaltimer.lo";
    }
}
