//! Moving operations into functions of their own.
//!
//! A code generator takes more than linear time in the size of a function, and compiles each function on one thread. Small
//! functions keep its cost linear, and equal ones need to be compiled only once.

mod long_functions;
mod nests;

use hashbrown::HashSet;
pub(crate) use long_functions::split_long_functions;
use marlstone_func::{CallOperation, FuncOperation, ReturnOperation};
use marlstone_ir::{
    Arena, Builder, FunctionType, InsertionPoint, Mapping, Operation, SymbolTables, Traits, Type, Value,
};
pub use nests::KERNEL_OPERATIONS;
pub(crate) use nests::outline_nests;

/// The most registers that the arguments of a new function may take. WebAssembly allows 1,000.
const MOST_ARGUMENT_REGISTERS: usize = 600;

/// A private function with a copy of some consecutive operations. It is in no module yet.
struct Outlined {
    function: FuncOperation,
    /// What the operations use from outside.
    arguments: Vec<Value>,
    /// What they define for others.
    results: Vec<Value>,
}

impl Outlined {
    /// Constants are copied in, so that they stay known.
    fn new(operations: &[Operation], ir: &mut Arena) -> Self {
        let location = operations[0].location(ir);
        let (function, body) = FuncOperation::define(ir, location, "outlined", &[], &[]);
        function.set_sym_visibility(ir, Some("private"));

        let mut mapping = Mapping::new();
        let mut arguments = Vec::new();
        for value in captures(operations, ir) {
            if let Some(constant) = defining_constant(value, ir) {
                Builder::at_end(ir, body).insert_clone(constant, &mut mapping);
            } else {
                mapping.insert(value, body.add_argument(ir, value.ty(ir), location));
                arguments.push(value);
            }
        }
        let inside: HashSet<Operation> = operations.iter().flat_map(|operation| operation.walk(ir)).collect();
        let defined = operations.iter().flat_map(|operation| operation.results(ir)).copied();
        let results: Vec<Value> = defined.filter(|value| value.users(ir).any(|user| !inside.contains(&user))).collect();

        let builder = &mut Builder::at_end(ir, body);
        for &operation in operations {
            builder.insert_clone(operation, &mut mapping);
        }
        let returned: Vec<Value> = results.iter().map(|&value| mapping.value(value)).collect();
        ReturnOperation::builder(location).operands(&returned).build(builder);
        let ty = FunctionType::new(ir.context(), types_of(&arguments, ir), types_of(&results, ir));
        function.set_function_type(ir, ty);
        Self { function, arguments, results }
    }

    /// Puts the function before the one that it comes from, under a new name.
    fn place(&self, origin: FuncOperation, stem: &str, symbols: &mut SymbolTables, ir: &mut Arena) {
        let table = origin.parent_operation(ir).expect("only functions in a module are outlined from");
        let name = symbols.unused_name(ir, table, stem);
        self.function.set_sym_name(ir, &name);
        self.function.move_to(ir, InsertionPoint::Before(*origin));
        symbols.record(ir, *self.function);
    }

    /// Replaces the operations by a call of this function or an equal one.
    fn replace_by_call(&self, operations: &[Operation], callee: FuncOperation, ir: &mut Arena) {
        let last = operations[operations.len() - 1];
        let types = types_of(&self.results, ir);
        let call = CallOperation::builder(last.location(ir)).callee(callee.sym_name(ir));
        let call = call.operands(&self.arguments).results(&types).build(&mut Builder::before(ir, last));
        for (position, result) in self.results.iter().enumerate() {
            result.replace_all_uses_with(ir, call.results(ir)[position]);
        }
        for operation in operations.iter().rev() {
            operation.erase(ir);
        }
    }
}

fn types_of<'c>(values: &[Value], ir: &Arena<'c>) -> Vec<Type<'c>> {
    values.iter().map(|value| value.ty(ir)).collect()
}

fn defining_constant(value: Value, ir: &Arena) -> Option<Operation> {
    value.defining_operation(ir).filter(|operation| operation.has(ir, Traits::ConstantLike))
}

/// What some operations, and those nested in them, use without defining it; in the order of first use.
fn captures(operations: &[Operation], ir: &Arena) -> Vec<Value> {
    let all = || operations.iter().flat_map(|operation| operation.walk(ir));
    let mut seen: HashSet<Value> = HashSet::new();
    for operation in all() {
        seen.extend(operation.results(ir));
        let blocks = operation.regions(ir).iter().flat_map(|region| region.blocks(ir));
        seen.extend(blocks.flat_map(|block| block.arguments(ir)));
    }
    all().flat_map(|operation| operation.operands(ir)).copied().filter(|&value| seen.insert(value)).collect()
}

/// No fewer than the registers that a value takes as an argument.
fn register_count(value: Value, ir: &Arena) -> usize {
    let ty = value.ty(ir);
    match ty.shape() {
        _ if defining_constant(value, ir).is_some() => 0,
        Some(shape) if ty.is_vector() => shape.iter().fold(1, |count, &size| count.saturating_mul(size as usize)),
        Some(shape) => 3 + 2 * shape.len(),
        None if ty.is_shaped() => 20,
        None => 2,
    }
}

/// The functions in a tree that stand in a module, where more can be put.
fn functions_in(root: Operation, ir: &Arena) -> Vec<FuncOperation> {
    let functions = root.walk(ir).skip(1).filter_map(|operation| operation.cast::<FuncOperation>(ir));
    functions.filter(|it| it.parent_operation(ir).is_some_and(|parent| parent.has(ir, Traits::SymbolTable))).collect()
}
