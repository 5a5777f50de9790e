//! A small compiler: it declares an operation, builds a program with it, lowers that to linalg, and runs the result.

use marlstone::{
    codegen::{Tensor, cpu, gpu},
    dialects::{arith, func, linalg, math, scf, tensor},
    ir::{
        AffineMap, Builder, RankedTensorType, Result, StringAttribute,
        builtin::ModuleOperation,
        pass::{Pass, PassManager},
        rewrite::{PatternSet, apply_greedily, prelude::*},
    },
    parser::{self, prelude::*},
    passes,
};

operations! {
    group calculator_operations;

    /// The length of each vector (x, y).
    op Hypot = "calculator.hypot" {
        operands { x: RANKED_TENSOR, y: RANKED_TENSOR }
        inferred results { result: RANKED_TENSOR }
        traits { Pure, SameOperandsAndResultType }
        syntax: format("$x `,` $y attr-dict `:` type($result)"),
    }
}

dialect! {
    /// Arithmetic on lists of numbers.
    Calculator = "calculator" { operations { calculator_operations } }
}

/// `main(x, y)` does `x = hypot(x, y)` twice, and returns `x`.
fn build(ir: &mut Arena) -> ModuleOperation {
    let context = ir.context();
    let location = Location::file_line_column(StringAttribute::new(context, "twice.calculator"), 1, 1);
    let module = ModuleOperation::empty(ir, location);
    let (list, top) = (*RankedTensorType::new(&[2], Type::f32(context), None), module.body(ir));
    let (_, body) = func::FuncOperation::define(&mut Builder::at_end(ir, top), location, "main", &[list; 2], &[list]);
    let (x, y) = (body.arguments(ir)[0], body.arguments(ir)[1]);

    let at = &mut Builder::at_end(ir, body);
    let bounds = [0, 2, 1].map(|bound| arith::ConstantOperation::index(at, bound, location));
    let (repetition, turn) = scf::ForOperation::define(at, location, bounds, &[x]);
    func::ReturnOperation::builder(location).operands(repetition.results(at)).build(at);

    let at = &mut Builder::at_end(ir, turn);
    let next = HypotOperation::builder(location).x(turn.arguments(at)[1]).y(y).build(at).result(at);
    scf::YieldOperation::builder(location).results(&[next]).build(at);
    module
}

fn lower_hypot(hypot: HypotOperation, rewriter: &mut Rewriter) -> Matched {
    let (location, ty) = (hypot.location(rewriter), hypot.result(rewriter).ty(rewriter));
    require(ty.has_static_shape())?;
    let (inputs, rank) = ([hypot.x(rewriter), hypot.y(rewriter)], ty.shape()?.len());
    let output = tensor::EmptyOperation::builder(location).result(ty).build(rewriter).result(rewriter);
    let (maps, iterators) = (vec![AffineMap::identity(rank); 3], vec![linalg::IteratorType::Parallel; rank]);
    let (generic, body) = linalg::GenericOperation::define(rewriter, location, &inputs, &[output], maps, iterators);

    let at = &mut Builder::at_end(rewriter, body);
    let [x_squared, y_squared] = [0, 1].map(|index| {
        let element = body.arguments(at)[index];
        arith::MulFOperation::builder(location).lhs(element).rhs(element).build(at).result(at)
    });
    let sum = arith::AddFOperation::builder(location).lhs(x_squared).rhs(y_squared).build(at).result(at);
    let root = math::SqrtOperation::builder(location).operand(sum).build(at).result(at);
    linalg::YieldOperation::builder(location).values(&[root]).build(at);
    rewriter.replace_with(hypot, generic)
}

static LOWER: Pass = Pass::new("lower-calculator", "Rewrite hypot as linalg.generic", |root, ir| {
    apply_greedily(root, ir, PatternSet::new().add(lower_hypot));
    Ok(())
});

#[cfg_attr(test, test)]
fn main() -> Result<()> {
    let context = marlstone::context();
    context.register(&DIALECT);
    let mut ir = Arena::new(&context);
    let module = build(&mut ir);
    module.verify(&ir)?;
    println!("{}", parser::print(module, &ir));

    PassManager::new().add(&LOWER).add(&passes::CANONICALIZE).run(module, &mut ir)?;
    println!("{}", parser::print(module, &ir));

    let inputs = [Tensor::new(&[2], &[1.0_f32, 7.0])?, Tensor::new(&[2], &[2.0_f32, 4.0])?];
    let mut outcomes = vec![("CPU", cpu::compile(module, &ir, &cpu::Options::new())?.function("main")?.call(&inputs)?)];
    if gpu::adapters().iter().any(gpu::Adapter::is_usable) {
        outcomes.push(("GPU", gpu::compile(module, &ir, &gpu::Options::new())?.function("main")?.call(&inputs)?));
    }
    for (target, results) in outcomes {
        println!("{target}: {}", results[0]);
        let &[first, second] = results[0].as_slice::<f32>()? else { unreachable!("the type has two elements") };
        assert!((first - 3.0).abs() < 1e-5 && (second - 9.0).abs() < 1e-5);
    }
    Ok(())
}
