//! What depends only on constants: packed weights, the scales of a batch norm, masks.
//!
//! The pass only moves those operations into a function without arguments, which changes no result. A back end may then
//! run that function once, when it loads the program.

use hashbrown::HashSet;
use indexmap::IndexMap;
use marlstone_bufferization::{MaterializeInDestinationOperation, ToTensorOperation};
use marlstone_cf::AssertOperation;
use marlstone_func::{CallOperation, FuncOperation, ReturnOperation};
use marlstone_ir::{
    Arena, Attribute, Builder, FunctionType, InsertionPoint, Mapping, MemRefType, Operation, SymbolTables, Traits,
    Type, Value, Visibility, interfaces::EffectKind,
};
use marlstone_memref::{GetGlobalOperation, GlobalOperation};
use marlstone_support::Structured;
use marlstone_tensor::{InsertSliceOperation, TensorDialectOperation as Tensor};

use super::{
    nest::{filler_of, is_empty, is_plain_tensor, rewritable},
    sizes::in_dominance_order,
};
use crate::{Emitter, Target, loops::cannot_fail, region_flow::exits};

/// The unit attribute of a function whose results depend on nothing, and which has one call.
pub const COMPUTES_CONSTANTS: &str = "marlstone.computes_constants";

/// A result may have this many times the elements of its inputs, and so many more. A larger one is cheaper to compute than
/// to keep.
const MOST_GROWTH: i64 = 4;
const SMALL_ELEMENTS: i64 = 1 << 16;
/// With fewer elements in all, the work is not worth a program of its own.
const LEAST_ELEMENTS: i64 = 2048;

/// The values of a function that are the same in every call.
#[derive(Default)]
pub(super) struct Constants {
    values: HashSet<Value>,
    /// Those that make them, each after those that make its operands.
    operations: Vec<Operation>,
}

impl Constants {
    /// None, if the target does not compute them ahead.
    pub(super) fn of(function: Operation, target: &Target, ir: &Arena) -> Self {
        let mut constants = Self::default();
        if !target.precomputes {
            return constants;
        }
        let entry = function.regions(ir).first().and_then(|region| region.entry_block(ir));
        // What may fail can be moved to the start only while nothing that shows has happened.
        let mut is_quiet = true;
        for operation in in_dominance_order(function, ir) {
            if operation.parent_operation(ir).is_some_and(|parent| Structured::of(parent, ir).is_some()) {
                continue;
            }
            if constants.admits(operation, is_quiet && operation.parent_block(ir) == entry, ir) {
                constants.values.extend(operation.results(ir));
                constants.operations.push(operation);
            }
            is_quiet &= only_computes(operation, ir);
        }
        constants
    }

    pub(super) fn contains(&self, value: Value) -> bool {
        self.values.contains(&value)
    }

    fn admits(&self, operation: Operation, may_fail: bool, ir: &Arena) -> bool {
        let is_kept = |&result: &Value| is_plain_tensor(result, ir) && result.ty(ir).has_static_shape();
        if operation.has(ir, Traits::ConstantLike) {
            return operation.is::<marlstone_arith::ConstantOperation>(ir);
        }
        if !operation.results(ir).iter().all(is_kept) || !used_values(operation, ir).all(|it| self.contains(it)) {
            return false;
        }
        let Some(nest) = rewritable(operation, ir) else {
            use Tensor::*;
            let has_static_place = || operation.operand_types(ir).all(Type::is_tensor);
            return matches!(
                Tensor::of(operation, ir),
                Some(Empty(_) | ExpandShape(_) | CollapseShape(_) | ExtractSlice(_) | InsertSlice(_)) if has_static_place()
            );
        };
        let body = || nest.body(ir).operations(ir).filter(|nested| !nested.has(ir, Traits::Terminator));
        let read =
            used_values(operation, ir).filter(|&it| !nest.outputs(ir).contains(&it) && filler_of(it, ir).is_none());
        let room = read.map(|input| element_count(input, ir)).fold(0, i64::saturating_add).saturating_mul(MOST_GROWTH);
        let is_small = |&result: &Value| element_count(result, ir) <= room.saturating_add(SMALL_ELEMENTS);
        (operation.results(ir).iter().all(is_small) || filler_of(operation.results(ir)[0], ir).is_some())
            && body().all(|nested| cannot_fail(nested, ir) || may_fail && only_computes(nested, ir))
    }

