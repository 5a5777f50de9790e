//! The pass manager and the rewriting API, as a user's program sees them.

use marlstone::{
    dialects::arith::{AddIOperation, ConstantOperation, IndexCastOperation, ShLIOperation},
    ir::{
        Change, Context, Dominance, Result,
        conversion::{Conversion, ConversionTarget, Converted, TypeConverter},
        pass::{Pass, PassManager},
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
