//! What the declarations cannot say.

use std::collections::HashSet;

use marlstone_ir::{
    Arena, ArrayAttribute, Attribute, FloatAttribute, IntegerAttribute, Operation, Result, StringAttribute,
    SymbolTables, Traits, Type, TypeAttribute, bail, ensure,
};
use marlstone_support::function;

use crate::{syntax::initializer_type, *};

fn is_offset(ty: Type) -> bool {
    ty.is_integer() || OPAQUE.accepts(ty)
}

pub(crate) fn add(add: AddOperation, ir: &Arena) -> Result<()> {
    let (lhs, rhs) = (add.lhs(ir).ty(ir), add.rhs(ir).ty(ir));
    for (pointer, offset) in [(lhs, rhs), (rhs, lhs)] {
        ensure!(!POINTER.accepts(pointer) || is_offset(offset), "cannot add {offset} to a pointer");
    }
    Ok(())
}

pub(crate) fn sub(sub: SubOperation, ir: &Arena) -> Result<()> {
    let (lhs, rhs, result) = (sub.lhs(ir).ty(ir), sub.rhs(ir).ty(ir), sub.result(ir).ty(ir));
    if POINTER.accepts(rhs) {
        ensure!(POINTER.accepts(lhs), "cannot subtract a pointer from {lhs}");
        ensure!(
            is_offset(result) || result.is::<PtrDiffType>(),
            "cannot give the distance of two pointers as {result}"
        );
    } else {
        ensure!(!POINTER.accepts(lhs) || is_offset(rhs), "cannot subtract {rhs} from a pointer");
    }
    Ok(())
}

pub(crate) fn cast(cast: CastOperation, ir: &Arena) -> Result<()> {
    let (source, target) = (cast.source(ir).ty(ir), cast.dest(ir).ty(ir));
    let is_allowed = match (source.cast::<CArrayType>(), target.cast::<PointerType>()) {
        (Some(array), Some(pointer)) => {
            matches!(array.shape(), [size] if *size > 0) && array.element_type() == pointer.pointee()
        }
        _ => SCALAR.accepts(source) && SCALAR.accepts(target),
    };
    ensure!(is_allowed, "cannot cast {source} to {target}");
    Ok(())
}

pub(crate) fn apply(apply: ApplyOperation, ir: &Arena) -> Result<()> {
    let (operand, result) = (apply.operand(ir).ty(ir), apply.result(ir).ty(ir));
    match apply.applicable_operator(ir) {
        "&" => ensure!(LVALUE.accepts(operand) && POINTER.accepts(result), "`&` takes an lvalue and gives a pointer"),
        "*" => ensure!(POINTER.accepts(operand), "`*` takes a pointer"),
        other => bail!("applies `&` or `*`, not `{other}`"),
    }
    Ok(())
}

pub(crate) fn assign(assign: AssignOperation, ir: &Arena) -> Result<()> {
    let (variable, ty) = (assign.var(ir), assign.value(ir).ty(ir));
    ensure!(variable.defining_operation(ir).is_some(), "cannot assign to a block argument");
    ensure!(held_type(variable.ty(ir)) == Some(ty), "cannot assign {ty} to {}", variable.ty(ir));
    Ok(())
}

pub(crate) fn subscript(subscript: SubscriptOperation, ir: &Arena) -> Result<()> {
    let (base, indices) = (subscript.value(ir).ty(ir), subscript.indices(ir));
    let (rank, element) = match (base.cast::<CArrayType>(), base.cast::<PointerType>()) {
        (Some(array), _) => (array.shape().len(), array.element_type()),
        (_, Some(pointer)) => (1, pointer.pointee()),
        _ => return Ok(()),
    };
    ensure!(indices.len() == rank, "needs {rank} indices for {base}, but has {}", indices.len());
    for index in indices {
        ensure!(INTEGRAL.accepts(index.ty(ir)), "cannot index with {}", index.ty(ir));
    }
    ensure!(held_type(subscript.result(ir).ty(ir)) == Some(element), "must give an lvalue of {element}");
    Ok(())
}

pub(crate) fn initial_value(operation: Operation, ir: &Arena) -> Result<()> {
    let Some(value) = operation.attribute(ir, "value") else { return Ok(()) };
    ensure!(!value.is::<StringAttribute>(), "takes text as an `#emitc.opaque`, not as a string");
    let result = operation.results(ir)[0].ty(ir);
    let expected = held_type(result).unwrap_or(result);
    if let Some(found) = value.ty() {
        ensure!(
            found == expected || found.is_index() && is_pointer_wide(expected),
            "needs a value of {expected}, not of {found}"
        );
    }
    Ok(())
}

