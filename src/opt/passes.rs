//! The pipeline that the flags describe, and what is reported while it runs.

use std::{
    fmt::Write,
    sync::LazyLock,
    time::{Duration, Instant},
};

use super::{Options, Outcome, Step};
use crate::{
    ir::{
        Arena, Context, Operation, Result, ensure,
        pass::{Pass, PassManager, PassObserver},
    },
    parser,
};

pub(super) fn pipeline(context: &Context, options: &Options) -> Result<PassManager> {
    let has_clock = options.clock.is_some() || !cfg!(target_family = "wasm");
    ensure!(has_clock || !options.mlir_timing, "--mlir-timing needs a clock, and wasm has none");
    for name in options.mlir_print_ir_before.iter().chain(&options.mlir_print_ir_after) {
        context.pass(name)?;
    }
    if let Some(text) = &options.pass_pipeline {
        ensure!(options.passes.is_empty(), "--pass-pipeline cannot be combined with the flags of single passes");
        return parser::parse_pass_pipeline(context, text);
    }
    let mut manager = PassManager::new();
    for (name, settings) in &options.passes {
        manager.add(parser::parse_pass_options(context.pass(name)?, settings)?);
    }
    Ok(manager)
}

/// Runs the pipeline and verifies what comes out.
pub(super) fn run(
    pipeline: &PassManager,
    root: Operation,
    ir: &mut Arena,
    options: &Options,
    outcome: &mut Outcome,
) -> Result<()> {
    let prints = !options.mlir_print_ir_before.is_empty() || !options.mlir_print_ir_after.is_empty();
    let prints = prints || options.mlir_print_ir_before_all || options.mlir_print_ir_after_all;
    if prints || options.records_steps || options.verify_each || options.mlir_timing {
        let mut watcher = Watcher { options, outcome, start: None, before: None, times: Vec::new() };
        pipeline.run_observed(root, ir, &mut watcher)?;
        watcher.report_times();
    } else {
        pipeline.run(root, ir)?;
    }
    let hint = "the passes made this invalid IR; --verify-each tells which one did";
    if pipeline.is_empty() { Ok(()) } else { root.verify(ir).map_err(|error| error.with_note(hint, None)) }
}

/// The text of `--list-passes`.
pub fn describe_passes(context: &Context) -> String {
    let mut passes: Vec<_> = context.passes().collect();
    passes.sort_by_key(|pass| pass.name());
    let mut text = String::new();
    for pass in passes {
        _ = writeln!(text, "--{:40} {}", pass.name(), pass.summary());
        for option in pass.options() {
            _ = writeln!(
                text,
                "    {:38}   {}",
                format!("{}={}", option.name(), option.default_value()),
                option.summary()
            );
        }
    }
    text
}

struct Watcher<'a> {
    options: &'a Options,
    outcome: &'a mut Outcome,
    start: Option<Duration>,
    before: Option<String>,
    /// By pass, in the order of their first runs.
    times: Vec<(&'static str, Duration)>,
}

impl Watcher<'_> {
    fn now(&self) -> Duration {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        self.options.clock.map_or_else(|| START.elapsed(), |clock| clock())
    }

    fn print(&self, root: Operation, ir: &Arena) -> String {
        let mut printing = self.options.printing().assume_verified(false);
        if root.parent_block(ir).is_some() {
            printing = printing.local_scope(true);
        }
        parser::print_with(root, ir, printing).to_string()
    }

    fn dump(&mut self, moment: &str, pass: &Pass, root: Operation, ir: &Arena) {
        let text = self.print(root, ir);
        _ = writeln!(self.outcome.log, "// -----// IR Dump {moment} {} //----- //\n{}\n", pass.name(), text.trim_end());
    }

    fn report_times(&mut self) {
        if self.options.mlir_timing {
            let total: Duration = self.times.iter().map(|entry| entry.1).sum();
            _ = writeln!(self.outcome.log, "  Wall time (s)   Share  Pass");
            for (name, time) in self.times.iter().chain([&("Total", total)]) {
                let share = 100.0 * time.div_duration_f64(total.max(Duration::from_nanos(1)));
                _ = writeln!(self.outcome.log, "{:15.4}  {share:5.1}%  {name}", time.as_secs_f64());
            }
        }
    }
}

impl PassObserver for Watcher<'_> {
    fn before(&mut self, pass: &Pass, root: Operation, ir: &Arena) {
        if self.options.mlir_print_ir_before_all || self.options.mlir_print_ir_before.iter().any(|it| it == pass.name())
        {
            self.dump("Before", pass, root, ir);
        }
        self.before = self.options.records_steps.then(|| self.print(root, ir));
        self.start = self.options.mlir_timing.then(|| self.now());
    }

    fn after(&mut self, pass: &Pass, root: Operation, ir: &Arena) -> Result<()> {
        if let Some(time) = self.start.map(|start| self.now().saturating_sub(start)) {
            match self.times.iter_mut().find(|entry| entry.0 == pass.name()) {
                Some(entry) => entry.1 += time,
                None => self.times.push((pass.name(), time)),
            }
        }
        if let Some(before) = self.before.take() {
            let after = self.print(root, ir);
            self.outcome.steps.push(Step { pass: pass.name(), before, after });
        }
        if self.options.mlir_print_ir_after_all || self.options.mlir_print_ir_after.iter().any(|it| it == pass.name()) {
            self.dump("After", pass, root, ir);
        }
        let blame = format_args!("the pass '{}' made this invalid IR", pass.name());
        if self.options.verify_each { root.verify(ir).map_err(|error| error.with_note(blame, None)) } else { Ok(()) }
    }
}
