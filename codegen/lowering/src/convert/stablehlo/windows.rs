//! Windows that slide over a tensor.

use marlstone_arith::{self as arith, IntegerPredicate};
use marlstone_ir::{AffineExpr, Region, Result, Type, Value};
use marlstone_stablehlo::{ReduceWindowOperation, SelectAndScatterOperation, WindowDimension};
use marlstone_support::Mixed::{self, Dynamic, Static};

use super::{
    nest::Access,
    reductions::{converted, fold, starts},
    regions, scalars,
    sizes::clamp_start,
};
use crate::{Emitter, build::Padding};

/// One dimension of a window. Its size and its padding may be dynamic.
#[derive(Clone, Copy)]
pub(super) struct Slide {
    pub size: Mixed,
    pub stride: i64,
    pub dilation: i64,
    pub padding: Padding,
}

impl Slide {
    pub fn of(window: &WindowDimension) -> Self {
        let interior = Static(window.base_dilation - 1);
        Self {
            size: Static(window.size),
            stride: window.stride,
            dilation: window.window_dilation,
            padding: Padding { low: Static(window.low), high: Static(window.high), interior },
        }
    }

    /// How many positions it has along a dimension that is already padded.
    pub fn position_count(self, e: &mut Emitter, padded: Mixed) -> Mixed {
        let span = e.spread(self.size, Static(self.dilation - 1));
        let room = e.subtract(padded, span);
        let room = e.add(room, Static(self.stride));
        let room = e.greatest(room, Static(0));
        e.divide(room, Static(self.stride))
    }

    /// The index that it reads, from the loops over its positions and over its elements.
    pub fn index(self, position: usize, element: usize) -> AffineExpr {
        AffineExpr::dimension(position) * self.stride + AffineExpr::dimension(element) * self.dilation
    }

    pub fn is_identity(self) -> bool {
        self.size == Static(1) && self.stride == 1 && self.padding == Padding::NONE
    }
}

pub(super) fn reduce_window(e: &mut Emitter, reduce: ReduceWindowOperation) -> Result<Vec<Value>> {
    let window = WindowDimension::all_of(*reduce, reduce.window_dimensions(e), e)?;
    let slides: Vec<Slide> = window.iter().map(Slide::of).collect();
    let inputs = reduce.inputs(e).to_vec();
    let init_values = reduce.init_values(e).to_vec();
    Ok(reduce_slides(e, &inputs, &init_values, &slides, reduce.body(e)))
}

pub(super) fn reduce_slides(
    e: &mut Emitter,
    inputs: &[Value],
    init_values: &[Value],
    slides: &[Slide],
    combine: Region,
) -> Vec<Value> {
    let starts = starts(e, init_values, combine);
    if let Some((axis, is_backward)) = cumulative_axis(slides, &e.sizes(inputs[0])) {
        return e.scan(inputs, &starts, axis, is_backward, &mut |e, elements, totals| {
            regions::apply(e, combine, &[totals, elements].concat())
        });
    }
    // Only the dimensions where the window has several elements get a loop of their own.
    let rank = slides.len();
    let mut window_sizes = Vec::new();
    let mut indices = Vec::new();
    for (axis, slide) in slides.iter().enumerate() {
        if slide.size == Static(1) {
            indices.push(AffineExpr::dimension(axis) * slide.stride);
        } else {
            indices.push(slide.index(axis, rank + window_sizes.len()));
            window_sizes.push(slide.size);
        }
    }
    let paddings: Vec<Padding> = slides.iter().map(|slide| slide.padding).collect();
    let mut padded = Vec::new();
    for (&input, &start) in inputs.iter().zip(&starts) {
        let input = converted(e, input, start.ty(e));
        padded.push(Access { tensor: e.pad(input, start, &paddings), indices: indices.clone() });
    }
    let padded_sizes = e.sizes(padded[0].tensor);
    let sizes: Vec<Mixed> =
        slides.iter().zip(padded_sizes).map(|(slide, size)| slide.position_count(e, size)).collect();
    let totals: Vec<Access> = starts.iter().map(|&start| Access::along(e.filled(&sizes, start), 0..rank)).collect();
    let loop_count = rank + window_sizes.len();
    // linalg takes each loop's size from an operand, and a window has none of its own.
    padded.push(Access::along(e.empty(&window_sizes, starts[0].ty(e)), rank..loop_count));
    fold(e, loop_count, &padded, &totals, combine)
}

