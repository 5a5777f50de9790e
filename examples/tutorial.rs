//! The compiler that docs/tutorial.md builds: formulas in postfix notation, run on the CPU and on a GPU.

// The macros generate accessors and setters that this program does not call.
#![allow(dead_code)]

use marlstone::{
    codegen::{Tensor, cpu, gpu},
    dialects::{func, support::LowersTo},
    ir::{
        Builder, DYNAMIC, Diagnostic, RankedTensorType, Result, StringAttribute, builtin::ModuleOperation,
        pass::PassManager, rewrite::prelude::*,
    },
    lowering::Emitter,
    parser::{self, prelude::*},
    passes,
};

operations! {
    group formula_operations;

    /// Adds two arrays, element by element.
    op Add = "formula.add" {
        operands { lhs: RANKED_TENSOR, rhs: RANKED_TENSOR }
        inferred results { result: RANKED_TENSOR }
        traits { Pure, Commutative, SameOperandsAndResultType }
        implements { LowersTo(lower_add) }
        syntax: format("$lhs `,` $rhs attr-dict `:` type($result)"),
    }

    /// Multiplies two arrays, element by element.
    op Mul = "formula.mul" {
        operands { lhs: RANKED_TENSOR, rhs: RANKED_TENSOR }
        inferred results { result: RANKED_TENSOR }
        traits { Pure, Commutative, SameOperandsAndResultType }
        implements { LowersTo(lower_mul) }
        syntax: format("$lhs `,` $rhs attr-dict `:` type($result)"),
    }

    /// Changes the sign of each element.
    op Neg = "formula.neg" {
        operands { operand: RANKED_TENSOR }
        inferred results { result: RANKED_TENSOR }
        traits { Pure, Involution, SameOperandsAndResultType }
        implements { LowersTo(lower_neg) }
        syntax: format("$operand attr-dict `:` type($result)"),
    }
}

dialect! {
    /// Arithmetic on arrays.
    Formula = "formula" {
        operations { formula_operations }
        attaches { PATTERNS }
    }
}

/// Translates a formula into a module with one function, `main(x, y)`.
fn translate(ir: &mut Arena, source: &str) -> Result<ModuleOperation> {
    let context = ir.context();
    let file = StringAttribute::new(context, "formula");
    let start = Location::file_line_column(file, 1, 1);
    let array = *RankedTensorType::new(&[DYNAMIC], Type::f32(context), None);

    let module = ModuleOperation::empty(ir, start);
    let top = module.body(ir);
    let (_, body) = func::FuncOperation::define(&mut Builder::at_end(ir, top), start, "main", &[array; 2], &[array]);
    let (x, y) = (body.arguments(ir)[0], body.arguments(ir)[1]);

    let at = &mut Builder::at_end(ir, body);
    let mut stack: Vec<Value> = Vec::new();
    for (symbol, column) in source.chars().zip(1..) {
        let location = Location::file_line_column(file, 1, column);
        let error = |problem: &str| Diagnostic::error(format_args!("'{symbol}' {problem}")).at(location.position());
        let mut pop = || stack.pop().ok_or_else(|| error("lacks an operand"));
        let value = match symbol {
            ' ' => continue,
            'x' => x,
            'y' => y,
            '~' => NegOperation::builder(location).operand(pop()?).build(at).result(at),
            '+' => {
                let (rhs, lhs) = (pop()?, pop()?);
                AddOperation::builder(location).lhs(lhs).rhs(rhs).build(at).result(at)
            }
            '*' => {
                let (rhs, lhs) = (pop()?, pop()?);
                MulOperation::builder(location).lhs(lhs).rhs(rhs).build(at).result(at)
            }
            _ => return Err(error("is not part of the language")),
        };
        stack.push(value);
    }
    let &[result] = stack.as_slice() else {
        return Err(Diagnostic::error("a formula must leave exactly one value").at(start.position()));
    };
    func::ReturnOperation::builder(start).operands(&[result]).build(at);
    Ok(module)
}

static PATTERNS: &[Attachment] = patterns! { MulOperation => [cancel_negations] };

