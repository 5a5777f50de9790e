//! Replaces each tensor by its buffer. Going in program order, an operation's operands are memrefs by its turn.

use hashbrown::HashMap;
use marlstone_arith as arith;
use marlstone_bufferization::BufferizationDialectOperation as Bufferization;
use marlstone_func::{CallOperation, FuncOperation};
use marlstone_ir::{
    Arena, AttributeId, Diagnostic, FunctionType, InsertionPoint, MemRefType, Operation, RankedTensorType, Region,
    Result, StringAttribute, SymbolTables, Traits, Type, TypeId, UnrankedMemRefType, Use, Value, ensure,
};
use marlstone_memref as memref;
use marlstone_scf as scf;
use marlstone_support::{DestinationStyle, Mixed, MixedList};

use super::{Decisions, conflicts::is_read, is_choice, is_loop, operations_in_order, views};
use crate::{CallGraph, Emitter};

struct Rewrite<'a> {
    graph: &'a CallGraph,
    decisions: &'a Decisions,
    /// The operations that take or give tensors, with the position and type of each such operand.
    tensor_users: HashMap<Operation, Vec<(usize, TypeId)>>,
    symbols: SymbolTables,
    /// The name of each constant's global, by symbol table.
    globals: HashMap<(Operation, AttributeId), String>,
}

pub(super) fn rewrite(ir: &mut Arena, graph: &CallGraph, decisions: &Decisions) -> Result<()> {
    let mut tensor_users = HashMap::new();
    for operation in graph.functions().iter().flat_map(|function| function.walk(ir)) {
        if operation.operand_types(ir).chain(operation.result_types(ir)).any(Type::is_tensor) {
            let operands = operation.operand_types(ir).enumerate().filter(|it| it.1.is_tensor());
            tensor_users.insert(operation, operands.map(|(index, ty)| (index, ty.id())).collect());
        }
    }
    let mut rewrite = Rewrite { graph, decisions, tensor_users, symbols: SymbolTables::new(), globals: HashMap::new() };
    graph.functions().iter().try_for_each(|&function| rewrite.function(function, ir))
}