/// JAX writes a cumulative sum as a window as long as its dimension, padded to hang over one end. That would take
/// quadratic time. This gives the dimension, and whether the totals grow from its end.
fn cumulative_axis(slides: &[Slide], sizes: &[Mixed]) -> Option<(usize, bool)> {
    let mut moving = slides.iter().enumerate().filter(|(_, slide)| !slide.is_identity());
    let (axis, slide) = moving.next().filter(|_| moving.next().is_none())?;
    let (Static(window), Static(size)) = (slide.size, sizes[axis]) else { return None };
    let is_dense = slide.stride == 1 && slide.dilation == 1 && slide.padding.interior == Static(0);
    if !is_dense || window < size {
        return None;
    }
    match (slide.padding.low, slide.padding.high) {
        (Static(low), Static(0)) if low == window - 1 => Some((axis, false)),
        (Static(0), Static(high)) if high == window - 1 => Some((axis, true)),
        _ => None,
    }
}

pub(super) fn select_and_scatter(e: &mut Emitter, operation: SelectAndScatterOperation) -> Result<Value> {
    let operand = operation.operand(e);
    let source = operation.source(e);
    let window = WindowDimension::all_of(*operation, operation.window_dimensions(e).unwrap_or_default(), e)?;
    let sizes = e.sizes(operand);
    let start = starts(e, &[operation.init_value(e)], operation.scatter(e))[0];
    let result = e.filled(&sizes, start);
    let ty: Type = result.ty(e);
    let positions = e.sizes(source);
    let results = e.for_each_index(&positions, &[result], &mut |e, position, result| {
        let (is_found, place) = select_in_window(e, operand, &window, position, operation.select(e));
        e.choose(is_found, &[ty], |e, is_found| {
            if !is_found {
                return result.to_vec();
            }
            let arguments = [e.load(result[0], &place), e.load(source, position)];
            let combined = regions::apply(e, operation.scatter(e), &arguments);
            e.insert_each(&combined, result, &place)
        })
    });
    Ok(results[0])
}

/// Whether the window covers more than padding, and if so the place of the element that `select` keeps.
fn select_in_window(
    e: &mut Emitter,
    operand: Value,
    window: &[WindowDimension],
    position: &[Value],
    select: Region,
) -> (Value, Vec<Value>) {
    let sizes = e.sizes(operand);
    let window_sizes: Vec<Mixed> = window.iter().map(|dimension| Static(dimension.size)).collect();
    let nothing = [e.truth(false), scalars::number(e, 0, e.element_of(operand))];
    let initial = [&nothing, position].concat();
    let chosen = e.for_each_index(&window_sizes, &initial, &mut |e, offsets, chosen| {
        let (is_found, best) = (chosen[0], chosen[1]);
        let mut is_inside = e.truth(true);
        let mut place = Vec::new();
        for (axis, dimension) in window.iter().enumerate() {
            let corner = e.multiply(Dynamic(position[axis]), Static(dimension.stride));
            let corner = e.subtract(corner, Static(dimension.low));
            let index = e.add(corner, Dynamic(offsets[axis]));
            let nearest = clamp_start(e, index, Static(1), sizes[axis]);
            let [index, nearest] = [index, nearest].map(|index| e.value(index));
            let is_same = e.compare(IntegerPredicate::Equal, index, nearest);
            is_inside = e.apply::<arith::AndIOperation>(&[is_inside, is_same]);
            place.push(nearest);
        }
        let candidate = e.load(operand, &place);
        let keeps_best = regions::apply(e, select, &[best, candidate])[0];
        let is_taken =
            scalars::formula(e, &[is_inside, is_found, keeps_best], is_found.ty(e), |x| x[0] & !(x[1] & x[2]));
        let taken = [vec![e.truth(true), candidate], place].concat();
        taken.iter().zip(chosen).map(|(&new, &old)| e.select(is_taken, new, old)).collect()
    });
    (chosen[0], chosen[2..].to_vec())
}
