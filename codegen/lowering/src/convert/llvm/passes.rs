//! The conversions as passes, with mlir-opt's options.

use marlstone_dlti::DataLayoutSpecAttribute;
use marlstone_ir::{
    Arena, IntegerAttribute, Operation, Result, Type, TypeAttribute, ensure_supported,
    pass::{Pass, PassOption, PassOptions},
};

use super::{
    CONVERTIBLE_TO_LLVM, Options, convert_to_llvm,
    types::Types,
    vectors::{Contraction, Transposition},
};
use crate::{
    convert::complex::{Division, RANGE_SUMMARY},
    passes::PATTERN_ROLLBACK,
};

const INDEX_WIDTH: PassOption =
    PassOption::integer("index-bitwidth", 0, "The width of an index: 16, 32 or 64, or 0 for 64");

fn convert(root: Operation, ir: &mut Arena, given: &PassOptions, dialect: &str, options: Options) -> Result<()> {
    let types = Types::with_index_width(given.integer("index-bitwidth"))?;
    convert_to_llvm(root, ir, &[dialect], Options { types, ..options })
}

/// The width of an index for `dynamic`: that of the nearest data layout which states one, or else 0.
fn index_width_of_target(root: Operation, ir: &Arena) -> Result<i64> {
    for module in root.walk(ir).filter(|it| it.name(ir) == "gpu.module") {
        if module.attribute(ir, "targets").is_some_and(|targets| targets.to_string().contains("#nvvm.target")) {
            return Err(module.unsupported(ir, "cannot be converted for an #nvvm.target"));
        }
    }
    let index = *TypeAttribute::new(Type::index(ir.context()));
    let stated = |scope: Operation| {
        let layout = scope.attribute(ir, "dlti.dl_spec")?.cast::<DataLayoutSpecAttribute>()?;
        layout.entries().into_iter().find(|entry| entry.key() == index)?.value().cast::<IntegerAttribute>()
    };
    Ok(root.ancestors(ir).find_map(stated).map_or(0, IntegerAttribute::to_i64))
}

macro_rules! plain_conversions {
    ($($constant:ident = $dialect:literal;)*) => {$(
        #[doc = concat!("`convert-", $dialect, "-to-llvm`")]
        pub static $constant: Pass = Pass::with_options(
            concat!("convert-", $dialect, "-to-llvm"),
            concat!("Rewrite ", $dialect, " in the llvm dialect"),
            &[INDEX_WIDTH],
            |root, ir, given| convert(root, ir, given, $dialect, Options::default()),
        );
    )*};
}

plain_conversions! {
    CONVERT_ARITH_TO_LLVM = "arith";
    CONVERT_CF_TO_LLVM = "cf";
    CONVERT_INDEX_TO_LLVM = "index";
    CONVERT_UB_TO_LLVM = "ub";
}

/// `convert-to-llvm`
pub static CONVERT_TO_LLVM: Pass = Pass::with_options(
    "convert-to-llvm",
    "Rewrite arith, cf, complex, func, index, math, memref, ub and vector in the llvm dialect",
    &[
        PATTERN_ROLLBACK,
        INDEX_WIDTH,
        PassOption::flag("dynamic", false, "Take the width of an index from the data layout"),
        PassOption::text("filter-dialects", "", "Only these dialects, with commas between them"),
    ],
    |root, ir, given| {
        let named: Vec<&str> = given.text("filter-dialects").split(',').filter(|it| !it.is_empty()).collect();
        for dialect in &named {
            ensure_supported!(
                CONVERTIBLE_TO_LLVM.contains(dialect),
                "has no conversion of '{dialect}' to the llvm dialect"
            );
        }
        let index_width = match given.integer("index-bitwidth") {
            0 if given.flag("dynamic") => index_width_of_target(root, ir)?,
            width => width,
        };
        let options = Options { types: Types::with_index_width(index_width)?, ..Options::default() };
        convert_to_llvm(root, ir, if named.is_empty() { &CONVERTIBLE_TO_LLVM } else { &named }, options)
    },
);

