//! Conversions within a lane, and exchanges between lanes.

use marlstone_ir::{
    Arena, Attribute, Operation, Result, bail,
    definition::AttributeKind,
    ensure,
    kinds::{AnyInteger, ArrayOf, Count, I32, Within},
};

use crate::{constraints::F8, *};

/// For a conversion whose last field is the optional word that it writes a part of.
pub(crate) fn packed_into_existing(conversion: Operation, ir: &Arena) -> Result<()> {
    let existing = conversion.operand_field(ir, conversion.definition(ir).operands.len() - 1);
    let result = conversion.results(ir)[0].ty(ir);
    ensure!(existing.iter().all(|word| word.ty(ir) == result), "needs the existing word to be {result}");
    Ok(())
}

pub(crate) fn scaled_matrix(conversion: ScaledExtPackedMatrixOperation, ir: &Arena) -> Result<()> {
    let element = conversion.source(ir).ty(ir).element_type_or_self();
    let (lane, byte) = (conversion.first_scale_lane(ir), conversion.first_scale_byte(ir));
    let block = conversion.block_size(ir);
    let is_valid = match (F8.accepts(element), block) {
        (true, 16) => matches!((lane, byte), (0, 0) | (16, 2)),
        (true, _) => true,
        (false, 16) => matches!(byte, 0 | 1),
        (false, _) => matches!(byte, 0 | 2),
    };
    ensure!(is_valid, "cannot find the scales for blocks of {block} {element} at lane {lane} and byte {byte}");
    Ok(())
}

pub(crate) fn lane_permutation(permutation: DPPOperation, ir: &Arena) -> Result<()> {
    let element = permutation.src(ir).ty(ir).element_type_or_self();
    ensure!(element.bit_width().is_some_and(|bits| bits <= 64), "moves numbers of at most 64 bits, not {element}");
    let (kind, argument) = (permutation.kind(ir), permutation.perm_argument(ir));
    match kind {
        DppPermutation::QuadPerm => {
            let is_valid = argument.is_some_and(Count::<Within<ArrayOf<AnyInteger>, 0, 3>, 4>::RULE.accepts);
            ensure!(is_valid, "needs four lanes from 0 to 3 for {kind}");
        }
        DppPermutation::RowShl | DppPermutation::RowShr | DppPermutation::RowRor => {
            let Some(argument) = argument else { bail!("needs a distance for {kind}") };
            let is_valid = I32::decode(argument).is_none_or(|distance| (1..16).contains(&distance));
            ensure!(is_valid, "needs a distance from 1 to 15");
        }
        _ => ensure!(argument.is_none_or(Attribute::is_unit), "takes no argument for {kind}"),
    }
    Ok(())
}

pub(crate) fn row_swap(swap: PermlaneSwapOperation, ir: &Arena) -> Result<()> {
    ensure!(matches!(swap.row_length(ir), 16 | 32), "needs rows of 16 or 32 lanes");
    Ok(())
}
