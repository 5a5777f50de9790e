//! Functions and calls. A memref is passed field by field, or through a pointer to `_mlir_ciface_` functions. With
//! *bare pointers*, a static memref is passed and returned as the address of its first element.

use marlstone_func::{CallIndirectOperation, CallOperation, ConstantOperation, FuncOperation, ReturnOperation};
use marlstone_ir::{
    Arena, ArrayAttribute, Attribute, Block, DictionaryAttribute, FunctionType, InsertionPoint, MemRefType, Operation,
    Result, Type, UnrankedMemRefType, Value, definition::AttributeKind,
};
use marlstone_llvm::{self as llvm, LLVMFuncOperation, Linkage, LlvmFunctionType, StructType, VoidType};

use super::{Llvm, Lowered, Options, Rules, descriptor::ALIGNED, types};

const C_INTERFACE: &str = "llvm.emit_c_interface";

const BARE_POINTERS: &str = "llvm.bareptr";

pub(super) fn add(rules: &mut Rules) {
    rules.add(function);
    rules.add(|e, it: CallOperation, operands| call(e, Some(it.callee(e)), operands));
    rules.add(|e, _: CallIndirectOperation, operands| call(e, None, operands));
    rules.add(|e, it: ConstantOperation, _| Some(vec![e.address_of(it.value(e), e.row_type())]));
    rules.add(give_back);
}

fn has_bare_pointers(function: Option<Operation>, ir: &Arena, options: Options) -> bool {
    options.has_bare_pointers || function.is_some_and(|function| function.attribute(ir, BARE_POINTERS).is_some())
}

pub(super) fn check_bare_pointers(root: Operation, ir: &Arena, options: Options) -> Result<()> {
    let functions = root.walk(ir).filter_map(|it| it.cast::<FuncOperation>(ir));
    for function in functions.filter(|function| has_bare_pointers(Some(**function), ir, options)) {
        let is_plain = |ty: Type| ty.has_static_shape() && ty.cast().is_some_and(MemRefType::has_identity_layout);
        let ty = function.function_type(ir);
        if let Some(memref) =
            ty.inputs().iter().chain(ty.results().iter()).find(|&it| types::is_memref(it) && !is_plain(it))
        {
            return Err(function.unsupported(ir, format_args!("cannot pass {memref} as a bare pointer")));
        }
    }
    Ok(())
}

/// What stands for a type in a signature, before it is converted.
fn passed_as(ty: Type<'_>, is_bare: bool) -> Type<'_> {
    Some(ty).filter(|&ty| is_bare && types::is_memref(ty)).and_then(types::data_pointer).unwrap_or(ty)
}

impl Llvm<'_, '_> {
    /// The descriptor of a static memref of the source IR, whose first element is at an address.
    fn around_pointer(&mut self, memref: Value, address: Value) -> Value {
        let extent = self.extent(memref.ty(self).shape().unwrap_or_default(), &[]);
        self.descriptor(memref, [address; 2], &extent)
    }
}

fn function(e: &mut Llvm, old: FuncOperation, _: &[Value]) -> Lowered {
    let (ty, mut attributes) = (old.function_type(e), old.discardable_attributes(e));
    let is_bare = has_bare_pointers(Some(*old), e, e.options);
    let parameters = |ty| e.options.types.parameters(passed_as(ty, is_bare));
    let groups: Vec<Vec<Type>> = ty.inputs().iter().map(parameters).collect::<Option<_>>()?;
    let result = e.options.types.returned(e.context(), ty.results().iter().map(|ty| passed_as(ty, is_bare)))?;
    let is_variadic = attributes.get("func.varargs").and_then(|it| it.cast::<marlstone_ir::BoolAttribute>());
    let signature =
        LlvmFunctionType::new(e.context(), result, groups.concat(), is_variadic.is_some_and(|it| it.value()));
    let linkage = attributes.get("llvm.linkage").map_or(Some(Linkage::External), Linkage::decode)?;
    attributes = attributes.without("llvm.linkage").without("func.varargs");

    let new = e.function(old.sym_name(e), signature);
    new.set_linkage(e, linkage);
    describe(e, new, old, attributes, groups.iter().map(Vec::len));
    if let Some(result) = old.attribute(e, "res_attrs").filter(|_| ty.results().len() == 1) {
        new.set_attribute(e, "res_attrs", result);
    }
    e.record(*new);
    let (old_body, body) = (old.body(e), new.body(e));
    old_body.move_blocks_to(e, body, None);
    let entry = body.entry_block(e);
    if let Some(entry) = entry {
        e.at(InsertionPoint::Start(entry), |e| spread_arguments(e, entry, &groups));
    }
    if attributes.contains(C_INTERFACE) && !signature.is_variadic() && !is_bare {
        let interface = c_interface(e, old, result, attributes)?;
        match entry {
            Some(_) => fill(e, interface, |e, arguments| call_from_c(e, new, ty, arguments)),
            None => {
                new.set_linkage(e, Linkage::Private);
                fill(e, new, |e, arguments| call_to_c(e, interface, ty, result, arguments));
            }
        }
    }
    Some(Vec::new())
}

/// Copies what describes a function. Each argument's attributes go to the next so many parameters.
fn describe<'c>(
    e: &mut Llvm<'_, 'c>,
    new: LLVMFuncOperation,
    old: FuncOperation,
    attributes: DictionaryAttribute<'c>,
    counts: impl Iterator<Item = usize>,
) {
    let own = ["sym_visibility", "no_inline"].map(|name| Some((name, old.attribute(e, name)?)));
    for (name, value) in attributes.iter().map(|(name, value)| (name.as_str(), value)).chain(own.into_iter().flatten())
    {
        new.set_attribute(e, name, value);
    }
    let Some(given) = old.attribute(e, "arg_attrs").and_then(|it| it.cast::<ArrayAttribute>()) else { return };
    let empty: Attribute = DictionaryAttribute::empty(e.context()).into();
    // What is said of a memref is not true of its fields.
    let spread = given.iter().zip(counts).flat_map(|(it, count)| vec![if count == 1 { it } else { empty }; count]);
    let mut all: Vec<Attribute> = spread.collect();
    all.splice(..0, vec![empty; new.function_type(e).parameters().len() - all.len()]);
    if all.iter().any(|&it| it != empty) {
        let all = ArrayAttribute::new(e.context(), all);
        new.set_attribute(e, "arg_attrs", all);
    }
}

