//! Each loop nest as a function, and one function for all that are equal.

use std::hash::{DefaultHasher, Hasher};

use hashbrown::HashMap;
use marlstone_func::FuncOperation;
use marlstone_ir::{
    Arena, DYNAMIC, Diagnostic, IntegerAttribute, Operation, Severity, SymbolTables, Traits, Type, Value,
};
use marlstone_memref::{AllocaOperation, SubViewOperation};
use marlstone_scf::{ForallOperation, ParallelOperation};
use marlstone_support::{Structured, constant_integer};

use super::{MOST_ARGUMENT_REGISTERS, Outlined, captures, functions_in, register_count};
use crate::{
    build::collect,
    loops::{
        Bounds, Panels, Product, Reduction, cannot_fail, check_sizes,
        nest::Nest,
        passes::{ON_MEMREFS, nests},
    },
};

/// The attribute of an outlined nest's function: how many multiplications and additions its products have, or 0.
pub const KERNEL_OPERATIONS: &str = "marlstone.kernel_operations";

/// With fewer iterations, a call would be a noticeable part of the time.
const LEAST_ITERATIONS: i64 = 128;
/// How many functions with one hash are compared with a new one.
const MOST_COMPARISONS: usize = 8;

/// `linalg-outline-nests`
pub(crate) fn outline_nests(root: Operation, ir: &mut Arena) {
    let mut symbols = SymbolTables::new();
    // By module, since a function can call only those in its own, and by hash.
    let mut shared: HashMap<(Option<Operation>, u64), Vec<FuncOperation>> = HashMap::new();
    for origin in functions_in(root, ir) {
        for candidate in collect(*origin, ir, |operation| Candidate::of(operation, ir)) {
            let Candidate { operation, ref operations, .. } = candidate;
            let outlined = Outlined::new(operations, ir);
            let count = IntegerAttribute::new(Type::i64(ir.context()), candidate.product_operations);
            outlined.function.set_attribute(ir, KERNEL_OPERATIONS, count);
            let mut unshared = Vec::new();
            let equals = if candidate.can_fail_inside {
                &mut unshared
            } else {
                shared.entry((origin.parent_operation(ir), hash_of(outlined.function, ir))).or_default()
            };
            let mut recent = equals.iter().rev().take(MOST_COMPARISONS).copied();
            let Some(twin) = recent.find(|&other| is_twin(outlined.function, other, ir)) else {
                outlined.place(origin, &candidate.name, &mut symbols, ir);
                equals.push(outlined.function);
                outlined.replace_by_call(operations, outlined.function, ir);
                continue;
            };

            outlined.function.erase(ir);
            if ir.wants_remarks() {
                let remark = operation.blame(ir, Diagnostic::new(Severity::Remark, "shares the loops of an equal one"));
                ir.report(remark.with_note("that one is here", twin.position(ir)));
            }
            // The function checks the sizes too, but would blame the operation that it was made from.
            if Structured::of(operation, ir).is_none_or(|nest| check_sizes(nest, ir).expect(ON_MEMREFS).is_some()) {
                outlined.replace_by_call(operations, twin, ir);
            }
        }
    }
}

/// A structured operation, or a parallel loop around several, that is worth a function.
struct Candidate {
    operation: Operation,
    /// That, after the stack memory that only it uses.
    operations: Vec<Operation>,
    name: String,
    product_operations: i64,
    /// It may fail though its sizes fit. An error must then name the right place, so it needs its own function.
    can_fail_inside: bool,
}

impl Candidate {
    fn of(operation: Operation, ir: &Arena) -> Option<Self> {
        // A call would hide from an enclosing parallel loop that its iterations only touch memory.
        let is_nest = |it: Operation| {
            it.is::<ParallelOperation>(ir) || it.is::<ForallOperation>(ir) || Structured::of(it, ir).is_some()
        };
        if !is_nest(operation) || operation.ancestors(ir).skip(1).any(is_nest) {
            return None;
        }
        let candidate = match operation.cast::<ParallelOperation>(ir) {
            Some(parallel) => Self::of_tasks(parallel, ir)?,
            None => Self::of_nest(&Nest::new(Structured::of(operation, ir)?, ir).ok()?, ir)?,
        };
        let registers = captures(&candidate.operations, ir).into_iter().map(|value| register_count(value, ir));
        (registers.fold(0, usize::saturating_add) <= MOST_ARGUMENT_REGISTERS).then_some(candidate)
    }

