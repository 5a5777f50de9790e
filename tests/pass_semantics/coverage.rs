//! Every registered pass is in one of these tests, is a step of a back end, or is exempt for a reason.

use std::collections::HashSet;

use marlstone::lowering::{Pipeline, Target};

use crate::{loops, sample_programs::SAMPLES, scalars, tensors};

const EXEMPT: &[(&[&str], &str)] = &[
    (&["print-ir", "print-op-stats", "view-op-graph"], "they change nothing"),
    (
        &["convert-complex-to-libm", "convert-linalg-to-std", "convert-math-to-libm"],
        "their output calls a library that the test would have to supply",
    ),
    (&["affine-pipeline-data-transfer"], "no back end runs a DMA"),
    (&["gpu-kernel-outlining", "gpu-launch-sink-index-computations"], "their programs need a GPU"),
    (&["store-constants-in-globals", "store-to-donated-arguments"], "a back end adds them where a program asks"),
    (&["llvm-add-comdats"], "it only instructs a linker"),
    (&["transform-interpreter"], "what it does is up to its script"),
];

/// The names of the passes that the tests in this folder run, among the words of their options.
fn tested() -> HashSet<&'static str> {
    let mut pipelines: Vec<&'static str> = Vec::new();
    pipelines.extend(scalars::PIPELINES);
    pipelines.extend(loops::ON_AFFINE.iter().chain(loops::ON_SCF).copied());
    pipelines.extend(tensors::ON_TENSORS);
    pipelines.extend(tensors::TO_BUFFERS);
    pipelines.extend(SAMPLES.iter().flat_map(|sample| sample.pipelines.iter().copied()));
    pipelines.into_iter().flat_map(|pipeline| pipeline.split([',', '{'])).collect()
}

/// Every program that a test runs on a back end goes through these, and is compared with known results.
fn back_end_steps() -> HashSet<&'static str> {
    let mut names = HashSet::new();
    for target in [Target::CPU, Target::GPU] {
        names.extend(Pipeline::new(&target).steps().map(|step| step.pass().name()));
    }
    names
}

#[test]
fn every_pass_is_tested_or_exempt() {
    let context = marlstone::context();
    let registered: Vec<&str> = context.passes().map(|pass| pass.name()).collect();
    let mut covered = tested();
    for &(names, reason) in EXEMPT {
        for &name in names {
            assert!(registered.contains(&name), "'{name}' is exempt, but is no pass");
            assert!(covered.insert(name), "'{name}' is tested, though it is exempt because {reason}");
        }
    }
    covered.extend(back_end_steps());
    let missing: Vec<&str> = registered.into_iter().filter(|name| !covered.contains(name)).collect();
    assert!(missing.is_empty(), "add these to a pipeline in tests/pass_semantics: {missing:?}");
}