    /// The tensors to compute ahead: those that take work, and that the rest of the function uses, perhaps through views.
    fn boundary(&self, ir: &Arena) -> Vec<Value> {
        let mut staying: HashSet<Operation> = HashSet::new();
        let inside: HashSet<Operation> = self.operations.iter().flat_map(|operation| operation.walk(ir)).collect();
        let mut boundary = Vec::new();
        for &operation in self.operations.iter().rev() {
            let is_outside = |user: Operation| !inside.contains(&user) || staying.contains(&user);
            let needed: Vec<Value> =
                operation.results(ir).iter().copied().filter(|it| it.users(ir).any(is_outside)).collect();
            let takes_work = rewritable(operation, ir).is_some() || operation.is::<InsertSliceOperation>(ir);
            if takes_work && !needed.iter().any(|&result| is_blank(result, ir)) {
                boundary.extend(needed);
            } else if !needed.is_empty() {
                staying.extend(operation.walk(ir));
            }
        }
        boundary.reverse();
        boundary
    }
}

/// Whether a tensor is only ready to be written: it is empty or filled, in whole or in one part.
fn is_blank(tensor: Value, ir: &Arena) -> bool {
    let is_plain = |tensor: Value| is_empty(tensor, ir) || filler_of(tensor, ir).is_some();
    let insertion = tensor.defined_by::<InsertSliceOperation>(ir);
    insertion.map_or(is_plain(tensor), |insertion| is_plain(insertion.source(ir)) && is_plain(insertion.dest(ir)))
}

fn only_computes(operation: Operation, ir: &Arena) -> bool {
    operation.walk(ir).all(|nested| {
        nested.is::<AssertOperation>(ir)
            || nested
                .own_effects(ir)
                .is_some_and(|effects| effects.iter().all(|&(kind, _)| kind == EffectKind::Allocate))
    })
}

fn element_count(value: Value, ir: &Arena) -> i64 {
    value.ty(ir).shape().unwrap_or_default().iter().fold(1, |count, &size| count.saturating_mul(size))
}

/// Its operands, and what its body takes from outside.
fn used_values<'a>(operation: Operation, ir: &'a Arena) -> impl Iterator<Item = Value> + 'a {
    let is_inside = move |value: &Value| {
        let home = value.parent_region(ir);
        operation.regions(ir).iter().any(|region| home.is_some_and(|home| region.contains(ir, home)))
    };
    operation.walk(ir).flat_map(|nested| nested.operands(ir)).copied().filter(move |value| !is_inside(value))
}

/// `outline-constant-computations`
pub(crate) fn outline_constant_computations(root: Operation, ir: &mut Arena, target: &Target) {
    let mut symbols = SymbolTables::new();
    let functions: Vec<FuncOperation> = root.walk(ir).skip(1).filter_map(|operation| operation.cast(ir)).collect();
    for function in functions {
        let table = function.parent_operation(ir).filter(|parent| parent.has(ir, Traits::SymbolTable));
        let Some(table) = table.filter(|_| function.attribute(ir, COMPUTES_CONSTANTS).is_none()) else { continue };
        let constants = Constants::of(*function, target, ir);
        let results = constants.boundary(ir);
        let moved = makers_of(&results, &constants, ir);
        let computed =
            moved.iter().filter_map(|&operation| rewritable(operation, ir)).flat_map(|nest| nest.operands(ir));
        if computed.map(|&operand| element_count(operand, ir)).fold(0, i64::saturating_add) < LEAST_ELEMENTS {
            continue;
        }

        let location = function.location(ir);
        let types: Vec<Type> = results.iter().map(|result| result.ty(ir)).collect();
        let name = symbols.unused_name(ir, table, "constants");
        let (outlined, body) = FuncOperation::define(ir, location, &name, &[], &[]);
        outlined.set_function_type(ir, FunctionType::new(ir.context(), Vec::new(), types.clone()));
        outlined.set_sym_visibility(ir, Some("private"));
        outlined.set_attribute(ir, COMPUTES_CONSTANTS, Attribute::unit(ir.context()));
        outlined.move_to(ir, InsertionPoint::Before(*function));
        symbols.record(ir, *outlined);
        let builder = &mut Builder::at_end(ir, body);
        let mut mapping = Mapping::new();
        moved.iter().for_each(|&operation| _ = builder.insert_clone(operation, &mut mapping));
        let returned: Vec<Value> = results.iter().map(|&result| mapping.value(result)).collect();
        ReturnOperation::builder(location).operands(&returned).build(builder);

        let start = InsertionPoint::Start(function.body(ir).entry_block(ir).expect("it has operations"));
        let call = CallOperation::builder(location).callee(outlined.sym_name(ir)).results(&types);
        let call = call.build(&mut Builder::new(ir, start));
        for (position, result) in results.into_iter().enumerate() {
            result.replace_all_uses_with(ir, call.results(ir)[position]);
        }
        for operation in moved.into_iter().rev() {
            if !operation.is_used(ir) {
                operation.erase(ir);
            }
        }
    }
}

