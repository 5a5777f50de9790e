//! Bounds on index values that are plain from their definitions. They spare most accesses in loops their checks.

use marlstone_arith::ArithDialectOperation as Arith;
use marlstone_ir::{Arena, Value, ValueOwner};
use marlstone_scf::{ForOperation, ParallelOperation};
use marlstone_support::constant_integer;

/// Far enough from the ends of i64 that a loop's last step cannot wrap.
const LIMIT: i64 = 1 << 61;

/// The least and greatest value that an index can have.
pub(super) fn range_of(value: Value, ir: &Arena) -> Option<(i64, i64)> {
    within(value, ir, 6)
}

fn within(value: Value, ir: &Arena, depth: u32) -> Option<(i64, i64)> {
    let depth = depth.checked_sub(1).filter(|_| value.ty(ir).is_index())?;
    let range = match value.owner(ir) {
        ValueOwner::Block(_) => {
            let [lower, upper, step] = loop_bounds(value, ir)?.map(|bound| within(bound, ir, depth));
            let ((first, last_first), (_, end), (step, longest_step)) = (lower?, upper?, step?);
            let is_regular = first == last_first && step == longest_step;
            (first >= 0 && step > 0)
                .then(|| (first, if is_regular { end - 1 - (end - 1 - first).rem_euclid(step) } else { end - 1 }))?
        }
        ValueOwner::Operation(_) if let Some(constant) = constant_integer(value, ir) => (constant, constant),
        ValueOwner::Operation(operation) => {
            let &[x, y] = operation.operands(ir) else { return None };
            let (kind, x, y) = (Arith::of(operation, ir)?, within(x, ir, depth)?, within(y, ir, depth)?);
            let is_positive = x.0 >= 0 && y.0 > 0;
            match kind {
                Arith::AddI(_) => (x.0 + y.0, x.1 + y.1),
                Arith::SubI(_) => (x.0 - y.1, x.1 - y.0),
                Arith::MulI(_) if x.0 >= 0 && y.0 >= 0 => (x.0.checked_mul(y.0)?, x.1.checked_mul(y.1)?),
                Arith::MinSI(_) => (x.0.min(y.0), x.1.min(y.1)),
                Arith::MaxSI(_) => (x.0.max(y.0), x.1.max(y.1)),
                Arith::DivSI(_) | Arith::DivUI(_) if is_positive => (x.0 / y.1, x.1 / y.0),
                Arith::RemSI(_) | Arith::RemUI(_) if is_positive => (0, y.1 - 1),
                _ => return None,
            }
        }
    };
    (-LIMIT <= range.0 && range.0 <= range.1 && range.1 <= LIMIT).then_some(range)
}

/// The lower bound, upper bound and step, if the value is a loop's counter.
pub(super) fn loop_bounds(counter: Value, ir: &Arena) -> Option<[Value; 3]> {
    let ValueOwner::Block(body) = counter.owner(ir) else { return None };
    let (owner, position) = (body.parent_operation(ir)?, counter.index(ir));
    if let Some(parallel) = owner.cast::<ParallelOperation>(ir) {
        return Some(
            [parallel.lower_bound(ir), parallel.upper_bound(ir), parallel.step(ir)].map(|bounds| bounds[position]),
        );
    }
    let sequential = owner.cast::<ForOperation>(ir).filter(|it| position == 0 && !it.unsigned_cmp(ir))?;
    Some([sequential.lower_bound(ir), sequential.upper_bound(ir), sequential.step(ir)])
}
