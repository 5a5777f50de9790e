//! `convert-math-to-libm`. A vector goes lane by lane, and a 16-bit float by way of `f32`.

use marlstone_arith::{ExtFOperation, TruncFOperation};
use marlstone_func::{CallOperation, FuncOperation};
use marlstone_ir::{
    Arena, Attribute, FloatFormat, FunctionType, InsertionPoint, Operation, Result, StringAttribute, SymbolTables,
    Type, Value, VectorType,
};
use marlstone_lowering::{Emitter, build::collect};
use marlstone_vector::{FromElementsOperation, ToElementsOperation};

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
        declare(name, working, operation, &mut symbols, ir)?;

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

fn declare<'c>(
    name: &'c str,
    number: Type<'c>,
    user: Operation,
    symbols: &mut SymbolTables,
    ir: &mut Arena<'c>,
) -> Result<()> {
    let ty = FunctionType::new(ir.context(), vec![number; user.operands(ir).len()], [number]);
    if let Some(present) = symbols.resolve_name(ir, user, name) {
        let fits = present.cast::<FuncOperation>(ir).is_some_and(|function| function.function_type(ir) == ty);
        return if fits {
            Ok(())
        } else {
            Err(user.error(ir, format_args!("needs @{name}, which is something else here")))
        };
    }
    let start = user.nearest_symbol_table(ir).and_then(|table| table.regions(ir)[0].entry_block(ir));
    let start = start.ok_or_else(|| user.error(ir, "is in no module, so its function cannot be declared"))?;
    let location = user.location(ir);
    let e = &mut Emitter::new(ir, InsertionPoint::Start(start), location);
    let body = e.create_region();
    let function =
        FuncOperation::builder(location).sym_name(name).function_type(ty).sym_visibility("private").body(body).build(e);
    function.set_attribute(ir, "llvm.readnone", Attribute::unit(ty.context()));
    symbols.record(ir, *function);
    Ok(())
}
