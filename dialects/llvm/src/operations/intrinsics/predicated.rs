//! Operations on the active lanes: those among the first `evl` that a mask enables.

use marlstone_parser::prelude::*;

use crate::constraints::*;

operations! {
    group llvm_predicated_intrinsics;

    /// Reads the active lanes from evenly spaced addresses.
    op VPStridedLoad = "llvm.intr.experimental.vp.strided.load" {
        operands { ptr: POINTER, stride: SIGNLESS_INTEGER, mask: MASK, evl: I32 }
        results { res: TYPE }
    }

    /// Writes the active lanes to evenly spaced addresses.
    op VPStridedStore = "llvm.intr.experimental.vp.strided.store" {
        operands { val: VECTOR, ptr: POINTER, stride: SIGNLESS_INTEGER, mask: MASK, evl: I32 }
    }

    family {
        operands { lhs: INTEGER_VECTOR, rhs: INTEGER_VECTOR, mask: MASK, evl: I32 }
        results { res: TYPE }
        traits { Pure }
    } for {
        /// `llvm.add` on the active lanes.
        op VPAdd = "llvm.intr.vp.add";
        /// `llvm.and` on the active lanes.
        op VPAnd = "llvm.intr.vp.and";
        /// `llvm.ashr` on the active lanes.
        op VPAShr = "llvm.intr.vp.ashr";
        /// `llvm.lshr` on the active lanes.
        op VPLShr = "llvm.intr.vp.lshr";
        /// `llvm.mul` on the active lanes.
        op VPMul = "llvm.intr.vp.mul";
        /// `llvm.or` on the active lanes.
        op VPOr = "llvm.intr.vp.or";
        /// `llvm.sdiv` on the active lanes.
        op VPSDiv = "llvm.intr.vp.sdiv";
        /// `llvm.shl` on the active lanes.
        op VPShl = "llvm.intr.vp.shl";
        /// `llvm.intr.smax` on the active lanes.
        op VPSMax = "llvm.intr.vp.smax";
        /// `llvm.intr.smin` on the active lanes.
        op VPSMin = "llvm.intr.vp.smin";
        /// `llvm.srem` on the active lanes.
        op VPSRem = "llvm.intr.vp.srem";
        /// `llvm.sub` on the active lanes.
        op VPSub = "llvm.intr.vp.sub";
        /// `llvm.udiv` on the active lanes.
        op VPUDiv = "llvm.intr.vp.udiv";
        /// `llvm.intr.umax` on the active lanes.
        op VPUMax = "llvm.intr.vp.umax";
        /// `llvm.intr.umin` on the active lanes.
        op VPUMin = "llvm.intr.vp.umin";
        /// `llvm.urem` on the active lanes.
        op VPURem = "llvm.intr.vp.urem";
        /// `llvm.xor` on the active lanes.
        op VPXor = "llvm.intr.vp.xor";
    }

    family {
        operands { lhs: FLOAT_VECTOR, rhs: FLOAT_VECTOR, mask: MASK, evl: I32 }
        results { res: TYPE }
        traits { Pure }
    } for {
        /// `llvm.fadd` on the active lanes.
        op VPFAdd = "llvm.intr.vp.fadd";
        /// `llvm.fdiv` on the active lanes.
        op VPFDiv = "llvm.intr.vp.fdiv";
        /// `llvm.fmul` on the active lanes.
        op VPFMul = "llvm.intr.vp.fmul";
        /// `llvm.frem` on the active lanes.
        op VPFRem = "llvm.intr.vp.frem";
        /// `llvm.fsub` on the active lanes.
        op VPFSub = "llvm.intr.vp.fsub";
    }

    family {
        operands { op1: FLOAT_VECTOR, op2: FLOAT_VECTOR, op3: FLOAT_VECTOR, mask: MASK, evl: I32 }
        results { res: TYPE }
        traits { Pure }
    } for {
        /// `llvm.intr.fma` on the active lanes.
        op VPFma = "llvm.intr.vp.fma";
        /// `llvm.intr.fmuladd` on the active lanes.
        op VPFMulAdd = "llvm.intr.vp.fmuladd";
    }

    /// `llvm.fneg` on the active lanes.
    op VPFNeg = "llvm.intr.vp.fneg" {
        operands { op: FLOAT_VECTOR, mask: MASK, evl: I32 }
        results { res: TYPE }
        traits { Pure }
    }

    family {
        operands { src: FLOAT_VECTOR, mask: MASK, evl: I32 }
        results { res: TYPE }
        traits { Pure }
    } for {
        /// `llvm.fpext` on the active lanes.
        op VPFPExt = "llvm.intr.vp.fpext";
        /// `llvm.fptosi` on the active lanes.
        op VPFPToSI = "llvm.intr.vp.fptosi";
        /// `llvm.fptoui` on the active lanes.
        op VPFPToUI = "llvm.intr.vp.fptoui";
        /// `llvm.fptrunc` on the active lanes.
        op VPFPTrunc = "llvm.intr.vp.fptrunc";
    }

    family {
        operands { src: INTEGER_VECTOR, mask: MASK, evl: I32 }
        results { res: TYPE }
        traits { Pure }
    } for {
        /// `llvm.inttoptr` on the active lanes.
        op VPIntToPtr = "llvm.intr.vp.inttoptr";
        /// `llvm.sext` on the active lanes.
        op VPSExt = "llvm.intr.vp.sext";
        /// `llvm.sitofp` on the active lanes.
        op VPSIToFP = "llvm.intr.vp.sitofp";
        /// `llvm.trunc` on the active lanes.
        op VPTrunc = "llvm.intr.vp.trunc";
        /// `llvm.uitofp` on the active lanes.
        op VPUIToFP = "llvm.intr.vp.uitofp";
        /// `llvm.zext` on the active lanes.
        op VPZExt = "llvm.intr.vp.zext";
    }

    /// `llvm.load` on the active lanes.
    op VPLoad = "llvm.intr.vp.load" {
        operands { ptr: POINTER, mask: MASK, evl: I32 }
        results { res: TYPE }
    }

    family {
        operands { cond: MASK, true_val: VECTOR, false_val: VECTOR, evl: I32 }
        results { res: TYPE }
        traits { Pure }
    } for {
        /// Takes the active lanes from one vector, and all others from a second.
        op VPMergeMin = "llvm.intr.vp.merge";
        /// Chooses between two vectors in the first `evl` lanes.
        op VPSelectMin = "llvm.intr.vp.select";
    }

    /// `llvm.ptrtoint` on the active lanes.
    op VPPtrToInt = "llvm.intr.vp.ptrtoint" {
        operands { src: POINTER_VECTOR, mask: MASK, evl: I32 }
        results { res: TYPE }
        traits { Pure }
    }

    family {
        operands { start_value: SIGNLESS_INTEGER, val: INTEGER_VECTOR, mask: MASK, evl: I32 }
        results { res: TYPE }
        traits { Pure }
    } for {
        /// The sum of a start value and the active lanes.
        op VPReduceAdd = "llvm.intr.vp.reduce.add";
        /// The bitwise and of a start value and the active lanes.
        op VPReduceAnd = "llvm.intr.vp.reduce.and";
        /// The product of a start value and the active lanes.
        op VPReduceMul = "llvm.intr.vp.reduce.mul";
        /// The bitwise or of a start value and the active lanes.
        op VPReduceOr = "llvm.intr.vp.reduce.or";
        /// The signed maximum of a start value and the active lanes.
        op VPReduceSMax = "llvm.intr.vp.reduce.smax";
        /// The signed minimum of a start value and the active lanes.
        op VPReduceSMin = "llvm.intr.vp.reduce.smin";
        /// The unsigned maximum of a start value and the active lanes.
        op VPReduceUMax = "llvm.intr.vp.reduce.umax";
        /// The unsigned minimum of a start value and the active lanes.
        op VPReduceUMin = "llvm.intr.vp.reduce.umin";
        /// The exclusive or of a start value and the active lanes.
        op VPReduceXor = "llvm.intr.vp.reduce.xor";
    }

    family {
        operands { start_value: FLOAT, val: FLOAT_VECTOR, mask: MASK, evl: I32 }
        results { res: TYPE }
        traits { Pure }
    } for {
        /// The float sum of a start value and the active lanes.
        op VPReduceFAdd = "llvm.intr.vp.reduce.fadd";
        /// The float maximum of a start value and the active lanes.
        op VPReduceFMax = "llvm.intr.vp.reduce.fmax";
        /// The float minimum of a start value and the active lanes.
        op VPReduceFMin = "llvm.intr.vp.reduce.fmin";
        /// The float product of a start value and the active lanes.
        op VPReduceFMul = "llvm.intr.vp.reduce.fmul";
    }

    /// `llvm.store` on the active lanes.
    op VPStore = "llvm.intr.vp.store" {
        operands { val: VECTOR, ptr: POINTER, mask: MASK, evl: I32 }
    }
}
