//! A `tensor.pad` as vector transfers.

use marlstone_ir::definition::AttributeKind;
use marlstone_ir::kinds::{ArrayOf, Bool};
use marlstone_ir::{AffineMap, AffineMapAttribute, Arena, Mapping, Result, Type};
use marlstone_lowering::Emitter;
use marlstone_support::{Mixed, editing::ListField};
use marlstone_tensor::{PadOperation, constant_padding};
use marlstone_vector as vector;

use super::{under_mask, vector_type};
use crate::structured::build::{self, check, refuse};
use crate::structured::indices;

/// Replaces a pad at the ends of a tensor by a masked read and a write. `sizes` is as for
/// [`vectorize`](super::vectorize()), and the result must have that static shape.
pub fn vectorize_pad(pad: PadOperation, sizes: &[i64], ir: &mut Arena) -> Result<()> {
    let (source, ty) = (pad.source(ir), build::result(*pad, ir).ty(ir));
    let (shape, element) = (ty.shape().unwrap_or_default(), ty.element_type_or_self());
    let is_whole = !shape.is_empty() && shape.iter().all(|&size| size > 0) && (sizes.is_empty() || sizes == shape);
    check(is_whole && build::has_zero(source, ir), pad, ir, "needs vector sizes that are its static shape")?;
    let pads_ends = ListField("low", "static_low").resolved(*pad, ir).iter().all(|&low| low == Mixed::Static(0));
    let Some(mut filler) = constant_padding(pad, ir).filter(|_| pads_ends) else {
        return refuse(pad, ir, "must pad only at its ends, and with one value");
    };
    let e = &mut Emitter::before(ir, pad);
    if let Some(constant) = filler.defining_operation(e).filter(|&it| pad.contains(e, it)) {
        filler = build::result(e.insert_clone(constant, &mut Mapping::new()), e);
    }
    let (lengths, start) = (indices::sizes(e, source), vec![e.index(0); shape.len()]);
    let (lengths, lanes) = (e.values(&lengths), vector_type(shape, Type::integer(e.context(), 1)));
    let mask = e.yielding::<vector::CreateMaskOperation>(&lengths, lanes);
    let attributes = [
        ("permutation_map", AffineMapAttribute::new(e.context(), AffineMap::identity(shape.len())).into()),
        ("in_bounds", ArrayOf::<Bool>::encode(e.context(), vec![true; shape.len()])),
    ];
    let read = build::create(
        e,
        vector::TransferReadOperation::definition(),
        &[&[source], &start, &[filler]],
        &[vector_type(shape, element)],
        &attributes,
    );
    let (value, empty) = (build::result(under_mask(e, read, Some(mask)), e), e.empty_of(ty, &[]));
    let written = build::result(
        build::create(
            e,
            vector::TransferWriteOperation::definition(),
            &[&[value], &[empty], &start],
            &[ty],
            &attributes,
        ),
        e,
    );
    pad.replace_with(ir, &[written]);
    Ok(())
}