pub(crate) fn constant(constant: ConstantOperation, ir: &Arena) -> Result<()> {
    let opaque = constant.value(ir).cast::<OpaqueValueAttribute>();
    ensure!(opaque.is_none_or(|opaque| !opaque.value().is_empty()), "needs a value that is not empty");
    initial_value(constant.into(), ir)
}

pub(crate) fn literal(literal: LiteralOperation, ir: &Arena) -> Result<()> {
    ensure!(!literal.value(ir).is_empty(), "needs a value that is not empty");
    Ok(())
}

pub(crate) fn func(func: FuncOperation, ir: &Arena) -> Result<()> {
    let signature = func.function_type(ir);
    let results = signature.results().to_vec();
    ensure!(!signature.inputs().to_vec().into_iter().any(|ty| LVALUE.accepts(ty)), "cannot take an lvalue");
    ensure!(results.len() <= 1, "cannot return more than one value");
    ensure!(!results.into_iter().any(|ty| ARRAY.accepts(ty)), "cannot return an array");
    function::verify(func.into(), ir)
}

fn named_function(user: Operation, ir: &Arena, symbols: &mut SymbolTables, name: &str) -> Result<()> {
    let function = symbols.resolve_name(ir, user, name);
    ensure!(function.is_some_and(|it| it.is::<FuncOperation>(ir)), "names @{name}, which is not an emitc.func");
    Ok(())
}

pub(crate) fn declared_function(user: Operation, ir: &Arena, symbols: &mut SymbolTables) -> Result<()> {
    let Some(declaration) = user.cast::<DeclareFuncOperation>(ir) else { return Ok(()) };
    named_function(user, ir, symbols, declaration.sym_name(ir))
}

pub(crate) fn callee(user: Operation, ir: &Arena, symbols: &mut SymbolTables) -> Result<()> {
    let Some(call) = user.cast::<CallOperation>(ir) else { return Ok(()) };
    named_function(user, ir, symbols, call.callee(ir))?;
    function::verify_call(user, ir, symbols)
}

pub(crate) fn call_opaque(call: CallOpaqueOperation, ir: &Arena) -> Result<()> {
    ensure!(!call.callee(ir).is_empty(), "needs the name of a function");
    let operand_count = call.operands(ir).len() as i64;
    for argument in call.args(ir).into_iter().flat_map(ArrayAttribute::iter) {
        ensure!(!argument.is::<ArrayAttribute>(), "cannot pass an array attribute, which has no type");
        if let Some(index) = argument.cast::<IntegerAttribute>().filter(|integer| integer.ty().is_index()) {
            ensure!((0..operand_count).contains(&index.to_i64()), "has no operand {}", index.to_i64());
        }
    }
    for argument in call.template_args(ir).into_iter().flat_map(ArrayAttribute::iter) {
        let is_allowed = is_number(argument) || argument.is::<TypeAttribute>() || argument.is::<OpaqueValueAttribute>();
        ensure!(is_allowed, "cannot have {argument} as a template argument");
    }
    ensure!(!call.results(ir).iter().any(|result| ARRAY.accepts(result.ty(ir))), "cannot return an array");
    Ok(())
}

pub(crate) fn is_number(attribute: Attribute) -> bool {
    attribute.is::<IntegerAttribute>() || attribute.is::<FloatAttribute>()
}

pub(crate) fn do_while(do_while: DoOperation, ir: &Arena) -> Result<()> {
    let condition: Vec<Operation> = do_while.condition_region(ir).operations(ir).collect();
    let [expression, last] = condition[..] else { bail!("needs a condition of two operations") };
    let is_boolean = matches!(expression.results(ir), [result] if result.ty(ir) == Type::i1(ir.context()));
    ensure!(expression.is::<ExpressionOperation>(ir) && is_boolean, "needs an emitc.expression of i1 as its condition");
    ensure!(last.is::<YieldOperation>(ir) && last.operands(ir) == expression.results(ir), "must yield its condition");
    let end = do_while.body_region(ir).operations(ir).next_back();
    ensure!(!end.is_some_and(|end| end.might_have(ir, Traits::Terminator)), "takes no terminator in its body");
    Ok(())
}

