//! What holds for all inputs, tried on seeded ones.

#[path = "../../fuzz/src/checks.rs"]
#[allow(dead_code, reason = "tests/bytecode runs the check of bytecode")]
mod checks;
mod generated;
mod limits;
mod long_inputs;
#[path = "../../fuzz/src/mutation.rs"]
mod mutation;
mod naming;
mod threads;

use std::{fs, path::Path};

use marlstone::{
    ir::{Arena, Attribute, Operation},
    opt,
    parser::{self, Source},
};

/// What `marlstone opt` prints, or its first error.
fn opt(text: &str, flags: &[&str]) -> Result<String, String> {
    let context = marlstone::context();
    let flags = ["--allow-unregistered-dialect"].iter().chain(flags);
    let outcome = opt::run(&context, Source::from(text), &opt::Options::from_flags(&context, flags).unwrap());
    outcome
        .diagnostics
        .first()
        .map_or_else(|| Ok(String::from_utf8(outcome.output.concat()).unwrap()), |it| Err(it.to_string()))
}

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|index| line(index) + "\n").collect()
}

/// The short pieces of the file tests: each part, or each function of a long one.
fn programs(path: &Path) -> Vec<String> {
    let Ok(entries) = fs::read_dir(path) else {
        let text = if path.extension().is_some_and(|it| it == "mlir") {
            fs::read_to_string(path).unwrap()
        } else {
            String::new()
        };
        let pieces = text.split("// -----").flat_map(|part| part.split_inclusive("\n}\n"));
        return pieces.filter(|it| (20..2000).contains(&it.len())).map(String::from).collect();
    };
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths.iter().flat_map(|path| programs(path)).collect()
}

#[test]
fn mutated_programs_pass_the_fuzzers_checks() {
    let (programs, mut random) = (programs(Path::new("tests")), fastrand::Rng::with_seed(7));
    let (checks, mut reached) =
        ([checks::parse, checks::verify, checks::print, checks::reparse, checks::canonicalize], [0; 5]);
    for round in 0..2000 {
        let text = mutation::mutate(random.choice(&programs).unwrap(), &mut random);
        let outcome = std::panic::catch_unwind(|| checks[round % 5](&text));
        reached[round % 5] += usize::from(outcome.unwrap_or_else(|_| panic!("check {} fails on:\n{text}", round % 5)));
    }
    assert!(reached.iter().all(|&count| count >= 20), "too few inputs are valid: {reached:?}");
}

#[test]
fn every_operation_keeps_an_attribute_through_its_custom_form() {
    let context = marlstone::context();
    context.set_allows_unregistered_dialects(true);
    let mut kinds = std::collections::HashSet::new();
    for text in round_trip_files() {
        let mut ir = Arena::new(&context);
        let module = parser::parse_module(&mut ir, &text).unwrap();
        let operations: Vec<Operation> = module.walk(&ir).collect();
        for operation in &operations {
            operation.set_attribute(&mut ir, "test.kept", Attribute::unit(&context));
        }
        module.verify(&ir).unwrap();
        let printed = parser::print(module, &ir).to_string();
        let copy = parser::parse_module(&mut ir, &printed).unwrap_or_else(|error| panic!("{error}\n{printed}"));
        let kept = copy.walk(&ir).filter(|operation| operation.attribute(&ir, "test.kept").is_some());
        assert_eq!(kept.count(), operations.len(), "{printed}");
        kinds.extend(operations.iter().map(|operation| operation.name(&ir)));
    }
    assert!(kinds.len() > 800, "only {} kinds of operation were tried", kinds.len());
}

/// The parts of each dialect's files of valid IR.
fn round_trip_files() -> Vec<String> {
    let folders = fs::read_dir("tests/dialects").unwrap().map(|entry| entry.unwrap().path());
    let files = folders.flat_map(|folder| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()));
    let sources = files.filter(|path| path.extension().is_some_and(|it| it == "mlir"));
    sources
        .map(|path| fs::read_to_string(path).unwrap())
        .filter(|text| !text.contains("expected-error"))
        .flat_map(|text| text.split("// -----").map(String::from).collect::<Vec<_>>())
        .collect()
}
