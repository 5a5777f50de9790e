//! Result types that follow from the operands.

use marlstone_ir::{
    Arena, DYNAMIC, IntegerAttribute, OperationState, RankedTensorType, Result, Type, UnrankedTensorType, bail,
    broadcast_shapes,
};

use crate::constant_shape;

fn tensor<'c>(shape: Option<Vec<i64>>, element: Type<'c>) -> Vec<Type<'c>> {
    vec![shape.map_or_else(|| *UnrankedTensorType::new(element), |shape| *RankedTensorType::new(&shape, element, None))]
}

fn first_type<'c>(state: &OperationState<'c>, ir: &Arena<'c>) -> Result<Type<'c>> {
    let Some(first) = state.operands().first() else { bail!("needs an operand") };
    Ok(first.ty(ir))
}

fn axis(state: &OperationState) -> Option<usize> {
    state.attribute("axis")?.cast::<IntegerAttribute>()?.to_i64().try_into().ok()
}

pub(crate) fn comparison<'c>(state: &OperationState<'c>, ir: &Arena<'c>) -> Result<Vec<Type<'c>>> {
    let shape = state.operands().iter().try_fold(Vec::new(), |shape, it| broadcast_shapes(&shape, it.ty(ir).shape()?));
    Ok(tensor(shape, Type::i1(state.context())))
}

pub(crate) fn reduction<'c>(state: &OperationState<'c>, ir: &Arena<'c>) -> Result<Vec<Type<'c>>> {
    let input = first_type(state, ir)?;
    let shape = input.shape().and_then(|shape| {
        let mut shape = shape.to_vec();
        *shape.get_mut(axis(state)?)? = 1;
        Some(shape)
    });
    Ok(tensor(shape, input.element_type_or_self()))
}

pub(crate) fn concat<'c>(state: &OperationState<'c>, ir: &Arena<'c>) -> Result<Vec<Type<'c>>> {
    let shapes = || state.operands().iter().map(|operand| operand.ty(ir).shape());
    let shape = shapes().flatten().next().zip(axis(state)).and_then(|(first, axis)| {
        let known =
            |index: usize| shapes().filter_map(|shape| shape?.get(index).copied()).find(|&size| size != DYNAMIC);
        let mut shape: Vec<i64> = (0..first.len()).map(|index| known(index).unwrap_or(DYNAMIC)).collect();
        let total =
            shapes().try_fold(0_i64, |sum, shape| sum.checked_add(*shape?.get(axis).filter(|&&it| it != DYNAMIC)?));
        *shape.get_mut(axis)? = total.unwrap_or(DYNAMIC);
        Some(shape)
    });
    Ok(tensor(shape, first_type(state, ir)?.element_type_or_self()))
}

pub(crate) fn reshape<'c>(state: &OperationState<'c>, ir: &Arena<'c>) -> Result<Vec<Type<'c>>> {
    let input = first_type(state, ir)?;
    let shape = state.operands().get(1).and_then(|&shape| constant_shape(shape, ir)).map(|sizes| {
        let product = |sizes: &[i64]| sizes.iter().filter(|&&size| size != -1).fold(1_i64, |a, &b| a.wrapping_mul(b));
        let count = input.shape().filter(|_| input.has_static_shape()).map(product);
        let open = count.and_then(|count| count.checked_div(product(&sizes))).unwrap_or(DYNAMIC);
        sizes.iter().map(|&size| if size == -1 { open } else { size }).collect()
    });
    Ok(tensor(shape, input.element_type_or_self()))
}
