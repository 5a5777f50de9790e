//! [`Bufferizable`] for the built-in dialects. It is attached from here because a rewrite needs the memref dialect, on
//! which arith and tensor do not depend.

mod bufferization;
mod tensor;

use marlstone_arith::SelectOperation;
use marlstone_ir::{
    Arena, Attachment, Builder, Context, Operation, Result, Value, builtin::UnrealizedConversionCastOperation,
};
use marlstone_support::{Bufferizable, Placement, Rewritten, TensorAccess};
use marlstone_vector as vector;

use super::{
    buffers::{buffer_type, conform},
    rewrite::not_bufferizable,
};
use crate::Emitter;

/// Gives the built-in dialects' operations the interfaces that this crate implements for them, unless they have them.
/// The passes that ask those interfaces do this for themselves.
pub fn attach_interfaces(context: &Context) {
    if context.interface::<Bufferizable>(SelectOperation::definition()).is_none() {
        for attachments in
            [bufferization::INTERFACES, tensor::INTERFACES, super::partial::makers::INTERFACES, INTERFACES]
        {
            context.attach(attachments);
        }
    }
}

static INTERFACES: &[Attachment] = &[
    Attachment(SelectOperation::definition(), &SELECT),
    Attachment(UnrealizedConversionCastOperation::definition(), &RELABEL),
    Attachment(vector::GatherOperation::definition(), &VECTOR_READ),
    Attachment(vector::ScatterOperation::definition(), &SCATTER),
    Attachment(vector::TransferReadOperation::definition(), &VECTOR_READ),
];

/// For an operation without tensor results.
const NO_PLACEMENT: fn(Value, &Arena) -> Placement = |_, _| Placement::Allocated;

const SELECT: Bufferizable =
    Bufferizable { access: |_, _| TensorAccess::View, placement: |_, _| Placement::AnyOf(1..3), rewrite: select };

/// A cast that only changes the signedness of the elements.
const RELABEL: Bufferizable = Bufferizable {
    access: |_, _| TensorAccess::View,
    placement: |result, ir| match result.defining_operation(ir).map(|cast| cast.operands(ir)) {
        Some([source]) if source.ty(ir).is_tensor() => Placement::View(0),
        _ => Placement::Allocated,
    },
    rewrite: relabel,
};

const VECTOR_READ: Bufferizable =
    Bufferizable { access: |_, _| TensorAccess::Read, placement: NO_PLACEMENT, rewrite: |_, _| Ok(Rewritten::Kept) };

const SCATTER: Bufferizable =
    Bufferizable { access: |_, _| TensorAccess::Update, placement: |_, _| Placement::Same(0), rewrite: scatter };

fn select(select: Operation, builder: &mut Builder) -> Result<Rewritten> {
    let e = &mut Emitter::before(builder, select);
    if !select.operands(e)[0].ty(e).is_bool() {
        return Err(not_bufferizable());
    }
    let result = select.results(e)[0];
    let ty = buffer_type(result.ty(e));
    for index in 1..3 {
        let buffer = conform(e, select.operands(e)[index], ty);
        select.set_operand(e, index, buffer);
    }
    result.set_type(e, ty);
    Ok(Rewritten::Kept)
}

fn relabel(cast: Operation, builder: &mut Builder) -> Result<Rewritten> {
    let (&[source], &[result]) = (cast.operands(builder), cast.results(builder)) else {
        return Err(not_bufferizable());
    };
    let from = source.ty(builder);
    let to = result.ty(builder);
    if !from.is_shaped() || from.is_vector() || !to.is_tensor() || from.shape() != to.shape() {
        return Err(not_bufferizable());
    }
    result.set_type(builder, from.with_element_type(to.element_type_or_self()));
    Ok(Rewritten::Kept)
}

fn scatter(scatter: Operation, builder: &mut Builder) -> Result<Rewritten> {
    if scatter.results(builder).is_empty() {
        return Ok(Rewritten::Kept);
    }
    Emitter::before(builder, scatter).rebuild(scatter, |state| state.set_result_types(&[]));
    Ok(Rewritten::Replaced(vec![scatter.operands(builder)[0]]))
}
