//! Tiles of `tensor.pad`.

use marlstone_arith::{IntegerPredicate, OrIOperation};
use marlstone_ir::{DYNAMIC, Mapping, Value};
use marlstone_lowering::Emitter;
use marlstone_scf::{IfOperation, YieldOperation};
use marlstone_support::Interval;
use marlstone_support::Mixed::{self, Static};
use marlstone_support::editing::{ListField, dynamics, statics};
use marlstone_tensor::{GenerateOperation, PadOperation, constant_padding};

use super::Tiled;
use crate::build;
use crate::indices::{self, apply, d, max, min, subtract};

const LOW: ListField = ListField("low", "static_low");
const HIGH: ListField = ListField("high", "static_high");

/// The sizes of a pad's result.
pub(crate) fn padded_sizes(e: &mut Emitter, pad: PadOperation) -> Vec<Mixed> {
    let (source, lows, highs) = (pad.source(e), LOW.get(*pad, e), HIGH.get(*pad, e));
    let mut sizes = Vec::new();
    for (axis, &size) in build::shape(build::result(*pad, e), e).iter().enumerate() {
        sizes.push(if size == DYNAMIC {
            let inner = indices::size(e, source, axis);
            apply(e, d(0) + d(1) + d(2), &[inner, lows[axis], highs[axis]], &[])
        } else {
            Static(size)
        });
    }
    sizes
}

pub(super) fn tile_pad(e: &mut Emitter, pad: PadOperation, tile: &[Interval]) -> Tiled {
    const ZERO: Mixed = Static(0);
    let source = pad.source(e);
    let mut filler = constant_padding(pad, e).expect("`Tiler::of` found it");
    if let Some(constant) = filler.defining_operation(e).filter(|&it| pad.contains(e, it)) {
        filler = build::result(e.insert_clone(constant, &mut Mapping::new()), e);
    }
    let (mut lows, mut highs) = (LOW.resolved(*pad, e), HIGH.resolved(*pad, e));
    let mut read = tile.to_vec();
    let mut misses_source: Option<Value> = None;
    for (axis, &Interval { offset, size }) in tile.iter().enumerate() {
        let (low, high) = (lows[axis], highs[axis]);
        if low == ZERO && high == ZERO {
            continue;
        }
        let source_size = indices::size(e, source, axis);
        let mut start = offset;
        if low != ZERO {
            let remaining = subtract(e, low, offset);
            lows[axis] = max(e, ZERO, remaining);
            let shifted = subtract(e, offset, low);
            start = max(e, shifted, ZERO);
        }
        let start = min(e, start, source_size);
        let (available, wanted) = (subtract(e, source_size, start), subtract(e, size, lows[axis]));
        let mut length = min(e, available, wanted);
        if low != ZERO {
            length = max(e, length, ZERO);
        }
        read[axis] = Interval { offset: start, size: length };
        let [lhs, rhs] = [length, ZERO].map(|entry| e.value(entry));
        let is_empty = e.compare(IntegerPredicate::Equal, lhs, rhs);
        misses_source = Some(misses_source.map_or(is_empty, |earlier| e.apply::<OrIOperation>(&[is_empty, earlier])));
        if high != ZERO {
            let rest = subtract(e, size, length);
            highs[axis] = subtract(e, rest, lows[axis]);
        }
    }
    let sizes: Vec<Mixed> = tile.iter().map(|interval| interval.size).collect();
    let ty = build::tensor_like(source, &statics(&sizes), e);
    let emit_pad = |e: &mut Emitter| {
        let part = build::slice(e, source, &read);
        let terms = |axis: usize| statics(&[read[axis].size, lows[axis], highs[axis]]);
        let shape: Vec<i64> = (0..read.len())
            .map(|axis| if terms(axis).contains(&DYNAMIC) { DYNAMIC } else { terms(axis).iter().sum() })
            .collect();
        let padded_type = build::tensor_like(source, &shape, e);
        let padded = build::pad(e, part, [&lows, &highs], filler, padded_type);
        if let Some(nofold) = pad.attribute(e, "nofold") {
            padded.set_attribute(e, "nofold", nofold);
        }
        let (value, ty) = (build::result(padded, e), build::tensor_like(source, &statics(&sizes), e));
        Tiled { operation: padded, values: vec![build::cast(e, value, ty)], slices: vec![part] }
    };
    let Some(condition) = misses_source else { return emit_pad(e) };
    // A tile that lies wholly in the padding would have more padding than it is long.
    let choice = build::create(e, IfOperation::definition(), &[&[condition]], &[ty], &[]);
    let (outside, inside) = (choice.regions(e)[0], choice.regions(e)[1]);
    e.fill_region::<YieldOperation>(outside, &[], |e, _| {
        let generate = build::create(e, GenerateOperation::definition(), &[&dynamics(&sizes)], &[ty], &[]);
        build::yield_everywhere(e, generate, filler);
        vec![build::result(generate, e)]
    });
    let mut tiled = Tiled::of(choice, Vec::new(), e);
    e.fill_region::<YieldOperation>(inside, &[], |e, _| {
        let padded = emit_pad(e);
        (tiled.operation, tiled.slices) = (padded.operation, padded.slices);
        padded.values
    });
    tiled
}
