//! Each loop nest as a function, and one function for all that are equal.

use std::hash::{DefaultHasher, Hasher};

use hashbrown::HashMap;
use marlstone_func::FuncOperation;
use marlstone_ir::{Arena, Diagnostic, Operation, Severity, SymbolTables};
use marlstone_scf::{ForallOperation, ParallelOperation};
use marlstone_support::Structured;

use super::{MOST_ARGUMENT_REGISTERS, Outlined, captures, functions_in, register_count};
use crate::{
    Target,
    loops::{
        check_sizes,
        nest::Nest,
        passes::{ON_MEMREFS, nests},
    },
};

/// With fewer iterations, a call would be a noticeable part of the time.
const LEAST_ITERATIONS: i64 = 128;
/// How many functions with one hash are compared with a new one.
const MOST_COMPARISONS: usize = 8;

/// `linalg-outline-nests`
pub(crate) fn outline_nests(root: Operation, ir: &mut Arena, target: &Target) {
    let mut symbols = SymbolTables::new();
    // By module, since a function can call only those in its own, and by hash.
    let mut shared: HashMap<(Option<Operation>, u64), Vec<FuncOperation>> = HashMap::new();
    for origin in functions_in(root, ir) {
        for operation in nests(*origin, target, ir) {
            let nest = Nest::new(operation, ir).expect(ON_MEMREFS);
            if !is_worth_a_function(&nest, ir) {
                continue;
            }
            let outlined = Outlined::new(&[*operation], ir);
            let mut unshared = Vec::new();
            let candidates = if can_fail_inside(&nest, ir) {
                &mut unshared
            } else {
                shared.entry((origin.parent_operation(ir), hash_of(outlined.function, ir))).or_default()
            };
            let mut recent = candidates.iter().rev().take(MOST_COMPARISONS).copied();
            let Some(twin) = recent.find(|&candidate| is_twin(outlined.function, candidate, ir)) else {
                outlined.place(origin, "nest", &mut symbols, ir);
                candidates.push(outlined.function);
                outlined.replace_by_call(&[*operation], outlined.function, ir);
                continue;
            };

            outlined.function.erase(ir);
            if ir.wants_remarks() {
                let remark = operation.blame(ir, Diagnostic::new(Severity::Remark, "shares the loops of an equal one"));
                ir.report(remark.with_note("that one is here", twin.position(ir)));
            }
            // The function checks the sizes too, but would blame the operation that it was made from.
            if let Some(operation) = check_sizes(operation, ir).expect(ON_MEMREFS) {
                outlined.replace_by_call(&[*operation], twin, ir);
            }
        }
    }
}

/// A call would hide from an enclosing parallel loop that its iterations only touch memory.
fn is_worth_a_function(nest: &Nest, ir: &Arena) -> bool {
    let is_enclosed = nest.operation.ancestors(ir).skip(1).any(|outer| {
        outer.is::<ParallelOperation>(ir) || outer.is::<ForallOperation>(ir) || Structured::of(outer, ir).is_some()
    });
    let registers = || captures(&[*nest.operation], ir).into_iter().map(|value| register_count(value, ir));
    !is_enclosed
        && nest.iterations(nest.axes()) >= LEAST_ITERATIONS
        && registers().fold(0, usize::saturating_add) <= MOST_ARGUMENT_REGISTERS
}

/// Whether it may fail though its sizes fit. An error must then name the right place, so it needs its own function.
fn can_fail_inside(nest: &Nest, ir: &Arena) -> bool {
    let has_unchecked_index = nest.operands.iter().any(|operand| operand.indices.contains(&None));
    let is_harmless = |operation: Operation| {
        // A zero to a negative power is a division by zero.
        operation.is_speculatable(ir)
            && operation.is_effect_free(ir)
            && !operation.is::<marlstone_math::IPowIOperation>(ir)
    };
    has_unchecked_index || !nest.operation.body(ir).operations(ir).all(is_harmless)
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
