use marlstone::{
    codegen::{self, cpu},
    dialects::func::{FuncOperation, ReturnOperation},
    ir::{Arena, DiagnosticKind, Result, Value},
    lowering::build::{Element, Emitter, Span, axes},
    parser,
};

/// Runs a function with this signature, whose result `emit` computes from its arguments.
fn run(
    arguments: &str,
    result: &str,
    inputs: &[&str],
    emit: impl FnOnce(&mut Emitter, &[Value]) -> Result<Value>,
) -> Result<String> {
    let context = marlstone::context();
    let mut ir = Arena::new(&context);
    let source = format!("func.func @main({arguments}) -> {result} {{ return }}");
    let module = parser::parse_module(&mut ir, &source)?;
    let exit = module.walk(&ir).find(|operation| operation.is::<ReturnOperation>(&ir)).unwrap();
    let arguments = exit.enclosing::<FuncOperation>(&ir).unwrap().body(&ir).arguments(&ir).to_vec();
    let value = emit(&mut Emitter::before(&mut ir, exit), &arguments)?;
    exit.set_operands(&mut ir, &[value]);
    module.verify(&ir)?;

    let inputs: Vec<codegen::Tensor> = inputs.iter().map(|input| input.parse().unwrap()).collect();
    let executable = cpu::compile(module, &ir, &cpu::Options::new())?;
    Ok(executable.function("main")?.call(&inputs)?[0].to_string())
}

#[test]
fn map_takes_dynamic_sizes_and_stretches_static_ones() -> Result<()> {
    let arguments = "%x: tensor<?x?xf32>, %row: tensor<1x3xf32>, %column: tensor<?x1xi32>";
    let inputs = ["2x3xf32=1,2,3,4,5,6", "1x3xf32=10,20,30", "2x1xi32=1,-1"];
    let result = run(arguments, "tensor<?x3xf32>", &inputs, |e, values| {
        let inputs = [e.tensor(values[0])?, e.tensor(values[1])?, e.tensor(values[2])?];
        Ok(e.map(inputs, |[x, row, column]| x * 0.5 + row * column.to(x.element))?.value)
    })?;
    assert_eq!(result, "2x3xf32=10.5,21.0,31.5,-8.0,-17.5,-27.0");
    Ok(())
}

#[test]
fn slices_and_folds_compose() -> Result<()> {
    let result = run("%x: tensor<6xi32>", "tensor<3xi32>", &["6xi32=1,2,3,4,5,6"], |e, values| {
        let x = e.tensor(values[0])?;
        let matrix = e.reshape(x, &[2, 3])?;
        let ones = e.full(&[3], x.element, 1)?;
        let products = e.fold(ones, &[2], &[(matrix, axes([1, 0]))], |_, total, column| total * column[0])?;
        let last = e.narrow(x, 0, 5, 1)?;
        Ok(e.update(products, &[Span::new(1, 1)], last)?.value)
    })?;
    assert_eq!(result, "3xi32=4,6,18");
    Ok(())
}

#[test]
fn the_element_type_picks_the_operation() -> Result<()> {
    let halved = |element: Element| {
        run("%x: i8", "i8", &["i8=-2"], |e, values| e.evaluate([values[0]], |[x]| x.to(element) / 2))
    };
    assert_eq!(halved(Element::signed(8))?, "i8=-1");
    assert_eq!(halved(Element::unsigned(8))?, "i8=127");
    let truncated =
        run("%x: f64", "index", &["f64=5e9"], |e, values| e.evaluate([values[0]], |[x]| x.to(Element::Index)))?;
    assert!(truncated.ends_with("=5000000000"), "{truncated}");
    Ok(())
}

#[test]
fn what_cannot_be_emitted_is_an_error() {
    let failure = |ty: &str, emit: fn(&mut Emitter, Value) -> Result<Value>| {
        run(&format!("%x: {ty}"), "i1", &[], |e, values| emit(e, values[0])).unwrap_err()
    };
    let slice = |e: &mut Emitter, value| {
        let x = e.tensor(value)?;
        Ok(e.narrow(x, 0, 3, 2)?.value)
    };
    assert!(failure("tensor<4xf32>", slice).message().contains("does not lie in the shape [4]"));
    for ty in ["tensor<?xf32>", "tensor<*xf32>", "tensor<9xcomplex<f32>>"] {
        assert_eq!(failure(ty, slice).kind(), DiagnosticKind::Unsupported, "{ty}");
    }
}
