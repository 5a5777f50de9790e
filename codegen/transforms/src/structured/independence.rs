//! Enlarging a tensor or buffer to its greatest size over some loops, so that it can leave them.

use marlstone_affine::{ApplyOperation, MinOperation};
use marlstone_ir::{AffineExpr, Arena, MemRefType, Operation, Result, Value};
use marlstone_lowering::Emitter;
use marlstone_scf::ForOperation;
use marlstone_support::Mixed::{self, Dynamic, Static};
use marlstone_support::editing::{ListField, dynamics, statics};
use marlstone_support::step_along;
use marlstone_tensor::{PadOperation, constant_padding};

use super::tile::padded_sizes;
use crate::build::{self, check, refuse};
use crate::indices::{self, apply, d, s};

/// How far a size is followed through the operations that define it.
const MAX_DEPTH: usize = 8;

/// Finds bounds in terms of values from outside a loop.
struct Outside {
    outermost: Operation,
    /// The values that the symbols of a bound stand for.
    symbols: Vec<Mixed>,
}

impl Outside {
    fn bound(&mut self, entry: Mixed, is_upper: bool, depth: usize, ir: &Arena) -> Option<AffineExpr> {
        let value = match indices::resolved(entry, ir) {
            Static(number) => return Some(number.into()),
            Dynamic(value) => value,
        };
        if !build::is_inside(value, self.outermost, ir) {
            self.symbols.push(entry);
            return Some(s(self.symbols.len() - 1));
        }
        let depth = depth.checked_sub(1)?;
        if let Some([lower, upper, _]) = indices::counter_range(value, ir) {
            return if is_upper {
                Some(self.bound(upper, true, depth, ir)? - 1)
            } else {
                self.bound(lower, false, depth, ir)
            };
        }
        let producer = value
            .defining_operation(ir)
            .filter(|it| it.is::<ApplyOperation>(ir) || is_upper && it.is::<MinOperation>(ir))?;
        let map = indices::map_of(producer, ir)?;
        let flat: Vec<AffineExpr> = (0..map.input_count()).map(d).collect();
        let (dimensions, symbols) = flat.split_at(map.dimension_count());
        let result = map.results().iter().min_by_key(|result| result.size())?.replace_variables(dimensions, symbols);
        let mut extremes = Vec::new();
        // The symbols go first, so that they keep their order.
        for (position, &operand) in producer.operands(ir).iter().enumerate().rev() {
            extremes.insert(
                0,
                match step_along(&result, position)? {
                    0 => 0.into(),
                    step => self.bound(Dynamic(operand), is_upper == (step > 0), depth, ir)?,
                },
            );
        }
        Some(result.replace_variables(&extremes, &[]))
    }
}

/// Replaces a `tensor.empty`, `tensor.pad` or `memref.alloca` by a slice of one whose sizes do not depend on the
/// innermost `loop_count` loops around it. Gives the slice, or the operation itself if it does not depend on them.
pub fn make_loop_independent(operation: Operation, loop_count: usize, ir: &mut Arena) -> Result<Operation> {
    let mut loops = operation.ancestors(ir).skip(1).filter(|it| it.is::<ForOperation>(ir));
    let outermost = loop_count.checked_sub(1).and_then(|depth| loops.nth(depth));
    drop(loops);
    let Some(outermost) = outermost else { return refuse(operation, ir, "is not inside that many loops") };
    let pad = operation.cast::<PadOperation>(ir);
    check(
        pad.is_some() || matches!(operation.name(ir), "tensor.empty" | "memref.alloca"),
        operation,
        ir,
        "cannot be enlarged",
    )?;
    let filler = pad.and_then(|pad| constant_padding(pad, ir)).filter(|&it| !build::is_inside(it, operation, ir));
    check(pad.is_none() || filler.is_some(), operation, ir, "pads with no value from outside")?;
    let (value, mut dynamic) = (build::result(operation, ir), operation.operands(ir).iter().copied());
    let sizes: Vec<Mixed> = match pad {
        Some(_) => [ListField("low", "static_low"), ListField("high", "static_high")]
            .map(|list| list.get(operation, ir))
            .concat(),
        None => build::shape(value, ir)
            .iter()
            .filter_map(|&size| if size < 0 { dynamic.next().map(Dynamic) } else { Some(Static(size)) })
            .collect(),
    };
    let memref = value.ty(ir).cast::<MemRefType>();
    let takes_any_layout = |user: Operation| {
        !user.is_registered(ir)
            || user.results(ir).iter().all(|it| !it.ty(ir).is_memref())
                && !user.name(ir).starts_with("func.")
                && user.regions(ir).is_empty()
                && user.next(ir).is_some()
    };
    check(
        memref.is_none_or(|ty| ty.has_identity_layout() && value.users(ir).all(takes_any_layout)),
        operation,
        ir,
        "has a layout that matters",
    )?;
    if !dynamics(&sizes).iter().any(|&size| build::is_inside(size, outermost, ir)) {
        return Ok(operation);
    }
    let mut outside = Outside { outermost, symbols: Vec::new() };
    let Some(bounds) = sizes.iter().map(|&size| outside.bound(size, true, MAX_DEPTH, ir)).collect::<Option<Vec<_>>>()
    else {
        return refuse(operation, ir, "has a size without a known bound");
    };

    let e = &mut Emitter::before(ir, operation);
    let bounds: Vec<Mixed> = bounds.into_iter().map(|bound| apply(e, bound, &[], &outside.symbols)).collect();
    let element = build::element(value, e);
    let (larger, part): (Value, _) = if let Some((pad, filler)) = pad.zip(filler) {
        let (source, (lows, highs)) = (pad.source(e), bounds.split_at(bounds.len() / 2));
        let shape: Vec<i64> = (build::shape(source, e).iter().zip(statics(lows)).zip(statics(highs)))
            .map(|((&size, low), high)| {
                if size.min(low).min(high) < 0 {
                    marlstone_ir::DYNAMIC
                } else {
                    size.saturating_add(low).saturating_add(high)
                }
            })
            .collect();
        let ty = build::tensor_like(source, &shape, e);
        let larger = build::result(build::pad(e, source, [lows, highs], filler, ty), e);
        let mut part = build::from_zero(&padded_sizes(e, pad));
        for (axis, interval) in part.iter_mut().enumerate() {
            interval.offset = indices::subtract(e, lows[axis], sizes[axis]);
        }
        (larger, part)
    } else if let Some(ty) = memref {
        let ty = MemRefType::new(&statics(&bounds), element, None, ty.memory_space());
        let alignment = operation.attribute(e, "alignment").map(|it| ("alignment", it));
        let definition = operation.definition(e);
        (
            build::result(build::create(e, definition, &[&dynamics(&bounds)], &[ty.into()], alignment.as_slice()), e),
            build::from_zero(&sizes),
        )
    } else {
        (e.empty(&bounds, element), build::from_zero(&sizes))
    };
    let slice = build::slice(e, larger, &part);
    let ty = if memref.is_some() { slice.ty(e) } else { value.ty(e) };
    let replacement = build::cast(e, slice, ty);
    operation.replace_with(ir, &[replacement]);
    Ok(slice.defining_operation(ir).expect("it was just made"))
}