/// The operations that some constants depend on, in order.
fn makers_of(results: &[Value], constants: &Constants, ir: &Arena) -> Vec<Operation> {
    let mut needed: HashSet<Value> = results.iter().copied().collect();
    let mut makers = Vec::new();
    for &operation in constants.operations.iter().rev() {
        if operation.results(ir).iter().any(|result| needed.contains(result)) {
            needed.extend(used_values(operation, ir));
            makers.push(operation);
        }
    }
    makers.reverse();
    makers
}

/// The calls of functions with [`COMPUTES_CONSTANTS`] that are as `outline-constant-computations` leaves them.
pub fn constant_computations(root: Operation, ir: &Arena) -> Vec<(CallOperation, FuncOperation)> {
    let mut symbols = SymbolTables::new();
    let mut calls: IndexMap<FuncOperation, Vec<CallOperation>> = IndexMap::new();
    for call in root.walk(ir).filter_map(|operation| operation.cast::<CallOperation>(ir)) {
        let callee = symbols.resolve_name(ir, *call, call.callee(ir)).and_then(|it| it.cast::<FuncOperation>(ir));
        if let Some(callee) = callee.filter(|callee| callee.attribute(ir, COMPUTES_CONSTANTS).is_some()) {
            calls.entry(callee).or_default().push(call);
        }
    }
    let is_sound = |call: CallOperation, function: FuncOperation| {
        let is_kept = |&result: &Value| is_plain_tensor(result, ir) && result.ty(ir).has_static_shape();
        function.visibility(ir) == Visibility::Private
            && function.body(ir).blocks(ir).count() == 1
            && call.operands(ir).is_empty()
            && call.results(ir).iter().all(is_kept)
    };
    let sole = calls.into_iter().filter(|(function, calls)| calls.len() == 1 && is_sound(calls[0], *function));
    sole.map(|(function, calls)| (calls[0], function)).collect()
}

/// `store-constants-in-globals`: makes each such function store its results, and its caller read them there. A back end
/// then needs to make only the first call. The globals count as constant, so that no tensor is copied out of them.
pub(crate) fn store_constants_in_globals(root: Operation, ir: &mut Arena) {
    let mut symbols = SymbolTables::new();
    for (call, function) in constant_computations(root, ir) {
        let Some(table) = function.parent_operation(ir) else { continue };
        let exit = exits(*function, ir)[0];
        let location = function.location(ir);
        let name = function.sym_name(ir);
        CallOperation::builder(location).callee(name).results(&[]).build(&mut Emitter::before(ir, call));
        let mut loaded = Vec::new();
        for result in exit.operands(ir).to_vec() {
            let ty = result.ty(ir);
            let storage = MemRefType::new(ty.shape().unwrap_or_default(), ty.element_type_or_self(), None, None);
            let name = symbols.unused_name(ir, table, "folded");
            let builder = GlobalOperation::builder(location).sym_name(&name).r#type(*storage).constant(true);
            let global = builder.sym_visibility("private").build(&mut Emitter::before(ir, function));
            global.set_initial_value(ir, Some(Attribute::unit(ir.context())));
            symbols.record(ir, *global);
            let name = global.sym_name(ir);
            let get = || GetGlobalOperation::builder(location).global(name).result(storage);

            // Each is stored as soon as it exists, so that the next can have its memory.
            let next = result.defining_operation(ir).and_then(|maker| maker.next(ir)).unwrap_or(exit);
            let e = &mut Emitter::before(ir, next);
            let target = get().build(e).result(e);
            MaterializeInDestinationOperation::builder(location).source(result).dest(target).writable(true).build(e);
            let e = &mut Emitter::before(ir, call);
            let source = get().build(e).result(e);
            loaded.push(e.yielding::<ToTensorOperation>(&[source], ty));
        }
        exit.set_operands(ir, &[]);
        function.set_function_type(ir, FunctionType::new(ir.context(), Vec::<Type>::new(), Vec::<Type>::new()));
        function.set_no_inline(ir, true);
        call.replace_with(ir, &loaded);
    }
}