/// `convert-func-to-llvm`
pub static CONVERT_FUNC_TO_LLVM: Pass = Pass::with_options(
    "convert-func-to-llvm",
    "Rewrite func in the llvm dialect",
    &[INDEX_WIDTH, PassOption::flag("use-bare-ptr-memref-call-conv", false, "Pass a static memref as one pointer")],
    |root, ir, given| {
        let has_bare_pointers = given.flag("use-bare-ptr-memref-call-conv");
        convert(root, ir, given, "func", Options { has_bare_pointers, ..Options::default() })
    },
);

/// `convert-math-to-llvm`
pub static CONVERT_MATH_TO_LLVM: Pass = Pass::with_options(
    "convert-math-to-llvm",
    "Rewrite math in the llvm dialect",
    &[PassOption::flag("approximate-log1p", true, "Rewrite log1p as the logarithm of a sum, or else leave it")],
    |root, ir, given| {
        let options = Options { keeps_log1p: !given.flag("approximate-log1p"), ..Options::default() };
        convert_to_llvm(root, ir, &["math"], options)
    },
);

/// `convert-complex-to-llvm`
pub static CONVERT_COMPLEX_TO_LLVM: Pass = Pass::with_options(
    "convert-complex-to-llvm",
    "Rewrite complex in the llvm dialect",
    &[PassOption::choice("complex-range", &["basic", "improved", "none"], RANGE_SUMMARY)],
    |root, ir, given| {
        let division = Division::for_range(given.text("complex-range"));
        convert_to_llvm(root, ir, &["complex"], Options { division, ..Options::default() })
    },
);

/// `finalize-memref-to-llvm`
pub static FINALIZE_MEMREF_TO_LLVM: Pass = Pass::with_options(
    "finalize-memref-to-llvm",
    "Rewrite memref in the llvm dialect",
    &[
        INDEX_WIDTH,
        PassOption::flag("use-aligned-alloc", false, "Call aligned_alloc in place of malloc"),
        PassOption::flag("use-generic-functions", false, "Call _mlir_memref_to_llvm_alloc and its kin"),
    ],
    |root, ir, given| {
        let options = Options {
            uses_aligned_alloc: given.flag("use-aligned-alloc"),
            uses_generic_functions: given.flag("use-generic-functions"),
            ..Options::default()
        };
        convert(root, ir, given, "memref", options)
    },
);

/// `convert-vector-to-llvm`
pub static CONVERT_VECTOR_TO_LLVM: Pass = Pass::with_options(
    "convert-vector-to-llvm",
    "Rewrite vector in the llvm dialect",
    &[
        INDEX_WIDTH,
        PassOption::flag("force-32bit-vector-indices", true, "Number the lanes of masks in 32 bits"),
        PassOption::flag("reassociate-fp-reductions", false, "Let sums and products of floats be reordered"),
        PassOption::flag("use-vector-alignment", false, "Assume that loads and stores are aligned to whole rows"),
        PassOption::choice(
            "vector-contract-lowering",
            &["dot", "llvmintr", "outerproduct", "parallelarith"],
            "What a contraction becomes",
        ),
        PassOption::choice(
            "vector-transpose-lowering",
            &["eltwise", "llvmintr", "shuffle1d", "shuffle16x16"],
            "What the transposition of a matrix becomes",
        ),
    ],
    |root, ir, given| {
        let options = Options {
            has_narrow_lane_numbers: given.flag("force-32bit-vector-indices"),
            reassociates: given.flag("reassociate-fp-reductions"),
            aligns_whole_vectors: given.flag("use-vector-alignment"),
            contraction: match given.text("vector-contract-lowering") {
                "llvmintr" => Contraction::Intrinsic,
                "outerproduct" => Contraction::ByRows,
                "parallelarith" => Contraction::Elementwise,
                _ => Contraction::Dots,
            },
            transposition: match given.text("vector-transpose-lowering") {
                "llvmintr" => Transposition::Intrinsic,
                "shuffle1d" => Transposition::OneShuffle,
                "shuffle16x16" => Transposition::Interleaving,
                _ => Transposition::ByLanes,
            },
            ..Options::default()
        };
        convert(root, ir, given, "vector", options)
    },
);
