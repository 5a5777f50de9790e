//! The pass manager and the rewriting API, as a user's program sees them.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use marlstone::{
    dialects::arith::{AddIOperation, ConstantOperation, IndexCastOperation, ShLIOperation},
    ir::{
        Change, Context, DiagnosticKind, Dominance, Location, Result, Severity, StringAttribute,
        analysis::Analysis,
        conversion::{Conversion, ConversionTarget, Converted, TypeConverter},
        pass::{Pass, PassManager, Transform, TypedOption},
        rewrite::{PatternSet, apply_greedily, prelude::*},
    },
    opt, parser,
};

const DOUBLE: &str = "func.func @f(%x: index) -> index {\n%0 = arith.addi %x, %x : index\nreturn %0 : index\n}\n";

/// Has a nested region, and a use that stands before its definition.
const TANGLED: &str = "func.func @tangled(%x: index, %c: i1) -> index {
    cf.br ^define
^use(%y: index):
    %chosen = scf.if %c -> index { scf.yield %late : index } else { scf.yield %y : index }
    return %chosen : index
^define:
    %late = arith.muli %x, %x : index
    cf.br ^use(%x : index)
}";

fn double_by_shifting(add: AddIOperation, rewriter: &mut Rewriter) -> Matched {
    let (x, location) = (add.lhs(rewriter), add.location(rewriter));
    require(x == add.rhs(rewriter) && x.ty(rewriter).is_index())?;
    let one = ConstantOperation::index(rewriter, 1, location);
    let shift = ShLIOperation::builder(location).lhs(x).rhs(one).build(rewriter);
    rewriter.replace_with(add, shift)
}

static SHIFT: Pass = Pass::new("shift", "Double by shifting", |root, ir| {
    apply_greedily(root, ir, PatternSet::new().add(double_by_shifting));
    Ok(())
})
.local();

#[test]
fn a_listener_hears_what_a_pattern_does() -> Result<()> {
    let context = marlstone::context();
    let mut ir = Arena::new(&context);
    let module = parser::parse_module(&mut ir, DOUBLE)?;
    let (mut inserted, mut erased) = (Vec::new(), 0);
    ir.observe(
        |ir| SHIFT.run(*module, ir),
        |change, ir| match change {
            Change::Inserted(operation) => inserted.push(operation.name(ir).to_owned()),
            Change::Erased(_) => erased += 1,
            _ => {}
        },
    )?;
    assert_eq!((inserted.join(" "), erased), ("arith.constant arith.shli".to_owned(), 1));
    Ok(())
}

#[test]
fn threads_change_no_output() {
    let source: String = (0..2000).map(|number| DOUBLE.replace("@f", &format!("@f{number}"))).collect();
    let source = source + TANGLED;
    let run = |context: &Context, nested: bool| {
        let mut ir = Arena::new(context);
        let module = parser::parse_module(&mut ir, source.as_str()).unwrap();
        let mut pipeline = PassManager::new();
        if nested { pipeline.nest("func.func") } else { &mut pipeline }.add(&SHIFT).add(&marlstone::passes::CSE);
        pipeline.run(module, &mut ir).unwrap();
        module.verify(&ir).unwrap();
        parser::print(module, &ir).to_string()
    };
    let context = marlstone::context();
    let (in_place, in_parallel) = (run(&context, false), run(&context, true));
    context.set_threaded(false);
    assert_eq!(in_place.matches("arith.shli").count(), 2000);
    assert!(in_place == in_parallel && in_place == run(&context, true));
}