    fn of_nest(nest: &Nest, ir: &Arena) -> Option<Self> {
        let operation = *nest.operation;
        if nest.iterations(nest.axes()) < LEAST_ITERATIONS {
            return None;
        }
        let is_private = |output: &&Value| output.single_use(ir).is_some();
        let private = nest.operation.outputs(ir).iter().filter(is_private);
        let stack = private.filter_map(|output| output.defined_by::<AllocaOperation>(ir)).map(|alloca| *alloca);
        let product_operations = product_operations(nest.operation, ir);
        let kind = match product_operations {
            Some(_) => "product",
            None if nest.reduced_axes().next().is_some() => "reduction",
            None => "map",
        };
        Some(Self {
            operation,
            operations: stack.chain([operation]).collect(),
            name: name_of(kind, nest.operation, ir),
            product_operations: product_operations.unwrap_or(0),
            can_fail_inside: can_fail_inside(nest, ir),
        })
    }

    fn of_tasks(parallel: ParallelOperation, ir: &Arena) -> Option<Self> {
        let nests = nests(*parallel, ir);
        let largest = *nests.iter().rev().max_by_key(|nest| nest.iterator_types(ir).len())?;
        if !parallel.results(ir).is_empty() {
            return None;
        }
        let trips = |axis: usize| {
            let [lower, upper, step] = [parallel.lower_bound(ir), parallel.upper_bound(ir), parallel.step(ir)]
                .map(|bounds| constant_integer(bounds[axis], ir));
            upper?.checked_sub(lower?)?.checked_div(step?)
        };
        let tasks = (0..parallel.step(ir).len()).map(|axis| trips(axis).unwrap_or(0)).fold(1, i64::saturating_mul);
        let each = nests.iter().filter_map(|&nest| product_operations(nest, ir)).fold(0, i64::saturating_add);

        let bounds = Bounds::new(*parallel, ir);
        let is_harmless = |operation: Operation| match Structured::of(operation, ir) {
            Some(nest) => {
                nest.operand_types(ir).all(|ty| !ty.is_shaped() || ty.has_static_shape())
                    && !can_fail_inside(&Nest::new(nest, ir).expect(ON_MEMREFS), ir)
            }
            None if let Some(slice) = operation.cast::<SubViewOperation>(ir) => {
                let rank = slice.source(ir).ty(ir).shape().unwrap_or_default().len();
                (0..rank).all(|dimension| bounds.stays_in_dimension(operation, dimension))
            }
            None => {
                operation.is::<AllocaOperation>(ir)
                    || operation.has(ir, Traits::Terminator)
                    || cannot_fail(operation, ir)
            }
        };
        Some(Self {
            operation: *parallel,
            operations: vec![*parallel],
            name: name_of("rows", largest, ir),
            product_operations: each.saturating_mul(tasks).max(0),
            can_fail_inside: !parallel.region(ir).operations(ir).all(is_harmless),
        })
    }
}

/// Such as `product_64x32xN`, by the lengths of the loops.
fn name_of(kind: &str, nest: Structured, ir: &Arena) -> String {
    let length = |size: i64| if size == DYNAMIC { "N".to_owned() } else { size.to_string() };
    let lengths: Vec<String> = nest.static_loop_ranges(ir).into_iter().filter(|&size| size != 1).map(length).collect();
    format!("{kind}_{}", lengths.join("x"))
}

/// `None` if it is no sum of products, and 0 if its size is not known.
fn product_operations(nest: Structured, ir: &Arena) -> Option<i64> {
    Product::summed_in(nest, Reduction::of(nest, ir)?.step.result, ir)?;
    Some(nest.static_loop_ranges(ir).into_iter().map(|size| size.max(0)).fold(2, i64::saturating_mul))
}

fn can_fail_inside(nest: &Nest, ir: &Arena) -> bool {
    // The verifier has checked panels of a static size.
    let has_unchecked_index = nest.operands.iter().any(|operand| {
        let has_checked_panels = Panels::of(&operand.map).is_some_and(|it| nest.loops[it.columns].size.is_some())
            && operand.value.ty(ir).has_static_shape();
        operand.indices.contains(&None) && !has_checked_panels
    });
    has_unchecked_index || !nest.operation.body(ir).operations(ir).all(|operation| cannot_fail(operation, ir))
}

fn hash_of(function: FuncOperation, ir: &Arena) -> u64 {
    let mut hasher = DefaultHasher::new();
    function.walk(ir).for_each(|operation| operation.hash_signature(ir, &mut hasher));
    hasher.finish()
}

fn is_twin(function: FuncOperation, candidate: FuncOperation, ir: &mut Arena) -> bool {
    function.set_sym_name(ir, candidate.sym_name(ir));
    function.is_equivalent(ir, *candidate, ir)
}
