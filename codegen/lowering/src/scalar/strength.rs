//! Carries the product of a loop's counter and an invariant as a sum, such as the `k * n` in the address of a column.
//!
//! Products of indices stay, since [`Bounds`](crate::loops::Bounds) reads them.

use marlstone_arith::{AddIOperation, MulIOperation};
use marlstone_ir::{Arena, InsertionPoint, Operation, Value};
use marlstone_scf::ForOperation;

use super::{constant_word, functions_with_control_flow, word_bits};
use crate::{Emitter, build::collect};

/// Each sum takes a register.
const MOST_SUMS: usize = 4;

/// `scf-reduce-strength`.
pub(crate) fn reduce_strength(root: Operation, ir: &mut Arena) {
    for function in functions_with_control_flow(root, ir) {
        for counted in collect(function, ir, |operation| operation.cast::<ForOperation>(ir)) {
            let products = products_of_counter(counted, ir);
            if !products.is_empty() {
                carry_as_sums(counted, &products, ir);
            }
        }
    }
}

/// With the other factor of each. In a loop that has loops inside, a product is a small part of the work.
fn products_of_counter(counted: ForOperation, ir: &Arena) -> Vec<(Operation, Value)> {
    let body = counted.region(ir);
    let counter = body.arguments(ir)[0];
    let other_factor = |product: Operation| {
        let factor = product.cast::<MulIOperation>(ir)?.operands(ir).iter().copied().find(|&it| it != counter)?;
        let is_outside = factor.parent_region(ir).is_some_and(|home| !body.contains(ir, home));
        let is_shift = constant_word(factor, ir).is_some_and(|number| number.count_ones() == 1);
        (is_outside && !is_shift).then_some((product, factor))
    };
    let mut products: Vec<_> = counter.users(ir).filter_map(other_factor).take(MOST_SUMS).collect();
    let is_integer = !counter.ty(ir).is_index() && word_bits(counter.ty(ir)).is_some();
    if !products.is_empty() && (!is_integer || body.walk(ir).any(|operation| operation.is::<ForOperation>(ir))) {
        products.clear();
    }
    products
}

fn carry_as_sums(old: ForOperation, products: &[(Operation, Value)], ir: &mut Arena) {
    let (lower, step) = (old.lower_bound(ir), old.step(ir));
    let emitter = &mut Emitter::before(ir, old);
    let starts: Vec<Value> =
        products.iter().map(|&(_, factor)| emitter.folded::<MulIOperation>(&[lower, factor])).collect();
    let steps: Vec<Value> =
        products.iter().map(|&(_, factor)| emitter.folded::<MulIOperation>(&[step, factor])).collect();
    let (ty, location) = (lower.ty(emitter), emitter.location);
    let new = emitter.rebuild(*old, |state| {
        state.add_operands(&starts);
        state.add_results(&vec![ty; starts.len()]);
    });
    let body = new.regions(emitter)[0].entry_block(emitter).expect("a loop has a body");
    let end = body.last_operation(emitter).expect("a body yields");
    emitter.set_insertion_point(InsertionPoint::Before(end));
    for (&(product, _), step) in products.iter().zip(steps) {
        let sum = body.add_argument(emitter, ty, location);
        product.replace_with(emitter, &[sum]);
        let next = emitter.apply::<AddIOperation>(&[sum, step]);
        let yielded = [end.operands(emitter), &[next]].concat();
        end.set_operands(emitter, &yielded);
    }
    let results = new.results(ir)[..old.results(ir).len()].to_vec();
    old.replace_with(ir, &results);
}
