//! Runs every `.mlir` file under `tests/`. The README there has the rules.

use std::{
    collections::BTreeSet,
    env, fs,
    io::Write,
    path::{Path, PathBuf},
    process::{Command, Output, Stdio},
};

use libtest_mimic::{Arguments, Failed, Trial};

const MARLSTONE: &str = env!("CARGO_BIN_EXE_marlstone");

fn main() {
    let is_data = |path: &Path| path.starts_with("tests/stored") || path.starts_with("tests/bytecode");
    let is_case = |path: &PathBuf| !is_data(path) && (cfg!(feature = "cpu") || !path.starts_with("tests/cpu"));
    let trials = cases(Path::new("tests")).into_iter().filter(is_case);
    let trials = trials.map(|path| Trial::test(path.display().to_string(), move || Case::read(path)?.check()));
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit();
}

fn cases(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries
            .map(|entry| entry.unwrap().path())
            .collect::<BTreeSet<_>>()
            .iter()
            .flat_map(|it| cases(it))
            .collect(),
        Err(_) => {
            path.extension().filter(|extension| *extension == "mlir").map(|_| path.to_owned()).into_iter().collect()
        }
    }
}

struct Case {
    path: PathBuf,
    text: String,
    words: Vec<String>,
    must_fail: bool,
}

impl Case {
    fn read(path: PathBuf) -> Result<Self, Failed> {
        let text = fs::read_to_string(&path)?;
        let line = text.lines().next().and_then(|line| line.strip_prefix("// RUN:")).ok_or("no `// RUN:` line")?;
        let mut words = shlex::split(line).ok_or("unbalanced quotes")?;
        let must_fail = words[0] == "not";
        words.drain(..usize::from(must_fail));
        Ok(Self { path, text, words, must_fail })
    }

    fn has(&self, flag: &str) -> bool {
        self.words.iter().any(|word| word == flag)
    }

    fn check(&self) -> Result<(), Failed> {
        let output = run(MARLSTONE, &[&self.words[..], &["-".to_owned()]].concat(), &self.text)?;
        if output.status.code() != Some(i32::from(self.must_fail)) {
            return Err(format!("{}\n{}", output.status, String::from_utf8_lossy(&output.stderr)).into());
        }
        let printed = String::from_utf8(output.stdout)?;
        if self.must_fail {
            return self.compare_with_record(&(printed + &String::from_utf8(output.stderr)?));
        }
        if !self.has("--verify-diagnostics") {
            self.compare_with_record(&printed)?;
            self.check_generic_trip(&printed)?;
        } else if !self.text.contains("// expected-") {
            return Err("it announces no diagnostic, and its output is not compared".into());
        }
        match env::var("MLIR_OPT") {
            Ok(oracle) if self.words[0] == "opt" && !self.text.contains("// DIFFERS:") => self.ask(&oracle, &printed),
            _ => Ok(()),
        }
    }

    fn compare_with_record(&self, printed: &str) -> Result<(), Failed> {
        let record = self.path.with_extension("out");
        let is_echo = code_lines(&self.text).eq(code_lines(printed));
        match (env::var_os("MARLSTONE_BLESS").is_some(), record.exists()) {
            (true, true) if is_echo => Ok(fs::remove_file(record)?),
            (true, _) if !is_echo => Ok(fs::write(record, printed)?),
            (_, true) => same("the record", &fs::read_to_string(record)?, printed),
            (_, false) => {
                same("the input", &code_lines(&self.text).collect::<String>(), &code_lines(printed).collect::<String>())
            }
        }
    }

    fn check_generic_trip(&self, printed: &str) -> Result<(), Failed> {
        let reading_flags = ["opt", "--split-input-file", "--allow-unregistered-dialect"];
        if !self.words.iter().all(|word| reading_flags.contains(&word.as_str())) {
            return Ok(());
        }
        let words = [&self.words[..], &["--mlir-print-op-generic".to_owned()]].concat();
        let generic = String::from_utf8(run(MARLSTONE, &words, &self.text)?.stdout)?;
        if let (Ok(oracle), false) = (env::var("MLIR_OPT"), self.text.contains("// DIFFERS:")) {
            same(
                "mlir-opt's generic form",
                &String::from_utf8(run(&oracle, &words[1..], &self.text)?.stdout)?,
                &generic,
            )?;
        }
        same(
            "the trip through the generic form",
            printed,
            &String::from_utf8(run(MARLSTONE, &self.words, &generic)?.stdout)?,
        )
    }

    fn ask(&self, oracle: &str, printed: &str) -> Result<(), Failed> {
        let words: Vec<_> = self.words.iter().filter(|word| *word != "--verify-diagnostics").cloned().collect();
        // mlir-opt holds its messages to the announcements even without the flag, and ours are worded differently.
        let theirs = run(oracle, &words[1..], &self.text.replace("// expected-", "// "))?;
        if !self.has("--verify-diagnostics") {
            return same("mlir-opt", &String::from_utf8(theirs.stdout)?, printed);
        }
        let ours = run(MARLSTONE, &words, &self.text)?;
        same("the lines of mlir-opt's errors", &self.first_error_lines(&theirs), &self.first_error_lines(&ours))
    }

    /// The line of the first error in each part of the file.
    fn first_error_lines(&self, output: &Output) -> String {
        let part_of = |line: usize| self.text.lines().take(line).filter(|text| text.starts_with("// -----")).count();
        let errors = String::from_utf8_lossy(&output.stderr);
        let mut lines: Vec<usize> =
            errors.lines().filter_map(|it| it.split_once(": error: ")?.0.rsplit(':').nth(1)?.parse().ok()).collect();
        lines.dedup_by_key(|line| part_of(*line));
        lines.iter().map(|line| format!("line {line}\n")).collect()
    }
}

fn code_lines(text: &str) -> impl Iterator<Item = String> {
    text.lines()
        .filter(|line| !line.trim().is_empty() && !line.trim().starts_with("//"))
        .map(|line| format!("{line}\n"))
}

fn run(program: &str, words: &[String], input: &str) -> Result<Output, Failed> {
    let mut child = Command::new(program)
        .args(words)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()?;
    // A tool that refuses its flags closes the pipe; its status tells more.
    _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    Ok(child.wait_with_output()?)
}

fn same(reference: &str, expected: &str, actual: &str) -> Result<(), Failed> {
    if expected == actual {
        return Ok(());
    }
    let difference = similar::TextDiff::from_lines(expected, actual);
    Err(difference.unified_diff().context_radius(1).header(reference, "marlstone").to_string().into())
}
