//! Reading bytecode, beside mlir-opt: `cargo bench --bench bytecode -- FILE.mlir..`
//!
//! mlir-opt (`$MLIR_OPT`, or else `mlir-opt-22`) turns each file into bytecode. Its time to read that is the line
//! `Parser` of `--mlir-timing`, which includes verifying. Ours is that of loading, reading and verifying the file.

use std::{env, error::Error, fs, path::Path, process::Command, time::Instant};

use marlstone::{
    ir::{Arena, SharedBytes},
    parser::{self, Source},
};

const RUNS: usize = 7;

type Outcome<T> = Result<T, Box<dyn Error>>;

/// Gives what it wrote to standard error.
fn write_with_mlir_opt(input: &Path, output: &Path) -> Outcome<String> {
    let mut command = Command::new(env::var("MLIR_OPT").unwrap_or_else(|_| "mlir-opt-22".to_owned()));
    command.args(["--allow-unregistered-dialect", "--emit-bytecode", "--mlir-timing", "-o"]).arg(output).arg(input);
    let run = command.output()?;
    let report = String::from_utf8(run.stderr)?;
    if run.status.success() { Ok(report) } else { Err(report.into()) }
}

fn their_seconds(file: &Path, scratch: &Path) -> Outcome<f64> {
    let report = write_with_mlir_opt(file, scratch)?;
    let line = report.lines().find(|line| line.ends_with("Parser")).ok_or("mlir-opt did not time its parser")?;
    // If there are two columns, the wall time is the last.
    Ok(line.split_whitespace().rev().find_map(|word| word.parse().ok()).ok_or("the parser has no time")?)
}

fn our_seconds(file: &Path) -> Outcome<f64> {
    let context = marlstone::context();
    context.set_allows_unregistered_dialects(true);
    let mut ir = Arena::new(&context);
    let start = Instant::now();
    let bytes = SharedBytes::from(fs::read(file)?);
    parser::parse_module(&mut ir, Source::bytecode("-", &bytes))?.verify(&ir)?;
    Ok(start.elapsed().as_secs_f64())
}

fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

fn main() -> Outcome<()> {
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("input.mlirbc");
    let scratch = folder.path().join("output.mlirbc");
    println!("| File | MB | mlir-opt s | Marlstone s | Speed-up |");
    for name in env::args().skip(1).filter(|argument| !argument.starts_with("--")) {
        write_with_mlir_opt(Path::new(&name), &file)?;
        let mut theirs = Vec::new();
        let mut ours = Vec::new();
        for _ in 0..RUNS {
            theirs.push(their_seconds(&file, &scratch)?);
            ours.push(our_seconds(&file)?);
        }
        let ratio = median(theirs.iter().zip(&ours).map(|(theirs, ours)| theirs / ours).collect());
        let megabytes = fs::metadata(&file)?.len() as f64 / 1e6;
        println!("| {name} | {megabytes:.1} | {:.4} | {:.4} | {ratio:.1}x |", median(theirs), median(ours));
    }
    Ok(())
}
