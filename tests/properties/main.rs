//! What holds for all inputs, tried on seeded ones.

#[path = "../../fuzz/src/checks.rs"]
mod checks;
mod generated;
mod limits;
mod long_inputs;
#[path = "../../fuzz/src/mutation.rs"]
mod mutation;
mod naming;
mod threads;

use std::{fs, path::Path};

use marlstone::{opt, parser::Source};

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