/// `-a * -b` is `a * b`.
fn cancel_negations(multiply: MulOperation, rewriter: &mut Rewriter) -> Matched {
    let a = multiply.lhs(rewriter).defined_by::<NegOperation>(rewriter)?.operand(rewriter);
    let b = multiply.rhs(rewriter).defined_by::<NegOperation>(rewriter)?.operand(rewriter);
    let product = MulOperation::builder(multiply.location(rewriter)).lhs(a).rhs(b).build(rewriter);
    rewriter.replace_with(multiply, product)
}

fn lower_add(add: Operation, builder: &mut Builder) -> Result<Vec<Value>> {
    let e = &mut Emitter::before(builder, add);
    let inputs = [e.tensor(add.operands(e)[0])?, e.tensor(add.operands(e)[1])?];
    Ok(vec![e.map(inputs, |[a, b]| a + b)?.value])
}

fn lower_mul(multiply: Operation, builder: &mut Builder) -> Result<Vec<Value>> {
    let e = &mut Emitter::before(builder, multiply);
    let inputs = [e.tensor(multiply.operands(e)[0])?, e.tensor(multiply.operands(e)[1])?];
    Ok(vec![e.map(inputs, |[a, b]| a * b)?.value])
}

fn lower_neg(negate: Operation, builder: &mut Builder) -> Result<Vec<Value>> {
    let e = &mut Emitter::before(builder, negate);
    let input = e.tensor(negate.operands(e)[0])?;
    Ok(vec![e.map([input], |[a]| -a)?.value])
}

fn main() -> Result<()> {
    let context = marlstone::context();
    context.register(&DIALECT);
    let mut ir = Arena::new(&context);

    // (-x * -x) + -y
    let module = translate(&mut ir, "x~ x~ * y~ +")?;
    module.verify(&ir)?;
    PassManager::new().add(&passes::CANONICALIZE).run(module, &mut ir)?;
    let text = parser::print(module, &ir).to_string();
    println!("{text}");
    assert!(text.contains("formula.mul %arg0, %arg0"));

    let inputs = [Tensor::new(&[3], &[1.0_f32, 2.0, 3.0])?, Tensor::new(&[3], &[4.0_f32, 3.0, 2.0])?];
    let on_cpu = cpu::compile(module, &ir, &cpu::Options::new())?.function("main")?.call(&inputs)?;
    println!("CPU: {}", on_cpu[0]);
    assert_eq!(on_cpu[0].as_slice::<f32>()?, [-3.0, 1.0, 7.0]);

    if gpu::adapters().iter().any(gpu::Adapter::is_usable) {
        let on_gpu = gpu::compile(module, &ir, &gpu::Options::new())?.function("main")?.call(&inputs)?;
        println!("GPU: {}", on_gpu[0]);
        assert_eq!(on_gpu, on_cpu);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::{Arena, DIALECT, Result, translate};

    #[test]
    fn the_program_runs() -> Result<()> {
        super::main()
    }

    #[test]
    fn a_mistake_is_reported_at_its_column() {
        let context = marlstone::context();
        context.register(&DIALECT);
        let error = |source: &str| translate(&mut Arena::new(&context), source).err().map(|error| error.to_string());
        assert_eq!(error("x +").as_deref(), Some("formula:1:3: error: '+' lacks an operand"));
        assert_eq!(error("x z").as_deref(), Some("formula:1:3: error: 'z' is not part of the language"));
        assert_eq!(error("x y").as_deref(), Some("formula:1:1: error: a formula must leave exactly one value"));
    }

    #[test]
    fn the_page_quotes_the_whole_program() {
        let page = include_str!("../docs/tutorial.md").replace('\r', "");
        let blocks: Vec<_> = page.split("```rust\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
        let source = include_str!("tutorial.rs").replace('\r', "");
        let (_, after_title) = source.split_once("\n\n").unwrap();
        let (program, _) = after_title.split_once("\n#[cfg(test)]").unwrap();
        assert_eq!(blocks.join("\n"), program);
    }
}
