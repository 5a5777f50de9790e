//! The rules that the declarations cannot state.

use marlstone_ir::{Arena, Result, ensure};
use marlstone_support::shape_of;

use crate::Sdot2dOperation;

pub(crate) fn rows(dot: Sdot2dOperation, ir: &Arena) -> Result<()> {
    let fits = matches!((shape_of(dot.a(ir), ir), shape_of(dot.b(ir), ir)), ([lanes], [rows, 4]) if lanes == rows);
    ensure!(fits, "needs one row of four bytes for each lane of a one-dimensional accumulator");
    Ok(())
}
