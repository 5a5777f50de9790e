//! The operations that rearrange elements, and whose result type does not follow from their operands.

use marlstone_ir::{Arena, ComplexType, DYNAMIC, Operation, Result, Type, Value, ensure};
use marlstone_quant::UniformQuantizedType;
use marlstone_support::extent;

use super::quantization;
use crate::{
    infer::{constant_integers, layout::padded_size, same_elements},
    operations::*,
    shapes::{distinct_dimensions, element_count, one_dimension, sizes_of},
};

fn bit_width(element: Type) -> i64 {
    if let Some(complex) = element.cast::<ComplexType>() {
        return 2 * bit_width(complex.element_type());
    }
    element
        .cast::<UniformQuantizedType>()
        .map_or(element, UniformQuantizedType::storage)
        .bit_width()
        .map_or(1, i64::from)
}

pub(crate) fn bitcast_convert(bitcast: BitcastConvertOperation, ir: &Arena) -> Result<()> {
    let mut types = [bitcast.operand(ir).ty(ir), bitcast.result(ir).ty(ir)];
    let [is_from_complex, is_to_complex] = types.map(|ty| ty.element_type_or_self().is::<ComplexType>());
    ensure!(is_from_complex == is_to_complex, "cannot convert between real and complex numbers");
    types.sort_by_key(|ty| bit_width(ty.element_type_or_self()));
    let [narrow, wide] = types;
    let [narrow_bits, wide_bits] = types.map(|ty| bit_width(ty.element_type_or_self()));
    let mut expected = sizes_of(wide).to_vec();
    if narrow_bits < wide_bits {
        ensure!(wide_bits % narrow_bits == 0, "cannot make {wide_bits} bits from parts of {narrow_bits}");
        expected.push(wide_bits / narrow_bits);
    }
    ensure!(
        marlstone_ir::shapes_are_compatible(&expected, sizes_of(narrow)),
        "needs {narrow} and {wide} to hold the same bits"
    );
    Ok(())
}

/// `target` has the result's sizes, as far as they are known.
fn broadcast(operation: Operation, places: &[i64], target: &[i64], ir: &Arena) -> Result<()> {
    let source = operation.operands(ir)[0].ty(ir);
    same_elements(source, operation.results(ir)[0].ty(ir))?;
    ensure!(places.len() == sizes_of(source).len(), "needs a place for each dimension of {source}");
    let places = distinct_dimensions("broadcast_dimensions", places, target.len())?;
    for (axis, (&size, &place)) in sizes_of(source).iter().zip(&places).enumerate() {
        ensure!(
            size == 1 || extent::are_compatible(size, target[place]),
            "cannot stretch dimension {axis} from {size} to {}",
            target[place]
        );
    }
    quantization::broadcast(operation, &places, ir)
}

pub(crate) fn broadcast_in_dim(operation: BroadcastInDimOperation, ir: &Arena) -> Result<()> {
    broadcast(*operation, operation.broadcast_dimensions(ir), sizes_of(operation.result(ir).ty(ir)), ir)
}

/// Checks a tensor of sizes against the result's type, and gives what either tells of the result's sizes.
fn result_sizes(sizes: Value, result: Type, ir: &Arena) -> Result<Vec<i64>> {
    let declared = sizes_of(result);
    ensure!(sizes_of(sizes.ty(ir)) == [declared.len() as i64], "needs a size for each dimension of {result}");
    let Some(given) = constant_integers(sizes, ir) else { return Ok(declared.to_vec()) };
    let fits =
        given.iter().zip(declared).all(|(&given, &declared)| given >= 0 && extent::are_compatible(given, declared));
    ensure!(fits, "is given the sizes {given:?} for {result}");
    Ok(given)
}

pub(crate) fn dynamic_broadcast_in_dim(operation: DynamicBroadcastInDimOperation, ir: &Arena) -> Result<()> {
    let target = result_sizes(operation.output_dimensions(ir), operation.result(ir).ty(ir), ir)?;
    broadcast(*operation, operation.broadcast_dimensions(ir), &target, ir)?;
    let hints = [operation.known_expanding_dimensions(ir), operation.known_nonexpanding_dimensions(ir)];
    let rank = sizes_of(operation.operand(ir).ty(ir)).len();
    distinct_dimensions("its hints", &hints.map(Option::unwrap_or_default).concat(), rank).map(drop)
}

pub(crate) fn iota(iota: IotaOperation, ir: &Arena) -> Result<()> {
    one_dimension("iota_dimension", iota.iota_dimension(ir), sizes_of(iota.result(ir).ty(ir)).len()).map(drop)
}

pub(crate) fn dynamic_iota(iota: DynamicIotaOperation, ir: &Arena) -> Result<()> {
    let sizes = result_sizes(iota.output_shape(ir), iota.result(ir).ty(ir), ir)?;
    one_dimension("iota_dimension", iota.iota_dimension(ir), sizes.len()).map(drop)
}

pub(crate) fn dynamic_pad(pad: DynamicPadOperation, ir: &Arena) -> Result<()> {
    let source = pad.operand(ir).ty(ir);
    let result = pad.result(ir).ty(ir);
    same_elements(source, pad.padding_value(ir).ty(ir))?;
    same_elements(source, result)?;
    let rank = sizes_of(source).len();
    let lists = [pad.edge_padding_low(ir), pad.edge_padding_high(ir), pad.interior_padding(ir)];
    ensure!(
        lists.iter().all(|list| sizes_of(list.ty(ir)) == [rank as i64]),
        "needs each kind of padding for {rank} dimensions"
    );
    ensure!(sizes_of(result).len() == rank, "needs its result to have rank {rank}");
    let [low, high, interior] = lists.map(|list| constant_integers(list, ir));
    ensure!(interior.iter().flatten().all(|&padding| padding >= 0), "cannot have negative interior padding");
    let (Some(low), Some(high), Some(interior)) = (low, high, interior) else { return Ok(()) };
    for (axis, (&from, &to)) in sizes_of(source).iter().zip(sizes_of(result)).enumerate() {
        let fits =
            from == DYNAMIC || extent::are_compatible(padded_size(from, low[axis], high[axis], interior[axis]), to);
        ensure!(fits, "does not pad dimension {axis} from {from} to {to}");
    }
    Ok(())
}

fn same_count(operation: Operation, target: &[i64], ir: &Arena) -> Result<()> {
    let source = operation.operands(ir)[0].ty(ir);
    same_elements(source, operation.results(ir)[0].ty(ir))?;
    if let Some((from, to)) = element_count(sizes_of(source)).zip(element_count(target)) {
        ensure!(from == to, "cannot reshape {from} elements to {to}");
    }
    quantization::reshape(operation, ir)
}

pub(crate) fn reshape(reshape: ReshapeOperation, ir: &Arena) -> Result<()> {
    same_count(*reshape, sizes_of(reshape.result(ir).ty(ir)), ir)
}

pub(crate) fn dynamic_reshape(reshape: DynamicReshapeOperation, ir: &Arena) -> Result<()> {
    same_count(*reshape, &result_sizes(reshape.output_shape(ir), reshape.result(ir).ty(ir), ir)?, ir)
}
