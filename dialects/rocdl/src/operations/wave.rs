//! Where a thread runs, and exchanges between the lanes of a wave.

use marlstone_llvm::{ConstantRange, SHORT_STRUCT, constraints::*};
use marlstone_parser::prelude::*;

use crate::constraints::*;

operations! {
    group rocdl_wave_operations;

    family {
        attributes { range?: ConstantRange }
        results { res: TYPE }
        traits { Pure }
        syntax: format("(`range` $range^)? attr-dict `:` type($res)"),
    } for {
        /// The thread's position in its workgroup, along x.
        op ThreadIdX = "rocdl.workitem.id.x";
        /// The thread's position in its workgroup, along y.
        op ThreadIdY = "rocdl.workitem.id.y";
        /// The thread's position in its workgroup, along z.
        op ThreadIdZ = "rocdl.workitem.id.z";
        /// The workgroup's position in the grid, along x.
        op BlockIdX = "rocdl.workgroup.id.x";
        /// The workgroup's position in the grid, along y.
        op BlockIdY = "rocdl.workgroup.id.y";
        /// The workgroup's position in the grid, along z.
        op BlockIdZ = "rocdl.workgroup.id.z";
        /// The cluster's position in the grid, along x.
        op ClusterIdX = "rocdl.cluster.id.x";
        /// The cluster's position in the grid, along y.
        op ClusterIdY = "rocdl.cluster.id.y";
        /// The cluster's position in the grid, along z.
        op ClusterIdZ = "rocdl.cluster.id.z";
        /// How many threads a workgroup has along x.
        op BlockDimX = "rocdl.workgroup.dim.x";
        /// How many threads a workgroup has along y.
        op BlockDimY = "rocdl.workgroup.dim.y";
        /// How many threads a workgroup has along z.
        op BlockDimZ = "rocdl.workgroup.dim.z";
        /// The size of the grid along x.
        op GridDimX = "rocdl.grid.dim.x";
        /// The size of the grid along y.
        op GridDimY = "rocdl.grid.dim.y";
        /// The size of the grid along z.
        op GridDimZ = "rocdl.grid.dim.z";
        /// How many lanes a wave has.
        op WavefrontSize = "rocdl.wavefrontsize";
    }

    family {
        operands { in0: I32, in1: I32 }
        attributes { arg_attrs?: ArrayOf<Dictionary>, res_attrs?: ArrayOf<Dictionary> }
        inferred results { res: I32 }
        traits { Pure }
        syntax: format("$in0 `,` $in1 attr-dict `:` `(` type($in0) `,` type($in1) `)` `->` type($res)"),
    } for {
        /// Adds to `in1` how many bits of a mask of lanes 0 to 31 are set below this lane.
        op MbcntLo = "rocdl.mbcnt.lo";
        /// Adds to `in1` how many bits of a mask of lanes 32 to 63 are set below this lane.
        op MbcntHi = "rocdl.mbcnt.hi";
    }

    /// The value of another lane, by the pattern that `offset` encodes.
    op DsSwizzle = "rocdl.ds_swizzle" {
        operands { src: I32, offset: I32 }
        inferred results { res: I32 }
        syntax: format("$src `,` $offset attr-dict `:` `(` type($src) `,` type($offset) `)` `->` type($res)"),
    }

    /// The value of the lane whose id is a quarter of `index`.
    op DsBpermute = "rocdl.ds_bpermute" {
        operands { index: I32, src: I32 }
        inferred results { res: I32 }
        syntax: format("$index `,` $src attr-dict `:` `(` type($index) `,` type($src) `)` `->` type($res)"),
    }

    /// A mask of the lanes in which a condition holds.
    op Ballot = "rocdl.ballot" {
        operands { pred: I1 }
        results { res: TYPE }
        syntax: format("$pred attr-dict `:` type($res)"),
    }

    /// The value that the first active lane holds.
    op Readfirstlane = "rocdl.readfirstlane" {
        operands { src: TYPE }
        inferred results { res: TYPE }
        rules { same_type(&["res", "src"]) }
        syntax: format("$src attr-dict `:` type($res)"),
    }

    /// The value that a given lane holds.
    op Readlane = "rocdl.readlane" {
        operands { src0: TYPE, src1: I32 }
        inferred results { res: TYPE }
        rules { same_type(&["res", "src0"]) }
        syntax: format("$src0 `,` $src1 attr-dict `:` `(` type($src0) `,` type($src1) `)` `->` type($res)"),
    }

    /// The value of another lane, by a fixed pattern. A lane that is masked out keeps `old`.
    op DPPUpdate = "rocdl.update.dpp" {
        operands { old: TYPE, src: TYPE }
        attributes {
            dpp_ctrl as "dppCtrl": I32,
            row_mask as "rowMask": I32,
            bank_mask as "bankMask": I32,
            bound_ctrl as "boundCtrl": Bool,
        }
        inferred results { res: TYPE }
        rules { same_type(&["res", "src", "old"]) }
        syntax: format(
            "attr-dict $old `,` $src `with` $dpp_ctrl `,` $row_mask `,` $bank_mask `,` $bound_ctrl `:` type($src)"
        ),
    }

    /// The value of a chosen lane in the other row of 16.
    op PermlaneX16 = "rocdl.permlanex16" {
        operands { old: TYPE, src0: TYPE, src1: TYPE, src2: TYPE }
        attributes { fi: Bool, bound_control as "boundControl": Bool }
        inferred results { res: TYPE }
        rules { same_type(&["res", "old", "src0"]), same_type(&["src1", "src2"]) }
        syntax: format(
            "attr-dict $old `,` $src0 `,` $src1 `,` $src2 `,` $fi `,` $bound_control `:` type($src0) `,` type($src1)"
        ),
    }

    family {
        operands { old: I32, src: I32 }
        attributes { fi: Bool, bound_control as "boundControl": Bool }
        inferred results { res: WORD_PAIR }
        syntax: format(
            "attr-dict $old `,` $src `,` $fi `,` $bound_control `:` `(` type($old) `,` type($src) `)` `->` \
             custom<Struct>(type($res))"
        ).with(&[SHORT_STRUCT]),
    } for {
        /// Exchanges the odd rows of 16 lanes of one value with the even rows of another.
        op Permlane16Swap = "rocdl.permlane16.swap";
        /// Exchanges the upper 32 lanes of one value with the lower 32 of another.
        op Permlane32Swap = "rocdl.permlane32.swap";
    }
}