/// The memref with the identity layout that stands for a tensor at boundaries. Other types stay.
pub(super) fn buffer_type(ty: Type<'_>) -> Type<'_> {
    match ty.shape() {
        _ if !ty.is_tensor() => ty,
        Some(shape) => MemRefType::new(shape, ty.element_type_or_self(), None, None).into(),
        None => UnrankedMemRefType::new(ty.element_type_or_self(), None).into(),
    }
}

fn retype(values: Vec<Value>, ir: &mut Arena) {
    values.into_iter().for_each(|value| value.set_type(ir, buffer_type(value.ty(ir))));
}

pub(super) fn unsupported() -> Diagnostic {
    Diagnostic::error("cannot be bufferized")
}

impl Rewrite<'_> {
    /// For each result, the argument that replaces it.
    fn returned(&self, function: Option<FuncOperation>) -> &[Option<usize>] {
        function.and_then(|function| self.decisions.summaries.get(&function)).map_or(&[], |summary| &summary.returned)
    }

    fn function(&mut self, function: FuncOperation, ir: &mut Arena) -> Result<()> {
        let (ty, returned) = (function.function_type(ir), self.returned(Some(function)).to_vec());
        let is_kept = |index: usize| returned.get(index).is_none_or(Option::is_none);
        let results = ty.results().iter().enumerate().filter(|it| is_kept(it.0)).map(|it| buffer_type(it.1));
        function.set_function_type(ir, FunctionType::new(ir.context(), ty.inputs().iter().map(buffer_type), results));
        let attributes = function
            .res_attrs(ir)
            .map(|all| all.into_iter().enumerate().filter(|it| is_kept(it.0)).map(|it| it.1).collect());
        function.set_res_attrs(ir, attributes);
        let body = function.body(ir);
        self.regions(*function, ir)?;

        if let Some(exit) =
            body.single_block(ir).and_then(|block| block.last_operation(ir)).filter(|_| !returned.is_empty())
        {
            let (operands, emitter) = (exit.operands(ir).to_vec(), &mut Emitter::before(ir, exit));
            for (&result, argument) in operands.iter().zip(&returned) {
                if let Some(argument) = argument.map(|index| body.arguments(emitter)[index]).filter(|&it| it != result)
                {
                    emitter.copy(result, argument);
                }
            }
            let kept: Vec<Value> = operands.into_iter().enumerate().filter(|it| is_kept(it.0)).map(|it| it.1).collect();
            exit.set_operands(ir, &kept);
        }
        Ok(())
    }

    fn regions(&mut self, operation: Operation, ir: &mut Arena) -> Result<()> {
        operation.regions(ir).to_vec().into_iter().try_for_each(|region| self.region(region, ir))
    }

    fn region(&mut self, region: Region, ir: &mut Arena) -> Result<()> {
        let operations = operations_in_order(region, ir);
        retype(region.blocks(ir).flat_map(|block| block.arguments(ir)).copied().collect(), ir);
        operations
            .into_iter()
            .try_for_each(|operation| self.operation(operation, ir).map_err(|error| operation.blame(ir, error)))
    }

    fn operation(&mut self, operation: Operation, ir: &mut Arena) -> Result<()> {
        if operation.has(ir, Traits::IsolatedFromAbove) {
            return Ok(());
        }
        let Some(declared) = self.tensor_users.remove(&operation) else { return self.regions(operation, ir) };
        let is_encoded = |ty: Type| ty.cast::<RankedTensorType>().is_some_and(|tensor| tensor.encoding().is_some());
        ensure!(
            !operation.result_types(ir).any(is_encoded),
            "has a tensor with an encoding, which cannot be bufferized"
        );
        let is_boundary = is_loop(operation, ir)
            || operation.has(ir, Traits::Terminator)
            || operation.is::<CallOperation>(ir)
            || operation.is::<arith::SelectOperation>(ir);
        let emitter = &mut Emitter::before(ir, operation);
        for (index, ty) in declared {
            let ty = Type::from_id(emitter.context(), ty);
            let mut buffer = operation.operands(emitter)[index];
            if self.decisions.copied.contains(&Use { operation, index }) && ty.shape().is_some() {
                buffer = own_buffer(emitter, buffer, is_read(Use { operation, index }, emitter));
            }
            let buffer = if is_boundary { views::conform(emitter, buffer, buffer_type(ty)) } else { buffer };
            operation.set_operand(emitter, index, buffer);
        }

        if let Some(call) = operation.cast(ir) {
            self.call(call, ir);
        } else if is_boundary || is_choice(operation, ir) {
            retype(operation.results(ir).to_vec(), ir);
            if let Some(forall) = operation.cast(ir) {
                return self.forall(forall, ir);
            }
            self.regions(operation, ir)?;
            operation.cast(ir).into_iter().for_each(|it| forward_unchanged_buffers(it, ir));
        } else {
            self.regions(operation, ir)?;
            if let Some(results) = self.replace(&mut Emitter::before(ir, operation), operation)? {
                operation.replace_with(ir, &results);
            }
        }
        Ok(())
    }

    /// What replaces the operation's results; `None` if it works on memrefs as it is.
    fn replace(&mut self, e: &mut Emitter, operation: Operation) -> Result<Option<Vec<Value>>> {
        if let Some(operation) = marlstone_tensor::TensorDialectOperation::of(operation, e) {
            views::replace_tensor_operation(e, operation).map(Some)
        } else if let Some(operation) = Bufferization::of(operation, e) {
            replace_conversion(e, operation).map(Some)
        } else if let Some(constant) = operation.cast(e) {
            self.constant(e, constant).map(|global| Some(vec![global]))
        } else if operation.is::<marlstone_ir::builtin::UnrealizedConversionCastOperation>(e)
            && operation.operands(e).len() == 1
        {
            let source = operation.operands(e)[0].ty(e);
            for result in operation.results(e).to_vec() {
                let ty = source.with_element_type(result.ty(e).element_type_or_self());
                ensure!(result.ty(e).is_tensor() && result.ty(e).shape() == ty.shape(), "cannot be bufferized");
                result.set_type(e, ty);
            }
            Ok(None)
        } else if operation.definition(e).dialect_name() == "vector"
            || marlstone_linalg::Structured::of(operation, e).is_some()
        {
            let destinations = DestinationStyle::destinations_of(operation, e).to_vec();
            let has_tensor_results = operation.result_types(e).any(Type::is_tensor);
            ensure!(!has_tensor_results || destinations.len() == operation.results(e).len(), "cannot be bufferized");
            Ok(has_tensor_results.then(|| {
                e.rebuild(operation, |state| state.set_result_types(&[]));
                destinations
            }))
        } else {
            Err(unsupported())
        }
    }

    fn constant(&mut self, e: &mut Emitter, constant: arith::ConstantOperation) -> Result<Value> {
        let (ty, table) = (constant.result(e).ty(e), constant.nearest_symbol_table(e).ok_or_else(unsupported)?);
        let value = constant.attribute(e, "value").ok_or_else(unsupported)?;
        let key = (table, value.id());
        if !self.globals.contains_key(&key) {
            let sizes: String = ty.shape().unwrap_or_default().iter().map(|size| format!("{size}x")).collect();
            let stem = format!("__constant_{sizes}{}", ty.element_type_or_self()).replace(['<', '>'], "");
            let stem = if self.symbols.get(e, table, &stem).is_some() {
                format!("{stem}_{}", self.globals.len())
            } else {
                stem
            };
            let name = self.symbols.unused_name(e, table, &stem);
            let builder =
                memref::GlobalOperation::builder(e.location).sym_name("").sym_visibility("private").constant(true);
            let global = builder.r#type(buffer_type(ty)).initial_value(value).alignment(64).build(e);
            let symbol = StringAttribute::new(e.context(), &name);
            global.set_attribute(e, "sym_name", symbol);
            let body = table.regions(e)[0].entry_block(e).ok_or_else(unsupported)?;
            global.move_to(e, InsertionPoint::Start(body));
            self.symbols.record(e, *global);
            self.globals.insert(key, name);
        }
        let name = StringAttribute::new(e.context(), &self.globals[&key]).as_str();
        Ok(memref::GetGlobalOperation::builder(e.location).global(name).result(buffer_type(ty)).build(e).result(e))
    }

    fn call(&mut self, call: CallOperation, ir: &mut Arena) {
        let returned = self.returned(self.graph.callee(*call));
        let argument = |index: usize| returned.get(index).copied().flatten();
        let types: Vec<Type> = call
            .result_types(ir)
            .enumerate()
            .filter(|it| argument(it.0).is_none())
            .map(|it| buffer_type(it.1))
            .collect();
        let rebuilt = Emitter::before(ir, call).rebuild(*call, |state| state.set_result_types(&types));
        if types.len() < call.results(ir).len() {
            rebuilt.remove_attribute(ir, "res_attrs");
        }
        let mut kept = rebuilt.results(ir).iter().copied();
        let replacement = |index| argument(index).map(|argument| call.operands(ir)[argument]).or_else(|| kept.next());
        let results: Vec<Value> = (0..call.results(ir).len()).filter_map(replacement).collect();
        call.replace_with(ir, &results);
    }

    /// All iterations work on the very buffers that go in.
    fn forall(&mut self, forall: scf::ForallOperation, ir: &mut Arena) -> Result<()> {
        let (outputs, body) =
            (forall.outputs(ir).to_vec(), forall.regions(ir)[0].entry_block(ir).ok_or_else(unsupported)?);
        for &output in outputs.iter().rev() {
            let last = body.arguments(ir).len() - 1;
            body.arguments(ir)[last].replace_all_uses_with(ir, output);
            body.erase_argument(ir, last);
        }
        if let Some(combining) = body.last_operation(ir) {
            let insertions = combining.regions(ir)[0].entry_block(ir).ok_or_else(unsupported)?;
            insertions.move_operations_to(ir, InsertionPoint::Before(combining));
        }
        self.regions(*forall, ir)?;
        forall.set_outputs(ir, &[]);
        Emitter::before(ir, forall).rebuild(*forall, |state| state.set_result_types(&[]));
        forall.replace_with(ir, &outputs);
        Ok(())
    }
}