/// Gives the entry block the new parameters, and rebuilds the old arguments from them.
fn spread_arguments<'c>(e: &mut Llvm<'_, 'c>, entry: Block, groups: &[Vec<Type<'c>>]) {
    let olds = entry.arguments(e).to_vec();
    let mut news: Vec<Vec<Value>> = Vec::new();
    for (old, group) in olds.iter().zip(groups) {
        let location = old.location(e);
        news.push(group.iter().map(|&ty| entry.add_argument(e, ty, location)).collect());
    }
    for (&old, parameters) in olds.iter().zip(news).rev().filter(|it| it.0.is_used(e)).collect::<Vec<_>>() {
        let ty = old.ty(e);
        let is_bare = types::is_memref(ty) && parameters.len() == 1;
        let whole = if is_bare { e.around_pointer(old, parameters[0]) } else { e.assemble(ty, &parameters) };
        let restored = e.relabel(whole, ty);
        old.replace_all_uses_with(e, restored);
    }
    (0..olds.len()).rev().for_each(|index| entry.erase_argument(e, index));
}

/// Declares `_mlir_ciface_NAME`. A structure is returned through a leading pointer.
fn c_interface<'c>(
    e: &mut Llvm<'_, 'c>,
    old: FuncOperation,
    result: Type<'c>,
    attributes: DictionaryAttribute<'c>,
) -> Option<LLVMFuncOperation> {
    let (pointer, has_structure) = (types::pointer(e.context()), result.is::<StructType>());
    let inputs = old.function_type(e).inputs();
    let passed = inputs.iter().map(|ty| if types::is_memref(ty) { Some(pointer) } else { e.options.types.lowered(ty) });
    let parameters: Vec<Type> =
        has_structure.then_some(Some(pointer)).into_iter().chain(passed).collect::<Option<_>>()?;
    let result = if has_structure { *VoidType::new(e.context()) } else { result };
    let new = e.function(&format!("_mlir_ciface_{}", old.sym_name(e)), types::signature(result, &parameters));
    describe(e, new, old, attributes, std::iter::repeat(1));
    e.record(*new);
    Some(new)
}

/// Gives a function a body of one block, which returns what `emit` gives.
fn fill<'c>(
    e: &mut Llvm<'_, 'c>,
    function: LLVMFuncOperation,
    emit: impl FnOnce(&mut Llvm<'_, 'c>, &[Value]) -> Option<Value>,
) {
    let (body, parameters, location) = (function.body(e), function.function_type(e).parameters(), e.location);
    let block = body.add_block(e, &parameters, location);
    e.at(InsertionPoint::End(block), |e| {
        let arguments = block.arguments(e).to_vec();
        let result = emit(e, &arguments);
        e.with::<llvm::ReturnOperation>(result.as_slice(), &[], &[]);
    });
}

