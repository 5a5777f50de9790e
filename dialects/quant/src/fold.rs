//! The folds.

use marlstone_ir::OperationView;
use marlstone_ir::rewrite::prelude::*;

use crate::operations::*;

/// Dequantizing does not undo quantizing, which rounds and clamps.
pub(crate) static FOLDS: &[Attachment] = folds! {
    QuantizeCastOperation => undo::<DequantizeCastOperation>,
    StorageCastOperation => undo::<StorageCastOperation>,
};

/// A cast back to the type that a cast of kind `V` started from.
fn undo<'c, V: OperationView>(cast: Operation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    let origin = cast.operands(ir)[0].defined_by::<V>(ir)?.into().operands(ir)[0];
    (origin.ty(ir) == cast.results(ir)[0].ty(ir)).then(|| origin.into())
}
