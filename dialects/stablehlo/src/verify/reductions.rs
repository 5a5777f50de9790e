//! The operations whose region combines elements.

use marlstone_ir::{Arena, ComplexType, RankedTensorType, Region, Result, Type, ensure};
use marlstone_quant::UniformQuantizedType;
use marlstone_support::{extent, types_of};

use super::{gives_truth, results_fit, signature_of};
use crate::{
    ReduceOperation, ReduceWindowOperation, SelectAndScatterOperation, WindowDimension,
    shapes::{
        Dimension, are_compatible, dimensions_of, distinct_dimensions, have_compatible_shapes, most_specific, sizes_of,
        tensor,
    },
};

pub(super) fn scalar(element: Type<'_>) -> Type<'_> {
    RankedTensorType::new(&[], element, None).into()
}

/// Whether a region may compute in `to` on elements of `from`: the same kind of number, and integers no narrower.
fn is_promotable(from: Type, to: Type) -> bool {
    if let (Some(from), Some(to)) = (from.cast::<UniformQuantizedType>(), to.cast::<UniformQuantizedType>()) {
        return from.expressed() == to.expressed() && from.storage().bit_width() <= to.storage().bit_width();
    }
    if let (Some(from), Some(to)) = (from.cast::<ComplexType>(), to.cast::<ComplexType>()) {
        return from.element_type().bit_width() <= to.element_type().bit_width();
    }
    from.is_float() && to.is_float() || from.is_integer() && to.is_integer() && from.bit_width() <= to.bit_width()
}

/// Checks a region that takes an accumulator for each input and then an element of each. Gives the accumulators' element
/// types. An argument that is no scalar must have some of the `allowed` sizes, in their order.
pub(super) fn combiner<'c>(
    region: Region,
    inputs: &[Type<'c>],
    initial: &[Type<'c>],
    allowed: &[i64],
    ir: &Arena<'c>,
) -> Result<Vec<Type<'c>>> {
    let (arguments, returned) = signature_of(region, ir)?;
    let count = inputs.len();
    ensure!(arguments.len() == 2 * count, "needs a region of {} arguments, not {}", 2 * count, arguments.len());
    ensure!(returned.len() == count, "needs its region to give {count} values, not {}", returned.len());
    for (index, &result) in returned.iter().enumerate() {
        let accumulator = arguments[index];
        let element = arguments[count + index];
        ensure!(
            [result, accumulator, element].iter().all(|ty| ty.is::<RankedTensorType>()),
            "needs its region to work on ranked tensors"
        );
        let are_floats = [element, result].iter().all(|ty| ty.element_type_or_self().is_float());
        let is_closed = are_compatible(accumulator, result)
            && (are_compatible(element, result) || are_floats && have_compatible_shapes(element, result));
        ensure!(is_closed, "has a region that combines {accumulator} and {element} into {result}");
        ensure!(
            have_compatible_shapes(initial[index], result),
            "starts from {}, but its region gives {result}",
            initial[index]
        );
        for (from, to) in [(initial[index], result), (inputs[index], element)] {
            ensure!(
                is_promotable(from.element_type_or_self(), to.element_type_or_self()),
                "cannot combine the elements of {from} as {to}"
            );
        }
        let mut remaining = allowed.iter();
        let is_allowed =
            sizes_of(element).iter().all(|&size| remaining.any(|&other| extent::are_compatible(size, other)));
        ensure!(is_allowed, "cannot give its region {element}");
    }
    Ok(returned.into_iter().map(Type::element_type_or_self).collect())
}

fn common_dimensions(inputs: &[Type]) -> Result<Vec<Dimension>> {
    ensure!(!inputs.is_empty(), "needs at least one input");
    Ok(dimensions_of(most_specific(inputs)?))
}

fn tensors<'c>(dimensions: &[Dimension], elements: Vec<Type<'c>>) -> Result<Vec<Type<'c>>> {
    elements.into_iter().map(|element| tensor(dimensions.iter().copied(), element)).collect()
}

pub(crate) fn reduce(reduce: ReduceOperation, ir: &Arena) -> Result<()> {
    let inputs: Vec<Type> = types_of(reduce.inputs(ir), ir).collect();
    let initial: Vec<Type> = types_of(reduce.init_values(ir), ir).collect();
    let all = common_dimensions(&inputs)?;
    let reduced = distinct_dimensions("dimensions", reduce.dimensions(ir), all.len())?;
    let kept: Vec<Dimension> = (0..all.len()).filter(|axis| !reduced.contains(axis)).map(|axis| all[axis]).collect();
    let sizes: Vec<i64> = kept.iter().map(|dimension| dimension.size).collect();
    let elements = combiner(reduce.body(ir), &inputs, &initial, &sizes, ir)?;
    results_fit(*reduce, &tensors(&kept, elements)?, ir)
}

/// The dimensions of a tensor that has an element for each position of a window.
fn positions(window: &[WindowDimension], base: &[Dimension]) -> Result<Vec<Dimension>> {
    ensure!(window.len() == base.len(), "needs a window of rank {}, not {}", base.len(), window.len());
    Ok(window.iter().zip(base).map(|(window, base)| base.map(|size| window.position_count(size))).collect())
}

pub(crate) fn reduce_window(reduce: ReduceWindowOperation, ir: &Arena) -> Result<()> {
    let inputs: Vec<Type> = types_of(reduce.inputs(ir), ir).collect();
    let initial: Vec<Type> = types_of(reduce.init_values(ir), ir).collect();
    let sizes = reduce.window_dimensions(ir);
    let dimensions = positions(&WindowDimension::all_of(*reduce, sizes, ir)?, &common_dimensions(&inputs)?)?;
    let elements = combiner(reduce.body(ir), &inputs, &initial, sizes, ir)?;
    results_fit(*reduce, &tensors(&dimensions, elements)?, ir)
}

pub(crate) fn select_and_scatter(operation: SelectAndScatterOperation, ir: &Arena) -> Result<()> {
    let operand = operation.operand(ir).ty(ir);
    let source = operation.source(ir).ty(ir);
    let element = scalar(operand.element_type_or_self());
    let (arguments, returned) = signature_of(operation.select(ir), ir)?;
    let is_alike = |&ty: &Type| {
        are_compatible(ty, element)
            || ty.shape() == Some(&[]) && [ty, element].iter().all(|it| it.element_type_or_self().is_float())
    };
    ensure!(arguments.len() == 2 && arguments.iter().all(is_alike), "needs its first region to take two {element}");
    gives_truth("first region", &returned)?;
    let elements = combiner(operation.scatter(ir), &[source], &[operation.init_value(ir).ty(ir)], &[], ir)?;
    let window = WindowDimension::all_of(*operation, operation.window_dimensions(ir).unwrap_or_default(), ir)?;
    let expected = tensor(positions(&window, &dimensions_of(operand))?, operand.element_type_or_self())?;
    let is_alike = are_compatible(expected, source)
        || have_compatible_shapes(expected, source) && is_alike(&scalar(source.element_type_or_self()));
    ensure!(is_alike, "needs a source of {expected}, not {source}");
    results_fit(*operation, &[operand.with_element_type(elements[0])], ir)
}
