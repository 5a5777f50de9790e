//! The custom calls that name a function where an operation would have a region: windows of dynamic size, and the
//! approximate top k.

use marlstone_arith::{self as arith, IntegerPredicate};
use marlstone_func::{FuncOperation, ReturnOperation};
use marlstone_ir::{
    Arena, IntegerAttribute, Operation, Region, Result, SymbolTables, Type, Value, bail, bail_unsupported, ensure,
};
use marlstone_stablehlo::CustomCallOperation;
use marlstone_support::Mixed::{self, Static};

use super::{
    calls::setting,
    reductions::starts,
    regions, sizes,
    windows::{Slide, reduce_slides},
};
use crate::{
    Emitter, SliceSpec, Target,
    build::{Padding, collect},
};

const TARGETS: &[&str] = &["stablehlo.dynamic_reduce_window", "ApproxTopK", "stablehlo.dynamic_approx_top_k"];

/// Lowers these calls before all else, while the functions that they name are still StableHLO.
pub(super) fn lower_all(root: Operation, symbols: &mut SymbolTables, ir: &mut Arena, target: &Target) -> Result<()> {
    let has_callback = |call: &CustomCallOperation| TARGETS.contains(&call.call_target_name(ir));
    for call in collect(root, ir, |it| it.cast::<CustomCallOperation>(ir).filter(has_callback)) {
        if let Some(function) = callee(call, symbols, ir) {
            // JAX leaves it public, and ends it as it would end a region.
            function.set_sym_visibility(ir, Some("private"));
            let last = function.body(ir).entry_block(ir).and_then(|block| block.operations(ir).last());
            if let Some(end) = last.filter(|last| last.is::<marlstone_stablehlo::ReturnOperation>(ir)) {
                let returned = end.operands(ir).to_vec();
                Emitter::before(ir, end).plain(ReturnOperation::definition(), &returned, &[]);
                end.erase(ir);
            }
        }
        super::lower(*call, symbols, ir, target).map_err(|error| call.blame(ir, error))?;
    }
    Ok(())
}

fn callee(call: CustomCallOperation, symbols: &mut SymbolTables, ir: &Arena) -> Option<FuncOperation> {
    let [name] = call.called_computations(ir)[..] else { return None };
    let function = symbols.resolve_name(ir, *call, name)?;
    function.cast::<FuncOperation>(ir).filter(|_| call.ancestors(ir).all(|ancestor| ancestor != function))
}