#[test]
fn a_registered_pass_is_reported_like_any_other() {
    static BREAK: Pass = Pass::new("break", "Erase the terminators", |root, ir| {
        let terminators: Vec<_> = root.walk(ir).filter(|operation| operation.has(ir, Traits::Terminator)).collect();
        Operation::erase_all(ir, &terminators);
        Ok(())
    });
    let context = marlstone::context();
    context.register_passes(&[&SHIFT, &BREAK]);
    let mut options = opt::Options::default();
    options.pass_pipeline = Some("builtin.module(func.func(shift))".to_owned());
    options.mlir_print_ir_before = vec!["shift".to_owned()];
    (options.mlir_print_ir_after_all, options.mlir_timing, options.verify_each) = (true, true, true);
    let log = opt::run(&context, DOUBLE.into(), &options).log;
    let positions =
        ["Before shift", "arith.addi", "After shift", "arith.shli", "%  shift"].map(|it| log.find(it).unwrap());
    assert!(positions.is_sorted(), "{log}");

    options.pass_pipeline = Some("builtin.module(break,shift)".to_owned());
    let outcome = opt::run(&context, DOUBLE.into(), &options);
    assert!(outcome.diagnostics[0].notes()[0].message().contains("'break'"));
    assert!(opt::describe_passes(&context).contains("Double by shifting"));
}