/// A new buffer in place of one that must not change.
fn own_buffer(e: &mut Emitter, shared: Value, keeps_elements: bool) -> Value {
    if keeps_elements {
        return e.duplicate(shared);
    }
    let sizes = e.sizes(shared);
    e.allocate(&sizes, shared.ty(e).element_type_or_self())
}

/// Stops carrying the buffers that a loop hands on as it got them.
fn forward_unchanged_buffers(operation: scf::ForOperation, ir: &mut Arena) {
    let Some((body, exit)) =
        operation.region(ir).entry_block(ir).and_then(|body| Some((body, body.last_operation(ir)?)))
    else {
        return;
    };
    let (mut initial, mut yielded) = (operation.init_args(ir).to_vec(), exit.operands(ir).to_vec());
    let mut forwarded = vec![None; initial.len()];
    for index in (0..initial.len()).rev() {
        let argument = body.arguments(ir)[index + 1];
        if yielded[index] == argument && crate::buffer::aliases::is_buffer(argument.ty(ir)) {
            let buffer = initial.remove(index);
            yielded.remove(index);
            yielded.iter_mut().filter(|it| **it == argument).for_each(|it| *it = buffer);
            argument.replace_all_uses_with(ir, buffer);
            body.erase_argument(ir, index + 1);
            forwarded[index] = Some(buffer);
        }
    }
    exit.set_operands(ir, &yielded);
    operation.set_init_args(ir, &initial);
    let types: Vec<Type> = initial.iter().map(|value| value.ty(ir)).collect();
    let rebuilt = Emitter::before(ir, operation).rebuild(*operation, |state| state.set_result_types(&types));
    let mut kept = rebuilt.results(ir).iter().copied();
    let results: Vec<Value> = forwarded.into_iter().filter_map(|buffer| buffer.or_else(|| kept.next())).collect();
    operation.replace_with(ir, &results);
}

fn replace_conversion(e: &mut Emitter, operation: Bufferization) -> Result<Vec<Value>> {
    Ok(match operation {
        Bufferization::ToTensor(it) => vec![it.buffer(e)],
        Bufferization::ToBuffer(it) => vec![views::conform(e, it.tensor(e), it.buffer(e).ty(e))],
        Bufferization::DeallocTensor(_) => Vec::new(),
        Bufferization::AllocTensor(it) if let Some(source) = it.copy(e) => vec![e.duplicate(source)],
        Bufferization::AllocTensor(it) => {
            let ty = it.result(e).ty(e);
            let sizes: Vec<Mixed> =
                MixedList::new(ty.shape().unwrap_or_default(), it.dynamic_sizes(e)).iter().collect();
            vec![e.allocate(&sizes, ty.element_type_or_self())]
        }
        Bufferization::MaterializeInDestination(it) => {
            e.copy(it.source(e), it.dest(e));
            it.result(e).map(|_| it.dest(e)).into_iter().collect()
        }
        _ => return Err(unsupported()),
    })
}