pub(crate) fn for_loop(for_loop: ForOperation, ir: &Arena) -> Result<()> {
    let ty = for_loop.step(ir).ty(ir);
    let has_counter = matches!(for_loop.region(ir).arguments(ir), [counter] if counter.ty(ir) == ty);
    ensure!(has_counter, "needs one block argument, of type {ty}");
    Ok(())
}

pub(crate) fn switch(switch: SwitchOperation, ir: &Arena) -> Result<()> {
    let (cases, region_count) = (switch.cases(ir), switch.case_regions(ir).len());
    ensure!(cases.len() == region_count, "has {} cases, but {region_count} regions for them", cases.len());
    let mut seen = HashSet::new();
    for case in cases {
        ensure!(seen.insert(case), "has the case {case} twice");
    }
    for last in switch.regions(ir).iter().filter_map(|region| region.operations(ir).next_back()) {
        ensure!(last.operands(ir).is_empty(), "cannot yield a value");
    }
    Ok(())
}

pub(crate) fn yielded(terminator: Operation, ir: &Arena) -> Result<()> {
    let Some(owner) = terminator.parent_operation(ir).filter(|it| !it.is::<DoOperation>(ir)) else { return Ok(()) };
    let (found, expected) = (terminator.operands(ir).len(), owner.results(ir).len());
    ensure!(found == expected, "yields {found} values, but {} has {expected} results", owner.name(ir));
    Ok(())
}

pub(crate) fn global(global: GlobalOperation, ir: &Arena) -> Result<()> {
    let ty = global.r#type(ir);
    ensure!(is_supported(ty), "cannot have the type {ty}");
    if let Some(value) = global.initial_value(ir).filter(|value| !value.is::<OpaqueValueAttribute>()) {
        let has_form = if ARRAY.accepts(ty) { value.is_elements() } else { is_number(value) };
        ensure!(has_form && value.ty() == Some(initializer_type(ty)), "of {ty} cannot start as {value}");
    }
    ensure!(!(global.static_specifier(ir) && global.extern_specifier(ir)), "cannot be both static and extern");
    Ok(())
}

pub(crate) fn named_global(user: Operation, ir: &Arena, symbols: &mut SymbolTables) -> Result<()> {
    let Some(access) = user.cast::<GetGlobalOperation>(ir) else { return Ok(()) };
    let name = access.name(ir);
    let Some(global) = symbols.resolve_name(ir, user, name).and_then(|it| it.cast::<GlobalOperation>(ir)) else {
        bail!("names @{name}, which is not an emitc.global");
    };
    let (result, expected) = (access.result(ir).ty(ir), global.r#type(ir));
    ensure!(held_type(result).unwrap_or(result) == expected, "cannot give {result} for a global of {expected}");
    Ok(())
}

pub(crate) fn field(field: FieldOperation, ir: &Arena) -> Result<()> {
    ensure!(is_supported(field.r#type(ir)), "cannot have the type {}", field.r#type(ir));
    ensure!(!field.sym_name(ir).is_empty(), "needs a name");
    Ok(())
}

pub(crate) fn get_field(access: Operation, ir: &Arena) -> Result<()> {
    ensure!(access.enclosing::<ClassOperation>(ir).is_some(), "must stand inside an emitc.class");
    Ok(())
}

pub(crate) fn named_field(user: Operation, ir: &Arena, symbols: &mut SymbolTables) -> Result<()> {
    let Some(access) = user.cast::<GetFieldOperation>(ir) else { return Ok(()) };
    let name = access.field_name(ir);
    let Some(field) = symbols.resolve_name(ir, user, name).and_then(|it| it.cast::<FieldOperation>(ir)) else {
        bail!("names @{name}, which is not an emitc.field");
    };
    let (result, expected) = (access.result(ir).ty(ir), field.r#type(ir));
    ensure!(result == expected, "cannot give {result} for a field of {expected}");
    Ok(())
}

/// Text with operands is a format, in which `{}` is a placeholder and `{{` is a brace.
pub(crate) fn verbatim(verbatim: VerbatimOperation, ir: &Arena) -> Result<()> {
    let operand_count = verbatim.fmt_args(ir).len();
    if operand_count == 0 {
        return Ok(());
    }
    let mut placeholders = 0;
    let mut text = verbatim.value(ir).chars();
    while text.any(|character| character == '{') {
        match text.next() {
            Some('}') => placeholders += 1,
            Some('{') | None => {}
            Some(_) => bail!("needs `}}` or `{{` after `{{`"),
        }
    }
    ensure!(placeholders == operand_count, "has {placeholders} placeholders for {operand_count} operands");
    Ok(())
}
