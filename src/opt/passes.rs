//! The pipeline that the flags describe, and what is reported while it runs.

use std::{
    fmt::Write,
    sync::LazyLock,
    time::{Duration, Instant},
};

use super::{Options, Outcome, Step, flags::is_upstream_pass};
use crate::{
    ir::{
        Arena, Context, Operation, Result, bail_unsupported, ensure,
        pass::{self, Pass, PassManager, PassObserver},
    },
    parser,
};

pub(super) fn pipeline(context: &Context, options: &Options) -> Result<PassManager> {
    let has_clock = options.clock.is_some() || !cfg!(target_family = "wasm");
    ensure!(has_clock || !options.mlir_timing, "--mlir-timing needs a clock, and wasm has none");
    for name in options.mlir_print_ir_before.iter().chain(&options.mlir_print_ir_after) {
        context.pass(name)?;
    }
    let in_pipeline = options.pass_pipeline.iter().flat_map(|text| text.split(['(', ')', ',', '{']).map(str::trim));
    let mut named = options.passes.iter().map(|(name, _)| name.as_str()).chain(in_pipeline);
    if let Some(name) = named.find(|&name| is_upstream_pass(name) && context.pass(name).is_err()) {
        bail_unsupported!("'{name}' is a pass of mlir-opt that this build of Marlstone lacks");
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
    if options.dump_pass_pipeline {
        let count = pipeline.steps().len();
        _ = writeln!(outcome.log, "Pass Manager with {count} passes:\n{}\n", spelled(pipeline, root.name(ir)));
    }
    verifying_changes(root, ir, |ir| {
        if !options.watches_passes() {
            return pipeline.run(root, ir);
        }
        let mut watcher = Watcher { options, outcome, start: None, before: None, running: None, times: Vec::new() };
        pipeline.run_observed(root, ir, &mut watcher).inspect_err(|_| watcher.report_failure(ir))?;
        watcher.report_times();
        Ok(())
    })
}

/// Verifies the IR again if `passes` change it.
pub(super) fn verifying_changes(
    root: Operation,
    ir: &mut Arena,
    passes: impl FnOnce(&mut Arena) -> Result<()>,
) -> Result<()> {
    let revision = ir.revision();
    passes(ir)?;
    let hint = "the passes made this invalid IR; --verify-each tells which one did";
    if ir.revision() == revision { Ok(()) } else { root.verify(ir).map_err(|error| error.with_note(hint, None)) }
}

/// A pipeline as `--pass-pipeline` takes it, with every option.
fn spelled(pipeline: &PassManager, anchor: &str) -> String {
    let spell = |step: &pass::Step| match step {
        pass::Step::Nested(nested) => spelled(nested, nested.anchor()),
        pass::Step::Run(settings) => {
            let given =
                settings.pass().options().into_iter().map(|option| (option.name(), settings.text(option.name())));
            let given: Vec<String> =
                given.filter(|(_, text)| !text.is_empty()).map(|(name, text)| format!("{name}={text}")).collect();
            let name = settings.pass().name();
            if given.is_empty() { name.to_owned() } else { format!("{name}{{{}}}", given.join(" ")) }
        }
        _ => String::new(),
    };
    format!("{anchor}({})", pipeline.steps().iter().map(spell).collect::<Vec<_>>().join(","))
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
    /// The pass that has begun and not yet ended, with its operation.
    running: Option<(&'static str, Operation)>,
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

    fn dump(&mut self, title: &str, root: Operation, ir: &Arena) {
        let outermost = root.ancestors(ir).last().filter(|_| self.options.mlir_print_ir_module_scope);
        let text = self.print(outermost.unwrap_or(root), ir);
        _ = writeln!(self.outcome.log, "// -----// IR Dump {title} //----- //\n{}\n", text.trim_end());
    }

    fn report_failure(&mut self, ir: &Arena) {
        if let Some((pass, root)) = self.running.filter(|_| self.options.mlir_print_ir_after_failure) {
            self.dump(&format!("After {pass} Failed"), root, ir);
        }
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
            self.dump(&format!("Before {}", pass.name()), root, ir);
        }
        self.running = Some((pass.name(), root));
        self.before =
            (self.options.records_steps || self.options.mlir_print_ir_after_change).then(|| self.print(root, ir));
        self.start = self.options.mlir_timing.then(|| self.now());
    }

    fn after(&mut self, pass: &Pass, root: Operation, ir: &Arena) -> Result<()> {
        if let Some(time) = self.start.map(|start| self.now().saturating_sub(start)) {
            match self.times.iter_mut().find(|entry| entry.0 == pass.name()) {
                Some(entry) => entry.1 += time,
                None => self.times.push((pass.name(), time)),
            }
        }
        let step = self.before.take().map(|before| Step { pass: pass.name(), before, after: self.print(root, ir) });
        let is_dull = self.options.mlir_print_ir_after_change && step.as_ref().is_some_and(|it| it.before == it.after);
        self.outcome.steps.extend(step.filter(|_| self.options.records_steps));
        let is_named = self.options.mlir_print_ir_after.iter().any(|it| it == pass.name());
        if (self.options.mlir_print_ir_after_all || is_named) && !is_dull {
            self.dump(&format!("After {}", pass.name()), root, ir);
        }
        let blame = format_args!("the pass '{}' made this invalid IR", pass.name());
        if self.options.verify_each {
            root.verify(ir).map_err(|error| error.with_note(blame, None))?;
        }
        self.running = None;
        Ok(())
    }
}