fn call_from_c<'c>(
    e: &mut Llvm<'_, 'c>,
    callee: LLVMFuncOperation,
    ty: FunctionType<'c>,
    arguments: &[Value],
) -> Option<Value> {
    let (room, arguments) = arguments.split_at(arguments.len() - ty.inputs().len());
    let mut operands = Vec::new();
    for (ty, &argument) in ty.inputs().iter().zip(arguments) {
        let whole = if types::is_memref(ty) { e.load(e.options.types.lowered(ty)?, argument) } else { argument };
        operands.extend(e.spread(ty, whole));
    }
    let call = e.call(Some(callee.sym_name(e)), &operands, callee.function_type(e).result());
    let result = call.results(e).first().copied();
    let [room] = *room else { return result };
    e.store(result?, room);
    None
}

fn call_to_c<'c>(
    e: &mut Llvm<'_, 'c>,
    callee: LLVMFuncOperation,
    ty: FunctionType<'c>,
    result: Type<'c>,
    mut arguments: &[Value],
) -> Option<Value> {
    let room = result.is::<StructType>().then(|| e.word(1)).map(|one| e.alloca(result, one));
    let mut operands = Vec::from_iter(room);
    for ty in ty.inputs().iter() {
        let own = arguments.split_off(..e.options.types.parameters(ty)?.len())?;
        let whole = e.assemble(ty, own);
        operands.push(if types::is_memref(ty) { e.spill(whole) } else { whole });
    }
    let call = e.call(Some(callee.sym_name(e)), &operands, callee.function_type(e).result());
    room.map(|room| e.load(result, room)).or_else(|| call.results(e).first().copied())
}

fn call(e: &mut Llvm, name: Option<&str>, operands: &[Value]) -> Lowered {
    let source = e.source;
    let (inputs, outputs): (Vec<Type>, Vec<Type>) =
        (source.operand_types(e).collect(), source.result_types(e).collect());
    let is_bare = has_bare_pointers(name.and_then(|name| e.resolve(name)), e, e.options);
    let result = e.options.types.returned(e.context(), outputs.iter().map(|&ty| passed_as(ty, is_bare)))?;
    let pass =
        |(ty, &it)| if is_bare && types::is_memref(ty) { vec![e.extract(it, &[ALIGNED])] } else { e.spread(ty, it) };
    let operands: Vec<Value> = inputs.into_iter().zip(operands).flat_map(pass).collect();
    let (new, attributes) = (e.call(name, &operands, result), source.discardable_attributes(e));
    new.set_discardable_attributes(e, attributes);
    let callee = name.and_then(|name| e.resolve(name)).and_then(|it| it.cast::<LLVMFuncOperation>(e));
    if let Some(variadic) = callee.map(|it| it.function_type(e)).filter(|it| it.is_variadic()) {
        new.set_attribute(e, "var_callee_type", marlstone_ir::TypeAttribute::new(variadic));
    }
    let results = if outputs.len() > 1 { e.fields(new.results(e)[0], outputs.len()) } else { new.results(e).to_vec() };
    let olds = source.results(e).to_vec();
    let keep = |(old, new): (Value, Value)| match old.ty(e) {
        ty if ty.is::<UnrankedMemRefType>() => e.descriptor_to_frame(new),
        ty if is_bare && types::is_memref(ty) => e.around_pointer(old, new),
        _ => new,
    };
    Some(olds.into_iter().zip(results).map(keep).collect())
}

fn give_back(e: &mut Llvm, old: ReturnOperation, operands: &[Value]) -> Lowered {
    let function = old.parent_operation(e).filter(|it| it.is::<LLVMFuncOperation>(e))?;
    let is_bare = has_bare_pointers(Some(function), e, e.options);
    let given: Vec<Type> = old.operand_types(e).collect();
    let keep = |(&ty, &value): (&Type, &Value)| match ty {
        _ if ty.is::<UnrankedMemRefType>() => e.descriptor_to_heap(value),
        _ if is_bare && types::is_memref(ty) => e.extract(value, &[ALIGNED]),
        _ => value,
    };
    let mut values: Vec<Value> = given.iter().zip(operands).map(keep).collect();
    if values.len() > 1 {
        let blank =
            e.poison(e.options.types.returned(e.context(), given.into_iter().map(|ty| passed_as(ty, is_bare)))?);
        values = vec![values.iter().zip(0..).fold(blank, |all, (&value, field)| e.insert(all, &[field], value))];
    }
    e.with::<llvm::ReturnOperation>(&values, &[], &[]);
    Some(Vec::new())
}
