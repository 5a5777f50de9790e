//! `convert-math-to-libm` and `convert-complex-to-libm`. A vector goes lane by lane, and a 16-bit float by way of `f32`.

use marlstone_arith::{ExtFOperation, TruncFOperation};
use marlstone_func::CallOperation;
use marlstone_ir::{
    Arena, Attribute, ComplexType, FloatFormat, FunctionType, Operation, Result, StringAttribute, SymbolTables, Type,
    Value, VectorType,
};
use marlstone_lowering::{Emitter, build::collect};
use marlstone_vector::{FromElementsOperation, ToElementsOperation};

use crate::signatures::declare_function;

/// The operations whose function has their own name, for `double`.
const NAMESAKES: &str = "acos acosh asin asinh atan atan2 atanh cbrt ceil cos cosh erf erfc exp exp2 expm1 floor fma log \
                         log10 log1p log2 round roundeven sin sinh sqrt tan tanh trunc";
const MOST_LANES: usize = 1 << 16;

fn function_for(operation: &str) -> Option<&str> {
    match operation.strip_prefix("math.")? {
        "absf" => Some("fabs"),
        "powf" => Some("pow"),
        name => NAMESAKES.split_whitespace().any(|known| known == name).then_some(name),
    }
}

pub(super) fn convert_math_to_libm(root: Operation, ir: &mut Arena) -> Result<()> {
    let mut symbols = SymbolTables::new();
    let [single, double] = [FloatFormat::F32, FloatFormat::F64].map(|format| Type::float(ir.context(), format));
    for (operation, stem) in collect(root, ir, |it| Some((it, function_for(it.definition(ir).name)?))) {
        let ty = operation.results(ir)[0].ty(ir);
        let element = ty.element_type_or_self();
        let lanes = match ty.cast::<VectorType>().filter(|vector| !vector.is_scalable()) {
            Some(vector) => vector.element_count().map(|count| count as usize).filter(|&count| count <= MOST_LANES),
            None => (ty == element).then_some(1),
        };
        let (Some(lanes), Some(16 | 32 | 64)) = (lanes, element.bit_width()) else { continue };
        let (name, working) = if element == double { (stem.to_owned(), double) } else { (format!("{stem}f"), single) };
        let name = StringAttribute::new(ir.context(), &name).as_str();
        let signature = FunctionType::new(ir.context(), vec![working; operation.operands(ir).len()], [working]);
        if let Some(new) = declare_function(name, signature, operation, &mut symbols, ir)? {
            new.set_attribute(ir, "llvm.readnone", Attribute::unit(ir.context()));
        }

        let operands = operation.operands(ir).to_vec();
        let e = &mut Emitter::before(ir, operation);
        let split = |operand: Value| match ty == element {
            true => vec![operand],
            false => e.plain(ToElementsOperation::definition(), &[operand], &vec![element; lanes]).results(e).to_vec(),
        };
        let operands: Vec<Vec<Value>> = operands.into_iter().map(split).collect();
        let call = |lane: usize| {
            let mut arguments: Vec<Value> = operands.iter().map(|lanes| lanes[lane]).collect();
            for argument in arguments.iter_mut().filter(|_| element != working) {
                *argument = e.yielding::<ExtFOperation>(&[*argument], working);
            }
            let result = CallOperation::builder(e.location)
                .callee(name)
                .operands(&arguments)
                .results(&[working])
                .build(e)
                .results(e)[0];
            if element == working { result } else { e.yielding::<TruncFOperation>(&[result], element) }
        };
        let results: Vec<Value> = (0..lanes).map(call).collect();
        let whole = if ty == element { results[0] } else { e.yielding::<FromElementsOperation>(&results, ty) };
        operation.replace_with(ir, &[whole]);
    }
    Ok(())
}

fn complex_function_for(operation: &str) -> Option<&str> {
    match operation.strip_prefix("complex.")? {
        "abs" => Some("cabs"),
        "angle" => Some("carg"),
        "conj" => Some("conj"),
        "cos" => Some("ccos"),
        "log" => Some("clog"),
        "pow" => Some("cpow"),
        "sin" => Some("csin"),
        "sqrt" => Some("csqrt"),
        "tan" => Some("ctan"),
        "tanh" => Some("ctanh"),
        _ => None,
    }
}

pub(super) fn convert_complex_to_libm(root: Operation, ir: &mut Arena) -> Result<()> {
    let mut symbols = SymbolTables::new();
    for (operation, stem) in collect(root, ir, |it| Some((it, complex_function_for(it.definition(ir).name)?))) {
        let operands = operation.operands(ir).to_vec();
        let part = operands[0].ty(ir).cast::<ComplexType>().map(ComplexType::element_type);
        let suffix = match part.and_then(Type::bit_width) {
            Some(32) => "f",
            Some(64) => "",
            _ => continue,
        };
        let name = StringAttribute::new(ir.context(), format!("{stem}{suffix}")).as_str();
        let results: Vec<Type> = operation.result_types(ir).collect();
        let signature = FunctionType::new(ir.context(), operation.operand_types(ir), results.iter().copied());
        declare_function(name, signature, operation, &mut symbols, ir)?;
        let e = &mut Emitter::before(ir, operation);
        let call = CallOperation::builder(e.location).callee(name).operands(&operands).results(&results).build(e);
        operation.replace_with(ir, &[call.results(ir)[0]]);
    }
    Ok(())
}