#[test]
fn a_partial_conversion_materializes_where_it_meets_the_rest() -> Result<()> {
    let context = marlstone::context();
    let mut ir = Arena::new(&context);
    let module = parser::parse_module(&mut ir, DOUBLE)?;
    let mut types = TypeConverter::new();
    types.add(|ty| ty.is_index().then(|| Type::i64(ty.context()))).materialize_with(|value, ty, rewriter| {
        Some(IndexCastOperation::builder(value.location(rewriter)).r#in(value).out(ty).build(rewriter).out(rewriter))
    });
    let mut target = ConversionTarget::new();
    target.legal_dialect("func").legal_if(|add: AddIOperation, ir| types.is_legal(add, ir));
    assert!(Conversion::new(&target, &types).apply_partially(module, &mut ir).is_err());

    let mut conversion = Conversion::new(&target, &types);
    conversion.add(|add: AddIOperation, operands, rewriter| {
        let sum = AddIOperation::builder(add.location(rewriter)).lhs(operands[0]).rhs(operands[1]).build(rewriter);
        Converted::by(sum, rewriter)
    });
    conversion.apply_partially(module, &mut ir)?;
    module.verify(&ir)?;
    let text = parser::print(module, &ir).to_string();
    assert!(
        text.contains(": index to i64") && text.contains(": i64 to index") && !text.contains("unrealized"),
        "{text}"
    );

    let [sum, exit] =
        ["arith.addi", "func.return"].map(|name| module.walk(&ir).find(|it| it.name(&ir) == name).unwrap());
    let mut dominance = Dominance::new();
    assert!(dominance.operation_dominates(&ir, sum, exit) && !dominance.operation_dominates(&ir, exit, sum));
    Ok(())
}

/// Reports each sum, and refuses the function whose name it is given.
#[derive(Clone, Default)]
struct Survey {
    refused: String,
    limits: Vec<u32>,
    runs: Arc<AtomicUsize>,
}

impl Transform for Survey {
    const NAME: &str = "survey";
    const SUMMARY: &str = "Report sums";
    const ANCHOR: Option<&str> = Some("func.func");
    const IS_LOCAL: bool = true;
    const OPTIONS: &[TypedOption<Self>] = &[
        TypedOption::new("refused", "A function to refuse", |it| &mut it.refused),
        TypedOption::new("limits", "Numbers to report", |it| &mut it.limits),
    ];

    fn run(&self, root: Operation, ir: &mut Arena) -> Result<()> {
        self.runs.fetch_add(1, Relaxed);
        root.warn(ir, format_args!("has the limits {:?}", self.limits));
        for sum in root.walk(ir).filter(|operation| operation.is::<AddIOperation>(ir)) {
            sum.remark(ir, "is a sum");
        }
        let name = root.attribute(ir, "sym_name").and_then(|name| name.cast::<StringAttribute>());
        if name.is_some_and(|name| name.as_str() == self.refused) {
            return Err(root.unsupported(ir, "is refused"));
        }
        Ok(())
    }
}

#[test]
fn reports_come_in_the_order_of_the_functions_and_end_at_the_first_error() {
    let source: String = (0..2000).map(|number| DOUBLE.replace("@f", &format!("@f{number}"))).collect();
    let context = marlstone::context();
    for is_threaded in [true, false] {
        context.set_threaded(is_threaded);
        let mut ir = Arena::new(&context);
        ir.collect_remarks(true);
        let module = parser::parse_module(&mut ir, source.as_str()).unwrap();
        let survey = Survey { refused: "f1500".to_owned(), ..Survey::default() };
        let error = PassManager::new().add(survey).run(module, &mut ir).unwrap_err();
        assert_eq!(error.kind(), DiagnosticKind::Unsupported);

        let reports = ir.take_diagnostics();
        let found: Vec<_> = reports.iter().map(|it| (it.severity(), it.position().unwrap().line)).collect();
        let of_function = |number: u32| [(Severity::Warning, 4 * number + 1), (Severity::Remark, 4 * number + 2)];
        assert_eq!(found, (0..=1500).flat_map(of_function).collect::<Vec<_>>());
        assert!(ir.take_diagnostics().is_empty());
    }
}

#[test]
fn a_pass_keeps_the_state_that_it_was_given() -> Result<()> {
    let context = marlstone::context();
    let mut ir = Arena::new(&context);
    let module = parser::parse_module(&mut ir, format!("{DOUBLE}{TANGLED}").as_str())?;
    let survey = Survey { limits: vec![7], ..Survey::default() };
    PassManager::new().add(survey.clone()).run(module, &mut ir)?;
    assert_eq!(survey.runs.load(Relaxed), 2);
    let reports = ir.take_diagnostics();
    assert_eq!(reports.iter().map(|it| it.message()).collect::<Vec<_>>(), ["'func.func' has the limits [7]"; 2]);
    Ok(())
}

#[test]
fn opt_sets_typed_options_and_shows_remarks_on_request() {
    static SURVEY: Pass = Pass::of::<Survey>();
    let context = marlstone::context();
    context.register_passes(&[&SURVEY]);
    let messages = |source: &str, flags: &[&str]| {
        let outcome = opt::run(&context, source.into(), &opt::Options::from_flags(&context, flags).unwrap());
        outcome.diagnostics.iter().map(|it| it.message().to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(messages(DOUBLE, &["--survey=limits=1,2"]), ["'func.func' has the limits [1, 2]"]);
    assert_eq!(
        messages(DOUBLE, &["--survey=refused=f", "--remarks"]),
        ["'func.func' has the limits []", "'arith.addi' is a sum", "'func.func' is refused"]
    );
    assert!(messages(DOUBLE, &["--survey=limits=-1"])[0].ends_with("not negative, not '-1'"));

    let announced = format!("// expected-warning @+2 {{{{limits}}}}\n// expected-remark @+2 {{{{sum}}}}\n{DOUBLE}");
    assert!(messages(&announced, &["--survey", "--remarks", "--verify-diagnostics"]).is_empty());
    assert_eq!(messages(&announced, &["--survey", "--verify-diagnostics"]), ["the expected remark did not come"]);
}

#[test]
fn an_analysis_is_shared_until_anything_changes() -> Result<()> {
    struct Size(usize);
    impl Analysis for Size {
        fn compute(root: Operation, ir: &Arena) -> Self {
            Self(root.walk(ir).count())
        }
    }
    let context = marlstone::context();
    let mut ir = Arena::new(&context);
    let module = parser::parse_module(&mut ir, DOUBLE)?;
    let sum = module.walk(&ir).find(|it| it.is::<AddIOperation>(&ir)).unwrap();
    let edits: [fn(Operation, &mut Arena); 5] = [
        |sum, ir| sum.set_operand(ir, 0, sum.operands(ir)[1]),
        |sum, ir| sum.set_attribute(ir, "note", StringAttribute::new(ir.context(), "text")),
        |sum, ir| sum.set_location(ir, Location::unknown(ir.context())),
        |sum, ir| sum.results(ir)[0].set_type(ir, Type::index(ir.context())),
        |sum, ir| SHIFT.run(sum.parent_operation(ir).unwrap(), ir).unwrap(),
    ];
    for edit in edits {
        let before = module.analysis::<Size>(&ir);
        assert!(Arc::ptr_eq(&before, &module.analysis(&ir)));
        edit(sum, &mut ir);
        assert!(!Arc::ptr_eq(&before, &module.analysis(&ir)));
    }
    assert_eq!(module.analysis::<Size>(&ir).0, 5);
    Ok(())
}
