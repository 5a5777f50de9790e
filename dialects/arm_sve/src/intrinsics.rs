//! Operations that each stand for one of LLVM's intrinsics.

use marlstone_parser::prelude::*;
use marlstone_support::vectors::{SCALABLE_VECTOR, SVE_PREDICATE};

use crate::constraints::*;

operations! {
    group arm_sve_intrinsics;

    family {
        operands { mask: SCALABLE_VECTOR, lhs: SCALABLE_VECTOR, rhs: SCALABLE_VECTOR }
        results { res: LLVM_TYPE }
    } for {
        /// The intrinsic behind `arm_sve.masked.addi`.
        op IntrAdd = "arm_sve.intr.add";
        /// The intrinsic behind `arm_sve.masked.subi`.
        op IntrSub = "arm_sve.intr.sub";
        /// The intrinsic behind `arm_sve.masked.muli`.
        op IntrMul = "arm_sve.intr.mul";
        /// The intrinsic behind `arm_sve.masked.divi_signed`.
        op IntrSdiv = "arm_sve.intr.sdiv";
        /// The intrinsic behind `arm_sve.masked.divi_unsigned`.
        op IntrUdiv = "arm_sve.intr.udiv";
        /// The intrinsic behind `arm_sve.masked.addf`.
        op IntrFadd = "arm_sve.intr.fadd";
        /// The intrinsic behind `arm_sve.masked.subf`.
        op IntrFsub = "arm_sve.intr.fsub";
        /// The intrinsic behind `arm_sve.masked.mulf`.
        op IntrFmul = "arm_sve.intr.fmul";
        /// The intrinsic behind `arm_sve.masked.divf`.
        op IntrFdiv = "arm_sve.intr.fdiv";
    }

    family {
        operands { acc: SCALABLE_VECTOR, lhs: SCALABLE_VECTOR, rhs: SCALABLE_VECTOR }
        results { res: LLVM_TYPE }
    } for {
        /// The intrinsic behind `arm_sve.sdot`.
        op IntrSdot = "arm_sve.intr.sdot";
        /// The intrinsic behind `arm_sve.udot`.
        op IntrUdot = "arm_sve.intr.udot";
        /// The intrinsic behind `arm_sve.smmla`.
        op IntrSmmla = "arm_sve.intr.smmla";
        /// The intrinsic behind `arm_sve.ummla`.
        op IntrUmmla = "arm_sve.intr.ummla";
        /// The intrinsic behind `arm_sve.usmmla`.
        op IntrUsmmla = "arm_sve.intr.usmmla";
    }

    /// `arm_sve.convert_from_svbool` on one register.
    op IntrConvertFromSvbool = "arm_sve.intr.convert.from.svbool" {
        operands { svbool: SVBOOL }
        results { res: SVE_PREDICATE }
    }

    /// Sets each lane whose number, added to `base`, is less than `n`.
    op IntrWhilelt = "arm_sve.intr.whilelt" {
        operands { base: I64, n: I64 }
        results { res: SVE_PREDICATE }
        traits { Pure }
    }

    /// `arm_sve.convert_to_svbool` on one register.
    op IntrConvertToSvbool = "arm_sve.intr.convert.to.svbool" {
        operands { mask: SVE_PREDICATE }
        inferred results { res: SVBOOL }
    }

    /// `arm_sve.psel` on a whole predicate register.
    op IntrPsel = "arm_sve.intr.psel" {
        operands { p1: SVBOOL, p2: SVE_PREDICATE, index: I32 }
        inferred results { res: SVBOOL }
        traits { Pure }
    }

    /// The intrinsic behind `arm_sve.dupq_lane`.
    op IntrDupqLane = "arm_sve.intr.dupq_lane" {
        operands { v: ONE_DIMENSIONAL }
        attributes { lane: I64 }
        results { res: LLVM_TYPE }
    }

    /// `arm_sve.zip.x2`, with its results in one structure.
    op IntrZipX2 = "arm_sve.intr.zip.x2" {
        operands { v1: SCALABLE_VECTOR, v2: SCALABLE_VECTOR }
        results { res: LLVM_TYPE }
    }

    /// `arm_sve.zip.x4`, with its results in one structure.
    op IntrZipX4 = "arm_sve.intr.zip.x4" {
        operands { v1: SCALABLE_VECTOR, v2: SCALABLE_VECTOR, v3: SCALABLE_VECTOR, v4: SCALABLE_VECTOR }
        results { res: LLVM_TYPE }
    }
}
