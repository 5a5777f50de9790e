use marlstone::{
    codegen::{Tensor, cpu},
    ir::{Arena, Result, builtin::ModuleOperation},
    parser,
};

const CIRCLE: &str = include_str!("circle.mlir");

fn transform(ir: &mut Arena, source: &str, passes: &str) -> Result<ModuleOperation> {
    let module = parser::parse_module(ir, source)?;
    module.verify(ir)?;
    parser::parse_pass_pipeline(ir.context(), &format!("builtin.module({passes})"))?.run(module, ir)?;
    module.verify(ir)?;
    Ok(module)
}

fn text_after(source: &str, passes: &str) -> Result<String> {
    let context = crate::context();
    let mut ir = Arena::new(&context);
    Ok(parser::print(transform(&mut ir, source, passes)?, &ir).to_string())
}

#[test]
fn the_syntax_reads_back() {
    let text = text_after(CIRCLE, "").unwrap();
    assert!(text.contains("toy.convert %arg0 : i64 into !toy.fixed<16>"), "{text}");
    assert!(text.contains("toy.constant #toy.ratio<355 over 113> as !toy.fixed<16>"), "{text}");
    assert_eq!(text_after(&text, "").unwrap(), text);
}

#[test]
fn faults_are_reported() {
    let error = |from, to| text_after(&CIRCLE.replacen(from, to, 1), "lower-toy").unwrap_err().to_string();
    assert!(error("fixed<16>", "fixed<33>").contains("0 to 32 bits"));
    assert!(error("return %whole", "toy.convert %whole : i64 into i64 return %whole").contains("exactly one side"));
    assert!(error("355 over 113", "9223372036854775807 over 1").contains("no pattern converts it"));
}

#[test]
fn the_general_passes_simplify_it() {
    let text = text_after(CIRCLE, "inline").unwrap();
    assert_eq!(["toy.mul", "toy.neg", "call"].map(|name| text.matches(name).count()), [2, 0, 0], "{text}");
}

#[test]
fn the_lowered_program_runs() -> Result<()> {
    let context = crate::context();
    for passes in ["lower-toy", "inline,lower-toy,canonicalize"] {
        let mut ir = Arena::new(&context);
        let module = transform(&mut ir, CIRCLE, passes)?;
        let executable = cpu::compile(module, &ir, &cpu::Options::new())?;
        let results = executable.function("area")?.call([&Tensor::scalar(10_i64)])?;
        assert_eq!(results[0].as_slice::<i64>()?, [314]);
    }
    Ok(())
}
