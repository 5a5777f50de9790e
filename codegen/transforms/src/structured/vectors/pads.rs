//! A `tensor.pad` as vector transfers.

use marlstone_ir::Value;
use marlstone_ir::definition::AttributeKind;
use marlstone_ir::kinds::{ArrayOf, Bool};
use marlstone_ir::rewrite::{Matched, PatternSet, Rewriter, require};
use marlstone_ir::{AffineMap, AffineMapAttribute, Arena, Mapping, Result, Type};
use marlstone_lowering::{Emitter, SliceSpec};
use marlstone_support::{
    Mixed,
    editing::{ListField, set_values},
};
use marlstone_tensor::{ExtractSliceOperation, InsertSliceOperation, PadOperation, constant_padding};
use marlstone_vector::{self as vector, Transfer, TransferReadOperation, TransferWriteOperation};

use super::{MAX_PIECES, is_masked, under_mask, vector_type};
use crate::build::{self, check, refuse};
use crate::indices;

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

/// Folds a pad at the ends of a tensor into the reads of it, into a write whose result is cut back to the source's size,
/// and into an insertion of it.
pub fn add_pad_folding_patterns(patterns: &mut PatternSet) {
    patterns.add(read_source).add(write_source).add(insert_by_transfers);
}

/// The source and the filler of a tensor that is padded only at its ends.
fn padded_at_ends(padded: Value, ir: &Arena) -> Option<(Value, Value)> {
    let pad = padded.defined_by::<PadOperation>(ir)?;
    Some((pad.source(ir), build::filler_at_ends(pad, ir)?))
}

fn read_source(read: TransferReadOperation, rewriter: &mut Rewriter) -> Matched {
    let transfer = Transfer::of(read, rewriter).filter(|it| it.mask.is_none() && !it.in_bounds.contains(&false))?;
    require(transfer.permutation_map.is_permutation() && !is_masked(*read, rewriter))?;
    let (source, filler) = padded_at_ends(transfer.base, rewriter)?;
    let in_bounds = ArrayOf::<Bool>::encode(rewriter.context(), vec![false; transfer.in_bounds.len()]);
    read.set_operand(rewriter, 0, source);
    set_values(*read, rewriter, "padding", &[filler]);
    read.set_attribute(rewriter, "in_bounds", in_bounds);
    Some(())
}

fn write_source(slice: ExtractSliceOperation, rewriter: &mut Rewriter) -> Matched {
    let written = slice.source(rewriter);
    let write =
        written.defined_by::<TransferWriteOperation>(rewriter).filter(|_| written.single_use(rewriter).is_some())?;
    let transfer = Transfer::of(write, rewriter).filter(|it| it.permutation_map.is_permutation())?;
    let (source, _) = padded_at_ends(transfer.base, rewriter)?;
    let (sizes, value) = (build::leading_sizes(*slice, rewriter)?, transfer.vector);
    require(slice.result(rewriter).ty(rewriter) == source.ty(rewriter))?;
    require((0..sizes.len()).all(|axis| indices::has_size(source, axis, sizes[axis], rewriter)))?;
    let e = &mut Emitter::before(rewriter, write);
    let in_bounds = ArrayOf::<Bool>::encode(e.context(), vec![false; sizes.len()]);
    let direct = build::copy_onto(e, *write, &[value, source]);
    direct.set_attribute(e, "in_bounds", in_bounds);
    rewriter.replace_with(slice, direct)
}

fn insert_by_transfers(insertion: InsertSliceOperation, rewriter: &mut Rewriter) -> Matched {
    let (padded, destination) = (insertion.source(rewriter), insertion.dest(rewriter));
    let (source, filler) = padded_at_ends(padded, rewriter).filter(|_| build::has_zero(padded, rewriter))?;
    let (shape, SliceSpec([offsets, sizes, _])) = (build::shape(padded, rewriter), SliceSpec::of(*insertion, rewriter));
    let count = shape.iter().try_fold(1_i64, |count, &size| count.checked_mul(size).filter(|_| size > 0))?;
    require(!shape.is_empty() && count <= MAX_PIECES && build::has_unit_strides(*insertion, rewriter))?;
    require(marlstone_support::editing::statics(&sizes).ends_with(shape))?;
    let e = &mut Emitter::before(rewriter, insertion);
    let attributes = |rank, is_in_bounds| {
        [
            (
                "permutation_map",
                AffineMapAttribute::new(e.context(), AffineMap::minor_identity(rank, shape.len())).into(),
            ),
            ("in_bounds", ArrayOf::<Bool>::encode(e.context(), vec![is_in_bounds; shape.len()])),
        ]
    };
    let (reading, writing) = (attributes(shape.len(), false), attributes(sizes.len(), true));
    let (start, lanes) = (vec![e.index(0); shape.len()], vector_type(shape, build::element(padded, e)));
    let read =
        build::create(e, TransferReadOperation::definition(), &[&[source], &start, &[filler]], &[lanes], &reading);
    let (value, at, ty) = (build::result(read, e), e.values(&offsets), destination.ty(e));
    let write =
        build::create(e, TransferWriteOperation::definition(), &[&[value], &[destination], &at], &[ty], &writing);
    rewriter.replace_with(insertion, write)
}