/// The body of the function that a call names, which must be one block on tensors of one such element each.
fn callback<'c>(
    e: &Emitter<'_, 'c>,
    call: CustomCallOperation,
    symbols: &mut SymbolTables,
    parameters: &[Type<'c>],
    results: &[Type<'c>],
) -> Result<Region> {
    let Some(function) = callee(call, symbols, e) else { bail!("needs one other function in `called_computations`") };
    let body = function.body(e);
    let blocks: Vec<_> = body.blocks(e).collect();
    let are_scalars = |values: &[Value], elements: &[Type<'c>]| {
        values.iter().all(|value| value.ty(e).is_tensor() && value.ty(e).shape() == Some(&[]))
            && values.iter().map(|&value| e.element_of(value)).eq(elements.iter().copied())
    };
    let end = blocks.first().and_then(|block| block.operations(e).last()).filter(|_| blocks.len() == 1);
    let fits =
        end.is_some_and(|end| are_scalars(body.arguments(e), parameters) && are_scalars(end.operands(e), results));
    ensure!(fits, "names a function that does not fit its operands");
    super::types::ensure_lowerable(*function, e)?;
    Ok(body)
}

/// Checks that operands are some tensors of one shape and then a scalar for each, and gives their element types.
fn paired_elements<'c>(e: &Emitter<'_, 'c>, operands: &[Value]) -> Result<Vec<Type<'c>>> {
    ensure!(!operands.is_empty() && operands.len().is_multiple_of(2), "needs an initial value for each input");
    let (inputs, init_values) = operands.split_at(operands.len() / 2);
    for (&input, &init) in inputs.iter().zip(init_values) {
        ensure!(input.ty(e).shape() == inputs[0].ty(e).shape(), "needs inputs of one shape");
        ensure!(e.rank_of(init) == 0 && e.element_of(init) == e.element_of(input), "needs a scalar for each input");
    }
    Ok(inputs.iter().map(|&input| e.element_of(input)).collect())
}

/// `stablehlo.dynamic_reduce_window`, whose last operands are the attributes of `reduce_window`.
pub(super) fn reduce_window(
    e: &mut Emitter,
    call: CustomCallOperation,
    operands: &[Value],
    symbols: &mut SymbolTables,
) -> Result<Vec<Value>> {
    let [ref paired @ .., window, strides, base_dilations, dilations, padding] = *operands else {
        bail!("needs inputs, initial values, and five lists that describe the window");
    };
    let elements = paired_elements(e, paired)?;
    let combine = callback(e, call, symbols, &elements.repeat(2), &elements)?;
    let (inputs, init_values) = paired.split_at(elements.len());
    let rank = e.rank_of(inputs[0]);
    for list in [window, strides, base_dilations, dilations] {
        sizes::ensure_list(e, list, &[rank as i64])?;
    }
    sizes::ensure_list(e, padding, &[rank as i64, 2])?;

    let mut slides = Vec::new();
    for axis in 0..rank {
        let [size, stride, base_dilation, dilation] =
            [window, strides, base_dilations, dilations].map(|list| sizes::entry(e, list, axis));
        let is_positive = |number: Mixed| !matches!(number, Static(..1));
        ensure!([size, stride, base_dilation, dilation].into_iter().all(is_positive), "needs a positive window");
        let (Static(stride), Static(dilation)) = (stride, dilation) else {
            bail_unsupported!("needs constant strides and window dilations");
        };
        let [low, high] = [0, 1].map(|side| sizes::entry(e, padding, 2 * axis + side));
        let interior = e.subtract(base_dilation, Static(1));
        slides.push(Slide { size, stride, dilation, padding: Padding { low, high, interior } });
    }
    let Some(Cumulation { axis, is_backward, holds }) = Cumulation::find(e, &slides, inputs[0]) else {
        return Ok(reduce_slides(e, inputs, init_values, &slides, combine));
    };
    let mut shape = inputs[0].ty(e).shape().unwrap_or_default().to_vec();
    shape[axis] = marlstone_ir::DYNAMIC;
    let types: Vec<Type> =
        elements.iter().map(|&it| marlstone_ir::RankedTensorType::new(&shape, it, None).into()).collect();
    Ok(e.choose(holds, &types, |e, is_cumulative| {
        let results = if is_cumulative {
            let starts = starts(e, init_values, combine);
            e.scan(inputs, &starts, axis, is_backward, &mut |e, elements, totals| {
                regions::apply(e, combine, &[totals, elements].concat())
            })
        } else {
            reduce_slides(e, inputs, init_values, &slides, combine)
        };
        results.into_iter().zip(&types).map(|(result, &ty)| e.cast_to(result, ty)).collect()
    }))
}

/// A window that may turn out, when the program runs, to give running totals. A scan finds those in linear time.
struct Cumulation {
    axis: usize,
    is_backward: bool,
    /// Whether the window covers its dimension, and hangs over one end by all but one element.
    holds: Value,
}

impl Cumulation {
    fn find(e: &mut Emitter, slides: &[Slide], input: Value) -> Option<Self> {
        let mut moving = slides.iter().enumerate().filter(|(_, slide)| !slide.is_identity());
        let (axis, slide) = moving.next().filter(|_| moving.next().is_none())?;
        if slide.stride != 1 || slide.dilation != 1 || slide.padding.interior != Static(0) {
            return None;
        }
        let (overhang, is_backward) = match (slide.padding.low, slide.padding.high) {
            (low, Static(0)) => (low, false),
            (Static(0), high) => (high, true),
            _ => return None,
        };
        let size = e.size(input, axis);
        let with_one = e.add(overhang, Static(1));
        let [window, size, with_one] = [slide.size, size, with_one].map(|number| e.value(number));
        let covers = e.compare(IntegerPredicate::SignedGreaterOrEqual, window, size);
        let hangs_over = e.compare(IntegerPredicate::Equal, window, with_one);
        Some(Self { axis, is_backward, holds: e.apply::<arith::AndIOperation>(&[covers, hangs_over]) })
    }
}

/// `ApproxTopK`, and its dynamic form with `k` as the last operand. The result is exact, as on XLA's CPU back end.
pub(super) fn approximate_top_k(
    e: &mut Emitter,
    call: CustomCallOperation,
    operands: &[Value],
    symbols: &mut SymbolTables,
) -> Result<Vec<Value>> {
    let number = |name| setting(e, call, name).and_then(|it| it.cast::<IntegerAttribute>()).map(|it| it.to_i64());
    let axis = number("reduction_dim").and_then(|axis| usize::try_from(axis).ok());
    let (paired, count) = match (call.call_target_name(e), operands, number("top_k")) {
        ("ApproxTopK", _, Some(count @ 0..)) => (operands, Static(count)),
        ("stablehlo.dynamic_approx_top_k", &[ref paired @ .., count], _) => {
            sizes::ensure_list(e, count, &[])?;
            (paired, sizes::entry(e, count, 0))
        }
        _ => bail!("needs a count as `top_k` in its backend_config"),
    };
    let elements = paired_elements(e, paired)?;
    let parameters: Vec<Type> = elements.iter().flat_map(|&element| [element; 2]).collect();
    let comparator = callback(e, call, symbols, &parameters, &[Type::i1(e.context())])?;
    let inputs = &paired[..elements.len()];
    let mut sizes = e.sizes(inputs[0]);
    let Some(axis) = axis.filter(|&axis| axis < sizes.len()) else {
        bail!("needs a dimension of its inputs as `reduction_dim` in its backend_config");
    };
    // Without `aggregate_to_topk` a result is longer than k.
    let declared = call.result_types(e).next().and_then(|ty| ty.shape()?.get(axis).copied());
    let count = declared.filter(|&size| size >= 0).map_or(count, Static);
    let is_within = !matches!((count, sizes[axis]), (Static(count), Static(size)) if count > size);
    ensure!(is_within && !matches!(count, Static(..0)), "needs a count from 0 to the size of dimension {axis}");

    let sorted = e.sort(inputs, axis, &|e, ones, others| {
        let pairs: Vec<Value> = ones.iter().zip(others).flat_map(|(&one, &other)| [one, other]).collect();
        regions::apply(e, comparator, &pairs)[0]
    });
    sizes[axis] = count;
    let first = SliceSpec::contiguous(vec![Static(0); sizes.len()], sizes);
    Ok(sorted.into_iter().map(|tensor| e.extract_slice(tensor, &first)).collect())
}
