//! Loops leave the same elements in memory before and after each loop pass.

use marlstone::{
    codegen::{Argument, Tensor, cpu},
    ir::{Arena, Context, Result},
    parser,
};

use crate::loop_programs::{Dialect, generate};

pub const ON_AFFINE: &[&str] = &[
    "affine-loop-tile{tile-size=4 separate}",
    "affine-loop-tile{tile-sizes=2,3},affine-simplify-structures,affine-simplify-min-max",
    "affine-loop-unroll",
    "affine-loop-unroll-jam{unroll-jam-factor=2}",
    "affine-loop-invariant-code-motion",
    "affine-loop-normalize{promote-single-iter},affine-loop-coalescing",
    "affine-scalrep",
    "affine-loop-fusion",
    "affine-data-copy-generate{generate-dma=false fast-mem-space=0}",
    "affine-super-vectorize{virtual-vector-size=4}",
    "affine-super-vectorize{virtual-vector-size=2,4}",
    "affine-parallelize",
    "affine-parallelize,lower-affine,scf-parallel-loop-fusion,scf-parallel-loop-tiling{parallel-loop-tile-sizes=2,4},\
     scf-parallel-loop-specialization,scf-parallel-for-to-nested-fors",
    "affine-fold-memref-alias-ops,normalize-memrefs,affine-expand-index-ops",
];

pub const ON_SCF: &[&str] = &[
    "scf-for-loop-peeling,scf-for-loop-canonicalization",
    "scf-for-loop-peeling{peel-front}",
    "affine-loop-coalescing",
    "scf-for-to-while",
    "lower-affine,scf-for-loop-range-folding,scf-for-loop-specialization",
    "lower-affine,int-range-optimizations,arith-unsigned-when-equivalent,arith-expand",
    "fold-memref-alias-ops,flatten-memref,memref-expand",
];

/// The text after the passes, and the matrices after a call with each pair of bounds.
fn outcome(context: &Context, source: &str, passes: &str) -> Result<(String, Vec<[Tensor; 3]>)> {
    let mut ir = Arena::new(context);
    let module = parser::parse_module(&mut ir, source)?;
    parser::parse_pass_pipeline(context, &format!("builtin.module({passes})"))?.run(module, &mut ir)?;
    module.verify(&ir)?;
    let executable = cpu::compile(module, &ir, &cpu::Options::new().threads(1))?;
    let call = |bounds: [i64; 2]| {
        let mut matrices = [1, 1000, -7].map(|scale| {
            Tensor::new(&[24, 24], &(0..24 * 24).map(|index| index * scale).collect::<Vec<i64>>()).unwrap()
        });
        let bounds = bounds.map(Tensor::scalar);
        let arguments = matrices.iter_mut().map(Argument::from).chain(bounds.iter().map(Argument::from));
        executable.function("main")?.call(arguments)?;
        Ok(matrices)
    };
    let matrices = [[7, 2], [-3, -3], [2, -3]].into_iter().map(call).collect::<Result<_>>()?;
    Ok((parser::print(module, &ir).to_string(), matrices))
}

fn check(dialect: Dialect, pipelines: &[&str]) {
    let context = marlstone::context();
    let mut changes = 0;
    for seed in crate::seeds(0..25) {
        let source = generate(seed, dialect);
        let (before, expected) = outcome(&context, &source, "").unwrap();
        for passes in pipelines {
            let (after, actual) =
                outcome(&context, &source, passes).unwrap_or_else(|it| panic!("{passes}: {it}\n{source}"));
            assert!(actual == expected, "seed {seed}, {passes}:\n{before}\n{after}");
            changes += usize::from(before != after);
        }
    }
    assert!(changes >= pipelines.len(), "the passes found nothing to do");
}

#[test]
fn affine_passes_keep_results() {
    check(Dialect::Affine, ON_AFFINE);
}

#[test]
fn scf_passes_keep_results() {
    check(Dialect::Scf, ON_SCF);
}
