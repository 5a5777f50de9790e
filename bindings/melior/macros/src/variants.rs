//! melior's name for each operation's wrapper, which is that of MLIR's C++ class.

/// Those that no rule gives.
const IRREGULAR: &[(&str, &str)] = &[
    ("arm_neon.intr.smull", "SMull"),
    ("arm_sme.fmopa_2way", "FMopa2Way"),
    ("arm_sme.fmops_2way", "FMops2Way"),
    ("arm_sme.smopa_2way", "SMopa2Way"),
    ("arm_sme.smopa_4way", "SMopa4Way"),
    ("arm_sme.smops_2way", "SMops2Way"),
    ("arm_sme.smops_4way", "SMops4Way"),
    ("arm_sme.streaming_vl", "StreamingVL"),
    ("arm_sme.sumopa_4way", "SuMopa4Way"),
    ("arm_sme.sumops_4way", "SuMops4Way"),
    ("arm_sme.umopa_2way", "UMopa2Way"),
    ("arm_sme.umopa_4way", "UMopa4Way"),
    ("arm_sme.umops_2way", "UMops2Way"),
    ("arm_sme.umops_4way", "UMops4Way"),
    ("arm_sme.usmopa_4way", "UsMopa4Way"),
    ("arm_sme.usmops_4way", "UsMops4Way"),
    ("arm_sve.dupq_lane", "DupQLane"),
    ("arm_sve.intr.add", "ScalableMaskedAddIIntr"),
    ("arm_sve.intr.bfmmla", "Bfmmla"),
    ("arm_sve.intr.dupq_lane", "DupQLaneIntr"),
    ("arm_sve.intr.fadd", "ScalableMaskedAddFIntr"),
    ("arm_sve.intr.fdiv", "ScalableMaskedDivFIntr"),
    ("arm_sve.intr.fmul", "ScalableMaskedMulFIntr"),
    ("arm_sve.intr.fsub", "ScalableMaskedSubFIntr"),
    ("arm_sve.intr.mul", "ScalableMaskedMulIIntr"),
    ("arm_sve.intr.sdiv", "ScalableMaskedSDivIIntr"),
    ("arm_sve.intr.sub", "ScalableMaskedSubIIntr"),
    ("arm_sve.intr.udiv", "ScalableMaskedUDivIIntr"),
    ("arm_sve.intr.whilelt", "WhileLTIntr"),
    ("arm_sve.masked.addf", "ScalableMaskedAddF"),
    ("arm_sve.masked.addi", "ScalableMaskedAddI"),
    ("arm_sve.masked.divf", "ScalableMaskedDivF"),
    ("arm_sve.masked.divi_signed", "ScalableMaskedSDivI"),
    ("arm_sve.masked.divi_unsigned", "ScalableMaskedUDivI"),
    ("arm_sve.masked.mulf", "ScalableMaskedMulF"),
    ("arm_sve.masked.muli", "ScalableMaskedMulI"),
    ("arm_sve.masked.subf", "ScalableMaskedSubF"),
    ("arm_sve.masked.subi", "ScalableMaskedSubI"),
    ("memref.atomic_rmw", "AtomicRMW"),
    ("memref.generic_atomic_rmw", "GenericAtomicRMW"),
    ("pdl_interp.foreach", "ForEach"),
    ("transform.apply_conversion_patterns.dialect_to_llvm", "ApplyToLLVMConversionPatterns"),
    ("transform.apply_cse", "ApplyCommonSubexpressionElimination"),
    ("transform.apply_dce", "ApplyDeadCodeElimination"),
    ("transform.apply_licm", "ApplyLoopInvariantCodeMotion"),
    ("transform.apply_patterns.canonicalization", "ApplyCanonicalizationPatterns"),
    ("transform.get_defining_op", "GetDefining"),
    ("transform.get_parent_op", "GetParent"),
    ("transform.match.param.cmpi", "MatchParamCmpI"),
    ("vector.contract", "Contraction"),
    ("vector.fma", "FMA"),
    ("vector.multi_reduction", "MultiDimReduction"),
    ("x86vector.avx.bcst_to_f32.packed", "BcstToPackedF32"),
    ("x86vector.avx.cvt.packed.even.indexed_to_f32", "CvtPackedEvenIndexedToF32"),
    ("x86vector.avx.cvt.packed.odd.indexed_to_f32", "CvtPackedOddIndexedToF32"),
    ("x86vector.avx.dot.i8", "DotInt8"),
    ("x86vector.avx512.cvt.packed.f32_to_bf16", "CvtPackedF32ToBF16"),
    ("x86vector.avx512.dot", "DotBF16"),
    ("x86vector.avx512.mask.rndscale", "MaskRndScale"),
    ("x86vector.avx512.mask.scalef", "MaskScaleF"),
    ("x86vector.avx512.vp2intersect", "Vp2Intersect"),
];

/// The name of an operation that Marlstone declares as `variant`.
pub fn of(name: &str, variant: &str) -> String {
    if let Some((_, irregular)) = IRREGULAR.iter().find(|(known, _)| *known == name) {
        return (*irregular).to_owned();
    }
    match name.split_once(".intr.") {
        Some(("llvm", "masked.load" | "masked.store")) => variant.to_owned(),
        Some(("llvm", rest)) if ["masked.", "vector.", "vscale"].iter().any(|it| rest.starts_with(it)) => {
            rest.replace('.', "_")
        }
        Some(("arm_sme", rest)) => format!("aarch64_sme_{}", rest.replace('.', "_")),
        Some(("arm_sve", _)) => format!("{}Intr", variant.trim_start_matches("Intr")),
        _ if name.starts_with("affine.") => format!("Affine{variant}"),
        _ => variant.to_owned(),
    }
}
